//! The ops that give the same elements another shape or type.

use super::{BitcastOp, CastOp, CollapseShapeOp, ExpandShapeOp, ReshapeOp, with_shape};
use crate::dialects::shaped::checks::{
    GroupFault, group_fault, verify_output_shape, verify_reshape_rank,
};
use crate::dialects::shaped::{
    DYNAMIC, are_groups_of, collapsed_size, may_all_equal, may_equal, shape_of,
};
use crate::dialects::verifying::ensure;
use crate::hooks::Verify;
use crate::indices::Mixed;
use crate::interfaces::CastOpInterface;
use crate::types::{RankedTensorType, ShapedType, TensorType};
use crate::{Builder, Context, Operation, Result, Type, Value};

/// Whether two shaped types may have the same shape.
pub(super) fn may_have_same_shape(cx: &Context, a: Type, b: Type) -> bool {
    shape_of(cx, a).zip(shape_of(cx, b)).is_none_or(|(a, b)| may_all_equal(a, b))
}

impl CastOp {
    /// Whether a `tensor.cast` can go from one type to the other.
    pub fn is_possible(cx: &Context, from: Type, to: Type) -> bool {
        let element = |ty: Type| ty.cast::<TensorType>(cx).map(|ty| ty.element_type(cx));
        element(from).is_some() && element(from) == element(to) && may_have_same_shape(cx, from, to)
    }
}

impl CastOpInterface for CastOp {
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        matches!((inputs, outputs), (&[from], &[to]) if Self::is_possible(cx, from, to))
    }
}

impl CastOpInterface for BitcastOp {
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let width = |ty: Type| ty.element_type_or_self(cx).bit_width(cx);
        let (&[from], &[to]) = (inputs, outputs) else { return false };
        width(from) == width(to) && may_have_same_shape(cx, from, to)
    }
}

impl Verify for ReshapeOp {
    fn verify_op(self, cx: &Context) -> Result {
        let [source, result] = [self.source_type(cx), self.result_type(cx)].map(ShapedType::from);
        ensure(
            cx,
            *self,
            source.element_type(cx) == result.element_type(cx),
            "element types of source and destination tensor types should be the same",
        )?;
        let counts = source.element_count(cx).zip(result.element_count(cx));
        ensure(
            cx,
            *self,
            counts.is_none_or(|(from, to)| from == to),
            "source and destination tensor should have the same number of elements",
        )?;
        verify_reshape_rank(cx, *self, "tensor", self.shape(cx))
    }
}

/// Checks that `groups` of the dimensions of `expanded` give those of `collapsed`.
fn verify_groups(
    cx: &Context,
    op: Operation,
    collapsed: TensorType,
    expanded: TensorType,
    groups: &[Vec<i64>],
) -> Result {
    let check = |holds, message: std::fmt::Arguments<'_>| ensure(cx, op, holds, message);
    let (Some(small), Some(large)) = (shape_of(cx, *collapsed), shape_of(cx, *expanded)) else {
        return check(false, format_args!("expects ranked tensor types"));
    };
    let (count, rank) = (groups.len(), large.len() as i64);
    let named = groups.iter().flatten().max().map_or(rank, |last| last.saturating_add(1));
    let fault = group_fault(small, large, groups).and_then(|fault| Some(match fault {
        GroupFault::Empty => "reassociation indices must not be empty".into(),
        _ if large.len() < small.len() => format!(
            "expected the expanded type, '{}' to have a higher (or same) rank than the collapsed type, '{}'.",
            expanded.display(cx),
            collapsed.display(cx)
        ),
        GroupFault::Count => format!(
            "expected collapsed rank ({}) to equal the number of reassociation maps ({count}).",
            small.len()
        ),
        // Dynamic sizes may all turn out to be 1.
        GroupFault::Short(0) if large.iter().all(|&size| may_equal(size, 1)) => return None,
        GroupFault::Short(0) => "rank 0 tensors can only be expanded to or collapsed from ones".into(),
        GroupFault::Gap(position) if named == rank => {
            format!("expected reassociation map #{position} to be valid and contiguous.")
        }
        GroupFault::Size { position, product } if named == rank => {
            let expected = format_args!("expected dimension {position} of collapsed type to be");
            match product {
                DYNAMIC => format!(
                    "{expected} dynamic since one or more of the corresponding dimensions in the expanded type is dynamic"
                ),
                _ => format!("{expected} static value of {product}"),
            }
        }
        _ => format!(
            "expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {named}."
        ),
    }));
    fault.map_or(Ok(()), |message: String| Err(op.error(cx, message)))?;
    let element = expanded.element_type(cx);
    if element == collapsed.element_type(cx) {
        return Ok(());
    }
    let (wanted, found) =
        (RankedTensorType::new(cx, small, element).display(cx), collapsed.display(cx));
    check(false, format_args!("expected collapsed type to be '{wanted}', but got '{found}'"))
}

impl CollapseShapeOp {
    /// The type that `source` has once each of `groups` is one dimension, if they are groups of its dimensions.
    pub fn collapsed_type(
        cx: &Context,
        source: RankedTensorType,
        groups: &[Vec<i64>],
    ) -> Option<RankedTensorType> {
        let full = Some(source.shape(cx)).filter(|shape| are_groups_of(groups, shape.len()))?;
        with_shape(
            cx,
            source,
            &groups.iter().map(|group| collapsed_size(full, group)).collect::<Vec<_>>(),
        )
    }

    /// Creates the op that makes each of `groups` one dimension.
    pub fn build_groups(
        builder: &mut Builder<'_>,
        source: Value,
        groups: &[Vec<i64>],
    ) -> Result<Self> {
        let cx = builder.cx();
        let ty = source.ty(cx).cast(cx).and_then(|source| Self::collapsed_type(cx, source, groups));
        let ty = ty.ok_or_else(|| {
            builder.location().error(cx, "expected groups of the dimensions of a ranked tensor")
        })?;
        Self::build(builder, *ty, source, groups)
    }
}

impl Verify for CollapseShapeOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_groups(cx, *self, self.result_type(cx), self.src_type(cx), &self.reassociation(cx))
    }
}

impl ExpandShapeOp {
    /// Creates the op that gives `source` these `sizes`, of which each of its dimensions takes a group.
    pub fn build_sizes(
        builder: &mut Builder<'_>,
        source: Value,
        groups: &[Vec<i64>],
        sizes: &[Mixed],
    ) -> Result<Self> {
        let (cx, (shape, values)) = (builder.cx(), Mixed::split(sizes));
        let ty = source.ty(cx).cast(cx).and_then(|source| with_shape(cx, source, &shape));
        let ty = ty.ok_or_else(|| {
            builder.location().error(cx, "expected a ranked tensor, and no negative size")
        })?;
        Self::build(builder, *ty, source, groups, &values, &shape)
    }

    /// The size of each dimension of the result.
    pub fn sizes(self, cx: &Context) -> Vec<Mixed> {
        Mixed::join(self.static_output_shape(cx), self.output_shape(cx))
    }
}

impl Verify for ExpandShapeOp {
    fn verify_op(self, cx: &Context) -> Result {
        if let Some(shape) = shape_of(cx, *self.result_type(cx)) {
            let sizes = (self.static_output_shape(cx), self.output_shape(cx));
            verify_output_shape(cx, *self, "dims", shape.len(), sizes)?;
        }
        verify_groups(cx, *self, self.src_type(cx), self.result_type(cx), &self.reassociation(cx))
    }
}
