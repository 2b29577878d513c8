//! Carrying what only another program's dialects can decode.
//!
//! A binary encoding names strings, attributes, types and resources by their numbers in its file, and only its dialect
//! knows which of its bytes are such numbers. So it stays true in a file whose tables start with those of the first.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::attributes::{OpaqueAttr, Resource, SymbolRefAttr};
use crate::{Attribute, Context, Location, Operation, Trait, Type};

/// Starts the body of an opaque type or attribute that stands in for bytes. It must never be written as text.
pub const STAND_IN: &str = "opgen_binary<";

/// The attribute that [`keep_symbols`] adds, which no file gets.
pub const MAY_USE: &str = "opgen.may_use";

/// The name of a dialect, and its version if that is carried.
pub type Versioned = (Box<str>, Option<Box<[u8]>>);

/// The tables of the file that a module was read from.
pub struct Origin {
    pub version: u64,
    pub strings: Vec<Box<[u8]>>,
    pub attributes: Vec<Entry>,
    pub types: Vec<Entry>,
    pub resources: Vec<Resource>,
    pub dialects: Vec<Versioned>,
    /// The unknown operations whose properties a definition has laid out.
    pub laid_out: FxHashSet<Box<str>>,
    /// Those properties, by their stand-ins.
    pub properties: FxHashMap<Attribute, Box<[u8]>>,
}

pub struct Entry {
    pub dialect: usize,
    pub is_binary: bool,
    pub bytes: Box<[u8]>,
    /// What it was read as and how deep that is, unless nothing asked.
    pub meaning: Option<(Decoded, usize)>,
}

/// Most locations are never needed as attributes, and making one would intern it.
#[derive(Clone, Copy)]
pub enum Decoded {
    Attribute(Attribute),
    Location(Location),
    Type(Type),
}

/// The origin of each module that carries something.
#[derive(Default)]
pub struct Origins(pub FxHashMap<Operation, Origin>);

/// Carried bytes may name any symbol. So each table names all of its own in unknown text, which passes take for uses
/// that they can neither follow nor change.
pub fn keep_symbols(cx: &mut Context, module: Operation) {
    let is_table = |op: &Operation| op.has_trait(cx, Trait::SymbolTable);
    for table in Vec::from_iter(module.walk(cx).filter(is_table)) {
        let members = table.children(cx);
        let reference = |name| SymbolRefAttr::new(cx, name, &[]).display(cx).to_string();
        let names: Vec<_> = members.filter_map(|op| op.symbol(cx)).map(reference).collect();
        let uses = OpaqueAttr::new(cx, "opgen", &format!("symbols<{}>", names.join(", ")), None);
        table.set_attribute(cx, MAY_USE, uses);
    }
}
