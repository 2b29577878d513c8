//! What reading an op's format shares with reading an attribute's or a type's.

use opgen_tablegen::Diagnostic;
use opgen_tablegen::tooling::Fix;

use super::syntax::{Node, Source};
use super::{
    Custom, CustomArgument, CustomArgumentKind, Element, ElementKind, OptionalGroup, Whitespace,
};
use crate::ods::{Def, Finding, FindingKind, Span, Text};

/// Turns the nodes of a format into its elements.
pub(super) trait Reader<'a> {
    fn report(&mut self) -> &mut Report<'a>;

    fn element(&mut self, node: &Node<'_>) -> Option<ElementKind>;

    fn custom_argument(&mut self, node: &Node<'_>, is_ref: bool) -> Option<CustomArgument>;

    fn check_group(&mut self, span: Span, group: &OptionalGroup);

    fn elements(&mut self, nodes: &[Node<'_>]) -> Option<Vec<Element>> {
        read_all(nodes, |node| Some(Element { span: node.span, kind: self.element(node)? }))
    }

    fn custom(&mut self, name: &Text, arguments: &[Node<'_>]) -> Option<ElementKind> {
        let arguments = read_all(arguments, |argument| self.custom_argument(argument, false))?;
        Some(ElementKind::Custom(Custom { name: name.clone(), arguments }))
    }

    fn group(
        &mut self,
        span: Span,
        then: &[Node<'_>],
        otherwise: &[Node<'_>],
    ) -> Option<ElementKind> {
        let branches = (self.elements(then), self.elements(otherwise));
        let group = self.report().group(span, [then, otherwise], [branches.0?, branches.1?])?;
        self.check_group(span, &group);
        Some(ElementKind::Optional(group))
    }
}

/// Collects the findings about one format.
pub(super) struct Report<'a> {
    def: &'a Def,
    findings: &'a mut Vec<Finding>,
    /// The format as the model keeps it.
    pub source: Text,
    /// Its last character, if the definition itself has that.
    end: Option<Span>,
    /// Whether a finding has kept the format from having a meaning.
    pub is_refused: bool,
}

impl<'a> Report<'a> {
    /// Parses `text`. There are no nodes if it does not follow the grammar.
    pub fn start<'s>(
        text: opgen_tablegen::Text<'s>,
        def: &'a Def,
        findings: &'a mut Vec<Finding>,
    ) -> (Self, Vec<Node<'s>>) {
        let whole = text.as_str();
        let written = whole.len() - whole.trim_ascii_start().len()..whole.trim_ascii_end().len();
        let last = written.end.checked_sub(1).and_then(|last| text.span_of(last..last + 1));
        let span =
            Some(written).filter(|range| !range.is_empty()).and_then(|range| text.span_of(range));
        let mut report = Self {
            def,
            findings,
            source: Text::new(whole, span.unwrap_or(def.span)),
            end: last.filter(|&last| last > def.span),
            is_refused: false,
        };
        let nodes = Source { text, fallback: def.span }.parse().unwrap_or_else(|diagnostic| {
            report.add(FindingKind::FormatSyntax, diagnostic);
            Vec::new()
        });
        (report, nodes)
    }

    pub fn add(&mut self, kind: FindingKind, diagnostic: Diagnostic) {
        self.is_refused |= kind != FindingKind::FormatAmbiguity;
        self.findings.push(Finding { kind, def: self.def.clone(), diagnostic });
    }

    /// Adds a finding, and gives nothing for the element that it is about.
    pub fn refuse<T>(
        &mut self,
        kind: FindingKind,
        span: Span,
        message: impl Into<String>,
    ) -> Option<T> {
        self.add(kind, Diagnostic::error(span, message));
        None
    }

    /// The place for a finding about the whole format: the definition, if it inherits the format.
    pub fn whole(&self) -> Span {
        self.source.span.max(self.def.span)
    }

    /// The edit that puts `elements` at the end of the format.
    pub fn appending(&self, elements: &str, is_safe: bool) -> Option<Fix> {
        self.end.map(|end| Fix { is_safe, ..Fix::guess(end, "", format!(" {elements}")) })
    }

    /// `place` follows "cannot stand".
    pub fn misplaced<T>(&mut self, node: &Node<'_>, place: &str) -> Option<T> {
        self.refuse(
            FindingKind::FormatMisplacedElement,
            node.span,
            format!("{} cannot stand {place}", node.describe()),
        )
    }

    pub fn unknown_variable<'n>(
        &mut self,
        span: Span,
        name: &str,
        nouns: &str,
        known: impl Iterator<Item = &'n str>,
    ) {
        let diagnostic =
            Diagnostic::error(span, format!("`{}` has no {nouns} named `{name}`", self.def.name));
        self.add(FindingKind::FormatUnknownVariable, diagnostic.with_suggestion(name, "$", known));
    }

    pub fn bound_twice(&mut self, what: &str, span: Span, first: Span) {
        let diagnostic = Diagnostic::error(span, format!("{what} is already bound"))
            .with_note(first, "it is first bound here");
        self.add(FindingKind::FormatDuplicateBinding, diagnostic);
    }

    pub fn unbound_reference(&mut self, what: &str, span: Span) {
        let diagnostic =
            Diagnostic::error(span, format!("{what} must be bound before `ref` refers to it"));
        self.add(FindingKind::FormatUnboundReference, diagnostic);
    }

    /// The arguments of a directive that takes exactly `N`.
    pub fn arguments<'n, 's, const N: usize>(
        &mut self,
        node: &Node<'_>,
        arguments: &'n [Node<'s>],
    ) -> Option<&'n [Node<'s>; N]> {
        arguments.try_into().ok().or_else(|| {
            let wanted = if N == 1 { "one argument" } else { "two arguments" };
            let message =
                format!("{} takes {wanted}, but has {}", node.describe(), arguments.len());
            self.refuse(FindingKind::FormatSyntax, node.span, message)
        })
    }

    pub fn literal(&mut self, span: Span, text: &str) -> Option<ElementKind> {
        let is_keyword = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c));
        match text {
            "" => Some(ElementKind::Whitespace(Whitespace::None)),
            " " => Some(ElementKind::Whitespace(Whitespace::Space)),
            "\\n" => Some(ElementKind::Whitespace(Whitespace::Newline)),
            "\n" => {
                let diagnostic = Diagnostic::error(span, "a literal cannot hold a line break")
                    .with_note(None, r"help: write `\n`, which in a quoted string is `\\n`");
                self.add(FindingKind::FormatSyntax, diagnostic);
                None
            }
            _ if is_keyword || PUNCTUATION.contains(&text) => {
                Some(ElementKind::Literal(text.to_owned()))
            }
            _ => {
                let help = format!(
                    "help: a literal is one token: a keyword of letters, digits, `_`, `$` and `.`, or one of {}",
                    PUNCTUATION.join(" ")
                );
                let diagnostic = Diagnostic::error(
                    span,
                    format!("`{}` is not a valid literal", text.escape_debug()),
                );
                self.add(FindingKind::FormatSyntax, diagnostic.with_note(None, help));
                None
            }
        }
    }

    /// Makes a group of its branches, each given as written and as read.
    fn group(
        &mut self,
        span: Span,
        nodes: [&[Node<'_>]; 2],
        [then, otherwise]: [Vec<Element>; 2],
    ) -> Option<OptionalGroup> {
        const KIND: FindingKind = FindingKind::FormatOptionalGroup;
        let mut anchors = nodes.iter().zip([false, true]).flat_map(|(branch, is_inverted)| {
            branch
                .iter()
                .enumerate()
                .filter_map(move |(i, node)| Some((i, is_inverted, node.anchor?)))
        });
        let Some((anchor, is_inverted, caret)) = anchors.next() else {
            let diagnostic = Diagnostic::error(span, "this optional group has no anchor")
                .with_note(
                    None,
                    "help: put `^` after the element whose presence makes the group print",
                );
            self.add(KIND, diagnostic);
            return None;
        };
        if let Some((_, _, second)) = anchors.next() {
            let diagnostic =
                Diagnostic::error(second, "an optional group can have only one anchor");
            self.add(KIND, diagnostic.with_note(caret, "the first is here"));
            return None;
        }
        Some(OptionalGroup { then, otherwise, anchor, is_inverted })
    }

    /// Checks that the parser can tell from the start of a group whether the group is there.
    pub fn check_first_element(&mut self, span: Span, group: &OptionalGroup) {
        let first =
            group.then.iter().find(|element| !matches!(element.kind, ElementKind::Whitespace(_)));
        if !first.is_some_and(|first| {
            matches!(
                first.kind,
                ElementKind::Literal(_)
                    | ElementKind::Member { .. }
                    | ElementKind::Parameter { .. }
                    | ElementKind::Custom(_)
            )
        }) {
            let message = "an optional group must start with a literal, a variable or `custom`";
            self.add(
                FindingKind::FormatOptionalGroup,
                Diagnostic::error(first.map_or(span, |first| first.span), message),
            );
        }
    }
}

const PUNCTUATION: [&str; 17] =
    [":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "-", "*", "->", "..."];

/// A string argument of a `custom` directive.
pub(super) fn cpp_argument(escaped: &str, span: Span) -> CustomArgumentKind {
    let mut code = String::new();
    let mut chars = escaped.chars();
    while let Some(c) = chars.next() {
        code.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    CustomArgumentKind::Cpp(Text::new(&code, span))
}

/// Reads every node, also after one fails, so that each mistake is reported.
pub(super) fn read_all<N, T>(nodes: &[N], read: impl FnMut(&N) -> Option<T>) -> Option<Vec<T>> {
    let items: Vec<T> = nodes.iter().filter_map(read).collect();
    (items.len() == nodes.len()).then_some(items)
}
