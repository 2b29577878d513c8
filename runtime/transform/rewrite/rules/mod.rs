//! The interpreter of the rules that `.td` files declare.

mod building;
mod hazards;
mod matching;
mod variables;

use opgen_core::__private::rules::{self as schema, Arity, OperandPattern, ValuePattern};
use opgen_core::__private::{Linked, Module};
use opgen_core::{Context, Operation};

use self::variables::Variables;
use super::{Match, Pattern, Patterns, Rewriter};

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
pub(crate) fn patterns(rules: impl IntoIterator<Item = &'static Rule>) -> Patterns {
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
pub(super) fn canonicalizations(cx: &Context, op: Operation) -> Patterns {
    let rules = schema::modules(cx).flat_map(|(module, _)| module.rules());
    patterns(rules.filter(|rule| rule.is_canonicalization && rule.source.name == op.name(cx)))
}
