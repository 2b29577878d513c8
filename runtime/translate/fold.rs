//! What instructions give for constant operands. The initializer of a global can have no instructions.

use std::cmp::Ordering;

use super::constants::MAX_ELEMENTS;
use super::value::{Constant, part_count, part_type};
use super::{IrValue, Translator};
use crate::arithmetic::{BigInt, Bits, Real};
use crate::types::{FloatType, IntegerType, VectorType};
use crate::{Context, Type};

/// Each expression holds the text of its operands, so a function does not go on nesting long ones.
const LONGEST_EXPRESSION: usize = 1024;

/// Wider vectors are left to LLVM.
const MOST_LANES: u64 = 1 << 12;

/// An aggregate of so few parts is copied for each change. A history would be gone through at each use.
const FEW_PARTS: u64 = 16;

pub(super) fn binary(opcode: &str, a: &Constant, b: &Constant) -> Option<Constant> {
    let defined = |bits: Option<Bits>| bits.map_or(Constant::Poison, Constant::Integer);
    Some(match (a, b) {
        (Constant::Integer(a), Constant::Integer(b)) => defined(match opcode {
            "add" => Some(a + b),
            "sub" => Some(a - b),
            "mul" => Some(a * b),
            "and" => Some(a & b),
            "or" => Some(a | b),
            "xor" => Some(a ^ b),
            "udiv" => a.udiv(b),
            "sdiv" => a.sdiv(b),
            "urem" => a.urem(b),
            "srem" => a.srem(b),
            "shl" => a.shl(b),
            "lshr" => a.lshr(b),
            "ashr" => a.ashr(b),
            _ => return None,
        }),
        // `undef` may be taken for whatever makes the result simplest.
        (Constant::Undef, Constant::Integer(known)) => match opcode {
            "and" | "mul" | "shl" | "lshr" | "ashr" if !known.is_zero() => {
                Constant::Integer(Bits::zero(known.width()))
            }
            "or" if !known.is_zero() => Constant::Integer(Bits::all_ones(known.width())),
            "add" | "sub" | "xor" | "or" | "shl" | "lshr" | "ashr" => Constant::Undef,
            _ => return None,
        },
        (&Constant::Float(a), &Constant::Float(b)) => Constant::Float(match opcode {
            "fadd" => a + b,
            "fsub" => a - b,
            "fmul" => a * b,
            "fdiv" => a / b,
            "frem" => a % b,
            _ => return None,
        }),
        _ => return None,
    })
}

/// `predicate` is spelled as in `icmp` or `fcmp`.
pub(super) fn compare(predicate: &str, a: &Constant, b: &Constant) -> Option<Constant> {
    let (kind, relation) = predicate.split_at_checked(predicate.len().saturating_sub(2))?;
    let order = match (a, b) {
        (Constant::Integer(a), Constant::Integer(b)) if kind == "s" => Some(a.cmp_signed(b)),
        (Constant::Integer(a), Constant::Integer(b)) => Some(a.cmp_unsigned(b)),
        (Constant::Float(a), Constant::Float(b)) => a.partial_cmp(b),
        (Constant::Zero, Constant::Zero) => Some(Ordering::Equal),
        _ => return None,
    };
    let holds = match (predicate, order) {
        ("true" | "false", _) => predicate == "true",
        (_, None) => kind == "u",
        ("ord" | "uno", _) => predicate == "ord",
        (_, Some(order)) => match relation {
            "eq" => order.is_eq(),
            "ne" => order.is_ne(),
            "lt" => order.is_lt(),
            "le" => order.is_le(),
            "gt" => order.is_gt(),
            "ge" => order.is_ge(),
            _ => return None,
        },
    };
    Some(Constant::Integer(Bits::new(1, holds.into())))
}

/// `to` is the type of one lane.
pub(super) fn cast(cx: &Context, opcode: &str, value: &Constant, to: Type) -> Option<Constant> {
    let width = to.cast::<IntegerType>(cx).map(|integer| integer.width(cx));
    let kind = to.cast::<FloatType>(cx).map(|float| float.kind(cx));
    let whole = |value: Option<BigInt>, read: fn(&Bits) -> BigInt, width| {
        let exact = |value: BigInt| {
            Some(Bits::from_big(width, value.clone())).filter(|it| read(it) == value)
        };
        value.and_then(exact).map_or(Constant::Poison, Constant::Integer)
    };
    Some(match (opcode, value) {
        ("zext" | "sext", Constant::Undef) | ("ptrtoint", Constant::Zero) => {
            Constant::Integer(Bits::zero(width?))
        }
        ("uitofp" | "sitofp", Constant::Undef) => Constant::Float(Real::from_bits(kind?, 0)),
        (_, Constant::Undef) => Constant::Undef,
        ("trunc" | "zext", Constant::Integer(bits)) => Constant::Integer(bits.zext(width?)),
        ("sext", Constant::Integer(bits)) => Constant::Integer(bits.sext(width?)),
        ("inttoptr", Constant::Integer(bits)) if bits.is_zero() => Constant::Zero,
        ("sitofp", Constant::Integer(bits)) => {
            Constant::Float(Real::from_integer(kind?, &bits.signed()))
        }
        ("uitofp", Constant::Integer(bits)) => {
            Constant::Float(Real::from_integer(kind?, &bits.unsigned()))
        }
        ("fptosi", Constant::Float(float)) => whole(float.to_integer(), Bits::signed, width?),
        ("fptoui", Constant::Float(float)) => whole(float.to_integer(), Bits::unsigned, width?),
        ("fpext" | "fptrunc", Constant::Float(float)) => Constant::Float(float.convert(kind?).0),
        ("bitcast", Constant::Integer(bits)) if to.bit_width(cx) == Some(bits.width()) => {
            Constant::Float(Real::from_bits(kind?, bits.unsigned().try_into().ok()?))
        }
        ("bitcast", Constant::Float(float)) if width == Some(float.kind().width()) => {
            Constant::Integer(Bits::from_big(width?, float.to_bits().into()))
        }
        _ => return None,
    })
}

impl Translator<'_> {
    /// A constant expression, if its operands are constants.
    pub(super) fn expression(
        &mut self,
        ty: Type,
        operands: &[IrValue],
        text: impl FnOnce(&Self) -> String,
    ) -> Option<IrValue> {
        let text = operands.iter().all(|operand| operand.is_constant()).then(|| text(self))?;
        let is_wanted = text.len() <= LONGEST_EXPRESSION || !self.function.has_code;
        is_wanted.then(|| self.constant(ty, Constant::Text(text)))
    }

    /// The field, element or lane at `index` of a constant.
    pub(super) fn part(&mut self, mut whole: IrValue, index: usize) -> Option<IrValue> {
        let ty = part_type(self.cx, whole.ty, index);
        loop {
            return match self.known(whole)? {
                &Constant::Replaced { base, index: at, first, untouched, .. } if at != index => {
                    whole = if index < untouched { base } else { first };
                    continue;
                }
                &(Constant::Replaced { part, .. } | Constant::Splat(part)) => Some(part),
                Constant::Parts(parts) => parts.get(index).copied(),
                Constant::Zero => Some(self.zero(ty)),
                Constant::Undef | Constant::Poison => Some(IrValue { ty, ..whole }),
                _ => None,
            };
        }
    }

    /// A constant with the part that `position` leads to replaced by another.
    pub(super) fn replaced(
        &mut self,
        whole: IrValue,
        position: &[i64],
        part: IrValue,
    ) -> Option<IrValue> {
        self.known(part)?;
        let Some((&index, rest)) = position.split_first() else { return Some(part) };
        let count = part_count(self.cx, whole.ty).filter(|&count| count <= MAX_ELEMENTS)?;
        if index as u64 >= count || matches!(self.known(whole)?, Constant::Text(_)) {
            return None;
        }
        let old = if rest.is_empty() { whole } else { self.part(whole, index as usize)? };
        let part = self.replaced(old, rest, part)?;
        if count <= FEW_PARTS {
            let each = |at| if at == index as usize { Some(part) } else { self.part(whole, at) };
            let parts = (0..count as usize).map(each).collect::<Option<_>>()?;
            return Some(self.constant(whole.ty, Constant::Parts(parts)));
        }
        let (first, untouched) = match self.known(whole)? {
            &Constant::Replaced { first, untouched, .. } => (first, untouched),
            _ => (whole, 0),
        };
        let (index, untouched) = (index as usize, untouched.max(index as usize + 1));
        Some(
            self.constant(
                whole.ty,
                Constant::Replaced { base: whole, index, part, first, untouched },
            ),
        )
    }

    /// The value of a constant integer that can be a position.
    pub(super) fn position(&self, value: IrValue) -> Option<i64> {
        let Constant::Integer(bits) = self.known(value)? else { return None };
        bits.to_u64()?.try_into().ok()
    }

    /// Applies `rule` to constant scalars, or to each lane of constant vectors. Poison gives poison.
    pub(super) fn lanewise<const N: usize>(
        &mut self,
        ty: Type,
        operands: [IrValue; N],
        rule: &impl Fn([&Constant; N]) -> Option<Constant>,
    ) -> Option<IrValue> {
        if !operands.iter().all(|operand| operand.is_constant()) {
            return None;
        }
        let constants = operands.map(|operand| self.known(operand).unwrap_or(&Constant::Undef));
        if constants.iter().any(|constant| matches!(constant, Constant::Poison)) {
            return Some(self.poison(ty));
        }
        if !ty.is::<VectorType>(self.cx) {
            return rule(constants).map(|constant| self.constant(ty, constant));
        }
        let is_uniform =
            |it: &&Constant| matches!(it, Constant::Splat(_) | Constant::Zero | Constant::Undef);
        let is_uniform = constants.iter().all(is_uniform);
        let count = part_count(self.cx, ty).filter(|&count| count <= MOST_LANES);
        let mut lane = |index| {
            let parts = operands.map(|operand| self.part(operand, index));
            let parts = parts
                .iter()
                .all(Option::is_some)
                .then(|| parts.map(|it| it.unwrap_or(operands[0])))?;
            self.lanewise(ty.element_type_or_self(self.cx), parts, rule)
        };
        let lanes = match is_uniform {
            true => Constant::Splat(lane(0)?),
            false => Constant::Parts((0..count? as usize).map(lane).collect::<Option<_>>()?),
        };
        Some(self.constant(ty, lanes))
    }

    /// What a `select` of constants gives.
    pub(super) fn selected(&mut self, operands: [IrValue; 3]) -> Option<IrValue> {
        let [condition, then, otherwise] = operands;
        self.known(then).zip(self.known(otherwise))?;
        let Some(count) = part_count(self.cx, condition.ty) else {
            return Some(if self.position(condition)? == 0 { otherwise } else { then });
        };
        let lanes = (0..Some(count).filter(|&count| count <= MOST_LANES)? as usize).map(|lane| {
            let [condition, then, otherwise] = operands.map(|it| self.part(it, lane));
            self.selected([condition?, then?, otherwise?])
        });
        let lanes = lanes.collect::<Option<_>>()?;
        Some(self.constant(then.ty, Constant::Parts(lanes)))
    }

    pub(super) fn shuffled(
        &mut self,
        ty: Type,
        [a, b]: [IrValue; 2],
        mask: &[i32],
    ) -> Option<IrValue> {
        self.known(a).zip(self.known(b))?;
        let count = part_count(self.cx, a.ty)? as usize;
        let lanes = mask.iter().map(|&lane| match usize::try_from(lane) {
            Err(_) => Some(self.poison(ty.element_type_or_self(self.cx))),
            Ok(lane) => self.part(if lane < count { a } else { b }, lane % count),
        });
        let lanes = lanes.collect::<Option<_>>()?;
        Some(self.constant(ty, Constant::Parts(lanes)))
    }
}
