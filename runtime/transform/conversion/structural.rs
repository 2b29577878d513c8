//! Patterns for ops that stay, and only get other types.

use opgen_core::attributes::{ArrayAttr, Attribute, TypeAttr, TypedAttr};
use opgen_core::interfaces::{CallOpInterface, FunctionOpInterface};
use opgen_core::types::FunctionType;
use opgen_core::{InterfaceRef, Operation, Trait, Type};

use super::{Converted, TypeConverter};
use crate::rewrite::{Match, Rewriter, require, with_result_types};

/// Converts the operands, the results, the regions and the successors of any op, such as a call, a return or a loop.
///
/// A function gets its [signature converted](convert_signature).
///
/// It declines where a value becomes several and its group cannot hold them, and for a constant, whose value has a type.
pub fn retype(op: Operation, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    let (types, before) = (new.types(), rw.revision());
    if let Some(function) = op.interface::<dyn FunctionOpInterface>(rw)
        && !types.is_legal_op(rw, op)
    {
        convert_signature(function, new, rw)?;
    }
    for block in op.successors(rw).to_vec() {
        types.convert_block(rw, block)?;
    }
    // That may have changed the operands.
    let again = (rw.revision() != before).then(|| Converted::of(rw, op, types)).transpose()?;
    let operands = again.as_ref().unwrap_or(new);
    let call = op.interface::<dyn CallOpInterface>(rw);
    if operands.counts().all(|count| count == 1) {
        op.set_operands(rw, operands.all());
    } else {
        if let Some(call) = &call {
            let old: Vec<_> = call.call_arguments(rw).iter().map(|it| it.ty(rw)).collect();
            convert_list(rw, op, types, &old, "arg_attrs")?;
        }
        let counts: Vec<_> = operands.counts().collect();
        let fits = op.spread_operands(rw, &counts, operands.all());
        require(fits, "an operand becomes a number of values that its group cannot hold")?;
    }
    for region in op.regions(rw).to_vec() {
        types.convert_region(rw, region)?;
    }

    let results = op.results(rw).to_vec();
    if op.has_trait(rw, Trait::ConstantLike) {
        let value = results.first().and_then(|it| it.constant(rw)?.cast::<TypedAttr>(rw));
        let is_stale = |ty| op.result_types(rw).any(|own| own == ty) && !types.is_legal(rw, ty);
        require(!value.is_some_and(|it| is_stale(it.ty(rw))), "its value has the old type")?;
    }
    if let Ok(singles) =
        results.iter().map(|it| types.convert(rw, it.ty(rw))).collect::<Match<Vec<_>>>()
    {
        results.iter().zip(singles).for_each(|(result, ty)| result.set_type(rw, ty));
        return Ok(());
    }
    require(op.successors(rw).is_empty(), "a result of a branch becomes several")?;
    let old: Vec<_> = op.result_types(rw).collect();
    if call.is_some() {
        convert_list(rw, op, types, &old, "res_attrs")?;
    }
    let parts: Vec<_> = old.iter().map(|&ty| types.parts(rw, ty)).collect::<Match<_>>()?;
    let counts: Vec<_> = parts.iter().map(|it| it.len()).collect();
    let copy = with_result_types(rw, op, &Vec::from_iter(parts.into_iter().flatten()));
    let fits = copy.spread_results(rw, op, &counts);
    require(fits, "a result becomes a number of values that its group cannot hold")?;
    let values = copy.results(rw).to_vec();
    new.replace(rw, &values)
}

/// Converts the `function_type` of a function, and its blocks. A parameter or a result that becomes several gives each
/// its attributes.
pub fn convert_signature(
    function: InterfaceRef<dyn FunctionOpInterface>,
    new: &Converted<'_>,
    rw: &mut Rewriter<'_>,
) -> Match {
    let (op, types) = (function.as_operation(), new.types());
    let stored = op.attribute(rw, "function_type").and_then(|it| it.cast::<TypeAttr>(rw));
    let old = stored.and_then(|it| it.value(rw).cast::<FunctionType>(rw));
    let old = old.ok_or("its type is no builtin function type")?;
    let (inputs, results) = (old.inputs(rw).to_vec(), old.results(rw).to_vec());
    let inputs = convert_list(rw, op, types, &inputs, "arg_attrs")?;
    let results = convert_list(rw, op, types, &results, "res_attrs")?;
    let signature = TypeAttr::new(rw, FunctionType::new(rw, &inputs, &results));
    op.set_attribute(rw, "function_type", signature);
    op.regions(rw).to_vec().into_iter().try_for_each(|region| types.convert_region(rw, region))
}

/// Converts `old`, and spreads the array `name`, which has an entry for each of them.
fn convert_list(
    rw: &mut Rewriter<'_>,
    op: Operation,
    types: &TypeConverter,
    old: &[Type],
    name: &str,
) -> Match<Vec<Type>> {
    let parts: Vec<_> = old.iter().map(|&ty| types.parts(rw, ty)).collect::<Match<_>>()?;
    if let Some(entries) = op.attribute(rw, name).and_then(|it| it.cast::<ArrayAttr>(rw)) {
        let pairs = entries.values(rw).iter().zip(&parts);
        let spread: Vec<Attribute> =
            pairs.flat_map(|(&it, parts)| parts.iter().map(move |_| it)).collect();
        let spread = ArrayAttr::new(rw, &spread);
        op.set_attribute(rw, name, spread);
    }
    Ok(parts.into_iter().flatten().collect())
}
