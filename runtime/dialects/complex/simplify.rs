//! Folds. One that can change the sign of a zero, or what becomes of an infinity or a NaN, needs the fast-math flags
//! that allow it. The rules are in `ComplexRules.td`.

use super::{
    AddOp, BitcastOp, ComplexDialect, ConjOp, ConstantOp, CreateOp, DivOp, ExpOp, ImOp, LogOp,
    MulOp, NegOp, ReOp, SubOp,
};
use crate::arithmetic::{Element, Real};
use crate::attributes::ArrayAttr;
use crate::dialects::arith::{ArithDialect, FastMathFlags};
use crate::hooks::Verify;
use crate::rewrite::{Constants, Fold, Folded, MaterializeConstant};
use crate::types::ComplexType;
use crate::{Attribute, Builder, Context, Type, Value};

/// The op may assume that no part is a NaN or an infinity, and that the sign of a zero does not matter.
const PLAIN_NUMBERS: FastMathFlags =
    FastMathFlags::NNAN.union(FastMathFlags::NINF).union(FastMathFlags::NSZ);

impl MaterializeConstant for ComplexDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let Some(parts) =
            value.cast::<ArrayAttr>(builder).filter(|_| ty.is::<ComplexType>(builder))
        else {
            return ArithDialect::materialize_constant(builder, value, ty);
        };
        let constant = ConstantOp::build(builder, ty, parts).ok()?;
        constant.verify_op(builder).ok().map(|()| constant.complex(builder))
    }
}

fn parts(cx: &Context, constant: Option<Attribute>) -> Option<[Real; 2]> {
    let &[real, imag] = constant?.cast::<ArrayAttr>(cx)?.values(cx) else { return None };
    Some([Real::from_attribute(cx, real)?, Real::from_attribute(cx, imag)?])
}

/// The constant that `compute` makes of the real parts of two constants, and of their imaginary parts.
fn by_parts(
    cx: &Context,
    ty: ComplexType,
    constants: Constants<'_>,
    compute: fn(Real, Real) -> Real,
) -> Option<Folded> {
    let ([a, b], [c, d]) = (parts(cx, constants.all()[0])?, parts(cx, constants.all()[1])?);
    let [real, imag] =
        [compute(a, c), compute(b, d)].map(|part| part.to_attribute(cx, ty.element_type(cx)));
    Some(ArrayAttr::new(cx, &[real?, imag?]).into())
}

/// Whether `constant` is zero, with the sign `is_negative` in both parts unless the `flags` say that it is no matter.
fn is_zero(
    cx: &Context,
    constant: Option<Attribute>,
    is_negative: bool,
    flags: FastMathFlags,
) -> bool {
    let fits = |part: &Real| {
        part.is_zero() && (part.is_negative() == is_negative || flags.contains(FastMathFlags::NSZ))
    };
    parts(cx, constant).is_some_and(|parts| parts.iter().all(fits))
}

fn may_cancel(flags: FastMathFlags) -> bool {
    flags.contains(PLAIN_NUMBERS.union(FastMathFlags::REASSOC))
}

impl Fold for AddOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let (lhs, rhs, flags) = (self.lhs(cx), self.rhs(cx), self.fastmath(cx));
        let restored = |difference: Value, other| {
            let sub = difference.defined_by::<SubOp>(cx).filter(|sub| sub.rhs(cx) == other)?;
            (may_cancel(flags) && may_cancel(sub.fastmath(cx))).then(|| sub.lhs(cx))
        };
        let unchanged = is_zero(cx, constants.get(cx, Self::rhs), true, flags).then_some(lhs);
        let value = unchanged.or_else(|| restored(lhs, rhs)).or_else(|| restored(rhs, lhs));
        value
            .map(Folded::from)
            .or_else(|| by_parts(cx, self.result_type(cx), constants, |a, b| a + b))
    }
}

impl Fold for SubOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let (lhs, flags) = (self.lhs(cx), self.fastmath(cx));
        let sum = lhs.defined_by::<AddOp>(cx).filter(|add| add.rhs(cx) == self.rhs(cx));
        let restored = sum
            .filter(|add| may_cancel(flags) && may_cancel(add.fastmath(cx)))
            .map(|add| add.lhs(cx));
        let value =
            is_zero(cx, constants.get(cx, Self::rhs), false, flags).then_some(lhs).or(restored);
        value
            .map(Folded::from)
            .or_else(|| by_parts(cx, self.result_type(cx), constants, |a, b| a - b))
    }
}

/// Whether scaling by `constant` changes nothing. Without the flags even 1 does: it turns `inf + 0i` into `inf + NaN i`.
fn is_neutral(cx: &Context, constant: Option<Attribute>, flags: FastMathFlags) -> bool {
    let is_one =
        |[real, imag]: [Real; 2]| real == Real::from_f64(real.kind(), 1.0) && imag.is_zero();
    flags.contains(PLAIN_NUMBERS) && parts(cx, constant).is_some_and(is_one)
}

impl Fold for MulOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        is_neutral(cx, constants.get(cx, Self::rhs), self.fastmath(cx)).then(|| self.lhs(cx).into())
    }
}

impl Fold for DivOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        is_neutral(cx, constants.get(cx, Self::rhs), self.fastmath(cx)).then(|| self.lhs(cx).into())
    }
}

impl Fold for NegOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(self.complex(cx).defined_by::<Self>(cx)?.complex(cx).into())
    }
}

impl Fold for ConjOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(self.complex(cx).defined_by::<Self>(cx)?.complex(cx).into())
    }
}

/// Whether `value` is a real constant near 1, where `exp` and `log` undo each other to within their own rounding.
fn is_near_one(cx: &Context, value: Value) -> bool {
    parts(cx, value.constant(cx))
        .is_some_and(|[real, imag]| (0.5..=2.0).contains(&real.to_f64()) && imag.is_zero())
}

/// In general the logarithm gives another multiple of 2 pi i than the exponential took.
impl Fold for LogOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let number = self.complex(cx).defined_by::<ExpOp>(cx)?.complex(cx);
        is_near_one(cx, number).then(|| number.into())
    }
}

impl Fold for ExpOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let log: LogOp = self.complex(cx).defined_by(cx)?;
        let is_allowed = may_cancel(self.fastmath(cx)) && may_cancel(log.fastmath(cx));
        (is_allowed || is_near_one(cx, log.complex(cx))).then(|| log.complex(cx).into())
    }
}

impl Fold for CreateOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let whole = self.real(cx).defined_by::<ReOp>(cx)?.complex(cx);
        (self.imaginary(cx).defined_by::<ImOp>(cx)?.complex(cx) == whole).then(|| whole.into())
    }
}

macro_rules! part_folds {
    ($($op:ty = $position:literal),*) => {$(
        impl Fold for $op {
            fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
                match constants.cast::<ArrayAttr, _>(cx, Self::complex) {
                    Some(parts) => parts.values(cx).get($position).copied().map(Folded::from),
                    None => Some(self.complex(cx).defined_by::<CreateOp>(cx)?.operand(cx, $position).into()),
                }
            }
        }
    )*};
}

part_folds!(ReOp = 0, ImOp = 1);

/// It counts only if the types are equal.
impl Fold for BitcastOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(self.operand(cx).into())
    }
}
