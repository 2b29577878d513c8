//! Typed views of operations, types and attributes.

use crate::{Attribute, Context, Operation, Type};

/// What has views and interfaces: [`Operation`], [`Type`] or [`Attribute`].
pub trait Handle: Copy + sealed::Sealed + 'static {}

mod sealed {
    pub trait Sealed {}
}

/// A handle that is known to be of one kind, such as an `IntegerType` or an `scf::ForOp`.
///
/// A view holds nothing but its handle, and converts back to it with `into`.
pub trait View: Copy + Into<Self::Handle> {
    /// What is viewed: [`Operation`], [`Type`] or [`Attribute`].
    type Handle: Handle;

    /// Views `handle`, if it is of this kind.
    fn cast_from(cx: &Context, handle: Self::Handle) -> Option<Self>;
}

macro_rules! viewable {
    ($($handle:ident),*) => {$(
        impl sealed::Sealed for $handle {}

        impl Handle for $handle {}

        impl View for $handle {
            type Handle = Self;

            fn cast_from(_: &Context, handle: Self) -> Option<Self> {
                Some(handle)
            }
        }

        impl $handle {
            /// Views this as a `V`, if it is one.
            pub fn cast<V: View<Handle = Self>>(self, cx: &Context) -> Option<V> {
                V::cast_from(cx, self)
            }

            /// Whether this is a `V`.
            pub fn is<V: View<Handle = Self>>(self, cx: &Context) -> bool {
                V::cast_from(cx, self).is_some()
            }
        }
    )*};
}

viewable!(Operation, Type, Attribute);

/// Gives the operation behind a view or an interface object.
pub trait AsOperation {
    /// The operation.
    fn as_operation(&self) -> Operation;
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
    fn as_operation(&self) -> Operation {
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

/// Matches an operation, a type or an attribute against [views](View), as MLIR's `TypeSwitch` does.
///
/// Each arm names a view and binds it. The first that fits is taken, and the last must be `_`.
///
/// ```
/// use opgen_runtime::types::{FloatType, IntegerType};
/// use opgen_runtime::{Context, Type, match_view};
///
/// let cx = &Context::new();
/// let describe = |ty: Type| {
///     match_view!(cx, match ty {
///         IntegerType(integer) => format!("{} bits", integer.width(cx)),
///         FloatType(_) => "a float".to_owned(),
///         _ => "something else".to_owned(),
///     })
/// };
/// assert_eq!(describe(Type::integer(cx, 8)), "8 bits");
/// assert_eq!(describe(Type::index(cx)), "something else");
/// ```
#[macro_export]
macro_rules! match_view {
    ($cx:expr, match $handle:ident { $($arms:tt)* }) => {
        $crate::__match_arms!($cx, $handle, $($arms)*)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __match_arms {
    ($cx:expr, $handle:ident, _ => $body:expr $(,)?) => { $body };
    ($cx:expr, $handle:ident, $($view:ident)::+ ($binding:pat) => $body:expr, $($rest:tt)*) => {
        match $handle.cast::<$($view)::+>($cx) {
            ::core::option::Option::Some($binding) => $body,
            ::core::option::Option::None => $crate::__match_arms!($cx, $handle, $($rest)*),
        }
    };
    // An arm that is a block needs no comma.
    ($cx:expr, $handle:ident, $($view:ident)::+ ($binding:pat) => $body:block $($rest:tt)*) => {
        match $handle.cast::<$($view)::+>($cx) {
            ::core::option::Option::Some($binding) => $body,
            ::core::option::Option::None => $crate::__match_arms!($cx, $handle, $($rest)*),
        }
    };
}
