//! The instructions that take or give an address.

use super::{IrValue, Translator, own_bytes, types, view, when};
use crate::attributes::IntegerAttr;
use crate::dialects::llvm::{
    AllocaOp, AtomicCmpXchgOp, AtomicOrdering, AtomicRMWOp, FenceOp, GEPIndex, GEPNoWrapFlags,
    GEPOp, LLVMPointerType, LoadOp, StoreOp,
};
use crate::{Context, Operation, Result, Type, match_view};

/// `, align 8`, if the op has an alignment.
pub(super) fn alignment(cx: &Context, op: Operation, before: &str) -> Result<String> {
    let bytes = op.attribute(cx, "alignment").and_then(|it| it.cast::<IntegerAttr>(cx));
    match bytes.map(|bytes| bytes.wrapping_u64(cx)) {
        None | Some(0) => Ok(String::new()),
        Some(bytes) if bytes.is_power_of_two() && bytes <= 1 << 32 => {
            Ok(format!("{before} align {bytes}"))
        }
        Some(_) => Err(op.error(cx, "has an alignment that is not a power of two up to 2^32")),
    }
}

/// ` syncscope("agent") acquire`
fn ordering(cx: &Context, op: Operation, ordering: AtomicOrdering) -> String {
    match own_bytes(cx, op, "syncscope") {
        _ if ordering == AtomicOrdering::NotAtomic => String::new(),
        Some(scope) => format!(" syncscope({}) {ordering}", types::string(scope)),
        None => format!(" {ordering}"),
    }
}

fn access_flags(ordering: AtomicOrdering, is_volatile: bool) -> String {
    [when(ordering != AtomicOrdering::NotAtomic, " atomic"), when(is_volatile, " volatile")]
        .concat()
}

impl Translator<'_> {
    /// Those that have a result.
    pub(super) fn access(
        &mut self,
        op: Operation,
        operands: &[IrValue],
        ty: Type,
    ) -> Result<IrValue> {
        let cx = self.cx;
        if let Some(op) = op.cast::<GEPOp>(cx) {
            let mut operands = vec![operands[0]];
            for index in op.indices(cx) {
                operands.push(match index {
                    GEPIndex::Constant(index) => self.integer(32, index),
                    GEPIndex::Value(index) => self.value(index)?,
                });
            }
            let has = |flag| op.no_wrap_flags(cx).contains(flag);
            let signed = if has(GEPNoWrapFlags::INBOUNDS_FLAG) {
                " inbounds"
            } else {
                when(has(GEPNoWrapFlags::NUSW), " nusw")
            };
            let flags = [signed, when(has(GEPNoWrapFlags::NUW), " nuw")].concat();
            return Ok(self.element_address(&flags, ty, op.elem_type(cx), &operands));
        }
        let (all, align) = (self.typed_list(operands), alignment(cx, op, ",")?);
        let text = match_view!(
            cx,
            match op {
                AllocaOp(alloca) => {
                    let space = ty.cast::<LLVMPointerType>(cx).map_or(0, |it| it.address_space(cx));
                    let (kind, element) =
                        (when(alloca.inalloca(cx), " inalloca"), self.ty(alloca.elem_type(cx)));
                    format!(
                        "alloca{kind} {element}, {all}{align}{}",
                        when(space != 0, &format!(", addrspace({space})"))
                    )
                }
                LoadOp(load) => {
                    let flags = access_flags(load.ordering(cx), load.volatile(cx));
                    format!(
                        "load{flags} {}, {all}{}{align}",
                        self.ty(ty),
                        ordering(cx, op, load.ordering(cx))
                    )
                }
                AtomicRMWOp(update) => {
                    let (flags, operation) =
                        (when(update.volatile(cx), " volatile"), update.bin_op(cx).to_string());
                    let ordering = ordering(cx, op, update.ordering(cx));
                    format!(
                        "atomicrmw{flags} {} {all}{ordering}{align}",
                        operation.trim_start_matches('_')
                    )
                }
                _ => {
                    let exchange = view::<AtomicCmpXchgOp>(cx, op)?;
                    let flags = [
                        when(exchange.weak(cx), " weak"),
                        when(exchange.volatile(cx), " volatile"),
                    ]
                    .concat();
                    let success = ordering(cx, op, exchange.success_ordering(cx));
                    format!(
                        "cmpxchg{flags} {all}{success} {}{align}",
                        exchange.failure_ordering(cx)
                    )
                }
            }
        );
        let metadata = self.attachments(op);
        Ok(self.emit(ty, format_args!("{text}{metadata}")))
    }

    /// The text of one that has none.
    pub(super) fn store_or_fence(&self, op: Operation, operands: &[IrValue]) -> Result<String> {
        let cx = self.cx;
        let Some(store) = op.cast::<StoreOp>(cx) else {
            return Ok(format!("fence{}", ordering(cx, op, view::<FenceOp>(cx, op)?.ordering(cx))));
        };
        let flags = access_flags(store.ordering(cx), store.volatile(cx));
        let (ordering, align) = (ordering(cx, op, store.ordering(cx)), alignment(cx, op, ",")?);
        Ok(format!("store{flags} {}{ordering}{align}", self.typed_list(operands)))
    }
}
