//! What loops have to do with the `tensor` dialect. They work without it, and so know its ops by name alone.

use super::*;
use crate::dialects::scf::types_of;
use crate::interfaces::LoopLikeOpInterface;
use crate::rewrite::{require, with_result_types};
use crate::types::RankedTensorType;
use crate::{Block, Definition};

fn is_named(cx: &Context, op: Operation, name: &str) -> bool {
    op.is_registered(cx) && op.name(cx) == name
}

pub(super) fn is_insert(cx: &Context, op: Operation) -> bool {
    is_named(cx, op, "tensor.parallel_insert_slice")
}

/// Makes the write of one thread to `destination`, and gives the new tensor.
pub(super) fn insert_in_sequence(
    rw: &mut Rewriter<'_>,
    write: Operation,
    destination: Value,
) -> Value {
    let mut operands = write.operands(rw).to_vec();
    operands[1] = destination;
    let mut state = rw.state("tensor.insert_slice");
    state
        .add_operands(operands)
        .add_results([destination.ty(rw)])
        .add_attributes(write.attributes(rw));
    rw.create(state).result(rw, 0)
}

fn cast(rw: &mut Rewriter<'_>, value: Value, ty: Type) -> Value {
    let mut state = rw.state("tensor.cast");
    state.add_operands([value]).add_results([ty]);
    rw.create(state).result(rw, 0)
}

/// What `value` is a cast of, if that cast only forgets sizes.
fn before_forgetting(cx: &Context, value: Value) -> Option<Value> {
    let source =
        value.defining_op(cx).filter(|&it| is_named(cx, it, "tensor.cast"))?.operand(cx, 0);
    let (from, to) =
        (source.ty(cx).cast::<RankedTensorType>(cx)?, value.ty(cx).cast::<RankedTensorType>(cx)?);
    let mut sizes = from.shape(cx).iter().zip(to.shape(cx));
    let forgets = sizes.all(|(from, to)| from == to || *to == crate::types::ShapedType::DYNAMIC);
    (forgets && from != to && from.encoding(cx) == to.encoding(cx)).then_some(source)
}

/// Makes the loop `op` carry `source` at `index`, with casts to the old type for all who used that but `is_exempt`.
fn carry(
    rw: &mut Rewriter<'_>,
    op: Operation,
    (body, argument): (Block, Value),
    (index, source): (usize, Value),
    is_exempt: impl Fn(&Context, crate::Use) -> bool,
) -> Match {
    let (old_type, mut types) = (argument.ty(rw), types_of(rw, op.results(rw)));
    types[index] = source.ty(rw);
    let uses: Vec<_> = argument.uses(rw).iter().copied().filter(|&it| !is_exempt(rw, it)).collect();
    argument.set_type(rw, types[index]);
    let inside = cast(&mut rw.nested(InsertionPoint::Start(body)), argument, old_type);
    uses.into_iter().for_each(|it| it.user().set_operand(rw, it.index(), inside));

    let first_carried = op.operands(rw).len() - types.len();
    op.set_operand(rw, first_carried + index, source);
    let mut results = with_result_types(rw, op, &types).results(rw).to_vec();
    results[index] = cast(rw, results[index], old_type);
    rw.replace(op, results)
}

/// The first of `initial` that a cast has made less exact, with its index.
fn first_forgetful(cx: &Context, initial: &[Value]) -> Match<(usize, Value)> {
    let mut sources = initial.iter().map(|&value| before_forgetting(cx, value)).enumerate();
    Ok(sources.find_map(|(index, source)| Some((index, source?))).ok_or("no cast forgets sizes")?)
}

/// The threads write into a shared output, so it keeps its sizes. A tensor that `for` carries need not.
pub(super) fn share_exact_outputs(op: ForallOp, rw: &mut Rewriter<'_>) -> Match {
    let (index, source) = first_forgetful(rw, op.outputs(rw))?;
    let body = op.region(rw).single_block(rw).ok_or("there is no body")?;
    let (argument, end) = (op.carried_arguments(rw)[index], body.last_op(rw));
    let mut writers = argument.users(rw).filter(|user| user.parent_op(rw) == end);
    require(writers.all(|user| is_insert(rw, user)), "an unknown op writes it")?;
    drop(writers);
    carry(rw, *op, (body, argument), (index, source), |cx, it| {
        is_insert(cx, it.user()) && it.index() == 1
    })
}

/// Carries the more exact tensor, if the body keeps its sizes.
pub(super) fn carry_exact_tensors(op: ForOp, rw: &mut Rewriter<'_>) -> Match {
    let body = op.region(rw).single_block(rw).ok_or("there is no body")?;
    let end = body.last_op(rw).ok_or("there is no yield")?;
    let candidates = op.init_args(rw).iter().zip(op.carried_arguments(rw)).enumerate();
    let mut candidates = candidates.filter_map(|(index, (&initial, &argument))| {
        let source = before_forgetting(rw, initial)?;
        keeps_sizes(rw, end.operand(rw, index), argument, source.ty(rw))
            .then_some((index, argument, source))
    });
    let (index, argument, source) = candidates.next().ok_or("no cast forgets sizes that stay")?;
    let (next, ty) = (end.operand(rw, index), source.ty(rw));
    let exact = cast(&mut rw.nested(InsertionPoint::Before(end)), next, ty);
    end.set_operand(rw, index, exact);
    carry(rw, *op, (body, argument), (index, source), |_, _| false)
}

/// Whether `value` has the sizes of `argument`, which are those of `exact`: it is that with some elements replaced.
fn keeps_sizes(cx: &Context, mut value: Value, argument: Value, exact: Type) -> bool {
    loop {
        value = match value.defining_op(cx) {
            _ if value == argument || value.ty(cx) == exact => return true,
            Some(op) if is_named(cx, op, "tensor.cast") => op.operand(cx, 0),
            Some(op)
                if is_named(cx, op, "tensor.insert") || is_named(cx, op, "tensor.insert_slice") =>
            {
                op.operand(cx, 1)
            }
            _ => return false,
        };
    }
}

/// A result of `forall` has the sizes of its output.
pub(super) fn measure_outputs(op: ForallOp, rw: &mut Rewriter<'_>) -> Match {
    let uses = op.results(rw).iter().flat_map(|result| result.uses(rw));
    let sizes: Vec<_> =
        uses.map(|it| it.user()).filter(|&it| is_named(rw, it, "tensor.dim")).collect();
    for size in sizes {
        if let Definition::Result(_, index) = size.operand(rw, 0).definition(rw) {
            let output = op.outputs(rw)[index];
            size.set_operand(rw, 0, output);
        }
    }
    Ok(())
}
