//! The table of attributes and locations, and that of types.

use rustc_hash::FxHashMap;

use super::{Grouped, Output, Writer};
use crate::attributes::AttrData;
use crate::bytecode::format::{AttributeCode, FIRST_DISTINCT, MAX_DEPTH};
use crate::bytecode::origin::{Decoded, Origin, STAND_IN};
use crate::stack::with_stack;
use crate::text::{PrintOptions, Printer};
use crate::{Attribute, Context, Identifier, Location, LocationKind, Type};

/// The writer numbers `builtin` before any other dialect.
const BUILTIN: usize = 0;

/// How many positions in files are remembered.
const RECENT: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Attribute(Attribute),
    /// A string attribute, which need not have been made.
    Name(Identifier),
    Location(Location),
    Type(Type),
}

impl Key {
    fn of_attribute(cx: &Context, attribute: Attribute) -> Self {
        match *attribute.storage(cx) {
            AttrData::String { value, ty: Type::NONE } => Self::Name(value),
            AttrData::Location(location) => Self::Location(location),
            _ => Self::Attribute(attribute),
        }
    }
}

#[derive(Default)]
pub(super) struct Entries<'c> {
    attributes: Table<'c>,
    types: Table<'c>,
    /// The number and the depth of each entry.
    known: FxHashMap<Key, (u64, usize)>,
    /// Most operations have a position of their own, and those that share one are close. So only the latest are kept, at
    /// the price of writing a few twice.
    recent: Vec<Option<(Location, u64)>>,
    /// The file of the last position, and the number of its name.
    file_name: Option<(Identifier, u64)>,
    pub is_too_deep: bool,
    /// Whether the text of an entry has a stand-in for carried bytes.
    pub has_stand_in: bool,
    /// Whether the text of an entry is too long to be written.
    pub is_too_long: bool,
}

#[derive(Default)]
struct Table<'c> {
    sizes: Grouped<'c>,
    data: Output<'c>,
}

impl Table<'_> {
    /// Makes an entry of the data from `start` on, and gives its number.
    #[inline]
    fn end_entry(&mut self, dialect: usize, start: usize, is_binary: bool) -> u64 {
        self.sizes.push(dialect, ((self.data.len() - start) as u64) << 1 | u64::from(is_binary))
    }
}

impl<'c> Entries<'c> {
    /// Copies the entries of `origin`, whose dialects have these numbers here.
    pub fn start_with(&mut self, cx: &Context, origin: &'c Origin, dialects: &[usize]) {
        let tables = [(&mut self.attributes, &origin.attributes), (&mut self.types, &origin.types)];
        for (table, entries) in tables {
            for entry in entries {
                let start = table.data.len();
                table.data.lend(&entry.bytes);
                let number = table.end_entry(dialects[entry.dialect], start, entry.is_binary);
                let Some((meaning, depth)) = entry.meaning else { continue };
                let key = match meaning {
                    Decoded::Attribute(attribute) => Key::of_attribute(cx, attribute),
                    Decoded::Location(location) => Key::Location(location),
                    Decoded::Type(ty) => Key::Type(ty),
                };
                self.known.insert(key, (number, depth));
            }
        }
    }

    /// The sizes, and the data.
    pub fn into_sections(self) -> (Output<'c>, Output<'c>) {
        let (Self { attributes, mut types, .. }, mut sizes) = (self, Output::default());
        sizes.unsigned(attributes.sizes.count);
        sizes.unsigned(types.sizes.count);
        sizes.copy_all(attributes.sizes.finish());
        sizes.copy_all(types.sizes.finish());
        let mut data = attributes.data;
        types.data.move_to(Default::default(), &mut data);
        (sizes, data)
    }
}

impl<'c> Writer<'_, 'c> {
    pub(super) fn attribute_number(&mut self, attribute: Attribute) -> u64 {
        match Key::of_attribute(self.cx(), attribute) {
            Key::Location(location) => self.location_number(location),
            key => self.number(key),
        }
    }

    #[inline]
    pub(super) fn location_number(&mut self, location: Location) -> u64 {
        let (file, (line, column)) = match location.kind(self.cx()) {
            LocationKind::File { file, start, end } if start == end => (file, start),
            _ => return self.number(Key::Location(location)),
        };
        // One level is the name of its file.
        self.depth = self.depth.max(2);
        let name = match self.tables.entries.file_name {
            Some((known, name)) if known == file => name,
            _ => self.number(Key::Name(file)),
        };
        let Entries { attributes, recent, file_name, .. } = &mut self.tables.entries;
        *file_name = Some((file, name));
        if recent.is_empty() {
            recent.resize(RECENT, None);
        }
        match &mut recent[(line as usize).wrapping_mul(5).wrapping_add(column as usize) % RECENT] {
            Some((known, number)) if *known == location => *number,
            place => {
                let before = attributes.data.len();
                for number in [AttributeCode::FilePosition as u64, name, line.into(), column.into()]
                {
                    attributes.data.unsigned(number);
                }
                place.insert((location, attributes.end_entry(BUILTIN, before, true))).1
            }
        }
    }

    #[inline]
    pub(super) fn number(&mut self, key: Key) -> u64 {
        let (number, depth) = self.tables.entries.known.get(&key).copied().unwrap_or_else(|| {
            let added = self.add(key);
            self.tables.entries.known.insert(key, added);
            added
        });
        self.depth = self.depth.max(depth);
        number
    }

    /// Writes a new entry, after those that it names, and gives its number and its depth.
    fn add(&mut self, key: Key) -> (u64, usize) {
        let start = self.tables.open.mark();
        let is_link = matches!(key, Key::Attribute(it) if it.keeps_its_alias(self.cx()));
        let nesting = if is_link { 1 } else { self.nesting + 1 };
        let mut inner = Writer { tables: self.tables, nesting, depth: 0 };
        let (dialect, is_binary) = match nesting <= MAX_DEPTH {
            true => with_stack(|| inner.entry(key)),
            false => (BUILTIN, false),
        };
        let inner_depth = inner.depth;
        let entries = &mut self.tables.entries;
        entries.is_too_deep |= nesting + inner_depth > MAX_DEPTH;
        let table =
            if matches!(key, Key::Type(_)) { &mut entries.types } else { &mut entries.attributes };
        let before = table.data.len();
        self.tables.open.move_to(start, &mut table.data);
        (table.end_entry(dialect, before, is_binary), if is_link { 0 } else { inner_depth + 1 })
    }

    /// Gives the entry's dialect, and whether it is binary.
    fn entry(&mut self, key: Key) -> (usize, bool) {
        let cx = self.cx();
        let name = match key {
            Key::Name(name) => return (BUILTIN, self.builtin_string(name)),
            Key::Location(location) => return (BUILTIN, self.builtin_location(location)),
            Key::Attribute(attribute) => attribute.dialect(cx),
            Key::Type(ty) => ty.dialect(cx),
        };
        let (dialect, start) = (self.tables.dialect(name), self.tables.open.mark());
        let is_binary = match (key, self.tables.encodings[dialect].clone()) {
            (Key::Attribute(attribute), _) if dialect == BUILTIN => {
                self.builtin_attribute(attribute)
            }
            (Key::Type(ty), _) if dialect == BUILTIN => self.builtin_type(ty),
            (Key::Attribute(attribute), Some(own)) => own.write_attribute(attribute, self),
            (Key::Type(ty), Some(own)) => own.write_type(ty, self),
            _ => false,
        };
        if !is_binary {
            self.tables.open.go_back(start);
            self.text(key);
        }
        (dialect, is_binary)
    }

    #[inline(never)]
    fn text(&mut self, key: Key) {
        let mut printer = Printer::new(self.cx(), PrintOptions::new().local_scope(true));
        let print = |printer: &mut Printer<'_>| match key {
            Key::Attribute(attribute) => printer.attribute(attribute),
            Key::Type(ty) => printer.ty(ty),
            Key::Name(_) | Key::Location(_) => unreachable!("those have a binary form"),
        };
        print(&mut printer);
        for resource in std::mem::take(&mut printer.builtin.resources) {
            self.tables.resources.number(&resource, || resource);
        }
        let mut distinct: Vec<_> = printer.builtin.distinct_ids.iter_mut().collect();
        if !distinct.is_empty() {
            distinct.sort_unstable_by_key(|(_, id)| **id);
            for (&attribute, id) in distinct {
                *id = (FIRST_DISTINCT + self.attribute_number(attribute)) as usize;
            }
            printer.out.clear();
            print(&mut printer);
        }
        self.tables.entries.is_too_long |= printer.builtin.unaliased.is_cut;
        self.tables.entries.has_stand_in |= printer.out.contains(STAND_IN);
        self.tables.open.copy(printer.out.as_bytes());
        self.tables.open.byte(0);
    }
}
