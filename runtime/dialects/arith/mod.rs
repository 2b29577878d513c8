//! The `arith` dialect: arithmetic on integers and floats, and on vectors and tensors of them.

crate::include_dialect!("arith");

mod casts;
mod division;
mod simplify;

use std::fmt::Write;

use crate::attributes::{DenseElementsAttr, ElementsAttr, FloatAttr, IntegerAttr};
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::OpAsmOpInterface;
use crate::text::{Delimiter, Parser, Printer};
use crate::types::{IndexType, IntegerType, ShapedType, TensorType, VectorType};
use crate::{Builder, Context, OperationState, Result, Type, Value};

impl crate::passes::Inlining for ArithDialect {}

impl ConstantOp {
    /// Creates a constant of an integer type or of `index`.
    ///
    /// # Panics
    /// If `ty` is another, such as a vector.
    pub fn build_integer(builder: &mut Builder<'_>, ty: Type, value: i64) -> Result<Self> {
        Self::build(builder, IntegerAttr::new(builder.cx(), ty, value).into())
    }

    /// Creates a constant of a float type, rounding `value` to it.
    ///
    /// # Panics
    /// If `ty` is another, such as a vector.
    pub fn build_float(builder: &mut Builder<'_>, ty: Type, value: f64) -> Result<Self> {
        Self::build(builder, FloatAttr::new(builder.cx(), ty, value).into())
    }

    /// The integer that `value` holds, if a constant defines it.
    pub fn integer_of(cx: &Context, value: Value) -> Option<IntegerAttr> {
        value.defining_op(cx)?.cast::<Self>(cx)?.value(cx).cast(cx)
    }
}

impl Verify for ConstantOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (ty, value) = (self.result(cx).ty(cx), self.value(cx));
        if ty
            .element_type_or_self(cx)
            .cast::<IntegerType>(cx)
            .is_some_and(|integer| !integer.is_signless(cx))
        {
            return Err(self.error(cx, "integer return type must be signless"));
        }
        if !(value.is::<IntegerAttr>(cx)
            || value.is::<FloatAttr>(cx)
            || value.is::<ElementsAttr>(cx))
        {
            return Err(self.error(cx, "value must be an integer, float, or elements attribute"));
        }
        let is_splat =
            value.cast::<DenseElementsAttr>(cx).is_some_and(|elements| elements.is_splat(cx));
        if ty.cast::<VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx)) && !is_splat {
            // The misspelling is MLIR's, and tests match on it.
            return Err(self.error(cx, "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"));
        }
        Ok(())
    }
}

impl OpAsmOpInterface for ConstantOp {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let result = self.result(cx);
        let Some(integer) = self.value(cx).cast::<IntegerAttr>(cx) else {
            return name(result, "cst");
        };
        let (mut text, small) = (String::with_capacity(32), integer.wrapping_i64(cx));
        _ = match result.ty(cx).cast::<IntegerType>(cx).map(|ty| ty.width(cx)) {
            Some(1) => return name(result, if small == 0 { "false" } else { "true" }),
            Some(width @ ..=64) => write!(text, "c{small}_i{width}"),
            Some(width) => write!(text, "c{}_i{width}", integer.decimal(cx)),
            None => write!(text, "c{small}"),
        };
        name(result, &text);
    }
}

/// A constant multiple of `vector.vscale` is named for its factor.
impl OpAsmOpInterface for MulIOp {
    fn result_names(&self, cx: &Context, name: &mut dyn FnMut(Value, &str)) {
        let (result, lhs, rhs) = (self.result(cx), self.lhs(cx), self.rhs(cx));
        let factor = |constant: Value, scale: Value| {
            scale
                .defining_op(cx)
                .filter(|op| op.name(cx) == "vector.vscale")
                .and_then(|_| ConstantOp::integer_of(cx, constant))
        };
        if let Some(factor) = factor(lhs, rhs)
            .or_else(|| factor(rhs, lhs))
            .filter(|_| result.ty(cx).is::<IndexType>(cx))
        {
            name(result, &format!("c{}_vscale", factor.wrapping_i64(cx)));
        }
    }
}

impl OpSyntax for SelectOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let start = p.offset();
        let operands = p.counted_operands(Delimiter::None, 3)?;
        state.add_attributes(p.attr_dict()?);
        let first = p.colon_type()?;
        let (condition, result) =
            if p.eat(",") { (first, p.ty()?) } else { (Type::integer(p.cx(), 1), first) };
        state
            .add_operands(p.resolve_all(&operands, &[condition, result, result], start)?)
            .add_results([result]);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(" ");
        p.operands(self.operands(cx).iter().copied());
        p.attr_dict(*self, &[]);
        p.text(" : ");
        let condition = Some(self.condition(cx).ty(cx)).filter(|ty| ty.is::<ShapedType>(cx));
        p.types(condition.into_iter().chain([self.result(cx).ty(cx)]));
    }
}

impl Verify for SelectOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (condition, result, i1) =
            (self.condition(cx).ty(cx), self.result(cx).ty(cx), Type::integer(cx, 1));
        if condition == i1 {
            return Ok(());
        }
        let found = condition.display(cx);
        let shaped = result
            .cast::<ShapedType>(cx)
            .filter(|_| result.is::<TensorType>(cx) || result.is::<VectorType>(cx));
        match shaped.and_then(|shaped| shaped.with_element_type(cx, i1).ok()) {
            None => Err(self.error(cx, format_args!("expected condition to be a signless i1, but got '{found}'"))),
            Some(wanted) if *wanted != condition => Err(self.error(cx, format_args!(
                "expected condition type to have the same shape as the result type, expected '{}', but got '{found}'",
                wanted.display(cx),
            ))),
            Some(_) => Ok(()),
        }
    }
}
