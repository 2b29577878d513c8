//! Answers, from an op's table, the interfaces that the op lists and needs no hook for.

use std::marker::PhantomData;

use super::{
    CallableOpInterface, ConditionallySpeculatable, Effect, MemoryEffectOpInterface,
    RegionBranchTerminatorOpInterface, RegionKindInterface, Speculatability, SymbolOpInterface,
    WeightedBranchOpInterface,
};
use crate::attributes::SymbolRefAttr;
use crate::def::{EffectTarget, Presence};
use crate::{AsOperation, Context, ImplementedBy, Interface, Operation, Trait, View};

/// An op whose table names the interface `I`.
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
        op.def(cx)?.names(I::NAME).then_some(Self(op, PhantomData))
    }
}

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
    cx.attach::<dyn crate::rewriting::Fold, crate::builtin::UnrealizedConversionCastOp>();
}

impl SymbolOpInterface for Declared<dyn SymbolOpInterface> {
    fn is_optional_symbol(&self, cx: &Context) -> bool {
        let slots = self.as_operation().def(cx).map_or(&[][..], |def| def.slots);
        slots
            .iter()
            .any(|slot| slot.name == "sym_name" && matches!(slot.kind.presence, Presence::Optional))
    }

    fn is_declaration(&self, cx: &Context) -> bool {
        let callable = self.as_operation().interface::<dyn CallableOpInterface>(cx);
        callable.is_some_and(|callable| callable.callable_region(cx).is_none())
    }
}

impl MemoryEffectOpInterface for Declared<dyn MemoryEffectOpInterface> {
    fn effects(&self, cx: &Context) -> Vec<Effect> {
        let op = self.as_operation();
        let Some(def) = op.def(cx) else { return Vec::new() };
        let mut effects = Vec::new();
        for declared in def.effects.unwrap_or_default() {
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
                    effects.extend(op.slots(cx)[slot].map(|symbol| Effect {
                        symbol: symbol.cast::<SymbolRefAttr>(cx),
                        ..effect
                    }));
                }
            }
        }
        effects
    }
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
        self.as_operation().has_trait(cx, Trait::GraphRegions)
    }
}

impl WeightedBranchOpInterface for Declared<dyn WeightedBranchOpInterface> {}
