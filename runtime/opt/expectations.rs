//! `--verify-diagnostics`: holds diagnostics against the `expected-*` comments of the input.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::text::Source;
use crate::{Diagnostic, Position, Severity};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"expected-(error|note|remark|warning)(-re)?\s*(?:@([+-][0-9]+|above|below|unknown))?\s*\{\{(.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// What was probably meant as one.
static ATTEMPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"expected-[\w-]+\s*(@[^{]*)?\{").expect("the pattern is valid"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    /// Every diagnostic must be expected.
    All,
    /// Further diagnostics are ignored.
    OnlyExpected,
}

struct Expectation<'s> {
    severity: Severity,
    /// The line that the diagnostic must be on, or `None` if it must have no place.
    line: Option<i64>,
    text: &'s str,
    pattern: Option<Regex>,
    /// Where the comment is.
    position: Position,
    met: bool,
}

impl Expectation<'_> {
    /// Whether this describes `diagnostic`, which is on its line.
    fn fits(&self, diagnostic: &Diagnostic) -> bool {
        let here = diagnostic.position().is_none_or(|position| position.file == self.position.file);
        let message = diagnostic.message();
        here && self
            .pattern
            .as_ref()
            .map_or_else(|| message.contains(self.text), |pattern| pattern.is_match(message))
    }
}

#[derive(Default)]
pub(super) struct Expectations<'s> {
    list: Vec<Expectation<'s>>,
    failures: Vec<Diagnostic>,
}

impl<'s> Expectations<'s> {
    pub fn of(source: Source<'s>) -> Self {
        let mut this = Self::default();
        // `@above` and `@below` skip other expectations, so that several can be stacked.
        let (mut above, mut below) = (0, Vec::<usize>::new());
        for (text, line) in source.text.lines().zip(source.first_line..) {
            let Some(comment) =
                text.contains("expected-").then(|| COMMENT.captures(text)).flatten()
            else {
                if let Some(start) =
                    text.contains("expected-").then(|| ATTEMPT.find(text)).flatten()
                {
                    let message = "this checks nothing: write it as 'expected-error @+1 {{text}}', last on its line";
                    let place = position(source, line, &text[..start.start()]);
                    this.failures.push(Diagnostic::at(
                        Severity::Warning,
                        Some(place),
                        message.into(),
                    ));
                }
                above = line.into();
                below.drain(..).for_each(|index| this.list[index].line = Some(above));
                continue;
            };
            let part = |index| comment.get(index).map_or("", |part| part.as_str());
            let before = &text[..comment.get(0).map_or(0, |whole| whole.start())];
            let position = position(source, line, before);
            let pattern = match (part(2) == "-re").then(|| pattern(part(4))).transpose() {
                Ok(pattern) => pattern,
                Err(message) => {
                    this.fail(Some(position), message);
                    continue;
                }
            };
            let severity = match part(1) {
                "error" => Severity::Error,
                "warning" => Severity::Warning,
                "remark" => Severity::Remark,
                _ => Severity::Note,
            };
            let line = match part(3) {
                "" => Some(line.into()),
                "unknown" => None,
                "above" => Some(above),
                "below" => {
                    below.push(this.list.len());
                    Some(i64::from(line) + 1)
                }
                offset => Some(offset.parse().unwrap_or(i64::MAX).saturating_add(line.into())),
            };
            this.list.push(Expectation {
                severity,
                line,
                text: part(4),
                pattern,
                position,
                met: false,
            });
        }
        this
    }

    /// An error for each difference between the expected diagnostics and those `found`, and a warning for each comment
    /// that could not be read.
    pub fn compare<'d>(
        mut self,
        found: impl Iterator<Item = &'d Diagnostic>,
        strictness: Strictness,
    ) -> Vec<Diagnostic> {
        self.list.sort_by_key(|expected| expected.line);
        for diagnostic in
            found.flat_map(|diagnostic| std::iter::once(diagnostic).chain(diagnostic.notes()))
        {
            let severity = diagnostic.severity();
            let line = diagnostic.position().map(|position| position.line.into());
            let first = self.list.partition_point(|expected| expected.line < line);
            let on_line =
                self.list[first..].iter_mut().take_while(|expected| expected.line == line);
            let fitting = on_line.filter(|expected| expected.fits(diagnostic));
            match fitting.min_by_key(|expected| (expected.severity != severity, expected.met)) {
                Some(expected) if expected.severity == severity => expected.met = true,
                _ if strictness == Strictness::OnlyExpected => {}
                Some(expected) => {
                    let message = format!(
                        "'{severity}' diagnostic emitted when expecting a '{}'",
                        expected.severity
                    );
                    let position = expected.position.clone();
                    self.fail(Some(position), message);
                }
                None => self.fail(
                    diagnostic.position().cloned(),
                    format!("unexpected {severity}: {}", diagnostic.message()),
                ),
            }
        }
        for Expectation { severity, text, position, met, .. } in std::mem::take(&mut self.list) {
            if !met {
                self.fail(
                    Some(position),
                    format!("expected {severity} \"{text}\" was not produced"),
                );
            }
        }
        self.failures
    }

    fn fail(&mut self, position: Option<Position>, message: String) {
        self.failures.push(Diagnostic::at(Severity::Error, position, message));
    }
}

/// The place that follows `before` on its line.
fn position(source: Source<'_>, line: u32, before: &str) -> Position {
    Position::new(source.name, line, (before.chars().count() + 1).try_into().unwrap_or(u32::MAX))
}

/// In the text of `expected-error-re`, what is between `{{` and `}}` is a regular expression, and the rest is literal.
fn pattern(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::from("(?s)");
    while let Some((literal, rest)) = text.split_once("{{") {
        let (expression, rest) =
            rest.split_once("}}").ok_or("found start of regex with no end '}}'")?;
        Regex::new(expression).map_err(|error| format!("invalid regex: {error}"))?;
        pattern += &format!("{}(?:{expression})", regex_lite::escape(literal));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
        .map_err(|error| format!("invalid regex: {error}"))
}
