//! The part of a type or an attribute that is given after it is made.

use crate::attributes::TypeAttr;
use crate::sync::Cache;
use crate::{Attribute, Context, Type};

/// By the attribute, or by the type in a [`TypeAttr`].
#[derive(Default)]
struct MutableParts(Cache<Attribute, Attribute>);

impl Attribute {
    /// Like [`Type::mutable_part`].
    pub fn mutable_part(self, cx: &Context) -> Option<Self> {
        cx.extension::<MutableParts>().0.get(self).copied()
    }

    /// Like [`Type::set_mutable_part`].
    pub fn set_mutable_part(self, cx: &Context, part: Self) -> Self {
        *cx.extension::<MutableParts>().0.get_or_insert_with(self, || part)
    }
}

impl Type {
    /// What [`set_mutable_part`](Self::set_mutable_part) has given this type, if anything.
    pub fn mutable_part(self, cx: &Context) -> Option<Attribute> {
        TypeAttr::new(cx, self).mutable_part(cx)
    }

    /// Gives this type a part that is not one of its parameters, unless it has one. Returns the part that it has now.
    ///
    /// The part does not count toward the type's identity, so it may refer to the type: that is how a named struct
    /// holds its fields. Only the first part stays, so what any thread has read remains true.
    /// [`Parser::within`](crate::text::Parser::within) helps to read and write such a type.
    pub fn set_mutable_part(self, cx: &Context, part: Attribute) -> Attribute {
        TypeAttr::new(cx, self).set_mutable_part(cx, part)
    }
}
