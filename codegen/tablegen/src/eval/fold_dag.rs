//! Folding of the operators on dags.

use super::fold::{Folded, Use};
use super::{Evaluator, Result, Values};
use crate::store::{Kind, Op, Slice, ValueId};

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn fold_dag(&mut self, at: Use, operands: &[ValueId]) -> Folded {
        if at.op == Op::Dag {
            return self.build_dag(operands[0], operands[1], operands[2]);
        }
        let Kind::Dag(entries, _) = self.store.kind(operands[0]) else { return Ok(None) };
        let last = operands[operands.len() - 1];
        // The entries alternate between values and names, and the operator's come first.
        let index = match at.op {
            Op::Con => return self.concat_dags(at, operands, entries),
            Op::GetDagOperator | Op::SetDagOperator => 0,
            Op::GetDagOpName | Op::SetDagOpName => 1,
            _ => match self.argument_index(at, entries, operands[1])? {
                Some(arg) => {
                    2 * (arg + 1) + usize::from(matches!(at.op, Op::GetDagName | Op::SetDagName))
                }
                None => return Ok(None),
            },
        };
        let found = self.store.items[entries][index];
        let fits = |this: &mut Self| {
            found == ValueId::UNSET || this.store.converts(this.store.ty(found), at.ty)
        };
        let new = match (at.op, self.store.kind(last)) {
            (Op::GetDagOperator, _) if !fits(self) => {
                return self.wrong_record_type(at, found, operands[0]);
            }
            (Op::GetDagArg, _) if !fits(self) => return Ok(Some(ValueId::UNSET)),
            (Op::GetDagOperator | Op::GetDagArg | Op::GetDagOpName | Op::GetDagName, _) => {
                return Ok(Some(found));
            }
            (Op::SetDagArg, _)
            | (Op::SetDagOperator, Kind::Def(_))
            | (Op::SetDagOpName | Op::SetDagName, Kind::Str { .. })
            | (Op::SetDagName, Kind::Unset) => last,
            _ => return Ok(None),
        };
        self.spend(entries.len() / 2)?;
        let mut entries = Values::from_slice(&self.store.items[entries]);
        entries[index] = new;
        if at.op == Op::SetDagOperator {
            entries[1] = ValueId::UNSET;
        }
        Ok(Some(self.store.dag(&entries)))
    }

    /// The argument that an index or a name stands for, if that is known.
    fn argument_index(&mut self, at: Use, entries: Slice, key: ValueId) -> Result<Option<usize>> {
        let (op, count) = (at.op.name(), entries.len() / 2 - 1);
        let problem = match self.store.kind(key) {
            Kind::Int(index) if (0..count as i64).contains(&index) => {
                return Ok(Some(index as usize));
            }
            Kind::Int(index) if at.op == Op::GetDagName => {
                format!("index is out of range 0...{}: {index}", count as i64 - 1)
            }
            Kind::Int(index @ ..0) => format!("index {index} is negative"),
            Kind::Int(index) => {
                format!("index {index} is out of range (dag has {count} arguments)")
            }
            Kind::Str { text, .. } => {
                self.spend_each(count, 1 + self.store.text_steps(key))?;
                let key = &self.store.text[text];
                let mut args = self.store.items[entries].chunks_exact(2).skip(1);
                match args.position(|arg| self.store.str(arg[1]) == Some(key)) {
                    Some(index) => return Ok(Some(index)),
                    None => format!("key '{key}' is not found"),
                }
            }
            _ => return Ok(None),
        };
        self.fail(at, format!("!{op} {problem}"))
    }

    fn concat_dags(&mut self, at: Use, operands: &[ValueId], left: Slice) -> Folded {
        let Kind::Dag(right, _) = self.store.kind(operands[1]) else { return Ok(None) };
        self.allow_list((left.len() + right.len()) / 2 - 2)?;
        let (left, right) = (&self.store.items[left], &self.store.items[right]);
        match (self.store.kind(left[0]), self.store.kind(right[0])) {
            (Kind::Def(a), Kind::Def(b)) if a != b => {
                let (left, right) = (self.store.brief(operands[0]), self.store.brief(operands[1]));
                let message =
                    format!("Concatenated Dag operators do not match: '{left}' vs. '{right}'");
                return self.fail(at, message);
            }
            (Kind::Def(_) | Kind::Unset, Kind::Def(_) | Kind::Unset) => {}
            _ => return Ok(None),
        }
        let mut entries = [left, &right[2..]].concat();
        for index in [0, 1] {
            if entries[index] == ValueId::UNSET {
                entries[index] = right[index];
            }
        }
        Ok(Some(self.store.dag(&entries)))
    }

    /// `!dag(operator, values, names)`, where either list may be `?`.
    fn build_dag(&mut self, operator: ValueId, values: ValueId, names: ValueId) -> Folded {
        let count = match (self.store.kind(values), self.store.kind(names)) {
            (Kind::List(a), Kind::List(b)) if a.len() == b.len() => a.len(),
            (Kind::List(items), Kind::Unset) | (Kind::Unset, Kind::List(items)) => items.len(),
            _ => return Ok(None),
        };
        self.spend(count)?;
        let at =
            |list, index| self.store.children(list).get(index).map_or(ValueId::UNSET, |&it| it);
        let mut entries = vec![operator, ValueId::UNSET];
        for index in 0..count {
            let name = at(names, index);
            if !matches!(self.store.kind(name), Kind::Str { .. } | Kind::Unset) {
                return Ok(None);
            }
            entries.extend([at(values, index), name]);
        }
        Ok(Some(self.store.dag(&entries)))
    }
}
