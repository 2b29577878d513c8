//! Checks an op, type or attribute against its table, in MLIR's order and with MLIR's messages.

use super::expr::Expr;
use super::op::Structure;
use super::{
    Arity, DataDef, Declared, Groups, OpDef, Params, Presence, Trait, codec, groups, traits,
};
use crate::attributes::{DenseI32ArrayAttr, TypeAttr};
use crate::def::slots;
use crate::{Attribute, Context, Operation, Result, Value};

impl OpDef {
    /// Everything that needs no look at nested ops. Once it passes, the op's accessors do not fail.
    pub(crate) fn verify_invariants(&self, op: Operation, cx: &Context) -> Result {
        self.verify_counts(op, cx)?;
        self.verify_structure(op, cx)?;
        let checklist = &self.checklist;
        self.verify_operand_sizes(op, cx)?;
        if let Some(slot) = self.results.sizes {
            self.verify_sizes(op, cx, slot, "result", op.results(cx).len())?;
        }
        self.verify_arguments(op, cx)?;
        verify_values(op, cx, &self.results, op.results(cx), "result")?;
        for &(slot, ref constraint) in &checklist.slot_predicates {
            if op.slots(cx)[slot].is_some() && !constraint.predicate.holds(cx, op) {
                return Err(op.error(
                    cx,
                    slots::broken("attribute", self.slots[slot].name, constraint.summary),
                ));
            }
        }
        for constraint in &checklist.predicates {
            if !constraint.predicate.holds(cx, op) {
                return Err(
                    op.error(cx, format_args!("failed to verify that {}", constraint.summary))
                );
            }
        }
        self.verify_regions_and_successors(op, cx)?;
        checklist.natives.iter().try_for_each(|&native| traits::verify(native, op, cx))
    }

    /// Whether it has the invariants that another op with the same types, attributes and numbers of parts does not
    /// vouch for.
    #[inline]
    pub(crate) fn meets_rest_of_invariants(&self, op: Operation, cx: &Context) -> bool {
        !self.checklist.looks_around || self.fits_surroundings(op, cx)
    }

    #[inline(never)]
    fn fits_surroundings(&self, op: Operation, cx: &Context) -> bool {
        let checklist = &self.checklist;
        let holds = |&native: &Trait| {
            traits::reads_only_types(native) || traits::verify(native, op, cx).is_ok()
        };
        (checklist.structure.is_empty() || self.verify_structure(op, cx).is_ok())
            && (self.successors.is_empty() || branches_within_region(op, cx))
            && self.verify_regions_and_successors(op, cx).is_ok()
            && checklist.natives.iter().all(holds)
    }

    fn verify_structure(&self, op: Operation, cx: &Context) -> Result {
        self.checklist.structure.iter().try_for_each(|check| match check {
            Structure::HasParent(names) => verify_parent(op, cx, names),
            Structure::SingleBlock => traits::verify(Trait::SingleBlock, op, cx),
        })
    }

    #[inline]
    fn verify_regions_and_successors(&self, op: Operation, cx: &Context) -> Result {
        // Most ops have neither, and asking the op costs more than asking its table.
        if !self.regions.is_empty() {
            verify_parts(op, cx, &self.regions, op.regions(cx), "region")?;
        }
        if !self.successors.is_empty() {
            verify_parts(op, cx, &self.successors, op.successors(cx), "successor")?;
        }
        Ok(())
    }

    /// The hooks of the op's traits and clauses, and then its own.
    #[inline]
    pub(crate) fn verify_hooks(&self, op: Operation, cx: &Context) -> Result {
        self.checklist
            .hooks
            .iter()
            .try_for_each(|(check, parameters)| check(cx, op, parameters))?;
        self.code.verify.map_or(Ok(()), |verify| verify(op, cx))
    }

    /// What can be checked only after the nested ops.
    #[inline]
    pub(crate) fn verify_region_invariants(&self, op: Operation, cx: &Context) -> Result {
        if let Some(expected) = self.checklist.terminator {
            let last_ops =
                op.regions(cx).iter().filter_map(|region| region.entry_block(cx)?.last_op(cx));
            if let Some(found) = last_ops.map(|last| last.name(cx)).find(|&name| name != expected) {
                let note = format!(
                    "in custom textual format, the absence of terminator implies '{expected}'"
                );
                let error = op.error(
                    cx,
                    format_args!("expects regions to end with '{expected}', found '{found}'"),
                );
                return Err(error.with_note(cx, op.location(cx), note));
            }
        }
        Ok(())
    }

    fn verify_counts(&self, op: Operation, cx: &Context) -> Result {
        let singles =
            |parts: &[Declared]| parts.iter().filter(|part| part.arity == Arity::One).count();
        let fail = |message: String| Err(op.error(cx, message));
        // Whether `found` is wrong, with the number that is needed and whether more are allowed.
        let wrong = |found: usize, declared: usize, needed: usize| {
            let open = declared != needed;
            (found < needed || (found > needed && !open)).then_some((needed, open))
        };
        match wrong(op.regions(cx).len(), self.regions.len(), singles(&self.regions)) {
            Some((n, true)) => return fail(format!("expected {n} or more regions")),
            Some((0, _)) => return fail("requires zero regions".into()),
            Some((1, _)) => return fail("requires one region".into()),
            Some((n, _)) => return fail(format!("expected {n} regions")),
            None => {}
        }
        match wrong(op.results(cx).len(), self.results.groups.len(), self.results.singles) {
            Some((n, true)) => return fail(format!("expected {n} or more results")),
            Some((0, _)) => return fail("requires zero results".into()),
            Some((1, _)) => return fail("requires one result".into()),
            Some((n, _)) => return fail(format!("expected {n} results")),
            None => {}
        }
        let found = op.successors(cx).len();
        match wrong(found, self.successors.len(), singles(&self.successors)) {
            Some((n, true)) => {
                return fail(format!("requires at least {n} successors but found {found}"));
            }
            Some((1, _)) => return fail(format!("requires 1 successor but found {found}")),
            Some((n, _)) => return fail(format!("requires {n} successors but found {found}")),
            None => {}
        }
        if !branches_within_region(op, cx) {
            return Err(op.location(cx).error(cx, "reference to block defined in another region"));
        }
        let found = op.operands(cx).len();
        match wrong(found, self.operands.groups.len(), self.operands.singles) {
            Some((n, true)) => fail(format!("expected {n} or more operands, but found {found}")),
            Some((0, _)) => fail("requires zero operands".into()),
            Some((1, _)) => fail("requires a single operand".into()),
            Some((n, _)) => fail(format!("expected {n} operands, but found {found}")),
            None => Ok(()),
        }
    }

    pub(super) fn verify_operand_sizes(&self, op: Operation, cx: &Context) -> Result {
        let Some(slot) = self.operands.sizes else { return Ok(()) };
        self.verify_sizes(op, cx, slot, "operand", op.operands(cx).len())
    }

    /// The attributes, properties and operands.
    pub(super) fn verify_arguments(&self, op: Operation, cx: &Context) -> Result {
        if !self.slots.is_empty() {
            self.verify_slots(op, cx)?;
        }
        verify_values(op, cx, &self.operands, op.operands(cx), "operand")
    }

    fn verify_slots(&self, op: Operation, cx: &Context) -> Result {
        let slots = || self.slots.iter().zip(op.slots(cx));
        let missing = slots()
            .filter(|(def, slot)| slot.is_none() && matches!(def.presence, Presence::Required));
        if let Some(name) = missing.map(|(def, _)| def.name).min() {
            return Err(op.error(cx, format_args!("requires attribute '{name}'")));
        }
        for (def, slot) in slots() {
            if let Some(attribute) = *slot {
                slots::check(def, cx, attribute).map_err(|message| op.error(cx, message))?;
            }
        }
        for (index, group) in self.operands.groups.iter().enumerate() {
            if let Arity::Nested(slot) = group.arity {
                let count =
                    groups::range(&self.operands, cx, op.open(cx), op.operands(cx).len(), index)
                        .len();
                self.verify_sizes(op, cx, slot, group.name, count)?;
            }
        }
        Ok(())
    }

    fn verify_sizes(
        &self,
        op: Operation,
        cx: &Context,
        slot: usize,
        what: &str,
        count: usize,
    ) -> Result {
        let (name, stored) = (self.slots[slot].name, op.slots(cx)[slot]);
        if !stored.is_some_and(|sizes| sizes.is::<DenseI32ArrayAttr>(cx)) {
            return Err(op.error(cx, format_args!("requires dense i32 array attribute '{name}'")));
        }
        let sizes = groups::sizes(cx, stored);
        if sizes.iter().any(|&size| size < 0) {
            return Err(
                op.error(cx, format_args!("'{name}' attribute cannot have negative elements"))
            );
        }
        let total: usize = sizes.iter().map(|&size| size as usize).sum();
        if total != count {
            let message = format!(
                "{what} count ({count}) does not match with the total size ({total}) specified in attribute '{name}'"
            );
            return Err(op.error(cx, message));
        }
        Ok(())
    }
}

fn branches_within_region(op: Operation, cx: &Context) -> bool {
    op.successors(cx).iter().all(|to| to.parent_region(cx) == op.parent_region(cx))
}

fn verify_parent(op: Operation, cx: &Context, names: &[&str]) -> Result {
    if op.parent_op(cx).is_some_and(|parent| names.contains(&parent.name(cx))) {
        return Ok(());
    }
    let choice = if names.len() == 1 { "" } else { "to be one of " };
    Err(op.error(cx, format_args!("expects parent op {choice}'{}'", names.join(", "))))
}

#[inline]
fn verify_values(
    op: Operation,
    cx: &Context,
    groups: &Groups,
    values: &[Value],
    noun: &str,
) -> Result {
    // Most ops have one value in each group, and are valid.
    let admits = |(group, value): (&Declared, &Value)| {
        group.constraint.predicate.admits_type(cx, value.ty(cx))
    };
    if groups.are_all_single()
        && values.len() == groups.singles
        && groups.groups.iter().zip(values).all(admits)
    {
        return Ok(());
    }
    verify_groups(op, cx, groups, values, noun)
}

fn verify_groups(
    op: Operation,
    cx: &Context,
    groups: &Groups,
    values: &[Value],
    noun: &str,
) -> Result {
    let mut end = 0;
    for (group, range) in
        groups.groups.iter().zip(groups::ranges(groups, cx, op.slots(cx), values.len()))
    {
        let allowed = match group.arity {
            Arity::One if range.len() != 1 => Some("1 element"),
            Arity::Optional if range.len() > 1 => Some("0 or 1 element"),
            _ => None,
        };
        if let Some(allowed) = allowed {
            let (start, found) = (range.start, range.len());
            return Err(op.error(
                cx,
                format_args!(
                    "{noun} group starting at #{start} requires {allowed}, but found {found}"
                ),
            ));
        }
        end = range.end;
        for index in range {
            let (ty, constraint) = (values[index].ty(cx), &group.constraint);
            if !constraint.predicate.admits_type(cx, ty) {
                let message = format!(
                    "{noun} #{index} must be {}, but got '{}'",
                    constraint.summary,
                    ty.display(cx)
                );
                return Err(op.error(cx, message));
            }
        }
    }
    if end != values.len() {
        return Err(op.error(cx, format_args!("requires variadic {noun} groups of the same size")));
    }
    Ok(())
}

#[inline]
fn verify_parts<T>(
    op: Operation,
    cx: &Context,
    defs: &[Declared],
    parts: &[T],
    noun: &str,
) -> Result
where
    T: Copy + Into<super::expr::Subject>,
{
    for (index, &part) in parts.iter().enumerate() {
        let Declared { name, constraint, .. } = &defs[index.min(defs.len() - 1)];
        if !constraint.predicate.holds(cx, part) {
            let name = if name.is_empty() { String::new() } else { format!("('{name}') ") };
            let message = format!(
                "{noun} #{index} {name}failed to verify constraint: {}",
                constraint.summary
            );
            return Err(op.error(cx, message));
        }
    }
    Ok(())
}

impl DataDef {
    /// Says what is wrong with `data`, which has these parameters. A type is wrapped in a type attribute.
    pub(crate) fn check(
        &self,
        cx: &Context,
        data: Attribute,
        params: &Params,
    ) -> Result<(), String> {
        for (def, param) in self.params.iter().zip(params) {
            let Some(param) = *param else {
                if def.optional {
                    continue;
                }
                return Err(format!("missing parameter '{}'", def.name));
            };
            let Some(constraint) = &def.constraint else { continue };
            if !codec::satisfies(&def.codec, cx, param, constraint.predicate) {
                return Err(format!("failed to verify '{}': {}", def.name, constraint.summary));
            }
        }
        let ty = data.cast::<TypeAttr>(cx);
        let holds = |condition: Expr| {
            ty.map_or_else(|| condition.holds(cx, data), |ty| condition.holds(cx, ty.value(cx)))
        };
        if let Some(broken) = self.predicates.iter().find(|constraint| !holds(constraint.predicate))
        {
            return Err(format!("failed to verify that {}", broken.summary));
        }
        self.code.verify.map_or(Ok(()), |verify| verify(data, cx))?;
        match ty {
            Some(ty) => ty.value(cx).verify_interfaces(cx),
            None => data.verify_interfaces(cx),
        }
        .map_err(|error| error.message().to_owned())
    }
}
