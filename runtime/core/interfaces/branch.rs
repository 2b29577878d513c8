//! Terminators that pass control to other blocks.

use std::ops::Range;

use super::interface;
use crate::attributes::DenseI32ArrayAttr;
use crate::{AsOperation, Context, Operation, Result, Type, Use, Value};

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

    /// Where the [operands](Self::successor_operands) of the successor at `index` lie among all operands.
    fn successor_operand_range(&self, cx: &Context, index: usize) -> Option<Range<usize>> {
        self.as_operation().operand_range(cx, self.successor_operands(cx, index))
    }

    /// Passes `values` too to the successor at `index`, or says that it cannot.
    ///
    /// By default they join the group of operands that [`successor_operands`](Self::successor_operands) reads.
    fn pass_more(&self, cx: &mut Context, index: usize, values: &[Value]) -> bool {
        let (op, old) = (self.as_operation(), self.successor_operands(cx, index));
        let (wanted, range) = ([old, values].concat(), op.operand_range(cx, old));
        let segments = op.segments(cx);
        let mut candidates: Vec<_> = (0..segments.len()).collect();
        candidates.retain(|&at| segments[at].can_grow_by(values.len()));
        // Empty groups look alike, so each is tried. Most branches have one group for each successor.
        let guess = candidates.get(index).copied().unwrap_or_default();
        candidates.retain(|&at| match old.is_empty() {
            true => segments[at].range.is_empty(),
            false => Some(segments[at].range.end) == range.as_ref().map(|range| range.end),
        });
        candidates.sort_by_key(|at| at.abs_diff(guess));
        let mut grow = |at| {
            cx.transaction(|cx| {
                op.extend_segment(cx, &segments, at, values);
                if self.successor_operands(cx, index) == wanted { Ok(()) } else { Err(()) }
            })
        };
        values.is_empty() || candidates.into_iter().any(|at| grow(at).is_ok())
    }
}

impl Use {
    /// What this edge passes to the argument of its block at `index`, if the branch says so and does not make it itself.
    pub fn passed_value(self, cx: &Context, index: usize) -> Option<Value> {
        let branch = self.user().interface::<dyn BranchOpInterface>(cx)?;
        let index = index.checked_sub(branch.produced_argument_count(cx, self.index()))?;
        branch.successor_operands(cx, self.index()).get(index).copied()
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
