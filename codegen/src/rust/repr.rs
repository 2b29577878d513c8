//! The Rust type that stands for an attribute, a property or a parameter.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::Generator;
use super::layout::Item;
use super::names::ident;
use crate::ods::cpp::{Class, CppType};
use crate::ods::{AttrConstraintId, AttrKind, DataDefId, EnumId, PropConstraintId, PropKind};

/// How a stored attribute looks from Rust. Each variant has a marker in the runtime's `stored` module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Repr {
    /// A unit attribute, which is there or not.
    Flag,
    Bool,
    Integer(IntegerStorage, Primitive),
    Float(u32),
    String,
    Attribute(Class),
    Type(Class),
    /// An integer attribute that holds a case.
    Enum(EnumId),
    /// An `EnumAttr`.
    EnumIn(EnumId, DataDefId),
    Dense(&'static str),
    List(Box<Repr>),
    /// An array of one element or none.
    Maybe(Box<Repr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntegerStorage {
    Signless,
    /// `si32` or `ui32`, as the Rust type says.
    WithSign,
    Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Primitive {
    width: u32,
    is_signed: bool,
}

impl Primitive {
    pub fn new(width: u32, is_signed: bool) -> Self {
        Self { width, is_signed }
    }

    pub fn tokens(self) -> TokenStream {
        let name = format_ident!("{}{}", if self.is_signed { "i" } else { "u" }, self.width);
        quote!(#name)
    }
}

const DENSE_ARRAYS: [(&str, &str); 7] = [
    ("DenseBoolArrayAttr", "bool"),
    ("DenseI8ArrayAttr", "i8"),
    ("DenseI16ArrayAttr", "i16"),
    ("DenseI32ArrayAttr", "i32"),
    ("DenseI64ArrayAttr", "i64"),
    ("DenseF32ArrayAttr", "f32"),
    ("DenseF64ArrayAttr", "f64"),
];

/// The Rust element type of a class of dense arrays.
pub fn dense_element(class: &Class) -> Option<&'static str> {
    let Class::Builtin(class) = class else { return None };
    DENSE_ARRAYS.iter().find(|(name, _)| *name == class.name).map(|(_, element)| *element)
}

impl Repr {
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Dense(_) | Self::List(_))
    }

    /// Whether an accessor's result borrows from the context.
    pub fn borrows(&self) -> bool {
        match self {
            Self::String | Self::Dense(_) => true,
            Self::List(element) | Self::Maybe(element) => element.borrows(),
            _ => false,
        }
    }
}

impl Generator<'_> {
    pub fn attribute_class(&self, id: AttrConstraintId) -> Class {
        match self.cpp.cpp_type(&self.model[id].storage_type) {
            CppType::Attribute(class) => class,
            _ => Class::Any,
        }
    }

    pub fn attribute_repr(&self, id: AttrConstraintId) -> Repr {
        let (constraint, class) = (self.model.base_attr(id), self.attribute_class(id));
        match (self.model[id].kind, &class) {
            (AttrKind::Unit, _) => return Repr::Flag,
            (AttrKind::SymbolName, _) => return Repr::String,
            (AttrKind::Enum(enumeration), _) => return Repr::Enum(enumeration),
            (AttrKind::TypedArray(element), _) => {
                return Repr::List(Box::new(self.attribute_repr(element)));
            }
            (_, &Class::Def(def)) => match self.model[def].enumeration {
                Some(enumeration) if !self.is_opaque(def) => return Repr::EnumIn(enumeration, def),
                _ => {}
            },
            _ => {}
        }
        let Class::Builtin(builtin) = class else { return Repr::Attribute(class) };
        let value_type = constraint.value_type.map_or("", |ty| &self.model[ty].def.name);
        let plain = match (builtin.name, value_type) {
            ("BoolAttr", _) | ("IntegerAttr", "I1") => Some(Repr::Bool),
            ("IntegerAttr", _) => integer_repr(value_type),
            ("FloatAttr", "F32") => Some(Repr::Float(32)),
            ("FloatAttr", "F64") => Some(Repr::Float(64)),
            ("StringAttr", "" | "NoneType") => Some(Repr::String),
            ("TypeAttr", _) => match self.cpp.cpp_type(&constraint.return_type) {
                CppType::Type(class) => Some(Repr::Type(class)),
                _ => Some(Repr::Type(Class::Any)),
            },
            _ => dense_element(&class).map(Repr::Dense),
        };
        plain.unwrap_or(Repr::Attribute(class))
    }

    /// A property that C++ converts is held as whatever attribute the generic form gives.
    pub fn property_repr(&self, id: PropConstraintId) -> Repr {
        let property = &self.model[id];
        if property.has_own_conversion {
            Repr::Attribute(Class::Any)
        } else {
            self.kind_repr(&property.kind)
        }
    }

    fn kind_repr(&self, kind: &PropKind) -> Repr {
        match kind {
            PropKind::Unit => Repr::Flag,
            PropKind::Bool => Repr::Bool,
            &PropKind::Integer { width, is_signed } => {
                Repr::Integer(IntegerStorage::Signless, Primitive::new(width, is_signed))
            }
            PropKind::String => Repr::String,
            &PropKind::Enum { enumeration, .. } => match self.enum_property_wrapper(kind) {
                Some(def) => Repr::EnumIn(enumeration, def),
                None => Repr::Enum(enumeration),
            },
            PropKind::Array { element, is_dense } => match (&**element, is_dense) {
                (PropKind::Integer { width: 32, .. }, true) => Repr::Dense("i32"),
                (PropKind::Integer { width: 64, .. }, true) => Repr::Dense("i64"),
                _ => Repr::List(Box::new(self.kind_repr(element))),
            },
            PropKind::Optional { value, .. } => Repr::Maybe(Box::new(self.kind_repr(value))),
            PropKind::Other => Repr::Attribute(Class::Any),
        }
    }

    /// The `EnumAttr` that stands for an enum property in the generic form, if an integer does not.
    pub fn enum_property_wrapper(&self, kind: &PropKind) -> Option<DataDefId> {
        let &PropKind::Enum { attr_form: Some(form), stored_as_attr_form: true, .. } = kind else {
            return None;
        };
        if let AttrKind::Def(def) = self.model[form].kind { Some(def) } else { None }
    }

    /// A C++ type with no meaning here is held as any attribute.
    pub fn parameter_repr(&self, ty: &CppType) -> Repr {
        let class_of = |name| self.cpp.cpp_type(name).class().cloned().unwrap_or(Class::Any);
        match ty {
            CppType::Bool => Repr::Bool,
            &CppType::Integer { width, is_signed } => {
                Repr::Integer(IntegerStorage::Signless, Primitive::new(width, is_signed))
            }
            &CppType::Float { width } => Repr::Float(width),
            CppType::String => Repr::String,
            CppType::Type(class) => Repr::Type(class.clone()),
            &CppType::Attribute(Class::Enum(id)) | &CppType::Enum(id) => Repr::Enum(id),
            CppType::Attribute(class) => Repr::Attribute(class.clone()),
            CppType::BigInteger => Repr::Attribute(class_of("::mlir::IntegerAttr")),
            CppType::BigFloat => Repr::Attribute(class_of("::mlir::FloatAttr")),
            CppType::AffineMap => Repr::Attribute(class_of("::mlir::AffineMapAttr")),
            CppType::IntegerSet => Repr::Attribute(class_of("::mlir::IntegerSetAttr")),
            CppType::Location => Repr::Attribute(class_of("::mlir::LocationAttr")),
            CppType::List(element) => Repr::List(Box::new(self.parameter_repr(element))),
            CppType::Optional(value) => self.parameter_repr(value),
            _ => Repr::Attribute(Class::Any),
        }
    }

    /// The view of a class of types or attributes. `handle` is `Type` or `Attribute`.
    pub fn view(&self, class: &Class, handle: &str) -> TokenStream {
        let name = match class {
            &Class::Def(def) if !self.is_opaque(def) => return self.path(Item::Data(def)),
            Class::Builtin(builtin) => builtin.view.unwrap_or(handle),
            _ => handle,
        };
        let name = ident(name);
        quote!(rt::#name)
    }

    /// The type that reads and writes the stored attribute.
    pub fn marker(&self, repr: &Repr) -> TokenStream {
        let of = |marker: &str, argument: TokenStream| {
            let marker = ident(marker);
            quote!(rt::#marker<#argument>)
        };
        match repr {
            Repr::Flag => quote!(rt::Flag),
            Repr::Bool => quote!(rt::Bool),
            Repr::Integer(IntegerStorage::Index, _) => quote!(rt::Index),
            Repr::Integer(IntegerStorage::Signless, rust) => of("Signless", rust.tokens()),
            Repr::Integer(IntegerStorage::WithSign, rust) => of("WithSign", rust.tokens()),
            Repr::Float(_) => of("Float", self.owned_type(repr)),
            Repr::String => quote!(rt::Str),
            Repr::Attribute(_) => of("AttrOf", self.owned_type(repr)),
            Repr::Type(_) => of("TypeOf", self.owned_type(repr)),
            Repr::Enum(_) => of("EnumOf", self.owned_type(repr)),
            &Repr::EnumIn(_, def) => {
                let (enumeration, def) = (self.owned_type(repr), self.path(Item::Data(def)));
                quote!(rt::EnumIn<#enumeration, #def>)
            }
            Repr::Dense(element) => {
                let element = ident(element);
                quote!(rt::Dense<#element>)
            }
            Repr::List(element) => of("List", self.marker(element)),
            Repr::Maybe(value) => of("Maybe", self.marker(value)),
        }
    }

    /// The type of a field that holds the value.
    pub fn owned_type(&self, repr: &Repr) -> TokenStream {
        match repr {
            Repr::Flag | Repr::Bool => quote!(bool),
            Repr::Integer(_, rust) => rust.tokens(),
            Repr::Float(32) => quote!(f32),
            Repr::Float(_) => quote!(f64),
            Repr::String => self.std.string.clone(),
            Repr::Attribute(class) => self.view(class, "Attribute"),
            Repr::Type(class) => self.view(class, "Type"),
            &Repr::Enum(id) | &Repr::EnumIn(id, _) => self.path(Item::Enum(id)),
            Repr::Dense(element) => {
                let element = ident(element);
                self.vec(quote!(#element))
            }
            Repr::List(element) => self.vec(self.owned_type(element)),
            Repr::Maybe(value) => self.option(self.owned_type(value)),
        }
    }

    /// The type that an accessor gives. `reference` is `&`, with a lifetime where one is needed.
    pub fn read_type(&self, repr: &Repr, reference: &TokenStream) -> TokenStream {
        match repr {
            Repr::String => quote!(#reference str),
            Repr::Dense(element) => {
                let element = ident(element);
                quote!(#reference [#element])
            }
            Repr::List(element) => self.vec(self.read_type(element, reference)),
            Repr::Maybe(value) => self.option(self.read_type(value, reference)),
            _ => self.owned_type(repr),
        }
    }

    /// The type that a setter or a builder takes.
    pub fn given_type(&self, repr: &Repr) -> TokenStream {
        match repr {
            Repr::List(element) => {
                let element = self.owned_type(element);
                quote!(&[#element])
            }
            Repr::Maybe(value) => self.option(self.given_type(value)),
            _ => self.read_type(repr, &quote!(&)),
        }
    }
}

/// For an attribute whose value has the type that the prelude calls `I32`, `SI32`, `UI32` or `Index`.
fn integer_repr(type_name: &str) -> Option<Repr> {
    if type_name == "Index" {
        return Some(Repr::Integer(IntegerStorage::Index, Primitive::new(64, true)));
    }
    let (sign, width) = type_name.split_once('I')?;
    let width = width.parse().ok().filter(|width| [8, 16, 32, 64].contains(width))?;
    match sign {
        "" => Some(Repr::Integer(IntegerStorage::Signless, Primitive::new(width, true))),
        "S" | "U" => {
            Some(Repr::Integer(IntegerStorage::WithSign, Primitive::new(width, sign == "S")))
        }
        _ => None,
    }
}

/// A number without a type suffix.
pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}
