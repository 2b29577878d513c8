//! The Rust type that stands for an attribute, a property or a parameter.

use super::layout::Item;
use super::{Lowerer, codec};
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
    pub width: u32,
    pub is_signed: bool,
}

impl Primitive {
    fn new(width: u32, is_signed: bool) -> Self {
        Self { width, is_signed }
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

impl Lowerer<'_> {
    pub fn attribute_repr(&mut self, id: AttrConstraintId) -> Repr {
        let (constraint, class) =
            (self.model.base_attr(id), codec::attribute_class(self.model, self.cpp, id));
        match (self.model[id].kind, &class) {
            (AttrKind::Unit, _) => return Repr::Flag,
            (AttrKind::SymbolName, _) => return Repr::String,
            (AttrKind::Enum(enumeration), _) => return Repr::Enum(enumeration),
            (AttrKind::TypedArray(element), _) => {
                return Repr::List(Box::new(self.attribute_repr(element)));
            }
            (_, &Class::Def(def)) => match self.model[def].enumeration {
                Some(enumeration) if !self.is_carried(def) => {
                    return Repr::EnumIn(enumeration, def);
                }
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
            &PropKind::Enum { enumeration, .. } => match codec::enum_wrapper(self.model, kind) {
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

    /// `repr`, with the types that it names reached.
    pub fn named_repr(&mut self, repr: Repr) -> Repr {
        match &repr {
            Repr::Attribute(class) | Repr::Type(class) => _ = self.has_view(class),
            &Repr::Enum(id) => self.reach(Item::Enum(id)),
            &Repr::EnumIn(id, def) => {
                self.reach(Item::Enum(id));
                self.reach(Item::Data(def));
            }
            Repr::List(inner) | Repr::Maybe(inner) => _ = self.named_repr(Repr::clone(inner)),
            _ => {}
        }
        repr
    }

    /// Whether Rust has a closer type for the class than `Type` or `Attribute`, which is then reached.
    pub fn has_view(&mut self, class: &Class) -> bool {
        match *class {
            Class::Def(def) if !self.is_carried(def) => {
                self.reach(Item::Data(def));
                true
            }
            Class::Builtin(builtin) => builtin.view.is_some(),
            _ => false,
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
