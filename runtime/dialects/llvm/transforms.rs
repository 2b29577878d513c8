//! What the inliner and constant propagation need to know of LLVM's functions and branches.

use super::{
    BlockTagOp, BrOp, CallIntrinsicOp, CallOp, CondBrOp, IndirectBrOp, LLVMFuncOp, Linkage,
    LlvmDialect, SwitchOp, TailCallKind, slots,
};
use crate::attributes::{ArrayAttr, BoolAttr, IntegerAttr, StringAttr};
use crate::dataflow::{ConstantBranch, Destination, OpaqueCallable};
use crate::dialects::by_value::copies_an_argument;
use crate::interfaces::CallOpInterface;
use crate::passes::Inlining;
use crate::rewrite::{Constants, Match, Rewriter};
use crate::{Block, Context, Operation, Value};

pub(super) fn attach(cx: &mut Context) {
    cx.attach::<dyn OpaqueCallable, LLVMFuncOp>();
    cx.attach::<dyn ConstantBranch, CondBrOp>();
    cx.attach::<dyn ConstantBranch, SwitchOp>();
    slots::attach(cx);
}

/// What a function may have that says nothing of how its body runs.
const NEUTRAL: &[&str] = &[
    "CConv",
    "alignment",
    "always_inline",
    "arg_attrs",
    "comdat",
    "convergent",
    "dso_local",
    "frame_pointer",
    "function_entry_count",
    "function_type",
    "inline_hint",
    "linkage",
    "memory_effects",
    "no_unwind",
    "res_attrs",
    "section",
    "sym_name",
    "sym_visibility",
    "unnamed_addr",
    "uwtable_kind",
    "visibility_",
    "will_return",
];

/// What a caller may have that would change the results of code that is moved into it.
const ABOUT_FLOATS: [&str; 6] = [
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "fp_contract",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
];

/// Metadata that holds within one run of a function, and that a copy would need its own of.
const SCOPED: [&str; 4] = ["access_groups", "alias_scopes", "noalias_scopes", "scope"];

impl Inlining for LlvmDialect {
    fn can_inline_call(cx: &Context, call: Operation, callee: Operation) -> bool {
        let (Some(call), Some(callee)) = (call.cast::<CallOp>(cx), callee.cast::<LLVMFuncOp>(cx))
        else {
            return false;
        };
        let caller = call.ancestor_as::<LLVMFuncOp>(cx);
        let mut own = callee.attributes(cx).map(|entry| (entry.name.as_str(cx), entry.value));
        !call.no_inline(cx)
            && call.tail_call_kind(cx) != TailCallKind::MustTail
            && call.op_bundle_operands(cx).is_empty()
            && !callee.no_inline(cx)
            && callee.subprogram(cx).is_none()
            && ABOUT_FLOATS.iter().all(|name| {
                let imposed = caller.and_then(|caller| caller.attribute(cx, name));
                imposed.is_none() || imposed == callee.attribute(cx, name)
            })
            && own.all(|(name, value)| {
                NEUTRAL.contains(&name)
                    || name.contains('.')
                    || caller.is_some_and(|caller| caller.attribute(cx, name) == Some(value))
            })
    }

    fn can_inline_op(cx: &Context, op: Operation) -> bool {
        // A tail call promises to leave its function's stack alone, and the caller's may reach it.
        let depends_on_frame = |call: CallOp| {
            matches!(call.tail_call_kind(cx), TailCallKind::Tail | TailCallKind::MustTail)
                || call.resolve_callee(cx).is_some_and(|callee| returns_twice(cx, callee))
        };
        SCOPED.iter().all(|name| op.attribute(cx, name).is_none())
            && !op.is::<CallIntrinsicOp>(cx)
            // The address of a block is that of the original, and not of a copy.
            && !op.is::<BlockTagOp>(cx)
            && !op.is::<IndirectBrOp>(cx)
            && !op.cast(cx).is_some_and(depends_on_frame)
    }

    fn build_branch(rw: &mut Rewriter<'_>, destination: Block, values: &[Value]) -> Match {
        BrOp::build(rw, values, destination)?;
        Ok(())
    }
}

fn returns_twice(cx: &Context, function: Operation) -> bool {
    let passed = function.attribute(cx, LLVMFuncOp::PASSTHROUGH_ATTR).and_then(|it| it.cast(cx));
    let wanted = *StringAttr::new(cx, "returns_twice");
    passed.is_some_and(|passed: ArrayAttr| passed.values(cx).contains(&wanted))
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
