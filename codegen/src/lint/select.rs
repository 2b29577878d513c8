//! Decides which findings the user sees, how severe they are, and where they point.

use opgen_tablegen::{Diagnostic, RecordId, Severity, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::levels::WARNINGS;
use super::{Finding, Level, Levels, Lint};
use crate::ods::{Def, DialectId, Model};
use crate::report::{Entry, Report};

/// Which definitions the user has asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Those of the root file. Errors count in included files too, unless they are in another dialect.
    RootFile,
    /// Those of every file.
    AllFiles,
    /// As [`Scope::RootFile`], for generating this dialect. A fatal lint is then an error at any level.
    Generate(DialectId),
}

/// Adds to `report` the findings that `levels` and `scope` let through, in the order of the source.
/// `own_files` are the positions of the files that count as the root.
pub(crate) fn select(
    findings: Vec<Finding<'_>>,
    model: &Model,
    levels: &Levels,
    scope: Scope,
    own_files: &[usize],
    report: &mut Report<'_>,
) {
    let sources = report.sources;
    let is_in_root = |def: &Def| own_files.contains(&sources.file_index(origin(def)));
    let ops = model.ops.iter().map(|op| (&op.def, op.dialect));
    let data_defs = model.data_defs.iter().map(|data| (&data.def, data.dialect));
    let dialects = model.dialects.iter().enumerate().map(|(i, own)| (&own.def, DialectId(i)));
    let owned = ops.chain(data_defs).chain(dialects);
    let owners: FxHashMap<RecordId, DialectId> =
        owned.clone().map(|(def, own)| (def.id, own)).collect();
    let asked: FxHashSet<DialectId> = match scope {
        Scope::Generate(dialect) => [dialect].into_iter().collect(),
        _ => owned.filter(|(def, _)| is_in_root(def)).map(|(_, own)| own).collect(),
    };

    let mut shown = Vec::new();
    for finding in findings {
        let Finding { lint, def, .. } = finding;
        let owner = owners.get(&def.id);
        // A file that only includes others asks about all their dialects.
        let is_asked = owner.is_none_or(|owner| asked.is_empty() || asked.contains(owner));
        let stops_generation = matches!(scope, Scope::Generate(_))
            && lint.is_fatal()
            // The attributes and types of other dialects may be generated along with this one.
            && (is_asked || model.data_defs.iter().any(|data| data.def.id == def.id));
        let is_allowed =
            allows(def, lint) || owner.is_some_and(|&own| allows(&model[own].def, lint));
        let severity = match levels.of(lint) {
            _ if stops_generation => Severity::Error,
            _ if is_allowed => continue,
            Level::Allow => continue,
            Level::Warn => Severity::Warning,
            Level::Deny => Severity::Error,
        };
        let is_refusal = severity == Severity::Error && lint.default_level() == Level::Deny;
        if scope == Scope::AllFiles || is_in_root(def) || stops_generation || is_asked && is_refusal
        {
            shown.push((finding, severity));
        } else if is_asked && owner.is_some() && !sources.file(def.span).is_embedded() {
            report.hidden += 1;
        }
    }
    report.entries.extend(merge(shown, model, sources));
}

fn allows(def: &Def, lint: Lint) -> bool {
    def.allowed_lints.iter().any(|name| {
        Lint::named(name) == Some(lint) || *name == WARNINGS && lint.default_level() == Level::Warn
    })
}

/// The place where the user asked for `def`: its outermost `defm`, or else itself.
fn origin(def: &Def) -> Span {
    def.instantiations.last().copied().unwrap_or(def.span)
}

/// Sorts the findings, and makes one of those that several defs inherit from the same text.
fn merge(findings: Vec<(Finding<'_>, Severity)>, model: &Model, sources: &Sources) -> Vec<Entry> {
    let mut placed: Vec<_> = findings
        .into_iter()
        .map(|(Finding { lint, def, mut diagnostic }, severity)| {
            diagnostic.severity = severity;
            (lint, def, place(diagnostic, def, model, sources))
        })
        .collect();
    placed.sort_by(|(a_lint, a_def, a), (b_lint, b_def, b)| {
        (a.span, a_lint, &a.message, origin(a_def)).cmp(&(
            b.span,
            b_lint,
            &b.message,
            origin(b_def),
        ))
    });

    placed
        .chunk_by(|(a_lint, _, a), (b_lint, _, b)| {
            (a.span, a_lint, &a.message) == (b.span, b_lint, &b.message)
        })
        .map(|same| {
            let (lint, first, mut diagnostic) = same[0].clone();
            let mut others: Vec<&str> = same.iter().map(|(_, def, _)| &*def.name).collect();
            others.dedup();
            others.retain(|name| *name != first.name);
            let also = match others[..] {
                [] => None,
                [other] => Some(format!("the same holds for `{other}`")),
                [other, ref rest @ ..] => {
                    Some(format!("the same holds for `{other}` and {} more", rest.len()))
                }
            };
            if let Some(also) = also {
                diagnostic = diagnostic.with_note(None, also);
            }
            Entry { lint: Some(lint.name()), diagnostic }
        })
        .collect()
}

/// Makes `diagnostic` point into the file that has `def`, and says how the mistake got there.
fn place(mut diagnostic: Diagnostic, def: &Def, model: &Model, sources: &Sources) -> Diagnostic {
    let origin = origin(def);
    let Some(span) = diagnostic.span else {
        diagnostic.span = Some(origin);
        return diagnostic;
    };
    let name = if def.is_anonymous { "this record".to_owned() } else { format!("`{}`", def.name) };
    // What mends an inherited mistake may be wrong for the others that inherit the text.
    if let Some(fix) = diagnostic.fix.as_mut().filter(|fix| fix.is_safe) {
        fix.is_safe = def.span <= fix.span && is_in_plain_format(fix.span, sources) == Some(true);
    }
    if span < def.span && is_in_other_def(span, model) {
        diagnostic.span = Some(origin);
        diagnostic.with_fix(None)
    } else if !std::ptr::eq(sources.file(span), sources.file(origin)) {
        diagnostic.span = Some(origin);
        diagnostic.with_note(span, format!("{name} inherits it from here"))
    } else if span < origin && sources.locate(span).line < sources.locate(origin).line {
        // TableGen reads in one pass, so what a record inherits was written before it.
        diagnostic.with_note(origin, format!("{name} inherits it"))
    } else {
        diagnostic
    }
}

/// Whether `span` is in a string that is all of a `let assemblyFormat`, in a file where no def reads
/// that field of another. A piece of a computed format may serve others too.
fn is_in_plain_format(span: Span, sources: &Sources) -> Option<bool> {
    let at = sources.locate(span);
    let (before, after) = at.file.text().split_at(at.range.start);
    let value = before.rsplit_once("assemblyFormat")?.1.trim_start().strip_prefix('=')?;
    let mut quotes = [("[{", "}]"), ("\"", "\"")].into_iter();
    let (start, close) =
        quotes.find_map(|(open, close)| Some((value.trim_start().strip_prefix(open)?, close)))?;
    let is_whole =
        !start.contains(close) && after.split_once(close)?.1.trim_start().starts_with(';');
    Some(is_whole && !at.file.text().contains(".assemblyFormat"))
}

/// Equal anonymous records are one record, so a span in one may lie in an earlier def that is not at fault.
fn is_in_other_def(span: Span, model: &Model) -> bool {
    let defs =
        model.ops.iter().map(|op| &op.def).chain(model.data_defs.iter().map(|data| &data.def));
    let last_def = defs.map(|def| def.span).filter(|&start| start < span).max();
    last_def > model.class_spans.iter().copied().filter(|&start| start < span).max()
}
