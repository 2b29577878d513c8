//! Operators that are applied to a whole run of operands, as `!add(a, b, c)` and `a # b # c` are.

use super::{Evaluator, Result};
use crate::Span;
use crate::store::{Kind, Op, TypeId, ValueId};

/// A concatenation of more known operands than this is done in halves. From the right, each link
/// would copy all that follows it.
const LONG: usize = 16;

impl Evaluator<'_> {
    /// `op(a, op(b, c))`. Without `ty`, each link has the type of its left operand.
    pub(super) fn chain(
        &mut self,
        span: Span,
        op: Op,
        ty: Option<TypeId>,
        operands: &[ValueId],
    ) -> Result<ValueId> {
        let link = |this: &mut Self, left, right| {
            this.apply_at(span, op, ty.unwrap_or(this.store.ty(left)), &[left, right])
        };
        let known = match operands.len() {
            ..=LONG => 0,
            len => {
                let joins = |&&it: &&ValueId| self.is_ready_to_join(op, it, operands[len - 1]);
                operands.iter().rev().take_while(joins).count()
            }
        };
        let (earlier, tail) = operands.split_at(operands.len() - known.max(1));
        let mut result = tail[0];
        if known > 1 {
            let (left, right) = tail.split_at(known / 2);
            let (left, right) = (self.chain(span, op, ty, left)?, self.chain(span, op, ty, right)?);
            result = link(self, left, right)?;
        }
        earlier.iter().try_rfold(result, |right, &left| link(self, left, right))
    }

    fn is_ready_to_join(&self, op: Op, operand: ValueId, last: ValueId) -> bool {
        match (op, self.store.kind(operand), self.store.kind(last)) {
            (Op::StrConcat, Kind::Str { .. }, _) | (Op::ListConcat, Kind::List(_), _) => true,
            // Operators that differ may be an error, which names the operands as they are met from the right.
            (Op::Con, Kind::Dag(entries, _), Kind::Dag(last, _)) => {
                let operator = self.store.items[entries][0];
                operator == self.store.items[last][0] && self.store.is_concrete(operator)
            }
            _ => false,
        }
    }
}
