//! The sizes and alignments of the dialect's types.

use super::{LLVMArrayType, LLVMPPCFP128Type, LLVMPointerType, LLVMStructType, quoted};
use crate::attributes::DenseElementsAttr;
use crate::dialects::dlti::{Alignment, DataLayout, DataLayoutTypeInterface};
use crate::{Attribute, Context, Invalid, Type};

/// The numbers of a layout entry, in bits. A fifth is too many for any, and a splat may stand for far more.
fn numbers(cx: &Context, entry: Attribute) -> Option<Vec<u64>> {
    let numbers = entry.cast::<DenseElementsAttr>(cx)?.integers(cx)?;
    Some(numbers.take(5).map(|bits| bits as u64).collect())
}

/// Checks an entry that has the ABI alignment at `abi`, and a length of `shortest` or one more.
fn verify_numbers(
    cx: &Context,
    ty: Type,
    entry: Attribute,
    (shortest, abi): (usize, usize),
    (count, noun): (&str, &str),
) -> Result<(), Invalid> {
    let ty = quoted(cx, ty);
    let is_i64 = |entry: DenseElementsAttr| entry.ty(cx).element_type(cx) == Type::integer(cx, 64);
    let message = match numbers(cx, entry) {
        Some(bits) if (shortest..=shortest + 1).contains(&bits.len()) => {
            if !entry.cast(cx).is_some_and(is_i64) {
                format!("expected i64 {noun} for {ty}")
            } else if bits.get(abi + 1).is_some_and(|&preferred| preferred < bits[abi]) {
                "preferred alignment is expected to be at least as large as ABI alignment".into()
            } else {
                return Ok(());
            }
        }
        _ => format!(
            "expected layout attribute for {ty} to be a dense integer elements attribute {count} elements"
        ),
    };
    Err(Invalid::new(message))
}

impl LLVMPointerType {
    /// The size, the two alignments and the width of an index. Other address spaces follow the default one.
    fn layout(self, cx: &Context, layout: &DataLayout) -> [u64; 4] {
        let entry = [self, Self::generic(cx)].into_iter().find_map(|ty| layout.entry(cx, *ty));
        match *entry.and_then(|entry| numbers(cx, entry)).unwrap_or_default() {
            [size, abi, preferred] => [size, abi, preferred, size],
            [size, abi, preferred, index] => [size, abi, preferred, index],
            _ => [64; 4],
        }
    }
}

impl DataLayoutTypeInterface for LLVMPointerType {
    fn size_in_bits(&self, cx: &Context, layout: &DataLayout) -> Option<u64> {
        Some(self.layout(cx, layout)[0])
    }

    fn alignment(&self, cx: &Context, layout: &DataLayout) -> Option<Alignment> {
        let [_, abi, preferred, _] = self.layout(cx, layout);
        Some(Alignment::from_bits(abi, preferred))
    }

    fn index_width(&self, cx: &Context, layout: &DataLayout) -> Option<u32> {
        self.layout(cx, layout)[3].try_into().ok()
    }

    fn verify_entry(&self, cx: &Context, entry: Attribute) -> Result<(), Invalid> {
        verify_numbers(cx, **self, entry, (3, 1), ("with 3 or 4", "parameters"))
    }

    fn can_refine(&self, cx: &Context, outer: &DataLayout, entry: Attribute) -> bool {
        if [*self, Self::generic(cx)].iter().all(|ty| outer.entry(cx, **ty).is_none()) {
            return true;
        }
        let [size, abi, ..] = self.layout(cx, outer);
        matches!(numbers(cx, entry).as_deref(), Some(&[new_size, new_abi, ..])
            if new_size == size && abi.is_multiple_of(new_abi))
    }
}

impl DataLayoutTypeInterface for LLVMArrayType {
    fn size_in_bits(&self, cx: &Context, layout: &DataLayout) -> Option<u64> {
        layout.stride(cx, self.element_type(cx))?.checked_mul(self.num_elements(cx))?.checked_mul(8)
    }

    fn alignment(&self, cx: &Context, layout: &DataLayout) -> Option<Alignment> {
        layout.alignment(cx, self.element_type(cx))
    }
}

impl LLVMStructType {
    /// The offset of each field in bytes, and then that of the end of the last.
    pub fn offsets(self, cx: &Context, layout: &DataLayout) -> Option<Vec<u64>> {
        let (mut offsets, mut end) = (Vec::new(), 0u64);
        for &field in self.fields(cx) {
            let alignment = if self.is_packed(cx) { 1 } else { layout.alignment(cx, field)?.abi };
            let offset = end.checked_next_multiple_of(alignment)?;
            end = offset.checked_add(layout.stride(cx, field)?)?;
            offsets.push(offset);
        }
        offsets.push(end);
        (!self.is_opaque(cx)).then_some(offsets)
    }

    /// What the layout asks of every struct.
    fn least_alignment(cx: &Context, layout: &DataLayout) -> Alignment {
        let entry = layout.entry(cx, *Self::literal(cx, &[])).and_then(|entry| numbers(cx, entry));
        match *entry.unwrap_or_default() {
            [both] => Alignment::from_bits(both, both),
            [abi, preferred] => Alignment::from_bits(abi, preferred),
            _ => Alignment::from_bits(8, 8),
        }
    }
}

impl DataLayoutTypeInterface for LLVMStructType {
    fn size_in_bits(&self, cx: &Context, layout: &DataLayout) -> Option<u64> {
        let end = self.offsets(cx, layout)?.pop()?;
        let padded = if self.is_packed(cx) { &[] } else { self.fields(cx) };
        let widest =
            padded.iter().filter_map(|&field| Some(layout.alignment(cx, field)?.abi)).max();
        end.checked_next_multiple_of(widest.unwrap_or(1))?.checked_mul(8)
    }

    fn alignment(&self, cx: &Context, layout: &DataLayout) -> Option<Alignment> {
        let widest = self
            .fields(cx)
            .iter()
            .try_fold(1, |widest, &field| Some(layout.alignment(cx, field)?.abi.max(widest)))?;
        let least = Self::least_alignment(cx, layout);
        let abi = if self.is_packed(cx) { 1 } else { widest.max(least.abi) };
        Some(Alignment { abi, preferred: widest.max(least.preferred) })
    }

    fn verify_entry(&self, cx: &Context, entry: Attribute) -> Result<(), Invalid> {
        verify_numbers(cx, **self, entry, (1, 0), ("of 1 or 2", "entries"))?;
        if self.name(cx).is_some() || !self.fields(cx).is_empty() {
            let ty = quoted(cx, *self);
            return Err(Invalid::new(format_args!("unexpected layout attribute for struct {ty}")));
        }
        Ok(())
    }

    fn can_refine(&self, cx: &Context, outer: &DataLayout, entry: Attribute) -> bool {
        let abi = |entry| numbers(cx, entry)?.first().copied();
        let pair = outer.entry(cx, **self).and_then(abi).zip(abi(entry));
        pair.is_none_or(|(old, new)| old.is_multiple_of(new))
    }
}

impl DataLayoutTypeInterface for LLVMPPCFP128Type {
    fn size_in_bits(&self, _: &Context, _: &DataLayout) -> Option<u64> {
        Some(128)
    }

    fn alignment(&self, _: &Context, _: &DataLayout) -> Option<Alignment> {
        Some(Alignment::from_bits(128, 128))
    }
}
