//! Values.

use super::{RecordId, Slice, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ValueId(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    Int(i64),
    Str { text: Slice, code: bool },
    Bits(Slice),
    List(Slice),
    Dag(Slice),
    Def(RecordId),
    Var(super::Symbol),
}

pub(crate) struct Node {
    pub kind: Kind,
}

impl Store {
    pub fn kind(&self, value: ValueId) -> Kind {
        self.nodes[value.0 as usize].kind
    }

    pub fn show(&self, value: ValueId) -> impl std::fmt::Display {
        value.0
    }
}
