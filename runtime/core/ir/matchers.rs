//! The questions that patterns ask of values.

use crate::attributes::IntegerAttr;
use crate::{Attribute, Context, Operation, Trait, Value, View};

impl Value {
    /// The operation whose result this is, if that is a `V`.
    pub fn defined_by<V: View<Handle = Operation>>(self, cx: &Context) -> Option<V> {
        self.defining_op(cx)?.cast(cx)
    }

    /// What the defining operation stands for, if it is [constant-like](Trait::ConstantLike): what it
    /// [folds](crate::rewriting::Fold) to, or without that hook its only attribute, or the one named `value`.
    #[inline]
    pub fn constant(self, cx: &Context) -> Option<Attribute> {
        self.defining_op(cx).filter(|op| op.has_trait(cx, Trait::ConstantLike))?.own_constant(cx)
    }

    /// The [constant](Self::constant), if it is an `A`.
    pub fn constant_as<A: View<Handle = Attribute>>(self, cx: &Context) -> Option<A> {
        self.constant(cx)?.cast(cx)
    }

    /// The [constant](Self::constant), if it is an integer whose [value](IntegerAttr::value) fits.
    pub fn constant_int(self, cx: &Context) -> Option<i64> {
        self.constant_as::<IntegerAttr>(cx)?.value(cx)
    }

    /// Whether no operand names this value.
    #[inline]
    pub fn is_unused(self, cx: &Context) -> bool {
        self.uses(cx).is_empty()
    }

    /// Whether exactly one operand names this value.
    pub fn has_one_use(self, cx: &Context) -> bool {
        self.uses(cx).len() == 1
    }
}

impl Operation {
    /// Whether none of the results is used.
    #[inline]
    pub fn is_unused(self, cx: &Context) -> bool {
        self.results(cx).iter().all(|result| result.is_unused(cx))
    }

    /// Whether this implements the interface with this [name](crate::Interface::NAME), or lists
    /// one of that name which has no Rust trait.
    pub fn has_interface(self, cx: &Context, name: &str) -> bool {
        self.implements(cx, name) || self.def(cx).is_some_and(|def| def.names(name))
    }
}
