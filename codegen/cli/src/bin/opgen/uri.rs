//! Paths as URIs.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A `file:` URI, or a relative reference for a relative path.
pub fn from_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = text.trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = utf8_percent_encode(text.trim_start_matches('/'), ESCAPED);
    format!("{}{encoded}", if path.is_absolute() { "file:///" } else { "" })
}

pub fn to_path(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file://").or_else(|| uri.strip_prefix("file:"))?;
    let path = percent_decode_str(rest.trim_start_matches("localhost")).decode_utf8().ok()?;
    Some(if cfg!(windows) { path.trim_start_matches('/') } else { &path }.into())
}
