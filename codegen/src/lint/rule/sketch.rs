//! Sketches the IR that a rule matches, and then what the rule makes of it.

use super::Subject;
use super::graph::{Definer, EntityId, Extents, Fact, Graph, Item, Node, NodeId, ValueId};
use super::kinds::{self, Known};
use crate::ods::cpp::{Computation, ExprKind, RuleEffect};
use crate::ods::*;

/// Two things that cannot both hold.
pub(super) struct Conflict {
    pub span: Span,
    pub message: String,
}

/// What each variable of a rule holds.
#[derive(Clone)]
pub(super) struct Bindings(Vec<Item>);

impl Bindings {
    pub fn new(rule: &Rule) -> Self {
        Self(vec![Item::Unknown; rule.variables.0.len()])
    }

    pub fn set(&mut self, id: VariableId, item: Item) {
        self.0[id.0] = item;
    }

    pub fn variable(&self, id: VariableId) -> &Item {
        &self.0[id.0]
    }

    pub fn get(&self, graph: &Graph, term: &Term) -> Item {
        match (&term.kind, term.variable().map(|id| &self.0[id.0])) {
            (TermKind::List(terms), _) => {
                Item::List(terms.iter().map(|it| self.get(graph, it)).collect())
            }
            (TermKind::Variable(_), Some(item)) => item.clone(),
            (&TermKind::Result(_, group), Some(&Item::Op(node))) => {
                Item::Value(graph.node(node).results[group])
            }
            (TermKind::Results(_), Some(&Item::Op(node))) => {
                Item::List(graph.node(node).results.iter().copied().map(Item::Value).collect())
            }
            _ => Item::Unknown,
        }
    }

    pub fn arguments(&self, graph: &Graph, condition: &Condition) -> Vec<Item> {
        condition
            .subject
            .iter()
            .chain(&condition.arguments)
            .map(|term| self.get(graph, term))
            .collect()
    }
}

pub(super) struct Sketcher<'a> {
    pub extents: &'a Extents<'a>,
    pub subject: &'a Subject<'a>,
    pub graph: &'a mut Graph,
    pub bindings: Bindings,
}

type Sketched<T> = Result<T, Conflict>;

impl Sketcher<'_> {
    /// The most general IR that the rule matches. Each bit of `swaps` turns one `either` around.
    pub fn source(&mut self, mut swaps: u32) -> Sketched<NodeId> {
        let Subject { rule, code } = self.subject;
        let root = self.source_op(&rule.source, &mut swaps)?;
        for (condition, computation) in rule.conditions.iter().zip(&code.conditions) {
            let arguments = self.bindings.arguments(self.graph, condition);
            match (&condition.test, condition.arguments.first(), arguments.last()) {
                (&ConditionTest::Leaf(constraint), Some(term), Some(item)) => {
                    let sort = rule.variables.sort_of(self.extents.model, term);
                    // Of an attribute, a type constraint tests the type.
                    if matches!(constraint, LeafConstraint::Attribute(_))
                        || matches!(sort, Sort::Values(_))
                    {
                        self.constrain(item, constraint, sort, condition.span)?;
                    }
                }
                _ if computation.expr.as_integer() == Some(0) => {
                    return Err(Conflict {
                        span: condition.span,
                        message: "this constraint never holds".into(),
                    });
                }
                _ if let Some([a, b]) = equated_types(computation, &arguments) => {
                    self.unify(&[a.clone(), b.clone()], condition.span, "this asks for one type")?;
                }
                _ => {}
            }
            let is_lasting = is_lasting(computation);
            self.graph.facts.push(Fact { condition: condition.record, arguments, is_lasting });
        }
        Ok(root)
    }

    fn fresh(&mut self, of: DataKind, known: Known, is_input: bool) -> EntityId {
        self.graph.add_entity(self.extents.entity(of, known, is_input))
    }

    fn fresh_value(&mut self, is_input: bool) -> ValueId {
        let ty = self.fresh(DataKind::Type, Known::Nothing, is_input);
        self.graph.add_value(ty)
    }

    fn source_op(&mut self, source: &SourceOp, swaps: &mut u32) -> Sketched<NodeId> {
        let op = &self.extents.model[source.op];
        let mut operands = Vec::new();
        for operand in &source.operands {
            let values = operand.values().iter().map(|value| self.source_value(value, swaps));
            let mut values = values.collect::<Sketched<Vec<_>>>()?;
            match operand {
                SourceOperand::Whole(..) => {}
                SourceOperand::Either(..) => {
                    values.rotate_left((*swaps & 1) as usize);
                    *swaps >>= 1;
                }
                SourceOperand::Variadic(_, whole, _) => {
                    let list = Item::List(values.into_iter().map(|(item, _)| item).collect());
                    self.bindings.set(whole.variable, list.clone());
                    values = vec![(list, whole.span)];
                }
            }
            operands.extend(values);
        }
        let (mut operands, mut slots) = (operands.into_iter(), source.slots.iter());
        let mut arguments = Vec::new();
        for argument in &op.arguments {
            arguments.extend(match argument.member {
                Member::Operand(_) => operands.next(),
                _ => slots.next().map(|(_, leaf)| Ok((self.leaf(leaf)?, leaf.span))).transpose()?,
            });
        }
        let results = op.results.iter().map(|_| self.fresh_value(true)).collect();
        let node = self.node(source.op, arguments, results, source.span)?;
        self.bindings.set(source.variable, Item::Op(node));
        Ok(node)
    }

    fn source_value(&mut self, value: &SourceValue, swaps: &mut u32) -> Sketched<(Item, Span)> {
        Ok(match value {
            SourceValue::Leaf(leaf) => (self.leaf(leaf)?, leaf.span),
            SourceValue::Op(source) => {
                let node = self.source_op(source, swaps)?;
                let value = match self.graph.node(node).results[..] {
                    [] => {
                        let name = &self.extents.model[source.op].name;
                        let message = format!("`{name}` has no result, so it defines no operand");
                        return Err(Conflict { span: source.span, message });
                    }
                    [only] => only,
                    // Any of them will do.
                    _ => self.fresh_value(true),
                };
                self.graph.value_mut(value).defined_by = Some(Definer::Op(node));
                (Item::Value(value), source.span)
            }
            SourceValue::Matcher(matcher) => {
                let outputs =
                    matcher.outputs.iter().map(|leaf| self.leaf(leaf)).collect::<Sketched<_>>()?;
                let item = self.leaf(&matcher.value)?;
                if let Item::Value(value) = item {
                    let code = matcher.native.code.text().cloned();
                    self.graph.value_mut(value).defined_by = Some(Definer::Matched(code, outputs));
                }
                (item, matcher.value.span)
            }
        })
    }

    fn leaf(&mut self, leaf: &Leaf) -> Sketched<Item> {
        let rule = self.subject.rule;
        let sort = rule.variables[leaf.variable].sort;
        let item = match rule.equalities.iter().find(|[_, later]| *later == leaf.variable) {
            Some(&[first, _]) => self.bindings.variable(first).clone(),
            None if matches!(sort, Sort::Values(_)) => Item::Value(self.fresh_value(true)),
            None => Item::Entity(self.fresh(DataKind::Attribute, Known::Nothing, true)),
        };
        // A test of what may be absent says nothing of what is there.
        if let Some(constraint) = leaf.constraint.filter(|_| !sort.may_be_absent()) {
            self.constrain(&item, constraint, sort, leaf.span)?;
        }
        self.bindings.set(leaf.variable, item.clone());
        Ok(item)
    }

    fn constrain(
        &mut self,
        item: &Item,
        constraint: LeafConstraint,
        sort: Sort,
        span: Span,
    ) -> Sketched<()> {
        let extent = self.extents.of(constraint, sort, self.subject.rule.source.op);
        for entity in self.graph.entities_of(item) {
            self.graph.assume(entity, &extent).map_err(|other| Conflict {
                span,
                message: format!("this must be {}, and also {other}", extent.summary),
            })?;
        }
        Ok(())
    }

    /// Adds an op, and assumes all that its definition says of its types and attributes.
    fn node(
        &mut self,
        id: OpId,
        arguments: Vec<(Item, Span)>,
        results: Vec<ValueId>,
        span: Span,
    ) -> Sketched<NodeId> {
        let op = &self.extents.model[id];
        let given = op
            .arguments
            .iter()
            .zip(&arguments)
            .map(|(it, (item, span))| (it.member, item.clone(), *span));
        let made =
            results.iter().enumerate().map(|(i, &it)| (Member::Result(i), Item::Value(it), span));
        let members: Vec<_> = given.chain(made).collect();
        for (member, item, span) in &members {
            let Some(extent) = self.extents.declared(id, *member) else { continue };
            for entity in self.graph.entities_of(item) {
                self.graph.assume(entity, &extent).map_err(|other| {
                    let (place, wanted) = (op.describe_member(*member), &extent.summary);
                    Conflict {
                        span: *span,
                        message: format!(
                            "{place} of `{}` must be {wanted}, and this is {other}",
                            op.name
                        ),
                    }
                })?;
            }
        }

        let is_certain = |member: Member, item: &Item| match member {
            Member::Operand(i) => {
                !op.operands[i].arity.is_variable() || matches!(item, Item::List(_))
            }
            Member::Result(i) => !op.results[i].arity.is_variable(),
            _ => false,
        };
        for own in &op.traits {
            let is_bound = |member: Member| match &own.kind {
                TraitKind::Native(native) if native.is_builtin("SameOperandsAndResultType") => true,
                TraitKind::Native(native) => {
                    native.is_builtin("SameTypeOperands") && matches!(member, Member::Operand(_))
                }
                TraitKind::Predicate(PredTrait {
                    shape: PredShape::AllTypesMatch(names), ..
                }) => names.contains(op.name_of(member)),
                _ => false,
            };
            let bound = members
                .iter()
                .filter(|(member, item, _)| is_bound(*member) && is_certain(*member, item));
            let bound: Vec<_> = bound.map(|(_, item, _)| item.clone()).collect();
            self.unify(&bound, span, &format!("`{}` has one type", op.name))?;
        }
        let arguments = arguments.into_iter().map(|(item, _)| item).collect();
        Ok(self.graph.add_node(Node { op: id, arguments, results }))
    }

    fn unify(&mut self, items: &[Item], span: Span, reason: &str) -> Sketched<()> {
        let types: Vec<_> = items.iter().flat_map(|item| self.graph.entities_of(item)).collect();
        types.windows(2).try_for_each(|pair| self.graph.unify(pair[0], pair[1])).map_err(
            |[a, b]| Conflict {
                span,
                message: format!("{reason} for what is {a} and what is {b}"),
            },
        )
    }

    /// Applies the rule, whose source is bound, and gives the ops that it builds.
    pub fn rewrite(&mut self, root: NodeId) -> Sketched<Vec<NodeId>> {
        let Subject { rule, code } = self.subject;
        let arguments = rule.steps.iter().flat_map(|step| match &step.action {
            Action::Build { arguments, .. } => &arguments[..],
            Action::Call { .. } => &[],
        });
        if let Some(term) =
            arguments.flat_map(Term::parts).find(|it| it.variable() == Some(rule.source.variable))
        {
            let message =
                "this is a result of the op that it replaces, which is gone afterwards".to_owned();
            return Err(Conflict { span: term.span, message });
        }
        let mut built = Vec::new();
        for step in &rule.steps {
            let item = match &step.action {
                Action::Call { .. } => self.call(step, &code.calls[&step.variable]),
                Action::Build { op, arguments, types } => {
                    Item::Op(*built.push_mut(self.build(*op, arguments, types, step.span)?))
                }
            };
            self.bindings.set(step.variable, item);
        }

        self.graph.facts.retain(|fact| fact.is_lasting);
        for (first, term) in &rule.replacements {
            let values = match self.bindings.get(self.graph, term) {
                Item::List(items) if matches!(term.kind, TermKind::Results(_)) => items,
                item => vec![item],
            };
            for (old, new) in
                self.graph.node(root).results.clone().into_iter().skip(*first).zip(values)
            {
                let new = if let Item::Value(new) = new { new } else { self.fresh_value(false) };
                let types = [old, new].map(|value| self.graph.value(value).ty);
                if let Some([old, new]) = self.graph.difference(types[0], types[1]) {
                    let message = format!("this is {new}, and it replaces what is {old}");
                    return Err(Conflict { span: term.span, message });
                }
                if self.graph.current(new) == self.graph.current(old) {
                    let message = "this is the very value that it should replace".to_owned();
                    return Err(Conflict { span: term.span, message });
                }
                if !self.graph.are_same(&Item::Entity(types[0]), &Item::Entity(types[1])) {
                    self.graph.facts.retain(|fact| !fact.arguments.contains(&Item::Value(old)));
                }
                self.graph.value_mut(old).replaced_by = Some(new);
            }
        }
        Ok(built)
    }

    fn call(&mut self, step: &Step, computation: &Computation) -> Item {
        let known = match computation.effect {
            RuleEffect::Give => kinds::constant(&computation.expr),
            _ => Known::Nothing,
        };
        match self.subject.rule.variables[step.variable].sort {
            Sort::Values(_) => Item::Value(self.fresh_value(false)),
            Sort::Attribute { .. } | Sort::Property(_) => {
                Item::Entity(self.fresh(DataKind::Attribute, known, false))
            }
            Sort::Types(_) => Item::Entity(self.fresh(DataKind::Type, known, false)),
            Sort::Op(_) | Sort::Unknown => Item::Unknown,
        }
    }

    fn build(
        &mut self,
        op: OpId,
        arguments: &[Term],
        types: &ResultTypes,
        span: Span,
    ) -> Sketched<NodeId> {
        let model = self.extents.model;
        let arguments =
            arguments.iter().map(|term| (self.bindings.get(self.graph, term), term.span)).collect();
        let mut results = Vec::new();
        for group in 0..model[op].results.len() {
            let term = if let ResultTypes::Given(terms) = types { terms.get(group) } else { None };
            let has_type = |term: &&Term| {
                matches!(
                    self.subject.rule.variables.sort_of(model, term),
                    Sort::Values(_) | Sort::Types(_)
                )
            };
            let item = term
                .filter(has_type)
                .map_or(Item::Unknown, |term| self.bindings.get(self.graph, term));
            results.push(match self.graph.entities_of(&item)[..] {
                [ty] => self.graph.add_value(ty),
                _ => self.fresh_value(false),
            });
        }
        self.node(op, arguments, results, span)
    }
}

/// The two values of `$0.getType() == $1.getType()`.
pub(super) fn equated_types<'i>(
    computation: &Computation,
    arguments: &'i [Item],
) -> Option<[&'i Item; 2]> {
    let (ExprKind::Call("eq"), [a, b]) = (&computation.expr.kind, &computation.expr.operands[..])
    else {
        return None;
    };
    let [a, b] = [a, b].map(|side| match (&side.kind, side.operands.first().map(|it| &it.kind)) {
        (ExprKind::Call("type_of"), Some(&ExprKind::Subject(hidden))) => {
            arguments.iter().nth_back(hidden).filter(|item| matches!(item, Item::Value(_)))
        }
        _ => None,
    });
    Some([a?, b?])
}

fn is_lasting(computation: &Computation) -> bool {
    matches!(computation.effect, RuleEffect::Give)
        && computation.expr.walk().all(|expr| {
            !matches!(
                expr.kind,
                ExprKind::Hook(_)
                    | ExprKind::Rust(_)
                    | ExprKind::Call(
                        "has_uses"
                            | "users"
                            | "position"
                            | "defining_op"
                            | "parent_block"
                            | "constant"
                    )
            )
        })
}
