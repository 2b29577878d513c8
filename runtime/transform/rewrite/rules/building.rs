//! Runs the steps of a rule that has matched, and replaces its root.

use opgen_core::__private::expr::Datum;
use opgen_core::__private::rules::{self as schema, Action, Effect, Term, Types};
use opgen_core::__private::{Code as Filling, Draft, Held, Linked};
use opgen_core::attributes::{StringAttr, TypedAttr};
use opgen_core::{Context, Identifier, Location, LocationKind, Operation, Type, Value};
use smallvec::SmallVec;

use super::variables::{Code, Variables, evaluate};
use super::{Rule, hazards};
use crate::rewrite::{Match, Rewriter, require};

/// A location takes no more parts than this from earlier rewrites. Otherwise a chain of them would take quadratic time.
const MAX_FUSED: usize = 64;

type Values = SmallVec<[Value; 4]>;

pub(super) fn rule(
    rw: &mut Rewriter<'_>,
    rule: &Rule,
    root: Operation,
    variables: &mut Variables,
) -> Match {
    let (mut fused, mut built) = (None, SmallVec::<[Operation; 4]>::new());
    for step in &rule.steps {
        let is_plain =
            matches!(&step.action, Action::Compute { code, .. } if code.effect == Effect::Give);
        if !is_plain {
            let location = match &step.location {
                Some(location) => own_location(rw, location, variables)?,
                None => *fused.get_or_insert_with(|| usual_location(rw, rule, variables)),
            };
            // A call may have moved the rewriter.
            rw.move_before(root);
            rw.set_location(location);
        }
        let made = match &step.action {
            Action::Compute { code, arguments } => {
                compute(rw, code, &variables.terms(rw, arguments)?)?
            }
            Action::Build { name, operands, slots, types } => {
                let op = build(rw, name, operands, slots, types, variables)?;
                built.push(op);
                op.into()
            }
        };
        require(!root.is_erased(rw), "a call has erased the op that the rule replaces")?;
        variables.set(step.variable, made);
    }

    let mut values = Values::new();
    for term in &rule.replacements {
        add_values(rw, &variables.term(rw, term)?, &mut values)?;
    }
    require(values.len() == root.results(rw).len(), "it does not give one value for each result")?;
    built.retain(|op| !op.is_erased(rw));
    let matched = rule.located.iter().filter_map(|&op| match variables.get(op) {
        &Datum::Operation(op) => Some(op),
        _ => None,
    });
    hazards::check(rw, root, matched, &built)?;
    rw.replace(root, values)
}

fn compute(rw: &mut Rewriter<'_>, code: &Code, arguments: &[Held]) -> Match<Held> {
    if code.effect == Effect::Give {
        let constant = arguments.is_empty().then(|| code.expr.constant(rw)).flatten();
        return constant
            .map_or_else(|| evaluate(rw, code, arguments), |constant| Ok(constant.into()));
    }
    let Datum::List(arguments) = evaluate(rw, code, arguments)? else {
        return Err("its code has no arguments".into());
    };
    match (&code.effect, &arguments[..]) {
        (Effect::Call(hole), _) if let Some(Filling::RuleCall(call)) = hole.code => {
            return call(rw, &arguments);
        }
        (
            Effect::SetAttribute,
            &[Datum::Operation(op), Datum::Attribute(name), Datum::Attribute(value)],
        ) => {
            let name =
                name.cast::<StringAttr>(rw).ok_or("a name is no string")?.value(rw).to_owned();
            op.set_attribute(rw, &name, value);
        }
        (
            &Effect::CopyAttributes { with_inherent },
            &[Datum::Operation(to), Datum::Operation(from)],
        ) => copy_attributes(rw, from, to, with_inherent),
        _ => return Err("its code is given no op to change".into()),
    }
    Ok(Datum::Null)
}

fn copy_attributes(cx: &mut Context, from: Operation, to: Operation, with_inherent: bool) {
    for attribute in from.attributes(cx) {
        let name = attribute.name.as_str(cx).to_owned();
        let is_discardable = |op: Operation| {
            op.discardable_attributes(cx).iter().any(|it| it.name == attribute.name)
        };
        // The sizes of one op's operands are never right for another's.
        let is_sizes = matches!(&*name, "operandSegmentSizes" | "resultSegmentSizes");
        if with_inherent && !is_sizes || is_discardable(from) && is_discardable(to) {
            to.set_attribute(cx, &name, attribute.value);
        }
    }
    // This passes over a name that `to` declares, so that nothing discardable replaces what the rule has built.
    to.inherit_discardable_attributes(cx, from);
}

fn build(
    rw: &mut Rewriter<'_>,
    name: &str,
    operands: &[Term],
    slots: &[schema::Setting<Linked>],
    types: &Types,
    variables: &Variables,
) -> Match<Operation> {
    let mut draft = Draft::named(rw, name).ok_or("it builds an op that is not registered")?;
    let (mut values, mut first) = (Values::new(), None);
    for term in operands {
        values.clear();
        add_values(draft.cx(), &variables.term(draft.cx(), term)?, &mut values)?;
        first = first.or(values.first().copied());
        require(
            draft.takes_operands(values.len()),
            "an operand is absent, or has too many values",
        )?;
        draft.operands(&values);
    }
    for slot in slots {
        match variables.term(draft.cx(), &slot.value)? {
            Datum::Null => {}
            Datum::Attribute(attribute) => draft.attribute(slot.name, attribute)?,
            _ => return Err("a call gives no attribute where one belongs".into()),
        }
    }
    match types {
        Types::Inferred => {
            require(draft.infers(), "nothing infers the result types of an op that it builds")?
        }
        Types::OfFirstOperand => {
            let ty = first.ok_or("an op has no operand to take its type from")?.ty(draft.cx());
            draft.all_results(ty);
        }
        Types::Given(terms) => {
            for term in terms {
                let mut types = SmallVec::new();
                add_types(draft.cx(), &variables.term(draft.cx(), term)?, &mut types)?;
                require(draft.takes_results(types.len()), "a result has no type, or too many")?;
                draft.results(&types);
            }
        }
    }
    Ok(draft.finish()?)
}

/// An op stands for its results, and what is absent for nothing.
fn add_values(cx: &Context, held: &Held, values: &mut Values) -> Match {
    match held {
        Datum::Null => {}
        Datum::Value(value) => values.push(*value),
        Datum::Operation(op) => values.extend_from_slice(op.results(cx)),
        Datum::List(all) => all.iter().try_for_each(|held| add_values(cx, held, values))?,
        _ => return Err("a call gives no value where one belongs".into()),
    }
    Ok(())
}

fn add_types(cx: &Context, held: &Held, types: &mut SmallVec<[Type; 2]>) -> Match {
    match held {
        Datum::Null => {}
        Datum::Type(ty) => types.push(*ty),
        Datum::Value(value) => types.push(value.ty(cx)),
        Datum::Operation(op) => types.extend(op.result_types(cx)),
        Datum::Attribute(attribute) if let Some(typed) = attribute.cast::<TypedAttr>(cx) => {
            types.push(typed.ty(cx))
        }
        Datum::List(all) => all.iter().try_for_each(|held| add_types(cx, held, types))?,
        _ => return Err("a type is asked of what has none".into()),
    }
    Ok(())
}

fn location(cx: &Context, held: &Held) -> Option<Location> {
    match held {
        Datum::Value(value) => Some(value.location(cx)),
        Datum::Operation(op) => Some(op.location(cx)),
        Datum::List(values) => location(cx, values.first()?),
        _ => None,
    }
}

/// The locations of the matched ops, as one.
fn usual_location(cx: &Context, rule: &Rule, variables: &Variables) -> Location {
    let mut parts = SmallVec::<[Location; 8]>::new();
    for whole in rule.located.iter().filter_map(|&op| location(cx, variables.get(op))) {
        match whole.kind(cx) {
            LocationKind::Fused { locations, metadata: None } => {
                let room = MAX_FUSED.saturating_sub(parts.len()).min(locations.len());
                parts.extend_from_slice(&locations[..room]);
            }
            _ => parts.push(whole),
        }
    }
    Location::fused(cx, &parts, None)
}

fn own_location(
    cx: &Context,
    own: &schema::Location<Linked>,
    variables: &Variables,
) -> Match<Location> {
    let all: SmallVec<[_; 4]> =
        variables.terms(cx, &own.of)?.iter().flat_map(|held| location(cx, held)).collect();
    Ok(match (own.name, &all[..]) {
        (Some(name), _) if own.of.is_empty() => {
            Location::named(cx, Identifier::new(cx, name), Location::UNKNOWN)
        }
        (None, &[only]) => only,
        (name, _) => Location::fused(cx, &all, name.map(|name| StringAttr::new(cx, name).into())),
    })
}
