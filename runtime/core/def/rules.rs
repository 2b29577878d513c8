//! What the interpreter of rewrite rules needs of the definitions.

pub use opgen_schema::Arity;
pub use opgen_schema::rule::*;

use super::expr::Datum;
use super::{Hole, Inference, Linked, Module, Values, slots};
use crate::attributes::StringAttr;
use crate::{Attribute, Context, Identifier, Operation, Value};

/// The modules of a context that have rules, each with whether it is that of a bundled dialect.
pub fn modules(cx: &Context) -> impl Iterator<Item = (&'static Module, bool)> {
    let modules = super::modules(cx).filter(|module| module.outline().has_rules);
    modules.map(|module| (module, module.outline().is_bundled))
}

impl Module {
    pub fn rules(&'static self) -> &'static [Rule<Linked>] {
        &self.linked().rules
    }

    pub fn rule_set(&'static self, index: usize) -> impl Iterator<Item = &'static Rule<Linked>> {
        self.linked().rule_sets[index].rules.iter().map(|&rule| &self.rules()[rule])
    }
}

/// Why a rule is left out, if it is.
pub fn obstacle(rule: &Rule<Linked>) -> Option<String> {
    rule.hooks.iter().find(|hole| hole.code.is_none()).map(|hole| left_out(hole, rule))
}

/// Why a rule never applies: it is left out, or it builds an op whose result types take a hook that is missing.
pub fn why_unused(cx: &Context, rule: &Rule<Linked>) -> Option<String> {
    let inference = |step: &Step<Linked>| {
        let Action::Build { name, types: Types::Inferred, .. } = step.action else { return None };
        let def = cx.op_kind(cx.op_kinds.registered(name.as_bytes())?).def?;
        match def.inference {
            Inference::Hook(hole) if !def.infers() => Some(left_out(hole, rule)),
            _ => None,
        }
    };
    obstacle(rule).or_else(|| rule.steps.iter().find_map(inference))
}

fn left_out(hole: &Hole, rule: &Rule<Linked>) -> String {
    format!("the hook `{}` is missing, so the rule '{}' is left out", hole.name, rule.name)
}

/// The values of one declared operand.
#[inline]
pub fn operands(cx: &Context, op: Operation, group: usize) -> &[Value] {
    op.def(cx).map_or(&[], |def| def.values(cx, op, Values::Operand(group)))
}

/// The values of one declared result.
#[inline]
pub fn results(cx: &Context, op: Operation, group: usize) -> &[Value] {
    op.def(cx).map_or(&[], |def| def.values(cx, op, Values::Result(group)))
}

/// An inherent attribute or a property, or else its default.
pub fn slot(cx: &Context, op: Operation, name: &str) -> Option<Attribute> {
    let def = op.def(cx)?;
    let index = def.slot_index(name)?;
    op.slots(cx)[index].or_else(|| slots::default(&def.slots[index], cx))
}

/// `datum` in a form that outlives changes to the context.
pub fn hold(cx: &Context, datum: Datum<'_>) -> Datum<'static> {
    match datum {
        Datum::Null => Datum::Null,
        Datum::Int(value) => Datum::Int(value),
        Datum::Float(value) => Datum::Float(value),
        Datum::Str(bytes) => {
            Datum::Attribute(*StringAttr::from_identifier(cx, Identifier::from_bytes(cx, bytes)))
        }
        Datum::Type(ty) => Datum::Type(ty),
        Datum::Attribute(attribute) => Datum::Attribute(attribute),
        Datum::Value(value) => Datum::Value(value),
        Datum::Operation(op) => Datum::Operation(op),
        Datum::Region(region) => Datum::Region(region),
        Datum::Block(block) => Datum::Block(block),
        Datum::List(elements) => Datum::List(elements.into_iter().map(|it| hold(cx, it)).collect()),
    }
}

/// Whether the op's definition gives it successors.
pub fn takes_successors(cx: &Context, op: Operation) -> bool {
    op.def(cx).is_some_and(|def| !def.successors.is_empty())
}
