//! The ops that the greedy driver has yet to visit.

use opgen_core::__private::OperationSet;
use opgen_core::{Change, Context, Operation, Value};
use smallvec::SmallVec;

/// A stack that holds no op twice.
#[derive(Default)]
struct Stack {
    ops: Vec<Operation>,
    members: OperationSet,
}

impl Stack {
    fn push(&mut self, op: Operation) -> bool {
        let is_new = self.members.insert(op);
        if is_new {
            self.ops.push(op);
        }
        is_new
    }

    fn pop(&mut self) -> Option<Operation> {
        self.ops.pop().inspect(|&op| self.members.remove(op))
    }
}

pub(super) struct Worklist {
    root: Operation,
    next: Stack,
    /// The ops in whose regions something changed. A look at one may cost its whole size, so it waits for the others.
    parents: Stack,
}

impl Worklist {
    pub fn new(root: Operation) -> Self {
        Self { root, next: Stack::default(), parents: Stack::default() }
    }

    /// Makes `ops`, which are in the root, the next to be visited, from the last to the first.
    pub fn extend(&mut self, ops: impl ExactSizeIterator<Item = Operation>) {
        self.next.ops.reserve(ops.len());
        ops.for_each(|op| _ = self.next.push(op));
    }

    pub fn pop(&mut self, cx: &Context) -> Option<Operation> {
        loop {
            let op = self.next.pop().or_else(|| self.parents.pop())?;
            if !op.is_erased(cx) && op.parent_block(cx).is_some() {
                return Some(op);
            }
        }
    }

    /// Adds the ops that `change` may have given something to do.
    #[inline]
    pub fn note(&mut self, cx: &Context, change: Change) {
        match change {
            Change::Inserted(op) | Change::Modified(op) => self.add(cx, op),
            Change::Released(value) if !value.is_erased(cx) && has_at_most_one_user(cx, value) => {
                value.defining_op(cx).into_iter().for_each(|op| self.add(cx, op));
            }
            Change::Retyped(value) if !value.is_erased(cx) => self.add_users(cx, value),
            Change::Removed(_, block) if !block.is_erased(cx) => {
                let is_new = |op: &Operation| {
                    *op != self.root
                        && !self.parents.members.contains(*op)
                        && self.is_inside(cx, *op)
                };
                if let Some(parent) = block.parent_op(cx).filter(is_new) {
                    self.parents.push(parent);
                }
            }
            _ => {}
        }
    }

    /// Erases an op that has no regions, and notes that. It is the most frequent change, and needs no record.
    pub fn erase_leaf(&mut self, cx: &mut Context, op: Operation) {
        let (block, operands) = (op.parent_block(cx), SmallVec::<[_; 4]>::from(op.operands(cx)));
        op.erase(cx);
        block.into_iter().for_each(|block| self.note(cx, Change::Removed(op, block)));
        operands.into_iter().for_each(|operand| self.note(cx, Change::Released(operand)));
    }

    pub fn add_users(&mut self, cx: &Context, value: Value) {
        value.users(cx).for_each(|user| self.add(cx, user));
    }

    fn add(&mut self, cx: &Context, op: Operation) {
        if self.next.members.contains(op) || op.is_erased(cx) {
            return;
        }
        let Some(parent) = op.parent_op(cx) else { return };
        if parent == self.root {
            self.next.push(op);
        } else if self.is_inside(cx, parent) {
            self.next.push(op);
            for outer in std::iter::once(parent).chain(parent.ancestors(cx)) {
                if outer == self.root || !self.parents.push(outer) {
                    break;
                }
            }
        }
    }

    fn is_inside(&self, cx: &Context, op: Operation) -> bool {
        op.ancestors(cx).any(|outer| outer == self.root)
    }
}

/// Whether the value's op may now be dead, or open to a pattern that asks for a single user.
fn has_at_most_one_user(cx: &Context, value: Value) -> bool {
    let mut users = value.users(cx);
    users.next().is_none_or(|first| users.all(|user| user == first))
}
