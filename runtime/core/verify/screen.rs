//! The first walk of the verifier, which runs no hook of an operation and may take them in any order.
//!
//! It finds the operations whose accessors would panic, so that hooks are kept away from them. It also makes the checks
//! that nearly always pass. Only if one does not are they made again, in the order that decides the error.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::signatures::{Signatures, Verdict};
use crate::interfaces::SymbolUserOpInterface;
use crate::threads::MIN_OPERATIONS;
use crate::verify_state::{Malformed, Run};
use crate::{Context, Dominance, Operation, Result, Trait, Walk};

/// What the later walks may rely on.
#[derive(Default)]
pub(crate) struct Screening {
    /// Whether any of these may be untrue: operands are defined first and are not from outside an isolated operation,
    /// only a last operation has successors, and results have the types that ODS infers.
    pub has_doubts: bool,
    /// The operations whose contents are worth sharing out, each with the operations directly in it.
    large: FxHashMap<Operation, Vec<Operation>>,
    /// The operations inside the root that may refer to symbols.
    symbol_users: Vec<Operation>,
    /// Whether there is a symbol table inside the root, so that some of those are not the root's to check.
    has_inner_table: bool,
    malformed: Malformed,
}

impl Screening {
    #[inline]
    pub fn is_large(&self, op: Operation) -> bool {
        !self.large.is_empty() && self.large.contains_key(&op)
    }

    /// The operations directly in one that [is large](Self::is_large).
    pub fn inside(&self, large: Operation) -> &[Operation] {
        &self.large[&large]
    }

    /// All that may refer to the symbols of the root, in no fixed order, if it is the only table.
    pub fn symbol_users(&self) -> Option<&[Operation]> {
        (!self.has_inner_table).then_some(&self.symbol_users)
    }

    fn add(&mut self, more: Self) {
        self.has_doubts |= more.has_doubts;
        self.large.extend(more.large);
        self.symbol_users.extend(more.symbol_users);
        self.has_inner_table |= more.has_inner_table;
        self.malformed.extend(more.malformed);
    }
}

/// Screens `root`, and then runs `verify`.
pub(crate) fn screened(
    cx: &Context,
    root: Operation,
    verify: impl FnOnce(&Screening) -> Result,
) -> Result {
    let run = Run::new(cx, Malformed::default());
    run.join(|| {
        let mut found = screen(cx, root, &run);
        found.has_doubts |= !found.malformed.is_empty();
        Run::new(cx, std::mem::take(&mut found.malformed)).join(|| verify(&found))
    })
}

fn screen(cx: &Context, root: Operation, run: &Run) -> Screening {
    let mut dominance = Dominance::new(cx);
    if !cx.is_worth_threads([root]) {
        return walk(cx, root, &[root], usize::MAX, dominance, &mut Signatures::default());
    }
    // A thread takes many short runs, and what one has learned serves the next.
    let learned = Mutex::new(Vec::new());
    let walk = |ops: &[Operation], patience, dominance| {
        let pool = || learned.lock().unwrap_or_else(PoisonError::into_inner);
        let mut passed = pool().pop().unwrap_or_default();
        let found = walk(cx, root, ops, patience, dominance, &mut passed);
        pool().push(passed);
        found
    };
    // Measuring operations first would be a walk of its own. So a thread gives up on one that proves too much of the
    // whole, and its contents are then shared out in their turn.
    let patience = MIN_OPERATIONS.max(cx.ir.operation_count() / 16);
    let (mut found, mut pending) = (walk(&[root], 1, dominance.clone()), vec![root]);
    while let Some(large) = pending.pop() {
        large.regions(cx).iter().for_each(|&region| dominance.prepare(region));
        let inner: Vec<_> = large.children(cx).collect();
        let patience = if inner.len() == 1 { 1 } else { patience };
        let work = |ops: &[Operation]| run.join(|| walk(ops, patience, dominance.clone()));
        cx.read_side_by_side(&inner, work, |more| {
            pending.extend(more.large.keys());
            found.add(more);
            ControlFlow::<Infallible>::Continue(())
        });
        found.large.insert(large, inner);
    }
    found
}

/// Screens `ops` and what is in them. Of each it takes `patience` operations at most, and else counts it as large.
fn walk(
    cx: &Context,
    root: Operation,
    ops: &[Operation],
    patience: usize,
    mut dominance: Dominance<'_>,
    passed: &mut Signatures,
) -> Screening {
    let mut found = Screening::default();
    for &top in ops {
        let (mut left, mut users) = (patience, found.symbol_users.len());
        let rest = top.visit(cx, |op| {
            let Some(fewer) = left.checked_sub(1) else { return Walk::Stop };
            left = fewer;
            let open = op.open(cx);
            let kind = open.kind();
            match kind.def.map(|def| passed.verify(cx, op, open, def)) {
                None | Some(Verdict::Sound) => {}
                Some(Verdict::InfersOtherTypes) => found.has_doubts = true,
                Some(Verdict::Malformed(error)) => _ = found.malformed.insert(op, error),
            }
            let mut is_in_order = || {
                let mut is_ready = |it| open.follows(it) || dominance.is_plainly_available(it, op);
                open.operands().iter().all(|&value| is_ready(value))
                    && (open.is_last() || open.successors().is_empty())
            };
            found.has_doubts = found.has_doubts || (op != root && !is_in_order());
            if op != root {
                found.has_inner_table |= kind.has_trait(Trait::SymbolTable);
                if kind.implemented(cx, op).may_have::<dyn SymbolUserOpInterface>()
                    || !open.discardable_attributes().is_empty()
                {
                    found.symbol_users.push(op);
                    users += usize::from(op == top);
                }
            }
            Walk::Advance
        });
        if rest.is_some() {
            // What is in it will be screened again.
            found.symbol_users.truncate(users);
            found.large.insert(top, Vec::new());
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use crate::{Context, text};

    #[test]
    fn a_hook_that_panics_ends_the_run() {
        let mut cx = Context::new();
        let source = r#""builtin.unrealized_conversion_cast"() ({}) : () -> ()"#;
        let root = text::parse_module_unverified(&mut cx, source).unwrap();
        let op = root.walk(&cx).find(|&op| op != root).unwrap();
        let hook = |_: &_| if cx.is_malformed(op) { panic!("in a hook") } else { Ok(()) };
        assert!(catch_unwind(AssertUnwindSafe(|| super::screened(&cx, root, hook))).is_err());
        assert!(!cx.is_verifying() && !cx.is_malformed(op));
    }
}
