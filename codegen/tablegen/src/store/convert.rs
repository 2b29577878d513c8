//! Conversions of values from one type to another.

use smallvec::SmallVec;

use super::{Kind, Op, Store, Type, TypeId, ValueId};
use crate::limits::Total;

/// The site of operators that nobody wrote, such as implicit casts.
const NO_SITE: u32 = u32::MAX;

impl Store {
    /// The number that an `int`, a `bit` or fully known `bits` stand for.
    #[inline]
    pub fn as_int(&self, value: ValueId) -> Option<i64> {
        match self.kind(value) {
            Kind::Int(int) => Some(int),
            Kind::Bit(bit) => Some(bit.into()),
            Kind::Bits(_, number) => match self.kind(number) {
                Kind::Int(int) => Some(int),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn bits_as_int(&self, bits: &[ValueId]) -> Option<i64> {
        bits.iter().enumerate().try_fold(0, |int, (index, &bit)| match bit == ValueId::bit(true) {
            true => (index < 64).then(|| int | 1 << index),
            false => (bit == ValueId::bit(false)).then_some(int),
        })
    }

    /// The value as a `to`, if that needs nothing that is still unknown.
    pub fn convert(&mut self, value: ValueId, to: TypeId) -> Option<ValueId> {
        let from = self.ty(value);
        if from == TypeId::UNTYPED || self.is_a(from, to) {
            return Some(value);
        }
        match (self.kind(value), self.types.get(to)) {
            (Kind::Bit(_) | Kind::Bits(..), Type::Int) => {
                self.as_int(value).map(|int| self.int(int))
            }
            (Kind::Bits(bits, _), Type::Bit) if bits.len() == 1 => Some(self.items[bits][0]),
            (Kind::Int(int @ (0 | 1)), Type::Bit) => Some(ValueId::bit(int == 1)),
            (Kind::Int(int), &Type::Bits(width)) if fits(int, width) => {
                Some(self.split_into_bits(value, width as usize))
            }
            (Kind::List(items), &Type::List(element)) => {
                let mut converted = SmallVec::<[ValueId; 16]>::from_slice(&self.items[items]);
                self.steps += items.len();
                for item in &mut converted {
                    // The evaluator says so as soon as it spends a step.
                    if self.limits.passed_by(Total::Steps, self.steps).is_some() {
                        return None;
                    }
                    *item = self.convert(*item, element)?;
                }
                let unchanged = converted[..] == self.items[items];
                Some(if unchanged { value } else { self.list(to, &converted) })
            }
            (_, Type::Bits(1)) if from == TypeId::BIT => Some(self.bits(&[value])),
            _ => None,
        }
    }

    /// The value as a `to`, or else a `!cast` that converts it once it is known.
    #[inline]
    pub fn cast(&mut self, value: ValueId, to: TypeId) -> Option<ValueId> {
        if self.ty(value) == to {
            return Some(value);
        }
        if let Some(converted) = self.convert(value, to) {
            return Some(converted);
        }
        let later = self.converts(self.ty(value), to);
        later.then(|| self.pending_op(Op::Cast, NO_SITE, to, &[value]))
    }

    /// The value as a field of type `to` holds it. A `bits` field always holds its separate bits,
    /// so that `let` can replace some of them.
    #[inline]
    pub fn cast_for_field(&mut self, value: ValueId, to: TypeId) -> Option<ValueId> {
        let value = self.cast(value, to)?;
        match self.types.width(to) {
            Some(width) if !matches!(self.kind(value), Kind::Bits(..)) => {
                Some(self.split_into_bits(value, width))
            }
            _ => Some(value),
        }
    }

    fn split_into_bits(&mut self, value: ValueId, width: usize) -> ValueId {
        self.steps += 2 * width;
        let bits: SmallVec<[ValueId; 64]> = (0..width).map(|i| self.bit_of(value, i)).collect();
        self.bits(&bits)
    }

    #[inline]
    pub fn bit_of(&mut self, value: ValueId, index: usize) -> ValueId {
        match self.kind(value) {
            Kind::Unset => value,
            Kind::Int(int) => ValueId::bit(index < 64 && int >> index & 1 == 1),
            Kind::Bits(bits, _) if index < bits.len() => self.items[bits][index],
            _ if self.ty(value) == TypeId::BIT => value,
            _ => self.pending_bit(value, index),
        }
    }
}

/// Whether `width` bits hold the number, as either signed or unsigned.
fn fits(int: i64, width: u32) -> bool {
    width >= 64 || int >> width == 0 || (width > 0 && int >> (width - 1) == -1)
}
