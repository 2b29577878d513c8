//! Dialects that are added to a context at run time, with no hooks of their own.

use std::sync::{Mutex, PoisonError};

use opgen_schema::{Data, DataKind, DataName, Definitions, Home};

use crate::def::{DataCode, DataDef, DialectCode, Hooks, Linked, Module, Neighbours, modules};
use crate::{Context, Diagnostic, Result, Severity};

static NO_HOOKS: Hooks = Hooks {
    dialect: DialectCode {
        verify_op_attribute: None,
        verify_argument_attribute: None,
        verify_result_attribute: None,
        setup: &[],
    },
    ops: &[],
    data: &[],
    holes: &[],
    dependencies: &[],
    setup: &[],
};

/// Handles hold no lifetime, so what they point to is never freed. Each distinct dialect is therefore linked once.
static LOADED: Mutex<Vec<&'static Module>> = Mutex::new(Vec::new());

impl Context {
    /// Adds the dialects of a `.td` file, which `opgen_codegen::Config::load` has read for this context.
    ///
    /// They work as dialects whose hooks are all skipped: [`Operation::missing_hooks`](crate::Operation::missing_hooks)
    /// says what a module goes without. It is an error if the context has a dialect of the same name.
    ///
    /// A loaded dialect stays in memory until the program ends. Loading the same definitions beside the same dialects
    /// again takes no more, in this context or another; each edited version does.
    pub fn load(&mut self, definitions: &Definitions) -> Result {
        definitions.schemas.iter().try_for_each(|schema| {
            let module = self.loaded_module(schema);
            let name = module.outline().name;
            // A file of rules alone is named after itself, and defines nothing that could clash.
            let is_taken = self.dialect(name).is_some_and(|dialect| !dialect.modules.is_empty());
            if is_taken && !name.ends_with(".td") {
                let message = format!("there are two dialects named '{name}'");
                return Err(Diagnostic::at(Severity::Error, None, message));
            }
            self.register_module(module);
            Ok(())
        })
    }

    /// The names of the dialects that are registered or loaded whole, for `opgen_codegen::Config::load`.
    pub fn whole_dialects(&self) -> impl Iterator<Item = &str> {
        self.dialects
            .iter()
            .filter(|(_, dialect)| !dialect.modules.is_empty())
            .map(|(name, _)| *name)
    }

    fn loaded_module(&self, schema: &[u8]) -> &'static Module {
        let modules: Vec<_> = modules(self).collect();
        let addresses =
            |all: &[&Module]| all.iter().map(|&it| std::ptr::from_ref(it)).collect::<Vec<_>>();
        let is_same = |known: &&&Module| {
            known.schema == schema
                && known
                    .loaded
                    .get()
                    .is_some_and(|it| addresses(&it.modules) == addresses(&modules))
        };
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loaded.iter().find(is_same) {
            return known;
        }
        let module: &Module = Box::leak(Box::new(Module::new(schema.to_vec().leak(), &NO_HOOKS)));
        let data = module.outline().data.iter().map(|name| self.data_named(module, name)).collect();
        module.loaded.get_or_init(|| Neighbours { data, modules });
        loaded.push_mut(module)
    }

    fn data_named(&self, module: &'static Module, name: &DataName<Linked>) -> &'static DataDef {
        let dialect = self.dialect(name.dialect).filter(|_| name.home == Home::Extern);
        let registered = dialect.and_then(|dialect| match name.kind {
            DataKind::Type => dialect.type_def(name.mnemonic),
            DataKind::Attribute => dialect.attribute_def(name.mnemonic),
        });
        if let Some(def) = registered.filter(|def| def.param_count == name.params) {
            return def;
        }
        // Where the file and the context disagree about another dialect's def, it is known by its name alone.
        let key =
            (name.dialect, name.mnemonic, registered.map_or(name.params, |def| def.param_count));
        let def = DataDef::new(module, key, name.kind, name.home != Home::Own, DataCode::default());
        if name.home == Home::Extern {
            def.schema.get_or_init(|| Data::named(name.mnemonic));
        }
        Box::leak(Box::new(def))
    }
}
