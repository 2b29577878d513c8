//! `isa<>` of each of MLIR's own classes. The generator's table of builtin classes names these.

use super::Datum;
use super::test::has_trait;
use crate::attributes::{self as attrs, AttrData};
use crate::types::{self, FloatKind, Signedness, TypeData};
use crate::{Attribute, Context, LocationKind, Type};

macro_rules! classes {
    ($named:ident, $handle:ident: |$this:ident, $cx:ident| $($name:ident = $test:expr;)*) => {$(
        pub fn $name($this: $handle, $cx: &Context) -> bool {
            $test
        }
    )*

        pub(super) fn $named(name: &str) -> Option<fn($handle, &Context) -> bool> {
            match name {
                $(stringify!($name) => Some($name),)*
                _ => None,
            }
        }
    };
}

classes! { of_types, Type: |ty, cx|
    integer = ty.is::<types::IntegerType>(cx);
    signless_integer = matches!(ty.storage(cx), TypeData::Integer { signedness: Signedness::Signless, .. });
    signed_integer = matches!(ty.storage(cx), TypeData::Integer { signedness: Signedness::Signed, .. });
    unsigned_integer = matches!(ty.storage(cx), TypeData::Integer { signedness: Signedness::Unsigned, .. });
    index = ty.is::<types::IndexType>(cx);
    none = ty.is::<types::NoneType>(cx);
    float = ty.is::<types::FloatType>(cx) || declares(ty, cx, "FloatType");
    f4e2m1fn = is_float(ty, cx, FloatKind::F4E2M1FN);
    f6e2m3fn = is_float(ty, cx, FloatKind::F6E2M3FN);
    f6e3m2fn = is_float(ty, cx, FloatKind::F6E3M2FN);
    f8e3m4 = is_float(ty, cx, FloatKind::F8E3M4);
    f8e4m3 = is_float(ty, cx, FloatKind::F8E4M3);
    f8e4m3fn = is_float(ty, cx, FloatKind::F8E4M3FN);
    f8e4m3fnuz = is_float(ty, cx, FloatKind::F8E4M3FNUZ);
    f8e4m3b11fnuz = is_float(ty, cx, FloatKind::F8E4M3B11FNUZ);
    f8e5m2 = is_float(ty, cx, FloatKind::F8E5M2);
    f8e5m2fnuz = is_float(ty, cx, FloatKind::F8E5M2FNUZ);
    f8e8m0fnu = is_float(ty, cx, FloatKind::F8E8M0FNU);
    bf16 = is_float(ty, cx, FloatKind::BF16);
    f16 = is_float(ty, cx, FloatKind::F16);
    tf32 = is_float(ty, cx, FloatKind::TF32);
    f32 = is_float(ty, cx, FloatKind::F32);
    f64 = is_float(ty, cx, FloatKind::F64);
    f80 = is_float(ty, cx, FloatKind::F80);
    f128 = is_float(ty, cx, FloatKind::F128);
    complex = ty.is::<types::ComplexType>(cx);
    function = ty.is::<types::FunctionType>(cx);
    // MLIR's `GraphType` has no syntax: ops spell it as a function type, and it is held as one.
    graph = function(ty, cx);
    tuple = ty.is::<types::TupleType>(cx);
    opaque = ty.is::<types::OpaqueType>(cx);
    vector = ty.is::<types::VectorType>(cx);
    fixed_vector = ty.cast::<types::VectorType>(cx).is_some_and(|vector| !vector.is_scalable(cx));
    scalable_vector = ty.cast::<types::VectorType>(cx).is_some_and(|vector| vector.is_scalable(cx));
    tensor = ty.is::<types::TensorType>(cx);
    ranked_tensor = ty.is::<types::RankedTensorType>(cx);
    unranked_tensor = ty.is::<types::UnrankedTensorType>(cx);
    any_memref = ty.is::<types::BaseMemRefType>(cx);
    memref = ty.is::<types::MemRefType>(cx);
    unranked_memref = ty.is::<types::UnrankedMemRefType>(cx);
    shaped = ty.is::<types::ShapedType>(cx) || declares(ty, cx, "ShapedType");
    memref_element = opaque(ty, cx) || declares(ty, cx, "MemRefElementTypeInterface");
    vector_element = integer(ty, cx) || index(ty, cx) || float(ty, cx) || opaque(ty, cx)
        || declares(ty, cx, "VectorElementTypeInterface");
    pointer_like = any_memref(ty, cx) || opaque(ty, cx) || declares(ty, cx, "PtrLikeTypeInterface");
}

classes! { of_attributes, Attribute: |attribute, cx|
    unit_attr = attribute.is::<attrs::UnitAttr>(cx);
    bool_attr = attribute.is::<attrs::BoolAttr>(cx);
    integer_attr = attribute.is::<attrs::IntegerAttr>(cx);
    float_attr = attribute.is::<attrs::FloatAttr>(cx);
    string_attr = attribute.is::<attrs::StringAttr>(cx);
    type_attr = attribute.is::<attrs::TypeAttr>(cx);
    array_attr = attribute.is::<attrs::ArrayAttr>(cx);
    dictionary_attr = attribute.is::<attrs::DictionaryAttr>(cx);
    symbol_ref_attr = attribute.is::<attrs::SymbolRefAttr>(cx);
    flat_symbol_ref_attr = attribute.is::<attrs::FlatSymbolRefAttr>(cx);
    affine_map_attr = attribute.is::<attrs::AffineMapAttr>(cx);
    integer_set_attr = attribute.is::<attrs::IntegerSetAttr>(cx);
    dense_array_attr = attribute.is::<attrs::DenseArrayAttr>(cx);
    dense_bool_array_attr = attribute.is::<attrs::DenseBoolArrayAttr>(cx);
    dense_i8_array_attr = attribute.is::<attrs::DenseI8ArrayAttr>(cx);
    dense_i16_array_attr = attribute.is::<attrs::DenseI16ArrayAttr>(cx);
    dense_i32_array_attr = attribute.is::<attrs::DenseI32ArrayAttr>(cx);
    dense_i64_array_attr = attribute.is::<attrs::DenseI64ArrayAttr>(cx);
    dense_f32_array_attr = attribute.is::<attrs::DenseF32ArrayAttr>(cx);
    dense_f64_array_attr = attribute.is::<attrs::DenseF64ArrayAttr>(cx);
    dense_elements_attr = attribute.is::<attrs::DenseElementsAttr>(cx);
    dense_number_elements_attr = matches!(attribute.storage(cx), AttrData::DenseElements { .. });
    dense_integer_elements_attr = dense_element(attribute, cx).is_some_and(|ty| integer(ty, cx) || index(ty, cx));
    dense_float_elements_attr = dense_element(attribute, cx).is_some_and(|ty| float(ty, cx));
    dense_string_elements_attr = matches!(attribute.storage(cx), AttrData::DenseStrings { .. });
    splat_elements_attr = attribute.cast::<attrs::DenseElementsAttr>(cx).is_some_and(|dense| dense.is_splat(cx));
    dense_resource_elements_attr = attribute.is::<attrs::DenseResourceElementsAttr>(cx);
    sparse_elements_attr = attribute.is::<attrs::SparseElementsAttr>(cx);
    strided_layout_attr = attribute.is::<attrs::StridedLayoutAttr>(cx);
    opaque_attr = attribute.is::<attrs::OpaqueAttr>(cx);
    distinct_attr = attribute.is::<attrs::DistinctAttr>(cx);
    location_attr = attribute.is::<attrs::LocationAttr>(cx);
    fused_location_attr = matches!(location(attribute, cx), Some(LocationKind::Fused { .. }));
    file_location_attr = matches!(location(attribute, cx), Some(LocationKind::File { .. }));
    name_location_attr = matches!(location(attribute, cx), Some(LocationKind::Name { .. }));
    call_site_location_attr = matches!(location(attribute, cx), Some(LocationKind::CallSite { .. }));
    unknown_location_attr = matches!(location(attribute, cx), Some(LocationKind::Unknown));
    elements_attr = attribute.is::<attrs::ElementsAttr>(cx) || declares(attribute, cx, "ElementsAttr");
    typed_attr = attribute.is::<attrs::TypedAttr>(cx) || declares(attribute, cx, "TypedAttr");
    memref_layout_attr = attribute.is_memref_layout(cx) || opaque_attr(attribute, cx);
}

fn is_float(ty: Type, _: &Context, kind: FloatKind) -> bool {
    ty == Type::of_float_kind(kind)
}

fn declares(subject: impl Into<Datum<'static>>, cx: &Context, interface: &str) -> bool {
    has_trait(cx, &subject.into(), interface)
}

fn dense_element(attribute: Attribute, cx: &Context) -> Option<Type> {
    Some(attribute.cast::<attrs::DenseElementsAttr>(cx)?.ty(cx).element_type(cx))
}

fn location(attribute: Attribute, cx: &Context) -> Option<LocationKind<'_>> {
    Some(attribute.cast::<attrs::LocationAttr>(cx)?.value(cx).kind(cx))
}
