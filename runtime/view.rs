//! Typed views of operations, types and attributes.

use crate::{Attribute, Context, Operation, Type};

/// A handle that is known to be of one kind, such as an `IntegerType` or an `scf::ForOp`.
///
/// A view holds nothing but its handle, and converts back to it with `into`.
pub trait View: Copy + Into<Self::Handle> {
    /// What is viewed: [`Operation`], [`Type`] or [`Attribute`].
    type Handle;

    /// Views `handle`, if it is of this kind.
    fn cast_from(handle: Self::Handle, cx: &Context) -> Option<Self>;
}

macro_rules! viewable {
    ($($handle:ident),*) => {$(
        impl View for $handle {
            type Handle = Self;

            fn cast_from(handle: Self, _: &Context) -> Option<Self> {
                Some(handle)
            }
        }

        impl $handle {
            /// Views this as a `V`, if it is one.
            pub fn cast<V: View<Handle = Self>>(self, cx: &Context) -> Option<V> {
                V::cast_from(self, cx)
            }

            /// Whether this is a `V`.
            pub fn is<V: View<Handle = Self>>(self, cx: &Context) -> bool {
                V::cast_from(self, cx).is_some()
            }
        }
    )*};
}

viewable!(Operation, Type, Attribute);

/// Gives the operation behind a view or an interface object.
pub trait AsOperation {
    /// The operation.
    fn operation(&self) -> Operation;
}

/// Gives the type behind a view or an interface object.
pub trait AsType {
    /// The type.
    fn as_type(&self) -> Type;
}

/// Gives the attribute behind a view or an interface object.
pub trait AsAttribute {
    /// The attribute.
    fn as_attribute(&self) -> Attribute;
}

impl<V: View<Handle = Operation>> AsOperation for V {
    fn operation(&self) -> Operation {
        (*self).into()
    }
}

impl<V: View<Handle = Type>> AsType for V {
    fn as_type(&self) -> Type {
        (*self).into()
    }
}

impl<V: View<Handle = Attribute>> AsAttribute for V {
    fn as_attribute(&self) -> Attribute {
        (*self).into()
    }
}
