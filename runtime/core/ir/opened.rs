//! Reading many parts of one operation. Each accessor of [`Operation`] checks the handle anew, and this does so once.

use super::kind::OpKind;
use super::operation::{OpData, Rare};
use super::value::Owner;
use crate::{Attribute, Block, Context, NamedAttribute, Operation, Region, Value};

#[derive(Clone, Copy)]
pub(crate) struct Opened<'c> {
    cx: &'c Context,
    data: &'c OpData,
}

impl Operation {
    #[inline(always)]
    pub(crate) fn open(self, cx: &Context) -> Opened<'_> {
        Opened { cx, data: &cx.ir.ops[self] }
    }
}

impl<'c> Opened<'c> {
    #[inline(always)]
    pub fn kind(self) -> &'c OpKind {
        self.cx.op_kind(self.data.kind)
    }

    #[inline(always)]
    pub fn kind_index(self) -> usize {
        self.data.kind.0 as usize
    }

    #[inline(always)]
    pub fn operands(self) -> &'c [Value] {
        &self.cx.ir.value_lists[&self.data.operands]
    }

    #[inline(always)]
    pub fn results(self) -> &'c [Value] {
        &self.cx.ir.value_lists[&self.data.results]
    }

    #[inline(always)]
    pub fn slots(self) -> &'c [Option<Attribute>] {
        &self.cx.ir.slot_lists[&self.data.slots]
    }

    #[inline(always)]
    pub fn regions(self) -> &'c [Region] {
        if self.has_regions() { &self.cx.ir.region_lists[&self.data.regions] } else { &[] }
    }

    #[inline(always)]
    pub fn has_regions(self) -> bool {
        self.data.regions.len() > 0
    }

    #[inline(always)]
    fn rare(self) -> Option<&'c Rare> {
        self.data.rare.as_deref()
    }

    #[inline(always)]
    pub fn successors(self) -> &'c [Block] {
        self.rare().map_or(&[], |rare| &self.cx.ir.block_lists[&rare.successors])
    }

    #[inline(always)]
    pub fn discardable_attributes(self) -> &'c [NamedAttribute] {
        self.rare().map_or(&[], |rare| &rare.attributes)
    }

    #[inline(always)]
    pub fn unregistered_properties(self) -> Option<Attribute> {
        self.rare()?.properties
    }

    #[inline(always)]
    pub fn parent_op(self) -> Option<Operation> {
        self.data.parent?.parent_region(self.cx)?.parent_op(self.cx)
    }

    #[inline(always)]
    pub fn is_last(self) -> bool {
        self.data.next.is_none()
    }

    /// Whether `value` is defined earlier in the same block, as most operands are. It may say no in error.
    #[inline(always)]
    pub fn follows(self, value: Value) -> bool {
        let (ir, Some(block)) = (&self.cx.ir, self.data.parent) else { return false };
        match ir.values[value].owner {
            Owner::Block(home) => home == block,
            // The flag comes first: another thread may be writing the numbers until it is cleared.
            Owner::Operation(op) => {
                let other = &ir.ops[op];
                other.parent == Some(block)
                    && !ir.blocks[block].needs_numbering.get()
                    && other.order.get() < self.data.order.get()
            }
        }
    }
}
