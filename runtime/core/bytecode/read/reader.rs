//! What a dialect reads its own encodings with.

use std::fmt::Display;

use super::entries::Extent;
use super::{File, Input};
use crate::{Attribute, Context, Diagnostic, Invalid, Location, Result, Type, View};

/// Reads one attribute, one type, or the properties of one operation. Each method reads what the method of the same name
/// in [`Writer`](crate::bytecode::Writer) writes, and fails if the file is damaged.
pub struct Reader<'a> {
    pub(super) cx: &'a Context,
    pub(super) file: &'a File<'a>,
    pub(super) dialect: usize,
    pub(super) input: Input<'a>,
    /// How many entries are being read, this one included.
    pub(super) nesting: usize,
    /// That of the entries named so far, together.
    pub(super) extent: Extent,
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn new(
        cx: &'a Context,
        file: &'a File<'a>,
        dialect: usize,
        input: Input<'a>,
    ) -> Self {
        Self { cx, file, dialect, input, nesting: 0, extent: Extent::default() }
    }

    /// The context that receives what is read.
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// The file's [version](crate::bytecode::VERSION) of the format.
    pub fn format_version(&self) -> u64 {
        self.file.version
    }

    /// The file's [version](crate::bytecode::Encoding::version) of this dialect, which is empty if it gives none.
    pub fn dialect_version(&self) -> &'a [u64] {
        &self.file.dialects[self.dialect].version
    }

    /// An error at the current offset.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.input.error(message)
    }

    pub(in crate::bytecode) fn foreign(&self, what: &str) -> Diagnostic {
        let dialect = self.file.dialects[self.dialect].name;
        self.error(format_args!(
            "{what} is in a binary encoding of dialect '{dialect}' that is not known here; give the file as text"
        ))
    }

    pub(super) fn checked<V: Into<T>, T>(&self, made: Result<V, Invalid>) -> Result<T> {
        made.map(V::into).map_err(|invalid| self.error(invalid))
    }

    /// Reads a number that is not negative.
    #[inline]
    pub fn unsigned(&mut self) -> Result<u64> {
        self.input.unsigned()
    }

    /// Reads a number that may be negative.
    pub fn signed(&mut self) -> Result<i64> {
        self.input.signed()
    }

    pub(in crate::bytecode) fn flagged(&mut self) -> Result<(u64, bool)> {
        self.input.flagged()
    }

    /// Reads a truth value.
    pub fn bool(&mut self) -> Result<bool> {
        self.input.byte().map(|byte| byte != 0)
    }

    /// Reads a string, which need not be UTF-8.
    pub fn string(&mut self) -> Result<&'a [u8]> {
        self.file.string(&mut self.input).inspect(|string| self.extent.add_bytes(string.len()))
    }

    /// Reads raw data.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        self.input.sized().map(|blob| blob.rest())
    }

    /// Reads a length, and then each item with `read`, which must take a byte at least.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..self.input.count()? {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// Reads an attribute of any dialect.
    pub fn attribute(&mut self) -> Result<Attribute> {
        let index = self.unsigned()?;
        self.attribute_at(index)
    }

    /// Reads an attribute that must be a `V`.
    pub fn attribute_as<V: View<Handle = Attribute>>(&mut self) -> Result<V> {
        self.attribute()?.cast(self.cx).ok_or_else(|| self.not_a::<V>())
    }

    /// Reads an attribute, or that there is none.
    pub fn optional_attribute(&mut self) -> Result<Option<Attribute>> {
        let (index, is_present) = self.flagged()?;
        is_present.then(|| self.attribute_at(index)).transpose()
    }

    /// Reads a location.
    pub fn location(&mut self) -> Result<Location> {
        let index = self.unsigned()?;
        self.location_at(index)
    }

    /// Reads a type of any dialect.
    pub fn ty(&mut self) -> Result<Type> {
        let index = self.unsigned()?;
        self.type_at(index)
    }

    /// Reads a type that must be a `V`.
    pub fn type_as<V: View<Handle = Type>>(&mut self) -> Result<V> {
        self.ty()?.cast(self.cx).ok_or_else(|| self.not_a::<V>())
    }

    fn not_a<V>(&self) -> Diagnostic {
        let name = std::any::type_name::<V>();
        self.error(format_args!("expected a {}", name.rsplit("::").next().unwrap_or(name)))
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("offset", &self.input.offset()).finish_non_exhaustive()
    }
}
