//! The dialects of a context.

use opgen_schema::DataKind;
use rustc_hash::FxHashMap;

use crate::def::{DataDef, DialectCode, Module, OpKey};
use crate::text::Parser;
use crate::{Context, NamedAttribute, Result, Type};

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
    types: FxHashMap<&'static str, &'static DataDef>,
    attributes: FxHashMap<&'static str, &'static DataDef>,
    is_open: bool,
    /// Reads the types that none of the mnemonics starts.
    pub other_types: Option<TypeReader>,
}

pub(crate) type TypeReader = fn(&mut Parser<'_>) -> Result<Type>;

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
    /// Registers the dialect `D` and those that it needs. Registering it again does nothing.
    ///
    /// Operations that were created before their dialect was registered stay unregistered. A bundled dialect gives way
    /// to one of your own that has the same name and one of its ops, whichever is registered first.
    pub fn register<D: Dialect>(&mut self) {
        self.register_module(D::module());
    }

    pub(super) fn register_module(&mut self, module: &'static Module) {
        let outline = module.outline();
        let namesakes = self.dialect(outline.name).map_or(&[][..], |dialect| &dialect.modules);
        if namesakes.iter().any(|&known| std::ptr::eq(known, module)) {
            return;
        }
        let rival = namesakes.iter().map(|known| known.outline()).find(|known| {
            known.is_bundled != outline.is_bundled
                && known.ops.iter().any(|op| outline.ops.contains(op))
        });
        if let Some(rival) = rival {
            if outline.is_bundled {
                return;
            }
            rival.ops.iter().for_each(|name| self.op_kinds.unregister(name));
            self.dialects.remove(outline.name);
        }

        let dialect = self.dialects.entry(outline.name).or_default();
        dialect.modules.push(module);
        dialect.is_open |= outline.is_open;
        for def in module.own_data() {
            let dialect = self.dialects.entry(def.dialect).or_default();
            dialect.is_open |= outline.is_open;
            let defs = if def.kind == DataKind::Type {
                &mut dialect.types
            } else {
                &mut dialect.attributes
            };
            // A dialect's own module has the hooks that a copy in another's may lack.
            if def.dialect == outline.name && dialect.modules.len() == 1 {
                defs.insert(def.mnemonic, def);
            }
            defs.entry(def.mnemonic).or_insert(def);
        }
        for (index, name) in outline.ops.iter().enumerate() {
            self.op_kinds.register(name, OpKey(module, index));
        }

        let hooks = module.hooks;
        hooks.dependencies.iter().for_each(|dependency| self.register_module(dependency()));
        let setup =
            hooks.ops.iter().flat_map(|op| &op.setup).chain(hooks.dialect.setup).chain(hooks.setup);
        setup.flatten().for_each(|setup| setup(self));
    }

    /// Has `read` take the text after `!dialect.` where that is none of the mnemonics of `D`. It may read a shorthand
    /// for one of the dialect's types, or explain the mistake in the dialect's own words.
    pub fn read_other_types<D: Dialect>(&mut self, read: fn(&mut Parser<'_>) -> Result<Type>) {
        self.dialects.entry(D::NAME).or_default().other_types = Some(read);
    }

    /// The names of the registered dialects, in alphabetical order.
    pub fn dialects(&self) -> impl Iterator<Item = &str> {
        self.dialects.keys().copied()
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
