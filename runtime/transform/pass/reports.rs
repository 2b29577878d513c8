//! The tables of `--mlir-timing` and `--mlir-pass-statistics`.

use std::fmt::Write;
use std::sync::atomic::Ordering;

use super::Pipeline;
use super::pipeline::Step;

fn heading(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    format!("{rule}\n{}\n{rule}\n", format!("{:^79}", format!("... {title} ...")).trim_end())
}

/// Each step at any depth, with its indentation and its name.
fn rows<'p, 'a>(pipeline: &'p Pipeline<'a>, depth: usize) -> Vec<(&'p Step<'a>, String)> {
    let indent = "  ".repeat(depth);
    let step_rows = |step: &'p Step<'a>| match step {
        Step::Pass(it) => vec![(step, format!("{indent}{}", it.pass.info().name))],
        Step::Nested(nested) => {
            let own = (step, format!("{indent}'{}' Pipeline", nested.anchor_name()));
            std::iter::once(own).chain(rows(nested, depth + 1)).collect()
        }
    };
    pipeline.steps.iter().flat_map(step_rows).collect()
}

fn seconds(step: &Step<'_>) -> f64 {
    match step {
        Step::Pass(it) => it.nanoseconds.load(Ordering::Relaxed) as f64 / 1e9,
        Step::Nested(nested) => total(nested),
    }
}

fn total(pipeline: &Pipeline<'_>) -> f64 {
    pipeline.steps.iter().map(seconds).fold(0.0, |sum, part| sum + part)
}

pub(super) fn timing(pipeline: &Pipeline<'_>) -> String {
    let (mut text, total) = (heading("Execution time report"), total(pipeline));
    _ = writeln!(text, "  Total Execution Time: {total:.4} seconds\n");
    text += "  ------Time-------  ----Name----\n";
    for (step, name) in rows(pipeline, 0) {
        let share = 100.0 * seconds(step) / total.max(f64::MIN_POSITIVE);
        _ = writeln!(text, "  {:8.4} ({share:5.1}%)  {name}", seconds(step));
    }
    text
}

pub(super) fn statistics(pipeline: &Pipeline<'_>) -> String {
    let mut text = heading("Pass statistics report");
    for (step, row) in rows(pipeline, 0) {
        _ = writeln!(text, "{row}");
        let Step::Pass(scheduled) = step else { continue };
        let indent = &row[..row.len() - row.trim_start().len()];
        for (name, help, count) in scheduled.pass.statistics() {
            _ = writeln!(text, "{indent}  (S) {} {name} - {help}", count.get());
        }
    }
    text
}
