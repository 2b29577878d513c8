//! What a context knows under each dialect's name.

use rustc_hash::FxHashMap;

use super::{DataDef, DialectCode, Module, TypeReader};
use crate::{Context, NamedAttribute};

/// A dialect that can be registered with [`Context::register`]. The generator implements it.
pub trait Dialect {
    /// The prefix of the dialect's ops, types and attributes, such as `omp`.
    const NAME: &'static str;

    #[doc(hidden)]
    fn module() -> &'static Module;
}

/// What the modules of a context say under one dialect's name.
#[derive(Default)]
pub(crate) struct RegisteredDialect {
    /// The modules that are of this dialect. Others may hold a few of its types and attributes.
    pub modules: Vec<&'static Module>,
    pub types: FxHashMap<&'static str, &'static DataDef>,
    pub attributes: FxHashMap<&'static str, &'static DataDef>,
    pub is_open: bool,
    /// Reads the types that none of the mnemonics starts.
    pub other_types: Option<TypeReader>,
}

impl RegisteredDialect {
    /// Whether a name that the dialect lacks counts as unregistered, and not as a mistake.
    pub fn is_partial(&self) -> bool {
        self.modules.iter().all(|module| module.outline().is_partial)
    }

    /// Whether a type or attribute that the dialect lacks is carried as text.
    pub fn has_open_data(&self) -> bool {
        self.is_open
    }

    pub fn has_types(&self) -> bool {
        !self.types.is_empty()
    }

    pub fn has_attributes(&self) -> bool {
        !self.attributes.is_empty()
    }

    pub fn type_def(&self, mnemonic: &str) -> Option<&'static DataDef> {
        self.types.get(mnemonic).copied()
    }

    pub fn attribute_def(&self, mnemonic: &str) -> Option<&'static DataDef> {
        self.attributes.get(mnemonic).copied()
    }
}

impl Context {
    /// The names of the registered dialects, in alphabetical order.
    pub fn dialects(&self) -> impl Iterator<Item = &str> {
        self.dialects.keys().copied()
    }

    /// Whether `name` is of a registered dialect that can have no op of that name.
    #[doc(hidden)]
    pub fn rules_out_operation(&self, name: &str) -> bool {
        let dialect = name.split('.').next().unwrap_or(name);
        self.op_kinds.registered(name.as_bytes()).is_none()
            && !self.allows_unknown_operations(dialect)
            && self.dialect(dialect).is_some_and(|dialect| !dialect.is_partial())
    }

    pub(crate) fn dialect(&self, name: &str) -> Option<&RegisteredDialect> {
        self.dialects.get(name)
    }

    pub(crate) fn modules_of(&self, dialect: &str) -> &[&'static Module] {
        self.dialect(dialect).map_or(&[], |dialect| &dialect.modules)
    }

    /// The hooks of the dialect whose name, with a dot, starts that of `attribute`.
    pub(crate) fn owners_of(
        &self,
        attribute: NamedAttribute,
    ) -> impl Iterator<Item = &'static DialectCode> {
        let owner = attribute
            .name
            .as_str(self)
            .split_once('.')
            .and_then(|(prefix, _)| self.dialect(prefix));
        owner.into_iter().flat_map(|dialect| &dialect.modules).map(|module| &module.hooks.dialect)
    }
}
