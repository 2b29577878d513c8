//! A conversion as its user sets it up and starts it, and the casts that it ends with.

use opgen_core::builtin::UnrealizedConversionCastOp as Cast;
use opgen_core::{Context, Operation, Result, Type, Value};

use super::driver::{Effort, Run};
use super::{Target, reconcile_casts};
use crate::rewrite::{Match, Patterns, Rewriter, require};

/// How often a conversion goes back over its result.
const MAX_ROUNDS: usize = 64;

type Materializer<'a> = dyn Fn(&mut Rewriter<'_>, &[Value], &[Type]) -> Match<Vec<Value>> + 'a;

/// Rewrites each op that is not legal with the first pattern whose own ops can all be made legal in turn. If none can,
/// the op is folded. Outer ops come first.
#[must_use]
pub struct Conversion<'a> {
    pub(super) target: &'a Target<'a>,
    pub(super) patterns: &'a Patterns,
    materializer: Option<Box<Materializer<'a>>>,
    pub(super) from_last: bool,
    pub(super) is_undoable: bool,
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
        self.apply(cx, root.into(), Effort::Partial)
    }

    /// Like [`partial`](Self::partial), but each op that is left must be marked legal.
    pub fn full(&self, cx: &mut Context, root: impl Into<Operation>) -> Result {
        self.apply(cx, root.into(), Effort::Full)
    }

    fn apply(&self, cx: &mut Context, root: Operation, effort: Effort) -> Result {
        let convert = |cx: &mut Context| {
            let mut run = Run::new(self.target, self.patterns, effort);
            let ops = run.ops_in(cx, root, self.from_last);
            let stays = ops.first() == Some(&root) && run.verdict(cx, root) != Some(false);
            run.legalize_each(cx, &ops[usize::from(stays)..])?;
            self.finish(cx, root, run)
        };
        if self.is_undoable { cx.transaction(convert) } else { convert(cx) }
    }

    /// Settles the casts, and sees to the ops that have become illegal behind the run, or were built for a cast.
    pub(super) fn finish(&self, cx: &mut Context, root: Operation, mut run: Run<'_>) -> Result {
        for round in 1.. {
            let mut casts = std::mem::take(&mut run.casts);
            casts.retain(|cast| !cast.is_erased(cx));
            for cast in reconcile_casts(cx, &casts) {
                self.replace_cast(cx, &mut run, cast)?;
            }
            let may_be_undone = self.materializer.is_some() || self.target.may_change_its_mind();
            let left = if may_be_undone { run.illegal_in(cx, root) } else { Vec::new() };
            match left.first() {
                None => break,
                Some(op) if round == MAX_ROUNDS => {
                    return Err(
                        op.error(cx, "is still illegal, and the conversion does not settle")
                    );
                }
                Some(_) => run.legalize_each(cx, &left)?,
            }
        }
        Ok(())
    }

    fn replace_cast(&self, cx: &mut Context, run: &mut Run<'_>, cast: Cast) -> Result {
        let (inputs, types) = (cast.inputs(cx).to_vec(), cast.result_types(cx).collect::<Vec<_>>());
        let outcome = cx.transaction(|cx| {
            let build = self.materializer.as_ref().ok_or("nothing builds it")?;
            let rw = &mut Rewriter::before(cx, cast);
            let values = build(rw, &inputs, &types)?;
            let fits = values.iter().map(|value| value.ty(rw)).eq(types.iter().copied());
            require(fits, "what is built for it has other types")?;
            rw.replace(cast, values)
        });
        let Err(why) = outcome else { return Ok(()) };
        if run.may_stay(cx, *cast) {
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

impl std::fmt::Debug for Conversion<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Conversion").field("patterns", self.patterns).finish_non_exhaustive()
    }
}
