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

/// Folds by the functions for `f32` and `f64` of `libm`, which gives the same results on every host.
macro_rules! library_folds {
    ($($op:ty => $single:ident, $double:ident($first:ident $(, $x:ident)*);)*) => {
        float_folds! {$(
            $op => |$first $(, $x)*| {
                let result = match $first.kind() {
                    FloatKind::F32 => libm::$single($first.to_f64() as f32 $(, $x.to_f64() as f32)*).into(),
                    FloatKind::F64 => libm::$double($first.to_f64() $(, $x.to_f64())*),
                    _ => return None,
                };
                // Which NaN it is depends on the target.
                (!result.is_nan()).then(|| Real::from_f64($first.kind(), result))
            },
        )*}
    };
}

library_folds! {
    AcosOp => acosf, acos(x);
    AcoshOp => acoshf, acosh(x);
    AsinOp => asinf, asin(x);
    AsinhOp => asinhf, asinh(x);
    Atan2Op => atan2f, atan2(y, x);
    AtanOp => atanf, atan(x);
    AtanhOp => atanhf, atanh(x);
    CosOp => cosf, cos(x);
    CoshOp => coshf, cosh(x);
    ErfOp => erff, erf(x);
    ErfcOp => erfcf, erfc(x);
    Exp2Op => exp2f, exp2(x);
    ExpM1Op => expm1f, expm1(x);
    ExpOp => expf, exp(x);
    Log10Op => log10f, log10(x);
    Log1pOp => log1pf, log1p(x);
    Log2Op => log2f, log2(x);
    LogOp => logf, log(x);
    PowFOp => powf, pow(x, y);
    SinOp => sinf, sin(x);
    SinhOp => sinhf, sinh(x);
    SqrtOp => sqrtf, sqrt(x);
    TanOp => tanf, tan(x);
    TanhOp => tanhf, tanh(x);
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
