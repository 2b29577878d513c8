//! Legalizing each op, and all that its pattern builds.

use std::sync::Arc;

use opgen_core::__private::with_stack;
use opgen_core::builtin::UnrealizedConversionCastOp as Cast;
use opgen_core::{Change, Context, Operation, Result};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::target::{Judge, Target};
use crate::rewrite::{Match, PatternEntry, Patterns, attempt_traced, fold, require};

/// One op may be rewritten through this many others.
const MAX_STEPS: usize = 1000;
/// So many rewrites may be undone on the way from one op, before no more alternatives are tried.
const MAX_UNDONE: usize = 10_000;
/// Past this many bytes, only one of the reasons why a built op is not legal is given.
const LONG_REASON: usize = 1000;

/// What is known of the ops of one name.
pub(super) struct Kind<'a> {
    judge: Option<&'a Judge<'a>>,
    patterns: Vec<PatternEntry>,
}

/// A pattern whose ops are being legalized.
struct Active {
    kind: usize,
    /// Its place among the kind's patterns, or past them for folding.
    pattern: usize,
    /// The number of ops in its root.
    size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// Each op must end up legal.
    Full,
    /// An op that is not marked may stay.
    Partial,
    /// Only an op's first pattern is tried. If that declines, the op is left for another run.
    Hasty,
}

type Kinds<'a> = FxHashMap<usize, Arc<Kind<'a>>>;

pub(super) struct Run<'a> {
    target: &'a Target<'a>,
    patterns: &'a Patterns,
    effort: Effort,
    pub kinds: Kinds<'a>,
    active: Vec<Active>,
    undone: usize,
    /// They are left until the end, when most cancel out.
    pub casts: Vec<Cast>,
    /// Whether a hasty run has left anything to do.
    pub has_left_any: bool,
}

impl<'a> Run<'a> {
    pub fn new(target: &'a Target<'a>, patterns: &'a Patterns, effort: Effort) -> Self {
        Self {
            target,
            patterns,
            effort,
            kinds: Kinds::default(),
            active: Vec::new(),
            undone: 0,
            casts: Vec::new(),
            has_left_any: false,
        }
    }

    pub fn legalize_each(&mut self, cx: &mut Context, ops: &[Operation]) -> Result {
        for &op in ops {
            if op.is_erased(cx) || self.target.is_in_sealed(cx, op) {
                continue;
            }
            self.undone = 0;
            if let Err(reasons) = self.legalize(cx, op) {
                let marked =
                    self.verdict(cx, op).map_or("", |_| " that was explicitly marked illegal");
                let message =
                    format!("failed to legalize operation '{}'{marked}: {reasons}", op.name(cx));
                return Err(op.location(cx).error(cx, message));
            }
        }
        Ok(())
    }

    pub fn ops_in(&self, cx: &Context, root: Operation, from_last: bool) -> Vec<Operation> {
        let (mut ops, mut pending) = (Vec::new(), vec![root]);
        while let Some(op) = pending.pop() {
            if !self.target.is_kept(op) {
                ops.push(op);
            }
            if !op.regions(cx).is_empty() && !self.target.is_sealed(cx, op) {
                let inner = op.children(cx);
                if from_last { pending.extend(inner) } else { pending.extend(inner.rev()) }
            }
        }
        ops
    }

    pub fn illegal_in(&mut self, cx: &Context, root: Operation) -> Vec<Operation> {
        let mut ops = self.ops_in(cx, root, false);
        ops.retain(|&op| op != root && !self.may_stay(cx, op));
        ops
    }

    fn kind(&mut self, cx: &Context, op: Operation) -> &Arc<Kind<'a>> {
        let Self { target, patterns, .. } = *self;
        let find =
            || Arc::new(Kind { judge: target.judge(cx, op), patterns: patterns.for_op(cx, op) });
        self.kinds.entry(op.kind_index(cx)).or_insert_with(find)
    }

    /// Whether `op` is legal, if it is marked.
    pub fn verdict(&mut self, cx: &Context, op: Operation) -> Option<bool> {
        self.kind(cx, op).judge.map(|is_legal| is_legal(cx, op))
    }

    pub fn may_stay(&mut self, cx: &Context, op: Operation) -> bool {
        self.verdict(cx, op).unwrap_or(self.effort != Effort::Full)
    }

    /// On failure nothing has changed.
    fn legalize(&mut self, cx: &mut Context, op: Operation) -> Match {
        if let Some(cast) = op.cast(cx) {
            self.casts.push(cast);
            return Ok(());
        }
        let (is_full, kind) = (self.effort == Effort::Full, self.kind(cx, op));
        let verdict = kind.judge.map(|is_legal| is_legal(cx, op));
        if verdict.unwrap_or(!is_full && kind.patterns.is_empty()) {
            return Ok(());
        }
        let kind = Arc::clone(kind);
        if self.effort == Effort::Hasty {
            return self.hasten(cx, op, &kind);
        }
        let must_go = verdict.is_some() || is_full;
        let mut reasons = Vec::new();
        for (index, pattern) in kind.patterns.iter().enumerate() {
            let rewrite = |cx: &mut Context| attempt_traced(cx, pattern, op);
            let Err(why) = self.step(cx, op, index, pattern.is_recursive, rewrite) else {
                return Ok(());
            };
            if must_go {
                reasons.push(format!("'{}' declined ({why})", pattern.name()));
                if self.undone > MAX_UNDONE {
                    break;
                }
            }
        }
        let by_folding = |cx: &mut Context| require(fold(cx, op), "it does not fold");
        if !must_go || self.step(cx, op, kind.patterns.len(), false, by_folding).is_ok() {
            return Ok(());
        }
        if !self.active.is_empty() && reasons.iter().map(String::len).sum::<usize>() > LONG_REASON {
            reasons = Vec::from_iter(reasons.into_iter().max_by_key(String::len));
        }
        Err(if reasons.is_empty() {
            "no pattern is for it".into()
        } else {
            reasons.join("; ").into()
        })
    }

    /// A pattern may have declined only for want of a symbol, so that the next must not have its turn yet.
    fn hasten(&mut self, cx: &mut Context, op: Operation, kind: &Kind<'_>) -> Match {
        let outcome = match kind.patterns.first() {
            Some(first) => {
                self.step(cx, op, 0, first.is_recursive, |cx| attempt_traced(cx, first, op))
            }
            None => Err("no pattern is for it".into()),
        };
        self.has_left_any |= outcome.is_err();
        // What has built it is put off with it.
        if self.active.is_empty() { Ok(()) } else { outcome }
    }

    /// Rewrites `op`, and legalizes what comes of that.
    fn step(
        &mut self,
        cx: &mut Context,
        op: Operation,
        pattern: usize,
        is_recursive: bool,
        rewrite: impl FnOnce(&mut Context) -> Match,
    ) -> Match {
        let size = if op.regions(cx).is_empty() { 1 } else { op.walk(cx).count() };
        let kind = op.kind_index(cx);
        // A pattern may meet its own kind of op in a region that it has copied, which is smaller.
        let repeats = |it: &Active| (it.kind, it.pattern) == (kind, pattern) && it.size <= size;
        if !is_recursive && self.active.iter().any(repeats) {
            return Err("it has led back to the same op, and is not marked `recursive`".into());
        }
        if self.active.len() >= MAX_STEPS {
            return Err(format!("it comes after the limit of {MAX_STEPS} rewrites").into());
        }
        let (checkpoint, casts) = (cx.checkpoint(), self.casts.len());
        self.active.push(Active { kind, pattern, size });
        let outcome = rewrite(cx).and_then(|()| {
            let mut built = SmallVec::<[Operation; 8]>::new();
            cx.for_each_change(&checkpoint, |change| {
                if let Change::Created(new) = change {
                    built.push(new);
                }
            });
            built.into_iter().try_for_each(|new| self.legalize_built(cx, new))?;
            let stays_illegal = !op.is_erased(cx) && !self.may_stay(cx, op);
            require(
                !stays_illegal || self.legalize_built(cx, op).is_ok(),
                "it neither replaces the op nor makes it legal",
            )
        });
        self.active.pop();
        if outcome.is_ok() {
            cx.commit(checkpoint);
        } else {
            cx.roll_back(checkpoint);
            self.casts.truncate(casts);
        }
        outcome
    }

    fn legalize_built(&mut self, cx: &mut Context, op: Operation) -> Match {
        if op.is_erased(cx) || self.target.is_in_sealed(cx, op) {
            return Ok(());
        }
        let outcome = with_stack(|| self.legalize(cx, op));
        self.undone += usize::from(outcome.is_err());
        outcome
            .map_err(|why| format!("it gives '{}', which is not legal: {why}", op.name(cx)).into())
    }
}
