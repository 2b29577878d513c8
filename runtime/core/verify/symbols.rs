//! Checks a symbol table, and the references made within it.

use smallvec::{SmallVec, smallvec};

use crate::interfaces::{SymbolUserAttrInterface, SymbolUserOpInterface};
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
    let mut pending: SmallVec<[Region; 8]> = smallvec![region];
    while let Some(region) = pending.pop() {
        region.operations(cx).try_for_each(|op| {
            if !op.regions(cx).is_empty() && !op.has_trait(cx, Trait::SymbolTable) {
                pending.extend(op.regions(cx).iter().copied());
            }
            verify_uses(cx, op)
        })?;
    }
    Ok(())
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
