//! From `cf`.

use std::collections::HashSet;

use super::{LlvmLowering, LowerToLlvm, library, pass_on_attributes};
use crate::attributes::{FlatSymbolRefAttr, StringAttr};
use crate::conversion::Converted;
use crate::dialects::llvm::{LLVMFuncOp, LLVMPointerType, Linkage};
use crate::dialects::{cf, llvm};
use crate::rewrite::{Match, Rewriter};
use crate::{InsertionPoint, Operation, Type, Value};

impl LowerToLlvm for cf::CfDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        lowering.add(branch);
        lowering.add(conditional_branch);
        lowering.add(switch);
        if lowering.can_declare() {
            lowering.add(assertion);
        }
    }
}

fn replace(rw: &mut Rewriter<'_>, old: Operation, new: Operation) -> Match {
    pass_on_attributes(rw, old, new);
    rw.erase(old)
}

fn branch(op: cf::BranchOp, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    convert_successors(*op, new, rw)?;
    let (operands, target) = (op.dest_operands(rw).to_vec(), op.dest(rw));
    let branch = llvm::BrOp::build(rw, &operands, target)?;
    replace(rw, *op, *branch)
}

fn conditional_branch(op: cf::CondBranchOp, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    convert_successors(*op, new, rw)?;
    let (condition, yes, no) = (op.condition(rw), op.true_dest(rw), op.false_dest(rw));
    let (to_yes, to_no) = (op.true_dest_operands(rw).to_vec(), op.false_dest_operands(rw).to_vec());
    let branch = llvm::CondBrOp::build(rw, condition, &to_yes, &to_no, yes, no)?;
    let weights = op.branch_weights(rw).map(<[_]>::to_vec);
    branch.set_branch_weights(rw, weights.as_deref());
    replace(rw, *op, *branch)
}

fn switch(op: cf::SwitchOp, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    let flag = new[op.flag(rw)];
    convert_successors(*op, new, rw)?;
    let (default, to_default) = (op.default_destination(rw), op.default_operands(rw).to_vec());
    // LLVM refuses a value that comes twice, and only its first case can be taken.
    let mut seen = HashSet::new();
    let first = op.cases(rw).filter(|case| seen.insert(case.value));
    let cases: Vec<_> = first.map(|it| (it.value, it.destination, it.operands.to_vec())).collect();
    let cases = Vec::from_iter(cases.iter().map(|&(value, destination, ref operands)| {
        llvm::SwitchCase { value, destination, operands }
    }));
    let switch = llvm::SwitchOp::build_with_cases(rw, flag, (default, &to_default), &cases)?;
    replace(rw, *op, *switch)
}

/// This also converts what `op` passes to them.
fn convert_successors(op: Operation, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    op.successors(rw)
        .to_vec()
        .into_iter()
        .try_for_each(|block| new.types().convert_block(rw, block))
}

/// The test is in a function of its own, so that the op may be in a region that has only one block.
fn assertion(op: cf::AssertOp, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    let (module, start) = library::room_for_symbol(rw, *op)?;
    let (name, text) = (module.fresh_symbol_name(rw, "assert_msg"), format!("{}\0", op.msg(rw)));
    let ty = llvm::LLVMArrayType::new(rw, Type::integer(rw, 8), text.len() as u64);
    let global = llvm::GlobalOp::build(&mut rw.nested(start), *ty, &name, Linkage::Private)?;
    let text = StringAttr::new(rw, &text);
    global.set_constant(rw, true);
    global.set_value(rw, Some(text.into()));

    let (pointer, name) = (*LLVMPointerType::generic(rw), FlatSymbolRefAttr::new(rw, &name));
    let arguments = [new[op.arg(rw)], llvm::AddressOfOp::build(rw, pointer, name)?.res(rw)];
    library::call_own(rw, *op, "__opgen_assert", &arguments, None, |rw, function, x| {
        let body = function.body(rw);
        let [holds, fails] = [(); 2].map(|()| rw.add_block(body, &[]));
        llvm::CondBrOp::build(rw, x[0], &[], &[], holds, fails)?;
        llvm::ReturnOp::build(&mut rw.nested(InsertionPoint::End(holds)), None)?;

        rw.set_insertion_point(InsertionPoint::End(fails));
        let (every_stream, int) =
            (llvm::ZeroOp::build(rw, pointer)?.res(rw), Type::integer(rw, 32));
        call_libc(rw, *op, "puts", &[x[1]], Some(int))?;
        // `abort` drops what is still in a buffer, which for a pipe is the message.
        call_libc(rw, *op, "fflush", &[every_stream], Some(int))?;
        call_libc(rw, *op, "abort", &[], None)?;
        llvm::UnreachableOp::build(rw)?;
        Ok(())
    })?;
    rw.erase(op)
}

/// The result is not used, so the program may have declared the function with any.
fn call_libc(
    rw: &mut Rewriter<'_>,
    at: Operation,
    name: &str,
    arguments: &[Value],
    usual: Option<Type>,
) -> Match {
    let known = library::module_of(rw, at)?
        .0
        .lookup_symbol(rw, name)
        .and_then(|it| it.cast::<LLVMFuncOp>(rw));
    let result = known.map_or(usual, |known| known.function_type(rw).result_type(rw));
    library::call_function(rw, at, name, arguments, result)?;
    Ok(())
}
