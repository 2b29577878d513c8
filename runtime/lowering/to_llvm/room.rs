//! How many bytes elements and descriptors take, which only the target knows.

use super::descriptor::ranked_type;
use crate::dialects::llvm::{
    AddOp, AllocaOp, ConstantOp, GEPOp, LLVMPointerType, MulOp, PtrToIntOp, ZeroOp,
};
use crate::{Builder, Result, Type, Value};

/// The bytes that `count` values of type `element` take on the target, in the type of `count`.
pub(super) fn bytes_of(b: &mut Builder<'_>, element: Type, count: Value) -> Result<Value> {
    let null = ZeroOp::build(b, *LLVMPointerType::generic(b))?.res(b);
    let end = GEPOp::build_indexed(b, element, null, &[count.into()])?.res(b);
    Ok(PtrToIntOp::build(b, count.ty(b), end)?.res(b))
}

/// The bytes that the descriptor of a memref of this `rank` takes, if its pointers are of type `pointer`.
pub(super) fn descriptor_bytes(b: &mut Builder<'_>, pointer: Type, rank: Value) -> Result<Value> {
    let index = rank.ty(b);
    let [one, two] = [ConstantOp::integer(b, index, 1)?, ConstantOp::integer(b, index, 2)?];
    let head = bytes_of(b, ranked_type(b, pointer, index, 0), one)?;
    let count = MulOp::build(b, rank, two)?.res(b);
    let lists = bytes_of(b, index, count)?;
    Ok(AddOp::build(b, head, lists)?.res(b))
}

/// Room on the stack for a descriptor of so many `bytes`.
pub(super) fn reserve(b: &mut Builder<'_>, bytes: Value) -> Result<Value> {
    let room = AllocaOp::build(b, *LLVMPointerType::generic(b), bytes, Type::integer(b, 8))?;
    room.set_alignment(b, Some(16));
    Ok(room.res(b))
}
