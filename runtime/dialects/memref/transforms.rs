//! What the generic passes need to know of memrefs.

use super::{AllocaOp, AssumeAlignmentOp, CastOp, LoadOp, MemrefDialect, StoreOp};
use crate::dialects::inlined_slots::MAX_INLINED_SLOT;
use crate::dialects::shaped::speculatable_if;
use crate::interfaces::{ConditionallySpeculatable, Speculatability};
use crate::passes::{Inlining, MemorySlot, PromotableAccess, PromotableAllocation, SlotAccess};
use crate::rewrite::{Match, Rewriter};
use crate::types::{MemRefType, ShapedType};
use crate::{Context, Operation, Value};

pub(super) fn attach(cx: &mut Context) {
    #[cfg(feature = "ub")]
    cx.register::<crate::dialects::ub::UbDialect>();
    cx.attach::<dyn PromotableAllocation, AllocaOp>();
    cx.attach::<dyn PromotableAccess, LoadOp>();
    cx.attach::<dyn PromotableAccess, StoreOp>();
}

impl Inlining for MemrefDialect {
    fn can_inline_op(cx: &Context, op: Operation) -> bool {
        op.cast::<AllocaOp>(cx).map(|slot| slot.memref_type(cx)).is_none_or(|ty| {
            let element = ty.element_type(cx).bit_width(cx).map_or(8, |bits| bits.div_ceil(8));
            let sizes = ty.shape(cx).iter().map(|&size| u64::try_from(size).unwrap_or(u64::MAX));
            sizes.fold(element.into(), u64::saturating_mul) <= MAX_INLINED_SLOT
        })
    }
}

impl ConditionallySpeculatable for AssumeAlignmentOp {
    /// It becomes an assumption, which is undefined behaviour wherever it runs and is false.
    fn speculatability(&self, _: &Context) -> Speculatability {
        Speculatability::Never
    }
}

impl ConditionallySpeculatable for CastOp {
    /// To assert a rank is to read a descriptor of that size.
    fn speculatability(&self, cx: &Context) -> Speculatability {
        speculatable_if(self.source(cx).ty(cx).is::<MemRefType>(cx))
    }
}

impl PromotableAllocation for AllocaOp {
    fn slots(&self, cx: &Context) -> Vec<MemorySlot> {
        let pointer = self.memref(cx);
        let single =
            pointer.ty(cx).cast::<ShapedType>(cx).filter(|it| it.element_count(cx) == Some(1));
        Vec::from_iter(single.map(|ty| MemorySlot { pointer, ty: ty.element_type(cx) }))
    }

    #[cfg(feature = "ub")]
    fn initial_value(&self, rw: &mut Rewriter<'_>, slot: MemorySlot) -> Match<Value> {
        Ok(crate::dialects::ub::PoisonOp::build(rw, slot.ty)?.result(rw))
    }
}

impl PromotableAccess for LoadOp {
    fn access(&self, _: &Context, _: MemorySlot) -> Option<SlotAccess> {
        Some(SlotAccess::Load)
    }
}

impl PromotableAccess for StoreOp {
    fn access(&self, cx: &Context, slot: MemorySlot) -> Option<SlotAccess> {
        (self.value(cx) != slot.pointer).then_some(SlotAccess::Store)
    }

    fn stored(&self, rw: &mut Rewriter<'_>, _: MemorySlot, _: Option<Value>) -> Match<Value> {
        Ok(self.value(rw))
    }
}
