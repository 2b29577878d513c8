//! Rewrite rules: which of them belong to the dialect, and what each means.

use opgen_schema::rule as schema;
use opgen_schema::{Arity, Constraint};
use opgen_tablegen::Sources;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use super::hooks::Need;
use super::layout::{Home, Item};
use super::names::{Name, Namespace};
use crate::ods::cpp::{Computation, ExprKind, RuleCode, RuleEffect, Scope};
use crate::ods::{self, *};

/// A set of rules as Rust sees it.
pub struct RuleSetView {
    pub name: Name,
    /// The names of its rules.
    pub rules: Vec<String>,
}

/// The dialect's rules, and its sets of them.
#[derive(Default)]
pub struct Rules {
    pub rules: Vec<schema::Rule<Source>>,
    pub sets: Vec<schema::RuleSet>,
    pub views: Vec<RuleSetView>,
}

impl Lowerer<'_> {
    pub fn rules(&mut self, sources: &Sources) -> Rules {
        let model = self.model;
        let is_own_set = |set: &&RuleSet| {
            sources.file_index(set.def.span) == 0
                || set.rules.iter().any(|&id| self.owns(&model[id], sources))
        };
        let sets: Vec<_> = model.rule_sets.iter().filter(is_own_set).collect();
        let listed: FxHashSet<_> = sets.iter().flat_map(|set| &set.rules).collect();

        let (mut lowered, mut positions) = (Rules::default(), FxHashMap::default());
        for (id, rule) in (0..).map(RuleId).zip(&model.rules) {
            let is_own = self.owns(rule, sources);
            if (is_own || listed.contains(&id))
                && let Some(rule) = self.rule(rule, sources)
            {
                positions.insert(id, lowered.rules.len());
                // Another crate's canonicalization is registered by that crate.
                lowered.rules.push(schema::Rule {
                    is_canonicalization: rule.is_canonicalization && is_own,
                    ..rule
                });
            }
        }
        let mut names = Namespace::reserving(&["all"]);
        for set in sets {
            let rules: Vec<_> =
                set.rules.iter().filter_map(|id| positions.get(id).copied()).collect();
            let members = rules.iter().map(|&position| lowered.rules[position].name.clone());
            lowered
                .views
                .push(RuleSetView { name: names.snake(&set.def.name), rules: members.collect() });
            lowered.sets.push(schema::RuleSet { rules });
        }
        lowered
    }

    /// A rule belongs to each dialect that it names. One over other crates' dialects belongs here unless it came with them.
    fn owns(&self, rule: &Rule, sources: &Sources) -> bool {
        let home = |op: OpId| self.layout.home(Item::Dialect(self.model[op].dialect));
        let is_bundled = |def: &Def| sources.file(def.span).is_embedded();
        if rule.ops().any(|op| matches!(home(op), Home::Root)) {
            return !is_bundled(&rule.def) || is_bundled(&self.model[self.target].def);
        }
        matches!(home(rule.source.op), Home::Extern(_))
            && !self.came_with_another(&rule.def, sources)
    }

    /// Whether `def` is in the file of a dialect that another crate has, or beside it and away from the root file.
    pub(super) fn came_with_another(&self, def: &Def, sources: &Sources) -> bool {
        let file = sources.file(*def.instantiations.last().unwrap_or(&def.span));
        let folder = file.path().parent();
        let is_away = folder != sources.files()[0].path().parent();
        let mut dialects = (0..).map(DialectId).zip(&self.model.dialects);
        file.is_embedded()
            || dialects.any(|(id, dialect)| {
                let theirs = sources.file(dialect.def.span).path();
                self.layout.is_extern(Item::Dialect(id))
                    && (theirs == file.path() || is_away && theirs.parent() == folder)
            })
    }

    /// `None` if it asks what the runtime cannot know.
    fn rule(&mut self, rule: &Rule, sources: &Sources) -> Option<schema::Rule<Source>> {
        let name = match rule.def.is_anonymous {
            true => {
                let span = *rule.def.instantiations.last().unwrap_or(&rule.def.span);
                let file = sources.file(span).path().file_name().unwrap_or_default();
                format!("{}:{}", file.display(), sources.locate(span).line)
            }
            false => rule.def.name.clone(),
        };
        let scope = self.translator.scope(self.model[rule.source.op].dialect);
        let (code, mut is_known) = (scope.rule_code(rule), true);
        let (mut lowered, needs) = self.gathering(|lowerer| {
            let mut this = RuleLowerer {
                lowerer,
                scope,
                rule,
                code: &code,
                used: rule.used_variables(),
                is_known,
            };
            let lowered = this.rule(name.clone());
            is_known = this.is_known;
            lowered
        });
        if !is_known {
            self.omit(rule.def.span, format!("the rule `{name}`, which needs an interface, a type or an attribute whose hook is missing"));
        }
        let is_called = |id: &HookId| {
            let need = &self.hooks.all[id.0].need;
            need.is_helper() || matches!(need, Need::Predicate(_) | Need::RuleFunction(_))
        };
        lowered.hooks = needs.hooks.into_iter().filter(is_called).collect();
        is_known.then_some(lowered)
    }
}

struct RuleLowerer<'a, 'm> {
    lowerer: &'a mut Lowerer<'m>,
    scope: Scope<'m>,
    rule: &'a Rule,
    code: &'a RuleCode,
    used: FxHashSet<VariableId>,
    /// No expression so far is always unknown.
    is_known: bool,
}

impl RuleLowerer<'_, '_> {
    fn rule(&mut self, name: String) -> schema::Rule<Source> {
        let (rule, model) = (self.rule, self.lowerer.model);
        for op in rule.ops() {
            self.lowerer.reach(Item::Dialect(model[op].dialect));
        }
        let equal = rule.equalities.iter().map(|&[first, second]| schema::Equal {
            first: first.0,
            second: second.0,
            summary: format!("`${}` stands for two different values", rule.variables[first].name),
        });
        let conditions =
            rule.conditions.iter().zip(&self.code.conditions).map(|(condition, code)| {
                schema::Condition {
                    summary: format!("a constraint fails: {}", condition.summary),
                    code: self.code(code),
                    arguments: self.terms(condition.subject.iter().chain(&condition.arguments)),
                }
            });
        let conditions = conditions.collect();
        let mut located = vec![rule.source.variable.0];
        located_in(&rule.source, &mut located);
        // MLIR counts the op of a matcher here, and yet takes only as many as the source has ops.
        located.truncate(rule.source.ops().count());
        schema::Rule {
            name,
            benefit: rule.benefit.into(),
            is_canonicalization: rule.is_canonicalization,
            variables: rule.variables.0.iter().map(|variable| variable.name.to_string()).collect(),
            source: self.op(&rule.source),
            leading_operands: model[rule.source.op]
                .operands
                .iter()
                .take_while(|it| !it.arity.is_variable())
                .count(),
            equal: equal.collect(),
            conditions,
            located,
            steps: rule.steps.iter().map(|step| self.step(step)).collect(),
            replacements: self.terms(rule.replacements.iter().map(|(_, term)| term)),
            hooks: Vec::new(),
        }
    }

    fn expr(&mut self, expr: ods::cpp::Expr) -> std::sync::Arc<ods::cpp::Expr> {
        let expr = self.lowerer.expr(expr);
        self.is_known &= !expr.walk().any(|part| match part.kind {
            ExprKind::Make(def) | ExprKind::Parameter(def, _) => {
                !part.operands.is_empty() && self.lowerer.is_carried(def)
            }
            _ => part.kind == ExprKind::Unknown,
        });
        expr
    }

    fn code(&mut self, computation: &Computation) -> schema::Code<Source> {
        let effect = match computation.effect.clone() {
            RuleEffect::Give => schema::Effect::Give,
            RuleEffect::SetAttribute => schema::Effect::SetAttribute,
            RuleEffect::CopyAttributes { with_inherent } => {
                schema::Effect::CopyAttributes { with_inherent }
            }
            RuleEffect::Hook(hook) => {
                schema::Effect::Call(self.lowerer.need(Need::RuleHelper(hook)))
            }
            RuleEffect::Rust(function) => {
                schema::Effect::Call(self.lowerer.need(Need::RuleFunction(function.into())))
            }
        };
        schema::Code { expr: self.expr(computation.expr.clone()), effect }
    }

    fn op(&mut self, source: &SourceOp) -> schema::OpPattern<Source> {
        let op = &self.lowerer.model[source.op];
        let mut operands = Vec::new();
        for operand in &source.operands {
            operands.push(match *operand {
                SourceOperand::Whole(group, ref value) => {
                    let declared = &op.operands[group];
                    match self.value(value, Some(declared.constraint)) {
                        schema::ValuePattern::Leaf(schema::Leaf {
                            variable: None,
                            constraint: None,
                        }) => continue,
                        value => schema::OperandPattern::Whole {
                            group,
                            arity: arity(declared.arity),
                            value,
                        },
                    }
                }
                SourceOperand::Either(group, ref values) => {
                    let is_optional = op.operands[group..group + 2]
                        .iter()
                        .any(|it| it.arity == ods::Arity::Optional);
                    let arity =
                        if is_optional { Arity::Optional } else { arity(op.operands[group].arity) };
                    let [first, second] = values.each_ref().map(|value| self.value(value, None));
                    schema::OperandPattern::Either { group, arity, first, second }
                }
                SourceOperand::Variadic(group, ref whole, ref values) => {
                    let values = values.iter().map(|value| self.value(value, None)).collect();
                    schema::OperandPattern::Variadic { group, whole: self.leaf(whole), values }
                }
            });
        }
        let slots = source.slots.iter().map(|(member, leaf)| schema::SlotPattern {
            name: op.name_of(*member).to_string(),
            may_be_absent: matches!(member, Member::Property(_))
                || self.rule.variables[leaf.variable].sort.may_be_absent(),
            leaf: self.leaf(leaf),
        });
        schema::OpPattern {
            name: op.name.clone(),
            variable: source.variable.0,
            summary: format!("an operand does not come from '{}'", op.name),
            operands,
            slots: slots
                .filter(|slot| slot.leaf.variable.is_some() || slot.leaf.constraint.is_some())
                .collect(),
        }
    }

    /// A constraint that only repeats the `declared` one is dropped, so that an optional operand may still be absent.
    fn value(
        &mut self,
        value: &SourceValue,
        declared: Option<TypeConstraintId>,
    ) -> schema::ValuePattern<Source> {
        match value {
            SourceValue::Leaf(leaf) => {
                let constraint =
                    leaf.constraint.filter(|&own| Some(own) != declared.map(LeafConstraint::Type));
                schema::ValuePattern::Leaf(self.leaf(&Leaf { constraint, ..*leaf }))
            }
            SourceValue::Op(op) => schema::ValuePattern::Op(Box::new(self.op(op))),
            SourceValue::Matcher(matcher) => {
                let is_constant = matches!(matcher.native.code, Code::Constant);
                let summary = match &matcher.native.name {
                    _ if is_constant => "an operand is no constant".to_owned(),
                    Some(name) => format!("an operand does not match `{name}`"),
                    None => "an operand does not match".to_owned(),
                };
                schema::ValuePattern::Matcher(Box::new(schema::Matcher {
                    value: self.leaf(&matcher.value),
                    variable: matcher.variable.0,
                    summary,
                    code: (!is_constant).then(|| self.code(&self.code.calls[&matcher.variable])),
                    outputs: matcher.outputs.iter().map(|leaf| self.leaf(leaf)).collect(),
                }))
            }
        }
    }

    fn leaf(&mut self, leaf: &Leaf) -> schema::Leaf<Source> {
        let Variable { name, sort } = &self.rule.variables[leaf.variable];
        let constraint = leaf.constraint.map(|constraint| {
            let subject =
                if name.is_empty() { sort.noun().to_owned() } else { format!("`${name}`") };
            let summary = format!(
                "{subject} fails its constraint: {}",
                constraint.summary(self.lowerer.model)
            );
            Constraint {
                summary: summary.into(),
                predicate: self.expr(self.scope.leaf_predicate(constraint, *sort)),
            }
        });
        schema::Leaf {
            variable: self.used.contains(&leaf.variable).then_some(leaf.variable.0),
            constraint,
        }
    }

    fn step(&mut self, step: &Step) -> schema::Step<Source> {
        let action = match &step.action {
            Action::Call { subject, arguments, .. } => schema::Action::Compute {
                code: self.code(&self.code.calls[&step.variable]),
                arguments: self.terms(subject.iter().chain(arguments)),
            },
            Action::Build { op, arguments, types } => self.build(*op, arguments, types),
        };
        let location = step.location.as_ref().map(|location| schema::Location {
            name: location.name.as_ref().map(Text::to_string),
            of: self.terms(&location.of),
        });
        schema::Step { variable: step.variable.0, location, action }
    }

    fn build(
        &mut self,
        id: OpId,
        arguments: &[Term],
        types: &ResultTypes,
    ) -> schema::Action<Source> {
        let op = &self.lowerer.model[id];
        let (mut operands, mut slots) = (Vec::new(), Vec::new());
        for (argument, term) in op.arguments.iter().zip(arguments) {
            match argument.member {
                Member::Operand(_) => operands.push(self.term(term)),
                member => slots.push(schema::Setting {
                    name: op.name_of(member).to_string(),
                    value: self.term(term),
                }),
            }
        }
        let types = match types {
            ResultTypes::Inferred => schema::Types::Inferred,
            ResultTypes::OfFirstOperand => schema::Types::OfFirstOperand,
            ResultTypes::Given(terms) if terms.len() == op.results.len() => {
                schema::Types::Given(self.terms(terms))
            }
            ResultTypes::Given(terms) => {
                schema::Types::Given(vec![schema::Term::List(self.terms(terms))])
            }
        };
        schema::Action::Build { name: op.name.clone(), operands, slots, types }
    }

    fn terms<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Vec<schema::Term> {
        terms.into_iter().map(|term| self.term(term)).collect()
    }

    fn term(&self, term: &Term) -> schema::Term {
        match term.kind {
            TermKind::Variable(id) => schema::Term::Variable(id.0),
            TermKind::Result(id, group) => {
                match self.rule.variables.sort_of(self.lowerer.model, term) {
                    Sort::Values(own) => schema::Term::Result(id.0, group, arity(own)),
                    _ => schema::Term::Results(id.0),
                }
            }
            TermKind::Results(id) => schema::Term::Results(id.0),
            TermKind::Element(id, position) => schema::Term::Element(id.0, position),
            TermKind::List(ref terms) => schema::Term::List(self.terms(terms)),
        }
    }
}

/// To a rule, a list of lists is one list.
fn arity(arity: ods::Arity) -> Arity {
    match arity {
        ods::Arity::Single => Arity::One,
        ods::Arity::Optional => Arity::Optional,
        ods::Arity::Variadic | ods::Arity::VariadicOfVariadic { .. } => Arity::Variadic,
    }
}

/// Adds the ops inside `op` in the order that MLIR fuses their locations: each after those inside it.
fn located_in(op: &SourceOp, located: &mut Vec<usize>) {
    let own = |value: &SourceValue| match value {
        SourceValue::Leaf(_) => None,
        SourceValue::Op(op) => Some(op.variable.0),
        SourceValue::Matcher(matcher) => Some(matcher.variable.0),
    };
    for operand in &op.operands {
        // The two of an `either` come after all that is inside both.
        let together = if matches!(operand, SourceOperand::Either(..)) { 2 } else { 1 };
        for values in operand.values().chunks(together) {
            values.iter().filter_map(SourceValue::op).for_each(|inner| located_in(inner, located));
            located.extend(values.iter().filter_map(own));
        }
    }
}
