//! Changing isolated operations side by side.
//!
//! Each thread gets a context of its own, which shares all but the IR. Its operations are copied into a
//! [layer](super::layer), changed there, and put back when no thread reads what is below any more.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::Ir;
use super::transplant::{Transplant, WayBack};
use crate::threads::{Job, MIN_OPERATIONS, in_order};
use crate::{Context, Diagnostic, Operation, Trait};

/// A layer takes operations until it has this many, so that it stays in the processor's cache.
const BATCH: usize = 1024;

/// Each thread makes so many layers before they are put back, so that the copies are still in the cache.
const ROUND: usize = 8;

/// What a round may lose by chance, as when a thread waits for its core.
const MISHAP: Duration = Duration::from_millis(3);

/// Operations that share a layer.
struct Batch<'o> {
    ops: &'o [Operation],
    /// How many there are with those in them.
    size: usize,
    /// Whether it is so much of the work that other threads would mostly wait for it. It is then not copied.
    is_most: bool,
}

/// What became of one batch.
struct Done<T> {
    /// Absent if the work has not touched it.
    layer: Option<(Ir, WayBack)>,
    results: Vec<T>,
    reports: Vec<Diagnostic>,
    /// How long the work itself took, without the copying.
    time: Duration,
}

impl Context {
    /// Calls `work` on each of `ops`, and gives the results in order. Operations that are
    /// [isolated from above](Trait::IsolatedFromAbove), such as functions, are worked on side by side when that pays.
    ///
    /// `work` may change the attributes of its operation and all that is in it, and may read the IR around it, such as
    /// the symbols that it names. Then the IR and the order of the [reports](Self::report) are the same on any number of
    /// threads, unless `work` depends on what it changes in the other operations: those may be seen before or after.
    ///
    /// The context that `work` gets is not always this one. Types, attributes and the handles around the operation mean
    /// the same in both, and so does the operation's own. Do not pass a handle of something inside it in or out. One
    /// that is kept outside is good again afterwards, unless its target has been erased.
    ///
    /// ```
    /// use opgen_runtime::attributes::IntegerAttr;
    /// use opgen_runtime::{Context, Type, text};
    ///
    /// let mut cx = Context::new();
    /// let file = text::parse_module(&mut cx, "module @a { module {} } module @b {}")?;
    /// let modules: Vec<_> = file.region(&cx, 0).operations(&cx).collect();
    /// let sizes = cx.for_each_isolated(&modules, |cx, module| {
    ///     let size = module.walk(cx).count();
    ///     module.set_attribute(cx, "demo.size", IntegerAttr::new(cx, Type::index(cx), size as i64));
    ///     size
    /// });
    /// assert_eq!(sizes, [2, 1]);
    /// assert!(modules[0].attribute(&cx, "demo.size").is_some());
    /// # Ok::<(), opgen_runtime::Diagnostic>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If, on a thread, `work` changes the IR around its operation or registers a dialect. So that tests notice, a debug
    /// build works as threads do even on small IR.
    pub fn for_each_isolated<T: Send>(
        &mut self,
        ops: &[Operation],
        work: impl Fn(&mut Self, Operation) -> T + Sync,
    ) -> Vec<T> {
        let work = |cx: &mut Self, op| {
            let confined = Confined { outer: cx.confined_to.replace(op), cx };
            work(confined.cx, op)
        };
        let mut results = Vec::with_capacity(ops.len());
        let (mut spent, mut in_turn) = (Duration::ZERO, Duration::ZERO);
        let batches = self.batches(ops).unwrap_or_default();
        let stretches = batches.chunk_by(|a, b| !a.is_most && !b.is_most);
        // Rounds are of one length, since a short last one would have little to do beside a long batch.
        let most = if batches.is_empty() { 1 } else { ROUND * self.usable_threads() };
        let rounds = stretches.flat_map(|it| it.chunks(it.len().div_ceil(it.len().div_ceil(most))));
        for round in rounds {
            if let [Batch { ops, is_most: true, .. }] = round {
                results.extend(ops.iter().map(|&op| work(self, op)));
                continue;
            }
            let start = Instant::now();
            for (batch, done) in round.iter().zip(self.work_in_layers(round, &work)) {
                if let Some((layer, way)) = done.layer {
                    self.put_back(batch.ops, &layer, way);
                }
                results.extend(done.results);
                done.reports.into_iter().for_each(|report| self.report(report));
                in_turn += done.time;
            }
            spent += start.elapsed();
            // Light work on few cores does not make up for the copying.
            if round.len() > 1 && spent > in_turn * 5 / 4 + MISHAP && !cfg!(debug_assertions) {
                break;
            }
        }
        let rest = &ops[results.len()..];
        results.extend(rest.iter().map(|&op| work(self, op)));
        results
    }

    /// False for an operation outside the one that [`for_each_isolated`](Self::for_each_isolated) is working on,
    /// whether or not that uses threads.
    pub fn may_change(&self, op: impl Into<Operation>) -> bool {
        self.confined_to.is_none_or(|root| root.is_erased(self) || root.contains(self, op.into()))
    }

    /// Cuts `ops` into batches, unless they are better worked on in place.
    fn batches<'o>(&self, ops: &'o [Operation]) -> Option<Vec<Batch<'o>>> {
        let (fewest, enough) = if cfg!(debug_assertions) { (1, 0) } else { (2, MIN_OPERATIONS) };
        if ops.len() < fewest || self.ir.operation_count() < enough || self.usable_threads() == 1 {
            return None;
        }
        // What is done in a layer cannot be rolled back.
        if self.is_recording() {
            return None;
        }
        let all: FxHashSet<_> = ops.iter().copied().collect();
        let is_apart = |op: &Operation| {
            op.has_trait(self, Trait::IsolatedFromAbove)
                && !op.ancestors(self).any(|outer| all.contains(&outer))
        };
        if all.len() < ops.len() || !ops.iter().all(is_apart) {
            return None;
        }
        let (mut batches, mut start, mut size, mut total) = (Vec::new(), 0, 0, 0);
        let count = |ops: &[Operation]| Vec::from_iter(ops.iter().map(|op| op.walk(self).count()));
        let sizes = self.try_side_by_side(ops, |ops| Some(count(ops)));
        for (index, own) in
            sizes.map_or_else(|| count(ops), |it| it.concat()).into_iter().enumerate()
        {
            size += own;
            if size >= BATCH || index + 1 == ops.len() {
                batches.push((&ops[start..=index], size));
                (start, size, total) = (index + 1, 0, total + size);
            }
        }
        let is_most = |size: usize| {
            let rivals = batches.iter().filter(|&&(_, other)| 2 * other > size);
            3 * size > total && size >= MIN_OPERATIONS && rivals.count() == 1
        };
        let batch = |&(ops, size)| Batch { ops, size, is_most: is_most(size) };
        (total >= enough).then(|| batches.iter().map(batch).collect())
    }

    fn work_in_layers<T: Send>(
        &mut self,
        batches: &[Batch<'_>],
        work: &(impl Fn(&mut Self, Operation) -> T + Sync),
    ) -> Vec<Done<T>> {
        // A layer could number only its own copy of an operation.
        for op in batches.iter().flat_map(|batch| batch.ops) {
            op.parent_block(self).inspect(|block| block.ensure_numbered(self));
        }
        let lent = Lent { ir: Arc::new(std::mem::take(&mut self.ir)), cx: self };
        let work_on = |index: usize| {
            let (batch, mut cx) = (batches[index].ops, lent.cx.worker(Ir::layer_on(&lent.ir)));
            let (transplant, copies) =
                Transplant::out_of(&lent.ir, batch, batches[index].size, &mut cx.ir);
            let work_on_copy = |(&op, copy)| {
                cx.ir.ops.stand_in(op, copy);
                work(&mut cx, op)
            };
            let start = Instant::now();
            let results = batch.iter().zip(copies).map(work_on_copy).collect();
            let time = start.elapsed();
            cx.ir.lift();
            let (reports, layer) = (cx.take_reports(), cx.ir);
            let way =
                (!layer.journal.is_untouched()).then(|| transplant.way_back(&layer, &lent.ir));
            Done { layer: way.map(|way| (layer, way)), results, reports, time }
        };
        let mut done = Vec::new();
        let job = Job::of(batches.len(), lent.cx.usable_threads());
        in_order(job.long_parts(|index| batches[index].size > 4 * BATCH), work_on, |one| {
            done.push(one);
            ControlFlow::<Infallible>::Continue(())
        });
        done
    }

    fn put_back(&mut self, batch: &[Operation], layer: &Ir, way: WayBack) {
        let names: Vec<_> = batch.iter().map(|op| op.symbol(self)).collect();
        // An op that only moves between the IR and a layer has not changed.
        if layer.journal.has_changed() {
            self.ir.journal.advance();
        }
        way.take(layer, &mut self.ir);
        for (op, name) in batch.iter().zip(names) {
            if let Some(block) = op.parent_block(self).filter(|_| op.symbol(self) != name) {
                self.ir.symbols.forget(block, &self.ir.blocks[block].is_indexed);
            }
        }
    }
}

/// A context that works on one operation, until this is dropped.
struct Confined<'c> {
    cx: &'c mut Context,
    outer: Option<Operation>,
}

impl Drop for Confined<'_> {
    fn drop(&mut self) {
        self.cx.confined_to = self.outer;
    }
}

/// A context whose IR is under layers. It gets the IR back when this is dropped, even by a panic.
struct Lent<'c> {
    cx: &'c mut Context,
    ir: Arc<Ir>,
}

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        // Work that has moved its context away holds on to the IR, and all handles then count as stale.
        if let Some(ir) = Arc::get_mut(&mut self.ir) {
            self.cx.ir = std::mem::take(ir);
        }
    }
}
