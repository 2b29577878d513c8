//! Passes in order.

use std::fmt;
use std::sync::atomic::AtomicU64;

use opgen_core::{Context, Operation};

use super::{Anchor, Pass};

/// Passes to run on one op, and pipelines to run on the ops directly in it. It displays as `--pass-pipeline` reads it.
#[derive(Default)]
pub struct Pipeline<'a> {
    /// The name of the ops that it runs on. Without one, it runs on each op that all its passes take.
    pub(super) anchor: Option<String>,
    pub(super) steps: Vec<Step<'a>>,
}

pub(super) enum Step<'a> {
    Pass(Scheduled<'a>),
    Nested(Pipeline<'a>),
}

pub(super) struct Scheduled<'a> {
    pub pass: Box<dyn Pass + 'a>,
    /// As text, since reading them takes `&mut`.
    options: String,
    pub nanoseconds: AtomicU64,
}

impl<'a> Pipeline<'a> {
    /// An empty pipeline for any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pipeline for ops of this name. As in MLIR, `any` stands for any.
    pub fn on(name: &str) -> Self {
        Self { anchor: (name != "any").then(|| name.to_owned()), steps: Vec::new() }
    }

    /// Appends a pass.
    pub fn add(&mut self, pass: impl Pass + 'a) -> &mut Self {
        self.add_boxed(Box::new(pass))
    }

    pub(super) fn add_boxed(&mut self, mut pass: Box<dyn Pass + 'a>) -> &mut Self {
        let options: Vec<_> = pass.options().iter().map(|option| format!("{option:?}")).collect();
        let (options, nanoseconds) = (options.join(" "), AtomicU64::new(0));
        self.steps.push(Step::Pass(Scheduled { pass, options, nanoseconds }));
        self
    }

    /// Appends a pipeline for the ops of this name directly in the op, and gives it to be filled. They must be isolated
    /// from above, and are worked on side by side.
    pub fn nest(&mut self, name: &str) -> &mut Self {
        self.steps.push(Step::Nested(Self::on(name)));
        match self.steps.last_mut() {
            Some(Step::Nested(nested)) => nested,
            _ => unreachable!("it was just added"),
        }
    }

    /// Whether it has nothing to run.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Registers the dialects whose ops its passes may create.
    pub fn register_dialects(&self, cx: &mut Context) {
        for step in &self.steps {
            match step {
                Step::Pass(scheduled) => scheduled.pass.register_dialects(cx),
                Step::Nested(nested) => nested.register_dialects(cx),
            }
        }
    }

    /// The first name that it or one of its passes runs on, and that no op can have.
    pub(super) fn misspelt_anchor(&self, cx: &Context) -> Option<&str> {
        let is_wrong = |name: &str| !name.contains('.') || cx.rules_out_operation(name);
        let own = self.anchor.as_deref().filter(|name| is_wrong(name));
        own.or_else(|| {
            self.steps.iter().find_map(|step| match step {
                Step::Pass(it) => match it.pass.info().anchor {
                    Anchor::Op(name) => is_wrong(name).then_some(name),
                    _ => None,
                },
                Step::Nested(nested) => nested.misspelt_anchor(cx),
            })
        })
    }

    pub(crate) fn accepts(&self, cx: &Context, op: Operation) -> bool {
        match &self.anchor {
            Some(name) => op.name(cx) == name,
            None => self.steps.iter().all(|step| match step {
                Step::Pass(scheduled) => scheduled.pass.info().anchor.accepts(cx, op),
                Step::Nested(_) => true,
            }),
        }
    }

    pub(super) fn anchor_name(&self) -> &str {
        self.anchor.as_deref().unwrap_or("any")
    }
}

impl fmt::Display for Pipeline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(", self.anchor_name())?;
        for (index, step) in self.steps.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match step {
                Step::Pass(it) if it.options.is_empty() => f.write_str(it.pass.info().flag)?,
                Step::Pass(it) => write!(f, "{}{{{}}}", it.pass.info().flag, it.options)?,
                Step::Nested(nested) => nested.fmt(f)?,
            }
        }
        f.write_str(")")
    }
}

impl fmt::Debug for Pipeline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
