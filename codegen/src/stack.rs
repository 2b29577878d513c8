//! A stack on which the generator's limits hold, whichever thread calls.

use std::{io, panic, thread};

/// Enough for the deepest input that the limits allow, in unoptimised code, where `syn` needs most. Only the pages that
/// are touched take memory.
pub const STACK_BYTES: usize = 256 << 20;

/// Runs `work` on a thread of its own, and waits for it.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("opgen".into()).stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, work).map_err(|error| {
            io::Error::new(error.kind(), format!("could not start a thread: {error}"))
        })?;
        Ok(worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}
