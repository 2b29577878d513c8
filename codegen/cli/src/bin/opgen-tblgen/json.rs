//! `--dump-json`, in version 1 of `llvm-tblgen`'s layout.

use std::collections::BTreeMap;
use std::io::{self, Write};

use opgen_tablegen::{Record, Records, Sources, Span, Text, Value};
use serde_json::{Value as Json, json};

use crate::backend::by_name;

pub fn write(records: &Records, sources: &Sources, out: &mut dyn Write) -> io::Result<()> {
    let defs = by_name(records.defs());
    let mut instances: BTreeMap<_, _> =
        records.classes().map(|class| (class.name(), Vec::new())).collect();
    for def in defs.clone() {
        for class in def.superclasses() {
            instances.entry(class.name()).or_default().push(def.name());
        }
    }
    // One def at a time, so that the whole document is never in memory.
    write!(out, r#"{{"!instanceof":{},"!tablegen_json_version":1"#, json!(instances))?;
    for def in defs {
        write!(out, ",{}:", json!(def.name()))?;
        serde_json::to_writer(&mut *out, &record(def, sources))?;
    }
    writeln!(out, "}}")
}

fn record(def: Record<'_>, sources: &Sources) -> Json {
    let place = |&span: &Span| {
        let position = sources.locate(span);
        let file = position.file.path().file_name().unwrap_or_default();
        format!("{}:{}", file.display(), position.line)
    };
    let with_keyword = def.fields().filter(|field| field.has_field_keyword());
    let about = [
        ("!anonymous", def.is_anonymous().into()),
        ("!fields", with_keyword.map(|field| field.name()).collect()),
        ("!locs", def.spans().iter().map(place).collect()),
        ("!name", def.name().into()),
        ("!superclasses", def.superclasses().map(Record::name).collect()),
    ];
    let fields = def.fields().map(|field| (field.name(), value(field.value())));
    about.into_iter().chain(fields).collect()
}

fn value(item: Value<'_>) -> Json {
    let name = |name: Option<Text<'_>>| Json::from(name.map(Text::as_str));
    let mut object = match item {
        Value::Unset => return Json::Null,
        Value::Bit(bit) => return u8::from(bit).into(),
        Value::Bits(bits) => return bits.iter().map(value).collect(),
        Value::Int(int) => return int.into(),
        Value::Text(text) => return text.as_str().into(),
        Value::List(list) => return list.iter().map(value).collect(),
        Value::Def(def) => json!({ "kind": "def", "def": def.name() }),
        Value::Dag(dag) => {
            let mut object = json!({ "kind": "dag" });
            object["operator"] = value(dag.operator());
            object["args"] =
                dag.args().map(|arg| Json::from([value(arg.value), name(arg.name)])).collect();
            if dag.operator_name().is_some() {
                object["name"] = name(dag.operator_name());
            }
            object
        }
        _ => reference(item).unwrap_or_else(|| json!({ "kind": "complex" })),
    };
    object["printable"] = item.to_string().into();
    object
}

/// A variable, or one bit of a variable.
fn reference(item: Value<'_>) -> Option<Json> {
    let Value::Unresolved(expression) = item else { return None };
    match expression.as_bit_of() {
        Some((Value::Unresolved(of), index)) => {
            Some(json!({ "kind": "varbit", "var": of.as_variable()?, "index": index }))
        }
        _ => Some(json!({ "kind": "var", "var": expression.as_variable()? })),
    }
}
