//! Rewriting until nothing changes.

use std::collections::BTreeSet;

use opgen_core::{Change, Context, Diagnostic, Operation, Region, Result, Trait, Walk};
use rustc_hash::FxHashSet;

use super::apply::Applicator;
use super::index::Index;
use super::regions::{self, RegionSimplification, isolated_children};
use super::worklist::Worklist;
use super::{ConstantPool, Patterns, fold};

/// A run may make this many rewrites, and [`REWRITES_PER_OP`] more for each op that it starts with.
const REWRITES: usize = 100_000;
const REWRITES_PER_OP: usize = 100;
/// From the last op up, each link of a chain may be rewritten once for each before it. So a run that has made this many
/// changes, and [`CHANGES_PER_OP`] more for each op, goes on from the first op down.
const CHANGES: usize = 10_000;
const CHANGES_PER_OP: usize = 50;
/// A run may take this many iterations, unless it is told to stop sooner.
const ITERATIONS: usize = 1000;
/// The patterns of this many last rewrites are blamed for reaching the limit.
const BLAMED_REWRITES: usize = 1000;

/// Applies patterns to the ops in an op until none applies. It also erases dead ops, folds, keeps one of each constant
/// at the start of its function, and simplifies regions.
///
/// An iteration visits every op, and again each op that a change touches. Iterations repeat until one changes nothing.
/// The defaults are those of MLIR's `applyPatternsGreedily`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Greedy {
    top_down: bool,
    fold: bool,
    merge_constants: bool,
    regions: RegionSimplification,
    max_iterations: Option<usize>,
    max_rewrites: Option<usize>,
    must_converge: bool,
    enters_isolated: bool,
}

impl Default for Greedy {
    fn default() -> Self {
        Self::new()
    }
}

impl Greedy {
    /// The default driver.
    pub fn new() -> Self {
        Self {
            top_down: false,
            fold: true,
            merge_constants: true,
            regions: RegionSimplification::Aggressive,
            max_iterations: None,
            max_rewrites: None,
            must_converge: false,
            enters_isolated: true,
        }
    }

    /// Starts with the first op, and not with the last. That is quicker, but smaller patterns may then win.
    ///
    /// A run does so of itself once the other order has changed each op very many times, as on a long chain.
    pub fn top_down(self, top_down: bool) -> Self {
        Self { top_down, ..self }
    }

    /// Sets whether ops are folded.
    pub fn fold(self, fold: bool) -> Self {
        Self { fold, ..self }
    }

    /// Sets whether constants are hoisted and merged.
    pub fn merge_constants(self, merge_constants: bool) -> Self {
        Self { merge_constants, ..self }
    }

    /// Sets how far regions are simplified.
    pub fn simplify_regions(self, regions: RegionSimplification) -> Self {
        Self { regions, ..self }
    }

    /// Stops after this many iterations, with no error.
    pub fn max_iterations(self, max_iterations: Option<usize>) -> Self {
        Self { max_iterations, ..self }
    }

    /// Ends each iteration after this many rewrites by patterns.
    pub fn max_rewrites(self, max_rewrites: Option<usize>) -> Self {
        Self { max_rewrites, ..self }
    }

    /// Makes it an error to reach [`max_iterations`](Self::max_iterations).
    pub fn must_converge(self, must_converge: bool) -> Self {
        Self { must_converge, ..self }
    }

    /// Rewrites what is in the regions of `root`, and says whether anything changed.
    ///
    /// # Errors
    ///
    /// If the patterns keep changing the IR. The error names them, and the IR is as the last of them left it.
    pub fn apply(
        self,
        cx: &mut Context,
        root: impl Into<Operation>,
        patterns: &Patterns,
    ) -> Result<bool> {
        self.run(cx, root.into(), &Index::new(cx, patterns))
    }

    /// Like [`apply`](Self::apply), but the isolated ops directly in `root`, such as functions, are worked on side by
    /// side. So a pattern must change nothing outside the one that its op is in.
    pub fn apply_side_by_side(
        self,
        cx: &mut Context,
        root: impl Into<Operation>,
        patterns: &Patterns,
    ) -> Result<bool> {
        let (root, index) = (root.into(), Index::new(cx, patterns));
        // What is around them comes first, and again if they have changed.
        let around = Self { enters_isolated: false, ..self };
        let changed = around.run(cx, root, &index)?;
        let (children, before) = (isolated_children(cx, root), cx.revision());
        let results = cx.for_each_isolated(&children, |cx, child| self.run(cx, child, &index));
        Diagnostic::all(results.into_iter().filter_map(Result::err))?;
        if cx.revision() == before {
            return Ok(changed);
        }
        around.run(cx, root, &index).map(|_| true)
    }

    fn run(self, cx: &mut Context, root: Operation, index: &Index<'_>) -> Result<bool> {
        let before = cx.revision();
        let mut run = Run {
            options: self,
            root,
            applicator: Applicator::new(cx, index),
            worklist: Worklist::new(root),
            rewrites_left: None,
            changes: 0,
            blamed: BTreeSet::new(),
            has_new_blocks: false,
            simplified_at: None,
            places: regions::Places::default(),
            dormant: FxHashSet::default(),
        };
        let limit = self.max_iterations.unwrap_or(ITERATIONS);
        for left in (0..limit).rev() {
            if !run.iterate(cx, left == 0)? {
                return Ok(cx.revision() != before);
            }
        }
        match self.max_iterations.is_none() || self.must_converge {
            true => Err(run.divergence(cx, root)),
            false => Ok(cx.revision() != before),
        }
    }
}

/// As many as most functions have.
const USUAL_OPS: usize = 256;

struct Run<'p> {
    options: Greedy,
    root: Operation,
    applicator: Applicator<'p>,
    worklist: Worklist,
    /// Set by the first iteration, which counts the ops.
    rewrites_left: Option<usize>,
    /// Those of this iteration.
    changes: usize,
    blamed: BTreeSet<String>,
    /// Whether a region has got or lost a block in this iteration, so that the tangled ones may be others.
    has_new_blocks: bool,
    /// The revision of the IR before its regions were last simplified. While it is the same, that would do nothing.
    simplified_at: Option<u64>,
    /// As they were when this iteration began.
    places: regions::Places,
    /// Unreachable ops that had to stay.
    dormant: FxHashSet<Operation>,
}

/// What one visit did to an op.
enum Step<'p> {
    Nothing,
    Erased,
    Folded,
    Rewrote(&'p super::PatternEntry),
}

impl Run<'_> {
    /// Says whether another iteration is needed.
    fn iterate(&mut self, cx: &mut Context, is_last: bool) -> Result<bool> {
        let level = self.options.regions;
        let (mut ops, mut tangled) = self.survey(cx);
        let mut changed = false;
        self.places = regions::Places::of(cx, &tangled);
        // Unreachable code may be its own input, which patterns do not expect.
        if level != RegionSimplification::Disabled {
            if regions::erase_unreachable_blocks(cx, &tangled, &self.places) {
                changed = true;
                (ops, tangled) = self.survey(cx);
            }
            self.dormant = self.places.unreachable_ops(cx);
        }
        let count = ops.len();
        self.rewrites_left.get_or_insert(REWRITES + REWRITES_PER_OP * count);
        self.seed(cx, ops);
        (self.has_new_blocks, self.changes) = (false, 0);
        changed |= self.drain(cx, count, is_last)?;
        if self.has_new_blocks {
            tangled = self.survey(cx).1;
        }
        if self.simplified_at != Some(cx.revision()) {
            let before = cx.revision();
            changed |= regions::simplify(cx, &tangled, level);
            self.simplified_at = Some(before);
        }
        Ok(changed)
    }

    /// The ops, each before those that it holds, and the regions that the worklist alone cannot clear of dead code.
    fn survey(&self, cx: &Context) -> (Vec<Operation>, Vec<Region>) {
        let (mut ops, mut tangled) = (Vec::with_capacity(USUAL_OPS), Vec::new());
        self.root.visit(cx, |op| {
            if op != self.root {
                ops.push(op);
                if !self.options.enters_isolated
                    && op.has_trait(cx, Trait::IsolatedFromAbove)
                    && op.parent_op(cx) == Some(self.root)
                {
                    return Walk::Skip;
                }
            }
            if op.regions(cx).is_empty() {
                return Walk::Skip;
            }
            tangled.extend(op.regions(cx).iter().filter(|&&it| regions::may_have_cycles(cx, it)));
            Walk::Advance
        });
        (ops, tangled)
    }

    fn seed(&mut self, cx: &mut Context, mut ops: Vec<Operation>) {
        if self.options.merge_constants {
            let mut pool = ConstantPool::with_capacity(ops.len().min(USUAL_OPS) / 4);
            ops.retain(|&op| {
                !ConstantPool::is_constant(cx, op) || pool.insert(cx, self.root, op) == op
            });
        }
        if self.options.top_down {
            ops.reverse();
        }
        self.worklist.extend(ops.into_iter());
    }

    fn drain(&mut self, cx: &mut Context, count: usize, is_last: bool) -> Result<bool> {
        let (mut changed, mut allowed) = (false, self.options.max_rewrites.unwrap_or(usize::MAX));
        while allowed > 0
            && let Some(op) = self.worklist.pop(cx)
        {
            // Merged into one block, such a loop would make a value its own input.
            if self.places.closes_dead_loop(cx, op) || self.dormant.contains(&op) {
                continue;
            }
            let is_dead = op.is_trivially_dead(cx);
            if is_dead && op.regions(cx).is_empty() {
                self.worklist.erase_leaf(cx, op);
                changed = true;
                continue;
            }
            let checkpoint = cx.checkpoint();
            let step = if is_dead {
                op.erase(cx);
                Step::Erased
            } else if self.options.fold && fold(cx, op) {
                Step::Folded
            } else {
                self.applicator.rewrite(cx, op).map_or(Step::Nothing, Step::Rewrote)
            };
            if !matches!(step, Step::Nothing) {
                cx.for_each_change(&checkpoint, |change| {
                    self.has_new_blocks |= matches!(change, Change::Blocks(_));
                    self.changes += 1;
                    self.worklist.note(cx, change);
                });
            }
            // What a pattern has noted on its op may be what those that use it wait for.
            if matches!(step, Step::Rewrote(_)) && !op.is_erased(cx) {
                op.results(cx).iter().for_each(|&result| self.worklist.add_users(cx, result));
            }
            cx.commit(checkpoint);

            changed |= !matches!(step, Step::Nothing);
            let pattern = match step {
                Step::Nothing | Step::Erased => continue,
                Step::Folded => None,
                Step::Rewrote(pattern) => Some(pattern),
            };
            allowed -= usize::from(pattern.is_some());
            let left = self.rewrites_left.get_or_insert_default();
            *left -= 1;
            if is_last || *left < BLAMED_REWRITES {
                let name = pattern.map(|pattern| format!("'{}'", pattern.name()));
                self.blamed.insert(name.unwrap_or_else(|| "folding".into()));
            }
            if *left == 0 {
                let place = self.worklist.pop(cx).unwrap_or(self.root);
                return Err(self.divergence(cx, place));
            }
            if !self.options.top_down && self.changes > CHANGES + CHANGES_PER_OP * count {
                (self.options.top_down, self.worklist) = (true, Worklist::new(self.root));
                self.seed(cx, self.survey(cx).0);
            }
        }
        Ok(changed)
    }

    fn divergence(&self, cx: &Context, place: Operation) -> Diagnostic {
        let names: Vec<_> = self.blamed.iter().map(String::as_str).collect();
        let message = match names.as_slice() {
            [] => "the rewrites do not converge".to_owned(),
            _ => format!("the rewrites do not converge: still applying {}", names.join(", ")),
        };
        place.location(cx).error(cx, message)
    }
}
