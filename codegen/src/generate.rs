//! From a loaded file to a dialect: choose it, check it, lower it.

use opgen_tablegen::Diagnostic;
use proc_macro2::TokenStream;

use crate::emit::Emitter;
use crate::lint::{Levels, Scope};
use crate::load::Loaded;
use crate::lower::layout::{Home, Item, Place};
use crate::lower::{self, Lowered, Options};
use crate::ods::{Def, Dialect, DialectId, Docs, Model, Op, Text, spelling};
use crate::report::Report;

/// One dialect that has passed its checks.
pub struct Module<'a> {
    pub(crate) model: &'a Model,
    /// All that is decided about the dialect.
    pub lowered: Lowered,
}

impl Module<'_> {
    /// The dialect's name.
    pub fn dialect(&self) -> &str {
        &self.model[self.lowered.target].name
    }

    pub(crate) fn emitter(&self) -> Emitter<'_> {
        Emitter::new(self.model, &self.lowered)
    }

    /// Hands the items of the dialect's Rust module to `emit`, a few at a time.
    pub fn items(&self, mut emit: impl FnMut(TokenStream)) {
        self.emitter().parts(|part| part().into_iter().for_each(&mut emit));
    }

    /// The items of the dialect's Rust module, as a file.
    pub fn code(&self) -> String {
        self.emitter().file()
    }

    /// The bundled dialects that the code names.
    pub fn bundled(&self) -> impl Iterator<Item = &str> {
        let is_bundled = |&&id: &&DialectId| {
            matches!(self.lowered.layout.home(Item::Dialect(id)), Home::Extern(Place::Bundled(_)))
        };
        self.lowered.dependencies.iter().filter(is_bundled).map(|&id| &*self.model[id].name)
    }
}

impl Loaded {
    /// Checks and lowers the dialect of this name, or the one that the file is about. The report has an error exactly
    /// if there is no module.
    pub fn generate(
        &self,
        dialect: Option<&str>,
        levels: &Levels,
        options: &Options,
    ) -> (Option<Module<'_>>, Report<'_>) {
        let only = |all: Vec<DialectId>, model: &Model| match *all {
            [_] => Ok(all),
            _ => {
                let names: Vec<_> = all.iter().map(|&id| format!("`{}`", model[id].name)).collect();
                let error = Diagnostic::error(
                    None,
                    format!("the file has several dialects: {}", names.join(", ")),
                );
                Err(error.with_note(None, "help: choose one with `--dialect`, or with `Config::dialect` in a build script"))
            }
        };
        let (modules, report) = self.lower(levels, options, |model| {
            only(self.choose_dialects(model, dialect, options)?, model)
        });
        (modules.into_iter().next(), report)
    }

    /// Like [`Self::generate`], for all the dialects that the file adds to. There is no module if the report has an error.
    pub fn generate_all(
        &self,
        dialect: Option<&str>,
        levels: &Levels,
        options: &Options,
    ) -> (Vec<Module<'_>>, Report<'_>) {
        self.lower(levels, options, |model| self.choose_dialects(model, dialect, options))
    }

    fn lower(
        &self,
        levels: &Levels,
        options: &Options,
        choose: impl FnOnce(&Model) -> Result<Vec<DialectId>, Diagnostic>,
    ) -> (Vec<Module<'_>>, Report<'_>) {
        let Some(model) = &self.model else {
            return (Vec::new(), self.check(levels, Scope::RootFile));
        };
        let model = if self.is_alone(model, options) {
            self.alone.get_or_init(|| self.with_file_as_dialect(model))
        } else {
            model
        };
        let targets = match choose(model) {
            Ok(targets) => targets,
            Err(error) => {
                let mut report = self.check(levels, Scope::RootFile);
                report.extend([error]);
                return (Vec::new(), report);
            }
        };
        let (mut modules, mut report) = (Vec::new(), Report::new(&self.sources));
        for target in targets {
            let mut found = self.check(levels, Scope::Generate(target)).entries;
            found.retain(|entry| {
                report.entries.iter().all(|known| known.diagnostic != entry.diagnostic)
            });
            report.entries.extend(found);
            if !report.has_errors() {
                let mut lowered = lower::lower(model, &self.sources, target, options);
                let mut found = std::mem::take(&mut lowered.diagnostics);
                found.retain(|new| report.entries.iter().all(|known| known.diagnostic != *new));
                report.extend(found);
                modules.push(Module { model, lowered });
            }
        }
        modules.retain(|_| !report.has_errors());
        (modules, report)
    }

    /// Whether the file has rules or passes, and no ops, types or attributes to generate along with them.
    fn is_alone(&self, model: &Model, options: &Options) -> bool {
        let is_users = |def: &Def| !self.sources.file(def.span).is_embedded();
        let is_in_root = |def: &Def| self.sources.file_index(def.span) == 0;
        let elsewhere = options
            .extern_paths
            .iter()
            .map(|(name, _)| name)
            .chain(options.loading_into.iter().flatten());
        let is_to_generate = |op: &Op| {
            is_users(&op.def) && elsewhere.clone().all(|name| model[op.dialect].name != **name)
        };
        let mut defs = (model.dialects.iter().map(|it| &it.def))
            .chain(model.ops.iter().map(|it| &it.def))
            .chain(model.data_defs.iter().map(|it| &it.def));
        rules_and_passes(model).any(is_users)
            && !defs.any(is_in_root)
            && !model.ops.iter().any(is_to_generate)
    }

    /// Adds a dialect with no ops that is named after the root file, and counts as defined there.
    fn with_file_as_dialect(&self, model: &Model) -> Model {
        let mut model = model.clone();
        let stem = self.sources.files()[0].path().file_stem().unwrap_or_default().to_string_lossy();
        let mut name = lower::names::snake(&stem);
        while name.is_empty() || model.dialect_named(&name).is_some() {
            name += if name.is_empty() { "rules" } else { "_rules" };
        }
        let Some(last) = rules_and_passes(&model).max_by_key(|def| def.span).cloned() else {
            return model;
        };
        let def = Def {
            span: self.sources.byte_at(0, 0).unwrap_or(last.span),
            allowed_lints: Vec::new(),
            ..last
        };
        model.dialects.push(Dialect {
            name: Text::new(&name, def.span),
            def,
            cpp_name: Default::default(),
            docs: Docs {
                summary: "It has no ops, and stands for a file of rules and passes".into(),
                ..Docs::default()
            },
            dependent_dialects: Vec::new(),
            discardable_attributes: Vec::new(),
            rust_initializer: None,
            is_file: true,
            uses_properties: true,
            verifies_op_attributes: false,
            verifies_argument_attributes: false,
            verifies_result_attributes: false,
        });
        model
    }

    /// With no name given: the dialects that the root file adds to, or else those of the user's.
    fn choose_dialects(
        &self,
        model: &Model,
        name: Option<&str>,
        options: &Options,
    ) -> Result<Vec<DialectId>, Diagnostic> {
        let names = || model.dialects.iter().map(|dialect| &*dialect.name);
        if let Some(name) = name {
            return model.dialect_named(name).map(|id| vec![id]).ok_or_else(|| {
                let known =
                    || format!("the dialects here are: {}", names().collect::<Vec<_>>().join(", "));
                let note = spelling::did_you_mean(name, "", names()).unwrap_or_else(known);
                Diagnostic::error(None, format!("no dialect is named `{name}`"))
                    .with_note(None, note)
            });
        }
        let all = || (0..model.dialects.len()).map(DialectId);
        let in_root = |span| {
            self.sources
                .files()
                .first()
                .is_some_and(|root| root.path() == self.sources.file(span).path())
        };
        let is_users = |&id: &DialectId| {
            let dialect = &model[id];
            let is_extern = options.extern_paths.iter().any(|(name, _)| dialect.name == **name);
            dialect.name != "builtin"
                && !is_extern
                && !self.sources.file(dialect.def.span).is_embedded()
        };
        let adds_to = |&id: &DialectId| {
            model[id].is_file
                || in_root(model[id].def.span)
                || model.ops_of(id).any(|(_, op)| in_root(op.def.span))
                || model.data_defs_of(id).any(|(_, def)| in_root(def.def.span))
        };
        let choices: [Vec<DialectId>; 3] = [
            all().filter(adds_to).collect(),
            all().filter(is_users).filter(|&id| model.ops_of(id).next().is_some()).collect(),
            all().filter(is_users).collect(),
        ];
        let chosen = choices.into_iter().find(|choice| !choice.is_empty());
        chosen.ok_or_else(|| Diagnostic::error(None, "the file defines no dialect"))
    }
}

fn rules_and_passes(model: &Model) -> impl Iterator<Item = &Def> {
    let rules =
        model.rules.iter().map(|rule| &rule.def).chain(model.rule_sets.iter().map(|set| &set.def));
    rules.chain(model.passes.iter().map(|pass| &pass.def))
}
