//! What a dialect writes its own encodings with.

use super::Tables;
use super::entries::Key;
use crate::{Attribute, Context, Location, Type};

/// Writes one attribute, one type, or the properties of one operation. The bytes are those of MLIR's
/// `DialectBytecodeWriter`.
pub struct Writer<'w, 'c> {
    pub(super) tables: &'w mut Tables<'c>,
    /// How many entries are being written, this one included.
    pub(super) nesting: usize,
    /// The greatest depth of an entry named so far.
    pub(super) depth: usize,
}

impl<'c> Tables<'c> {
    #[inline]
    pub(super) fn writer(&mut self) -> Writer<'_, 'c> {
        Writer { tables: self, nesting: 0, depth: 0 }
    }
}

impl<'c> Writer<'_, 'c> {
    /// The context of what is written.
    pub fn cx(&self) -> &'c Context {
        self.tables.cx
    }

    /// The [version](crate::bytecode::VERSION) of the format that is being written.
    pub fn format_version(&self) -> u64 {
        self.tables.version
    }

    /// Writes a number in as few bytes as it needs.
    #[inline]
    pub fn unsigned(&mut self, number: u64) {
        self.tables.open.unsigned(number);
    }

    /// Like [`unsigned`](Self::unsigned), for a number that may be negative.
    pub fn signed(&mut self, number: i64) {
        self.unsigned((number << 1 ^ number >> 63) as u64);
    }

    pub(in crate::bytecode) fn flagged(&mut self, number: u64, flag: bool) {
        self.tables.open.flagged(number, flag);
    }

    /// Writes a truth value.
    pub fn bool(&mut self, value: bool) {
        self.tables.open.byte(value.into());
    }

    /// Writes a string. The file holds equal ones once.
    pub fn string(&mut self, string: impl AsRef<[u8]>) {
        let number = self.tables.string(string.as_ref());
        self.unsigned(number);
    }

    /// Writes raw data, after its length.
    pub fn blob(&mut self, bytes: &[u8]) {
        self.tables.open.count(bytes.len());
        self.tables.open.copy(bytes);
    }

    /// Writes the number of `items`, and then each with `write`.
    pub fn list<I>(&mut self, items: I, mut write: impl FnMut(&mut Self, I::Item))
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let items = items.into_iter();
        self.tables.open.count(items.len());
        items.for_each(|item| write(self, item));
    }

    /// Writes an attribute of any dialect. The file holds it once, as it does a type.
    pub fn attribute(&mut self, attribute: impl Into<Attribute>) {
        let number = self.attribute_number(attribute.into());
        self.unsigned(number);
    }

    /// Writes an attribute, or that there is none.
    pub fn optional_attribute(&mut self, attribute: Option<impl Into<Attribute>>) {
        let number = attribute.map(|attribute| self.attribute_number(attribute.into()));
        self.flagged(number.unwrap_or(0), number.is_some());
    }

    /// Writes a location.
    pub fn location(&mut self, location: Location) {
        let number = self.location_number(location);
        self.unsigned(number);
    }

    /// Writes a type of any dialect.
    pub fn ty(&mut self, ty: impl Into<Type>) {
        let number = self.number(Key::Type(ty.into()));
        self.unsigned(number);
    }
}

impl std::fmt::Debug for Writer<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}
