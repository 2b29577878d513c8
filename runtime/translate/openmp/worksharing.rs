//! `omp.wsloop`, `omp.simd` and `omp.sections`. Each numbers its pieces of work from 0, and libomp shares out the
//! numbers.

use super::libomp::{self, Ending};
use super::loops::{count_up, loop_nest};
use super::reduction::Team;
use super::*;

// libomp's kinds of schedule, and the modifiers that are added to them.
const STATIC_CHUNKED: u32 = 33;
const STATIC: u32 = 34;
const DYNAMIC: u32 = 35;
const GUIDED: u32 = 36;
const RUNTIME: u32 = 37;
const AUTO: u32 = 38;
const MONOTONIC: u32 = 1 << 29;
const NONMONOTONIC: u32 = 1 << 30;

#[derive(Clone, Copy)]
pub struct Schedule {
    kind: u32,
    chunk: IrValue,
}

impl Schedule {
    fn of(t: &mut Translator<'_>, op: Operation, clause: ScheduleClauseOps) -> Result<Self> {
        // `simd` lets a chunk be rounded up to the width of a vector, which may be 1.
        let ScheduleClauseOps { schedule_kind, schedule_chunk, schedule_mod, schedule_simd: _ } =
            clause;
        let cx = t.cx();
        let order = if schedule_mod == Some(ScheduleModifier::Monotonic) {
            MONOTONIC
        } else {
            NONMONOTONIC
        };
        let kind = match schedule_kind.unwrap_or(ClauseScheduleKind::Static) {
            ClauseScheduleKind::Static if schedule_chunk.is_some() => STATIC_CHUNKED,
            ClauseScheduleKind::Static => STATIC,
            ClauseScheduleKind::Dynamic => DYNAMIC | order,
            ClauseScheduleKind::Guided => GUIDED | order,
            ClauseScheduleKind::Runtime => RUNTIME | order,
            ClauseScheduleKind::Auto => AUTO | order,
            other => return Err(unsupported(cx, op, format_args!("the {other} schedule"))),
        };
        let chunk = match schedule_chunk {
            None => t.integer(64, 1),
            Some(chunk) if chunk.ty(cx).is::<crate::types::IntegerType>(cx) => t.value(chunk)?,
            Some(_) => return Err(unsupported(cx, op, "a chunk size that is not an integer")),
        };
        Ok(Self { kind, chunk: resize(t, "sext", chunk, 64) })
    }

    /// Runs `body` for each of the numbers in `0..count` that fall to this thread.
    pub fn share_out(
        self,
        t: &mut Translator<'_>,
        count: IrValue,
        body: impl FnOnce(&mut Translator<'_>, IrValue) -> Result,
    ) -> Result {
        let (kind, zero, one) = (t.integer(32, self.kind), t.integer(64, 0), t.integer(64, 1));
        let (last, no) = (t.binary("sub", count, one), t.integer(32, 0));
        // libomp writes each share here: its first and last number, and how far on the next lies.
        let [is_last, low, high, stride] = [no, zero, last, one].map(|value| spill(t, value));
        let share = |t: &mut Translator<'_>| {
            let (first, last) = (t.load(one.ty(), low), t.load(one.ty(), high));
            (first, t.binary("add", last, one))
        };
        if matches!(self.kind, STATIC | STATIC_CHUNKED) {
            libomp::tell(
                t,
                "for_static_init_8",
                &[kind, is_last, low, high, stride, one, self.chunk],
            );
            let ((first, end), stride) = (share(t), t.load(one.ty(), stride));
            let size = t.binary("sub", end, first);
            count_up(t, [first, count, stride], |t, start| {
                let end = t.binary("add", start, size);
                let end = libomp::call(t, Some(one.ty()), "llvm.umin.i64", &[end, count]);
                count_up(t, [start, end, one], body)
            })?;
            libomp::tell(t, "for_static_fini", &[]);
            return Ok(());
        }
        // libomp overflows on a chunk near the largest number, and then never ends.
        let is_too_large = t.compare("icmp sgt", self.chunk, count);
        let chunk = t.select(is_too_large, count, self.chunk);
        libomp::tell(t, "dispatch_init_8", &[kind, zero, last, one, chunk]);
        let [next, work, done] = [(); 3].map(|()| t.add_block(&[]).0);
        t.branch(next, &[]);
        t.enter(next);
        let answer = libomp::ask(t, "dispatch_next_8", &[is_last, low, high, stride]);
        let has_more = t.compare("icmp ne", answer, no);
        t.branch_if(has_more, (work, &[]), (done, &[]));
        t.enter(work);
        let (first, end) = share(t);
        count_up(t, [first, end, one], body)?;
        t.branch(next, &[]);
        t.enter(done);
        Ok(())
    }
}

pub fn wsloop(t: &mut Translator<'_>, op: WsloopOp) -> Result {
    let cx = t.cx();
    // Every order that a schedule gives is one that `order(concurrent)` allows.
    let WsloopOperands {
        allocate,
        linear: _,
        nowait,
        order: _,
        ordered,
        private: _,
        reduction: _,
        schedule,
    } = op.clauses(cx);
    refuse_clause(cx, *op, "allocate", allocate)?;
    refuse_clause(cx, *op, "ordered", ordered)?;
    let schedule = Schedule::of(t, *op, schedule)?;
    worksharing(t, &op, Ending::of(nowait), |t, _| wrapped(t, op.region(cx), Some(schedule)))
}

/// The iterations run one after another, which each clause allows, and LLVM vectorizes what it can.
pub fn simd(t: &mut Translator<'_>, op: SimdOp, schedule: Option<Schedule>) -> Result {
    let cx = t.cx();
    data::with_copies(t, &op, Team::Alone, |t, _| wrapped(t, op.region(cx), schedule))
}

/// Translates what a loop wrapper holds.
fn wrapped(t: &mut Translator<'_>, region: Region, schedule: Option<Schedule>) -> Result {
    let cx = t.cx();
    region.operations(cx).try_for_each(|op| match (op.cast(cx), op.cast(cx)) {
        (Some(nest), _) => loop_nest(t, nest, schedule),
        (_, Some(inner)) => simd(t, inner, schedule),
        _ => Err(unsupported(cx, op, "this kind of loop")),
    })
}

pub fn sections(t: &mut Translator<'_>, op: SectionsOp) -> Result {
    let cx = t.cx();
    let SectionsOperands { allocate, nowait, private: _, reduction: _ } = op.clauses(cx);
    refuse_clause(cx, *op, "allocate", allocate)?;
    let sections: Vec<SectionOp> =
        op.region(cx).operations(cx).filter_map(|it| it.cast(cx)).collect();
    let (schedule, count) =
        (Schedule::of(t, *op, Default::default())?, t.integer(64, sections.len() as u64));
    worksharing(t, &op, Ending::of(nowait), |t, copies| {
        schedule.share_out(t, count, |t, number| {
            let cases =
                (0..sections.len() as u64).map(|it| (t.integer(64, it), t.add_block(&[]).0));
            let (cases, after) = (Vec::from_iter(cases), t.add_block(&[]).0);
            t.switch(number, after, &cases);
            for (section, (_, label)) in sections.iter().zip(cases) {
                t.enter(label);
                inline(t, section.region(cx), copies)?;
                t.branch(after, &[]);
            }
            t.enter(after);
            Ok(())
        })
    })
}

/// Surrounds `body` with the copies that `op` asks for, and waits for the team if it is to.
fn worksharing(
    t: &mut Translator<'_>,
    op: &(impl HasPrivateClause + HasReductionClause),
    ending: Ending,
    body: impl FnOnce(&mut Translator<'_>, &[IrValue]) -> Result,
) -> Result {
    data::with_copies(t, op, Team::All(ending), body)?;
    // A reduction ends in a barrier of its own.
    if ending == Ending::Wait && op.reduction_vars(t.cx()).is_empty() {
        libomp::barrier(t);
    }
    Ok(())
}
