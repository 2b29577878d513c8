//! `execute_region` and `index_switch`.

use super::*;
use crate::dialects::cf::BranchOp;
use crate::interfaces::FunctionOpInterface;
use crate::rewrite::require;

pub(super) fn inline_single_block(op: ExecuteRegionOp, rw: &mut Rewriter<'_>) -> Match {
    require(!op.no_inline(rw), "it is not to be inlined")?;
    let last = op.region(rw).single_block(rw).and_then(|block| block.last_op(rw));
    require(last.is_some_and(|last| last.is::<YieldOp>(rw)), "it is not one block that yields")?;
    replace_by_region(rw, *op, op.region(rw), &[])
}

/// Only some ops are known to allow many blocks, and to give them no meaning of their own.
pub(super) fn inline_blocks(op: ExecuteRegionOp, rw: &mut Rewriter<'_>) -> Match {
    require(!op.no_inline(rw), "it is not to be inlined")?;
    let allows_blocks = |parent: Operation| {
        let is_function = parent.interface::<dyn FunctionOpInterface>(rw).is_some();
        (is_function && !parent.has_trait(rw, crate::Trait::SingleBlock))
            || parent.is::<ExecuteRegionOp>(rw)
    };
    require(op.parent_op(rw).is_some_and(allows_blocks), "its parent may need a single block")?;
    let blocks = op.region(rw).blocks(rw).to_vec();
    let mut yields = Vec::new();
    for last in blocks.iter().filter_map(|block| block.last_op(rw)) {
        // An unknown op that leaves this region would leave the function instead.
        require(last.is_registered(rw) || !last.successors(rw).is_empty(), "an exit is unknown")?;
        yields.extend(last.cast::<YieldOp>(rw));
    }

    let before = op.parent_block(rw).ok_or("it is in no block")?;
    let after = before.split_before(rw, *op);
    op.region(rw).move_blocks_before(rw, after);
    BranchOp::build(&mut rw.nested(InsertionPoint::End(before)), &[], blocks[0])?;
    for end in yields {
        let values = end.operands(rw).to_vec();
        rw.move_before(end);
        BranchOp::build(rw, &values, after)?;
        rw.erase(end)?;
    }
    let (types, location) = (Vec::from_iter(op.result_types(rw)), op.location(rw));
    let results: Vec<_> =
        types.into_iter().map(|ty| after.add_argument(rw, ty, location)).collect();
    rw.replace(op, results)
}

pub(super) fn take_known_case(op: IndexSwitchOp, rw: &mut Rewriter<'_>) -> Match {
    let index = op.arg(rw).constant_int(rw).ok_or("the index is not known")?;
    let case = op.cases(rw).iter().position(|&value| value == index);
    let region = case.map_or(op.default_region(rw), |case| op.case_regions(rw)[case]);
    replace_by_region(rw, *op, region, &[])
}
