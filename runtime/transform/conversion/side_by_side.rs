//! Converting the bodies of functions on several threads.
//!
//! A pattern there cannot add the symbols that it needs. So the first functions are converted in turn, which adds
//! those that most need, and what a thread cannot convert at once is left for a last round, also in turn.

use std::sync::{Mutex, PoisonError};

use opgen_core::{Context, Operation, Result, Trait};
use rustc_hash::FxHashSet;

use super::driver::{Effort, Run};
use super::{Conversion, reconcile_casts};
use crate::rewrite::is_tracing;

/// So many ops are converted in turn at first.
const FIRST: usize = 1024;

impl Conversion<'_> {
    /// Like [`partial`](Self::partial), but the isolated ops directly in `root`, such as functions, are filled side by
    /// side. So a pattern must decline if it needs to change what it [may not](Context::may_change), and is then tried
    /// again later. The result is the same on any number of threads.
    ///
    /// An [undoable](Self::undoable) conversion stays on one thread.
    pub fn partial_side_by_side(&self, cx: &mut Context, root: impl Into<Operation>) -> Result {
        let (root, target, patterns) = (root.into(), self.target, self.patterns);
        let mut run = Run::new(target, patterns, Effort::Partial);
        if self.is_undoable
            || self.from_last
            || self.target.singles_out_ops()
            || run.verdict(cx, root) == Some(false)
            || is_tracing(cx)
            || root.walk(cx).nth(FIRST).is_none()
        {
            return self.partial(cx, root);
        }
        let mut seen = 0;
        for op in Vec::from_iter(root.children(cx)) {
            if !op.is_erased(cx) {
                let waits = seen >= FIRST && is_function(cx, op);
                let ops = if waits { vec![op] } else { run.ops_in(cx, op, false) };
                seen += ops.len();
                run.legalize_each(cx, &ops)?;
            }
        }
        // They are met again, in the ops that are not yet done.
        run.casts.clear();

        let mut functions = Vec::from_iter(root.children(cx));
        functions.retain(|&op| is_function(cx, op));
        // A thread takes many functions, and what it has learned of one serves the next.
        let learned = Mutex::new(Vec::new());
        let pool = || learned.lock().unwrap_or_else(PoisonError::into_inner);
        let are_done = cx.for_each_isolated(&functions, |cx, function| {
            let mut run = Run::new(target, patterns, Effort::Hasty);
            run.kinds = pool().pop().unwrap_or_default();
            let ops = run.ops_in(cx, function, false);
            let is_legal = run.legalize_each(cx, &ops[1..]).is_ok() && !run.has_left_any;
            run.casts.retain(|cast| !cast.is_erased(cx));
            let is_done = is_legal && reconcile_casts(cx, &run.casts).is_empty();
            pool().push(run.kinds);
            is_done
        });

        let done: FxHashSet<_> = functions
            .iter()
            .zip(are_done)
            .filter(|&(_, is_done)| is_done)
            .map(|(op, _)| op)
            .collect();
        let left = root.children(cx).filter(|op| !done.contains(op));
        let ops: Vec<_> = left.flat_map(|op| run.ops_in(cx, op, false)).collect();
        run.legalize_each(cx, &ops)?;
        self.finish(cx, root, run)
    }
}

fn is_function(cx: &Context, op: Operation) -> bool {
    op.has_trait(cx, Trait::IsolatedFromAbove) && !op.has_trait(cx, Trait::SymbolTable)
}
