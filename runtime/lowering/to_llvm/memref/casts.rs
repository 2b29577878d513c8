//! The same elements under another type.

use super::emitter::Emitter;
use crate::Value;
use crate::dialects::llvm;
use crate::dialects::memref::{CastOp, DistinctObjectsOp, MemorySpaceCastOp};
use crate::lowering::to_llvm::room::{bytes_of, descriptor_bytes, reserve};
use crate::rewrite::Match;
use crate::types::MemRefType;

/// The rank of an operand, and the address of its ranked descriptor. That of a ranked one is put on the stack.
pub fn as_unranked(e: &mut Emitter<'_, '_>, operand: Value) -> Match<[Value; 2]> {
    let Some(ty) = operand.ty(e.b).cast::<MemRefType>(e.b) else { return e.unranked(operand) };
    // The descriptors that a copy makes end with it. That of a cast may be kept, by a callee too.
    let is_brief = e.op.results(e.b).is_empty();
    let address = e.spill(e.value(operand), is_brief)?;
    Ok([e.number(ty.shape(e.b).len() as i64)?, address])
}

pub fn cast(op: CastOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (source, to) = (op.source(e.b), *op.dest_type(e.b));
    let converted = e.convert(to)?;
    Ok(vec![match [source.ty(e.b), to].map(|ty| ty.is::<MemRefType>(e.b)) {
        [true, true] | [false, false] => e.value(source),
        [true, false] => {
            let [rank, address] = as_unranked(e, source)?;
            e.pair(rank, address)?
        }
        [false, true] => {
            let [_, address] = e.unranked(source)?;
            e.load(converted, address)?
        }
    }])
}

pub fn distinct_objects(op: DistinctObjectsOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    Ok(e.values(op.operands(e.b)))
}

pub fn memory_space_cast(op: MemorySpaceCastOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let source = op.source(e.b);
    let (from, to) = (e.pointer_type(source.ty(e.b))?, e.pointer_type(*op.dest_type(e.b))?);
    let [allocated, aligned] = e.pointers(source)?;
    let pointers = [e.in_space(allocated, to)?, e.in_space(aligned, to)?];
    if source.ty(e.b).is::<MemRefType>(e.b) {
        let parts = e.parts(source)?;
        return e.result(super::emitter::Parts { pointers, ..parts });
    }
    // The pointers may change their size, and so the numbers their place.
    let [rank, old] = e.unranked(source)?;
    let bytes = descriptor_bytes(e.b, to, rank)?;
    let new = reserve(e.b, bytes)?;
    for (field, pointer) in (0..).zip(pointers) {
        let address = e.field_address(new, to, field, None)?;
        llvm::StoreOp::build(e.b, pointer, address)?;
    }
    let lists = e.multiply(rank.into(), 2.into())?;
    let count = e.add(lists, 1.into())?;
    let count = e.number(count)?;
    let (target, numbers) =
        (e.field_address(new, to, 2, None)?, e.field_address(old, from, 2, None)?);
    let bytes = bytes_of(e.b, e.index, count)?;
    llvm::MemcpyOp::build(e.b, target, numbers, bytes, false)?;
    Ok(vec![e.pair(rank, new)?])
}
