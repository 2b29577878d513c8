//! Chooses how a format spells an attribute, a property or a parameter. The format lints read the same choices.

use std::sync::Arc;

use opgen_schema::Opening;

use super::Lowerer;
use super::layout::Item;
use super::repr::dense_element;
use crate::ods::cpp::{Class, CppType, Expr, Scope};
use crate::ods::{
    AttrConstraintId, AttrKind, DataDefId, Model, Parameter, ParameterSyntax, PropKind, Source,
    Syntax,
};

pub type Codec = opgen_schema::Codec<Source>;

/// The def of this class, if it has a body that a format writes without the `#dialect.mnemonic` before it.
pub fn strippable(model: &Model, class: &Class) -> Option<DataDefId> {
    let &Class::Def(id) = class else { return None };
    let def = &model[id];
    (def.mnemonic.is_some() && !matches!(def.syntax, Syntax::Default)).then_some(id)
}

pub fn attribute_class(model: &Model, cpp: Scope<'_>, id: AttrConstraintId) -> Class {
    match cpp.cpp_type(&model[id].storage_type) {
        CppType::Attribute(class) => class,
        _ => Class::Any,
    }
}

fn opening(class: &Class) -> Opening {
    match class {
        Class::Builtin(class) => match class.name {
            "StringAttr" => Opening::String,
            "ArrayAttr" => Opening::Bracket,
            "SymbolRefAttr" | "FlatSymbolRefAttr" => Opening::Symbol,
            _ => Opening::Any,
        },
        _ => Opening::Any,
    }
}

fn of_class(model: &Model, class: &Class) -> Codec {
    if let Some(def) = strippable(model, class) {
        return Codec::Stripped(def);
    }
    let Some(element) = dense_element(class) else { return Codec::Attribute(opening(class)) };
    Codec::DenseArray(Arc::new(
        match element.strip_prefix('i').and_then(|width| width.parse().ok()) {
            Some(width) => Expr::index(width).pipe("signless_type"),
            None if element == "bool" => Expr::index(1).pipe("signless_type"),
            None => Expr::string(element).pipe("float_type"),
        },
    ))
}

/// For an op's attribute. Its type is left out of the text if `can_build` says that the type's builder can run.
pub fn of_attribute(
    model: &Model,
    cpp: Scope<'_>,
    id: AttrConstraintId,
    qualified: bool,
    can_build: impl FnOnce(&Expr) -> bool,
) -> Codec {
    let value_type = model.value_type_builder(id).map(|call| cpp.builder_call(call));
    let class = attribute_class(model, cpp, id);
    match (model[id].kind, value_type.filter(can_build)) {
        (AttrKind::Enum(enumeration), _) => Codec::EnumKeyword(enumeration),
        (AttrKind::SymbolName, _) => Codec::SymbolName,
        (_, Some(ty)) => Codec::Untyped(opening(&class), Arc::new(ty)),
        _ if qualified => of_class(model, &class).qualified(),
        _ => of_class(model, &class),
    }
}

/// `None` if only C++ knows the syntax.
pub fn of_property(model: &Model, kind: &PropKind) -> Option<Codec> {
    let inner = |kind| of_property(model, kind).map(Box::new);
    Some(match kind {
        PropKind::Unit => Codec::Unit,
        PropKind::Bool => Codec::Bool,
        &PropKind::Integer { width, is_signed } => integer(width, is_signed),
        PropKind::String => Codec::String,
        PropKind::Enum { enumeration, mnemonic, .. } => {
            let codec = match enum_wrapper(model, kind) {
                Some(wrapper) => Codec::EnumAttr(*enumeration, wrapper),
                None => Codec::Enum(*enumeration),
            };
            match mnemonic {
                Some(tag) => Codec::Tagged(tag.clone(), Box::new(codec)),
                None => codec,
            }
        }
        PropKind::Array { element, is_dense } => match **element {
            PropKind::Integer { width: width @ (32 | 64), .. } if *is_dense => {
                Codec::DenseList(Box::new(Codec::Signed(width)))
            }
            _ => Codec::Bracketed(inner(element)?),
        },
        PropKind::Optional { value, delegates_syntax: true } => Codec::BareMaybe(inner(value)?),
        PropKind::Optional { value, .. } => Codec::Maybe(inner(value)?),
        PropKind::Other => return None,
    })
}

/// The `EnumAttr` that stands for an enum property in the generic form, if an integer does not.
pub fn enum_wrapper(model: &Model, kind: &PropKind) -> Option<DataDefId> {
    let &PropKind::Enum { attr_form: Some(form), stored_as_attr_form: true, .. } = kind else {
        return None;
    };
    if let AttrKind::Def(def) = model[form].kind { Some(def) } else { None }
}

/// For a parameter of the C++ type `ty`. `None` if only C++ knows the syntax.
pub fn of_parameter(model: &Model, parameter: &Parameter, ty: &CppType) -> Option<Codec> {
    match parameter.syntax {
        ParameterSyntax::Cpp => None,
        ParameterSyntax::EnumKeywords(id) => Some(Codec::EnumParameter(id)),
        ParameterSyntax::OfType | ParameterSyntax::String => of_value(model, ty),
    }
}

pub fn of_value(model: &Model, ty: &CppType) -> Option<Codec> {
    Some(match ty {
        CppType::Bool => Codec::Bool,
        &CppType::Integer { width, is_signed } => integer(width, is_signed),
        &CppType::Float { width } => Codec::Float(width),
        CppType::String => Codec::String,
        &CppType::Enum(id) => Codec::Enum(id),
        CppType::AffineMap => Codec::AffineMap,
        CppType::Type(class) => strippable(model, class).map_or(Codec::Type, Codec::StrippedType),
        CppType::Attribute(class) => of_class(model, class),
        CppType::List(element) => Codec::List(Box::new(of_value(model, element)?)),
        CppType::Optional(value) => of_value(model, value)?,
        _ => return None,
    })
}

fn integer(width: u32, is_signed: bool) -> Codec {
    if is_signed { Codec::Signed(width) } else { Codec::Unsigned(width) }
}

impl Lowerer<'_> {
    /// `codec` as the schema holds it, with all that it names reached.
    pub fn codec(&mut self, codec: Codec) -> Codec {
        match codec {
            Codec::Untyped(opening, ty) => {
                return Codec::Untyped(opening, self.expr(Arc::unwrap_or_clone(ty)));
            }
            Codec::DenseArray(ty) => return Codec::DenseArray(self.expr(Arc::unwrap_or_clone(ty))),
            Codec::Stripped(def) | Codec::StrippedType(def) => self.reach(Item::Data(def)),
            Codec::Enum(id) | Codec::EnumKeyword(id) | Codec::EnumParameter(id) => {
                self.reach(Item::Enum(id))
            }
            Codec::EnumAttr(id, def) => {
                self.reach(Item::Enum(id));
                self.reach(Item::Data(def));
            }
            _ => _ = codec.inner().map(|inner| self.codec(inner.clone())),
        }
        codec
    }
}
