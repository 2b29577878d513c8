//! From `math`: to intrinsics, and to the C library where LLVM has none.

use super::code::Code;
use super::recipes::{Recipe, Table, by_recipe, may_repeat_for};
use super::{LlvmLowering, LowerToLlvm, library};
use crate::dialects::llvm::{self, FCmpPredicate, FastmathFlags, ICmpPredicate};
use crate::dialects::math;
use crate::rewrite::{Match, require};
use crate::types::VectorType;
use crate::{InsertionPoint, Type, Value};

// The classes of `llvm.intr.is.fpclass`, each for both signs.
const NAN: i32 = 0b00_0000_0011;
const INFINITE: i32 = 0b10_0000_0100;
const NORMAL: i32 = 0b01_0000_1000;
const FINITE: i32 = 0b01_1111_1000;

impl LowerToLlvm for math::MathDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        lowering.calls_libm = true;
        lowering.add(by_recipe::<Inline>);
        if lowering.can_declare() {
            lowering.add(by_recipe::<Called>);
        }
    }
}

struct Inline;

impl Table for Inline {
    fn recipe(name: &str) -> Option<Recipe> {
        use Recipe::{One, Op, Two};
        Some(match name {
            math::AbsFOp::NAME => Op(llvm::FAbsOp::NAME),
            math::CopySignOp::NAME => Op(llvm::CopySignOp::NAME),
            math::CeilOp::NAME => Op(llvm::FCeilOp::NAME),
            math::FloorOp::NAME => Op(llvm::FFloorOp::NAME),
            math::TruncOp::NAME => Op(llvm::FTruncOp::NAME),
            math::RoundOp::NAME => Op(llvm::RoundOp::NAME),
            math::RoundEvenOp::NAME => Op(llvm::RoundEvenOp::NAME),
            math::FmaOp::NAME => Op(llvm::FMAOp::NAME),
            math::ClampFOp::NAME => One(|code, x| {
                let capped = code.op(llvm::MinimumOp::NAME, [x[0], x[2]]);
                Ok(code.op(llvm::MaximumOp::NAME, [capped, x[1]]))
            }),

            math::SqrtOp::NAME => Op(llvm::SqrtOp::NAME),
            math::RsqrtOp::NAME => One(|code, x| {
                let pair = [code.float(code.ty, 1.0)?, code.op(llvm::SqrtOp::NAME, [x[0]])];
                Ok(code.op(llvm::FDivOp::NAME, pair))
            }),
            math::PowFOp::NAME => Op(llvm::PowOp::NAME),
            math::FPowIOp::NAME => One(float_power),
            math::ExpOp::NAME => Op(llvm::ExpOp::NAME),
            math::Exp2Op::NAME => Op(llvm::Exp2Op::NAME),
            math::ExpM1Op::NAME => One(exp_minus_one),
            math::LogOp::NAME => Op(llvm::LogOp::NAME),
            math::Log2Op::NAME => Op(llvm::Log2Op::NAME),
            math::Log10Op::NAME => Op(llvm::Log10Op::NAME),
            math::Log1pOp::NAME => One(log_of_one_plus),

            math::SinOp::NAME => Op(llvm::SinOp::NAME),
            math::CosOp::NAME => Op(llvm::CosOp::NAME),
            math::TanOp::NAME => Op(llvm::TanOp::NAME),
            math::SincosOp::NAME => Two(|code, x| {
                Ok([llvm::SinOp::NAME, llvm::CosOp::NAME].map(|name| code.op(name, [x[0]])))
            }),
            math::AsinOp::NAME => Op(llvm::ASinOp::NAME),
            math::AcosOp::NAME => Op(llvm::ACosOp::NAME),
            math::AtanOp::NAME => Op(llvm::ATanOp::NAME),
            math::Atan2Op::NAME => Op(llvm::ATan2Op::NAME),
            math::SinhOp::NAME => Op(llvm::SinhOp::NAME),
            math::CoshOp::NAME => Op(llvm::CoshOp::NAME),
            math::TanhOp::NAME => Op(llvm::TanhOp::NAME),

            math::IsNaNOp::NAME => One(is_of_class::<NAN>),
            math::IsInfOp::NAME => One(is_of_class::<INFINITE>),
            math::IsNormalOp::NAME => One(is_of_class::<NORMAL>),
            math::IsFiniteOp::NAME => One(is_of_class::<FINITE>),

            math::CtPopOp::NAME => Op(llvm::CtPopOp::NAME),
            math::AbsIOp::NAME => {
                One(|code, x| Ok(llvm::AbsOp::build(code.rw, code.ty, x[0], false)?.res(code.rw)))
            }
            math::CountLeadingZerosOp::NAME => One(|code, x| {
                Ok(llvm::CountLeadingZerosOp::build(code.rw, x[0], false)?.res(code.rw))
            }),
            math::CountTrailingZerosOp::NAME => One(|code, x| {
                Ok(llvm::CountTrailingZerosOp::build(code.rw, x[0], false)?.res(code.rw))
            }),
            _ => return None,
        })
    }
}

/// The ops that need a function.
struct Called;

impl Table for Called {
    fn recipe(name: &str) -> Option<Recipe> {
        match name {
            math::IPowIOp::NAME => Some(Recipe::One(|code, x| by_elements(code, x, integer_power))),
            math::CbrtOp::NAME
            | math::AsinhOp::NAME
            | math::AcoshOp::NAME
            | math::AtanhOp::NAME
            | math::ErfOp::NAME
            | math::ErfcOp::NAME => Some(Recipe::One(|code, x| by_elements(code, x, from_libm))),
            _ => None,
        }
    }
}

fn is_of_class<const CLASSES: i32>(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    Ok(llvm::IsFPClass::build(code.rw, code.ty, x[0], CLASSES)?.res(code.rw))
}

/// Whether the op allows an approximation. If not, it loses its flags, with which LLVM would undo a correction.
fn may_approximate(code: &mut Code<'_, '_>) -> bool {
    code.fastmath = code.fastmath.filter(|_| code.assumes(FastmathFlags::AFN));
    code.fastmath.is_some()
}

/// `value * (x / rounded)`, where `value` is the function's value at `rounded`, which is close to `x`. This is Kahan's
/// correction for a function that is nearly linear around zero.
fn corrected(code: &mut Code<'_, '_>, value: Value, x: Value, rounded: Value) -> Match<Value> {
    let ratio = code.op(llvm::FDivOp::NAME, [x, rounded]);
    let scaled = code.op(llvm::FMulOp::NAME, [value, ratio]);
    let is_finite =
        llvm::IsFPClass::build(code.rw, code.integers(code.ty, 1)?, rounded, FINITE)?.res(code.rw);
    let usual = code.op(llvm::SelectOp::NAME, [is_finite, scaled, value]);
    let zero = code.float(code.ty, 0.0)?;
    let is_tiny = code.compare_floats(FCmpPredicate::Oeq, rounded, zero)?;
    Ok(code.op(llvm::SelectOp::NAME, [is_tiny, x, usual]))
}

fn log_of_one_plus(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let (is_rough, one) = (may_approximate(code), code.float(code.ty, 1.0)?);
    let sum = code.op(llvm::FAddOp::NAME, [one, x[0]]);
    let value = code.op(llvm::LogOp::NAME, [sum]);
    if is_rough {
        return Ok(value);
    }
    let rounded = code.op(llvm::FSubOp::NAME, [sum, one]);
    corrected(code, value, x[0], rounded)
}

fn exp_minus_one(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let (is_rough, one) = (may_approximate(code), code.float(code.ty, 1.0)?);
    let power = code.op(llvm::ExpOp::NAME, [x[0]]);
    let value = code.op(llvm::FSubOp::NAME, [power, one]);
    if is_rough {
        return Ok(value);
    }
    let rounded = code.op(llvm::LogOp::NAME, [power]);
    let near = corrected(code, value, x[0], rounded)?;
    // Further out the subtraction loses nothing.
    let distance = code.op(llvm::FAbsOp::NAME, [x[0]]);
    let is_near = code.compare_floats(FCmpPredicate::Olt, distance, one)?;
    Ok(code.op(llvm::SelectOp::NAME, [is_near, near, value]))
}

fn float_power(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let (base, exponent, ty) = (x[0], x[1], x[1].ty(code.rw));
    // Targets take only one exponent, and only as an `int`.
    if ty.bit_width(code.rw).is_some_and(|width| width <= 32) {
        let exponent = code.resize(llvm::SExtOp::NAME, exponent, Type::integer(code.rw, 32))?;
        return Ok(code.typed(llvm::PowIOp::NAME, code.ty, &[base, exponent]));
    }
    // A narrow float would round the exponent, and even as an `f64` a large odd one is even.
    let is_narrow = code.ty.element_type_or_self(code.rw).bit_width(code.rw) < Some(64);
    let wide = if is_narrow { code.like(code.ty, Type::f64(code.rw))? } else { code.ty };
    let pair =
        [code.op(llvm::FAbsOp::NAME, [base]), code.typed(llvm::SIToFPOp::NAME, wide, &[exponent])];
    let even = if is_narrow {
        let size = code.typed(llvm::FPExtOp::NAME, wide, &pair[..1]);
        let power = code.typed(llvm::PowOp::NAME, wide, &[size, pair[1]]);
        code.typed(llvm::FPTruncOp::NAME, code.ty, &[power])
    } else {
        code.op(llvm::PowOp::NAME, pair)
    };
    let odd = code.op(llvm::CopySignOp::NAME, [even, base]);
    let is_odd = code.resize(llvm::ZExtOp::NAME, exponent, code.integers(ty, 1)?)?;
    Ok(code.op(llvm::SelectOp::NAME, [is_odd, odd, even]))
}

fn by_elements(
    code: &mut Code<'_, '_>,
    x: &[Value],
    scalar: fn(&mut Code<'_, '_>, &[Value]) -> Match<Value>,
) -> Match<Value> {
    let Some(vector) = code.ty.cast::<VectorType>(code.rw) else { return scalar(code, x) };
    require(
        !vector.is_scalable(code.rw),
        "it takes a call for each element, and their number is not known",
    )?;
    let whole = code.source.result(code.rw, 0).ty(code.rw).cast::<VectorType>(code.rw);
    may_repeat_for(whole.unwrap_or(vector).shape(code.rw), "elements")?;
    let mut result = llvm::PoisonOp::build(code.rw, code.ty)?.res(code.rw);
    code.ty = code.ty.element_type_or_self(code.rw);
    for position in 0..vector.shape(code.rw)[0] {
        let position = code.integer(Type::integer(code.rw, 64), position.into())?;
        let elements: Vec<_> = x
            .iter()
            .map(|&all| code.typed(llvm::ExtractElementOp::NAME, code.ty, &[all, position]))
            .collect();
        let element = scalar(code, &elements)?;
        result = llvm::InsertElementOp::build(code.rw, result, element, position)?.res(code.rw);
    }
    Ok(result)
}

/// C's function has the name of the op.
fn from_libm(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let width = code.width(code.ty)?;
    require(width <= 64, "which function of the C library takes its type depends on the target")?;
    let name = code.source.name(code.rw).trim_start_matches("math.").to_owned();
    let (name, ty) = if width == 64 { (name, code.ty) } else { (name + "f", Type::f32(code.rw)) };
    let argument = if ty == code.ty { x[0] } else { code.typed(llvm::FPExtOp::NAME, ty, x) };
    let call = library::call_function(code.rw, code.source, &name, &[argument], Some(ty))?;
    let result = code.flagged(call);
    Ok(if ty == code.ty { result } else { code.typed(llvm::FPTruncOp::NAME, code.ty, &[result]) })
}

fn integer_power(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let (width, source) = (code.width(code.ty)?.max(64), code.source);
    let ty = Type::integer(code.rw, width);
    let arguments =
        [code.resize(llvm::SExtOp::NAME, x[0], ty)?, code.resize(llvm::SExtOp::NAME, x[1], ty)?];
    let name = format!("__opgen_ipowi_i{width}");
    let call =
        library::call_own(code.rw, source, &name, &arguments, Some(ty), |rw, function, x| {
            by_squaring(&mut Code { rw, source, ty, fastmath: None }, function, x[0], x[1])
        })?;
    code.resize(llvm::SExtOp::NAME, call.result(code.rw, 0), code.ty)
}

fn by_squaring(
    code: &mut Code<'_, '_>,
    function: llvm::LLVMFuncOp,
    base: Value,
    exponent: Value,
) -> Match {
    let (ty, body) = (code.ty, function.body(code.rw));
    let [round, done] = [3, 1].map(|count| code.rw.add_block(body, &[ty; 3][..count]));
    let [zero, one] = [code.integer(ty, 0)?, code.integer(ty, 1)?];
    // A negative exponent gives a fraction, which is cut to 0, unless the base is 1 or -1.
    let size = llvm::AbsOp::build(code.rw, ty, base, false)?.res(code.rw);
    let reasons = [
        code.compare(ICmpPredicate::Slt, exponent, zero)?,
        code.compare(ICmpPredicate::Ne, size, one)?,
    ];
    let is_fraction = code.op(llvm::AndOp::NAME, reasons);
    llvm::CondBrOp::build(code.rw, is_fraction, &[zero], &[one, base, exponent], done, round)?;

    code.rw.set_insertion_point(InsertionPoint::End(round));
    let [so_far, factor, bits] = [0, 1, 2].map(|index| round.argument(code.rw, index));
    let is_odd = code.typed(llvm::TruncOp::NAME, Type::integer(code.rw, 1), &[bits]);
    let product = code.op(llvm::MulOp::NAME, [so_far, factor]);
    let so_far = code.op(llvm::SelectOp::NAME, [is_odd, product, so_far]);
    let (factor, bits) =
        (code.op(llvm::MulOp::NAME, [factor, factor]), code.op(llvm::LShrOp::NAME, [bits, one]));
    let is_last = code.compare(ICmpPredicate::Eq, bits, zero)?;
    llvm::CondBrOp::build(code.rw, is_last, &[so_far], &[so_far, factor, bits], done, round)?;

    code.rw.set_insertion_point(InsertionPoint::End(done));
    let result = done.argument(code.rw, 0);
    llvm::ReturnOp::build(code.rw, Some(result))?;
    Ok(())
}
