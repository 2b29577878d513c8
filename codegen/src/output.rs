//! Output files, which are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// When an existing file is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// Even by the same bytes, so that its time changes.
    Always,
    /// Only by other bytes.
    IfChanged,
}

type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes to the file at `path`, or to standard output if that is `-`. A device, a pipe or a file
/// descriptor is appended to.
pub fn write_file(path: &Path, when: Replace, contents: Contents<'_>) -> io::Result<()> {
    if path == Path::new("-") {
        return fill(io::stdout().lock(), contents);
    }
    replace(path, when, contents).map_err(|error| {
        io::Error::new(error.kind(), format!("could not write '{}': {error}", path.display()))
    })
}

fn fill(out: impl Write, contents: Contents<'_>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    contents(&mut out)?;
    out.flush()
}

/// Whether `path` names something that is already open, as the target of `/dev/stdout` does.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
}

fn replace(path: &Path, when: Replace, contents: Contents<'_>) -> io::Result<()> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        existing => Some(existing?),
    };
    // Links are followed, even to a file that is yet to be made. `metadata` has refused a cycle.
    let mut path = std::path::absolute(path)?;
    while let (false, Ok(target)) = (is_descriptor(&path), fs::read_link(&path)) {
        path.pop();
        path.push(target);
    }
    if is_descriptor(&path) || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fill(File::options().append(true).open(path)?, contents);
    }
    let folder = path.parent().unwrap_or(&path);
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fill(temporary.as_file_mut(), contents)?;
    if when == Replace::IfChanged && fs::read(&path).ok() == Some(fs::read(temporary.path())?) {
        return Ok(());
    }
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.persist(path)?;
    Ok(())
}
