//! The functions that lowered code calls, and that a lowering therefore adds to the module.

#[cfg(feature = "func")]
use crate::dialects::func;
use crate::dialects::llvm::{CallOp, LLVMFuncOp, LLVMFunctionType, LLVMVoidType};
use crate::{Builder, Context, InsertionPoint, Operation, Result, Type, Value};

/// The symbol table around `at`, and the place for a new symbol in it.
pub(super) fn module_of(cx: &Context, at: Operation) -> Result<(Operation, InsertionPoint)> {
    let module = at.parent_op(cx).and_then(|parent| parent.nearest_symbol_table(cx));
    let place = module.and_then(|it| Some((it, it.region(cx, 0).entry_block(cx)?)));
    let (module, block) = place.ok_or_else(|| at.error(cx, "is in no symbol table"))?;
    Ok((module, InsertionPoint::Start(block)))
}

/// The place for a new symbol around `at`. There is none while functions are lowered side by side.
pub(super) fn room_for_symbol(cx: &Context, at: Operation) -> Result<(Operation, InsertionPoint)> {
    let (module, start) = module_of(cx, at)?;
    match cx.may_change(module) {
        true => Ok((module, start)),
        false => Err(at.error(cx, "needs a new symbol, which only a pass on the module can add")),
    }
}

/// Declares the function `name` in the symbol table around `at`, unless it is there with this signature.
pub fn declare_function(
    cx: &mut Context,
    at: Operation,
    name: &str,
    signature: LLVMFunctionType,
) -> Result {
    declare(cx, at, name, signature).map(drop)
}

/// Gives the function if it is new.
fn declare(
    cx: &mut Context,
    at: Operation,
    name: &str,
    signature: LLVMFunctionType,
) -> Result<Option<LLVMFuncOp>> {
    let Some(known) = module_of(cx, at)?.0.lookup_symbol(cx, name) else {
        let (module, start) = room_for_symbol(cx, at)?;
        let mut builder = Builder::at(cx, start);
        builder.set_location(module.location(&builder));
        return LLVMFuncOp::build(&mut builder, name, signature).map(Some);
    };
    if known.cast::<LLVMFuncOp>(cx).is_some_and(|known| known.function_type(cx) == signature) {
        return Ok(None);
    }
    let message = format!("needs '{name}' to be a function of type '{}'", signature.display(cx));
    Err(at.error(cx, message).with_note(cx, known.location(cx), "it is defined here"))
}

fn signature_of(cx: &Context, arguments: &[Value], result: Option<Type>) -> LLVMFunctionType {
    let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty(cx)).collect();
    LLVMFunctionType::new(cx, result.unwrap_or_else(|| *LLVMVoidType::new(cx)), &parameters, false)
}

/// Builds a call of the function `name`, which is [declared](declare_function) around `at` if need be.
///
/// If the program has it as a `func.func` of the same types, this is a `func.call`, and is lowered with that.
pub fn call_function(
    b: &mut Builder<'_>,
    at: Operation,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
) -> Result<Operation> {
    let signature = signature_of(b, arguments, result);
    #[cfg(feature = "func")]
    if let Some(known) = module_of(b, at)?.0.lookup_symbol(b, name)
        && let Some(ty) = known.cast::<func::FuncOp>(b).map(|known| known.function_type(b))
        && (ty.inputs(b), ty.results(b)) == (&signature.params(b), result.as_slice())
    {
        let name = crate::attributes::FlatSymbolRefAttr::new(b, name);
        return Ok(*func::CallOp::build(b, result.as_slice(), name, arguments)?);
    }
    declare(b, at, name, signature)?;
    Ok(*CallOp::build_direct(b, name, signature, arguments)?)
}

/// Calls the private function `name`. The first time, `define` builds its body from its parameters.
#[cfg(any(feature = "cf", feature = "math", feature = "memref"))]
pub(super) fn call_own(
    b: &mut Builder<'_>,
    at: Operation,
    name: &str,
    arguments: &[Value],
    result: Option<Type>,
    define: impl FnOnce(&mut Builder<'_>, LLVMFuncOp, &[Value]) -> crate::rewrite::Match,
) -> crate::rewrite::Match<Operation> {
    let signature = signature_of(b, arguments, result);
    if let Some(function) = declare(b, at, name, signature)? {
        function.set_linkage(b, crate::dialects::llvm::Linkage::Private);
        let mut inside = Builder::new(b);
        let (body, params) = (function.body(&inside), signature.params(&inside));
        let entry = inside.add_block(body, &params);
        inside.set_insertion_point(InsertionPoint::End(entry));
        let parameters = entry.arguments(&inside).to_vec();
        define(&mut inside, function, &parameters)?;
    }
    Ok(*CallOp::build_direct(b, name, signature, arguments)?)
}
