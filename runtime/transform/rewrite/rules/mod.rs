//! The interpreter of the rules that `.td` files declare.

mod building;
mod matching;
mod variables;

use opgen_core::__private::rules::{self as schema, Arity, OperandPattern, ValuePattern};
use opgen_core::__private::{Linked, Module};
use opgen_core::{Context, Diagnostic, Operation, Result, Severity};

use self::variables::Variables;
use crate::pass::{Analyses, Pass, PassDefinition, PassInfo};
use crate::rewrite::{Greedy, Match, Pattern, Patterns, Rewriter};

type Rule = schema::Rule<Linked>;

struct Interpreted(&'static Rule);

impl Pattern for Interpreted {
    fn name(&self) -> &str {
        self.0.name
    }

    fn root(&self) -> Option<&str> {
        Some(self.0.source.name)
    }

    fn benefit(&self) -> i64 {
        self.0.benefit as i64
    }

    fn definers(&self) -> Vec<(usize, &str)> {
        let name = |value: &'static ValuePattern<Linked>| match value {
            ValuePattern::Op(op) => Some(op.name),
            _ => None,
        };
        // Only before the first optional or variadic operand is the position of a group that of its value.
        let is_placed = |group: usize| group < self.0.leading_operands;
        let definers = self.0.source.operands.iter().find_map(|operand| match *operand {
            OperandPattern::Whole { group, ref value, .. } if is_placed(group) => {
                Some(vec![(group, name(value)?)])
            }
            OperandPattern::Either { group, arity: Arity::One, .. } if is_placed(group) => {
                operand.values().find_map(name).map(|name| vec![(group, name), (group + 1, name)])
            }
            _ => None,
        });
        definers.unwrap_or_default()
    }

    fn rewrite(&self, op: Operation, rw: &mut Rewriter<'_>) -> Match {
        let mut variables = Variables::default();
        matching::rule(rw, self.0, op, &mut variables)?;
        building::rule(rw, self.0, op, &mut variables)
    }
}

/// Those of `rules` that have all their hooks.
fn patterns(rules: impl IntoIterator<Item = &'static Rule>) -> Patterns {
    let mut patterns = Patterns::new();
    for rule in rules.into_iter().filter(|rule| schema::obstacle(rule).is_none()) {
        patterns.insert(Interpreted(rule));
    }
    patterns
}

/// One of a module's sets, or else all its rules.
pub fn rule_patterns(module: &'static Module, set: Option<usize>) -> Patterns {
    set.map_or_else(|| patterns(module.rules()), |set| patterns(module.rule_set(set)))
}

/// The rules that are canonicalizations of ops with the name of `op`.
pub(crate) fn canonicalizations(cx: &Context, op: Operation) -> Patterns {
    let rules = schema::modules(cx).flat_map(|(module, _)| module.rules());
    patterns(rules.filter(|rule| rule.is_canonicalization && rule.source.name == op.name(cx)))
}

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
