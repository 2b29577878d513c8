//! The ops that read a descriptor, or make one from another.

use super::allocation::Buffer;
use super::emitter::{DYNAMIC, Emitter, Parts};
use crate::affine::AffineExprKind;
use crate::dialects::llvm::{self, ICmpPredicate};
use crate::dialects::memref::{
    DimOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, RankOp, ReinterpretCastOp,
    ReshapeOp, TransposeOp, ViewOp,
};
use crate::indices::Mixed;
use crate::lowering::descriptor;
use crate::lowering::to_llvm::room::{descriptor_bytes, reserve};
use crate::rewrite::Match;
use crate::types::MemRefType;
use crate::{InsertionPoint, Type, Value};

pub fn rank(op: RankOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    Ok(vec![match op.memref_type(e.b).cast::<MemRefType>(e.b) {
        Some(ty) => e.number(ty.shape(e.b).len() as i64)?,
        None => e.unranked(op.memref(e.b))?[0],
    }])
}

pub fn dim(op: DimOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (source, index) = (op.source(e.b), e.value(op.index(e.b)));
    if !source.ty(e.b).is::<MemRefType>(e.b) {
        let (pointer, [_, descriptor]) = (e.pointer_type(source.ty(e.b))?, e.unranked(source)?);
        let address = e.field_address(descriptor, pointer, 3, Some(index))?;
        return Ok(vec![e.load(e.index, address)?]);
    }
    let sizes = e.sizes(&e.ranked(source)?)?;
    // The constant may have been lowered already, and then only the converted operand shows it.
    let known = op.dimension(e.b).or_else(|| usize::try_from(index.constant_int(e.b)?).ok());
    if let Some(&size) = known.and_then(|dim| sizes.get(dim)) {
        return Ok(vec![e.number(size)?]);
    }
    let mut chosen = e.number(sizes[0])?;
    for (dim, &size) in (1..).zip(&sizes[1..]) {
        let (dim, size) = (e.number(dim)?, e.number(size)?);
        let is_asked = llvm::ICmpOp::build(e.b, ICmpPredicate::Eq, index, dim)?.res(e.b);
        chosen = llvm::SelectOp::build(e.b, is_asked, size, chosen)?.res(e.b);
    }
    Ok(vec![chosen])
}

pub fn aligned_pointer(
    op: ExtractAlignedPointerAsIndexOp,
    e: &mut Emitter<'_, '_>,
) -> Match<Vec<Value>> {
    let [_, aligned] = e.pointers(op.source(e.b))?;
    Ok(vec![llvm::PtrToIntOp::build(e.b, e.index, aligned)?.res(e.b)])
}

pub fn strided_metadata(
    op: ExtractStridedMetadataOp,
    e: &mut Emitter<'_, '_>,
) -> Match<Vec<Value>> {
    let Parts { pointers, offset, sizes, strides } = e.parts(op.source(e.b))?;
    let base =
        e.result(Parts { pointers, offset: 0.into(), sizes: Vec::new(), strides: Vec::new() })?;
    let numbers = [offset].into_iter().chain(sizes).chain(strides).map(|number| e.number(number));
    Ok([base, numbers.collect::<Match<_>>()?].concat())
}

pub fn reinterpret_cast(op: ReinterpretCastOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (slice, pointers) = (op.slice(e.b), e.pointers(op.source(e.b))?);
    let [offsets, sizes, strides] =
        [slice.offsets, slice.sizes, slice.strides].map(|list| e.mixed(&list));
    e.result(Parts { pointers, offset: offsets[0], sizes, strides })
}

pub fn transpose(op: TransposeOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let parts = e.parts(op.r#in(e.b))?;
    let order =
        op.permutation(e.b).results(e.b).iter().filter_map(|result| match result.kind(e.b) {
            AffineExprKind::Dim(dim) => Some(dim as usize),
            _ => None,
        });
    let (sizes, strides) = order.map(|dim| (parts.sizes[dim], parts.strides[dim])).unzip();
    e.result(Parts { sizes, strides, ..parts })
}

pub fn view(op: ViewOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (sizes, shift) = (op.sizes(e.b).to_vec(), e.value(op.byte_shift(e.b)));
    let (buffer, [allocated, bytes]) =
        (Buffer::of(e, op.result_type(e.b), &sizes)?, e.pointers(op.source(e.b))?);
    let aligned =
        llvm::GEPOp::build_indexed(e.b, Type::integer(e.b, 8), bytes, &[shift.into()])?.res(e.b);
    buffer.at(e, [allocated, aligned])
}

/// The entry at `position` of the shape that `op` is given, as an index.
fn size_at(e: &mut Emitter<'_, '_>, op: ReshapeOp, position: Value) -> Match<Value> {
    let (ty, address) =
        (e.convert(op.shape_type(e.b).element_type(e.b))?, e.address(op.shape(e.b), &[position])?);
    let size = e.load(ty, address)?;
    Ok(match ty.bit_width(e.b).cmp(&e.index.bit_width(e.b)) {
        std::cmp::Ordering::Less => llvm::SExtOp::build(e.b, e.index, size)?.res(e.b),
        std::cmp::Ordering::Equal => size,
        std::cmp::Ordering::Greater => llvm::TruncOp::build(e.b, e.index, size)?.res(e.b),
    })
}

pub fn reshape(op: ReshapeOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let source = op.source(e.b);
    let (pointers, pointer) = (e.pointers(source)?, e.pointer_type(source.ty(e.b))?);
    // A ranked source has the default layout, and so no offset.
    let offset = match source.ty(e.b).is::<MemRefType>(e.b) {
        true => Mixed::Static(0),
        false => {
            let [_, address] = e.unranked(source)?;
            let address = e.field_address(address, pointer, 2, None)?;
            e.load(e.index, address)?.into()
        }
    };
    let Some(ty) = op.result_type(e.b).cast::<MemRefType>(e.b) else {
        let head = descriptor::ranked_type(e.b, pointer, e.index, 0);
        let head =
            e.pack(head, Parts { pointers, offset, sizes: Vec::new(), strides: Vec::new() })?;
        return reshape_to_any_rank(op, e, pointer, head);
    };
    let mut sizes = Vec::new();
    for (dim, size) in (0..).zip(Vec::from(ty.shape(e.b))) {
        sizes.push(match size {
            DYNAMIC => e.number(dim).and_then(|dim| size_at(e, op, dim))?.into(),
            _ => Mixed::Static(size),
        });
    }
    // The result's type says that its offset is 0, so the pointer moves instead.
    let mut pointers = pointers;
    if let Mixed::Dynamic(offset) = offset {
        let element = e.convert(ty.element_type(e.b))?;
        pointers[1] =
            llvm::GEPOp::build_indexed(e.b, element, pointers[1], &[offset.into()])?.res(e.b);
    }
    let (strides, _) = e.row_major(&sizes)?;
    e.result(Parts { pointers, offset: 0.into(), sizes, strides })
}

/// Writes a descriptor that starts with `head`, and then its sizes and strides in a loop from the last to the first.
fn reshape_to_any_rank(
    op: ReshapeOp,
    e: &mut Emitter<'_, '_>,
    pointer: Type,
    head: Value,
) -> Match<Vec<Value>> {
    let rank = e.sizes(&e.ranked(op.shape(e.b))?)?[0];
    let [rank, zero, one] = [e.number(rank)?, e.number(0)?, e.number(1)?];
    let bytes = descriptor_bytes(e.b, pointer, rank)?;
    let descriptor = reserve(e.b, bytes)?;
    llvm::StoreOp::build(e.b, head, descriptor)?;
    let result = e.pair(rank, descriptor)?;

    let (([test, body], after), location) = (e.split()?, e.b.location());
    let [left, stride] = [(); 2].map(|()| test.add_argument(e.b, e.index, location));
    llvm::BrOp::build(e.b, &[rank, one], test)?;
    e.b.set_insertion_point(InsertionPoint::End(test));
    let has_more = llvm::ICmpOp::build(e.b, ICmpPredicate::Sgt, left, zero)?.res(e.b);
    llvm::CondBrOp::build(e.b, has_more, &[], &[], body, after)?;

    e.b.set_insertion_point(InsertionPoint::End(body));
    let dim = llvm::SubOp::build(e.b, left, one)?.res(e.b);
    let (size, among_strides) =
        (size_at(e, op, dim)?, llvm::AddOp::build(e.b, rank, dim)?.res(e.b));
    for (value, entry) in [(size, dim), (stride, among_strides)] {
        let address = e.field_address(descriptor, pointer, 3, Some(entry))?;
        llvm::StoreOp::build(e.b, value, address)?;
    }
    let outer = llvm::MulOp::build(e.b, stride, size)?.res(e.b);
    llvm::BrOp::build(e.b, &[dim, outer], test)?;
    e.b.move_before(op);
    Ok(vec![result])
}
