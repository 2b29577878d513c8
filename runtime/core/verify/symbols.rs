//! Checks a symbol table, and the references made within it.

use std::ops::ControlFlow;

use crate::interfaces::{SymbolUserAttrInterface, SymbolUserOpInterface};
use crate::verifying::Run;
use crate::{Context, Operation, Region, Result, Trait};

pub(super) fn verify(cx: &Context, table: Operation) -> Result {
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
    let mut nested = Vec::new();
    verify_uses_in(cx, region, &mut nested)?;
    // MLIR takes the last region first.
    nested.reverse();
    if nested.len() < 2 || !cx.is_worth_threads(nested.iter().flat_map(|it| it.operations(cx))) {
        return verify_uses_within(cx, &nested);
    }
    let run = Run::current();
    let work = |regions: &[Region]| run.join(|| verify_uses_within(cx, regions));
    let stop_at_error =
        |result: Result| result.map_or_else(ControlFlow::Break, ControlFlow::Continue);
    cx.read_side_by_side(&nested, work, stop_at_error).break_value().map_or(Ok(()), Err)
}

fn verify_uses_within(cx: &Context, regions: &[Region]) -> Result {
    let mut pending: Vec<_> = regions.iter().rev().copied().collect();
    while let Some(region) = pending.pop() {
        verify_uses_in(cx, region, &mut pending)?;
    }
    Ok(())
}

/// Checks the operations directly in `region`, and adds their regions to `nested` unless those are tables.
fn verify_uses_in(cx: &Context, region: Region, nested: &mut Vec<Region>) -> Result {
    region.operations(cx).try_for_each(|op| {
        if !op.regions(cx).is_empty() && !op.has_trait(cx, Trait::SymbolTable) {
            nested.extend(op.regions(cx));
        }
        verify_uses(cx, op)
    })
}

fn verify_uses(cx: &Context, op: Operation) -> Result {
    if let Some(user) = op.interface::<dyn SymbolUserOpInterface>(cx) {
        user.verify_symbol_uses(cx)?;
    }
    let attributes = op.discardable_attributes(cx).iter();
    attributes
        .filter_map(|entry| entry.value.interface::<dyn SymbolUserAttrInterface>(cx))
        .try_for_each(|user| user.verify_symbol_uses(cx, op))
}
