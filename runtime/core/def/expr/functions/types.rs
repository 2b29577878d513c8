//! Reading and making builtin types.

use std::borrow::Cow;

use crate::affine::{AffineExpr, AffineExprKind, AffineOp};
use crate::attributes::{ArrayAttr, AttrData, IntegerAttr, TypeAttr};
use crate::def::expr::Stop::{Invalid, Unknown};
use crate::def::expr::{Datum, Outcome, Stop, classes};
use crate::types::{
    BaseMemRefType, ComplexType, FloatKind, FunctionType, IntegerType, MemRefType, OpaqueType,
    RankedTensorType, ShapedType, Signedness, TensorType, TupleType, TypeData, UnrankedTensorType,
    VectorType,
};
use crate::{Attribute, Context, Type};

/// A dialect's shaped type answers `getShape` and `getElementType` with the getters of its parameters,
/// if it has ones of those names. Otherwise only C++ knows.
fn shaped_parameter(cx: &Context, ty: Type, name: &str) -> Result<Attribute, Stop> {
    if !classes::shaped(ty, cx) {
        return Err(if classes::opaque(ty, cx) { Unknown } else { Invalid });
    }
    let (def, params) = ty.data(cx).ok_or(Unknown)?;
    let position =
        def.params.iter().position(|param| param.name.replace('_', "").eq_ignore_ascii_case(name));
    position.and_then(|position| params[position]).ok_or(Unknown)
}

fn element_of(cx: &Context, ty: Type) -> Result<Type, Stop> {
    match (ty.element_type_or_self(cx), ty.cast::<ComplexType>(cx)) {
        (element, _) if element != ty => Ok(element),
        (_, Some(complex)) => Ok(complex.element_type(cx)),
        _ => Ok(shaped_parameter(cx, ty, "elementType")?
            .cast::<TypeAttr>(cx)
            .ok_or(Unknown)?
            .value(cx)),
    }
}

fn shape_of(cx: &Context, ty: Type) -> Result<Cow<'_, [i64]>, Stop> {
    if let Some(shaped) = ty.cast::<ShapedType>(cx) {
        return shaped.shape(cx).map(Cow::Borrowed).ok_or(Invalid);
    }
    let sizes = shaped_parameter(cx, ty, "shape")?.cast::<ArrayAttr>(cx).ok_or(Unknown)?.values(cx);
    sizes
        .iter()
        .map(|size| Ok(size.cast::<IntegerAttr>(cx).ok_or(Unknown)?.wrapping_i64(cx)))
        .collect()
}

fn is_unranked(cx: &Context, ty: Type) -> bool {
    ty.cast::<ShapedType>(cx).is_some_and(|shaped| shaped.shape(cx).is_none())
}

fn integer(cx: &Context, width: u32, signedness: Signedness) -> Result<Type, Stop> {
    (width <= IntegerType::MAX_WIDTH)
        .then(|| *IntegerType::new(cx, width, signedness))
        .ok_or(Invalid)
}

fn vector(cx: &Context, shape: &[i64], element: Type, scalable: &[bool]) -> Result<Type, Stop> {
    let scalable = if scalable.is_empty() { &vec![false; shape.len()] } else { scalable };
    Ok(*VectorType::try_new(cx, shape, element, scalable)?)
}

fn flatten(cx: &Context, tuple: TupleType) -> Vec<Type> {
    let (mut pending, mut flat) = (vec![*tuple], Vec::new());
    while let Some(ty) = pending.pop() {
        match ty.cast::<TupleType>(cx) {
            Some(tuple) => pending.extend(tuple.types(cx).iter().rev()),
            None => flat.push(ty),
        }
    }
    flat
}

/// Whether `offset` is a sum of dimensions, each times something that does not depend on them.
fn is_linear(cx: &Context, offset: AffineExpr) -> bool {
    let mut pending = vec![offset];
    while let Some(expr) = pending.pop() {
        match expr.kind(cx) {
            AffineExprKind::Binary(AffineOp::Add | AffineOp::Mul, left, right) => {
                pending.extend([left, right])
            }
            AffineExprKind::Binary(..) => return false,
            _ => {}
        }
    }
    true
}

/// The shape that both broadcast to, by NumPy's rule. A dynamic size is taken to fit.
pub(in crate::def) fn broadcast_shape(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut shape = long.to_vec();
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        *size = match (*size, other) {
            (size, 1) | (1, size) => size,
            // A dynamic size may be 1, so only a size above 1 says what the result is.
            (0, ShapedType::DYNAMIC) | (ShapedType::DYNAMIC, 0) => ShapedType::DYNAMIC,
            (size, ShapedType::DYNAMIC) | (ShapedType::DYNAMIC, size) => size,
            (size, other) => (size == other).then_some(size)?,
        };
    }
    Some(shape)
}

fn broadcast_type(cx: &Context, a: Type, b: Type) -> Option<Type> {
    let element = Some(a.element_type_or_self(cx))
        .filter(|&element| element == b.element_type_or_self(cx))?;
    let has_vector = a.is::<VectorType>(cx) || b.is::<VectorType>(cx);
    let has_tensor = a.is::<TensorType>(cx) || b.is::<TensorType>(cx);
    let shape =
        |ty: Type| ty.cast::<ShapedType>(cx).map_or(Some(&[][..]), |shaped| shaped.shape(cx));
    let Some((a, b)) = shape(a).zip(shape(b)) else {
        return UnrankedTensorType::try_new(cx, element)
            .ok()
            .filter(|_| !has_vector)
            .map(Type::from);
    };
    let shape = broadcast_shape(a, b)?;
    match (has_vector, has_tensor) {
        (true, true) => None,
        (true, false) => vector(cx, &shape, element, &[]).ok(),
        (false, true) => RankedTensorType::try_new(cx, &shape, element, None).ok().map(Type::from),
        (false, false) => Some(element),
    }
}

functions! {
    fn bit_width(cx, ty: Type) { ty.bit_width(cx).ok_or(if classes::float(ty, cx) { Unknown } else { Invalid })? }
    /// Stands in for a `TypeID`: equal for types of one C++ class.
    fn class_name(cx, ty: Type) {
        match ty.storage(cx) {
            TypeData::Dialect(def, _) => vec![def.dialect, def.mnemonic],
            TypeData::Opaque { .. } => Datum::Type(ty).carried(cx).map(<[_; 2]>::from).ok_or(Unknown)?.into(),
            TypeData::Float(kind) => vec![kind.spelling()],
            TypeData::Index => vec!["index"],
            TypeData::None => vec!["none"],
            TypeData::Integer { .. } => vec!["integer"],
            TypeData::Complex(_) => vec!["complex"],
            TypeData::Tuple(_) => vec!["tuple"],
            TypeData::Function { .. } => vec!["function"],
            TypeData::Vector { .. } => vec!["vector"],
            TypeData::RankedTensor { .. } => vec!["tensor"],
            TypeData::UnrankedTensor { .. } => vec!["unranked tensor"],
            TypeData::MemRef { .. } => vec!["memref"],
            TypeData::UnrankedMemRef { .. } => vec!["unranked memref"],
        }
    }
    fn is_opaque_named(cx, ty: Type, dialect: &str, body: &str) {
        ty.cast::<OpaqueType>(cx).is_some_and(|opaque| ty.dialect(cx) == dialect && opaque.body(cx) == body)
    }
    fn function_inputs(cx, ty: FunctionType) { ty.inputs(cx) }
    fn function_results(cx, ty: FunctionType) { ty.results(cx) }
    fn tuple_types(cx, ty: TupleType) { ty.types(cx) }
    fn flattened_types(cx, ty: TupleType) { flatten(cx, ty) }

    fn element_type(cx, ty: Type) { element_of(cx, ty)? }
    fn element_type_or_self(cx, ty: Type) { if classes::shaped(ty, cx) { element_of(cx, ty)? } else { ty } }
    fn has_rank(cx, ty: Type) { !is_unranked(cx, ty) && shape_of(cx, ty).map(|_| true)? }
    fn rank(cx, ty: Type) { shape_of(cx, ty)?.len() }
    fn shape(cx, ty: Type) { shape_of(cx, ty)?.to_vec() }
    fn is_dynamic(_, size: i64) { size == ShapedType::DYNAMIC }
    fn is_dynamic_dim(cx, ty: Type, dim: usize) { *shape_of(cx, ty)?.get(dim).ok_or(Invalid)? == ShapedType::DYNAMIC }
    fn dynamic_dim_count(cx, ty: Type) { shape_of(cx, ty)?.iter().filter(|&&size| size == ShapedType::DYNAMIC).count() }
    fn has_static_shape(cx, ty: Type) { !is_unranked(cx, ty) && !shape_of(cx, ty)?.contains(&ShapedType::DYNAMIC) }
    fn element_count(cx, ty: Type) {
        let times = |count: i128, &size: &i64| (size >= 0).then(|| count.saturating_mul(size.into()));
        shape_of(cx, ty)?.iter().try_fold(1, times).ok_or(Invalid)?
    }
    fn scalable_dims(cx, ty: VectorType) { ty.scalable_dims(cx) }
    fn is_scalable(cx, ty: VectorType) { ty.is_scalable(cx) }
    fn all_dims_scalable(cx, ty: VectorType) { ty.is_scalable(cx) && !ty.scalable_dims(cx).contains(&false) }
    fn encoding(cx, ty: Type) { ty.cast::<RankedTensorType>(cx).ok_or(Invalid)?.encoding(cx) }
    fn memory_space(cx, ty: Type) { ty.cast::<BaseMemRefType>(cx).ok_or(Invalid)?.memory_space(cx) }
    fn is_strided(cx, ty: Type) {
        match ty.cast::<MemRefType>(cx).ok_or(Invalid)?.layout(cx).map(|layout| layout.storage(cx)) {
            None | Some(AttrData::StridedLayout { .. }) => true,
            Some(AttrData::AffineMap { results, .. }) => matches!(**results, [offset] if is_linear(cx, offset)),
            Some(_) => return Err(Unknown),
        }
    }

    fn signless_type(cx, width: u32) { integer(cx, width, Signedness::Signless)? }
    fn signed_type(cx, width: u32) { integer(cx, width, Signedness::Signed)? }
    fn unsigned_type(cx, width: u32) { integer(cx, width, Signedness::Unsigned)? }
    fn index_type(_) { Type::INDEX }
    fn none_type(_) { Type::NONE }
    fn float_type(_, name: &str) {
        let kind = FloatKind::from_spelling(name);
        let kind = kind.or_else(|| FloatKind::ALL.into_iter().find(|kind| kind.spelling().eq_ignore_ascii_case(name)));
        Type::of_float_kind(kind.ok_or(Invalid)?)
    }
    fn complex_type(cx, element: Type) { *ComplexType::try_new(cx, element)? }
    fn tuple_type(cx, types: Vec<Type>) { *TupleType::new(cx, &types) }
    fn function_type(cx, inputs: Vec<Type>, results: Vec<Type>) { *FunctionType::new(cx, &inputs, &results) }
    fn opaque_type(cx, dialect: &str, body: &str) { *OpaqueType::new(cx, dialect, body) }
    fn vector_type(cx, shape: Vec<i64>, element: Type) { vector(cx, &shape, element, &[])? }
    fn scalable_vector_type(cx, shape: Vec<i64>, element: Type, scalable: Vec<bool>) {
        vector(cx, &shape, element, &scalable)?
    }
    fn ranked_tensor_type(cx, shape: Vec<i64>, element: Type) { *RankedTensorType::try_new(cx, &shape, element, None)? }
    fn unranked_tensor_type(cx, element: Type) { *UnrankedTensorType::try_new(cx, element)? }
    fn memref_type(cx, shape: Vec<i64>, element: Type) { *MemRefType::try_new(cx, &shape, element, None, None)? }
    fn broadcast(cx, a: Type, b: Type) { broadcast_type(cx, a, b) }

    fn with_element_type(cx, ty: Type, element: Type) {
        let shaped = ty.cast::<ShapedType>(cx).ok_or(if classes::shaped(ty, cx) { Unknown } else { Invalid })?;
        *shaped.with_element_type(cx, element)?
    }
    /// A null shape keeps the one that the type has.
    fn clone_with(cx, ty: Type, shape: Option<Vec<i64>>, element: Type) {
        let Some(shape) = shape else { return with_element_type(cx, &[ty.into(), element.into()]) };
        match ty.storage(cx) {
            TypeData::Vector { scalable, .. } => {
                vector(cx, &shape, element, if scalable.contains(&true) { scalable } else { &[] })?
            }
            TypeData::RankedTensor { encoding, .. } => *RankedTensorType::try_new(cx, &shape, element, *encoding)?,
            TypeData::UnrankedTensor { .. } => *RankedTensorType::try_new(cx, &shape, element, None)?,
            TypeData::MemRef { layout, space, .. } => *MemRefType::try_new(cx, &shape, element, *layout, *space)?,
            TypeData::UnrankedMemRef { space, .. } => *MemRefType::try_new(cx, &shape, element, None, *space)?,
            _ => return Err(if classes::shaped(ty, cx) { Unknown } else { Invalid }),
        }
    }
    fn scale_element_width(cx, ty: VectorType, scale: u32) {
        let element = match (ty.element_type(cx).storage(cx), scale) {
            (&TypeData::Integer { width, signedness }, 1..) => integer(cx, width.saturating_mul(scale), signedness)?,
            (TypeData::Float(FloatKind::F16 | FloatKind::BF16), 2) => Type::F32,
            (TypeData::Float(FloatKind::F16 | FloatKind::BF16), 4) | (TypeData::Float(FloatKind::F32), 2) => Type::F64,
            _ => return Err(Invalid),
        };
        vector(cx, ty.shape(cx), element, ty.scalable_dims(cx))?
    }
    fn with_vector_shape(cx, ty: VectorType, shape: Vec<i64>) { vector(cx, &shape, ty.element_type(cx), &[])? }
    fn with_vector_dim(cx, ty: VectorType, dim: usize, size: i64) {
        let mut shape = ty.shape(cx).to_vec();
        *shape.get_mut(dim).ok_or(Invalid)? = size;
        vector(cx, &shape, ty.element_type(cx), ty.scalable_dims(cx))?
    }
    fn without_vector_dim(cx, ty: VectorType, dim: usize) {
        let (mut shape, mut scalable) = (ty.shape(cx).to_vec(), ty.scalable_dims(cx).to_vec());
        if dim >= shape.len() {
            return Err(Invalid);
        }
        shape.remove(dim);
        scalable.remove(dim);
        vector(cx, &shape, ty.element_type(cx), &scalable)?
    }
}
