//! An operation's name, operands, results, regions and successors.

use smallvec::SmallVec;

use super::arena::{entry, handle};
use super::erase::Part;
use super::journal::Entry;
use super::kind::{OpKind, OpKindId, OpName};
use super::layout::Order;
use super::narrow;
use super::pool::{List, Twin};
use super::value::Owner;
use crate::{
    Attribute, Block, Context, Identifier, Location, NamedAttribute, OperationState, Region, Trait,
    Type, Value, View,
};

handle! {
    /// An operation of any dialect. [`cast`](Operation::cast) gives a typed view of it.
    Operation, "operation"
}

pub(super) struct OpData {
    pub kind: OpKindId,
    pub location: Location,
    pub parent: Option<Block>,
    pub previous: Option<Operation>,
    pub next: Option<Operation>,
    /// Grows along the block, while the block says that it is numbered.
    pub order: Order,
    pub operands: List<Value>,
    /// Where each operand is in its value's use list.
    pub operand_places: Twin<u32>,
    pub results: List<Value>,
    pub slots: List<Option<Attribute>>,
    pub regions: List<Region>,
    pub rare: Option<Box<Rare>>,
    pub generation: u16,
}

entry!(OpData in ops[Operation]);

impl OpData {
    #[inline]
    pub fn operand_places(&self) -> List<u32> {
        self.operand_places.of(&self.operands)
    }
}

/// The parts that most operations lack.
#[derive(Default)]
pub(super) struct Rare {
    pub successors: List<Block>,
    /// Where each successor is in its block's use list.
    pub successor_places: List<u32>,
    /// Sorted by name.
    pub attributes: Vec<NamedAttribute>,
    /// The `<...>` of an unregistered operation.
    pub properties: Option<Attribute>,
}

impl Operation {
    /// Creates an operation that is in no block.
    ///
    /// # Panics
    ///
    /// If one of the regions belongs to another operation.
    pub fn create(cx: &mut Context, mut state: OperationState) -> Self {
        Self::create_from(cx, &mut state)
    }

    /// A state is large enough that the parser, which has one for each operation, is slowed by moving it.
    pub(crate) fn create_from(cx: &mut Context, state: &mut OperationState) -> Self {
        state.complete(cx);
        let kind = state.name.kind(cx);
        let slots = cx.ir.slot_lists.list(&state.slots);
        let op = Self::shell(cx, kind, state.location, slots, &state.regions);
        op.link_operands(cx, &state.operands);
        op.add_results(cx, &state.result_types);
        if !state.successors.is_empty() {
            op.link_successors(cx, &state.successors);
        }
        if !state.attributes.is_empty() || state.properties.is_some() {
            let rare = op.rare_mut(cx);
            state.attributes.shrink_to_fit();
            (rare.attributes, rare.properties) =
                (std::mem::take(&mut state.attributes), state.properties);
        }
        op
    }

    /// Creates an operation that has no operands, results, successors or discardable attributes yet.
    #[inline]
    pub(super) fn shell(
        cx: &mut Context,
        kind: OpKindId,
        location: Location,
        slots: List<Option<Attribute>>,
        regions: &[Region],
    ) -> Self {
        let op = cx.ir.ops.insert(OpData {
            kind,
            location,
            parent: None,
            previous: None,
            next: None,
            order: Order::from(0),
            operands: List::default(),
            operand_places: List::default().into(),
            results: List::default(),
            slots,
            regions: cx.ir.region_lists.list(regions),
            rare: None,
            generation: 0,
        });
        cx.record(|_| Entry::Created(Part::Operation(op)));
        for (index, &region) in regions.iter().enumerate() {
            let data = &mut cx.ir.regions[region];
            assert!(data.parent.is_none(), "a region cannot belong to two operations");
            (data.parent, data.index) = (Some(op), narrow(index));
        }
        op
    }

    pub(super) fn rare_mut(self, cx: &mut Context) -> &mut Rare {
        cx.ir.ops[self].rare.get_or_insert_default()
    }

    pub(super) fn op_name(self, cx: &Context) -> OpName {
        match self.def(cx) {
            Some(_) => OpName::Registered(cx.ir.ops[self].kind),
            None => OpName::Unregistered(Identifier::new(cx, self.name(cx))),
        }
    }

    #[inline]
    pub(crate) fn kind(self, cx: &Context) -> &OpKind {
        self.open(cx).kind()
    }

    /// A number that the operations of one name share, and no others. It is a quicker key than the name.
    #[inline]
    pub fn kind_index(self, cx: &Context) -> usize {
        self.open(cx).kind_index()
    }

    /// The full name, such as `scf.for`.
    #[inline]
    pub fn name(self, cx: &Context) -> &str {
        &self.kind(cx).name
    }

    /// The part of the name before the first dot.
    #[inline]
    pub fn dialect(self, cx: &Context) -> &str {
        let kind = self.kind(cx);
        &kind.name[..kind.dialect_length]
    }

    /// Whether a registered dialect defines this operation.
    #[inline]
    pub fn is_registered(self, cx: &Context) -> bool {
        self.def(cx).is_some()
    }

    /// Whether the operation is known to have this trait.
    #[inline]
    pub fn has_trait(self, cx: &Context, wanted: Trait) -> bool {
        self.kind(cx).has_trait(wanted)
    }

    /// Whether the operation has this trait, or is unregistered so that nobody can tell.
    #[inline]
    pub fn might_have_trait(self, cx: &Context, wanted: Trait) -> bool {
        let kind = self.kind(cx);
        kind.def.is_none() || kind.has_trait(wanted)
    }

    /// Where the operation comes from.
    #[inline]
    pub fn location(self, cx: &Context) -> Location {
        cx.ir.ops[self].location
    }

    /// Changes the location.
    pub fn set_location(self, cx: &mut Context, location: Location) {
        let old = self.location(cx);
        if old != location {
            cx.record(|_| Entry::Location { op: self, old });
            cx.ir.ops[self].location = location;
        }
    }

    /// All operands.
    #[inline]
    pub fn operands(self, cx: &Context) -> &[Value] {
        self.open(cx).operands()
    }

    /// The operand at `index`, which must exist.
    #[track_caller]
    #[inline]
    pub fn operand(self, cx: &Context, index: usize) -> Value {
        self.operands(cx)[index]
    }

    /// The type of each operand.
    pub fn operand_types(self, cx: &Context) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.operands(cx).iter().map(|value| value.ty(cx))
    }

    /// Replaces the operand at `index`, which must exist.
    #[track_caller]
    pub fn set_operand(self, cx: &mut Context, index: usize, value: Value) {
        let old = self.operand(cx, index);
        if old != value {
            cx.record(|_| Entry::Operand { op: self, index, old });
            let place = value.add_use(cx, self, index);
            let data = &cx.ir.ops[self];
            cx.ir.value_lists[&data.operands][index] = value;
            let old_place =
                std::mem::replace(&mut cx.ir.place_lists[&data.operand_places()][index], place);
            old.remove_use(cx, old_place);
        }
    }

    /// Replaces all operands, and leaves the segment sizes to the caller.
    pub(crate) fn replace_operands(self, cx: &mut Context, values: &[Value]) {
        if self.operands(cx) != values {
            self.drop_operands(cx);
            self.link_operands(cx, values);
        }
    }

    pub(super) fn drop_operands(self, cx: &mut Context) {
        cx.record(|cx| Entry::Operands { op: self, old: SmallVec::from_slice(self.operands(cx)) });
        let data = &cx.ir.ops[self];
        let (old, places) = (data.operands.alias(), data.operand_places());
        for index in 0..old.len() {
            // A removal may move a later use of this same operation, so each place is read in its turn.
            cx.ir.value_lists[&old][index].remove_use(cx, cx.ir.place_lists[&places][index]);
        }
        cx.ir.place_lists.free(places);
        cx.ir.value_lists.free(std::mem::take(&mut cx.ir.ops[self].operands));
    }

    #[inline]
    fn link_operands(self, cx: &mut Context, values: &[Value]) {
        let Some((first, rest)) = values.split_first() else { return };
        let place = first.add_use(cx, self, 0);
        let places = cx.ir.place_lists.allocate(values.len(), place);
        for (value, index) in rest.iter().zip(1..) {
            cx.ir.place_lists[&places][index] = value.add_use(cx, self, index);
        }
        let data = &mut cx.ir.ops[self];
        (data.operands, data.operand_places) = (cx.ir.value_lists.list(values), places.into());
    }

    /// All results.
    #[inline]
    pub fn results(self, cx: &Context) -> &[Value] {
        self.open(cx).results()
    }

    /// Gives results to an operation that has none.
    #[inline]
    pub(crate) fn add_results(self, cx: &mut Context, types: &[Type]) {
        let Some((&first, rest)) = types.split_first() else { return };
        let first = Value::new(cx, first, Owner::Operation(self), 0);
        let results = cx.ir.value_lists.allocate(types.len(), first);
        for (&ty, index) in rest.iter().zip(1..) {
            cx.ir.value_lists[&results][index] = Value::new(cx, ty, Owner::Operation(self), index);
        }
        let old = std::mem::replace(&mut cx.ir.ops[self].results, results);
        assert!(old.len() == 0, "an operation gets its results once");
    }

    /// The result at `index`, which must exist.
    #[track_caller]
    #[inline]
    pub fn result(self, cx: &Context, index: usize) -> Value {
        self.results(cx)[index]
    }

    /// The type of each result.
    pub fn result_types(self, cx: &Context) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.results(cx).iter().map(|value| value.ty(cx))
    }

    /// Makes the uses of each result use the matching one of `values`.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each result.
    #[track_caller]
    pub fn replace_all_uses_with(self, cx: &mut Context, values: &[Value]) {
        assert_eq!(values.len(), self.results(cx).len(), "each result needs one replacement");
        if let (&[result], &[value]) = (self.results(cx), values) {
            return result.replace_all_uses_with(cx, value);
        }
        // The uses are listed first, since a replacement may itself be one of the results.
        let uses: Vec<_> = self.results(cx).iter().map(|result| result.uses(cx).to_vec()).collect();
        for (uses, &value) in uses.into_iter().zip(values) {
            for used in uses.into_iter().rev() {
                used.user.set_operand(cx, used.index(), value);
            }
        }
    }

    /// All regions.
    #[inline]
    pub fn regions(self, cx: &Context) -> &[Region] {
        self.open(cx).regions()
    }

    /// The region at `index`, which must exist.
    #[track_caller]
    pub fn region(self, cx: &Context, index: usize) -> Region {
        self.regions(cx)[index]
    }

    /// The blocks that this terminator may branch to.
    #[inline]
    pub fn successors(self, cx: &Context) -> &[Block] {
        self.open(cx).successors()
    }

    /// Replaces the successor at `index`, which must exist.
    pub fn set_successor(self, cx: &mut Context, index: usize, block: Block) {
        let old = self.successors(cx)[index];
        if old != block {
            cx.record(|_| Entry::Successor { op: self, index, old });
            let place = block.add_use(cx, self, index);
            let rare = cx.ir.ops[self].rare.get_or_insert_default();
            cx.ir.block_lists[&rare.successors][index] = block;
            let old_place = std::mem::replace(self.successor_place(cx, index), place);
            old.remove_use(cx, old_place);
        }
    }

    pub(super) fn successor_place(self, cx: &mut Context, index: usize) -> &mut u32 {
        &mut cx.ir.place_lists[&cx.ir.ops[self].rare.get_or_insert_default().successor_places]
            [index]
    }

    /// Replaces all successors.
    pub fn set_successors(self, cx: &mut Context, blocks: &[Block]) {
        if self.successors(cx) == blocks {
            return;
        }
        cx.record(|cx| Entry::Successors { op: self, old: self.successors(cx).into() });
        for index in 0..self.successors(cx).len() {
            let place = *self.successor_place(cx, index);
            self.successors(cx)[index].remove_use(cx, place);
        }
        if let Some(rare) = &mut cx.ir.ops[self].rare {
            cx.ir.block_lists.free(std::mem::take(&mut rare.successors));
            cx.ir.place_lists.free(std::mem::take(&mut rare.successor_places));
        }
        self.link_successors(cx, blocks);
    }

    fn link_successors(self, cx: &mut Context, blocks: &[Block]) {
        for (index, &block) in blocks.iter().enumerate() {
            let place = block.add_use(cx, self, index);
            let rare = cx.ir.ops[self].rare.get_or_insert_default();
            cx.ir.block_lists.push(&mut rare.successors, block);
            cx.ir.place_lists.push(&mut rare.successor_places, place);
        }
    }

    /// The block that holds this operation.
    #[inline]
    pub fn parent_block(self, cx: &Context) -> Option<Block> {
        cx.ir.ops[self].parent
    }

    /// The region that holds this operation.
    #[inline]
    pub fn parent_region(self, cx: &Context) -> Option<Region> {
        self.parent_block(cx)?.parent_region(cx)
    }

    /// The operation whose region holds this one.
    #[inline]
    pub fn parent_op(self, cx: &Context) -> Option<Self> {
        self.open(cx).parent_op()
    }

    /// The [parent](Self::parent_op), if it is a `V`.
    pub fn parent_as<V: View<Handle = Self>>(self, cx: &Context) -> Option<V> {
        self.parent_op(cx)?.cast(cx)
    }

    /// The operations around this one, from its parent outwards.
    #[inline]
    pub fn ancestors(self, cx: &Context) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent_op(cx), |op| op.parent_op(cx))
    }

    /// The closest operation around this one that is a `V`.
    pub fn ancestor_as<V: View<Handle = Self>>(self, cx: &Context) -> Option<V> {
        self.ancestors(cx).find_map(|op| op.cast(cx))
    }

    /// Whether `other` is this operation or is nested in it.
    pub fn contains(self, cx: &Context, other: Self) -> bool {
        self == other || other.ancestors(cx).any(|op| op == self)
    }
}
