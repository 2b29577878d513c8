//! `memref.copy`, with no library behind it.

use super::casts::as_unranked;
use super::emitter::{DYNAMIC, Emitter};
use crate::dialects::llvm::{self, ICmpPredicate, LLVMFuncOp, LLVMPointerType};
use crate::dialects::memref::CopyOp;
use crate::lowering::stack;
use crate::lowering::to_llvm::library::call_own;
use crate::lowering::to_llvm::room::bytes_of;
use crate::rewrite::Match;
use crate::types::{MemRefType, ShapedType};
use crate::{Builder, Context, InsertionPoint, Result, Type, Value};

/// Whether the type shows that the elements are in row-major order with no gaps.
fn is_contiguous(cx: &Context, memref: Value) -> bool {
    let Some(ty) = memref.ty(cx).cast::<MemRefType>(cx) else { return false };
    let follows = |next: i64, (&size, stride): (&i64, i64)| {
        (size == 1 || (stride == next && next != DYNAMIC))
            .then(|| ShapedType::multiply_sizes(next, size))
    };
    let has_no_gaps = |(strides, _): (Vec<i64>, _)| {
        ty.shape(cx).iter().zip(strides).try_rfold(1, follows).is_some()
    };
    ty.layout(cx).is_none() || ty.strides_and_offset(cx).is_some_and(has_no_gaps)
}

pub fn copy(op: CopyOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (source, target, element) =
        (op.source(e.b), op.target(e.b), e.convert(op.source_type(e.b).element_type(e.b))?);
    if is_contiguous(e.b, source) && is_contiguous(e.b, target) {
        let sizes = e.sizes(&e.ranked(source)?)?;
        let count = e.row_major(&sizes)?.1;
        let (count, from, to) =
            (e.number(count)?, e.address(source, &[])?, e.address(target, &[])?);
        let bytes = bytes_of(e.b, element, count)?;
        llvm::MemcpyOp::build(e.b, to, from, bytes, false)?;
        return Ok(Vec::new());
    }

    e.require_module()?;
    let (top, one) = (stack::save(e.b, *op)?, e.number(1)?);
    let (from, to) = (Side::of(e, source, element)?, Side::of(e, target, element)?);
    let bytes = bytes_of(e.b, element, one)?;
    let arguments = [bytes, from.rank, from.sizes, from.first, from.strides, to.first, to.strides];
    let [from, to] = [from, to].map(|side| {
        side.first.ty(e.b).cast::<LLVMPointerType>(e.b).map_or(0, |it| it.address_space(e.b))
    });
    let name = format!("__opgen_copy_{}_p{from}_p{to}", e.index.display(e.b));
    call_own(e.b, e.op, &name, &arguments, None, copy_elements)?;
    llvm::StackRestoreOp::build(e.b, top)?;
    Ok(Vec::new())
}

/// The source or the target, of any rank. All but the rank are addresses.
struct Side {
    rank: Value,
    first: Value,
    sizes: Value,
    strides: Value,
}

impl Side {
    fn of(e: &mut Emitter<'_, '_>, memref: Value, element: Type) -> Match<Self> {
        let (pointer, [_, aligned]) = (e.pointer_type(memref.ty(e.b))?, e.pointers(memref)?);
        let [rank, descriptor] = as_unranked(e, memref)?;
        let offset = e.field_address(descriptor, pointer, 2, None)?;
        let offset = e.load(e.index, offset)?;
        Ok(Self {
            rank,
            first: advance(e.b, element, aligned, offset)?,
            sizes: e.field_address(descriptor, pointer, 3, None)?,
            strides: e.field_address(descriptor, pointer, 3, Some(rank))?,
        })
    }
}

fn advance(b: &mut Builder<'_>, element: Type, address: Value, count: Value) -> Result<Value> {
    Ok(llvm::GEPOp::build_indexed(b, element, address, &[count.into()])?.res(b))
}

/// The body of a function that copies one element if the rank is 0, and else calls itself for each outermost index.
fn copy_elements(b: &mut Builder<'_>, function: LLVMFuncOp, parameters: &[Value]) -> Match {
    let &[bytes, rank, sizes, from, from_strides, to, to_strides] = parameters else {
        return Err("its function has other parameters".into());
    };
    let (index, byte, region) = (rank.ty(b), Type::integer(b, 8), function.body(b));
    let [single, several, test, slice, done] = [(); 5].map(|()| b.add_block(region, &[]));
    let (zero, one) =
        (llvm::ConstantOp::integer(b, index, 0)?, llvm::ConstantOp::integer(b, index, 1)?);
    let is_single = llvm::ICmpOp::build(b, ICmpPredicate::Eq, rank, zero)?.res(b);
    llvm::CondBrOp::build(b, is_single, &[], &[], single, several)?;

    b.set_insertion_point(InsertionPoint::End(single));
    llvm::MemcpyOp::build(b, to, from, bytes, false)?;
    llvm::BrOp::build(b, &[], done)?;

    b.set_insertion_point(InsertionPoint::End(several));
    let mut split_first = |list: Value| -> Result<_> {
        Ok((llvm::LoadOp::build(b, index, list)?.res(b), advance(b, index, list, one)?))
    };
    let (size, sizes) = split_first(sizes)?;
    let (from_stride, from_strides) = split_first(from_strides)?;
    let (to_stride, to_strides) = split_first(to_strides)?;
    let rank = llvm::SubOp::build(b, rank, one)?.res(b);
    llvm::BrOp::build(b, &[zero], test)?;

    b.set_insertion_point(InsertionPoint::End(test));
    let location = b.location();
    let position = test.add_argument(b, index, location);
    let goes_on = llvm::ICmpOp::build(b, ICmpPredicate::Slt, position, size)?.res(b);
    llvm::CondBrOp::build(b, goes_on, &[], &[], slice, done)?;

    b.set_insertion_point(InsertionPoint::End(slice));
    let scaled = llvm::MulOp::build(b, position, bytes)?.res(b);
    let mut skip = |first: Value, stride: Value| {
        let distance = llvm::MulOp::build(b, scaled, stride)?.res(b);
        advance(b, byte, first, distance)
    };
    let (from, to) = (skip(from, from_stride)?, skip(to, to_stride)?);
    let (name, signature) = (function.sym_name(b).to_owned(), function.function_type(b));
    let arguments = [bytes, rank, sizes, from, from_strides, to, to_strides];
    llvm::CallOp::build_direct(b, &name, signature, &arguments)?;
    let next = llvm::AddOp::build(b, position, one)?.res(b);
    llvm::BrOp::build(b, &[next], test)?;

    b.set_insertion_point(InsertionPoint::End(done));
    llvm::ReturnOp::build(b, None)?;
    Ok(())
}
