//! Marks on the stack, to which it can be cut back.

use crate::dialects::llvm::{StackSaveOp, stack_pointer};
use crate::{Builder, Operation, Result, Value};
#[cfg(feature = "memref")]
use crate::{
    InsertionPoint,
    dialects::{llvm::StackRestoreOp, memref::AllocaScopeOp},
    rewrite::{Match, require},
    types::UnrankedMemRefType,
};

/// The top of the stack, in the address space that the layout at `op` gives it.
pub(super) fn save(b: &mut Builder<'_>, op: Operation) -> Result<Value> {
    let pointer = *stack_pointer(b, op);
    Ok(StackSaveOp::build(b, pointer)?.res(b))
}

/// Moves the body of a scope before it, where `b` must be, and frees what that takes. It gives the results.
#[cfg(feature = "memref")]
pub(super) fn open_scope(b: &mut Builder<'_>, op: AllocaScopeOp) -> Match<Vec<Value>> {
    let body = op.body_region(b).single_block(b).ok_or("the body is not one block")?;
    let end = body.last_op(b).ok_or("the body has no end")?;
    let is_freed = |value: &Value| {
        value.ty(b).is::<UnrankedMemRefType>(b)
            && value.defining_op(b).is_some_and(|maker| op.contains(b, maker))
    };
    require(
        !end.operands(b).iter().any(is_freed),
        "it gives an unranked memref, whose descriptor is on the stack that it frees",
    )?;
    let top = save(b, *op)?;
    body.inline_at(b, InsertionPoint::Before(*op), &[]);
    let results = end.operands(b).to_vec();
    end.erase(b);
    StackRestoreOp::build(b, top)?;
    Ok(results)
}

/// Opens each `memref.alloca_scope` that holds control flow, since its one block has no room for branches.
#[cfg(all(feature = "memref", feature = "scf"))]
pub(super) fn open_scopes(cx: &mut crate::Context, root: Operation) {
    if !can_be_marked(cx) {
        return;
    }
    let scopes = root.walk(cx).skip(1).filter_map(|op| op.cast::<AllocaScopeOp>(cx));
    // From the inside out, so that control flow comes to lie in the next scope.
    for scope in scopes.collect::<Vec<_>>().into_iter().rev() {
        if scope.body_region(cx).operations(cx).any(|op| op.name(cx).starts_with("scf.")) {
            let rw = &mut crate::rewrite::Rewriter::before(cx, scope);
            // The conversion reports what is left in a scope that cannot be opened.
            _ = open_scope(rw, scope).and_then(|results| rw.replace(scope, results));
        }
    }
}

/// Whether the ops that mark the stack are registered.
#[cfg(all(feature = "memref", feature = "scf"))]
pub(super) fn can_be_marked(cx: &crate::Context) -> bool {
    cx.dialects().any(|name| name == "llvm")
}
