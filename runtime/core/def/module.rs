//! One schema and its hooks, decoded as far as they are used.

use std::sync::OnceLock;

use opgen_schema::{Home, Input, Lender, Outline, rule};

use super::{
    Code, DataDef, DialectCode, EnumDef, Hole, Linked, OpCode, OpDef, OpKey, Setup, Tables,
};
use crate::Context;

/// What one generated module, or one dialect of a loaded file, adds to a context.
pub struct Module {
    pub(crate) schema: &'static [u8],
    pub(crate) hooks: &'static Hooks,
    /// Set for a loaded dialect, which finds in its context what a compiled one names in its hooks.
    pub(crate) loaded: OnceLock<Neighbours>,
    outline: OnceLock<Outline<Linked>>,
    linked: OnceLock<Contents>,
}

/// The code that goes with a schema, each list in the schema's order.
pub struct Hooks {
    pub dialect: DialectCode,
    pub ops: &'static [OpCode],
    pub data: &'static [fn() -> &'static DataDef],
    /// Each with the position of its hole.
    pub holes: &'static [(usize, Option<Code>)],
    pub dependencies: &'static [fn() -> &'static Module],
    /// The interfaces, and then the dialect's `RustInitializer`.
    pub setup: &'static [Option<Setup>],
}

pub(crate) struct Neighbours {
    pub data: Vec<&'static DataDef>,
    pub modules: Vec<&'static Module>,
}

/// The decoded schema.
pub(crate) struct Contents {
    pub tables: Tables,
    pub ops: Vec<OpDef>,
    pub rules: Vec<rule::Rule<Linked>>,
    pub rule_sets: Vec<rule::RuleSet>,
}

impl Module {
    pub const fn new(schema: &'static [u8], hooks: &'static Hooks) -> Self {
        Self {
            schema,
            hooks,
            loaded: OnceLock::new(),
            outline: OnceLock::new(),
            linked: OnceLock::new(),
        }
    }

    pub fn enumeration(&'static self, index: usize) -> &'static EnumDef {
        &self.linked().tables.enums[index]
    }

    pub fn ops(&'static self) -> &'static [OpDef] {
        &self.linked().ops
    }

    pub fn outline(&self) -> &Outline<Linked> {
        self.outline.get_or_init(|| Input::new(self.schema, Tables::default()).read())
    }

    /// Each type and attribute that the outline names.
    pub(crate) fn data(&self) -> Vec<&'static DataDef> {
        match self.loaded.get() {
            Some(neighbours) => neighbours.data.clone(),
            None => self.hooks.data.iter().map(|def| def()).collect(),
        }
    }

    /// The types and attributes that this module defines, of its own dialect and of others.
    pub fn own_data(&self) -> impl Iterator<Item = &'static DataDef> {
        let names = self.outline().data.iter();
        names.zip(self.data()).filter_map(|(name, def)| (name.home != Home::Extern).then_some(def))
    }

    #[inline]
    pub(crate) fn linked(&'static self) -> &'static Contents {
        self.linked.get_or_init(|| self.link())
    }

    /// Reads the fields of `opgen_schema::Schema` in turn, since each may name those before it.
    #[cold]
    fn link(&'static self) -> Contents {
        let mut input =
            Input::new(self.schema, Tables { data: self.data().leak(), ..Tables::default() });
        input.read::<Outline<Linked>>();
        input.tables.holes = self.fill(input.read()).leak();
        input.tables.enums = input.read::<Vec<_>>().leak();
        for (def, schema) in self.own_data().zip(input.read::<Vec<_>>()) {
            _ = def.schema.set(schema);
        }
        let ops = input.read::<Vec<_>>().into_iter().enumerate().map(|(index, op)| {
            OpDef::new(
                op,
                OpKey(self, index),
                self.hooks.ops.get(index).copied().unwrap_or_default(),
            )
        });
        Contents {
            ops: ops.collect(),
            rules: input.read(),
            rule_sets: input.read(),
            tables: input.tables,
        }
    }

    fn fill(&self, hooks: Vec<opgen_schema::Hook<Linked>>) -> Vec<Hole> {
        let mut written = self.hooks.holes.iter().peekable();
        let holes = hooks.into_iter().enumerate().map(|(index, hook)| {
            let own = written.next_if(|(hole, _)| *hole == index).and_then(|(_, code)| *code);
            let code = own.or_else(|| self.borrow(hook.lender?));
            Hole { name: hook.name, meanwhile: hook.meanwhile, code }
        });
        holes.collect()
    }

    fn borrow(&self, Lender { dialect, hook }: Lender<Linked>) -> Option<Code> {
        if dialect == "builtin" {
            return Code::lent(hook);
        }
        let lenders =
            self.loaded.get()?.modules.iter().filter(|module| module.outline().name == dialect);
        lenders.flat_map(|module| module.linked().tables.holes).find(|hole| hole.name == hook)?.code
    }
}

/// All that have been registered or loaded, by the names of their dialects.
pub fn modules(cx: &Context) -> impl Iterator<Item = &'static Module> {
    cx.dialects.values().flat_map(|dialect| dialect.modules.iter().copied())
}
