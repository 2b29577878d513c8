//! `omp.parallel`, whose region becomes a function that libomp runs on each thread.

use super::libomp::{self, Ending};
use super::reduction::Team;
use super::*;
use crate::Value;
use crate::dialects::llvm::AddressOfOp;

pub fn parallel(t: &mut Translator<'_>, op: ParallelOp) -> Result {
    let cx = t.cx();
    // The pattern names every clause, so that a new one cannot be overlooked.
    let ParallelOperands { allocate, r#if, num_threads, private, proc_bind, reduction } =
        op.clauses(cx);
    refuse_clause(cx, *op, "allocate", allocate)?;

    let shared =
        [op.region(cx).captured_values(cx), private.private_vars, reduction.reduction_vars];
    let (body, argument) = outline(t, &shared.concat(), |t| {
        data::with_copies(t, &op, Team::All(Ending::Wait), |t, copies| {
            inline(t, op.region(cx), copies).map(drop)
        })
    })?;

    if let Some(count) = num_threads.num_threads {
        let count = t.value(count)?;
        let count = resize(t, "sext", count, 32);
        libomp::tell(t, "push_num_threads", &[count]);
    }
    if let Some(kind) = proc_bind.proc_bind_kind {
        let policy = match kind {
            ClauseProcBindKind::Primary | ClauseProcBindKind::Master => 2,
            ClauseProcBindKind::Close => 3,
            ClauseProcBindKind::Spread => 4,
        };
        let policy = t.integer(32, policy);
        libomp::tell(t, "push_proc_bind", &[policy]);
    }
    let (ident, one) = (libomp::ident(t, 0), t.integer(32, 1));
    let condition = r#if.if_expr.map_or(Ok(one), |condition| t.value(condition))?;
    let condition = resize(t, "zext", condition, 32);
    libomp::call(t, None, "__kmpc_fork_call_if", &[ident, one, body, condition, argument]);
    Ok(())
}

/// Makes a function of what `body` writes, in which the `shared` values are known. Gives that function, and the
/// argument through which it gets them.
fn outline(
    t: &mut Translator<'_>,
    shared: &[Value],
    body: impl FnOnce(&mut Translator<'_>) -> Result,
) -> Result<(IrValue, IrValue)> {
    let pairs = shared.iter().copied().zip(t.values(shared)?);
    let (constants, variables): (Vec<_>, Vec<_>) =
        pairs.partition(|&(value, it)| it.is_constant() && is_same_for_all_threads(t.cx(), value));
    let (variables, fields): (Vec<Value>, Vec<_>) = variables.into_iter().unzip();
    if let Some(at) = fields.iter().position(|it| !can_pack(t.cx(), it.ty())) {
        let message = "a team of threads uses this value, which cannot be put in memory for them";
        return Err(variables[at].location(t.cx()).error(t.cx(), message));
    }
    let (argument, types) = (pack(t, &fields), Vec::from_iter(fields.iter().map(|it| it.ty())));

    // The first two parameters are numbers of the thread.
    let function =
        t.define_function("omp.parallel", libomp::callback(t.cx(), 3), |t, parameters| {
            let fields = unpack(t, parameters[2], &types);
            for (value, translated) in variables.into_iter().zip(fields).chain(constants) {
                t.bind(value, translated);
            }
            body(t).map(|()| t.ret(None))
        })?;
    Ok((function, argument))
}

/// Whether a constant is known not to be made from the address of a `thread_local`.
fn is_same_for_all_threads(cx: &Context, constant: Value) -> bool {
    let mut parts = vec![constant];
    // One of many parts is as well passed along.
    for _ in 0..64 {
        let Some(part) = parts.pop() else { return true };
        match part.defining_op(cx) {
            Some(op) if !op.cast::<AddressOfOp>(cx).is_some_and(|it| it.is_per_thread(cx)) => {
                parts.extend(op.operands(cx));
            }
            _ => return false,
        }
    }
    false
}
