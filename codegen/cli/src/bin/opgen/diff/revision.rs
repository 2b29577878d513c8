//! The files of a Git revision, read without checking them out.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use opgen_codegen::__cli::{Input, Loaded};

use crate::project::identity;

/// The most links that one path may lead through.
const MAX_LINKS: usize = 40;

/// Loads `root`, through which `file` is read, as it was at `REVISION`, or another as `REVISION:PATH` says. Its
/// includes are that revision's too, but for those that it does not have, such as LLVM's or generated ones.
pub fn load(name: &str, file: &Path, root: &Path, input: &Input) -> io::Result<Loaded> {
    let unknown =
        |why| io::Error::other(format!("'{name}' is neither a file nor a Git revision: {why}"));
    let (file, root) = (identity(file), identity(root));
    let top = text(root.parent().unwrap_or(&root), &["rev-parse", "--show-toplevel"]);
    let top = identity(top.map_err(unknown)?.trim_end_matches('\n').as_ref());
    let (revision, named) = match name.split_once(':') {
        Some((revision, path)) if path.starts_with("./") || path.starts_with("../") => {
            (revision, Some(path.into()))
        }
        Some((revision, path)) => (revision, Some(top.join(path))),
        None => (name, None),
    };
    let tree = Tree::of(top, revision).map_err(unknown)?;
    let named = named.map(|path| tree.resolve(&path)).transpose()?;
    let root = named.filter(|named| *named != file).unwrap_or(root);
    if tree.read(&root).is_none() {
        let root = root.display();
        return Err(io::Error::other(format!("the revision '{revision}' has no file '{root}'")));
    }

    let mut loader = input.loader();
    loader.overlay(move |path| match tree.resolve(path) {
        Ok(then) => tree.read(&then).or_else(|| (then != identity(path)).then(|| fs::read(&then))),
        Err(error) => Some(Err(error)),
    });
    Ok(Loaded::new(loader.load_file(&root)))
}

struct Tree {
    top: PathBuf,
    /// Each with the name of its object.
    entries: BTreeMap<PathBuf, (Kind, String)>,
}

#[derive(PartialEq)]
enum Kind {
    File,
    Link,
    Submodule,
}

impl Tree {
    fn of(top: PathBuf, revision: &str) -> Result<Self, String> {
        let tree = format!("{revision}^{{tree}}");
        let tree = text(&top, &["rev-parse", "--verify", "--end-of-options", &tree])?;
        let listing = text(&top, &["ls-tree", "-r", "-z", tree.trim()])?;
        let entries = listing.split_terminator('\0').filter_map(|line| {
            let (about, path) = line.split_once('\t')?;
            let kind = match about.split(' ').next()? {
                "120000" => Kind::Link,
                "160000" => Kind::Submodule,
                _ => Kind::File,
            };
            Some((top.join(path), (kind, about.rsplit(' ').next()?.to_owned())))
        });
        Ok(Self { entries: entries.collect(), top })
    }

    /// What was the [`identity`] of a path at that revision.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let (mut path, mut links) = (std::path::absolute(path)?, 0..MAX_LINKS);
        'again: loop {
            let (mut at, mut parts) = (PathBuf::new(), path.components());
            while let Some(part) = parts.next() {
                match part {
                    Component::ParentDir => _ = at.pop(),
                    part => at.push(part),
                }
                match self.entries.range(at.clone()..).next() {
                    Some((own, (Kind::Link, object))) if *own == at => {
                        links.next().ok_or_else(|| io::Error::other("its links form a loop"))?;
                        let target = text(&self.top, &["cat-file", "blob", object]);
                        at.pop();
                        path = at.join(target.map_err(io::Error::other)?).join(parts.as_path());
                        continue 'again;
                    }
                    Some((own, _)) if own.starts_with(&at) => {}
                    _ => at = identity(&at),
                }
            }
            return Ok(at);
        }
    }

    /// `None` if the revision has no such file.
    fn read(&self, file: &Path) -> Option<io::Result<Vec<u8>>> {
        let (path, entry) = file.ancestors().find_map(|it| self.entries.get_key_value(it))?;
        let bytes = match entry {
            (Kind::File, object) if path == file => git(&self.top, &["cat-file", "blob", object]),
            (Kind::Submodule, commit) if path.join(".git").exists() => {
                let inside = file.strip_prefix(path).ok()?.to_string_lossy();
                let object = format!("{commit}:{}", inside.replace(std::path::MAIN_SEPARATOR, "/"));
                match git(path, &["cat-file", "-e", commit]) {
                    Ok(_) => Ok(git(path, &["cat-file", "blob", &object]).ok()?),
                    Err(_) => Err(format!("its submodule lacks the commit {commit}; fetch that")),
                }
            }
            _ => return None,
        };
        Some(bytes.map_err(io::Error::other))
    }
}

fn text(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&git(folder, arguments)?).into_owned())
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let output =
        Command::new("git").arg("-C").arg(folder).args(arguments).stdin(Stdio::null()).output();
    match output.map_err(|error| format!("could not run git: {error}"))? {
        output if output.status.success() => Ok(output.stdout),
        output => Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()),
    }
}
