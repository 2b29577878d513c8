//! Folds and patterns of `cmpi` and `cmpf`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::casts::converts_exactly;
use super::{Binary, integer, width};
use crate::arithmetic::{self, BigInt, Bits, Real, Rounding};
use crate::dialects::arith::*;
use crate::dialects::simplify::{canonicalizations, folds, integer_predicates};
use crate::rewrite::{Folded, Match, Rewriter, require};

folds! {
    CmpIOp => |op, cx, constants| compare_integers(Binary::of(op, cx, constants), op.predicate(cx));
    CmpFOp => |op, cx, constants| {
        let predicate = op.predicate(cx);
        let known = constants.all().iter().flatten();
        let has_nan = known.filter_map(|&it| arithmetic::uniform(cx, it)).any(Real::is_nan);
        let op = Binary::of(op, cx, constants);
        op.integer_if(has_nan, predicate.holds(None).into())
            .or_else(|| op.computed(|a: Real, b| Some(predicate.holds(a.partial_cmp(&b)))))
    };
}

canonicalizations! {
    CmpIOp: constant_to_the_right;
    CmpFOp: compare_as_integers;
}

integer_predicates!(CmpIPredicate);

impl CmpIPredicate {
    /// The predicate of this signedness that holds for the same orders as `holds`, unless that is all or none.
    fn like(is_signed: bool, holds: impl Fn(Ordering) -> bool) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| {
            (it.is_signed() == is_signed || it.is_equality())
                && [Less, Equal, Greater].into_iter().all(|order| it.holds(order) == holds(order))
        })
    }

    /// The predicate that holds just where this one does not.
    pub fn inverted(self) -> Self {
        Self::like(self.is_signed(), |order| !self.holds(order)).expect("each has an inverse")
    }

    /// The predicate that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        Self::like(self.is_signed(), |order| self.holds(order.reverse()))
            .expect("each has a mirror")
    }
}

impl CmpFPredicate {
    /// Operands have no order if either is NaN.
    fn holds(self, order: Option<Ordering>) -> bool {
        use CmpFPredicate::*;
        let Some(order) = order else {
            return matches!(self, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | AlwaysTrue);
        };
        match self {
            AlwaysFalse | Uno => false,
            AlwaysTrue | Ord => true,
            Oeq | Ueq => order.is_eq(),
            One | Une => order.is_ne(),
            Olt | Ult => order.is_lt(),
            Ole | Ule => order.is_le(),
            Ogt | Ugt => order.is_gt(),
            Oge | Uge => order.is_ge(),
        }
    }
}

fn compare_integers(op: Binary<'_>, predicate: CmpIPredicate) -> Option<Folded> {
    let cx = op.cx;
    // A bit is whether it differs from zero, even once it is widened.
    let widened = || {
        let signed = op.lhs.defined_by::<ExtSIOp>(cx).map(|it| it.r#in(cx));
        signed.or_else(|| op.lhs.defined_by::<ExtUIOp>(cx).map(|it| it.r#in(cx)))
    };
    let bit = match predicate {
        CmpIPredicate::Ne if op.rhs_is(Bits::is_zero) => widened().or(Some(op.lhs)),
        CmpIPredicate::Eq if op.rhs_is(Bits::is_one) => Some(op.lhs),
        _ => None,
    };
    let compare = if predicate.is_signed() { Bits::cmp_signed } else { Bits::cmp_unsigned };
    op.integer_if(op.lhs == op.rhs, predicate.holds(Equal).into())
        .or_else(|| bit.filter(|bit| bit.ty(cx) == op.ty).map(Folded::from))
        .or_else(|| op.computed(|a, b| Some(predicate.holds(compare(&a, &b)))))
}

fn constant_to_the_right(op: CmpIOp, rw: &mut Rewriter<'_>) -> Match {
    let (lhs, rhs, predicate) = (op.lhs(rw), op.rhs(rw), op.predicate(rw));
    require(lhs.constant(rw).is_some() && rhs.constant(rw).is_none(), "the operands are in order")?;
    op.set_operands(rw, &[rhs, lhs]);
    op.set_predicate(rw, predicate.swapped());
    Ok(())
}

/// An integer that was converted without rounding can be compared with a constant as it was.
fn compare_as_integers(op: CmpFOp, rw: &mut Rewriter<'_>) -> Match {
    let (float, predicate) = (op.lhs(rw), op.predicate(rw));
    let (input, is_signed) = match float.defined_by::<SIToFPOp>(rw) {
        Some(cast) => (cast.r#in(rw), true),
        None => (float.defined_by::<UIToFPOp>(rw).ok_or("it is no integer")?.r#in(rw), false),
    };
    let read = if is_signed { Bits::signed } else { Bits::unsigned };
    let bound = op.rhs(rw).constant(rw).and_then(|it| arithmetic::uniform::<Real>(rw, it));
    let bound = bound.filter(|it| !it.is_nan()).ok_or("it is compared with no number")?;
    let width = width(rw, input).ok_or("it is no integer")?;
    require(
        converts_exactly(rw, input, float, read) || orders_as_rounded(bound),
        "the conversion may round",
    )?;

    let holds = |order| predicate.holds(Some(order));
    let whole = |rounding| bound.round_to_integral(rounding).to_integer();
    let fitting =
        |whole: BigInt| Some(Bits::from_big(width, whole.clone())).filter(|it| read(it) == whole);
    let near = whole(Rounding::TowardZero);
    let (near, holds): (_, &dyn Fn(Ordering) -> bool) = match near.clone().and_then(fitting) {
        // Every integer is on one side of the bound.
        None => (Bits::zero(width), &|_| holds(if bound.is_negative() { Greater } else { Less })),
        Some(near) if whole(Rounding::Up) == whole(Rounding::Down) => (near, &holds),
        // The integer nearest the bound on the side of zero is not equal to it.
        Some(near) if bound.is_negative() && !is_signed => (near, &|_| holds(Greater)),
        Some(near) if bound.is_negative() => (near, &|order| holds(order.then(Greater))),
        Some(near) => (near, &|order| holds(order.then(Less))),
    };
    let constant = |rw: &mut Rewriter<'_>, value: Option<_>, like: Value| -> Match<Value> {
        let ty = like.ty(rw);
        Ok(value
            .and_then(|value| rw.constant_for(op, value, ty))
            .ok_or("the shape is not static")?)
    };
    let outcome = match CmpIPredicate::like(is_signed, holds) {
        Some(predicate) => {
            let near = constant(rw, arithmetic::splat(rw, input.ty(rw), near), input)?;
            CmpIOp::build(rw, predicate, input, near)?.result(rw)
        }
        None => {
            let result = op.result(rw);
            constant(rw, integer(rw, result.ty(rw), holds(Equal).into()), result)?
        }
    };
    rw.replace(op, [outcome])
}

/// Whether rounding an integer to the format of `bound` can neither reach nor cross it. That is so if
/// `bound` lies where all integers are exact, in a format that overflows to infinity.
fn orders_as_rounded(bound: Real) -> bool {
    let Some(whole) = bound.abs().to_integer() else { return false };
    let is_exact = |it: BigInt| Real::from_integer(bound.kind(), &it).to_integer() == Some(it);
    bound.kind().width() >= 16 && is_exact(&whole + 1) && is_exact(whole + 2)
}
