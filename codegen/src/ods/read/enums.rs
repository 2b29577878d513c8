//! Reads enums.

use opgen_tablegen::Record;

use super::{Fields, Reader, cpp_name};
use crate::ods::*;

impl<'r> Reader<'r> {
    pub(super) fn enumeration(&mut self, record: Record<'r>) {
        let bits = record.is_subclass_of("BitEnumBase").then(|| BitEnum {
            separator: record.string("separator").to_owned(),
            prints_groups: record.flag("printBitEnumPrimaryGroups"),
            prints_quoted: record.flag("printBitEnumQuoted"),
        });
        if bits.as_ref().is_some_and(|bits| !matches!(bits.separator.trim(), "|" | ",")) {
            let span = record.text_or_empty("separator").span;
            self.malformed(
                record,
                span,
                "the separator of a bit enum must be `|` or `,`, with any spaces around it",
            );
        }
        let width = record.int("bitwidth").and_then(|width| u32::try_from(width).ok());
        let width = width.filter(|width| (1..=64).contains(width)).unwrap_or_else(|| {
            self.malformed(
                record,
                record.span(),
                format!("{} must be 1 to 64 bits wide", record.describe()),
            );
            64
        });
        let cases = self.defs(record, "enumerants");
        let cases = cases.into_iter().filter_map(|case| self.enum_case(case)).collect();
        let class = self.required_text(record, "className");
        let namespace = record.string("cppNamespace");

        self.ids.enums.insert(record.id(), EnumId(self.model.enums.len()));
        self.enum_records.push(record);
        self.model.enums.push(Enum {
            def: record.def(),
            cpp_name: cpp_name(namespace, class.as_deref().unwrap_or(record.name())),
            docs: record.docs(),
            width,
            cases,
            bits,
            specialized_attr: record
                .flag("genSpecializedAttr")
                .then(|| cpp_name(namespace, record.string("specializedAttrClassName"))),
        });
    }

    fn enum_case(&mut self, record: Record<'r>) -> Option<EnumCase> {
        let Some(value) = record.int("value") else {
            self.report_unset(record, "value");
            return None;
        };
        let (symbol, spelling) =
            (self.required_text(record, "symbol")?, self.required_text(record, "str")?);
        let is_alias = record.is_subclass_of("BitEnumCaseGroup")
            || record.is_subclass_of("BitEnumAttrCaseGroup");
        Some(EnumCase { span: record.span(), symbol, spelling, value, is_alias })
    }

    pub(super) fn enum_named(&self, cpp_type: &str) -> Option<EnumId> {
        let name = cpp_name("", cpp_type);
        self.model.enums.iter().position(|enumeration| enumeration.cpp_name == name).map(EnumId)
    }
}
