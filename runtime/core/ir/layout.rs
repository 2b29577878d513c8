//! The order of operations in a block: a linked list, with gapped numbers to compare places in constant time.

use std::iter::FusedIterator;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::journal::Entry;
use crate::{Block, Context, Operation};

/// The gap left between order numbers, so that most insertions find a free one.
const STRIDE: u32 = 64;

/// The order number of an operation or a block. Readers may assign it, and those that do so at once write the same.
#[derive(Default)]
pub(super) struct Order(AtomicU32);

impl Order {
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }

    #[inline]
    pub fn set(&self, number: u32) {
        self.0.store(number, Relaxed);
    }
}

impl From<u32> for Order {
    #[inline]
    fn from(number: u32) -> Self {
        Self(number.into())
    }
}

/// A place between operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InsertionPoint {
    /// Before everything in this block.
    Start(Block),
    /// After everything in this block.
    End(Block),
    /// Just before this operation.
    Before(Operation),
    /// Just after this operation.
    After(Operation),
}

impl InsertionPoint {
    /// The block, and the operation that follows the point.
    #[inline]
    pub(super) fn resolve(self, cx: &Context) -> (Block, Option<Operation>) {
        let block_of = |op: Operation| {
            op.parent_block(cx).expect("cannot insert beside an operation that is in no block")
        };
        match self {
            Self::Start(block) => (block, block.first_op(cx)),
            Self::End(block) => (block, None),
            Self::Before(op) => (block_of(op), Some(op)),
            Self::After(op) => (block_of(op), op.next(cx)),
        }
    }
}

impl Operation {
    /// The next operation in the block.
    #[inline]
    pub fn next(self, cx: &Context) -> Option<Self> {
        cx.ir.ops[self].next
    }

    /// The previous operation in the block.
    #[inline]
    pub fn previous(self, cx: &Context) -> Option<Self> {
        cx.ir.ops[self].previous
    }

    /// Inserts the operation at `point`, taking it from wherever it is.
    ///
    /// # Panics
    ///
    /// If `point` is inside this operation, or is beside one that is in no block.
    #[track_caller]
    pub fn move_to(self, cx: &mut Context, point: InsertionPoint) {
        let (block, next) = point.resolve(cx);
        if next == Some(self) {
            return;
        }
        let data = &cx.ir.ops[self];
        let inside =
            data.regions.len() > 0 && block.parent_op(cx).is_some_and(|op| self.contains(cx, op));
        assert!(!inside, "an operation cannot hold itself");
        if data.parent.is_some() {
            self.detach(cx);
        }
        self.link(cx, block, next);
    }

    /// Puts an operation that is in no block, and does not hold `block`, before `next` or else at the end.
    pub(crate) fn link(self, cx: &mut Context, block: Block, next: Option<Self>) {
        cx.record(|_| Entry::Linked(self));
        let ir = &mut cx.ir;
        let (previous, high) = match next.map(|next| &mut ir.ops[next]) {
            Some(next) => (next.previous.replace(self), next.order.get()),
            None => (ir.blocks[block].last.replace(self), u32::MAX),
        };
        let (link, low) = match previous.map(|previous| &mut ir.ops[previous]) {
            Some(previous) => (&mut previous.next, previous.order.get()),
            None => (&mut ir.blocks[block].first, 0),
        };
        *link = Some(self);
        let step = (high.saturating_sub(low) / 2).min(STRIDE);
        if step == 0 {
            cx.ir.blocks[block].needs_numbering.set(true);
        }
        let data = &mut cx.ir.ops[self];
        (data.parent, data.previous, data.next) = (Some(block), previous, next);
        data.order.set(low + step);
        self.index_symbol_in(cx, block);
    }

    /// Takes the operation out of its block, if it is in one, without erasing it.
    pub fn detach(self, cx: &mut Context) {
        let Some(block) = self.parent_block(cx) else { return };
        cx.record(|cx| Entry::Unlinked { op: self, block, next: self.next(cx) });
        self.unindex_symbol_in(cx, block);
        let data = &mut cx.ir.ops[self];
        data.parent = None;
        let (previous, next) = (data.previous.take(), data.next.take());
        *block.link_after(cx, previous) = next;
        *block.link_before(cx, next) = previous;
    }

    /// Whether this operation comes before `other`.
    ///
    /// # Panics
    ///
    /// Unless both are in one block.
    #[inline]
    #[track_caller]
    pub fn is_before(self, cx: &Context, other: Self) -> bool {
        let (this, other) = (&cx.ir.ops[self], &cx.ir.ops[other]);
        let block = this
            .parent
            .filter(|_| this.parent == other.parent)
            .expect("only operations of one block have an order");
        block.ensure_numbered(cx);
        this.order.get() < other.order.get()
    }
}

impl Block {
    /// The block's operations, without those nested in them.
    #[inline]
    pub fn operations(self, cx: &Context) -> Operations<'_> {
        Operations { cx, ends: self.first_op(cx).zip(self.last_op(cx)) }
    }

    /// The link to what follows `op`, or to the first operation.
    #[inline]
    fn link_after(self, cx: &mut Context, op: Option<Operation>) -> &mut Option<Operation> {
        match op {
            Some(op) => &mut cx.ir.ops[op].next,
            None => &mut cx.ir.blocks[self].first,
        }
    }

    /// The link to what precedes `op`, or to the last operation.
    #[inline]
    fn link_before(self, cx: &mut Context, op: Option<Operation>) -> &mut Option<Operation> {
        match op {
            Some(op) => &mut cx.ir.ops[op].previous,
            None => &mut cx.ir.blocks[self].last,
        }
    }

    #[inline]
    pub(super) fn ensure_numbered(self, cx: &Context) {
        let needs_numbering = &cx.ir.blocks[self].needs_numbering;
        if needs_numbering.get() {
            self.number_operations(cx);
            needs_numbering.set(false);
        }
    }

    /// Spreads the numbers over half their range, which leaves the widest gaps and room to append.
    fn number_operations(self, cx: &Context) {
        let step = (u32::MAX / 2 / super::narrow(self.operations(cx).count())).max(1);
        for (op, number) in self.operations(cx).zip(1..) {
            cx.ir.ops[op].order.set(number * step);
        }
    }
}

/// The operations of a [`Block`], in order.
#[derive(Clone, Debug)]
pub struct Operations<'cx> {
    cx: &'cx Context,
    /// The first and last of those that are left.
    ends: Option<(Operation, Operation)>,
}

impl Iterator for Operations<'_> {
    type Item = Operation;

    #[inline]
    fn next(&mut self) -> Option<Operation> {
        let (first, last) = self.ends?;
        self.ends = if first == last { None } else { first.next(self.cx).map(|next| (next, last)) };
        Some(first)
    }
}

impl DoubleEndedIterator for Operations<'_> {
    fn next_back(&mut self) -> Option<Operation> {
        let (first, last) = self.ends?;
        self.ends = if first == last {
            None
        } else {
            last.previous(self.cx).map(|previous| (first, previous))
        };
        Some(last)
    }
}

impl FusedIterator for Operations<'_> {}
