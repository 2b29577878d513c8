//! Integers of any width.

use num_bigint::{BigInt, Sign};

use crate::types::{Signedness, TypeData};
use crate::{Context, Type};

/// A whole number, whose storage follows its size and not its type's width.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Int {
    Small(i64),
    /// Never a number that fits the other variant.
    Big(Box<BigInt>),
}

impl Int {
    pub fn to_big(&self) -> BigInt {
        match self {
            Self::Small(value) => BigInt::from(*value),
            Self::Big(value) => (**value).clone(),
        }
    }

    pub fn to_i128(&self) -> Option<i128> {
        match self {
            Self::Small(value) => Some((*value).into()),
            Self::Big(value) => i128::try_from(&**value).ok(),
        }
    }

    /// The low 64 bits of the two's complement.
    pub fn low_bits(&self) -> i64 {
        match self {
            Self::Small(value) => *value,
            Self::Big(value) => {
                let low = value.iter_u64_digits().next().unwrap_or(0) as i64;
                if value.sign() == Sign::Minus { low.wrapping_neg() } else { low }
            }
        }
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Self {
        i64::try_from(&value).map_or_else(|_| Self::Big(Box::new(value)), Self::Small)
    }
}

impl From<i128> for Int {
    fn from(value: i128) -> Self {
        i64::try_from(value).map_or_else(|_| Self::Big(Box::new(value.into())), Self::Small)
    }
}

/// How the bits of an integer or index type are read as a number.
#[derive(Clone, Copy)]
pub(crate) struct IntFormat {
    pub width: u32,
    pub signedness: Signedness,
}

impl IntFormat {
    pub fn of(ty: Type, cx: &Context) -> Option<Self> {
        match *ty.storage(cx) {
            TypeData::Integer { width, signedness } => Some(Self { width, signedness }),
            TypeData::Index => Some(Self { width: 64, signedness: Signedness::Signed }),
            _ => None,
        }
    }

    /// As MLIR prints them, signless integers are signed, except that `i1` is 0 or 1.
    fn is_signed(self) -> bool {
        match self.signedness {
            Signedness::Signless => self.width > 1,
            Signedness::Signed => self.width > 0,
            Signedness::Unsigned => false,
        }
    }

    /// The number of this format whose bits are the low bits of `value`.
    pub fn wrap(self, value: Int) -> Int {
        match value {
            _ if self.width == 0 => Int::Small(0),
            Int::Small(small) if self.width <= 64 => {
                let spare = 64 - self.width;
                if self.is_signed() {
                    Int::Small(small << spare >> spare)
                } else {
                    i128::from((small as u64) << spare >> spare).into()
                }
            }
            Int::Small(small) if small >= 0 || self.is_signed() => value,
            Int::Big(ref big)
                if big.bits() < self.width.into()
                    && (big.sign() == Sign::Plus || self.is_signed()) =>
            {
                value
            }
            _ => {
                let modulus = BigInt::from(1) << self.width;
                let bits: BigInt = value.to_big() & (&modulus - 1);
                let is_negative = self.is_signed() && bits.bit(u64::from(self.width) - 1);
                if is_negative { bits - modulus } else { bits }.into()
            }
        }
    }

    pub fn byte_width(self) -> usize {
        self.width.div_ceil(8) as usize
    }

    /// Appends the bits of `value`, least significant first, padded with zeros to whole bytes.
    pub fn write(self, value: &Int, out: &mut Vec<u8>) {
        let end = out.len() + self.byte_width();
        let is_negative = match value {
            Int::Small(small) => {
                out.extend(small.to_le_bytes());
                *small < 0
            }
            Int::Big(big) => {
                out.extend(big.to_signed_bytes_le());
                big.sign() == Sign::Minus
            }
        };
        out.resize(end, if is_negative { 0xFF } else { 0 });
        if !self.width.is_multiple_of(8) {
            out[end - 1] &= (1 << (self.width % 8)) - 1;
        }
    }

    /// The inverse of [`Self::write`].
    pub fn read(self, bytes: &[u8]) -> Int {
        let mut word = [0; 8];
        self.wrap(match word.get_mut(..bytes.len()) {
            Some(low) => {
                low.copy_from_slice(bytes);
                Int::Small(i64::from_le_bytes(word))
            }
            None => BigInt::from_bytes_le(Sign::Plus, bytes).into(),
        })
    }
}
