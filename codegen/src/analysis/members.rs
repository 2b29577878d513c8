//! The names of arguments, results, regions, successors and parameters, in formats and traits.

use opgen_tablegen::tooling::{Index, Reference};
use opgen_tablegen::{DagArg, Record, Records, Span, Text, Value};
use rustc_hash::FxHashMap;

use super::{Analysis, variables};
use crate::lint::references::names_in;
use crate::ods::{self, Arity, Model, OpRef, TraitKind};

const DAGS: [&str; 5] = ["arguments", "results", "regions", "successors", "parameters"];
const FORMATS: [&str; 3] = ["assemblyFormat", "reqAssemblyFormat", "optAssemblyFormat"];

/// What a record declares with `:$name`.
pub(super) fn members(record: Record<'_>) -> impl Iterator<Item = (Text<'_>, Value<'_>)> {
    let dags = DAGS.into_iter().filter_map(move |field| record.value(field)?.as_dag());
    let arguments = dags.flat_map(|dag| dag.args());
    arguments.filter_map(|DagArg { name, value, .. }| Some((name?, value)))
}

pub(super) fn links(analysis: &Analysis, records: &Records) -> Vec<Reference> {
    let index = &analysis.index;
    let extents = index.definitions.iter().map(|it| (it.name, it.extent)).collect();
    let mut linker = Linker { index, records, extents, links: Vec::new() };
    records.classes().chain(records.defs()).for_each(|record| linker.formats(record));
    if let Some(model) = &analysis.loaded.model {
        for op in &model.ops {
            let sizes = op.operands.iter().filter_map(|operand| match operand.arity {
                Arity::VariadicOfVariadic { sizes } => Some(op.attributes[sizes].name.as_str()),
                _ => None,
            });
            linker.strings(model, &op.def, &op.traits, &sizes.collect::<Vec<_>>());
        }
        for data in &model.data_defs {
            linker.strings(model, &data.def, &data.traits, &[]);
        }
    }
    linker.links.sort_unstable();
    linker.links.dedup();
    linker.links
}

struct Linker<'a> {
    index: &'a Index,
    records: &'a Records,
    /// The statement of each definition, by its name.
    extents: FxHashMap<Span, Span>,
    links: Vec<Reference>,
}

impl<'a> Linker<'a> {
    /// Where each member is declared, unless its name was computed.
    fn declarations(&self, record: Record<'a>) -> FxHashMap<&'a str, Span> {
        let all = members(record).filter_map(|(name, _)| Some((name.as_str(), name.span()?)));
        all.filter(|&(name, span)| self.index.text(span) == name).collect()
    }

    fn formats(&mut self, record: Record<'a>) {
        let declared = self.declarations(record);
        self.links.extend(declared.values().map(|&name| Reference { name, definition: name }));
        for format in FORMATS.into_iter().filter_map(|field| record.value(field)?.as_text()) {
            let (text, mut passed, mut in_literal) = (format.as_str(), 0, false);
            for (at, name) in variables(text) {
                in_literal ^= text[passed..at].matches('`').count() % 2 == 1;
                passed = at;
                let written = format.span_of(at..at + name.len());
                let written = written.filter(|&span| !in_literal && self.index.text(span) == name);
                let link = written.zip(declared.get(name).copied());
                self.links.extend(link.map(|(name, definition)| Reference { name, definition }));
            }
        }
    }

    /// Equal anonymous records are one record, so the strings of `AllTypesMatch<["a", "b"]>` lead
    /// to the first op that wrote it. This looks for them in the text of the definition instead.
    fn strings(&mut self, model: &Model, def: &ods::Def, traits: &[ods::Trait], sizes: &[&str]) {
        let record = self.records.record(def.id);
        let declared = self.declarations(record);
        let (mut named, mut ops) = (Vec::new(), Vec::<&OpRef>::new());
        for own in traits {
            match &own.kind {
                TraitKind::Predicate(condition) => named.extend(names_in(&condition.predicate)),
                TraitKind::HasParent(parents) => ops.extend(parents),
                TraitKind::ImplicitTerminator(terminator) => ops.push(terminator),
                _ => {}
            }
        }
        // A mnemonic or a summary may happen to be spelt like a member.
        let texts = record.fields().filter_map(|field| field.value().as_text()?.span());
        let texts: Vec<Span> = texts.collect();
        let named_traits = traits.iter().map(|own| self.records.record(own.record));
        let owners = record.superclasses().chain([record]).chain(named_traits);
        let places = owners.flat_map(|owner| owner.spans().iter().map(move |at| (owner, at)));
        for (owner, at) in places {
            let Some(&statement) = self.extents.get(at) else { continue };
            let fields = owner.fields().map(|field| field.span());
            let body = fields.filter(|&field| statement.contains(field)).min();
            for literal in self.index.literals(statement) {
                if texts.iter().any(|&text| literal.contains(text)) {
                    continue;
                }
                let text = self.index.text(literal);
                let in_head = body.is_none_or(|body| literal < body);
                let is_name = in_head && named.contains(&text) || !in_head && sizes.contains(&text);
                let whole = is_name.then_some((0, text));
                for (at, name) in
                    variables(text).filter(|_| in_head || owner == record).chain(whole)
                {
                    let link = |&definition| Reference {
                        name: literal.part(at..at + name.len()),
                        definition,
                    };
                    self.links.extend(declared.get(name).map(link));
                }
                if let Some(op) = ops.iter().find(|op| op.cpp_class == text).and_then(|it| it.op) {
                    let class = text.rfind(':').map_or(0, |colon| colon + 1)..text.len();
                    let definition = model[op].def.span;
                    self.links.push(Reference { name: literal.part(class), definition });
                }
            }
        }
    }
}
