//! What a data layout says of the machine. A translation prefers an `llvm.data_layout` to any `dlti.dl_spec`, so these
//! do too.

use super::LLVMPointerType;
use crate::attributes::StringAttr;
use crate::dialects::dlti::DataLayout;
use crate::{Context, Invalid, Operation};

pub(super) fn is_big_endian(cx: &Context, op: Operation) -> bool {
    if let Some(layout) = LayoutString::at(cx, op) {
        return layout.entries().any(|entry| entry == "E");
    }
    let order = DataLayout::at(cx, op).property(cx, "dlti.endianness");
    order.and_then(|it| it.cast::<StringAttr>(cx)).is_some_and(|it| it.value(cx) == "big")
}

/// The type of an address on the stack.
#[cfg(any(feature = "memref", all(feature = "scf", feature = "omp")))]
pub(crate) fn stack_pointer(cx: &Context, op: Operation) -> LLVMPointerType {
    let space = match LayoutString::at(cx, op) {
        Some(layout) => layout.address_space('A'),
        None => (DataLayout::at(cx, op).property(cx, "dlti.alloca_memory_space")).and_then(|it| {
            it.cast::<crate::attributes::IntegerAttr>(cx)?.value(cx)?.try_into().ok()
        }),
    };
    LLVMPointerType::new(cx, space)
}

pub(super) fn pointer_width(cx: &Context, op: Operation, pointer: LLVMPointerType) -> Option<u64> {
    let Some(layout) = LayoutString::at(cx, op) else {
        return DataLayout::at(cx, op).size_in_bits(cx, *pointer);
    };
    layout.pointer_width(pointer.address_space(cx)).or_else(|| layout.pointer_width(0)).or(Some(64))
}

/// A data layout in LLVM's notation, such as `e-m:e-i64:64-n8:16:32:64-S128`.
#[derive(Clone, Copy)]
pub(crate) struct LayoutString<'a>(pub &'a str);

impl<'a> LayoutString<'a> {
    fn at(cx: &'a Context, op: Operation) -> Option<Self> {
        let text = op.ancestors(cx).find_map(|outer| outer.attribute(cx, "llvm.data_layout"))?;
        Some(Self(text.cast::<StringAttr>(cx)?.value(cx)))
    }

    /// From the last, which overrides those before it.
    fn entries(self) -> impl Iterator<Item = &'a str> {
        self.0.rsplit('-')
    }

    /// That of the stack for `'A'`, and of functions for `'P'`, if it is given.
    pub fn address_space(self, key: char) -> Option<u32> {
        self.entries().find_map(|entry| entry.strip_prefix(key)?.parse().ok())
    }

    /// The bits of a pointer into `space`, if they are given.
    pub fn pointer_width(self, space: u32) -> Option<u64> {
        self.entries().find_map(|entry| {
            let mut numbers = entry.strip_prefix('p')?.trim_start_matches(['u', 'e']).split(':');
            let own = numbers.next()?.split('(').next()?.parse().unwrap_or(0);
            numbers.next()?.parse().ok().filter(|_| own == space)
        })
    }

    pub(super) fn verify(self) -> Result<(), Invalid> {
        let mut specifications = self.0.split('-').filter(|_| !self.0.is_empty());
        specifications.try_for_each(|it| verify_specification(it).map_err(Invalid::new))
    }
}

fn verify_specification(text: &str) -> Result<(), String> {
    let mut characters = text.chars();
    let kind = characters.next().ok_or("empty specification is not allowed")?;
    let rest = characters.as_str();
    let malformed = || format!("malformed specification '{text}'");
    // How many numbers may follow the first, and which of them are alignments.
    let (counts, alignments, rest) = match kind {
        'e' | 'E' => return rest.is_empty().then_some(()).ok_or_else(malformed),
        // LLVM once had this, and now skips it.
        's' => return Ok(()),
        'm' => {
            let is_known = matches!(rest, ":e" | ":l" | ":m" | ":o" | ":x" | ":w" | ":a");
            return is_known.then_some(()).ok_or_else(|| "unknown mangling mode".into());
        }
        'i' | 'f' | 'v' | 'a' => (1..=2, 1..3, rest),
        'p' => (2..=4, 2..4, rest.trim_start_matches(['u', 'e'])),
        'n' => (0..=usize::MAX, 0..0, rest.strip_prefix("i:").unwrap_or(rest)),
        'S' => (0..=0, 0..1, rest),
        'F' => (0..=0, 0..1, rest.strip_prefix(['i', 'n']).ok_or_else(malformed)?),
        'P' | 'A' | 'G' => (0..=0, 0..0, rest),
        _ => return Err(format!("unknown specifier '{kind}'")),
    };
    if !counts.contains(&rest.matches(':').count()) {
        return Err(malformed());
    }
    let (mut least, mut size) = (0, u32::MAX);
    for (index, part) in rest.split(':').enumerate() {
        if index == 0 && matches!(kind, 'p' | 'a') && (part.is_empty() || part.ends_with(')')) {
            continue;
        }
        let bits: u32 = part.parse().map_err(|_| malformed())?;
        let is_alignment = (bits == 0 && kind == 'a') || (bits >= 8 && bits.is_power_of_two());
        let is_size = matches!((kind, index), ('i' | 'f' | 'v', 0) | ('p', 1 | 4) | ('n', _));
        if (kind, index) == ('p', 1) {
            size = bits;
        }
        if is_size && bits == 0 {
            return Err(format!("a number in '{text}' must not be zero"));
        } else if bits >= 1 << 24 {
            return Err(format!("a number in '{text}' must fit in 24 bits"));
        } else if (kind, index) == ('p', 4) && bits > size {
            return Err("index size cannot be larger than the pointer size".into());
        } else if !alignments.contains(&index) {
            continue;
        } else if !is_alignment {
            return Err("an alignment must be a power of two times the byte width".into());
        } else if bits < least {
            return Err("preferred alignment cannot be less than the ABI alignment".into());
        } else if index == 1 && bits != 8 && text.starts_with("i8:") {
            return Err("i8 must be 8-bit aligned".into());
        }
        least = bits;
    }
    Ok(())
}
