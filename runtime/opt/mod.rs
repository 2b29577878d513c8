//! An `opt` tool with the flags and diagnostics of `mlir-opt`: it reads MLIR text, verifies it, runs passes and prints
//! it.
//!
//! A whole program is one call:
//!
//! ```no_run
//! # fn register_dialects(_: &mut opgen_runtime::Context) {}
//! fn main() -> std::process::ExitCode {
//!     opgen_runtime::opt::Tool::new("toy-opt", register_dialects).main()
//! }
//! ```
//!
//! A test runs the same tool in its own process:
//!
//! ```
//! let tool = opgen_runtime::opt::Tool::new("toy-opt", |_| {});
//! let outcome = tool.run(&["--verify-diagnostics"], "nonsense // expected-error {{is unknown}}");
//! assert!(outcome.success, "{}", outcome.diagnostics);
//! ```

mod command;
mod expectations;
mod flags;
mod input;
mod output;
mod passes;
mod render;

use std::collections::BTreeSet;
use std::convert::identity;

use self::expectations::Expectations;
use self::flags::Flags;
use self::input::{FrontEnd, Input};
use self::output::{Processed, Translation, write};
use self::passes::ModulePass;
use self::render::Renderer;
use crate::dialects::builtin::ModuleOp;
use crate::pass::{Pass, Registry};
use crate::text::Source;
use crate::{Context, Diagnostic, Position, Result, Severity};

type Transform<'a> = dyn Fn(&mut Context, ModuleOp) -> Result + Send + Sync + 'a;

/// An `opt` tool for some dialects.
pub struct Tool<'a> {
    name: &'static str,
    version: &'static str,
    register: Box<dyn Fn(&mut Context) + Send + Sync + 'a>,
    transforms: Vec<Box<Transform<'a>>>,
    passes: Vec<ModulePass<'a>>,
    registry: Registry,
    front_end: Option<FrontEnd>,
    translation: Option<Translation>,
}

/// What a run of a [`Tool`] produced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the program would exit with status 0.
    pub success: bool,
    /// The printed IR.
    pub output: String,
    /// What `--emit-bytecode` writes in its place.
    pub bytecode: Vec<u8>,
    /// What the program would write to standard error.
    pub diagnostics: String,
}

impl Outcome {
    fn success(output: String) -> Self {
        Self { success: true, output, bytecode: Vec::new(), diagnostics: String::new() }
    }
}

impl<'a> Tool<'a> {
    /// The program `name`, which calls `register` on each new context. It has the [generic passes](crate::passes).
    pub fn new(name: &'static str, register: impl Fn(&mut Context) + Send + Sync + 'a) -> Self {
        Self::registering(name, Box::new(register))
    }

    /// Not generic, so that each program need not compile what drops a registry.
    fn registering(
        name: &'static str,
        register: Box<dyn Fn(&mut Context) + Send + Sync + 'a>,
    ) -> Self {
        let mut registry = Registry::new();
        crate::passes::register_all(&mut registry);
        crate::lowering::register(&mut registry);
        Self {
            name,
            version: env!("CARGO_PKG_VERSION"),
            register,
            transforms: Vec::new(),
            passes: Vec::new(),
            registry,
            front_end: None,
            translation: None,
        }
    }

    /// Sets what `--version` shows, which is otherwise the version of this library.
    #[must_use]
    pub fn version(self, version: &'static str) -> Self {
        Self { version, ..self }
    }

    /// Adds a step that changes each module before it is printed. The module is verified before and after it.
    #[must_use]
    pub fn transform(
        mut self,
        transform: impl Fn(&mut Context, ModuleOp) -> Result + Send + Sync + 'a,
    ) -> Self {
        self.transforms.push(Box::new(transform));
        self
    }

    /// Adds a step that runs each time `--flag` is given: in the order of the flags, after every
    /// [`transform`](Self::transform). The module is verified after it. It takes the place of a generic pass, or of a
    /// flag of the pass manager, that has the same name.
    ///
    /// # Panics
    ///
    /// If the tool has that flag otherwise.
    #[must_use]
    #[track_caller]
    pub fn pass(
        mut self,
        flag: &'static str,
        help: &'static str,
        run: impl Fn(&mut Context, ModuleOp) -> Result + Send + Sync + 'a,
    ) -> Self {
        let is_taken = flags::is_built_in(flag) || self.module_pass(flag).is_some();
        assert!(!is_taken, "the tool has the flag `--{flag}` already");
        self.passes.push(ModulePass { flag, help, run: Box::new(run) });
        self
    }

    /// Makes this a translator, as `mlir-translate` is: it needs `--flag`, and writes what `translate` gives in place
    /// of MLIR.
    ///
    /// # Panics
    ///
    /// If the tool has that flag otherwise.
    #[must_use]
    #[track_caller]
    pub fn translation(
        self,
        flag: &'static str,
        help: &'static str,
        translate: impl Fn(&Context, ModuleOp) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        assert!(!flags::is_built_in(flag), "the tool has the flag `--{flag}` already");
        Self { translation: Some(Translation { flag, help, run: Box::new(translate) }), ..self }
    }

    /// Adds the flag of the pass `P`, in place of a generic pass of that name.
    ///
    /// # Panics
    ///
    /// As [`with_passes`](Self::with_passes) does.
    #[must_use]
    #[track_caller]
    pub fn with_pass<P: Pass + Default + 'static>(self) -> Self {
        self.with_passes(|registry| _ = registry.add::<P>())
    }

    /// Adds a flag for each pass and named pipeline that `register` adds.
    ///
    /// # Panics
    ///
    /// If one is named like a flag for reading or printing.
    #[must_use]
    #[track_caller]
    pub fn with_passes(mut self, register: impl FnOnce(&mut Registry)) -> Self {
        register(&mut self.registry);
        if let Some(flag) = self.registry.flags().find(|flag| flags::is_built_in(flag)) {
            panic!("the tool has the flag `--{flag}` already");
        }
        self
    }

    fn module_pass(&self, flag: &str) -> Option<&ModulePass<'a>> {
        self.passes.iter().find(|pass| pass.flag == flag)
    }

    /// Runs the tool on `source` with these command-line flags. It touches no file, so naming one is an error.
    pub fn run<'s>(&self, flags: &[&str], source: impl Into<Source<'s>>) -> Outcome {
        let refuse = |diagnostics| Outcome {
            success: false,
            diagnostics,
            ..Outcome::success(String::new())
        };
        match Flags::parse(self, identity, flags.iter().map(Into::into)) {
            Err(error) => refuse(error.to_string()),
            Ok(flags) if flags.input.is_some() || flags.output.is_some() => {
                refuse("error: `Tool::run` reads and writes no files\n".into())
            }
            Ok(flags) if flags.show_dialects => self.show_dialects(),
            Ok(flags) => {
                let mut log = String::new();
                let input = Input { source: source.into(), bytecode: None };
                let outcome = self.process(&flags, input, &mut |text| log += text).finish(&flags);
                Outcome { diagnostics: log + &outcome.diagnostics, ..outcome }
            }
        }
    }

    fn context(&self) -> Context {
        let mut cx = Context::new();
        (self.register)(&mut cx);
        cx
    }

    fn show_dialects(&self) -> Outcome {
        Outcome::success(format!(
            "Available Dialects: {}\n",
            self.context().dialects().collect::<Vec<_>>().join(",")
        ))
    }

    /// Dumps of the IR go to `log` at once, since they may be wanted most when a pass never returns.
    fn process(
        &self,
        flags: &Flags<'_>,
        Input { source, bytecode }: Input<'_>,
        log: &mut dyn FnMut(&str),
    ) -> Processed {
        let mut outcome = Outcome::success(String::new());
        let mut renderer = Renderer::new(source);
        let (mut last, mut unwritten) = (None, None);
        let mut noted = BTreeSet::new();
        let parts = match (flags.split_marker.as_deref(), bytecode) {
            (None, _) => vec![Input { source, bytecode }],
            (Some(marker), None) => (split(source, marker, &mut renderer).into_iter())
                .map(|source| Input { source, bytecode })
                .collect(),
            (Some(_), Some(bytes)) => (input::split_bytecode(bytes).into_iter())
                .map(|part| Input { source, bytecode: Some(part) })
                .collect(),
        };
        for (index, input) in parts.into_iter().enumerate() {
            if index > 0 && flags.bytecode.is_none() {
                outcome.output += flags::SPLIT_MARKER;
                outcome.output.push('\n');
            }
            let cx = last.insert(self.context());
            let written = self.read(cx, flags, input).and_then(|module| {
                // These are about the dialect, so an input's comments need not expect them.
                let notes = module.missing_hooks(cx).into_iter();
                notes
                    .filter(|note| noted.insert(note.message().to_owned()))
                    .for_each(|note| renderer.render(&note));
                self.compile(cx, flags, module, log)?;
                let can_wait = flags.split_marker.is_none()
                    && flags.verify_diagnostics.is_none()
                    && flags.translation.is_none();
                unwritten = can_wait.then_some(module);
                if can_wait { Ok(()) } else { write(cx, module, flags, &mut outcome) }
            });
            let mut found = cx.take_reports();
            found.extend(written.err());
            let found = found.iter().flat_map(Diagnostic::iter);
            let shown = match flags.verify_diagnostics {
                Some(strictness) => Expectations::of(input.source).compare(found, strictness),
                None => found.cloned().collect(),
            };
            outcome.success &=
                shown.iter().all(|diagnostic| diagnostic.severity() != Severity::Error);
            shown.iter().for_each(|diagnostic| renderer.render(diagnostic));
        }
        outcome.diagnostics = renderer.finish() + &flags.plan.reports();
        Processed { outcome, cx: last.expect("a file has at least one part"), unwritten }
    }

    fn compile(
        &self,
        cx: &mut Context,
        flags: &Flags<'_>,
        module: ModuleOp,
        log: &mut dyn FnMut(&str),
    ) -> Result {
        for transform in &self.transforms {
            transform(cx, module)?;
            module.verify(cx)?;
        }
        flags.plan.manager.run_logging(cx, module, log)?;
        if !flags.plan.verifies_each {
            module.verify(cx)?;
        }
        Ok(())
    }
}

impl std::fmt::Debug for Tool<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tool").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The parts of `source` between markers. It warns of a line that is the usual marker with a dash or two missing.
fn split<'s>(source: Source<'s>, marker: &str, renderer: &mut Renderer<'_>) -> Vec<Source<'s>> {
    for (text, line) in source.text.lines().zip(source.first_line..) {
        if marker == flags::SPLIT_MARKER && matches!(text.trim(), "// ---" | "// ----") {
            let position = Position::new(source.name, line, 1);
            renderer.render(&Diagnostic::at(
                Severity::Warning,
                Some(position),
                "near miss with file split marker".into(),
            ));
        }
    }
    let mut first_line = source.first_line;
    let chunks = source.text.split(marker).map(|text| {
        let chunk = Source::new(source.name, text).first_line(first_line);
        first_line +=
            text.bytes().chain(marker.bytes()).map(|byte| u32::from(byte == b'\n')).sum::<u32>();
        chunk
    });
    chunks.collect()
}
