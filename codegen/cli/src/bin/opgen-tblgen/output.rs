//! Output files, which are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes to the file at `path`, or to standard output if that is `-`.
pub fn write(path: &Path, only_if_changed: bool, contents: Contents<'_>) -> io::Result<()> {
    if path == Path::new("-") {
        return fill(io::stdout().lock(), contents);
    }
    replace(path, only_if_changed, contents).map_err(|error| {
        io::Error::new(error.kind(), format!("could not write '{}': {error}", path.display()))
    })
}

fn fill(out: impl Write, contents: Contents<'_>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    contents(&mut out)?;
    out.flush()
}

fn replace(path: &Path, only_if_changed: bool, contents: Contents<'_>) -> io::Result<()> {
    // A device or a pipe is written to, and a link is followed.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fill(File::create(path)?, contents);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fill(&mut temporary, contents)?;
    if only_if_changed && fs::read(&path).ok() == Some(fs::read(temporary.path())?) {
        return Ok(());
    }
    temporary.persist(path)?;
    Ok(())
}

/// The Make rule `target: prerequisites`, which Ninja reads too.
pub fn make_rule<'a>(
    target: &Path,
    prerequisites: impl Iterator<Item = &'a PathBuf>,
) -> io::Result<Vec<u8>> {
    let mut rule = escape(target)?;
    rule.push(b':');
    for path in prerequisites {
        rule.push(b' ');
        rule.extend(escape(path)?);
    }
    rule.push(b'\n');
    Ok(rule)
}

fn escape(path: &Path) -> io::Result<Vec<u8>> {
    let mut escaped = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' => {
                let message = format!("a depfile cannot name {path:?}, which holds a line break");
                return Err(io::Error::other(message));
            }
            b'$' => escaped.push(b'$'),
            b' ' | b'\t' | b'#' | b':' => {
                // Backslashes mean themselves, except before an escaped character.
                let before = escaped.iter().rev().take_while(|&&byte| byte == b'\\').count();
                escaped.extend(std::iter::repeat_n(b'\\', before + 1));
            }
            _ => {}
        }
        escaped.push(byte);
    }
    Ok(escaped)
}
