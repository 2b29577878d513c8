//! From a path to a checked model: the steps that build scripts and every command share.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use opgen_tablegen::tooling::Recovered;
use opgen_tablegen::{Diagnostic, Loader, Records, Severity, Sources, Span};

use crate::lint::{self, Levels, Scope};
use crate::ods::{self, Model};
use crate::report::Report;

/// What `-I` and `-D` say.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Where an include is looked for as it is written, if not in the current directory.
    pub working_dir: PathBuf,
    /// Searched for includes, in order, before the embedded prelude.
    pub include_dirs: Vec<PathBuf>,
    /// Preprocessor macros.
    pub defines: Vec<String>,
}

impl Input {
    /// A TableGen loader with these options and the embedded prelude.
    pub fn loader(&self) -> Loader {
        let mut loader = Loader::new();
        loader.working_dir(self.working_dir.clone());
        for dir in &self.include_dirs {
            loader.include_dir(dir);
        }
        for name in &self.defines {
            loader.define(name);
        }
        loader.embedded(opgen_opdefs::file).include_hint(include_hint);
        // ODS base classes often take arguments only to give their subclasses one signature.
        loader.warn_on_unused_template_args(false);
        loader
    }

    /// Reads the file at `path`, or else the embedded file with that include path.
    pub fn load(&self, path: &Path) -> Loaded {
        Loaded::new(self.loader().load_file(path))
    }

    /// As [`load`](Self::load), but it goes on after TableGen errors, so that one check finds more.
    pub fn recover(&self, path: &Path) -> Loaded {
        let Recovered { loaded, doubtful, .. } = self.loader().recover_file(path);
        Loaded::read(loaded, doubtful).0
    }
}

fn include_hint(path: &str) -> Option<String> {
    if path.starts_with("opgen/") {
        let known = opgen_opdefs::files().map(|(known, _)| known);
        return ods::spelling::did_you_mean(path, "", known);
    }
    ["mlir/", "llvm/", "flang/"].iter().any(|root| path.starts_with(root)).then(|| {
        "help: opgen's own prelude lacks this file; pass -I with LLVM's include directory, \
         which `llvm-config --includedir` prints"
            .to_owned()
    })
}

/// A file and its includes, read as far as their mistakes allow.
#[derive(Debug)]
pub struct Loaded {
    /// Every file that was read, also after an error.
    pub sources: Sources,
    /// `None` after a TableGen error that ended the load.
    pub(crate) model: Option<Model>,
    /// The model with a dialect that stands for the file, once rules or passes alone are generated.
    pub(crate) alone: OnceLock<Model>,
    diagnostics: Vec<Diagnostic>,
    refusals: Vec<ods::Finding>,
    /// The statements that a TableGen error has touched. Findings there would only follow from it.
    pub(crate) doubtful: Vec<Span>,
}

impl Loaded {
    /// Builds the model of what TableGen has evaluated.
    pub fn new(loaded: opgen_tablegen::Loaded) -> Self {
        Self::read(loaded, Vec::new()).0
    }

    /// Also gives back the records.
    pub(crate) fn read(
        loaded: opgen_tablegen::Loaded,
        doubtful: Vec<Span>,
    ) -> (Self, Option<Records>) {
        let opgen_tablegen::Loaded { records, sources, diagnostics, .. } = loaded;
        let (model, refusals) = records.as_ref().map(ods::read).unzip();
        let refusals = refusals.unwrap_or_default();
        (Self { sources, model, alone: OnceLock::new(), diagnostics, refusals, doubtful }, records)
    }

    /// The errors of TableGen itself.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|found| found.severity == Severity::Error)
    }

    /// TableGen's own diagnostics, then the findings of every lint that `scope` and `levels` let through.
    pub fn check(&self, levels: &Levels, scope: Scope) -> Report<'_> {
        self.check_files(levels, scope, &[0])
    }

    /// As [`check`](Self::check), where the files at these positions count as the root.
    pub fn check_files(&self, levels: &Levels, scope: Scope, files: &[usize]) -> Report<'_> {
        let mut report = Report::new(&self.sources);
        report.extend(self.diagnostics.iter().filter_map(|found| levels.apply(found)));
        if let Some(model) = &self.model {
            let is_doubtful = |&span: &Span| self.doubtful.iter().any(|it| it.contains(span));
            let mut findings = lint::run(model, &self.refusals);
            findings.retain(|finding| {
                ![finding.def.span].iter().chain(&finding.def.instantiations).any(is_doubtful)
            });
            lint::select(findings, model, levels, scope, files, &mut report);
        }
        report
    }
}
