//! Memory that has a name.

use super::allocation::Buffer;
use super::emitter::Emitter;
use crate::attributes::{DenseElementsAttr, IntegerAttr, UnitAttr};
use crate::dialects::llvm::{self, LLVMArrayType, LLVMPointerType, Linkage};
use crate::dialects::memref::{GetGlobalOp, GlobalOp};
use crate::interfaces::Visibility;
use crate::rewrite::Match;
use crate::types::{IndexType, RankedTensorType};
use crate::{Attribute, InsertionPoint, Value};

/// Stands for the allocated pointer of a global, so that freeing it fails at once, as in MLIR.
const NOT_ALLOCATED: i64 = 0xDEAD_BEEF;

/// `value` with integers in place of indices, and as a scalar if it has no dimensions.
fn initial_value(e: &Emitter<'_, '_>, value: Attribute, shape: &[i64]) -> Match<Attribute> {
    let Some(mut dense) = value.cast::<DenseElementsAttr>(e.b) else { return Ok(value) };
    if dense.ty(e.b).element_type(e.b).is::<IndexType>(e.b) {
        let stored = dense.integers(e.b).into_iter().flatten().take(if dense.is_splat(e.b) {
            1
        } else {
            usize::MAX
        });
        let stored: Vec<_> =
            stored.map(|number| IntegerAttr::new(e.b, e.index, number).into()).collect();
        dense = DenseElementsAttr::try_new(
            e.b,
            RankedTensorType::try_new(e.b, shape, e.index, None)?,
            &stored,
        )?;
    }
    Ok(dense.get(e.b, 0).filter(|_| shape.is_empty()).unwrap_or(*dense))
}

pub fn global(op: GlobalOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (ty, name, value) = (op.r#type(e.b), op.sym_name(e.b).to_owned(), op.initial_value(e.b));
    let (shape, buffer) = (ty.shape(e.b).to_vec(), Buffer::of(e, ty, &[])?);
    let array = shape
        .iter()
        .rev()
        .fold(buffer.element, |inner, &size| *LLVMArrayType::new(e.b, inner, size as u64));
    let is_own = op.symbol_visibility(e.b) != Visibility::Public && value.is_some();
    let space = e
        .pointer_type(*ty)?
        .cast::<LLVMPointerType>(e.b)
        .map_or(0, |pointer| pointer.address_space(e.b));
    let (is_constant, alignment) = (op.constant(e.b), op.alignment(e.b));
    // Of a global that is defined elsewhere, no more is known than it says.
    let alignment = alignment.map(|it| if value.is_some() { buffer.alignment(e, it) } else { it });

    let new = llvm::GlobalOp::build(
        e.b,
        array,
        &name,
        if is_own { Linkage::Private } else { Linkage::External },
    )?;
    new.set_constant(e.b, is_constant);
    new.set_alignment(e.b, alignment);
    new.set_addr_space(e.b, space as i32);
    match value {
        None => {}
        Some(value) if value.is::<UnitAttr>(e.b) => {
            let body = e.b.add_block(new.region(e.b, 0), &[]);
            let b = &mut e.b.nested(InsertionPoint::End(body));
            let undefined = llvm::UndefOp::build(b, array)?.res(b);
            llvm::ReturnOp::build(b, Some(undefined))?;
        }
        Some(value) => {
            let value = initial_value(e, value, &shape)?;
            new.set_value(e.b, Some(value));
        }
    }
    Ok(Vec::new())
}

pub fn get_global(op: GetGlobalOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let ty = op.result_type(e.b);
    let (buffer, pointer, marker) =
        (Buffer::of(e, ty, &[])?, e.pointer_type(*ty)?, e.number(NOT_ALLOCATED)?);
    let aligned = llvm::AddressOfOp::build(e.b, pointer, op.name(e.b))?.res(e.b);
    let allocated = llvm::IntToPtrOp::build(e.b, pointer, marker)?.res(e.b);
    buffer.at(e, [allocated, aligned])
}
