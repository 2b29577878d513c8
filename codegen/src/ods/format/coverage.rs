//! Checks that an op's format gives the parser all it needs, and works out the types it leaves out.

use opgen_tablegen::Diagnostic;
use rustc_hash::FxHashMap;

use super::op::{Binding, OpReader};
use super::{TypeSource, Values};
use crate::ods::{
    FindingKind, Inference, Member, PredShape, Text, TraitKind, TypeRule, ValueGroup,
};

impl OpReader<'_> {
    pub(super) fn check_coverage(&mut self) {
        if !self.covers(Binding::AttrDict) {
            let diagnostic = Diagnostic::error(
                self.report.whole(),
                "the format has no `attr-dict`",
            )
            .with_note(
                None,
                "help: add `attr-dict`, which carries the attributes that the format does not name",
            )
            .with_fix(self.report.appending("attr-dict", true));
            self.report.add(FindingKind::FormatMissingElement, diagnostic);
        }
        let op = self.op;
        let members = (0..op.operands.len()).map(Member::Operand);
        let members = members.chain((0..op.regions.len()).map(Member::Region));
        for member in members.chain((0..op.successors.len()).map(Member::Successor)) {
            if !self.covers(Binding::Member(member)) {
                let message = format!("the format leaves out {}", self.describe_member(member));
                let diagnostic = Diagnostic::error(self.report.whole(), message)
                    .with_note(op.name_of(member).span, "it is declared here")
                    .with_note(None, format!("help: add `{}`", self.spelling(member)))
                    .with_fix(self.report.appending(&self.spelling(member), false));
                self.report.add(FindingKind::FormatMissingElement, diagnostic);
            }
        }
    }

    /// Where the types of the operands and of the results come from.
    pub(super) fn type_sources(&mut self) -> (Vec<TypeSource>, Vec<TypeSource>) {
        let op = self.op;
        let rules = self.rules_from_traits();
        // With `operands`, the parser cannot tell how many values a variable group has.
        let has_operand_groups = !self.covers(Binding::Operands);
        let operands = op.operands.iter().enumerate().filter_map(|(i, group)| {
            self.type_source(Member::Operand(i), group, &rules, has_operand_groups)
        });
        let operands = operands.collect();

        let spells_a_result =
            (0..op.results.len()).any(|i| self.covers(Binding::Type(Values::Result(i))));
        if matches!(op.inference, Inference::Hook) && !spells_a_result {
            return (operands, vec![TypeSource::Inferred; op.results.len()]);
        }
        let results = op.results.iter().enumerate();
        (
            operands,
            results
                .filter_map(|(i, group)| self.type_source(Member::Result(i), group, &rules, false))
                .collect(),
        )
    }

    /// `is_counted` says that the parser knows the number of values in the group.
    fn type_source(
        &mut self,
        member: Member,
        group: &ValueGroup,
        rules: &FxHashMap<Member, TypeRule>,
        is_counted: bool,
    ) -> Option<TypeSource> {
        let binding = type_binding(member)?;
        let is_buildable = self.model[group.constraint].builder_call.is_some();
        if self.covers(binding) {
            return Some(TypeSource::Spelled);
        } else if let Some(rule) = rules.get(&member) {
            return Some(TypeSource::Rule(rule.clone()));
        } else if is_buildable && (is_counted || !group.arity.is_variable()) {
            return Some(TypeSource::Rule(TypeRule::Built));
        }
        let reason = if is_buildable {
            "the number of its values is not known"
        } else {
            "its constraint allows several types"
        };
        let message = format!("the format does not give {}", self.describe(binding));
        let help = format!(
            "help: add `type({})`, or a trait that ties it to a type in the format",
            self.spelling(member)
        );
        let fix = self.report.appending(&format!("`:` type({})", self.spelling(member)), false);
        let diagnostic = Diagnostic::error(self.report.whole(), message)
            .with_note(group.name.span, reason)
            .with_note(None, help)
            .with_fix(fix);
        self.report.add(FindingKind::FormatUninferableType, diagnostic);
        None
    }

    /// The types that traits tie to one that the format names. A later trait wins.
    fn rules_from_traits(&self) -> FxHashMap<Member, TypeRule> {
        let op = self.op;
        // Only a type that is bound by name counts, not one of `type(operands)`.
        let is_source = |&member: &Member| match member {
            Member::Attribute(_) => self.bound.contains_key(&Binding::Member(member)),
            _ => type_binding(member).is_some_and(|binding| self.bound.contains_key(&binding)),
        };
        let source = |name: &Text| op.member(name).filter(is_source);
        let operands = (0..op.operands.len()).map(Member::Operand);

        let mut rules = FxHashMap::default();
        let tie = |members: Vec<Member>, source: Option<Member>| {
            let rule = source.map(TypeRule::SameAs);
            members.into_iter().filter_map(move |member| Some((member, rule.clone()?)))
        };
        for item in &op.traits {
            match &item.kind {
                TraitKind::Native(native) if native.is_builtin("SameTypeOperands") => {
                    rules.extend(tie(operands.clone().collect(), operands.clone().find(is_source)));
                }
                TraitKind::Native(native) if native.is_builtin("SameOperandsAndResultType") => {
                    let mut all = operands.clone().chain((0..op.results.len()).map(Member::Result));
                    rules.extend(tie(all.clone().collect(), all.find(is_source)));
                }
                TraitKind::Predicate(predicate) => match &predicate.shape {
                    PredShape::AllTypesMatch(names) => {
                        let members = names.iter().filter_map(|name| op.member(name)).collect();
                        rules.extend(tie(members, names.iter().rev().find_map(source)));
                    }
                    PredShape::TypesMatchWith { lhs, rhs, transformer, .. } => {
                        let rule =
                            source(lhs).map(|source| TypeRule::transformed(source, transformer));
                        rules.extend(op.member(rhs).zip(rule));
                    }
                    PredShape::ElementsMatchShape { shaped, elements } => {
                        rules.extend(
                            op.member(elements).zip(source(shaped).map(TypeRule::ElementsOf)),
                        );
                    }
                    PredShape::OverNames(_) | PredShape::Other => {}
                },
                _ => {}
            }
        }
        rules
    }

    /// How a format can name a member: by its variable, or else with all of its kind.
    fn spelling(&self, member: Member) -> String {
        match self.op.name_of(member).as_str() {
            "" => format!("{}s", member.noun()),
            name => format!("${name}"),
        }
    }
}

fn type_binding(member: Member) -> Option<Binding> {
    match member {
        Member::Operand(i) => Some(Binding::Type(Values::Operand(i))),
        Member::Result(i) => Some(Binding::Type(Values::Result(i))),
        _ => None,
    }
}
