//! The `shape` dialect: computations on the shapes of tensors, and checks of them.

crate::include_dialect!("shape");

mod functions;
mod inference;
mod regions;
mod simplify;

use crate::attributes::{ArrayAttr, DenseElementsAttr, IntegerAttr};
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{
    CastOpInterface, ConditionallySpeculatable, OpAsmOpInterface, Speculatability,
};
use crate::text::{Parser, Printer};
use crate::types::{IndexType, RankedTensorType, TensorType};
use crate::{Attribute, Builder, Context, Operation, OperationState, Result, Type, Value};

/// Runs when the dialect is registered.
fn initialize(cx: &mut Context) {
    cx.register::<super::arith::ArithDialect>();
    cx.allow_unknown_operations::<ShapeDialect>();
    simplify::attach(cx);
}

impl crate::passes::Inlining for ShapeDialect {}

/// `tensor<Nxindex>`, whose length may be [`DYNAMIC`](crate::types::ShapedType::DYNAMIC).
fn extent_tensor(cx: &Context, length: i64) -> RankedTensorType {
    RankedTensorType::new(cx, &[length], Type::index(cx))
}

/// The length of `ty`, if it is an extent tensor.
fn extent_tensor_length(cx: &Context, ty: Type) -> Option<i64> {
    let tensor = ty
        .cast::<RankedTensorType>(cx)
        .filter(|tensor| tensor.element_type(cx).is::<IndexType>(cx))?;
    <[i64; 1]>::try_from(tensor.shape(cx)).ok().map(|[length]| length)
}

fn can_hold_error(cx: &Context, ty: Type) -> bool {
    ty.is::<SizeType>(cx) || ty.is::<ShapeType>(cx) || ty.is::<ValueShapeType>(cx)
}

fn extents_attribute(cx: &Context, extents: &[i64]) -> DenseElementsAttr {
    let values: Vec<Attribute> = extents
        .iter()
        .map(|&extent| IntegerAttr::new(cx, Type::index(cx), extent).into())
        .collect();
    DenseElementsAttr::new(cx, extent_tensor(cx, extents.len() as i64), &values)
}

impl ConstShapeOp {
    /// Creates a constant extent tensor.
    pub fn build_extents(builder: &mut Builder<'_>, extents: &[i64]) -> Result<Self> {
        Self::build(builder, extents_attribute(builder.cx(), extents))
    }
}

fn parse_extents(p: &mut Parser<'_>) -> Result<DenseElementsAttr> {
    let (start, list) = (p.offset(), p.attribute()?);
    let cx = p.cx();
    if let Some(elements) = list.cast(cx) {
        return Ok(elements);
    }
    let integer = |extent: &Attribute| extent.cast::<IntegerAttr>(cx)?.value(cx);
    let extents: Option<Vec<_>> =
        list.cast::<ArrayAttr>(cx).and_then(|list| list.values(cx).iter().map(integer).collect());
    let extents = extents.ok_or_else(|| p.error_at(start, "expected a list of 64-bit integers"))?;
    Ok(extents_attribute(cx, &extents))
}

impl OpSyntax for ConstShapeOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        state.add_attributes(p.attr_dict()?);
        let extents = parse_extents(p)?;
        state.set_attribute(p.cx(), Self::SHAPE_ATTR, extents);
        state.add_results([p.colon_type()?]);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(" ");
        p.attr_dict(*self, &[Self::SHAPE_ATTR]);
        p.text("[");
        p.comma_separated(self.shape(cx).integers(cx).into_iter().flatten(), Printer::display);
        p.text("] : ");
        p.ty(self.result(cx).ty(cx));
    }
}

impl OpAsmOpInterface for ConstShapeOp {
    /// A splat may stand for more extents than memory holds, or for none, and the custom form only lists them.
    fn needs_generic_form(&self, cx: &Context) -> bool {
        let extents = self.shape(cx);
        let ty = extents.ty(cx).cast::<RankedTensorType>(cx).filter(|ty| ty.encoding(cx).is_none());
        let is_list = ty.is_some_and(|ty| extent_tensor_length(cx, *ty).is_some());
        !is_list || (extents.is_splat(cx) && !(1..=1024).contains(&extents.len(cx)))
    }
}

impl OpAsmOpInterface for ConstSizeOp {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        name(self.result(cx), &format!("c{}", self.value(cx)));
    }
}

/// `wanted` is the mnemonic of the type that the result needs in order to pass an error on.
fn verify_propagation(cx: &Context, op: Operation, wanted: &str) -> Result {
    if op.operand_types(cx).any(|ty| can_hold_error(cx, ty))
        && !op.result_types(cx).all(|ty| can_hold_error(cx, ty))
    {
        return Err(op.error(cx, format_args!(
            "if at least one of the operands can hold error values then the result must be of type `{wanted}` to propagate them"
        )));
    }
    Ok(())
}

macro_rules! propagate_errors {
    ($($wanted:literal: $($op:ident),*;)*) => {$($(
        impl Verify for $op {
            fn verify_op(self, cx: &Context) -> Result {
                verify_propagation(cx, *self, $wanted)
            }
        }
    )*)*};
}

propagate_errors! {
    "size": AddOp, MulOp, DivOp, RankOp, NumElementsOp, GetExtentOp;
    "shape": BroadcastOp, ShapeOfOp;
}

impl Verify for CstrBroadcastableOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.shapes(cx).len() < 2 {
            return Err(self.error(cx, "required at least 2 input shapes"));
        }
        Ok(())
    }
}

impl Verify for AssumingAllOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.inputs(cx).is_empty() {
            return Err(self.error(cx, "no operands specified"));
        }
        Ok(())
    }
}

impl ConditionallySpeculatable for DivOp {
    fn speculatability(&self, cx: &Context) -> Speculatability {
        match self.rhs(cx).constant_int(cx) {
            Some(1..) => Speculatability::Always,
            _ => Speculatability::Never,
        }
    }
}

/// These can fail, which is undefined unless their results can hold an error.
macro_rules! fallible {
    ($($op:ty),*) => {$(
        impl ConditionallySpeculatable for $op {
            fn speculatability(&self, cx: &Context) -> Speculatability {
                let holds_error = |ty: Type| ty.is::<ShapeType>(cx) || ty.is::<SizeType>(cx);
                match self.result_types(cx).all(holds_error) {
                    true => Speculatability::Always,
                    false => Speculatability::Never,
                }
            }
        }
    )*};
}

fallible!(BroadcastOp, DimOp, GetExtentOp, SizeToIndexOp, SplitAtOp, ToExtentTensorOp);

impl CastOpInterface for SizeToIndexOp {
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let ([from], [to]) = (inputs, outputs) else { return false };
        (from.is::<SizeType>(cx) || from.is::<IndexType>(cx)) && to.is::<IndexType>(cx)
    }
}

impl CastOpInterface for ToExtentTensorOp {
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool {
        let (&[from], [to]) = (inputs, outputs) else { return false };
        (from.is::<ShapeType>(cx) || extent_tensor_length(cx, from).is_some())
            && to.cast::<TensorType>(cx).is_some_and(|to| to.element_type(cx).is::<IndexType>(cx))
    }
}
