//! Turns ODS names into Rust identifiers. No other module decides how a name is spelled.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use rustc_hash::FxHashSet;

/// The names that one Rust scope has given out.
#[derive(Default)]
pub struct Namespace(FxHashSet<String>);

impl Namespace {
    pub fn reserving(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| name.to_owned()).collect())
    }

    /// For the parameters of a function, which also avoid what Clippy takes for placeholders.
    pub fn parameters(reserved: &[&str]) -> Self {
        Self::reserving(&[reserved, &["foo", "baz", "quux"]].concat())
    }

    /// A function, field, parameter or module.
    pub fn snake(&mut self, name: &str) -> Ident {
        self.claim(snake(name), "_")
    }

    /// One for each of `names`. A name that is already in snake case keeps its spelling, whatever its position.
    pub fn snakes(&mut self, names: &[&str]) -> Vec<Ident> {
        let kept: Vec<_> =
            names.iter().map(|&name| (snake(name) == name).then(|| self.snake(name))).collect();
        kept.into_iter()
            .zip(names)
            .map(|(kept, name)| kept.unwrap_or_else(|| self.snake(name)))
            .collect()
    }

    /// A type or a trait. A C++ class name that Rust accepts is kept, since users know it.
    pub fn class(&mut self, name: &str) -> Ident {
        let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric())
            && name.contains(|c: char| c.is_ascii_lowercase());
        if is_camel { self.claim(name.into(), "") } else { self.variant(name) }
    }

    pub fn variant(&mut self, name: &str) -> Ident {
        self.claim(ascii(name).to_upper_camel_case(), "")
    }

    /// A constant or a static.
    pub fn constant(&mut self, name: &str) -> Ident {
        self.claim(ascii(name).to_shouty_snake_case(), "_")
    }

    /// Numbers a name that is taken, and makes legal one that is a keyword or starts with a digit.
    fn claim(&mut self, mut name: String, separator: &str) -> Ident {
        if name.is_empty() {
            name = "_0".into();
        } else if name.starts_with(|c: char| c.is_ascii_digit()) {
            name.insert(0, '_');
        } else if matches!(&*name, "self" | "Self" | "super" | "crate") {
            name.push('_');
        }
        if self.0.contains(&name) {
            let stem = if name.len() > 1 { name.trim_end_matches('_') } else { &name };
            let mut numbered = (2..).map(|n| format!("{stem}{separator}{n}"));
            name = numbered.find(|name| !self.0.contains(name)).unwrap_or_default();
        }
        let make = if is_keyword(&name) { Ident::new_raw } else { Ident::new };
        let ident = make(&name, Span::call_site());
        self.0.insert(name);
        ident
    }
}

/// The module that holds the dialect of this name, and the dialect's own struct.
pub fn module_name(dialect: &str) -> (String, String) {
    let mut names = Namespace::default();
    (names.snake(dialect).to_string(), names.variant(&format!("{dialect}_Dialect")).to_string())
}

pub fn snake(name: &str) -> String {
    ascii(name).to_snake_case()
}

/// A name that the generator itself chose.
pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// The identifier without its `r#`.
pub fn plain(ident: &Ident) -> String {
    ident.to_string().trim_start_matches("r#").to_owned()
}

fn ascii(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

fn is_keyword(name: &str) -> bool {
    const KEYWORDS: &[&str] = &[
        "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do",
        "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in",
        "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
        "return", "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe",
        "unsized", "use", "virtual", "where", "while", "yield",
    ];
    KEYWORDS.binary_search(&name).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_names_become_distinct_identifiers() {
        let names = Namespace::reserving(&["build"])
            .snakes(&["type", "self", "fooBar", "foo_bar", "2d", "gen", "build"]);
        let names: Vec<_> = names.iter().map(Ident::to_string).collect();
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
