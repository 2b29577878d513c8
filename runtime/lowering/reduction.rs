//! The reductions that `arith` has an op for, and the value that each starts from.

use crate::arithmetic::{self, Bits, Real};
use crate::attributes::TypedAttr;
use crate::dialects::arith::{self, AtomicRMWKind as Kind, FastMathFlags};
use crate::types::{FloatKind, FloatType, IntegerType};
use crate::{Context, Type};

pub const OPS: [(Kind, &str); 15] = [
    (Kind::Addi, arith::AddIOp::NAME),
    (Kind::Muli, arith::MulIOp::NAME),
    (Kind::Andi, arith::AndIOp::NAME),
    (Kind::Ori, arith::OrIOp::NAME),
    (Kind::Xori, arith::XOrIOp::NAME),
    (Kind::Maxs, arith::MaxSIOp::NAME),
    (Kind::Mins, arith::MinSIOp::NAME),
    (Kind::Maxu, arith::MaxUIOp::NAME),
    (Kind::Minu, arith::MinUIOp::NAME),
    (Kind::Addf, arith::AddFOp::NAME),
    (Kind::Mulf, arith::MulFOp::NAME),
    (Kind::Maximumf, arith::MaximumFOp::NAME),
    (Kind::Minimumf, arith::MinimumFOp::NAME),
    (Kind::Maxnumf, arith::MaxNumFOp::NAME),
    (Kind::Minnumf, arith::MinNumFOp::NAME),
];

/// The constant of type `ty` that `kind` leaves any other unchanged by. It is none that `flags` rule out.
pub fn identity(cx: &Context, kind: Kind, ty: Type, flags: FastMathFlags) -> Option<TypedAttr> {
    let element = ty.element_type_or_self(cx);
    if let Some(float) = element.cast::<FloatType>(cx) {
        return arithmetic::splat(cx, ty, float_identity(kind, float.kind(cx), flags)?)?.cast(cx);
    }
    let make = match kind {
        _ if element.cast::<IntegerType>(cx).is_some_and(|it| !it.is_signless(cx)) => return None,
        Kind::Addi | Kind::Ori | Kind::Xori | Kind::Maxu => Bits::zero,
        Kind::Andi | Kind::Minu => Bits::all_ones,
        Kind::Muli => Bits::one,
        Kind::Maxs => Bits::signed_min,
        Kind::Mins => Bits::signed_max,
        _ => return None,
    };
    arithmetic::splat(cx, ty, make(arithmetic::element_width(cx, ty)?))?.cast(cx)
}

fn float_identity(kind: Kind, format: FloatKind, flags: FastMathFlags) -> Option<Real> {
    let nan = Real::from_f64(format, f64::NAN);
    let may_be_nan = nan.is_nan() && !flags.contains(FastMathFlags::NNAN);
    match kind {
        // Adding a positive zero would lose the sign of a negative one.
        Kind::Addf => Some(Real::from_f64(format, -0.0)),
        Kind::Mulf => Some(Real::from_f64(format, 1.0)),
        Kind::Maxnumf | Kind::Minnumf if may_be_nan => Some(nan),
        Kind::Maxnumf | Kind::Maximumf => end_of_range(format, f64::NEG_INFINITY, flags),
        Kind::Minnumf | Kind::Minimumf => end_of_range(format, f64::INFINITY, flags),
        _ => None,
    }
}

/// `infinity`, or the number nearest to it if the format or the `flags` have none.
fn end_of_range(format: FloatKind, infinity: f64, flags: FastMathFlags) -> Option<Real> {
    let end = Real::from_f64(format, infinity);
    if !end.is_infinite() {
        // Such a format has 8 bits at most.
        let all = (0..1 << format.width()).map(|bits| Real::from_bits(format, bits));
        let pick = if infinity < 0.0 { Real::minimum } else { Real::maximum };
        return all.filter(|it| !it.is_nan()).reduce(pick);
    }
    // An `f80` stores the leading bit of its fraction, which stays set.
    let step = if format == FloatKind::F80 { 1 << 63 | 1 } else { 1 };
    let is_ruled_out = flags.contains(FastMathFlags::NINF);
    Some(if is_ruled_out { Real::from_bits(format, end.to_bits() - step) } else { end })
}
