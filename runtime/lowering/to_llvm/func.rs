//! From `func`.

use smallvec::SmallVec;

use super::convention::{Convention, Passing, Signature};
use super::{LlvmLowering, LowerToLlvm, c_interface, pass_on_attributes};
use crate::conversion::{Converted, TypeConverter, cast};
use crate::dialects::llvm::{LLVMFuncOp, LinkageAttr, MemoryEffectsAttr, ModRefInfo};
use crate::dialects::{func, llvm};
use crate::rewrite::{Match, Rewriter, require};
use crate::types::FunctionType;
use crate::{Block, Cache, Context, InsertionPoint, Operation, Value};

impl LowerToLlvm for func::FuncDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        let (bare, known) = (lowering.options().bare_pointers, Cache::default());
        lowering
            .add(move |op: func::FuncOp, new, rw| function(op, new, rw, bare))
            .named("function");
        lowering
            .add(move |op: func::ReturnOp, new, rw| return_values(op, new, rw, bare))
            .named("return_values");
        lowering
            .add(move |op: func::CallOp, new, rw| direct_call(op, new, rw, bare, &known))
            .named("direct_call");
        lowering
            .add(move |op: func::CallIndirectOp, new, rw| indirect_call(op, new, rw, bare))
            .named("indirect_call");
        lowering
            .add(move |op: func::ConstantOp, new, rw| address(op, new, rw, bare))
            .named("address");
        // It cannot name an `llvm.func`, so it may stay only where its function does.
        let types = lowering.types.clone();
        lowering.target.op_legal_if(func::ConstantOp::NAME, move |cx, op| {
            let constant = op.cast::<func::ConstantOp>(cx);
            constant.is_none_or(|constant| signature_at(cx, &types, constant, bare).is_err())
        });
    }
}

fn function(op: func::FuncOp, new: &Converted<'_>, rw: &mut Rewriter<'_>, bare: bool) -> Match {
    let (types, name) = (new.types(), op.sym_name(rw).to_owned());
    let convention = Convention::of(rw, Some(*op), bare);
    let signature = Signature::of(rw, types, op.function_type(rw), convention)?;
    op.remove_attribute(rw, "sym_name");
    let lowered = LLVMFuncOp::build(rw, &name, signature.lowered)?;
    describe(rw, op, lowered)?;
    signature.pass_on_attributes(rw, types, *op, *lowered)?;

    let body = lowered.body(rw);
    op.body(rw).move_blocks_into(rw, body);
    if let Some((&entry, others)) = body.blocks(rw).to_vec().split_first() {
        receive(&mut rw.nested(InsertionPoint::Start(entry)), entry, &signature)?;
        // The others are converted with the branches to them. Calls rely on the signature alone, so dead code whose
        // types LLVM lacks must not hold the function back.
        for &block in others {
            if block.uses(rw).is_empty() && types.convert_all(rw, block.argument_types(rw)).is_ok()
            {
                types.convert_block(rw, block)?;
            }
        }
    }
    if op.attribute(rw, "llvm.emit_c_interface").is_some() && !convention.is_bare {
        c_interface::add(rw, op, lowered, &signature)?;
    }
    rw.erase(op)
}

/// Gives `new` the attributes of `old`, among which are some that only say what `new` should be.
pub(super) fn describe(cx: &mut Context, old: func::FuncOp, new: LLVMFuncOp) -> Match {
    pass_on_attributes(cx, *old, *new);
    let visibility = old.sym_visibility(cx).map(str::to_owned);
    new.set_sym_visibility(cx, visibility.as_deref());
    if old.no_inline(cx) {
        new.set_no_inline(cx, true);
    }
    new.remove_attribute(cx, "func.varargs");
    if let Some(linkage) = new.remove_attribute(cx, "llvm.linkage") {
        let linkage: LinkageAttr =
            linkage.cast(cx).ok_or("'llvm.linkage' is no '#llvm.linkage'")?;
        new.set_linkage(cx, linkage.value(cx));
    }
    if new.remove_attribute(cx, "llvm.readnone").is_some() {
        let none = ModRefInfo::NoModRef;
        new.set_memory_effects(
            cx,
            Some(MemoryEffectsAttr::new(cx, none, none, none, none, none, none)),
        );
    }
    Ok(())
}

/// Gives `entry` the parameters of `signature`, and puts its old arguments together from them.
fn receive(rw: &mut Rewriter<'_>, entry: Block, signature: &Signature) -> Match {
    let old = entry.arguments(rw).to_vec();
    let stays = |(input, value): (&Passing, &Value)| matches!(input, Passing::Plain(types) if *types == [value.ty(rw)]);
    if signature.inputs.iter().zip(&old).all(stays) {
        return Ok(());
    }
    let mut parameters = Vec::new();
    for (input, argument) in signature.inputs.iter().zip(&old) {
        let location = argument.location(rw);
        parameters.extend(
            input.parameter_types(rw).into_iter().map(|ty| entry.add_argument(rw, ty, location)),
        );
    }
    for (argument, values) in old.iter().zip(signature.received(rw, &parameters)?) {
        let ty = argument.ty(rw);
        let stand_in = cast(rw, &values, ty);
        argument.replace_all_uses_with(rw, stand_in);
    }
    entry.retain_arguments(rw, |index| index >= old.len());
    Ok(())
}

fn return_values(
    op: func::ReturnOp,
    new: &Converted<'_>,
    rw: &mut Rewriter<'_>,
    bare: bool,
) -> Match {
    let function = op.parent_op(rw).filter(|parent| !parent.is::<func::FuncOp>(rw));
    require(function.is_some(), "its function is not converted")?;
    let ty = FunctionType::new(rw, &[], &op.operand_types(rw).collect::<Vec<_>>());
    let returned = Signature::of(rw, new.types(), ty, Convention::of(rw, function, bare))?
        .returned(rw, *op, new.all())?;
    let lowered = llvm::ReturnOp::build(rw, returned)?;
    rw.replace_keeping_attributes(op, lowered)
}

/// The signatures of the calls so far. Threads share it, so it holds no handle of an op.
type Signatures = Cache<(FunctionType, Convention), Match<Signature>>;

fn direct_call(
    op: func::CallOp,
    new: &Converted<'_>,
    rw: &mut Rewriter<'_>,
    bare: bool,
    known: &Signatures,
) -> Match {
    let (name, callee) = (op.callee(rw).value(rw).to_owned(), op.resolve_symbol(rw, op.callee(rw)));
    let types: SmallVec<[_; 8]> = op.operand_types(rw).chain(op.result_types(rw)).collect();
    let (inputs, results) = types.split_at(op.operands(rw).len());
    let (ty, convention) =
        (FunctionType::new(rw, inputs, results), Convention::of(rw, callee, bare));
    let signature = known
        .get_or_insert_with((ty, convention), || Signature::of(rw, new.types(), ty, convention));
    let signature = signature.as_ref().map_err(Clone::clone)?;
    let arguments = signature.arguments(rw, new.all())?;
    let call = llvm::CallOp::build_direct(rw, &name, signature.lowered, &arguments)?;
    if let Some(convention) = callee.and_then(|callee| callee.attribute(rw, "CConv")) {
        call.set_attribute(rw, "CConv", convention);
    }
    let no_inline = op.no_inline(rw);
    call.set_no_inline(rw, no_inline);
    finish_call(*op, call, signature, new, rw)
}

fn indirect_call(
    op: func::CallIndirectOp,
    new: &Converted<'_>,
    rw: &mut Rewriter<'_>,
    bare: bool,
) -> Match {
    let signature =
        Signature::of(rw, new.types(), op.callee_type(rw), Convention::of(rw, None, bare))?;
    let (&address, values) = new.all().split_first().ok_or("its callee becomes nothing")?;
    let arguments = signature.arguments(rw, values)?;
    let call = llvm::CallOp::build_indirect(rw, address, signature.lowered, &arguments)?;
    finish_call(*op, call, &signature, new, rw)
}

fn finish_call(
    op: Operation,
    call: llvm::CallOp,
    signature: &Signature,
    new: &Converted<'_>,
    rw: &mut Rewriter<'_>,
) -> Match {
    pass_on_attributes(rw, op, *call);
    signature.pass_on_attributes(rw, new.types(), op, *call)?;
    let returned = call.result(rw);
    let results = signature.results(rw, op, returned)?;
    new.replace(rw, &results)
}

/// The signature that the function which `op` names is lowered with.
fn signature_at(
    cx: &Context,
    types: &TypeConverter,
    op: func::ConstantOp,
    bare: bool,
) -> Match<Signature> {
    let ty = op.result(cx).ty(cx).cast(cx).ok_or("it is no function")?;
    Signature::of(cx, types, ty, Convention::of(cx, op.resolve_symbol(cx, op.value(cx)), bare))
}

fn address(op: func::ConstantOp, new: &Converted<'_>, rw: &mut Rewriter<'_>, bare: bool) -> Match {
    let signature = op.result(rw).ty(rw).cast(rw).ok_or("it is no function")?;
    let own = signature_at(rw, new.types(), op, bare)?.lowered;
    let usual = Signature::of(rw, new.types(), signature, Convention::of(rw, None, bare))?.lowered;
    require(
        (own.params(rw), own.return_type(rw)) == (usual.params(rw), usual.return_type(rw)),
        "the function uses bare pointers, which a call through its address would not",
    )?;
    let (ty, name) = (new.types().convert(rw, op.result(rw).ty(rw))?, op.value(rw));
    let address = llvm::AddressOfOp::build(rw, ty, name)?;
    rw.replace_keeping_attributes(op, address)
}
