//! The rules that `memref` and `tensor` share. MLIR words many of them differently for each, so those give the fault.

use super::{DYNAMIC, collapsed_size, dropped_dims, dynamic_count, shape_of};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::indices::Slice;
use crate::types::ShapedType;
use crate::{Context, Operation, Result, Type, Value};

/// Why groups of the dimensions of one shape do not give those of another.
pub enum GroupFault {
    /// There is not one group for each collapsed dimension.
    Count,
    Empty,
    /// The group at this position does not count on from the one before.
    Gap(#[cfg_attr(not(feature = "tensor"), expect(dead_code))] usize),
    /// There is no such dimension.
    Beyond(i64),
    /// The group at `position` has another size than its dimension.
    Size {
        position: usize,
        product: i64,
    },
    /// Only so many dimensions are in a group, and the others may not be dropped.
    Short(i64),
}

pub fn group_fault(collapsed: &[i64], expanded: &[i64], groups: &[Vec<i64>]) -> Option<GroupFault> {
    if groups.len() != collapsed.len() {
        return Some(GroupFault::Count);
    }
    let (mut next, rank) = (0, expanded.len() as i64);
    for (position, (group, &size)) in groups.iter().zip(collapsed).enumerate() {
        if group.is_empty() {
            return Some(GroupFault::Empty);
        }
        for &dim in group {
            if dim != next {
                return Some(GroupFault::Gap(position));
            } else if dim >= rank {
                return Some(GroupFault::Beyond(dim));
            }
            next += 1;
        }
        let product = collapsed_size(expanded, group);
        if size != product {
            return Some(GroupFault::Size { position, product });
        }
    }
    let is_whole = next == rank || (next == 0 && expanded.iter().all(|&size| size == 1));
    (!is_whole).then_some(GroupFault::Short(next))
}

/// Why a type is not that of a slice.
pub enum SliceFault {
    Rank,
    Sizes,
    Element,
}

/// What keeps `part` from having these sizes, less some that are 1, and this element type.
pub fn slice_fault(
    cx: &Context,
    sizes: &[i64],
    element: Type,
    part: ShapedType,
) -> Option<SliceFault> {
    let reduced = part.shape(cx).unwrap_or_default();
    if reduced.len() > sizes.len() {
        Some(SliceFault::Rank)
    } else if dropped_dims(sizes, reduced, |&size| size == 1).is_none() {
        Some(SliceFault::Sizes)
    } else {
        (part.element_type(cx) != element).then_some(SliceFault::Element)
    }
}

/// Checks that the `slice` of `op` is not known to leave `shape`.
pub fn verify_in_bounds(cx: &Context, op: Operation, slice: &Slice, shape: &[i64]) -> Result {
    slice.overrun(shape).map_or(Ok(()), |why| ensure_at(cx, op, false, why))
}

/// Checks that `op` has a value for each dynamic size of `shape`.
pub fn verify_dynamic_sizes(cx: &Context, op: Operation, shape: &[i64], sizes: &[Value]) -> Result {
    let (given, wanted) = (sizes.len(), dynamic_count(shape));
    ensure(
        cx,
        op,
        given == wanted,
        format_args!("incorrect number of dynamic sizes, has {given}, expected {wanted}"),
    )
}

/// Checks that an `expand_shape` gives the size of each of its result's `rank` dimensions, which errors call `what`.
pub fn verify_output_shape(
    cx: &Context,
    op: Operation,
    what: &str,
    rank: usize,
    (numbers, values): (&[i64], &[Value]),
) -> Result {
    let (given, dynamic) = (numbers.len(), dynamic_count(numbers));
    ensure(
        cx,
        op,
        given == rank,
        format_args!(
            "expected number of static shape {what} to be equal to the output rank ({rank}) but found {given} inputs instead"
        ),
    )?;
    ensure(
        cx,
        op,
        dynamic == values.len(),
        format_args!(
            "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {dynamic} dynamic dims while output_shape has {} values",
            values.len()
        ),
    )
}

/// Checks that a `reshape` to a `kind` of type has as many sizes in its operand `shape` as its result has dimensions.
pub fn verify_reshape_rank(cx: &Context, op: Operation, kind: &str, shape: Value) -> Result {
    let Some(result) = shape_of(cx, op.result(cx, 0).ty(cx)) else { return Ok(()) };
    let length = shape_of(cx, shape.ty(cx)).unwrap_or_default();
    ensure(
        cx,
        op,
        length != [DYNAMIC],
        format_args!(
            "cannot use shape operand with dynamic length to reshape to statically-ranked {kind} type"
        ),
    )?;
    ensure(
        cx,
        op,
        length == [result.len() as i64],
        format_args!("length of shape operand differs from the result's {kind} rank"),
    )
}
