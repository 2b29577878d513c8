//! A diagnostic's fix, as bytes of a file.

use std::ops::Range;

use opgen_tablegen::{Diagnostic, Sources};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// A position in [`Sources::files`].
    pub file: usize,
    /// In the text as it was loaded: with no byte-order mark, and with `\n` for CRLF.
    pub bytes: Range<usize>,
    pub old: String,
    pub new: String,
    pub is_safe: bool,
}

impl Edit {
    /// There is none for an embedded file, or where the text to replace was computed.
    pub fn of(diagnostic: &Diagnostic, sources: &Sources) -> Option<Self> {
        let fix = diagnostic.fix.as_deref()?;
        let at = Some(sources.locate(fix.span)).filter(|at| !at.file.is_embedded())?;
        let start = at.range.start + at.file.text()[at.range].rfind(&fix.old)?;
        let end = start + fix.old.len();
        Some(Self {
            file: sources.file_index(fix.span),
            bytes: start..end,
            old: fix.old.clone(),
            new: fix.new.clone(),
            is_safe: fix.is_safe && !starts_with_condition(&at.file.text()[end..]),
        })
    }

    pub fn title(&self) -> String {
        let code = |text: &str| match text.contains('`') {
            true => format!("\"{text}\""),
            false => format!("`{text}`"),
        };
        match (&*self.old, self.new.trim()) {
            ("", new) => format!("Add {}", code(new)),
            (old, "") => format!("Remove {}", code(old)),
            (old, new) => format!("Change {} to {}", code(old), code(new)),
        }
    }
}

/// Whether what comes next may depend on a macro. A fix is then right only under this load's macros.
fn starts_with_condition(text: &str) -> bool {
    let is_silent = |line: &&str| {
        line.is_empty() || ["//", "#endif", "#define"].iter().any(|start| line.starts_with(start))
    };
    let next = text.lines().map(str::trim).find(|line| !is_silent(line));
    next.is_some_and(|line| ["#if", "#else", "/*"].iter().any(|start| line.starts_with(start)))
}
