//! Keeps hooks away from operations whose accessors would panic.
//!
//! A hook may look at an operation that is verified after it, such as a terminator in its region or a symbol that it
//! names. So the ODS constraints of all operations are checked first, and for the rest of the run one that breaks them
//! cannot be cast to its view. Its error is reported when the verifier comes to it, or when a hook fails for lack of it.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::memo::Memo;
use crate::{Context, Diagnostic, Operation, Result};

#[derive(Default)]
pub(crate) struct Verification {
    running: Cell<bool>,
    malformed: RefCell<FxHashMap<Operation, Diagnostic>>,
    /// The malformed operation that the current check has tried to cast.
    missed: Cell<Option<Operation>>,
    pub(super) memo: Memo,
}

impl Context {
    #[inline]
    pub(crate) fn is_verifying(&self) -> bool {
        self.verification.running.get()
    }

    #[inline]
    pub(crate) fn is_malformed(&self, op: Operation) -> bool {
        !self.verification.malformed.borrow().is_empty() && self.is_among_malformed(op)
    }

    #[cold]
    fn is_among_malformed(&self, op: Operation) -> bool {
        let malformed = self.verification.malformed.borrow().contains_key(&op);
        if malformed {
            self.verification.missed.set(Some(op));
        }
        malformed
    }

    /// Runs `work` with every operation open to casts.
    pub(crate) fn ignoring_malformed<T>(&self, work: impl FnOnce() -> T) -> T {
        let _saved = Saved::take(&self.verification);
        work()
    }
}

/// Puts the state back when dropped, so that a caller who catches a hook's panic can go on using the context.
struct Saved<'c> {
    from: &'c Verification,
    running: bool,
    malformed: FxHashMap<Operation, Diagnostic>,
}

impl<'c> Saved<'c> {
    /// Leaves `from` with no malformed operation.
    fn take(from: &'c Verification) -> Self {
        Self { from, running: from.running.get(), malformed: from.malformed.take() }
    }
}

impl Drop for Saved<'_> {
    fn drop(&mut self) {
        self.from.running.set(self.running);
        self.from.malformed.replace(std::mem::take(&mut self.malformed));
    }
}

/// Finds the malformed operations in `root`, and then runs `verify`.
pub(super) fn screened(cx: &Context, root: Operation, verify: impl FnOnce() -> Result) -> Result {
    let Verification { running, malformed, memo, .. } = &cx.verification;
    let _saved = Saved::take(&cx.verification);
    if !running.replace(true) {
        memo.clear();
    }
    let failure = |op: Operation| Some((op, op.def(cx)?.verify_invariants(op, cx).err()?));
    malformed.replace(root.walk(cx).filter_map(failure).collect());
    verify()
}

/// Fails if `op` breaks its ODS constraints.
#[inline]
pub(super) fn check(cx: &Context, op: Operation) -> Result {
    cx.verification.malformed.borrow().get(&op).cloned().map_or(Ok(()), Err)
}

/// Runs `hooks`. If they fail after meeting a malformed operation, that is the real error.
pub(super) fn guarded(cx: &Context, hooks: impl FnOnce() -> Result) -> Result {
    cx.verification.missed.set(None);
    hooks().map_err(|error| {
        cx.verification.missed.take().and_then(|op| check(cx, op).err()).unwrap_or(error)
    })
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
        let hook = || if cx.is_malformed(op) { panic!("in a hook") } else { Ok(()) };
        assert!(catch_unwind(AssertUnwindSafe(|| super::screened(&cx, root, hook))).is_err());
        assert!(!cx.is_verifying() && !cx.is_malformed(op));
    }
}
