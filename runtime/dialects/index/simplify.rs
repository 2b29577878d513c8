//! Folds, each of which is right whether an `index` has 32 bits or 64, and under the data layout. The
//! rules are in `IndexRules.td`.

use std::cmp::Ordering;

use super::{
    AddOp, AndOp, BoolConstantOp, CastSOp, CastUOp, CeilDivSOp, CeilDivUOp, CmpOp, ConstantOp,
    DivSOp, DivUOp, FloorDivSOp, IndexCmpPredicate, IndexDialect, MaxSOp, MaxUOp, MinSOp, MinUOp,
    MulOp, OrOp, RemSOp, RemUOp, ShlOp, ShrSOp, ShrUOp, SubOp, XOrOp,
};
use crate::arithmetic::{Bits, Element, element_width};
use crate::attributes::{BoolAttr, IntegerAttr};
use crate::dialects::simplify::{index_width, integer_predicates};
use crate::rewrite::{Constants, Fold, FoldResult, Folded, MaterializeConstant, Rewriter};
use crate::types::IndexType;
use crate::{Attribute, Builder, Context, Operation, Type, Value, match_view};

/// The width besides 64 at which a fold of `op` must hold.
fn other_width(cx: &Context, op: Operation) -> u32 {
    Some(index_width::at(cx, op)).filter(|&width| width != 64).unwrap_or(32)
}

impl MaterializeConstant for IndexDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        if let Some(flag) = value.cast::<BoolAttr>(builder) {
            return Some(BoolConstantOp::build(builder, flag.value(builder)).ok()?.result(builder));
        }
        let number = value.cast::<IntegerAttr>(builder).filter(|_| ty.is::<IndexType>(builder))?;
        Some(ConstantOp::build(builder, number.wrapping_i64(builder)).ok()?.result(builder))
    }
}

fn bits(cx: &Context, constant: Option<Attribute>) -> Option<Bits> {
    Bits::from_attribute(cx, constant?)
}

/// The constant that `compute` gives at 64 bits, if that stands for what it gives at the other width.
fn at_both_widths(
    cx: &Context,
    op: Operation,
    constants: Constants<'_>,
    compute: fn(&Bits, &Bits) -> Option<Bits>,
) -> Option<Folded> {
    let &[lhs, rhs] = constants.all() else { return None };
    let (lhs, rhs) = (bits(cx, lhs)?, bits(cx, rhs)?);
    let other = other_width(cx, op);
    let [narrow, wide] = [other, 64].map(|width| compute(&lhs.sext(width), &rhs.sext(width)));
    let wide = wide.filter(|wide| Some(wide.sext(other)) == narrow)?;
    wide.to_attribute(cx, Type::index(cx)).map(Folded::from)
}

/// `op => compute`, and for each `number: side`, that side is the result if the right one is that number.
macro_rules! binary_folds {
    ($($op:ty => $compute:expr $(, $number:literal: $side:ident)*;)*) => {$(
        impl Fold for $op {
            fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
                $(if bits(cx, constants.get(cx, Self::rhs)) == Some(Bits::new(64, $number)) {
                    return Some(self.$side(cx).into());
                })*
                at_both_widths(cx, **self, constants, $compute)
            }
        }
    )*};
}

fn pick(a: &Bits, b: &Bits, takes_first: bool) -> Option<Bits> {
    Some(if takes_first { a } else { b }.clone())
}

binary_folds! {
    AddOp => |a, b| Some(a + b), 0: lhs;
    SubOp => |a, b| Some(a - b), 0: lhs;
    MulOp => |a, b| Some(a * b), 1: lhs, 0: rhs;
    AndOp => |a, b| Some(a & b);
    OrOp => |a, b| Some(a | b);
    XOrOp => |a, b| Some(a ^ b);
    DivSOp => Bits::sdiv;
    DivUOp => Bits::udiv;
    CeilDivSOp => Bits::sdiv_ceil;
    CeilDivUOp => Bits::udiv_ceil;
    FloorDivSOp => Bits::sdiv_floor;
    RemSOp => Bits::srem;
    RemUOp => Bits::urem;
    ShlOp => Bits::shl;
    ShrSOp => Bits::ashr;
    ShrUOp => Bits::lshr;
    MaxSOp => |a, b| pick(a, b, a.cmp_signed(b).is_gt());
    MaxUOp => |a, b| pick(a, b, a.cmp_unsigned(b).is_gt());
    MinSOp => |a, b| pick(a, b, a.cmp_signed(b).is_lt());
    MinUOp => |a, b| pick(a, b, a.cmp_unsigned(b).is_lt());
}

/// What the op of `result` folds to if its operands are `a` and `b`.
pub(super) fn merged(
    rw: &mut Rewriter<'_>,
    result: Value,
    a: IntegerAttr,
    b: IntegerAttr,
) -> Option<IntegerAttr> {
    match result.defining_op(rw)?.fold(rw, &[Some(*a), Some(*b)])?.results() {
        [FoldResult::Constant(both)] => both.cast(rw),
        _ => None,
    }
}

integer_predicates!(IndexCmpPredicate);

fn order(a: &Bits, b: &Bits, is_signed: bool) -> Ordering {
    if is_signed { a.cmp_signed(b) } else { a.cmp_unsigned(b) }
}

/// A constant that `value` is no less than, or no greater than: the constant, that order, and whether it is signed.
fn limit(cx: &Context, value: Value) -> Option<(Bits, Ordering, bool)> {
    let op = value.defining_op(cx)?;
    let (side, is_signed) = match_view!(
        cx,
        match op {
            MaxSOp(_) => (Ordering::Greater, true),
            MaxUOp(_) => (Ordering::Greater, false),
            MinSOp(_) => (Ordering::Less, true),
            MinUOp(_) => (Ordering::Less, false),
            _ => return None,
        }
    );
    Some((bits(cx, op.operand(cx, 1).constant(cx))?, side, is_signed))
}

impl Fold for CmpOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let predicate = self.pred(cx);
        if self.lhs(cx) == self.rhs(cx) {
            return Some(BoolAttr::new(cx, predicate.holds(Ordering::Equal)).into());
        }
        // The left side is `near`, or anything beyond it on that `side`.
        let rhs = bits(cx, constants.get(cx, Self::rhs))?;
        let (near, side, is_signed) = match bits(cx, constants.get(cx, Self::lhs)) {
            Some(lhs) => (lhs, Ordering::Equal, predicate.is_signed()),
            None => limit(cx, self.lhs(cx))?,
        };
        let [narrow, wide] = [other_width(cx, **self), 64].map(|width| {
            let (near, rhs) = (near.sext(width), rhs.sext(width));
            // Among numbers whose sign bit is clear, the two orders are one.
            let is_small = side.is_gt() == is_signed && !near.is_negative() && !rhs.is_negative();
            let is_in_order =
                predicate.is_equality() || is_signed == predicate.is_signed() || is_small;
            let nearest = order(&near, &rhs, is_signed);
            let farthest = if side.is_eq() { nearest } else { side };
            let passed = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
            let mut passed = passed
                .filter(|order| (nearest.min(farthest)..=nearest.max(farthest)).contains(order));
            let verdict = predicate.holds(nearest);
            (is_in_order && passed.all(|order| predicate.holds(order) == verdict))
                .then_some(verdict)
        });
        Some(BoolAttr::new(cx, wide.filter(|_| narrow == wide)?).into())
    }
}

fn fold_cast(
    cx: &Context,
    op: Operation,
    constants: Constants<'_>,
    resize: fn(&Bits, u32) -> Bits,
) -> Option<Folded> {
    let (input, ty) = (bits(cx, constants.all()[0])?, op.result(cx, 0).ty(cx));
    let output = resize(&input, element_width(cx, ty)?);
    let other = other_width(cx, op);
    let is_same_at_both = match ty.is::<IndexType>(cx) {
        true => resize(&input, other) == output.sext(other),
        false => resize(&input.sext(other), output.width()) == output,
    };
    output.to_attribute(cx, ty).filter(|_| is_same_at_both).map(Folded::from)
}

impl Fold for CastSOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        fold_cast(cx, **self, constants, Bits::sext)
    }
}

impl Fold for CastUOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        fold_cast(cx, **self, constants, Bits::zext)
    }
}
