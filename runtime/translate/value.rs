//! The values of LLVM IR: registers and constants.

use std::fmt::Write;

use super::{ROOM, Translator, types, when};
use crate::arithmetic::{Bits, Real};
use crate::dialects::llvm::{LLVMArrayType, LLVMPointerType, LLVMStructType, LLVMTokenType};
use crate::types::{FloatKind, FloatType, IntegerType, VectorType};
use crate::{Context, Type, match_view};

/// An operand of an instruction: a constant, or a register of the function that it was made in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IrValue {
    pub(super) ty: Type,
    pub(super) source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Register(u32),
    /// A place among the translator's constants.
    Constant(usize),
}

impl IrValue {
    /// Its type.
    pub fn ty(self) -> Type {
        self.ty
    }

    /// Whether it is a constant, which any function may use. The address of a global is one.
    pub fn is_constant(self) -> bool {
        matches!(self.source, Source::Constant(_))
    }
}

pub(super) enum Constant {
    /// Of any type but an integer or a float.
    Zero,
    Undef,
    Poison,
    Integer(Bits),
    Float(Real),
    /// An array or a vector of equal elements.
    Splat(IrValue),
    Parts(Vec<IrValue>),
    /// An aggregate with one part replaced. A chain of insertions then takes linear time.
    Replaced {
        base: IrValue,
        index: usize,
        part: IrValue,
        /// What the chain starts from, which still has every part from `untouched` on.
        first: IrValue,
        untouched: usize,
    },
    /// An address, a string or an expression, which is not taken apart.
    Text(String),
}

/// How many fields, elements or fixed lanes a type has.
pub(super) fn part_count(cx: &Context, ty: Type) -> Option<u64> {
    match_view!(
        cx,
        match ty {
            LLVMArrayType(array) => Some(array.num_elements(cx)),
            LLVMStructType(record) => Some(record.fields(cx).len() as u64),
            VectorType(vector) => match *vector.shape(cx) {
                [lanes] if !vector.is_scalable(cx) => Some(lanes as u64),
                _ => None,
            },
            _ => None,
        }
    )
}

pub(super) fn part_type(cx: &Context, ty: Type, index: usize) -> Type {
    match_view!(
        cx,
        match ty {
            LLVMArrayType(array) => array.element_type(cx),
            LLVMStructType(record) => record.fields(cx).get(index).copied().unwrap_or(ty),
            _ => ty.element_type_or_self(cx),
        }
    )
}

/// There is one in most operands, and `fmt` is several times slower.
pub(super) fn write_number(out: &mut String, number: u64) {
    if number >= 10 {
        write_number(out, number / 10);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}

/// LLVM writes a `float` as the `double` of the same value, and other formats as their bits after a letter.
fn write_float(out: &mut String, value: Real) {
    let bits = value.to_bits();
    _ = match value.kind() {
        FloatKind::F32 if value.is_nan() => {
            write!(out, "0x{:016X}", bits >> 31 << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29)
        }
        FloatKind::F32 => write!(out, "0x{:016X}", value.to_f64().to_bits()),
        FloatKind::F16 => write!(out, "0xH{bits:04X}"),
        FloatKind::BF16 => write!(out, "0xR{bits:04X}"),
        FloatKind::F80 => write!(out, "0xK{bits:020X}"),
        FloatKind::F128 => write!(out, "0xL{:032X}", bits.rotate_left(64)),
        _ => write!(out, "0x{bits:016X}"),
    };
}

impl Translator<'_> {
    pub(super) fn constant(&mut self, ty: Type, constant: Constant) -> IrValue {
        self.constants.push(constant);
        IrValue { ty, source: Source::Constant(self.constants.len() - 1) }
    }

    pub(super) fn known(&self, value: IrValue) -> Option<&Constant> {
        match value.source {
            Source::Constant(index) => Some(&self.constants[index]),
            Source::Register(_) => None,
        }
    }

    /// The integer of `width` bits that has the low bits of `value`.
    pub fn integer(&mut self, width: u32, value: impl Into<i128>) -> IrValue {
        let bits = Bits::new(width, value.into());
        self.constant(Type::integer(self.cx, width), Constant::Integer(bits))
    }

    /// The value whose bits are all zero, such as a null pointer.
    pub fn zero(&mut self, ty: impl Into<Type>) -> IrValue {
        let (cx, ty) = (self.cx, ty.into());
        let zero = match_view!(
            cx,
            match ty {
                IntegerType(integer) => Constant::Integer(Bits::zero(integer.width(cx))),
                FloatType(float) => Constant::Float(Real::from_bits(float.kind(cx), 0)),
                _ => Constant::Zero,
            }
        );
        self.constant(ty, zero)
    }

    /// `poison`
    pub fn poison(&mut self, ty: impl Into<Type>) -> IrValue {
        self.constant(ty.into(), Constant::Poison)
    }

    /// The constant struct, array or vector with these parts.
    ///
    /// # Panics
    /// Unless all are constants, and as many as the type has.
    pub fn aggregate(&mut self, ty: impl Into<Type>, parts: &[IrValue]) -> IrValue {
        let ty = ty.into();
        assert!(parts.iter().all(|part| part.is_constant()), "the parts must be constants");
        assert_eq!(part_count(self.cx, ty), Some(parts.len() as u64), "the number of parts");
        self.constant(ty, Constant::Parts(parts.to_vec()))
    }

    /// The constant array of `i8` with exactly these bytes.
    pub fn bytes(&mut self, bytes: &[u8]) -> IrValue {
        let ty = LLVMArrayType::new(self.cx, Type::integer(self.cx, 8), bytes.len() as u64);
        self.constant(*ty, Constant::Text(format!("c{}", types::string(bytes))))
    }

    /// The address of a global or a function in the default address space.
    pub fn address(&mut self, symbol: &str) -> IrValue {
        self.constant(*LLVMPointerType::generic(self.cx), Constant::Text(types::name('@', symbol)))
    }

    /// `i32 %v1`: a value as most instructions spell it.
    pub fn typed(&self, value: IrValue) -> String {
        let mut text = String::with_capacity(ROOM);
        self.write_typed(&mut text, value);
        text
    }

    /// `%v1`: a value without its type.
    pub fn bare(&self, value: IrValue) -> String {
        let mut text = String::with_capacity(ROOM);
        self.write_bare(&mut text, value);
        text
    }

    pub(super) fn write_typed(&self, out: &mut String, value: IrValue) {
        out.push_str(&self.ty(value.ty));
        out.push(' ');
        self.write_bare(out, value);
    }

    pub(super) fn write_bare(&self, out: &mut String, value: IrValue) {
        let (cx, ty) = (self.cx, value.ty);
        let constant = match value.source {
            Source::Register(number) => {
                out.push_str("%v");
                return write_number(out, number.into());
            }
            Source::Constant(index) => &self.constants[index],
        };
        match constant {
            Constant::Zero if ty.is::<LLVMPointerType>(cx) => out.push_str("null"),
            Constant::Zero if ty.is::<IntegerType>(cx) => out.push('0'),
            Constant::Zero if ty.is::<LLVMTokenType>(cx) => out.push_str("none"),
            Constant::Zero => out.push_str("zeroinitializer"),
            Constant::Undef => out.push_str("undef"),
            Constant::Poison => out.push_str("poison"),
            Constant::Integer(bits) if bits.width() == 1 => _ = write!(out, "{}", !bits.is_zero()),
            Constant::Integer(bits) => match bits.to_i64() {
                Some(small) => {
                    out.push_str(when(small < 0, "-"));
                    write_number(out, small.unsigned_abs());
                }
                None => _ = write!(out, "{}", bits.signed()),
            },
            Constant::Float(float) => write_float(out, *float),
            Constant::Text(text) => out.push_str(text),
            &Constant::Splat(part) if ty.is::<VectorType>(cx) => {
                _ = write!(out, "splat ({})", self.typed(part));
            }
            Constant::Splat(_) | Constant::Parts(_) | Constant::Replaced { .. } => {
                self.write_parts(out, value);
            }
        }
    }

    fn write_parts(&self, out: &mut String, value: IrValue) {
        let (cx, ty) = (self.cx, value.ty);
        let (open, close) = match_view!(
            cx,
            match ty {
                LLVMStructType(record) =>
                    if record.is_packed(cx) {
                        ("<{ ", " }>")
                    } else {
                        ("{ ", " }")
                    },
                VectorType(_) => ("<", ">"),
                _ => ("[", "]"),
            }
        );
        let (mut base, mut replaced) = (value, rustc_hash::FxHashMap::default());
        while let Some(&Constant::Replaced { base: older, index, part, .. }) = self.known(base) {
            replaced.entry(index).or_insert(part);
            base = older;
        }
        out.push_str(open);
        for index in 0..part_count(cx, ty).unwrap_or(0) as usize {
            out.push_str(when(index > 0, ", "));
            match (replaced.get(&index), self.known(base)) {
                (Some(&part), _) | (_, Some(&Constant::Splat(part))) => self.write_typed(out, part),
                (_, Some(Constant::Parts(parts))) => self.write_typed(out, parts[index]),
                // A part of `undef`, `poison` or zero is spelled as the whole is.
                _ => self.write_typed(out, IrValue { ty: part_type(cx, ty, index), ..base }),
            }
        }
        out.push_str(close);
    }
}
