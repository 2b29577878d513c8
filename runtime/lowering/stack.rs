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
