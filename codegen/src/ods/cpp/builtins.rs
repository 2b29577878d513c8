//! MLIR's own type and attribute classes.

use super::{Class, CppType};
use crate::ods::DataKind;

/// A class of types or attributes that the runtime knows.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Builtin {
    /// The name in `namespace mlir`.
    pub name: &'static str,
    /// The closest view in the runtime's `types` or `attributes`. It may accept more than the class.
    pub view: Option<&'static str>,
    /// The function in the runtime's `def/expr/classes.rs` that tests for it.
    pub test: &'static str,
    /// What `getValue()` gives and `get()` takes, for an attribute that wraps one value.
    pub(super) value: Option<Sort>,
}

/// A [`CppType`] that a constant table can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Bool,
    Int(u32),
    Float(u32),
    String,
    BigInteger,
    BigFloat,
    AffineMap,
    IntegerSet,
    Type,
    Attribute,
    Builtin(&'static str),
    Value,
    Operation,
    Region,
    Block,
    List(&'static Sort),
}

impl Sort {
    pub(super) const INT: Self = Self::Int(64);
    pub(super) const INTS: Self = Self::List(&Self::INT);
    pub(super) const BOOLS: Self = Self::List(&Self::Bool);
    pub(super) const TYPES: Self = Self::List(&Self::Type);
    pub(super) const VALUES: Self = Self::List(&Self::Value);
}

impl From<Sort> for CppType {
    fn from(sort: Sort) -> Self {
        match sort {
            Sort::Bool => Self::Bool,
            Sort::Int(width) => Self::Integer { width, is_signed: true },
            Sort::Float(width) => Self::Float { width },
            Sort::String => Self::String,
            Sort::BigInteger => Self::BigInteger,
            Sort::BigFloat => Self::BigFloat,
            Sort::AffineMap => Self::AffineMap,
            Sort::IntegerSet => Self::IntegerSet,
            Sort::Type => Self::Type(Class::Any),
            Sort::Attribute => Self::Attribute(Class::Any),
            Sort::Builtin(name) => builtin(name).expect("the tables name only builtin classes"),
            Sort::Value => Self::Value,
            Sort::Operation => Self::Operation,
            Sort::Region => Self::Region,
            Sort::Block => Self::Block,
            Sort::List(element) => Self::List(Box::new((*element).into())),
        }
    }
}

pub fn builtin(name: &str) -> Option<CppType> {
    let find = |table: &'static [Builtin], kind| {
        table.iter().find(|class| class.name == name).map(|class| Class::Builtin(class).of(kind))
    };
    find(TYPES, DataKind::Type).or_else(|| find(ATTRIBUTES, DataKind::Attribute))
}

const fn viewed(name: &'static str, test: &'static str) -> Builtin {
    Builtin { name, view: Some(name), test, value: None }
}

const fn within(view: &'static str, name: &'static str, test: &'static str) -> Builtin {
    Builtin { name, view: Some(view), test, value: None }
}

const fn plain(name: &'static str, test: &'static str) -> Builtin {
    Builtin { name, view: None, test, value: None }
}

const fn holding(name: &'static str, test: &'static str, value: Sort) -> Builtin {
    Builtin { name, view: Some(name), test, value: Some(value) }
}

/// The test for a float type is its spelling in IR text, in lower case.
pub(super) static TYPES: &[Builtin] = &[
    viewed("IntegerType", "integer"),
    viewed("IndexType", "index"),
    viewed("NoneType", "none"),
    viewed("FloatType", "float"),
    within("FloatType", "Float4E2M1FNType", "f4e2m1fn"),
    within("FloatType", "Float6E2M3FNType", "f6e2m3fn"),
    within("FloatType", "Float6E3M2FNType", "f6e3m2fn"),
    within("FloatType", "Float8E3M4Type", "f8e3m4"),
    within("FloatType", "Float8E4M3Type", "f8e4m3"),
    within("FloatType", "Float8E4M3FNType", "f8e4m3fn"),
    within("FloatType", "Float8E4M3FNUZType", "f8e4m3fnuz"),
    within("FloatType", "Float8E4M3B11FNUZType", "f8e4m3b11fnuz"),
    within("FloatType", "Float8E5M2Type", "f8e5m2"),
    within("FloatType", "Float8E5M2FNUZType", "f8e5m2fnuz"),
    within("FloatType", "Float8E8M0FNUType", "f8e8m0fnu"),
    within("FloatType", "BFloat16Type", "bf16"),
    within("FloatType", "Float16Type", "f16"),
    within("FloatType", "FloatTF32Type", "tf32"),
    within("FloatType", "Float32Type", "f32"),
    within("FloatType", "Float64Type", "f64"),
    within("FloatType", "Float80Type", "f80"),
    within("FloatType", "Float128Type", "f128"),
    viewed("ComplexType", "complex"),
    viewed("FunctionType", "function"),
    plain("GraphType", "graph"),
    viewed("TupleType", "tuple"),
    viewed("OpaqueType", "opaque"),
    viewed("VectorType", "vector"),
    within("VectorType", "FixedVectorType", "fixed_vector"),
    within("VectorType", "ScalableVectorType", "scalable_vector"),
    viewed("TensorType", "tensor"),
    viewed("RankedTensorType", "ranked_tensor"),
    viewed("UnrankedTensorType", "unranked_tensor"),
    viewed("BaseMemRefType", "any_memref"),
    viewed("MemRefType", "memref"),
    viewed("UnrankedMemRefType", "unranked_memref"),
    // These are interfaces, which a dialect's types may have too, so no view holds them all.
    plain("ShapedType", "shaped"),
    plain("MemRefElementTypeInterface", "memref_element"),
    plain("VectorElementTypeInterface", "vector_element"),
    plain("PtrLikeTypeInterface", "pointer_like"),
];

pub(super) static ATTRIBUTES: &[Builtin] = &[
    viewed("UnitAttr", "unit_attr"),
    holding("BoolAttr", "bool_attr", Sort::Bool),
    holding("IntegerAttr", "integer_attr", Sort::BigInteger),
    holding("FloatAttr", "float_attr", Sort::BigFloat),
    holding("StringAttr", "string_attr", Sort::String),
    holding("TypeAttr", "type_attr", Sort::Type),
    holding("ArrayAttr", "array_attr", Sort::List(&Sort::Attribute)),
    viewed("DictionaryAttr", "dictionary_attr"),
    viewed("SymbolRefAttr", "symbol_ref_attr"),
    holding("FlatSymbolRefAttr", "flat_symbol_ref_attr", Sort::String),
    holding("AffineMapAttr", "affine_map_attr", Sort::AffineMap),
    holding("IntegerSetAttr", "integer_set_attr", Sort::IntegerSet),
    holding("DenseArrayAttr", "dense_array_attr", Sort::INTS),
    holding("DenseBoolArrayAttr", "dense_bool_array_attr", Sort::BOOLS),
    holding("DenseI8ArrayAttr", "dense_i8_array_attr", Sort::List(&Sort::Int(8))),
    holding("DenseI16ArrayAttr", "dense_i16_array_attr", Sort::List(&Sort::Int(16))),
    holding("DenseI32ArrayAttr", "dense_i32_array_attr", Sort::List(&Sort::Int(32))),
    holding("DenseI64ArrayAttr", "dense_i64_array_attr", Sort::INTS),
    holding("DenseF32ArrayAttr", "dense_f32_array_attr", Sort::List(&Sort::Float(32))),
    holding("DenseF64ArrayAttr", "dense_f64_array_attr", Sort::List(&Sort::Float(64))),
    viewed("DenseElementsAttr", "dense_elements_attr"),
    within("DenseElementsAttr", "DenseIntOrFPElementsAttr", "dense_number_elements_attr"),
    within("DenseElementsAttr", "DenseIntElementsAttr", "dense_integer_elements_attr"),
    within("DenseElementsAttr", "DenseFPElementsAttr", "dense_float_elements_attr"),
    within("DenseElementsAttr", "DenseStringElementsAttr", "dense_string_elements_attr"),
    within("DenseElementsAttr", "SplatElementsAttr", "splat_elements_attr"),
    within("ElementsAttr", "DenseResourceElementsAttr", "dense_resource_elements_attr"),
    within("ElementsAttr", "SparseElementsAttr", "sparse_elements_attr"),
    plain("StridedLayoutAttr", "strided_layout_attr"),
    plain("OpaqueAttr", "opaque_attr"),
    plain("DistinctAttr", "distinct_attr"),
    plain("LocationAttr", "location_attr"),
    plain("FusedLoc", "fused_location_attr"),
    plain("FileLineColLoc", "file_location_attr"),
    plain("FileLineColRange", "file_location_attr"),
    plain("NameLoc", "name_location_attr"),
    plain("CallSiteLoc", "call_site_location_attr"),
    plain("UnknownLoc", "unknown_location_attr"),
    // Interfaces.
    viewed("ElementsAttr", "elements_attr"),
    viewed("TypedAttr", "typed_attr"),
    plain("MemRefLayoutAttrInterface", "memref_layout_attr"),
];
