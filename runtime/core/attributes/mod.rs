//! MLIR's builtin attributes, as views of an [`Attribute`].
//!
//! A view is made by its `new`, or from an attribute by [`Attribute::cast`].

mod dense_array;
mod elements;
mod integer;
mod layout;
mod mutable;
mod resource;
mod scalar;
mod structure;

pub use dense_array::{
    DenseArrayAttr, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr, DenseI8ArrayAttr,
    DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
};
pub use elements::{DenseElementsAttr, ElementsAttr, SparseElementsAttr};
pub(crate) use elements::{ElementLayout, Scalar};
pub(crate) use integer::{Int, IntFormat};
pub use layout::{AffineMapAttr, IntegerSetAttr, StridedLayoutAttr};
pub use resource::DenseResourceElementsAttr;
pub(crate) use resource::{Blob, ExternalResources, ExternalValue, Resource, ResourceData};
pub use scalar::{BoolAttr, FloatAttr, IntegerAttr, StringAttr, TypeAttr, UnitAttr};
pub use structure::{
    ArrayAttr, DictionaryAttr, DistinctAttr, FlatSymbolRefAttr, LocationAttr, OpaqueAttr,
    SymbolRefAttr,
};

use crate::affine::{AffineConstraint, AffineExpr};
use crate::carried::Carried;
use crate::def::{DataDef, Params};
use crate::intern::{Id, id, views};
use crate::types::{ShapedType, has_trait};
use crate::{Context, Identifier, Location, Type};

/// An interned constant. Two attributes of one context are equal exactly when their handles are.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Attribute(Id);

/// An entry of a dictionary, or of an op's attributes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct NamedAttribute {
    /// The key.
    pub name: Identifier,
    /// The value.
    pub value: Attribute,
}

impl NamedAttribute {
    /// `name = value`
    pub fn new(cx: &Context, name: &str, value: impl Into<Attribute>) -> Self {
        Self { name: Identifier::new(cx, name), value: value.into() }
    }

    /// Sorts by name. Entries of one name stay in their order.
    pub(crate) fn sort(entries: &mut [Self], cx: &Context) {
        entries.sort_by_key(|entry| entry.name.as_bytes(cx));
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum AttrData {
    Unit,
    Integer {
        ty: Type,
        value: Int,
    },
    /// The bits are little-endian bytes, since a `u128` would pad every attribute.
    Float {
        ty: Type,
        bits: [u8; 16],
    },
    String {
        value: Identifier,
        ty: Type,
    },
    Type(Type),
    Array(Box<[Attribute]>),
    /// Sorted by name.
    Dictionary(Box<[NamedAttribute]>),
    SymbolRef {
        root: Identifier,
        nested: Box<[Identifier]>,
    },
    /// The elements lie in `words` as in a Rust slice, which can then be borrowed.
    DenseArray {
        element: Type,
        len: usize,
        words: Box<[u64]>,
    },
    /// The elements as [`ElementLayout`] says; only one if all are equal.
    DenseElements {
        ty: ShapedType,
        bytes: Box<[u8]>,
    },
    /// Only one string if all are equal.
    DenseStrings {
        ty: ShapedType,
        strings: Box<[Identifier]>,
    },
    Sparse {
        ty: ShapedType,
        indices: DenseElementsAttr,
        values: DenseElementsAttr,
    },
    DenseResource {
        ty: ShapedType,
        resource: Resource,
    },
    AffineMap {
        dims: u32,
        symbols: u32,
        results: Box<[AffineExpr]>,
    },
    IntegerSet {
        dims: u32,
        symbols: u32,
        constraints: Box<[AffineConstraint]>,
    },
    StridedLayout {
        offset: i64,
        strides: Box<[i64]>,
    },
    Distinct {
        serial: u32,
        referenced: Attribute,
    },
    Location(Location),
    Opaque {
        dialect: Identifier,
        body: Carried,
        ty: Type,
    },
    Dialect(&'static DataDef, Box<Params>),
}

impl AttrData {
    /// The attributes that every context starts with, in the order of [`Attribute`]'s constants.
    pub(crate) fn seeds() -> [Self; 3] {
        let bool = |bit| Self::Integer { ty: Type::I1, value: Int::Small(bit) };
        [Self::Unit, bool(0), bool(1)]
    }

    /// What the printer names its aliases for this attribute after, if it gives it one.
    pub(crate) fn alias_stem(&self) -> Option<&'static str> {
        match self {
            Self::AffineMap { .. } => Some("#map"),
            Self::IntegerSet { .. } => Some("#set"),
            Self::Location(_) => Some("#loc"),
            Self::Distinct { referenced, .. } if *referenced != Attribute::UNIT => {
                Some("#distinct")
            }
            _ => None,
        }
    }
}

impl Attribute {
    pub(crate) const UNIT: Self = Self(id(0));
    pub(crate) const FALSE: Self = Self(id(1));
    pub(crate) const TRUE: Self = Self(id(2));

    /// The name of the dialect that this attribute belongs to, registered or not.
    pub fn dialect(self, cx: &Context) -> &str {
        match self.storage(cx) {
            AttrData::Opaque { dialect, .. } => dialect.as_str(cx),
            AttrData::Dialect(def, _) => def.dialect,
            _ => "builtin",
        }
    }

    /// The attribute that `def` makes of `params`, unverified.
    pub(crate) fn of_def(cx: &Context, def: &'static DataDef, params: &Params) -> Self {
        Self::intern(cx, AttrData::Dialect(def, params.into()))
    }

    /// The definition and parameters of a registered dialect's attribute.
    pub(crate) fn data(self, cx: &Context) -> Option<(&'static DataDef, &Params)> {
        match self.storage(cx) {
            AttrData::Dialect(def, params) => Some((def, params)),
            _ => None,
        }
    }

    /// Whether a file always has this as an alias, so that what it holds adds nothing to the size or depth of a mention.
    pub(crate) fn keeps_its_alias(self, cx: &Context) -> bool {
        self.data(cx).is_some_and(|(def, _)| crate::types::has_mnemonic_alias(def))
    }

    /// The type of a [`TypedAttr`].
    #[inline]
    pub(crate) fn own_type(self, cx: &Context) -> Option<Type> {
        match self.storage(cx) {
            AttrData::Integer { ty, .. }
            | AttrData::Float { ty, .. }
            | AttrData::String { ty, .. }
            | AttrData::Opaque { ty, .. } => Some(*ty),
            AttrData::DenseElements { ty, .. }
            | AttrData::DenseStrings { ty, .. }
            | AttrData::Sparse { ty, .. }
            | AttrData::DenseResource { ty, .. } => Some(**ty),
            AttrData::Dialect(def, params) => Some(type_in(cx, params[def.typed_by?])),
            _ => None,
        }
    }

    /// The type that is written after the attribute, which it may have without being a [`TypedAttr`].
    pub(crate) fn trailing_type(self, cx: &Context) -> Option<Type> {
        let self_type =
            |(def, params): (&DataDef, &Params)| Some(type_in(cx, params[def.self_type?]));
        self.own_type(cx).or_else(|| self.data(cx).and_then(self_type))
    }

    pub(crate) fn is_memref_layout(self, cx: &Context) -> bool {
        match self.storage(cx) {
            AttrData::AffineMap { .. } | AttrData::StridedLayout { .. } => true,
            AttrData::Dialect(def, _) => has_trait(def, "MemRefLayoutAttrInterface"),
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn id(self) -> Id {
        self.0
    }

    #[inline]
    pub(crate) fn storage(self, cx: &Context) -> &AttrData {
        cx.interned.attributes.get(self.0)
    }

    pub(crate) fn existing(cx: &Context, data: &AttrData) -> Option<Self> {
        cx.interned.attributes.lookup(data).map(Self)
    }

    pub(crate) fn intern(cx: &Context, data: AttrData) -> Self {
        let meet = |id| match Self(id).storage(cx) {
            AttrData::Dialect(def, _) => {
                cx.interned.add_sample(*def, crate::Element::Attribute(Self(id)))
            }
            data if data.alias_stem().is_some() => cx.interned.has_aliasable.raise(),
            _ => {}
        };
        Self(cx.interned.attributes.intern_meeting(data, meet))
    }
}

fn type_in(cx: &Context, parameter: Option<Attribute>) -> Type {
    parameter.and_then(|ty| ty.cast::<TypeAttr>(cx)).map_or(Type::NONE, |ty| ty.value(cx))
}

views! { Attribute:
    /// Any attribute that has a type, such as a number, a string or elements.
    TypedAttr = |attribute, cx| attribute.own_type(cx).is_some();
}

impl TypedAttr {
    /// The attribute's type, which is `none` for a plain string.
    pub fn ty(self, cx: &Context) -> Type {
        self.own_type(cx).expect("the handle belongs to another context")
    }
}

macro_rules! typed {
    ($($view:ident)*) => {$(
        impl From<$view> for TypedAttr {
            fn from(view: $view) -> Self {
                Self(view.0)
            }
        }
    )*};
}

typed!(BoolAttr IntegerAttr FloatAttr StringAttr OpaqueAttr);
typed!(ElementsAttr DenseElementsAttr SparseElementsAttr DenseResourceElementsAttr);
