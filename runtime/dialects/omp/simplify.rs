//! Atomic updates that do not depend on the old value, and constructs that count even if their regions do nothing.

use super::*;
use crate::dialects::attach::implement;
use crate::dialects::simplify::canonicalizations;
use crate::interfaces::{Effect, EffectKind, MemoryEffectOpInterface, WrapperOpInterface};
use crate::rewrite::{Match, Rewriter, require};

canonicalizations! {
    AtomicUpdateOp: update_without_computing;
}

implement! {
    fn attach_wrappers: impl WrapperOpInterface for [
        DistributeOp, LoopOp, SimdOp, TaskloopOp, WorkshareLoopWrapperOp, WsloopOp
    ] {}
}

/// Gives each op, besides the effects of its region, any effect at all where the closure says so.
macro_rules! own_effects {
    ($($op:ident => $has_effects:expr;)*) => {
        $(impl MemoryEffectOpInterface for $op {
            fn effects(&self, cx: &Context) -> Vec<Effect> {
                let has_effects: fn(Self, &Context) -> bool = $has_effects;
                match has_effects(*self, cx) {
                    true => vec![Effect::new(EffectKind::Read), Effect::new(EffectKind::Write)],
                    false => Vec::new(),
                }
            }
        })*

        pub(super) fn attach(cx: &mut Context) {
            attach_wrappers(cx);
            $(cx.attach::<dyn MemoryEffectOpInterface, $op>();)*
        }
    };
}

// A linear variable is written at the end, and a privatizer or a reduction may run any code.
own_effects! {
    DistributeOp => |op, cx| privatizes(op, cx) || is_needed_by_team(*op, cx);
    ParallelOp => has_copies;
    TeamsOp => has_copies;
    SimdOp => |op, cx| has_copies(op, cx) || !op.linear_vars(cx).is_empty();
    WorkshareOp => waits;
    WsloopOp => |op, cx| has_copies(op, cx) || !op.linear_vars(cx).is_empty() || waits(op, cx) || is_needed_by_team(*op, cx);
}

/// An `omp.parallel` that does something else too still needs its loop if it is composite, or if the host sizes it.
fn is_needed_by_team(op: Operation, cx: &Context) -> bool {
    let Some(team) = op.parent_as::<ParallelOp>(cx) else { return false };
    let is_sized_by_host = || {
        let both = team.num_threads(cx).zip(team.ancestor_as::<TargetOp>(cx));
        both.is_some_and(|(count, target)| {
            target.clause_arguments(cx, RegionClause::HostEval).contains(&count)
        })
    };
    (op.is::<DistributeOp>(cx) || is_sized_by_host())
        && (has_copies(team, cx) || team.children(cx).any(|it| it != op && !it.is_effect_free(cx)))
}

fn has_copies(op: impl HasPrivateClause + HasReductionClause, cx: &Context) -> bool {
    !op.reduction_vars(cx).is_empty() || privatizes(op, cx)
}

fn privatizes(op: impl HasPrivateClause, cx: &Context) -> bool {
    !op.private_vars(cx).is_empty()
}

/// Whether `op` ends in a barrier, after which other threads' writes are seen. That of the team makes it needless.
fn waits(op: impl HasNowaitClause, cx: &Context) -> bool {
    let ends_team = |op: Operation| {
        op.parent_as::<ParallelOp>(cx).is_some()
            && op.next(cx).is_some_and(|next| next.is::<TerminatorOp>(cx))
    };
    !op.nowait(cx) && !ends_team(op.as_operation())
}

fn update_without_computing(op: AtomicUpdateOp, rw: &mut Rewriter<'_>) -> Match {
    require(op.parent_as::<AtomicCaptureOp>(rw).is_none(), "a capture needs its update")?;
    let first = op.region(rw).operations(rw).next().and_then(|first| first.cast::<YieldOp>(rw));
    let &[new] = first.ok_or("the region computes")?.operands(rw) else {
        return Err("the region gives no one value".into());
    };
    if op.region(rw).arguments(rw) == [new] {
        let is_relaxed = op.memory_order(rw).is_none_or(|it| it == ClauseMemoryOrderKind::Relaxed);
        require(is_relaxed, "it orders other accesses")?;
        return rw.erase(op);
    }
    let clauses = op.clauses(rw);
    let clauses = AtomicWriteOperands { hint: clauses.hint, memory_order: clauses.memory_order };
    let write = AtomicWriteOp::build(rw, op.x(rw), new, clauses)?;
    rw.replace_keeping_attributes(op, write)
}
