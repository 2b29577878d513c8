//! `--mem2reg`

mod promote;

use opgen_core::{AsOperation, Context, Operation, Region, Result, Type, Value, interface};

use self::promote::Flow;
use crate::pass::{Analyses, Pass, PassDefinition, PassInfo, PassOption, Statistic};
use crate::rewrite::{Match, Rewriter};

/// Memory that holds one value, and that only its pointer reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemorySlot {
    /// The result that points at it.
    pub pointer: Value,
    /// The type of the value that stands for its content.
    pub ty: Type,
}

/// An op that does nothing but allocate memory, which can become values. It is erased once its results are unused.
pub trait PromotableAllocation: AsOperation {
    /// The slots that it makes.
    fn slots(&self, cx: &Context) -> Vec<MemorySlot>;

    /// Builds what `slot` holds before any store. Without this, a slot that may be read before then stays.
    fn initial_value(&self, _rw: &mut Rewriter<'_>, _slot: MemorySlot) -> Match<Value> {
        Err("nothing stands for memory that is not initialized".into())
    }
}

interface!(PromotableAllocation for Operation {});

/// What an op does with the pointer to a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SlotAccess {
    /// Its one result is, or comes from, the content.
    Load,
    /// It replaces the whole content.
    Store,
    /// It replaces a part of the content.
    Update,
    /// It means nothing once the slot is gone, as a mark of its lifetime does. What uses its results must be so too.
    Marker,
}

/// An op that uses the pointer to a slot, and is erased when the slot becomes a value.
pub trait PromotableAccess: AsOperation {
    /// What it does, or `None` if it needs the memory, as when it stores the pointer itself.
    fn access(&self, cx: &Context, slot: MemorySlot) -> Option<SlotAccess>;

    /// Builds the result of a load from the slot's `content`. By default it is the content.
    fn loaded(&self, _rw: &mut Rewriter<'_>, _slot: MemorySlot, content: Value) -> Match<Value> {
        Ok(content)
    }

    /// Builds the content after a store or an update. Only an update is given the content `before`.
    fn stored(
        &self,
        _rw: &mut Rewriter<'_>,
        _slot: MemorySlot,
        _before: Option<Value>,
    ) -> Match<Value> {
        Err("it stores nothing".into())
    }

    /// Tells a marker of each new `content`, with the rewriter where that starts to hold. It is for debug info.
    fn observe(&self, _rw: &mut Rewriter<'_>, _content: Value) -> Match {
        Ok(())
    }
}

interface!(PromotableAccess for Operation {});

/// Turns [slots](PromotableAllocation) that are only [loaded and stored](PromotableAccess), in the region that
/// allocates them, into values and block arguments.
#[derive(Debug, Default)]
pub struct Mem2Reg {
    region_simplify: bool,
    promoted: Statistic,
    arguments: Statistic,
}

impl PassDefinition for Mem2Reg {
    fn info(&self) -> PassInfo {
        PassInfo::new("mem2reg", "Turn memory that holds one value into values").named("Mem2Reg")
    }

    fn options(&mut self) -> Vec<PassOption<'_>> {
        let help = "Has no effect, as in mlir-opt";
        vec![PassOption::new("region-simplify", help, &mut self.region_simplify)]
    }

    fn statistics(&self) -> Vec<(&'static str, &'static str, &Statistic)> {
        vec![
            ("promoted slots", "Slots turned into values", &self.promoted),
            ("new block args", "Block arguments added", &self.arguments),
        ]
    }
}

impl Pass for Mem2Reg {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        let regions: Vec<_> = root.walk(cx).flat_map(|op| op.regions(cx)).copied().collect();
        for region in regions {
            if !region.is_erased(cx) && region.has_dominance(cx) {
                self.promote_in(cx, region);
            }
        }
        Ok(())
    }
}

impl Mem2Reg {
    fn promote_in(&self, cx: &mut Context, region: Region) {
        let all =
            region.operations(cx).filter_map(|op| op.interface::<dyn PromotableAllocation>(cx));
        let mut slots = Vec::new();
        for allocation in all {
            slots
                .extend(allocation.slots(cx).into_iter().map(|it| (allocation.as_operation(), it)));
        }
        if slots.is_empty() {
            return;
        }
        let flow = Flow::of(cx, region);
        // A slot whose pointer is kept in another is free once that one is gone.
        loop {
            let before = slots.len();
            slots.retain(|&(op, slot)| {
                let promoted =
                    (!op.is_erased(cx)).then(|| cx.transaction(|cx| flow.promote(cx, op, slot)));
                if let Some(Ok(arguments)) = promoted {
                    self.promoted.add(1);
                    self.arguments.add(arguments);
                }
                matches!(promoted, Some(Err(_)))
            });
            if slots.len() == before {
                return;
            }
        }
    }
}
