//! What names mean: variables, classes and types.

use rustc_hash::FxHashMap;

use super::{Evaluator, Result, error};
use crate::store::{RecordId, RecordKind, Symbol, TypeId, ValueId};
use crate::syntax::{Rule, Syntax};
use crate::{Span, index, limits};

/// The construct that opens a scope.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Block,
    /// A def, class or multiclass, with its fields and template arguments.
    Record(RecordId),
    /// A `foreach` statement, with its variable.
    Loop(Symbol, ValueId),
    /// `!foreach`, `!filter` or `!foldl`, with one of its variables.
    Operator(Symbol, ValueId),
}

pub(super) struct Scope {
    owner: Owner,
    defvars: FxHashMap<Symbol, ValueId>,
}

impl Evaluator<'_> {
    pub(super) fn scoped<T>(
        &mut self,
        owner: Owner,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.scopes.push(Scope { owner, defvars: FxHashMap::default() });
        let result = inside(self);
        self.scopes.pop();
        result
    }

    pub(super) fn identifier(&mut self, node: Syntax<'_>) -> Result<Symbol> {
        let name = self.store.symbols.intern(node.text());
        if name.is_reserved() {
            let message = format!("expected a name, found the reserved word '{}'", node.text());
            return Err(error(node.span(), message));
        }
        Ok(name)
    }

    /// The value of a name that is not global, and that is written at `at`.
    pub(super) fn local(&mut self, name: Symbol, at: Span) -> Option<ValueId> {
        for depth in (1..=self.scopes.len()).rev() {
            let scope = &self.scopes[depth - 1];
            if let Some(&value) = scope.defvars.get(&name) {
                self.note_local(at, depth, name);
                return Some(value);
            }
            match scope.owner {
                Owner::Loop(own, variable) | Owner::Operator(own, variable) if own == name => {
                    self.note_local(at, depth, name);
                    return Some(variable);
                }
                Owner::Record(id) => {
                    if let Some(field) = self.store.find_field(id, name) {
                        self.note_field(at, id, name);
                        return Some(
                            self.store.variable(self.loop_named(name).unwrap_or(name), field.ty),
                        );
                    }
                    let record = self.store.record_mut(id);
                    if let Some(index) = record.params.position(name) {
                        let param = &mut record.params[index];
                        param.used = true;
                        let variable = param.variable;
                        self.note_local(at, depth, name);
                        return Some(variable);
                    }
                    let is_template =
                        matches!(record.kind, RecordKind::Class | RecordKind::Multiclass);
                    if is_template && name == Symbol::NAME {
                        return Some(record.name_value);
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// The variable of the innermost `foreach name`. What is written in that loop means it, and not a field.
    fn loop_named(&self, name: Symbol) -> Option<Symbol> {
        self.scopes.iter().rev().find_map(|scope| match scope.owner {
            Owner::Loop(spelt, variable) if spelt == name => self.store.variable_name(variable),
            _ => None,
        })
    }

    /// The def, `defset` or top-level `defvar` with this name.
    pub(super) fn global(&mut self, name: Symbol) -> Option<ValueId> {
        let meanings = *self.store.symbols.meanings(name);
        meanings.def.map(|def| self.store.reference_to(def)).or(meanings.global)
    }

    pub(super) fn is_defvar_here(&self, name: Symbol) -> bool {
        self.scopes.last().is_some_and(|scope| scope.defvars.contains_key(&name))
    }

    pub(super) fn is_field_here(&self, name: Symbol) -> bool {
        self.record.is_some_and(|record| self.store.record(record).field(name).is_some())
    }

    pub(super) fn is_operator_variable(&self, name: Symbol) -> bool {
        self.scopes
            .iter()
            .any(|scope| matches!(scope.owner, Owner::Operator(own, _) if own == name))
    }

    pub(super) fn defvar(&mut self, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let name_node = parts.expect();
        let name = self.identifier(name_node)?;
        if self.is_defvar_here(name) {
            return Err(error(name_node.span(), "local variable of this name already exists"));
        } else if self.is_field_here(name) {
            return Err(error(name_node.span(), "field of this name already exists"));
        } else if self.scopes.is_empty() {
            self.check_global_is_free(name, name_node)?;
        }
        let value = self.value(parts.expect(), None)?;
        let kind = if self.scopes.is_empty() { index::Kind::Global } else { index::Kind::Variable };
        self.note_variable(kind, name_node, node, self.scopes.len());
        match self.scopes.last_mut() {
            Some(scope) => _ = scope.defvars.insert(name, value),
            None => self.store.symbols.meanings_mut(name).global = Some(value),
        }
        Ok(())
    }

    pub(super) fn check_global_is_free(&mut self, name: Symbol, node: Syntax<'_>) -> Result {
        match self.global(name) {
            Some(_) => {
                Err(error(node.span(), "def or global variable of this name already exists"))
            }
            None => Ok(()),
        }
    }

    pub(super) fn deftype(&mut self, node: Syntax<'_>) -> Result {
        let mut parts = node.children();
        let (name_node, type_node) = (parts.expect(), parts.expect());
        let name = self.identifier(name_node)?;
        let meanings = self.store.symbols.meanings(name);
        if meanings.alias.is_some() || meanings.class.is_some() {
            let message = format!("type of this name '{}' already exists", name_node.text());
            return Err(error(name_node.span(), message));
        }
        let ty = self.ty(type_node)?;
        if self.store.types.is_record(ty) {
            let class = self.type_name(ty);
            let message = format!("cannot define type alias for class type '{class}'");
            return Err(error(type_node.span(), message));
        }
        self.note_variable(index::Kind::Type, name_node, node, 0);
        self.store.symbols.meanings_mut(name).alias = Some(ty);
        Ok(())
    }

    pub(super) fn class_named(&mut self, node: Syntax<'_>) -> Result<RecordId> {
        let name = self.identifier(node)?;
        let class = self.store.symbols.meanings(name).class;
        class.inspect(|&class| self.note_record(node, class)).ok_or_else(|| {
            let text = node.text();
            let mut message = format!("Couldn't find class '{text}'");
            if self.multiclasses.contains_key(&name) {
                message += &format!(". Use 'defm' if you meant to use multiclass '{text}'");
            }
            self.suggest(
                error(node.span(), message),
                text,
                self.store.symbols.names(|meanings| meanings.class.is_some()),
            )
        })
    }

    pub(super) fn ty(&mut self, node: Syntax<'_>) -> Result<TypeId> {
        match node.rule() {
            Rule::list_type => {
                let element = self.ty(node.first())?;
                Ok(self.store.types.list_of(element))
            }
            Rule::bits_type => {
                let width = usize::try_from(self.integer(node.first())?).map_err(|_| {
                    error(node.first().span(), "the number of bits cannot be negative")
                })?;
                self.within(width, limits::BITS, "the number of bits")?;
                Ok(self.store.types.bits(width))
            }
            _ => match self.store.symbols.intern(node.text()) {
                Symbol::BIT => Ok(TypeId::BIT),
                Symbol::INT => Ok(TypeId::INT),
                Symbol::STRING | Symbol::CODE => Ok(TypeId::STRING),
                Symbol::DAG => Ok(TypeId::DAG),
                name if name.is_reserved() => {
                    Err(error(node.span(), format!("expected a type, found '{}'", node.text())))
                }
                name => match self.store.symbols.meanings(name).alias {
                    Some(ty) => {
                        self.note_type(node.span(), name);
                        Ok(ty)
                    }
                    None => self.class_named(node).map(|class| self.store.record(class).ty),
                },
            },
        }
    }
}
