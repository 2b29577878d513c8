//! Patterns for ops that stay, and only get other types.

use opgen_core::attributes::{ArrayAttr, Attribute, TypeAttr};
use opgen_core::interfaces::FunctionOpInterface;
use opgen_core::types::FunctionType;
use opgen_core::{InterfaceRef, Operation, Type};

use super::{Converted, TypeConverter};
use crate::rewrite::{Match, Rewriter, require, with_result_types};

/// Converts the operands, the results, the regions and the successors of any op, such as a call, a return or a loop.
///
/// Where a value becomes several, it must be in the op's only variadic group.
pub fn retype(op: Operation, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    let (types, before) = (new.types(), rw.revision());
    for block in op.successors(rw).to_vec() {
        types.convert_block(rw, block)?;
    }
    // That may have changed the operands.
    let again = (rw.revision() != before).then(|| Converted::of(rw, op, types)).transpose()?;
    op.set_operands(rw, again.as_ref().unwrap_or(new).all());
    for region in op.regions(rw).to_vec() {
        types.convert_region(rw, region)?;
    }

    let results = op.results(rw).to_vec();
    if let Ok(singles) =
        results.iter().map(|it| types.convert(rw, it.ty(rw))).collect::<Match<Vec<_>>>()
    {
        results.iter().zip(singles).for_each(|(result, ty)| result.set_type(rw, ty));
        return Ok(());
    }
    require(op.successors(rw).is_empty(), "a result of a branch becomes several")?;
    let result_types = new.result_types(rw)?;
    let copy = with_result_types(rw, op, &result_types);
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
