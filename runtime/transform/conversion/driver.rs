//! Legalizing each op, and all that its pattern builds.

use std::rc::Rc;

use opgen_core::builtin::UnrealizedConversionCastOp as Cast;
use opgen_core::{Change, Context, Operation, Result, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::reconcile_casts;
use super::target::{Judge, Target};
use crate::rewrite::{Match, PatternEntry, Patterns, Rewriter, attempt_traced, fold, require};

/// One op may be rewritten through this many others.
const MAX_STEPS: usize = 64;

type Materializer<'a> = dyn Fn(&mut Rewriter<'_>, &[Value], &[Type]) -> Match<Vec<Value>> + 'a;

/// Rewrites each op that is not legal with the first pattern whose own ops can all be made legal in turn. If none can,
/// the op is folded. Outer ops come first.
#[must_use]
pub struct Conversion<'a> {
    target: &'a Target<'a>,
    patterns: &'a Patterns,
    materializer: Option<Box<Materializer<'a>>>,
    from_last: bool,
    is_undoable: bool,
}

impl<'a> Conversion<'a> {
    /// A conversion to `target`.
    pub fn new(target: &'a Target<'a>, patterns: &'a Patterns) -> Self {
        Self { target, patterns, materializer: None, from_last: false, is_undoable: true }
    }

    /// Lets `build` replace each cast that is left at the end. It gets the cast's inputs and its result types.
    pub fn materialize(
        self,
        build: impl Fn(&mut Rewriter<'_>, &[Value], &[Type]) -> Match<Vec<Value>> + 'a,
    ) -> Self {
        Self { materializer: Some(Box::new(build)), ..self }
    }

    /// Takes the ops of a block from the last to the first. Patterns that split blocks then move each op only once.
    pub fn from_last(self, from_last: bool) -> Self {
        Self { from_last, ..self }
    }

    /// Sets whether a failure leaves the IR as it was, as at first it does. That takes memory for each change.
    pub fn undoable(self, is_undoable: bool) -> Self {
        Self { is_undoable, ..self }
    }

    /// Converts what is in `root`, so that no op is left that is marked illegal. An op that is not marked is converted if
    /// it can be. `root` itself is converted only if it is illegal.
    ///
    /// # Errors
    ///
    /// The error names the op that stays illegal and says why each pattern declined, or names a cast that is left.
    pub fn partial(&self, cx: &mut Context, root: impl Into<Operation>) -> Result {
        self.apply(cx, root.into(), false)
    }

    /// Like [`partial`](Self::partial), but each op that is left must be marked legal.
    pub fn full(&self, cx: &mut Context, root: impl Into<Operation>) -> Result {
        self.apply(cx, root.into(), true)
    }

    fn apply(&self, cx: &mut Context, root: Operation, is_full: bool) -> Result {
        let mut run = Run {
            of: self,
            is_full,
            kinds: FxHashMap::default(),
            active: Vec::new(),
            casts: Vec::new(),
        };
        match self.is_undoable {
            true => cx.transaction(|cx| run.convert(cx, root)),
            false => run.convert(cx, root),
        }
    }
}

impl std::fmt::Debug for Conversion<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conversion").field("patterns", self.patterns).finish_non_exhaustive()
    }
}

/// What is known of the ops of one name.
struct Kind<'a> {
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

struct Run<'r, 'a> {
    of: &'r Conversion<'a>,
    is_full: bool,
    kinds: FxHashMap<usize, Rc<Kind<'a>>>,
    active: Vec<Active>,
    /// They are left until the end, when most cancel out.
    casts: Vec<Cast>,
}

impl<'a> Run<'_, 'a> {
    fn convert(&mut self, cx: &mut Context, root: Operation) -> Result {
        for op in self.ops_in(cx, root) {
            if op.is_erased(cx) || (op == root && self.verdict(cx, op) != Some(false)) {
                continue;
            }
            if let Err(reasons) = self.legalize(cx, op) {
                let marked =
                    self.verdict(cx, op).map_or("", |_| " that was explicitly marked illegal");
                let message =
                    format!("failed to legalize operation '{}'{marked}: {reasons}", op.name(cx));
                return Err(op.location(cx).error(cx, message));
            }
        }
        let mut casts = std::mem::take(&mut self.casts);
        casts.retain(|cast| !cast.is_erased(cx));
        reconcile_casts(cx, &casts).into_iter().try_for_each(|cast| self.materialize(cx, cast))
    }

    fn ops_in(&self, cx: &Context, root: Operation) -> Vec<Operation> {
        let (mut ops, mut pending) = (Vec::new(), vec![root]);
        while let Some(op) = pending.pop() {
            if !self.of.target.is_kept(op) {
                ops.push(op);
            }
            if !op.regions(cx).is_empty() && !self.of.target.is_sealed(cx, op) {
                let inner = op.regions(cx).iter().flat_map(|region| region.operations(cx));
                if self.of.from_last { pending.extend(inner) } else { pending.extend(inner.rev()) }
            }
        }
        ops
    }

    fn kind(&mut self, cx: &Context, op: Operation) -> Rc<Kind<'a>> {
        let Conversion { target, patterns, .. } = *self.of;
        let find =
            || Rc::new(Kind { judge: target.judge(cx, op), patterns: patterns.for_op(cx, op) });
        self.kinds.entry(op.kind_index(cx)).or_insert_with(find).clone()
    }

    /// Whether `op` is legal, if it is marked.
    fn verdict(&mut self, cx: &Context, op: Operation) -> Option<bool> {
        self.kind(cx, op).judge.map(|is_legal| is_legal(cx, op))
    }

    /// On failure nothing has changed.
    fn legalize(&mut self, cx: &mut Context, op: Operation) -> Match {
        if let Some(cast) = op.cast(cx) {
            self.casts.push(cast);
            return Ok(());
        }
        let kind = self.kind(cx, op);
        let verdict = kind.judge.map(|is_legal| is_legal(cx, op));
        if verdict == Some(true) {
            return Ok(());
        }
        let must_go = verdict.is_some() || self.is_full;
        let mut reasons = Vec::new();
        for (index, pattern) in kind.patterns.iter().enumerate() {
            match self.step(cx, op, index, |cx| attempt_traced(cx, pattern, op)) {
                Ok(()) => return Ok(()),
                Err(why) if must_go => {
                    reasons.push(format!("'{}' declined ({why})", pattern.name()))
                }
                Err(_) => {}
            }
        }
        let by_folding = |cx: &mut Context| require(fold(cx, op), "it does not fold");
        if !must_go || self.step(cx, op, kind.patterns.len(), by_folding).is_ok() {
            return Ok(());
        }
        Err(if reasons.is_empty() {
            "no pattern is for it".into()
        } else {
            reasons.join("; ").into()
        })
    }

    /// Rewrites `op`, and legalizes what comes of that.
    fn step(
        &mut self,
        cx: &mut Context,
        op: Operation,
        pattern: usize,
        rewrite: impl FnOnce(&mut Context) -> Match,
    ) -> Match {
        let size = if op.regions(cx).is_empty() { 1 } else { op.walk(cx).count() };
        let kind = op.kind_index(cx);
        // A pattern may meet its own kind of op in a region that it has copied, which is smaller.
        let repeats = |it: &Active| (it.kind, it.pattern) == (kind, pattern) && it.size <= size;
        if self.active.len() >= MAX_STEPS || self.active.iter().any(repeats) {
            return Err("it has led back to the same op".into());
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
            let stays_illegal =
                !op.is_erased(cx) && self.verdict(cx, op).map_or(self.is_full, |it| !it);
            if stays_illegal { self.legalize_built(cx, op) } else { Ok(()) }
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
        if op.is_erased(cx) || self.of.target.is_in_sealed(cx, op) {
            return Ok(());
        }
        let outcome = self.legalize(cx, op);
        outcome
            .map_err(|why| format!("it gives '{}', which is not legal: {why}", op.name(cx)).into())
    }

    fn materialize(&mut self, cx: &mut Context, cast: Cast) -> Result {
        let (inputs, types) = (cast.inputs(cx).to_vec(), cast.result_types(cx).collect::<Vec<_>>());
        let outcome = cx.transaction(|cx| {
            let build = self.of.materializer.as_ref().ok_or("nothing builds it")?;
            let rw = &mut Rewriter::before(cx, cast);
            let values = build(rw, &inputs, &types)?;
            let fits = values.iter().map(|value| value.ty(rw)).eq(types.iter().copied());
            require(fits, "what is built for it has other types")?;
            rw.replace(cast, values)
        });
        let Err(why) = outcome else { return Ok(()) };
        if self.verdict(cx, *cast).unwrap_or(!self.is_full) {
            return Ok(());
        }
        let (from, to) = (Type::quoted(cx, cast.operand_types(cx)), Type::quoted(cx, types));
        let user = cast.results(cx).iter().flat_map(|result| result.users(cx)).next();
        let error = cast.location(cx).error(cx, format_args!(
            "failed to legalize unresolved materialization from ({from}) to ({to}) that remained live after conversion: {why}"
        ));
        Err(match user {
            Some(user) => error.with_note(cx, user.location(cx), "see existing live user here"),
            None => error,
        })
    }
}
