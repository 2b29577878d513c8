//! From a loaded file to Rust: choose the dialect, check it, generate it.

use opgen_tablegen::Diagnostic;

use crate::lint::{Levels, Scope};
use crate::load::Loaded;
use crate::ods::{DialectId, Model, spelling};
use crate::report::Report;
use crate::rust::{self, Listing, Options};

/// The Rust for one dialect.
pub struct Module {
    pub dialect: String,
    pub code: String,
    pub listing: Listing,
    /// The bundled dialects that the code names.
    pub bundled: Vec<String>,
}

impl Loaded {
    /// Generates the dialect of this name, or the one that the file is about. The report has an
    /// error exactly if there is no module.
    pub fn generate(
        &self,
        dialect: Option<&str>,
        levels: &Levels,
        options: &Options,
    ) -> (Option<Module>, Report<'_>) {
        let Some(model) = &self.model else { return (None, self.check(levels, Scope::RootFile)) };
        let target = match self.choose_dialect(model, dialect, options) {
            Ok(target) => target,
            Err(error) => {
                let mut report = self.check(levels, Scope::RootFile);
                report.extend([error]);
                return (None, report);
            }
        };
        let mut report = self.check(levels, Scope::Generate(target));
        if report.has_errors() {
            return (None, report);
        }
        let rust::Generated { code, listing, bundled, diagnostics } =
            rust::generate(model, &self.sources, target, options);
        report.extend(diagnostics);
        (
            code.map(|code| Module {
                dialect: model[target].name.to_string(),
                code,
                listing,
                bundled,
            }),
            report,
        )
    }

    /// With no name given: the only dialect that the root file adds to, or else the only one of the user's.
    fn choose_dialect(
        &self,
        model: &Model,
        name: Option<&str>,
        options: &Options,
    ) -> Result<DialectId, Diagnostic> {
        let names = || model.dialects.iter().map(|dialect| &*dialect.name);
        if let Some(name) = name {
            return model.dialect_named(name).ok_or_else(|| {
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
            in_root(model[id].def.span)
                || model.ops_of(id).any(|(_, op)| in_root(op.def.span))
                || model.data_defs_of(id).any(|(_, def)| in_root(def.def.span))
        };
        let choices: [Vec<DialectId>; 3] = [
            all().filter(adds_to).collect(),
            all().filter(is_users).filter(|&id| model.ops_of(id).next().is_some()).collect(),
            all().filter(is_users).collect(),
        ];
        match choices.iter().find(|choice| !choice.is_empty()).map(Vec::as_slice) {
            Some(&[only]) => Ok(only),
            Some(several) => {
                let names: Vec<_> =
                    several.iter().map(|&id| format!("`{}`", model[id].name)).collect();
                let error = Diagnostic::error(
                    None,
                    format!("the file has several dialects: {}", names.join(", ")),
                );
                Err(error.with_note(None, "help: choose one with `--dialect`, or with `Config::dialect` in a build script"))
            }
            None => Err(Diagnostic::error(None, "the file defines no dialect")),
        }
    }
}
