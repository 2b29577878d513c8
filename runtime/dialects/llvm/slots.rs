//! Turning an `llvm.alloca` into values. A load or a store of another type works on the bits of the content.

use super::machine::{is_big_endian, pointer_width};
use super::{
    AddrSpaceCastOp, AllocaOp, AndOp, BitcastOp, ConstantOp, DbgDeclareOp, DbgValueOp, FreezeOp,
    GEPIndex, GEPOp, IntToPtrOp, InvariantEndOp, InvariantStartOp, LLVMPointerType,
    LLVMTargetExtType, LShrOp, LandingpadOp, LaunderInvariantGroupOp, LifetimeEndOp,
    LifetimeStartOp, LoadOp, OrOp, PtrToIntOp, ShlOp, StoreOp, StripInvariantGroupOp, TruncOp,
    UndefOp, ZExtOp,
};
use crate::dialects::attach::implement;
use crate::passes::{MemorySlot, PromotableAccess, PromotableAllocation, SlotAccess};
use crate::rewrite::{Match, Rewriter};
use crate::types::{IntegerType, VectorType};
use crate::{Context, InsertionPoint, Operation, Type, Value};

implement! {
    fn attach_markers: impl PromotableAccess for [
        AddrSpaceCastOp, BitcastOp, InvariantEndOp, InvariantStartOp, LaunderInvariantGroupOp, LifetimeEndOp,
        LifetimeStartOp, StripInvariantGroupOp
    ] {
        fn access(&self, _: &Context, _: MemorySlot) -> Option<SlotAccess> {
            Some(SlotAccess::Marker)
        }
    }
}

pub(super) fn attach(cx: &mut Context) {
    cx.attach::<dyn PromotableAllocation, AllocaOp>();
    cx.attach::<dyn PromotableAccess, LoadOp>();
    cx.attach::<dyn PromotableAccess, StoreOp>();
    cx.attach::<dyn PromotableAccess, GEPOp>();
    cx.attach::<dyn PromotableAccess, DbgDeclareOp>();
    attach_markers(cx);
}

impl PromotableAllocation for AllocaOp {
    fn slots(&self, cx: &Context) -> Vec<MemorySlot> {
        let slot = MemorySlot { pointer: self.res(cx), ty: self.elem_type(cx) };
        let is_static = self.parent_block(cx).is_some_and(|block| block.is_entry(cx));
        Vec::from_iter((is_static && !slot.ty.is::<LLVMTargetExtType>(cx)).then_some(slot))
    }

    fn initial_value(&self, rw: &mut Rewriter<'_>, slot: MemorySlot) -> Match<Value> {
        Ok(UndefOp::build(rw, slot.ty)?.res(rw))
    }
}

impl PromotableAccess for GEPOp {
    fn access(&self, cx: &Context, _: MemorySlot) -> Option<SlotAccess> {
        self.indices(cx).all(|index| index == GEPIndex::Constant(0)).then_some(SlotAccess::Marker)
    }
}

/// A variable that lived in the slot has each value that the slot would have had.
impl PromotableAccess for DbgDeclareOp {
    fn access(&self, cx: &Context, _: MemorySlot) -> Option<SlotAccess> {
        // An expression computes with the address.
        self.location_expr(cx).operations(cx).is_empty().then_some(SlotAccess::Marker)
    }

    fn observe(&self, rw: &mut Rewriter<'_>, content: Value) -> Match {
        // Nothing may come before a landing pad.
        if let Some(InsertionPoint::Before(pad)) = rw.insertion_point()
            && pad.is::<LandingpadOp>(rw)
        {
            rw.set_insertion_point(InsertionPoint::After(pad));
        }
        DbgValueOp::build(rw, content, self.var_info(rw))?;
        Ok(())
    }
}

impl PromotableAccess for LoadOp {
    fn access(&self, cx: &Context, slot: MemorySlot) -> Option<SlotAccess> {
        let ty = self.res(cx).ty(cx);
        let fits = ty == slot.ty || Overlay::of(cx, **self, slot.ty, ty).is_some();
        (fits && !self.volatile(cx)).then_some(SlotAccess::Load)
    }

    fn loaded(&self, rw: &mut Rewriter<'_>, slot: MemorySlot, content: Value) -> Match<Value> {
        let ty = self.res(rw).ty(rw);
        let overlay = Overlay::of(rw, **self, slot.ty, ty).filter(Overlay::is_partial);
        let Some(Overlay { whole, part, shift }) = overlay else {
            return reinterpret(rw, **self, content, ty);
        };
        let (whole, part) = (Type::integer(rw, whole), Type::integer(rw, part));
        let mut bits = reinterpret(rw, **self, content, whole)?;
        if shift > 0 {
            let shift = ConstantOp::integer(rw, whole, shift)?;
            bits = LShrOp::build(rw, bits, shift)?.res(rw);
        }
        let bits = TruncOp::build(rw, part, bits)?.res(rw);
        reinterpret(rw, **self, bits, ty)
    }
}

impl PromotableAccess for StoreOp {
    fn access(&self, cx: &Context, slot: MemorySlot) -> Option<SlotAccess> {
        let value = Some(self.value(cx)).filter(|&it| it != slot.pointer && !self.volatile(cx))?;
        match value.ty(cx) != slot.ty
            && Overlay::of(cx, **self, slot.ty, value.ty(cx))?.is_partial()
        {
            true => Some(SlotAccess::Update),
            false => Some(SlotAccess::Store),
        }
    }

    fn stored(
        &self,
        rw: &mut Rewriter<'_>,
        slot: MemorySlot,
        before: Option<Value>,
    ) -> Match<Value> {
        let value = self.value(rw);
        let Some(before) = before else { return reinterpret(rw, **self, value, slot.ty) };
        let overlay = Overlay::of(rw, **self, slot.ty, value.ty(rw)).filter(|it| it.whole <= 128);
        let Overlay { whole, part, shift } = overlay.ok_or("the slot is too wide to mask")?;
        let kept = if shift > 0 { !(-1i128 << shift) } else { -1i128 << part };
        let (whole, part) = (Type::integer(rw, whole), Type::integer(rw, part));

        // Poison in the old bits or in the new would spread to the others.
        let (before, value) = match before.defined_by::<UndefOp>(rw) {
            Some(_) => (before, value),
            None => (FreezeOp::build(rw, before)?.res(rw), FreezeOp::build(rw, value)?.res(rw)),
        };
        let old = reinterpret(rw, **self, before, whole)?;
        let new = reinterpret(rw, **self, value, part)?;
        let mut new = ZExtOp::build(rw, whole, new)?.res(rw);
        if shift > 0 {
            let shift = ConstantOp::integer(rw, whole, shift)?;
            new = ShlOp::build(rw, new, shift)?.res(rw);
        }
        let kept = ConstantOp::integer(rw, whole, kept)?;
        let old = AndOp::build(rw, old, kept)?.res(rw);
        let bits = OrOp::build(rw, old, new)?.res(rw);
        reinterpret(rw, **self, bits, slot.ty)
    }
}

/// Where the bits of an access lie in those of a slot.
struct Overlay {
    whole: u32,
    part: u32,
    shift: u32,
}

impl Overlay {
    fn of(cx: &Context, op: Operation, slot: Type, access: Type) -> Option<Self> {
        if slot == access {
            return None;
        }
        let (whole, part) = (width(cx, op, slot)?, width(cx, op, access)?);
        let spare = whole.checked_sub(part)?;
        let shift = if is_big_endian(cx, op) { spare } else { 0 };
        Some(Self { whole, part, shift })
    }

    fn is_partial(&self) -> bool {
        self.part < self.whole
    }
}

/// The bits of a type that can be cast to an integer, if they fill their bytes.
fn width(cx: &Context, op: Operation, ty: Type) -> Option<u32> {
    let bits = match ty.cast::<VectorType>(cx) {
        Some(vector) if !vector.is_scalable(cx) => {
            let count = u64::try_from(vector.shape(cx).first().copied()?).ok()?;
            count.checked_mul(vector.element_type(cx).bit_width(cx)?.into())?
        }
        _ if let Some(pointer) = ty.cast(cx) => pointer_width(cx, op, pointer)?,
        _ => ty.bit_width(cx)?.into(),
    };
    u32::try_from(bits).ok().filter(|bits| bits % 8 == 0 && *bits <= IntegerType::MAX_WIDTH)
}

/// The bits of `value` as a `ty`, which has as many. No address is converted: an `addrspacecast` could change them.
fn reinterpret(rw: &mut Rewriter<'_>, at: Operation, value: Value, ty: Type) -> Match<Value> {
    let from = value.ty(rw);
    if from == ty {
        return Ok(value);
    }
    if let Some(cast) = value.defined_by::<BitcastOp>(rw).filter(|it| it.arg(rw).ty(rw) == ty) {
        return Ok(cast.arg(rw));
    }
    let [from_pointer, to_pointer] = [from, ty].map(|ty| ty.is::<LLVMPointerType>(rw));
    Ok(match (from_pointer, to_pointer) {
        (false, false) => BitcastOp::build(rw, ty, value)?.res(rw),
        (true, _) if ty.is::<IntegerType>(rw) => PtrToIntOp::build(rw, ty, value)?.res(rw),
        (_, true) if from.is::<IntegerType>(rw) => IntToPtrOp::build(rw, ty, value)?.res(rw),
        _ => {
            let bits = width(rw, at, ty).ok_or("the type has no width")?;
            let integer = Type::integer(rw, bits);
            let bits = reinterpret(rw, at, value, integer)?;
            reinterpret(rw, at, bits, ty)?
        }
    })
}
