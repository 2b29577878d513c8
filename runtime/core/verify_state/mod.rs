//! The state of one run of the verifier, which definitions and interfaces consult.
//!
//! A hook may look at an operation that is verified after it, such as a terminator in its region or a symbol that it
//! names. So the ODS constraints of all operations are checked first, and for the rest of the run one that breaks them
//! cannot be cast to its view. Its error is reported when the verifier comes to it, or when a hook fails for lack of it.
//!
//! Hooks get nothing but the context, which other threads may be reading. So a run belongs to the threads that do it.

pub(crate) mod memo;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Context, Diagnostic, Operation, Result};

pub(crate) type Malformed = FxHashMap<Operation, Diagnostic>;

thread_local! {
    /// The address of the context that this thread is verifying, or 0.
    static VERIFYING: Cell<usize> = const { Cell::new(0) };
    /// The same, but only if [`MALFORMED`] has something.
    static SCREENING: Cell<usize> = const { Cell::new(0) };
    static MALFORMED: RefCell<Option<Arc<Malformed>>> = const { RefCell::new(None) };
    /// The malformed operation that the current check has tried to cast.
    static MISSED: Cell<Option<Operation>> = const { Cell::new(None) };
}

/// One run of the verifier.
#[derive(Clone)]
pub(crate) struct Run {
    context: usize,
    malformed: Option<Arc<Malformed>>,
}

impl Run {
    /// A run in which these operations cannot be cast to their views.
    pub fn new(cx: &Context, malformed: Malformed) -> Self {
        Self {
            context: cx.address(),
            malformed: (!malformed.is_empty()).then(|| Arc::new(malformed)),
        }
    }

    /// The run that this thread takes part in.
    pub fn current() -> Self {
        Self { context: VERIFYING.get(), malformed: MALFORMED.with_borrow(Clone::clone) }
    }

    /// Does `work` as part of this run.
    pub fn join<T>(&self, work: impl FnOnce() -> T) -> T {
        let _outer = Outer(Self::current());
        self.install();
        work()
    }

    fn install(&self) {
        if VERIFYING.replace(self.context) != self.context && self.context != 0 {
            memo::clear();
        }
        SCREENING.set(if self.malformed.is_some() { self.context } else { 0 });
        MALFORMED.set(self.malformed.clone());
    }
}

/// Goes back to a run when dropped, so that a caller who catches a hook's panic can go on using the context.
struct Outer(Run);

impl Drop for Outer {
    fn drop(&mut self) {
        self.0.install();
    }
}

impl Context {
    #[inline]
    pub(crate) fn is_verifying(&self) -> bool {
        VERIFYING.get() == self.address()
    }

    #[inline]
    pub(crate) fn is_malformed(&self, op: Operation) -> bool {
        SCREENING.get() == self.address()
            && error_of(op).inspect(|_| MISSED.set(Some(op))).is_some()
    }

    /// Runs `work` with every operation open to casts.
    pub(crate) fn ignoring_malformed<T>(&self, work: impl FnOnce() -> T) -> T {
        Run { context: VERIFYING.get(), malformed: None }.join(work)
    }
}

#[cold]
fn error_of(op: Operation) -> Option<Diagnostic> {
    MALFORMED.with_borrow(|malformed| malformed.as_ref()?.get(&op).cloned())
}

/// Fails if `op` breaks its ODS constraints.
#[inline]
pub(crate) fn check(cx: &Context, op: Operation) -> Result {
    if SCREENING.get() == cx.address() { error_of(op).map_or(Ok(()), Err) } else { Ok(()) }
}

/// Runs `hooks`. If they fail after meeting a malformed operation, that is the real error.
#[inline(always)]
pub(crate) fn guarded(cx: &Context, hooks: impl FnOnce() -> Result) -> Result {
    MISSED.set(None);
    hooks().map_err(|error| MISSED.take().and_then(|op| check(cx, op).err()).unwrap_or(error))
}
