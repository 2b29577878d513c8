//! Turns what a format has read into an op's state: works out the missing types, and resolves the operands.

use smallvec::SmallVec;

use super::parse::{Reader, Run};
use crate::def::infer::{self, Types};
use crate::def::{Arity, Declared, TypeRule, TypeSource, Values, groups};
use crate::ir::push_each;
use crate::text::{Operand, Parser};
use crate::{Context, Region, Result, Type, Value};

impl Reader<'_> {
    pub fn finish(&mut self, p: &mut Parser<'_>) -> Result {
        for rule in &self.format.types {
            self.apply(p, rule)?;
        }
        self.add_results();
        self.add_operands(p)?;
        if self.def.operands.groups.len() > self.def.operands.singles {
            self.fill_inner_sizes(p.cx());
        }
        if let Some(message) = self.state.uneven_groups(self.def) {
            return Err(
                p.error_at(p.name_offset(), format_args!("'{}' op {message}", self.def.name))
            );
        }
        for region in &self.regions {
            self.state.add_region(region.unwrap_or_else(|| Region::new(p.cx_mut())));
        }
        push_each(&mut self.state.successors, self.successors.iter().flatten().copied());
        Ok(())
    }

    /// A list of lists whose text was left out has none.
    fn fill_inner_sizes(&mut self, cx: &Context) {
        for (index, group) in self.def.operands.groups.iter().enumerate() {
            if let Arity::Nested(slot) = group.arity
                && self.state.slots[slot].is_none()
                && self.operand_count(Values::Operand(index)) == 0
                && self
                    .state
                    .attributes
                    .iter()
                    .all(|it| it.name.as_str(cx) != self.def.slots[slot].name)
            {
                self.state.slots[slot] = Some(groups::sizes_attribute(cx, std::iter::empty()));
            }
        }
    }

    /// The operands of one group, which the `operands` directive may have read among the others.
    fn operand_count(&self, values: Values) -> usize {
        match self.group(Values::Operands).operands.as_ref() {
            None => self.operands(values).len(),
            Some(_) if self.def.arity(values) == Arity::One => 1,
            Some(all) => self.def.operands.share(all.len()),
        }
    }

    fn apply(&mut self, p: &Parser<'_>, rule: &TypeRule) -> Result {
        let count =
            matches!(rule.target, Values::Operand(_)).then(|| self.operand_count(rule.target));
        if count == Some(0) {
            return Ok(());
        }
        if let (TypeSource::Values(source), None, None | Some(1)) =
            (rule.source, rule.transform, count)
            && self.types(source).len() == 1
        {
            self.share_types(rule.target, source);
            return Ok(());
        }
        if let (TypeSource::Values(source), Some(_)) | (TypeSource::Elements(source), _) =
            (rule.source, rule.transform)
        {
            self.check_source(p, source)?;
        }
        let Some(mut types) = infer::apply(rule, p.cx(), &self.state.slots, |values| {
            Types::from_slice(self.types(values))
        }) else {
            let name = self.def.declared(rule.target).map_or("", |group| group.name);
            return Err(
                p.error_at(p.name_offset(), format_args!("cannot infer the type of '{name}'"))
            );
        };
        if let (Some(count), [ty], false) =
            (count, &*types, matches!(rule.source, TypeSource::Elements(_)))
        {
            types = Types::from_elem(*ty, count);
        }
        self.set_types(rule.target, types.iter().copied());
        Ok(())
    }

    /// A transform is written for types that meet their own constraint.
    fn check_source(&self, p: &Parser<'_>, source: Values) -> Result {
        let Some(Declared { name, constraint, .. }) = self.def.declared(source) else {
            return Ok(());
        };
        match self.types(source).iter().find(|&&ty| !constraint.predicate.holds(p.cx(), ty)) {
            Some(ty) => {
                let message = format!(
                    "'{name}' must be {}, but got '{}'",
                    constraint.summary,
                    ty.display(p.cx())
                );
                Err(p.error_at(p.name_offset(), message))
            }
            None => Ok(()),
        }
    }

    fn add_results(&mut self) {
        let (operands, results) = (self.def.operands.groups.len(), self.def.results.groups.len());
        if self.format.infers_results {
            self.state.infers_results = true;
        } else if let all @ Some(_) = self.group(Values::Results).types {
            self.state.add_results(Run::within(all, &self.types).iter().copied());
        } else {
            for group in &self.groups[operands..][..results] {
                self.state.add_result_group(Run::within(group.types, &self.types).iter().copied());
            }
        }
    }

    fn add_operands(&mut self, p: &mut Parser<'_>) -> Result {
        let each = (0..self.def.operands.groups.len()).map(Values::Operand);
        let all = self.group(Values::Operands);
        if all.operands.is_none() && all.types.is_none() {
            let (operands, types) = (&self.operands[..], &self.types[..]);
            for group in &self.groups[..self.def.operands.groups.len()] {
                match (Run::within(group.operands, operands), Run::within(group.types, types)) {
                    (&[operand], &[ty]) => self.state.add_operand_group([p.resolve(operand, ty)?]),
                    ([], []) => self.state.add_operand_group([]),
                    (operands, types) => {
                        let resolved = resolve(p, operands, types, group.offset)?;
                        self.state.add_operand_group(resolved.iter().copied())
                    }
                };
            }
            return Ok(());
        }
        let every = each.clone().chain([Values::Operands]);
        let operands: SmallVec<[Operand; 4]> =
            every.clone().flat_map(|values| self.operands(values)).copied().collect();
        let types: Types = every.flat_map(|values| self.types(values)).copied().collect();
        let (is_grouped, offset) =
            all.operands.as_ref().map_or((true, p.name_offset()), |_| (false, all.offset));
        let mut resolved = resolve(p, &operands, &types, offset)?.into_iter();
        if is_grouped {
            for values in each {
                let count = self.operands(values).len();
                self.state.add_operand_group(resolved.by_ref().take(count));
            }
        }
        self.state.add_operands(resolved);
        Ok(())
    }
}

fn resolve(
    p: &mut Parser<'_>,
    operands: &[Operand],
    types: &[Type],
    offset: usize,
) -> Result<SmallVec<[Value; 4]>> {
    if operands.len() != types.len() {
        let (operands, types) = (operands.len(), types.len());
        let message = format!(
            "number of operands and types do not match: got {operands} operands and {types} types"
        );
        return Err(p.error_at(offset, message));
    }
    let mut values = SmallVec::new();
    for (&operand, &ty) in operands.iter().zip(types) {
        values.push(p.resolve(operand, ty)?);
    }
    Ok(values)
}
