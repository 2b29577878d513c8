//! MLIR's builtin types, as views of a [`Type`].
//!
//! A view is made by its `new`, or from a type by [`Type::cast`]. Where not every argument makes
//! a valid type, `new` panics and `try_new` says what is wrong.

mod composite;
mod float;
mod scalar;
mod shaped;
mod strides;

pub use composite::{ComplexType, FunctionType, OpaqueType, TupleType};
pub use float::FloatKind;
pub use scalar::{FloatType, IndexType, IntegerType, NoneType, Signedness};
pub use shaped::{
    BaseMemRefType, MemRefType, RankedTensorType, ShapedType, TensorType, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};

use crate::carried::Carried;
use crate::def::{DataDef, Params};
use crate::intern::{Id, id};
use crate::{Attribute, Context, Identifier};

/// An interned type. Two types of one context are equal exactly when their handles are.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Type(Id);

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum TypeData {
    Index,
    None,
    Integer {
        width: u32,
        signedness: Signedness,
    },
    Float(FloatKind),
    Complex(Type),
    Tuple(Box<[Type]>),
    /// The inputs, then the results.
    Function {
        types: Box<[Type]>,
        inputs: usize,
    },
    Vector {
        shape: Box<[i64]>,
        element: Type,
        scalable: Box<[bool]>,
    },
    RankedTensor {
        shape: Box<[i64]>,
        element: Type,
        encoding: Option<Attribute>,
    },
    UnrankedTensor {
        element: Type,
    },
    MemRef {
        shape: Box<[i64]>,
        element: Type,
        layout: Option<Attribute>,
        space: Option<Attribute>,
    },
    UnrankedMemRef {
        element: Type,
        space: Option<Attribute>,
    },
    Opaque {
        dialect: Identifier,
        body: Carried,
    },
    Dialect(&'static DataDef, Box<Params>),
}

/// The widths of the signless integer types that every context starts with.
const SEEDED_WIDTHS: [u32; 5] = [1, 8, 16, 32, 64];

impl TypeData {
    /// The types that every context starts with, in the order that [`Type`]'s constants rely on.
    pub(crate) fn seeds() -> impl Iterator<Item = Self> {
        let integers =
            SEEDED_WIDTHS.map(|width| Self::Integer { width, signedness: Signedness::Signless });
        [Self::Index, Self::None].into_iter().chain(integers).chain(FloatKind::ALL.map(Self::Float))
    }
}

impl Type {
    pub(crate) const INDEX: Self = Self(id(0));
    pub(crate) const NONE: Self = Self(id(1));
    pub(crate) const I1: Self = Self(id(2));
    pub(crate) const I8: Self = Self(id(3));
    pub(crate) const I16: Self = Self(id(4));
    pub(crate) const I32: Self = Self(id(5));
    pub(crate) const I64: Self = Self(id(6));
    pub(crate) const F32: Self = Self::of_float_kind(FloatKind::F32);
    pub(crate) const F64: Self = Self::of_float_kind(FloatKind::F64);

    pub(crate) const fn of_float_kind(kind: FloatKind) -> Self {
        Self(id(2 + SEEDED_WIDTHS.len() + kind as usize))
    }

    /// The signless integer type of `width` bits.
    ///
    /// # Panics
    /// If `width` exceeds [`IntegerType::MAX_WIDTH`].
    pub fn integer(cx: &Context, width: u32) -> Self {
        IntegerType::new(cx, width, Signedness::Signless).into()
    }

    /// `index`
    pub fn index(cx: &Context) -> Self {
        IndexType::new(cx).into()
    }

    /// `f32`
    pub fn f32(cx: &Context) -> Self {
        FloatType::new(cx, FloatKind::F32).into()
    }

    /// `f64`
    pub fn f64(cx: &Context) -> Self {
        FloatType::new(cx, FloatKind::F64).into()
    }

    /// The name of the dialect that this type belongs to, registered or not.
    pub fn dialect(self, cx: &Context) -> &str {
        match self.storage(cx) {
            TypeData::Opaque { dialect, .. } => dialect.as_str(cx),
            TypeData::Dialect(def, _) => def.dialect,
            _ => "builtin",
        }
    }

    /// The width of an integer or float type.
    pub fn bit_width(self, cx: &Context) -> Option<u32> {
        match *self.storage(cx) {
            TypeData::Integer { width, .. } => Some(width),
            TypeData::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The element type of a vector, tensor or memref, and any other type itself.
    pub fn element_type_or_self(self, cx: &Context) -> Type {
        match *self.storage(cx) {
            TypeData::Vector { element, .. }
            | TypeData::RankedTensor { element, .. }
            | TypeData::UnrankedTensor { element }
            | TypeData::MemRef { element, .. }
            | TypeData::UnrankedMemRef { element, .. } => element,
            _ => self,
        }
    }

    /// `'i32', 'f32'`: a list of types as MLIR's messages give it.
    pub fn quoted(cx: &Context, types: impl IntoIterator<Item = Self>) -> String {
        types.into_iter().map(|ty| format!("'{}'", ty.display(cx))).collect::<Vec<_>>().join(", ")
    }

    /// The type that `def` makes of `params`, unverified.
    pub(crate) fn of_def(cx: &Context, def: &'static DataDef, params: &Params) -> Self {
        let meet = |id| cx.interned.add_sample(def, crate::Element::Type(Self(id)));
        Self(cx.interned.types.intern_meeting(TypeData::Dialect(def, params.into()), meet))
    }

    /// The definition and parameters of a registered dialect's type.
    pub(crate) fn data(self, cx: &Context) -> Option<(&'static DataDef, &Params)> {
        match self.storage(cx) {
            TypeData::Dialect(def, params) => Some((def, params)),
            _ => None,
        }
    }

    /// Whether this is a dialect's type that has the trait or interface, or might for all we know.
    fn may_have_trait(self, cx: &Context, name: &str) -> bool {
        match self.storage(cx) {
            TypeData::Opaque { .. } => true,
            TypeData::Dialect(def, _) => has_trait(def, name),
            _ => false,
        }
    }

    #[inline]
    pub(crate) fn id(self) -> Id {
        self.0
    }

    #[inline]
    pub(crate) fn storage(self, cx: &Context) -> &TypeData {
        cx.interned.types.get(self.0)
    }

    pub(crate) fn existing(cx: &Context, data: &TypeData) -> Option<Self> {
        cx.interned.types.lookup(data).map(Self)
    }

    pub(crate) fn intern(cx: &Context, data: TypeData) -> Self {
        Self(cx.interned.types.intern(data))
    }
}

/// Whether `def` lists the trait or interface `name`, which ODS may spell `name::Trait`.
pub(crate) fn has_trait(def: &DataDef, name: &str) -> bool {
    def.traits.iter().any(|listed| listed.strip_suffix("::Trait").unwrap_or(listed) == name)
}

/// Whether the printer gives each value of `def` an alias that is named after its mnemonic.
pub(crate) fn has_mnemonic_alias(def: &DataDef) -> bool {
    has_trait(def, "HasMnemonicAlias")
}
