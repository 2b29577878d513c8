//! Reading and writing elements.

use super::emitter::Emitter;
use crate::attributes::{ArrayAttr, StringAttr};
use crate::dialects::arith::AtomicRMWKind;
use crate::dialects::llvm::{self, AtomicOrdering};
use crate::dialects::memref::{
    AssumeAlignmentOp, AtomicRMWOp, GenericAtomicRMWOp, LoadOp, PrefetchOp, StoreOp,
};
use crate::lowering::to_llvm::arith::atomic_operation;
use crate::rewrite::Match;
use crate::types::FloatType;
use crate::{InsertionPoint, Type, Value};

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

pub fn atomic_rmw(op: AtomicRMWOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (address, value) =
        (e.address(op.memref(e.b), &e.values(op.indices(e.b)))?, e.value(op.value(e.b)));
    let is_float = |value: Value| value.ty(e.b).element_type_or_self(e.b).is::<FloatType>(e.b);
    crate::rewrite::require(
        is_float(value) == is_float(op.value(e.b)) || op.kind(e.b) == AtomicRMWKind::Assign,
        "LLVM has no arithmetic on its type",
    )?;
    let Some(operation) = atomic_operation(op.kind(e.b)) else {
        return exchange(e, address, |e, old| {
            Ok(match op.kind(e.b) {
                AtomicRMWKind::Mulf => llvm::FMulOp::build(e.b, old, value)?.res(e.b),
                _ => llvm::MulOp::build(e.b, old, value)?.res(e.b),
            })
        });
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
