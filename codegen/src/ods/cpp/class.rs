//! Finds the methods in the text of a C++ class.

/// A method as a class declares it.
pub(super) struct Declaration<'t> {
    /// What stands before its name.
    pub result: &'t str,
    /// With their parentheses.
    pub parameters: &'t str,
    /// With its braces, unless it is defined elsewhere.
    pub body: Option<&'t str>,
}

/// Each overload of `name`. `class` has been through [`without_comments`].
pub(super) fn declarations<'t>(class: &'t str, name: &str) -> Vec<Declaration<'t>> {
    let (mut found, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(offset) = class[at..].find(['(', '{', ';']) {
        let open = at + offset;
        at = open + group(&class[open..]).len();
        if !class[open..].starts_with('(') {
            start = at;
            continue;
        }
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let before = class[start..open].trim_end().strip_suffix(name);
        if let Some(result) = before.filter(|before| !before.ends_with(is_word)) {
            let rest = class[at..].find(['{', ';']).map_or("", |end| &class[at + end..]);
            let result = result.trim();
            let words = ["public:", "protected:", "private:", "inline "];
            found.push(Declaration {
                result: words
                    .iter()
                    .fold(result, |rest, word| rest.trim_start_matches(word).trim_start()),
                parameters: &class[open..at],
                body: rest.starts_with('{').then(|| group(rest)),
            });
        }
    }
    found
}

/// The brackets that `text` starts with and what they hold, or else its first character.
fn group(text: &str) -> &str {
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    let end = text.find(|c| {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = in_string,
            '"' => in_string = !in_string,
            '(' | '{' if !in_string => depth += 1,
            ')' | '}' if !in_string => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    end.map_or(text, |end| &text[..=end])
}

pub(super) fn without_comments(mut code: &str) -> String {
    let mut kept = String::new();
    while let Some(start) = code.find(['/', '"']) {
        kept += &code[..start];
        code = &code[start..];
        let past = |end: &str| code[2..].find(end).map_or(code.len(), |at| at + 2 + end.len());
        let (length, is_comment) = match code.as_bytes() {
            [b'/', b'/', ..] => (past("\n"), true),
            [b'/', b'*', ..] => (past("*/"), true),
            [b'"', ..] => {
                let mut quotes = code.match_indices('"').map(|(at, _)| at).skip(1);
                let end = quotes.find(|&at| !code[..at].ends_with('\\'));
                (end.map_or(code.len(), |at| at + 1), false)
            }
            _ => (1, false),
        };
        kept += if is_comment { " " } else { &code[..length] };
        code = &code[length..];
    }
    kept + code
}
