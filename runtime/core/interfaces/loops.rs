//! Loops.

use super::interface;
use crate::{AsOperation, Context, Operation, Region, Result, Value};

/// An operation that runs its regions many times, and may carry values from one iteration to the next.
pub trait LoopLikeOpInterface: AsOperation {
    /// The regions that are repeated. By default all are.
    fn loop_regions<'cx>(&self, cx: &'cx Context) -> &'cx [Region] {
        self.as_operation().regions(cx)
    }

    /// The arguments that count the iterations.
    fn induction_variables<'cx>(&self, _cx: &'cx Context) -> &'cx [Value] {
        &[]
    }

    /// The operands that the carried values start from.
    fn initial_values<'cx>(&self, _cx: &'cx Context) -> &'cx [Value] {
        &[]
    }

    /// The arguments that hold the carried values during an iteration.
    fn carried_arguments<'cx>(&self, _cx: &'cx Context) -> &'cx [Value] {
        &[]
    }

    /// The values that an iteration hands to the next, if the loop has such a list.
    fn yielded_values<'cx>(&self, _cx: &'cx Context) -> Option<&'cx [Value]> {
        None
    }

    /// The results that hold the carried values after the last iteration, if the loop has such a list.
    fn final_values<'cx>(&self, _cx: &'cx Context) -> Option<&'cx [Value]> {
        None
    }

    /// Whether `value` is the same in every iteration, because it is defined outside the loop.
    fn is_defined_outside(&self, cx: &Context, value: Value) -> bool {
        value.parent_region(cx).is_none_or(|home| {
            !self.loop_regions(cx).iter().any(|region| region.contains(cx, home))
        })
    }
}

interface!(LoopLikeOpInterface for Operation {
    fn verify_regions(&self, cx: &Context) -> Result {
        let (op, carried) = (self.as_operation(), self.carried_arguments(cx));
        let (inits, yielded, results) = (self.initial_values(cx), self.yielded_values(cx), self.final_values(cx));
        // As in MLIR, a yield of nothing is left for `RegionBranchOpInterface` to report.
        let yielded = yielded.filter(|yielded| !yielded.is_empty());
        let same_count = |what: &str, left: &[Value], right: &[Value]| match left.len() == right.len() {
            true => Ok(()),
            false => Err(op.error(cx, format_args!("different number of {what}: {} != {}", left.len(), right.len()))),
        };
        same_count("inits and region iter_args", inits, carried)?;
        same_count("region iter_args and yielded values", carried, yielded.unwrap_or(carried))?;
        same_count("loop results and region iter_args", results.unwrap_or(carried), carried)?;

        const CARRIED: &str = "region iter_arg";
        let same_type = |index: usize, [a, b]: [&str; 2], left: &[Value], right: &[Value]| {
            let (left, right) = (left[index].ty(cx), right[index].ty(cx));
            if left == right {
                return Ok(());
            }
            let (left, right) = (left.display(cx), right.display(cx));
            Err(op.error(cx, format_args!("{index}-th {a} and {index}-th {b} have different type: '{left}' != '{right}'")))
        };
        for index in 0..carried.len() {
            same_type(index, ["init", CARRIED], inits, carried)?;
            same_type(index, [CARRIED, "yielded value"], carried, yielded.unwrap_or(carried))?;
        }
        (0..carried.len()).try_for_each(|index| same_type(index, [CARRIED, "loop result"], carried, results.unwrap_or(carried)))
    }
});
