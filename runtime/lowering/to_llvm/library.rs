//! Functions that a lowering adds to the module.

use crate::dialects::llvm::{CallOp, LLVMFuncOp, LLVMFunctionType, LLVMVoidType, Linkage};
use crate::rewrite::{Match, Rewriter, require};
use crate::{InsertionPoint, Location, Operation, Type, Value};

/// The symbol table around `op`, and the place for a new symbol in it.
pub(super) fn module_of(rw: &Rewriter<'_>, op: Operation) -> Match<(Operation, InsertionPoint)> {
    let module = op.nearest_symbol_table(rw).ok_or("it is in no symbol table")?;
    let block = module.region(rw, 0).entry_block(rw).ok_or("its symbol table has no block")?;
    Ok((module, InsertionPoint::Start(block)))
}

/// Calls the private function `name`. The first time, `define` builds its body from its parameters.
pub(super) fn call_own(
    rw: &mut Rewriter<'_>,
    at: Operation,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
    define: impl FnOnce(&mut Rewriter<'_>, LLVMFuncOp, &[Value]) -> Match,
) -> Match<Operation> {
    let params: Vec<_> = arguments.iter().map(|argument| argument.ty(rw)).collect();
    let signature =
        LLVMFunctionType::new(rw, result.unwrap_or_else(|| *LLVMVoidType::new(rw)), &params, false);
    let (module, start) = module_of(rw, at)?;
    if let Some(known) = module.lookup_symbol(rw, name) {
        let is_ours =
            known.cast::<LLVMFuncOp>(rw).is_some_and(|it| it.function_type(rw) == signature);
        require(is_ours, "something else has the name of the function that it needs")?;
    } else {
        let rw = &mut rw.nested(start);
        rw.set_location(Location::UNKNOWN);
        let (function, entry) = LLVMFuncOp::build_with_body(rw, name, signature)?;
        function.set_linkage(rw, Linkage::Private);
        rw.set_insertion_point(InsertionPoint::End(entry));
        let parameters = entry.arguments(rw).to_vec();
        define(rw, function, &parameters)?;
    }
    Ok(*CallOp::build_direct(rw, name, signature, arguments)?)
}
