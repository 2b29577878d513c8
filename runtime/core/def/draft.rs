//! The body of a generated builder.

use super::stored::Stored;
use super::{Arity, OpDef, OpKey, Presence, groups, slots};
use crate::ir::push_each;
use crate::{
    Attribute, Block, Builder, Context, Diagnostic, Operation, OperationState, Region, Result,
    Type, Value,
};

/// An op that is being put together. Operands and results are given group by group, in declared order.
pub struct Draft<'b, 'cx> {
    builder: &'b mut Builder<'cx>,
    def: &'static OpDef,
    state: OperationState,
    /// How many regions the variadic one stands for.
    more_regions: usize,
    error: Option<String>,
}

impl<'b, 'cx> Draft<'b, 'cx> {
    #[inline]
    pub fn new(builder: &'b mut Builder<'cx>, key: OpKey) -> Self {
        let def = key.def();
        let state = builder.state(def.name);
        let is_registered = state.def.is_some_and(|own| std::ptr::eq(own, def));
        let error = (!is_registered)
            .then(|| "is built in a context where its dialect is not registered".into());
        Self { builder, def, state, more_regions: 0, error }
    }

    /// `None` if no op of this name is registered.
    pub fn named(builder: &'b mut Builder<'cx>, name: &str) -> Option<Self> {
        let state = builder.state(name);
        Some(Self { builder, def: state.def?, state, more_regions: 0, error: None })
    }

    pub fn cx(&self) -> &Context {
        self.builder.cx()
    }

    /// Whether the next declared operand can have this many values.
    pub fn takes_operands(&self, count: usize) -> bool {
        let group = self.def.operands.groups.get(self.state.operand_groups.len());
        group.is_some_and(|group| groups::admits(group, count))
    }

    /// Whether the next declared result can have this many types.
    pub fn takes_results(&self, count: usize) -> bool {
        let group = self.def.results.groups.get(self.state.result_groups.len());
        group.is_some_and(|group| groups::admits(group, count))
    }

    pub fn infers(&self) -> bool {
        self.def.infers()
    }

    /// Gives each declared result this one type.
    pub fn all_results(&mut self, ty: Type) {
        self.def.results.groups.iter().for_each(|_| _ = self.state.add_result_group([ty]));
    }

    /// Fills the slot of this name, as the generic form would.
    pub fn attribute(&mut self, name: &str, attribute: Attribute) -> Result<(), String> {
        let index = self
            .def
            .slot_index(name)
            .ok_or_else(|| format!("'{}' has no '{name}'", self.def.name))?;
        let (cx, slot) = (self.builder.cx(), &self.def.slots[index]);
        self.state.slots[index] = slots::normalize(slot, cx, slots::convert(slot, cx, attribute)?);
        Ok(())
    }

    #[inline]
    pub fn operands(&mut self, values: &[Value]) -> &mut Self {
        let group = &self.def.operands.groups[self.state.operand_groups.len()];
        if group.arity == Arity::One && values.is_empty() {
            self.error.get_or_insert_with(|| format!("requires operand '{}'", group.name));
        }
        self.state.add_operand_group(values.iter().copied());
        self
    }

    pub fn nested_operands(&mut self, lists: &[impl AsRef<[Value]>]) -> &mut Self {
        let lists = lists.iter().map(AsRef::as_ref);
        if let (Arity::Nested(slot), None) =
            (self.def.operands.groups[self.state.operand_groups.len()].arity, &self.error)
        {
            self.state.slots[slot] =
                Some(groups::sizes_attribute(self.builder.cx(), lists.clone().map(<[_]>::len)));
        }
        self.state.add_operand_group(lists.flatten().copied());
        self
    }

    #[inline]
    pub fn results(&mut self, types: &[Type]) -> &mut Self {
        self.state.add_result_group(types.iter().copied());
        self
    }

    pub fn successors(&mut self, blocks: &[Block]) -> &mut Self {
        self.state.successors.extend_from_slice(blocks);
        self
    }

    pub fn regions(&mut self, count: usize) -> &mut Self {
        self.more_regions = count;
        self
    }

    pub fn slot<S: Stored>(&mut self, index: usize, value: S::Given<'_>) -> &mut Self {
        if self.error.is_none() {
            self.state.slots[index] = S::write(self.builder.cx(), value);
        }
        self
    }

    /// Fills a slot from a clause's field.
    pub fn field<S: Stored>(&mut self, index: usize, value: Option<S::Owned>) -> &mut Self {
        match value {
            Some(value) => self.slot::<S>(index, S::lend(&value)),
            None => self,
        }
    }

    /// Fills a slot from a clause's list, which when empty stands for no attribute if none is required.
    pub fn list_field<S: Stored<Owned = Vec<T>>, T>(
        &mut self,
        index: usize,
        values: Vec<T>,
    ) -> &mut Self {
        let is_required = matches!(self.def.slots[index].presence, Presence::Required);
        self.field::<S>(index, Some(values).filter(|values| is_required || !values.is_empty()))
    }

    /// Refuses a clause's field that is set although the op has no argument for it.
    pub fn unused<T: Default + PartialEq>(&mut self, name: &str, field: T) -> &mut Self {
        if field != T::default() {
            self.error.get_or_insert_with(|| format!("has no argument that can hold '{name}'"));
        }
        self
    }

    /// Creates the op with empty regions, infers its results if none were given, and inserts it. It is the last
    /// call on a draft.
    pub fn finish(&mut self) -> Result<Operation> {
        let missing = self
            .def
            .slots
            .iter()
            .zip(&self.state.slots)
            .find(|(def, slot)| slot.is_none() && matches!(def.presence, Presence::Required));
        if let Some(message) =
            self.error.take().or_else(|| Some(format!("requires attribute '{}'", missing?.0.name)))
        {
            return Err(self.refusal(&message));
        }
        if let Some(message) = self.state.uneven_groups(self.def) {
            return Err(self.refusal(message));
        }
        let state = &mut self.state;
        let infers = state.result_groups.is_empty() && self.def.infers();
        let cx = self.builder.cx_mut();
        let count = self.def.regions.iter().filter(|region| region.arity == Arity::One).count()
            + self.more_regions;
        push_each(&mut state.regions, (0..count).map(|_| Region::new(cx)));
        let op = Operation::create_from(cx, state);
        if infers && let Err(error) = self.def.add_inferred_results(op, cx) {
            op.erase(cx);
            return Err(error);
        }
        self.builder.insert(op);
        Ok(op)
    }

    fn refusal(&self, message: &str) -> Diagnostic {
        self.builder
            .location()
            .error(self.builder.cx(), format_args!("'{}' op {message}", self.def.name))
    }
}
