//! Which of LLVM's functions mean the same inside their callers.

use super::calls::verify_location;
use super::{
    AllocaOp, BlockTagOp, BrOp, CallIntrinsicOp, CallOp, IndirectBrOp, LLVMFuncOp, LLVMPointerType,
    LandingpadOp, LlvmDialect, TailCallKind,
};
use crate::attributes::{ArrayAttr, DictionaryAttr, StringAttr};
use crate::dialects::by_value::asks_for_copy;
use crate::dialects::dlti::DataLayout;
use crate::dialects::inlined_slots::MAX_INLINED_SLOT;
use crate::interfaces::CallOpInterface;
use crate::passes::Inlining;
use crate::rewrite::{Match, Rewriter};
use crate::types::{FloatType, IntegerType};
use crate::{Block, Context, Operation, Type, Value};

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
const IMPOSED: &[&str] = &[
    "arm_locally_streaming",
    "arm_streaming",
    "arm_streaming_compatible",
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "fp_contract",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
];

/// What may choose the registers in which a function's calls pass vectors.
const ABOUT_REGISTERS: [&str; 3] = ["passthrough", "target_cpu", "target_features"];

/// What keeps a function whole, even in a caller that has the same.
const SEPARATE: [&str; 5] = ["naked", "noinline", "optnone", "presplitcoroutine", "returns_twice"];

/// Metadata that holds within one run of a function, and that a copy would need its own of.
const SCOPED: [&str; 4] = ["access_groups", "alias_scopes", "noalias_scopes", "scope"];

impl Inlining for LlvmDialect {
    fn can_inline_call(cx: &Context, call: Operation, callee: Operation) -> bool {
        let (Some(call), Some(callee)) = (call.cast::<CallOp>(cx), callee.cast::<LLVMFuncOp>(cx))
        else {
            return false;
        };
        let for_arguments = call.attribute(cx, CallOp::ARG_ATTRS_ATTR).and_then(|it| it.cast(cx));
        let mut for_arguments = (for_arguments.iter().flat_map(|all: &ArrayAttr| all.values(cx)))
            .filter_map(|own| own.cast::<DictionaryAttr>(cx))
            .flat_map(|own| own.entries(cx));
        let caller = call.ancestor_as::<LLVMFuncOp>(cx);
        let mut own = callee.attributes(cx).map(|entry| (entry.name.as_str(cx), entry.value));
        !call.no_inline(cx)
            && call.tail_call_kind(cx) != TailCallKind::MustTail
            && call.op_bundle_operands(cx).is_empty()
            && !for_arguments.any(|entry| asks_for_copy(cx, entry))
            && !callee.no_inline(cx)
            && callee.subprogram(cx).is_none()
            && !has_any(cx, *callee, &SEPARATE)
            && callee.instrument_function_entry(cx).is_none()
            && callee.instrument_function_exit(cx).is_none()
            && caller.is_none_or(|caller| leaves_alone(cx, caller, callee))
            && own.all(|(name, value)| {
                NEUTRAL.contains(&name)
                    || name.contains('.')
                    || caller.is_some_and(|caller| caller.attribute(cx, name) == Some(value))
            })
    }

    fn can_inline_op(cx: &Context, op: Operation) -> bool {
        // A tail call promises to leave its function's stack alone, and the caller's may reach it.
        let is_tail = |call: CallOp| {
            matches!(call.tail_call_kind(cx), TailCallKind::Tail | TailCallKind::MustTail)
        };
        let callee = op.interface::<dyn CallOpInterface>(cx).and_then(|it| it.resolve_callee(cx));
        let is_large = |slot: AllocaOp| {
            let size = DataLayout::at(cx, op).size(cx, slot.elem_type(cx)).unwrap_or(0);
            let count = slot.array_size(cx).constant_int(cx).map_or(u64::MAX, i64::unsigned_abs);
            size.saturating_mul(count) > MAX_INLINED_SLOT
        };
        SCOPED.iter().all(|name| op.attribute(cx, name).is_none())
            && !op.cast(cx).is_some_and(is_large)
            && !op.is::<CallIntrinsicOp>(cx)
            && !op.cast(cx).is_some_and(|call: CallOp| call.is_of_intrinsic(cx))
            // The address of a block is that of the original, and not of a copy.
            && !op.is::<BlockTagOp>(cx)
            && !op.is::<IndirectBrOp>(cx)
            && !op.cast(cx).is_some_and(is_tail)
            && !callee.is_some_and(|it| has_any(cx, it, &["noduplicate", "returns_twice"]))
    }

    fn fit_in_place(rw: &mut Rewriter<'_>, op: Operation) -> Match {
        // Between two functions with debug information, a call needs a location.
        let call = op.interface::<dyn CallOpInterface>(rw);
        let callee = call.and_then(|call| call.resolve_callee(rw)?.cast(rw));
        Ok(callee.map_or(Ok(()), |callee| verify_location(rw, op, callee))?)
    }

    fn build_branch(rw: &mut Rewriter<'_>, destination: Block, values: &[Value]) -> Match {
        BrOp::build(rw, values, destination)?;
        Ok(())
    }
}

/// Whether nothing that `caller` has would change the code of `callee`.
fn leaves_alone(cx: &Context, caller: LLVMFuncOp, callee: LLVMFuncOp) -> bool {
    let imposes = |name: &&str| {
        caller.attribute(cx, name).is_some_and(|own| Some(own) != callee.attribute(cx, name))
    };
    let is_scalar = |ty: Type| {
        ty.is::<IntegerType>(cx) || ty.is::<FloatType>(cx) || ty.is::<LLVMPointerType>(cx)
    };
    let passes_scalars = |op: Operation| {
        op.interface::<dyn CallOpInterface>(cx).is_none()
            || op.operand_types(cx).chain(op.result_types(cx)).all(is_scalar)
    };
    !IMPOSED.iter().any(imposes)
        && (!ABOUT_REGISTERS.iter().any(imposes) || callee.walk(cx).all(passes_scalars))
        && has_any(cx, *caller, &["strictfp"]) == has_any(cx, *callee, &["strictfp"])
        && exception_type(cx, callee)
            .is_none_or(|own| exception_type(cx, caller).is_none_or(|other| own == other))
}

/// The type that all landing pads of `function` have.
fn exception_type(cx: &Context, function: LLVMFuncOp) -> Option<Type> {
    let mut firsts = function.body(cx).blocks(cx).iter().filter_map(|block| block.first_op(cx));
    firsts.find_map(|op| Some(op.cast::<LandingpadOp>(cx)?.res(cx).ty(cx)))
}

/// Whether `function` passes one of these attributes through to LLVM.
fn has_any(cx: &Context, function: Operation, names: &[&str]) -> bool {
    let passed = function.attribute(cx, LLVMFuncOp::PASSTHROUGH_ATTR).and_then(|it| it.cast(cx));
    let passed = passed.iter().flat_map(|all: &ArrayAttr| all.values(cx));
    passed.filter_map(|it| it.cast::<StringAttr>(cx)).any(|it| names.contains(&it.value(cx)))
}
