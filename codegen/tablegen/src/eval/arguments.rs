//! Template arguments: their declarations, and the values that are given for them.

use smallvec::SmallVec;

use super::resolve::{Binding, Bindings};
use super::{Evaluator, Result, Values, error};
use crate::limits::Total;
use crate::store::{
    Kind, Param, RecordData, RecordId, RecordKind, Slot, Symbol, Type, TypeId, ValueId,
};
use crate::syntax::{Rule, Syntax};
use crate::{Diagnostic, Span, index};

/// The values between `<` and `>`, cast to their parameters' types.
#[derive(Default)]
pub(super) struct Arguments {
    pub slots: SmallVec<[Slot; 4]>,
    pub values: Values,
}

impl Evaluator<'_> {
    /// Makes an empty class or multiclass.
    pub(super) fn new_template(
        &mut self,
        kind: RecordKind,
        name: Symbol,
        span: Span,
    ) -> Result<RecordId> {
        let id =
            self.add_record(RecordData { name, ..RecordData::new(kind, ValueId::UNSET, span) })?;
        let own_name = self.qualify(id, "NAME");
        self.store.record_mut(id).name_value = self.store.argument(own_name, 0, TypeId::STRING);
        self.store.record_mut(id).ty = self.store.types.intern(Type::Record([id][..].into()));
        Ok(id)
    }

    fn qualify(&mut self, template: RecordId, name: &str) -> Symbol {
        let is_class = self.store.record(template).kind == RecordKind::Class;
        let qualified = [self.store.name_of(template), if is_class { ":" } else { "::" }, name];
        let qualified = qualified.concat();
        self.store.steps += qualified.len() / 16;
        self.store.symbols.intern(&qualified)
    }

    /// The qualified name of a class's or multiclass's `NAME`.
    pub(super) fn name_variable(&self, template: RecordId) -> Symbol {
        let Kind::Var(name, _) = self.store.kind(self.store.record(template).name_value) else {
            unreachable!("`new_template` makes it a variable")
        };
        name
    }

    pub(super) fn declare_params(&mut self, template: RecordId, params: Syntax<'_>) -> Result {
        for node in params.children() {
            let mut parts = node.check()?.children();
            parts.eat(Rule::field_keyword);
            let ty = self.ty(parts.expect())?;
            let name_node = parts.expect();
            let (name, span) = (self.declared_name(name_node)?, name_node.span());
            if self.store.record(template).params.position(name).is_some() {
                let message = "template argument with the same name has already been defined";
                return Err(error(span, message));
            }
            self.note_variable(index::Kind::Parameter, name_node, node, self.scopes.len());
            let qualified = self.qualify(template, name_node.text());
            let index = self.store.record(template).params.len();
            let variable = self.store.argument(qualified, 1 + index, ty);
            // The argument is not in scope in its own default, where its name may be a global's.
            let default = match parts.next() {
                Some(node) => {
                    let value = self.value(node, Some(ty))?;
                    self.checked_for_field(qualified, ty, value, node.span())?
                }
                None => self.unset_of(ty)?,
            };
            let params = &mut self.store.record_mut(template).params;
            params.push(Param { name, qualified, variable, ty, default, span, used: false });
        }
        Ok(())
    }

    pub(super) fn warn_about_unused_params(&mut self, template: RecordId) -> Result {
        for index in 0..self.store.record(template).params.len() {
            let param = self.store.record(template).params[index];
            if self.warn_on_unused_args && !param.used {
                let name = self.store.symbols.name(param.qualified);
                let message = format!("unused template argument: {name}");
                self.report(Diagnostic::warning(param.span, message))?;
            }
        }
        Ok(())
    }

    /// Reads and checks the arguments that follow `name`, which names `template`.
    pub(super) fn arguments(
        &mut self,
        template: RecordId,
        name: Syntax<'_>,
        list: Option<Syntax<'_>>,
    ) -> Result<Arguments> {
        let mut arguments = Arguments::default();
        if let Some(list) = list {
            let spans = self.read_arguments(template, list, &mut arguments)?;
            self.cast_arguments(template, &mut arguments, &spans)?;
        }
        let params = &self.store.record(template).params;
        let mut given = SmallVec::<[bool; 32]>::from_elem(false, params.len());
        for slot in &arguments.slots {
            if std::mem::replace(&mut given[slot.param as usize], true) {
                let param = self.store.symbols.name(params[slot.param as usize].qualified);
                let message = format!("We can only specify the template argument '{param}' once");
                return Err(error(name.span(), message));
            }
        }
        let mut defaults_size = 0;
        for (param, _) in params.iter().zip(given).filter(|&(_, given)| !given) {
            defaults_size += self.store.node(param.default).size as usize;
            if self.store.limits.passed_by(Total::Steps, defaults_size).is_some() {
                break;
            } else if !self.store.is_complete(param.default) {
                let missing = self.store.symbols.name(param.qualified);
                let message = format!("value not specified for template argument '{missing}'");
                let note = format!("declared in '{}'", name.text());
                return Err(error(name.span(), message).with_note(param.span, note).into());
            }
        }
        self.spend(defaults_size)?;
        Ok(arguments)
    }

    /// Gives the span of each value.
    fn read_arguments(
        &mut self,
        template: RecordId,
        list: Syntax<'_>,
        arguments: &mut Arguments,
    ) -> Result<SmallVec<[Span; 8]>> {
        let (mut spans, mut parts) = (SmallVec::new(), list.children());
        while let Some(first) = parts.next() {
            let position = spans.len();
            if position >= self.store.record(template).params.len() {
                let message = format!("Too many template arguments: {}", position + 1);
                return Err(error(first.span(), message));
            }
            let (node, slot) = match parts.eat(Rule::named_value) {
                Some(named) => {
                    let param = self.param_named(template, first)?;
                    self.note_parameter(first.span(), template, param);
                    (named.first(), Slot { param, by_name: true })
                }
                None => (first, Slot { param: position as u32, by_name: false }),
            };
            let ty = self.store.record(template).params[slot.param as usize].ty;
            let value = self.value(node, Some(ty))?;
            if slot.by_name && value == ValueId::UNSET {
                let message = "The value of named argument should be initialized, but we got '?'";
                return Err(error(node.span(), message));
            }
            if !slot.by_name && arguments.slots.last().is_some_and(|slot| slot.by_name) {
                let message = "Positional argument should be put before named argument";
                return Err(error(node.span(), message));
            }
            arguments.slots.push(slot);
            arguments.values.push(value);
            spans.push(first.span());
        }
        Ok(spans)
    }

    fn param_named(&mut self, template: RecordId, node: Syntax<'_>) -> Result<u32> {
        let name = match node.first() {
            word if word.rule() == Rule::identifier && word.span() == node.span() => {
                word.text().to_owned()
            }
            _ => {
                let value = self.value(node, None)?;
                let message = "The name of named argument should be a valid identifier";
                self.store.str(value).ok_or_else(|| error(node.span(), message))?.to_owned()
            }
        };
        self.allow_string(name.len())?;
        let symbol = self.store.symbols.intern(&name);
        match self.store.record(template).params.position(symbol) {
            Some(index) => Ok(index as u32),
            None => Err(error(node.span(), format!("Argument \"{name}\" doesn't exist"))),
        }
    }

    fn cast_arguments(
        &mut self,
        template: RecordId,
        Arguments { slots, values }: &mut Arguments,
        spans: &[Span],
    ) -> Result {
        for (index, value) in values.iter_mut().enumerate() {
            let param = self.store.record(template).params[slots[index].param as usize];
            let Some(cast) = self.store.cast(*value, param.ty) else {
                let message = format!(
                    "Value specified for template argument '{}' is of type {}; expected type {}: {}",
                    self.store.symbols.name(param.qualified),
                    self.type_name_of(*value),
                    self.type_name(param.ty),
                    self.store.brief(*value),
                );
                return Err(error(spans[index], message));
            };
            *value = cast;
        }
        Ok(())
    }

    /// Binds `NAME` if there is a name, and each template argument to its value or its default.
    /// Each is at the position that its variable holds.
    pub(super) fn bind(
        &self,
        template: RecordId,
        slots: &[Slot],
        values: &[ValueId],
        name: Option<ValueId>,
    ) -> Bindings {
        let params = &self.store.record(template).params;
        let mut bindings = Bindings::with_capacity(1 + params.len());
        bindings.push(match name {
            Some(name) => Binding::argument(self.name_variable(template), name),
            None => Binding::argument(Symbol::EMPTY, ValueId::UNSET),
        });
        for param in params.iter() {
            bindings.push(Binding::argument(param.qualified, param.default));
        }
        for (slot, &value) in slots.iter().zip(values) {
            let index = slot.param as usize;
            bindings[1 + index] = Binding::argument(params[index].qualified, value);
        }
        bindings
    }
}
