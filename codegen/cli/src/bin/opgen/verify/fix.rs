//! `--fix`: makes the safe edits, and leaves every other byte of a file as it was.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use opgen_codegen::__cli::{Replace, write_file};

use crate::edit::Edit;
use crate::print_diagnostics;
use crate::project::identity;
use crate::report::Finding;

/// Edits those of `files` that have safe fixes, and gives the number of edits. A file that cannot be
/// edited is reported, and leaves `files`.
pub fn apply(findings: &[Finding], files: &mut HashSet<PathBuf>) -> usize {
    let mut by_file = BTreeMap::<PathBuf, Vec<&Edit>>::new();
    for (place, edit) in findings.iter().filter_map(|finding| finding.fix.as_ref()) {
        let path = identity(&place.path);
        if edit.is_safe && files.contains(&path) {
            by_file.entry(path).or_default().push(edit);
        }
    }
    let counts = by_file.iter_mut().map(|(path, edits)| {
        edit_file(path, edits).unwrap_or_else(|error| {
            print_diagnostics(&format!("error: {error}\n"));
            files.remove(path);
            0
        })
    });
    counts.sum()
}

fn edit_file(path: &Path, edits: &mut [&Edit]) -> io::Result<usize> {
    let text = fs::read_to_string(path)?;
    // Where each byte of the loaded text is on disk. A CRLF counts as its first byte.
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    let is_loaded = |&at: &usize| at == 0 || text.as_bytes().get(at - 1..=at) != Some(b"\r\n");
    let on_disk: Vec<usize> = (first..=text.len()).filter(is_loaded).collect();

    edits.sort_by_key(|edit| edit.bytes.start);
    let (mut fixed, mut done, mut count) = (String::new(), 0, 0);
    for edit in edits {
        let start = on_disk.get(edit.bytes.start).copied().unwrap_or(usize::MAX);
        // An edit that touches the last one waits for the next round.
        let is_apart = start > done || count == 0;
        if is_apart && text.get(start..).is_some_and(|rest| rest.starts_with(&edit.old)) {
            fixed.extend([&text[done..start], &edit.new]);
            (done, count) = (start + edit.old.len(), count + 1);
        }
    }
    fixed += &text[done..];
    write_file(path, &[], Replace::IfChanged, &|out| out.write_all(fixed.as_bytes()))?;
    Ok(count)
}
