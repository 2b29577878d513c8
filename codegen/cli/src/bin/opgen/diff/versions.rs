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
    let path = Path::new(old);
    if !path.exists() || path.is_dir() {
        let current = version(new, new, projects)?;
        let old = revision::load(&old.to_string_lossy(), new, &current.root, &current.input)?;
        return Ok([old, current.loaded]);
    }
    let (current, mut old) = (version(new, path, projects)?, version(path, new, projects)?);
    // A copy of a fragment has no root of its own, and takes the place of the new one.
    if current.root != new && old.root == path && needs_context(&old.loaded) {
        let (fragment, copy) = (identity(new), path.to_owned());
        let mut loader = current.input.loader();
        loader.overlay(move |path| (identity(path) == fragment).then(|| fs::read(&copy)));
        old.loaded = Loaded::new(loader.load_file(&current.root));
    }
    Ok([old.loaded, current.loaded])
}

fn version(path: &Path, other: &Path, projects: &Projects) -> io::Result<Version> {
    let file = identity(path);
    let project = projects.of(&file)?;
    let input = |file: &Path| projects.input(&project, file);
    let trees = Trees::of(&file, &identity(other));
    let load = |input: Input, root: &Path| {
        let (mut loader, trees) = (input.loader(), trees.clone());
        loader.overlay(move |path| trees.own_copy(path).map(fs::read));
        Loaded::new(loader.load_file(root))
    };
    let alone = load(input(&file), path);
    Ok(match project.fragment(&file, &alone, |root| load(input(root), &shown(root))) {
        Some(it) => Version { root: shown(&it.root), input: input(&it.root), loaded: it.loaded },
        None => Version { root: path.to_owned(), input: input(&file), loaded: alone },
    })
}

/// The folders of two versions, such as `v1` and `v2` for `v1/td/A.td` and `v2/td/A.td`.
#[derive(Clone)]
struct Trees {
    own: PathBuf,
    other: PathBuf,
}

impl Trees {
    fn of(own: &Path, other: &Path) -> Self {
        let mut folders = own.ancestors().zip(other.ancestors()).skip(1);
        let differing = folders.find(|(own, other)| own.file_name() != other.file_name());
        let (own, other) = differing.unwrap_or((own, own));
        Self { own: own.into(), other: other.into() }
    }

    /// This version's copy of a file of the other. Both have one working directory and one list of
    /// include directories, so an `include` may come upon the wrong one.
    fn own_copy(&self, path: &Path) -> Option<PathBuf> {
        let file = identity(path);
        // A path that goes out from this version's own folder is meant as it is written.
        let is_own = match self.other.starts_with(&self.own) || self.own.starts_with(&self.other) {
            true => self.own.starts_with(&self.other) && file.starts_with(&self.own),
            false => {
                path.ancestors().any(|it| identity(&Path::new(".").join(it)).starts_with(&self.own))
            }
        };
        let copy = self.own.join(file.strip_prefix(&self.other).ok().filter(|_| !is_own)?);
        (file.is_file() && copy.is_file()).then_some(copy)
    }
}
