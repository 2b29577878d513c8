//! Reads a rule's list of constraints.

use opgen_tablegen::Diagnostic;

use super::dag::Node;
use super::native::Supplied;
use super::{Read, RuleReader};
use crate::ods::read::Fields;
use crate::ods::*;

impl<'r> RuleReader<'_, 'r> {
    pub(super) fn condition(&mut self, node: &Node<'r>) -> Read<Condition> {
        let (record, span) = (node.operator, node.span);
        if !record.is_subclass_of("Constraint") {
            return self.malformed(span, format!("{} is not a `Constraint`", record.describe()));
        }
        let subject = node.name.as_ref().map(|name| self.look_up(Some(name), span)).transpose()?;
        let mut arguments = Vec::new();
        for argument in &node.arguments {
            if argument.node().is_some() || argument.name.is_none() {
                return self
                    .malformed(argument.span, "a constraint takes only names from the source");
            }
            arguments.push(self.look_up(argument.name.as_ref(), argument.span)?);
        }

        let leaf = self.constraint(record).filter(|it| !matches!(it, LeafConstraint::Property(_)));
        let test = if let Some(function) = record.code("rustFunction") {
            ConditionTest::Rust(function)
        } else if let Some(constraint) = leaf {
            self.check_leaf_condition(node, constraint, &arguments)?;
            ConditionTest::Leaf(constraint)
        } else {
            if arguments.len() > 4 {
                self.unportable(span, "a constraint on more than four things");
            }
            let predicate = self.reader.predicate_of(record);
            let supplied =
                Supplied { arguments: arguments.len(), has_subject: subject.is_some(), span };
            self.check_predicate(&record.describe(), &predicate, supplied)?;
            ConditionTest::Predicate(predicate)
        };
        let summary = match record.string("summary") {
            "" => record.describe(),
            summary => summary.to_owned(),
        };
        let name = (!record.is_anonymous()).then(|| record.name().to_owned());
        Ok(Condition { span, record: record.id(), name, summary, test, subject, arguments })
    }

    fn check_leaf_condition(
        &mut self,
        node: &Node<'r>,
        constraint: LeafConstraint,
        arguments: &[Term],
    ) -> Read<()> {
        let name = node.operator.describe();
        let [term] = arguments else {
            let message = format!("{name} takes one argument, and has {}", arguments.len());
            return self
                .refuse(FindingKind::RuleArgumentCount, Diagnostic::error(node.span, message));
        };
        match (constraint, self.sort_of(term)) {
            (LeafConstraint::Attribute(_), Sort::Attribute { .. }) => {
                self.unportable(node.span, "an attribute constraint outside the source");
            }
            (LeafConstraint::Type(_), Sort::Values(Arity::Single | Arity::Optional))
            | (LeafConstraint::Type(_), Sort::Attribute { .. }) => {}
            (LeafConstraint::Type(_), Sort::Values(_)) => {
                self.unportable(node.span, "a type constraint on several values");
            }
            (_, sort) => {
                let message =
                    format!("{name} cannot test {}, which is {}", self.describe(term), sort.noun());
                return self.mismatch(term.span, message);
            }
        }
        Ok(())
    }

    fn check_predicate(&mut self, user: &str, predicate: &Pred, supplied: Supplied) -> Read<()> {
        match predicate {
            Pred::All(parts) | Pred::Any(parts) => {
                parts.iter().try_for_each(|part| self.check_predicate(user, part, supplied))
            }
            Pred::Not(part) => self.check_predicate(user, part, supplied),
            Pred::Cpp(leaf) => self.check_placeholders(user, &leaf.code, supplied),
            Pred::Rust(leaf) => self.check_placeholders(user, &leaf.subject, supplied),
        }
    }
}
