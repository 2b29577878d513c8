//! What a record means to a dialect, as facts that can be compared across two loads.

use std::collections::{BTreeMap, BTreeSet};

use opgen_tablegen::{Record, Value};

/// Facts by their path, such as `arith.addi/arguments/0/summary`.
#[derive(Default)]
pub struct Outline(BTreeMap<String, String>);

/// Which facts an outline holds.
pub struct Detail {
    /// The fields whose values count.
    pub fields: &'static [&'static str],
    /// The fields that hold C++, of which it only counts whether there is any.
    pub code: &'static [&'static str],
    /// The classes whose membership counts.
    pub classes: &'static [&'static str],
}

impl Outline {
    pub fn add_fact(&mut self, path: String, fact: impl ToString) {
        self.0.insert(path, fact.to_string());
    }

    pub fn add_record(&mut self, path: &str, record: Record, detail: &Detail) {
        // `Arg<C>` means `C`, with any effects that it lists.
        if let Some(constraint) = record.value("constraint") {
            let decorators = record.value("decorators").unwrap();
            self.add_value(format!("{path}/decorators"), decorators, detail);
            return self.add_value(path.into(), constraint, detail);
        }
        for class in detail.classes.iter().filter(|class| record.is_subclass_of(class)) {
            self.add_fact(format!("{path}/is {class}"), true);
        }
        for field in record.fields() {
            let (name, value) = (field.name(), field.value());
            // No diagnostic quotes these summaries, so they are prose.
            let is_prose = name == "summary"
                && ["Op", "Dialect", "AttrOrTypeParameter"]
                    .iter()
                    .any(|class| record.is_subclass_of(class));
            if detail.code.contains(&name) {
                let has_code = value.as_str().is_some_and(|code| !code.is_empty());
                self.add_fact(format!("{path}/has {name}"), has_code);
            } else if name == "traits" && detail.fields.contains(&name) {
                for (i, item) in traits(record).into_iter().enumerate() {
                    self.add_record(&format!("{path}/traits/{i}"), item, detail);
                }
            } else if detail.fields.contains(&name) && !is_prose {
                self.add_value(format!("{path}/{name}"), value, detail);
            }
        }
    }

    pub fn add_value(&mut self, path: String, value: Value, detail: &Detail) {
        match value {
            Value::Def(record) => self.add_record(&path, record, detail),
            Value::List(list) => {
                for (i, item) in list.iter().enumerate() {
                    self.add_value(format!("{path}/{i}"), item, detail);
                }
            }
            Value::Dag(dag) => {
                for (i, argument) in dag.args().enumerate() {
                    let name = argument.name.map_or("", |name| name.as_str());
                    self.add_fact(format!("{path}/{i}/$"), name);
                    self.add_value(format!("{path}/{i}"), argument.value, detail);
                }
            }
            Value::Text(text) if path.ends_with("/summary") => self.add_fact(path, text.as_str()),
            // Spacing means nothing in formats and in C++.
            Value::Text(text) => {
                self.add_fact(path, text.as_str().split_whitespace().collect::<String>());
            }
            _ => self.add_fact(path, value),
        }
    }

    /// One line for each fact in which this outline is not like `llvm`.
    pub fn differences(&self, llvm: &Self) -> Vec<String> {
        let paths: BTreeSet<_> = self.0.keys().chain(llvm.0.keys()).collect();
        let facts = paths.into_iter().map(|path| (path, self.0.get(path), llvm.0.get(path)));
        facts
            .filter(|(_, ours, theirs)| ours != theirs)
            .map(|(path, ours, theirs)| format!("{path}: ours {ours:?}, LLVM's {theirs:?}"))
            .collect()
    }
}

pub fn string<'a>(record: Record<'a>, field: &str) -> Option<&'a str> {
    record.value(field)?.as_str()
}

pub fn defs<'a>(record: Record<'a>, field: &str) -> Vec<Record<'a>> {
    let list = record.value(field).and_then(Value::as_list);
    list.into_iter().flat_map(|list| list.iter()).filter_map(Value::as_def).collect()
}

/// The record's traits, with each `TraitList` spliced in.
pub fn traits(record: Record<'_>) -> Vec<Record<'_>> {
    defs(record, "traits")
        .into_iter()
        .flat_map(|item| if item.is_subclass_of("TraitList") { traits(item) } else { vec![item] })
        .collect()
}
