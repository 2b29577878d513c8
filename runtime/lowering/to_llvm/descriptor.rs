//! What a memref is in LLVM IR. The layout is MLIR's, so C code and MLIR's runner libraries can read it.
//!
//! A ranked memref is the struct `{ allocated, aligned, offset, sizes[rank], strides[rank] }`. It is freed through the
//! first pointer and read through the second, and the offset and the strides count elements. An unranked one is
//! `{ rank, pointer }`, which points at such a struct. Each `index` parameter here is the integer type of an index.

use crate::attributes::IntegerAttr;
use crate::dialects::llvm::{
    ConstantOp, ExtractValueOp, InsertValueOp, LLVMArrayType, LLVMPointerType, LLVMStructType,
    PoisonOp,
};
use crate::types::{BaseMemRefType, MemRefType, ShapedType};
use crate::{Builder, Context, Result, Type, Value};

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
