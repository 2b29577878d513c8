//! The attributes, locations and types of a file, which are decoded when first named.

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::{File, FileDialect, Input, Reader};
use crate::attributes::LocationAttr;
use crate::bytecode::format::{AttributeCode, FIRST_DISTINCT, MAX_DEPTH};
use crate::bytecode::origin::{self, Decoded};
use crate::def::{DataDef, Params};
use crate::lexer;
use crate::stack::with_stack;
use crate::sync::Cache;
use crate::text::Parser;
use crate::{Attribute, Context, Identifier, Location, Result, Type};

/// How many entries may be open at once, which bounds the stack. An entry that comes after those that it names, as opgen
/// writes them, opens none.
const MAX_CHAIN: usize = 65_536;

#[derive(Default)]
pub(super) struct Entries<'a> {
    data: Input<'a>,
    /// The attributes, and then the types.
    all: Vec<Entry>,
    attribute_count: usize,
    /// For each run of entries, where it ends and the number of its dialect.
    runs: Vec<(usize, usize)>,
    decoded: Cache<usize, (Decoded, Extent)>,
}

/// Where in the data an entry ends, and in the two lowest bits how it is written. There is one for most operations.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    const TEXT: u64 = 0;
    const BUILTIN: u64 = 1;
    const OWN: u64 = 2;

    fn end(self) -> usize {
        (self.0 >> 2) as usize
    }

    fn form(self) -> u64 {
        self.0 & 3
    }
}

impl Decoded {
    fn data(self, cx: &Context) -> Option<(&'static DataDef, &Params)> {
        match self {
            Self::Attribute(attribute) => attribute.data(cx),
            Self::Type(ty) => ty.data(cx),
            Self::Location(_) => None,
        }
    }
}

/// How large an entry is when all that it names is written out.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    depth: usize,
    bytes: usize,
}

impl Extent {
    pub fn add_bytes(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }
}

impl<'a> Entries<'a> {
    pub fn read(
        dialects: &[FileDialect<'_>],
        mut sizes: Input<'_>,
        data: Input<'a>,
    ) -> Result<Self> {
        let (attribute_count, type_count) = (sizes.count()?, sizes.count()?);
        let (mut all, mut runs) = (Vec::with_capacity(attribute_count + type_count), Vec::new());
        let mut rest = data;
        while !sizes.is_empty() {
            let dialect = sizes.unsigned()?;
            let is_builtin = sizes.picked(dialects, dialect, "dialect")?.name == "builtin";
            let binary = if is_builtin { Entry::BUILTIN } else { Entry::OWN };
            for _ in 0..sizes.count()? {
                let (size, is_binary) = sizes.flagged()?;
                rest.take(size)?;
                let end = (rest.offset() - data.offset()) as u64;
                all.push(Entry(end << 2 | if is_binary { binary } else { Entry::TEXT }));
            }
            runs.push((all.len(), dialect as usize));
        }
        if all.len() != attribute_count + type_count {
            return Err(sizes.error(format_args!(
                "expected {attribute_count} attributes and {type_count} types, but found {} in all",
                all.len()
            )));
        }
        Ok(Self { data, all, attribute_count, runs, decoded: Cache::default() })
    }

    /// The number of the file's name, the line and the column, if attribute `index` is a plain position. Most operations
    /// have one of their own, which is not worth remembering.
    #[inline]
    pub fn position(&self, index: u64) -> Option<(u64, u32, u32)> {
        let index = usize::try_from(index).ok().filter(|&index| index < self.attribute_count)?;
        let mut input =
            Some(self.bytes(index)).filter(|_| self.all[index].form() == Entry::BUILTIN)?;
        input.unsigned().ok().filter(|&code| code == AttributeCode::FilePosition as u64)?;
        let (name, line, column) =
            (input.unsigned().ok()?, input.unsigned().ok()?, input.unsigned().ok()?);
        input.is_empty().then_some((name, line.try_into().ok()?, column.try_into().ok()?))
    }

    fn dialect(&self, position: usize) -> usize {
        self.runs[self.runs.partition_point(|&(end, _)| end <= position)].1
    }

    /// The numbers of the dialects that have an entry in an encoding of their own.
    pub fn binary_dialects(&self) -> FxHashSet<usize> {
        let own = (0..self.all.len()).filter(|&at| self.all[at].form() == Entry::OWN);
        own.map(|at| self.dialect(at)).collect()
    }

    /// The attributes and the types, for another file to start with.
    pub fn copies(&self) -> [Vec<origin::Entry>; 2] {
        let copy = |position| origin::Entry {
            dialect: self.dialect(position),
            is_binary: self.all[position].form() != Entry::TEXT,
            bytes: self.bytes(position).rest().into(),
            meaning: self.decoded.get(position).map(|&(value, extent)| (value, extent.depth)),
        };
        [0..self.attribute_count, self.attribute_count..self.all.len()]
            .map(|positions| positions.map(copy).collect())
    }

    #[inline]
    fn bytes(&self, position: usize) -> Input<'a> {
        let start = position.checked_sub(1).map_or(0, |previous| self.all[previous].end());
        self.data.part(start, self.all[position].end())
    }
}

impl<'a> Reader<'a> {
    pub(super) fn attribute_at(&mut self, index: u64) -> Result<Attribute> {
        match self.entry(self.attribute_position(index)?)? {
            Decoded::Attribute(attribute) => Ok(attribute),
            Decoded::Location(location) => Ok(LocationAttr::new(self.cx, location).into()),
            Decoded::Type(_) => unreachable!("the types come after the attributes"),
        }
    }

    #[inline]
    pub(super) fn location_at(&mut self, index: u64) -> Result<Location> {
        match self.entry(self.attribute_position(index)?)? {
            Decoded::Location(location) => Ok(location),
            Decoded::Attribute(it) if let Some(it) = it.cast::<LocationAttr>(self.cx) => {
                Ok(it.value(self.cx))
            }
            _ => Err(self.error(format_args!("attribute number {index} is no location"))),
        }
    }

    #[inline]
    pub(super) fn type_at(&mut self, index: u64) -> Result<Type> {
        let Entries { all, attribute_count, .. } = &self.file.entries;
        self.input.picked(&all[*attribute_count..], index, "type")?;
        match self.entry(attribute_count + index as usize)? {
            Decoded::Type(ty) => Ok(ty),
            _ => unreachable!("the types come after the attributes"),
        }
    }

    #[inline]
    fn attribute_position(&self, index: u64) -> Result<usize> {
        let Entries { all, attribute_count, .. } = &self.file.entries;
        self.input.picked(&all[..*attribute_count], index, "attribute").map(|_| index as usize)
    }

    #[inline]
    fn entry(&mut self, position: usize) -> Result<Decoded> {
        let (decoded, extent) = match self.file.entries.decoded.get(position) {
            Some(&known) => known,
            None => with_stack(|| self.file.decode(self.cx, position, self.nesting + 1))?,
        };
        self.extent.depth = self.extent.depth.max(extent.depth);
        self.extent.add_bytes(extent.bytes);
        Ok(decoded)
    }

    /// Reads an entry that is text, with the distinct attributes and the resources of the file.
    fn text<T>(&mut self, parse: fn(&mut Parser<'a>) -> Result<T>) -> Result<T> {
        let (cx, bytes) = (self.cx, self.input.rest());
        let text = bytes.strip_suffix(b"\0").and_then(|text| str::from_utf8(text).ok());
        let text = text.ok_or_else(|| self.error("expected the text of a type or an attribute"))?;
        let mut parser = Parser::shared(cx, text.into());
        let after = |word: &'static str| {
            memmem::find_iter(bytes, word).map(move |at| lexer::token_at(text, at + word.len()))
        };
        for id in after("distinct[").filter_map(|id| u64::try_from(id.integer()?).ok()) {
            let entry =
                id.checked_sub(FIRST_DISTINCT).and_then(|it| self.attribute_position(it).ok());
            if let Some(entry) = entry
                && let Some(distinct) = self.attribute_at(entry as u64)?.cast(cx)
            {
                parser.builtin.distinct.insert(id, distinct);
            }
        }
        for key in after("dense_resource<") {
            let key = match key.kind {
                lexer::TokenKind::String => Identifier::from_bytes(cx, &key.bytes()),
                _ => Identifier::new(cx, key.text),
            };
            parser.builtin.resources.extend(self.file.resources.named(key).map(|it| (key, it)));
        }
        let parsed = parser.whole(parse).map_err(|error| {
            let located = self.error(error.message());
            error.unknown_name().into_iter().fold(located, |it, name| it.about_unknown(name))
        })?;
        self.input.take(bytes.len() as u64).map(|_| parsed)
    }
}

impl File<'_> {
    /// Decodes all but the builtin entries. The order may matter to a dialect, so threads must not decide it.
    pub(super) fn decode_dialect_entries(&self, cx: &Context) -> Result {
        for (position, entry) in self.entries.all.iter().enumerate() {
            if entry.form() != Entry::BUILTIN && self.entries.decoded.get(position).is_none() {
                self.decode(cx, position, 1)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn decode(&self, cx: &Context, position: usize, nesting: usize) -> Result<(Decoded, Extent)> {
        let Entries { all, attribute_count, decoded, .. } = &self.entries;
        let input = self.entries.bytes(position);
        let too_deep = |limit| {
            input.error(format_args!(
                "types and attributes hold themselves, or nest deeper than the limit of {limit}"
            ))
        };
        if nesting > MAX_CHAIN.min(all.len()) {
            return Err(too_deep(MAX_CHAIN));
        }
        let dialect = self.entries.dialect(position);
        let mut reader = Reader { nesting, ..Reader::new(cx, self, dialect, input) };
        let (form, is_type) = (all[position].form(), position >= *attribute_count);
        let value = match (form, &self.dialects[dialect].encoding, is_type) {
            (Entry::TEXT, _, false) => reader.text(Parser::attribute).map(Decoded::Attribute),
            (Entry::TEXT, _, true) => reader.text(Parser::ty).map(Decoded::Type),
            (Entry::BUILTIN, _, false) => reader.builtin_attribute(),
            (Entry::BUILTIN, _, true) => reader.builtin_type().map(Decoded::Type),
            (_, Some(own), false) => own.read_attribute(&mut reader).map(Decoded::Attribute),
            (_, Some(own), true) => own.read_type(&mut reader).map(Decoded::Type),
            (_, None, _) if self.dialects[dialect].is_carried => {
                reader.input = Input::default();
                Ok(self.foreign.entry(cx, self.dialects[dialect].name, position, is_type))
            }
            (_, None, _) => Err(reader.foreign(if is_type { "a type" } else { "an attribute" })),
        }?;
        reader.input.finish("a type or an attribute")?;
        if let Some((def, params)) = value.data(cx).filter(|_| form == Entry::OWN)
            && let Some(name) = def.misfit(cx, params)
        {
            return Err(
                input.error(format_args!("parameter '{name}' of '{def:?}' is of the wrong kind"))
            );
        }

        // A dialect with an encoding of its own, as for debug information, shares much and prints that by aliases.
        let inner = if form == Entry::OWN { 0 } else { reader.extent.bytes };
        let bytes = inner.saturating_add(input.rest().len());
        if reader.extent.depth >= MAX_DEPTH {
            return Err(too_deep(MAX_DEPTH));
        }
        let is_link = matches!(value, Decoded::Attribute(it) if it.keeps_its_alias(cx));
        let extent = Extent { depth: if is_link { 0 } else { reader.extent.depth + 1 }, bytes };
        self.check_size(bytes, &input)?;
        Ok(*decoded.get_or_insert_with(position, || (value, extent)))
    }
}
