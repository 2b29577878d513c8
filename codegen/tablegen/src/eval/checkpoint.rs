//! The evaluator's state between two statements, kept for the next load of an edited file.
//!
//! Typing stays in one place for a while, and all that precedes that place, includes above all,
//! evaluates as it did. Spans are offsets into the preprocessed text, so they hold too.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use super::expand::Multiclass;
use super::instance::Instance;
use super::report::Reported;
use super::{Evaluator, Mentions};
use crate::store::{Store, Symbol};
use crate::{Diagnostic, Span};

/// What one load leaves for the next. A statement is known by its first token, since the one
/// before it has looked at that.
pub(crate) struct Progress {
    pub(super) cancelled: Arc<AtomicBool>,
    /// The top-level statements before which there was no error.
    statements: Vec<Span>,
    checkpoint: Option<Checkpoint>,
    /// The statement before which this load takes a new checkpoint.
    wanted: Option<Span>,
}

#[derive(Clone)]
struct Checkpoint {
    before: Span,
    store: Store,
    diagnostics: Vec<Diagnostic>,
    reported: Reported,
    multiclasses: FxHashMap<Symbol, Multiclass>,
    instances: HashTable<Instance>,
    anonymous_names: usize,
    mentions: Option<Mentions>,
}

impl Progress {
    pub fn new(cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled, statements: Vec::new(), checkpoint: None, wanted: None }
    }

    /// Prepares for a text that first differs from the last one at this offset, if at all.
    pub fn plan(&mut self, edited: Option<usize>) {
        let is_intact = |first: &Span| edited.is_none_or(|edited| (first.end as usize) < edited);
        self.checkpoint.take_if(|checkpoint| !is_intact(&checkpoint.before));
        let start = self.start();
        let last = edited.and_then(|_| self.statements.iter().copied().rfind(is_intact));
        self.wanted = last.filter(|first| first.start as usize > start);
        self.statements.retain(|first| (first.start as usize) < start);
    }

    /// The offset from which the text must be parsed.
    pub fn start(&self) -> usize {
        self.checkpoint.as_ref().map_or(0, |checkpoint| checkpoint.before.start as usize)
    }
}

impl Evaluator<'_> {
    pub(super) fn resume(&mut self) {
        let Some(checkpoint) = self.progress.as_ref().and_then(|own| own.checkpoint.clone()) else {
            return;
        };
        Checkpoint {
            before: self.statement,
            store: self.store,
            diagnostics: self.diagnostics,
            reported: self.reported,
            multiclasses: self.multiclasses,
            instances: self.instances,
            anonymous_names: self.anonymous_names,
            mentions: self.mentions,
        } = checkpoint;
        self.store.limits = self.stream.totals.clone();
    }

    /// To be called before each top-level statement.
    #[inline]
    pub(super) fn note_progress(&mut self) {
        let Some(progress) = &mut self.progress else { return };
        if self.recovery.as_ref().is_some_and(|recovery| recovery.failures > 0) {
            return;
        }
        let before = self.reader.span();
        progress.statements.push(before);
        if progress.wanted == Some(before) {
            progress.checkpoint = Some(Checkpoint {
                before,
                store: self.store.clone(),
                diagnostics: self.diagnostics.clone(),
                reported: self.reported.clone(),
                multiclasses: self.multiclasses.clone(),
                instances: self.instances.clone(),
                anonymous_names: self.anonymous_names,
                mentions: self.mentions.clone(),
            });
        }
    }
}
