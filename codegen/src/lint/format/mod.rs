//! Formats that cannot read their own output.
//!
//! A format is lowered to a small [`grammar`], in which one [`analysis`] compares what the parser looks
//! for with what the printer may write next. Ops, attributes and types differ only in their elements and
//! in what can follow their end.

mod analysis;
mod cases;
mod coverage;
mod data_grammar;
mod example;
mod facts;
mod grammar;
mod op_grammar;
mod spelling;
mod to_grammar;
mod token;
mod values;

use analysis::{Analysis, MAX_OPEN, Problem};
use example::example;
use facts::Facts;
use grammar::{Name, Node, Origin, Peek, State, Text};
use to_grammar::{Lowering, Owner};
use token::Token;
use values::Shapes;

use super::{Findings, Lint};
use crate::ods::cpp::Translator;
use crate::ods::{Def, Model, Op, Span};

pub(super) fn check<'m>(
    model: &'m Model,
    translator: &Translator<'_>,
    findings: &mut Findings<'m>,
) {
    let cases: Vec<_> = model.enums.iter().map(cases::Cases::of).collect();
    let shapes = Shapes::new(model, translator, &cases);
    let default_dialects: Vec<&str> =
        model.ops.iter().filter_map(|op| op.default_dialect.as_deref()).collect();
    model.dialects.iter().for_each(|dialect| spelling::check_dialect(dialect, findings));
    model.enums.iter().for_each(|enumeration| spelling::check_enum(enumeration, findings));
    for op in &model.ops {
        let Some(format) = op.syntax.format() else { continue };
        let nodes = Lowering::op(&shapes, op, format);
        let after = after_op(model, op, &default_dialects);
        report(&op.def, &op.name, &nodes, |_| &after, findings);
        coverage::check_properties(op, format, findings);
        coverage::check_groups(Owner::Op(op), &op.def, &format.elements, findings);
        spelling::check_op(op, format, findings);
    }
    for def in &model.data_defs {
        spelling::check_data(model, def, findings);
        let Some(format) = def.syntax.format() else { continue };
        let nodes = Lowering::data(&shapes, def, format);
        let after = after_data(def.def.span);
        // Text in any other form than `name` or `name<...>` is wrapped: `!dialect<name 1, 2>`.
        let after = |facts: &Facts| match example("", &nodes, facts, None) {
            body if body.is_empty() || body.starts_with('<') && body.ends_with('>') => &after[..],
            _ => &after[after.len() - 1..],
        };
        report(&def.def, &shapes.prefix(def), &nodes, after, findings);
        coverage::check_groups(Owner::Data(def), &def.def, &format.elements, findings);
    }
}

/// What can come after the text of `op`.
fn after_op<'m>(model: &'m Model, op: &Op, default_dialects: &[&str]) -> Vec<Text<'m>> {
    let text = |words, starts: &[Token<'m>], example: &str| Text {
        origin: Origin { span: op.def.span, name: Name::Outside(words) },
        starts: starts.to_vec(),
        example: example.into(),
    };
    let mut after = Vec::new();
    if op.has_trait("IsTerminator") {
        after.push(text("the label of the next block", &[Token::Block], "^next:"));
        after.push(text("the end of the region", &[Token::Literal("}")], "}"));
    } else {
        after.push(text("the result of the next op", &[Token::Value], "%next = ..."));
        // An op's name has a dot, unless it is in quotes or its dialect is the default.
        let mut names = vec![Token::String];
        if default_dialects.contains(&&*model[op.dialect].name) {
            names.extend(model.ops_of(op.dialect).map(|(_, next)| Token::Literal(&next.mnemonic)));
        }
        after.push(text("the name of the next op", &names, "\"next.op\"() ..."));
    }
    after.push(text("the op's location", &[Token::Literal("loc")], "loc(unknown)"));
    after
}

/// The punctuation that follows attributes and types in MLIR's own syntax. The last is `>`.
fn after_data(span: Span) -> [Text<'static>; 7] {
    [",", ":", "->", ")", "]", "}", ">"].map(|mark| Text {
        origin: Origin { span, name: Name::Literal(mark.into()) },
        starts: vec![Token::Literal(mark)],
        example: mark.into(),
    })
}

/// Reports the first problem of each element. `after` gives what can follow the format.
fn report<'m, 'g, 't: 'g>(
    def: &'m Def,
    prefix: &str,
    nodes: &'g [Node<'t>],
    after: impl Fn(&Facts) -> &'g [Text<'t>],
    findings: &mut Findings<'m>,
) {
    let Analysis { mut problems, open, abandoned, .. } = Analysis::of(nodes);
    if let Some(Peek { origin, .. }) = abandoned {
        let message = format!(
            "what follows {} is not checked: there are more than {MAX_OPEN} ways to print nothing",
            origin.name
        );
        findings
            .add(Lint::AmbiguousFormat, def, origin.span, message)
            .help("break up the run of optional elements with a literal that is always printed");
    }
    let inner = problems.len();
    for open in open {
        problems.extend(after(&open.facts).iter().find_map(|next| open.clone().meet(next)));
    }

    let mut reported = Vec::new();
    for (position, problem) in problems.iter().enumerate() {
        let mut fix = None;
        let key = match problem {
            // The model has found the few clashes that `mlir-tblgen` refuses, but cannot show their text.
            Problem::Misread { peek, next, .. }
                if let Some(clash) =
                    findings.withdraw_at(Lint::FormatClash, def, next.origin.span) =>
            {
                fix = clash.diagnostic.fix;
                reported.push((lint_of(peek.state), peek.origin.span));
                (Lint::FormatClash, peek.origin.span)
            }
            Problem::Misread { peek, .. } => (lint_of(peek.state), peek.origin.span),
            Problem::Defect { defect, .. } => (defect.lint, defect.span),
        };
        if reported.contains(&key) {
            continue;
        }
        reported.push(key);
        let (lint, span) = key;
        match *problem {
            Problem::Defect { defect, ref facts } => {
                let text = example(prefix, nodes, facts, None);
                let message = format!("`{text}` cannot be read back: {}", defect.cause);
                findings.add(lint, def, span, message).help(&defect.help);
            }
            Problem::Misread { peek, next, token, ref facts } => {
                let is_outside = position >= inner;
                let mut text = format!("`{}`", example(prefix, nodes, facts, Some((next, token))));
                if is_outside {
                    let following = if token == next.starts[0] {
                        next.example.clone()
                    } else {
                        token.example()
                    };
                    text += &format!(" before `{following}`");
                }
                let (cause, help) = explain(peek, next);
                let finding = findings.add(lint, def, span, format!("{text} is misread: {cause}"));
                finding.diagnostic.fix = fix;
                finding.help(help);
                if !is_outside && peek.state != State::Present && next.origin.span != span {
                    finding.note(next.origin.span, format!("{} can come next", next.origin.name));
                }
            }
        }
    }
}

fn lint_of(state: State) -> Lint {
    match state {
        State::Absent | State::Finished => Lint::AmbiguousFormat,
        State::Unspaced | State::Present => Lint::UnreadableFormat,
    }
}

/// Why the parser goes wrong, and how to mend the format.
fn explain(peek: &Peek<'_>, next: &Text<'_>) -> (String, String) {
    let (this, that) = (&peek.origin.name, &next.origin.name);
    let following = if matches!(that, Name::Literal(_)) {
        format!("{that} that follows")
    } else {
        that.to_string()
    };
    let cause = match peek.state {
        State::Absent => format!("{this} is absent, and the parser takes {following} for it"),
        State::Finished => format!("the parser takes {following} for more of {this}"),
        State::Unspaced => format!("{this} and {following} run together into one word"),
        State::Present if next.origin.span == peek.origin.span => {
            format!("the parser does not know {this} by this token, and so skips its group")
        }
        State::Present => format!("the parser skips the group unless it starts with {this}"),
    };
    let help = match (peek.state, this, that) {
        (State::Unspaced, ..) => "keep the space between them".into(),
        (State::Present, ..) => "start the group with a keyword".into(),
        (State::Absent, Name::AttrDict, _) => "use `attr-dict-with-keyword`".into(),
        (State::Absent, Name::Group(_), _) => {
            "start the group with a keyword that nothing after it starts with".into()
        }
        (State::Absent, _, Name::AttrDict) => {
            format!(
                "use `attr-dict-with-keyword`, or put {this} in a group that starts with a keyword"
            )
        }
        (State::Absent, ..) => {
            format!("put {this} between brackets, or in a group that starts with a keyword")
        }
        (State::Finished, _, Name::Separator) => {
            format!(
                "make {this} the last parameter, or spell the parameters out with brackets around it"
            )
        }
        (State::Finished, ..) => {
            format!("put {this} between brackets, or follow it with another keyword")
        }
    };
    (cause, help)
}
