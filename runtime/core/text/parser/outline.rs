//! Guesses where operations start from braces alone, which takes a hundredth of the time of parsing.

use crate::lexer;

/// Calls `cut` about every `length` bytes from `start`, with the start of a line outside all braces and of the name that
/// opens it. It gives the offset of the brace that closes what `start` is in, or else that of the end.
pub(super) fn cut(
    text: &str,
    start: usize,
    length: usize,
    mut cut: impl FnMut(usize, usize),
) -> usize {
    let bytes = text.as_bytes();
    let find_slash =
        |from| memchr::memchr(b'/', &bytes[from..]).map_or(bytes.len(), |it| from + it);
    let (mut at, mut depth, mut due, mut slash) =
        (start, 0usize, start + length, find_slash(start));
    loop {
        if slash < at {
            slash = find_slash(at);
        }
        let next = memchr::memchr3(b'{', b'}', b'"', &bytes[at..slash]).map_or(slash, |it| at + it);
        while depth == 0
            && let Some((line, name)) = operation_between(text, at.max(due), next)
        {
            cut(line, name);
            due = name + length;
        }
        at = match bytes[next..] {
            [] => return next,
            [b'}', ..] if depth == 0 => return next,
            [b'"', ..] => lexer::string_end(bytes, next + 1).unwrap_or(next + 1),
            [b'/', b'/', ..] => {
                memchr::memchr(b'\n', &bytes[next..]).map_or(bytes.len(), |it| next + it)
            }
            [byte, ..] => {
                depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
                next + 1
            }
        };
    }
}

/// The first line that starts after `from` and by `to` with what may be an operation's name, and the offset of that.
fn operation_between(text: &str, from: usize, to: usize) -> Option<(usize, usize)> {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'\n', bytes.get(from..to)?).find_map(|newline| {
        let line = from + newline + 1;
        let name = line + bytes[line..].iter().take_while(|&&it| it == b' ' || it == b'\t').count();
        let word = bytes[name..].split(|&byte| !lexer::in_identifier(byte)).next()?;
        // Other words, such as `attributes` and `else`, may go on with the operation before.
        let is_name = word.contains(&b'.') || word == b"module" || bytes.get(name) == Some(&b'"');
        is_name.then_some((line, name))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn braces_in_strings_and_comments_do_not_count() {
        let text = "a.f {\nb.inner \"}\" // }\n}\nelse {\n}\n  a.g {x = 1/2}\n\"a.h\"() }\na.outer";
        let mut names = Vec::new();
        let end = super::cut(text, 0, 1, |_, name| names.push(&text[name..name + 4]));
        assert_eq!((names, &text[end..]), (vec!["a.g ", "\"a.h"], "}\na.outer"));
    }
}
