//! Diagnostics with their chains of instantiations, and `assert` and `dump`.

use super::resolve::Env;
use super::{Evaluator, Result, error};
use crate::store::{Check, RecordId, RecordKind, TypeId, ValueId, brief};
use crate::syntax::Syntax;
use crate::{Diagnostic, Severity, Span, limits};

/// How many links of a chain are shown at each of its ends.
const CHAIN_ENDS: usize = 5;

/// What has been reported so far, or left out.
#[derive(Clone, Default)]
pub(super) struct Reported {
    errors: usize,
    messages: usize,
    bytes: usize,
}

impl Reported {
    /// The limit that has been passed, if any.
    fn excess(&self) -> Option<(&'static str, usize)> {
        if self.messages > limits::MESSAGES {
            Some(("the number of messages", limits::MESSAGES))
        } else {
            let limit = limits::MESSAGE_BYTES;
            (self.bytes > limit).then_some(("the messages' total size", limit))
        }
    }
}

impl Evaluator<'_> {
    /// Offers the candidate that `name` may be a misspelling of.
    pub(super) fn suggest<'a>(
        &self,
        mut error: Box<Diagnostic>,
        name: &str,
        candidates: impl Iterator<Item = &'a str>,
    ) -> Box<Diagnostic> {
        // The search goes through every name, which thousands of errors cannot each afford.
        if !self.is_kept_back(&error) {
            *error = error.with_suggestion(name, "", candidates);
        }
        error
    }

    pub(super) fn field_names(&self, record: RecordId) -> impl Iterator<Item = &str> {
        self.store.record(record).fields.iter().map(|field| self.store.symbols.name(field.name))
    }

    /// An error in a record as a whole.
    pub(super) fn record_error(&self, record: RecordId, message: String) -> Diagnostic {
        let error = Diagnostic::error(self.store.record(record).spans[0], message);
        self.with_waiting(self.with_defms(error, record))
    }

    fn with_defms(&self, diagnostic: Diagnostic, record: RecordId) -> Diagnostic {
        let defms = &self.store.record(record).spans[1..];
        defms.iter().fold(diagnostic, |all, &at| all.with_note(at, "instantiated from multiclass"))
    }

    /// Adds a note for each record that needed the one in which the diagnostic arose.
    pub(super) fn with_waiting(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let mut chain: Vec<RecordId> = self.waiting.iter().rev().flatten().copied().collect();
        chain.dedup_by_key(|record| self.store.record(*record).spans[0]);
        if chain.len() > 2 * CHAIN_ENDS {
            chain.drain(CHAIN_ENDS..chain.len() - CHAIN_ENDS);
        }
        for id in chain {
            let record = self.store.record(id);
            let note = match (record.kind, record.parents.last()) {
                (RecordKind::AnonymousDef, Some(&class)) => {
                    format!("needed by this instance of '{}'", self.store.name_of(class))
                }
                (RecordKind::AnonymousDef, None) => "needed by this record".to_owned(),
                _ => format!("needed by '{}'", brief(self.store.show_name(id))),
            };
            diagnostic = self.with_defms(diagnostic.with_note(record.spans[0], note), id);
        }
        diagnostic
    }

    /// An error about `culprit` that `llvm-tblgen` reports at the later token `reported`. It goes
    /// on that token's line, but points at the culprit where it can.
    pub(super) fn late_error(
        &self,
        culprit: Syntax<'_>,
        reported: Span,
        message: impl Into<String>,
    ) -> Box<Diagnostic> {
        let [early, late] =
            [culprit.span(), reported].map(|span| self.stream.sources().locate(span));
        if early.line == late.line && std::ptr::eq(early.file, late.file) {
            return error(culprit.span(), message);
        }
        Box::new(Diagnostic::error(reported, message).with_note(culprit.span(), "in this value"))
    }

    /// An error about a value that is found once the value has been read.
    pub(super) fn error_after(
        &self,
        culprit: Syntax<'_>,
        message: impl Into<String>,
    ) -> Box<Diagnostic> {
        self.late_error(culprit, culprit.next_token(), message)
    }

    pub(super) fn type_name(&self, ty: TypeId) -> String {
        self.store.show_type(ty).to_string()
    }

    pub(super) fn type_name_of(&self, value: ValueId) -> String {
        self.type_name(self.store.ty(value))
    }

    /// Records a diagnostic after which evaluation goes on, unless there have been too many.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Result {
        let notes = diagnostic.notes.iter().map(|note| note.message.len());
        let (messages, bytes) = (1 + notes.len(), diagnostic.message.len() + notes.sum::<usize>());
        self.spend(8 * messages + bytes / 32)?;
        if self.recovery.is_some() && diagnostic.severity == Severity::Error {
            return self.note_failure(diagnostic);
        }
        let had_room = self.reported.excess().is_none();
        self.reported.messages += messages;
        self.reported.bytes += bytes;
        let excess = self.reported.excess();
        if diagnostic.severity == Severity::Error {
            self.reported.errors += 1;
            if self.reported.errors == limits::ERRORS || excess.is_some() {
                return Err(Box::new(diagnostic.with_note(None, "too many errors, stopping here")));
            }
        }
        match excess {
            None => self.diagnostics.push(diagnostic),
            Some((what, limit)) if had_room => {
                let warning = Diagnostic::warning(diagnostic.span, limits::exceeded(what, limit));
                let note = "warnings and dumps are left out from here on";
                self.diagnostics.push(warning.with_note(None, note));
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Runs an `assert` or `dump` whose values are as resolved as they will get.
    pub(super) fn run_check(&mut self, mut check: Check, record: Option<RecordId>) -> Result {
        if check.condition.is_none() && record.is_none() {
            check.message = self.resolve(check.message, &Env::new(&[], None).last_pass())?;
        }
        let text = self.store.str(check.message);
        let message = match (check.condition.map(|value| self.store.as_int(value)), text) {
            (Some(Some(0)), _) => {
                format!("assertion failed: {}", text.unwrap_or("(assert message is not a string)"))
            }
            (Some(Some(_)), _) => return Ok(()),
            (Some(None), _) => "assert condition must be of type bit, bits, or int".to_owned(),
            (None, Some(text)) => {
                return self.report(Diagnostic::new(Severity::Note, check.span, text));
            }
            (None, None) => "dump value is not of type string".to_owned(),
        };
        let mut error = Diagnostic::error(check.span, message);
        if let Some(record) = record {
            let note = match check.condition {
                Some(_) => "assertion failed in this record",
                None => "dumped by this record",
            };
            error = error.with_note(self.store.record(record).spans[0], note);
            error = self.with_waiting(self.with_defms(error, record));
        }
        self.report(error)
    }
}
