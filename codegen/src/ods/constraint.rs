//! Constraints on types, attributes, properties, regions and successors.
//!
//! C++ fragments are trimmed, and are `None` where the record leaves them unset or empty.

use std::sync::Arc;

use super::*;

#[derive(Clone, Debug)]
pub struct TypeConstraint {
    pub def: Def,
    /// Completes "operand #0 must be ...".
    pub summary: Arc<str>,
    /// For `Variadic<T>` and `Optional<T>`, that of `T`, as are the fields below.
    pub predicate: Pred,
    /// The class that every such type has, at least `::mlir::Type`.
    pub cpp_type: Text,
    /// Makes the type, if only one satisfies the constraint.
    pub builder_call: Option<Text>,
    pub kind: TypeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// A `TypeDef`.
    Def(DataDefId),
    /// A `TypeInterface`.
    Interface(InterfaceId),
    Other,
}

#[derive(Clone, Debug)]
pub struct AttrConstraint {
    pub def: Def,
    /// Completes "failed to satisfy constraint: ...".
    pub summary: Arc<str>,
    pub predicate: Pred,
    /// The class of the attribute, at least `::mlir::Attribute`.
    pub storage_type: Text,
    /// What its C++ accessor gives, at least `::mlir::Attribute`.
    pub return_type: Text,
    /// The type of the attribute's value. A format leaves it out if it can be built.
    pub value_type: Option<TypeConstraintId>,
    /// Makes the attribute from `$0`, a value such as the default.
    pub const_builder_call: Option<Text>,
    pub default_value: Option<Text>,
    /// `isOptional`. An attribute with a default may be absent from text even if this is false.
    pub is_optional: bool,
    /// What `OptionalAttr`, `DefaultValuedAttr` or `ConfinedAttr` wraps.
    pub base: Option<AttrConstraintId>,
    /// That of the innermost base.
    pub kind: AttrKind,
}

impl AttrConstraint {
    /// Whether an op's text may leave the attribute out.
    pub fn may_be_omitted(&self) -> bool {
        self.is_optional || self.default_value.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrKind {
    /// `UnitAttr`, which a format does not print where it anchors a group.
    Unit,
    /// `SymbolNameAttr`, a string that a format writes as `@name`.
    SymbolName,
    /// An integer attribute that holds an enum (`I32EnumAttr`), which a format writes as a keyword.
    Enum(EnumId),
    /// An `AttrDef`. For an `EnumAttr`, [`DataDef::enumeration`] has the enum.
    Def(DataDefId),
    /// An `AttrInterface`.
    Interface(InterfaceId),
    /// An `ArrayAttr` whose elements satisfy a constraint.
    TypedArray(AttrConstraintId),
    Other,
}

impl Model {
    /// The constraint inside all wrappers such as `OptionalAttr`.
    pub fn base_attr(&self, mut id: AttrConstraintId) -> &AttrConstraint {
        while let Some(base) = self[id].base {
            id = base;
        }
        &self[id]
    }

    /// The call that builds the type of an attribute's value. A format omits the type if there is one.
    pub fn value_type_builder(&self, id: AttrConstraintId) -> Option<&Text> {
        self[self[id].value_type?].builder_call.as_ref()
    }
}

#[derive(Clone, Debug)]
pub struct PropConstraint {
    pub def: Def,
    pub summary: Arc<str>,
    /// `$_self` is the value of the property.
    pub predicate: Pred,
    pub storage_type: Text,
    pub default_value: Option<Text>,
    /// The innermost of the properties that it wraps, whose kind it has, or else itself.
    pub innermost: PropConstraintId,
    pub kind: PropKind,
    /// Whether a parser can tell that the property is absent, so that it may start an optional group.
    pub has_optional_parser: bool,
    /// Whether it, or an element of it, has a C++ parser or printer other than that of its kind.
    pub has_own_syntax: bool,
    /// Whether it, or an element of it, has a C++ conversion to or from an attribute other than that of its kind.
    pub has_own_conversion: bool,
}

/// What a property holds, which decides its syntax and its attribute in generic form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PropKind {
    Unit,
    Bool,
    Integer {
        width: u32,
        is_signed: bool,
    },
    String,
    Enum {
        enumeration: EnumId,
        /// A `NamedEnumProp` is written `mnemonic<value>`.
        mnemonic: Option<String>,
        /// An attribute that the generic form accepts besides an integer.
        attr_form: Option<AttrConstraintId>,
        /// Whether the generic form prints `attr_form`.
        stored_as_attr_form: bool,
    },
    /// `ArrayProp`, or `IntArrayProp`, whose attribute is a dense array.
    Array {
        element: Box<PropKind>,
        is_dense: bool,
    },
    /// `OptionalProp`. If it delegates, its value is written bare, and not as `some<value>`.
    Optional {
        value: Box<PropKind>,
        delegates_syntax: bool,
    },
    /// Any other C++ type.
    Other,
}

/// A constraint on a region or a successor.
#[derive(Clone, Debug)]
pub struct BlockConstraint {
    pub def: Def,
    pub summary: Arc<str>,
    pub predicate: Pred,
}
