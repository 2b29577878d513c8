//! Locations.

use super::stems::Entity;
use crate::text::Printer;
use crate::{Location, LocationKind};

impl Printer<'_> {
    /// Writes `loc(...)`, with the location's alias inside if it has one.
    pub(crate) fn location(&mut self, location: Location) {
        self.text("loc(");
        self.inner_location(location);
        self.text(")");
    }

    /// Writes a block argument's `loc(...)`. It gets an alias, but MLIR does not use it here.
    pub(crate) fn argument_location(&mut self, location: Location) {
        if self.is_surveying() { self.location(location) } else { self.location_in_full(location) }
    }

    pub(super) fn location_in_full(&mut self, location: Location) {
        self.text("loc(");
        self.location_instance(location);
        self.text(")");
    }

    pub(super) fn inner_location(&mut self, location: Location) {
        self.alias_or(Entity::Location(location), |p| p.location_instance(location));
    }

    fn location_instance(&mut self, location: Location) {
        let cx = self.cx;
        match location.kind(cx) {
            LocationKind::Unknown => self.text("unknown"),
            LocationKind::File { file, start, end } => {
                self.string(file.as_bytes(cx));
                self.coordinate(start.0);
                self.coordinate(start.1);
                if start != end {
                    self.text(" to ");
                    if start.0 != end.0 {
                        self.number(end.0.into());
                    }
                    self.coordinate(end.1);
                }
            }
            LocationKind::Name { name, child } => {
                self.string(name.as_bytes(cx));
                if child != Location::UNKNOWN {
                    self.text("(");
                    self.inner_location(child);
                    self.text(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(");
                self.inner_location(callee);
                self.text(" at ");
                self.inner_location(caller);
                self.text(")");
            }
            LocationKind::Fused { locations, metadata } => {
                match metadata {
                    Some(metadata) => self.angled("fused", |p| p.attribute(metadata)),
                    None => self.text("fused"),
                }
                self.text("[");
                self.comma_separated(locations, |p, &location| p.inner_location(location));
                self.text("]");
            }
        }
    }

    fn coordinate(&mut self, number: u32) {
        self.text(":");
        self.number(number.into());
    }
}
