//! What a build script calls.

use std::fmt;
use std::path::{Path, PathBuf};

use opgen_schema::Definitions;

use crate::cargo::{self, Generated};
use crate::generate::Module;
use crate::lint::{Level, Levels};
use crate::load::Input;
use crate::lower::Options;
use crate::report::Report;
use crate::stack::on_deep_stack;

/// Checks the dialect in `file` and generates it for `opgen_runtime::include_dialect!`.
///
/// This is [`Config::build`] with no options.
pub fn build(file: impl AsRef<Path>) {
    Config::new().build(file);
}

/// How to read a `.td` file, and what to generate from it.
///
/// ```no_run
/// opgen_codegen::Config::new()
///     .include_dir("include")
///     .dialect("toy")
///     .extern_path("units", "units_crate::units")
///     .build("include/ToyOps.td");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Config {
    input: Input,
    dialect: Option<String>,
    levels: Vec<(String, Level)>,
    options: Options,
}

impl Config {
    /// Reads with the embedded prelude alone, and requires every hook.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches `dir` for includes, after earlier ones and before the embedded prelude. This is `-I`.
    pub fn include_dir(&mut self, dir: impl Into<PathBuf>) -> &mut Self {
        self.input.include_dirs.push(dir.into());
        self
    }

    /// Defines a preprocessor macro. This is `-D`.
    pub fn define(&mut self, name: impl Into<String>) -> &mut Self {
        self.input.defines.push(name.into());
        self
    }

    /// Generates the dialect of this name. It is needed only if the file has several.
    pub fn dialect(&mut self, name: impl Into<String>) -> &mut Self {
        self.dialect = Some(name.into());
        self
    }

    /// Takes the types, attributes, enums, interfaces and directives of another dialect from the
    /// module at `rust_path`, such as `other_crate::units` or `crate::units`.
    ///
    /// Without this, those that the dialect names are generated along with it. The bundled
    /// dialects need no extern path.
    pub fn extern_path(
        &mut self,
        dialect: impl Into<String>,
        rust_path: impl Into<String>,
    ) -> &mut Self {
        self.options.extern_paths.push((dialect.into(), rust_path.into()));
        self
    }

    /// Makes a hook that is not written no error. Those that are written are used all the same.
    ///
    /// An op whose syntax lacks a hook has only the generic form, such a type or attribute is carried as text, and a
    /// check that lacks one is not run. `opgen hooks` lists each.
    pub fn skip_missing_hooks(&mut self, skip: bool) -> &mut Self {
        self.options.skip_missing_hooks = skip;
        self
    }

    /// Says that the crate has this hook, by the name that `opgen hooks` gives: `"Syntax for ShapeType"`.
    ///
    /// Rust finds most hooks unasked. This is for those that change the generated API: a helper, the syntax of a type
    /// or an attribute, and `InferTypes`, with which `build` takes no result types.
    pub fn hook(&mut self, name: impl Into<String>) -> &mut Self {
        self.options.hooks.push(name.into());
        self
    }

    /// Sets the level of a lint, or with the name `warnings` that of all that warn.
    pub fn lint(&mut self, name: impl Into<String>, level: Level) -> &mut Self {
        self.levels.push((name.into(), level));
        self
    }

    /// Checks `file` and gives the Rust for its dialect. It writes and prints nothing.
    pub fn generate(&self, file: impl AsRef<Path>) -> Result<Generated, Error> {
        self.generate_path(file.as_ref())
    }

    /// Not generic, so that each build script need not compile the start of a thread.
    fn generate_path(&self, file: &Path) -> Result<Generated, Error> {
        on_deep_stack(|| self.generate_here(file)).map_err(Error::plain)?
    }

    fn generate_here(&self, file: &Path) -> Result<Generated, Error> {
        let (levels, loaded) = (self.levels()?, self.input.load(file));
        let (module, report) = loaded.generate(self.dialect.as_deref(), &levels, &self.options);
        let module = module.ok_or_else(|| Error::of(&report))?;
        Ok(Generated {
            dialect: module.dialect().into(),
            code: module.emitter().includable_file(),
            warnings: warnings(&report),
            files: loaded.sources.disk_paths().to_vec(),
            absent_files: loaded.sources.absent_paths().to_vec(),
        })
    }

    /// Checks `file` and gives its dialects for `opgen_runtime::Context::load`, which needs no compile.
    ///
    /// `registered` names the dialects that the context has, whose types, attributes and directives these then use.
    /// Without a [`dialect`](Self::dialect), it gives all that the file adds to. Every hook is skipped.
    ///
    /// ```no_run
    /// # fn main() -> Result<(), opgen_codegen::Error> {
    /// let definitions = opgen_codegen::Config::new().load("toy.td", ["builtin", "func"])?;
    /// # Ok(()) }
    /// ```
    pub fn load<'a>(
        &self,
        file: impl AsRef<Path>,
        registered: impl IntoIterator<Item = &'a str>,
    ) -> Result<Definitions, Error> {
        let (file, options) = (file.as_ref(), Options::for_loading(registered));
        let load = || {
            let (levels, loaded) = (self.levels()?, self.input.load(file));
            let (modules, report) = loaded.generate_all(self.dialect.as_deref(), &levels, &options);
            if report.has_errors() {
                Err(Error::of(&report))
            } else {
                Ok(definitions(&modules, &report))
            }
        };
        on_deep_stack(load).map_err(Error::plain)?
    }

    fn levels(&self) -> Result<Levels, Error> {
        let mut levels = Levels::default();
        self.levels
            .iter()
            .try_for_each(|(name, level)| levels.set(name, *level))
            .map_err(Error::plain)?;
        Ok(levels)
    }

    /// Generates the dialect in `file` as `$OUT_DIR/NAME.rs`, for `opgen_runtime::include_dialect!("NAME")`.
    ///
    /// It tells Cargo the warnings and the files to watch, and leaves unchanged output alone. If the
    /// dialect is refused, or another of its name has been built, it prints the report and ends the
    /// build script with status 1.
    pub fn build(&self, file: impl AsRef<Path>) {
        self.build_path(file.as_ref());
    }

    fn build_path(&self, file: &Path) {
        let hand_over = |generated| cargo::hand_over(&generated, file).map_err(Error::plain);
        if let Err(error) = self.generate_path(file).and_then(hand_over) {
            eprintln!("{error}");
            std::process::exit(1);
        }
    }
}

/// The modules as a context takes them.
pub fn definitions(modules: &[Module<'_>], report: &Report<'_>) -> Definitions {
    let schemas = modules.iter().map(|module| module.lowered.encode()).collect();
    Definitions { schemas, warnings: warnings(report) }
}

fn warnings(report: &Report<'_>) -> Vec<String> {
    report.entries.iter().map(|entry| entry.short(report.sources)).collect()
}

/// Why a dialect was refused. It displays as the whole report, with source lines.
#[derive(Clone)]
pub struct Error(String);

impl Error {
    fn of(report: &Report<'_>) -> Self {
        Self(report.human(false).trim_end().to_owned())
    }

    fn plain(message: impl fmt::Display) -> Self {
        Self(format!("error: {message}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, so that a `main` that returns the error shows a readable report.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
