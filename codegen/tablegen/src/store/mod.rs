//! The arenas that hold names, types, values and records. Everything refers to them by `u32` id.

mod origin;
mod pool;
mod record;
mod symbol;
mod value;

pub(crate) use origin::Origin;
pub(crate) use pool::{Pool, Slice};
pub use record::RecordId;
pub(crate) use record::{FieldData, RecordData};
pub(crate) use symbol::{Symbol, Symbols};
pub(crate) use value::{Kind, Node, ValueId};

/// The one owner of all that evaluation makes.
#[derive(Default)]
pub(crate) struct Store {
    pub symbols: Symbols,
    pub nodes: Vec<Node>,
    pub items: Pool<Vec<ValueId>>,
    pub text: Pool<String>,
    pub origins: Vec<Origin>,
    pub records: Vec<RecordData>,
    /// Defs and classes in the order of their definition.
    pub defs: Vec<RecordId>,
    pub classes: Vec<RecordId>,
}
