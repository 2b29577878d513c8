//! The arenas that hold names, types, values and records. Everything refers to them by `u32` id,
//! and a value never changes, so sharing one costs nothing.

mod by_name;
mod convert;
mod operator;
mod origin;
mod pool;
mod print;
mod record;
mod symbol;
mod types;
mod value;
mod warm;

pub(crate) use by_name::{ByName, Named};
pub(crate) use operator::{Op, Site};
pub(crate) use origin::Origin;
pub(crate) use pool::{Pool, Slice};
pub(crate) use print::{brief, print_up_to};
pub use record::RecordId;
pub(crate) use record::{Check, FieldData, Param, RecordData, RecordKind};
pub(crate) use symbol::{Symbol, Symbols};
pub(crate) use types::{Type, TypeId, Types};
pub(crate) use value::{Call, Kind, Needs, Node, Slot, ValueId};

use crate::limits::Totals;

/// The one owner of all that evaluation makes.
#[derive(Clone)]
pub(crate) struct Store {
    pub symbols: Symbols,
    pub types: Types,
    pub nodes: Vec<Node>,
    pub items: Pool<Vec<ValueId>>,
    pub text: Pool<String>,
    pub origins: Vec<Origin>,
    pub sites: Vec<Site>,
    pub calls: Vec<Call>,
    /// Defs and classes, and also the prototypes that loops and multiclasses copy.
    pub records: Vec<RecordData>,
    /// Finished defs, in the order of their definition.
    pub defs: Vec<RecordId>,
    pub classes: Vec<RecordId>,
    /// What the records' own vectors take, as far as they were filled by inheriting or copying.
    pub record_bytes: usize,
    /// The evaluation steps so far. They are here so that conversions can add their own.
    pub steps: usize,
    pub limits: Totals,
}

impl Store {
    /// A store with room for what a typical input makes. Growing would copy, and room that stays
    /// untouched costs nothing.
    pub fn new(limits: Totals) -> Self {
        let room = 1 << 20;
        let mut store = Self {
            symbols: Symbols::new(),
            types: Types::new(),
            nodes: Vec::with_capacity(room / 4),
            items: Pool::new(Vec::with_capacity(room / 2)),
            text: Pool::new(String::with_capacity(4 * room)),
            origins: Vec::with_capacity(room / 8),
            sites: Vec::new(),
            calls: Vec::new(),
            records: Vec::with_capacity(room / 64),
            defs: Vec::new(),
            classes: Vec::new(),
            record_bytes: 0,
            steps: 0,
            limits,
        };
        store.origins.push(Origin::Computed);
        store.add_constants();
        store
    }

    /// About how much memory the store holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.origins[..])
            + size_of_val(&self.records[..])
            + size_of_val(&self.sites[..])
            + size_of_val(&self.calls[..])
            + self.items.len() * size_of::<ValueId>()
            + self.text.len()
            + self.symbols.bytes()
            + self.record_bytes
    }
}
