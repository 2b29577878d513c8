//! Creating operations one after another.

use std::ops::{Deref, DerefMut};

use crate::{
    Block, Context, InsertionPoint, Location, Mapping, Operation, OperationState, Region, Type,
    Value,
};

/// Creates operations at an insertion point, with a current location. It dereferences to its context.
///
/// ```
/// use opgen_runtime::{Block, Builder, Context, InsertionPoint, Type};
///
/// let mut cx = Context::new();
/// let block = Block::new(&mut cx);
/// let mut builder = Builder::at(&mut cx, InsertionPoint::End(block));
/// let mut state = builder.state("demo.make");
/// state.add_results([Type::index(builder.cx())]);
/// let op = builder.create(state);
/// assert_eq!(block.first_op(&cx), Some(op));
/// ```
#[derive(Debug)]
pub struct Builder<'cx> {
    cx: &'cx mut Context,
    /// Always `End` or `Before`, so that operations stay in the order of their creation.
    point: Option<InsertionPoint>,
    location: Location,
}

impl<'cx> Builder<'cx> {
    /// A builder with no insertion point, whose operations are in no block. Its location is unknown.
    pub fn new(cx: &'cx mut Context) -> Self {
        Self { cx, point: None, location: Location::UNKNOWN }
    }

    /// A builder that inserts at `point`.
    pub fn at(cx: &'cx mut Context, point: InsertionPoint) -> Self {
        let mut builder = Self::new(cx);
        builder.set_insertion_point(point);
        builder
    }

    /// A builder that inserts just before `op`, with its location.
    pub fn before(cx: &'cx mut Context, op: impl Into<Operation>) -> Self {
        let mut builder = Self::new(cx);
        builder.move_before(op);
        builder
    }

    /// A builder that inserts just after `op`, with its location.
    pub fn after(cx: &'cx mut Context, op: impl Into<Operation>) -> Self {
        let mut builder = Self::new(cx);
        builder.move_after(op);
        builder
    }

    /// Inserts just before `op` from now on, or nowhere if it is in no block, and takes its location.
    pub fn move_before(&mut self, op: impl Into<Operation>) {
        let op = op.into();
        self.location = op.location(self.cx);
        self.point = op.parent_block(self.cx).map(|_| InsertionPoint::Before(op));
    }

    /// Like [`move_before`](Self::move_before), but just after `op`.
    pub fn move_after(&mut self, op: impl Into<Operation>) {
        let op = op.into();
        self.move_before(op);
        if self.point.is_some() {
            self.set_insertion_point(InsertionPoint::After(op));
        }
    }

    /// The context.
    pub fn cx(&self) -> &Context {
        self.cx
    }

    /// The context, to change the IR.
    pub fn cx_mut(&mut self) -> &mut Context {
        self.cx
    }

    /// The location that new operations and block arguments get.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Changes the location that new operations and block arguments get.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// Where the next operation goes.
    pub fn insertion_point(&self) -> Option<InsertionPoint> {
        self.point
    }

    /// Inserts at `point` from now on. Each operation goes after the one created before it.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) {
        let (block, next) = point.resolve(self.cx);
        self.point = Some(next.map_or(InsertionPoint::End(block), InsertionPoint::Before));
    }

    /// A builder with the same location that inserts at `point`. This one keeps its own insertion point.
    pub fn nested(&mut self, point: InsertionPoint) -> Builder<'_> {
        Builder { location: self.location, ..Builder::at(self.cx, point) }
    }

    /// Starts an operation of this name at the builder's location.
    #[inline]
    pub fn state(&self, name: &str) -> OperationState {
        OperationState::new(self.cx, name, self.location)
    }

    /// Creates an operation and inserts it. It is not verified.
    pub fn create(&mut self, mut state: OperationState) -> Operation {
        let op = Operation::create_from(self.cx, &mut state);
        self.insert(op);
        op
    }

    /// Moves `op` to the insertion point, if there is one.
    pub fn insert(&mut self, op: Operation) {
        if let Some(point) = self.point {
            op.move_to(self.cx, point);
        }
    }

    /// Inserts a [copy](Operation::clone_with) of `op`, which keeps its own location.
    pub fn clone_op(&mut self, op: impl Into<Operation>, mapping: &mut Mapping) -> Operation {
        let copy = op.into().clone_with(self.cx, mapping);
        self.insert(copy);
        copy
    }

    /// Appends a block with arguments of these types to `region`. The insertion point stays where it is.
    pub fn add_block(&mut self, region: Region, argument_types: &[Type]) -> Block {
        let block = region.add_block(self.cx);
        for &ty in argument_types {
            block.add_argument(self.cx, ty, self.location);
        }
        block
    }

    /// Like [`add_block`](Self::add_block), but gives a builder that fills the block, and the block's arguments.
    pub fn nested_block<const N: usize>(
        &mut self,
        region: Region,
        argument_types: [Type; N],
    ) -> (Builder<'_>, [Value; N]) {
        let block = region.add_block(self.cx);
        let arguments = argument_types.map(|ty| block.add_argument(self.cx, ty, self.location));
        (self.nested(InsertionPoint::End(block)), arguments)
    }
}

impl Deref for Builder<'_> {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        self.cx
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Context {
        self.cx
    }
}
