//! Integers of a fixed width.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use num_bigint::{BigInt, Sign};

use crate::attributes::{Int, IntFormat};
use crate::types::Signedness;

/// An integer of any width, in two's complement. It has no sign of its own: where that matters, the method says.
///
/// The operators wrap. They, and the methods that take another integer, panic unless both have one width.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Bits {
    width: u32,
    /// The bits, read as a signed number.
    value: Int,
}

/// Computes on two integers, read as `signed` or `unsigned`, in a type that has room for the result.
macro_rules! compute {
    ($reading:ident, $lhs:expr, $rhs:expr, |$a:ident, $b:ident| $result:expr) => {{
        let width = $lhs.common_width($rhs);
        let small = |bits: &Bits| match stringify!($reading) {
            "signed" => i128::from(bits.value.low_bits()),
            _ => i128::from(bits.low_bits()),
        };
        if width <= 64 {
            let ($a, $b) = (&small($lhs), &small($rhs));
            Bits::new(width, $result)
        } else {
            let ($a, $b) = (&$lhs.$reading(), &$rhs.$reading());
            Bits::from_big(width, $result)
        }
    }};
}

impl Bits {
    /// The low `width` bits of `value`.
    pub fn new(width: u32, value: i128) -> Self {
        match width {
            ..=64 => Self::of_int(width, Int::Small(value as i64)),
            _ => Self::of_int(width, value.into()),
        }
    }

    /// Like [`Self::new`], for a number of any size.
    pub fn from_big(width: u32, value: BigInt) -> Self {
        Self::of_int(width, value.into())
    }

    pub(super) fn of_int(width: u32, value: Int) -> Self {
        Self { width, value: IntFormat { width, signedness: Signedness::Signed }.wrap(value) }
    }

    pub(super) fn int(&self) -> &Int {
        &self.value
    }

    /// No bit is set.
    pub fn zero(width: u32) -> Self {
        Self::new(width, 0)
    }

    /// Only the lowest bit is set.
    pub fn one(width: u32) -> Self {
        Self::new(width, 1)
    }

    /// -1, which is also the greatest unsigned number.
    pub fn all_ones(width: u32) -> Self {
        Self::new(width, -1)
    }

    /// The least signed number.
    pub fn signed_min(width: u32) -> Self {
        Self::from_big(width, BigInt::from(1) << width.saturating_sub(1))
    }

    /// The greatest signed number.
    pub fn signed_max(width: u32) -> Self {
        !&Self::signed_min(width)
    }

    /// The number of bits.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.value == Int::Small(0)
    }

    /// Whether only the lowest bit is set. In one bit, that is also -1.
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.value == Int::Small(-1)
    }

    /// Whether the highest bit is set.
    pub fn is_negative(&self) -> bool {
        match &self.value {
            Int::Small(small) => *small < 0,
            Int::Big(big) => big.sign() == Sign::Minus,
        }
    }

    /// The signed value.
    pub fn signed(&self) -> BigInt {
        self.value.to_big()
    }

    /// The unsigned value.
    pub fn unsigned(&self) -> BigInt {
        self.unsigned_int().to_big()
    }

    /// The signed value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.value.to_i128()?.try_into().ok()
    }

    /// The unsigned value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.unsigned_int().to_i128()?.try_into().ok()
    }

    fn unsigned_int(&self) -> Int {
        IntFormat { width: self.width, signedness: Signedness::Unsigned }.wrap(self.value.clone())
    }

    fn low_bits(&self) -> u64 {
        self.value.low_bits() as u64 & !u64::MAX.unbounded_shl(self.width)
    }

    #[track_caller]
    fn common_width(&self, other: &Self) -> u32 {
        assert_eq!(self.width, other.width, "both integers have one width");
        self.width
    }

    /// These bits with zeros above them, or the low ones if `width` is less.
    pub fn zext(&self, width: u32) -> Self {
        Self::of_int(width, self.unsigned_int())
    }

    /// These bits with copies of the sign above them, or the low ones if `width` is less.
    pub fn sext(&self, width: u32) -> Self {
        Self::of_int(width, self.value.clone())
    }

    /// The order as signed numbers.
    pub fn cmp_signed(&self, other: &Self) -> Ordering {
        self.common_width(other);
        match (&self.value, &other.value) {
            (Int::Small(a), Int::Small(b)) => a.cmp(b),
            _ => self.signed().cmp(&other.signed()),
        }
    }

    /// The order as unsigned numbers.
    pub fn cmp_unsigned(&self, other: &Self) -> Ordering {
        self.is_negative().cmp(&other.is_negative()).then(self.cmp_signed(other))
    }

    /// The unsigned quotient, rounded down, unless `divisor` is zero.
    pub fn udiv(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| compute!(unsigned, self, divisor, |a, b| a / b))
    }

    /// The unsigned quotient, rounded up, unless `divisor` is zero.
    pub fn udiv_ceil(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| compute!(unsigned, self, divisor, |a, b| (a + b - 1) / b))
    }

    /// The unsigned remainder, unless `divisor` is zero.
    pub fn urem(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| compute!(unsigned, self, divisor, |a, b| a % b))
    }

    /// The signed quotient, rounded toward zero, unless `divisor` is zero or the quotient does not fit.
    pub fn sdiv(&self, divisor: &Self) -> Option<Self> {
        let overflows = divisor.is_all_ones() && *self == Self::signed_min(self.width);
        (!divisor.is_zero() && !overflows).then(|| compute!(signed, self, divisor, |a, b| a / b))
    }

    /// Like [`Self::sdiv`], rounded down.
    pub fn sdiv_floor(&self, divisor: &Self) -> Option<Self> {
        let is_too_high =
            self.is_negative() != divisor.is_negative() && !self.srem(divisor)?.is_zero();
        Some(&self.sdiv(divisor)? - &Self::new(self.width, is_too_high.into()))
    }

    /// Like [`Self::sdiv`], rounded up.
    pub fn sdiv_ceil(&self, divisor: &Self) -> Option<Self> {
        let is_too_low =
            self.is_negative() == divisor.is_negative() && !self.srem(divisor)?.is_zero();
        Some(&self.sdiv(divisor)? + &Self::new(self.width, is_too_low.into()))
    }

    /// The remainder with the sign of this number, unless `divisor` is zero.
    pub fn srem(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| compute!(signed, self, divisor, |a, b| a % b))
    }

    /// Shifted left, unless `amount` is the width or more.
    pub fn shl(&self, amount: &Self) -> Option<Self> {
        let by = self.shift(amount)?;
        Some(compute!(signed, self, self, |a, _b| a << by))
    }

    /// Shifted right with zeros coming in, unless `amount` is the width or more.
    pub fn lshr(&self, amount: &Self) -> Option<Self> {
        let by = self.shift(amount)?;
        Some(compute!(unsigned, self, self, |a, _b| a >> by))
    }

    /// Shifted right with copies of the sign coming in, unless `amount` is the width or more.
    pub fn ashr(&self, amount: &Self) -> Option<Self> {
        let by = self.shift(amount)?;
        Some(compute!(signed, self, self, |a, _b| a >> by))
    }

    fn shift(&self, amount: &Self) -> Option<u64> {
        amount.to_u64().filter(|&by| by < self.width.into())
    }

    /// How many of the highest bits are clear.
    pub fn leading_zeros(&self) -> u32 {
        self.width - self.unsigned().bits() as u32
    }

    /// How many of the lowest bits are clear.
    pub fn trailing_zeros(&self) -> u32 {
        self.signed().trailing_zeros().map_or(self.width, |count| count as u32)
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> u32 {
        self.unsigned().magnitude().count_ones() as u32
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operator:tt;)*) => {$(
        impl $name for &Bits {
            type Output = Bits;

            fn $method(self, rhs: Self) -> Bits {
                compute!(signed, self, rhs, |a, b| a $operator b)
            }
        }
    )*};
}

operators! {
    Add add +;
    Sub sub -;
    Mul mul *;
    BitAnd bitand &;
    BitOr bitor |;
    BitXor bitxor ^;
}

impl Neg for &Bits {
    type Output = Bits;

    fn neg(self) -> Bits {
        &Bits::zero(self.width) - self
    }
}

impl Not for &Bits {
    type Output = Bits;

    fn not(self) -> Bits {
        self ^ &Bits::all_ones(self.width)
    }
}

impl std::fmt::Debug for Bits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} : i{}", self.signed(), self.width)
    }
}
