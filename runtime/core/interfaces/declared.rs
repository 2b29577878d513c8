//! Answers, from the schema, the interfaces that the op lists and needs no hook for.

use std::marker::PhantomData;

use super::{
    CallOpInterface, CallableOpInterface, Callee, ConditionallySpeculatable, Effect,
    FunctionOpInterface, MemoryEffectOpInterface, RegionBranchTerminatorOpInterface,
    RegionKindInterface, Speculatability, SymbolOpInterface, Visibility, WeightedBranchOpInterface,
};
use crate::attributes::{SymbolRefAttr, TypeAttr};
use crate::def::access::invalid;
use crate::def::{EffectTarget, OpDef, Presence};
use crate::types::FunctionType;
use crate::{AsOperation, Context, ImplementedBy, Interface, Operation, Trait, Value, View};

/// An op whose schema names the interface `I`.
struct Declared<I: ?Sized>(Operation, PhantomData<fn(&I)>);

impl<I: ?Sized> Clone for Declared<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: ?Sized> Copy for Declared<I> {}

impl<I: ?Sized> From<Declared<I>> for Operation {
    fn from(declared: Declared<I>) -> Self {
        declared.0
    }
}

impl<I: Interface + ?Sized> View for Declared<I> {
    type Handle = Operation;

    fn cast_from(cx: &Context, op: Operation) -> Option<Self> {
        let def = op.def(cx)?;
        let reads_attributes =
            matches!(I::NAME, "CallOpInterface" | "CallableOpInterface" | "FunctionOpInterface");
        let is_sound = || !(reads_attributes && cx.is_malformed(op));
        (def.declares(I::NAME) && is_sound()).then_some(Self(op, PhantomData))
    }
}

/// What is attached later wins over these.
pub(crate) fn attach_declared(cx: &mut Context) {
    fn attach<I: ImplementedBy<Declared<I>, Subject = Operation> + ?Sized>(cx: &mut Context) {
        cx.attach::<I, Declared<I>>();
    }
    attach::<dyn SymbolOpInterface>(cx);
    attach::<dyn MemoryEffectOpInterface>(cx);
    attach::<dyn ConditionallySpeculatable>(cx);
    attach::<dyn RegionBranchTerminatorOpInterface>(cx);
    attach::<dyn RegionKindInterface>(cx);
    attach::<dyn WeightedBranchOpInterface>(cx);
    attach::<dyn CallOpInterface>(cx);
    attach::<dyn CallableOpInterface>(cx);
    attach::<dyn FunctionOpInterface>(cx);
    cx.end_derived_interfaces();
}

impl SymbolOpInterface for Declared<dyn SymbolOpInterface> {
    fn is_optional_symbol(&self, cx: &Context) -> bool {
        let is_optional = |def: &OpDef| {
            let name = def.slot_index("sym_name").map(|index| &def.slots[index].presence);
            def.symbol.is_optional
                || (def.defers("SymbolOpInterface") && name == Some(&Presence::Optional))
        };
        self.0.def(cx).is_some_and(is_optional)
    }

    fn can_discard_on_use_empty(&self, cx: &Context) -> bool {
        let is_known =
            |def: &OpDef| !def.symbol.may_have_to_stay && !def.defers("SymbolOpInterface");
        self.visibility(cx) != Visibility::Public && self.0.def(cx).is_some_and(is_known)
    }

    fn is_declaration(&self, cx: &Context) -> bool {
        let callable = || self.0.interface::<dyn CallableOpInterface>(cx);
        self.0.def(cx).is_some_and(|def| def.symbol.may_be_declaration)
            && callable().is_some_and(|callable| callable.callable_region(cx).is_none())
    }
}

// The generator names the next three only for ops that have these attributes, which are checked before this is asked.

impl CallOpInterface for Declared<dyn CallOpInterface> {
    fn call_target(&self, cx: &Context) -> Callee {
        let callee = self.0.attribute(cx, "callee").and_then(|callee| callee.cast(cx));
        Callee::Symbol(callee.unwrap_or_else(|| invalid(cx, self.0, "callee")))
    }

    fn call_arguments<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.0.operands(cx)
    }
}

fn signature(cx: &Context, op: Operation) -> FunctionType {
    let ty = op.attribute(cx, "function_type").and_then(|ty| ty.cast::<TypeAttr>(cx));
    ty.and_then(|ty| ty.value(cx).cast(cx)).unwrap_or_else(|| invalid(cx, op, "function_type"))
}

impl CallableOpInterface for Declared<dyn CallableOpInterface> {
    fn signature(&self, cx: &Context) -> FunctionType {
        signature(cx, self.0)
    }
}

impl CallableOpInterface for Declared<dyn FunctionOpInterface> {
    fn signature(&self, cx: &Context) -> FunctionType {
        self.0
            .interface::<dyn CallableOpInterface>(cx)
            .map_or_else(|| signature(cx, self.0), |own| own.signature(cx))
    }
}

impl FunctionOpInterface for Declared<dyn FunctionOpInterface> {}

impl MemoryEffectOpInterface for Declared<dyn MemoryEffectOpInterface> {
    fn effects(&self, cx: &Context) -> Vec<Effect> {
        effects(cx, self.0)
    }
}

/// The effects that the schema of `op` lists.
pub(super) fn effects(cx: &Context, op: Operation) -> Vec<Effect> {
    let Some(def) = op.def(cx) else { return Vec::new() };
    let mut effects = Vec::new();
    for declared in def.effects.iter().flatten() {
        let effect = Effect { resource: declared.resource, ..Effect::new(declared.kind) };
        match declared.on {
            EffectTarget::Anything => effects.push(effect),
            EffectTarget::Values(values) => {
                effects.extend(
                    def.values(cx, op, values)
                        .iter()
                        .map(|&value| Effect { value: Some(value), ..effect }),
                );
            }
            EffectTarget::Slot(slot) => {
                effects.extend(
                    op.slots(cx)[slot].map(|symbol| Effect {
                        symbol: symbol.cast::<SymbolRefAttr>(cx),
                        ..effect
                    }),
                );
            }
        }
    }
    effects
}

impl ConditionallySpeculatable for Declared<dyn ConditionallySpeculatable> {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        if self.as_operation().has_trait(cx, Trait::AlwaysSpeculatable) {
            Speculatability::Always
        } else if self.as_operation().has_trait(cx, Trait::RecursivelySpeculatable) {
            Speculatability::Recursive
        } else {
            Speculatability::Never
        }
    }
}

impl RegionBranchTerminatorOpInterface for Declared<dyn RegionBranchTerminatorOpInterface> {}

impl RegionKindInterface for Declared<dyn RegionKindInterface> {
    fn is_graph_region(&self, cx: &Context, _index: usize) -> bool {
        self.0.has_trait(cx, Trait::GraphRegions)
            || self.0.def(cx).is_some_and(|def| def.defers("RegionKindInterface"))
    }
}

impl WeightedBranchOpInterface for Declared<dyn WeightedBranchOpInterface> {}
