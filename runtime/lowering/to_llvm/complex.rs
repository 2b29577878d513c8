//! From `complex`. A number is the struct `{ real, imaginary }`.

use super::code::Code;
use super::recipes::{Recipe, Table, by_recipe};
use super::{LlvmLowering, LowerToLlvm};
use crate::Value;
use crate::dialects::complex;
use crate::dialects::llvm::{
    self, FAddOp, FCmpPredicate, FDivOp, FMulOp, FSubOp, FastmathFlags, SelectOp,
};
use crate::rewrite::Match;

impl LowerToLlvm for complex::ComplexDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        lowering.add(by_recipe::<Complex>);
    }
}

/// Has the plain formula take the place of the usual division.
pub(super) fn prefer_plain_division(lowering: &mut LlvmLowering) {
    lowering.add(by_recipe::<PlainDivision>).benefit(2);
}

struct Complex;

impl Table for Complex {
    fn recipe(name: &str) -> Option<Recipe> {
        Some(Recipe::One(match name {
            complex::ConstantOp::NAME => |code, _| {
                let value = code.source.attribute(code.rw, "value").ok_or("it has no value")?;
                Ok(llvm::ConstantOp::build(code.rw, code.ty, value)?.res(code.rw))
            },
            complex::CreateOp::NAME => |code, x| whole(code, [x[0], x[1]]),
            complex::ReOp::NAME => |code, x| part(code, x[0], 0),
            complex::ImOp::NAME => |code, x| part(code, x[0], 1),
            complex::AddOp::NAME => |code, x| by_parts(code, x, FAddOp::NAME),
            complex::SubOp::NAME => |code, x| by_parts(code, x, FSubOp::NAME),
            complex::MulOp::NAME => |code, x| {
                let [[a, b], [c, d]] = [parts(code, x[0])?, parts(code, x[1])?];
                let product = [
                    products(code, [a, c], FSubOp::NAME, [b, d]),
                    products(code, [b, c], FAddOp::NAME, [a, d]),
                ];
                whole(code, product)
            },
            complex::DivOp::NAME => scaled_quotient,
            complex::NegOp::NAME => |code, x| {
                let negated = parts(code, x[0])?.map(|part| code.op(llvm::FNegOp::NAME, [part]));
                whole(code, negated)
            },
            complex::ConjOp::NAME => |code, x| {
                let [a, b] = parts(code, x[0])?;
                let b = code.op(llvm::FNegOp::NAME, [b]);
                whole(code, [a, b])
            },
            complex::AbsOp::NAME => magnitude,
            complex::AngleOp::NAME => |code, x| {
                let [a, b] = parts(code, x[0])?;
                Ok(code.op(llvm::ATan2Op::NAME, [b, a]))
            },
            complex::EqualOp::NAME => are_equal,
            complex::NotEqualOp::NAME => |code, x| {
                let pair = [are_equal(code, x)?, code.integer(code.ty, 1)?];
                Ok(code.op(llvm::XOrOp::NAME, pair))
            },
            _ => return None,
        }))
    }
}

struct PlainDivision;

impl Table for PlainDivision {
    fn recipe(name: &str) -> Option<Recipe> {
        (name == complex::DivOp::NAME).then_some(Recipe::One(|code, x| {
            let [[a, b], [c, d]] = [parts(code, x[0])?, parts(code, x[1])?];
            let square = products(code, [c, c], FAddOp::NAME, [d, d]);
            let tops = times_conjugate(code, [a, b], [c, d]);
            let quotient = tops.map(|top| code.op(FDivOp::NAME, [top, square]));
            whole(code, quotient)
        }))
    }
}

fn part(code: &mut Code<'_, '_>, number: Value, position: i64) -> Match<Value> {
    Ok(llvm::ExtractValueOp::build_at(code.rw, number, &[position])?.res(code.rw))
}

fn parts(code: &mut Code<'_, '_>, number: Value) -> Match<[Value; 2]> {
    Ok([part(code, number, 0)?, part(code, number, 1)?])
}

fn whole(code: &mut Code<'_, '_>, parts: [Value; 2]) -> Match<Value> {
    Ok(super::descriptor::pack(code.rw, code.ty, &parts)?)
}

fn by_parts(code: &mut Code<'_, '_>, x: &[Value], name: &str) -> Match<Value> {
    let [[a, b], [c, d]] = [parts(code, x[0])?, parts(code, x[1])?];
    let results = [[a, c], [b, d]].map(|pair| code.op(name, pair));
    whole(code, results)
}

/// Two products, joined by the op `join`.
fn products(code: &mut Code<'_, '_>, left: [Value; 2], join: &str, right: [Value; 2]) -> Value {
    let both = [left, right].map(|factors| code.op(FMulOp::NAME, factors));
    code.op(join, both)
}

fn times_conjugate(code: &mut Code<'_, '_>, [a, b]: [Value; 2], [c, d]: [Value; 2]) -> [Value; 2] {
    [products(code, [a, c], FAddOp::NAME, [b, d]), products(code, [b, c], FSubOp::NAME, [a, d])]
}

fn are_equal(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let (lhs, rhs) = (parts(code, x[0])?, parts(code, x[1])?);
    both(code, FCmpPredicate::Oeq, lhs, rhs)
}

/// Smith's method. Swapping the parts of both numbers, so that the divisor's greater one comes first, conjugates the
/// quotient.
fn scaled_quotient(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    let (dividend, divisor) = (parts(code, x[0])?, parts(code, x[1])?);
    let [real, imaginary] = divisor.map(|part| code.op(llvm::FAbsOp::NAME, [part]));
    let swaps = code.compare_floats(FCmpPredicate::Olt, real, imaginary)?;
    let [[a, b], [c, d]] = [dividend, divisor]
        .map(|[p, q]| [[swaps, q, p], [swaps, p, q]].map(|it| code.op(SelectOp::NAME, it)));
    let ratio = code.op(FDivOp::NAME, [d, c]);
    let [a, b, c, d] = with_room_for_sums(code, [a, b, c, d])?;
    let [ar, br, dr] = [a, b, d].map(|part| code.op(FMulOp::NAME, [part, ratio]));
    let [scale, real] = [[c, dr], [a, br]].map(|pair| code.op(FAddOp::NAME, pair));
    let [swapped, straight] = [[ar, b], [b, ar]].map(|pair| code.op(FSubOp::NAME, pair));
    let imaginary = code.op(SelectOp::NAME, [swaps, swapped, straight]);
    let mut quotient = [real, imaginary].map(|top| code.op(FDivOp::NAME, [top, scale]));
    if !code.assumes(FastmathFlags::NNAN | FastmathFlags::NINF) {
        code.fastmath = None;
        let is_lost = both(code, FCmpPredicate::Uno, quotient, quotient)?;
        let limit = limit_of_quotient(code, dividend, divisor)?;
        quotient = [0, 1].map(|at| code.op(SelectOp::NAME, [is_lost, limit[at], quotient[at]]));
    }
    whole(code, quotient)
}

/// `parts`, or half of each if a sum of them may overflow.
fn with_room_for_sums(code: &mut Code<'_, '_>, parts: [Value; 4]) -> Match<[Value; 4]> {
    if code.assumes(FastmathFlags::NINF) {
        return Ok(parts);
    }
    let ty = parts[0].ty(code.rw);
    let [first, others @ ..] = parts.map(|part| code.op(llvm::FAbsOp::NAME, [part]));
    let total = others.into_iter().fold(first, |sum, size| code.op(FAddOp::NAME, [sum, size]));
    let (infinity, half, one) =
        (code.float(ty, f64::INFINITY)?, code.float(ty, 0.5)?, code.float(ty, 1.0)?);
    let is_large = code.compare_floats(FCmpPredicate::Oeq, total, infinity)?;
    let factor = code.op(SelectOp::NAME, [is_large, half, one]);
    Ok(parts.map(|part| code.op(FMulOp::NAME, [part, factor])))
}

/// Whether `predicate` holds of both parts.
fn both(
    code: &mut Code<'_, '_>,
    predicate: FCmpPredicate,
    [a, b]: [Value; 2],
    [c, d]: [Value; 2],
) -> Match<Value> {
    let each = [code.compare_floats(predicate, a, c)?, code.compare_floats(predicate, b, d)?];
    Ok(code.op(llvm::AndOp::NAME, each))
}

/// The quotient of numbers whose parts give only NaN, as C has it: infinite for a divisor of zero or an infinite
/// dividend, and zero for an infinite divisor. Any other stays NaN.
fn limit_of_quotient(
    code: &mut Code<'_, '_>,
    dividend: [Value; 2],
    divisor: [Value; 2],
) -> Match<[Value; 2]> {
    let ty = dividend[0].ty(code.rw);
    let [zero, infinity] = [code.float(ty, 0.0)?, code.float(ty, f64::INFINITY)?];
    // A number if it is not infinite, and else its direction, in which a part is 0 or 1 with its sign.
    let mut direction = |number: [Value; 2]| -> Match<(Value, [Value; 2])> {
        let sizes = number.map(|part| code.op(llvm::FAbsOp::NAME, [part]));
        let mut each = sizes;
        for part in &mut each {
            *part = code.compare_floats(FCmpPredicate::Oeq, *part, infinity)?;
        }
        let is_infinite = code.op(llvm::OrOp::NAME, each);
        let parts = [0, 1].map(|at| {
            let unit = code.typed(llvm::UIToFPOp::NAME, ty, &[each[at]]);
            let signed = code.op(llvm::CopySignOp::NAME, [unit, number[at]]);
            code.op(SelectOp::NAME, [is_infinite, signed, number[at]])
        });
        Ok((is_infinite, parts))
    };
    let ((grows, top), (shrinks, bottom)) = (direction(dividend)?, direction(divisor)?);
    let tops = times_conjugate(code, top, bottom);
    // Infinity if only the dividend is infinite, zero if only the divisor is, and else NaN.
    let sizes = [grows, shrinks].map(|it| code.op(SelectOp::NAME, [it, infinity, zero]));
    let scale = code.op(FDivOp::NAME, sizes);
    let by_zero = both(code, FCmpPredicate::Oeq, divisor, [zero; 2])?;
    let pole = code.op(llvm::CopySignOp::NAME, [infinity, divisor[0]]);
    Ok([0, 1].map(|at| {
        let limits = [[pole, dividend[at]], [scale, tops[at]]].map(|it| code.op(FMulOp::NAME, it));
        code.op(SelectOp::NAME, [by_zero, limits[0], limits[1]])
    }))
}

/// `greater * sqrt(1 + (lesser / greater)²)`, in which no square overflows.
fn magnitude(code: &mut Code<'_, '_>, x: &[Value]) -> Match<Value> {
    // The ratio is NaN for a zero, whatever the flags promise about the operand.
    code.fastmath = None;
    let sizes = parts(code, x[0])?.map(|part| code.op(llvm::FAbsOp::NAME, [part]));
    let [greater, lesser] =
        [llvm::MaximumOp::NAME, llvm::MinimumOp::NAME].map(|name| code.op(name, sizes));
    let (ratio, one) = (code.op(FDivOp::NAME, [lesser, greater]), code.float(code.ty, 1.0)?);
    let square = code.op(FMulOp::NAME, [ratio, ratio]);
    let sum = code.op(FAddOp::NAME, [one, square]);
    let root = code.op(llvm::SqrtOp::NAME, [sum]);
    let scaled = code.op(FMulOp::NAME, [greater, root]);
    let has_no_ratio = code.compare_floats(FCmpPredicate::Uno, ratio, ratio)?;
    let size = code.op(SelectOp::NAME, [has_no_ratio, greater, scaled]);
    // An infinite part wins over a NaN.
    let (known, infinity) =
        (code.op(llvm::MaxNumOp::NAME, sizes), code.float(code.ty, f64::INFINITY)?);
    let is_infinite = code.compare_floats(FCmpPredicate::Oeq, known, infinity)?;
    Ok(code.op(SelectOp::NAME, [is_infinite, infinity, size]))
}
