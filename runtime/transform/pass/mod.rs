//! Passes, pipelines of them, and the manager that runs those.
//!
//! ```
//! use opgen_runtime::pass::{Analyses, Pass, PassDefinition, PassInfo, PassManager, Pipeline};
//! use opgen_runtime::{Context, Operation, Result, passes, text};
//!
//! struct DropNotes;
//!
//! impl PassDefinition for DropNotes {
//!     fn info(&self) -> PassInfo {
//!         PassInfo::new("drop-notes", "Remove the attribute demo.note")
//!     }
//! }
//!
//! impl Pass for DropNotes {
//!     fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
//!         for op in op.walk(cx).collect::<Vec<_>>() {
//!             op.remove_attribute(cx, "demo.note");
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut cx = Context::new();
//! let module = text::parse_module(&mut cx, "module attributes {demo.note} {}")?;
//! let mut pipeline = Pipeline::new();
//! pipeline.add(DropNotes).add(passes::Canonicalizer::default());
//! PassManager::new(pipeline).run(&mut cx, module)?;
//! assert!(module.discardable_attributes(&cx).is_empty());
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

mod analyses;
mod manager;
mod options;
mod pipeline;
mod registry;
mod reports;
mod syntax;

use std::sync::atomic::{AtomicU64, Ordering};

use opgen_core::{Context, Operation, Result};

pub use self::analyses::{Analyses, Analysis};
pub use self::manager::{PassManager, Selection};
pub use self::options::{OptionValue, PassOption};
pub use self::pipeline::Pipeline;
pub use self::registry::{PipelineError, Registry};

/// A transformation of an op and what is in it.
pub trait Pass: PassDefinition {
    /// Changes `op`. It may run on several ops at once, so it changes nothing outside `op`, and does not erase `op`.
    fn run(&self, cx: &mut Context, op: Operation, analyses: &mut Analyses) -> Result;
}

/// What a pass is called, and what it can be told. A `Pass` in a `.td` file generates this.
pub trait PassDefinition: Send + Sync {
    /// Its flag, its summary and the ops that it runs on.
    fn info(&self) -> PassInfo;

    /// The fields that a command line can set.
    fn options(&mut self) -> Vec<PassOption<'_>> {
        Vec::new()
    }

    /// The name and the help of each counter.
    fn statistics(&self) -> Vec<(&'static str, &'static str, &Statistic)> {
        Vec::new()
    }

    /// Registers the dialects whose ops it may create.
    fn register_dialects(&self, _cx: &mut Context) {}

    /// Checks the options once they are set from text. A pass whose options name other passes finds them here.
    fn prepare(&mut self, _registry: &Registry) -> Result<(), PipelineError> {
        Ok(())
    }
}

/// The names of a pass, and the ops that it runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassInfo {
    /// Its name on a command line and in a pipeline, without dashes in front.
    pub flag: &'static str,
    /// Its name in reports.
    pub name: &'static str,
    /// One line on what it does.
    pub summary: &'static str,
    /// The ops that it runs on.
    pub anchor: Anchor,
}

impl PassInfo {
    /// A pass that runs on any op, and whose name is its flag.
    pub const fn new(flag: &'static str, summary: &'static str) -> Self {
        Self { flag, name: flag, summary, anchor: Anchor::Any }
    }

    /// Sets its name in reports.
    #[must_use]
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Sets the ops that it runs on.
    #[must_use]
    pub const fn on(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}

/// The ops that a pass runs on. Given a module that is none of them, it runs on those directly in the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// Any op.
    Any,
    /// Ops of this name.
    Op(&'static str),
    /// Ops that implement the interface with this [name](opgen_core::Interface::NAME).
    Interface(&'static str),
}

impl Anchor {
    fn accepts(self, cx: &Context, op: Operation) -> bool {
        match self {
            Self::Any => true,
            Self::Op(name) => op.name(cx) == name,
            Self::Interface(name) => op.has_interface(cx, name),
        }
    }
}

/// A count of what a pass did, which `--mlir-pass-statistics` shows.
#[derive(Debug, Default)]
pub struct Statistic(AtomicU64);

impl Statistic {
    /// Counts `count` more.
    pub fn add(&self, count: usize) {
        self.0.fetch_add(count as u64, Ordering::Relaxed);
    }

    /// The count so far.
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}
