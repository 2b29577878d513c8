//! Going on after an error, without reporting what only follows from it.
//!
//! What fails is as small as can be: an item of a body, a superclass, or else a statement. Its
//! record is still defined, so that its name keeps a meaning, but becomes a suspect. A statement
//! that names a suspect is evaluated in silence, and what it defines is a suspect too.

use rustc_hash::FxHashSet;

use super::scope::Owner;
use super::{Evaluator, Result};
use crate::store::{RecordId, TypeId};
use crate::syntax::{Rule, Syntax};
use crate::{Diagnostic, Span, limits};

#[derive(Default)]
pub(super) struct Recovery {
    /// The errors so far, reported or not.
    pub failures: usize,
    reported: usize,
    /// Whether an error in this statement would only follow from an earlier one.
    quiet: bool,
    /// Whether the last statement had a syntax error, so that this one may be a remnant of it.
    adrift: bool,
    suspects: FxHashSet<String>,
    /// Whether a loop or a `defm` has failed, so that any def may be missing.
    lacks_defs: bool,
    pub doubtful: Vec<Span>,
}

impl Evaluator<'_> {
    /// Does some work, and tells whether it went well. Without recovery, its error ends all.
    #[inline]
    pub(super) fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result) -> Result<bool> {
        if self.recovery.is_none() {
            return work(self).map(|()| true);
        }
        let open = (self.lets.len(), self.loops.len(), self.defsets.len(), self.waiting.len());
        let place = (self.record, self.multiclass, self.budget.depth, self.budget.statement_depth);
        let Err(error) = work(self) else { return Ok(true) };
        if self.budget.is_spent.get() {
            return Err(error);
        }
        self.lets.truncate(open.0);
        self.loops.truncate(open.1);
        self.defsets.truncate(open.2);
        self.waiting.truncate(open.3);
        self.undecided = false;
        (self.record, self.multiclass, self.budget.depth, self.budget.statement_depth) = place;
        self.report(*error).map(|()| false)
    }

    /// Keeps back the errors of the rest of this statement.
    pub(super) fn hush(&mut self) {
        if let Some(recovery) = &mut self.recovery {
            recovery.quiet = true;
        }
    }

    /// Whether an error follows from another, or comes after too many.
    pub(super) fn is_kept_back(&self, error: &Diagnostic) -> bool {
        self.recovery.as_ref().is_some_and(|it| it.quiet || it.reported == limits::ERRORS)
            || error.span.is_some_and(|span| self.may_be_missing(span))
    }

    /// Counts an error, and reports it unless it is kept back.
    pub(super) fn note_failure(&mut self, error: Diagnostic) -> Result {
        let is_kept_back = self.is_kept_back(&error);
        let Some(recovery) = &mut self.recovery else { return Ok(()) };
        recovery.failures += 1;
        let failures = recovery.failures;
        if !is_kept_back {
            recovery.reported += 1;
            self.diagnostics.push(match recovery.reported {
                limits::ERRORS => error.with_note(None, "too many errors; the rest are left out"),
                _ => error,
            });
        }
        self.within(failures, limits::FAILURES, "the number of errors")
    }

    /// Whether this is an undefined name that a missing include or a failed loop could have had.
    fn may_be_missing(&self, span: Span) -> bool {
        let lacks_defs = self.recovery.as_ref().is_some_and(|recovery| recovery.lacks_defs);
        let lacks_file = self.reader.lacks_file_before(span);
        let Some(word) = self.reader.word_at(span).filter(|_| lacks_defs || lacks_file) else {
            return false;
        };
        let Some(name) = self.store.symbols.find(word) else { return false };
        let meanings = self.store.symbols.meanings(name);
        let is_undefined =
            meanings.class.is_none() && meanings.def.is_none() && meanings.global.is_none();
        is_undefined && !name.is_reserved()
    }

    pub(super) fn recovering_statement(&mut self) -> Result {
        let start = self.reader.span();
        let tree = self.reader.statement();
        if tree.is_err() {
            self.reader.skip_stray(start);
        }
        let (after_head, defs) = (self.reader.span(), self.store.defs.len());
        let rule = tree.as_ref().map_or(Rule::no_statement, |tree| tree.root().rule());
        let is_valid = tree.as_ref().is_ok_and(|tree| tree.is_valid());
        let Some(recovery) = &mut self.recovery else { return Ok(()) };
        let (was_quiet, failures) = (recovery.quiet, recovery.failures);
        let is_remnant =
            recovery.adrift && !is_valid && matches!(rule, Rule::no_statement | Rule::let_head);
        let names_suspect = !recovery.suspects.is_empty()
            && tree
                .iter()
                .flat_map(|tree| tree.identifiers())
                .any(|name| recovery.suspects.contains(name));
        recovery.quiet |= is_remnant || names_suspect;
        recovery.adrift = !is_valid;
        let is_suspect = recovery.quiet;

        let went_well = self.attempt(|this| match &tree {
            Ok(tree) => this.parsed_statement(tree),
            Err(error) => Err(error.clone().into()),
        })?;
        if !went_well && self.reader.span() == after_head {
            self.orphan_block(rule, is_valid, start)?;
        }

        let Some(recovery) = &mut self.recovery else { return Ok(()) };
        recovery.quiet = was_quiet;
        let Ok(tree) = tree else { return Ok(()) };
        let makes_defs = matches!(rule, Rule::defm | Rule::foreach_head | Rule::if_head);
        recovery.lacks_defs |= !went_well && makes_defs;
        // The statements in a `let` or a `defset` answer for themselves.
        let is_block = matches!(rule, Rule::let_head | Rule::defset_head);
        if is_suspect || !went_well || !is_block && recovery.failures > failures {
            recovery.doubtful.push(tree.extent());
            recovery.suspects.extend(defined_name(tree.root()).map(str::to_owned));
            let defs = self.store.defs[defs..].iter().filter(|_| !is_block);
            recovery.suspects.extend(defs.map(|&def| self.store.name_of(def).to_owned()));
        }
        Ok(())
    }

    /// Reads the statements that belong to a head which has failed.
    fn orphan_block(&mut self, head: Rule, is_valid: bool, span: Span) -> Result {
        if !is_valid && !self.reader.is_at("{") {
            return Ok(());
        }
        self.hush();
        let never = self.store.list_of(TypeId::BIT, &[]);
        let unused = |this: &mut Self| this.loop_body(span, None, never, Owner::Block);
        match head {
            Rule::let_head | Rule::defset_head => self.attempt(|this| this.body(Owner::Block))?,
            Rule::multiclass_head if !self.reader.is_at("{") => self.reader.eat(";"),
            Rule::foreach_head | Rule::multiclass_head => self.attempt(unused)?,
            Rule::if_head => {
                self.attempt(unused)? && self.reader.eat("else") && self.attempt(unused)?
            }
            _ => false,
        };
        Ok(())
    }

    /// Stands in for a superclass that could not be inherited: the record gets its fields, unset
    /// where they depend on anything.
    pub(super) fn inherit_blank(&mut self, record: RecordId, parent: Syntax<'_>) -> Result {
        self.hush();
        let name = parent.children().eat(Rule::identifier);
        let symbol = name.and_then(|name| self.store.symbols.find(name.text()));
        let class = symbol.and_then(|symbol| self.store.symbols.meanings(symbol).class);
        let Some((name, class)) = name.zip(class) else { return Ok(()) };
        self.note_record(name, class);
        let [own, other] = [record, class].map(|id| self.store.record(id));
        if class == record || own.inherits(class) || other.inherits(record) {
            return Ok(());
        }
        for &field in other.fields.clone().iter() {
            if self.store.record(record).field(field.name).is_none() {
                let is_known = self.store.is_concrete(field.value);
                let value = if is_known { field.value } else { self.unset_of(field.ty)? };
                let blank = field.set(value, self.store.field_span(&field));
                self.store.record_mut(record).fields.push(blank);
            }
        }
        self.add_superclass(record, class)
    }
}

/// The name that a statement defines, if it is a plain one.
fn defined_name(statement: Syntax<'_>) -> Option<&str> {
    let name = match statement.rule() {
        Rule::def => statement.children().eat(Rule::object_name),
        Rule::class | Rule::multiclass_head | Rule::defvar | Rule::deftype => {
            statement.children().eat(Rule::identifier)
        }
        Rule::defset_head => statement.children().nth(1).filter(|n| n.rule() == Rule::identifier),
        _ => None,
    };
    name.map(Syntax::text)
}
