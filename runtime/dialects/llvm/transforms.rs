//! What the generic passes need to know of LLVM's functions, branches and intrinsics.

use super::{
    AddressOfOp, BlockTagOp, CallIntrinsicOp, CallOp, CondBrOp, EhTypeidForOp, GlobalOp,
    InlineAsmOp, LLVMFuncOp, LifetimeEndOp, LifetimeStartOp, Linkage, SwitchOp, TailCallKind,
    ThreadlocalAddressOp, slots,
};
use crate::Context;
use crate::attributes::{BoolAttr, IntegerAttr};
use crate::dataflow::{ConstantBranch, Destination, OpaqueCallable};
use crate::dialects::attach::implement;
use crate::dialects::by_value::copies_an_argument;
use crate::interfaces::{MemoryEffectOpInterface, SymbolOpInterface, Visibility};
use crate::rewrite::{Constants, FixedOperands, NamesBlock};

pub(super) fn attach(cx: &mut Context) {
    cx.attach::<dyn OpaqueCallable, LLVMFuncOp>();
    cx.attach::<dyn OpaqueCallable, CallOp>();
    cx.attach::<dyn ConstantBranch, CondBrOp>();
    cx.attach::<dyn ConstantBranch, SwitchOp>();
    cx.attach::<dyn MemoryEffectOpInterface, AddressOfOp>();
    attach_fixed(cx);
    cx.attach::<dyn FixedOperands, CallOp>();
    cx.attach::<dyn NamesBlock, BlockTagOp>();
    slots::attach(cx);
}

impl NamesBlock for BlockTagOp {}

// LLVM may want a constant, a global or an `alloca` there.
implement! {
    fn attach_fixed: impl FixedOperands for [
        CallIntrinsicOp, EhTypeidForOp, InlineAsmOp, LifetimeEndOp, LifetimeStartOp, ThreadlocalAddressOp
    ] {}
}

impl FixedOperands for CallOp {
    fn has_fixed_operands(&self, cx: &Context) -> bool {
        self.is_of_intrinsic(cx)
    }
}

impl SymbolOpInterface for GlobalOp {
    /// The linker reads an array that it appends to, such as `llvm.used`.
    fn can_discard_on_use_empty(&self, cx: &Context) -> bool {
        self.symbol_visibility(cx) != Visibility::Public && self.linkage(cx) != Linkage::Appending
    }
}

impl OpaqueCallable for CallOp {
    fn is_opaque(&self, cx: &Context) -> bool {
        self.tail_call_kind(cx) == TailCallKind::MustTail
    }
}

impl OpaqueCallable for LLVMFuncOp {
    fn is_opaque(&self, cx: &Context) -> bool {
        matches!(self.linkage(cx), Linkage::Linkonce | Linkage::Weak | Linkage::ExternWeak)
            || self.function_type(cx).var_arg(cx)
            || copies_an_argument(cx, self)
    }
}

impl ConstantBranch for CondBrOp {
    fn destination(&self, cx: &Context, constants: Constants<'_>) -> Option<Destination> {
        let condition: BoolAttr = constants.cast(cx, Self::condition)?;
        Some(Destination::Successor(usize::from(!condition.value(cx))))
    }
}

impl ConstantBranch for SwitchOp {
    fn destination(&self, cx: &Context, constants: Constants<'_>) -> Option<Destination> {
        // The attribute of a constant need not have the type of its result.
        let value: IntegerAttr = constants.cast(cx, Self::value)?;
        let case = self.cases(cx).position(|case| case.value == value);
        (value.ty(cx) == self.value(cx).ty(cx))
            .then(|| Destination::Successor(case.map_or(0, |case| case + 1)))
    }
}
