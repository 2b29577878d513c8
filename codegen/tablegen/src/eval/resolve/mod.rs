//! Substitution of variables, with folding of whatever that makes known.

mod operators;

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;

use super::fold::Context;
use super::{Evaluator, Result, Values};
use crate::store::{
    ByName, Check, FieldData, Kind, Named, Needs, Origin, RecordId, Slice, Symbol, ValueId,
};

/// A variable and its value.
#[derive(Clone)]
pub(super) struct Binding {
    name: Symbol,
    supplies: Needs,
    value: Cell<ValueId>,
    /// A value may use the other bindings, as a default argument does. It is resolved on demand.
    progress: Cell<Progress>,
}

/// The template arguments of at most one class or multiclass, and then variables.
pub(super) type Bindings = SmallVec<[Binding; 8]>;

#[derive(Clone, Copy)]
enum Progress {
    Unresolved,
    Resolving,
    Resolved,
}

impl Binding {
    pub fn argument(name: Symbol, value: ValueId) -> Self {
        let (value, progress) = (Cell::new(value), Cell::new(Progress::Unresolved));
        Self { name, supplies: Needs::ARGUMENT, value, progress }
    }

    pub fn variable(name: Symbol, value: ValueId) -> Self {
        Self { supplies: Needs::name(name), ..Self::argument(name, value) }
    }
}

/// The fields of a def that is being finished.
struct OwnFields {
    def: RecordId,
    /// A nameless def's provisional name, and the one that it gets.
    anonymous: Option<(Symbol, Symbol)>,
    asked: RefCell<ByName<Asked>>,
}

/// A field that another has asked for. It has no value while it is being resolved.
struct Asked(Symbol, Option<ValueId>);

impl Named for Asked {
    #[inline(always)]
    fn name(&self) -> Symbol {
        self.0
    }
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Bindings(&'a [Binding]),
    OwnFields(&'a OwnFields),
    /// The variables of another environment, less those that an operator declares anew.
    Outer {
        outer: &'a Env<'a>,
        hidden: &'a [Symbol],
    },
}

/// What one substitution knows.
#[derive(Clone, Copy)]
pub(super) struct Env<'a> {
    source: Source<'a>,
    supplies: Needs,
    context: Context,
}

impl<'a> Env<'a> {
    pub fn new(bindings: &'a [Binding], record: Option<RecordId>) -> Self {
        let mut supplies = Needs::NOTHING;
        for binding in bindings {
            supplies |= binding.supplies;
        }
        let context = Context { record, last_pass: false };
        Self { source: Source::Bindings(bindings), supplies, context }
    }

    /// The same variables, and lookups of records that may wait no longer.
    pub fn last_pass(self) -> Self {
        let context = Context { last_pass: true, ..self.context };
        Self { supplies: self.supplies | Needs::LAST_PASS, context, ..self }
    }

    #[inline(always)]
    pub fn affects(&self, needs: Needs) -> bool {
        needs.meets(self.supplies)
    }

    fn hiding(&'a self, hidden: &'a [Symbol]) -> Self {
        Self { source: Source::Outer { outer: self, hidden }, ..*self }
    }
}

impl Evaluator<'_> {
    /// Substitutes a def's fields into one another, which is the last that happens to them.
    pub(super) fn resolve_own_fields(
        &mut self,
        def: RecordId,
        anonymous: Option<(Symbol, Symbol)>,
    ) -> Result {
        let fields = OwnFields { def, anonymous, asked: RefCell::new(ByName::new()) };
        let context = Context { record: Some(def), last_pass: false };
        let env = Env { source: Source::OwnFields(&fields), supplies: Needs::ANY_NAME, context };
        self.resolve_record(def, &env.last_pass())
    }

    pub(super) fn resolve_record(&mut self, id: RecordId, env: &Env<'_>) -> Result {
        self.store.record_mut(id).name_value =
            self.resolve(self.store.record(id).name_value, env)?;
        let mut index = 0;
        loop {
            // Most fields are finished, and this passes them quickly.
            let fields = &self.store.record(id).fields[..];
            while index < fields.len() && !env.affects(self.store.needs(fields[index].value)) {
                index += 1;
            }
            let Some(&field) = fields.get(index) else { break };
            self.store.record_mut(id).fields[index].value = self.resolve_field(id, &field, env)?;
            index += 1;
        }
        for index in 0..self.store.record(id).checks.len() {
            let check = self.resolve_check(self.store.record(id).checks[index], env)?;
            self.store.record_mut(id).checks[index] = check;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn resolve_field(
        &mut self,
        record: RecordId,
        field: &FieldData,
        env: &Env<'_>,
    ) -> Result<ValueId> {
        let value = self.resolve(field.value, env)?;
        if value == field.value {
            return Ok(value);
        }
        self.store.cast_for_field(value, field.ty).ok_or_else(|| {
            let message = format!(
                "Invalid value of type '{}' found when setting field '{}' of type '{}' after \
                 resolving references: {}",
                self.type_name_of(value),
                self.store.symbols.name(field.name),
                self.type_name(field.ty),
                self.store.brief(value),
            );
            let span = self.store.field_span(field);
            self.record_error(record, message).with_note(span, "the field is set here").into()
        })
    }

    pub(super) fn resolve_check(&mut self, check: Check, env: &Env<'_>) -> Result<Check> {
        let condition = check.condition.map(|value| self.resolve(value, env)).transpose()?;
        Ok(Check { condition, message: self.resolve(check.message, env)?, ..check })
    }

    /// Gives the very same id if nothing changes.
    #[inline(always)]
    pub(super) fn resolve(&mut self, value: ValueId, env: &Env<'_>) -> Result<ValueId> {
        let node = self.store.node(value);
        match node.kind {
            _ if !node.needs.meets(env.supplies) => Ok(value),
            Kind::Var(name, position) => self.look_up(name, position, value, env),
            _ => self.resolve_inside(value, env),
        }
    }

    fn resolve_inside(&mut self, value: ValueId, env: &Env<'_>) -> Result<ValueId> {
        self.descend()?;
        let resolved = match self.store.kind(value) {
            Kind::Op { op, site, operands } => self.resolve_op(value, op, site, operands, env)?,
            Kind::FieldOf(record, name) => match self.resolve(record, env)? {
                same if same == record => value,
                record => self.field_of(record, name, self.store.ty(value), env.context)?,
            },
            _ => self.resolve_other(value, env)?,
        };
        self.ascend();
        self.allow(resolved)
    }

    /// Runs `work` on what is known to count, or on what a condition may yet discard.
    #[inline(always)]
    pub(super) fn deciding<T>(&mut self, decided: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.undecided, !decided);
        let result = work(self);
        self.undecided = outer;
        result
    }

    /// The rarer kinds, kept apart so that the frame of the common ones stays small.
    #[inline(never)]
    fn resolve_other(&mut self, value: ValueId, env: &Env<'_>) -> Result<ValueId> {
        Ok(match self.store.kind(value) {
            Kind::List(items) => match self.resolve_all(items, env)? {
                Some(items) => self.store.list(self.store.ty(value), &items),
                None => value,
            },
            Kind::Dag(entries, site) => match self.resolve_all(entries, env)? {
                Some(entries) => self.store.written_dag(&entries, site),
                None => value,
            },
            Kind::Instance { call, args } => self.resolve_instance(value, call, args, env)?,
            Kind::Bits(bits, _) => self.resolve_bits(value, bits, env)?,
            Kind::BitOf(of, index) => match self.resolve(of, env)? {
                same if same == of => value,
                of => self.store.bit_of(of, index as usize),
            },
            Kind::AnonymousName(name) => self.settle_name(name, env).unwrap_or(value),
            _ => value,
        })
    }

    /// Gives `None` if nothing changes.
    fn resolve_all(&mut self, values: Slice, env: &Env<'_>) -> Result<Option<Values>> {
        self.spend(values.len() / 2)?;
        let (mut resolved, mut changed) = (Values::from_slice(&self.store.items[values]), false);
        for value in resolved.as_mut_slice() {
            let old = std::mem::replace(value, self.resolve(*value, env)?);
            changed |= *value != old;
        }
        Ok(changed.then_some(resolved))
    }

    /// The value of `variable`, which is called `name`, or else the variable itself.
    fn look_up(
        &mut self,
        name: Symbol,
        position: Option<u32>,
        variable: ValueId,
        mut env: &Env<'_>,
    ) -> Result<ValueId> {
        let bindings = loop {
            match env.source {
                Source::Bindings(bindings) => break bindings,
                Source::OwnFields(fields) => {
                    return Ok(self.look_up_field(name, fields, env)?.unwrap_or(variable));
                }
                Source::Outer { hidden, .. } if hidden.contains(&name) => return Ok(variable),
                Source::Outer { outer, .. } => env = outer,
            }
            self.store.steps += 1;
        };
        let binding = match position {
            Some(position) => bindings.get(position as usize),
            None => {
                // The last binding of a name is the innermost.
                let mut rest = bindings;
                while let [earlier @ .., last] = rest
                    && last.name.0 != name.0
                    && !last.supplies.meets(Needs::ARGUMENT)
                {
                    rest = earlier;
                }
                self.store.steps += (bindings.len() - rest.len()) / 8;
                rest.last()
            }
        };
        let Some(binding) = binding else { return Ok(variable) };
        let value = binding.value.get();
        match binding.progress.get() {
            _ if binding.name.0 != name.0 => Ok(variable),
            Progress::Resolving => Ok(variable),
            Progress::Unresolved if self.store.needs(value).meets(env.supplies) => {
                self.resolve_binding(binding, env)
            }
            _ => Ok(value),
        }
    }

    #[inline(never)]
    fn resolve_binding(&mut self, binding: &Binding, env: &Env<'_>) -> Result<ValueId> {
        self.descend()?;
        binding.progress.set(Progress::Resolving);
        binding.value.set(self.resolve(binding.value.get(), env)?);
        binding.progress.set(Progress::Resolved);
        self.ascend();
        Ok(binding.value.get())
    }

    #[inline(never)]
    fn look_up_field(
        &mut self,
        name: Symbol,
        fields: &OwnFields,
        env: &Env<'_>,
    ) -> Result<Option<ValueId>> {
        self.spend(1)?;
        let value = match self.store.find_field(fields.def, name) {
            Some(field) if field.value != ValueId::UNSET => field.value,
            _ => return Ok(None),
        };
        if !self.store.needs(value).meets(env.supplies) {
            return Ok(Some(value));
        }
        if let Some(index) = fields.asked.borrow().position(name) {
            return Ok(fields.asked.borrow()[index].1);
        }
        let index = fields.asked.borrow().len();
        fields.asked.borrow_mut().push(Asked(name, None));
        self.descend()?;
        let value = Some(self.deciding(true, |this| this.resolve(value, env))?);
        self.ascend();
        fields.asked.borrow_mut()[index].1 = value;
        Ok(value)
    }

    /// The string that a provisional name becomes when a def is finished.
    fn settle_name(&mut self, name: Symbol, env: &Env<'_>) -> Option<ValueId> {
        let name = match env.source {
            Source::Outer { outer, .. } => return self.settle_name(name, outer),
            Source::OwnFields(&OwnFields { anonymous: Some((own, new)), .. }) if own == name => new,
            _ if env.context.last_pass => name,
            _ => return None,
        };
        let text = self.store.text.add(self.store.symbols.name(name));
        Some(self.store.string_from(text, false, Origin::Computed))
    }

    fn resolve_instance(
        &mut self,
        value: ValueId,
        call: u32,
        args: Slice,
        env: &Env<'_>,
    ) -> Result<ValueId> {
        // Lookups in the arguments get their last chance in the instance, not here.
        let context = Context { last_pass: false, ..env.context };
        let env =
            Env { supplies: env.supplies.without(Needs::LAST_PASS), context, ..env.hiding(&[]) };
        match self.resolve_all(args, &env)? {
            Some(args) => self.call(call, &args, context.record),
            None if !self.undecided && self.store.calls[call as usize].recursive => {
                let args = Values::from_slice(&self.store.items[args]);
                self.call(call, &args, context.record)
            }
            None => Ok(value),
        }
    }

    fn resolve_bits(&mut self, value: ValueId, bits: Slice, env: &Env<'_>) -> Result<ValueId> {
        self.spend(bits.len())?;
        // In a finished def, a bit that refers to an unset bit goes on referring to it.
        let keep_references = matches!(env.source, Source::OwnFields(_));
        let mut resolved = SmallVec::<[ValueId; 64]>::from_slice(&self.store.items[bits]);
        // Neighbours are usually bits of one value, which is resolved once.
        let mut last = (ValueId::UNSET, ValueId::UNSET);
        for bit in resolved.iter_mut().filter(|bit| !bit.is_bit_or_unset()) {
            let (of, index) = match self.store.kind(*bit) {
                Kind::BitOf(of, index) => (of, index as usize),
                _ => (*bit, 0),
            };
            if of != last.0 {
                last = (of, self.resolve(of, env)?);
            }
            if last.1 != of {
                let new = self.store.bit_of(last.1, index);
                if new != ValueId::UNSET || !keep_references {
                    *bit = new;
                }
            }
        }
        Ok(if *resolved == self.store.items[bits] { value } else { self.store.bits(&resolved) })
    }
}
