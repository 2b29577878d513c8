//! Substitution into an operator, whose first operands may decide what becomes of the others.

use super::Env;
use crate::eval::{Evaluator, Result, Values};
use crate::store::{Op, Slice, Symbol, ValueId};

impl Evaluator<'_> {
    #[inline]
    pub(super) fn resolve_op(
        &mut self,
        value: ValueId,
        op: Op,
        site: u32,
        operands: Slice,
        env: &Env<'_>,
    ) -> Result<ValueId> {
        let (old, len) = match (op, &self.store.items[operands]) {
            (Op::Foreach | Op::Filter | Op::Foldl, _) => {
                return self.resolve_iteration(value, op, site, operands, env);
            }
            (Op::Cond, _) => return self.resolve_cond(value, site, operands, env),
            (_, &[a]) => ([a, ValueId::UNSET, ValueId::UNSET], 1),
            (_, &[a, b]) => ([a, b, ValueId::UNSET], 2),
            (_, three) => ([three[0], three[1], three[2]], 3),
        };
        let first = self.resolve(old[0], env)?;
        let undecided = self.undecided;
        // An operand that does not count is not evaluated, which is what ends a recursion.
        if matches!(op, Op::If | Op::And | Op::Or) {
            match (op, self.store.as_int(first)) {
                (Op::If, Some(0)) => return self.resolve(old[2], env),
                (Op::If, Some(_)) => return self.resolve(old[1], env),
                (Op::And, Some(int @ 0)) | (Op::Or, Some(int @ -1)) => {
                    return Ok(self.store.int(int));
                }
                (_, known) => self.undecided |= known.is_none(),
            }
        }
        let mut new = [first, old[1], old[2]];
        if len > 1 {
            new[1] = self.resolve(old[1], env)?;
        }
        if len > 2 {
            new[2] = self.resolve(old[2], env)?;
        }
        self.undecided = undecided;
        let ty = self.store.ty(value);
        if new[0] != old[0] || new[1] != old[1] || new[2] != old[2] {
            return self.apply(op, site, ty, &new[..len], env.context);
        }
        if env.context.last_pass && matches!(op, Op::Cast | Op::Exists | Op::Instances) {
            return Ok(self.fold(op, site, ty, &new[..len], env.context)?.unwrap_or(value));
        }
        Ok(value)
    }

    /// Every case is evaluated, as in LLVM. Only a recursion waits until its case is chosen.
    #[inline(never)]
    fn resolve_cond(
        &mut self,
        value: ValueId,
        site: u32,
        operands: Slice,
        env: &Env<'_>,
    ) -> Result<ValueId> {
        let mut new = Values::from_slice(&self.store.items[operands]);
        self.spend(operands.len() / 2)?;
        let mut reached = !self.undecided;
        for case in new.chunks_exact_mut(2) {
            case[0] = self.deciding(reached, |this| this.resolve(case[0], env))?;
            let holds = self.store.as_int(case[0]).map(|int| int != 0);
            let chosen = reached && holds == Some(true);
            case[1] = self.deciding(chosen, |this| this.resolve(case[1], env))?;
            reached &= holds == Some(false);
        }
        if *new == self.store.items[operands] {
            return Ok(value);
        }
        self.apply(Op::Cond, site, self.store.ty(value), &new, env.context)
    }

    /// The operators whose last operand sees variables of their own.
    #[inline(never)]
    fn resolve_iteration(
        &mut self,
        value: ValueId,
        op: Op,
        site: u32,
        operands: Slice,
        env: &Env<'_>,
    ) -> Result<ValueId> {
        let mut new = Values::from_slice(&self.store.items[operands]);
        self.spend(operands.len() / 2)?;
        let (last, others) = new.split_last_mut().expect("these operators have operands");
        let name = |index: usize| self.store.bound_name(others[index]);
        let hidden: &[Symbol] = match op {
            Op::Foldl => &[name(2), name(3)],
            _ => &[name(0)],
        };
        for operand in others {
            *operand = self.resolve(*operand, env)?;
        }
        *last = self.resolve(*last, &env.hiding(hidden))?;
        if *new == self.store.items[operands] {
            return Ok(value);
        }
        self.apply(op, site, self.store.ty(value), &new, env.context)
    }
}
