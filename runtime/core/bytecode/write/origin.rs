//! Starting a file with the tables of the one that its module was read from.

use super::Tables;
use crate::bytecode::origin::Origin;
use crate::{Operation, Result};

impl<'c> Tables<'c> {
    /// Gives all that `origin` has numbered the same numbers. The tables must be empty, but for the builtin dialect.
    pub(super) fn start_with(&mut self, origin: &'c Origin, root: Operation) -> Result {
        let cx = self.cx;
        let refuse = |why: std::fmt::Arguments<'_>| {
            let message = format_args!("cannot carry an unregistered dialect's encoding {why}");
            Err(root.location(cx).error(cx, message))
        };
        if origin.version != self.version {
            let (from, to) = (origin.version, self.version);
            return refuse(format_args!("from bytecode version {from} to version {to}"));
        }
        if !(0..).zip(&origin.strings).all(|(number, string)| self.string(string) == number) {
            return refuse(format_args!("from a file that has a string twice"));
        }
        for &resource in &origin.resources {
            self.resources.number(&resource, || resource);
        }
        let dialects: Vec<_> = origin.dialects.iter().map(|(name, _)| self.dialect(name)).collect();
        self.entries.start_with(cx, origin, &dialects);
        self.origin = Some(origin);
        Ok(())
    }

    pub(super) fn carried_version(&self, dialect: &str) -> Option<&'c [u8]> {
        self.origin?.dialects.iter().find(|(name, _)| **name == *dialect)?.1.as_deref()
    }
}
