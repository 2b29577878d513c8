//! The text of a pipeline: `builtin.module(func.func(cse, canonicalize{top-down=false}), inline)`.

/// Pipelines may nest, or name each other, this deep.
pub(super) const MAX_DEPTH: usize = 64;

pub(super) fn too_deep() -> String {
    format!("pipelines nest more than {MAX_DEPTH} deep")
}

/// One item of a comma-separated list.
pub(super) enum Item<'t> {
    /// `name` or `name{options}`
    Pass { name: &'t str, options: &'t str },
    /// `name(items)`
    Nested { name: &'t str, items: &'t str },
}

pub(super) fn items(text: &str) -> Result<Vec<Item<'_>>, String> {
    split_outside_brackets(text, |c| c == ',')?.into_iter().map(item).collect()
}

fn item(text: &str) -> Result<Item<'_>, String> {
    let (name, rest) = text.split_at(text.find(['(', '{']).unwrap_or(text.len()));
    let name = name.trim();
    match rest.chars().next() {
        None => Ok(Item::Pass { name, options: "" }),
        Some(_) if group_end(rest)? < rest.len() => {
            Err(format!("expected ',' before '{}'", rest[group_end(rest)?..].trim()))
        }
        Some('{') => Ok(Item::Pass { name, options: &rest[1..rest.len() - 1] }),
        Some(_) => Ok(Item::Nested { name, items: &rest[1..rest.len() - 1] }),
    }
}

/// The trimmed parts of `text` between separators, but for empty ones.
pub(super) fn split_outside_brackets(
    text: &str,
    is_separator: impl Fn(char) -> bool,
) -> Result<Vec<&str>, String> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(c) = text[at..].chars().next() {
        match c {
            ')' | '}' | ']' => return Err(format!("'{c}' closes nothing in '{text}'")),
            _ if closer(c).is_some() => at += group_end(&text[at..])?,
            _ if is_separator(c) => {
                parts.push(text[start..at].trim());
                at += c.len_utf8();
                start = at;
            }
            _ => at += c.len_utf8(),
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    Ok(parts)
}

/// `text` without the braces or quotes around the whole of it.
pub(super) fn unwrap(text: &str) -> &str {
    match text.starts_with(['{', '"', '\'']) && group_end(text) == Ok(text.len()) {
        true => &text[1..text.len() - 1],
        false => text,
    }
}

fn closer(opener: char) -> Option<char> {
    match opener {
        '(' => Some(')'),
        '{' => Some('}'),
        '[' => Some(']'),
        '"' | '\'' => Some(opener),
        _ => None,
    }
}

/// The length of the bracketed or quoted group that `text` starts with.
fn group_end(text: &str) -> Result<usize, String> {
    let mut open = Vec::new();
    for (at, c) in text.char_indices() {
        match open.last() {
            Some(&wanted) if wanted == c => _ = open.pop(),
            Some('"' | '\'') => {}
            _ => open.extend(closer(c)),
        }
        // A pipeline in an option is read by its pass, which does not know how deep that is.
        if open.len() > 2 * MAX_DEPTH {
            return Err(too_deep());
        }
        if open.is_empty() {
            return Ok(at + c.len_utf8());
        }
    }
    Err(format!("expected '{}' to end '{text}'", open.last().unwrap_or(&')')))
}
