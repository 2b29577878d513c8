//! Something for each operand of an op, found by the op's own accessors.

use crate::{Attribute, Context, Operation, Value, View};

/// One `T` for each operand of an op.
#[derive(Clone, Copy, Debug)]
pub struct Adaptor<'a, T> {
    op: Operation,
    items: &'a [T],
}

/// The value of each operand that is known to be a constant. It may know more than [`Value::constant`] does.
pub type Constants<'a> = Adaptor<'a, Option<Attribute>>;

impl<'a, T: Clone> Adaptor<'a, T> {
    /// `items` has one for each operand of `op`.
    pub fn new(op: impl Into<Operation>, items: &'a [T]) -> Self {
        Self { op: op.into(), items }
    }

    /// All, in the order of the operands.
    pub fn all(&self) -> &'a [T] {
        self.items
    }

    /// What stands for the operands that `accessor` gives, in their shape: `constants.get(cx, AddIOp::lhs)`.
    ///
    /// # Panics
    ///
    /// Unless `accessor` gives operands of this op.
    #[track_caller]
    pub fn get<'cx, V: View<Handle = Operation>, G: OperandGroup>(
        &self,
        cx: &'cx Context,
        accessor: impl FnOnce(V, &'cx Context) -> G,
    ) -> G::Of<'a, T> {
        let found =
            self.op.cast(cx).and_then(|op| accessor(op, cx).select(cx, self.op, self.items));
        found.expect("the accessor does not give operands of this op")
    }
}

impl Constants<'_> {
    /// The constant of a single operand, if it is an `A`.
    #[track_caller]
    pub fn cast<A: View<Handle = Attribute>, V: View<Handle = Operation>>(
        &self,
        cx: &Context,
        accessor: impl FnOnce(V, &Context) -> Value,
    ) -> Option<A> {
        self.get(cx, accessor)?.cast(cx)
    }
}

/// What the accessor of an operand gives: one value, an optional one, a slice, or a list of slices.
pub trait OperandGroup {
    /// The same shape, with a `T` for each value.
    type Of<'a, T: 'a>;

    #[doc(hidden)]
    fn select<'a, T: Clone>(
        self,
        cx: &Context,
        op: Operation,
        items: &'a [T],
    ) -> Option<Self::Of<'a, T>>;
}

impl OperandGroup for Value {
    type Of<'a, T: 'a> = T;

    fn select<T: Clone>(self, cx: &Context, op: Operation, items: &[T]) -> Option<T> {
        items.get(op.operands(cx).iter().position(|&operand| operand == self)?).cloned()
    }
}

impl OperandGroup for Option<Value> {
    type Of<'a, T: 'a> = Option<T>;

    fn select<T: Clone>(self, cx: &Context, op: Operation, items: &[T]) -> Option<Option<T>> {
        self.map_or(Some(None), |value| value.select(cx, op, items).map(Some))
    }
}

impl OperandGroup for &[Value] {
    type Of<'a, T: 'a> = &'a [T];

    fn select<'a, T: Clone>(self, cx: &Context, op: Operation, items: &'a [T]) -> Option<&'a [T]> {
        items.get(op.operand_range(cx, self)?)
    }
}

impl OperandGroup for Vec<&[Value]> {
    type Of<'a, T: 'a> = Vec<&'a [T]>;

    fn select<'a, T: Clone>(
        self,
        cx: &Context,
        op: Operation,
        items: &'a [T],
    ) -> Option<Vec<&'a [T]>> {
        self.into_iter().map(|list| list.select(cx, op, items)).collect()
    }
}
