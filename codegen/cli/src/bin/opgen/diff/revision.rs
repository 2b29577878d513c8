//! The files of a Git revision, read without checking them out.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use opgen_codegen::__cli::{Input, Loaded};

use crate::project::identity;

/// Loads `file` as it was at `REVISION`, or another as `REVISION:PATH` says. Its includes are that
/// revision's too, but for those that it does not have, such as LLVM's or generated ones.
pub fn load(name: &str, file: &Path, input: &Input) -> io::Result<Loaded> {
    let unknown =
        |why| io::Error::other(format!("'{name}' is neither a file nor a Git revision: {why}"));
    let file = identity(file);
    let text = |folder: &Path, arguments: &[&str]| {
        Ok::<_, io::Error>(
            String::from_utf8_lossy(&git(folder, arguments).map_err(unknown)?).into_owned(),
        )
    };
    let top = text(file.parent().unwrap_or(&file), &["rev-parse", "--show-toplevel"])?;
    let top = identity(top.trim_end_matches('\n').as_ref());
    let (revision, root) = match name.split_once(':') {
        Some((revision, path)) if path.starts_with("./") || path.starts_with("../") => {
            (revision, identity(path.as_ref()))
        }
        Some((revision, path)) => (revision, top.join(path)),
        None => (name, file),
    };
    let tree = text(
        &top,
        &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")],
    )?;
    let tree = tree.trim().to_owned();
    let listing = text(&top, &["ls-tree", "-r", "-z", "--name-only", &tree])?;
    let tracked: HashSet<PathBuf> =
        listing.split_terminator('\0').map(|path| top.join(path)).collect();
    if !tracked.contains(&root) {
        return Err(io::Error::other(format!(
            "the revision '{revision}' has no file '{}'",
            root.display()
        )));
    }

    let mut loader = input.loader();
    loader.overlay(move |path| {
        let path = Some(identity(path)).filter(|path| tracked.contains(path))?;
        let inside =
            path.strip_prefix(&top).ok()?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Some(
            git(&top, &["cat-file", "blob", &format!("{tree}:{inside}")]).map_err(io::Error::other),
        )
    });
    Ok(Loaded::new(loader.load_file(&root)))
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let output =
        Command::new("git").arg("-C").arg(folder).args(arguments).stdin(Stdio::null()).output();
    match output.map_err(|error| format!("could not run git: {error}"))? {
        output if output.status.success() => Ok(output.stdout),
        output => Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()),
    }
}
