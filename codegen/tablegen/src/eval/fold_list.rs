//! Folding of the operators on lists.

use rustc_hash::FxHashSet;

use super::fold::{Folded, Use};
use super::resolve::{Binding, Env};
use super::{Evaluator, Result, Values};
use crate::limits;
use crate::store::{Kind, Needs, Op, RecordId, Slice, TypeId, ValueId};

/// While a `!foldl`'s result depends on a variable, it is an expression that deepens with each
/// element. Past this depth the whole fold waits for the variable instead.
const LONGEST_UNROLLING: u16 = 300;

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Int(i64),
    Text(&'a str),
    Def(RecordId),
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn fold_list(&mut self, at: Use, operands: &[ValueId]) -> Folded {
        let first = operands[0];
        match at.op {
            Op::ListConcat => {
                let before = self.store.items.len();
                let Some(list) = self.store.concat_lists(first, operands[1]) else {
                    return Ok(None);
                };
                self.within(
                    self.store.children(list).len(),
                    limits::LIST_LENGTH,
                    "a list's length",
                )?;
                self.spend((self.store.items.len() - before) / 16)?;
                Ok(Some(list))
            }
            Op::Head => Ok(self.element(first, 0)),
            Op::Tail => Ok(self.store.tail(first)),
            Op::Element => match self.store.kind(operands[1]) {
                Kind::Int(index) => Ok(self.element(first, index)),
                _ => Ok(None),
            },
            Op::Slice => self.slice(first, operands[1]),
            Op::ListSplat => self.splat(at, first, operands[1]),
            Op::ListRemove => self.remove(first, operands[1]),
            Op::ListFlatten => self.flatten(first),
            Op::Between => match (self.store.kind(first), self.store.kind(operands[1])) {
                (Kind::Int(first), Kind::Int(last)) => self.between(first, last).map(Some),
                _ => Ok(None),
            },
            Op::Range => match [0, 1, 2].map(|index| self.store.kind(operands[index])) {
                [Kind::Int(_), Kind::Int(_), Kind::Int(0)] => {
                    self.fail(at, "Step of !range can't be 0")
                }
                [Kind::Int(start), Kind::Int(end), Kind::Int(step)] => {
                    self.integers(start, end.into(), step).map(Some)
                }
                _ => Ok(None),
            },
            Op::Foldl => self.foldl(at, operands),
            _ => match (at.op, self.store.kind(operands[1])) {
                (Op::Foreach, Kind::List(items)) => self.map_list(at, operands, items).map(Some),
                (Op::Foreach, Kind::Dag(entries, _)) => {
                    self.map_dag(at, operands, entries).map(Some)
                }
                (_, Kind::List(items)) => self.filter(at, operands, items),
                _ => Ok(None),
            },
        }
    }

    fn element(&self, list: ValueId, index: i64) -> Option<ValueId> {
        self.store.items[self.store.list_items(list)?].get(usize::try_from(index).ok()?).copied()
    }

    fn slice(&mut self, list: ValueId, indices: ValueId) -> Folded {
        let (Some(_), Some(indices)) =
            (self.store.list_items(list), self.store.list_items(indices))
        else {
            return Ok(None);
        };
        self.spend(indices.len())?;
        let items: Option<Values> = (self.store.items[indices].iter())
            .map(|&index| match self.store.kind(index) {
                Kind::Int(index) => self.element(list, index),
                _ => None,
            })
            .collect();
        Ok(items.map(|items| self.store.list(self.store.ty(list), &items)))
    }

    fn splat(&mut self, at: Use, item: ValueId, count: ValueId) -> Folded {
        let (Kind::Int(count), false) = (self.store.kind(count), item == ValueId::UNSET) else {
            return Ok(None);
        };
        let Ok(count) = usize::try_from(count) else {
            return self.fail(at, format!("!listsplat count {count} is negative"));
        };
        self.allow_list(count)?;
        Ok(Some(self.store.list_of(self.store.ty(item), &vec![item; count])))
    }

    fn remove(&mut self, list: ValueId, removed: ValueId) -> Folded {
        let (Some(items), Some(removed)) =
            (self.store.list_items(list), self.store.list_items(removed))
        else {
            return Ok(None);
        };
        let all = || self.store.items[removed].iter().chain(&self.store.items[items]);
        self.spend(all().map(|&it| 1 + self.store.text_steps(it)).sum())?;
        // As `!eq` compares, for which nothing else is equal.
        let key = |item| match self.store.kind(item) {
            Kind::Str { text, .. } => Some(Key::Text(&self.store.text[text])),
            Kind::Def(def) => Some(Key::Def(def)),
            _ => self.store.as_int(item).map(Key::Int),
        };
        let removed: FxHashSet<_> =
            self.store.items[removed].iter().filter_map(|&it| key(it)).collect();
        let is_removed = |item| key(item).is_some_and(|key| removed.contains(&key));
        let kept: Values =
            self.store.items[items].iter().copied().filter(|&item| !is_removed(item)).collect();
        Ok(Some(self.store.list(self.store.ty(list), &kept)))
    }

    fn flatten(&mut self, list: ValueId) -> Folded {
        let Some(lists) = self.store.list_items(list) else { return Ok(None) };
        let inner = self.store.types.element(self.store.ty(list));
        let Some(ty) = inner.filter(|&inner| self.store.types.is_list(inner)) else {
            return Ok(Some(list));
        };
        self.spend(lists.len() / 4)?;
        let mut len = 0;
        for &inner in &self.store.items[lists] {
            let Some(items) = self.store.list_items(inner) else { return Ok(None) };
            len += items.len();
        }
        self.allow_list(len)?;
        let mut items = Vec::with_capacity(len);
        for &inner in &self.store.items[lists] {
            items.extend_from_slice(self.store.children(inner));
        }
        Ok(Some(self.store.list(ty, &items)))
    }

    /// The list from `first` to `last`, upwards or downwards.
    pub(super) fn between(&mut self, first: i64, last: i64) -> Result<ValueId> {
        let step = if first <= last { 1 } else { -1 };
        self.integers(first, i128::from(last) + i128::from(step), step)
    }

    fn integers(&mut self, start: i64, end: i128, step: i64) -> Result<ValueId> {
        let distance = (end - i128::from(start)) * i128::from(step.signum());
        let count = (distance.max(0) as u128).div_ceil(step.unsigned_abs().into());
        self.allow_list(count.try_into().unwrap_or(usize::MAX))?;
        self.spend(count as usize)?;
        let at = |index: i64| start.wrapping_add(index.wrapping_mul(step));
        let items: Vec<_> = (0..count as i64).map(|index| self.store.int(at(index))).collect();
        Ok(self.store.list_of(TypeId::INT, &items))
    }

    /// The body of a `!foreach` or `!filter`, for one item.
    fn body_for(&mut self, at: Use, operands: &[ValueId], item: ValueId) -> Result<ValueId> {
        self.spend(1)?;
        let bindings = [Binding::variable(self.store.bound_name(operands[0]), item)];
        self.resolve(operands[2], &Env::new(&bindings, at.context.record))
    }

    fn map_list(&mut self, at: Use, operands: &[ValueId], items: Slice) -> Result<ValueId> {
        let mut items = Values::from_slice(&self.store.items[items]);
        for item in items.as_mut_slice() {
            *item = self.body_for(at, operands, *item)?;
        }
        Ok(self.store.list(at.ty, &items))
    }

    /// Maps the operator and the arguments of a dag, and of the dags among its arguments.
    fn map_dag(&mut self, at: Use, operands: &[ValueId], entries: Slice) -> Result<ValueId> {
        self.spend(entries.len())?;
        let mut entries = Values::from_slice(&self.store.items[entries]);
        for (index, entry) in entries.chunks_exact_mut(2).enumerate() {
            entry[0] = match self.store.kind(entry[0]) {
                Kind::Dag(inner, _) if index > 0 => self.map_dag(at, operands, inner)?,
                _ => self.body_for(at, operands, entry[0])?,
            };
        }
        Ok(self.store.dag(&entries))
    }

    fn filter(&mut self, at: Use, operands: &[ValueId], items: Slice) -> Folded {
        let mut kept = Values::new();
        for index in 0..items.len() {
            let item = self.store.items[items][index];
            let keep = self.body_for(at, operands, item)?;
            match self.store.as_int(keep) {
                Some(0) => {}
                Some(_) => kept.push(item),
                None => return Ok(None),
            }
        }
        Ok(Some(self.store.list(at.ty, &kept)))
    }

    fn foldl(&mut self, at: Use, operands: &[ValueId]) -> Folded {
        let Some(items) = self.store.list_items(operands[1]) else { return Ok(None) };
        let (total_name, item_name) =
            (self.store.bound_name(operands[2]), self.store.bound_name(operands[3]));
        let mut total = operands[0];
        for index in 0..items.len() {
            self.spend(1)?;
            let item = self.store.items[items][index];
            let bindings =
                [Binding::variable(total_name, total), Binding::variable(item_name, item)];
            total = self.resolve(operands[4], &Env::new(&bindings, at.context.record))?;
            let total = self.store.node(total);
            if total.depth > LONGEST_UNROLLING && total.needs.meets(Needs::ANY_VARIABLE) {
                return Ok(None);
            }
        }
        Ok(Some(total))
    }
}
