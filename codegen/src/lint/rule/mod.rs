//! Rules that are well formed, and yet never fire, build what is invalid, or never stop.
//!
//! Each rule is tried on a sketch of the most general IR that it matches. Only what is certain is reported.

mod graph;
mod kinds;
mod matching;
mod sketch;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use self::graph::{Extents, Graph, NodeId, Verdict};
use self::matching::Attempt;
use self::sketch::{Bindings, Conflict, Sketcher};
use super::{Findings, Lint};
use crate::ods::cpp::{RuleCode, RuleEffect, RuleFunction, Translator};
use crate::ods::*;

/// A rule loops if rules still fire on its own source after this many rewrites, and it has fired this often.
const REWRITES: usize = 48;
const FIRINGS: usize = 4;
/// A rule with more `either`s than this is not examined for shadowing.
const MAX_EITHERS: u32 = 4;

struct Subject<'a> {
    rule: &'a Rule,
    code: RuleCode,
}

impl Subject<'_> {
    /// Each function in Rust, and where it is called.
    fn rust_calls(&self) -> impl Iterator<Item = (&RuleFunction, Span)> {
        let conditions = self.rule.conditions.iter().map(|it| it.span).zip(&self.code.conditions);
        let calls =
            self.code.calls.iter().map(|(id, call)| (self.rule.variables[*id].name.span, call));
        conditions.chain(calls).filter_map(|(span, call)| match &call.effect {
            RuleEffect::Rust(function) => Some((function, span)),
            _ => None,
        })
    }

    /// Whether it can still give up once it has matched.
    fn may_decline(&self, model: &Model) -> bool {
        self.rule.steps.iter().any(|step| match &step.action {
            Action::Call { native, .. } => matches!(native.code, Code::Rust(_)),
            Action::Build { .. } => self.absent_arguments(model, step).next().is_some(),
        })
    }

    /// A new op with regions that takes over from one with regions, when no call could move them.
    fn emptied_op<'s>(&'s self, model: &'s Model) -> Option<(&'s Step, &'s Op)> {
        let mut calls = self.code.calls.values();
        if model[self.rule.source.op].regions.is_empty()
            || calls.any(|call| matches!(call.effect, RuleEffect::Rust(_) | RuleEffect::Hook(_)))
        {
            return None;
        }
        self.rule.steps.iter().find_map(|step| match step.action {
            Action::Build { op, .. } if !model[op].regions.is_empty() => Some((step, &model[op])),
            _ => None,
        })
    }

    /// The arguments of a new op that may be absent, and that it needs.
    fn absent_arguments<'s>(
        &'s self,
        model: &'s Model,
        step: &'s Step,
    ) -> impl Iterator<Item = (&'s Op, Member, &'s Term)> {
        let built = match &step.action {
            Action::Build { op, arguments, .. } => Some((&model[*op], arguments)),
            Action::Call { .. } => None,
        };
        let all = built.into_iter().flat_map(|(op, terms)| {
            op.arguments.iter().zip(terms).map(move |(it, term)| (op, it.member, term))
        });
        all.filter(move |(op, member, term)| {
            let is_required = match *member {
                Member::Operand(i) => op.operands[i].arity == Arity::Single,
                Member::Attribute(i) => !model[op.attributes[i].constraint].may_be_omitted(),
                _ => false,
            };
            let is_computed = term.variable().is_some_and(|id| self.code.calls.contains_key(&id));
            is_required && !is_computed && self.rule.variables.sort_of(model, term).may_be_absent()
        })
    }
}

struct Checker<'a, 'm> {
    model: &'m Model,
    extents: &'a Extents<'a>,
    subjects: &'a [Subject<'m>],
    findings: &'a mut Findings<'m>,
    /// The rules that have a finding, which would only lead to others.
    reported: FxHashSet<RuleId>,
}

/// Rules that run together, by their root and in the order that they are tried.
type Group = FxHashMap<OpId, Vec<RuleId>>;

pub(super) fn check<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    if model.rules.is_empty() {
        return;
    }
    let translator = Translator::new(model);
    let subjects = model.rules.iter().map(|rule| Subject {
        rule,
        code: translator.scope(model[rule.source.op].dialect).rule_code(rule),
    });
    let (subjects, extents) = (subjects.collect::<Vec<_>>(), Extents::new(model, &translator));
    let mut checker = Checker {
        model,
        extents: &extents,
        subjects: &subjects,
        findings,
        reported: FxHashSet::default(),
    };
    (0..model.rules.len()).map(RuleId).for_each(|rule| checker.alone(rule));

    for mut rules in groups(model) {
        rules.sort_by_key(|&id| (std::cmp::Reverse(model[id].benefit), id));
        let mut group = Group::default();
        for &id in rules.iter().filter(|id| !checker.reported.contains(id)) {
            group.entry(model[id].source.op).or_default().push(id);
        }
        rules.iter().for_each(|&rule| checker.shadowing(rule, &group));
        rules.sort_by_key(|&id| model[id].def.span);
        rules.iter().for_each(|&rule| checker.looping(rule, &group));
    }
}

/// Each set, the canonicalizations, and the rules that are in neither. Rules of two sets may well undo each other.
fn groups(model: &Model) -> Vec<Vec<RuleId>> {
    let mut groups: Vec<_> = model.rule_sets.iter().map(|set| set.rules.clone()).collect();
    let all = || (0..model.rules.len()).map(RuleId);
    groups.push(all().filter(|&id| model[id].is_canonicalization).collect());
    let placed: FxHashSet<_> = groups.iter().flatten().copied().collect();
    groups.push(all().filter(|id| !placed.contains(id)).collect());
    groups
}

impl<'a, 'm> Checker<'a, 'm> {
    fn report(
        &mut self,
        lint: Lint,
        id: RuleId,
        span: Span,
        message: String,
    ) -> &mut super::Finding<'m> {
        self.reported.insert(id);
        self.findings.add(lint, &self.model[id].def, span, message)
    }

    fn sketcher<'s>(&'s self, id: RuleId, graph: &'s mut Graph) -> Sketcher<'s> {
        let subject = &self.subjects[id.0];
        Sketcher { extents: self.extents, subject, graph, bindings: Bindings::new(subject.rule) }
    }

    /// A sketch of the rule's source. An `either` may be possible one way round only.
    fn sketches(
        &self,
        id: RuleId,
    ) -> impl Iterator<Item = Result<(Graph, NodeId, Bindings), Conflict>> {
        (0..1 << either_count(&self.model[id].source).min(MAX_EITHERS)).map(move |swaps| {
            let mut graph = Graph::default();
            let mut sketcher = self.sketcher(id, &mut graph);
            let (root, bindings) = (sketcher.source(swaps)?, sketcher.bindings);
            Ok((graph, root, bindings))
        })
    }

    fn alone(&mut self, id: RuleId) {
        let (model, subject) = (self.model, &self.subjects[id.0]);
        let (rule, name) = (subject.rule, subject.rule.describe());
        for misfit in &subject.code.misfits {
            self.report(Lint::RuleKindMismatch, id, misfit.span, misfit.message.clone());
        }
        for (function, span) in subject.rust_calls() {
            let given = function.arguments;
            if let Some(taken) =
                super::rust::closure_parameters(&function.code).filter(|&it| it != given + 1)
            {
                let message = format!(
                    "this gives its closure the context and {given} more, and the closure takes {taken} in all"
                );
                self.report(Lint::RuleArgumentCount, id, span, message)
                    .note(function.span, "this is the closure");
            }
        }
        if rule.benefit < 0 {
            let message = format!("the benefit of {name} comes to {}", rule.benefit);
            self.findings.add(Lint::NegativeBenefit, &rule.def, rule.source.span, message);
        }
        if self.reported.contains(&id) {
            return;
        }

        let sketch = self
            .sketches(id)
            .reduce(|first, next| first.or_else(|conflict| next.map_err(|_| conflict)));
        match sketch {
            Some(Ok((mut graph, root, bindings))) => {
                let rewritten =
                    Sketcher { bindings, ..self.sketcher(id, &mut graph) }.rewrite(root);
                if let Err(Conflict { span, message }) = rewritten {
                    self.report(
                        Lint::InvalidReplacement,
                        id,
                        span,
                        format!("{name} makes invalid IR: {message}"),
                    );
                }
            }
            Some(Err(Conflict { span, message })) => {
                self.report(
                    Lint::UnmatchableRule,
                    id,
                    span,
                    format!("{name} never matches: {message}"),
                );
            }
            None => {}
        }

        if let Some((step, op)) = subject.emptied_op(model) {
            let (old, new) = (&model[rule.source.op].name, &op.name);
            let message =
                format!("the regions of this `{new}` stay empty, and those of `{old}` are lost");
            self.findings
                .add(Lint::InvalidReplacement, &rule.def, step.span, message)
                .help("move them in a `RustCall`, or write the pattern in Rust");
        }

        let tested = rule.conditions.iter().flat_map(|it| it.subject.iter().chain(&it.arguments));
        let tested: Vec<_> = tested.map(Term::variable).collect();
        for (op, member, term) in
            rule.steps.iter().flat_map(|step| subject.absent_arguments(model, step))
        {
            if !tested.contains(&term.variable()) {
                let message = format!(
                    "this may be absent, and `{}` needs {}",
                    op.name,
                    op.describe_member(member)
                );
                self.findings
                    .add(Lint::InvalidReplacement, &rule.def, term.span, message)
                    .help("opgen leaves such an op alone; to say so, give the name a constraint");
            }
        }
    }

    fn attempt<'s>(&'s self, id: RuleId, graph: &'s Graph, node: NodeId) -> (Verdict, Attempt<'s>) {
        Attempt::run(self.extents, &self.subjects[id.0], graph, node)
    }

    fn shadowing(&mut self, id: RuleId, group: &Group) {
        let rule = &self.model[id];
        let rivals = group.get(&rule.source.op).map_or(&[][..], Vec::as_slice);
        let earlier = &rivals[..rivals.iter().position(|&it| it == id).unwrap_or(0)];
        if earlier.is_empty()
            || self.reported.contains(&id)
            || either_count(&rule.source) > MAX_EITHERS
        {
            return;
        }
        let winners = self.sketches(id).flatten().map(|(graph, root, _)| {
            earlier
                .iter()
                .copied()
                .find(|&other| self.attempt(other, &graph, root).0 == Verdict::Yes)
        });
        let Some(winner) = winners.collect::<Option<Vec<_>>>().and_then(|all| all.first().copied())
        else {
            return;
        };
        let winner = &self.model[winner];
        let why = match winner.benefit == rule.benefit {
            true => "this one has the same benefit, and its record's name comes first".to_owned(),
            false => {
                format!("this one has a benefit of {}, against {}", winner.benefit, rule.benefit)
            }
        };
        let message = format!(
            "{} never fires, because another rule takes all that it matches",
            rule.describe()
        );
        self.report(Lint::ShadowedRule, id, rule.source.span, message)
            .note(winner.source.span, why)
            .help("raise its benefit with `addBenefit`, or give the other a constraint");
    }

    fn looping(&mut self, id: RuleId, group: &Group) {
        let Some(fired) =
            (!self.reported.contains(&id)).then(|| self.endless_run(id, group)).flatten()
        else {
            return;
        };
        // The rules between two of its firings.
        let mut others: Vec<_> = fired.rsplit(|&it| it == id).nth(1).unwrap_or_default().to_vec();
        others.sort();
        others.dedup();
        self.reported.extend(&others);
        let (model, rule) = (self.model, &self.model[id]);
        let message = match others[..] {
            [] => format!("{} matches its own result, and so never stops", rule.describe()),
            _ => format!(
                "{} never stops, because other rules bring back what it matches",
                rule.describe()
            ),
        };
        let finding = self.report(Lint::LoopingRule, id, rule.source.span, message);
        for other in others {
            finding.note(model[other].source.span, "this rule is part of the cycle");
        }
    }

    /// The rules that fire on the source of `start`, if they do not stop.
    fn endless_run(&self, start: RuleId, group: &Group) -> Option<Vec<RuleId>> {
        let (mut graph, root, _) = self.sketches(start).flatten().next()?;
        let (mut pending, mut fired) = (VecDeque::from([root]), Vec::new());
        while fired.len() < REWRITES {
            let node = pending.pop_front()?;
            let mut chosen = None;
            for &id in group.get(&graph.node(node).op).into_iter().flatten() {
                let (verdict, attempt) = self.attempt(id, &graph, node);
                let Attempt { bindings, choices, is_open, .. } = attempt;
                match verdict {
                    Verdict::No => {}
                    Verdict::Depends if is_open || chosen.is_some() => {}
                    Verdict::Depends => chosen = Some((id, bindings, choices)),
                    // It may be what ends the run.
                    Verdict::Unknown => return None,
                    Verdict::Yes => {
                        chosen = Some((id, bindings, choices));
                        break;
                    }
                }
            }
            let Some((id, bindings, choices)) = chosen else { continue };
            choices.iter().try_for_each(|(entity, extent)| graph.assume(*entity, extent)).ok()?;
            pending
                .extend(Sketcher { bindings, ..self.sketcher(id, &mut graph) }.rewrite(node).ok()?);
            fired.push(id);
        }
        (fired.iter().filter(|&&id| id == start).count() >= FIRINGS).then_some(fired)
    }
}

fn either_count(source: &SourceOp) -> u32 {
    let operands = source.ops().flat_map(|op| &op.operands);
    operands.filter(|operand| matches!(operand, SourceOperand::Either(..))).count() as u32
}
