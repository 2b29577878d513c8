//! Reads `AttrDef`s and `TypeDef`s.

use opgen_tablegen::{Diagnostic, Record, Records, Value};

use super::fields::Entry;
use super::{Fields, Reader, cpp_name};
use crate::ods::format::{self, DataFormat};
use crate::ods::*;

impl<'r> Reader<'r> {
    pub(super) fn data_defs(&mut self, records: &'r Records) {
        // Ids come first, since a parameter may be constrained to its own definition.
        let mut defs = Vec::new();
        for record in records.derived_from("AttrOrTypeDef") {
            if let Some(dialect) = self.dialect_of(record, "dialect") {
                self.ids.data_defs.insert(record.id(), DataDefId(defs.len()));
                defs.push((record, dialect));
            }
        }
        for (record, dialect) in defs {
            let def = self.data_def(record, dialect);
            self.model.data_defs.push(def);
        }
    }

    fn data_def(&mut self, record: Record<'r>, dialect: DialectId) -> DataDef {
        let (kind, subject) = if record.is_subclass_of("AttrDef") {
            (DataKind::Attribute, Subject::Attribute)
        } else {
            (DataKind::Type, Subject::Type)
        };
        let entries = record.entries("parameters");
        let parameters: Vec<_> =
            entries.iter().enumerate().map(|(i, entry)| self.parameter(record, i, entry)).collect();
        let names = parameters.iter().map(|parameter| ("parameter", &parameter.name));
        self.check_unique(record, names.filter(|(_, name)| !name.is_empty()));
        let traits = self.trait_records(record);

        let base = record.string("cppBaseClassName");
        let namespace =
            if base.contains("::") { "" } else { &*self.model[dialect].cpp_name.namespace };
        let cpp_base = cpp_name(namespace, base);

        let mut def = DataDef {
            cpp_base,
            def: record.def(),
            kind,
            dialect,
            cpp_name: cpp_name(
                &self.model[dialect].cpp_name.namespace,
                record.string("cppClassName"),
            ),
            mnemonic: record.text("mnemonic"),
            docs: record.docs(),
            parameters,
            traits: self.traits(record, subject, &traits),
            syntax: Syntax::Default,
            has_verifier: record.flag("genVerifyDecl"),
            has_mnemonic_alias: record.flag("genMnemonicAlias"),
            enumeration: record
                .record("enum")
                .and_then(|info| self.ids.enums.get(&info.id()).copied()),
        };
        def.syntax = self.data_syntax(record, &def);
        def
    }

    fn data_syntax(&mut self, record: Record<'r>, def: &DataDef) -> Syntax<DataFormat> {
        let source = record.value("assemblyFormat").and_then(Value::as_text);
        let is_custom = record.flag("hasCustomAssemblyFormat");
        let syntax_field = if is_custom { "hasCustomAssemblyFormat" } else { "assemblyFormat" };
        let conflict = match (def.mnemonic.is_some(), source.is_some(), is_custom) {
            (true, true, true) => Some((
                syntax_field,
                "has both an `assemblyFormat` and `hasCustomAssemblyFormat`",
                "remove one of them",
            )),
            (true, false, false) if !def.parameters.is_empty() => Some((
                "mnemonic",
                "has a mnemonic and parameters, but no syntax for them",
                "set `assemblyFormat`, as in \"`<` params `>`\", or `hasCustomAssemblyFormat`",
            )),
            (false, true, _) | (false, _, true) => {
                Some((syntax_field, "has a syntax but no mnemonic to start it", "set `mnemonic`"))
            }
            (_, true, _)
                if record.value("genAccessors").and_then(Value::as_bool) == Some(false) =>
            {
                Some((
                    "genAccessors",
                    "has an `assemblyFormat`, which needs `genAccessors`",
                    "leave `genAccessors` set",
                ))
            }
            _ => None,
        };
        if let Some((field, problem, help)) = conflict {
            let message = format!("{} {problem}", record.describe());
            let diagnostic = Diagnostic::error(record.own_span(record.field_span(field)), message)
                .with_note(None, format!("help: {help}"));
            self.report(FindingKind::SyntaxConflict, record, diagnostic);
        }
        match source {
            Some(source) => format::read_data_format(source, def, &mut self.findings),
            None if is_custom => Syntax::Custom,
            None => Syntax::Default,
        }
    }

    /// A malformed parameter is kept, so that the format can still be checked.
    fn parameter(&mut self, owner: Record<'r>, position: usize, entry: &Entry<'r>) -> Parameter {
        if entry.name.is_empty() {
            self.malformed(owner, entry.span, format!("parameter #{position} has no name"));
        }
        let record = entry.value.as_def();
        let cpp_type = match entry.value {
            Value::Text(text) => super::fields::trimmed(text, entry.span),
            // These count operands, which a parameter is not.
            _ => record
                .filter(|record| {
                    !record.is_subclass_of("Variadic") && !record.is_subclass_of("Optional")
                })
                .and_then(|record| record.code("cppType")),
        };
        let cpp_type = cpp_type.unwrap_or_else(|| {
            let message = format!(
                "{} must be a C++ type or a parameter class, but is {}",
                entry.describe("parameter", position),
                entry.describe_value()
            );
            let mut diagnostic = Diagnostic::error(entry.span, message);
            if let Some(class) = record.and_then(|record| record.code("storageType")) {
                diagnostic =
                    diagnostic.with_note(None, format!("help: write its C++ type, `\"{class}\"`"));
            }
            self.report(FindingKind::WrongRecordKind, owner, diagnostic);
            Text::new("::mlir::Attribute", entry.span)
        });

        let has_comparator = record.is_some_and(|record| {
            record.is_subclass_of("APIntParameter") || record.code("comparator").is_some()
        });
        if cpp_type.trim_start_matches("::").trim_start_matches("llvm::") == "APInt"
            && !has_comparator
            && owner.flag("genStorageClass")
        {
            let diagnostic = Diagnostic::error(
                entry.span,
                "C++ cannot compare `APInt` parameters of different widths",
            )
            .with_note(None, "help: use `APIntParameter<\"...\">`");
            self.report(FindingKind::WrongRecordKind, owner, diagnostic);
        }

        let mut parameter = Parameter {
            name: entry.name.clone(),
            cpp_type,
            summary: String::new(),
            default_value: None,
            is_self_type: false,
            constraint: None,
            syntax: ParameterSyntax::OfType,
        };
        if let Some(record) = record {
            parameter.summary = record.string("summary").to_owned();
            parameter.default_value = record.code("defaultValue");
            parameter.is_self_type = record.is_subclass_of("AttributeSelfTypeParameter");
            parameter.constraint = self.parameter_constraint(record);
            parameter.syntax = self.parameter_syntax(record, &parameter.cpp_type);
        }
        parameter
    }

    fn parameter_constraint(&mut self, record: Record<'r>) -> Option<ParameterConstraint> {
        if record.is_subclass_of("TypeConstraint") {
            Some(ParameterConstraint::Type(self.type_constraint(record)))
        } else if record.is_subclass_of("AttrConstraint") && !record.is_subclass_of("EnumInfo") {
            Some(ParameterConstraint::Attr(self.attr_constraint(record)))
        } else {
            None
        }
    }

    fn parameter_syntax(&self, record: Record<'r>, cpp_type: &str) -> ParameterSyntax {
        let keeps_syntax_of = |class| {
            record.is_subclass_of(class)
                && !["parser", "printer"]
                    .iter()
                    .any(|field| record.overrides(field, |name| name == class))
        };
        if keeps_syntax_of("StringRefParameter") {
            return ParameterSyntax::String;
        }
        if keeps_syntax_of("EnumParameter")
            && let Some(id) = self.enum_named(cpp_type)
        {
            let info = self.enum_records[id.0];
            let is_standard = |class: &str| matches!(class, "IntEnumAttr" | "BitEnumAttr");
            if info.superclasses().any(|class| is_standard(class.name()))
                && !["parameterParser", "parameterPrinter"]
                    .iter()
                    .any(|field| info.overrides(field, is_standard))
            {
                return ParameterSyntax::EnumKeywords(id);
            }
        }
        match (record.code("parser"), record.code("printer")) {
            (None, None) => ParameterSyntax::OfType,
            _ => ParameterSyntax::Cpp,
        }
    }
}
