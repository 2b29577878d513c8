//! Changing the IR from a pattern.

use smallvec::SmallVec;

use crate::decline::{Match, require};
use crate::ir::push_each;
use crate::{Builder, InsertionPoint, Operation, Value};

/// What a pattern changes the IR with.
///
/// It is a [`Builder`], and stands in for the context too, so generated builders, accessors and setters all take it.
/// There is nothing to notify: the context [records](crate::Context::checkpoint) each change, however it is made.
pub type Rewriter<'cx> = Builder<'cx>;

impl Builder<'_> {
    /// Makes the uses of each result of `op` use the matching one of `values`, and erases `op`.
    ///
    /// It declines to replace a result by one of the same op, which a cycle in a graph region can lead a pattern to.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each result.
    #[track_caller]
    pub fn replace(
        &mut self,
        op: impl Into<Operation>,
        values: impl IntoIterator<Item = Value>,
    ) -> Match {
        let (op, given, mut values) = (op.into(), values, SmallVec::<[_; 2]>::new());
        push_each(&mut values, given);
        let is_own = |value: &Value| value.defining_op(self) == Some(op);
        require(!values.iter().any(is_own), "the op would replace itself")?;
        op.replace_all_uses_with(self, &values);
        self.erase(op)
    }

    /// Like [`replace`](Self::replace), with the results of `new`.
    #[track_caller]
    pub fn replace_with_op(
        &mut self,
        op: impl Into<Operation>,
        new: impl Into<Operation>,
    ) -> Match {
        let results = SmallVec::<[_; 2]>::from_slice(new.into().results(self));
        self.replace(op, results)
    }

    /// Like [`replace_with_op`](Self::replace_with_op), and gives `new` the discardable attributes of `op` that it
    /// lacks.
    #[track_caller]
    pub fn replace_keeping_attributes(
        &mut self,
        op: impl Into<Operation>,
        new: impl Into<Operation>,
    ) -> Match {
        let (op, new) = (op.into(), new.into());
        new.inherit_discardable_attributes(self, op);
        self.replace_with_op(op, new)
    }

    /// Erases `op`. If the insertion point is just before it, new ops go where it was.
    ///
    /// # Panics
    ///
    /// If a result is still used.
    #[track_caller]
    pub fn erase(&mut self, op: impl Into<Operation>) -> Match {
        let op = op.into();
        if self.insertion_point() == Some(InsertionPoint::Before(op)) {
            self.set_insertion_point(InsertionPoint::After(op));
        }
        op.erase(self);
        Ok(())
    }
}
