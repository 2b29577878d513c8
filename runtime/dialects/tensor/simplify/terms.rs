//! The tests that the rules of `TensorRules.td` name.

use crate::dialects::shaped::{DYNAMIC, shape_of};
use crate::dialects::simplify::{MAX_SCAN, needs_symbols};
use crate::dialects::tensor::reshape::may_have_same_shape;
use crate::types::ShapedType;
use crate::{Context, Value};

pub fn shapes_agree(cx: &Context, a: Value, b: Value) -> bool {
    may_have_same_shape(cx, a.ty(cx), b.ty(cx))
}

pub fn counts_agree(cx: &Context, a: Value, b: Value) -> bool {
    let count = |it: Value| it.ty(cx).cast::<ShapedType>(cx)?.element_count(cx);
    count(a).zip(count(b)).is_none_or(|(a, b)| a == b)
}

/// Whether `first` or `last` has the rank of `between`, and each of its sizes.
pub fn tells_no_more(cx: &Context, between: Value, first: Value, last: Value) -> bool {
    let ends = [first, last].map(|end| shape_of(cx, end.ty(cx)));
    let is_told = |(dim, &size): (usize, &i64)| {
        size == DYNAMIC || ends.iter().flatten().any(|shape| shape[dim] == size)
    };
    shape_of(cx, between.ty(cx))
        .is_none_or(|shape| ends != [None; 2] && shape.iter().enumerate().all(is_told))
}

/// Whether `size` may be computed where it is. In a loop, only a `dim` of a tensor from outside is an affine symbol.
pub fn need_be_no_symbol(cx: &Context, size: Value, tensor: Value) -> bool {
    if size.parent_region(cx) == tensor.parent_region(cx) {
        return true;
    }
    let (mut users, mut seen) = (Vec::from_iter(size.users(cx)), 0);
    while let Some(&user) = users.get(seen).filter(|_| users.len() <= MAX_SCAN) {
        let results = user.results(cx).iter();
        users.extend(results.flat_map(|it| it.users(cx)).take(MAX_SCAN));
        seen += 1;
    }
    users.len() <= MAX_SCAN && !needs_symbols(cx, users.into_iter())
}
