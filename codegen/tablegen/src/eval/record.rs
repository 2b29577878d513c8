//! Classes and defs: inheritance, fields and `let`.

use super::arguments::Arguments;
use super::expand::Entry;
use super::resolve::Env;
use super::scope::Owner;
use super::{Evaluator, Result, error};
use crate::store::{FieldData, Kind, RecordData, RecordId, RecordKind, Symbol, TypeId, ValueId};
use crate::syntax::{Children, Rule, Syntax};
use crate::{Span, index};

/// One assignment of a `let`.
#[derive(Clone)]
pub(super) struct Let {
    pub name: Symbol,
    pub span: Span,
    /// The bits that it sets, from the one that takes the value's lowest. Empty for all.
    pub bits: Vec<usize>,
    pub value: ValueId,
}

/// A class in a list of superclasses.
pub(super) struct Parent {
    class: RecordId,
    arguments: Arguments,
    span: Span,
}

impl Evaluator<'_> {
    pub(super) fn class(&mut self, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let name_node = parts.expect().check()?;
        let (name, span) = (self.identifier(name_node)?, name_node.span());
        self.statement = span;
        let meanings = *self.store.symbols.meanings(name);
        if meanings.alias.is_some() {
            let message = format!("there is already a defined type alias '{}'", name_node.text());
            return Err(error(span, message));
        }
        let class = match meanings.class {
            // An empty class is a forward declaration.
            Some(class) => {
                let earlier = self.store.record(class);
                if earlier.fields.len() + earlier.params.len() + earlier.parents.len() > 0 {
                    let error =
                        error(span, format!("Class '{}' already defined", name_node.text()));
                    let note = "location of previous definition";
                    return Err(error.with_note(earlier.spans[0], note).into());
                }
                class
            }
            None => {
                let class = self.new_template(RecordKind::Class, name, span)?;
                self.store.symbols.meanings_mut(name).class = Some(class);
                self.store.classes.push(class);
                class
            }
        };
        self.note_definition(index::Kind::Class, span, node, Some(class));
        self.store.record_mut(class).spans[0] = span;
        self.record = Some(class);
        self.scoped(Owner::Record(class), |this| {
            if !this.attempt(|this| this.declare_params(class, parts.expect()))? {
                this.hush();
            }
            this.parents_and_body(class, parts)
        })?;
        self.record = None;
        self.warn_about_unused_params(class)
    }

    pub(super) fn def(&mut self, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let name_node = parts.eat(Rule::object_name);
        let record = match (self.object_name(name_node)?, name_node) {
            (Some(name), Some(at)) if at.first().rule() == Rule::identifier => {
                RecordData::new(RecordKind::Def, name, at.span())
            }
            (Some(name), _) => RecordData::new(RecordKind::Def, name, node.first_token()),
            (None, _) => {
                let name = self.next_anonymous_name();
                let name = self.store.anonymous_name(name);
                RecordData::new(RecordKind::AnonymousDef, name, node.first_token())
            }
        };
        self.statement = record.spans[0];
        let def = self.add_record(record)?;
        self.note_definition(index::Kind::Def, self.statement, node, Some(def));
        self.record = Some(def);
        self.scoped(Owner::Record(def), |this| this.parents_and_body(def, parts))?;
        self.record = None;
        self.add_entry(Entry::Record(def))
    }

    pub(super) fn next_anonymous_name(&mut self) -> Symbol {
        self.anonymous_names += 1;
        self.store.symbols.intern(&format!("anonymous_{}", self.anonymous_names - 1))
    }

    fn parents_and_body(&mut self, record: RecordId, mut parts: Children<'_>) -> Result {
        for node in parts.expect().children() {
            let inherit = |this: &mut Self| {
                let parent = this.parent(node.check()?)?;
                this.inherit(record, &parent)
            };
            if !self.attempt(inherit)? {
                self.inherit_blank(record, node)?;
            }
        }
        self.attempt(|this| this.apply_lets(record))?;
        let (body, mut is_whole) = (parts.expect(), true);
        for item in body.items() {
            if !self.attempt(|this| this.body_item(record, item))? {
                is_whole = false;
                // Any other item may have been meant to bring a name.
                if item.rule() != Rule::let_field {
                    self.hush();
                }
            }
        }
        if !is_whole {
            self.hush();
        }
        if body.text() == ";" { Ok(()) } else { self.refuse_semicolon("A class or def") }
    }

    fn body_item(&mut self, record: RecordId, item: Syntax<'_>) -> Result {
        match item.check()?.rule() {
            Rule::let_field => self.let_field(record, item),
            Rule::declaration => self.declaration(record, item),
            Rule::defvar => self.defvar(item),
            _ => self.check(item).map(|check| self.store.record_mut(record).checks.push(check)),
        }
    }

    pub(super) fn parent(&mut self, node: Syntax<'_>) -> Result<Parent> {
        let mut parts = node.children();
        let name = parts.expect();
        let class = self.class_named(name)?;
        let arguments = self.arguments(class, name, parts.next())?;
        Ok(Parent { class, arguments, span: name.span() })
    }

    pub(super) fn inherit(&mut self, record: RecordId, parent: &Parent) -> Result {
        let &Parent { class, ref arguments, span } = parent;
        if class == record || self.store.record(class).inherits(record) {
            let name = self.store.name_of(record);
            return Err(error(span, format!("class '{name}' cannot inherit from itself")));
        }
        let name = Some(self.store.record(record).name_value);
        let bindings = self.bind(class, &arguments.slots, &arguments.values, name);
        self.spend(bindings.len() / 2)?;
        self.copy_members(record, class, span, &Env::new(&bindings, Some(record)))?;
        if self.store.record(record).inherits(class) {
            let class = self.store.name_of(class);
            return Err(error(span, format!("Already subclass of '{class}'!")));
        }
        self.add_superclass(record, class)
    }

    pub(super) fn add_superclass(&mut self, record: RecordId, class: RecordId) -> Result {
        let count = self.store.record(class).ancestors.len() + 1;
        self.store.record_bytes += count * size_of::<RecordId>();
        self.spend(count / 8 + self.store.record(record).ancestors.len() / 64)?;
        let mut ancestors = std::mem::take(&mut self.store.record_mut(record).ancestors);
        ancestors.reserve_exact(count);
        ancestors.extend_from_slice(&self.store.record(class).ancestors);
        ancestors.push(class);
        let record = self.store.record_mut(record);
        record.ancestors = ancestors;
        record.parents.push(class);
        Ok(())
    }

    /// Gives a record the fields and checks of a class, with its template arguments substituted.
    pub(super) fn copy_members(
        &mut self,
        record: RecordId,
        class: RecordId,
        span: Span,
        env: &Env<'_>,
    ) -> Result {
        let mut fields = self.store.record(class).fields.clone();
        self.store.record_bytes += fields.bytes();
        self.spend(fields.len())?;
        for field in fields.iter_mut() {
            if env.affects(self.store.needs(field.value)) {
                field.value = self.resolve_field(record, field, env)?;
            }
        }
        if self.store.record(record).fields.is_empty() {
            self.store.record_mut(record).fields = fields;
        } else {
            self.store.record_mut(record).fields.reserve_exact(fields.len());
            for &field in fields.iter() {
                self.add_field(record, field, span)?;
            }
        }
        for index in 0..self.store.record(class).checks.len() {
            let check = self.resolve_check(self.store.record(class).checks[index], env)?;
            self.store.record_bytes += size_of_val(&check);
            self.spend(1)?;
            self.store.record_mut(record).checks.push(check);
        }
        Ok(())
    }

    /// Adds a field. If the record has one of that name, that keeps its type and takes the value.
    fn add_field(&mut self, record: RecordId, field: FieldData, at: Span) -> Result<usize> {
        let count = self.store.record(record).fields.len();
        self.spend(0)?;
        let Some(index) = self.store.field_position(record, field.name) else {
            self.store.symbols.meanings_mut(field.name).field_position = Some(count as u16);
            self.store.record_mut(record).fields.push(field);
            return Ok(count);
        };
        let earlier = self.store.record(record).fields[index];
        let Some(value) = self.store.cast_for_field(field.value, earlier.ty) else {
            let message = format!(
                "New definition of '{}' of type '{}' is incompatible with previous definition of \
                 type '{}'",
                self.store.symbols.name(field.name),
                self.type_name(field.ty),
                self.type_name(earlier.ty),
            );
            let earlier = self.store.field_span(&earlier);
            return Err(error(at, message).with_note(earlier, "previously set here").into());
        };
        self.store.record_mut(record).fields[index] =
            earlier.set(value, self.store.field_span(&field));
        Ok(index)
    }

    pub(super) fn declared_name(&mut self, node: Syntax<'_>) -> Result<Symbol> {
        match self.identifier(node)? {
            Symbol::NAME => Err(error(node.span(), "'NAME' is a reserved variable name")),
            name => Ok(name),
        }
    }

    /// What a field of this type holds before it is set.
    pub(super) fn unset_of(&mut self, ty: TypeId) -> Result<ValueId> {
        self.spend(1)?;
        Ok(self.store.cast_for_field(ValueId::UNSET, ty).expect("`?` fits every type"))
    }

    fn declaration(&mut self, record: RecordId, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let keyword = parts.eat(Rule::field_keyword).is_some();
        let ty = self.ty(parts.expect())?;
        let name_node = parts.expect();
        let (name, span) = (self.declared_name(name_node)?, name_node.span());
        if self.is_defvar_here(name) {
            return Err(error(span, "local variable of this name already exists"));
        }
        self.note_declaration(record, name_node, node);
        let value = self.unset_of(ty)?;
        let index = self.add_field(record, FieldData::new(name, ty, value, span, keyword), span)?;
        if let Some(node) = parts.next() {
            let value = self.value(node, Some(ty))?;
            let ty = self.store.record(record).fields[index].ty;
            let value = self.checked_for_field(name, ty, value, node.span())?;
            self.store.record_mut(record).fields[index].value = value;
        }
        Ok(())
    }

    fn let_field(&mut self, record: RecordId, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let name_node = parts.expect();
        let (name, span) = (self.identifier(name_node)?, name_node.span());
        let bits = match parts.eat(Rule::bit_ranges) {
            Some(ranges) => self.bit_indices(ranges)?,
            None => Vec::new(),
        };
        let value_node = parts.expect();
        let Some(index) = self.store.field_position(record, name) else {
            let message = format!("Value '{}' unknown!", name_node.text());
            let error = self.late_error(name_node, value_node.first_token(), message);
            return Err(self.suggest(error, name_node.text(), self.field_names(record)));
        };
        self.note_field(span, record, name);
        let mut ty = self.store.record(record).fields[index].ty;
        if !bits.is_empty() && self.store.types.width(ty).is_some() {
            ty = self.store.types.bits(bits.len());
        }
        let value = self.value(value_node, Some(ty))?;
        self.assign(record, index, &Let { name, span, bits, value })
    }

    /// Applies the enclosing `let` statements.
    pub(super) fn apply_lets(&mut self, record: RecordId) -> Result {
        for index in 0..self.lets.len() {
            let assignment = self.lets[index].clone();
            let Some(field) = self.store.field_position(record, assignment.name) else {
                let name = self.store.symbols.name(assignment.name);
                let error = error(assignment.span, format!("Value '{name}' unknown!"));
                let note = format!("'{}' has no such field", self.store.show_name(record));
                let error = error.with_note(self.store.record(record).spans[0], note);
                return Err(self.suggest(error.into(), name, self.field_names(record)));
            };
            self.note_field(assignment.span, record, assignment.name);
            self.assign(record, field, &assignment)?;
        }
        Ok(())
    }

    fn assign(&mut self, record: RecordId, index: usize, assignment: &Let) -> Result {
        let &Let { name, span, ref bits, mut value } = assignment;
        let field = self.store.record(record).fields[index];
        self.spend(2)?;
        if !bits.is_empty() {
            value = self.replace_bits(field.value, assignment)?;
        }
        let value = self.checked_for_field(name, field.ty, value, span)?;
        self.store.record_mut(record).fields[index] = field.set(value, span);
        Ok(())
    }

    fn replace_bits(&mut self, old: ValueId, assignment: &Let) -> Result<ValueId> {
        let &Let { name, span, bits: ref indices, value } = assignment;
        let name = self.store.symbols.name(name).to_owned();
        let Kind::Bits(old, _) = self.store.kind(old) else {
            return Err(error(span, format!("Value '{name}' is not a bits type")));
        };
        let ty = self.store.types.bits(indices.len());
        let Some(value) = self.store.cast(value, ty) else {
            return Err(error(span, "Initializer is not compatible with bit range"));
        };
        self.spend(old.len())?;
        let (mut bits, mut is_set) = (self.store.items[old].to_vec(), vec![false; old.len()]);
        for (from, &to) in indices.iter().enumerate() {
            let problem = match is_set.get_mut(to).map(|is_set| std::mem::replace(is_set, true)) {
                Some(false) => {
                    bits[to] = self.store.bit_of(value, from);
                    continue;
                }
                Some(true) => " more than once".to_owned(),
                None => format!(", which has {} bits", bits.len()),
            };
            return Err(error(span, format!("Cannot set bit #{to} of value '{name}'{problem}")));
        }
        Ok(self.store.bits(&bits))
    }

    /// The value as the field or template argument `name` holds it.
    pub(super) fn checked_for_field(
        &mut self,
        name: Symbol,
        ty: TypeId,
        value: ValueId,
        span: Span,
    ) -> Result<ValueId> {
        let spelt = |name| self.store.symbols.name(name);
        if self.store.variable_name(value).is_some_and(|variable| spelt(variable) == spelt(name)) {
            return Err(error(span, "Recursion / self-assignment forbidden"));
        }
        self.spend(1)?;
        self.store.cast_for_field(value, ty).ok_or_else(|| {
            let found = match self.store.kind(value) {
                Kind::Bits(bits, _) => format!("bit initializer with length {}", bits.len()),
                _ => format!("'{}'", self.type_name_of(value)),
            };
            let (name, ty) = (self.store.symbols.name(name), self.type_name(ty));
            let value = self.store.brief(value);
            let message = format!(
                "Field '{name}' of type '{ty}' is incompatible with value '{value}' of type {found}"
            );
            error(span, message)
        })
    }
}
