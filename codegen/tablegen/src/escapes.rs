//! The escapes of a string literal.

use std::borrow::Cow;

/// The character that `\` and this byte stand for.
pub(crate) fn escaped(byte: u8) -> &'static str {
    match byte {
        b'n' => "\n",
        b't' => "\t",
        b'"' => "\"",
        b'\'' => "'",
        _ => "\\",
    }
}

/// The text of a string literal's inside, whose escapes the preprocessor has checked.
pub(crate) fn unescape(mut inside: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed("");
    while let Some((before, after)) = inside.split_once('\\') {
        text += before;
        text += escaped(after.as_bytes()[0]);
        inside = &after[1..];
    }
    text + inside
}
