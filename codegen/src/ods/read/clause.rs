//! Reads OpenMP clauses.

use opgen_tablegen::{Record, Records};

use super::constraint::{arity, unwrap_variable};
use super::{Fields, Reader};
use crate::ods::*;

const CLAUSE: &str = "OpenMP_Clause";

impl<'r> Reader<'r> {
    pub(super) fn clauses(&mut self, records: &'r Records) {
        for record in records.derived_from(CLAUSE) {
            let clause = self.clause(record);
            self.ids.clauses.insert(record.id(), ClauseId(self.model.clauses.len()));
            self.model.clauses.push(clause);
        }
        let clauses = &mut self.model.clauses;
        for i in 0..clauses.len() {
            let is_named =
                |&j: &usize| !clauses[j].def.is_anonymous && clauses[j].name == clauses[i].name;
            clauses[i].named = [i].into_iter().chain(0..clauses.len()).find(is_named).map(ClauseId);
        }
    }

    fn clause(&mut self, record: Record<'r>) -> Clause {
        let is_direct = record.direct_superclasses().any(|class| class.name() == CLAUSE);
        let class = record
            .superclasses()
            .find(|class| !is_direct && class.is_subclass_of(CLAUSE))
            .unwrap_or(record);
        let traits = self.trait_records(record);
        let mut arguments = Vec::new();
        for (position, entry) in record.entries("arguments").into_iter().enumerate() {
            let Some(argument) = self.argument_record(record, position, &entry) else { continue };
            let constraint = unwrap_variable(argument);
            let kind = if constraint.is_subclass_of("TypeConstraint") {
                ClauseArgumentKind::Operand { arity: arity(constraint) }
            } else if constraint.is_subclass_of("Attr") {
                ClauseArgumentKind::Attribute(self.attr_constraint(constraint))
            } else {
                ClauseArgumentKind::Property(self.prop_constraint(constraint))
            };
            let field = match kind {
                ClauseArgumentKind::Operand { arity } => ClauseField {
                    depth: usize::from(arity == Arity::Variadic),
                    element: FieldElement::Value,
                },
                ClauseArgumentKind::Attribute(_) => self.attribute_field(constraint),
                ClauseArgumentKind::Property(id) => {
                    ClauseField { depth: 0, element: FieldElement::Property(id) }
                }
            };
            arguments.push(ClauseArgument {
                name: entry.name,
                record: argument.id(),
                record_name: argument.name().to_owned(),
                kind,
                field,
            });
        }
        Clause {
            def: record.def(),
            name: bare_name(class.name(), &["Skip", "Clause"]),
            named: None,
            skips: ClauseSkips {
                traits: record.flag("ignoreTraits"),
                arguments: record.flag("ignoreArgs"),
                assembly_format: record.flag("ignoreAsmFormat"),
                description: record.flag("ignoreDesc"),
                extra_class_declaration: record.flag("ignoreExtraDecl"),
            },
            arguments,
            traits: self.traits(record, Subject::Op, &traits),
            required_format: record.text_or_empty("reqAssemblyFormat"),
            optional_format: record.text_or_empty("optAssemblyFormat"),
            description: record.text_or_empty("description"),
            extra_class_declaration: record.text_or_empty("extraClassDeclaration"),
            has_verifier: record.flag("hasVerifier"),
        }
    }

    /// Only `OptionalAttr` is looked through: a confined or default-valued array stays one attribute.
    fn attribute_field(&mut self, mut record: Record<'r>) -> ClauseField {
        let mut depth = 0;
        for _ in 0..super::MAX_DEPTH {
            if let Some(base) =
                record.record("baseAttr").filter(|_| record.is_subclass_of("OptionalAttr"))
            {
                record = base;
            } else if let Some(element) = record.record("elementAttr") {
                (record, depth) = (element, depth + 1);
            } else {
                break;
            }
        }
        let is = |class| record.is_subclass_of(class);
        let element = if is("IntElementsAttrBase") {
            FieldElement::Integer
        } else if is("FloatElementsAttr") || is("RankedFloatElementsAttr") {
            FieldElement::Float
        } else if is("DenseArrayAttrBase") {
            let array = record.string("returnType").trim();
            FieldElement::Scalar(
                array.trim_start_matches("::llvm::ArrayRef<").trim_end_matches('>').to_owned(),
            )
        } else {
            let whole = if is("ElementsAttrBase") {
                FieldElement::UnknownElements
            } else {
                FieldElement::Attribute
            };
            return ClauseField { depth, element: whole(self.attr_constraint(record)) };
        };
        ClauseField { depth: depth + 1, element }
    }

    pub(super) fn op_clauses(&mut self, record: Record<'r>) -> Option<OpClauses> {
        if !record.is_subclass_of("OpenMP_Op") {
            return None;
        }
        let clauses = self.defs(record, "clauseList").into_iter().filter_map(|clause| {
            Some(ClauseUse {
                clause: *self.ids.clauses.get(&clause.id())?,
                span: record.own_span(clause.span()),
            })
        });
        Some(OpClauses {
            name: bare_name(record.name(), &["Op"]),
            clauses: clauses.collect(),
            unchecked: record.texts("uncheckedClauses"),
        })
    }
}

/// `name` less `OpenMP_` and each of `suffixes` in turn.
fn bare_name(name: &str, suffixes: &[&str]) -> String {
    let name = name.strip_prefix("OpenMP_").unwrap_or(name);
    suffixes.iter().fold(name, |name, suffix| name.strip_suffix(suffix).unwrap_or(name)).to_owned()
}
