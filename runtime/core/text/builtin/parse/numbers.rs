//! Integer and float literals, as values of a type.

use num_bigint::{BigInt, BigUint};

use crate::attributes::{FloatAttr, Int, IntFormat, IntegerAttr, Scalar};
use crate::lexer::{Token, TokenKind};
use crate::text::Parser;
use crate::types::{FloatKind, Signedness};
use crate::{Attribute, Result, Type};

/// Conversion between decimal and binary takes quadratic time, so a number is bounded well below
/// what the widest type could hold.
pub(super) const MAX_NUMBER_BITS: u32 = 1 << 16;

/// Likewise. This many spell any `f128` exactly.
const MAX_FLOAT_DIGITS: usize = 1 << 15;

/// A token, and whether a minus sign came before it.
#[derive(Clone, Copy)]
pub(super) struct Literal<'a> {
    pub is_negative: bool,
    pub token: Token<'a>,
}

impl<'a> Parser<'a> {
    /// Consumes the current token if it is an integer that fits `T`.
    pub(super) fn take_unsigned<T: TryFrom<u128>>(&mut self) -> Option<T> {
        let token = Some(self.token).filter(|token| token.kind == TokenKind::Integer)?;
        let value = token.integer()?.try_into().ok()?;
        self.bump();
        Some(value)
    }

    /// Reads a floating-point number, or its bits in hexadecimal.
    pub fn f64(&mut self) -> Result<f64> {
        let literal = self.literal();
        if !matches!(literal.token.kind, TokenKind::Float | TokenKind::Integer) {
            return Err(self.error_at(literal.token.offset, "expected floating point literal"));
        }
        Ok(f64::from_bits(self.float_bits(literal, FloatKind::F64)? as u64))
    }

    /// Reads any token, with its sign.
    pub(super) fn literal(&mut self) -> Literal<'a> {
        Literal { is_negative: self.eat("-"), token: self.bump() }
    }

    pub(super) fn number_attribute(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let is_negative = self.eat("-");
        let is_float = match self.token.kind {
            TokenKind::Float => true,
            TokenKind::Integer => false,
            _ => return Err(self.wrong_token("expected constant integer or floating point value")),
        };
        let literal = Literal { is_negative, token: self.bump() };
        let ty = self.known_or_spelled(ty)?.unwrap_or(if is_float { Type::F64 } else { Type::I64 });
        let error = |message| self.syntax_error_at(literal.token.offset, message);
        match Scalar::of(ty, self.cx()) {
            Some(Scalar::Float(kind)) => {
                Ok(FloatAttr::from_bits(self.cx(), ty, self.float_bits(literal, kind)?).into())
            }
            _ if is_float => {
                Err(self.syntax_error("floating point value not valid for specified type"))
            }
            None => Err(error("integer literal not valid for specified type")),
            Some(Scalar::Int(format))
                if is_negative && format.signedness == Signedness::Unsigned =>
            {
                Err(error("negative integer literal not valid for unsigned integer type"))
            }
            Some(Scalar::Int(format)) => {
                let value = self.integer_value(literal, format)?;
                let value =
                    value.ok_or_else(|| error("integer constant out of range for attribute"))?;
                Ok(IntegerAttr::of_int(self.cx(), ty, value).into())
            }
        }
    }

    /// The value of an integer literal, if it fits. A signless type has a signed and an unsigned range.
    #[inline(always)]
    pub(super) fn integer_value(
        &self,
        literal: Literal<'_>,
        format: IntFormat,
    ) -> Result<Option<Int>> {
        let Literal { is_negative, token } = literal;
        let sign = if is_negative { -1 } else { 1 };
        let (value, bits, is_power_of_two) =
            match token.integer().and_then(|small| u64::try_from(small).ok()) {
                Some(small) => (
                    Int::from(sign * i128::from(small)),
                    u64::from(64 - small.leading_zeros()),
                    small.is_power_of_two(),
                ),
                None => {
                    let big = self.big_magnitude(token)?;
                    let (bits, is_power_of_two) = (big.bits(), big.count_ones() == 1);
                    (Int::from(BigInt::from(big) * sign), bits, is_power_of_two)
                }
            };
        let width = u64::from(format.width);
        let fits = match format.signedness {
            _ if is_negative => bits > 0 && (bits < width || (bits == width && is_power_of_two)),
            Signedness::Signed => bits < width.max(1),
            Signedness::Signless | Signedness::Unsigned => bits <= width,
        };
        Ok(fits.then_some(value))
    }

    fn big_magnitude(&self, token: Token<'_>) -> Result<BigUint> {
        let (digits, radix) =
            token.text.strip_prefix("0x").map_or((token.text, 10), |digits| (digits, 16));
        // Each digit is worth more than three bits, so longer text need not be converted to be refused.
        let is_short = digits.trim_start_matches('0').len() <= MAX_NUMBER_BITS as usize / 3;
        let magnitude = is_short.then(|| BigUint::parse_bytes(digits.as_bytes(), radix)).flatten();
        magnitude.filter(|magnitude| magnitude.bits() <= MAX_NUMBER_BITS.into()).ok_or_else(|| {
            let message =
                format_args!("integer constant is larger than the limit of {MAX_NUMBER_BITS} bits");
            self.syntax_error_at(token.offset, message)
        })
    }

    /// The bits of a float literal: a decimal, or the bits in hex.
    pub(super) fn float_bits(&self, literal: Literal<'_>, kind: FloatKind) -> Result<u128> {
        let Literal { is_negative, token } = literal;
        let error = |message| self.syntax_error_at(token.offset, message);
        match token.kind {
            TokenKind::Float if is_negative && kind == FloatKind::F8E8M0FNU => {
                Err(error("negative floating point literal not valid for a type with no sign"))
            }
            TokenKind::Float if token.text.len() > MAX_FLOAT_DIGITS => Err(self.syntax_error_at(
                token.offset,
                format_args!(
                    "floating point literal is longer than the limit of {MAX_FLOAT_DIGITS} digits"
                ),
            )),
            TokenKind::Float => kind.nearest_to_decimal(is_negative, token.text).ok_or_else(|| {
                let message = format_args!(
                    "floating point literal is too large for '{kind}'; an infinity is written as its bits in hex"
                );
                self.syntax_error_at(token.offset, message)
            }),
            TokenKind::Integer if !token.text.starts_with("0x") => {
                let help = "add a trailing dot to make the literal a float";
                let error = error("unexpected decimal integer literal for a floating point value");
                Err(error.with_note(self.cx(), self.location_at(token.offset), help))
            }
            TokenKind::Integer if is_negative => {
                Err(error("hexadecimal float literal should not have a leading minus"))
            }
            TokenKind::Integer => {
                let bits = token.integer().filter(|bits| bits.unbounded_shr(kind.width()) == 0);
                bits.map(|bits| kind.canonical(bits))
                    .ok_or_else(|| error("hexadecimal float constant out of range for type"))
            }
            _ => Err(error("expected floating point literal")),
        }
    }
}

/// The bytes that a string token of the form `"0x0A1B"` spells.
pub(super) fn hex_bytes(token: Token<'_>) -> Option<Vec<u8>> {
    let digits = token.text.strip_prefix("\"0x")?.strip_suffix('"')?;
    let (pairs, []) = digits.as_bytes().as_chunks() else { return None };
    // A table and one check at the end keep the loop free of branches, which random digits would defeat.
    const VALUES: [u8; 256] = {
        let mut values = [0xFF; 256];
        let mut digit = 0;
        while digit < 16 {
            let upper = b"0123456789ABCDEF"[digit];
            values[upper as usize] = digit as u8;
            values[upper.to_ascii_lowercase() as usize] = digit as u8;
            digit += 1;
        }
        values
    };
    let mut seen = 0;
    let bytes = pairs.iter().map(|&[high, low]| {
        let (high, low) = (VALUES[usize::from(high)], VALUES[usize::from(low)]);
        seen |= high | low;
        high << 4 | low
    });
    let bytes = bytes.collect();
    (seen < 16).then_some(bytes)
}
