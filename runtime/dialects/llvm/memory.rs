//! The stack, loads, stores and atomics.

use super::types::{is_float, is_scalable};
use super::{
    AllocaOp, AtomicBinOp, AtomicCmpXchgOp, AtomicOrdering, AtomicRMWOp, FenceOp, LLVMPointerType,
    LLVMTargetExtType, LoadOp, MemcpyInlineOp, MemcpyOp, MemmoveOp, MemsetInlineOp, MemsetOp,
    StoreOp, quoted,
};
use crate::attributes::{IntegerAttr, TypeAttr, UnitAttr};
use crate::dialects::dlti::DataLayout;
use crate::dialects::verifying::ensure;
use crate::hooks::{OpSyntax, Verify};
use crate::interfaces::{Effect, EffectKind, MemoryEffectOpInterface};
use crate::text::{Parser, Printer};
use crate::types::{FunctionType, IntegerType, VectorType};
use crate::{Context, Operation, OperationState, Result, Type, Value};

/// The effects of an op that nothing may be moved across.
pub(super) const ANYTHING: [EffectKind; 2] = [EffectKind::Read, EffectKind::Write];

impl OpSyntax for AllocaOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        if p.eat("inalloca") {
            state.set_attribute(p.cx(), Self::INALLOCA_ATTR, UnitAttr::new(p.cx()));
        }
        let count = p.operand()?;
        p.expect("x")?;
        let (element, mut attributes) = (p.ty()?, p.attr_dict()?);
        let (start, ty) = (p.offset(), p.colon_type()?);
        let cx = p.cx();
        if let Some(at) = attributes.iter().position(|it| it.name.as_str(cx) == "alignment") {
            let alignment = attributes[at].value.cast::<IntegerAttr>(cx);
            let alignment = alignment
                .ok_or_else(|| p.error_at(p.name_offset(), "expected integer alignment"))?;
            if alignment.value(cx) == Some(0) {
                attributes.remove(at);
            }
        }
        let signature = ty.cast::<FunctionType>(cx).map(|it| (it.inputs(cx), it.results(cx)));
        let Some((&[count_type], &[result])) = signature else {
            let message = "expected trailing function type with one argument and one result";
            return Err(p.error_at(start, message));
        };
        state.add_attributes(attributes).add_results([result]);
        state.set_attribute(cx, Self::ELEM_TYPE_ATTR, TypeAttr::new(cx, element));
        state.add_operands([p.resolve(count, count_type)?]);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(if self.inalloca(cx) { " inalloca " } else { " " });
        p.operand(self.array_size(cx));
        p.text(" x ");
        p.ty(self.elem_type(cx));
        let unaligned = if self.alignment(cx) == Some(0) { Self::ALIGNMENT_ATTR } else { "" };
        p.attr_dict(*self, &[Self::ELEM_TYPE_ATTR, Self::INALLOCA_ATTR, unaligned]);
        p.text(" : ");
        p.functional_type(self.operand_types(cx), self.result_types(cx));
    }
}

impl Verify for AllocaOp {
    fn verify_op(self, cx: &Context) -> Result {
        let target = self.elem_type(cx).cast::<LLVMTargetExtType>(cx);
        let fits = target.is_none_or(|target| target.fits_in_memory(cx));
        ensure(cx, self, fits, "this target extension type cannot be used in alloca")
    }
}

/// Whether `op` can access a value of this type in one step.
fn can_be_atomic(cx: &Context, op: Operation, ty: Type) -> bool {
    let bits = match ty.is::<LLVMPointerType>(cx) {
        true => DataLayout::at(cx, op).size_in_bits(cx, ty),
        false if ty.is::<IntegerType>(cx) || is_float(cx, ty) => {
            Some(ty.bit_width(cx).map_or(128, u64::from))
        }
        false => None,
    };
    bits.is_some_and(|bits| bits >= 8 && bits.is_power_of_two())
}

/// Checks a load or a store, which cannot have the ordering `unfit`.
fn verify_access(
    cx: &Context,
    op: Operation,
    ty: Type,
    ordering: AtomicOrdering,
    unfit: AtomicOrdering,
) -> Result {
    if ordering == AtomicOrdering::NotAtomic {
        let is_unscoped = op.attribute(cx, "syncscope").is_none();
        ensure(cx, op, is_unscoped, "expected syncscope to be null for non-atomic access")?;
        return Ok(());
    }
    if !can_be_atomic(cx, op, ty) {
        return Err(
            op.error(cx, format_args!("unsupported type {} for atomic access", quoted(cx, ty)))
        );
    }
    let is_fit = ordering != unfit && ordering != AtomicOrdering::AcqRel;
    ensure(cx, op, is_fit, format_args!("unsupported ordering '{ordering}'"))?;
    ensure(cx, op, op.attribute(cx, "alignment").is_some(), "expected alignment for atomic access")
}

fn is_ordered(ordering: AtomicOrdering) -> bool {
    !matches!(ordering, AtomicOrdering::NotAtomic | AtomicOrdering::Unordered)
}

/// An access that is volatile or ordered also keeps its place among all others.
fn access(own: &[(EffectKind, Value)], is_barrier: bool) -> Vec<Effect> {
    let others = ANYTHING.into_iter().filter(|_| is_barrier).map(Effect::new);
    own.iter().map(|&(kind, address)| Effect::on(kind, address)).chain(others).collect()
}

impl Verify for LoadOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_access(cx, *self, self.res(cx).ty(cx), self.ordering(cx), AtomicOrdering::Release)
    }
}

impl MemoryEffectOpInterface for LoadOp {
    fn effects(&self, cx: &Context) -> Vec<Effect> {
        let is_barrier = self.volatile(cx) || is_ordered(self.ordering(cx));
        access(&[(EffectKind::Read, self.addr(cx))], is_barrier)
    }
}

impl Verify for StoreOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_access(cx, *self, self.value(cx).ty(cx), self.ordering(cx), AtomicOrdering::Acquire)
    }
}

impl MemoryEffectOpInterface for StoreOp {
    fn effects(&self, cx: &Context) -> Vec<Effect> {
        let is_barrier = self.volatile(cx) || is_ordered(self.ordering(cx));
        access(&[(EffectKind::Write, self.addr(cx))], is_barrier)
    }
}

macro_rules! block_effects {
    ($($op:ty: $($kind:ident $address:ident),*;)*) => {$(
        impl MemoryEffectOpInterface for $op {
            fn effects(&self, cx: &Context) -> Vec<Effect> {
                access(&[$((EffectKind::$kind, self.$address(cx))),*], self.is_volatile(cx))
            }
        }
    )*};
}

block_effects! {
    MemcpyOp: Write dst, Read src;
    MemcpyInlineOp: Write dst, Read src;
    MemmoveOp: Write dst, Read src;
    MemsetOp: Write dst;
    MemsetInlineOp: Write dst;
}

impl Verify for AtomicRMWOp {
    fn verify_op(self, cx: &Context) -> Result {
        use AtomicBinOp::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};
        let ty = self.val(cx).ty(cx);
        let (fits, message) = match self.bin_op(cx) {
            Fadd | Fsub | Fmin | Fmax | Fminimum | Fmaximum if ty.is::<VectorType>(cx) => (
                !is_scalable(cx, ty) && is_float(cx, ty.element_type_or_self(cx)),
                "expected LLVM IR floating point type for vector element",
            ),
            Fadd | Fsub | Fmin | Fmax | Fminimum | Fmaximum => {
                (is_float(cx, ty), "expected LLVM IR floating point type")
            }
            Xchg => (can_be_atomic(cx, *self, ty), "unexpected LLVM IR type for 'xchg' bin_op"),
            _ => (
                ty.is::<IntegerType>(cx) && matches!(ty.bit_width(cx), Some(8 | 16 | 32 | 64)),
                "expected LLVM IR integer type",
            ),
        };
        ensure(cx, self, fits, format_args!("{message}"))?;
        ensure(cx, self, is_ordered(self.ordering(cx)), "expected at least 'monotonic' ordering")
    }
}

impl Verify for AtomicCmpXchgOp {
    fn verify_op(self, cx: &Context) -> Result {
        ensure(cx, self, can_be_atomic(cx, *self, self.val(cx).ty(cx)), "unexpected LLVM IR type")?;
        let failure = self.failure_ordering(cx);
        let are_ordered = is_ordered(self.success_ordering(cx)) && is_ordered(failure);
        ensure(cx, self, are_ordered, "ordering must be at least 'monotonic'")?;
        let releases = matches!(failure, AtomicOrdering::Release | AtomicOrdering::AcqRel);
        ensure(cx, self, !releases, "failure ordering cannot be 'release' or 'acq_rel'")
    }
}

impl Verify for FenceOp {
    fn verify_op(self, cx: &Context) -> Result {
        let ordering = self.ordering(cx);
        ensure(
            cx,
            self,
            is_ordered(ordering) && ordering != AtomicOrdering::Monotonic,
            "can be given only acquire, release, acq_rel, and seq_cst orderings",
        )
    }
}
