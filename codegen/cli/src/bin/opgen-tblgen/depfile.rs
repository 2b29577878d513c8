//! The depfile that `-d` writes.

use std::io;
use std::path::{Path, PathBuf};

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
