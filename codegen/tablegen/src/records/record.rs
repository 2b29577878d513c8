//! Views of a record and of its fields.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::Value;
use crate::Span;
use crate::store::{FieldData, RecordData, RecordId, RecordKind, Store};

/// A def or a class. Records compare and hash by identity, and display as `llvm-tblgen` prints
/// them after the word `def` or `class`.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) store: &'a Store,
    pub(super) id: RecordId,
}

impl<'a> Record<'a> {
    pub(super) fn data(self) -> &'a RecordData {
        self.store.record(self.id)
    }

    /// The record's identity.
    pub fn id(self) -> RecordId {
        self.id
    }

    /// The name, which is `anonymous_N` for a record that was given none.
    pub fn name(self) -> &'a str {
        self.store.symbols.name(self.data().name)
    }

    /// Whether the record was made by `Class<...>` in a value, or by a `def` with no name.
    pub fn is_anonymous(self) -> bool {
        self.data().kind == RecordKind::AnonymousDef
    }

    /// Where the record is defined: the first of [`spans`](Self::spans).
    pub fn span(self) -> Span {
        self.data().spans[0]
    }

    /// Where the record is defined, then each `defm` that instantiated it, from the innermost.
    pub fn spans(self) -> &'a [Span] {
        &self.data().spans
    }

    /// Whether the record inherits from the class with this name, directly or not.
    pub fn is_subclass_of(self, class: &str) -> bool {
        let symbols = &self.store.symbols;
        let class = symbols.find(class).and_then(|name| symbols.meanings(name).class);
        class.is_some_and(|class| self.data().inherits(class))
    }

    /// Every class that the record inherits from, each after its own superclasses. A class that
    /// is reached by two paths comes twice.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> + Clone {
        self.data().ancestors.iter().map(move |&id| Record { id, ..self })
    }

    /// The classes that the definition lists after its colon.
    pub fn direct_superclasses(self) -> impl DoubleEndedIterator<Item = Record<'a>> + Clone {
        self.data().parents.iter().map(move |&id| Record { id, ..self })
    }

    /// The fields, inherited ones first.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'a>> + Clone {
        self.data().fields.iter().map(move |data| Field { store: self.store, data })
    }

    /// The field with this name.
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let name = self.store.symbols.find(name)?;
        let data = self.data().field(name)?;
        Some(Field { store: self.store, data })
    }

    /// The value of the field with this name.
    pub fn value(self, name: &str) -> Option<Value<'a>> {
        self.field(name).map(Field::value)
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.store, other.store)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.store.show_record(self.id).fmt(f)
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A field of a [`Record`].
#[derive(Clone, Copy)]
pub struct Field<'a> {
    store: &'a Store,
    data: &'a FieldData,
}

impl<'a> Field<'a> {
    /// The field's name.
    pub fn name(self) -> &'a str {
        self.store.symbols.name(self.data.name)
    }

    /// The field's value.
    pub fn value(self) -> Value<'a> {
        Value::new(self.store, self.data.value)
    }

    /// Whether the declaration starts with the keyword `field`.
    pub fn has_field_keyword(self) -> bool {
        self.data.has_keyword()
    }

    /// The field's name in the `let` or declaration that last set it.
    pub fn span(self) -> Span {
        self.store.field_span(self.data)
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name(), self.value())
    }
}
