//! What holds for the loops and conditionals of `scf` and `affine` alike.

use crate::interfaces::LoopLikeOpInterface;
use crate::rewrite::{Match, Rewriter, require};
use crate::{Context, Operation, Region, Value};

/// How often a loop runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Trips {
    None,
    One,
    Several,
}

/// Whether `region` has nothing in it but a terminator.
pub fn does_nothing(cx: &Context, region: Region) -> bool {
    region.operations(cx).nth(1).is_none()
}

/// Replaces a loop that never runs, or that only yields, by its results.
pub fn skip_idle_loop(
    rw: &mut Rewriter<'_>,
    repeats: &dyn LoopLikeOpInterface,
    trips: Option<Trips>,
) -> Match {
    let (op, initial) = (repeats.as_operation(), repeats.initial_values(rw));
    if trips == Some(Trips::None) {
        let results = initial.to_vec();
        return rw.replace(op, results);
    }
    require(does_nothing(rw, op.region(rw, 0)), "the body does something")?;
    let carried = repeats.carried_arguments(rw);
    let last = |(at, &value): (usize, &Value)| match trips {
        _ if value == carried[at] => Some(initial[at]),
        Some(_) if repeats.is_defined_outside(rw, value) => Some(value),
        Some(Trips::One) => carried.iter().position(|&it| it == value).map(|from| initial[from]),
        _ => None,
    };
    let yielded = repeats.yielded_values(rw).ok_or("the body has no yield")?;
    let results: Option<Vec<_>> = yielded.iter().enumerate().map(last).collect();
    rw.replace(op, results.ok_or("a result depends on the number of trips")?)
}

/// For an op whose second region is its else.
pub fn drop_empty_else(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let otherwise = op.region(rw, 1);
    require(op.results(rw).is_empty() && does_nothing(rw, otherwise), "the else does something")?;
    otherwise.single_block(rw).ok_or("there is no else")?.erase(rw);
    Ok(())
}
