//! Taking down definitions and references for an [`Index`], if one is wanted.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::Span;
use crate::index::{Definition, Index, Kind, Reference};
use crate::store::{RecordId, Store, Symbol};
use crate::syntax::Syntax;

#[derive(Clone, Default)]
pub(crate) struct Mentions {
    definitions: Vec<Definition>,
    references: Vec<Reference>,
    /// A class that is declared ahead moves when it is defined, so these get their places last.
    records: Vec<(Span, RecordId)>,
    /// The latest definition of each name with so many scopes around it.
    variables: FxHashMap<(usize, Symbol), Span>,
    types: FxHashMap<Symbol, Span>,
    fields: FxHashMap<(RecordId, Symbol), Span>,
}

impl Mentions {
    pub fn into_index(self, store: &Store, text: Arc<String>) -> Index {
        let Self { definitions, mut references, records, .. } = self;
        let to_record = |(name, id)| Reference { name, definition: store.record(id).spans[0] };
        references.extend(records.into_iter().map(to_record));
        Index { definitions, references, text }
    }

    fn define(&mut self, kind: Kind, name: Span, whole: Syntax<'_>, record: Option<RecordId>) {
        self.definitions.push(Definition { kind, name, extent: whole.extent(), record });
    }

    fn refer(&mut self, name: Span, definition: Option<Span>) {
        self.references.extend(definition.map(|definition| Reference { name, definition }));
    }

    /// Where a record, or the first of its classes to have the field, declares it.
    fn declaration(&self, store: &Store, record: RecordId, name: Symbol) -> Option<Span> {
        let mut owners = store.record(record).ancestors.iter().chain([&record]);
        let declared = owners.find_map(|&owner| self.fields.get(&(owner, name)).copied());
        // A def that a loop or a `defm` made has only a copy of its own declarations.
        declared.or_else(|| Some(store.field_span(store.record(record).field(name)?)))
    }
}

impl Evaluator<'_> {
    /// A class, multiclass, `def` or `defm`, whose name is at `name`.
    #[inline]
    pub(super) fn note_definition(
        &mut self,
        kind: Kind,
        name: Span,
        whole: Syntax<'_>,
        record: Option<RecordId>,
    ) {
        let Some(mentions) = &mut self.mentions else { return };
        let earlier = record.map(|record| (self.store.record(record).spans[0], record));
        mentions.records.extend(earlier.filter(|&(declared, _)| declared != name));
        mentions.define(kind, name, whole, record);
    }

    /// A name for a value, which will be found with `depth` scopes around it, or for a type.
    #[inline]
    pub(super) fn note_variable(
        &mut self,
        kind: Kind,
        name: Syntax<'_>,
        whole: Syntax<'_>,
        depth: usize,
    ) {
        let Some(mentions) = &mut self.mentions else { return };
        let symbol = self.store.symbols.intern(name.text());
        match kind {
            Kind::Type => mentions.types.insert(symbol, name.span()),
            _ => mentions.variables.insert((depth, symbol), name.span()),
        };
        mentions.define(kind, name.span(), whole, None);
    }

    /// The declaration of a field, before the record gets it.
    #[inline]
    pub(super) fn note_declaration(
        &mut self,
        record: RecordId,
        name: Syntax<'_>,
        whole: Syntax<'_>,
    ) {
        let Some(mentions) = &mut self.mentions else { return };
        let symbol = self.store.symbols.intern(name.text());
        if self.store.record(record).field(symbol).is_some() {
            return self.note_field(name.span(), record, symbol);
        }
        mentions.fields.insert((record, symbol), name.span());
        mentions.define(Kind::Field, name.span(), whole, None);
    }

    /// Stretches the definition that `head` made over the statements that it holds.
    #[inline]
    pub(super) fn note_block_end(&mut self, head: Syntax<'_>) {
        let Some(mentions) = &mut self.mentions else { return };
        let start = head.span().start;
        let own = mentions.definitions.iter_mut().rev().take_while(|own| own.extent.start >= start);
        if let Some(own) = own.last().filter(|own| own.extent.start == start) {
            own.extent.end = own.extent.end.max(self.reader.passed());
        }
    }

    #[inline]
    pub(super) fn note_record(&mut self, name: Syntax<'_>, record: RecordId) {
        if let Some(mentions) = &mut self.mentions {
            mentions.records.push((name.span(), record));
        }
    }

    #[inline]
    pub(super) fn note_field(&mut self, at: Span, record: RecordId, name: Symbol) {
        if let Some(mentions) = &mut self.mentions {
            mentions.refer(at, mentions.declaration(&self.store, record, name));
        }
    }

    #[inline]
    pub(super) fn note_local(&mut self, at: Span, depth: usize, name: Symbol) {
        if let Some(mentions) = &mut self.mentions {
            mentions.refer(at, mentions.variables.get(&(depth, name)).copied());
        }
    }

    #[inline]
    pub(super) fn note_global(&mut self, at: Syntax<'_>, name: Symbol) {
        match self.store.symbols.meanings(name).def {
            Some(def) => self.note_record(at, def),
            None => self.note_local(at.span(), 0, name),
        }
    }

    #[inline]
    pub(super) fn note_type(&mut self, at: Span, name: Symbol) {
        if let Some(mentions) = &mut self.mentions {
            mentions.refer(at, mentions.types.get(&name).copied());
        }
    }

    #[inline]
    pub(super) fn note_parameter(&mut self, at: Span, template: RecordId, index: u32) {
        if let Some(mentions) = &mut self.mentions {
            mentions.refer(at, Some(self.store.record(template).params[index as usize].span));
        }
    }
}
