//! Division, comparisons and casts.

use std::fmt::Display;

use super::{
    BitcastOp, ConstrainedFPExtIntr, ConstrainedFPTruncIntr, ConstrainedSIToFP, ConstrainedUIToFP,
    FCmpOp, FCmpPredicate, FPExceptionBehavior, FastmathFlags, FastmathFlagsInterface, ICmpOp,
    ICmpPredicate, LLVMPointerType, LLVMStructType, RoundingMode, SDivOp, SExtOp, SRemOp, SincosOp,
    UDivOp, URemOp, ZExtOp, is_compatible, memory, quoted,
};
use crate::attributes::{DenseElementsAttr, IntegerAttr, StringAttr};
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{
    ConditionallySpeculatable, Effect, MemoryEffectOpInterface, Speculatability,
};
use crate::text::{Parser, Printer};
use crate::types::VectorType;
use crate::{Context, Operation, OperationState, Result, Type, Value};

/// Dividing is safe if each lane of the divisor is a constant that is not zero, nor -1 where that can overflow.
fn division(cx: &Context, divisor: Value, is_signed: bool) -> Speculatability {
    // The attribute may be wider than the type, which then keeps only its low bits.
    let width = divisor.ty(cx).element_type_or_self(cx).bit_width(cx).unwrap_or(0).clamp(1, 64);
    let is_safe = |lane: i64| {
        let lane = lane << (64 - width) >> (64 - width);
        lane != 0 && !(is_signed && lane == -1)
    };
    let known = divisor.constant(cx).and_then(|value| match value.cast::<DenseElementsAttr>(cx) {
        Some(lanes) if lanes.is_splat(cx) => Some(lanes.integers(cx)?.take(1).all(is_safe)),
        Some(lanes) => Some(lanes.integers(cx)?.all(is_safe)),
        None => Some(is_safe(value.cast::<IntegerAttr>(cx)?.wrapping_i64(cx))),
    });
    if known == Some(true) { Speculatability::Always } else { Speculatability::Never }
}

macro_rules! divisions {
    ($($op:ty: $is_signed:literal),*) => {$(
        impl ConditionallySpeculatable for $op {
            fn speculatability(&self, cx: &Context) -> Speculatability {
                division(cx, self.rhs(cx), $is_signed)
            }
        }
    )*};
}

divisions!(UDivOp: false, URemOp: false, SDivOp: true, SRemOp: true);

/// A constrained op reads the rounding mode and sets the exception flags, unless it says otherwise.
fn environment(exceptions: FPExceptionBehavior, rounding: Option<RoundingMode>) -> Vec<Effect> {
    let is_plain =
        exceptions == FPExceptionBehavior::Ignore && rounding != Some(RoundingMode::Dynamic);
    if is_plain { Vec::new() } else { memory::ANYTHING.map(Effect::new).into() }
}

macro_rules! rounding {
    ($($op:ty),*) => {$(
        impl MemoryEffectOpInterface for $op {
            fn effects(&self, cx: &Context) -> Vec<Effect> {
                environment(self.fp_exception_behavior(cx), Some(self.roundingmode(cx)))
            }
        }
    )*};
}

rounding!(ConstrainedUIToFP, ConstrainedSIToFP, ConstrainedFPTruncIntr);

impl MemoryEffectOpInterface for ConstrainedFPExtIntr {
    fn effects(&self, cx: &Context) -> Vec<Effect> {
        environment(self.fp_exception_behavior(cx), None)
    }
}

/// The name of the op's flags if it has none, since they are then not printed.
pub(super) fn unset_flags(cx: &Context, op: &dyn FastmathFlagsInterface) -> &'static str {
    if op.fastmath(cx) == FastmathFlags::NONE { "fastmathFlags" } else { "" }
}

/// `"slt" %a, %b : i32`
fn parse_comparison(
    p: &mut Parser<'_>,
    state: &mut OperationState,
    number: fn(&str) -> Option<i64>,
) -> Result {
    let (start, name) = (p.offset(), p.attribute_as::<StringAttr>()?);
    let name = name.value(p.cx());
    let predicate = number(name).ok_or_else(|| {
        p.error_at(
            start,
            format_args!("'{name}' is an incorrect value of the 'predicate' attribute"),
        )
    })?;
    let lhs = p.operand()?;
    p.expect(",")?;
    let rhs = p.operand()?;
    state.add_attributes(p.attr_dict()?);
    let (start, ty) = (p.offset(), p.colon_type()?);
    state.add_operands([p.resolve(lhs, ty)?, p.resolve(rhs, ty)?]);
    let cx = p.cx();
    if !is_compatible(cx, ty) {
        return Err(p.error_at(start, "expected LLVM dialect-compatible type"));
    }
    let bit = Type::integer(cx, 1);
    let result = match ty.cast::<VectorType>(cx) {
        Some(lanes) => *VectorType::try_new(cx, lanes.shape(cx), bit, lanes.scalable_dims(cx))?,
        None => bit,
    };
    let predicate = IntegerAttr::new(cx, Type::integer(cx, 64), predicate);
    state.add_results([result]).set_attribute(cx, "predicate", predicate);
    Ok(())
}

fn print_comparison(p: &mut Printer<'_>, op: Operation, predicate: impl Display, elided: &str) {
    let cx = p.cx();
    p.display(format_args!(" \"{predicate}\" "));
    p.operands(op.operands(cx));
    p.attr_dict(op, &["predicate", elided]);
    p.text(" : ");
    p.ty(op.operand(cx, 0).ty(cx));
}

impl OpSyntax for ICmpOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_comparison(p, state, |name| Some(ICmpPredicate::from_spelling(name)? as i64))
    }

    fn print(self, p: &mut Printer<'_>) {
        print_comparison(p, *self, self.predicate(p.cx()), "");
    }
}

impl OpSyntax for FCmpOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        parse_comparison(p, state, |name| Some(FCmpPredicate::from_spelling(name)? as i64))
    }

    fn print(self, p: &mut Printer<'_>) {
        print_comparison(p, *self, self.predicate(p.cx()), unset_flags(p.cx(), &self));
    }
}

/// The number of lanes of a vector, and whether it is scalable.
pub(super) fn lanes(cx: &Context, ty: Type) -> Option<(&[i64], bool)> {
    ty.cast::<VectorType>(cx).map(|vector| (vector.shape(cx), vector.is_scalable(cx)))
}

fn verify_extension(cx: &Context, op: Operation) -> Result {
    let (from, to) = (op.operand(cx, 0).ty(cx), op.result(cx, 0).ty(cx));
    let width = |ty: Type| ty.element_type_or_self(cx).bit_width(cx);
    let message = match (lanes(cx, from), lanes(cx, to)) {
        (Some(_), None) => "input type is a vector but output type is an integer",
        (None, Some(_)) => "input type is an integer but output type is a vector",
        (a, b) if a != b => "input and output vectors are of incompatible shape",
        _ if width(to) <= width(from) => {
            "integer width of the output type is smaller or equal to the integer width of the input type"
        }
        _ => return Ok(()),
    };
    Err(op.location(cx).error(cx, message))
}

impl Verify for SExtOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_extension(cx, *self)
    }
}

impl Verify for ZExtOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_extension(cx, *self)
    }
}

impl Verify for BitcastOp {
    fn verify_op(self, cx: &Context) -> Result {
        let [from, to] = [self.arg(cx), self.res(cx)].map(|value| {
            let ty = value.ty(cx);
            (ty.element_type_or_self(cx).cast::<LLVMPointerType>(cx), ty.is::<VectorType>(cx))
        });
        let message = match (from, to) {
            ((None, _), (None, _)) => return Ok(()),
            ((None, _), _) | (_, (None, _)) => "can only cast pointers from and to pointers",
            ((_, false), (_, true)) => "cannot cast pointer to vector of pointers",
            ((_, true), (_, false)) => "cannot cast vector of pointers to pointer",
            _ if from == to => return Ok(()),
            _ => {
                "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
            }
        };
        Err(self.error(cx, message))
    }
}

impl Verify for SincosOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (ty, result) = (self.val(cx).ty(cx), self.res(cx).ty(cx));
        if result.cast::<LLVMStructType>(cx).is_none_or(|pair| pair.fields(cx) != [ty, ty]) {
            let found = quoted(cx, result);
            let wanted = "an homogeneous struct with two elements matching the operand type";
            return Err(self
                .error(cx, format_args!("expected result type to be {wanted}, but got {found}")));
        }
        Ok(())
    }
}
