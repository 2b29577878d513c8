//! The data that a file keeps out of line.

use super::{Output, Tables};
use crate::attributes::{Blob, ExternalValue};
use crate::bytecode::format::ResourceKind;
use crate::{Identifier, Operation, Result};

/// A file holds the padding that an alignment asks for. This is eight times a huge page.
const MAX_ALIGNMENT: u32 = 16 << 20;

#[derive(Default)]
pub(super) struct Sections<'c> {
    pub sizes: Output<'c>,
    pub data: Output<'c>,
    /// The greatest that any data needs.
    pub alignment: usize,
}

/// Writes the resources that entries have named, and the external ones that came with `root`.
pub(super) fn write<'c>(tables: &mut Tables<'c>, root: Operation) -> Result<Sections<'c>> {
    let (cx, mut out) = (tables.cx, Sections::default());
    let too_aligned = |key: Identifier| {
        let key = key.as_str(cx);
        let message =
            format_args!("the alignment of resource '{key}' is above the limit of {MAX_ALIGNMENT}");
        root.location(cx).error(cx, message)
    };
    let external = cx.interned.external_resources.get(&root).map_or(&[][..], Vec::as_slice);
    out.sizes.count(external.len());
    for group in external {
        out.sizes.unsigned(tables.string(group.owner.as_bytes(cx)));
        out.sizes.count(group.entries.len());
        for (key, value) in &group.entries {
            let start = out.data.len();
            let kind = match value {
                ExternalValue::Blob(blob) => out.blob(blob).ok_or_else(|| too_aligned(*key))?,
                ExternalValue::Bool(value) => {
                    out.data.byte((*value).into());
                    ResourceKind::Bool
                }
                ExternalValue::String(string) => {
                    out.data.unsigned(tables.string(string));
                    ResourceKind::String
                }
            };
            out.end_entry(tables.string(key.as_bytes(cx)), start, kind);
        }
    }
    let named = std::mem::take(&mut tables.resources).into_list();
    if !named.is_empty() {
        out.sizes.count(tables.dialect("builtin"));
        out.sizes.count(named.len());
    }
    for resource in named {
        let (key, start) = (resource.key(cx), out.data.len());
        if let Some(blob) = resource.blob(cx).get() {
            out.blob(blob).ok_or_else(|| too_aligned(key))?;
        }
        out.end_entry(tables.string(key.as_bytes(cx)), start, ResourceKind::Blob);
    }
    Ok(out)
}

impl<'c> Sections<'c> {
    fn blob(&mut self, blob: &'c Blob) -> Option<ResourceKind> {
        let alignment =
            (blob.alignment <= MAX_ALIGNMENT).then_some(blob.alignment.max(1) as usize)?;
        self.alignment = self.alignment.max(alignment);
        self.data.count(alignment);
        self.data.count(blob.bytes.len());
        self.data.align(alignment);
        self.data.lend(&blob.bytes);
        Some(ResourceKind::Blob)
    }

    fn end_entry(&mut self, key: u64, start: usize, kind: ResourceKind) {
        self.sizes.unsigned(key);
        self.sizes.count(self.data.len() - start);
        self.sizes.byte(kind as u8);
    }
}
