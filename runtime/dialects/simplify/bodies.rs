//! Moving the one block of a region out of its op.

use crate::rewrite::{Match, Rewriter, require};
use crate::{InsertionPoint, Operation, Region, Value};

/// Moves the only block of `region` to `point`, and gives its terminator, which the caller must erase.
pub fn splice(
    rw: &mut Rewriter<'_>,
    region: Region,
    point: InsertionPoint,
    arguments: &[Value],
) -> Match<Operation> {
    let block = region.single_block(rw).ok_or("the region is not one block")?;
    let terminator = block.last_op(rw).ok_or("the region has no terminator")?;
    require(block.arguments(rw).len() == arguments.len(), "the region takes other arguments")?;
    block.inline_at(rw, point, arguments);
    Ok(terminator)
}

/// Like [`splice`], but erases the terminator and gives its operands.
pub fn splice_body(
    rw: &mut Rewriter<'_>,
    region: Region,
    point: InsertionPoint,
    arguments: &[Value],
) -> Match<Vec<Value>> {
    let terminator = splice(rw, region, point, arguments)?;
    let values = terminator.operands(rw).to_vec();
    rw.erase(terminator).map(|()| values)
}

/// Replaces `op` by one run of `region`, which does nothing if it has no block.
pub fn replace_by_region(
    rw: &mut Rewriter<'_>,
    op: Operation,
    region: Region,
    arguments: &[Value],
) -> Match {
    let results = match region.is_empty(rw) {
        true => Vec::new(),
        false => splice_body(rw, region, InsertionPoint::Before(op), arguments)?,
    };
    require(results.len() == op.results(rw).len(), "the region does not give the results")?;
    rw.replace(op, results)
}
