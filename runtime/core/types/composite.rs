//! Types made of other types, less the shaped ones, and the types of unregistered dialects.

use super::{Type, TypeData};
use crate::carried::Carried;
use crate::intern::{stored, views};
use crate::invalid::{Invalid, valid};
use crate::{Context, Identifier};

views! { Type:
    /// `(i32, f32) -> i1`
    FunctionType = |ty, cx| matches!(ty.storage(cx), TypeData::Function { .. });
    /// `complex<f32>`
    ComplexType = |ty, cx| matches!(ty.storage(cx), TypeData::Complex(_));
    /// `tuple<i32, f32>`
    TupleType = |ty, cx| matches!(ty.storage(cx), TypeData::Tuple(_));
    /// A type of an unregistered dialect, carried as text.
    OpaqueType = |ty, cx| matches!(ty.storage(cx), TypeData::Opaque { .. });
}

impl FunctionType {
    /// The type of a function from `inputs` to `results`.
    pub fn new(cx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        let types = [inputs, results].concat().into();
        Self(Type::intern(cx, TypeData::Function { types, inputs: inputs.len() }))
    }

    /// The types of the arguments.
    pub fn inputs(self, cx: &Context) -> &[Type] {
        stored!(self, cx, TypeData::Function { types, inputs } => &types[..*inputs])
    }

    /// The types of the results.
    pub fn results(self, cx: &Context) -> &[Type] {
        stored!(self, cx, TypeData::Function { types, inputs } => &types[*inputs..])
    }
}

impl ComplexType {
    /// The type of complex numbers whose parts are of type `element`.
    ///
    /// # Panics
    /// If `element` is neither an integer nor a float type.
    #[track_caller]
    pub fn new(cx: &Context, element: impl Into<Type>) -> Self {
        valid(Self::try_new(cx, element))
    }

    /// Like [`Self::new`], with an error in place of the panic.
    pub fn try_new(cx: &Context, element: impl Into<Type>) -> Result<Self, Invalid> {
        let element = element.into();
        if element.bit_width(cx).is_none() {
            return Err(Invalid::new("invalid element type for complex"));
        }
        Ok(Self(Type::intern(cx, TypeData::Complex(element))))
    }

    /// The type of each part.
    pub fn element_type(self, cx: &Context) -> Type {
        stored!(self, cx, TypeData::Complex(element) => *element)
    }
}

impl TupleType {
    /// The printer gives an alias to a tuple of more types than this.
    pub(crate) const MAX_INLINE: usize = 16;

    /// The tuple of `types`.
    pub fn new(cx: &Context, types: &[Type]) -> Self {
        if types.len() > Self::MAX_INLINE {
            cx.interned.has_aliasable.raise();
        }
        Self(Type::intern(cx, TypeData::Tuple(types.into())))
    }

    /// The types in the tuple.
    pub fn types(self, cx: &Context) -> &[Type] {
        stored!(self, cx, TypeData::Tuple(types) => types)
    }
}

impl OpaqueType {
    /// The type spelled `!dialect<body>`: for `!llvm.ptr<1>`, the body is `ptr<1>`.
    pub fn new(cx: &Context, dialect: &str, body: &str) -> Self {
        Self::of_body(cx, dialect, Carried::new(cx, body, &[]))
    }

    pub(crate) fn of_body(cx: &Context, dialect: &str, body: Carried) -> Self {
        let dialect = Identifier::new(cx, dialect);
        Self(Type::intern(cx, TypeData::Opaque { dialect, body }))
    }

    /// The text that follows the dialect's name, with any aliases in it written out.
    pub fn body(self, cx: &Context) -> &str {
        stored!(self, cx, TypeData::Opaque { body, .. } => body.as_str(cx))
    }
}
