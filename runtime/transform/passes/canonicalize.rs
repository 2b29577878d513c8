//! `--canonicalize`

use opgen_core::{Context, Operation, Result};

use crate::pass::{Analyses, OptionValue, Pass, PassDefinition, PassInfo, PassOption};
use crate::rewrite::{Greedy, Patterns, RegionSimplification};

/// Folds, applies each op's [canonicalizations](crate::rewrite::Canonicalize), and erases dead code.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Canonicalizer {
    /// Whether to start with the first op, and not with the last.
    pub top_down: bool,
    /// How far regions are simplified.
    pub region_simplify: RegionSimplification,
    /// The most iterations, or -1 for no limit.
    pub max_iterations: i64,
    /// The most rewrites in an iteration, or -1 for no limit.
    pub max_num_rewrites: i64,
    /// Whether it is an error to reach `max_iterations`.
    pub test_convergence: bool,
    /// The names of patterns to leave out.
    pub disable_patterns: Vec<String>,
    /// The names of the only patterns to apply, unless it is empty.
    pub enable_patterns: Vec<String>,
}

impl Default for Canonicalizer {
    fn default() -> Self {
        Self {
            top_down: true,
            region_simplify: RegionSimplification::Normal,
            max_iterations: 10,
            max_num_rewrites: -1,
            test_convergence: false,
            disable_patterns: Vec::new(),
            enable_patterns: Vec::new(),
        }
    }
}

impl PassDefinition for Canonicalizer {
    fn info(&self) -> PassInfo {
        PassInfo::new("canonicalize", "Fold, simplify, and erase dead code").named("Canonicalizer")
    }

    fn options(&mut self) -> Vec<PassOption<'_>> {
        vec![
            PassOption::new("top-down", "Start with the first op", &mut self.top_down),
            PassOption::new(
                "region-simplify",
                "disabled, normal, or aggressive to merge blocks",
                &mut self.region_simplify,
            ),
            PassOption::new("max-iterations", "-1 for no limit", &mut self.max_iterations),
            PassOption::new(
                "max-num-rewrites",
                "In each iteration, or -1 for no limit",
                &mut self.max_num_rewrites,
            ),
            PassOption::new(
                "test-convergence",
                "Fail on reaching max-iterations",
                &mut self.test_convergence,
            ),
            PassOption::new("disable-patterns", "Leave these out", &mut self.disable_patterns),
            PassOption::new("enable-patterns", "Apply only these", &mut self.enable_patterns),
        ]
    }
}

impl Pass for Canonicalizer {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        let mut patterns = Patterns::canonicalizations();
        if !self.disable_patterns.is_empty() || !self.enable_patterns.is_empty() {
            let (disabled, enabled) = (self.disable_patterns.clone(), self.enable_patterns.clone());
            patterns.keep_only(move |name| {
                let is_in = |names: &[String]| names.iter().any(|listed| listed == name);
                !is_in(&disabled) && (enabled.is_empty() || is_in(&enabled))
            });
        }
        let driver = Greedy::new()
            .top_down(self.top_down)
            .simplify_regions(self.region_simplify)
            .max_iterations(self.max_iterations.try_into().ok())
            .max_rewrites(self.max_num_rewrites.try_into().ok())
            .must_converge(self.test_convergence);
        driver.apply_side_by_side(cx, op, &patterns).map(drop)
    }
}

impl OptionValue for RegionSimplification {
    fn parse(text: &str) -> Result<Self, String> {
        let mut levels = [Self::Disabled, Self::Normal, Self::Aggressive].into_iter();
        let level = levels.find(|level| level.spell() == text);
        level.ok_or_else(|| "expected disabled, normal or aggressive".into())
    }

    fn spell(&self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
