//! Doing parts of a job side by side, with the outcome of doing them in turn.

use std::cell::Cell;
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock, mpsc};
use std::thread;

use crate::sync::lock;
use crate::{Context, Operation};

/// Starting a thread takes about as long as verifying 100 operations, and waking its core may take ten times that.
pub(crate) const MIN_OPERATIONS: usize = 4096;

/// Twice what a main thread usually has. Only what is used of it takes memory.
const STACK_SIZE: usize = 16 << 20;

thread_local! {
    /// Whether this thread has a part of a job, so that the other cores are busy too.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

impl Context {
    /// Sets how many threads may work on large IR. 1 keeps all work on the calling thread, as
    /// `--mlir-disable-threading` does. 0, the default, stands for one thread to a core.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = NonZeroUsize::new(threads);
    }

    /// How many threads a job that starts now may have. Ask only for a large one: the first answer reads files.
    pub(crate) fn usable_threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        match self.threads {
            _ if IS_SHARING.get() => 1,
            Some(threads) => threads.get(),
            None => *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)),
        }
    }

    /// Whether `ops`, with all that is in them, are enough to keep threads busy.
    pub(crate) fn is_worth_threads(&self, ops: impl IntoIterator<Item = Operation>) -> bool {
        self.ir.operation_count() >= MIN_OPERATIONS
            && self.usable_threads() > 1
            && ops.into_iter().flat_map(|op| op.walk(self)).nth(MIN_OPERATIONS).is_some()
    }

    /// Cuts `ops` into runs, calls `work` on each, side by side, and gives the results in order.
    ///
    /// This is a short cut for work that the caller can also do in turn. It gives `None`, and reports nothing, if `ops`
    /// are too small for threads to pay, or if `work` gives `None` or [reports](Self::report) anything.
    pub fn try_side_by_side<T: Send>(
        &self,
        ops: &[Operation],
        work: impl Fn(&[Operation]) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        if ops.len() < 2 || !self.is_worth_threads(ops.iter().copied()) {
            return None;
        }
        let work = |ops| {
            let (result, reports) = self.capturing(|| work(ops));
            result.filter(|_| reports.is_empty())
        };
        let mut results = Vec::new();
        let take = |result: Option<T>| {
            result.map_or(ControlFlow::Break(()), |it| {
                results.push(it);
                ControlFlow::Continue(())
            })
        };
        self.read_side_by_side(ops, work, take).is_continue().then_some(results)
    }

    /// Like [`read_side_by_side`](Self::read_side_by_side), but an item that `is_large` is a run of its own on this
    /// thread, so that `work` can share out what is in it.
    pub(crate) fn share_out<'i, I: Sync, T: Send, B>(
        &self,
        items: &'i [I],
        is_large: impl Fn(&I) -> bool,
        work: impl Fn(&'i [I]) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        items.chunk_by(|a, b| !is_large(a) && !is_large(b)).try_for_each(|run| match run {
            [_] => take(work(run)),
            _ => self.read_side_by_side(run, &work, &mut take),
        })
    }

    /// Cuts `items` into runs, and calls `work` on each, side by side. `take` gets the results in order, until it
    /// breaks. What `work` reports is reported just before its result is taken.
    pub(crate) fn read_side_by_side<'i, I: Sync, T: Send, B>(
        &self,
        items: &'i [I],
        work: impl Fn(&'i [I]) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let threads = self.usable_threads();
        let runs: Vec<_> = items.chunks((items.len() / 24 / threads).max(1)).collect();
        let work = |index: usize| self.capturing(|| work(runs[index]));
        // Nothing is known of their sizes, but a file often ends with its largest function.
        in_order(Job::of(runs.len(), threads).long_parts(|_| true), work, |(result, reports)| {
            reports.into_iter().for_each(|report| self.report(report));
            take(result)
        })
    }
}

impl Operation {
    /// What `pick` gives for the operations nested in this one, in the order of a [walk](Self::walk). Large IR is
    /// searched side by side.
    pub fn gather<T: Send>(self, cx: &Context, pick: impl Fn(Self) -> Option<T> + Sync) -> Vec<T> {
        let inner: Vec<_> = self.children(cx).collect();
        let search = |ops: &[Self]| -> Vec<T> {
            ops.iter().flat_map(|op| op.walk(cx)).filter_map(&pick).collect()
        };
        let parts = cx.try_side_by_side(&inner, |ops| Some(search(ops)));
        parts.map_or_else(|| search(&inner), |parts| parts.into_iter().flatten().collect())
    }
}

/// How some numbered parts are shared out.
pub(crate) struct Job {
    count: usize,
    threads: usize,
    waiting: usize,
    long: Vec<usize>,
}

impl Job {
    /// So many parts, on up to so many threads, of which the calling one is one.
    pub fn of(count: usize, threads: usize) -> Self {
        Self { count, threads, waiting: count, long: Vec::new() }
    }

    /// Keeps about so many results at most that are not yet in turn.
    pub fn waiting(self, waiting: usize) -> Self {
        Self { waiting, ..self }
    }

    /// Starts the last few long parts first, so that the job does not end with one thread on one of them.
    pub fn long_parts(self, is_long: impl Fn(usize) -> bool) -> Self {
        let long = (0..self.count).rev().filter(|&index| is_long(index));
        Self { long: long.take(self.threads - 1).collect(), ..self }
    }
}

/// Calls `work` with the number of each part. `take` gets the results on this thread, in order and as early as can be,
/// until it breaks. A panic in `work` goes on from here.
pub(crate) fn in_order<T: Send, B>(
    job: Job,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let results: Vec<_> = (0..job.count).map(|_| Mutex::new(None)).collect();
    let mut flow = ControlFlow::Continue(());
    let work = |index: usize| {
        let result = work(index);
        *lock(&results[index]) = Some(result);
    };
    schedule(job, &work, &mut |index| {
        let result = lock(&results[index]).take();
        flow = take(result.expect("the work is done"));
        flow.is_continue()
    });
    flow
}

/// The part of [`in_order`] that need not be compiled for each caller. `take` says whether to go on.
fn schedule(job: Job, work: &(dyn Fn(usize) + Sync), take: &mut dyn FnMut(usize) -> bool) {
    let Job { count, threads, waiting, ref long } = job;
    let (next, next_long) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let is_claimed: Vec<_> = (0..count).map(|_| AtomicBool::new(false)).collect();
    let claim = |index: &usize| !is_claimed[*index].swap(true, Relaxed);
    let work_on = |&index: &usize| {
        let _sharing = Sharing(IS_SHARING.replace(count > 1 || IS_SHARING.get()));
        work(index);
    };
    let work_on_next = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        indices.take_while(|&index| index < count).find(claim).inspect(work_on)
    };
    // The calling thread leaves these alone until their turn, since it has the results to take.
    let work_on_long =
        || long.get(next_long.fetch_add(1, Relaxed)).copied().filter(claim).inspect(work_on);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(waiting);
        let (unstarted, all_started) = mpsc::channel::<Infallible>();
        let ends = std::iter::repeat_n((sender, unstarted), threads.min(count).saturating_sub(1));
        // If the system refuses a thread, the others do its share.
        let helpers: Vec<_> = ends
            .map_while(|(sender, unstarted)| {
                let help = move || {
                    drop(unstarted);
                    let mut parts =
                        work_on_long().into_iter().chain(std::iter::from_fn(work_on_next));
                    parts.all(|done| sender.send(done).is_ok())
                };
                thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, help).ok()
            })
            .collect();
        // A new thread is often queued on this core, for milliseconds. One that wakes is given an idle core at once.
        _ = all_started.recv();
        let (mut is_done, mut taken, mut goes_on) = (vec![false; count], 0, true);
        while taken < count && goes_on {
            if is_done[taken] {
                (taken, goes_on) = (taken + 1, take(taken));
                continue;
            }
            let has_room = next.load(Relaxed) <= taken + waiting;
            let done = receiver.try_recv().ok().or_else(|| has_room.then(work_on_next)?);
            // The next result is then with a helper, and fails to come only if that has panicked.
            let Some(index) = done.or_else(|| receiver.recv().ok()) else { break };
            is_done[index] = true;
        }
        drop(receiver);
        for helper in helpers {
            if let Err(panic) = helper.join() {
                std::panic::resume_unwind(panic);
            }
        }
    })
}

/// Puts [`IS_SHARING`] back when dropped.
struct Sharing(bool);

impl Drop for Sharing {
    fn drop(&mut self) {
        IS_SHARING.set(self.0);
    }
}
