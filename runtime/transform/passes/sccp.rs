//! `--sccp`

use opgen_core::attributes::SymbolRefAttr;
use opgen_core::{Builder, Context, Element, InsertionPoint, Operation, Result, Value};

use crate::dataflow::{ConstantPropagation, KnownConstant, Solution, solve};
use crate::pass::{Analyses, Pass, PassDefinition, PassInfo};
use crate::rewrite::ConstantPool;

/// Replaces each value that is the same constant on every path that can run, across regions and calls.
///
/// It changes no branch: [`Canonicalizer`](super::Canonicalizer) then removes what cannot run.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sccp;

impl PassDefinition for Sccp {
    fn info(&self) -> PassInfo {
        PassInfo::new("sccp", "Propagate constants along the paths that can run").named("SCCP")
    }
}

impl Pass for Sccp {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        let solution = solve(cx, root, &ConstantPropagation);
        let (mut constants, mut folded) = (Vec::new(), Vec::new());
        for op in root.walk(cx).collect::<Vec<_>>() {
            if ConstantPool::is_constant(cx, op) && op != root {
                constants.push(op);
                continue;
            }
            let results = if op == root { &[] } else { op.results(cx) };
            let blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
            let values = results.iter().chain(blocks.flat_map(|block| block.arguments(cx)));
            let known: Vec<_> = values.filter_map(|&it| constant_of(cx, &solution, it)).collect();
            if known.first().is_some_and(|(value, _)| value.defining_op(cx).is_some()) {
                folded.push(op);
            }
            constants.extend(known.into_iter().filter_map(|(value, it)| replace(cx, value, it)));
        }
        // Only now may ops go, since the facts name those whose dialects build the constants.
        for op in folded.into_iter().rev() {
            if op.is_trivially_dead(cx) {
                op.erase(cx);
            }
        }
        let mut pool = ConstantPool::default();
        for constant in constants {
            if !constant.is_erased(cx) {
                pool.insert(cx, root, constant);
            }
        }
        Ok(())
    }
}

fn constant_of(
    cx: &Context,
    solution: &Solution<Option<KnownConstant>>,
    value: Value,
) -> Option<(Value, KnownConstant)> {
    let known = (*solution.fact(value)?)?;
    // The name of a symbol means something else in another table, which an unknown op may be.
    let is_symbol = |it| matches!(it, Element::Attribute(it) if it.is::<SymbolRefAttr>(cx));
    let table = value.parent_block(cx)?.parent_op(cx)?.nearest_symbol_table(cx);
    let is_lost = (table.is_none() || table != known.origin.nearest_symbol_table(cx))
        && Element::Attribute(known.value).walk(cx).any(is_symbol);
    (!is_lost).then_some((value, known))
}

/// Gives the new constant.
fn replace(cx: &mut Context, value: Value, known: KnownConstant) -> Option<Operation> {
    if value.is_unused(cx) {
        return None;
    }
    let point = match value.defining_op(cx) {
        Some(op) => InsertionPoint::Before(op),
        None => InsertionPoint::Start(value.parent_block(cx)?),
    };
    let ty = value.ty(cx);
    let constant = Builder::at(cx, point).constant_for(known.origin, known.value, ty)?;
    value.replace_all_uses_with(cx, constant);
    constant.defining_op(cx).filter(|&op| ConstantPool::is_constant(cx, op))
}
