//! Reads ops.

use opgen_tablegen::{Diagnostic, Record, Value};

use super::constraint::{arity, unwrap_variable};
use super::fields::Entry;
use super::{Fields, Reader, cpp_name};
use crate::ods::format;
use crate::ods::*;

impl<'r> Reader<'r> {
    pub(super) fn op(&mut self, record: Record<'r>) {
        let (Some(dialect), Some(mnemonic)) =
            (self.dialect_of(record, "opDialect"), self.required_text(record, "opName"))
        else {
            return;
        };
        let findings_before = self.findings.len();
        let prefix = &self.model[dialect].name;
        let class = match record.name().split_once('_') {
            Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
            _ => record.name(),
        };
        let name =
            if prefix.is_empty() { mnemonic.to_string() } else { format!("{prefix}.{mnemonic}") };
        let trait_records = self.trait_records(record);
        let mut op = Op {
            def: record.def(),
            dialect,
            name,
            mnemonic,
            cpp_name: cpp_name(record.string("cppNamespace"), class),
            docs: record.docs(),
            arguments: Vec::new(),
            operands: Vec::new(),
            operand_sizing: Sizing::Fixed,
            results: self.results(record),
            result_sizing: Sizing::Fixed,
            attributes: Vec::new(),
            derived_attributes: self.derived_attributes(record),
            properties: Vec::new(),
            regions: self.block_groups(record, "region", "Region"),
            successors: self.block_groups(record, "successor", "Successor"),
            traits: self.traits(record, Subject::Op, &trait_records),
            syntax: Syntax::Default,
            inference: Inference::None,
            has_verifier: record.flag("hasVerifier"),
            has_region_verifier: record.flag("hasRegionVerifier"),
            default_dialect: (record.text("opgenDefaultDialect").map(|name| name.to_string()))
                .or_else(|| {
                    ["extraClassDeclaration", "extraClassDefinition"]
                        .into_iter()
                        .find_map(|field| default_dialect(record.string(field)))
                }),
            extra_class_declaration: record.text("extraClassDeclaration"),
            openmp: self.op_clauses(record),
            field_spans: FieldSpans {
                arguments: record.field_span("arguments"),
                description: record.field_span("description"),
                assembly_format: record.field_span("assemblyFormat"),
                extra_class_declaration: record.field_span("extraClassDeclaration"),
            },
        };
        self.arguments(record, &mut op);
        self.check_unique(record, op.members().map(|(member, name)| (member.noun(), name)));
        // A format would be blamed for naming a member that was left out, or for a name that is taken twice.
        let members_are_sound = self.findings[findings_before..].iter().all(|finding| {
            !matches!(
                finding.kind,
                FindingKind::MalformedRecord
                    | FindingKind::WrongRecordKind
                    | FindingKind::DuplicateName
            )
        });

        self.check_dependent_traits(record, &trait_records);
        self.check_builders(record);
        op.operand_sizing = self.sizing(record, &op, &op.operands, "Operand");
        op.result_sizing = self.sizing(record, &op, &op.results, "Result");
        op.inference = self.inference(record, &op, &trait_records);
        op.syntax = match record.value("assemblyFormat").and_then(Value::as_text) {
            Some(source) if members_are_sound => {
                format::read_op_format(source, &self.model, &op, &mut self.findings)
            }
            Some(_) => Syntax::Invalid(record.text_or_empty("assemblyFormat")),
            None if record.flag("hasCustomAssemblyFormat") => Syntax::Custom,
            None => Syntax::Default,
        };
        self.model.ops.push(op);
    }

    /// The record of an argument, if it is, or wraps, a type constraint, an attribute or a property.
    pub(super) fn argument_record(
        &mut self,
        owner: Record<'r>,
        position: usize,
        entry: &Entry<'r>,
    ) -> Option<Record<'r>> {
        let expected = "a type constraint, an attribute or a property";
        let record = self.entry_of(
            owner,
            "argument",
            position,
            entry,
            &["TypeConstraint", "Attr", "Property"],
            expected,
        )?;
        let constraint = unwrap_variable(record);
        if constraint.is_subclass_of("DerivedAttr") {
            let message = format!(
                "{} is a derived attribute, which is not stored",
                entry.describe("argument", position)
            );
            let diagnostic = Diagnostic::error(entry.span, message)
                .with_note(None, "help: declare it as a field of the op, not in `arguments`");
            self.report(FindingKind::WrongRecordKind, owner, diagnostic);
            return None;
        }
        if entry.name.is_empty() && !constraint.is_subclass_of("TypeConstraint") {
            let message = format!(
                "argument #{position} is {}, and so must have a name",
                entry.describe_value()
            );
            self.malformed(owner, entry.span, message);
            return None;
        }
        Some(record)
    }

    /// The record of a dag entry, if it is, or wraps, one of `classes`.
    fn entry_of(
        &mut self,
        owner: Record<'r>,
        noun: &str,
        position: usize,
        entry: &Entry<'r>,
        classes: &[&str],
        expected: &str,
    ) -> Option<Record<'r>> {
        let fits = |&record: &Record<'r>| {
            classes.iter().any(|class| unwrap_variable(record).is_subclass_of(class))
        };
        let record = entry.value.as_def().filter(fits);
        if record.is_none() {
            let message = format!(
                "{} must be {expected}, but is {}",
                entry.describe(noun, position),
                entry.describe_value()
            );
            self.report(
                FindingKind::WrongRecordKind,
                owner,
                Diagnostic::error(entry.span, message),
            );
        }
        record
    }

    fn arguments(&mut self, record: Record<'r>, op: &mut Op) {
        let mut nested_groups = Vec::new();
        for (position, entry) in record.entries("arguments").into_iter().enumerate() {
            let Some(argument) = self.argument_record(record, position, &entry) else { continue };
            let constraint = unwrap_variable(argument);
            let name = entry.name;
            let member = if constraint.is_subclass_of("TypeConstraint") {
                if constraint.is_subclass_of("VariadicOfVariadic") {
                    nested_groups
                        .push((op.operands.len(), constraint.text_or_empty("segmentAttrName")));
                }
                op.operands.push(self.value_group(name, argument));
                Member::Operand(op.operands.len() - 1)
            } else if constraint.is_subclass_of("Attr") {
                let (summary, effects) = self.decorations(argument);
                let attribute = Attribute {
                    name,
                    constraint: self.attr_constraint(constraint),
                    summary,
                    effects,
                };
                self.check_default(record, &attribute);
                op.attributes.push(attribute);
                Member::Attribute(op.attributes.len() - 1)
            } else {
                let (summary, _) = self.decorations(argument);
                op.properties.push(Property {
                    name,
                    constraint: self.prop_constraint(constraint),
                    summary,
                });
                Member::Property(op.properties.len() - 1)
            };
            op.arguments.push(Argument { member, record: argument.id() });
        }
        for (operand, sizes) in nested_groups {
            if let Some(sizes) = self.segment_attribute(record, op, operand, &sizes) {
                op.operands[operand].arity = Arity::VariadicOfVariadic { sizes };
            }
        }
    }

    /// Finds the attribute called `name`, which has the lengths of the lists in an operand.
    fn segment_attribute(
        &mut self,
        record: Record<'r>,
        op: &Op,
        operand: usize,
        name: &Text,
    ) -> Option<usize> {
        let holds_sizes = |attribute: &Attribute| {
            self.model[attribute.constraint].storage_type.ends_with("DenseI32ArrayAttr")
        };
        let operand = &op.operands[operand].name;
        let diagnostic = match op.attributes.iter().position(|attribute| attribute.name == *name) {
            Some(sizes) if holds_sizes(&op.attributes[sizes]) => return Some(sizes),
            Some(sizes) => {
                let message = format!(
                    "`{name}` holds the sizes of `{operand}`, and so must be a `DenseI32ArrayAttr`"
                );
                Diagnostic::error(op.attributes[sizes].name.span, message)
            }
            None => {
                let candidates = op.attributes.iter().filter(|attribute| holds_sizes(attribute));
                let candidates = candidates.map(|attribute| attribute.name.as_str());
                let help = format!("help: add the argument `DenseI32ArrayAttr:${name}`");
                let message = format!(
                    "`{operand}` keeps its sizes in `{name}`, but the op has no such attribute"
                );
                let error = Diagnostic::error(record.own_span(name.span), message);
                match error.with_suggestion(name, "", candidates) {
                    error if error.fix.is_some() => error,
                    error => error.with_note(None, help),
                }
            }
        };
        self.report(FindingKind::SegmentAttribute, record, diagnostic);
        None
    }

    fn check_default(&mut self, record: Record<'r>, attribute: &Attribute) {
        let constraint = &self.model[attribute.constraint];
        if constraint.is_optional
            && constraint.default_value.is_some()
            && constraint.const_builder_call.is_none()
        {
            let name = &attribute.name;
            let message = format!(
                "`{name}` has a default value, but its constraint has no `constBuilderCall` to build it"
            );
            self.report(
                FindingKind::UnbuildableDefault,
                record,
                Diagnostic::error(name.span, message),
            );
        }
    }

    fn check_builders(&mut self, record: Record<'r>) {
        if record.flag("skipDefaultBuilders") && self.defs(record, "builders").is_empty() {
            let span = record.own_span(record.field_span("skipDefaultBuilders"));
            self.malformed(
                record,
                span,
                "the default builders are skipped, but `builders` has no others",
            );
        }
    }

    /// The summary and the effects that `Arg<>` or `Res<>` add.
    fn decorations(&mut self, record: Record<'r>) -> (String, Vec<Effect>) {
        if !record.is_subclass_of("OpVariable") {
            return Default::default();
        }
        (record.string("summary").to_owned(), self.effects(record, "decorators"))
    }

    fn value_group(&mut self, name: Text, record: Record<'r>) -> ValueGroup {
        let constraint = unwrap_variable(record);
        let (summary, effects) = self.decorations(record);
        ValueGroup {
            name,
            constraint: self.type_constraint(constraint),
            arity: arity(constraint),
            summary,
            effects,
        }
    }

    /// The entries of a dag field that must start with `operator`.
    fn entries_after(&mut self, record: Record<'r>, field: &str, operator: &str) -> Vec<Entry<'r>> {
        let dag = record.value(field).and_then(Value::as_dag);
        if dag.is_none_or(|dag| dag.operator().as_def().is_none_or(|def| def.name() != operator)) {
            let message = format!("`{field}` must have the form `({operator} ...)`");
            self.malformed(record, record.own_span(record.field_span(field)), message);
        }
        record.entries(field)
    }

    fn results(&mut self, record: Record<'r>) -> Vec<ValueGroup> {
        let mut results = Vec::new();
        for (position, entry) in
            self.entries_after(record, "results", "outs").into_iter().enumerate()
        {
            let Some(result) = self.entry_of(
                record,
                "result",
                position,
                &entry,
                &["TypeConstraint"],
                "a type constraint",
            ) else {
                continue;
            };
            if unwrap_variable(result).is_subclass_of("VariadicOfVariadic") {
                let diagnostic =
                    Diagnostic::error(entry.span, "only an operand can be a `VariadicOfVariadic`");
                self.report(FindingKind::VariadicSizing, record, diagnostic);
            }
            results.push(self.value_group(entry.name, result));
        }
        results
    }

    /// The regions or the successors: `noun` is the dag's operator, and `class` that of its entries.
    fn block_groups(&mut self, record: Record<'r>, noun: &str, class: &str) -> Vec<BlockGroup> {
        let entries = self.entries_after(record, &format!("{noun}s"), noun);
        let (base_class, expected) = (format!("{class}Constraint"), format!("a {noun} constraint"));
        let mut groups = Vec::new();
        for (position, entry) in entries.iter().enumerate() {
            let Some(constraint) =
                self.entry_of(record, noun, position, entry, &[&base_class], &expected)
            else {
                continue;
            };
            let constraint = unwrap_variable(constraint);
            let is_variadic = constraint.is_subclass_of(&format!("Variadic{class}"));
            if is_variadic && position + 1 < entries.len() {
                let diagnostic =
                    Diagnostic::error(entry.span, format!("only the last {noun} can be variadic"));
                self.report(FindingKind::VariadicSizing, record, diagnostic);
            }
            if is_variadic && class == "Region" && entry.name.is_empty() {
                self.malformed(record, entry.span, "a variadic region must have a name");
            }
            groups.push(BlockGroup {
                name: entry.name.clone(),
                constraint: self.block_constraint(constraint),
                is_variadic,
            });
        }
        groups
    }

    fn derived_attributes(&mut self, record: Record<'r>) -> Vec<DerivedAttribute> {
        let mut derived = Vec::new();
        for field in record.fields() {
            let Some(attribute) = field.value().as_def().filter(|def| def.is_subclass_of("Attr"))
            else {
                continue;
            };
            let name = Text::new(field.name(), field.span());
            if attribute.is_subclass_of("DerivedAttr") {
                derived.push(DerivedAttribute {
                    name,
                    return_type: attribute.code_or("returnType", ""),
                });
            } else {
                let message =
                    format!("the field `{name}` holds an attribute that is not a `DerivedAttr`");
                let diagnostic = Diagnostic::error(name.span, message)
                    .with_note(None, "help: list a stored attribute in `arguments`");
                self.report(FindingKind::WrongRecordKind, record, diagnostic);
            }
        }
        derived
    }

    /// `side` is `Operand` or `Result`, as in the names of the traits.
    fn sizing(&mut self, record: Record<'r>, op: &Op, groups: &[ValueGroup], side: &str) -> Sizing {
        let (by_attribute, by_division) =
            (format!("AttrSized{side}Segments"), format!("SameVariadic{side}Size"));
        let (has_segments, is_equal) = (op.has_trait(&by_attribute), op.has_trait(&by_division));
        let variable: Vec<_> =
            (0..groups.len()).filter(|&i| groups[i].arity.is_variable()).collect();
        let noun = side.to_ascii_lowercase();

        let diagnostic = match variable[..] {
            _ if has_segments && is_equal => Diagnostic::error(
                record.span(),
                format!("an op cannot have both `{by_attribute}` and `{by_division}`"),
            ),
            [] | [_] if has_segments => {
                let message =
                    format!("`{by_attribute}` needs at least two optional or variadic {noun}s");
                Diagnostic::error(record.span(), message).with_note(None, "help: remove the trait")
            }
            [] => return Sizing::Fixed,
            [only] => return Sizing::OneVariable(only),
            _ if has_segments => return Sizing::Segments,
            _ if is_equal => return Sizing::Equal,
            [first, second, ..] => {
                let message = format!(
                    "the op has several optional or variadic {noun}s, but no way to size them"
                );
                Diagnostic::error(groups[second].name.span, message)
                    .with_note(groups[first].name.span, "this is the first")
                    .with_note(
                        None,
                        format!("help: add the trait `{by_attribute}` or `{by_division}`"),
                    )
            }
        };
        self.report(FindingKind::VariadicSizing, record, diagnostic);
        Sizing::Segments
    }
}

/// The literal in `getDefaultDialect() { return "name"; }`.
fn default_dialect(cpp: &str) -> Option<String> {
    let (_, rest) = cpp.split_once("getDefaultDialect")?;
    let body: String = rest.split_once('}')?.0.split_whitespace().collect();
    let name = body.strip_prefix("(){return\"")?.strip_suffix("\";")?;
    (!name.contains('"')).then(|| name.to_owned())
}
