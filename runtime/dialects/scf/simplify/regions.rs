//! `execute_region` and `index_switch`.

use super::*;
use crate::Trait;
use crate::dialects::cf::BranchOp;
use crate::interfaces::FunctionOpInterface;
use crate::rewrite::require;

pub(super) fn inline_single_block(op: ExecuteRegionOp, rw: &mut Rewriter<'_>) -> Match {
    require(!op.no_inline(rw), "it is not to be inlined")?;
    let last = op.region(rw).single_block(rw).and_then(|block| block.last_op(rw));
    require(last.is_some_and(|last| last.is::<YieldOp>(rw)), "it is not one block that yields")?;
    replace_by_region(rw, *op, op.region(rw), &[])
}

/// Whether the blocks of `op` mean the same in its parent. An unknown op that leaves its region would leave that.
fn can_move_out(cx: &Context, op: ExecuteRegionOp) -> bool {
    let mut ends = op.region(cx).blocks(cx).iter().filter_map(|block| block.last_op(cx));
    !op.no_inline(cx) && ends.all(|end| end.is_registered(cx) || !end.successors(cx).is_empty())
}

/// Only some ops are known to allow many blocks, and to give them no meaning of their own.
pub(super) fn inline_blocks(op: ExecuteRegionOp, rw: &mut Rewriter<'_>) -> Match {
    let allows_blocks = |parent: Operation| {
        let is_function = parent.interface::<dyn FunctionOpInterface>(rw).is_some();
        (is_function && !parent.has_trait(rw, Trait::SingleBlock))
            || parent.is::<ExecuteRegionOp>(rw)
    };
    require(op.parent_op(rw).is_some_and(allows_blocks), "its parent may need a single block")?;
    require(can_move_out(rw, op), "it is not to be inlined, or has an unknown exit")?;
    // Splitting the block from its end moves each op once.
    let rest = std::iter::successors(Some(*op), |it| it.next(rw)).filter_map(|it| it.cast(rw));
    let all: Vec<_> = rest.filter(|&it| can_move_out(rw, it)).collect();
    all.into_iter().rev().try_for_each(|one| move_out(one, rw))
}

fn move_out(op: ExecuteRegionOp, rw: &mut Rewriter<'_>) -> Match {
    let blocks = op.region(rw).blocks(rw).to_vec();
    let yields: Vec<YieldOp> = blocks.iter().filter_map(|it| it.last_op(rw)?.cast(rw)).collect();
    rw.move_before(op);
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
    let index =
        index_width::constant(rw, *op, op.arg(rw)).ok_or("the index is not known")?.signed();
    let case = op.cases(rw).iter().position(|&value| index == value.into());
    let region = case.map_or(op.default_region(rw), |case| op.case_regions(rw)[case]);
    replace_by_region(rw, *op, region, &[])
}
