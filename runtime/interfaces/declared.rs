//! Answers, from an op's table, the interfaces that the op lists and needs no hook for.

use std::marker::PhantomData;

use super::SymbolOpInterface;
use crate::def::Presence;
use crate::{AsOperation, Context, Interface, Operation, View};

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

    fn cast_from(op: Operation, cx: &Context) -> Option<Self> {
        op.def(cx)?.names(I::NAME).then_some(Self(op, PhantomData))
    }
}

pub(crate) fn attach_declared(cx: &mut Context) {
    cx.attach::<dyn SymbolOpInterface, Declared<dyn SymbolOpInterface>>();
}

impl SymbolOpInterface for Declared<dyn SymbolOpInterface> {
    fn is_optional_symbol(&self, cx: &Context) -> bool {
        let slots = self.operation().def(cx).map_or(&[][..], |def| def.slots);
        slots
            .iter()
            .any(|slot| slot.name == "sym_name" && matches!(slot.kind.presence, Presence::Optional))
    }
}
