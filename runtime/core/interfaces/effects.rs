//! What running an operation does besides giving its results.

use super::interface;
use crate::attributes::SymbolRefAttr;
pub use crate::def::EffectKind;
use crate::{AsOperation, Context, Operation, Trait, Value};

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
        let (mut effects, mut pending) = (Vec::new(), vec![self]);
        while let Some(op) = pending.pop() {
            let is_recursive = op.has_trait(cx, Trait::RecursiveMemoryEffects);
            match op.interface::<dyn MemoryEffectOpInterface>(cx) {
                Some(own) => effects.extend(own.effects(cx)),
                None if is_recursive => {}
                None => return None,
            }
            if is_recursive {
                pending
                    .extend(op.regions(cx).iter().flat_map(|region| region.operations(cx)).rev());
            }
        }
        Some(effects)
    }

    /// Whether this operation may be run where the program would not have run it.
    pub fn is_speculatable(self, cx: &Context) -> bool {
        let mut pending = vec![self];
        while let Some(op) = pending.pop() {
            match op.interface::<dyn ConditionallySpeculatable>(cx).map(|op| op.speculatability(cx))
            {
                Some(Speculatability::Always) => {}
                Some(Speculatability::Recursive) => {
                    pending.extend(op.regions(cx).iter().flat_map(|region| region.operations(cx)))
                }
                Some(Speculatability::Never) | None => return false,
            }
        }
        true
    }

    /// Whether this operation is known to have no memory effect and to be speculatable, so that it may be moved or erased.
    pub fn is_pure(self, cx: &Context) -> bool {
        self.is_speculatable(cx)
            && self.memory_effects(cx).is_some_and(|effects| effects.is_empty())
    }
}
