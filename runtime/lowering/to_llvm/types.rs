//! What the builtin types are in LLVM IR.

use rustc_hash::FxHashSet;

use super::descriptor;
use crate::conversion::TypeConverter;
use crate::dialects::llvm::{
    LLVMArrayType, LLVMFunctionType, LLVMPointerType, LLVMStructType, is_compatible,
};
use crate::rewrite::{Match, require};
use crate::types::{
    BaseMemRefType, ComplexType, FloatType, FunctionType, IndexType, IntegerType, TupleType,
    VectorType,
};
use crate::{Cache, Context, Type, match_view};

pub(super) fn converter(index: Type) -> TypeConverter {
    let mut types = TypeConverter::new();
    let descriptors = Cache::default();
    types.add(move |cx, ty: Type, types| convert(cx, ty, types, index, &descriptors));
    types
}

fn convert(
    cx: &Context,
    ty: Type,
    types: &TypeConverter,
    index: Type,
    descriptors: &Cache<Type, Option<Type>>,
) -> Match<Type> {
    if ty.is::<IndexType>(cx) {
        return Ok(index);
    }
    if is_compatible(cx, ty) {
        return Ok(ty);
    }
    match_view!(
        cx,
        match ty {
            IntegerType(integer) => Ok(Type::integer(cx, integer.width(cx))),
            FloatType(_) => {
                let width = ty.bit_width(cx).filter(|&width| width <= 8);
                Ok(Type::integer(cx, width.ok_or("LLVM has no such float")?))
            }
            BaseMemRefType(memref) => {
                types.convert(cx, ty.element_type_or_self(cx))?;
                let found =
                    descriptors.get_or_insert_with(ty, || descriptor::type_of(cx, memref, index));
                Ok(found.ok_or("it needs strides, and a memory space that is a number")?)
            }
            FunctionType(_) => Ok(*LLVMPointerType::generic(cx)),
            ComplexType(complex) => {
                let part = types.convert(cx, complex.element_type(cx))?;
                Ok(*LLVMStructType::literal(cx, &[part, part]))
            }
            VectorType(vector) => rows(cx, vector, types),
            LLVMArrayType(array) => {
                let element = types.convert(cx, array.element_type(cx))?;
                Ok(*LLVMArrayType::try_new(cx, element, array.num_elements(cx))?)
            }
            LLVMStructType(record) => fields(cx, record, types),
            LLVMFunctionType(function) => {
                let result = types.convert(cx, function.return_type(cx))?;
                let params = types.convert_all(cx, function.params(cx))?;
                Ok(*LLVMFunctionType::try_new(cx, result, &params, function.var_arg(cx))?)
            }
            _ => Err("LLVM has no such type".into()),
        }
    )
}

/// LLVM's vectors have one dimension, so the others become arrays.
fn rows(cx: &Context, vector: VectorType, types: &TypeConverter) -> Match<Type> {
    let element = types.convert(cx, vector.element_type_or_self(cx))?;
    let (&length, outer) = vector.shape(cx).split_last().unwrap_or((&1, &[]));
    let (&is_scalable, others) = vector.scalable_dims(cx).split_last().unwrap_or((&false, &[]));
    require(!others.contains(&true), "only its last dimension may be scalable")?;
    let row = VectorType::try_new(cx, &[length], element, &[is_scalable])?.into();
    outer
        .iter()
        .try_rfold(row, |inner, &count| Ok(*LLVMArrayType::try_new(cx, inner, count as u64)?))
}

fn fields(cx: &Context, record: LLVMStructType, types: &TypeConverter) -> Match<Type> {
    require(record.name(cx).is_none() || !holds_itself(cx, record), "it holds itself")?;
    let fields = types.convert_all(cx, record.fields(cx).iter().copied())?;
    let Some(name) = record.name(cx) else {
        let fields = Some(TupleType::new(cx, &fields));
        return Ok(*LLVMStructType::try_new(cx, None, fields, record.is_packed(cx))?);
    };
    let renamed = LLVMStructType::identified(cx, &format!("_Converted.{}", name.value(cx)));
    renamed.set_body(cx, &fields, record.is_packed(cx))?;
    Ok(*renamed)
}

fn holds_itself(cx: &Context, record: LLVMStructType) -> bool {
    let (mut pending, mut seen) = (record.fields(cx).to_vec(), FxHashSet::default());
    while let Some(ty) = pending.pop() {
        match_view!(
            cx,
            match ty {
                LLVMArrayType(array) => pending.push(array.element_type(cx)),
                LLVMStructType(inner) =>
                    pending.extend(inner.fields(cx).iter().filter(|_| !seen.contains(&ty))),
                _ => {}
            }
        );
        seen.insert(ty);
    }
    seen.contains(&*record)
}
