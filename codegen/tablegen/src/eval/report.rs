//! Diagnostics with their chains of instantiations, and `assert` and `dump`.

use super::resolve::Env;
use super::{Evaluator, Result, error};
use crate::spelling::did_you_mean;
use crate::store::{Check, RecordId, RecordKind, TypeId, ValueId};
use crate::syntax::Syntax;
use crate::{Diagnostic, Note, Severity, Span};

/// How many links of a chain are shown at each of its ends.
const CHAIN_ENDS: usize = 5;
const MAX_ERRORS: usize = 50;

/// Offers the candidate that `name` may be a misspelling of.
pub(super) fn suggest<'a>(
    mut error: Box<Diagnostic>,
    name: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Box<Diagnostic> {
    error
        .notes
        .extend(did_you_mean(name, "", candidates).map(|message| Note { message, span: None }));
    error
}

impl Evaluator<'_> {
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
                _ => format!("needed by '{}'", self.store.show_name(id)),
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
        let [early, late] = [culprit.span(), reported].map(|span| self.sources.locate(span));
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

    /// Records a diagnostic after which evaluation goes on.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) -> Result {
        if diagnostic.severity == Severity::Error {
            self.budget.errors += 1;
            if self.budget.errors == MAX_ERRORS {
                return Err(Box::new(diagnostic.with_note(None, "too many errors, stopping here")));
            }
        }
        self.store.record_bytes += size_of::<Diagnostic>() + diagnostic.message.len();
        self.spend(8 + diagnostic.message.len() / 16)?;
        self.diagnostics.push(diagnostic);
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
