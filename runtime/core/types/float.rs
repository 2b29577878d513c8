//! The float formats, and conversion between their bits and `f64`.

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round};

macro_rules! float_kinds {
    ($($kind:ident = $name:literal, $format:expr;)*) => {
        /// The format of a float type. The small ones are named for their exponent and mantissa bits.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            pub(crate) const ALL: [Self; [$($name),*].len()] = [$(Self::$kind),*];

            /// The type's spelling, such as `bf16`.
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            /// The kind that `name` spells.
            pub fn from_spelling(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }

            fn format(self) -> Format {
                match self {
                    $(Self::$kind => $format,)*
                }
            }
        }
    };
}

float_kinds! {
    F4E2M1FN = "f4E2M1FN", narrow(2, 1, 1, Specials::None);
    F6E2M3FN = "f6E2M3FN", narrow(2, 3, 1, Specials::None);
    F6E3M2FN = "f6E3M2FN", narrow(3, 2, 3, Specials::None);
    F8E5M2 = "f8E5M2", narrow(5, 2, 15, Specials::Ieee);
    F8E4M3 = "f8E4M3", narrow(4, 3, 7, Specials::Ieee);
    F8E4M3FN = "f8E4M3FN", narrow(4, 3, 7, Specials::NanIsAllOnes);
    F8E5M2FNUZ = "f8E5M2FNUZ", narrow(5, 2, 16, Specials::NanIsNegativeZero);
    F8E4M3FNUZ = "f8E4M3FNUZ", narrow(4, 3, 8, Specials::NanIsNegativeZero);
    F8E4M3B11FNUZ = "f8E4M3B11FNUZ", narrow(4, 3, 11, Specials::NanIsNegativeZero);
    F8E3M4 = "f8E3M4", narrow(3, 4, 3, Specials::Ieee);
    F8E8M0FNU = "f8E8M0FNU", Format::PowerOfTwo;
    BF16 = "bf16", narrow(8, 7, 127, Specials::Ieee);
    F16 = "f16", narrow(5, 10, 15, Specials::Ieee);
    TF32 = "tf32", narrow(8, 10, 127, Specials::Ieee);
    F32 = "f32", Format::Single;
    F64 = "f64", Format::Double;
    F80 = "f80", Format::Extended;
    F128 = "f128", Format::Quad;
}

enum Format {
    Narrow(Narrow),
    /// Eight bits of exponent: no sign, no mantissa and no zero.
    PowerOfTwo,
    Single,
    Double,
    Extended,
    Quad,
}

/// A sign, an exponent and a mantissa, all narrower than `f32`'s or as wide. `rustc_apfloat` lacks
/// most of these formats, and an `f64` holds each of their values exactly.
struct Narrow {
    exponent_bits: u32,
    mantissa_bits: u32,
    bias: i32,
    specials: Specials,
}

/// Which bit patterns are not numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    Ieee,
    NanIsAllOnes,
    NanIsNegativeZero,
    None,
}

fn narrow(exponent_bits: u32, mantissa_bits: u32, bias: i32, specials: Specials) -> Format {
    Format::Narrow(Narrow { exponent_bits, mantissa_bits, bias, specials })
}

impl std::fmt::Display for FloatKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.spelling())
    }
}

impl FloatKind {
    /// The number of bits.
    pub fn width(self) -> u32 {
        match self.format() {
            Format::Narrow(narrow) => 1 + narrow.exponent_bits + narrow.mantissa_bits,
            Format::PowerOfTwo => 8,
            Format::Single => 32,
            Format::Double => 64,
            Format::Extended => 80,
            Format::Quad => 128,
        }
    }

    /// The low bits of `bits`. An `f80` also has patterns that stand for another, which replaces them.
    pub(crate) fn canonical(self, bits: u128) -> u128 {
        let bits = bits & !u128::MAX.unbounded_shl(self.width());
        if self == Self::F80 { X87DoubleExtended::from_bits(bits).to_bits() } else { bits }
    }

    /// The bits of the value nearest to `value`.
    pub(crate) fn encode(self, value: f64) -> u128 {
        match self.format() {
            Format::Narrow(narrow) => narrow.encode(value).into(),
            Format::PowerOfTwo if !value.is_finite() => 0xFF,
            Format::PowerOfTwo => {
                // Halfway between two powers rounds up.
                let exponent = (value.abs().to_bits() + (1 << 51)) >> 52;
                (exponent as i32 - 1023 + 127).clamp(0, 0xFF) as u128
            }
            Format::Single => (value as f32).to_bits().into(),
            Format::Double => value.to_bits().into(),
            Format::Extended => convert::<Double, X87DoubleExtended>(value.to_bits().into()),
            Format::Quad => convert::<Double, Quad>(value.to_bits().into()),
        }
    }

    /// The bits of the value nearest to a decimal number. It is rounded once, and not first to `f64`. It is `None` if
    /// the number lies beyond the greatest value by half a step or more.
    pub(crate) fn nearest_to_decimal(self, is_negative: bool, digits: &str) -> Option<u128> {
        let sign = u128::from(is_negative) << (self.width() - 1);
        let double = |round| Some(Double::from_str_r(digits, round).ok()?.value.to_bits() as u64);
        let magnitude = match self.format() {
            Format::Single => {
                let near = digits.parse::<f32>().ok().filter(|near| near.is_finite())?;
                return Some(sign | u128::from(near.to_bits()));
            }
            Format::Extended => return Some(sign | finite_bits::<X87DoubleExtended>(digits)?),
            Format::Quad => return Some(sign | finite_bits::<Quad>(digits)?),
            Format::Double => digits.parse().ok()?,
            Format::Narrow(_) | Format::PowerOfTwo => {
                let near: f64 = digits.parse().ok()?;
                if self.encode(near.next_down().max(0.0)) == self.encode(near.next_up()) {
                    near
                } else {
                    // It lands on a tie. Of the doubles around an inexact number, the odd one lies on its side.
                    let (below, above) =
                        (double(Round::TowardZero)?, double(Round::TowardPositive)?);
                    f64::from_bits(if below % 2 == 1 { below } else { above })
                }
            }
        };
        let fits = match self.format() {
            Format::Narrow(narrow) => narrow.magnitude(magnitude) <= narrow.largest(),
            _ => self.decode(self.encode(magnitude)).is_finite(),
        };
        fits.then(|| self.encode(if is_negative { -magnitude } else { magnitude }))
    }

    /// The value of `bits`, which only `f80` and `f128` need to round.
    pub(crate) fn decode(self, bits: u128) -> f64 {
        match self.format() {
            Format::Narrow(narrow) => narrow.decode(bits as u32),
            Format::PowerOfTwo if bits == 0xFF => f64::NAN,
            Format::PowerOfTwo => power_of_two(bits as i32 - 127),
            Format::Single => f32::from_bits(bits as u32).into(),
            Format::Double => f64::from_bits(bits as u64),
            Format::Extended => f64::from_bits(convert::<X87DoubleExtended, Double>(bits) as u64),
            Format::Quad => f64::from_bits(convert::<Quad, Double>(bits) as u64),
        }
    }
}

fn convert<From: FloatConvert<To>, To: Float>(bits: u128) -> u128 {
    From::from_bits(bits).convert(&mut false).value.to_bits()
}

fn finite_bits<F: Float>(digits: &str) -> Option<u128> {
    digits.parse::<F>().ok().filter(|near| near.is_finite()).map(F::to_bits)
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl Narrow {
    fn sign_bit(&self) -> u32 {
        1 << (self.exponent_bits + self.mantissa_bits)
    }

    /// The bits of the largest finite value.
    fn largest(&self) -> u32 {
        let all_ones = self.sign_bit() - 1;
        match self.specials {
            Specials::Ieee => all_ones - (1 << self.mantissa_bits),
            Specials::NanIsAllOnes => all_ones - 1,
            Specials::NanIsNegativeZero | Specials::None => all_ones,
        }
    }

    /// The bits that `value` would have, less its sign, if the exponent had no upper bound.
    fn magnitude(&self, value: f64) -> u32 {
        // Count the value in units of its last place. A carry out of the mantissa then lands in
        // the exponent, and subnormals need no case of their own.
        let lowest = 1 - self.bias;
        let exponent = ((value.abs().to_bits() >> 52) as i32 - 1023).clamp(lowest, 256);
        let units =
            (value.abs() * power_of_two(self.mantissa_bits as i32 - exponent)).round_ties_even();
        (((exponent - lowest) as u32) << self.mantissa_bits).saturating_add(units as u32)
    }

    fn encode(&self, value: f64) -> u32 {
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        let magnitude = self.magnitude(value);
        let in_range = magnitude <= self.largest() && !value.is_nan();
        match self.specials {
            Specials::NanIsNegativeZero if !in_range => self.sign_bit(),
            Specials::NanIsNegativeZero if magnitude == 0 => 0,
            _ if in_range => sign | magnitude,
            Specials::None => sign | self.largest(),
            Specials::Ieee if value.is_nan() => {
                sign | (self.largest() + 1) | 1 << (self.mantissa_bits - 1)
            }
            _ => sign | (self.largest() + 1),
        }
    }

    fn decode(&self, bits: u32) -> f64 {
        let magnitude = bits & (self.sign_bit() - 1);
        let value = match self.specials {
            Specials::NanIsNegativeZero if bits == self.sign_bit() => f64::NAN,
            Specials::Ieee if magnitude == self.largest() + 1 => f64::INFINITY,
            _ if magnitude > self.largest() => f64::NAN,
            _ => {
                let exponent = (magnitude >> self.mantissa_bits).max(1);
                let units = magnitude - ((exponent - 1) << self.mantissa_bits);
                f64::from(units)
                    * power_of_two(exponent as i32 - self.bias - self.mantissa_bits as i32)
            }
        };
        if bits == magnitude { value } else { -value }
    }
}

#[cfg(test)]
mod tests {
    use super::FloatKind;

    #[test]
    fn every_narrow_number_survives_a_trip_through_f64() {
        for kind in FloatKind::ALL.into_iter().filter(|kind| kind.width() <= 16) {
            for bits in (0..1 << kind.width()).filter(|&bits| !kind.decode(bits).is_nan()) {
                assert_eq!(kind.encode(kind.decode(bits)), bits, "{kind:?}");
            }
        }
    }
}
