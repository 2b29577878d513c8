//! The views that give the same elements another shape.

use super::{
    CollapseShapeOp, ExpandShapeOp, ReshapeOp, TransposeOp, has_identity_layout, view_type,
};
use crate::affine::{AffineExpr, AffineExprKind, AffineOp};
use crate::attributes::AffineMapAttr;
use crate::dialects::shaped::checks::{
    GroupFault, group_fault, verify_output_shape, verify_reshape_rank,
};
use crate::dialects::shaped::{DYNAMIC, are_groups_of, collapsed_size, may_equal, parse_type_as};
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, Verify};
use crate::indices::Mixed;
use crate::text::{Parser, Printer};
use crate::types::{MemRefType, ShapedType};
use crate::{Builder, Context, Operation, OperationState, Result, Type, Value};

/// Checks that `groups` of the dimensions `expanded` give the dimensions `collapsed`.
fn verify_groups(
    cx: &Context,
    op: Operation,
    collapsed: &[i64],
    expanded: &[i64],
    groups: &[Vec<i64>],
) -> Result {
    let Some(fault) = group_fault(collapsed, expanded, groups) else { return Ok(()) };
    let message = match fault {
        GroupFault::Count => {
            let (found, wanted) = (groups.len(), collapsed.len());
            format!("invalid number of reassociation groups: found {found}, expected {wanted}")
        }
        GroupFault::Empty => "reassociation indices must not be empty".into(),
        GroupFault::Gap(_) => "reassociation indices must be contiguous".into(),
        GroupFault::Beyond(dim) => format!("reassociation index {dim} is out of bounds"),
        GroupFault::Size { position, product } => match collapsed[position] {
            size if size == DYNAMIC || product == DYNAMIC => format!(
                "collapsed dim ({position}) must be dynamic if and only if reassociation group is dynamic"
            ),
            size => format!(
                "collapsed dim size ({size}) must equal reassociation group size ({product})"
            ),
        },
        GroupFault::Short(0) => {
            "rank 0 memrefs can only be extended/collapsed with/from ones".into()
        }
        GroupFault::Short(count) => format!(
            "expanded rank ({}) inconsistent with number of reassociation indices ({count})",
            expanded.len()
        ),
    };
    Err(op.error(cx, message))
}

impl ExpandShapeOp {
    /// The type that `source` has once each dimension is its group of those of `shape`, if `source` has strides.
    pub fn expanded_type(
        cx: &Context,
        source: MemRefType,
        shape: &[i64],
        groups: &[Vec<i64>],
    ) -> Option<MemRefType> {
        if !are_groups_of(groups, shape.len()) || groups.len() != source.shape(cx).len() {
            return None;
        }
        if has_identity_layout(cx, source) {
            return view_type(cx, source, shape, None);
        }
        let (outer, offset) = source.strides_and_offset(cx)?;
        let mut strides = vec![1; shape.len()];
        for (group, mut stride) in groups.iter().zip(outer) {
            for &dim in group.iter().rev() {
                strides[dim as usize] = stride;
                stride = ShapedType::multiply_sizes(stride, shape[dim as usize]);
            }
        }
        view_type(cx, source, shape, Some((&strides, offset)))
    }

    /// Creates a view of `source` with these `sizes`, of which each of its dimensions takes a group.
    pub fn build_sizes(
        builder: &mut Builder<'_>,
        source: Value,
        groups: &[Vec<i64>],
        sizes: &[Mixed],
    ) -> Result<Self> {
        let (cx, (shape, values)) = (builder.cx(), Mixed::split(sizes));
        let ty = source
            .ty(cx)
            .cast(cx)
            .and_then(|source| Self::expanded_type(cx, source, &shape, groups));
        let ty = ty.ok_or_else(|| {
            builder
                .location()
                .error(cx, "expected a strided memref, and a group of sizes for each dimension")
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
        let (source, result, groups) =
            (self.src_type(cx), self.result_type(cx), self.reassociation(cx));
        let (shape, given) = (result.shape(cx), self.static_output_shape(cx));
        let (from, to) = (source.shape(cx).len(), shape.len());
        ensure(
            cx,
            *self,
            from <= to,
            format_args!(
                "has source rank {from} and result rank {to}. This is not an expansion ({from} > {to})."
            ),
        )?;
        verify_groups(cx, *self, source.shape(cx), shape, &groups)?;
        let wanted = Self::expanded_type(cx, source, shape, &groups);
        let wanted = wanted.ok_or_else(|| self.error(cx, "invalid source layout map"))?;
        ensure(
            cx,
            *self,
            wanted == result,
            format_args!(
                "expected expanded type to be '{}' but found '{}'",
                wanted.display(cx),
                result.display(cx)
            ),
        )?;
        verify_output_shape(cx, *self, "bounds", to, (given, self.output_shape(cx)))?;
        match shape.iter().zip(given).position(|(&size, &given)| size != DYNAMIC && size != given) {
            Some(dim) => {
                Err(self.error(cx, format_args!("invalid output shape provided at pos {dim}")))
            }
            None => Ok(()),
        }
    }
}

/// The stride of the dimension that `group` collapses to, unless its dimensions are known not to be contiguous.
fn collapsed_stride(shape: &[i64], strides: &[i64], group: &[i64]) -> Option<i64> {
    // The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1.
    let (outermost, dims) = (group[0] as usize, group.iter().map(|&dim| dim as usize));
    let inner = dims.clone().rfind(|&dim| shape[dim] != 1).unwrap_or(outermost);
    let stride =
        if shape[inner] != DYNAMIC || inner == outermost { strides[inner] } else { DYNAMIC };
    let mut span = stride;
    for dim in dims.rev() {
        if shape[dim] != 1 && dim != inner && !may_equal(span, strides[dim]) {
            return None;
        }
        span = ShapedType::multiply_sizes(span, shape[dim]);
    }
    Some(stride)
}

impl CollapseShapeOp {
    /// The type that `source` has once each of `groups` is one dimension, unless one is known not to be contiguous.
    pub fn collapsed_type(
        cx: &Context,
        source: MemRefType,
        groups: &[Vec<i64>],
    ) -> Option<MemRefType> {
        let full = Some(source.shape(cx)).filter(|shape| are_groups_of(groups, shape.len()))?;
        let shape: Vec<_> = groups.iter().map(|group| collapsed_size(full, group)).collect();
        if has_identity_layout(cx, source) {
            return view_type(cx, source, &shape, None);
        }
        let (strides, offset) = source.strides_and_offset(cx)?;
        let strides = groups.iter().map(|group| collapsed_stride(full, &strides, group));
        view_type(cx, source, &shape, Some((&strides.collect::<Option<Vec<_>>>()?, offset)))
    }

    /// Creates a view of `source` in which each of `groups` is one dimension.
    pub fn build_groups(
        builder: &mut Builder<'_>,
        source: Value,
        groups: &[Vec<i64>],
    ) -> Result<Self> {
        let cx = builder.cx();
        let ty = source.ty(cx).cast(cx).and_then(|source| Self::collapsed_type(cx, source, groups));
        let ty = ty.ok_or_else(|| {
            builder
                .location()
                .error(cx, "expected groups of contiguous dimensions of a strided memref")
        })?;
        Self::build(builder, *ty, source, groups)
    }
}

impl Verify for CollapseShapeOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (source, result, groups) =
            (self.src_type(cx), self.result_type(cx), self.reassociation(cx));
        let (from, to) = (source.shape(cx).len(), result.shape(cx).len());
        ensure(
            cx,
            *self,
            from >= to,
            format_args!(
                "has source rank {from} and result rank {to}. This is not a collapse ({from} < {to})."
            ),
        )?;
        verify_groups(cx, *self, result.shape(cx), source.shape(cx), &groups)?;
        let Some(wanted) = Self::collapsed_type(cx, source, &groups) else {
            return Err(
                self.error(cx, "invalid source layout map or collapsing non-contiguous dims")
            );
        };
        ensure(
            cx,
            *self,
            wanted == result,
            format_args!(
                "expected collapsed type to be '{}' but found '{}'",
                wanted.display(cx),
                result.display(cx)
            ),
        )
    }
}

impl Verify for ReshapeOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (source, result) = (self.source_type(cx), self.result_type(cx));
        ensure(
            cx,
            *self,
            source.element_type(cx) == result.element_type(cx),
            "element types of source and destination memref types should be the same",
        )?;
        for (role, ty) in [("source", source), ("result", result)] {
            let is_plain = ty.cast::<MemRefType>(cx).is_none_or(|ty| has_identity_layout(cx, ty));
            ensure(
                cx,
                *self,
                is_plain,
                format_args!("{role} memref type should have identity affine map"),
            )?;
        }
        verify_reshape_rank(cx, *self, "memref", self.shape(cx))
    }
}

/// The dimension that each result of `map` is, if it is a permutation.
pub(super) fn permutation_of(cx: &Context, map: AffineMapAttr) -> Option<Vec<usize>> {
    let mut unseen = vec![true; map.results(cx).len()];
    let order = map.results(cx).iter().map(|result| match result.kind(cx) {
        AffineExprKind::Dim(dim) => {
            std::mem::take(unseen.get_mut(dim as usize)?).then_some(dim as usize)
        }
        _ => None,
    });
    let order: Vec<_> = order.collect::<Option<_>>()?;
    (order.len() == map.dim_count(cx) as usize && map.symbol_count(cx) == 0).then_some(order)
}

/// `ty` with its strides written as a map, or left out if they are the default, which is how MLIR's errors show it.
fn with_canonical_layout(cx: &Context, ty: MemRefType) -> Option<MemRefType> {
    let (strides, offset) = ty.strides_and_offset(cx)?;
    let plain = view_type(cx, ty, ty.shape(cx), None)?;
    if plain.strides_and_offset(cx) == ty.strides_and_offset(cx) {
        return Some(plain);
    }
    let mut symbols = 0;
    let mut term = |number| match number {
        DYNAMIC => {
            symbols += 1;
            AffineExpr::symbol(cx, symbols - 1)
        }
        _ => AffineExpr::constant(cx, number),
    };
    let mut position = term(offset);
    for (dim, &stride) in (0..).zip(&strides) {
        let step = AffineExpr::binary(cx, AffineOp::Mul, AffineExpr::dim(cx, dim), term(stride));
        position = AffineExpr::binary(cx, AffineOp::Add, position, step);
    }
    let map = AffineMapAttr::new(cx, strides.len() as u32, symbols, &[position]);
    MemRefType::try_new(cx, ty.shape(cx), ty.element_type(cx), Some(*map), ty.memory_space(cx)).ok()
}

impl TransposeOp {
    /// The type whose dimensions are those of `source` that `order` lists, if `source` has strides and those dimensions.
    pub fn transposed_type(
        cx: &Context,
        source: MemRefType,
        order: &[usize],
    ) -> Option<MemRefType> {
        let (strides, offset) = source.strides_and_offset(cx)?;
        let reorder = |list: &[i64]| {
            order.iter().map(|&dim| list.get(dim).copied()).collect::<Option<Vec<_>>>()
        };
        view_type(cx, source, &reorder(source.shape(cx))?, Some((&reorder(&strides)?, offset)))
    }

    /// Creates a view whose dimensions are those of `source`, in this `order`.
    pub fn build_order(builder: &mut Builder<'_>, source: Value, order: &[usize]) -> Result<Self> {
        let cx = builder.cx();
        let ty = source.ty(cx).cast(cx).and_then(|source| Self::transposed_type(cx, source, order));
        let ty = ty.filter(|_| order.iter().all(|&dim| dim < order.len()));
        let ty = ty.ok_or_else(|| {
            builder
                .location()
                .error(cx, "expected a strided memref, and an order of its dimensions")
        })?;
        let results: Vec<_> = order.iter().map(|&dim| AffineExpr::dim(cx, dim as u32)).collect();
        Self::build(builder, *ty, source, AffineMapAttr::new(cx, order.len() as u32, 0, &results))
    }
}

impl OpSyntax for TransposeOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (source, permutation) = (p.operand()?, p.affine_map()?);
        state.add_attributes(p.attr_dict()?).set_attribute(
            p.cx(),
            Self::PERMUTATION_ATTR,
            permutation,
        );
        p.expect(":")?;
        let from: MemRefType = parse_type_as(p, "memref")?;
        state.add_operands([p.resolve(source, *from)?]);
        p.expect("to")?;
        state.add_results([Type::from(parse_type_as::<MemRefType>(p, "memref")?)]);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(" ");
        p.operand(self.r#in(cx));
        p.text(" ");
        p.affine_map(self.permutation(cx));
        p.attr_dict(*self, &[Self::PERMUTATION_ATTR]);
        p.text(" : ");
        p.ty(self.in_type(cx));
        p.text(" to ");
        p.ty(self.result_type(cx));
    }
}

impl Verify for TransposeOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (source, result) = (self.in_type(cx), self.result_type(cx));
        let order = permutation_of(cx, self.permutation(cx));
        let order = order.ok_or_else(|| self.error(cx, "expected a permutation map"))?;
        ensure(
            cx,
            *self,
            order.len() == source.shape(cx).len(),
            "expected a permutation map of same rank as the input",
        )?;
        let canonical = |ty| with_canonical_layout(cx, ty);
        let Some(wanted) = Self::transposed_type(cx, source, &order).and_then(canonical) else {
            return Ok(());
        };
        ensure(
            cx,
            *self,
            canonical(result) == Some(wanted),
            format_args!(
                "result type '{}' is not equivalent to the canonical transposed input type '{}'",
                result.display(cx),
                wanted.display(cx)
            ),
        )
    }
}
