//! Trying patterns on one op, and on each op once.

use opgen_core::{Context, Diagnostic, Operation, Severity};

use super::index::Index;
use super::{Match, PatternEntry, Patterns, Rewriter, require};

#[derive(Default)]
struct Tracing(bool);

/// Sets whether the drivers [report](Context::report) a remark for each pattern that they try: that it rewrote the op,
/// or why it declined.
pub fn trace_patterns(cx: &mut Context, trace: bool) {
    cx.extension_mut::<Tracing>().0 = trace;
}

pub(crate) fn is_tracing(cx: &Context) -> bool {
    cx.extension::<Tracing>().0
}

/// Tries one pattern on `op`. If it declines, the IR is as it was. A pattern that changes nothing has declined.
fn attempt(cx: &mut Context, pattern: &PatternEntry, op: Operation) -> Match {
    cx.transaction(|cx| {
        let before = cx.revision();
        pattern.pattern().rewrite(op, &mut Rewriter::before(cx, op))?;
        require(cx.revision() != before, "it changed nothing")
    })
}

/// Tries the patterns of one set.
pub(super) struct Applicator<'p> {
    index: &'p Index<'p>,
    is_tracing: bool,
}

impl<'p> Applicator<'p> {
    pub fn new(cx: &Context, index: &'p Index<'p>) -> Self {
        Self { index, is_tracing: is_tracing(cx) }
    }

    /// Gives the pattern that rewrote `op`, if one did.
    pub fn rewrite(&self, cx: &mut Context, op: Operation) -> Option<&'p PatternEntry> {
        let listing = self.index.listing(cx, op);
        match self.is_tracing {
            _ if listing.entries.is_empty() => None,
            true => listing.entries.iter().find(|pattern| attempt_aloud(cx, pattern, op).is_ok()),
            false => listing.candidates(cx, op).find(|pattern| attempt(cx, pattern, op).is_ok()),
        }
    }
}

/// Like [`attempt`], with a remark if patterns are traced.
pub(crate) fn attempt_traced(cx: &mut Context, pattern: &PatternEntry, op: Operation) -> Match {
    if is_tracing(cx) { attempt_aloud(cx, pattern, op) } else { attempt(cx, pattern, op) }
}

fn attempt_aloud(cx: &mut Context, pattern: &PatternEntry, op: Operation) -> Match {
    let (location, name, subject) = (op.location(cx), pattern.name(), op.name(cx).to_owned());
    let outcome = attempt(cx, pattern, op);
    let message = match &outcome {
        Ok(()) => format!("'{name}' rewrote '{subject}'"),
        Err(why) => format!("'{name}' declined '{subject}': {why}"),
    };
    cx.report(Diagnostic::new(cx, Severity::Remark, location, message));
    outcome
}

/// Offers each op in `root` to the patterns once, inner ops first, and says whether any was rewritten.
///
/// It neither folds nor erases, and does not visit the ops that patterns create.
pub fn apply_once(cx: &mut Context, root: impl Into<Operation>, patterns: &Patterns) -> bool {
    let root = root.into();
    let ops: Vec<_> = root.walk_post_order(cx).filter(|&op| op != root).collect();
    let index = Index::new(cx, patterns);
    let (applicator, mut changed) = (Applicator::new(cx, &index), false);
    for op in ops {
        if !op.is_erased(cx) && op.parent_block(cx).is_some() {
            changed |= applicator.rewrite(cx, op).is_some();
        }
    }
    changed
}
