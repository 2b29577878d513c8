//! The verifier. It makes MLIR's checks in MLIR's order, so that the first error is the same.

mod dominance;
mod isolation;
mod screen;
mod signatures;
mod symbols;

use std::convert::Infallible;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use self::screen::Screening;
pub(crate) use self::screen::screened;
use crate::def::Structure;
use crate::text::PrintOptions;
use crate::verify_state::{self, Run};
use crate::{Block, Context, Diagnostic, Operation, Result, Trait};

impl Operation {
    /// Checks only the counts and constraints that this operation's definition gives for its own members.
    ///
    /// It runs no verifier hook and checks no nested operation, so a pattern can ask it of half-converted IR.
    pub fn verify_constraints(self, cx: &Context) -> Result {
        self.def(cx).map_or(Ok(()), |def| def.verify_invariants(self, cx))
    }

    /// The names of the operations that it may be in, if its definition lists them.
    #[doc(hidden)]
    pub fn allowed_parents(self, cx: &Context) -> Option<&'static [&'static str]> {
        self.def(cx)?.checklist.structure.iter().find_map(|rule| match rule {
            Structure::HasParent(names) => Some(&names[..]),
            Structure::SingleBlock => None,
        })
    }

    /// Checks this operation and everything in it.
    ///
    /// It stops at the first error, except that operations that are isolated from above, such as functions, are each
    /// checked on their own. [`Diagnostic::iter`] gives the error of each.
    pub fn verify(self, cx: &Context) -> Result {
        screened(cx, self, |screening| Verifier { cx, screening }.with_dominance(self))
    }
}

#[derive(Clone, Copy)]
struct Verifier<'cx> {
    cx: &'cx Context,
    screening: &'cx Screening,
}

impl Verifier<'_> {
    fn with_dominance(self, op: Operation) -> Result {
        self.operation(op)?;
        if self.screening.has_doubts { dominance::verify(self.cx, op) } else { Ok(()) }
    }

    /// The screening has made all the checks that most operations have.
    #[inline(always)]
    fn operation(self, op: Operation) -> Result {
        let (cx, open) = (self.cx, op.open(self.cx));
        let kind = open.kind();
        let is_plain = !(self.screening.has_doubts || open.has_regions())
            && open.discardable_attributes().is_empty()
            && kind.implemented(cx, op).checks.is_empty();
        match kind.def {
            Some(def) if is_plain && !def.checklist.has_late_checks => def.verify_hooks(op, cx),
            _ => self.in_full(op),
        }
    }

    fn in_full(self, op: Operation) -> Result {
        let (cx, open) = (self.cx, op.open(self.cx));
        for &attribute in open.discardable_attributes() {
            for verify in cx.owners_of(attribute).filter_map(|dialect| dialect.verify_op_attribute)
            {
                verify_state::guarded(cx, || verify(cx, op, attribute))?;
            }
        }
        let kind = open.kind();
        let Some(def) = kind.def else {
            return self.regions(op).and_then(|()| verify_unregistered(cx, op));
        };
        let checks = &*kind.implemented(cx, op).checks;
        verify_state::check(cx, op)?;
        verify_state::guarded(cx, || {
            checks.iter().try_for_each(|checks| (checks.verify)(op, cx))?;
            def.verify_hooks(op, cx)
        })?;
        if open.has_regions() {
            self.regions(op)?;
        }
        verify_state::guarded(cx, || {
            def.verify_region_invariants(op, cx)?;
            if self.screening.has_doubts && kind.has_trait(Trait::IsolatedFromAbove) {
                isolation::verify(cx, op)?;
            }
            if kind.has_trait(Trait::SymbolTable) {
                symbols::verify(cx, op, self.screening)?;
            }
            checks.iter().try_for_each(|checks| (checks.verify_regions)(op, cx))?;
            if self.screening.has_doubts || def.code.inference.is_some() {
                def.verify_inferred_types(op, cx)?;
            }
            def.code.verify_regions.map_or(Ok(()), |verify| verify(op, cx))
        })
    }

    fn regions(self, op: Operation) -> Result {
        let cx = self.cx;
        verify_region_shapes(cx, op)?;
        let is_large = self.screening.is_large(op);
        if is_large && !self.screening.has_doubts && has_sound_blocks(cx, op) {
            return self.side_by_side(op);
        }
        let mut isolated = SmallVec::<[Operation; 2]>::new();
        for &block in op.regions(cx).iter().flat_map(|region| region.blocks(cx)) {
            let needs_terminator = needs_terminator(cx, op, block);
            verify_block_start(cx, op, block, needs_terminator)?;
            if self.screening.has_doubts {
                verify_branch_is_last(cx, block)?;
            }
            for nested in block.operations(cx) {
                if stands_alone(cx, nested) {
                    isolated.push(nested);
                } else {
                    self.operation(nested)?;
                }
            }
            verify_block_end(cx, block, needs_terminator)?;
        }
        if isolated.is_empty() { Ok(()) } else { self.each_alone(&isolated, is_large) }
    }

    /// Verifies what is in `op`, whose blocks are sound.
    #[inline(never)]
    fn side_by_side(self, op: Operation) -> Result {
        let (cx, run) = (self.cx, Run::current());
        let work = |ops: &[Operation]| {
            let mut isolated = Vec::new();
            let verify = |&op: &Operation| {
                if !stands_alone(cx, op) {
                    return self.operation(op);
                }
                isolated.push(op);
                Ok(())
            };
            run.join(|| ops.iter().try_for_each(verify)).map(|()| isolated)
        };
        let mut isolated = Vec::new();
        let take = |more: Result<Vec<_>>| stop_at_error(more.map(|more| isolated.extend(more)));
        cx.share_out(self.screening.inside(op), |&op| self.screening.is_large(op), work, take)
            .break_value()
            .map_or(Ok(()), Err)?;
        self.each_alone(&isolated, true)
    }

    #[inline(never)]
    fn each_alone(self, ops: &[Operation], side_by_side: bool) -> Result {
        let errors_of = |ops: &[Operation]| -> Vec<_> {
            ops.iter().filter_map(|&op| self.with_dominance(op).err()).collect()
        };
        if !side_by_side {
            return Diagnostic::all(errors_of(ops));
        }
        let (cx, run, mut errors) = (self.cx, Run::current(), Vec::new());
        let work = |ops: &[Operation]| run.join(|| errors_of(ops));
        cx.share_out(
            ops,
            |&op| self.screening.is_large(op),
            work,
            |more| {
                errors.extend(more);
                ControlFlow::<Infallible>::Continue(())
            },
        );
        Diagnostic::all(errors)
    }
}

fn stop_at_error(result: Result) -> ControlFlow<Diagnostic> {
    result.map_or_else(ControlFlow::Break, ControlFlow::Continue)
}

/// Whether `op` is verified on its own, after its siblings.
#[inline(always)]
fn stands_alone(cx: &Context, op: Operation) -> bool {
    op.open(cx).has_regions() && op.has_trait(cx, Trait::IsolatedFromAbove)
}

fn verify_unregistered(cx: &Context, op: Operation) -> Result {
    let (name, dialect) = (op.name(cx), op.dialect(cx));
    if cx.allows_unknown_operations(dialect) {
        return Ok(());
    }
    if cx.dialect(dialect).is_some_and(|dialect| !dialect.is_partial()) {
        let message = format!(
            "unregistered operation '{name}' found in dialect ('{dialect}') that does not allow unknown operations"
        );
        return Err(op.location(cx).error(cx, message).about_unknown(name));
    }
    if !cx.allows_unregistered_dialects() {
        return Err(op.error(
            cx,
            "created with unregistered dialect. If this is intended, please call allow_unregistered_dialects(true) on \
             the Context, or use -allow-unregistered-dialect with the opt tool used",
        ).about_unknown(name));
    }
    Ok(())
}

fn has_sound_blocks(cx: &Context, op: Operation) -> bool {
    op.regions(cx).iter().flat_map(|region| region.blocks(cx)).all(|&block| {
        let needs_terminator = needs_terminator(cx, op, block);
        verify_block_start(cx, op, block, needs_terminator).is_ok()
            && verify_block_end(cx, block, needs_terminator).is_ok()
    })
}

fn verify_region_shapes(cx: &Context, op: Operation) -> Result {
    for (index, region) in op.regions(cx).iter().enumerate() {
        if region.blocks(cx).len() > 1 && region.is_graph(cx) {
            return Err(
                op.error(cx, format_args!("expects graph region #{index} to have 0 or 1 blocks"))
            );
        }
        if region.entry_block(cx).is_some_and(|entry| !entry.uses(cx).is_empty()) {
            return Err(op
                .location(cx)
                .error(cx, "entry block of region may not have predecessors"));
        }
    }
    Ok(())
}

fn needs_terminator(cx: &Context, parent: Operation, block: Block) -> bool {
    !parent.might_have_trait(cx, Trait::NoTerminator)
        || block.parent_region(cx).is_some_and(|region| region.blocks(cx).len() > 1)
}

fn verify_block_start(
    cx: &Context,
    parent: Operation,
    block: Block,
    needs_terminator: bool,
) -> Result {
    if needs_terminator && block.is_empty(cx) {
        return Err(parent.location(cx).error(cx, "empty block: expect at least a terminator"));
    }
    Ok(())
}

fn verify_branch_is_last(cx: &Context, block: Block) -> Result {
    match block.operations(cx).find(|op| !op.successors(cx).is_empty() && op.next(cx).is_some()) {
        Some(op) => Err(op
            .location(cx)
            .error(cx, "operation with block successors must terminate its parent block")),
        None => Ok(()),
    }
}

fn verify_block_end(cx: &Context, block: Block, needs_terminator: bool) -> Result {
    let Some(last) = block.last_op(cx) else { return Ok(()) };
    if last
        .successors(cx)
        .iter()
        .any(|successor| successor.parent_region(cx) != block.parent_region(cx))
    {
        return Err(last.error(cx, "branching to block of a different region"));
    }
    if needs_terminator && !last.might_have_trait(cx, Trait::Terminator) {
        let text = last.to_text(cx, PrintOptions::new().generic(true).local_scope(true));
        let gap = if text.contains('\n') { "\n" } else { "" };
        return Err(last
            .location(cx)
            .error(cx, format_args!("block with no terminator, has {gap}{text}")));
    }
    Ok(())
}
