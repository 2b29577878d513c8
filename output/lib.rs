//! Output files, which are replaced whole or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// When an existing file is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// Even by the same bytes, so that its time changes.
    Always,
    /// Only by other bytes.
    IfChanged,
}

type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes to the file at `path`, or to standard output if that is `-` or `/dev/stdout`. It refuses
/// a file that is one of the `inputs` which the contents were made from.
pub fn write_file(
    path: &Path,
    inputs: &[PathBuf],
    when: Replace,
    contents: Contents<'_>,
) -> io::Result<()> {
    if path == "-" || path == "/dev/stdout" {
        return fill(io::stdout().lock(), contents);
    }
    replace(path, inputs, when, contents).map_err(|error| {
        io::Error::new(error.kind(), format!("could not write '{}': {error}", path.display()))
    })
}

fn fill(out: impl Write, contents: Contents<'_>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    contents(&mut out)?;
    out.flush()
}

/// Like [`write_file`], with no path that stands for a stream, and an error that does not name the file.
pub fn replace(
    path: &Path,
    inputs: &[PathBuf],
    when: Replace,
    contents: Contents<'_>,
) -> io::Result<()> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        existing => Some(existing?),
    };
    // A device or a pipe, such as /dev/null, must stay what it is.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fill(File::create(path)?, contents);
    }
    if let Ok(real) = path.canonicalize()
        && inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real))
    {
        return Err(io::Error::other("it is one of the files that were read"));
    }
    // Links are followed, even to a file that is yet to be made. `metadata` has refused a cycle.
    let mut path = std::path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    if when == Replace::IfChanged {
        let mut bytes = Vec::new();
        contents(&mut bytes)?;
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        return replace(&path, &[], Replace::Always, &|out| out.write_all(&bytes));
    }
    // Renaming asks only the folder, and would replace a file that may not be written.
    if existing.is_some() {
        File::options().write(true).open(&path)?;
    }
    let temporary = path.with_file_name(format!(".tmp{:016x}", RandomState::new().hash_one(())));
    let file = File::create_new(&temporary)?;
    let renamed = fill(&file, contents).and_then(|()| {
        if let Some(existing) = existing {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, and then must not take it from its owner.
                _ = fchown(&file, Some(existing.uid()), Some(existing.gid()));
            }
            file.set_permissions(existing.permissions())?;
        }
        fs::rename(&temporary, &path)
    });
    let removed = if renamed.is_ok() { Ok(()) } else { fs::remove_file(&temporary) };
    renamed.and(removed)
}
