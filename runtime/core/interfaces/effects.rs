//! What running an operation does besides giving its results.

use smallvec::SmallVec;

use super::{SymbolOpInterface, interface};
use crate::attributes::SymbolRefAttr;
pub use crate::def::EffectKind;
use crate::def::OpDef;
use crate::types::UnrankedMemRefType;
use crate::{AsOperation, Context, Operation, Trait, Value, Walk};

/// One thing that an operation does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Effect {
    /// What it does.
    pub kind: EffectKind,
    /// The value that points at the memory, if that is known.
    pub value: Option<Value>,
    /// The symbol that names the memory, if that is known.
    pub symbol: Option<SymbolRefAttr>,
    /// The kind of memory, as ODS names it, such as `DefaultResource`. Different kinds never overlap.
    pub resource: &'static str,
}

impl Effect {
    /// An effect on any memory of the default kind.
    pub fn new(kind: EffectKind) -> Self {
        Self { kind, value: None, symbol: None, resource: "DefaultResource" }
    }

    /// An effect on the memory that `value` points at.
    pub fn on(kind: EffectKind, value: Value) -> Self {
        Self { value: Some(value), ..Self::new(kind) }
    }
}

/// An operation whose own memory effects are all known. ODS effects and `Pure` need no hook.
pub trait MemoryEffectOpInterface: AsOperation {
    /// The effects of the operation itself, without those of the operations in its regions.
    fn effects(&self, cx: &Context) -> Vec<Effect>;
}

interface!(MemoryEffectOpInterface for Operation {});

/// An operation that is not valid without those right inside it, which are therefore erased only along with it.
pub trait WrapperOpInterface: AsOperation {}

interface!(WrapperOpInterface for Operation {});

/// Whether an operation may be run where the program would not have run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Speculatability {
    /// It may have undefined behaviour, or never end.
    Never,
    /// It may be.
    Always,
    /// It may be if the operations in its regions may.
    Recursive,
}

/// An operation that knows whether it may be run speculatively. `Pure` and the speculation traits need no hook.
pub trait ConditionallySpeculatable: AsOperation {
    /// The answer for this operation, with the operands that it has.
    fn speculatability(&self, cx: &Context) -> Speculatability;
}

interface!(ConditionallySpeculatable for Operation {});

impl Operation {
    /// The memory effects of running this operation, with those of its regions if it has
    /// [`Trait::RecursiveMemoryEffects`], or `None` if they are not all known.
    pub fn memory_effects(self, cx: &Context) -> Option<Vec<Effect>> {
        let mut effects = Vec::new();
        let is_known = self.all_effects(cx, |_, effect| {
            effects.push(effect);
            true
        });
        is_known.then_some(effects)
    }

    /// Whether the [effects](Self::memory_effects) are all known, and `wanted` takes each, given the op that has it.
    /// It stops at the first that is not.
    pub fn all_effects(self, cx: &Context, mut wanted: impl FnMut(Self, Effect) -> bool) -> bool {
        if self.regions(cx).is_empty() {
            return self.has_no_own_effects(cx)
                || self.own_effects(cx).is_some_and(|own| own.iter().all(|&it| wanted(self, it)));
        }
        let refused = self.visit(cx, |op| match op.own_effects(cx) {
            Some(own) if own.iter().all(|&effect| wanted(op, effect)) => {
                if op.has_trait(cx, Trait::RecursiveMemoryEffects) {
                    Walk::Advance
                } else {
                    Walk::Skip
                }
            }
            _ => Walk::Stop,
        });
        refused.is_none()
    }

    /// Whether its schema says so. Most ops are pure, and this spares them the interface.
    #[inline]
    fn has_no_own_effects(self, cx: &Context) -> bool {
        let says_none = |def: &OpDef| {
            def.declares("MemoryEffectOpInterface")
                && def.effects.as_ref().is_none_or(Vec::is_empty)
        };
        self.def(cx).is_some_and(says_none)
            && !self.may_have_written::<dyn MemoryEffectOpInterface>(cx)
    }

    fn own_effects(self, cx: &Context) -> Option<Vec<Effect>> {
        if self.has_no_own_effects(cx) {
            return Some(Vec::new());
        }
        let is_declared = self.def(cx).is_some_and(|def| def.declares("MemoryEffectOpInterface"));
        if is_declared && !self.may_have_written::<dyn MemoryEffectOpInterface>(cx) {
            return Some(super::declared::effects(cx, self));
        }
        match self.interface::<dyn MemoryEffectOpInterface>(cx) {
            Some(own) => Some(own.effects(cx)),
            None if !self.has_trait(cx, Trait::RecursiveMemoryEffects) => None,
            // One that lists the interface and does not answer to it has had its hook skipped.
            None => (!self.def(cx)?.defers("MemoryEffectOpInterface")).then(Vec::new),
        }
    }

    /// Whether the operation itself is known to take stack, which only the end of a function or a scope gives back.
    /// One that gives an unranked memref does, for its descriptor.
    pub fn takes_stack(self, cx: &Context) -> bool {
        let takes = |effect: &Effect| {
            effect.kind == EffectKind::Allocate
                && effect.resource == "AutomaticAllocationScopeResource"
        };
        self.result_types(cx).any(|ty| ty.is::<UnrankedMemRefType>(cx))
            || !self.has_no_own_effects(cx) && self.own_effects(cx).iter().flatten().any(takes)
    }

    /// Whether one run of the operation may run its regions many times, as far as its interfaces tell.
    #[doc(hidden)]
    pub fn may_repeat_regions(self, cx: &Context) -> bool {
        self.interface::<dyn super::RegionBranchOpInterface>(cx).is_none()
            || self.interface::<dyn super::LoopLikeOpInterface>(cx).is_some()
    }

    /// Whether this operation is known to have no memory effect.
    pub fn is_effect_free(self, cx: &Context) -> bool {
        self.all_effects(cx, |_, _| false)
    }

    /// Whether this operation may be erased, because nothing uses its results and it
    /// [does nothing else](Self::would_be_trivially_dead).
    #[inline]
    pub fn is_trivially_dead(self, cx: &Context) -> bool {
        self.is_unused(cx) && self.would_be_trivially_dead(cx)
    }

    /// Whether it is no terminator, defines no symbol, and at most reads memory or allocates its own results.
    pub fn would_be_trivially_dead(self, cx: &Context) -> bool {
        let is_harmless = |op: Self, effect: Effect| match effect.kind {
            EffectKind::Read => true,
            _ => effect.value.is_some_and(|value| {
                let allocates =
                    |it: &Effect| it.kind == EffectKind::Allocate && it.value == effect.value;
                value.defining_op(cx) == Some(op)
                    && op.own_effects(cx).iter().flatten().any(allocates)
            }),
        };
        !self.might_have_trait(cx, Trait::Terminator)
            && self.interface::<dyn SymbolOpInterface>(cx).is_none()
            && self.all_effects(cx, is_harmless)
            && self
                .parent_op(cx)
                .is_none_or(|it| it.interface::<dyn WrapperOpInterface>(cx).is_none())
    }

    /// Whether this operation may be run where the program would not have run it.
    pub fn is_speculatable(self, cx: &Context) -> bool {
        let mut pending = SmallVec::<[_; 8]>::from_elem(self, 1);
        while let Some(op) = pending.pop() {
            match op.interface::<dyn ConditionallySpeculatable>(cx).map(|op| op.speculatability(cx))
            {
                Some(Speculatability::Always) => {}
                Some(Speculatability::Recursive) => pending.extend(op.children(cx)),
                Some(Speculatability::Never) | None => return false,
            }
        }
        true
    }

    /// Whether this operation is known to have no memory effect and to be speculatable, so that it may be moved or
    /// erased.
    pub fn is_pure(self, cx: &Context) -> bool {
        self.is_speculatable(cx) && self.is_effect_free(cx)
    }
}
