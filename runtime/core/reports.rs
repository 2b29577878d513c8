//! Diagnostics that do not stop the work.

use std::cell::RefCell;

use crate::sync::lock;
use crate::{Context, Diagnostic};

/// The address of a context, and what this thread has reported to it.
type Capture = (usize, Vec<Diagnostic>);

thread_local! {
    static CAPTURE: RefCell<Option<Capture>> = const { RefCell::new(None) };
}

impl Context {
    /// Records a diagnostic that does not stop the work, such as a verifier's warning.
    pub fn report(&self, diagnostic: Diagnostic) {
        CAPTURE.with_borrow_mut(|capture| match capture {
            Some((address, captured)) if *address == self.address() => captured.push(diagnostic),
            _ => lock(&self.reported).push(diagnostic),
        });
    }

    /// Takes what has been [reported](Self::report) so far.
    pub fn take_reports(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut lock(&self.reported))
    }

    /// Runs `work`, and gives what it reports in place of recording it. Other threads report as before.
    pub(crate) fn capturing<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Diagnostic>) {
        let _outer = Outer(CAPTURE.replace(Some((self.address(), Vec::new()))));
        (work(), CAPTURE.take().map_or(Vec::new(), |(_, captured)| captured))
    }

    /// Runs `work`, and forgets what it reports.
    pub(crate) fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        self.capturing(work).0
    }
}

/// Goes back to an outer capture when dropped.
struct Outer(Option<Capture>);

impl Drop for Outer {
    fn drop(&mut self) {
        CAPTURE.set(self.0.take());
    }
}
