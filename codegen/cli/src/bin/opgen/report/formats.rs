//! Findings for programs to read: JSON, SARIF, and GitHub's annotations.

use std::collections::BTreeSet;

use opgen_codegen::__cli::Lint;
use opgen_tablegen::Severity;
use serde_json::{Value, json};

use super::Verdict;
use super::finding::{Finding, Place};
use crate::project::{identity, shown};
use crate::uri;

pub fn json(finding: &Finding) -> Value {
    let span = |place: &Option<Place>| {
        place.as_ref().map(|Place { path, start, end, .. }| {
            json!({
                "file": path.to_string_lossy(),
                "line": start.0,
                "column": start.1,
                "end_line": end.0,
                "end_column": end.1,
            })
        })
    };
    let notes = (finding.notes.iter()).map(
        |note| json!({ "level": note.level, "message": note.message, "span": span(&note.place) }),
    );
    json!({
        "level": finding.severity.as_str(),
        "lint": finding.lint,
        "message": finding.message,
        "span": span(&finding.place),
        "notes": notes.collect::<Value>(),
        "rendered": finding.human,
    })
}

/// A workflow command of GitHub Actions, on one line.
pub fn github(finding: &Finding) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let command =
        if finding.severity == Severity::Note { "notice" } else { finding.severity.as_str() };
    let mut properties = format!("title={}", rule(finding));
    if let Some(Place { path, start, end, .. }) =
        finding.place.as_ref().filter(|it| !it.is_embedded)
    {
        let file = data(&shown(&identity(path)).to_string_lossy());
        let file = file.replace(':', "%3A").replace(',', "%2C");
        properties += &format!(",file={file},line={},endLine={}", start.0, end.0);
        // GitHub takes columns only within one line, and counts the last one in.
        if start.0 == end.0 {
            properties += &format!(",col={},endColumn={}", start.1, start.1.max(end.1 - 1));
        }
    }
    format!("::{command} {properties}::{}", data(&with_notes(finding)))
}

/// A log of SARIF 2.1.0.
pub fn sarif(findings: &[Finding]) -> Value {
    let rules: BTreeSet<_> = findings.iter().map(rule).collect();
    let rules = rules.into_iter().map(|id| {
        let verdict = Verdict::ALL.map(Verdict::describe).into_iter().find(|it| it.0 == id);
        let about = verdict.map_or("TableGen cannot read this.", |(_, about)| about);
        let about = Lint::named(id).map_or(about.to_owned(), Lint::explanation);
        let text = about.replace('\n', " ");
        json!({ "id": id, "fullDescription": { "text": text }, "help": { "text": text } })
    });
    let driver = json!({ "name": "opgen", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>() });
    let results: Value = findings.iter().map(sarif_result).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": results }],
    })
}

fn sarif_result(finding: &Finding) -> Value {
    let artifact = |place: &Place| json!({ "uri": uri::from_path(&shown(&identity(&place.path))) });
    let region = |Place { start, end, .. }: &Place| json!({ "startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1 });
    let physical =
        |place: &Place| json!({ "artifactLocation": artifact(place), "region": region(place) });
    let on_disk = |place: &Option<Place>| place.as_ref().filter(|it| !it.is_embedded).map(physical);
    let location = on_disk(&finding.place).map(|place| json!({ "physicalLocation": place }));
    let related = (0..).zip(&finding.notes).filter_map(|(id, note)| {
        let place = on_disk(&note.place)?;
        Some(json!({ "id": id, "physicalLocation": place, "message": { "text": note.message } }))
    });
    let fixes = finding.fix.iter().map(|(place, edit)| {
        let replacement = json!({ "deletedRegion": region(place), "insertedContent": { "text": edit.new } });
        json!({
            "description": { "text": edit.title() },
            "artifactChanges": [{ "artifactLocation": artifact(place), "replacements": [replacement] }],
        })
    });
    json!({
        "ruleId": rule(finding),
        "level": finding.severity.as_str(),
        "message": { "text": with_notes(finding) },
        "locations": location.into_iter().collect::<Value>(),
        "relatedLocations": related.collect::<Value>(),
        "fixes": fixes.collect::<Value>(),
    })
}

fn rule(finding: &Finding) -> &'static str {
    finding.lint.unwrap_or("tablegen")
}

fn with_notes(finding: &Finding) -> String {
    let notes = finding.notes.iter().map(|note| {
        let place =
            note.place.as_ref().map(|it| format!(" ({}:{})", it.path.display(), it.start.0));
        format!("\n{}: {}{}", note.level, note.message, place.unwrap_or_default())
    });
    [finding.message.clone()].into_iter().chain(notes).collect()
}
