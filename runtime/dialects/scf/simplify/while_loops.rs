//! `while`. Its *body* is the region that runs after the test.

use super::*;
use crate::Definition;
use crate::dialects::arith::CmpIOp;
use crate::dialects::scf::{ConditionOp, terminator, types_of};
use crate::rewrite::{require, with_result_types};
use crate::types::IndexType;

fn test_of(cx: &Context, op: WhileOp) -> Match<ConditionOp> {
    Ok(terminator(cx, op.before(cx)).ok_or("there is no test")?)
}

/// Each value that the test forwards, and the argument of the body that receives it.
fn forwarded(cx: &Context, op: WhileOp, test: ConditionOp) -> Vec<(Value, Value)> {
    test.args(cx).iter().copied().zip(op.after(cx).arguments(cx).iter().copied()).collect()
}

pub(super) fn condition_in_body(op: WhileOp, rw: &mut Rewriter<'_>) -> Match {
    let test = test_of(rw, op)?;
    for (value, argument) in forwarded(rw, op, test) {
        if value == test.condition(rw) && !argument.is_unused(rw) {
            let known = boolean(rw, true)?;
            argument.replace_all_uses_with(rw, known);
        }
    }
    Ok(())
}

/// In the body, the comparison that the test made is known.
pub(super) fn comparison_in_body(op: WhileOp, rw: &mut Rewriter<'_>) -> Match {
    let test = test_of(rw, op)?;
    let made: CmpIOp = test.condition(rw).defined_by(rw).ok_or("the test compares nothing")?;
    let (predicate, operands) = (made.predicate(rw), [made.lhs(rw), made.rhs(rw)]);
    for (value, argument) in forwarded(rw, op, test) {
        let in_body = operands.map(|operand| if operand == value { argument } else { operand });
        let users = argument.users(rw).filter_map(|user| user.cast::<CmpIOp>(rw));
        for again in Vec::from_iter(users.filter(|user| user.operands(rw) == in_body)) {
            if !again.is_erased(rw)
                && [predicate, predicate.inverted()].contains(&again.predicate(rw))
            {
                let known = boolean(rw, again.predicate(rw) == predicate)?;
                rw.replace(again, [known])?;
            }
        }
    }
    Ok(())
}

/// If the test forwards its own arguments in another order, it forwards them in theirs.
pub(super) fn align_forwarded_arguments(op: WhileOp, rw: &mut Rewriter<'_>) -> Match {
    let (test, arguments) = (test_of(rw, op)?, op.before(rw).arguments(rw).to_vec());
    require(test.args(rw).len() == arguments.len() && test.args(rw) != arguments, "it is aligned")?;
    let mut is_taken = vec![false; arguments.len()];
    let place = |value: &Value| match value.definition(rw) {
        Definition::Argument(_, index) if arguments.get(index) == Some(value) => {
            (!std::mem::replace(&mut is_taken[index], true)).then_some(index)
        }
        _ => None,
    };
    let places: Option<Vec<_>> = test.args(rw).iter().map(place).collect();
    let places = places.ok_or("it forwards other values")?;

    test.set_args(rw, &arguments);
    let body = op.after(rw).single_block(rw).ok_or("there is no body")?;
    let (old, types, location) =
        (body.arguments(rw).to_vec(), types_of(rw, &arguments), op.location(rw));
    let new: Vec<_> = types.iter().map(|&ty| body.add_argument(rw, ty, location)).collect();
    old.iter().zip(&places).for_each(|(old, &place)| old.replace_all_uses_with(rw, new[place]));
    body.retain_arguments(rw, |index| index >= old.len());
    let aligned = with_result_types(rw, op, &types);
    let results: Vec<_> = places.into_iter().map(|place| aligned.result(rw, place)).collect();
    rw.replace(op, results)
}

/// What runs just before the test, and only if that will pass, can open the body instead.
pub(super) fn move_if_into_body(op: WhileOp, rw: &mut Rewriter<'_>) -> Match {
    let test = test_of(rw, op)?;
    let guard =
        test.previous(rw).and_then(|it| it.cast::<IfOp>(rw)).ok_or("no 'if' ends the test")?;
    require(guard.condition(rw) == test.condition(rw), "the conditions differ")?;
    require(does_nothing(rw, guard.else_region(rw)), "the else does something")?;
    let (then, before) = (guard.then_region(rw), op.before(rw));
    let body = op.after(rw).single_block(rw).ok_or("there is no body")?;
    let pairs = forwarded(rw, op, test);

    let mut values = test.args(rw).to_vec();
    let mut captured = then.captured_values(rw);
    captured.retain(|&value| !is_outside(rw, value, before));
    require(
        !captured.iter().any(|value| value.ty(rw).is::<IndexType>(rw))
            || !needs_symbols(rw, then.walk(rw)),
        "an argument of the body would be no affine symbol",
    )?;
    for &value in &captured {
        let (ty, location) = (value.ty(rw), value.location(rw));
        let argument = body.add_argument(rw, ty, location);
        replace_in(rw, then, value, argument);
    }
    let when_false = yielded(rw, guard.else_region(rw));
    let when_true = splice_body(rw, then, InsertionPoint::Start(body), &[])?;
    for (position, (value, argument)) in pairs.into_iter().enumerate() {
        if let Definition::Result(owner, index) = value.definition(rw)
            && owner == *guard
        {
            argument.replace_all_uses_with(rw, when_true[index]);
            values[position] = when_false[index];
        }
    }
    values.extend(captured);
    test.set_args(rw, &values);
    rw.erase(guard)?;

    let types = types_of(rw, &values);
    let wider = with_result_types(rw, op, &types);
    let results = wider.results(rw)[..op.results(rw).len()].to_vec();
    rw.replace(op, results)
}
