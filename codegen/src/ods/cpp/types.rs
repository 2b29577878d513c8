//! What C++ type names mean.

use rustc_hash::FxHashMap;

use super::Scope;
use super::builtins::{Builtin, builtin};
use super::syntax::Path;
use crate::ods::{CppName, DataDefId, DataKind, EnumId, InterfaceId, Model, OpId, Subject};

/// The type of a parameter, a property, an interface method's argument, or an expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CppType {
    Void,
    Bool,
    Integer {
        width: u32,
        is_signed: bool,
    },
    Float {
        width: u32,
    },
    String,
    /// `APInt`, which is held as an integer attribute.
    BigInteger,
    /// `APFloat`, which is held as a float attribute.
    BigFloat,
    Type(Class),
    Attribute(Class),
    Enum(EnumId),
    /// Held as its attribute, as are the next two.
    AffineMap,
    IntegerSet,
    Location,
    Value,
    Operation,
    Region,
    Block,
    LogicalResult,
    List(Box<CppType>),
    /// `std::optional` or `FailureOr`.
    Optional(Box<CppType>),
    /// Anything else, an argument that the callee writes to included.
    Unknown,
}

/// Which types or attributes a C++ class stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// `Type` or `Attribute` itself.
    Any,
    Builtin(&'static Builtin),
    Def(DataDefId),
    Interface(InterfaceId),
    /// The integer attribute that `genSpecializedAttr` makes for an enum.
    Enum(EnumId),
    /// A class that only C++ declares, by its name less `::mlir::`.
    Undeclared(String),
}

impl Class {
    pub(super) fn of(self, kind: DataKind) -> CppType {
        match kind {
            DataKind::Type => CppType::Type(self),
            DataKind::Attribute => CppType::Attribute(self),
        }
    }
}

impl CppType {
    pub(super) const INT: Self = Self::Integer { width: 64, is_signed: true };
    pub(super) const DOUBLE: Self = Self::Float { width: 64 };

    pub(super) fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub(super) fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }

    pub fn class(&self) -> Option<&Class> {
        match self {
            Self::Type(class) | Self::Attribute(class) => Some(class),
            _ => None,
        }
    }

    /// The type in words, for messages.
    pub(super) fn describe(&self, model: &Model) -> String {
        let words = match self {
            Self::Enum(id) => return format!("a case of `{}`", model[*id].cpp_name.class),
            Self::Optional(value) if **value != Self::Void => return value.describe(model),
            Self::Optional(_) => "a null value",
            Self::Bool => "a bool",
            Self::Integer { .. } | Self::BigInteger => "an integer",
            Self::Float { .. } | Self::BigFloat => "a float",
            Self::String => "a string",
            Self::Type(_) => "a type",
            Self::Attribute(_) => "an attribute",
            Self::List(_) => "a list",
            _ => "another kind of value",
        };
        words.into()
    }
}

/// A class that the records declare.
#[derive(Clone, Copy)]
pub(super) enum Declared {
    Def(DataDefId),
    Enum(EnumId),
    EnumAttr(EnumId),
    Interface(InterfaceId),
    Op(OpId),
}

/// The declared classes, by their names without namespace.
pub(super) struct Names<'m>(FxHashMap<&'m str, Vec<(&'m CppName, Declared)>>);

impl<'m> Names<'m> {
    pub(super) fn new(model: &'m Model) -> Self {
        let mut classes = FxHashMap::<_, Vec<_>>::default();
        let mut add = |name: &'m CppName, declared| {
            // The runtime has these, whether or not their records are included.
            if name.namespace != "mlir" || builtin(&name.class).is_none() {
                classes.entry(&*name.class).or_default().push((name, declared));
            }
        };
        for (i, def) in model.data_defs.iter().enumerate() {
            add(&def.cpp_name, Declared::Def(DataDefId(i)));
        }
        for (i, enumeration) in model.enums.iter().enumerate() {
            add(&enumeration.cpp_name, Declared::Enum(EnumId(i)));
            if let Some(attribute) = &enumeration.specialized_attr {
                add(attribute, Declared::EnumAttr(EnumId(i)));
            }
        }
        for (i, interface) in model.interfaces.iter().enumerate() {
            add(&interface.cpp_name, Declared::Interface(InterfaceId(i)));
        }
        for (i, op) in model.ops.iter().enumerate() {
            add(&op.cpp_name, Declared::Op(OpId(i)));
        }
        Self(classes)
    }
}

impl Scope<'_> {
    /// Looks a class up as C++ would from the dialect's namespace. Failing that, any namespace will
    /// do: the C++ around a dialect is full of `using` declarations.
    pub(super) fn declared(&self, path: &Path) -> Option<Declared> {
        let class = path.name.rsplit("::").next()?;
        let candidates = self.translator.names.0.get(class)?;
        let written = path.name[..path.name.len() - class.len()].trim_end_matches("::");
        let mut matching = candidates.iter().filter(|(name, _)| name.matches(&path.name));
        let scope = if path.is_global { "" } else { self.namespace };
        let enclosing = matching.clone().filter_map(|(name, declared)| {
            let outer = name.namespace.strip_suffix(written)?.trim_end_matches("::");
            let rest = scope.strip_prefix(outer)?;
            let encloses = outer.is_empty() || rest.is_empty() || rest.starts_with("::");
            encloses.then_some((outer.len(), *declared))
        });
        if let Some((_, innermost)) = enclosing.rev().max_by_key(|(depth, _)| *depth) {
            return Some(innermost);
        }
        if library_type(path).is_some() {
            return None;
        }
        let is_nested = |name: &CppName| name.namespace.starts_with(self.namespace);
        let nested = matching.clone().find(|(name, _)| is_nested(name));
        nested.or_else(|| matching.next()).map(|(_, declared)| *declared)
    }

    pub(super) fn type_of_path(&self, path: &Path) -> CppType {
        let ty = self.type_of_value(path);
        let is_handle = matches!(ty, CppType::Operation | CppType::Region | CppType::Block);
        if path.is_mutable && !is_handle { CppType::Unknown } else { ty }
    }

    fn type_of_value(&self, path: &Path) -> CppType {
        let model = self.model;
        let wrap = |wrap: fn(CppType) -> CppType| match path
            .arguments
            .first()
            .map(|argument| self.type_of_path(argument))
        {
            None | Some(CppType::Unknown) => CppType::Unknown,
            Some(element) => wrap(element),
        };
        match self.declared(path) {
            Some(Declared::Def(id)) => Class::Def(id).of(model[id].kind),
            Some(Declared::Enum(id)) => CppType::Enum(id),
            Some(Declared::EnumAttr(id)) => CppType::Attribute(Class::Enum(id)),
            Some(Declared::Op(_)) => CppType::Operation,
            Some(Declared::Interface(id)) => match model[id].subject {
                Subject::Type => CppType::Type(Class::Interface(id)),
                Subject::Attribute => CppType::Attribute(Class::Interface(id)),
                Subject::Op => CppType::Operation,
                Subject::Dialect => CppType::Unknown,
            },
            None if is_list(path) => wrap(CppType::list),
            None if matches!(path.plain(), "optional" | "FailureOr") => wrap(CppType::optional),
            None => library_type(path).unwrap_or_else(|| self.undeclared(path)),
        }
    }

    /// A name says that a class is an attribute. That it is a type takes a constraint of that class,
    /// since enums and structs are called `...Type` too.
    fn undeclared(&self, path: &Path) -> CppType {
        let class = Class::Undeclared(path.plain().into());
        if !path.split().1.starts_with(char::is_uppercase) {
            CppType::Unknown
        } else if path.name.ends_with("Attr") {
            CppType::Attribute(class)
        } else if self.translator.type_classes.contains(path.plain()) {
            CppType::Type(class)
        } else {
            CppType::Unknown
        }
    }
}

pub(super) fn is_list(path: &Path) -> bool {
    matches!(
        path.plain(),
        "ArrayRef" | "MutableArrayRef" | "SmallVector" | "SmallVectorImpl" | "vector" | "array"
    )
}

/// A type of C++, LLVM or MLIR that is not a container.
fn library_type(path: &Path) -> Option<CppType> {
    let integer = |width, is_signed| CppType::Integer { width, is_signed };
    Some(match path.plain() {
        "void" => CppType::Void,
        "bool" => CppType::Bool,
        "int8_t" | "char" | "signed char" => integer(8, true),
        "int16_t" | "short" => integer(16, true),
        "int32_t" | "int" | "signed" | "signed int" => integer(32, true),
        "int64_t" | "long" | "long int" | "long long" | "ssize_t" | "intptr_t" | "ptrdiff_t" => {
            integer(64, true)
        }
        "uint8_t" | "unsigned char" => integer(8, false),
        "uint16_t" | "unsigned short" => integer(16, false),
        "uint32_t" | "unsigned" | "unsigned int" => integer(32, false),
        "uint64_t" | "unsigned long" | "unsigned long long" | "size_t" | "uintptr_t" => {
            integer(64, false)
        }
        "float" => CppType::Float { width: 32 },
        "double" => CppType::Float { width: 64 },
        "StringRef" | "StringLiteral" | "string" | "string_view" | "Twine" => CppType::String,
        "APInt" | "APSInt" => CppType::BigInteger,
        "APFloat" => CppType::BigFloat,
        "Type" => CppType::Type(Class::Any),
        "TypeRange" => CppType::Type(Class::Any).list(),
        "Attribute" => CppType::Attribute(Class::Any),
        "AffineMap" => CppType::AffineMap,
        "IntegerSet" => CppType::IntegerSet,
        "Location" => CppType::Location,
        "Value" | "TypedValue" | "BlockArgument" | "OpResult" => CppType::Value,
        "ValueRange" | "OperandRange" | "ResultRange" => CppType::Value.list(),
        "Operation" => CppType::Operation,
        "Region" => CppType::Region,
        "RegionRange" => CppType::Region.list(),
        "Block" => CppType::Block,
        "LogicalResult" => CppType::LogicalResult,
        name => return builtin(name),
    })
}
