//! A dialect's types and attributes.

use crate::{Codec, Constraint, DataStep, Refs};

schema! {
    /// What tells a `TypeDef` or an `AttrDef` from all others.
    pub struct DataName<R> {
        pub dialect: R::Text,
        /// For a def with no mnemonic, which no text can name, this is its C++ class name.
        pub mnemonic: R::Text,
        pub kind: DataKind,
        /// How many parameters it has.
        pub params: usize,
        pub home: Home,
    }

    #[derive(Copy)]
    pub enum DataKind {
        Attribute,
        Type,
    }

    /// Where a type or attribute is defined.
    #[derive(Copy)]
    pub enum Home {
        /// In this schema.
        Own,
        /// In this schema, but its syntax is in C++ and no hook replaces it. So its text is carried as it stands.
        Carried,
        /// In the schema of its dialect.
        Extern,
    }

    /// All that ODS says about a `TypeDef` or an `AttrDef`.
    pub struct Data<R> {
        /// The name of its record, which MLIR's messages use.
        pub record: R::Text,
        pub params: Vec<Param<R>>,
        /// The parameter that is written after the attribute, following a colon.
        pub self_type: Option<usize>,
        /// The parameter that makes it a `TypedAttr`.
        pub typed_by: Option<usize>,
        /// The text after the mnemonic, unless that takes a hook.
        pub format: Option<Vec<DataStep<R>>>,
        /// Its traits and interfaces by their C++ names, less `::mlir::`.
        pub traits: Vec<R::Text>,
        /// Its `PredTypeTrait`s or `PredAttrTrait`s.
        pub predicates: Vec<Constraint<R>>,
        /// Every hook that it needs.
        pub hooks: Vec<R::Hook>,
    }

    pub struct Param<R> {
        pub name: R::Text,
        /// Its C++ type, which MLIR's messages use.
        pub cpp_type: R::Text,
        pub codec: Codec<R>,
        /// Tests for the class of type or attribute that the C++ type names.
        pub class: Option<R::Expr>,
        /// It may be left out of the text: it then holds `default`, or nothing.
        pub optional: bool,
        pub default: Option<R::Expr>,
        /// Holds of the parameter's type if it is one, and otherwise of its stored form.
        pub constraint: Option<Constraint<R>>,
    }
}

impl<R: Refs> Data<R> {
    /// A def of which nothing is known but the name of its record.
    pub fn named(record: R::Text) -> Self {
        Self {
            record,
            params: Vec::new(),
            self_type: None,
            typed_by: None,
            format: None,
            traits: Vec::new(),
            predicates: Vec::new(),
            hooks: Vec::new(),
        }
    }
}
