//! Floats, in the shortest of MLIR's three spellings that loses nothing.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};

use crate::text::Printer;
use crate::types::FloatKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Decimal,
    /// The bits, which read back as an integer unless a type follows.
    Hex,
}

impl Printer<'_> {
    /// Writes a floating-point number so that it reads back exactly.
    pub fn f64(&mut self, value: f64) {
        self.float(FloatKind::F64, value.to_bits().into());
    }

    pub(super) fn float(&mut self, kind: FloatKind, bits: u128) -> Spelling {
        let is_decimal = match kind {
            FloatKind::F32 => self.decimal(Single::from_bits(bits), |text| {
                text.parse().map(f32::to_bits) == Ok(bits as u32)
            }),
            FloatKind::F64 => self.decimal(Double::from_bits(bits), |text| {
                text.parse().map(f64::to_bits) == Ok(bits as u64)
            }),
            // MLIR reads a decimal through `f64`, so for it none spells a value that `f64` lacks.
            FloatKind::F80 | FloatKind::F128 if kind.encode(kind.decode(bits)) != bits => false,
            FloatKind::F80 => self.wide_decimal(X87DoubleExtended::from_bits(bits)),
            FloatKind::F128 => self.wide_decimal(Quad::from_bits(bits)),
            // Six digits tell apart all the values of a narrower format.
            _ => self.decimal(Double::from_bits(kind.decode(bits).to_bits().into()), |_| true),
        };
        if is_decimal {
            return Spelling::Decimal;
        }
        self.display(format_args!("0x{bits:X}"));
        Spelling::Hex
    }

    fn wide_decimal<F: Float>(&mut self, value: F) -> bool {
        self.decimal(value, |text| text.parse().is_ok_and(|parsed| value.bitwise_eq(parsed)))
    }

    /// Writes six digits if they read back, or else all that matter, unless those look like an integer.
    fn decimal(&mut self, value: impl Float, reads_back: impl FnOnce(&str) -> bool) -> bool {
        if !value.is_finite() {
            return false;
        }
        let start = self.out.len();
        // To `rustc_apfloat`, a width of zero asks for an exponent, and `#` for trailing zeros.
        self.display(format_args!("{value:#width$.6}", width = 0));
        if reads_back(&self.out[start..]) {
            return true;
        }
        self.out.truncate(start);
        self.display(value);
        let has_point = self.out[start..].contains('.');
        if !has_point {
            self.out.truncate(start);
        }
        has_point
    }
}
