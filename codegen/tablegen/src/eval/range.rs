//! Ranges: of bits, of list elements, and for `foreach` to run over.

use super::{Evaluator, Result, Values, error};
use crate::limits;
use crate::store::{Kind, Op, TypeId, ValueId};
use crate::syntax::{Rule, Syntax};

impl Evaluator<'_> {
    /// The first and last number of a range that must be constant. `start` is its first value.
    fn constant_range(&mut self, node: Syntax<'_>, start: ValueId) -> Result<(i64, i64)> {
        let Kind::Int(first) = self.store.kind(start) else {
            return Err(self.error_after(node.first(), "expected integer or bitrange"));
        };
        let last = match node.children().nth(1) {
            None => first,
            Some(end) if end.rule() == Rule::negated_end => {
                self.integer(end.first())?.wrapping_neg()
            }
            Some(end) => {
                let last = self.value(end, None)?;
                let Kind::Int(last) = self.store.kind(last) else {
                    return Err(self.error_after(end, "expected integer value as end of range"));
                };
                last
            }
        };
        if first < 0 || last < 0 {
            return Err(self.error_after(node, "invalid range, cannot be negative"));
        }
        Ok((first, last))
    }

    /// The numbers in a list of constant ranges, in the order written.
    fn constant_ranges(&mut self, node: Syntax<'_>, limit: usize) -> Result<Vec<usize>> {
        let mut numbers = Vec::new();
        for range in node.children() {
            let start = self.value(range.first(), None)?;
            let (first, last) = self.constant_range(range, start)?;
            let (first, last) = (first as usize, last as usize);
            self.within(numbers.len() + first.abs_diff(last) + 1, limit, "a range's length")?;
            match first <= last {
                true => numbers.extend(first..=last),
                false => numbers.extend((last..=first).rev()),
            }
        }
        self.spend(numbers.len())?;
        Ok(numbers)
    }

    /// The indices in `{7...4, 0}`, from the last, which stands for the lowest bit.
    pub(super) fn bit_indices(&mut self, node: Syntax<'_>) -> Result<Vec<usize>> {
        let mut indices = self.constant_ranges(node, limits::BITS)?;
        indices.reverse();
        Ok(indices)
    }

    /// `value{ranges}`
    pub(super) fn select_bits(&mut self, value: ValueId, node: Syntax<'_>) -> Result<ValueId> {
        let indices = self.bit_indices(node)?;
        let width = match self.store.kind(value) {
            Kind::Int(_) => Some(64),
            _ => self.store.types.width(self.store.ty(value)),
        };
        if !indices.iter().all(|&index| width.is_some_and(|width| index < width)) {
            return Err(error(node.span(), "Invalid bit range for value"));
        }
        let bits: Vec<_> = indices.iter().map(|&index| self.store.bit_of(value, index)).collect();
        Ok(self.store.bits(&bits))
    }

    /// The list that a `foreach` runs over, and the type of its elements.
    pub(super) fn iteration_list(&mut self, node: Syntax<'_>) -> Result<(ValueId, TypeId)> {
        if node.rule() == Rule::bit_ranges {
            let numbers = self.constant_ranges(node, limits::LIST_LENGTH)?;
            let items: Vec<_> = numbers.iter().map(|&int| self.store.int(int as i64)).collect();
            return Ok((self.store.list_of(TypeId::INT, &items), TypeId::INT));
        }
        let value = self.value(node.first(), None)?;
        if let Some(element) = self.store.types.element(self.store.ty(value)) {
            return match node.children().nth(1) {
                Some(end) => Err(error(end.span(), "a list cannot start a range")),
                None => Ok((value, element)),
            };
        }
        if value == ValueId::UNSET {
            return Err(error(node.span(), "expected a list, got '?'"));
        }
        let (first, last) = self.constant_range(node, value)?;
        Ok((self.between(first, last)?, TypeId::INT))
    }

    /// `list[index]` is an element, and anything else between the brackets gives a list.
    pub(super) fn select_elements(
        &mut self,
        list: ValueId,
        list_node: Syntax<'_>,
        node: Syntax<'_>,
    ) -> Result<ValueId> {
        let list_type = self.store.ty(list);
        let Some(element_type) = self.store.types.element(list_type) else {
            let message = match list {
                ValueId::UNSET => "Invalid value, list expected".to_owned(),
                _ => format!("Type '{}' is invalid, list expected", self.type_name(list_type)),
            };
            return Err(error(list_node.span(), message));
        };
        let (span, ints) = (node.span(), self.store.types.list_of(TypeId::INT));
        let mut parts = Values::new();
        for range in node.children().filter(|child| child.rule() == Rule::range) {
            let indices = self.indices(range, ints)?;
            if self.store.ty(indices) == ints {
                parts.push(indices);
            } else if node.children().count() == 1 {
                return self.apply_at(span, Op::Element, element_type, &[list, indices]);
            } else {
                parts.push(self.store.list(ints, &[indices]));
            }
        }
        let mut indices = parts[0];
        for &part in &parts[1..] {
            indices = self.apply_at(span, Op::ListConcat, ints, &[indices, part])?;
        }
        self.apply_at(span, Op::Slice, list_type, &[list, indices])
    }

    /// One item of a slice: an `int` or a `list<int>`.
    fn indices(&mut self, range: Syntax<'_>, ints: TypeId) -> Result<ValueId> {
        let mut ends = range.children();
        let start_node = ends.expect();
        let start = self.value(start_node, None)?;
        let Some(end_node) = ends.next() else {
            let message = match self.store.ty(start) {
                ty if ty == TypeId::INT || ty == ints => return Ok(start),
                ty if self.store.types.is_list(ty) => {
                    format!("expected list<int>, got {}", self.type_name(ty))
                }
                ty => format!("unhandled type {} in range", self.type_name(ty)),
            };
            return Err(error(start_node.span(), message));
        };
        let end = match end_node.rule() {
            Rule::negated_end => match self.integer(end_node.first())?.wrapping_neg() {
                ..0 => return Err(error(end_node.span(), "invalid range, cannot be negative")),
                end => self.store.int(end),
            },
            _ => self.value(end_node, None)?,
        };
        for (value, node) in [(end, end_node), (start, start_node)] {
            if self.store.ty(value) != TypeId::INT {
                let message = format!("expected int...int, got {}", self.type_name_of(value));
                return Err(error(node.span(), message));
            }
        }
        self.apply_at(range.span(), Op::Between, ints, &[start, end])
    }
}
