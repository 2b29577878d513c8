//! Whether a rule matches an op of a sketch.

use std::rc::Rc;

use super::Subject;
use super::graph::{Definer, EntityId, Extent, Extents, Graph, Item, NodeId, Verdict};
use super::sketch::{Bindings, equated_types};
use crate::ods::*;

pub(super) struct Attempt<'a> {
    extents: &'a Extents<'a>,
    subject: &'a Subject<'a>,
    graph: &'a Graph,
    pub bindings: Bindings,
    /// What the input must satisfy for the rule to match.
    pub choices: Vec<(EntityId, Rc<Extent>)>,
    /// No input is known that would.
    pub is_open: bool,
}

impl<'a> Attempt<'a> {
    pub fn run(
        extents: &'a Extents<'a>,
        subject: &'a Subject<'a>,
        graph: &'a Graph,
        node: NodeId,
    ) -> (Verdict, Self) {
        let rule = subject.rule;
        let bindings = Bindings::new(rule);
        let mut attempt =
            Self { extents, subject, graph, bindings, choices: Vec::new(), is_open: false };
        let mut verdict = attempt.op(&rule.source, node);
        let bindings = &attempt.bindings;
        if !rule
            .equalities
            .iter()
            .all(|&[a, b]| graph.are_same(bindings.variable(a), bindings.variable(b)))
        {
            verdict = Verdict::No;
        }
        for position in 0..rule.conditions.len() {
            if verdict != Verdict::No {
                verdict = verdict.min(attempt.condition(position));
            }
        }
        (
            if subject.may_decline(extents.model) {
                verdict.min(Verdict::Unknown)
            } else {
                verdict
            },
            attempt,
        )
    }

    fn op(&mut self, source: &SourceOp, id: NodeId) -> Verdict {
        let node = self.graph.node(id);
        if node.op != source.op {
            return Verdict::No;
        }
        self.bindings.set(source.variable, Item::Op(id));
        let declared = &self.extents.model[node.op].arguments;
        let item = |member| {
            let position = declared.iter().position(|argument| argument.member == member);
            position.map_or(&Item::Unknown, |position| &node.arguments[position])
        };
        let mut verdict = Verdict::Yes;
        for operand in &source.operands {
            verdict = verdict.min(match operand {
                SourceOperand::Whole(group, value) => {
                    self.value(value, item(Member::Operand(*group)))
                }
                SourceOperand::Either(group, values) => {
                    self.either(values, [*group, group + 1].map(|it| item(Member::Operand(it))))
                }
                SourceOperand::Variadic(group, whole, values) => {
                    match item(Member::Operand(*group)) {
                        list @ Item::List(items) if items.len() == values.len() => {
                            self.bindings.set(whole.variable, list.clone());
                            let each = values
                                .iter()
                                .zip(items)
                                .map(|(value, item)| self.value(value, item));
                            each.min().unwrap_or(Verdict::Yes)
                        }
                        _ => Verdict::No,
                    }
                }
            });
            if verdict == Verdict::No {
                return verdict;
            }
        }
        source
            .slots
            .iter()
            .map(|(member, leaf)| self.leaf(leaf, item(*member)))
            .fold(verdict, Verdict::min)
    }

    fn either(&mut self, [first, second]: &[SourceValue; 2], [a, b]: [&Item; 2]) -> Verdict {
        let (choices, is_open) = (self.choices.len(), self.is_open);
        match self.value(first, a).min(self.value(second, b)) {
            Verdict::No => {
                self.choices.truncate(choices);
                self.is_open = is_open;
                self.value(first, b).min(self.value(second, a))
            }
            verdict => verdict,
        }
    }

    /// A value that the sketch does not define can be a block's argument, which no dag matches.
    fn value(&mut self, source: &SourceValue, item: &Item) -> Verdict {
        let definer = if let Item::Value(value) = item {
            self.graph.value(*value).defined_by.as_ref()
        } else {
            None
        };
        match (source, definer) {
            (SourceValue::Leaf(leaf), _) => self.leaf(leaf, item),
            (SourceValue::Op(op), Some(&Definer::Op(node))) => self.op(op, node),
            (SourceValue::Matcher(matcher), Some(Definer::Matched(code, outputs)))
                if code.as_ref() == matcher.native.code.text()
                    && outputs.len() == matcher.outputs.len() =>
            {
                let each = matcher.outputs.iter().zip(outputs).chain([(&matcher.value, item)]);
                each.map(|(leaf, item)| self.leaf(leaf, item)).fold(Verdict::Yes, Verdict::min)
            }
            (SourceValue::Matcher(_), Some(_)) => Verdict::Unknown,
            _ => Verdict::No,
        }
    }

    fn leaf(&mut self, leaf: &Leaf, item: &Item) -> Verdict {
        self.bindings.set(leaf.variable, item.clone());
        let sort = self.subject.rule.variables[leaf.variable].sort;
        match leaf.constraint {
            None => Verdict::Yes,
            Some(_) if sort.may_be_absent() => Verdict::Unknown,
            Some(constraint) => self.satisfies(item, constraint, sort),
        }
    }

    fn satisfies(&mut self, item: &Item, constraint: LeafConstraint, sort: Sort) -> Verdict {
        let extent = self.extents.of(constraint, sort, self.subject.rule.source.op);
        let mut verdict = if *item == Item::Unknown { Verdict::Unknown } else { Verdict::Yes };
        for entity in self.graph.entities_of(item) {
            let own = self.graph.test(entity, &extent);
            if own == Verdict::Depends {
                self.is_open |= !self.graph.can_choose(entity, &extent);
                self.choices.push((entity, extent.clone()));
            }
            verdict = verdict.min(own);
        }
        verdict
    }

    fn condition(&mut self, position: usize) -> Verdict {
        let (Subject { rule, code }, graph) = (self.subject, self.graph);
        let condition = &rule.conditions[position];
        let arguments = self.bindings.arguments(graph, condition);
        let listed = Item::List(arguments.clone());
        let is_known = graph.facts.iter().any(|fact| {
            fact.condition == condition.record
                && graph.are_same(&Item::List(fact.arguments.clone()), &listed)
        });
        match (&condition.test, arguments.last()) {
            _ if is_known => Verdict::Yes,
            (&ConditionTest::Leaf(constraint), Some(item @ Item::Value(_))) => {
                self.satisfies(item, constraint, Sort::Unknown)
            }
            _ if let Some([a, b]) = equated_types(&code.conditions[position], &arguments)
                && graph.entities_of(a) == graph.entities_of(b) =>
            {
                Verdict::Yes
            }
            _ => Verdict::Unknown,
        }
    }
}
