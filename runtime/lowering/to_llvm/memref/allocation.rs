//! The heap and the stack.

use super::Allocator;
use super::emitter::{Emitter, Parts};
use crate::dialects::dlti::DataLayout;
use crate::dialects::llvm;
use crate::dialects::memref::{AllocOp, AllocaOp, AllocaScopeOp, DeallocOp};
use crate::indices::Mixed;
use crate::lowering::stack;
use crate::lowering::to_llvm::room::bytes_of;
use crate::rewrite::{Match, require};
use crate::types::MemRefType;
use crate::{Type, Value};

/// What `malloc` aligns to on every target.
const MALLOC_ALIGNMENT: i64 = 8;
/// What `aligned_alloc` is asked for at least.
const LEAST_ALIGNMENT: i64 = 16;

impl Allocator {
    fn function(self, of_c: &'static str, generic: &'static str) -> &'static str {
        if self.generic { generic } else { of_c }
    }
}

/// A new buffer of contiguous elements, less its pointers.
pub struct Buffer {
    pub element: Type,
    pub count: Mixed,
    sizes: Vec<Mixed>,
    strides: Vec<Mixed>,
}

impl Buffer {
    /// `sizes` are the op's operands for the dynamic sizes of `ty`.
    pub fn of(e: &mut Emitter<'_, '_>, ty: MemRefType, sizes: &[Value]) -> Match<Self> {
        let plain = MemRefType::try_new(e.b, ty.shape(e.b), ty.element_type(e.b), None, None)?;
        let layout = |ty: MemRefType| {
            ty.strides_and_offset(e.b).filter(|it| !it.0.contains(&super::emitter::DYNAMIC))
        };
        require(
            ty.layout(e.b).is_none() || (layout(ty).is_some() && layout(ty) == layout(plain)),
            "the layout is not the default",
        )?;
        let sizes = e.mixed(&Mixed::join(ty.shape(e.b), sizes));
        let (strides, count) = e.row_major(&sizes)?;
        let element = e.convert(ty.element_type(e.b))?;
        if let (Mixed::Static(count), Some(width @ ..64)) = (count, e.index.bit_width(e.b)) {
            let bytes =
                DataLayout::at(e.b, e.op).size_in_bits(e.b, element).map_or(1, |it| it.div_ceil(8));
            let fits = (count as u128 * u128::from(bytes)) >> width == 0;
            require(fits, "it has more bytes than an index can count")?;
        }
        Ok(Self { element, count, sizes, strides })
    }

    /// The op's result, which is this buffer at these allocated and aligned pointers.
    pub fn at(self, e: &mut Emitter<'_, '_>, pointers: [Value; 2]) -> Match<Vec<Value>> {
        e.result(Parts { pointers, offset: 0.into(), sizes: self.sizes, strides: self.strides })
    }

    /// The alignment that was `asked` for, raised to what loads and stores of an element take for granted.
    pub fn alignment(&self, e: &Emitter<'_, '_>, asked: i64) -> i64 {
        let stated = DataLayout::at(e.b, e.op).alignment(e.b, self.element).map_or(1, |it| it.abi);
        // With no data layout an `i128` gets 4 bytes here, and 16 from the target.
        let bytes = self.element.bit_width(e.b).map_or(1, |bits| bits.div_ceil(8));
        asked.max(stated as i64).max(bytes.next_power_of_two().min(16).into())
    }
}

/// How far it is from `number` up to a multiple of `alignment`, which is a power of two.
fn padding(e: &mut Emitter<'_, '_>, number: Value, alignment: i64) -> Match<Value> {
    let (zero, mask) = (e.number(0)?, e.number(alignment - 1)?);
    let negated = llvm::SubOp::build(e.b, zero, number)?.res(e.b);
    Ok(llvm::AndOp::build(e.b, negated, mask)?.res(e.b))
}

pub fn alloc(op: AllocOp, e: &mut Emitter<'_, '_>, allocator: Allocator) -> Match<Vec<Value>> {
    let (ty, sizes) = (op.memref_type(e.b), op.dynamic_sizes(e.b).to_vec());
    let (buffer, pointer, generic) =
        (Buffer::of(e, ty, &sizes)?, e.pointer_type(*ty)?, Some(e.generic_pointer()));
    let count = e.number(buffer.count)?;
    let bytes = bytes_of(e.b, buffer.element, count)?;
    let alignment = buffer.alignment(e, op.alignment(e.b).unwrap_or(1));
    if allocator.aligned {
        let alignment = alignment.max(LEAST_ALIGNMENT);
        let spare = padding(e, bytes, alignment)?;
        let bytes = e.add(bytes.into(), spare.into())?;
        let arguments = [e.number(alignment)?, e.number(bytes)?];
        let name = allocator.function("aligned_alloc", "_mlir_memref_to_llvm_aligned_alloc");
        let start = e.call(name, &arguments, generic)?.result(e.b, 0);
        let start = e.in_space(start, pointer)?;
        return buffer.at(e, [start; 2]);
    }
    let is_aligned = alignment <= MALLOC_ALIGNMENT;
    let bytes = e.add(bytes.into(), Mixed::Static(if is_aligned { 0 } else { alignment }))?;
    let (bytes, name) =
        (e.number(bytes)?, allocator.function("malloc", "_mlir_memref_to_llvm_alloc"));
    let start = e.call(name, &[bytes], generic)?.result(e.b, 0);
    let start = e.in_space(start, pointer)?;
    if is_aligned {
        return buffer.at(e, [start; 2]);
    }
    let address = llvm::PtrToIntOp::build(e.b, e.index, start)?.res(e.b);
    let skipped = padding(e, address, alignment)?;
    let aligned =
        llvm::GEPOp::build_indexed(e.b, Type::integer(e.b, 8), start, &[skipped.into()])?.res(e.b);
    buffer.at(e, [start, aligned])
}

pub fn dealloc(op: DeallocOp, e: &mut Emitter<'_, '_>, allocator: Allocator) -> Match<Vec<Value>> {
    let [start, _] = e.pointers(op.memref(e.b))?;
    let start = e.in_space(start, e.generic_pointer())?;
    e.call(allocator.function("free", "_mlir_memref_to_llvm_free"), &[start], None)?;
    Ok(Vec::new())
}

pub fn alloca(op: AllocaOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    let (ty, sizes) = (op.memref_type(e.b), op.dynamic_sizes(e.b).to_vec());
    let buffer = Buffer::of(e, ty, &sizes)?;
    let (count, pointer) = (e.number(buffer.count)?, e.pointer_type(*ty)?);
    let alignment = op.alignment(e.b).map(|asked| buffer.alignment(e, asked));
    let room = llvm::AllocaOp::build(e.b, pointer, count, buffer.element)?;
    room.set_alignment(e.b, alignment);
    let start = room.res(e.b);
    buffer.at(e, [start; 2])
}

pub fn alloca_scope(op: AllocaScopeOp, e: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
    stack::open_scope(e.b, op)
}
