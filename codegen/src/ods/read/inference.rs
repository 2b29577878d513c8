//! Decides how an op's result types follow from its arguments.

use opgen_tablegen::{Diagnostic, Record};

use super::Reader;
use crate::ods::*;

impl<'r> Reader<'r> {
    /// `traits` are the op's flattened trait records.
    pub(super) fn inference(
        &mut self,
        record: Record<'r>,
        op: &Op,
        traits: &[Record<'r>],
    ) -> Inference {
        // The bare interface asks for a hand-written rule. `DeclareOpInterfaceMethods` of it does not.
        let asks_for_hook = traits.iter().any(|record| record.name() == "InferTypeOpInterface");
        let steps = if op.results.is_empty()
            || op.results.iter().any(|result| result.arity.is_variable())
        {
            None
        } else if op.has_trait("SameOperandsAndResultType") {
            let source = op.operands.iter().position(|operand| !operand.arity.is_variable());
            source.map(|source| {
                (0..op.results.len())
                    .map(|i| (i, TypeRule::SameAs(Member::Operand(source))))
                    .collect()
            })
        } else if asks_for_hook {
            None
        } else {
            derive(&self.model, op)
        };

        let Some(steps) = steps else {
            let declared = op.traits.iter().any(|item| {
                matches!(item.kind, TraitKind::Interface { interface, .. }
                    if self.model[interface].cpp_name.namespace == "mlir"
                        && self.model[interface].cpp_name.class == "InferTypeOpInterface")
            });
            return if declared { Inference::Hook } else { Inference::None };
        };
        for (result, rule) in &steps {
            if let TypeRule::SameAs(source @ Member::Property(_))
            | TypeRule::Transformed { source: source @ Member::Property(_), .. } = rule
            {
                let (result, source) = (&op.results[*result].name, op.name_of(*source));
                let message = format!(
                    "the type of `{result}` cannot come from `{source}`, as a property has no type"
                );
                self.report(
                    FindingKind::WrongRecordKind,
                    record,
                    Diagnostic::error(result.span, message),
                );
                return Inference::None;
            }
        }
        Inference::Derived { steps, implements_interface: self.has_infer_type_interface }
    }
}

/// A rule for every result, from buildable constraints and from traits that relate types.
fn derive(model: &Model, op: &Op) -> Option<Vec<(usize, TypeRule)>> {
    let buildable = op
        .results
        .iter()
        .enumerate()
        .filter(|(_, result)| model[result.constraint].builder_call.is_some());
    let mut steps: Vec<_> = buildable.map(|(i, _)| (i, TypeRule::Built)).collect();
    while steps.len() < op.results.len() {
        let step = op.traits.iter().find_map(|item| match &item.kind {
            TraitKind::Predicate(predicate) => next_step(op, &predicate.shape, &steps),
            _ => None,
        });
        steps.push(step?);
    }
    Some(steps)
}

/// A result that `shape` decides, given the arguments and the results that `steps` have decided.
fn next_step(op: &Op, shape: &PredShape, steps: &[(usize, TypeRule)]) -> Option<(usize, TypeRule)> {
    let is_known = |member: &Member| match member {
        Member::Result(i) => steps.iter().any(|(decided, _)| decided == i),
        Member::Region(_) | Member::Successor(_) => false,
        Member::Operand(_) | Member::Attribute(_) | Member::Property(_) => true,
    };
    let open_result = |name: &Text| match op.member(name)? {
        member @ Member::Result(i) if !is_known(&member) => Some(i),
        _ => None,
    };
    match shape {
        PredShape::AllTypesMatch(names) => {
            let result = names.iter().find_map(open_result)?;
            // The last that is known, as in MLIR, but one that is always there if possible.
            let known = names.iter().filter_map(|name| op.member(name)).filter(is_known);
            let source =
                known.max_by_key(|member| !matches!(member, Member::Operand(i) if op.operands[*i].arity.is_variable()))?;
            Some((result, TypeRule::SameAs(source)))
        }
        PredShape::TypesMatchWith { lhs, rhs, transformer, .. } => Some((
            open_result(rhs)?,
            TypeRule::transformed(op.member(lhs).filter(is_known)?, transformer),
        )),
        _ => None,
    }
}
