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

/// Writes to the file at `path`, or to standard output if that is `-` or `/dev/stdout`.
pub fn write_file(path: &Path, when: Replace, contents: Contents<'_>) -> io::Result<()> {
    if path == "-" || path == "/dev/stdout" {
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

fn replace(path: &Path, when: Replace, contents: Contents<'_>) -> io::Result<()> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        existing => Some(existing?),
    };
    // A device or a pipe, such as /dev/null, must stay what it is.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fill(File::create(path)?, contents);
    }
    // Links are followed, even to a file that is yet to be made. `metadata` has refused a cycle.
    let mut path = std::path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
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
