//! What the hooks of `memref`, `tensor` and `affine` share.

pub mod checks;
pub mod reshapes;
pub mod rewriting;

use crate::interfaces::Speculatability;
use crate::text::Parser;
use crate::types::ShapedType;
use crate::{Context, Result, Type, Value};

pub const DYNAMIC: i64 = ShapedType::DYNAMIC;

/// Names the first result of each op in printed IR.
macro_rules! name_results {
    ($($op:ty = $name:literal,)*) => {$(
        impl $crate::interfaces::OpAsmOpInterface for $op {
            fn result_names(&self, cx: &$crate::Context, name: &mut dyn FnMut($crate::Value, &str)) {
                name($crate::Operation::from(*self).result(cx, 0), $name);
            }
        }
    )*};
}
pub(super) use name_results;

/// Gives ops that store offsets, sizes and strides their accessors.
macro_rules! slice_accessors {
    ($($op:ty),*) => {$(
        impl $op {
            /// The offsets, the sizes and the strides.
            pub fn slice(self, cx: &$crate::Context) -> $crate::indices::Slice {
                $crate::indices::Slice::join(self.stored_slice(cx))
            }

            /// Changes the offsets, the sizes and the strides, but no type.
            pub fn set_slice(self, cx: &mut $crate::Context, slice: &$crate::indices::Slice) {
                let [offsets, sizes, strides] = slice.split();
                self.set_static_offsets(cx, &offsets.0);
                self.set_offsets(cx, &offsets.1);
                self.set_static_sizes(cx, &sizes.0);
                self.set_sizes(cx, &sizes.1);
                self.set_static_strides(cx, &strides.0);
                self.set_strides(cx, &strides.1);
            }

            fn stored_slice(self, cx: &$crate::Context) -> [(&[i64], &[$crate::Value]); 3] {
                [
                    (self.static_offsets(cx), self.offsets(cx)),
                    (self.static_sizes(cx), self.sizes(cx)),
                    (self.static_strides(cx), self.strides(cx)),
                ]
            }
        }
    )*};
}
pub(super) use slice_accessors;

/// Gives ops that view a slice of one source the builder that takes their type.
macro_rules! slice_builders {
    ($($op:ty: $result:ty),*) => {$(
        impl $op {
            /// Like [`Self::build_slice`], with the type given.
            pub fn build_slice_as(
                builder: &mut $crate::Builder<'_>,
                ty: $result,
                source: $crate::Value,
                slice: &$crate::indices::Slice,
            ) -> $crate::Result<Self> {
                let [(a, offsets), (b, sizes), (c, strides)] = slice.split();
                Self::build(builder, *ty, source, &offsets, &sizes, &strides, &a, &b, &c)
            }
        }
    )*};
}
pub(super) use slice_builders;

/// Gives a `dim` op its builder, its accessor and its speculation.
macro_rules! size_query {
    ($op:ty) => {
        impl $op {
            /// Creates the op for one dimension, and the constant that names it.
            pub fn build_at(
                builder: &mut $crate::Builder<'_>,
                source: $crate::Value,
                dimension: usize,
            ) -> $crate::Result<Self> {
                use $crate::dialects::arith::ConstantOp;
                let ty = $crate::Type::index(builder.cx());
                let index = ConstantOp::build_integer(builder, ty, dimension as i64)?;
                Self::build(builder, source, index.result(builder.cx()))
            }

            /// The dimension, if it is a constant and the source is known to have it.
            pub fn dimension(self, cx: &$crate::Context) -> Option<usize> {
                $crate::dialects::shaped::known_dimension(cx, self.source(cx), self.index(cx))
            }
        }

        impl $crate::interfaces::ConditionallySpeculatable for $op {
            fn speculatability(&self, cx: &$crate::Context) -> $crate::interfaces::Speculatability {
                $crate::dialects::shaped::speculatable_if(self.dimension(cx).is_some())
            }
        }
    };
}
pub(super) use size_query;

/// The sizes of `ty`, or `None` unless it is ranked.
pub fn shape_of(cx: &Context, ty: Type) -> Option<&[i64]> {
    ty.cast::<ShapedType>(cx)?.shape(cx)
}

pub fn dynamic_count(numbers: &[i64]) -> usize {
    numbers.iter().filter(|&&number| number == DYNAMIC).count()
}

/// Whether two sizes, strides or offsets may be equal.
pub fn may_equal(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

pub fn may_all_equal(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| may_equal(a, b))
}

/// The size of the dimension that `group` of `shape` collapses to, which is dynamic if one of them is.
pub fn collapsed_size(shape: &[i64], group: &[i64]) -> i64 {
    let sizes = group.iter().map(|&dim| shape[dim as usize]);
    if sizes.clone().any(|size| size == DYNAMIC) {
        return DYNAMIC;
    }
    sizes.fold(1, ShapedType::multiply_sizes)
}

/// Whether `groups` count through the dimensions of a type of this rank, or there are none.
pub fn are_groups_of(groups: &[Vec<i64>], rank: usize) -> bool {
    let counts = groups.iter().flatten().copied().eq(0..rank as i64);
    groups.is_empty() || (counts && groups.iter().all(|group| !group.is_empty()))
}

/// Which of the dimensions `full` are left out of `reduced`, if it lacks nothing but some that `is_unit` accepts.
/// Where there is a choice, the outer ones are.
pub fn dropped_dims<T: PartialEq>(
    full: &[T],
    reduced: &[T],
    is_unit: impl Fn(&T) -> bool,
) -> Option<Vec<bool>> {
    let (mut dropped, mut kept) = (vec![false; full.len()], reduced.iter().rev().peekable());
    for (is_dropped, dim) in dropped.iter_mut().zip(full).rev() {
        *is_dropped = kept.next_if_eq(&dim).is_none();
        if *is_dropped && !is_unit(dim) {
            return None;
        }
    }
    kept.next().is_none().then_some(dropped)
}

/// The `items` of the dimensions that are not `dropped`.
pub fn kept<T: Copy>(items: &[T], dropped: &[bool]) -> Vec<T> {
    items.iter().zip(dropped).filter(|(_, dropped)| !**dropped).map(|(&item, _)| item).collect()
}

pub fn speculatable_if(is_safe: bool) -> Speculatability {
    if is_safe { Speculatability::Always } else { Speculatability::Never }
}

/// The dimension of `source` that `index` names, if it is a constant and there is one.
pub fn known_dimension(cx: &Context, source: Value, index: Value) -> Option<usize> {
    let dim = usize::try_from(index.constant_int(cx)?).ok()?;
    (dim < shape_of(cx, source.ty(cx))?.len()).then_some(dim)
}

/// Reads a type of the builtin `class`, which MLIR calls `name`.
pub fn parse_type_as<V: crate::View<Handle = Type>>(p: &mut Parser<'_>, name: &str) -> Result<V> {
    let (start, ty) = (p.offset(), p.ty()?);
    ty.cast(p.cx()).ok_or_else(|| {
        let found = ty.display(p.cx());
        let wanted = format_args!("expected builtin.{name}, but found '{found}'");
        p.error_at(start, format_args!("invalid kind of type specified: {wanted}"))
    })
}
