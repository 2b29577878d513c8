//! Finds the end of a dialect's `<...>`, whose inside need not be tokens.

use smallvec::SmallVec;

use crate::lexer;

/// The offset after the `>` that matches the `<` at `start`, or else what is wrong and where.
pub(super) fn matching_end(bytes: &[u8], start: usize) -> Result<usize, (usize, String)> {
    // Like MLIR, blame the last string if there is one.
    let (mut at, mut culprit) = (start, start);
    let mut open = SmallVec::<[u8; 16]>::new();
    loop {
        let byte = bytes.get(at).copied().unwrap_or(0);
        at += 1;
        match byte {
            b'<' | b'[' | b'(' | b'{' => open.push(byte),
            b'-' => at += usize::from(bytes.get(at) == Some(&b'>')),
            b'>' | b']' | b')' | b'}' | 0 => {
                let opener = open.pop().unwrap_or(b'<');
                if !matches!(&[opener, byte], b"<>" | b"[]" | b"()" | b"{}") {
                    let opener = char::from(opener);
                    return Err((
                        culprit,
                        format!("unbalanced '{opener}' character in pretty dialect name"),
                    ));
                }
                if open.is_empty() {
                    return Ok(at);
                }
            }
            b'"' => {
                culprit = at - 1;
                at = lexer::string_end(bytes, at)
                    .map_err(|(flaw, offset)| (offset, flaw.message().to_owned()))?;
            }
            _ => {}
        }
    }
}
