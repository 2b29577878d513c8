//! Running a pipeline.

use std::sync::atomic::Ordering;
use std::time::Instant;

use opgen_core::text::PrintOptions;
use opgen_core::{Context, Diagnostic, Location, Operation, Result, Trait};

use super::pipeline::{Scheduled, Step};
use super::{Analyses, Anchor, PassInfo, Pipeline, reports};

/// Some of a pipeline's passes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// None of them.
    #[default]
    None,
    /// All of them.
    All,
    /// Those with these flags.
    Flags(Vec<String>),
}

impl Selection {
    fn has(&self, pass: PassInfo) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Flags(flags) => flags.iter().any(|flag| flag == pass.flag),
        }
    }
}

/// Runs a [`Pipeline`], and verifies the IR after each pass that changes it.
///
/// A nested pipeline runs on its ops side by side. The IR, the diagnostics and the dumps are the same as on one thread.
#[derive(Debug)]
#[must_use]
pub struct PassManager<'a> {
    pipeline: Pipeline<'a>,
    settings: Settings,
}

#[derive(Debug, Default)]
struct Settings {
    verifies: bool,
    blames: bool,
    print_before: Selection,
    print_after: Selection,
    only_after_change: bool,
    print_after_failure: bool,
    print: PrintOptions,
}

type Log<'l> = &'l mut dyn FnMut(&str);

impl<'a> PassManager<'a> {
    /// A manager that prints nothing.
    pub fn new(pipeline: Pipeline<'a>) -> Self {
        Self {
            pipeline,
            settings: Settings { verifies: true, blames: true, ..Settings::default() },
        }
    }

    /// Sets whether the IR is verified after each pass. Otherwise it is not verified at all.
    pub fn verify_each(mut self, verifies: bool) -> Self {
        self.settings.verifies = verifies;
        self
    }

    /// Sets whether the verifier's error gets a note that names the pass. At first it does.
    pub fn blame_passes(mut self, blames: bool) -> Self {
        self.settings.blames = blames;
        self
    }

    /// Dumps the op that each of these passes is about to run on.
    pub fn print_before(mut self, passes: Selection) -> Self {
        self.settings.print_before = passes;
        self
    }

    /// Dumps the op that each of these passes has run on.
    pub fn print_after(mut self, passes: Selection) -> Self {
        self.settings.print_after = passes;
        self
    }

    /// Leaves out the dump after a pass that changed nothing.
    pub fn only_after_change(mut self, only: bool) -> Self {
        self.settings.only_after_change = only;
        self
    }

    /// Dumps the op that a pass failed on.
    pub fn print_after_failure(mut self, print: bool) -> Self {
        self.settings.print_after_failure = print;
        self
    }

    /// Sets how dumps are printed.
    pub fn print_options(mut self, options: PrintOptions) -> Self {
        self.settings.print = options;
        self
    }

    /// What it runs.
    pub fn pipeline(&self) -> &Pipeline<'a> {
        &self.pipeline
    }

    /// Runs the pipeline on `op`, which must be valid. Dumps go to standard error.
    pub fn run(&self, cx: &mut Context, op: impl Into<Operation>) -> Result {
        self.run_logging(cx, op, |dump| eprint!("{dump}"))
    }

    /// Like [`run`](Self::run), but gives each dump to `log`.
    pub fn run_logging(
        &self,
        cx: &mut Context,
        op: impl Into<Operation>,
        mut log: impl FnMut(&str),
    ) -> Result {
        let op = op.into();
        self.pipeline.register_dialects(cx);
        self.pipeline.check_anchors(cx, op)?;
        self.settings.run_pipeline(cx, &self.pipeline, op, &mut log)
    }

    /// A table of the time spent in each pass so far, summed over threads.
    pub fn timing(&self) -> String {
        reports::timing(&self.pipeline)
    }

    /// A table of what each pass has counted so far.
    pub fn statistics(&self) -> String {
        reports::statistics(&self.pipeline)
    }
}

impl Pipeline<'_> {
    /// Runs the passes on `op` from within another pass, which is verified as a whole.
    pub fn run_within(&self, cx: &mut Context, op: Operation) -> Result {
        self.check_anchors(cx, op)?;
        Settings::default().run_pipeline(cx, self, op, &mut |_| {})
    }

    fn check_anchors(&self, cx: &Context, op: Operation) -> Result {
        let message = match (self.anchor.as_deref(), self.misspelt_anchor(cx)) {
            (Some(wanted), _) if wanted != op.name(cx) => {
                format!("can't run '{wanted}' pass manager on '{}' op", op.name(cx))
            }
            (_, Some(name)) if name.contains('.') => {
                format!("the pipeline is to run on '{name}', but its dialect has no such op")
            }
            (_, Some(name)) => {
                format!(
                    "the pipeline is to run on '{name}', which is no op's name, as 'func.func' is"
                )
            }
            (_, None) => return Ok(()),
        };
        Err(op.location(cx).error(cx, message))
    }
}

impl Settings {
    fn run_pipeline(
        &self,
        cx: &mut Context,
        pipeline: &Pipeline<'_>,
        op: Operation,
        log: Log<'_>,
    ) -> Result {
        let mut analyses = Analyses::new(op);
        for step in &pipeline.steps {
            match step {
                Step::Pass(pass) if pass.pass.info().anchor.accepts(cx, op) => {
                    self.run_pass(cx, pass, op, &mut analyses, log)?;
                }
                Step::Pass(pass) => self.run_inside(cx, pass, op, log)?,
                Step::Nested(nested) => {
                    let mut children = children(cx, op, |child| nested.accepts(cx, child));
                    if nested.anchor.is_none() {
                        children.retain(|child| child.has_trait(cx, Trait::IsolatedFromAbove));
                    }
                    let run = |cx: &mut Context, child, log: Log<'_>| {
                        self.run_pipeline(cx, nested, child, log)
                    };
                    self.run_on_each(cx, op, &children, &nested.to_string(), log, run)?;
                }
            }
            analyses.forget_stale(cx);
        }
        Ok(())
    }

    /// Runs a pass that is not for `op` on the ops in it.
    fn run_inside(
        &self,
        cx: &mut Context,
        pass: &Scheduled<'_>,
        op: Operation,
        log: Log<'_>,
    ) -> Result {
        let PassInfo { flag, anchor, .. } = pass.pass.info();
        if let Anchor::Op(wanted) | Anchor::Interface(wanted) = anchor
            && !op.has_trait(cx, Trait::SymbolTable)
        {
            let message = format!("cannot be given to the pass '{flag}', which runs on '{wanted}'");
            return Err(op.error(cx, message));
        }
        let children = children(cx, op, |child| anchor.accepts(cx, child));
        self.run_on_each(cx, op, &children, flag, log, |cx, child, log| {
            self.run_pass(cx, pass, child, &mut Analyses::new(child), log)
        })
    }

    fn run_on_each(
        &self,
        cx: &mut Context,
        parent: Operation,
        children: &[Operation],
        name: &str,
        log: Log<'_>,
        run: impl Fn(&mut Context, Operation, Log<'_>) -> Result + Sync,
    ) -> Result {
        if let Some(open) = children.iter().find(|it| !it.has_trait(cx, Trait::IsolatedFromAbove)) {
            let message =
                "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'";
            return Err(open.error(cx, message));
        }
        let before = cx.revision();
        let outcomes = cx.for_each_isolated(children, |cx, child| {
            let mut dumps = String::new();
            let result = run(cx, child, &mut |dump| dumps += dump);
            (dumps, result)
        });
        outcomes.iter().filter(|(dumps, _)| !dumps.is_empty()).for_each(|(dumps, _)| log(dumps));
        Diagnostic::all(outcomes.into_iter().filter_map(|(_, result)| result.err()))?;
        // Each child is valid alone, but its callers may no longer fit it.
        self.verify(cx, parent, before, name)
    }

    fn run_pass(
        &self,
        cx: &mut Context,
        scheduled: &Scheduled<'_>,
        op: Operation,
        analyses: &mut Analyses,
        log: Log<'_>,
    ) -> Result {
        let info = scheduled.pass.info();
        let mut dump = |when: &str, how: &str, text: &str| {
            let PassInfo { name, flag, .. } = info;
            log(&format!("// -----// IR Dump {when} {name}{how} ({flag}) //----- //\n{text}\n\n"));
        };
        let print = |cx: &Context| {
            let is_nested = op.parent_block(cx).is_some();
            op.to_text(cx, if is_nested { self.print.local_scope(true) } else { self.print })
        };
        if self.print_before.has(info) {
            dump("Before", "", &print(cx));
        }
        let prints_after = self.print_after.has(info);
        // A pass may change something and then change it back.
        let old_text = (prints_after && self.only_after_change).then(|| print(cx));

        let (before, start) = (cx.revision(), Instant::now());
        let result = scheduled.pass.run(cx, op, analyses);
        scheduled.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        let result = result.and_then(|()| self.verify(cx, op, before, info.flag));

        if result.is_err() && (prints_after || self.print_after_failure) {
            dump("After", " Failed", &print(cx));
        } else if let Some(text) = prints_after.then(|| print(cx))
            && old_text.as_ref() != Some(&text)
        {
            dump("After", "", &text);
        }
        result
    }

    fn verify(&self, cx: &Context, op: Operation, revision: u64, pass: &str) -> Result {
        if !self.verifies || cx.revision() == revision {
            return Ok(());
        }
        let note = format_args!("the IR was valid before the pass '{pass}'");
        op.verify(cx).map_err(|error| match self.blames {
            true => error.with_note(cx, Location::UNKNOWN, note),
            false => error,
        })
    }
}

fn children(cx: &Context, op: Operation, wanted: impl Fn(Operation) -> bool) -> Vec<Operation> {
    op.children(cx).filter(|&child| wanted(child)).collect()
}
