//! Reads records into the model.
//!
//! A field that a record lacks counts as unset, since a prelude may leave out what only C++ needs. A
//! malformed part is reported and left out, and reading goes on.

mod clause;
mod constraint;
mod data;
mod enums;
mod fields;
mod inference;
mod interface;
mod op;
mod pass;
mod predicate;
mod property;
mod rule;
mod traits;

use opgen_tablegen::{Diagnostic, Record, Records, Value};
use rustc_hash::FxHashMap;

use self::fields::Fields;
use super::*;

/// How deeply records may refer to records. Real dialects stay under 20.
const MAX_DEPTH: usize = 128;

/// Builds the model of all that `records` define, and finds what `mlir-tblgen` would refuse.
pub fn read(records: &Records) -> (Model, Vec<Finding>) {
    let mut reader = Reader {
        has_infer_type_interface: records.def("InferTypeOpInterface").is_some(),
        own_cpp: property::own_cpp(records),
        ..Reader::default()
    };

    for record in records.derived_from("Dialect") {
        reader.dialect(record);
    }
    for record in records.derived_from("EnumInfo") {
        reader.enumeration(record);
    }
    reader.interfaces(records);
    reader.data_defs(records);
    reader.clauses(records);
    for record in records.derived_from("Op") {
        reader.op(record);
    }
    for record in records.derived_from("Op").chain(records.derived_from("AttrOrTypeDef")) {
        reader.check_builder_types(record);
    }
    traits::resolve_op_refs(&mut reader.model);
    for record in records.derived_from("DirectivesOf") {
        if let Some(dialect) = reader.dialect_of(record, "dialect") {
            let directives = record.texts("directives");
            reader.model.directive_owners.push(DirectiveOwner { dialect, directives });
        }
    }
    reader.rules(records);
    for record in records.derived_from("PassBase") {
        reader.pass(record);
    }
    reader.model.class_spans = records.classes().map(Record::span).collect();
    let rust_predicates = records.derived_from("RustPred");
    reader.model.rust_predicates =
        rust_predicates.map(|record| (record.def(), record.text_or_empty("rustExpr"))).collect();

    (reader.model, reader.findings)
}

#[derive(Default)]
struct Reader<'r> {
    model: Model,
    findings: Vec<Finding>,
    ids: Ids,
    predicates: FxHashMap<RecordId, Pred>,
    summaries: FxHashMap<*const str, std::sync::Arc<str>>,
    /// The record of each enum.
    enum_records: Vec<Record<'r>>,
    /// The records that are being read, outermost first.
    open: Vec<RecordId>,
    /// The properties that have C++ of their own.
    own_cpp: Vec<Record<'r>>,
    has_infer_type_interface: bool,
}

/// Where each record went, so that it is read once.
#[derive(Default)]
struct Ids {
    dialects: FxHashMap<RecordId, DialectId>,
    data_defs: FxHashMap<RecordId, DataDefId>,
    enums: FxHashMap<RecordId, EnumId>,
    interfaces: FxHashMap<RecordId, InterfaceId>,
    clauses: FxHashMap<RecordId, ClauseId>,
    types: FxHashMap<RecordId, TypeConstraintId>,
    attrs: FxHashMap<RecordId, AttrConstraintId>,
    props: FxHashMap<RecordId, PropConstraintId>,
    blocks: FxHashMap<RecordId, BlockConstraintId>,
}

impl<'r> Reader<'r> {
    fn report(&mut self, kind: FindingKind, record: Record<'_>, diagnostic: Diagnostic) {
        self.findings.push(Finding { kind, def: record.def(), diagnostic });
    }

    fn malformed(&mut self, record: Record<'_>, span: Span, message: impl Into<String>) {
        self.report(FindingKind::MalformedRecord, record, Diagnostic::error(span, message));
    }

    fn report_unset(&mut self, record: Record<'_>, field: &str) {
        let message = format!("{} leaves `{field}` unset", record.describe());
        self.malformed(record, record.span(), message);
    }

    /// A string field that must be set.
    fn required_text(&mut self, record: Record<'_>, field: &str) -> Option<Text> {
        let text = record.text(field);
        if text.is_none() {
            self.report_unset(record, field);
        }
        text
    }

    /// The defs in a list field.
    fn defs(&mut self, record: Record<'r>, field: &str) -> Vec<Record<'r>> {
        let Some(list) = record.value(field).and_then(Value::as_list) else { return Vec::new() };
        let defs: Vec<_> = list.iter().filter_map(Value::as_def).collect();
        if defs.len() < list.len() {
            let message = format!("`{field}` has an element that is not a record");
            self.malformed(record, record.own_span(record.field_span(field)), message);
        }
        defs
    }

    /// Runs `read`, which may follow references out of `record`, unless they would never end.
    fn nested<T>(&mut self, record: Record<'r>, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let problem = if self.open.contains(&record.id()) {
            "is defined in terms of itself".to_owned()
        } else if self.open.len() >= MAX_DEPTH {
            format!("is nested more than {MAX_DEPTH} records deep")
        } else {
            self.open.push(record.id());
            let result = read(self);
            self.open.pop();
            return Some(result);
        };
        self.malformed(record, record.span(), format!("{} {problem}", record.describe()));
        None
    }

    fn dialect(&mut self, record: Record<'r>) {
        let name = self.required_text(record, "name");
        let mut discardable_attributes = Vec::new();
        for entry in record.entries("discardableAttrs") {
            if entry.name.is_empty() {
                self.malformed(record, entry.span, "a discardable attribute must have a name");
            } else if self.cpp_type_of(record, &entry).is_some() {
                discardable_attributes.push(entry.name);
            }
        }
        self.ids.dialects.insert(record.id(), DialectId(self.model.dialects.len()));
        self.model.dialects.push(Dialect {
            def: record.def(),
            name: name.unwrap_or_else(|| Text::new("", record.span())),
            cpp_name: cpp_name(record.string("cppNamespace"), &record.name().replace('_', "")),
            docs: record.docs(),
            dependent_dialects: record.texts("dependentDialects"),
            discardable_attributes,
            rust_initializer: record.code("rustInitialize"),
            uses_properties: record.flag("usePropertiesForAttributes"),
            is_file: false,
            verifies_op_attributes: record.flag("hasOperationAttrVerify"),
            verifies_argument_attributes: record.flag("hasRegionArgAttrVerify"),
            verifies_result_attributes: record.flag("hasRegionResultAttrVerify"),
        });
    }

    fn dialect_of(&mut self, record: Record<'r>, field: &str) -> Option<DialectId> {
        let dialect =
            record.record(field).and_then(|def| self.ids.dialects.get(&def.id()).copied());
        if dialect.is_none() {
            self.report_unset(record, field);
        }
        dialect
    }

    /// The model has no use for C++ builders, but their parameters must be C++ types or `CArg`s.
    fn check_builder_types(&mut self, record: Record<'r>) {
        for builder in self.defs(record, "builders") {
            for entry in builder.entries("dagParams") {
                if entry.value.as_def().is_some_and(|def| def.field("type").is_none()) {
                    self.cpp_type_of(record, &entry);
                }
            }
        }
    }

    /// Reports each name that repeats an earlier one. Each comes with the word for what it names.
    fn check_unique<'a>(
        &mut self,
        record: Record<'_>,
        names: impl Iterator<Item = (&'a str, &'a Text)>,
    ) {
        let mut seen = FxHashMap::default();
        for (noun, name) in names {
            let Some(&(first_noun, first)) = seen.get(name.as_str()) else {
                seen.insert(name.as_str(), (noun, name.span));
                continue;
            };
            let message = format!("{} uses the name `{name}` twice", record.describe());
            let diagnostic = Diagnostic::error(name.span, message)
                .with_note(first, format!("the {first_noun} `{name}` is declared here"))
                .with_note(None, format!("help: rename this {noun}"));
            self.report(FindingKind::DuplicateName, record, diagnostic);
        }
    }
}

/// `class` may have namespaces of its own, which come after `namespace`.
fn cpp_name(namespace: &str, class: &str) -> CppName {
    let (inner, class) = class.trim().rsplit_once("::").unwrap_or(("", class.trim()));
    let segments = namespace.split("::").chain(inner.split("::")).map(str::trim);
    let segments: Vec<_> = segments.filter(|segment| !segment.is_empty()).collect();
    CppName { namespace: segments.join("::"), class: class.to_owned() }
}
