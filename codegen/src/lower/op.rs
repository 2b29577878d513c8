//! One op.

use opgen_schema::{
    Arity, Declared, Groups, Inference, Listed, Op, OpSyntax, Symbol, TypeRule, TypeSource, Values,
};

use super::Lowerer;
use super::hooks::{Coverage, Need};
use super::slots::{sizes_slots, slot_of};
use super::views::OpView;
use crate::ods::cpp::{Count, CppType, On};
use crate::ods::{self, BlockGroup, Member, OpId, Source, ValueGroup};

impl Lowerer<'_> {
    pub fn op(&mut self, id: OpId, coverage: &mut Coverage) -> Op<Source> {
        let ((op, has_syntax), needs) = self.gathering(|this| this.op_without_hooks(id));
        coverage.ops += 1;
        coverage.with_syntax += usize::from(has_syntax);
        coverage.with_checks += usize::from(!needs.skips_a_check);
        Op { hooks: needs.hooks, ..op }
    }

    /// Also gives whether the op has its syntax with the hooks that are promised.
    fn op_without_hooks(&mut self, id: OpId) -> (Op<Source>, bool) {
        let op = &self.model[id];
        let (inference, infers) = self.inference(id);
        let answers = self.answers(id);
        let (mut traits, interfaces) = self.op_traits(id);
        let clauses = self.bind_clauses(id, &mut traits);
        let effects = self.effects(op);
        let effects_interface = "MemoryEffectOpInterface".to_owned();
        if effects.is_some() && !self.declares_effects(op) {
            traits.retain(|listed| *listed != Listed::Interface(effects_interface.clone()));
            traits.push(Listed::Named(effects_interface));
        }
        let (syntax, has_syntax) = self.op_syntax(id, infers);
        let (operand_sizes, result_sizes) = sizes_slots(op);
        let lowered = Op {
            name: op.name.clone(),
            operands: self.groups(&op.operands, operand_sizes),
            results: self.groups(&op.results, result_sizes),
            slots: self.slots(op),
            has_properties: self.model[op.dialect].uses_properties || !op.properties.is_empty(),
            regions: self.parts(&op.regions, On::Region),
            successors: self.parts(&op.successors, On::Successor),
            traits: [self.slot_predicates(id), traits].concat(),
            default_dialect: op.default_dialect.clone(),
            syntax,
            inference,
            effects,
            symbol: Symbol {
                is_optional: op
                    .overrides("isOptionalSymbol")
                    .is_some_and(|body| body != "{returnfalse;}"),
                may_be_declaration: op
                    .overrides("isDeclaration")
                    .is_some_and(|body| body != "{returnfalse;}"),
                may_have_to_stay: op
                    .overrides("canDiscardOnUseEmpty")
                    .is_some_and(|body| body != "{returntrue;}"),
            },
            answers,
            hooks: Vec::new(),
        };
        if op.has_verifier {
            self.check(Need::Verify(id));
        }
        if op.has_region_verifier {
            self.check(Need::VerifyRegions(id));
        }
        for derived in &op.derived_attributes {
            let what = format!("the derived attribute `{}`, which C++ computes", derived.name);
            self.omit(derived.name.span, what);
        }
        let stored = (0..op.attributes.len()).map(Member::Attribute);
        let stored = stored.chain((0..op.properties.len()).map(Member::Property));
        let slots = stored.map(|member| self.slot_view(op, member)).collect();
        let typed = self.typed_values(op).collect();
        let index = self.views.ops.len();
        self.views.ops.insert(id, OpView { index, slots, typed, infers, interfaces, clauses });
        let has_syntax = has_syntax || lowered.syntax == OpSyntax::Generic;
        (lowered, has_syntax)
    }

    fn groups(&mut self, groups: &[ValueGroup], sizes: Option<usize>) -> Groups<Source> {
        let groups = groups.iter().map(|group| Declared {
            name: group.name.to_string(),
            arity: match group.arity {
                ods::Arity::Single => Arity::One,
                ods::Arity::Optional => Arity::Optional,
                ods::Arity::Variadic => Arity::Variadic,
                ods::Arity::VariadicOfVariadic { sizes } => Arity::Nested(sizes),
            },
            constraint: self.type_constraint(group.constraint),
        });
        Groups::new(groups.collect(), sizes)
    }

    fn parts(&mut self, parts: &[BlockGroup], on: On) -> Vec<Declared<Source>> {
        let parts = parts.iter().map(|part| Declared {
            name: part.name.to_string(),
            arity: if part.is_variadic { Arity::Variadic } else { Arity::One },
            constraint: self.block_constraint(part.constraint, on),
        });
        parts.collect()
    }

    /// The single operands and results whose constraint settles the class of their type.
    fn typed_values(&mut self, op: &ods::Op) -> impl Iterator<Item = (Member, ods::cpp::Class)> {
        let operands = (0..).map(Member::Operand).zip(&op.operands);
        let all = operands.chain((0..).map(Member::Result).zip(&op.results));
        all.filter(|(_, group)| group.arity == ods::Arity::Single).filter_map(|(member, group)| {
            match self.cpp.cpp_type(&self.model[group.constraint].cpp_type) {
                CppType::Type(class) if self.has_view(&class) => Some((member, class)),
                _ => None,
            }
        })
    }

    /// Also gives whether a builder can count on it.
    fn inference(&mut self, id: OpId) -> (Inference<Source>, bool) {
        let op = &self.model[id];
        match &op.inference {
            ods::Inference::Hook => {
                let hook = self.check(Need::InferTypes(id));
                (Inference::Hook(hook), self.is_promised(hook))
            }
            ods::Inference::Derived { steps, implements_interface } if !steps.is_empty() => {
                let steps = steps.iter().map(|(result, rule)| (Member::Result(*result), rule));
                let Some((rules, true)) = self.type_rules(op, steps) else {
                    return (Inference::None, false);
                };
                // Which other types the op accepts is for its own C++ to say.
                let is_lenient = op.overrides("isCompatibleReturnTypes").is_some();
                if is_lenient && *implements_interface {
                    let what = format!("the `isCompatibleReturnTypes` of `{}`", op.name);
                    self.skip_check();
                    self.omit(op.field_spans.extra_class_declaration, what);
                }
                match *implements_interface && !is_lenient {
                    true => (Inference::Rules(rules), true),
                    false => (Inference::Defaults(rules), true),
                }
            }
            _ => (Inference::None, false),
        }
    }

    /// The rules, and whether they can all be run with the hooks that are promised.
    pub fn type_rules<'r>(
        &mut self,
        op: &ods::Op,
        rules: impl Iterator<Item = (Member, &'r ods::TypeRule)>,
    ) -> Option<(Vec<TypeRule<Source>>, bool)> {
        let group = |member| match member {
            Member::Operand(i) => Some((&op.operands[i], Values::Operand(i))),
            Member::Result(i) => Some((&op.results[i], Values::Result(i))),
            _ => None,
        };
        let source = |member| match group(member) {
            Some((_, values)) => TypeSource::Values(values),
            None => TypeSource::Slot(slot_of(op, member)),
        };
        let count = |member| match group(member).map(|(group, _)| group.arity) {
            None | Some(ods::Arity::Single | ods::Arity::Optional) => Count::One,
            _ => Count::Many,
        };
        let (mut lowered, mut can_run) = (Vec::new(), true);
        for (member, rule) in rules {
            let (declared, target) = group(member)?;
            let (source, transform) = match *rule {
                ods::TypeRule::Built => {
                    let call = self.model[declared.constraint].builder_call.as_ref()?;
                    (TypeSource::Nothing, Some(self.cpp.builder_call(call)))
                }
                ods::TypeRule::SameAs(other) => (source(other), None),
                ods::TypeRule::Transformed { source: other, ref transformer } => (
                    source(other),
                    Some(self.cpp.transformer(transformer, count(other), count(member))),
                ),
                ods::TypeRule::ElementsOf(other) => (TypeSource::Elements(group(other)?.1), None),
            };
            can_run &= transform.as_ref().is_none_or(|transform| self.can_build(transform));
            let (transform, mut needs) = self.gathering(|this| transform.map(|it| this.expr(it)));
            // A type that cannot be built costs the op its syntax, and no check.
            needs.skips_a_check = false;
            self.inherit(&needs);
            lowered.push(TypeRule { target, source, transform });
        }
        Some((lowered, can_run))
    }
}
