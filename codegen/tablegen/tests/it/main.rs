//! Tests of the TableGen language through the public API.

mod editing;
mod errors;
mod files;
mod limits;
mod llvm;
mod operators;
mod recovery;
mod spans;
mod statements;

use opgen_tablegen::{Loaded, Loader};

fn load(text: &str) -> Loaded {
    Loader::new().warn_on_unused_template_args(false).load_text("test.td", text)
}

/// A line for each diagnostic and note: `line:column: severity: message`.
fn messages(loaded: &Loaded) -> String {
    let mut lines = Vec::new();
    for diagnostic in &loaded.diagnostics {
        let own = (diagnostic.span, diagnostic.severity.as_str(), &diagnostic.message);
        let notes = diagnostic.notes.iter().map(|note| (note.span, "note", &note.message));
        for (span, severity, message) in [own].into_iter().chain(notes) {
            let at = span.map(|span| loaded.sources.locate(span));
            let at = at.map_or_else(String::new, |at| format!("{}:{}: ", at.line, at.column));
            lines.push(format!("{at}{severity}: {message}"));
        }
    }
    lines.join("\n")
}

/// The named defs in the order of definition, as `name(field=value, ...)`.
fn defs(loaded: &Loaded) -> String {
    let records = loaded.records.as_ref().unwrap_or_else(|| panic!("{}", messages(loaded)));
    let defs = records.defs().filter(|def| !def.is_anonymous()).map(|def| {
        let fields: Vec<_> =
            def.fields().map(|field| format!("{}={}", field.name(), field.value())).collect();
        format!("{}({})", def.name(), fields.join(", "))
    });
    defs.collect::<Vec<_>>().join(" ")
}
