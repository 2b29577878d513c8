//! The `func` dialect.

use opgen_runtime::attributes::DictionaryAttr;
use opgen_runtime::dialects::func::{CallIndirectOp, CallOp, FuncOp};
use opgen_runtime::interfaces::Visibility;
use opgen_runtime::{Context, Operation, Result, Type, Value};

use super::{Lowering, types, unsupported_part};
use crate::ll;

pub fn function(cx: &Context, module: &mut ll::Module, op: FuncOp) -> Result {
    refuse_annotations(cx, *op, [op.arg_attrs(cx), op.res_attrs(cx)])?;
    let lower = |list: &[Type]| -> Result<Vec<_>> {
        list.iter().map(|&ty| types::lower(cx, ty, op.location(cx))).collect()
    };
    let (name, signature) = (op.sym_name(cx), op.function_type(cx));
    let (inputs, results) = (lower(signature.inputs(cx))?, lower(signature.results(cx))?);
    if op.body(cx).is_empty(cx) {
        module.declare(name, &inputs, &ll::Type::returning(&results));
        return Ok(());
    }

    let mut f = ll::Function::new(name.into(), &inputs, ll::Type::returning(&results));
    f.is_internal = op.symbol_visibility(cx) != Visibility::Public;
    f.is_never_inlined = op.no_inline(cx);
    let arguments = f.parameters.clone();
    let mut lowering = Lowering::new(cx, module, f);
    let results = lowering.inline(op.body(cx), &arguments, &results)?;
    lowering.finish(&results);
    Ok(())
}

/// The attributes of arguments and results, such as `llvm.signext`, can change how they are passed.
fn refuse_annotations(
    cx: &Context,
    op: Operation,
    lists: [Option<Vec<DictionaryAttr>>; 2],
) -> Result {
    let mut annotations = lists.into_iter().flatten().flatten().flat_map(|list| list.entries(cx));
    let Some(first) = annotations.next() else { return Ok(()) };
    Err(unsupported_part(cx, op, format_args!("the attribute '{}'", first.name.as_str(cx))))
}

impl Lowering<'_> {
    pub(super) fn call(&mut self, op: CallOp) -> Result<Vec<ll::Value>> {
        let cx = self.cx;
        refuse_annotations(cx, *op, [op.arg_attrs(cx), op.res_attrs(cx)])?;
        if op.no_inline(cx) {
            return Err(unsupported_part(cx, *op, "the attribute 'no_inline'"));
        }
        let callee = ll::Value::global(op.callee(cx).value(cx));
        self.call_address(&callee, op.operands(cx), op.results(cx))
    }

    pub(super) fn call_indirect(&mut self, op: CallIndirectOp) -> Result<Vec<ll::Value>> {
        let cx = self.cx;
        refuse_annotations(cx, *op, [op.arg_attrs(cx), op.res_attrs(cx)])?;
        self.call_address(&self.value(op.callee(cx))?, op.callee_operands(cx), op.results(cx))
    }

    fn call_address(
        &mut self,
        callee: &ll::Value,
        arguments: &[Value],
        results: &[Value],
    ) -> Result<Vec<ll::Value>> {
        let result = ll::Type::returning(&self.types_of(results)?);
        let returned = self.f.call("", result, callee, &self.values(arguments)?);
        Ok(self.f.unpack(returned))
    }
}
