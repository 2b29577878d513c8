//! A dialect's own attributes and types.

pub use opgen_schema::DataKind;

use super::format::DataFormat;
use super::*;

/// An `AttrDef` or a `TypeDef`.
#[derive(Clone, Debug)]
pub struct DataDef {
    pub def: Def,
    pub kind: DataKind,
    pub dialect: DialectId,
    pub cpp_name: CppName,
    /// The C++ class that it derives from.
    pub cpp_base: CppName,
    /// What follows the dialect's name in IR text. Without one, only C++ can parse and print it.
    pub mnemonic: Option<Text>,
    pub docs: Docs,
    pub parameters: Vec<Parameter>,
    /// Flattened and without repeats. An interface's bases precede it.
    pub traits: Vec<Trait>,
    pub syntax: Syntax<DataFormat>,
    /// `genVerifyDecl`.
    pub has_verifier: bool,
    /// `genMnemonicAlias`: the printer makes an alias named after the mnemonic.
    pub has_mnemonic_alias: bool,
    /// The enum that an `EnumAttr` holds in its one parameter.
    pub enumeration: Option<EnumId>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Text,
    pub cpp_type: Text,
    pub summary: String,
    /// C++. A parameter is optional if it has a default; that of `OptionalParameter<"T">` is `T()`.
    pub default_value: Option<Text>,
    /// An `AttributeSelfTypeParameter`: the type written after the attribute, following a colon.
    pub is_self_type: bool,
    /// Present if the parameter is given as a constraint, such as `AnyFloat:$element`.
    pub constraint: Option<ParameterConstraint>,
    pub syntax: ParameterSyntax,
}

impl Parameter {
    pub fn is_optional(&self) -> bool {
        self.default_value.is_some()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ParameterConstraint {
    Type(TypeConstraintId),
    Attr(AttrConstraintId),
}

#[derive(Clone, Debug)]
pub enum ParameterSyntax {
    /// That of its C++ type. An enum is then a keyword or a string, as [`BitEnum::prints_quoted`] decides.
    OfType,
    /// A `StringRefParameter`: a quoted string with escapes.
    String,
    /// An `EnumParameter` of an `I32EnumAttr` or its like: the spellings of its cases, never quoted.
    EnumKeywords(EnumId),
    /// The record has C++ for at least one direction.
    Cpp,
}
