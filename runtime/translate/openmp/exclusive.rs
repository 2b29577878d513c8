//! The regions that one thread runs, or one at a time.

use super::libomp::{self, Ending};
use super::*;

pub fn critical(t: &mut Translator<'_>, op: CriticalOp) -> Result {
    let (cx, name) = (t.cx(), op.name(t.cx()));
    let declaration = name.and_then(|name| op.resolve_symbol_as::<CriticalDeclareOp>(cx, name));
    // Names that are not UTF-8 must stay apart.
    let bytes = name.map_or(&[][..], |name| name.identifier(cx).as_bytes(cx));
    let spelled =
        str::from_utf8(bytes).map_or_else(|_| bytes.escape_ascii().to_string(), Into::into);
    let lock = libomp::lock(t, &spelled);
    match declaration.and_then(|it| it.clauses(cx).hint.hint).filter(|&hint| hint != 0) {
        Some(hint) => {
            let hint = t.integer(32, hint);
            libomp::tell(t, "critical_with_hint", &[lock, hint]);
        }
        None => libomp::tell(t, "critical", &[lock]),
    }
    inline(t, op.region(cx), &[])?;
    libomp::tell(t, "end_critical", &[lock]);
    Ok(())
}

/// Runs `body` on the thread that `__kmpc_NAME` chooses.
fn on_one_thread(
    t: &mut Translator<'_>,
    name: &str,
    arguments: &[IrValue],
    body: impl FnOnce(&mut Translator<'_>) -> Result,
) -> Result {
    let is_chosen = libomp::ask(t, name, arguments);
    unless_zero(t, is_chosen, |t| body(t).map(|()| libomp::tell(t, &format!("end_{name}"), &[])))
}

pub fn master(t: &mut Translator<'_>, op: MasterOp) -> Result {
    on_one_thread(t, "master", &[], |t| inline(t, op.region(t.cx()), &[]).map(drop))
}

pub fn masked(t: &mut Translator<'_>, op: MaskedOp) -> Result {
    let (cx, first) = (t.cx(), t.integer(32, 0));
    let MaskedOperands { filter } = op.clauses(cx);
    let thread = filter.filtered_thread_id.map_or(Ok(first), |thread| t.value(thread))?;
    let thread = resize(t, "sext", thread, 32);
    on_one_thread(t, "masked", &[thread], |t| inline(t, op.region(cx), &[]).map(drop))
}

pub fn single(t: &mut Translator<'_>, op: SingleOp) -> Result {
    let cx = t.cx();
    let SingleOperands { allocate, copyprivate, nowait, private } = op.clauses(cx);
    refuse_clause(cx, *op, "allocate", allocate)?;
    // Only one thread would come to it.
    refuse_clause(cx, *op, "private_barrier", private.private_needs_barrier)?;

    let (no, yes) = (t.integer(32, 0), t.integer(32, 1));
    let was_chosen = spill(t, no);
    on_one_thread(t, "single", &[], |t| {
        t.store(yes, was_chosen);
        data::with_private(t, &op, |t, copies| inline(t, op.region(cx), copies).map(drop))
    })?;
    // Each of these ends in a barrier.
    for (&variable, function) in
        copyprivate.copyprivate_vars.iter().zip(&copyprivate.copyprivate_syms)
    {
        let (size, function) = (t.integer(64, 0), t.address(function.leaf(cx).as_str(cx)));
        let arguments = [size, t.value(variable)?, function, t.load(no.ty(), was_chosen)];
        libomp::tell(t, "copyprivate", &arguments);
    }
    if copyprivate.copyprivate_vars.is_empty() && Ending::of(nowait) == Ending::Wait {
        libomp::barrier(t);
    }
    Ok(())
}
