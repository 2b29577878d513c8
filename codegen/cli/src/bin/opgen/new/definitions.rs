//! The `.td` files of an imported dialect, and where they go so that the crate holds all it needs.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use opgen_tablegen::Sources;

use super::folder::{Folder, text_of};

/// All paths are relative to the crate.
pub struct Definitions {
    pub root: String,
    pub include_dirs: Vec<String>,
    /// The path and text of each file that has to be copied.
    pub copies: Vec<(String, String)>,
    /// An include that no copy can answer to.
    pub absolute_include: Option<PathBuf>,
}

impl Definitions {
    /// Files keep their places relative to one another and to the include directories, so that
    /// each `include` finds what it found before.
    pub fn new(folder: &Folder, include_dirs: &[PathBuf], sources: &Sources) -> io::Result<Self> {
        let root = &sources.files()[0];
        let mut searched = include_dirs.to_vec();
        if found_as_written(sources).any(Path::is_relative) {
            searched.insert(0, ".".into());
        }
        let mut trees = Trees::new(folder, &searched, sources)?;
        let root = match root.is_embedded() {
            true => text_of(root.path())?,
            false => trees.place(root.path())?.0,
        };
        let mut copies = Vec::<(String, String)>::new();
        for path in sources.disk_paths() {
            let (place, is_copy) = trees.place(path)?;
            let refusal = |why| io::Error::other(format!("cannot copy {}: {why}", path.display()));
            // A pipe would give nothing when it is read again.
            if !path.is_file() {
                return Err(refusal("it is no regular file"));
            }
            let text = fs::read_to_string(path)?;
            match copies.iter().find(|(known, _)| *known == place) {
                Some((_, known)) if *known != text => {
                    return Err(refusal("through a link, its path stands for two files"));
                }
                None if is_copy => copies.push((place, text)),
                _ => {}
            }
        }
        let files = sources.disk_paths().iter().map(|path| normal(path));
        let files = files.collect::<io::Result<Vec<_>>>()?;
        let mut include_dirs = Vec::new();
        for dir in &searched {
            let whole = normal(dir)?;
            if files.iter().any(|file| file.starts_with(&whole)) || climbs_out_of(dir, sources) {
                include_dirs.push(trees.place(dir)?.0);
            }
        }
        let absolute_include = found_as_written(sources).find(|path| path.is_absolute());
        Ok(Self { root, include_dirs, copies, absolute_include: absolute_include.map(Into::into) })
    }
}

/// The files whose `include` needed no directory before it.
fn found_as_written(sources: &Sources) -> impl Iterator<Item = &Path> {
    sources.includes().iter().filter_map(|include| {
        let written = &sources.files()[include.file].text()[include.path.clone()];
        let found = &sources.files()[include.target];
        (!found.is_embedded() && found.path() == written).then(|| found.path())
    })
}

/// Whether a file was found from this directory by a path with `..`.
fn climbs_out_of(dir: &Path, sources: &Sources) -> bool {
    let mut rests = sources.disk_paths().iter().filter_map(|path| path.strip_prefix(dir).ok());
    rests.any(|rest| rest.components().any(|part| part == Component::ParentDir))
}

/// Folders that between them hold every file. One that is outside the crate is mirrored in it.
struct Trees<'a> {
    folder: &'a Folder,
    /// The outer before the inner.
    all: Vec<PathBuf>,
    /// Those that have been given a folder in the crate: `td`, `include`, `include2` and so on.
    mirrored: Vec<PathBuf>,
}

impl<'a> Trees<'a> {
    fn new(folder: &'a Folder, searched: &[PathBuf], sources: &Sources) -> io::Result<Self> {
        let mut all = searched.iter().map(|dir| normal(dir)).collect::<io::Result<Vec<_>>>()?;
        let mut strays = Vec::new();
        for path in sources.disk_paths() {
            let file = normal(path)?;
            if !all.iter().any(|dir| file.starts_with(dir)) {
                strays.extend(file.parent().map(Path::to_owned));
            }
        }
        let left = searched.iter().zip(&all).filter(|(dir, _)| climbs_out_of(dir, sources));
        strays.extend(left.map(|(_, dir)| dir.clone()));
        let mut ancestors = strays.first().into_iter().flat_map(|first| first.ancestors());
        let common = ancestors.find(|up| strays.iter().all(|stray| stray.starts_with(up)));
        all.extend(common.map(Path::to_owned));
        all.sort();
        Ok(Self { folder, all, mirrored: Vec::new() })
    }

    /// Where the crate has this file or folder, and whether that is a copy.
    fn place(&mut self, path: &Path) -> io::Result<(String, bool)> {
        let whole = normal(path)?;
        let found = self.all.iter().find_map(|tree| Some((tree, whole.strip_prefix(tree).ok()?)));
        let (tree, rest) = found.ok_or_else(|| {
            io::Error::other(format!(
                "cannot copy {}: put it on one drive with the rest",
                path.display()
            ))
        })?;
        if let Some(inside) = self.folder.inside(tree)? {
            return Ok((text_of(&inside.join(rest))?, false));
        }
        let known = self.mirrored.iter().position(|known| known == tree);
        let name = match known.unwrap_or(self.mirrored.len()) {
            0 => "td".to_owned(),
            1 => "include".to_owned(),
            number => format!("include{number}"),
        };
        self.mirrored.extend(known.is_none().then(|| tree.clone()));
        Ok((text_of(&Path::new(&name).join(rest))?, true))
    }
}

/// Absolute and with no `..`. Links stay, since includes are written through them.
fn normal(path: &Path) -> io::Result<PathBuf> {
    let mut normal = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => _ = normal.pop(),
            part => normal.push(part),
        }
    }
    Ok(normal)
}
