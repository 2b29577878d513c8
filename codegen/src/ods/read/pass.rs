//! Reads passes.

use opgen_tablegen::Record;

use super::{Fields, Reader};
use crate::ods::*;

impl<'r> Reader<'r> {
    pub(super) fn pass(&mut self, record: Record<'r>) {
        let Some(argument) = self.required_text(record, "argument") else { return };
        let options = self.defs(record, "options").into_iter().map(|option| PassOption {
            name: option.text_or_empty("cppName"),
            argument: option.text_or_empty("argument"),
            description: option.string("description").to_owned(),
            cpp_type: option.code_or("type", ""),
            is_list: option.is_subclass_of("ListOption"),
            default_value: option.code("defaultValue"),
            flags: option.code("additionalOptFlags"),
        });
        let options: Vec<_> = options.collect();
        let statistics = self.defs(record, "statistics").into_iter().map(|it| PassStatistic {
            name: it.text_or_empty("cppName"),
            label: it.text_or_empty("name"),
            description: it.string("description").to_owned(),
        });
        let statistics: Vec<_> = statistics.collect();

        let fields = (options.iter().map(|option| ("option", &option.name)))
            .chain(statistics.iter().map(|statistic| ("statistic", &statistic.name)));
        self.check_unique(record, fields);
        self.check_unique(record, options.iter().map(|option| ("option", &option.argument)));
        for flag in std::iter::once(&argument).chain(options.iter().map(|it| &it.argument)) {
            let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            if flag.is_empty() || flag.starts_with('-') || !flag.chars().all(is_plain) {
                let message = format!(
                    "`{flag}` cannot be a flag, which starts with a letter and may also hold \
                     digits, `-`, `_` and `.`"
                );
                self.malformed(record, record.own_span(flag.span), message);
            }
        }

        self.model.passes.push(Pass {
            def: record.def(),
            argument,
            docs: record.docs(),
            anchor: self.anchor(record),
            options,
            statistics,
            dependent_dialects: record.texts("dependentDialects"),
        });
    }

    fn anchor(&self, record: Record<'r>) -> PassAnchor {
        let base = record.string("baseClass").trim_end();
        let Some((template, class)) = base.strip_suffix('>').and_then(|it| it.split_once('<'))
        else {
            return PassAnchor::Any;
        };
        let written = record.value("baseClass").and_then(|base| base.as_text());
        let span = written.and_then(|text| text.span_of(template.len() + 1..base.len() - 1));
        let class = Text::new(class.trim(), span.unwrap_or(record.span()));
        if template.ends_with("InterfacePass") {
            PassAnchor::interface(&self.model, class)
        } else {
            PassAnchor::op(&self.model, class)
        }
    }
}
