//! Terminators that pass control to other blocks.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::interface;
use crate::attributes::DenseI32ArrayAttr;
use crate::{AsOperation, Block, Context, Operation, Result, Type, Value};

/// A terminator that passes some of its operands to each successor.
pub trait BranchOpInterface: AsOperation {
    /// The operands that become the last arguments of the successor at `index`.
    fn successor_operands<'cx>(&self, cx: &'cx Context, index: usize) -> &'cx [Value];

    /// The operands for each successor in turn. An operation with many overrides this, if it must search for each list.
    fn all_successor_operands<'cx>(&self, cx: &'cx Context) -> Vec<&'cx [Value]> {
        let count = self.as_operation().successors(cx).len();
        (0..count).map(|index| self.successor_operands(cx, index)).collect()
    }

    /// How many of a successor's first arguments the operation makes itself.
    fn produced_argument_count(&self, _cx: &Context, _index: usize) -> usize {
        0
    }

    /// Whether an operand of one type may become an argument of another.
    fn can_pass(&self, _cx: &Context, operand: Type, argument: Type) -> bool {
        operand == argument
    }

    /// Where the [operands](Self::all_successor_operands) of each successor lie among all operands.
    fn successor_operand_ranges(&self, cx: &Context) -> Option<Vec<Range<usize>>> {
        let lists = self.all_successor_operands(cx).into_iter();
        lists.map(|list| self.as_operation().operand_range(cx, list)).collect()
    }

    /// Passes each successor its list in `more` as well, or changes nothing and says that it cannot.
    ///
    /// By default the values join the groups of operands that [`successor_operands`](Self::successor_operands) reads.
    fn pass_more(&self, cx: &mut Context, more: &[Vec<Value>]) -> bool {
        let (op, old) = (self.as_operation(), self.all_successor_operands(cx));
        let wanted: Vec<_> =
            old.iter().zip(more).map(|(old, more)| [*old, more].concat()).collect();
        // Nothing says which groups those are, but they follow each other in the order of the successors.
        let segments = op.segments(cx);
        let open: Vec<_> = (0..segments.len()).filter(|&at| segments[at].is_variable()).collect();
        let mut grow = |groups: &[usize]| {
            cx.transaction(|cx| {
                op.extend_segments(cx, &segments, groups.iter().copied().zip(more));
                if self.all_successor_operands(cx) == wanted { Ok(()) } else { Err(()) }
            })
        };
        more.iter().all(Vec::is_empty) || open.windows(more.len()).any(|it| grow(it).is_ok())
    }
}

interface!(BranchOpInterface for Operation {
    fn verify(&self, cx: &Context) -> Result {
        let op = self.as_operation();
        let refuse = |message: String| Err(op.location(cx).error(cx, message));
        let mut lists = self.all_successor_operands(cx).into_iter();
        for (index, successor) in op.successors(cx).iter().enumerate() {
            let (operands, produced) = (lists.next().unwrap_or_default(), self.produced_argument_count(cx, index));
            let (given, arguments) = (produced + operands.len(), successor.arguments(cx));
            if given != arguments.len() {
                return refuse(format!("branch has {given} operands for successor #{index}, but target block has {}", arguments.len()));
            }
            let mut pairs = operands.iter().zip(&arguments[produced..]);
            if let Some(position) = pairs.position(|(operand, argument)| !self.can_pass(cx, operand.ty(cx), argument.ty(cx))) {
                return refuse(format!("type mismatch for bb argument #{} of successor #{index}", produced + position));
            }
        }
        Ok(())
    }
});

/// A branch that may say how likely each successor is.
pub trait WeightedBranchOpInterface: AsOperation {
    /// One weight for each successor, or none. By default they are the attribute `branch_weights`.
    fn weights<'cx>(&self, cx: &'cx Context) -> &'cx [i32] {
        let weights = self
            .as_operation()
            .attribute(cx, "branch_weights")
            .and_then(|weights| weights.cast::<DenseI32ArrayAttr>(cx));
        weights.map_or(&[], |weights| weights.values(cx))
    }
}

interface!(WeightedBranchOpInterface for Operation {
    fn verify(&self, cx: &Context) -> Result {
        let (op, weights) = (self.as_operation(), self.weights(cx));
        let (given, wanted) = (weights.len(), op.successors(cx).len());
        let message = match given {
            0 => return Ok(()),
            _ if given != wanted => format!("expects number of branch weights to match number of successors: {given} vs {wanted}"),
            _ if weights.iter().all(|&weight| weight == 0) => "branch weights cannot all be zero".into(),
            _ => return Ok(()),
        };
        Err(op.location(cx).error(cx, message))
    }
});

impl Block {
    /// Erases these arguments of any blocks, and the operands that branches pass to them.
    ///
    /// # Panics
    ///
    /// If one has another use, or if a branch to it does not say [what it passes](BranchOpInterface).
    #[track_caller]
    pub fn erase_arguments_and_operands(cx: &mut Context, arguments: &[Value]) {
        let doomed: FxHashSet<_> = arguments.iter().copied().collect();
        let mut seen = FxHashSet::default();
        let mut blocks: Vec<_> = arguments.iter().filter_map(|it| it.parent_block(cx)).collect();
        blocks.retain(|&block| seen.insert(block));

        let mut seen = FxHashSet::default();
        let edges = blocks.iter().flat_map(|block| block.uses(cx));
        let branches: Vec<_> = edges.map(|it| it.user()).filter(|&it| seen.insert(it)).collect();
        for op in branches {
            let branch = op.interface::<dyn BranchOpInterface>(cx);
            let ranges = branch.and_then(|branch| branch.successor_operand_ranges(cx));
            let ranges = ranges.expect("a branch does not say what it passes");
            let mut kept = vec![true; op.operands(cx).len()];
            for (range, block) in ranges.into_iter().zip(op.successors(cx)) {
                for (index, argument) in range.rev().zip(block.arguments(cx).iter().rev()) {
                    kept[index] = !doomed.contains(argument);
                }
            }
            op.retain_operands(cx, |index| kept[index]);
        }
        for block in blocks {
            let own = block.arguments(cx).to_vec();
            block.retain_arguments(cx, |index| !doomed.contains(&own[index]));
        }
    }
}
