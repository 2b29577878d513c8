//! The `.td` files of a folder, and which of them include which.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

/// The one path by which a file is known, whether or not it has been saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let unsaved = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    absolute.canonicalize().ok().or_else(unsaved).unwrap_or(absolute)
}

/// Whether `path` is a way to write the [`identity`] `file`.
pub fn leads_to(path: &Path, file: &Path) -> bool {
    (path.file_name() == file.file_name() || path.is_symlink()) && identity(path) == file
}

/// What can be read of a file's text, for a search.
pub fn searchable_text(file: &Path) -> String {
    let bytes = file.is_file().then(|| fs::read(file).ok()).flatten();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

/// A path as messages give it: from the working directory, if it lies there.
pub fn shown(path: &Path) -> PathBuf {
    let here = env::current_dir().map(|here| identity(&here));
    here.ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).to_owned()
}

pub fn is_td(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("td"))
}

/// The `.td` files in a folder, in order. Hidden folders, links to folders and build directories
/// are passed over.
pub fn td_files(folder: &Path, descend: bool) -> impl Iterator<Item = io::Result<PathBuf>> {
    let is_output =
        |dir: &Path| ["CACHEDIR.TAG", "CMakeCache.txt"].iter().any(|it| dir.join(it).exists());
    let walk = walkdir::WalkDir::new(folder).max_depth(if descend { usize::MAX } else { 1 });
    let entries = walk.sort_by_file_name().into_iter().filter_entry(move |entry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_output(entry.path()))
    });
    let paths = entries.map(|entry| Ok(entry?.into_path()));
    paths.filter(|path: &io::Result<PathBuf>| {
        // A link to nothing is kept, so that it is reported.
        path.as_ref().map_or(true, |it| is_td(it) && (it.is_file() || !it.exists()))
    })
}

/// A cheap outline of who includes whom. It goes by the ends of paths, so only a load is certain.
#[derive(Debug, Default)]
pub struct Includes {
    pub files: BTreeSet<PathBuf>,
    /// By the name of an included file: its path as written, and the file that includes it.
    edges: HashMap<OsString, Vec<(PathBuf, PathBuf)>>,
}

impl Includes {
    pub fn scan(files: impl Iterator<Item = PathBuf>) -> Self {
        let mut all =
            Self { files: files.map(|file| identity(&file)).collect(), ..Self::default() };
        for file in &all.files {
            for written in searchable_text(file).lines().filter_map(included_path) {
                let parts =
                    written.components().filter(|part| matches!(part, Component::Normal(_)));
                let name = written.file_name().unwrap_or_default().to_owned();
                all.edges.entry(name).or_default().push((parts.collect(), file.clone()));
            }
        }
        all
    }

    pub fn includers<'a>(&'a self, file: &'a Path) -> impl Iterator<Item = &'a Path> {
        let edges = file.file_name().and_then(|name| self.edges.get(name)).into_iter().flatten();
        let edges =
            edges.filter(move |(written, includer)| file.ends_with(written) && includer != file);
        edges.map(|(_, includer)| includer.as_path())
    }

    /// The files above `file` that are roots, or that nothing includes.
    pub fn tops(&self, file: &Path, is_root: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let (mut seen, mut waiting, mut tops) = (BTreeSet::from([file]), vec![file], Vec::new());
        while let Some(included) = waiting.pop() {
            for includer in self.includers(included).filter(|&includer| seen.insert(includer)) {
                match is_root(includer) || self.includers(includer).next().is_none() {
                    true => tops.push(includer.to_owned()),
                    false => waiting.push(includer),
                }
            }
        }
        tops
    }
}

fn included_path(line: &str) -> Option<&Path> {
    let line = line.trim_start_matches(['\u{feff}', ' ', '\t']);
    let quoted = line.strip_prefix("include")?.trim_start().strip_prefix('"')?;
    Some(Path::new(quoted.split_once('"')?.0))
}
