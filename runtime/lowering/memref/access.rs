//! Reading and writing elements.

use super::casts::as_unranked;
use super::emitter::{DYNAMIC, Emitter};
use crate::attributes::{ArrayAttr, StringAttr};
use crate::dialects::arith::AtomicRMWKind;
use crate::dialects::llvm::{self, AtomicBinOp, AtomicOrdering};
use crate::dialects::memref::{
    AssumeAlignmentOp, AtomicRMWOp, CopyOp, GenericAtomicRMWOp, LoadOp, PrefetchOp, StoreOp,
};
use crate::lowering::descriptor::bytes_of;
use crate::rewrite::Match;
use crate::types::{FloatType, MemRefType, ShapedType};
use crate::{Context, InsertionPoint, Type, Value};

pub fn load(op: LoadOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let address = e.address(op.memref(e.b), &e.values(op.indices(e.b)))?;
    let (ty, alignment, is_nontemporal) =
        (e.convert(op.result(e.b).ty(e.b))?, op.alignment(e.b), op.nontemporal(e.b));
    let new = llvm::LoadOp::build(e.b, ty, address)?;
    new.set_alignment(e.b, alignment);
    new.set_nontemporal(e.b, is_nontemporal);
    Ok(vec![new.res(e.b)])
}

pub fn store(op: StoreOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let address = e.address(op.memref(e.b), &e.values(op.indices(e.b)))?;
    let (value, alignment, is_nontemporal) =
        (e.value(op.value(e.b)), op.alignment(e.b), op.nontemporal(e.b));
    let new = llvm::StoreOp::build(e.b, value, address)?;
    new.set_alignment(e.b, alignment);
    new.set_nontemporal(e.b, is_nontemporal);
    Ok(Vec::new())
}

pub fn prefetch(op: PrefetchOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (address, hints) = (e.address(op.memref(e.b), &e.values(op.indices(e.b)))?, op.hints(e.b));
    llvm::Prefetch::build(
        e.b,
        address,
        hints.is_write.into(),
        hints.locality,
        hints.is_data.into(),
    )?;
    Ok(Vec::new())
}

pub fn assume_alignment(op: AssumeAlignmentOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (first, alignment) =
        (e.address(op.memref(e.b), &[])?, e.number(i64::from(op.alignment(e.b)))?);
    let always = llvm::ConstantOp::integer(e.b, Type::integer(e.b, 1), 1)?;
    let tags = ArrayAttr::new(e.b, &[StringAttr::new(e.b, "align").into()]);
    llvm::AssumeOp::build(e.b, always, &[&[first, alignment]])?.set_attribute(
        e.b,
        llvm::AssumeOp::OP_BUNDLE_TAGS_ATTR,
        tags,
    );
    Ok(vec![e.value(op.memref(e.b))])
}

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

/// A copy with gaps is left to `memrefCopy`, of MLIR's runner library.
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
    let (top, one) = (llvm::StackSaveOp::build(e.b, e.generic_pointer())?.res(e.b), e.number(1)?);
    let (from, to) = (as_unranked(e, source)?, as_unranked(e, target)?);
    let arguments = [bytes_of(e.b, element, one)?, e.spill(from)?, e.spill(to)?];
    e.call("memrefCopy", &arguments, None)?;
    llvm::StackRestoreOp::build(e.b, top)?;
    Ok(Vec::new())
}

pub fn atomic_rmw(op: AtomicRMWOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (address, value) =
        (e.address(op.memref(e.b), &e.values(op.indices(e.b)))?, e.value(op.value(e.b)));
    let operation =
        match op.kind(e.b) {
            AtomicRMWKind::Assign => AtomicBinOp::Xchg,
            AtomicRMWKind::Addi => AtomicBinOp::Add,
            AtomicRMWKind::Andi => AtomicBinOp::And,
            AtomicRMWKind::Ori => AtomicBinOp::Or,
            AtomicRMWKind::Xori => AtomicBinOp::Xor,
            AtomicRMWKind::Maxs => AtomicBinOp::Max,
            AtomicRMWKind::Mins => AtomicBinOp::Min,
            AtomicRMWKind::Maxu => AtomicBinOp::Umax,
            AtomicRMWKind::Minu => AtomicBinOp::Umin,
            AtomicRMWKind::Addf => AtomicBinOp::Fadd,
            AtomicRMWKind::Maxnumf => AtomicBinOp::Fmax,
            AtomicRMWKind::Minnumf => AtomicBinOp::Fmin,
            AtomicRMWKind::Maximumf => AtomicBinOp::Fmaximum,
            AtomicRMWKind::Minimumf => AtomicBinOp::Fminimum,
            AtomicRMWKind::Muli => {
                return exchange(e, address, |e, old| {
                    Ok(llvm::MulOp::build(e.b, old, value)?.res(e.b))
                });
            }
            AtomicRMWKind::Mulf => {
                return exchange(e, address, |e, old| {
                    Ok(llvm::FMulOp::build(e.b, old, value)?.res(e.b))
                });
            }
        };
    let new = llvm::AtomicRMWOp::build(e.b, operation, address, value, AtomicOrdering::AcqRel)?;
    crate::hooks::Verify::verify_op(new, e.b)?;
    Ok(vec![new.res(e.b)])
}

pub fn generic_atomic_rmw(op: GenericAtomicRMWOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let address = e.address(op.memref(e.b), &e.values(op.indices(e.b)))?;
    let body = op.atomic_body(e.b).single_block(e.b).ok_or("the body is not one block")?;
    let end = body.last_op(e.b).ok_or("the body has no end")?;
    exchange(e, address, |e, old| {
        let (point, ty) = (e.b.insertion_point().ok_or("it is in no block")?, old.ty(e.b));
        crate::rewrite::require(
            ty == body.argument(e.b, 0).ty(e.b),
            "the type of the element changes",
        )?;
        body.inline_at(e.b, point, &[old]);
        let new = end.operand(e.b, 0);
        end.erase(e.b);
        Ok(new)
    })
}

/// A loop that tries to replace the element at `address` by what `update` makes of it, and gives the one replaced.
fn exchange(
    e: &mut Emitter<'_, '_>,
    address: Value,
    update: impl FnOnce(&mut Emitter<'_, '_>, Value) -> Match<Value>,
) -> Match<Vec<Value>> {
    // Only integers can be compared and exchanged.
    let ty = e.convert(e.op.result(e.b, 0).ty(e.b))?;
    let bits = ty.cast::<FloatType>(e.b).map_or(ty, |float| Type::integer(e.b, float.width(e.b)));
    let as_type = |e: &mut Emitter<'_, '_>, value: Value, ty: Type| -> Match<Value> {
        Ok(if value.ty(e.b) == ty {
            value
        } else {
            llvm::BitcastOp::build(e.b, ty, value)?.res(e.b)
        })
    };
    let (([again], after), location) = (e.split()?, e.b.location());
    // Another thread may be writing, and a plain load would then give an undefined value.
    let first = llvm::LoadOp::build(e.b, bits, address)?;
    let bytes = bits.bit_width(e.b).map(|width| i64::from(width / 8));
    first.set_ordering(e.b, AtomicOrdering::Monotonic);
    first.set_alignment(e.b, bytes);
    let (first, expected) = (first.res(e.b), again.add_argument(e.b, bits, location));
    llvm::BrOp::build(e.b, &[first], again)?;

    e.b.set_insertion_point(InsertionPoint::End(again));
    let old = as_type(e, expected, ty)?;
    let new = update(e, old)?;
    let new = as_type(e, new, bits)?;
    let attempt = llvm::AtomicCmpXchgOp::build(
        e.b,
        address,
        expected,
        new,
        AtomicOrdering::AcqRel,
        AtomicOrdering::Monotonic,
    )?;
    crate::hooks::Verify::verify_op(attempt, e.b)?;
    let outcome = attempt.res(e.b);
    let found = llvm::ExtractValueOp::build_at(e.b, outcome, &[0])?.res(e.b);
    let is_done = llvm::ExtractValueOp::build_at(e.b, outcome, &[1])?.res(e.b);
    llvm::CondBrOp::build(e.b, is_done, &[], &[found], after, again)?;
    e.b.move_before(e.op);
    Ok(vec![old])
}
