//! `omp.wsloop` and `omp.sections`. Both number their pieces of work from 0, and let libomp share
//! out the numbers.

use opgen_runtime::dialects::omp::{
    ClauseScheduleKind, HasNowaitClause, HasReductionClause, LoopNestOp, LoopNestOperands,
    ScheduleClauseOps, SectionOp, SectionsOp, SectionsOperands, WsloopOp, WsloopOperands,
};
use opgen_runtime::{Operation, Result};

use super::libomp::Ending;
use super::{Lowering, refuse_attributes, unsupported_op, unsupported_part};
use crate::ll::{self, Function, Range, Sign, Value};

impl Lowering<'_> {
    pub(super) fn wsloop(&mut self, op: WsloopOp) -> Result {
        let cx = self.cx;
        let WsloopOperands {
            allocate,
            linear,
            nowait: _,
            order,
            ordered,
            private,
            reduction: _,
            schedule,
        } = op.clauses(cx);
        self.refuse_clause(*op, "allocate", allocate)?;
        self.refuse_clause(*op, "linear", linear)?;
        self.refuse_clause(*op, "order", order)?;
        self.refuse_clause(*op, "ordered", ordered)?;
        self.refuse_clause(*op, "private", private)?;
        let chunk = self.static_chunk(*op, schedule)?;

        self.worksharing(&op, |this, _| {
            op.region(cx).operations(cx).try_for_each(|wrapped| match wrapped.cast(cx) {
                Some(nest) => this.loop_nest(nest, chunk.clone()),
                None => Err(unsupported_op(cx, wrapped)),
            })
        })
    }

    pub(super) fn sections(&mut self, op: SectionsOp) -> Result {
        let cx = self.cx;
        let SectionsOperands { allocate, nowait: _, private, reduction: _ } = op.clauses(cx);
        self.refuse_clause(*op, "allocate", allocate)?;
        self.refuse_clause(*op, "private", private)?;
        op.region(cx).operations(cx).try_for_each(|inner| refuse_attributes(cx, inner))?;

        let sections = op.region(cx).operations(cx).filter_map(|inner| inner.cast(cx));
        let sections: Vec<SectionOp> = sections.collect();
        let numbers: Vec<_> = (0..sections.len()).map(ll::i64).collect();
        self.worksharing(&op, |this, copies| {
            this.share_out(&ll::i64(sections.len()), None, |this, number| {
                let after = this.f.block(&[]);
                for (section, label) in sections.iter().zip(this.f.switch(number, &numbers, after))
                {
                    this.f.enter(label);
                    this.inline(section.region(cx), copies, &[])?;
                    this.f.jump(after, Vec::new());
                }
                this.f.enter(after);
                Ok(())
            })
        })
    }

    /// Surrounds `body` with what the `reduction` and `nowait` clauses ask for.
    fn worksharing(
        &mut self,
        op: &(impl HasNowaitClause + HasReductionClause),
        body: impl FnOnce(&mut Self, &[Value]) -> Result,
    ) -> Result {
        let ending = if op.nowait(self.cx) { Ending::Nowait } else { Ending::Wait };
        self.reducing(op, ending, body)?;
        // A reduction ends in a barrier of its own.
        if ending == Ending::Wait && op.reduction_vars(self.cx).is_empty() {
            self.barrier();
        }
        Ok(())
    }

    /// The chunk size of a static schedule, if it has one.
    fn static_chunk(
        &mut self,
        op: Operation,
        schedule: ScheduleClauseOps,
    ) -> Result<Option<Value>> {
        let ScheduleClauseOps { schedule_kind, schedule_chunk, schedule_mod, schedule_simd } =
            schedule;
        let refuse = |part: &str| Err(unsupported_part(self.cx, op, part));
        match (schedule_kind, schedule_mod, schedule_simd) {
            (Some(kind), ..) if kind != ClauseScheduleKind::Static => {
                return refuse(&format!("the {kind} schedule"));
            }
            (_, Some(modifier), _) => return refuse(&format!("the schedule modifier {modifier}")),
            (.., true) => return refuse("the schedule modifier simd"),
            _ => {}
        }
        match schedule_chunk.map(|chunk| self.value(chunk)).transpose()? {
            None => Ok(None),
            Some(chunk @ Value { ty: ll::Type::Int(_), .. }) => {
                Ok(Some(self.f.resize(&chunk, Sign::Signed, ll::I64)))
            }
            Some(_) => refuse("a chunk size that is not an integer"),
        }
    }

    /// Runs `body` for each of the numbers in `0..count` that fall to this thread.
    fn share_out(
        &mut self,
        count: &Value,
        chunk: Option<Value>,
        body: impl FnOnce(&mut Self, &Value) -> Result,
    ) -> Result {
        let share = self.begin_static(count, chunk);
        let starts = Range { step: share.stride, ..Range::new(share.start, count.clone()) };
        let chunks = self.f.begin_loop(starts, &[]);
        let end = self.f.binary("add", &chunks.counter, &share.size);
        let end = self.intrinsic("umin", "", &end, count);
        let numbers = self.f.begin_loop(Range::new(chunks.counter.clone(), end), &[]);
        body(self, &numbers.counter)?;
        self.f.end_loop(numbers, &[]);
        self.f.end_loop(chunks, &[]);
        self.end_static();
        Ok(())
    }

    /// The loops that `collapse` covers are shared out as one. A thread runs the others whole.
    fn loop_nest(&mut self, op: LoopNestOp, chunk: Option<Value>) -> Result {
        let cx = self.cx;
        let LoopNestOperands { collapse: _, loop_related, tile_sizes } = op.clauses(cx);
        self.refuse_clause(*op, "tiles", tile_sizes)?;
        refuse_attributes(cx, *op)?;

        let mut loops = Vec::new();
        for bounds in op.loops(cx) {
            let (start, step) = (self.value(bounds.lower_bound)?, self.value(bounds.step)?);
            let end = self.value(bounds.upper_bound)?;
            let count = trip_count(&mut self.f, &start, &end, &step, loop_related.loop_inclusive);
            loops.push(Loop { start, step, count });
        }
        // The verifier has seen to it that there are this many.
        let (collapsed, inner) = loops.split_at(op.collapse_num_loops(cx) as usize);
        let total =
            collapsed.iter().fold(ll::i64(1), |all, it| self.f.binary("mul", &all, &it.count));

        self.share_out(&total, chunk, |this, number| {
            let mut variables = take_apart(&mut this.f, number, collapsed);
            let mut open = Vec::new();
            for it in inner {
                let each = this.f.begin_loop(Range::new(ll::i64(0), it.count.clone()), &[]);
                variables.push(it.variable(&mut this.f, &each.counter));
                open.push(each);
            }
            this.inline(op.region(cx), &variables, &[])?;
            for each in open.into_iter().rev() {
                this.f.end_loop(each, &[]);
            }
            Ok(())
        })
    }
}

/// One loop of a nest. Its `count` is an `i64`, whatever the type of its variable.
struct Loop {
    start: Value,
    step: Value,
    count: Value,
}

impl Loop {
    /// The induction variable in the iteration with this number.
    fn variable(&self, f: &mut Function, number: &Value) -> Value {
        let number = f.resize(number, Sign::Unsigned, self.start.ty.clone());
        let distance = f.binary("mul", &number, &self.step);
        f.binary("add", &self.start, &distance)
    }
}

/// The induction variables of `loops` in one iteration of their product. The last varies fastest.
fn take_apart(f: &mut Function, number: &Value, loops: &[Loop]) -> Vec<Value> {
    let Some((outermost, others)) = loops.split_first() else { return Vec::new() };
    let (mut variables, mut rest) = (Vec::new(), number.clone());
    for it in others.iter().rev() {
        let digit = f.binary("urem", &rest, &it.count);
        variables.push(it.variable(f, &digit));
        rest = f.binary("udiv", &rest, &it.count);
    }
    variables.push(outermost.variable(f, &rest));
    variables.reverse();
    variables
}

/// How often a loop runs. The bounds are signed, but their distance and the size of the step are
/// unsigned, so that nothing overflows even at the ends of the type.
fn trip_count(
    f: &mut Function,
    start: &Value,
    end: &Value,
    step: &Value,
    inclusive: bool,
) -> Value {
    let descends = f.compare("icmp slt", step, &step.like(0));
    let negated = f.binary("sub", &step.like(0), step);
    let stride = f.select(&descends, &negated, step);
    let (low, high) = (f.select(&descends, end, start), f.select(&descends, start, end));
    let runs = f.compare(if inclusive { "icmp sle" } else { "icmp slt" }, &low, &high);

    let mut distance = f.binary("sub", &high, &low);
    if !inclusive {
        distance = f.binary("sub", &distance, &step.like(1));
    }
    let steps = f.binary("udiv", &distance, &stride);
    let steps = f.resize(&steps, Sign::Unsigned, ll::I64);
    let count = f.binary("add", &steps, &ll::i64(1));
    f.select(&runs, &count, &ll::i64(0))
}
