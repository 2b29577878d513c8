//! Turns ODS names into Rust identifiers. No other module decides how a name is spelled.

use std::fmt;
use std::sync::Arc;

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use rustc_hash::FxHashMap;

/// A legal Rust identifier. It displays with its `r#`, if it needs one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(Arc<str>);

impl Name {
    /// The identifier without its `r#`.
    pub fn plain(&self) -> &str {
        &self.0
    }

    pub fn is_raw(&self) -> bool {
        is_keyword(&self.0)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_raw() { "r#" } else { "" }, self.0)
    }
}

/// The names that one Rust scope has given out, each with the number at which a search for a free namesake goes on.
#[derive(Default)]
pub struct Namespace(FxHashMap<Arc<str>, usize>);

impl Namespace {
    pub fn reserving(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| (name.into(), 2)).collect())
    }

    /// For the parameters of a function, which also avoid what Clippy takes for placeholders.
    pub fn parameters(reserved: &[&str]) -> Self {
        Self::reserving(&[reserved, &["foo", "baz", "quux"]].concat())
    }

    /// A function, field, parameter or module.
    pub fn snake(&mut self, name: &str) -> Name {
        self.claim(snake(name), "_")
    }

    /// One for each of `names`. A name that is already in snake case keeps its spelling, whatever its position.
    pub fn snakes(&mut self, names: &[&str]) -> Vec<Name> {
        let kept: Vec<_> =
            names.iter().map(|&name| (snake(name) == name).then(|| self.snake(name))).collect();
        kept.into_iter()
            .zip(names)
            .map(|(kept, name)| kept.unwrap_or_else(|| self.snake(name)))
            .collect()
    }

    /// A type or a trait. A C++ class name that Rust accepts is kept, since users know it.
    pub fn class(&mut self, name: &str) -> Name {
        let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric())
            && name.contains(|c: char| c.is_ascii_lowercase());
        if is_camel { self.claim(name.into(), "") } else { self.variant(name) }
    }

    pub fn variant(&mut self, name: &str) -> Name {
        self.claim(ascii(name).to_upper_camel_case(), "")
    }

    /// A constant or a static.
    pub fn constant(&mut self, name: &str) -> Name {
        self.claim(ascii(name).to_shouty_snake_case(), "_")
    }

    /// Numbers a name that is taken, and makes legal one that is a keyword or starts with a digit.
    fn claim(&mut self, mut name: String, separator: &str) -> Name {
        if name.is_empty() {
            name = "_0".into();
        } else if name.starts_with(|c: char| c.is_ascii_digit()) {
            name.insert(0, '_');
        } else if matches!(&*name, "self" | "Self" | "super" | "crate") {
            name.push('_');
        }
        if let Some(&first) = self.0.get(&*name) {
            let stem = if name.len() > 1 { name.trim_end_matches('_') } else { &name };
            let mut numbered = (first..).map(|n| (n, format!("{stem}{separator}{n}")));
            let (n, free) = numbered.find(|it| !self.0.contains_key(&*it.1)).unwrap_or_default();
            self.0.insert(std::mem::replace(&mut name, free).into(), n + 1);
        }
        let name = Name(name.into());
        self.0.insert(name.0.clone(), 2);
        name
    }
}

/// The module that holds the dialect of this name, and the dialect's own struct.
pub fn module_name(dialect: &str) -> (String, String) {
    let mut names = Namespace::default();
    (names.snake(dialect).to_string(), names.variant(&format!("{dialect}_Dialect")).to_string())
}

pub fn snake(name: &str) -> String {
    if is_snake(name) { name.into() } else { ascii(name).to_snake_case() }
}

/// Most names are, and `heck` is slow to find that out in an unoptimised build script.
fn is_snake(name: &str) -> bool {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9', after @ ..] = rest {
        rest = match after {
            [] => return true,
            [b'_', word @ ..] => word,
            _ => after,
        };
    }
    false
}

fn ascii(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

#[rustfmt::skip]
fn is_keyword(name: &str) -> bool {
    matches!(name.as_bytes(),
        b"abstract" | b"as" | b"async" | b"await" | b"become" | b"box" | b"break" | b"const"
        | b"continue" | b"do" | b"dyn" | b"else" | b"enum" | b"extern" | b"false" | b"final"
        | b"fn" | b"for" | b"gen" | b"if" | b"impl" | b"in" | b"let" | b"loop" | b"macro"
        | b"match" | b"mod" | b"move" | b"mut" | b"override" | b"priv" | b"pub" | b"ref"
        | b"return" | b"static" | b"struct" | b"trait" | b"true" | b"try" | b"type" | b"typeof"
        | b"unsafe" | b"unsized" | b"use" | b"virtual" | b"where" | b"while" | b"yield")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_names_become_distinct_identifiers() {
        let names = Namespace::reserving(&["build"])
            .snakes(&["type", "self", "fooBar", "foo_bar", "2d", "gen", "build"]);
        let names: Vec<_> = names.iter().map(Name::to_string).collect();
        assert_eq!(names, ["r#type", "self_", "foo_bar_2", "foo_bar", "_2d", "r#gen", "build_2"]);
    }

    #[test]
    fn class_names_are_kept_where_rust_allows() {
        let mut names = Namespace::default();
        let classes = ["LLVMPointerType", "mfma_f32_Op", "Self", "ABI", "Abi"]
            .map(|name| names.class(name).to_string());
        assert_eq!(classes, ["LLVMPointerType", "MfmaF32Op", "Self_", "Abi", "Abi2"]);
    }
}
