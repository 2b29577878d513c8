//! What a memref is in LLVM IR. The layout is MLIR's, so C code and MLIR's runner libraries can read it.
//!
//! A ranked memref is the struct `{ allocated, aligned, offset, sizes[rank], strides[rank] }`. It is freed through the
//! first pointer and read through the second, and the offset and the strides count elements. An unranked one is
//! `{ rank, pointer }`, which points at such a struct. Each `index` parameter here is the integer type of an index.

use crate::attributes::IntegerAttr;
use crate::dialects::llvm::{
    AddOp, AllocaOp, CallOp, ConstantOp, ExtractValueOp, GEPOp, InsertValueOp, LLVMArrayType,
    LLVMFuncOp, LLVMFunctionType, LLVMPointerType, LLVMStructType, LLVMVoidType, MemcpyOp, MulOp,
    PoisonOp, PtrToIntOp, ZeroOp,
};
use crate::types::{BaseMemRefType, MemRefType, ShapedType};
use crate::{Builder, Context, InsertionPoint, Operation, Result, Type, Value};

/// The type of a pointer into `ty`, unless its memory space is not a number.
pub fn pointer_type(cx: &Context, ty: BaseMemRefType) -> Option<Type> {
    let space = match ty.memory_space(cx) {
        Some(space) => space.cast::<IntegerAttr>(cx)?.value(cx)?.try_into().ok()?,
        None => 0,
    };
    Some(LLVMPointerType::new(cx, Some(space)).into())
}

/// The struct that stands for `ty`, unless it has no [`pointer_type`] or no strides.
pub fn type_of(cx: &Context, ty: BaseMemRefType, index: Type) -> Option<Type> {
    let pointer = pointer_type(cx, ty)?;
    let Some(ranked) = ty.cast::<MemRefType>(cx) else {
        return Some(LLVMStructType::literal(cx, &[index, *LLVMPointerType::generic(cx)]).into());
    };
    Some(ranked_type(cx, pointer, index, ranked.strides_and_offset(cx)?.0.len()))
}

pub(super) fn ranked_type(cx: &Context, pointer: Type, index: Type, rank: usize) -> Type {
    let list = LLVMArrayType::new(cx, index, rank as u64).into();
    let fields = [pointer, pointer, index, list, list];
    LLVMStructType::literal(cx, &fields[..if rank == 0 { 3 } else { 5 }]).into()
}

/// The position and the type of each scalar in a descriptor.
fn leaves(cx: &Context, descriptor: Type) -> Vec<(Vec<i64>, Type)> {
    let fields = descriptor.cast::<LLVMStructType>(cx).map_or(&[][..], |it| it.fields(cx));
    let within = |(at, &field): (i64, &Type)| match field.cast::<LLVMArrayType>(cx) {
        Some(list) => (0..list.num_elements(cx) as i64)
            .map(|it| (vec![at, it], list.element_type(cx)))
            .collect(),
        None => vec![(vec![at], field)],
    };
    (0..).zip(fields).flat_map(within).collect()
}

/// The types of the scalars in a descriptor, which is how a function takes it.
pub fn field_types(cx: &Context, descriptor: Type) -> Vec<Type> {
    leaves(cx, descriptor).into_iter().map(|(_, ty)| ty).collect()
}

/// The descriptor of type `descriptor` that has these [scalars](field_types).
pub fn pack(b: &mut Builder<'_>, descriptor: Type, fields: &[Value]) -> Result<Value> {
    let empty = PoisonOp::build(b, descriptor)?.res(b);
    leaves(b, descriptor).into_iter().zip(fields).try_fold(
        empty,
        |so_far, ((position, _), &field)| {
            Ok(InsertValueOp::build(b, so_far, field, &position)?.res(b))
        },
    )
}

/// The [scalars](field_types) of a descriptor.
pub fn unpack(b: &mut Builder<'_>, descriptor: Value) -> Result<Vec<Value>> {
    let leaves = leaves(b, descriptor.ty(b)).into_iter();
    leaves.map(|(position, _)| Descriptor(descriptor).field(b, &position)).collect()
}

/// Whether one pointer says all about a `ty`, because its sizes, strides and offset are static.
pub fn fits_bare_pointer(cx: &Context, ty: BaseMemRefType) -> bool {
    ty.cast(cx).and_then(|ty| static_numbers(cx, ty)).is_some()
}

fn static_numbers(cx: &Context, ty: MemRefType) -> Option<Vec<i64>> {
    let (strides, offset) = ty.strides_and_offset(cx)?;
    Some([&[offset], ty.shape(cx), &strides].concat())
        .filter(|it| !it.contains(&ShapedType::DYNAMIC))
}

/// The descriptor of a `ty` that [fits a bare pointer](fits_bare_pointer).
pub fn from_bare_pointer(
    b: &mut Builder<'_>,
    ty: MemRefType,
    index: Type,
    pointer: Value,
) -> Result<Value> {
    let Some(numbers) = static_numbers(b, ty) else {
        return Err(b
            .location()
            .error(b, format_args!("a pointer cannot stand for '{}'", ty.display(b))));
    };
    let numbers = numbers.into_iter().map(|number| ConstantOp::integer(b, index, number));
    let fields = [vec![pointer; 2], numbers.collect::<Result<_>>()?].concat();
    pack(b, ranked_type(b, pointer.ty(b), index, ty.shape(b).len()), &fields)
}

/// The value that stands for a ranked memref. Each method builds the op that reads a field.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor(pub Value);

impl Descriptor {
    pub(super) fn field(self, b: &mut Builder<'_>, position: &[i64]) -> Result<Value> {
        Ok(ExtractValueOp::build_at(b, self.0, position)?.res(b))
    }

    /// The pointer to free.
    pub fn allocated(self, b: &mut Builder<'_>) -> Result<Value> {
        self.field(b, &[0])
    }

    /// The pointer that the offset counts from.
    pub fn aligned(self, b: &mut Builder<'_>) -> Result<Value> {
        self.field(b, &[1])
    }

    /// The position of the first element.
    pub fn offset(self, b: &mut Builder<'_>) -> Result<Value> {
        self.field(b, &[2])
    }

    /// The size of a dimension.
    pub fn size(self, b: &mut Builder<'_>, dimension: usize) -> Result<Value> {
        self.field(b, &[3, dimension as i64])
    }

    /// The distance between neighbours along a dimension.
    pub fn stride(self, b: &mut Builder<'_>, dimension: usize) -> Result<Value> {
        self.field(b, &[4, dimension as i64])
    }
}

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

/// Declares the function `name` in the symbol table around `at`, unless it is there with this signature.
pub fn declare_function(
    cx: &mut Context,
    at: Operation,
    name: &str,
    signature: LLVMFunctionType,
) -> Result {
    let table = at.parent_op(cx).and_then(|parent| parent.nearest_symbol_table(cx));
    let block = table.and_then(|table| table.region(cx, 0).entry_block(cx));
    let (Some(table), Some(block)) = (table, block) else {
        return Err(at.error(cx, format_args!("needs a symbol table in which to declare '{name}'")));
    };
    let Some(known) = table.lookup_symbol(cx, name) else {
        let mut builder = Builder::at(cx, InsertionPoint::Start(block));
        builder.set_location(table.location(&builder));
        return LLVMFuncOp::build(&mut builder, name, signature).map(drop);
    };
    if known.cast::<LLVMFuncOp>(cx).is_some_and(|known| known.function_type(cx) == signature) {
        return Ok(());
    }
    let message =
        format!("needs '{name}' to be an 'llvm.func' of type '{}'", signature.display(cx));
    Err(at.error(cx, message).with_note(cx, known.location(cx), "it is defined here"))
}

/// Calls the function `name`, which is declared if need be, and gives its result if it has the type of one.
pub(super) fn call(
    b: &mut Builder<'_>,
    at: Operation,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
) -> Result<Operation> {
    let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty(b)).collect();
    let result = result.unwrap_or_else(|| LLVMVoidType::new(b).into());
    let signature = LLVMFunctionType::new(b, result, &parameters, false);
    declare_function(b, at, name, signature)?;
    Ok(*CallOp::build_direct(b, name, signature, arguments)?)
}

/// An unranked memref whose descriptor has been copied to what `room` gives for its size.
fn relocate(
    b: &mut Builder<'_>,
    unranked: Value,
    room: impl FnOnce(&mut Builder<'_>, Value) -> Result<Value>,
) -> Result<(Value, Value)> {
    let [rank, old] = [Descriptor(unranked).field(b, &[0])?, Descriptor(unranked).field(b, &[1])?];
    let bytes = descriptor_bytes(b, old.ty(b), rank)?;
    let new = room(b, bytes)?;
    MemcpyOp::build(b, new, old, bytes, false)?;
    Ok((pack(b, unranked.ty(b), &[rank, new])?, old))
}

/// A copy of an unranked memref whose descriptor is on the heap, so that the function around `at` can return it.
pub fn move_to_heap(b: &mut Builder<'_>, at: Operation, unranked: Value) -> Result<Value> {
    let pointer = *LLVMPointerType::generic(b);
    let malloc = |b: &mut Builder<'_>, bytes| {
        Ok(call(b, at, "malloc", &[bytes], Some(pointer))?.result(b, 0))
    };
    Ok(relocate(b, unranked, malloc)?.0)
}

/// A copy on the stack of an unranked memref that a call has returned. The one on the heap is freed.
pub fn move_to_stack(b: &mut Builder<'_>, at: Operation, unranked: Value) -> Result<Value> {
    let (copy, old) = relocate(b, unranked, reserve)?;
    call(b, at, "free", &[old], None)?;
    Ok(copy)
}
