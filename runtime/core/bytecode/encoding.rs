//! What a dialect can add to bytecode.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Reader, Writer};
use crate::def::Module;
use crate::{Attribute, Context, Dialect, Operation, OperationState, Result, Type};

/// A dialect's version, and its own binary form of attributes, types and properties. [`Context::set_encoding`] installs
/// it, usually from the dialect's `RustInitializer`.
///
/// Every method is optional. Without them, types and attributes are stored as their text, and properties as their
/// definition says. A `write_*` method gives `false` to leave something to that default, and what it has written by then
/// is dropped.
pub trait Encoding: Send + Sync + 'static {
    /// The numbers of the dialect's version, such as `[1, 4]`, which files record. Versions compare number by number, and
    /// a file with a newer one is refused.
    fn version(&self) -> &[u64] {
        &[]
    }

    /// Brings `module` up to date, after a file with the older version `from` is read and before it is verified. `from`
    /// is empty if the file has no version. An operation that the dialect no longer has is there as unregistered.
    fn upgrade(&self, _cx: &mut Context, _module: Operation, _from: &[u64]) -> Result {
        Ok(())
    }

    /// Writes an attribute of the dialect.
    fn write_attribute(&self, _attribute: Attribute, _writer: &mut Writer<'_, '_>) -> bool {
        false
    }

    /// Reads what [`write_attribute`](Self::write_attribute) wrote.
    fn read_attribute(&self, reader: &mut Reader<'_>) -> Result<Attribute> {
        Err(reader.foreign("an attribute"))
    }

    /// Writes a type of the dialect.
    fn write_type(&self, _ty: Type, _writer: &mut Writer<'_, '_>) -> bool {
        false
    }

    /// Reads what [`write_type`](Self::write_type) wrote.
    fn read_type(&self, reader: &mut Reader<'_>) -> Result<Type> {
        Err(reader.foreign("a type"))
    }

    /// Writes the inherent attributes and properties of an operation of the dialect.
    fn write_properties(&self, _op: Operation, _writer: &mut Writer<'_, '_>) -> bool {
        false
    }

    /// Reads the inherent attributes and properties of an operation into `state`, or gives `false` to leave that to its
    /// definition. This is for what [`write_properties`](Self::write_properties) wrote, and for an operation whose
    /// definition was different in the [file's version](Reader::dialect_version).
    fn read_properties(
        &self,
        _state: &mut OperationState,
        _reader: &mut Reader<'_>,
    ) -> Result<bool> {
        Ok(false)
    }
}

#[derive(Default)]
struct Encodings(FxHashMap<&'static str, (&'static Module, Arc<dyn Encoding>)>);

impl Context {
    /// Makes `encoding` that of the dialect `D` in [bytecode](crate::bytecode), in place of any other.
    pub fn set_encoding<D: Dialect>(&mut self, encoding: impl Encoding) {
        self.extension_mut::<Encodings>().0.insert(D::NAME, (D::module(), Arc::new(encoding)));
    }

    pub(super) fn encoding(&self, dialect: &str) -> Option<Arc<dyn Encoding>> {
        let (owner, encoding) = self.extension::<Encodings>().0.get(dialect)?;
        // A bundled dialect that has given way to a namesake takes its encoding with it.
        let modules = self.modules_of(dialect);
        let is_current = modules.is_empty() || modules.iter().any(|it| std::ptr::eq(*it, *owner));
        is_current.then(|| encoding.clone())
    }
}
