//! Classes and defs.

use super::{Symbol, ValueId};
use crate::Span;

/// The identity of a [`Record`](crate::Record), free of its lifetime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub(crate) u32);

pub(crate) struct FieldData {
    pub name: Symbol,
    pub value: ValueId,
    pub span: Span,
}

pub(crate) struct RecordData {
    pub name: Symbol,
    pub anonymous: bool,
    pub spans: Vec<Span>,
    pub fields: Vec<FieldData>,
    pub parents: Vec<RecordId>,
    pub ancestors: Vec<RecordId>,
}
