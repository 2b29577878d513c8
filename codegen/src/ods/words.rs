//! The words of the prose and the code that records hold.

pub fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name or the number after each `$`. Two dollars are one that is meant literally.
pub fn placeholders(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split("$$").flat_map(|part| part.split('$').skip(1)).map(|rest| {
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let continues = |c: char| if is_number { c.is_ascii_digit() } else { is_word(c) };
        &rest[..rest.find(|c| !continues(c)).unwrap_or(rest.len())]
    });
    words.filter(|word| !word.is_empty())
}
