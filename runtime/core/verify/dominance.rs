//! Checks that each value is defined before it is used.

use smallvec::{SmallVec, smallvec};

use crate::{Block, Context, Definition, Diagnostic, Dominance, Location, Operation, Result};

/// Checks the operations in `root`, except inside those that are verified on their own.
pub(super) fn verify(cx: &Context, root: Operation) -> Result {
    let mut dominance = Dominance::new(cx);
    let mut pending: SmallVec<[Operation; 8]> = smallvec![root];
    while let Some(parent) = pending.pop() {
        for &block in parent.regions(cx).iter().flat_map(|region| region.blocks(cx)) {
            // Dominance means nothing where control never comes.
            let reachable = dominance.is_reachable(block);
            for op in block.operations(cx) {
                if reachable
                    && let Some(index) =
                        op.operands(cx).iter().position(|&value| !dominance.is_available(value, op))
                {
                    return Err(undominated(cx, op, block, index));
                }
                if !op.regions(cx).is_empty() && !super::stands_alone(cx, op) {
                    pending.push(op);
                }
            }
        }
    }
    Ok(())
}

#[cold]
fn undominated(cx: &Context, op: Operation, block: Block, index: usize) -> Diagnostic {
    let value = op.operand(cx, index);
    let home = value.parent_block(cx);
    let relation = match home.and_then(|home| home.parent_region(cx)).zip(block.parent_region(cx)) {
        Some((defining, using)) if defining == using => "in the same region",
        Some((defining, using)) if defining.contains(cx, using) => "in a parent region",
        Some((defining, using)) if using.contains(cx, defining) => "in a child region",
        _ => "neither in a parent nor in a child region",
    };
    let (location, note) = match value.definition(cx) {
        Definition::Result(definition, _) => {
            let place = match relation {
                _ if home == Some(block) => "in the same block".to_owned(),
                _ if relation.starts_with("neither") => format!("is {relation}"),
                _ => relation.to_owned(),
            };
            (definition.location(cx), format!("operand defined here (op {place})"))
        }
        Definition::Argument(home, _) => {
            let place = home
                .index(cx)
                .map_or("without parent".to_owned(), |number| format!("#{number} {relation}"));
            let location =
                home.parent_op(cx).map_or(Location::UNKNOWN, |parent| parent.location(cx));
            (location, format!("operand defined as a block argument (block {place})"))
        }
    };
    op.location(cx)
        .error(cx, format_args!("operand #{index} does not dominate this use"))
        .with_note(cx, location, note)
}
