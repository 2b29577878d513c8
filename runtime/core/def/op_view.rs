//! What the views of all generated ops share.
//!
//! A dialect's compile time goes with the number of function bodies that rustc must check. So a view gets its traits
//! from blanket implementations where it can, and the rest are one call each, which is cheaper than a `derive`.

use std::fmt;
use std::ops::Deref;

use super::OpKey;
use super::access::is_op;
use super::draft::Draft;
use crate::{Builder, Context, Operation, Result, Type, Value, View};

/// The view of a generated op.
pub trait OpView: Copy + Deref<Target = Operation> {
    const KEY: OpKey;

    /// Views an op that is known to be of this kind.
    fn of_known(op: Operation) -> Self;
}

#[diagnostic::do_not_recommend]
impl<V: OpView> View for V {
    type Handle = Operation;

    #[inline]
    fn cast_from(cx: &Context, op: Operation) -> Option<Self> {
        is_op(cx, op, V::KEY).then(|| V::of_known(op))
    }
}

#[diagnostic::do_not_recommend]
impl<V: OpView> From<V> for Operation {
    #[inline]
    fn from(view: V) -> Self {
        *view
    }
}

impl<'b, 'cx> Draft<'b, 'cx> {
    pub fn of<V: OpView>(builder: &'b mut Builder<'cx>) -> Self {
        Self::new(builder, V::KEY)
    }

    /// Finishes a draft that was begun with [`of`](Self::of).
    pub fn view<V: OpView>(&mut self) -> Result<V> {
        self.finish().map(V::of_known)
    }
}

/// Builds an op that is given one value for each operand, one type for each result unless it infers them, and no more.
pub fn build<V: OpView>(
    builder: &mut Builder<'_>,
    types: &[Type],
    operands: &[Value],
) -> Result<V> {
    build_of_key(builder, V::KEY, types, operands).map(V::of_known)
}

fn build_of_key(
    builder: &mut Builder<'_>,
    key: OpKey,
    types: &[Type],
    operands: &[Value],
) -> Result<Operation> {
    let mut draft = Draft::new(builder, key);
    types.iter().for_each(|&ty| _ = draft.results(&[ty]));
    operands.iter().for_each(|&value| _ = draft.operands(&[value]));
    draft.finish()
}

#[inline]
pub fn same_op(a: Operation, b: Operation) -> bool {
    a == b
}

#[inline]
pub fn hash_op<H: std::hash::Hasher>(op: Operation, state: &mut H) {
    std::hash::Hash::hash(&op, state);
}

pub fn debug_op(f: &mut fmt::Formatter<'_>, view: &str, op: Operation) -> fmt::Result {
    f.debug_struct(view).field("op", &op).finish()
}

#[doc(hidden)]
#[macro_export]
macro_rules! __op_view {
    ($view:ident, $module:path, $index:literal) => {
        impl $crate::__private::OpView for $view {
            const KEY: $crate::__private::OpKey = $crate::__private::OpKey(&$module, $index);

            #[inline]
            fn of_known(op: $crate::Operation) -> Self {
                Self { op }
            }
        }

        impl ::core::ops::Deref for $view {
            type Target = $crate::Operation;

            #[inline]
            fn deref(&self) -> &$crate::Operation {
                &self.op
            }
        }

        impl ::core::marker::Copy for $view {}

        impl ::core::clone::Clone for $view {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl ::core::cmp::Eq for $view {}

        impl ::core::cmp::PartialEq for $view {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::__private::same_op(self.op, other.op)
            }
        }

        impl ::core::hash::Hash for $view {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                $crate::__private::hash_op(self.op, state)
            }
        }

        impl ::core::fmt::Debug for $view {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug_op(f, ::core::stringify!($view), self.op)
            }
        }
    };
}
