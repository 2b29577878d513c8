//! Calls of a function that is known, and the constants that name one.

use super::{CallIndirectOp, CallOp, ConstantOp, FuncDialect};
use crate::attributes::FlatSymbolRefAttr;
use crate::dialects::simplify::canonicalizations;
use crate::rewrite::{Match, MaterializeConstant, Rewriter, require};
use crate::types::FunctionType;
use crate::{Attribute, Builder, Type, Value};

canonicalizations! {
    CallIndirectOp: call_directly;
}

impl MaterializeConstant for FuncDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let name =
            value.cast::<FlatSymbolRefAttr>(builder).filter(|_| ty.is::<FunctionType>(builder))?;
        Some(ConstantOp::build(builder, ty, name).ok()?.result(builder))
    }
}

fn call_directly(op: CallIndirectOp, rw: &mut Rewriter<'_>) -> Match {
    let callee: ConstantOp = op.callee(rw).defined_by(rw).ok_or("the callee is not known")?;
    // An unknown op in between may be a symbol table.
    let is_visible = op.nearest_symbol_table(rw) == callee.nearest_symbol_table(rw);
    require(is_visible, "the callee's name may mean something else here")?;
    let (types, arguments) = (Vec::from_iter(op.result_types(rw)), op.callee_operands(rw).to_vec());
    let call = CallOp::build(rw, &types, callee.value(rw), &arguments)?;
    // Those of the arguments and results may be part of the calling convention.
    for attribute in op.attributes(rw) {
        let name = attribute.name.as_str(rw).to_owned();
        if call.attribute(rw, &name).is_none() {
            call.set_attribute(rw, &name, attribute.value);
        }
    }
    rw.replace_with_op(op, call)
}
