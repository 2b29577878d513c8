//! Matches the source of a rule, and checks its conditions.

use opgen_core::__private::expr::Datum;
use opgen_core::__private::rules::{self as schema, OperandPattern, ValuePattern};
use opgen_core::__private::{Held, Linked};
use opgen_core::{Context, Operation};

use super::Rule;
use super::variables::{Variables, ask, group_of, is_true};
use crate::rewrite::{Match, require};

pub(super) fn rule(cx: &Context, rule: &Rule, root: Operation, variables: &mut Variables) -> Match {
    Matching { cx, variables }.op(&rule.source, root)?;
    for equal in &rule.equal {
        require(variables.get(equal.first) == variables.get(equal.second), equal.summary)?;
    }
    for condition in &rule.conditions {
        let holds = ask(cx, &condition.code, &variables.terms(cx, &condition.arguments)?);
        require(holds.as_ref().is_ok_and(is_true), condition.summary)?;
    }
    Ok(())
}

struct Matching<'a> {
    cx: &'a Context,
    variables: &'a mut Variables,
}

impl Matching<'_> {
    /// `op` has the pattern's name.
    fn op(&mut self, pattern: &schema::OpPattern<Linked>, op: Operation) -> Match {
        let cx = self.cx;
        require(op.is_registered(cx), "an op is not registered")?;
        self.variables.set(pattern.variable, op.into());
        let group = |group, arity| group_of(schema::operands(cx, op, group), arity);
        for operand in &pattern.operands {
            match *operand {
                OperandPattern::Whole { group: own, arity, ref value } => {
                    self.value(value, group(own, arity))?
                }
                OperandPattern::Either { group: own, arity, ref first, ref second } => {
                    let mut in_order = |[a, b]: [usize; 2]| {
                        self.value(first, group(a, arity))?;
                        self.value(second, group(b, arity))
                    };
                    in_order([own, own + 1]).or_else(|_| in_order([own + 1, own]))?;
                }
                OperandPattern::Variadic { group, ref whole, ref values } => {
                    let all = schema::operands(cx, op, group);
                    require(
                        all.len() == values.len(),
                        "a variadic operand has another number of values",
                    )?;
                    values
                        .iter()
                        .zip(all)
                        .try_for_each(|(pattern, &value)| self.value(pattern, value.into()))?;
                    if let Some(variable) = whole.variable {
                        self.variables.set(variable, all.into());
                    }
                }
            }
        }
        for slot in &pattern.slots {
            let attribute = schema::slot(cx, op, slot.name);
            require(attribute.is_some() || slot.may_be_absent, "an attribute is absent")?;
            self.leaf(&slot.leaf, attribute.into())?;
        }
        Ok(())
    }

    fn value(&mut self, pattern: &ValuePattern<Linked>, held: Held) -> Match {
        let cx = self.cx;
        let definer = || if let Datum::Value(value) = held { value.defining_op(cx) } else { None };
        match pattern {
            ValuePattern::Leaf(leaf) => {
                require(
                    leaf.constraint.is_none() || held != Datum::Null,
                    "an optional operand is absent",
                )?;
                self.leaf(leaf, held)
            }
            ValuePattern::Op(inner) => {
                let op = definer().filter(|op| op.name(cx) == inner.name).ok_or(inner.summary)?;
                self.op(inner, op)
            }
            ValuePattern::Matcher(matcher) => {
                let op = definer().ok_or(matcher.summary)?;
                self.variables.set(matcher.variable, op.into());
                let found = match &matcher.code {
                    Some(code) => ask(cx, code, &[op.into()]).ok(),
                    None => op.results(cx)[0].constant(cx).map(Datum::Attribute),
                };
                match (&matcher.outputs[..], found.ok_or(matcher.summary)?) {
                    ([], found) => require(is_true(&found), matcher.summary)?,
                    ([only], found) => self.leaf(only, found)?,
                    (outputs, Datum::List(found)) if outputs.len() == found.len() => {
                        outputs
                            .iter()
                            .zip(found)
                            .try_for_each(|(leaf, held)| self.leaf(leaf, held))?;
                    }
                    _ => {
                        return Err(
                            "a matcher does not give one value for each of its arguments".into()
                        );
                    }
                }
                self.leaf(&matcher.value, held)
            }
        }
    }

    #[inline]
    fn leaf(&mut self, leaf: &schema::Leaf<Linked>, held: Held) -> Match {
        if let Some(constraint) = &leaf.constraint {
            let holds = |subject: &Held| {
                let ty = if let Datum::Value(value) = subject {
                    Some(value.ty(self.cx).into())
                } else {
                    None
                };
                constraint.predicate.is_certain(self.cx, ty.as_ref().unwrap_or(subject))
            };
            let holds = if let Datum::List(values) = &held {
                values.iter().all(holds)
            } else {
                holds(&held)
            };
            require(holds, constraint.summary)?;
        }
        if let Some(variable) = leaf.variable {
            self.variables.set(variable, held);
        }
        Ok(())
    }
}
