//! Writing a file. One walk writes the operations, and numbers each string, entry and name when it first meets it.

mod builtin;
mod entries;
mod operations;
mod origin;
mod output;
mod resources;
mod writer;

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::entries::Entries;
use self::output::Output;
pub use self::writer::Writer;
use super::format::{ALIGNED, MAGIC, Section, since};
use super::origin::{Origin, Origins};
use super::{Encoding, VERSION};
use crate::attributes::Resource;
use crate::{Context, Diagnostic, Operation, Result, Severity};

const PRODUCER: &str = concat!("opgen", env!("CARGO_PKG_VERSION"), "\0");

/// The tables of a file, as far as they are known.
struct Tables<'c> {
    cx: &'c Context,
    version: u64,
    strings: Numbering<Box<[u8]>>,
    dialects: Numbering<&'c str>,
    encodings: Vec<Option<Arc<dyn Encoding>>>,
    op_names: Grouped<'c>,
    entries: Entries<'c>,
    properties: Numbering<Box<[u8]>>,
    resources: Numbering<Resource>,
    origin: Option<&'c Origin>,
    /// The entries that are being written, the innermost last.
    open: Output<'c>,
}

pub(super) fn file(cx: &Context, root: Operation, version: u64) -> Result<Vec<u8>> {
    if version > VERSION {
        let message =
            format!("unsupported version requested {version}, must be in range [0, {VERSION}]");
        return Err(Diagnostic::at(Severity::Error, None, message));
    }
    let (strings, dialects, encodings, op_names, entries, properties, resources, open) =
        Default::default();
    let mut tables = Tables {
        cx,
        version,
        strings,
        dialects,
        encodings,
        op_names,
        entries,
        properties,
        resources,
        origin: None,
        open,
    };
    tables.dialect("builtin");
    if let Some(origin) = cx.extension::<Origins>().0.get(&root) {
        tables.start_with(origin, root)?;
    }
    let operations = operations::write(&mut tables, root)?;
    let resources = resources::write(&mut tables, root)?;
    let dialects = tables.dialect_section(root)?;
    let (entry_sizes, entries) = tables.entries.into_sections();
    let mut sections = vec![
        (Section::Dialects, dialects, 1),
        (Section::EntrySizes, entry_sizes, 1),
        (Section::Entries, entries, 1),
        (Section::Operations, operations, 1),
        (Section::ResourceSizes, resources.sizes, 1),
        (Section::Resources, resources.data, resources.alignment),
        (Section::Strings, string_section(tables.strings), 1),
    ];
    if version >= since::PROPERTIES {
        sections.push((Section::Properties, properties_section(tables.properties), 1));
    }

    let mut out = Output::default();
    out.reserve(sections.iter().map(|(_, data, alignment)| 32 + alignment + data.len()).sum());
    out.copy(MAGIC);
    out.unsigned(version);
    out.copy(PRODUCER.as_bytes());
    for (section, data, alignment) in sections {
        out.byte(section as u8 | if alignment > 1 { ALIGNED } else { 0 });
        out.count(data.len());
        if alignment > 1 {
            out.count(alignment);
            out.align(alignment);
        }
        out.copy_all(data);
    }
    Ok(out.into_bytes())
}

impl<'c> Tables<'c> {
    fn string(&mut self, string: &[u8]) -> u64 {
        self.strings.number(string, || string.into())
    }

    fn dialect(&mut self, name: &'c str) -> usize {
        let number = self.dialects.number(&name, || name) as usize;
        if number == self.encodings.len() {
            self.encodings.push(self.cx.encoding(name));
        }
        number
    }

    fn dialect_section(&mut self, root: Operation) -> Result<Output<'c>> {
        let (mut out, names) = (Output::default(), std::mem::take(&mut self.dialects).into_list());
        out.count(names.len());
        for (name, encoding) in names.into_iter().zip(std::mem::take(&mut self.encodings)) {
            let version = encoding.as_ref().map_or(&[][..], |encoding| encoding.version());
            let string = self.string(name.as_bytes());
            match (self.version >= since::DIALECT_VERSIONS, version) {
                (false, []) => out.unsigned(string),
                // A reader would take the file for one from before the dialect's first version, and upgrade it.
                (false, _) => {
                    let message = format_args!(
                        "bytecode version 0 has no place for the version of dialect '{name}'"
                    );
                    return Err(root.location(self.cx).error(self.cx, message));
                }
                (true, []) if let Some(carried) = self.carried_version(name) => {
                    out.flagged(string, true);
                    let start = out.mark();
                    out.copy(carried);
                    out.enclose(start, Section::DialectVersion);
                }
                (true, []) => out.flagged(string, false),
                (true, _) => {
                    out.flagged(string, true);
                    let start = out.mark();
                    version.iter().for_each(|&number| out.unsigned(number));
                    out.enclose(start, Section::DialectVersion);
                }
            }
        }
        if self.version >= since::OPERATION_NAME_COUNT {
            out.unsigned(self.op_names.count);
        }
        out.copy_all(std::mem::take(&mut self.op_names).finish());
        Ok(out)
    }
}

fn string_section<'c>(strings: Numbering<Box<[u8]>>) -> Output<'c> {
    let (mut out, strings) = (Output::default(), strings.into_list());
    out.count(strings.len());
    strings.iter().rev().for_each(|string| out.count(string.len() + 1));
    for string in strings {
        out.copy(&string);
        out.byte(0);
    }
    out
}

fn properties_section<'c>(properties: Numbering<Box<[u8]>>) -> Output<'c> {
    let (mut out, properties) = (Output::default(), properties.into_list());
    out.count(properties.len());
    for bytes in properties {
        out.count(bytes.len());
        out.copy(&bytes);
    }
    out
}

/// Numbers things in the order in which they first come.
struct Numbering<K>(FxHashMap<K, u64>);

impl<K> Default for Numbering<K> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Hash + Eq> Numbering<K> {
    fn number<Q: Hash + Eq + ?Sized>(&mut self, key: &Q, own: impl FnOnce() -> K) -> u64
    where
        K: Borrow<Q>,
    {
        let next = self.0.len() as u64;
        self.0.get(key).copied().unwrap_or_else(|| *self.0.entry(own()).or_insert(next))
    }

    fn into_list(self) -> Vec<K> {
        let mut all: Vec<_> = self.0.into_iter().collect();
        all.sort_unstable_by_key(|(_, number)| *number);
        all.into_iter().map(|(key, _)| key).collect()
    }
}

/// A list of numbers, in runs that each start with their dialect and their length.
#[derive(Default)]
struct Grouped<'c> {
    closed: Output<'c>,
    run: Output<'c>,
    run_length: usize,
    dialect: usize,
    count: u64,
}

impl<'c> Grouped<'c> {
    /// Gives the place of `number` in the list.
    #[inline]
    fn push(&mut self, dialect: usize, number: u64) -> u64 {
        if dialect != self.dialect {
            self.close_run();
        }
        self.run.unsigned(number);
        (self.dialect, self.run_length, self.count) =
            (dialect, self.run_length + 1, self.count + 1);
        self.count - 1
    }

    fn close_run(&mut self) {
        if self.run_length > 0 {
            self.closed.count(self.dialect);
            self.closed.count(std::mem::take(&mut self.run_length));
            self.run.move_to(Default::default(), &mut self.closed);
        }
    }

    fn finish(mut self) -> Output<'c> {
        self.close_run();
        self.closed
    }
}
