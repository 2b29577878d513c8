//! Reading a file: its sections first, and then its operations, which decode the entries that they need.

mod builtin;
mod dialects;
mod entries;
mod foreign;
mod input;
mod operations;
mod reader;
mod resources;
mod sections;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use self::dialects::{FileDialect, FileOpName};
use self::entries::Entries;
use self::foreign::Foreign;
use self::input::Input;
pub use self::reader::Reader;
use self::resources::Resources;
use super::VERSION;
use super::format::{MAGIC, Section, since};
use crate::sync::Cache;
use crate::{Attribute, Context, Identifier, Location, Operation, Position, Result, text};

/// The tables of a file, which its operations refer to.
#[derive(Default)]
struct File<'a> {
    version: u64,
    strings: Vec<&'a [u8]>,
    dialects: Vec<FileDialect<'a>>,
    op_names: Vec<FileOpName>,
    entries: Entries<'a>,
    properties: Vec<Input<'a>>,
    /// What the properties of each number come to, for the operation name of each number.
    slots: Cache<(u64, u64), Box<[Option<Attribute>]>>,
    resources: Resources,
    foreign: Foreign,
    /// How many bytes the file may stand for, and how many it has had copied from its tables so far.
    limit: usize,
    copied: AtomicUsize,
}

/// With `carries`, the binary encodings of unregistered dialects get stand-ins.
pub(super) fn module(
    cx: &mut Context,
    name: &str,
    bytes: &[u8],
    carries: bool,
) -> Result<Operation> {
    let in_file = |error: crate::Diagnostic| error.or_at(Position::new(name, 0, 0));
    let (mut file, operations) = File::open(cx, bytes, carries).map_err(in_file)?;
    let body = operations::read(cx, &file, operations).map_err(in_file)?;
    let location = Location::file_line_col(cx, Identifier::new(cx, name), 0, 0);
    let module = text::module_of(cx, body, location);
    file.resources.keep_external(cx, module);
    file.keep_origin(cx, module, operations).map_err(in_file)?;
    file.dialects.iter().try_for_each(|dialect| dialect.upgrade(cx, module))?;
    Ok(module)
}

impl<'a> File<'a> {
    /// Also gives the section of operations.
    fn open(cx: &Context, bytes: &'a [u8], carries: bool) -> Result<(Self, Input<'a>)> {
        let mut input = Input::new(bytes);
        let version = header(&mut input)?;
        let mut sections = [None; Section::Properties as usize + 1];
        while !input.is_empty() {
            let (section, data) = input.section()?;
            if sections[section as usize].replace(data).is_some() {
                return Err(data.error(format_args!("section {} comes twice", section as u8)));
            }
        }
        let section = |section: Section| {
            let missing = || input.error(format_args!("section {} is missing", section as u8));
            sections[section as usize].ok_or_else(missing)
        };

        let limit = text::expansion_limit(bytes.len());
        let mut file = Self { version, limit, foreign: Foreign::new(cx), ..Self::default() };
        file.strings = strings(section(Section::Strings)?)?;
        file.read_dialects(cx, section(Section::Dialects)?, carries)?;
        file.entries = Entries::read(
            &file.dialects,
            section(Section::EntrySizes)?,
            section(Section::Entries)?,
        )?;
        if version >= since::PROPERTIES {
            file.properties = properties(section(Section::Properties)?)?;
        }
        if section(Section::Resources).or(section(Section::ResourceSizes)).is_ok() {
            let (sizes, data) = (section(Section::ResourceSizes)?, section(Section::Resources)?);
            file.resources = Resources::read(cx, &file, sizes, data)?;
        }
        Ok((file, section(Section::Operations)?))
    }

    /// Reads the number of a string.
    fn string(&self, input: &mut Input<'_>) -> Result<&'a [u8]> {
        let index = input.unsigned()?;
        self.string_at(index, input)
    }

    fn string_at(&self, index: u64, input: &Input<'_>) -> Result<&'a [u8]> {
        let string = input.picked(&self.strings, index, "string")?;
        self.copy(string.len(), input).map(|()| *string)
    }

    /// Counts `bytes` of a table as copied. The total is bounded, since a small file can name a large entry many times.
    fn copy(&self, bytes: usize, input: &Input<'_>) -> Result {
        self.check_size(self.copied.fetch_add(bytes, Relaxed).saturating_add(bytes), input)
    }

    fn check_size(&self, bytes: usize, input: &Input<'_>) -> Result {
        let limit = self.limit;
        match bytes <= limit {
            true => Ok(()),
            false => Err(input
                .error(format_args!("the file expands to more than the limit of {limit} bytes"))),
        }
    }
}

/// Gives the version.
fn header(input: &mut Input<'_>) -> Result<u64> {
    if !input.rest().starts_with(MAGIC) {
        return Err(input.error("this is not MLIR bytecode"));
    }
    input.take(MAGIC.len() as u64)?;
    let (start, version) = (*input, input.unsigned()?);
    let length = memchr::memchr(0, input.rest()).unwrap_or(input.rest().len());
    let producer = &input.take(length as u64 + 1)?.rest()[..length];
    if version > VERSION {
        return Err(start.error(format_args!(
            "bytecode version {version} is newer than the current version {VERSION}; it was produced by '{}'",
            producer.escape_ascii()
        )));
    }
    Ok(version)
}

/// The section has the lengths from last to first, and then the strings, each with a zero after it.
fn strings(mut input: Input<'_>) -> Result<Vec<&[u8]>> {
    let lengths: Vec<_> = (0..input.count()?).map(|_| input.unsigned()).collect::<Result<_>>()?;
    let string = |length| {
        let taken = input.take(length)?;
        taken.rest().strip_suffix(b"\0").ok_or_else(|| taken.error("a string has no end"))
    };
    let strings = lengths.into_iter().rev().map(string).collect::<Result<_>>()?;
    input.finish("the strings").map(|()| strings)
}

fn properties(mut input: Input<'_>) -> Result<Vec<Input<'_>>> {
    let count = if input.is_empty() { 0 } else { input.count()? };
    let properties = (0..count).map(|_| input.sized()).collect::<Result<_>>()?;
    input.finish("the properties").map(|()| properties)
}
