//! The result of evaluation, read through small `Copy` views.

mod record;
mod value;

use std::fmt;

pub use record::{Field, Record};
pub use value::{Bits, Dag, DagArg, Expression, List, Text, Value};

pub use crate::store::RecordId;
use crate::store::Store;

/// The classes and defs of a file and its includes.
pub struct Records {
    pub(crate) store: Store,
}

impl Records {
    /// Every def, anonymous ones too, in the order of definition.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.store.defs.iter().map(|&id| self.record(id))
    }

    /// Every class, in the order of definition.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.store.classes.iter().map(|&id| self.record(id))
    }

    /// The def with this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        Some(self.record(self.store.def_named(name)?))
    }

    /// The class with this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        let symbols = &self.store.symbols;
        Some(self.record(symbols.meanings(symbols.find(name)?).class?))
    }

    /// The defs that inherit from `class`, in the order of definition. There are none if no such
    /// class exists.
    pub fn derived_from(&self, class: &str) -> impl Iterator<Item = Record<'_>> + Clone + use<'_> {
        let class = self.class(class).map(Record::id);
        self.defs().filter(move |def| class.is_some_and(|id| def.data().inherits(id)))
    }

    /// The record with this id, which must have come from these records.
    pub fn record(&self, id: RecordId) -> Record<'_> {
        Record { store: &self.store, id }
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.defs()).finish()
    }
}
