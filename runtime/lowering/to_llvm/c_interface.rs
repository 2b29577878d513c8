//! `llvm.emit_c_interface`: a twin of a function, `_mlir_ciface_NAME`, that C can call or define.
//!
//! The twin takes a pointer to each memref's descriptor. A result that is a struct is stored through a pointer, which
//! comes first.

use super::convention::{Passing, Signature, listed, set_listed, take};
use super::func::describe;
use crate::attributes::DictionaryAttr;
use crate::dialects::func::FuncOp;
use crate::dialects::llvm::{
    AllocaOp, CallOp, ConstantOp, LLVMFuncOp, LLVMFunctionType, LLVMPointerType, LLVMStructType,
    LLVMVoidType, Linkage, LoadOp, ReturnOp, StoreOp,
};
use crate::rewrite::{Match, Rewriter, require};
use crate::{Context, InsertionPoint, Location, Type, Value};

/// Adds the twin of `function`, which was `old`. Whichever of the two has no body gets one that calls the other.
pub(super) fn add(
    rw: &mut Rewriter<'_>,
    old: FuncOp,
    function: LLVMFuncOp,
    signature: &Signature,
) -> Match {
    require(!signature.lowered.var_arg(rw), "a variadic function cannot have a C interface")?;
    require(function.nearest_symbol_table(rw).is_some(), "it is in no symbol table")?;
    let (pointer, result) = (*LLVMPointerType::generic(rw), signature.lowered.return_type(rw));
    let stored = result.is::<LLVMStructType>(rw).then_some(result);
    let mut params = Vec::from_iter(stored.map(|_| pointer));
    for input in &signature.inputs {
        if let Passing::Plain(types) = input { params.extend(types) } else { params.push(pointer) }
    }
    let ty = LLVMFunctionType::new(
        rw,
        if stored.is_some() { *LLVMVoidType::new(rw) } else { result },
        &params,
        false,
    );

    let rw = &mut rw.nested(InsertionPoint::After(*function));
    if function.subprogram(rw).is_some() {
        // Two functions cannot share one.
        rw.set_location(Location::UNKNOWN);
    }
    let name = format!("_mlir_ciface_{}", function.sym_name(rw));
    let twin = LLVMFuncOp::build(rw, &name, ty)?;
    describe(rw, old, twin)?;
    twin.set_linkage(rw, Linkage::External);
    twin.set_memory_effects(rw, None);
    describe_parameters(rw, function, twin, signature, stored.is_some());

    let is_defined = !function.body(rw).is_empty(rw);
    let caller = if is_defined { twin } else { function };
    let (body, params) = (caller.body(rw), caller.function_type(rw).params(rw));
    let entry = rw.add_block(body, &params);
    rw.set_insertion_point(InsertionPoint::End(entry));
    let parameters = entry.arguments(rw).to_vec();
    let returned = if is_defined {
        from_c(rw, function, signature, stored.is_some(), &parameters)?
    } else {
        function.set_linkage(rw, Linkage::Private);
        to_c(rw, twin, signature, stored, &parameters)?
    };
    ReturnOp::build(rw, returned)?;
    Ok(())
}

/// What is said of a memref is not true of a pointer to its descriptor, so only the others keep their attributes.
fn describe_parameters(
    cx: &mut Context,
    function: LLVMFuncOp,
    twin: LLVMFuncOp,
    signature: &Signature,
    stores: bool,
) {
    let (none, mut theirs) =
        (DictionaryAttr::new(cx, &[]), listed(cx, *function, "arg_attrs").into_iter());
    let mut ours = Vec::from_iter(stores.then_some(none));
    for input in &signature.inputs {
        let own: Vec<_> = theirs.by_ref().take(input.parameter_types(cx).len()).collect();
        if let Passing::Plain(_) = input { ours.extend(own) } else { ours.push(none) }
    }
    set_listed(cx, *twin, "arg_attrs", &ours);
    if !stores {
        set_listed(cx, *twin, "res_attrs", &listed(cx, *function, "res_attrs"));
    }
}

fn call(rw: &mut Rewriter<'_>, callee: LLVMFuncOp, arguments: &[Value]) -> Match<Option<Value>> {
    let (name, ty, convention) =
        (callee.sym_name(rw).to_owned(), callee.function_type(rw), callee.c_conv(rw));
    let call = CallOp::build_direct(rw, &name, ty, arguments)?;
    call.set_c_conv(rw, convention);
    Ok(call.result(rw))
}

fn from_c(
    rw: &mut Rewriter<'_>,
    function: LLVMFuncOp,
    signature: &Signature,
    stores: bool,
    mut parameters: &[Value],
) -> Match<Option<Value>> {
    let (place, mut values) = (take(&mut parameters, stores.into())?, Vec::new());
    for input in &signature.inputs {
        let own = take(&mut parameters, input.count())?;
        match *input {
            Passing::Descriptor { ty, .. } => values.push(LoadOp::build(rw, ty, own[0])?.res(rw)),
            _ => values.extend(own),
        }
    }
    let arguments = signature.arguments(rw, &values)?;
    match (call(rw, function, &arguments)?, place) {
        (Some(result), &[place]) => Ok(StoreOp::build(rw, result, place).map(|_| None)?),
        (result, _) => Ok(result),
    }
}

fn to_c(
    rw: &mut Rewriter<'_>,
    twin: LLVMFuncOp,
    signature: &Signature,
    stored: Option<Type>,
    parameters: &[Value],
) -> Match<Option<Value>> {
    let mut arguments = Vec::from_iter(stored.map(|ty| slot(rw, ty)).transpose()?);
    for (input, values) in signature.inputs.iter().zip(signature.received(rw, parameters)?) {
        if let Passing::Descriptor { ty, .. } = *input {
            let place = slot(rw, ty)?;
            StoreOp::build(rw, values[0], place)?;
            arguments.push(place);
        } else {
            arguments.extend(values);
        }
    }
    let result = call(rw, twin, &arguments)?;
    let Some(ty) = stored else { return Ok(result) };
    Ok(Some(LoadOp::build(rw, ty, arguments[0])?.res(rw)))
}

fn slot(rw: &mut Rewriter<'_>, ty: Type) -> Match<Value> {
    let (pointer, count) = (*LLVMPointerType::generic(rw), Type::integer(rw, 32));
    let one = ConstantOp::integer(rw, count, 1)?;
    Ok(AllocaOp::build(rw, pointer, one, ty)?.res(rw))
}
