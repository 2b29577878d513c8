//! The folder of a new crate: its name, the paths that lead out of it, and the writing of its files.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Command;

/// Crates that the new one could not be told from.
const TAKEN: &[&str] = &["alloc", "core", "opgen_codegen", "opgen_runtime", "std"];

pub struct Folder {
    /// As the user wrote it.
    given: PathBuf,
    /// Absolute, with no link and no `..`.
    real: PathBuf,
}

impl Folder {
    pub fn new(given: &Path) -> io::Result<Self> {
        Ok(Self { given: given.into(), real: resolve(given)? })
    }

    pub fn crate_name(&self) -> io::Result<String> {
        let name = self.real.file_name().unwrap_or_default().to_string_lossy();
        let why = if !super::is_word(&name, "_-") {
            "start with a letter, and use letters, digits, `_` and `-`"
        } else if TAKEN.contains(&&*name.replace('-', "_").to_lowercase()) {
            "it depends on a crate of that name"
        } else {
            return Ok(name.into_owned());
        };
        Err(io::Error::other(format!("{name:?} cannot name the crate: {why}")))
    }

    /// How the crate's files refer to `path`. One that was given as relative stays so, to move with the crate.
    pub fn reference(&self, path: &Path) -> io::Result<String> {
        let mut target = resolve(path)?;
        let common = self.real.ancestors().enumerate().find(|(_, up)| target.starts_with(up));
        if let Some((steps, common)) = common.filter(|_| path.is_relative()) {
            let down = target.components().skip(common.components().count());
            target = std::iter::repeat_n(Component::ParentDir, steps).chain(down).collect();
        }
        text_of(&target)
    }

    /// The path from the crate's folder, if this lies in it.
    pub fn inside(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        Ok(resolve(path)?.strip_prefix(&self.real).ok().map(Path::to_owned))
    }

    /// Creates all the files or none, and overwrites nothing.
    pub fn create(&self, files: &[(String, String)]) -> io::Result<()> {
        let paths = || files.iter().map(|(name, _)| self.given.join(name));
        if let Some(taken) = paths().find(|path| path.symlink_metadata().is_ok()) {
            return Err(io::Error::other(format!("{} exists already", taken.display())));
        }
        let mut created = Vec::new();
        let outcome = paths().zip(files).try_for_each(|(path, (_, text))| {
            let located =
                |error| io::Error::other(format!("cannot create {}: {error}", path.display()));
            fs::create_dir_all(path.parent().unwrap_or(&self.given)).map_err(located)?;
            let mut file = fs::File::create_new(&path).map_err(located)?;
            created.push(path.clone());
            file.write_all(text.as_bytes()).map_err(located)
        });
        if outcome.is_err() {
            created.iter().try_for_each(fs::remove_file)?;
        }
        outcome
    }

    /// Asks Cargo how the crate stands to the workspace around it.
    pub fn workspace(&self) -> Workspace {
        if !self.real.ancestors().skip(1).any(|up| up.join("Cargo.toml").exists()) {
            return Workspace::None;
        }
        let mut cargo = Command::new("cargo");
        cargo.args(["locate-project", "--workspace", "--message-format", "plain"]);
        let Ok(answer) = cargo.current_dir(&self.real).output() else { return Workspace::None };
        let root = String::from_utf8_lossy(&answer.stdout);
        let root = Path::new(root.trim_end()).parent().and_then(|dir| dir.canonicalize().ok());
        match root {
            _ if !answer.status.success() => Workspace::Foreign,
            Some(root) if root != self.real => Workspace::Member,
            _ => Workspace::None,
        }
    }

    pub fn append_to_manifest(&self, text: &str) -> io::Result<()> {
        let manifest = self.real.join("Cargo.toml");
        fs::File::options().append(true).open(manifest)?.write_all(text.as_bytes())
    }
}

/// What lies around a crate.
#[derive(Clone, Copy, PartialEq)]
pub enum Workspace {
    None,
    /// A workspace that lists the crate.
    Member,
    /// One that does not, where Cargo would refuse to build it.
    Foreign,
}

/// A path as the crate's files spell it.
pub fn text_of(path: &Path) -> io::Result<String> {
    match path.components().as_path().to_str() {
        Some("") => Ok(".".into()),
        Some(text) => Ok(text.into()),
        None => Err(io::Error::other(format!("the path {path:?} is not UTF-8"))),
    }
}

/// The canonical form of a path whose last parts may not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(_), Some((parent, name))) => Ok(resolve(parent)?.join(name)),
        (resolved, _) => resolved,
    }
}
