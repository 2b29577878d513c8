//! Floats of any format, computed in software, so that a result does not depend on the machine.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, Sign};
use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use crate::types::FloatKind;

/// Which way a number goes that lies between two others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// To the nearer, and from halfway to the even one.
    NearestEven,
    /// To the nearer, and from halfway away from zero.
    NearestAway,
    /// To the one nearer zero.
    TowardZero,
    /// To the greater.
    Up,
    /// To the lesser.
    Down,
}

/// A float of some format. It compares as IEEE 754 says, and a result is the nearest float to the exact one.
///
/// A result has the format of the left operand. Some small formats lack NaN, zero or a sign, and a result that needs one
/// makes no attribute.
#[derive(Clone, Copy, Debug)]
pub struct Real {
    kind: FloatKind,
    bits: u128,
    pub(super) is_in_format: bool,
}

/// Evaluates `$result` with `$float` as the type to compute `$kind` in, and `$round` as the way to round there.
macro_rules! compute {
    ($kind:expr, |$float:ident, $round:ident| $result:expr) => {{
        let $round = Round::NearestTiesToEven;
        let exactly = |bits| Real::from_bits($kind, bits);
        match $kind {
            FloatKind::F32 => {
                type $float = Single;
                exactly($result.value.to_bits())
            }
            FloatKind::F64 => {
                type $float = Double;
                exactly($result.value.to_bits())
            }
            FloatKind::F80 => {
                type $float = X87DoubleExtended;
                exactly($result.value.to_bits())
            }
            FloatKind::F128 => {
                type $float = Quad;
                exactly($result.value.to_bits())
            }
            narrow => {
                type $float = Double;
                let $round = Round::TowardZero;
                Real::from_f64(narrow, rounded_to_odd($result))
            }
        }
    }};
}

/// A double that was cut short, with its last bit set if anything was lost. Rounding that again is like rounding once.
fn rounded_to_odd(cut: StatusAnd<Double>) -> f64 {
    let is_inexact = cut.status.contains(Status::INEXACT) && cut.value.is_finite();
    f64::from_bits(cut.value.to_bits() as u64 | u64::from(is_inexact))
}

impl Real {
    /// The float that has the low bits of `bits`.
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        Self { kind, bits: kind.canonical(bits), is_in_format: true }
    }

    /// The float nearest to `value`.
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        let near = Self::from_bits(kind, kind.encode(value));
        let is_in_format = match kind {
            FloatKind::F8E8M0FNU => value.is_nan() || value > 0.0,
            _ => value.is_finite() || !near.to_f64().is_finite(),
        };
        Self { is_in_format, ..near }
    }

    /// The float nearest to `value`.
    pub fn from_integer(kind: FloatKind, value: &BigInt) -> Self {
        // Beyond the leading bits it matters only whether any is set.
        let dropped = value.bits().saturating_sub(126);
        let is_inexact = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let leading = i128::try_from(value.magnitude() >> dropped).unwrap_or_default();
        let leading = leading | i128::from(is_inexact);
        let leading = if value.sign() == Sign::Minus { -leading } else { leading };
        let scale = i32::try_from(dropped).unwrap_or(i32::MAX);
        compute!(kind, |F, round| F::from_i128_r(leading, round).map(|near| near.scalbn(scale)))
    }

    /// The format.
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The bits, in that format.
    pub fn to_bits(self) -> u128 {
        self.bits
    }

    /// The value, which is exact unless the format is wider than `f64`.
    pub fn to_f64(self) -> f64 {
        self.kind.decode(self.bits)
    }

    /// The value less its fraction, if it is finite.
    pub fn to_integer(self) -> Option<BigInt> {
        let quad = Some(self.quad()).filter(|quad| quad.is_finite())?;
        let dropped = if quad.is_zero() { 0 } else { (quad.ilogb() - 120).max(0) };
        Some(BigInt::from(quad.scalbn(-dropped).to_i128(128).value) << dropped)
    }

    /// Every format's values are among those of `f128`.
    fn quad(self) -> Quad {
        match self.kind {
            FloatKind::F128 => Quad::from_bits(self.bits),
            FloatKind::F80 => X87DoubleExtended::from_bits(self.bits).convert(&mut false).value,
            _ => Double::from_bits(self.to_f64().to_bits().into()).convert(&mut false).value,
        }
    }

    fn get<F: Float>(self) -> F
    where
        Quad: FloatConvert<F>,
    {
        self.quad().convert(&mut false).value
    }

    /// The nearest float of another format, and whether that has the same value.
    pub fn convert(self, kind: FloatKind) -> (Self, bool) {
        let near = compute!(kind, |F, round| {
            FloatConvert::<F>::convert_r(self.quad(), round, &mut false)
        });
        let is_same = near == self && near.is_negative() == self.is_negative();
        (near, near.is_in_format && (is_same || (self.is_nan() && near.is_nan())))
    }

    /// Whether it is not a number.
    pub fn is_nan(self) -> bool {
        self.quad().is_nan()
    }

    /// Whether it is 0.0 or -0.0.
    pub fn is_zero(self) -> bool {
        self.quad().is_zero()
    }

    /// Whether it is one of the two infinities.
    pub fn is_infinite(self) -> bool {
        self.quad().is_infinite()
    }

    /// Whether the sign is set, as it is in -0.0.
    pub fn is_negative(self) -> bool {
        self.kind != FloatKind::F8E8M0FNU && self.bits >> (self.kind.width() - 1) == 1
    }

    /// The same magnitude, with no sign.
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// The same magnitude, with the sign of `other`.
    pub fn copy_sign(self, other: Self) -> Self {
        if self.is_negative() == other.is_negative() { self } else { -self }
    }

    /// The greater, where 0.0 is greater than -0.0. If either is NaN, so is the result.
    pub fn maximum(self, other: Self) -> Self {
        if self.is_nan() || other.is_nan() { self + other } else { self.max_num(other) }
    }

    /// The lesser, as for [`Self::maximum`].
    pub fn minimum(self, other: Self) -> Self {
        if self.is_nan() || other.is_nan() { self + other } else { self.min_num(other) }
    }

    /// The greater, where 0.0 is greater than -0.0. If one is NaN, the result is the other.
    pub fn max_num(self, other: Self) -> Self {
        if self.is_nan() || self.is_below(other) { other } else { self }
    }

    /// The lesser, as for [`Self::max_num`].
    pub fn min_num(self, other: Self) -> Self {
        if self.is_nan() || other.is_below(self) { other } else { self }
    }

    fn is_below(self, other: Self) -> bool {
        self < other || (self == other && self.is_negative())
    }

    /// The whole number that `rounding` goes to.
    pub fn round_to_integral(self, rounding: Rounding) -> Self {
        let way = match rounding {
            Rounding::NearestEven => Round::NearestTiesToEven,
            Rounding::NearestAway => Round::NearestTiesToAway,
            Rounding::TowardZero => Round::TowardZero,
            Rounding::Up => Round::TowardPositive,
            Rounding::Down => Round::TowardNegative,
        };
        compute!(self.kind, |F, _round| Status::OK
            .and(self.get::<F>().round_to_integral(way).value))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $rounded:ident;)*) => {$(
        impl $name for Real {
            type Output = Self;

            fn $method(self, rhs: Self) -> Self {
                compute!(self.kind, |F, round| self.get::<F>().$rounded(rhs.get(), round))
            }
        }
    )*};
}

operators! {
    Add add add_r;
    Sub sub sub_r;
    Mul mul mul_r;
    Div div div_r;
}

/// The remainder has the sign of the dividend, as in C's `fmod`.
impl Rem for Real {
    type Output = Self;

    fn rem(self, rhs: Self) -> Self {
        compute!(self.kind, |F, _round| self.get::<F>().c_fmod(rhs.get()))
    }
}

impl Neg for Real {
    type Output = Self;

    fn neg(self) -> Self {
        let flipped = Self { bits: self.bits ^ 1 << (self.kind.width() - 1), ..self };
        match self.kind {
            FloatKind::F8E8M0FNU => Self { is_in_format: self.is_nan(), ..self },
            // In some formats the bits of -0.0 are the NaN.
            _ if flipped.is_nan() != self.is_nan() => self,
            _ => flipped,
        }
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.quad().partial_cmp(&other.quad())
    }
}
