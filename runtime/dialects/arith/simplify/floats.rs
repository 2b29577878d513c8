//! Folds of floating-point arithmetic. Each holds for the infinities, NaN and both zeros, unless a flag rules them out.

use super::Binary;
use crate::arithmetic::{self, Real};
use crate::dialects::arith::*;
use crate::dialects::simplify::folds;
use crate::rewrite::Folded;

folds! {
    NegFOp => |op, cx, constants| match op.operand(cx).defined_by::<NegFOp>(cx) {
        Some(inner) => Some(inner.operand(cx).into()),
        None => {
            let (ty, operands) = (op.result(cx).ty(cx), [constants.all()[0]?]);
            arithmetic::map(cx, ty, operands, |[a]: [Real; 1]| Some(-a)).map(Folded::from)
        }
    };
    AddFOp => |op, cx, constants| {
        fold(Binary::of(op, cx, constants), |it| it.is_zero() && it.is_negative(), |a, b| a + b)
    };
    SubFOp => |op, cx, constants| {
        fold(Binary::of(op, cx, constants), |it| it.is_zero() && !it.is_negative(), |a, b| a - b)
    };
    MulFOp => |op, cx, constants| {
        let ignores_signs_and_nan = op.fastmath(cx).contains(FastMathFlags::NNAN | FastMathFlags::NSZ);
        let op = Binary::of(op, cx, constants);
        fold(op, is_one, |a, b| a * b)
            .or_else(|| op.rhs_if(|it: &Real| ignores_signs_and_nan && it.is_zero()))
    };
    DivFOp => |op, cx, constants| fold(Binary::of(op, cx, constants), is_one, |a, b| a / b);
    RemFOp => |op, cx, constants| fold(Binary::of(op, cx, constants), |_| false, |a, b| a % b);

    MaximumFOp => |op, cx, constants| {
        choose(Binary::of(op, cx, constants), |it| it.is_infinite() && it.is_negative(), Real::maximum)
    };
    MinimumFOp => |op, cx, constants| {
        choose(Binary::of(op, cx, constants), |it| it.is_infinite() && !it.is_negative(), Real::minimum)
    };
    MaxNumFOp => |op, cx, constants| choose(Binary::of(op, cx, constants), Real::is_nan, Real::max_num);
    MinNumFOp => |op, cx, constants| choose(Binary::of(op, cx, constants), Real::is_nan, Real::min_num);
}

type Test = fn(Real) -> bool;
type Compute = fn(Real, Real) -> Real;

fn is_one(number: Real) -> bool {
    number == Real::from_f64(number.kind(), 1.0)
}

/// `is_identity` says which right operands leave any left one as it is.
fn fold(op: Binary<'_>, is_identity: Test, compute: Compute) -> Option<Folded> {
    op.lhs_if(|&it| is_identity(it)).or_else(|| op.computed(|a, b| Some(compute(a, b))))
}

fn choose(op: Binary<'_>, never_wins: Test, compute: Compute) -> Option<Folded> {
    op.same().or_else(|| fold(op, never_wins, compute))
}
