//! Copies of the embedded files on disk, since an editor can only open what has a path.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use opgen_codegen::__cli::{Replace, write_file};

use crate::project::identity;

/// A folder in the user's cache, named after the files' contents.
pub fn folder() -> PathBuf {
    let mut hasher = DefaultHasher::new();
    opgen_opdefs::files().for_each(|file| file.hash(&mut hasher));
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA"));
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = identity(&cache.unwrap_or_else(env::temp_dir));
    cache.join(format!("opgen/prelude-{:016x}", hasher.finish()))
}

/// Writes a copy that is not there yet. It is read-only, since editing it would change nothing.
pub fn provide(path: &Path, text: &str) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    write_file(path, &[], Replace::Always, &|out| out.write_all(text.as_bytes()))?;
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
