//! The tests and computations that the rules of `ArithRules.td` name.

use super::casts::{self, converts_exactly};
use super::{integer, uniform_integer, width};
use crate::arithmetic::{self, BigInt, Bits};
use crate::attributes::{IntegerAttr, TypedAttr};
use crate::dialects::arith::{
    CmpIPredicate, IntegerOverflowFlags as Flags, IntegerOverflowFlagsAttr as FlagsAttr, TruncFOp,
};
use crate::dialects::simplify::index_width;
use crate::rewrite::Rewriter;
use crate::types::{IndexType, IntegerType, ShapedType};
use crate::{Context, InsertionPoint, Type, Value};

fn uniform(cx: &Context, constant: TypedAttr) -> Option<Bits> {
    arithmetic::uniform(cx, *constant)
}

pub fn is_zero(cx: &Context, constant: TypedAttr) -> bool {
    uniform(cx, constant).is_some_and(|it| it.is_zero())
}

pub fn is_one(cx: &Context, constant: TypedAttr) -> bool {
    uniform(cx, constant).is_some_and(|it| it.is_one())
}

pub fn is_all_ones(cx: &Context, constant: TypedAttr) -> bool {
    uniform(cx, constant).is_some_and(|it| it.is_all_ones())
}

pub fn is_wide_one(cx: &Context, constant: TypedAttr) -> bool {
    let is_integer = constant.ty(cx).element_type_or_self(cx).is::<IntegerType>(cx);
    is_integer && is_one(cx, constant) && !is_all_ones(cx, constant)
}

pub fn is_equality(_: &Context, predicate: u64) -> bool {
    matches!(CmpIPredicate::from_value(predicate), Some(CmpIPredicate::Eq | CmpIPredicate::Ne))
}

pub fn have_one_type(cx: &Context, a: Value, b: Value) -> bool {
    a.ty(cx) == b.ty(cx)
}

pub fn is_narrower(cx: &Context, a: Value, b: Value) -> bool {
    width(cx, a) < width(cx, b)
}

pub fn is_widening_of(cx: &Context, wide: Value, narrow: Value) -> bool {
    let element = wide.ty(cx).element_type_or_self(cx).cast::<IntegerType>(cx);
    element.is_some_and(|it| it.is_signless(cx))
        && is_narrower(cx, narrow, wide)
        && wide.ty(cx).is::<ShapedType>(cx) == narrow.ty(cx).is::<ShapedType>(cx)
}

pub fn is_width_lost(cx: &Context, amount: Value, narrow: Value) -> bool {
    let lost = width(cx, amount).zip(width(cx, narrow)).map(|(wide, narrow)| wide - narrow);
    uniform_integer(cx, amount).is_some_and(|amount| amount.to_u64() == lost.map(u64::from))
}

pub fn widens_exactly(cx: &Context, narrow: Value, wide: Value) -> bool {
    casts::widens_exactly(cx, narrow, wide)
}

pub fn signed_converts_exactly(cx: &Context, integer: Value, float: Value) -> bool {
    converts_exactly(cx, integer, float, Bits::signed)
}

pub fn unsigned_converts_exactly(cx: &Context, integer: Value, float: Value) -> bool {
    converts_exactly(cx, integer, float, Bits::unsigned)
}

pub fn rounds_as_usual(cx: &Context, rounded: Value) -> bool {
    rounded.defined_by::<TruncFOp>(cx).is_some_and(|op| op.roundingmode(cx).is_none())
}

pub fn zero(rw: &mut Rewriter<'_>, like: Value) -> Option<TypedAttr> {
    integer(rw, like.ty(rw), 0)?.cast(rw)
}

pub fn all_ones(rw: &mut Rewriter<'_>, like: Value) -> Option<TypedAttr> {
    integer(rw, like.ty(rw), -1)?.cast(rw)
}

fn stored(cx: &Context, predicate: CmpIPredicate) -> IntegerAttr {
    IntegerAttr::new(cx, Type::integer(cx, 64), predicate as u64)
}

pub fn signed_less(rw: &mut Rewriter<'_>) -> IntegerAttr {
    stored(rw, CmpIPredicate::Slt)
}

pub fn inverted(rw: &mut Rewriter<'_>, predicate: u64) -> Option<IntegerAttr> {
    Some(stored(rw, CmpIPredicate::from_value(predicate)?.inverted()))
}

pub fn no_flags(rw: &mut Rewriter<'_>) -> FlagsAttr {
    FlagsAttr::new(rw, Flags::NONE)
}

pub fn common_flags(rw: &mut Rewriter<'_>, inner: FlagsAttr, outer: FlagsAttr) -> FlagsAttr {
    FlagsAttr::new(rw, inner.value(rw) & outer.value(rw))
}

/// Whether this is an `index` that does not have the 64 bits in which it would be computed.
fn has_other_width(rw: &Rewriter<'_>, constant: TypedAttr) -> bool {
    constant.ty(rw).element_type_or_self(rw).is::<IndexType>(rw)
        && matches!(rw.insertion_point(), Some(InsertionPoint::Before(op)) if index_width::at(rw, op) != 64)
}

/// Defines the function that merges two constants, and the one that gives the flags which still hold afterwards.
macro_rules! merges {
    ($($constant:ident, $flags:ident: $operator:tt;)*) => {$(
        pub fn $constant(rw: &mut Rewriter<'_>, a: TypedAttr, b: TypedAttr) -> Option<TypedAttr> {
            if has_other_width(rw, a) {
                return None;
            }
            let merge = |[a, b]: [Bits; 2]| Some(&a $operator &b);
            arithmetic::map(rw, a.ty(rw), [*a, *b], merge)?.cast(rw)
        }

        pub fn $flags(
            rw: &mut Rewriter<'_>,
            a: TypedAttr,
            b: TypedAttr,
            inner: FlagsAttr,
            outer: FlagsAttr,
        ) -> FlagsAttr {
            let Some((a, b)) = uniform(rw, a).zip(uniform(rw, b)) else { return no_flags(rw) };
            let if_exact = |flag, read: fn(&Bits) -> BigInt| {
                let is_exact = read(&a) $operator read(&b) == read(&(&a $operator &b));
                if is_exact { flag } else { Flags::NONE }
            };
            let exact = if_exact(Flags::NSW, Bits::signed) | if_exact(Flags::NUW, Bits::unsigned);
            FlagsAttr::new(rw, inner.value(rw) & outer.value(rw) & exact)
        }
    )*};
}

merges! {
    sum, sum_flags: +;
    difference, difference_flags: -;
    product, product_flags: *;
}

/// For `(a - b) - x`. If `a - b` is below zero so is the whole, and the old ops gave poison under `nuw` too.
pub fn minuend_flags(
    rw: &mut Rewriter<'_>,
    a: TypedAttr,
    b: TypedAttr,
    inner: FlagsAttr,
    outer: FlagsAttr,
) -> FlagsAttr {
    let exact = difference_flags(rw, a, b, inner, outer).value(rw);
    FlagsAttr::new(rw, exact | (inner.value(rw) & outer.value(rw) & Flags::NUW))
}
