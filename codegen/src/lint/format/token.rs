//! The tokens of MLIR text, as finely as a parser tells them apart before it commits to an element.

use super::cases::Cases;

/// A token, or a class of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'m> {
    /// This keyword or punctuation.
    Literal(&'m str),
    /// Any case of an enum.
    Cases(&'m Cases<'m>),
    /// Any keyword. Parsers look for it; printers write a particular one.
    Keyword,
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name`
    Symbol,
    /// `#name`
    Hash,
    String,
    Integer,
    Float,
    /// The name of a builtin type, or `!name`.
    Type,
    /// The start of an attribute of which nothing more is known.
    Attribute,
}

/// What makes MLIR's parser go on with an optional type.
pub(super) const TYPE: &[Token<'_>] = &[Token::Type, Token::Literal("(")];

/// What makes it go on with an optional attribute. `array`, `distinct` and `strided` do not.
pub(super) const ATTRIBUTE: &[Token<'_>] = &[
    Token::Integer,
    Token::Float,
    Token::String,
    Token::Symbol,
    Token::Hash,
    Token::Type,
    Token::Attribute,
    Token::Literal("("),
    Token::Literal("["),
    Token::Literal("{"),
    Token::Literal("true"),
    Token::Literal("false"),
    Token::Literal("unit"),
    Token::Literal("loc"),
    Token::Literal("dense"),
    Token::Literal("dense_resource"),
    Token::Literal("sparse"),
    Token::Literal("affine_map"),
    Token::Literal("affine_set"),
];

/// What makes it go on with an optional integer.
pub(super) const INTEGER: &[Token<'_>] =
    &[Token::Integer, Token::Literal("true"), Token::Literal("false")];

impl Token<'_> {
    /// Whether a parser that looks for `self` takes `printed`, which is one token, for it.
    pub(super) fn accepts(self, printed: Token<'_>) -> bool {
        match (self, printed) {
            (Token::Cases(cases), _) => cases.accept(printed),
            (Token::Literal(wanted), Token::Literal(text)) => wanted == text,
            (Token::Keyword, Token::Literal(text)) => is_keyword(text),
            (Token::Type, Token::Literal(text)) => is_type_name(text),
            (Token::Keyword, Token::Type)
            | (Token::Integer | Token::Float, Token::Literal("-")) => true,
            _ => self == printed,
        }
    }

    /// Some text that starts with this token.
    pub(super) fn example(self) -> String {
        let text = match self {
            Token::Literal("(") => "() -> ()",
            Token::Literal("[") => "[1]",
            Token::Literal("{") => "{key = 1}",
            Token::Literal("<") => "<...>",
            Token::Literal(name @ ("dense" | "array" | "affine_map")) => {
                return format!("{name}<...>");
            }
            Token::Literal(text) => text,
            Token::Cases(_) | Token::Keyword => "word",
            Token::Value => "%0",
            Token::Block => "^bb1",
            Token::Symbol => "@name",
            Token::Hash | Token::Attribute => "#attr",
            Token::String => "\"text\"",
            Token::Integer => "1",
            Token::Float => "1.0",
            Token::Type => "i32",
        };
        text.to_owned()
    }
}

/// Whether `text` may go on an identifier that has begun.
pub(super) fn is_identifier_tail(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.'))
}

pub(super) fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && is_identifier_tail(text)
}

fn is_type_name(keyword: &str) -> bool {
    let width = ["i", "si", "ui"].iter().find_map(|prefix| keyword.strip_prefix(prefix));
    width.is_some_and(|width| width.parse::<u32>().is_ok())
        || matches!(
            keyword,
            "index" | "none" | "complex" | "tuple" | "vector" | "tensor" | "memref"
        )
        || matches!(keyword, "bf16" | "f16" | "tf32" | "f32" | "f64" | "f80" | "f128")
}
