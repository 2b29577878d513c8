//! Holding evaluation to the [`limits`].

use std::cell::Cell;
use std::sync::atomic::Ordering;

use super::{Evaluator, Result};
use crate::Diagnostic;
use crate::limits::{self, Total, exceeded};
use crate::store::{RecordData, RecordId, ValueId};

/// Fresh memory takes time too.
const BYTES_PER_STEP: usize = 24;

#[derive(Default)]
pub(super) struct Budget {
    /// The count of steps at which time and memory are next looked at.
    next_audit: usize,
    pub depth: usize,
    pub statement_depth: usize,
    /// Whether a limit has been passed, which nothing recovers from.
    pub is_spent: Cell<bool>,
}

/// An amount of work, which may be far more than the limits allow.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub steps: usize,
    pub records: usize,
}

impl Work {
    pub fn plus(self, other: Self) -> Self {
        let steps = self.steps.saturating_add(other.steps);
        Self { steps, records: self.records.saturating_add(other.records) }
    }

    pub fn times(self, count: usize) -> Self {
        let steps = self.steps.saturating_mul(count);
        Self { steps, records: self.records.saturating_mul(count) }
    }
}

impl Evaluator<'_> {
    /// Accounts for work. A step is about what it takes to evaluate one operator.
    #[inline(always)]
    pub(super) fn spend(&mut self, steps: usize) -> Result {
        self.store.steps += steps;
        if self.store.steps < self.budget.next_audit { Ok(()) } else { self.audit() }
    }

    /// Starts a step that may recurse. An error needs no [`ascend`](Self::ascend).
    #[inline(always)]
    pub(super) fn descend(&mut self) -> Result {
        self.budget.depth += 1;
        self.within(self.budget.depth, limits::EVALUATION_DEPTH, "the depth of evaluation")?;
        self.spend(1)
    }

    #[inline(always)]
    pub(super) fn ascend(&mut self) {
        self.budget.depth -= 1;
    }

    #[cold]
    fn audit(&mut self) -> Result {
        self.budget.next_audit = self.store.steps + 1024;
        if self.progress.as_ref().is_some_and(|own| own.cancelled.load(Ordering::Relaxed)) {
            self.budget.is_spent.set(true);
            return Err(Diagnostic::error(None, "the load was cancelled").into());
        }
        self.within_total(self.store.bytes(), Total::MemoryBytes)?;
        self.allow_work(Work::default())
    }

    /// Fails if there is no room for work that is yet to be done. It spends nothing.
    pub(super) fn allow_work(&self, work: Work) -> Result {
        let records = self.store.records.len().saturating_add(work.records);
        self.within_total(records, Total::Records)?;
        let steps = self.store.steps + self.store.bytes() / BYTES_PER_STEP;
        self.within_total(steps.saturating_add(work.steps), Total::Steps)
    }

    #[inline(always)]
    fn within_total(&self, amount: usize, total: Total) -> Result {
        let Some(limit) = self.store.limits.passed_by(total, amount) else { return Ok(()) };
        let what = match total {
            Total::Steps => "the number of evaluation steps",
            Total::Records => "the number of records",
            Total::MemoryBytes => "the records' total size",
        };
        Err(self.over_limit(what, limit))
    }

    /// Accounts for `times` times some work, where the product may be beyond all reason.
    pub(super) fn spend_each(&mut self, times: usize, steps: usize) -> Result {
        self.spend(times.saturating_mul(steps).min(limits::STEPS + 1))
    }

    /// Accounts for hashing, searching or comparing the text of a value, if it is a string.
    pub(super) fn spend_on_text(&mut self, value: ValueId) -> Result {
        self.spend(self.store.text_steps(value))
    }

    #[inline(always)]
    pub(super) fn within(&self, amount: usize, limit: usize, what: &str) -> Result {
        if amount <= limit { Ok(()) } else { Err(self.over_limit(what, limit)) }
    }

    #[cold]
    fn over_limit(&self, what: &str, limit: usize) -> Box<Diagnostic> {
        self.budget.is_spent.set(true);
        Box::new(self.with_waiting(Diagnostic::error(self.statement, exceeded(what, limit))))
    }

    /// To be called before a list of this length is made.
    pub(super) fn allow_list(&mut self, len: usize) -> Result {
        self.within(len, limits::LIST_LENGTH, "a list's length")?;
        self.spend(len)
    }

    /// To be called before a string of this length is made.
    pub(super) fn allow_string(&mut self, len: usize) -> Result {
        self.within(len, limits::STRING_BYTES, "a string's size")?;
        self.spend(len / 16)
    }

    /// Passes a new value on, unless it is too large or too deep to walk.
    #[inline(always)]
    pub(super) fn allow(&self, value: ValueId) -> Result<ValueId> {
        let node = self.store.node(value);
        if node.depth as usize > limits::NESTING || node.size as usize > limits::VALUE_SIZE {
            self.within(node.size as usize, limits::VALUE_SIZE, "the number of parts in a value")?;
            if self.store.is_concrete(value) {
                return Err(self.over_limit("the nesting of lists and dags", limits::NESTING));
            }
            self.within(node.depth.into(), limits::EXPRESSION_DEPTH, "an expression's depth")?;
        }
        Ok(value)
    }

    pub(super) fn add_record(&mut self, record: RecordData) -> Result<RecordId> {
        self.within_total(self.store.records.len() + 1, Total::Records)?;
        self.spend(8 + record.fields.len() + record.checks.len() + record.ancestors.len() / 8)?;
        Ok(self.store.add_record(record))
    }
}
