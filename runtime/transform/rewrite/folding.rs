//! Replacing an op by what it folds to.

use opgen_core::{Attribute, Context, Diagnostic, Operation, Severity, Trait, Value};
use smallvec::SmallVec;

use super::{FoldResult, Match, Rewriter, is_tracing};

/// Replaces `op` by what it [folds](Operation::fold) to, or else moves the constants of a commutative op to the right.
/// It says whether it changed anything.
pub fn fold(cx: &mut Context, op: Operation) -> bool {
    // A constant folds to itself.
    if op.has_trait(cx, Trait::ConstantLike) {
        return false;
    }
    if !op.can_fold(cx) && !op.has_trait(cx, Trait::Commutative) {
        return false;
    }
    let mut constants = SmallVec::<[_; 4]>::new();
    op.operands(cx).iter().for_each(|operand| constants.push(operand.constant(cx)));
    let is_replaced = op.fold(cx, &constants).is_some_and(|folded| {
        let outcome =
            cx.transaction(|cx| replace(&mut Rewriter::before(cx, op), op, folded.results()));
        if let Err(why) = &outcome
            && is_tracing(cx)
        {
            let message = format!("the fold of '{}' is dropped: {why}", op.name(cx));
            cx.report(Diagnostic::new(cx, Severity::Remark, op.location(cx), message));
        }
        outcome.is_ok()
    });
    is_replaced || (op.has_trait(cx, Trait::Commutative) && sort_operands(cx, op, &constants))
}

fn replace(rw: &mut Rewriter<'_>, op: Operation, results: &[FoldResult]) -> Match {
    let mut values = SmallVec::<[Value; 2]>::new();
    for (index, &result) in results.iter().enumerate() {
        values.push(match result {
            FoldResult::Value(value) => value,
            FoldResult::Constant(constant) => {
                let ty = op.result(rw, index).ty(rw);
                rw.constant_for(op, constant, ty)
                    .ok_or("the dialect has no constant of that value and type")?
            }
        });
    }
    rw.replace(op, values)
}

fn sort_operands(cx: &mut Context, op: Operation, constants: &[Option<Attribute>]) -> bool {
    // Operands of several groups would change their group.
    if constants.is_sorted_by_key(Option::is_some)
        || op.attribute(cx, "operandSegmentSizes").is_some()
    {
        return false;
    }
    let mut operands: SmallVec<[_; 4]> = op.operands(cx).iter().copied().zip(constants).collect();
    operands.sort_by_key(|(_, constant)| constant.is_some());
    let keeps_types = op.operand_types(cx).eq(operands.iter().map(|it| it.0.ty(cx)));
    let sort = |cx: &mut Context| {
        for (index, (operand, _)) in operands.into_iter().enumerate() {
            op.set_operand(cx, index, operand);
        }
        if keeps_types { Ok(()) } else { op.verify_constraints(cx) }
    };
    cx.transaction(sort).is_ok()
}
