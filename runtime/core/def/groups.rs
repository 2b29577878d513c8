//! Divides an op's flat lists of operands and results among the groups that ODS declares.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Arity, Declared, Groups, OpDef, Values};
use crate::attributes::DenseI32ArrayAttr;
use crate::ir::Opened;
use crate::{Attribute, Context, Operation, OperationState, Value};

/// The sizes in a slot, or none if it holds anything else.
pub(crate) fn sizes(cx: &Context, slot: Option<Attribute>) -> &[i32] {
    slot.and_then(|sizes| sizes.cast::<DenseI32ArrayAttr>(cx)).map_or(&[], |sizes| sizes.values(cx))
}

pub(crate) fn sizes_attribute(cx: &Context, sizes: impl IntoIterator<Item = usize>) -> Attribute {
    let sizes: smallvec::SmallVec<[i32; 24]> = sizes.into_iter().map(|size| size as i32).collect();
    DenseI32ArrayAttr::new(cx, &sizes).into()
}

/// Cuts `items` into runs of these sizes.
pub(crate) fn split<'a, T>(mut items: &'a [T], sizes: &'a [i32]) -> impl Iterator<Item = &'a [T]> {
    sizes.iter().map(move |&size| {
        let (run, rest) = items.split_at((size as usize).min(items.len()));
        items = rest;
        run
    })
}

pub(crate) fn admits(group: &Declared, count: usize) -> bool {
    match group.arity {
        Arity::One => count == 1,
        Arity::Optional => count <= 1,
        Arity::Variadic | Arity::Nested(_) => true,
    }
}

/// Whether groups of these sizes would be read back with others, since their op keeps no sizes and shares evenly.
#[inline]
pub(crate) fn are_uneven(groups: &Groups, sizes: impl Iterator<Item = usize>) -> bool {
    let mut open = groups.groups.iter().zip(sizes).filter(|(group, _)| group.arity != Arity::One);
    groups.groups.len() > groups.singles + 1
        && groups.sizes.is_none()
        && open.next().is_some_and(|(_, first)| open.any(|(_, size)| size != first))
}

impl OperationState {
    /// What is wrong, if the op would have other groups than those that were added.
    #[inline]
    pub(crate) fn uneven_groups(&self, def: &OpDef) -> Option<&'static str> {
        let is_uneven =
            |groups, sizes: &[i32]| are_uneven(groups, sizes.iter().map(|&it| it as usize));
        if is_uneven(&def.operands, &self.operand_groups) {
            return Some("requires variadic operands of one length");
        }
        is_uneven(&def.results, &self.result_groups)
            .then_some("requires variadic results of one length")
    }
}

/// The size of each group once each value has become as many as `counts` says, if the op can have those.
pub(crate) fn spread(
    groups: &Groups,
    cx: &Context,
    op: Operation,
    counts: &[usize],
) -> Option<Vec<usize>> {
    let ranges = ranges(groups, cx, op.slots(cx), counts.len());
    let sizes: Vec<_> = ranges.map(|range| counts[range].iter().sum()).collect();
    let fit = groups.groups.iter().zip(&sizes).all(|(group, &size)| admits(group, size));
    (fit && !are_uneven(groups, sizes.iter().copied())).then_some(sizes)
}

/// The positions of each group among `count` values, of an op with these slots.
#[inline]
pub(crate) fn ranges<'a>(
    groups: &'a Groups,
    cx: &'a Context,
    slots: &[Option<Attribute>],
    count: usize,
) -> impl Iterator<Item = Range<usize>> + use<'a> {
    groups.ranges(groups.sizes.map(|slot| sizes(cx, slots[slot])), count)
}

#[inline]
pub(crate) fn range(
    groups: &Groups,
    cx: &Context,
    op: Opened<'_>,
    count: usize,
    group: usize,
) -> Range<usize> {
    if groups.are_all_single() {
        return group.min(count)..(group + 1).min(count);
    }
    uneven_range(groups, cx, op, count, group)
}

fn uneven_range(
    groups: &Groups,
    cx: &Context,
    op: Opened<'_>,
    count: usize,
    group: usize,
) -> Range<usize> {
    // Most have one group that is not single, which takes what the others leave.
    if groups.sizes.is_none()
        && groups.groups.len() == groups.singles + 1
        && count >= groups.singles
    {
        let is_single = |group: &Declared| group.arity == Arity::One;
        let (open, size) =
            (groups.groups.iter().take_while(|it| is_single(it)).count(), count - groups.singles);
        return match group.cmp(&open) {
            Ordering::Less => group..group + 1,
            Ordering::Equal => group..group + size,
            Ordering::Greater => (group + size - 1).min(count)..(group + size).min(count),
        };
    }
    ranges(groups, cx, op.slots(), count).nth(group).unwrap_or(0..0)
}

impl OpDef {
    /// The operands or results of `op` that `which` names.
    #[inline(always)]
    pub(crate) fn values<'c>(&self, cx: &'c Context, op: Operation, which: Values) -> &'c [Value] {
        self.values_of(cx, op.open(cx), which)
    }

    #[inline(always)]
    pub(crate) fn values_of<'c>(&self, cx: &Context, op: Opened<'c>, which: Values) -> &'c [Value] {
        let (groups, values, index) = match which {
            Values::Operands => return op.operands(),
            Values::Results => return op.results(),
            Values::Operand(index) => (&self.operands, op.operands(), index),
            Values::Result(index) => (&self.results, op.results(), index),
        };
        if groups.groups.len() == 1 && groups.singles == 0 && groups.sizes.is_none() && index == 0 {
            return values;
        }
        &values[range(groups, cx, op, values.len(), index)]
    }

    /// The name of each declared result, with the index of its first value. As in MLIR, an op has
    /// them only if it declares several results and leaves `OpAsmOpInterface` alone.
    pub(crate) fn result_names(
        &self,
        cx: &Context,
        op: Operation,
    ) -> impl Iterator<Item = (usize, &'static str)> {
        let is_named = self.results.groups.len() > 1 && !self.names("OpAsmOpInterface");
        let groups = if is_named { &*self.results.groups } else { &[] };
        groups.iter().enumerate().filter_map(move |(index, group)| {
            let range = range(&self.results, cx, op.open(cx), op.results(cx).len(), index);
            (!range.is_empty() && !group.name.is_empty()).then_some((range.start, group.name))
        })
    }
}
