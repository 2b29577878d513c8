//! The parts of an operation that is yet to be created.

use opgen_schema::Storage;
use smallvec::{Array, SmallVec};

use super::OpName;
use crate::attributes::DenseI32ArrayAttr;
use crate::def::OpDef;
use crate::{Attribute, Block, Context, Identifier, Location, NamedAttribute, Region, Type, Value};

/// Gathers the parts of an operation, for [`Builder::create`](crate::Builder::create) or in a parser.
pub struct OperationState {
    pub(crate) name: OpName,
    pub(crate) def: Option<&'static OpDef>,
    pub(crate) location: Location,
    pub(crate) operands: SmallVec<[Value; 4]>,
    pub(crate) result_types: SmallVec<[Type; 4]>,
    /// In the order of the definition's slots.
    pub(crate) slots: SmallVec<[Option<Attribute>; 8]>,
    /// Inherent attributes may be here too. They move to their slots when the operation is created.
    pub(crate) attributes: Vec<NamedAttribute>,
    /// The `<...>` of an unregistered operation.
    pub(crate) properties: Option<Attribute>,
    pub(crate) regions: SmallVec<[Region; 2]>,
    pub(crate) successors: SmallVec<[Block; 2]>,
    pub(crate) operand_groups: SmallVec<[i32; 4]>,
    pub(crate) result_groups: SmallVec<[i32; 4]>,
    pub(crate) infers_results: bool,
}

impl std::fmt::Debug for OperationState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OperationState")
            .field("operands", &self.operands)
            .field("result_types", &self.result_types)
            .field("regions", &self.regions)
            .field("successors", &self.successors)
            .finish_non_exhaustive()
    }
}

impl OperationState {
    /// An operation of this name with no parts yet.
    #[inline]
    pub fn new(cx: &Context, name: &str, location: Location) -> Self {
        Self::named(cx, OpName::new(cx, name), location)
    }

    #[inline]
    pub(crate) fn named(cx: &Context, name: OpName, location: Location) -> Self {
        let def = name.registered(cx).and_then(|kind| kind.def);
        Self {
            name,
            def,
            location,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            slots: empty_slots(def.map_or(0, |def| def.slots.len())),
            attributes: Vec::new(),
            properties: None,
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            operand_groups: SmallVec::new(),
            result_groups: SmallVec::new(),
            infers_results: false,
        }
    }

    /// The operation's full name.
    pub fn name<'cx>(&self, cx: &'cx Context) -> &'cx str {
        self.name.as_str(cx)
    }

    /// The operation's location.
    pub fn location(&self) -> Location {
        self.location
    }

    /// The operands so far.
    pub fn operands(&self) -> &[Value] {
        &self.operands
    }

    /// The result types so far.
    pub fn result_types(&self) -> &[Type] {
        &self.result_types
    }

    /// The regions so far.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The successors so far.
    pub fn successors(&self) -> &[Block] {
        &self.successors
    }

    /// The attribute or property of this name, if it has been given.
    pub fn attribute(&self, cx: &Context, name: &str) -> Option<Attribute> {
        let listed =
            self.attributes.iter().rfind(|entry| entry.name.as_bytes(cx) == name.as_bytes());
        listed.map(|entry| entry.value).or_else(|| self.slots[self.def?.slot_index(name)?])
    }

    /// Appends operands.
    pub fn add_operands(&mut self, values: impl IntoIterator<Item = Value>) -> &mut Self {
        push_each(&mut self.operands, values);
        self
    }

    /// Appends the values of the next declared operand. If all are added so, `operandSegmentSizes` is filled in.
    pub fn add_operand_group(&mut self, values: impl IntoIterator<Item = Value>) -> &mut Self {
        let before = self.operands.len();
        push_each(&mut self.operands, values);
        self.operand_groups.push(group_size(self.operands.len() - before));
        self
    }

    /// Appends results of these types.
    pub fn add_results(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        push_each(&mut self.result_types, types);
        self
    }

    /// Appends the types of the next declared result. If all are added so, `resultSegmentSizes` is filled in.
    pub fn add_result_group(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        let before = self.result_types.len();
        push_each(&mut self.result_types, types);
        self.result_groups.push(group_size(self.result_types.len() - before));
        self
    }

    /// Appends a region, which must belong to no operation yet.
    pub fn add_region(&mut self, region: Region) -> &mut Self {
        self.regions.push(region);
        self
    }

    /// Appends a successor.
    pub fn add_successor(&mut self, block: Block) -> &mut Self {
        self.successors.push(block);
        self
    }

    /// Sets the inherent attribute or property of this name if there is one, and otherwise a discardable attribute.
    /// A view's constants, such as `CallOp::CALLEE_ATTR`, keep a misspelt name from becoming the latter.
    pub fn set_attribute(
        &mut self,
        cx: &Context,
        name: &str,
        value: impl Into<Attribute>,
    ) -> &mut Self {
        self.attributes.retain(|entry| entry.name.as_bytes(cx) != name.as_bytes());
        match self.def.and_then(|def| def.slot_index(name)) {
            Some(index) => self.slots[index] = Some(value.into()),
            None => self
                .attributes
                .push(NamedAttribute { name: Identifier::new(cx, name), value: value.into() }),
        }
        self
    }

    /// Adds inherent and discardable attributes, such as those of an attribute dictionary. Of two with one name, the
    /// later counts.
    pub fn add_attributes(
        &mut self,
        attributes: impl IntoIterator<Item = NamedAttribute>,
    ) -> &mut Self {
        self.attributes.extend(attributes);
        self
    }

    /// Sets what stands between `<` and `>` in the generic form of an unregistered operation.
    ///
    /// # Panics
    ///
    /// If the operation is registered. Its properties are set by name, with [`set_attribute`](Self::set_attribute).
    pub fn set_unregistered_properties(&mut self, properties: impl Into<Attribute>) -> &mut Self {
        assert!(self.def.is_none(), "the properties of a registered operation are set by name");
        self.properties = Some(properties.into());
        self
    }

    /// The slot that an entry of the attribute dictionary goes to.
    pub(crate) fn inherent_slot(&self, cx: &Context, name: Identifier) -> Option<usize> {
        let def = self.def?;
        let index =
            self.name.registered(cx)?.slot_named(name).or_else(|| match name.as_bytes(cx) {
                b"operand_segment_sizes" => def.operands.sizes,
                b"result_segment_sizes" => def.results.sizes,
                _ => None,
            })?;
        (!matches!(def.slots[index].storage, Storage::Property(_))).then_some(index)
    }

    /// Moves inherent attributes from the list to their slots.
    pub(crate) fn fill_slots(&mut self, cx: &Context) {
        let mut attributes = std::mem::take(&mut self.attributes);
        attributes.retain(|entry| {
            let slot = self.inherent_slot(cx, entry.name);
            slot.map(|index| self.slots[index] = Some(entry.value)).is_none()
        });
        self.attributes = attributes;
    }

    /// Puts everything in the form that an operation stores.
    #[inline]
    pub(super) fn complete(&mut self, cx: &Context) {
        if !self.attributes.is_empty() {
            self.fill_slots(cx);
            self.attributes.reverse();
            NamedAttribute::sort(&mut self.attributes, cx);
            self.attributes.dedup_by_key(|entry| entry.name);
        }
        let (Some(def), Some(kind)) = (self.def, self.name.registered(cx)) else { return };
        for (declared, sizes) in
            [(&def.operands, &self.operand_groups), (&def.results, &self.result_groups)]
        {
            if let Some(slot) = declared.sizes
                && sizes.len() == declared.groups.len()
            {
                self.slots[slot] = Some(DenseI32ArrayAttr::new(cx, sizes).into());
            }
        }
        kind.fillings.fill(cx, &mut self.slots);
    }
}

#[inline]
fn empty_slots(count: usize) -> SmallVec<[Option<Attribute>; 8]> {
    if count <= 8 { SmallVec::from_buf_and_len([None; 8], count) } else { vec![None; count].into() }
}

/// For the item or two that most lists get, this takes a third of the time of `extend`.
#[inline]
pub(crate) fn push_each<A: Array>(
    list: &mut SmallVec<A>,
    items: impl IntoIterator<Item = A::Item>,
) {
    items.into_iter().for_each(|item| list.push(item));
}

#[inline]
fn group_size(count: usize) -> i32 {
    i32::try_from(count).expect("segment sizes are counted in 32 bits")
}
