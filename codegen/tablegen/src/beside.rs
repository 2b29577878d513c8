//! Starting a thread that runs beside this one from its first moment.
//!
//! Linux often queues a new or a woken thread behind the one that started or woke it, and takes
//! longer to part the two than a dialect takes to load.

use std::sync::mpsc;
use std::{io, thread};

/// Starts `work` on another core if it can, and returns once that is under way.
pub(crate) fn spawn<'scope>(
    builder: thread::Builder,
    scope: &'scope thread::Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> io::Result<thread::ScopedJoinHandle<'scope, ()>> {
    let (leave, (unstarted, started)) = (leaving_this_core(), mpsc::channel::<()>());
    let thread = builder.spawn_scoped(scope, move || {
        leave();
        drop(unstarted);
        work();
    })?;
    _ = started.recv();
    Ok(thread)
}

/// What another thread calls to keep off the core that this one is on.
#[cfg(all(feature = "affinity", target_os = "linux"))]
fn leaving_this_core() -> impl FnOnce() {
    use rustix::thread::{sched_getaffinity, sched_getcpu, sched_setaffinity};

    let taken = sched_getcpu();
    // It fails, and changes nothing, if there is no other core.
    move || {
        _ = sched_getaffinity(None).and_then(|mut cores| {
            cores.unset(taken);
            sched_setaffinity(None, &cores)
        });
    }
}

#[cfg(not(all(feature = "affinity", target_os = "linux")))]
fn leaving_this_core() -> impl FnOnce() {
    || ()
}
