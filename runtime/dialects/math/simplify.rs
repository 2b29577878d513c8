//! Folds of constants.

use super::{
    AbsFOp, AbsIOp, AcosOp, AcoshOp, AsinOp, AsinhOp, Atan2Op, AtanOp, AtanhOp, CeilOp, CopySignOp,
    CosOp, CoshOp, CountLeadingZerosOp, CountTrailingZerosOp, CtPopOp, ErfOp, ErfcOp, Exp2Op,
    ExpM1Op, ExpOp, FloorOp, IPowIOp, IsFiniteOp, IsInfOp, IsNaNOp, IsNormalOp, Log1pOp, Log2Op,
    Log10Op, LogOp, MathDialect, PowFOp, RoundEvenOp, RoundOp, SinOp, SinhOp, SqrtOp, TanOp,
    TanhOp, TruncOp,
};
use crate::arithmetic::{self, Bits, Element, Real, Rounding};
use crate::dialects::arith::ArithDialect;
use crate::rewrite::{Constants, Fold, Folded, MaterializeConstant};
use crate::types::{FloatKind, IndexType};
use crate::{Attribute, Builder, Context, Operation, Type, Value};

impl MaterializeConstant for MathDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        ArithDialect::materialize_constant(builder, value, ty)
    }
}

fn elementwise<const N: usize, T: Element, R: Element>(
    cx: &Context,
    op: Operation,
    constants: Constants<'_>,
    compute: impl FnMut([T; N]) -> Option<R>,
) -> Option<Folded> {
    let operands: Vec<_> = constants.all().iter().copied().collect::<Option<_>>()?;
    arithmetic::map(cx, op.result(cx, 0).ty(cx), operands.try_into().ok()?, compute)
        .map(Folded::from)
}

macro_rules! float_folds {
    ($($op:ty => |$($x:ident),*| $result:expr,)*) => {$(
        impl Fold for $op {
            fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
                elementwise(cx, **self, constants, |[$($x),*]: [Real; _]| $result)
            }
        }
    )*};
}

/// `result` as a float of the format of `like`, if that is `f32` or `f64`. Which NaN an op gives depends on the target.
fn rounded(like: Real, result: f64) -> Option<Real> {
    let is_native = matches!(like.kind(), FloatKind::F32 | FloatKind::F64);
    (is_native && !result.is_nan()).then(|| Real::from_f64(like.kind(), result))
}

/// Folds by a method of `f32` and `f64`. That calls the host's C library, as the program itself would if it ran there.
macro_rules! library_folds {
    ($($op:ty => $first:ident.$method:ident($($x:ident)?),)*) => {
        float_folds! {$(
            $op => |$first $(, $x)?| rounded($first, match $first.kind() {
                FloatKind::F32 => ($first.to_f64() as f32).$method($($x.to_f64() as f32)?).into(),
                _ => $first.to_f64().$method($($x.to_f64())?),
            }),
        )*}
    };
}

library_folds! {
    AcosOp => x.acos(),
    AsinOp => x.asin(),
    Atan2Op => y.atan2(x),
    AtanOp => x.atan(),
    CosOp => x.cos(),
    CoshOp => x.cosh(),
    Exp2Op => x.exp2(),
    ExpM1Op => x.exp_m1(),
    ExpOp => x.exp(),
    Log10Op => x.log10(),
    Log1pOp => x.ln_1p(),
    Log2Op => x.log2(),
    LogOp => x.ln(),
    PowFOp => x.powf(y),
    SinOp => x.sin(),
    SinhOp => x.sinh(),
    SqrtOp => x.sqrt(),
    TanOp => x.tan(),
    TanhOp => x.tanh(),
}

// The standard library lacks these, or has only rough formulas for them.
float_folds! {
    AcoshOp => |x| rounded(x, libm::acosh(x.to_f64())),
    AsinhOp => |x| rounded(x, libm::asinh(x.to_f64())),
    AtanhOp => |x| rounded(x, libm::atanh(x.to_f64())),
    ErfOp => |x| rounded(x, libm::erf(x.to_f64())),
    ErfcOp => |x| rounded(x, libm::erfc(x.to_f64())),
}

float_folds! {
    AbsFOp => |x| Some(x.abs()),
    CopySignOp => |x, sign| Some(x.copy_sign(sign)),
    CeilOp => |x| Some(x.round_to_integral(Rounding::Up)),
    FloorOp => |x| Some(x.round_to_integral(Rounding::Down)),
    TruncOp => |x| Some(x.round_to_integral(Rounding::TowardZero)),
    RoundOp => |x| Some(x.round_to_integral(Rounding::NearestAway)),
    RoundEvenOp => |x| Some(x.round_to_integral(Rounding::NearestEven)),
    IsFiniteOp => |x| Some(!x.is_nan() && !x.is_infinite()),
    IsInfOp => |x| Some(x.is_infinite()),
    IsNaNOp => |x| Some(x.is_nan()),
    IsNormalOp => |x| is_normal(x),
}

fn is_normal(x: Real) -> Option<bool> {
    let least = match x.kind() {
        FloatKind::F16 => 1.0 / 16384.0,
        FloatKind::BF16 | FloatKind::F32 => f32::MIN_POSITIVE.into(),
        FloatKind::F64 => f64::MIN_POSITIVE,
        _ => return None,
    };
    Some((least..f64::INFINITY).contains(&x.to_f64().abs()))
}

/// An `index` is folded only if the result is right at 32 bits too.
macro_rules! integer_folds {
    ($($op:ty => |$($x:ident),*| $result:expr,)*) => {$(
        impl Fold for $op {
            fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
                let is_index = self.result(cx).ty(cx).element_type_or_self(cx).is::<IndexType>(cx);
                let compute = |$($x: &Bits),*| -> Option<Bits> { $result };
                elementwise(cx, **self, constants, |[$($x),*]: [Bits; _]| {
                    let result = compute($(&$x),*)?;
                    (!is_index || compute($(&$x.zext(32)),*)? == result.zext(32)).then_some(result)
                })
            }
        }
    )*};
}

integer_folds! {
    AbsIOp => |x| Some(if x.is_negative() { -x } else { x.clone() }),
    CountLeadingZerosOp => |x| Some(Bits::new(x.width(), x.leading_zeros().into())),
    CountTrailingZerosOp => |x| Some(Bits::new(x.width(), x.trailing_zeros().into())),
    CtPopOp => |x| Some(Bits::new(x.width(), x.count_ones().into())),
    IPowIOp => |base, exponent| power(base, exponent),
}

fn power(base: &Bits, exponent: &Bits) -> Option<Bits> {
    let one = Bits::one(base.width());
    if exponent.is_negative() {
        return match base {
            _ if base.is_zero() => None,
            _ if base.is_one() || base.is_all_ones() => {
                Some(if exponent.trailing_zeros() == 0 { base.clone() } else { one })
            }
            _ => Some(Bits::zero(base.width())),
        };
    }
    let exponent = exponent.to_u64()?;
    let bits = (0..u64::BITS - exponent.leading_zeros()).rev().map(|bit| exponent >> bit & 1 == 1);
    Some(bits.fold(
        one,
        |power, is_set| if is_set { &(&power * &power) * base } else { &power * &power },
    ))
}
