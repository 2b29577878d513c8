//! `omp.loop_nest`, whose iterations are numbered from 0 with an `i64`, whatever the type of its variables.

use super::worksharing::Schedule;
use super::*;

/// One loop of a nest.
struct Loop {
    start: IrValue,
    step: IrValue,
    count: IrValue,
}

impl Loop {
    /// The induction variable in the iteration with this number.
    fn variable(&self, t: &mut Translator<'_>, number: IrValue) -> IrValue {
        advance(t, self.start, self.step, number)
    }
}

/// `start`, after this `number` of steps.
pub fn advance(t: &mut Translator<'_>, start: IrValue, step: IrValue, number: IrValue) -> IrValue {
    let number = resize(t, "zext", number, width(t.cx(), start));
    let distance = t.binary("mul", number, step);
    t.binary("add", start, distance)
}

fn width(cx: &Context, integer: IrValue) -> u32 {
    integer.ty().bit_width(cx).unwrap_or(64)
}

/// Runs `body` for each unsigned number from `start` up to `end`, which is left out.
pub fn count_up(
    t: &mut Translator<'_>,
    [start, end, step]: [IrValue; 3],
    body: impl FnOnce(&mut Translator<'_>, IrValue) -> Result,
) -> Result {
    let (test, counter) = t.add_block(&[start.ty()]);
    let [inside, after] = [(); 2].map(|()| t.add_block(&[]).0);
    t.branch(test, &[start]);
    t.enter(test);
    let goes_on = t.compare("icmp ult", counter[0], end);
    t.branch_if(goes_on, (inside, &[]), (after, &[]));
    t.enter(inside);
    body(t, counter[0])?;
    let next = t.binary("add", counter[0], step);
    t.branch(test, &[next]);
    t.enter(after);
    Ok(())
}

/// The loops that `collapse` covers are shared out as one, if there is a `schedule`. A thread runs the others whole.
pub fn loop_nest(t: &mut Translator<'_>, op: LoopNestOp, schedule: Option<Schedule>) -> Result {
    let cx = t.cx();
    let LoopNestOperands { collapse: _, loop_related, tile_sizes } = op.clauses(cx);
    refuse_clause(cx, *op, "tiles", tile_sizes)?;

    let mut loops = Vec::new();
    for bounds in op.loops(cx) {
        let (start, end) = (t.value(bounds.lower_bound)?, t.value(bounds.upper_bound)?);
        let step = t.value(bounds.step)?;
        let count = trip_count(t, [start, end, step], loop_related.loop_inclusive);
        loops.push(Loop { start, step, count });
    }
    let linear = linear::variables(t, op)?;
    match (schedule, linear.is_empty()) {
        (None, true) => return nest(t, op, &loops, Vec::new()),
        // Each thread reads the first values before any writes the last.
        (Some(_), false) => libomp::barrier(t),
        _ => {}
    }
    // The verifier has seen to it that there are this many.
    let (collapsed, inner) = loops.split_at(op.collapse_num_loops(cx) as usize);
    let one = t.integer(64, 1);
    let total = collapsed.iter().fold(one, |all, it| t.binary("mul", all, it.count));
    let iteration = |t: &mut Translator<'_>, number| {
        let variables = take_apart(t, number, collapsed);
        linear::with_values(t, &linear, [number, total], |t| nest(t, op, inner, variables))
    };
    let range = [t.integer(64, 0), total, one];
    match schedule {
        Some(schedule) => schedule.share_out(t, total, iteration),
        None => count_up(t, range, iteration),
    }
}

/// Runs the body of `op` in each iteration of `loops`, inside those that have given `variables`.
fn nest(
    t: &mut Translator<'_>,
    op: LoopNestOp,
    loops: &[Loop],
    mut variables: Vec<IrValue>,
) -> Result {
    let Some((outermost, inner)) = loops.split_first() else {
        return inline(t, op.region(t.cx()), &variables).map(drop);
    };
    if variables.len() >= crate::text::MAX_NESTING {
        return Err(unsupported(t.cx(), *op, "so deep a nest"));
    }
    let range = [t.integer(64, 0), outermost.count, t.integer(64, 1)];
    count_up(t, range, |t, number| {
        variables.push(outermost.variable(t, number));
        nest(t, op, inner, variables)
    })
}

/// The induction variables of `loops` in one iteration of their product. The last varies fastest.
fn take_apart(t: &mut Translator<'_>, mut number: IrValue, loops: &[Loop]) -> Vec<IrValue> {
    let Some((outermost, others)) = loops.split_first() else { return Vec::new() };
    let mut variables = Vec::new();
    for it in others.iter().rev() {
        let digit = t.binary("urem", number, it.count);
        variables.push(it.variable(t, digit));
        number = t.binary("udiv", number, it.count);
    }
    variables.push(outermost.variable(t, number));
    variables.reverse();
    variables
}

/// How often a loop runs. The bounds are signed, but their distance and the size of the step are unsigned, so that
/// nothing overflows even at the ends of the type.
fn trip_count(
    t: &mut Translator<'_>,
    [start, end, step]: [IrValue; 3],
    inclusive: bool,
) -> IrValue {
    let zero = t.zero(step.ty());
    let (descends, negated) = (t.compare("icmp slt", step, zero), t.binary("sub", zero, step));
    let stride = t.select(descends, negated, step);
    let (low, high) = (t.select(descends, end, start), t.select(descends, start, end));
    let runs = t.compare(if inclusive { "icmp sle" } else { "icmp slt" }, low, high);

    let mut distance = t.binary("sub", high, low);
    if !inclusive {
        let one = t.integer(width(t.cx(), step), 1);
        distance = t.binary("sub", distance, one);
    }
    let steps = t.binary("udiv", distance, stride);
    let (steps, none, one) = (resize(t, "zext", steps, 64), t.integer(64, 0), t.integer(64, 1));
    let count = t.binary("add", steps, one);
    t.select(runs, count, none)
}
