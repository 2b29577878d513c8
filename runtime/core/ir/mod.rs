//! Operations, blocks, regions and values.

mod append;
mod arena;
mod aside;
mod attributes;
mod block;
mod builder;
mod clone;
mod equivalence;
mod erase;
mod isolated;
mod journal;
mod kind;
mod layer;
mod layout;
mod matchers;
mod opened;
mod operation;
mod pool;
mod region;
mod splice;
mod state;
mod symbols;
mod table;
mod transplant;
mod use_order;
mod value;
mod walk;

pub(crate) use self::append::MAX_FEEDERS;
use self::arena::Arena;
use self::aside::Aside;
pub use self::block::Block;
pub use self::builder::Builder;
pub use self::clone::Mapping;
pub use self::journal::{Change, Checkpoint};
pub(crate) use self::kind::{OpKind, OpKinds, OpName, dialect_of};
pub use self::layout::{InsertionPoint, Operations};
pub(crate) use self::opened::Opened;
pub use self::operation::Operation;
use self::pool::Pool;
pub use self::region::Region;
pub use self::state::OperationState;
pub(crate) use self::state::push_each;
pub use self::table::OperationSet;
pub(crate) use self::table::ValueTable;
pub use self::value::{Definition, Use, Value};
pub use self::walk::Walk;
use crate::{Attribute, Location};

/// What the handles point into.
#[derive(Default)]
pub(crate) struct Ir {
    ops: Arena<Operation, operation::OpData>,
    blocks: Arena<Block, block::BlockData>,
    regions: Arena<Region, region::RegionData>,
    values: Arena<Value, value::ValueData>,
    value_lists: Pool<Value>,
    block_lists: Pool<Block>,
    region_lists: Pool<Region>,
    use_lists: Pool<Use>,
    place_lists: Pool<u32>,
    slot_lists: Pool<Option<Attribute>>,
    location_lists: Pool<Location>,
    listed_blocks: Aside<Region, Vec<Block>>,
    symbols: Aside<Block, symbols::SymbolIndex>,
    journal: journal::Journal,
}

impl Ir {
    /// How many operations there are, not counting those below a layer.
    pub fn operation_count(&self) -> usize {
        self.ops.len()
    }
}

/// Operands, results, blocks and uses are counted in 32 bits.
#[inline]
fn narrow(index: usize) -> u32 {
    u32::try_from(index).expect("the IR counts in 32 bits")
}
