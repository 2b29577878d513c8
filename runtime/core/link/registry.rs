//! Adds dialects to a context.

use opgen_schema::DataKind;

use crate::def::{Module, OpKey};
use crate::text::Parser;
use crate::{Context, Dialect, Result, Type};

/// Whether one of two modules of a dialect is bundled, and the other defines something anew.
fn are_rivals(a: &'static Module, b: &'static Module) -> bool {
    let (first, second) = (a.outline(), b.outline());
    let data = |module: &'static Module| {
        let own = module.own_data().filter(|def| def.dialect == first.name);
        own.map(|def| (def.kind, def.mnemonic))
    };
    first.is_bundled != second.is_bundled
        && (first.ops.iter().any(|op| second.ops.contains(op))
            || data(a).any(|def| data(b).any(|other| other == def)))
}

impl Context {
    /// Registers the dialect `D` and those that it needs. Registering it again does nothing.
    ///
    /// Operations that were created before their dialect was registered stay unregistered. A bundled dialect gives way
    /// to one of your own that has the same name and one of its ops, types or attributes, whichever is registered first.
    pub fn register<D: Dialect>(&mut self) {
        self.register_module(D::module());
    }

    pub(super) fn register_module(&mut self, module: &'static Module) {
        let outline = module.outline();
        let namesakes = self.dialect(outline.name).map_or(&[][..], |dialect| &dialect.modules);
        if namesakes.iter().any(|&known| std::ptr::eq(known, module)) {
            return;
        }
        let rival = namesakes.iter().find(|known| are_rivals(known, module)).map(|it| it.outline());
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

    /// Carries operations with the prefix of `D` that `D` does not define, even if unregistered dialects are refused.
    ///
    /// A dialect can ask for this itself, in its `RustInitializer`.
    pub fn allow_unknown_operations<D: Dialect>(&mut self) {
        self.with_unknown_operations.insert(D::NAME);
    }

    /// Has `read` take the text after `!dialect.` where that is none of the mnemonics of `D`. It may read a shorthand
    /// for one of the dialect's types, or explain the mistake in the dialect's own words.
    pub fn read_other_types<D: Dialect>(&mut self, read: fn(&mut Parser<'_>) -> Result<Type>) {
        self.dialects.entry(D::NAME).or_default().other_types = Some(read);
    }
}
