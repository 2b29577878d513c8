//! Keeps an operation's segment sizes in step with its operands.

use std::ops::Range;

use super::{Arity, groups, slots};
use crate::attributes::DenseI32ArrayAttr;
use crate::{Context, Operation, OperationState, Value};

/// The operands of one declared group, or of one list in a group of lists.
#[derive(Clone)]
pub(crate) struct Segment {
    group: usize,
    range: Range<usize>,
    /// The fewest and the most operands that it may have.
    bounds: (usize, usize),
}

impl Segment {
    pub fn is_variable(&self) -> bool {
        self.bounds.0 != self.bounds.1
    }

    fn can_grow_by(&self, count: usize) -> bool {
        self.range.len() + count <= self.bounds.1
    }
}

impl Operation {
    /// Replaces all operands.
    ///
    /// If their number changes, so do the segment sizes: the difference goes to the last groups of variable length that
    /// lie where the old and the new list differ. To name the group, use the setter of a typed view.
    pub fn set_operands(self, cx: &mut Context, values: &[Value]) {
        let old = self.operands(cx);
        if old.len() == values.len() || !self.stores_sizes(cx) {
            return self.replace_operands(cx, values);
        }
        let start = old.iter().zip(values).take_while(|(a, b)| a == b).count();
        let tails = old[start..].iter().rev().zip(values[start..].iter().rev());
        let end = old.len() - tails.take_while(|(a, b)| a == b).count();
        let segments = self.segments(cx);
        let mut sizes: Vec<_> = segments.iter().map(|segment| segment.range.len()).collect();
        let overlap =
            |it: &Segment| it.range.end.min(end).saturating_sub(it.range.start.max(start));

        if let Some(more) = values.len().checked_sub(old.len()) {
            let open = segments.iter().zip(&mut sizes).filter(|(it, _)| it.can_grow_by(more));
            let touches = |it: &Segment| it.range.start <= end && start <= it.range.end;
            if let Some((_, size)) = open.max_by_key(|(it, _)| (overlap(it) > 0, touches(it))) {
                *size += more;
            }
        } else {
            let mut fewer = old.len() - values.len();
            let spare = |it: &Segment| it.range.len().saturating_sub(it.bounds.0);
            let shares: [&dyn Fn(&Segment) -> usize; 3] =
                [&|it| overlap(it).min(spare(it)), &spare, &|it| it.range.len()];
            for share in shares {
                for (segment, size) in segments.iter().zip(&mut sizes).rev() {
                    let given = segment.range.len() - *size;
                    let taken = share(segment).saturating_sub(given).min(fewer);
                    (*size, fewer) = (*size - taken, fewer - taken);
                }
            }
        }
        self.replace_operands(cx, values);
        self.store_sizes(cx, &segments, &sizes);
    }

    /// Keeps the operands at the indices that `wanted` picks. Each stays in its group.
    pub fn retain_operands(self, cx: &mut Context, wanted: impl FnMut(usize) -> bool) {
        let kept: Vec<_> = (0..self.operands(cx).len()).map(wanted).collect();
        let pairs = self.operands(cx).iter().zip(&kept);
        let values: Vec<_> = pairs.filter_map(|(&value, kept)| kept.then_some(value)).collect();
        if values.len() < kept.len() {
            let segments = self.segments(cx);
            let size = |it: &Segment| kept[it.range.clone()].iter().filter(|&&kept| kept).count();
            self.replace_operands(cx, &values);
            self.store_sizes(cx, &segments, &segments.iter().map(size).collect::<Vec<_>>());
        }
    }

    /// Replaces each operand by as many of `values` as `counts` says, if its group can hold them. Says whether it did.
    #[doc(hidden)]
    pub fn spread_operands(self, cx: &mut Context, counts: &[usize], values: &[Value]) -> bool {
        if self.def(cx).is_some_and(|def| groups::spread(&def.operands, cx, self, counts).is_none())
        {
            return false;
        }
        let segments = self.segments(cx);
        let sizes: Vec<_> =
            segments.iter().map(|it| counts[it.range.clone()].iter().sum()).collect();
        self.replace_operands(cx, values);
        self.store_sizes(cx, &segments, &sizes);
        true
    }

    /// Groups the results as those of `model`, of which each has become as many as `counts` says. Says whether it can.
    #[doc(hidden)]
    pub fn spread_results(self, cx: &mut Context, model: Self, counts: &[usize]) -> bool {
        let Some(def) = model.def(cx) else { return true };
        let sizes = groups::spread(&def.results, cx, model, counts);
        if let (Some(slot), Some(sizes)) = (def.results.sizes, &sizes) {
            self.set_slot(cx, slot, Some(groups::sizes_attribute(cx, sizes.iter().copied())));
        }
        sizes.is_some()
    }

    /// Where `group`, which an accessor gave, lies among the operands. It is `None` for a slice of something else.
    pub fn operand_range(self, cx: &Context, group: &[Value]) -> Option<Range<usize>> {
        let all = self.operands(cx).as_ptr_range();
        let start = group.as_ptr().addr().wrapping_sub(all.start.addr()) / size_of::<Value>();
        let is_inside = all.start <= group.as_ptr() && group.as_ptr_range().end <= all.end;
        is_inside.then(|| start..start + group.len()).or(group.is_empty().then_some(0..0))
    }

    /// Appends values to the segments at these indices, which are in order.
    pub(crate) fn extend_segments<'v>(
        self,
        cx: &mut Context,
        segments: &[Segment],
        more: impl Iterator<Item = (usize, &'v Vec<Value>)>,
    ) {
        let (old, mut all, mut copied) = (self.operands(cx), Vec::new(), 0);
        let mut sizes: Vec<_> = segments.iter().map(|segment| segment.range.len()).collect();
        for (index, values) in more {
            let end = segments[index].range.end;
            all.extend(old[copied..end].iter().chain(values));
            (copied, sizes[index]) = (end, sizes[index] + values.len());
        }
        all.extend(&old[copied..]);
        self.replace_operands(cx, &all);
        self.store_sizes(cx, segments, &sizes);
    }

    fn stores_sizes(self, cx: &Context) -> bool {
        self.def(cx).is_some_and(|def| {
            let mut groups = def.operands.groups.iter();
            def.operands.sizes.is_some() || groups.any(|it| matches!(it.arity, Arity::Nested(_)))
        })
    }

    pub(crate) fn segments(self, cx: &Context) -> Vec<Segment> {
        let Some(def) = self.def(cx) else { return Vec::new() };
        let (mut segments, mut end) = (Vec::new(), 0);
        for (group, declared) in def.operands.groups.iter().enumerate() {
            let limit = end + self.operand_group(cx, group).len();
            let mut add = |size: usize, bounds| {
                let range = end..end.saturating_add(size).min(limit);
                end = range.end;
                segments.push(Segment { group, range, bounds });
            };
            match declared.arity {
                Arity::One => add(usize::MAX, (1, 1)),
                Arity::Optional => add(usize::MAX, (0, 1)),
                Arity::Variadic => add(usize::MAX, (0, usize::MAX)),
                Arity::Nested(slot) => {
                    let sizes =
                        self.slots(cx)[slot].and_then(|it| it.cast::<DenseI32ArrayAttr>(cx));
                    for &size in sizes.map_or(&[][..], |sizes| sizes.values(cx)) {
                        add(size.max(0) as usize, (0, usize::MAX));
                    }
                }
            }
            end = limit;
        }
        segments
    }

    fn store_sizes(self, cx: &mut Context, segments: &[Segment], sizes: &[usize]) {
        let Some(def) = self.def(cx) else { return };
        let store = |cx: &mut Context, slot, sizes: &[i32]| {
            self.set_slot(cx, slot, Some(DenseI32ArrayAttr::new(cx, sizes).into()));
        };
        let mut totals = Vec::new();
        for (group, declared) in def.operands.groups.iter().enumerate() {
            let own = segments.iter().zip(sizes).filter(|(segment, _)| segment.group == group);
            let own: Vec<_> = own.map(|(_, &size)| size as i32).collect();
            totals.push(own.iter().sum());
            if let Arity::Nested(slot) = declared.arity {
                store(cx, slot, &own);
            }
        }
        if let Some(slot) = def.operands.sizes {
            store(cx, slot, &totals);
        }
    }
}

impl OperationState {
    /// Takes segment sizes out of an attribute dictionary. As in MLIR, they overrule the groups that a format found,
    /// unless they are not one number for each group, and then they count for nothing.
    pub(crate) fn take_segment_sizes(&mut self, cx: &Context) {
        let Some(def) = self.def else { return };
        let mut attributes = std::mem::take(&mut self.attributes);
        attributes.retain(|entry| {
            let (slot, groups) = match self.inherent_slot(cx, entry.name) {
                Some(slot) if Some(slot) == def.operands.sizes => (slot, &mut self.operand_groups),
                Some(slot) if Some(slot) == def.results.sizes => (slot, &mut self.result_groups),
                _ => return true,
            };
            if slots::check(&def.slots[slot], cx, entry.value).is_ok() {
                self.slots[slot] = Some(entry.value);
                groups.clear();
            }
            false
        });
        self.attributes = attributes;
    }
}
