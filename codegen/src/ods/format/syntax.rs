//! Parses a format into a tree in which nothing is resolved yet.

use opgen_tablegen::Diagnostic;
use opgen_tablegen::tooling::Fix;
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use crate::ods::{Span, Text};

#[derive(pest_derive::Parser)]
#[grammar = "ods/format/grammar.pest"]
struct Grammar;

/// Keeps the recursive parser and readers within their stack.
const MAX_NESTING: usize = 32;

const ENUM_HELP: &str = "help: write the variable alone. It prints as the bare case, unless its \
                         attribute has an `assemblyFormat` that says otherwise";

const DIRECTIVES: [&str; 15] = [
    "attr-dict",
    "attr-dict-with-keyword",
    "custom",
    "functional-type",
    "oilist",
    "operands",
    "params",
    "prop-dict",
    "qualified",
    "ref",
    "regions",
    "results",
    "struct",
    "successors",
    "type",
];

pub(super) struct Node<'s> {
    pub span: Span,
    pub kind: NodeKind<'s>,
    /// The `^` after it.
    pub anchor: Option<Span>,
}

pub(super) enum NodeKind<'s> {
    /// What is between the backquotes.
    Literal(&'s str),
    /// What is between the quotes, still escaped.
    String(&'s str),
    /// Without its `$`.
    Variable(&'s str),
    /// A directive that takes no arguments.
    Word(&'s str),
    /// A directive with its arguments.
    Call(&'s str, Vec<Node<'s>>),
    Custom(Text, Vec<Node<'s>>),
    Group {
        then: Vec<Node<'s>>,
        otherwise: Vec<Node<'s>>,
    },
    /// Each clause starts with a literal.
    OiList(Vec<Vec<Node<'s>>>),
}

impl Node<'_> {
    /// What a message calls it.
    pub fn describe(&self) -> String {
        match &self.kind {
            NodeKind::Literal(_) => "a literal".to_owned(),
            NodeKind::String(_) => "a string".to_owned(),
            NodeKind::Variable(name) => format!("`${name}`"),
            NodeKind::Word(name) | NodeKind::Call(name, _) => format!("`{name}`"),
            NodeKind::Custom(..) => "`custom`".to_owned(),
            NodeKind::Group { .. } => "an optional group".to_owned(),
            NodeKind::OiList(_) => "`oilist`".to_owned(),
        }
    }
}

/// The text of a format, and the place to blame for a part of it that no literal holds.
#[derive(Clone, Copy)]
pub(super) struct Source<'s> {
    pub text: opgen_tablegen::Text<'s>,
    pub fallback: Span,
}

impl<'s> Source<'s> {
    pub fn parse(self) -> Result<Vec<Node<'s>>, Diagnostic> {
        self.check_nesting()?;
        let pairs = Grammar::parse(Rule::format, self.text.as_str())
            .map_err(|error| self.explain(&error))?;
        Ok(pairs.flat_map(|format| self.nodes(format)).collect())
    }

    fn span(self, start: usize, end: usize) -> Span {
        self.text.span_of(start..end).unwrap_or(self.fallback)
    }

    fn span_of(self, pair: &Pair<'s, Rule>) -> Span {
        self.span(pair.as_span().start(), pair.as_span().end())
    }

    /// The elements directly inside `parent`.
    fn nodes(self, parent: Pair<'s, Rule>) -> Vec<Node<'s>> {
        let mut nodes: Vec<Node<'s>> = Vec::new();
        for pair in parent.into_inner() {
            let (text, whole) = (pair.as_str(), pair.as_span());
            let children =
                |rule| pair.clone().into_inner().filter(move |child| child.as_rule() == rule);
            let kind = match pair.as_rule() {
                Rule::literal => NodeKind::Literal(&text[1..text.len() - 1]),
                Rule::string => NodeKind::String(&text[1..text.len() - 1]),
                Rule::variable => NodeKind::Variable(&text[1..]),
                Rule::word => NodeKind::Word(text),
                Rule::call => {
                    let callee = children(Rule::callee).next().map_or("", |callee| callee.as_str());
                    NodeKind::Call(callee, self.nodes(pair))
                }
                Rule::custom => {
                    let name = children(Rule::name).next().expect("the grammar requires a name");
                    NodeKind::Custom(
                        Text::new(name.as_str(), self.span_of(&name)),
                        self.nodes(pair),
                    )
                }
                Rule::group => {
                    let mut branches = children(Rule::branch).map(|branch| self.nodes(branch));
                    let then = branches.next().unwrap_or_default();
                    NodeKind::Group { then, otherwise: branches.next().unwrap_or_default() }
                }
                Rule::oilist => NodeKind::OiList(
                    children(Rule::clause).map(|clause| self.nodes(clause)).collect(),
                ),
                Rule::caret => {
                    nodes.last_mut().expect("the grammar puts `^` after an element").anchor =
                        Some(self.span_of(&pair));
                    continue;
                }
                _ => continue,
            };
            nodes.push(Node { span: self.span(whole.start(), whole.end()), kind, anchor: None });
        }
        nodes
    }

    fn check_nesting(self) -> Result<(), Diagnostic> {
        let (mut depth, mut quote, mut escaped) = (0, None, false);
        for (at, byte) in self.text.as_str().bytes().enumerate() {
            match (quote, byte) {
                _ if escaped => escaped = false,
                (Some(b'"'), b'\\') => escaped = true,
                (Some(closer), _) if closer == byte => quote = None,
                (None, b'`' | b'"') => quote = Some(byte),
                (None, b'(') if depth == MAX_NESTING => {
                    let message =
                        format!("the format is nested more than {MAX_NESTING} levels deep");
                    return Err(Diagnostic::error(self.span(at, at + 1), message));
                }
                (None, b'(') => depth += 1,
                (None, b')') => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        Ok(())
    }

    /// Puts a parse error in the terms of the format's author.
    fn explain(self, error: &pest::error::Error<Rule>) -> Diagnostic {
        let text = self.text.as_str();
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let rest = text[at..].trim_ascii_start();
        let at = text.len() - rest.len();
        let rules = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => &positives[..],
            ErrorVariant::CustomError { .. } => &[],
        };
        let expected = expectation(rules);
        let wants_element = expected.contains("element");

        let Some(first) = rest.chars().next() else {
            let end = text.trim_ascii_end().len();
            let span = self.span(text.floor_char_boundary(end.saturating_sub(1)), end);
            return Diagnostic::error(
                span,
                format!("the format ends where {expected} should follow"),
            );
        };
        let word = rest
            .split(|c: char| !c.is_ascii_alphanumeric() && !"_-$".contains(c))
            .next()
            .unwrap_or("");
        let found = if word.is_empty() { &rest[..first.len_utf8()] } else { word };
        let error = |message| Diagnostic::error(self.span(at, at + found.len()), message);
        let quoted = |is_safe| Fix {
            is_safe,
            ..Fix::guess(self.span(at, at + found.len()), found, format!("`{found}`"))
        };
        match first {
            '`' | '"' if !rest[1..].contains(first) => error(format!(
                "this {} is never closed",
                if first == '`' { "literal" } else { "string" }
            )),
            '`' => error(format!("expected {expected}, found a literal")),
            '$' if wants_element => error("expected a name after `$`".to_owned()),
            _ if wants_element
                && word == "enum"
                && rest[4..].trim_ascii_start().starts_with('(') =>
            {
                error("the directive `enum` came after LLVM 22, whose ODS opgen reads".to_owned())
                    .with_note(None, ENUM_HELP)
            }
            _ if wants_element && first.is_ascii_alphabetic() => {
                let help = "help: a keyword goes in backquotes, and a variable starts with `$`";
                let unknown = error(format!("unknown directive `{word}`"));
                match unknown.with_suggestion(word, "", DIRECTIVES) {
                    unknown if unknown.fix.is_some() => unknown,
                    unknown => unknown.with_note(None, help).with_fix(quoted(false)),
                }
            }
            '^' => error(format!("expected {expected}, found `^`"))
                .with_note(None, "help: `^` marks one element directly inside an optional group"),
            _ if wants_element && ":,=<>[]{}+*".contains(first) => {
                // Otherwise it may be half of `==`, or a slip for `|` or for the `(` of a group.
                let has_one_remedy = match first {
                    '=' => !rest[1..].starts_with(['=', '<', '>']),
                    ',' => !rules.contains(&Rule::pipe),
                    '[' | ']' => !text.contains("^]") && !text.contains("]?"),
                    _ => false,
                };
                error(format!("expected {expected}, found `{found}`"))
                    .with_note(
                        None,
                        "help: punctuation that the text should have goes in backquotes",
                    )
                    .with_fix(quoted(has_one_remedy))
            }
            _ => error(format!("expected {expected}, found `{found}`")),
        }
    }
}

/// Lists what the parser would have taken: "an element or `)`".
fn expectation(rules: &[Rule]) -> String {
    let mut words = Vec::new();
    for rule in rules {
        let word = match rule {
            Rule::clause => "a keyword in backquotes",
            Rule::name => "the name of the directive",
            Rule::open => "`(`",
            Rule::close => "`)`",
            Rule::less => "`<`",
            Rule::greater => "`>`",
            Rule::comma => "`,`",
            Rule::pipe => "`|`",
            Rule::question => "`?`",
            // These are never what is missing.
            Rule::caret | Rule::colon | Rule::EOI => continue,
            Rule::literal if rules.len() == 1 => "a keyword in backquotes",
            _ => "an element",
        };
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words.join(" or ")
}
