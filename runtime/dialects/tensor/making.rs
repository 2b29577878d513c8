//! The ops that make a tensor from nothing, from elements or from other tensors.

use super::{ConcatOp, EmptyOp, FromElementsOp, GenerateOp, PadOp, SplatOp, YieldOp, with_shape};
use crate::dialects::shaped::checks::verify_dynamic_sizes;
use crate::dialects::shaped::{DYNAMIC, may_all_equal, may_equal, parse_type_as, shape_of};
use crate::dialects::verifying::{ensure, ensure_at};
use crate::hooks::{OpSyntax, Verify, VerifyRegions};
use crate::indices::Mixed;
use crate::text::{Delimiter, Parser, Printer};
use crate::types::{IndexType, RankedTensorType, ShapedType};
use crate::{Block, Builder, Context, OperationState, Region, Result, Type, Value};

impl EmptyOp {
    /// Creates a tensor of these sizes.
    pub fn build_sizes(builder: &mut Builder<'_>, sizes: &[Mixed], element: Type) -> Result<Self> {
        let (cx, (shape, values)) = (builder.cx(), Mixed::split(sizes));
        let ty = RankedTensorType::try_new(cx, &shape, element, None);
        let ty = ty.map_err(|error| builder.location().error(cx, error))?;
        Self::build(builder, *ty, &values)
    }

    /// The size of each dimension.
    pub fn sizes(self, cx: &Context) -> Vec<Mixed> {
        Mixed::join(self.result_type(cx).shape(cx), self.dynamic_sizes(cx))
    }
}

impl Verify for EmptyOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_dynamic_sizes(cx, *self, self.result_type(cx).shape(cx), self.dynamic_sizes(cx))
    }
}

impl Verify for SplatOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_dynamic_sizes(cx, *self, self.aggregate_type(cx).shape(cx), self.dynamic_sizes(cx))
    }
}

impl OpSyntax for FromElementsOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (start, elements) = (p.offset(), p.operands(Delimiter::None)?);
        state.add_attributes(p.attr_dict()?);
        p.expect(":")?;
        let ty: RankedTensorType = parse_type_as(p, "tensor")?;
        let Some(count) = ShapedType::from(ty).element_count(p.cx()) else {
            let ty = ty.display(p.cx());
            return Err(p.error_at(
                p.name_offset(),
                format_args!(
                    "'result' must be statically shaped tensor of any type values, but got '{ty}'"
                ),
            ));
        };
        if count != elements.len() as u64 {
            return Err(p.error_at(
                start,
                format_args!(
                    "number of operands and types do not match: got {} operands and {count} types",
                    elements.len()
                ),
            ));
        }
        let types = vec![ty.element_type(p.cx()); elements.len()];
        state.add_operands(p.resolve_all(&elements, &types, start)?).add_results([*ty]);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text(" ");
        p.operands(self.elements(p.cx()));
        p.attr_dict(*self, &[]);
        p.text(" : ");
        p.ty(self.result_type(p.cx()));
    }
}

impl Verify for FromElementsOp {
    fn verify_op(self, cx: &Context) -> Result {
        let ty = ShapedType::from(self.result_type(cx));
        let are_elements = ty.element_count(cx) == Some(self.elements(cx).len() as u64)
            && self.operand_types(cx).all(|operand| operand == ty.element_type(cx));
        ensure(
            cx,
            *self,
            are_elements,
            "failed to verify that operand types match result element type",
        )
    }
}

/// The element that a region yields.
pub(super) fn yielded(cx: &Context, region: Region) -> Option<Value> {
    Some(region.last_op(cx)?.cast::<YieldOp>(cx)?.value(cx))
}

/// Gives `region` the block that takes the indices of an element of `ty`.
fn add_body(builder: &mut Builder<'_>, region: Region, ty: RankedTensorType) -> Block {
    let indices = vec![Type::index(builder.cx()); ty.shape(builder.cx()).len()];
    builder.add_block(region, &indices)
}

impl GenerateOp {
    /// Creates the op, and gives its body, which takes the indices and is yet to end in a [`YieldOp`].
    pub fn build_with_body(
        builder: &mut Builder<'_>,
        ty: RankedTensorType,
        dynamic_extents: &[Value],
    ) -> Result<(Self, Block)> {
        let op = Self::build(builder, *ty, dynamic_extents)?;
        Ok((op, add_body(builder, op.body(builder.cx()), ty)))
    }
}

impl Verify for GenerateOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_dynamic_sizes(cx, *self, self.result_type(cx).shape(cx), self.dynamic_extents(cx))
    }
}

impl VerifyRegions for GenerateOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let (body, ty) = (self.body(cx), self.result_type(cx));
        ensure_at(
            cx,
            *self,
            body.argument_types(cx).all(|ty| ty.is::<IndexType>(cx)),
            "all body arguments must be index",
        )?;
        ensure_at(
            cx,
            *self,
            body.arguments(cx).len() == ty.shape(cx).len(),
            "must have one body argument per input dimension",
        )?;
        let yields_element =
            yielded(cx, body).is_some_and(|value| value.ty(cx) == ty.element_type(cx));
        ensure(
            cx,
            *self,
            yields_element,
            "body must be terminated with a `yield` operation of the tensor element type",
        )
    }
}

impl PadOp {
    /// The type of `source` with so many elements before and after each dimension, if there are that many dimensions.
    pub fn padded_type(
        cx: &Context,
        source: RankedTensorType,
        low: &[Mixed],
        high: &[Mixed],
    ) -> Option<RankedTensorType> {
        let shape =
            Some(source.shape(cx)).filter(|shape| [low.len(), high.len()] == [shape.len(); 2])?;
        let padded = shape.iter().zip(low).zip(high).map(|((&size, low), high)| {
            [low.number(), high.number()].into_iter().fold(size, ShapedType::add_sizes)
        });
        with_shape(cx, source, &padded.collect::<Vec<_>>())
    }

    /// Creates the op that pads `source` with one value.
    pub fn build_with_value(
        builder: &mut Builder<'_>,
        source: Value,
        low: &[Mixed],
        high: &[Mixed],
        value: Value,
    ) -> Result<Self> {
        let cx = builder.cx();
        let ty = source.ty(cx).cast(cx).and_then(|source| Self::padded_type(cx, source, low, high));
        let ty = ty.ok_or_else(|| {
            builder.location().error(cx, "expected a ranked tensor, and padding for each dimension")
        })?;
        let (low, high) = (Mixed::split(low), Mixed::split(high));
        let op = Self::build(builder, *ty, source, &low.1, &high.1, &low.0, &high.0)?;
        let body = add_body(builder, op.region(builder.cx()), ty);
        YieldOp::build(&mut builder.nested(crate::InsertionPoint::End(body)), value)?;
        Ok(op)
    }

    /// The number of elements that are added before each dimension, and after each.
    pub fn padding(self, cx: &Context) -> [Vec<Mixed>; 2] {
        [
            Mixed::join(self.static_low(cx), self.low(cx)),
            Mixed::join(self.static_high(cx), self.high(cx)),
        ]
    }
}

impl Verify for PadOp {
    fn verify_op(self, cx: &Context) -> Result {
        for (name, numbers, values) in [
            ("low", self.static_low(cx), self.low(cx)),
            ("high", self.static_high(cx), self.high(cx)),
        ] {
            Mixed::verify_list(cx, *self, name, numbers.len(), numbers, values)?;
        }
        let (source, result, [low, high]) =
            (self.source_type(cx), self.result_type(cx), self.padding(cx));
        let (from, to) = (source.display(cx), result.display(cx));
        let Some(wanted) = Self::padded_type(cx, source, &low, &high) else {
            return ensure_at(
                cx,
                *self,
                false,
                format_args!(
                    "failed to infer expectedType from sourceType '{from}', specified resultType is '{to}'"
                ),
            );
        };
        let (known, given) = (wanted.shape(cx), result.shape(cx));
        let agrees = known.len() == given.len()
            && known.iter().zip(given).all(|(&known, &given)| known == given || known == DYNAMIC);
        ensure_at(
            cx,
            *self,
            agrees,
            format_args!(
                "specified type '{to}' does not match the inferred type '{}'",
                wanted.display(cx)
            ),
        )
    }
}

impl VerifyRegions for PadOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let (body, ty) = (self.region(cx), self.result_type(cx));
        let rank = ty.shape(cx).len();
        ensure_at(
            cx,
            *self,
            body.arguments(cx).len() == rank,
            format_args!("expected the block to have {rank} arguments"),
        )?;
        for (number, argument) in (1..).zip(body.argument_types(cx)) {
            ensure(
                cx,
                *self,
                argument.is::<IndexType>(cx),
                format_args!("expected block argument {number} to be an index"),
            )?;
        }
        let yields_element =
            yielded(cx, body).is_some_and(|value| value.ty(cx) == ty.element_type(cx));
        ensure(cx, *self, yields_element, "expected yield type to match shape element type")
    }
}

/// The shape that joining ranked `inputs` of `rank` dimensions along `along` gives, or a dimension in which they differ.
pub(super) fn joined_shape(
    cx: &Context,
    inputs: &[Value],
    rank: usize,
    along: usize,
) -> Result<Vec<i64>, usize> {
    let size_in = |dim: usize| {
        let mut sizes =
            inputs.iter().filter_map(|input| shape_of(cx, input.ty(cx))).map(|shape| shape[dim]);
        if dim == along {
            return Ok(sizes.fold(0, ShapedType::add_sizes));
        }
        // A known size is greater than a dynamic one.
        sizes.try_fold(DYNAMIC, |known, size| {
            may_equal(known, size).then_some(known.max(size)).ok_or(dim)
        })
    };
    (0..rank).map(size_in).collect()
}

impl Verify for ConcatOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (inputs, result) = (self.inputs(cx), self.result_type(cx));
        let (rank, element) = (result.shape(cx).len(), result.element_type(cx));
        ensure(cx, *self, !inputs.is_empty(), "requires at least one input")?;
        let have_rank =
            self.operand_types(cx).all(|ty| shape_of(cx, ty).map(<[_]>::len) == Some(rank));
        ensure(cx, *self, have_rank, "rank of concatenated inputs must match result rank")?;
        let have_element = self.operand_types(cx).all(|ty| ty.element_type_or_self(cx) == element);
        ensure(cx, *self, have_element, "inputs and result element type must match")?;
        ensure(
            cx,
            *self,
            (0..rank as i64).contains(&self.dim(cx)),
            "concatenation dim must be less than the tensor rank",
        )?;
        let shape = joined_shape(cx, inputs, rank, self.dim(cx) as usize).map_err(|dim| {
            self.error(
                cx,
                format_args!(
                    "static concatenation size mismatch along non-concatenated dimension {dim}"
                ),
            )
        })?;
        if may_all_equal(&shape, result.shape(cx)) {
            return Ok(());
        }
        let (result, joined) =
            (result.display(cx), RankedTensorType::new(cx, &shape, element).display(cx));
        // The missing space is MLIR's, and tests match on it.
        Err(self.error(
            cx,
            format_args!(
                "result type '{result}'does not match inferred shape '{joined}' static sizes"
            ),
        ))
    }
}
