//! The `{-# ... #-}` section.

use rustc_hash::FxHashSet;

use crate::attributes::{Blob, ExternalValue};
use crate::text::Printer;
use crate::{Identifier, Operation};

impl Printer<'_> {
    /// Writes the data of the resources that were printed, and the external ones that came with `top`.
    pub(super) fn file_metadata(&mut self, top: Operation) {
        let cx = self.cx;
        let mut seen = FxHashSet::default();
        let used = self.builtin.resources.drain(..).filter(|&resource| seen.insert(resource));
        let blobs: Vec<_> = used
            .filter_map(|resource| Some((resource.key(cx), resource.blob(cx).get()?)))
            .collect();
        let external = cx.interned.external_resources.get(&top);
        if blobs.is_empty() && external.is_none() {
            return;
        }

        self.text("\n{-#");
        self.indented(|p| {
            if !blobs.is_empty() {
                p.group("dialect_resources", [&blobs], |p, blobs| {
                    p.group("builtin", blobs, |p, &(key, blob)| {
                        p.entry_key(key);
                        p.blob(blob);
                    });
                });
                p.text(if external.is_some() { "," } else { "" });
            }
            if let Some(groups) = external {
                p.group("external_resources", groups, |p, group| {
                    p.group(group.owner.as_str(cx), &group.entries, |p, (key, value)| {
                        p.entry_key(*key);
                        match value {
                            ExternalValue::Bool(value) => p.bool(*value),
                            ExternalValue::String(bytes) => p.string_unlike_blob(bytes),
                            ExternalValue::Blob(blob) => p.blob(blob),
                        }
                    });
                });
            }
        });
        self.text("\n#-}\n");
    }

    /// Writes `name: { ... }` on new lines. Each item starts a line of its own.
    fn group<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        self.newline();
        self.text(name);
        self.text(": {");
        self.indented(|p| {
            for (index, item) in items.into_iter().enumerate() {
                p.text(if index == 0 { "" } else { "," });
                write(p, item);
            }
        });
        self.newline();
        self.text("}");
    }

    fn entry_key(&mut self, key: Identifier) {
        self.newline();
        self.keyword_or_string(key.as_bytes(self.cx));
        self.text(": ");
    }

    fn string_unlike_blob(&mut self, bytes: &[u8]) {
        let first = self.out.len() + 1;
        self.string(bytes);
        if bytes.starts_with(b"0x") {
            self.out.replace_range(first..=first, "\\30");
        }
    }

    fn blob(&mut self, blob: &Blob) {
        self.hex_string(&[&blob.alignment.to_le_bytes(), &blob.bytes]);
    }
}
