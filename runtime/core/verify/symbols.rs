//! Checks a symbol table, and the references made within it.

use std::convert::identity;
use std::ops::ControlFlow::{Break, Continue};

use super::{Screening, stop_at_error};
use crate::interfaces::{SymbolUserAttrInterface, SymbolUserOpInterface};
use crate::threads::MIN_OPERATIONS;
use crate::verify_state::Run;
use crate::{Context, Operation, Region, Result, Trait};

pub(super) fn verify(cx: &Context, table: Operation, screening: &Screening) -> Result {
    let &[region] = table.regions(cx) else {
        return Err(table.error(cx, "Operations with a 'SymbolTable' must have exactly one region"));
    };
    let &[block] = region.blocks(cx) else {
        return Err(table.error(cx, "Operations with a 'SymbolTable' must have exactly one block"));
    };
    for op in block.operations(cx) {
        if let Some(name) = op.symbol(cx)
            && let Some(first) = table.lookup(cx, name).filter(|&first| first != op)
        {
            let error = op
                .location(cx)
                .error(cx, format_args!("redefinition of symbol named '{}'", name.as_str(cx)));
            return Err(error.with_note(
                cx,
                first.location(cx),
                "see existing symbol definition here",
            ));
        }
    }
    // Only an error or a warning needs the walk, which finds them in MLIR's order.
    if screening.symbol_users().is_some_and(|users| pass_in_silence(cx, users)) {
        return Ok(());
    }
    verify_uses_under(cx, region, screening)
}

fn pass_in_silence(cx: &Context, users: &[Operation]) -> bool {
    let run = Run::current();
    let work = |ops: &[Operation]| {
        let (result, reports) =
            cx.capturing(|| run.join(|| ops.iter().try_for_each(|&op| verify_uses(cx, op))));
        if result.is_ok() && reports.is_empty() { Continue(()) } else { Break(()) }
    };
    match users.len() {
        ..MIN_OPERATIONS => work(users).is_continue(),
        _ => cx.read_side_by_side(users, work, identity).is_continue(),
    }
}

/// Checks the operations directly in `region`, and then those in their regions.
fn verify_uses_under(cx: &Context, region: Region, screening: &Screening) -> Result {
    let is_large = |region: &Region| region.parent_op(cx).is_some_and(|op| screening.is_large(op));
    if !is_large(&region) {
        return verify_uses_within(cx, &[region]);
    }
    let (run, ops) = (Run::current(), region.operations(cx).collect::<Vec<_>>());
    let mut nested = Vec::new();
    let work = |ops: &[Operation]| {
        let mut nested = Vec::new();
        run.join(|| verify_uses_of(cx, ops.iter().copied(), &mut nested)).map(|()| nested)
    };
    let take = |more: Result<Vec<_>>| stop_at_error(more.map(|more| nested.extend(more)));
    cx.read_side_by_side(&ops, work, take).break_value().map_or(Ok(()), Err)?;
    // MLIR takes the last region first.
    nested.reverse();
    let work = |regions: &[Region]| {
        run.join(|| match *regions {
            [only] if is_large(&only) => verify_uses_under(cx, only, screening),
            _ => verify_uses_within(cx, regions),
        })
    };
    cx.share_out(&nested, is_large, work, stop_at_error).break_value().map_or(Ok(()), Err)
}

fn verify_uses_within(cx: &Context, regions: &[Region]) -> Result {
    let mut pending: Vec<_> = regions.iter().rev().copied().collect();
    while let Some(region) = pending.pop() {
        verify_uses_of(cx, region.operations(cx), &mut pending)?;
    }
    Ok(())
}

/// Also adds the regions of `ops` to `nested`, unless those are tables.
fn verify_uses_of(
    cx: &Context,
    mut ops: impl Iterator<Item = Operation>,
    nested: &mut Vec<Region>,
) -> Result {
    ops.try_for_each(|op| {
        if !op.regions(cx).is_empty() && !op.has_trait(cx, Trait::SymbolTable) {
            nested.extend(op.regions(cx));
        }
        verify_uses(cx, op)
    })
}

#[inline]
fn verify_uses(cx: &Context, op: Operation) -> Result {
    if let Some(user) = op.interface::<dyn SymbolUserOpInterface>(cx) {
        user.verify_symbol_uses(cx)?;
    }
    let attributes = op.discardable_attributes(cx).iter();
    attributes
        .filter_map(|entry| entry.value.interface::<dyn SymbolUserAttrInterface>(cx))
        .try_for_each(|user| user.verify_symbol_uses(cx, op))
}
