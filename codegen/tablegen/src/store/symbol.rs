//! Interned names, and what each names globally.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{RecordId, TypeId, ValueId};

/// An interned name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(pub u32);

/// The names that are interned first, in the order of the constants below.
const PREDEFINED: &[&str] = &["", "NAME", "true", "false", "bit", "int", "string", "code", "dag"];

/// Enough for a dialect with MLIR's base classes.
const USUAL_NAMES: usize = 7000;

impl Symbol {
    pub const EMPTY: Self = Self(0);
    pub const NAME: Self = Self(1);
    pub const TRUE: Self = Self(2);
    pub const FALSE: Self = Self(3);
    pub const BIT: Self = Self(4);
    pub const INT: Self = Self(5);
    pub const STRING: Self = Self(6);
    pub const CODE: Self = Self(7);
    pub const DAG: Self = Self(8);

    pub fn is_reserved(self) -> bool {
        self.0 >= Self::TRUE.0 && (self.0 as usize) < PREDEFINED.len()
    }
}

/// The global meanings of a name. They sit beside its spelling, so one hash finds them all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meanings {
    pub class: Option<RecordId>,
    pub def: Option<RecordId>,
    /// A top-level `defvar` or a `defset`.
    pub global: Option<ValueId>,
    /// A `deftype`.
    pub alias: Option<TypeId>,
    /// Where a record last had a field of this name, if any has one.
    pub field_position: Option<u16>,
}

#[derive(Clone)]
struct Entry {
    start: u32,
    end: u32,
    hash: u32,
    meanings: Meanings,
}

#[derive(Clone)]
pub(crate) struct Symbols {
    spellings: String,
    entries: Vec<Entry>,
    table: HashTable<Symbol>,
}

/// Spreads a stored hash over the 64 bits that the table reads.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Symbols {
    pub fn new() -> Self {
        let mut symbols = Self {
            spellings: String::with_capacity(32 * USUAL_NAMES),
            entries: Vec::with_capacity(USUAL_NAMES),
            table: HashTable::with_capacity(USUAL_NAMES),
        };
        for name in PREDEFINED {
            symbols.intern(name);
        }
        symbols
    }

    pub fn bytes(&self) -> usize {
        self.spellings.len() + size_of_val(&self.entries[..])
    }

    /// The names whose meanings are of the wanted kind.
    pub fn names(&self, wanted: fn(&Meanings) -> bool) -> impl Iterator<Item = &str> {
        let entries = self.entries.iter().filter(move |entry| wanted(&entry.meanings));
        entries.map(|entry| &self.spellings[entry.start as usize..entry.end as usize])
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        let hash = FxBuildHasher.hash_one(name.as_bytes()) as u32;
        self.find_hashed(name, hash).unwrap_or_else(|| self.add(name, hash))
    }

    #[inline(never)]
    fn add(&mut self, name: &str, hash: u32) -> Symbol {
        let symbol = Symbol(self.entries.len() as u32);
        let start = self.spellings.len() as u32;
        self.spellings.push_str(name);
        let end = self.spellings.len() as u32;
        self.entries.push(Entry { start, end, hash, meanings: Meanings::default() });
        self.table.insert_unique(widen(hash), symbol, |s| widen(self.entries[s.0 as usize].hash));
        symbol
    }

    /// A name that is spelt like `like` and equals no other, so that a variable captures no namesake.
    pub fn fresh(&mut self, like: Symbol) -> Symbol {
        let entry = Entry { meanings: Meanings::default(), ..self.entries[like.0 as usize] };
        self.entries.push(entry);
        Symbol(self.entries.len() as u32 - 1)
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.find_hashed(name, FxBuildHasher.hash_one(name.as_bytes()) as u32)
    }

    #[inline(always)]
    fn find_hashed(&self, name: &str, hash: u32) -> Option<Symbol> {
        let is_it = |symbol: &Symbol| {
            let entry = &self.entries[symbol.0 as usize];
            self.spellings.as_bytes()[entry.start as usize..entry.end as usize] == *name.as_bytes()
        };
        self.table.find(widen(hash), is_it).copied()
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        let entry = &self.entries[symbol.0 as usize];
        &self.spellings[entry.start as usize..entry.end as usize]
    }

    pub fn meanings(&self, symbol: Symbol) -> &Meanings {
        &self.entries[symbol.0 as usize].meanings
    }

    pub fn meanings_mut(&mut self, symbol: Symbol) -> &mut Meanings {
        &mut self.entries[symbol.0 as usize].meanings
    }
}
