//! Folds of integer arithmetic.

use std::cmp::Ordering;

use super::{Binary, integer, uniform_integer};
use crate::arithmetic::Bits;
use crate::dialects::arith::*;
use crate::dialects::simplify::folds;
use crate::rewrite::Folded;
use crate::{Operation, View};

folds! {
    AddIOp => |op, cx, constants| add(Binary::of(op, cx, constants));
    SubIOp => |op, cx, constants| subtract(Binary::of(op, cx, constants));
    MulIOp => |op, cx, constants| multiply(Binary::of(op, cx, constants));

    DivUIOp => |op, cx, constants| {
        let op = Binary::of(op, cx, constants);
        divide(op, Bits::udiv).or_else(|| other_factor(op, IntegerOverflowFlags::NUW))
    };
    DivSIOp => |op, cx, constants| {
        let op = Binary::of(op, cx, constants);
        divide(op, Bits::sdiv).or_else(|| other_factor(op, IntegerOverflowFlags::NSW))
    };
    CeilDivUIOp => |op, cx, constants| divide(Binary::of(op, cx, constants), Bits::udiv_ceil);
    CeilDivSIOp => |op, cx, constants| divide(Binary::of(op, cx, constants), Bits::sdiv_ceil);
    FloorDivSIOp => |op, cx, constants| divide(Binary::of(op, cx, constants), Bits::sdiv_floor);
    RemUIOp => |op, cx, constants| remainder(Binary::of(op, cx, constants), Bits::urem);
    RemSIOp => |op, cx, constants| remainder(Binary::of(op, cx, constants), Bits::srem);

    ShLIOp => |op, cx, constants| shift(Binary::of(op, cx, constants), Bits::shl);
    ShRUIOp => |op, cx, constants| shift(Binary::of(op, cx, constants), Bits::lshr);
    ShRSIOp => |op, cx, constants| shift(Binary::of(op, cx, constants), Bits::ashr);

    AndIOp => |op, cx, constants| and(Binary::of(op, cx, constants));
    OrIOp => |op, cx, constants| or(Binary::of(op, cx, constants));
    XOrIOp => |op, cx, constants| xor(Binary::of(op, cx, constants));

    MaxSIOp => |op, cx, constants| SIGNED.greater(Binary::of(op, cx, constants));
    MaxUIOp => |op, cx, constants| UNSIGNED.greater(Binary::of(op, cx, constants));
    MinSIOp => |op, cx, constants| SIGNED.lesser(Binary::of(op, cx, constants));
    MinUIOp => |op, cx, constants| UNSIGNED.lesser(Binary::of(op, cx, constants));

    AddUIExtendedOp => |op, cx, constants| {
        add_with_carry(Binary::of(op, cx, constants), op.overflow(cx).ty(cx))
    };
    MulSIExtendedOp => |op, cx, constants| wide_product(Binary::of(op, cx, constants), Bits::sext);
    MulUIExtendedOp => |op, cx, constants| {
        let op = Binary::of(op, cx, constants);
        let by_one = || Some(Folded::from_iter([op.lhs_if(Bits::is_one)?, op.integer_if(true, 0)?]));
        by_one().or_else(|| wide_product(op, Bits::zext))
    };
}

type Partial = fn(&Bits, &Bits) -> Option<Bits>;

/// The operands of the `V` that gives `value`.
fn operands_of<V: View<Handle = Operation>>(cx: &Context, value: Value) -> Option<[Value; 2]> {
    let op: Operation = value.defined_by::<V>(cx)?.into();
    op.operands(cx).try_into().ok()
}

/// If `value` is a `V` of `known` and something else, in either order, that other operand.
fn beside<V: View<Handle = Operation>>(cx: &Context, value: Value, known: Value) -> Option<Value> {
    match operands_of::<V>(cx, value)? {
        [other, operand] | [operand, other] if operand == known => Some(other),
        _ => None,
    }
}

fn add(op: Binary<'_>) -> Option<Folded> {
    let undone = |(difference, addend)| match operands_of::<SubIOp>(op.cx, difference)? {
        [minuend, subtrahend] if subtrahend == addend => Some(Folded::from(minuend)),
        _ => None,
    };
    op.lhs_if(Bits::is_zero)
        .or_else(|| op.either_way().into_iter().find_map(undone))
        .or_else(|| op.computed(|a: Bits, b| Some(&a + &b)))
}

fn subtract(op: Binary<'_>) -> Option<Folded> {
    op.integer_if(op.lhs == op.rhs, 0)
        .or_else(|| op.lhs_if(Bits::is_zero))
        .or_else(|| beside::<AddIOp>(op.cx, op.lhs, op.rhs).map(Folded::from))
        .or_else(|| op.computed(|a: Bits, b| Some(&a - &b)))
}

fn multiply(op: Binary<'_>) -> Option<Folded> {
    op.rhs_if(Bits::is_zero)
        .or_else(|| op.lhs_if(Bits::is_one))
        .or_else(|| op.computed(|a: Bits, b| Some(&a * &b)))
}

fn divide(op: Binary<'_>, quotient: Partial) -> Option<Folded> {
    op.lhs_if(Bits::is_one).or_else(|| op.computed(|a, b| quotient(&a, &b)))
}

/// `a * b / b` is `a`, if the product cannot wrap in the sense in which the division reads it.
fn other_factor(op: Binary<'_>, no_wrap: IntegerOverflowFlags) -> Option<Folded> {
    let product: MulIOp = op.lhs.defined_by(op.cx)?;
    let factor = beside::<MulIOp>(op.cx, op.lhs, op.rhs)?;
    product.overflow_flags(op.cx).contains(no_wrap).then(|| factor.into())
}

fn remainder(op: Binary<'_>, remainder: Partial) -> Option<Folded> {
    op.integer_if(op.rhs_is(Bits::is_one), 0).or_else(|| op.computed(|a, b| remainder(&a, &b)))
}

fn shift(op: Binary<'_>, shifted: Partial) -> Option<Folded> {
    op.lhs_if(Bits::is_zero).or_else(|| op.computed(|a, b| shifted(&a, &b)))
}

/// Whether one operand is the other with all its bits flipped.
fn are_complements(op: Binary<'_>) -> bool {
    op.either_way().into_iter().any(|(flipped, plain)| {
        let mask = beside::<XOrIOp>(op.cx, flipped, plain);
        mask.and_then(|mask| uniform_integer(op.cx, mask)).is_some_and(|mask| mask.is_all_ones())
    })
}

fn and(op: Binary<'_>) -> Option<Folded> {
    let absorbs = |&(both, one): &(Value, Value)| beside::<AndIOp>(op.cx, both, one).is_some();
    op.rhs_if(Bits::is_zero)
        .or_else(|| op.lhs_if(Bits::is_all_ones))
        .or_else(|| op.integer_if(are_complements(op), 0))
        .or_else(|| op.either_way().into_iter().find(absorbs).map(|(both, _)| both.into()))
        .or_else(|| op.computed(|a: Bits, b| Some(&a & &b)))
}

fn or(op: Binary<'_>) -> Option<Folded> {
    op.lhs_if(Bits::is_zero)
        .or_else(|| op.rhs_if(Bits::is_all_ones))
        .or_else(|| op.integer_if(are_complements(op), -1))
        .or_else(|| op.computed(|a: Bits, b| Some(&a | &b)))
}

fn xor(op: Binary<'_>) -> Option<Folded> {
    let undone = |(mixed, mask)| beside::<XOrIOp>(op.cx, mixed, mask).map(Folded::from);
    op.lhs_if(Bits::is_zero)
        .or_else(|| op.integer_if(op.lhs == op.rhs, 0))
        .or_else(|| op.either_way().into_iter().find_map(undone))
        .or_else(|| op.computed(|a: Bits, b| Some(&a ^ &b)))
}

/// A way to order integers, and its ends.
struct Order {
    compare: fn(&Bits, &Bits) -> Ordering,
    least: fn(u32) -> Bits,
    greatest: fn(u32) -> Bits,
}

const SIGNED: Order =
    Order { compare: Bits::cmp_signed, least: Bits::signed_min, greatest: Bits::signed_max };
const UNSIGNED: Order =
    Order { compare: Bits::cmp_unsigned, least: Bits::zero, greatest: Bits::all_ones };

impl Order {
    fn greater(&self, op: Binary<'_>) -> Option<Folded> {
        op.same()
            .or_else(|| op.rhs_if(|it: &Bits| *it == (self.greatest)(it.width())))
            .or_else(|| op.lhs_if(|it: &Bits| *it == (self.least)(it.width())))
            .or_else(|| op.computed(|a, b| Some(std::cmp::max_by(a, b, self.compare))))
    }

    fn lesser(&self, op: Binary<'_>) -> Option<Folded> {
        op.same()
            .or_else(|| op.rhs_if(|it: &Bits| *it == (self.least)(it.width())))
            .or_else(|| op.lhs_if(|it: &Bits| *it == (self.greatest)(it.width())))
            .or_else(|| op.computed(|a, b| Some(std::cmp::min_by(a, b, self.compare))))
    }
}

fn add_with_carry(op: Binary<'_>, carry_type: Type) -> Option<Folded> {
    let carries = |a: Bits, b| Some((&a + &b).cmp_unsigned(&a).is_lt());
    let both = match op.lhs_if(Bits::is_zero) {
        Some(sum) => [sum, integer(op.cx, carry_type, 0)?.into()],
        None => [op.computed(|a: Bits, b| Some(&a + &b))?, op.computed_as(carry_type, carries)?],
    };
    Some(both.into_iter().collect())
}

fn wide_product(op: Binary<'_>, extend: fn(&Bits, u32) -> Bits) -> Option<Folded> {
    let high = |a: Bits, b: Bits| {
        let (half, whole) = (a.width(), 2 * a.width());
        let product = &extend(&a, whole) * &extend(&b, whole);
        Some(product.lshr(&Bits::new(whole, half.into()))?.zext(half))
    };
    let both = match op.rhs_if(Bits::is_zero) {
        Some(zero) => [zero.clone(), zero],
        None => [op.computed(|a: Bits, b| Some(&a * &b))?, op.computed(high)?],
    };
    Some(both.into_iter().collect())
}
