//! From the model to the schema. Every decision about what a definition means is made here.
//!
//! Beside the schema, which the runtime interprets, lowering gives the [`views`]: the shape of each definition's Rust
//! API. It writes no Rust and reads no file.

mod answers;
mod clauses;
pub mod codec;
mod data;
mod data_format;
mod dialect;
mod directives;
mod expr;
pub mod hooks;
pub mod interfaces;
pub mod known;
pub mod layout;
pub mod names;
mod op;
mod op_format;
mod owner;
pub mod pass;
mod repr;
mod rule;
mod slots;
mod spacing;
mod traits;
pub mod views;

use std::collections::{BTreeMap, BTreeSet};

use opgen_schema::{Encode, Output, Schema};
use opgen_tablegen::{Diagnostic, Sources};

pub use self::hooks::{Coverage, Hook, Need, Omission};
pub use self::interfaces::short_name;
use self::layout::{Item, Layout};
pub use self::slots::{sizes_slots, slot_of};
use self::views::Views;
use crate::ods::cpp::{Scope, Translator};
use crate::ods::{DataDefId, DialectId, EnumId, Model, Numbers, Source};

/// What the user chooses about a dialect.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A hook that is not written is no error, unless `hooks` names it.
    pub skip_missing_hooks: bool,
    /// The hooks that the crate has, by name.
    pub hooks: Vec<String>,
    /// Dialects by name, each with the Rust path of the module that has it.
    pub extern_paths: Vec<(String, String)>,
    /// For a dialect that is loaded at run time, the dialects that its context has.
    pub loading_into: Option<Vec<String>>,
}

impl Options {
    /// For loading into a context that has these dialects.
    pub fn for_loading<'a>(registered: impl IntoIterator<Item = &'a str>) -> Self {
        let loading_into = Some(registered.into_iter().map(Into::into).collect());
        Self { skip_missing_hooks: true, loading_into, ..Self::default() }
    }
}

/// One dialect, with all that is decided about it.
pub struct Lowered {
    pub target: DialectId,
    pub schema: Schema<Source>,
    pub layout: Layout,
    pub views: Views,
    /// One for each of the schema's.
    pub rule_sets: Vec<rule::RuleSetView>,
    pub passes: pass::Passes,
    /// Everything that the dialect defines or names.
    pub items: BTreeSet<Item>,
    /// The types and attributes, and the enums, in the schema's order.
    pub data: Vec<DataDefId>,
    pub enums: Vec<EnumId>,
    /// The extern dialects that are registered along with this one.
    pub dependencies: BTreeSet<DialectId>,
    /// In the order of the definitions that need them, which is also the schema's.
    pub hooks: Vec<Hook>,
    /// What no hook can stand in for.
    pub omissions: Vec<Omission>,
    /// How far the dialect gets with the hooks that it is said to have.
    pub coverage: Coverage,
    pub diagnostics: Vec<Diagnostic>,
    numbers: Numbers,
}

impl Lowered {
    /// The schema as the runtime takes it.
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Output::new(self.numbers.clone());
        self.schema.encode(&mut out);
        out.bytes
    }
}

pub fn lower(model: &Model, sources: &Sources, target: DialectId, options: &Options) -> Lowered {
    let translator = Translator::new(model);
    let mut diagnostics = Vec::new();
    let lowerer = Lowerer {
        model,
        translator: &translator,
        cpp: translator.scope(target),
        target,
        options,
        layout: Layout::new(model, sources, target, options, &mut diagnostics),
        views: Views::default(),
        reached: BTreeSet::new(),
        pending: BTreeSet::new(),
        data: BTreeMap::new(),
        numbers: Numbers::default(),
        pools: expr::Pools::default(),
        hooks: hooks::Account::default(),
        directives: directives::Index::default(),
        markers: traits::Markers::default(),
        diagnostics,
    };
    lowerer.dialect(sources)
}

/// The state of one lowering.
struct Lowerer<'m> {
    model: &'m Model,
    translator: &'m Translator<'m>,
    /// Reads C++ as the target dialect's namespace sees it.
    cpp: Scope<'m>,
    target: DialectId,
    options: &'m Options,
    layout: Layout,
    views: Views,
    reached: BTreeSet<Item>,
    /// What has been reached and is yet to be lowered.
    pending: BTreeSet<Item>,
    data: BTreeMap<DataDefId, opgen_schema::Data<Source>>,
    numbers: Numbers,
    pools: expr::Pools,
    hooks: hooks::Account,
    directives: directives::Index,
    markers: traits::Markers,
    diagnostics: Vec<Diagnostic>,
}

impl Lowerer<'_> {
    /// Notes that something names `item`, which must therefore be lowered too, or its dialect registered.
    fn reach(&mut self, item: Item) {
        if self.reached.insert(item) {
            self.pending.insert(item);
        }
    }
}
