//! Loads the two versions. A file that is only meant to be included is read through its root.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use opgen_codegen::__cli::{Input, Loaded};

use super::revision;
use crate::project::{Projects, identity, needs_context, shown};

struct Version {
    /// The file itself, unless it is a fragment.
    root: PathBuf,
    input: Input,
    loaded: Loaded,
}

pub fn load(old: &OsStr, new: &Path, projects: &Projects) -> io::Result<[Loaded; 2]> {
    let current = version(new, projects)?;
    let path = Path::new(old);
    if !path.exists() || path.is_dir() {
        let old = revision::load(&old.to_string_lossy(), &current.root, &current.input)?;
        return Ok([old, current.loaded]);
    }
    let mut old = version(path, projects)?;
    // A copy of a fragment has no root of its own, and takes the place of the new one.
    if current.root != new && old.root == path && needs_context(&old.loaded) {
        let (fragment, copy) = (identity(new), path.to_owned());
        let mut loader = current.input.loader();
        loader.overlay(move |path| (identity(path) == fragment).then(|| fs::read(&copy)));
        old.loaded = Loaded::new(loader.load_file(&current.root));
    }
    Ok([old.loaded, current.loaded])
}

fn version(path: &Path, projects: &Projects) -> io::Result<Version> {
    let file = identity(path);
    let project = projects.of(&file)?;
    let input = |file: &Path| projects.input(&project, file);
    let alone = input(&file).load(path);
    Ok(match project.fragment(&file, &alone, |root| input(root).load(&shown(root))) {
        Some(it) => Version { root: shown(&it.root), input: input(&it.root), loaded: it.loaded },
        None => Version { root: path.to_owned(), input: input(&file), loaded: alone },
    })
}
