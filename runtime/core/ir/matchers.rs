//! The questions that patterns ask of values.

use crate::{Context, Operation, Value, View};

impl Value {
    /// The operation whose result this is, if that is a `V`.
    pub fn defined_by<V: View<Handle = Operation>>(self, cx: &Context) -> Option<V> {
        self.defining_op(cx)?.cast(cx)
    }

    /// Whether no operand names this value.
    #[inline]
    pub fn is_unused(self, cx: &Context) -> bool {
        self.uses(cx).is_empty()
    }

    /// Whether exactly one operand names this value.
    pub fn has_one_use(self, cx: &Context) -> bool {
        self.uses(cx).len() == 1
    }
}

impl Operation {
    /// Whether none of the results is used.
    #[inline]
    pub fn is_unused(self, cx: &Context) -> bool {
        self.results(cx).iter().all(|result| result.is_unused(cx))
    }
}
