//! Allocations, and their scopes.

use super::Memrefs;
use crate::dialects::memref::{AllocOp, AllocaOp, AllocaScopeOp, DeallocOp, ReallocOp, StoreOp};
use crate::dialects::shaped::rewriting::{Family, more_static_sizes};
use crate::dialects::simplify::bodies::replace_by_region;
use crate::dialects::simplify::canonicalizations;
use crate::dialects::simplify::repetition::may_repeat;
use crate::interfaces::FunctionOpInterface;
use crate::rewrite::{Match, Rewriter, require};
use crate::types::MemRefType;
use crate::{Context, Operation, Trait, Type, Value, Walk};

canonicalizations! {
    AllocOp: alloc_of_constant_size, unread_allocation;
    AllocaOp: alloca_of_constant_size, unread_allocation;
    AllocaScopeOp: needless_scope;
    ReallocOp: unread_reallocation;
}

/// `ty` with the constants among its `sizes` in its shape, and the sizes that are left.
pub(super) fn more_static(
    cx: &Context,
    ty: MemRefType,
    sizes: &[Value],
) -> Match<(Type, Vec<Value>)> {
    let (shape, sizes) = more_static_sizes(cx, ty.shape(cx), sizes)?;
    Ok((Memrefs::with_shape(cx, *ty, &shape).ok_or("the layout does not fit")?, sizes))
}

fn alloc_of_constant_size(op: AllocOp, rw: &mut Rewriter<'_>) -> Match {
    let (ty, sizes) = more_static(rw, op.memref_type(rw), op.dynamic_sizes(rw))?;
    op.set_dynamic_sizes(rw, &sizes);
    Memrefs::retype(rw, op, ty)
}

fn alloca_of_constant_size(op: AllocaOp, rw: &mut Rewriter<'_>) -> Match {
    let (ty, sizes) = more_static(rw, op.memref_type(rw), op.dynamic_sizes(rw))?;
    op.set_dynamic_sizes(rw, &sizes);
    Memrefs::retype(rw, op, ty)
}

/// The users of `memref`, if they only write and free it.
fn blind_users(cx: &Context, memref: Value) -> Match<Vec<Operation>> {
    let is_blind = |user: Operation| {
        user.is::<DeallocOp>(cx)
            || user.cast::<StoreOp>(cx).is_some_and(|store| store.value(cx) != memref)
    };
    require(memref.users(cx).all(is_blind), "the memory may be read")?;
    Ok(memref.users(cx).collect())
}

fn unread_allocation(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    blind_users(rw, op.result(rw, 0))?.into_iter().try_for_each(|user| rw.erase(user))?;
    rw.erase(op)
}

/// What freed the new buffer frees the old one.
fn unread_reallocation(op: ReallocOp, rw: &mut Rewriter<'_>) -> Match {
    let source = op.source(rw);
    for user in blind_users(rw, op.result(rw))? {
        match user.cast::<DeallocOp>(rw) {
            Some(dealloc) => dealloc.set_memref(rw, source),
            None => rw.erase(user)?,
        }
    }
    rw.erase(op)
}

/// Whether `op` itself may take from the stack.
fn may_take_stack(cx: &Context, op: Operation) -> bool {
    op.takes_stack(cx)
        || !op.has_trait(cx, Trait::RecursiveMemoryEffects) && op.memory_effects(cx).is_none()
}

fn needless_scope(op: AllocaScopeOp, rw: &mut Rewriter<'_>) -> Match {
    // A loop counts as a scope, but once it is lowered to branches it frees nothing.
    let trusts_loops = !may_repeat(rw, *op);
    let taker = op.visit(rw, |inner| {
        let is_scope = inner.is::<AllocaScopeOp>(rw)
            || (trusts_loops && inner.has_trait(rw, Trait::AutomaticAllocationScope));
        match inner == *op {
            true => Walk::Advance,
            false if may_take_stack(rw, inner) => Walk::Stop,
            false if is_scope => Walk::Skip,
            false => Walk::Advance,
        }
    });
    let ends_function = op
        .parent_op(rw)
        .is_some_and(|parent| parent.interface::<dyn FunctionOpInterface>(rw).is_some())
        && op.next(rw).is_some_and(|next| next.has_trait(rw, Trait::ReturnLike));
    require(taker.is_none() || ends_function, "it may free something")?;
    replace_by_region(rw, *op, op.body_region(rw), &[])
}
