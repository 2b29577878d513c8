//! What a rule cannot say, and would get wrong: where a branch goes, and what lies between the ops that it matches.

use std::iter::successors;

use opgen_core::__private::rules::takes_successors;
use opgen_core::interfaces::EffectKind;
use opgen_core::{Context, Operation, Value};

use crate::rewrite::{Match, require};

/// A read moves past no more ops than this, so that a block of them takes linear time.
const MAX_PASSED: usize = 1024;

/// Declines unless the ops that were `built` before `root` can stand for those that were `matched`.
pub(super) fn check(
    cx: &Context,
    root: Operation,
    matched: impl Iterator<Item = Operation>,
    built: &[Operation],
) -> Match {
    let leads_nowhere = |&op: &Operation| takes_successors(cx, op) && op.successors(cx).is_empty();
    require(
        root.successors(cx).is_empty() || !built.iter().any(leads_nowhere),
        "it builds a branch, and the old one's successors would be lost",
    )?;

    // A read is repeated from its operands. One with none may be by whatever does not take its result.
    let takes = |values: &[Value]| {
        built.iter().flat_map(|new| new.operands(cx)).any(|it| values.contains(it))
    };
    let is_repeated = |op: Operation| match op.operands(cx) {
        [] => !takes(op.results(cx)),
        operands => takes(operands),
    };
    let may_read = |&op: &Operation| !op.all_effects(cx, |_, it| it.kind != EffectKind::Read);
    let mut earlier = matched.filter(|&op| op != root && !op.is_erased(cx));
    let is_stale = |op| reads(cx, op) && is_repeated(op) && !stays_true(cx, op, built[0]);
    require(
        !(built.iter().any(may_read) && earlier.any(is_stale)),
        "it would move a read past what may write",
    )
}

/// Whether the op says that it reads memory.
fn reads(cx: &Context, op: Operation) -> bool {
    let mut reads = false;
    op.all_effects(cx, |_, effect| {
        reads |= effect.kind == EffectKind::Read;
        !reads
    });
    reads
}

/// Whether `place` comes after `read` in one block, with nothing between that may change what it has read.
fn stays_true(cx: &Context, read: Operation, place: Operation) -> bool {
    let only_reads = |op: Operation| {
        op.all_effects(cx, |_, it| matches!(it.kind, EffectKind::Read | EffectKind::Allocate))
    };
    let mut later = successors(read.next(cx), |op| op.next(cx)).take(MAX_PASSED);
    later.find(|&op| op == place || !only_reads(op)) == Some(place)
}
