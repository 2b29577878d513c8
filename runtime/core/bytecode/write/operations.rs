//! Operations, with their regions, blocks and values.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::entries::Key;
use super::{Output, Tables};
use crate::attributes::DictionaryAttr;
use crate::bytecode::format::{MAX_DEPTH, Section, has, since};
use crate::bytecode::origin::MAY_USE;
use crate::bytecode::properties;
use crate::ir::ValueTable;
use crate::{Block, Context, Diagnostic, Location, Operation, Region, Result, Trait, Value};

const MOVED: &str = "has a binary encoding of an unregistered dialect where it cannot be carried: in \
    another module than it was read with, or inside what is stored as text";

pub(super) fn write<'c>(tables: &mut Tables<'c>, root: Operation) -> Result<Output<'c>> {
    let cx = tables.cx;
    if !root.results(cx).is_empty() {
        return Err(root.error(cx, "has results, so it cannot be the outermost in bytecode"));
    }
    let (out, names, values, places, first, depth) = Default::default();
    let mut writer = Operations { cx, tables, root, out, names, values, places, first, depth };
    writer.out.flagged(1, false);
    writer.operation(root)?;
    Ok(writer.out)
}

struct Operations<'t, 'c> {
    cx: &'c Context,
    tables: &'t mut Tables<'c>,
    root: Operation,
    out: Output<'c>,
    /// By [`Operation::kind_index`].
    names: FxHashMap<usize, Name>,
    /// The values of the open regions, each region's together.
    values: Vec<Value>,
    /// Where in `values` each is, or was.
    places: ValueTable<u32>,
    /// The place of the value that operands call 0, which is the first in the closest isolated region.
    first: usize,
    depth: usize,
}

struct Name {
    number: u64,
    dialect: usize,
    /// In the order of the file.
    slots: Box<[usize]>,
    /// Whether the properties are carried from a writer that had a definition.
    is_carried: bool,
    has_warned: bool,
}

impl Tables<'_> {
    /// Whether the inherent attributes of `op` are kept apart from the others.
    fn has_properties(&self, op: Operation) -> bool {
        self.version >= since::PROPERTIES && op.def(self.cx).is_none_or(|def| def.has_properties)
    }
}

impl Operations<'_, '_> {
    fn operation(&mut self, op: Operation) -> Result {
        self.up_to_regions(op)?;
        let regions = op.regions(self.cx);
        if regions.is_empty() {
            return Ok(());
        }
        if self.depth == MAX_DEPTH {
            return Err(self.too_deep(op, "regions"));
        }
        let is_isolated = op.has_trait(self.cx, Trait::IsolatedFromAbove);
        self.out.flagged(regions.len() as u64, is_isolated);
        let (start, outer, next) = (self.out.mark(), (self.first, self.depth), self.values.len());
        (self.first, self.depth) = (if is_isolated { next } else { self.first }, self.depth + 1);
        for &region in regions {
            self.region(region)?;
            self.values.truncate(next);
        }
        (self.first, self.depth) = outer;
        if is_isolated && self.tables.version >= since::ISOLATED_SECTIONS {
            self.out.enclose(start, Section::Operations);
        }
        Ok(())
    }

    #[cold]
    fn too_deep(&self, op: Operation, what: &str) -> Diagnostic {
        op.error(self.cx, format_args!("has {what} that nest deeper than the limit of {MAX_DEPTH}"))
    }

    fn region(&mut self, region: Region) -> Result {
        let (cx, blocks, before) = (self.cx, region.blocks(self.cx), self.values.len());
        self.out.count(blocks.len());
        if blocks.is_empty() {
            return Ok(());
        }
        for block in blocks {
            self.define(block.arguments(cx));
            block.operations(cx).for_each(|op| self.define(op.results(cx)));
        }
        self.out.count(self.values.len() - before);
        for &block in blocks {
            self.block_header(block);
            block.operations(cx).try_for_each(|op| self.operation(op))?;
        }
        Ok(())
    }

    #[inline]
    fn define(&mut self, values: &[Value]) {
        for &value in values {
            self.places.insert(value, self.values.len() as u32);
            self.values.push(value);
        }
    }

    fn block_header(&mut self, block: Block) {
        let (cx, arguments) = (self.cx, block.arguments(self.cx));
        self.out.flagged(block.operations(cx).count() as u64, !arguments.is_empty());
        if arguments.is_empty() {
            return;
        }
        self.out.count(arguments.len());
        for argument in arguments {
            let (ty, location) = (self.type_number(*argument), argument.location(cx));
            let is_optional = self.tables.version >= since::OPTIONAL_ARGUMENT_LOCATIONS;
            let has_location = !is_optional || location != Location::UNKNOWN;
            self.out.unsigned(if is_optional { ty << 1 | u64::from(has_location) } else { ty });
            if has_location {
                self.out.unsigned(self.tables.writer().location_number(location));
            }
        }
        if self.tables.version >= since::USE_ORDERS {
            let parts = self.out.mark();
            self.out.byte(0);
            self.out.since(parts)[0] = self.use_orders(arguments);
        }
    }

    #[inline]
    fn type_number(&mut self, value: Value) -> u64 {
        self.tables.writer().number(Key::Type(value.ty(self.cx)))
    }

    fn up_to_regions(&mut self, op: Operation) -> Result {
        let cx = self.cx;
        let (name, properties) = self.name_and_properties(op)?;
        self.out.unsigned(name);
        let (mark, mut parts) = (self.out.mark(), 0);
        self.out.byte(0);
        self.out.unsigned(self.tables.writer().location_number(op.location(cx)));
        for (part, number) in
            [(has::ATTRIBUTES, self.attributes(op)), (has::PROPERTIES, properties)]
        {
            if let Some(number) = number {
                parts |= part;
                self.out.unsigned(number);
            }
        }
        parts |= self.list(has::RESULTS, op.results(cx), |this, it| Ok(this.type_number(it)))?;
        parts |= self.list(has::OPERANDS, op.operands(cx), |this, value| {
            let place = this.places.get(value).map(|place| place as usize);
            let number = place.filter(|&it| this.values.get(it) == Some(&value));
            let number = number.and_then(|place| place.checked_sub(this.first));
            number
                .map(|it| it as u64)
                .ok_or_else(|| op.error(cx, "uses a value that is out of its reach"))
        })?;
        parts |= self.list(has::SUCCESSORS, op.successors(cx), |this, block| {
            let is_near = op != this.root && block.parent_region(cx) == op.parent_region(cx);
            let number = block.index(cx).filter(|_| is_near).map(|index| index as u64);
            number.ok_or_else(|| op.error(cx, "branches to a block that is out of its reach"))
        })?;
        if self.tables.version >= since::USE_ORDERS {
            parts |= self.use_orders(op.results(cx));
        }
        self.out.since(mark)[0] = parts | if op.regions(cx).is_empty() { 0 } else { has::REGIONS };
        if self.tables.entries.is_too_deep {
            Err(self.too_deep(op, "types or attributes"))
        } else if self.tables.entries.is_too_long {
            Err(op.error(cx, format_args!(
                "has a type or an attribute that bytecode stores as text, which is too deep to read, or longer than the limit of {} MiB",
                crate::text::MAX_UNALIASED_BYTES >> 20
            )))
        } else if self.tables.entries.has_stand_in {
            Err(op.error(cx, MOVED))
        } else {
            Ok(())
        }
    }

    /// Writes the number of each of `items` and gives `part`, unless there are none.
    #[inline]
    fn list<T: Copy>(
        &mut self,
        part: u8,
        items: &[T],
        number: impl Fn(&mut Self, T) -> Result<u64>,
    ) -> Result<u8> {
        if items.is_empty() {
            return Ok(0);
        }
        self.out.count(items.len());
        for &item in items {
            let number = number(self, item)?;
            self.out.unsigned(number);
        }
        Ok(part)
    }

    #[inline]
    fn attributes(&mut self, op: Operation) -> Option<u64> {
        let cx = self.cx;
        let mut entries: Cow<'_, _> = match self.tables.has_properties(op) {
            true => op.discardable_attributes(cx).into(),
            false => op.attributes(cx).collect(),
        };
        if self.tables.origin.is_some() {
            entries.to_mut().retain(|entry| entry.name.as_str(cx) != MAY_USE);
        }
        let dictionary = (!entries.is_empty()).then(|| DictionaryAttr::new(cx, &entries))?;
        Some(self.tables.writer().attribute_number(dictionary.into()))
    }

    fn name_and_properties(&mut self, op: Operation) -> Result<(u64, Option<u64>)> {
        let (cx, tables, kind) = (self.cx, &mut *self.tables, op.kind(self.cx));
        let name = self.names.entry(op.kind_index(cx)).or_insert_with(|| {
            let parts = kind.name.split_once('.').filter(|(_, rest)| !rest.is_empty());
            let (prefix, rest) = parts.unwrap_or((&kind.name, ""));
            let (dialect, mut string) = (tables.dialect(prefix), tables.string(rest.as_bytes()));
            let is_carried = tables.origin.is_some_and(|it| it.laid_out.contains(&*kind.name));
            if tables.version >= since::PROPERTIES {
                string = string << 1 | u64::from(kind.def.is_some() || is_carried);
            }
            let slots =
                kind.def.map(|def| properties::order(def, tables.version)).unwrap_or_default();
            Name {
                number: tables.op_names.push(dialect, string),
                dialect,
                slots,
                is_carried,
                has_warned: false,
            }
        });
        if !tables.has_properties(op) {
            let version = tables.version;
            if let Some(lost) = kind.def.and_then(|def| properties::beyond_attributes(cx, op, def))
            {
                return Err(op.error(cx, format_args!(
                    "has the property '{lost}', which bytecode version {version} cannot hold; it needs version {}",
                    since::PROPERTIES
                )));
            }
            if op.unregistered_properties(cx).is_some() && !name.has_warned {
                name.has_warned = true;
                let message = format_args!(
                    "each '{}' loses its properties in bytecode version {version}",
                    kind.name
                );
                cx.report(op.location(cx).warning(cx, message));
            }
            return Ok((name.number, None));
        }

        let (start, encoding) =
            (tables.open.mark(), kind.def.and(tables.encodings[name.dialect].as_ref()).cloned());
        if !encoding.is_some_and(|own| own.write_properties(op, &mut tables.writer())) {
            tables.open.go_back(start);
            match (kind.def, op.unregistered_properties(cx)) {
                (Some(def), _) if !name.slots.is_empty() => {
                    tables.writer().slots(def, &name.slots, op.slots(cx)).map_err(|slot| {
                        op.error(cx, format_args!("cannot be written without a valid '{slot}'"))
                    })?
                }
                (None, Some(stand_in)) if name.is_carried => {
                    let bytes = tables.origin.and_then(|origin| origin.properties.get(&stand_in));
                    tables.open.copy(bytes.ok_or_else(|| {
                        op.error(cx, "has new properties, and their layout is not known here")
                    })?)
                }
                (None, Some(properties)) => tables.writer().attribute(properties),
                _ => return Ok((name.number, None)),
            }
        }
        let bytes = &*tables.open.since(start);
        let number = tables.properties.number(bytes, || bytes.into());
        tables.open.go_back(start);
        Ok((name.number, Some(number)))
    }

    /// Writes the order of the uses of each of `values` that a reader would not arrive at, and says whether there is one.
    ///
    /// The short form, of pairs, is never used: MLIR 22 reads those the wrong way round.
    #[inline]
    fn use_orders(&mut self, values: &[Value]) -> u8 {
        if values.iter().all(|value| value.uses(self.cx).len() < 2) {
            return 0;
        }
        let order =
            |(index, value): (usize, &Value)| Some((index, value.use_places(self.cx, self.root)?));
        let orders: SmallVec<[_; 1]> = values.iter().enumerate().filter_map(order).collect();
        if orders.is_empty() {
            return 0;
        }
        if values.len() > 1 {
            self.out.count(orders.len());
        }
        for (index, places) in orders {
            if values.len() > 1 {
                self.out.count(index);
            }
            self.out.flagged(places.len() as u64, false);
            // MLIR goes from the last use in the file, and its list has the newest first.
            places.iter().rev().for_each(|place| self.out.count(places.len() - 1 - place));
        }
        has::USE_ORDERS
    }
}
