//! `--apply-patterns`

use opgen_core::__private::rules as schema;
use opgen_core::{Context, Diagnostic, Operation, Result, Severity};

use crate::pass::{Analyses, Pass, PassDefinition, PassInfo};
use crate::rewrite::Greedy;
use crate::rewrite::rules::patterns;

/// Applies the rules of every `.td` file that the context has, but for the bundled ones, with the [`Greedy`] driver.
///
/// It reports a note for each rule that it leaves out for want of a hook.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ApplyPatterns {}

impl PassDefinition for ApplyPatterns {
    fn info(&self) -> PassInfo {
        PassInfo::new("apply-patterns", "Apply the rewrite rules of your .td files")
            .named("ApplyPatterns")
    }
}

impl Pass for ApplyPatterns {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        let own = schema::modules(cx).filter(|(_, is_bundled)| !is_bundled);
        let rules: Vec<_> = own.flat_map(|(module, _)| module.rules()).collect();
        let notes: Vec<_> = rules.iter().filter_map(|rule| schema::why_unused(cx, rule)).collect();
        for note in notes {
            cx.report(Diagnostic::new(cx, Severity::Note, op.location(cx), note));
        }
        Greedy::new().apply_side_by_side(cx, op, &patterns(rules)).map(drop)
    }
}
