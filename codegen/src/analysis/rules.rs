//! The names that a rewrite rule binds.

use opgen_tablegen::tooling::Reference;
use opgen_tablegen::{Records, Text, Value};
use rustc_hash::FxHashMap;

use super::Analysis;

/// In the order in which they bind names.
const PARTS: [&str; 4] = ["sourcePattern", "resultPatterns", "constraints", "supplementalPatterns"];

pub(super) fn links(analysis: &Analysis, records: &Records) -> Vec<Reference> {
    let mut links = Vec::new();
    for rule in records.derived_from("Pattern") {
        let mut names = Vec::new();
        PARTS.iter().filter_map(|part| rule.value(part)).for_each(|part| collect(part, &mut names));
        let mut bindings = FxHashMap::default();
        for written in names {
            // `$op__1` is one result of what `$op` binds.
            let name = match written.as_str().rsplit_once("__") {
                Some((op, result)) if result.parse::<usize>().is_ok() => op,
                _ => written.as_str(),
            };
            let span = written.span_of(0..name.len());
            if let Some(span) = span.filter(|&at| name != "_" && analysis.index.text(at) == name) {
                let definition = *bindings.entry(name).or_insert(span);
                links.push(Reference { name: span, definition });
            }
        }
    }
    links
}

/// Adds the names in a pattern, in the order in which they are written.
fn collect<'a>(pattern: Value<'a>, names: &mut Vec<Text<'a>>) {
    match pattern {
        Value::List(patterns) => patterns.iter().for_each(|pattern| collect(pattern, names)),
        Value::Dag(dag) => {
            names.extend(dag.operator_name());
            for argument in dag.args() {
                collect(argument.value, names);
                names.extend(argument.name);
            }
        }
        _ => {}
    }
}
