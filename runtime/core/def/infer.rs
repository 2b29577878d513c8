//! Result types that follow from an op's operands and attributes.

use smallvec::SmallVec;

use super::{Inference, OpDef, TypeRule, TypeSource, Values};
use crate::attributes::TypedAttr;
use crate::ir::push_each;
use crate::types::ShapedType;
use crate::{Attribute, Context, Operation, Result, Type};

pub(crate) type Types = SmallVec<[Type; 4]>;

/// More elements than an op can have operands in any text that fits in memory.
const MAX_ELEMENTS: u64 = 1 << 24;

/// The types that the rule gives, or `None` if its source is missing or of the wrong kind.
pub(crate) fn apply(
    rule: &TypeRule,
    cx: &Context,
    slots: &[Option<Attribute>],
    types_of: impl Fn(Values) -> Types,
) -> Option<Types> {
    let source: Types = match rule.source {
        TypeSource::Nothing => {
            return Some(Types::from_slice(&[rule.transform?.build_type(cx)?]));
        }
        TypeSource::Values(values) => types_of(values),
        TypeSource::Slot(slot) => Types::from_slice(&[slots[slot]?.cast::<TypedAttr>(cx)?.ty(cx)]),
        TypeSource::Elements(values) => {
            let shaped = types_of(values).first()?.cast::<ShapedType>(cx)?;
            let count = shaped.element_count(cx).filter(|&count| count <= MAX_ELEMENTS)?;
            return Some(SmallVec::from_elem(shaped.element_type(cx), count as usize));
        }
    };
    match rule.transform {
        // An absent optional value gives nothing to transform.
        Some(transform) if !source.is_empty() => Some(transform.build_types(cx, &source)?.into()),
        _ => Some(source),
    }
}

impl OpDef {
    /// The result types that `op` should have, or `None` if ODS gives no rule. It reads no result.
    pub(crate) fn infer_types(&self, op: Operation, cx: &Context) -> Option<Result<Types>> {
        if let Some(hook) = self.code.inference {
            return Some((hook.infer)(op, cx).map(Types::from_vec));
        }
        let rules = match &self.inference {
            Inference::None | Inference::Hook(_) => return None,
            Inference::Rules(rules) | Inference::Defaults(rules) => rules,
        };
        if let Some(ty) = self.operand_type_for_result(op, cx) {
            return Some(Ok(Types::from_buf_and_len([ty; 4], 1)));
        }
        let mut results = SmallVec::<[Option<Type>; 2]>::from_elem(None, self.results.groups.len());
        for rule in rules {
            let types_of = |values| match values {
                Values::Result(index) => Types::from_slice(results[index].as_slice()),
                _ => self.values(cx, op, values).iter().map(|value| value.ty(cx)).collect(),
            };
            let ty = match (rule.source, rule.transform) {
                (TypeSource::Values(operand @ Values::Operand(_)), None) => {
                    self.values(cx, op, operand).first().map(|value| value.ty(cx))
                }
                _ => apply(rule, cx, op.slots(cx), types_of).and_then(|all| all.first().copied()),
            };
            match (rule.target, ty) {
                (Values::Result(index), Some(_)) => results[index] = ty,
                _ => return Some(Err(op.error(cx, "failed to infer returned types"))),
            }
        }
        let mut types = Types::new();
        push_each(&mut types, results.iter().flatten().copied());
        Some(Ok(types))
    }

    /// Most ops have one result, with the type of an operand.
    #[inline]
    fn operand_type_for_result(&self, op: Operation, cx: &Context) -> Option<Type> {
        let (Inference::Rules(rules) | Inference::Defaults(rules)) = &self.inference else {
            return None;
        };
        match rules[..] {
            [
                TypeRule {
                    source: TypeSource::Values(operand @ Values::Operand(_)),
                    transform: None,
                    target: Values::Result(_),
                },
            ] => Some(self.values(cx, op, operand).first()?.ty(cx)),
            _ => None,
        }
    }

    /// Gives a new op, which has no results yet, the ones that it infers.
    pub(crate) fn add_inferred_results(&self, op: Operation, cx: &mut Context) -> Result {
        if self.code.inference.is_some() {
            self.verify_operand_sizes(op, cx)?;
            self.verify_arguments(op, cx)?;
        } else if let Some(ty) = self.operand_type_for_result(op, cx) {
            op.add_results(cx, &[ty]);
            return Ok(());
        }
        if let Some(types) = self.infer_types(op, cx) {
            op.add_results(cx, &types?);
        }
        Ok(())
    }

    pub(crate) fn verify_inferred_types(&self, op: Operation, cx: &Context) -> Result {
        let accepts: fn(&Context, &[Type], &[Type]) -> bool =
            match (self.code.inference, &self.inference) {
                (Some(hook), _) => hook.accepts,
                (None, Inference::Rules(_)) => |_, inferred, actual| inferred == actual,
                (None, _) => return Ok(()),
            };
        let failure = || op.error(cx, "failed to infer returned types");
        let Some(inferred) = self.infer_types(op, cx) else { return Ok(()) };
        let inferred = inferred.map_err(|error| error.followed_by(failure()))?;
        let mut actual = Types::new();
        push_each(&mut actual, op.result_types(cx));
        if accepts(cx, &inferred, &actual) {
            return Ok(());
        }
        let [inferred, actual] = [inferred, actual].map(|types| Type::quoted(cx, types));
        let message = format!(
            "inferred type(s) {inferred} are incompatible with return type(s) of operation {actual}"
        );
        Err(op.error(cx, message).followed_by(failure()))
    }
}

impl Operation {
    /// The result types that follow from this op's operands and attributes, if its definition infers them.
    pub fn infer_types(self, cx: &Context) -> Option<Result<Vec<Type>>> {
        Some(self.def(cx)?.infer_types(self, cx)?.map(Types::into_vec))
    }
}
