//! `tablegen_compile_commands.yml`, in which LLVM's CMake lists each root with its include directories.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use opgen_codegen::__cli::Input;
use yaml_rust2::YamlLoader;

use super::{Root, identity, shown};

const NAME: &str = "tablegen_compile_commands.yml";

/// The roots of the list in this folder, or of one in a build directory there that is about it.
pub fn roots_under(folder: &Path) -> io::Result<Vec<Root>> {
    if folder.join(NAME).is_file() {
        return read(&shown(&folder.join(NAME)));
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let builds = entries.filter(|entry| entry.file_name().to_string_lossy().contains("build"));
    let mut lists: Vec<_> = builds.map(|entry| entry.path().join(NAME)).collect();
    lists.sort();
    for list in lists.iter().filter(|list| list.is_file()) {
        let roots = read(&shown(list))?;
        if roots.iter().any(|root| root.path.starts_with(folder)) {
            return Ok(roots);
        }
    }
    Ok(Vec::new())
}

pub fn read(path: &Path) -> io::Result<Vec<Root>> {
    let refuse =
        |why: String| io::Error::other(format!("could not read '{}': {why}", path.display()));
    let text = fs::read_to_string(path).map_err(|error| refuse(error.to_string()))?;
    let entries = YamlLoader::load_from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| refuse(error.to_string()))?;
    let folder = path.parent().unwrap_or(path);
    // A file is listed once for each backend that reads it.
    let mut roots = BTreeMap::<PathBuf, Vec<&str>>::new();
    for (number, entry) in (1..).zip(&entries).filter(|(_, entry)| !entry.is_null()) {
        let field = |name: &str| {
            let lack = || refuse(format!("entry {number} has no string `{name}`"));
            entry[name].as_str().ok_or_else(lack)
        };
        let dirs = roots.entry(identity(&folder.join(field("filepath")?))).or_default();
        for dir in field("includes")?.split(';').filter(|dir| !dir.is_empty()) {
            if !dirs.contains(&dir) {
                dirs.push(dir);
            }
        }
    }
    let root = |(path, dirs): (PathBuf, Vec<&str>)| {
        let include_dirs = dirs.into_iter().map(|dir| folder.join(dir)).collect();
        Root { path, input: Input { include_dirs, ..Input::default() } }
    };
    Ok(roots.into_iter().map(root).collect())
}
