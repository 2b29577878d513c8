//! Folds of `select`.

use crate::arithmetic;
use crate::attributes::DenseElementsAttr;
use crate::dialects::arith::*;
use crate::dialects::simplify::folds;
use crate::rewrite::{Constants, Folded};

folds! {
    SelectOp => |op, cx, constants| {
        chosen(op, cx, constants).map(Folded::from).or_else(|| blended(op, cx, constants))
    };
}

/// The operand that the result always is.
fn chosen(op: SelectOp, cx: &Context, constants: Constants<'_>) -> Option<Value> {
    let (condition, yes, no) = (op.condition(cx), op.true_value(cx), op.false_value(cx));
    let bit = |index: usize| arithmetic::uniform::<bool>(cx, constants.all()[index]?);
    let is_poison =
        |index: usize| constants.all()[index].is_some_and(|it| arithmetic::is_poison(cx, it));
    if yes == no || bit(0) == Some(true) {
        return Some(yes);
    }
    if bit(0) == Some(false) || is_poison(1) {
        return Some(no);
    }
    if is_poison(2) {
        return Some(yes);
    }
    if (bit(1), bit(2)) == (Some(true), Some(false)) && condition.ty(cx) == yes.ty(cx) {
        return Some(condition);
    }
    // Where the two are equal, it does not matter which is chosen.
    let comparison: CmpIOp = condition.defined_by(cx)?;
    let compared = [comparison.lhs(cx), comparison.rhs(cx)];
    match comparison.predicate(cx) {
        _ if compared != [yes, no] && compared != [no, yes] => None,
        CmpIPredicate::Eq => Some(no),
        CmpIPredicate::Ne => Some(yes),
        _ => None,
    }
}

/// The elements that a constant mask picks from two constants.
fn blended(op: SelectOp, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
    let dense = |index: usize| constants.all()[index]?.cast::<DenseElementsAttr>(cx);
    let (mask, yes, no) = (dense(0)?, dense(1)?, dense(2)?);
    let pairs = yes.values(cx).zip(no.values(cx));
    let picks =
        mask.integers(cx)?.zip(pairs).map(|(bit, (yes, no))| if bit != 0 { yes } else { no });
    let ty = op.result(cx).ty(cx).cast::<ShapedType>(cx)?;
    DenseElementsAttr::try_new(cx, ty, &picks.collect::<Vec<_>>()).ok().map(Folded::from)
}
