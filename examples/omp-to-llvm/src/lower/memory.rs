//! The `llvm` dialect, whose ops are each one instruction.

use opgen_runtime::Result;
use opgen_runtime::dialects::omp::DeclareReductionOp;

use super::{Lowering, types};
use crate::ll;
use crate::llvm::{
    AllocaOp, AtomicOrdering, AtomicRMWOp, GEPOp, Index, LoadOp, NoWrapFlags, StoreOp,
};

impl Lowering<'_> {
    pub(super) fn alloca(&mut self, op: AllocaOp) -> Result<ll::Value> {
        let cx = self.cx;
        let (address, count) = (self.type_of(op.res(cx))?, self.value(op.array_size(cx))?);
        let element = types::lower(cx, op.elem_type(cx), op.location(cx))?;
        let allocation = format!("{element}, {count}{}", alignment(op.alignment(cx)));
        // A private copy ends with its construct, so a construct in a loop can use the same again.
        let declaration = op.parent_as::<DeclareReductionOp>(cx);
        let is_private_copy = declaration.map(|it| it.alloc_region(cx)) == op.parent_region(cx);
        Ok(if is_private_copy && count.is_constant() {
            self.f.slot(allocation)
        } else {
            self.f.compute(address, format_args!("alloca {allocation}"))
        })
    }

    pub(super) fn element_address(&mut self, op: GEPOp) -> Result<ll::Value> {
        let cx = self.cx;
        let mut operands = vec![self.value(op.base(cx))?];
        for index in op.indices(cx) {
            operands.push(match index {
                Index::Constant(constant) => ll::i32(constant),
                Index::Dynamic(value) => self.value(value)?,
            });
        }
        let flags = [
            (NoWrapFlags::INBOUNDS, " inbounds"),
            (NoWrapFlags::NUSW, " nusw"),
            (NoWrapFlags::NUW, " nuw"),
        ];
        let flags =
            flags.map(|(flag, word)| when(op.no_wrap_flags(cx).contains(flag), word)).concat();
        let element = types::lower(cx, op.elem_type(cx), op.location(cx))?;
        let instruction = format!("getelementptr{flags} {element}, {}", ll::list(operands));
        Ok(self.f.compute(self.type_of(op.res(cx))?, instruction))
    }

    pub(super) fn load(&mut self, op: LoadOp) -> Result<ll::Value> {
        let cx = self.cx;
        let (ty, address) = (self.type_of(op.res(cx))?, self.value(op.addr(cx))?);
        let kind = kind(op.ordering(cx), op.volatile(cx));
        let how = synchronization(op.syncscope(cx), op.ordering(cx)) + &alignment(op.alignment(cx));
        Ok(self.f.compute(ty.clone(), format_args!("load{kind} {ty}, {address}{how}")))
    }

    pub(super) fn store(&mut self, op: StoreOp) -> Result {
        let cx = self.cx;
        let (value, address) = (self.value(op.value(cx))?, self.value(op.addr(cx))?);
        let kind = kind(op.ordering(cx), op.volatile(cx));
        let how = synchronization(op.syncscope(cx), op.ordering(cx)) + &alignment(op.alignment(cx));
        self.f.perform(format_args!("store{kind} {value}, {address}{how}"));
        Ok(())
    }

    pub(super) fn atomic_update(&mut self, op: AtomicRMWOp) -> Result<ll::Value> {
        let cx = self.cx;
        let (value, address) = (self.value(op.val(cx))?, self.value(op.ptr(cx))?);
        let volatile = when(op.volatile(cx), " volatile");
        // MLIR writes `_and`, `_or` and `_xor`.
        let operation = op.bin_op(cx).to_string();
        let operation = operation.trim_start_matches('_');
        let how = synchronization(op.syncscope(cx), op.ordering(cx)) + &alignment(op.alignment(cx));
        let instruction = format!("atomicrmw{volatile} {operation} {address}, {value}{how}");
        Ok(self.f.compute(value.ty, instruction))
    }
}

fn when(condition: bool, word: &str) -> &str {
    if condition { word } else { "" }
}

fn kind(ordering: AtomicOrdering, is_volatile: bool) -> String {
    [when(ordering != AtomicOrdering::NotAtomic, " atomic"), when(is_volatile, " volatile")]
        .concat()
}

fn synchronization(scope: Option<&str>, ordering: AtomicOrdering) -> String {
    match (scope, ordering) {
        (_, AtomicOrdering::NotAtomic) => String::new(),
        (Some(scope), _) => format!(" syncscope({}) {ordering}", ll::quoted(scope)),
        (None, _) => format!(" {ordering}"),
    }
}

fn alignment(bytes: Option<i64>) -> String {
    bytes.map_or_else(String::new, |bytes| format!(", align {bytes}"))
}
