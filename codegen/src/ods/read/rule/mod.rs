//! Reads rewrite rules. A rule is left out at its first mistake, which would only cause others.

mod condition;
mod dag;
mod directives;
mod names;
mod native;
mod result;
mod source;

use opgen_tablegen::{Diagnostic, Record, Records, Value};
use rustc_hash::FxHashMap;

use self::dag::Node;
use super::{Fields, Reader};
use crate::ods::*;

/// The rule has a mistake, which has been reported.
struct Refused;

type Read<T> = Result<T, Refused>;

struct RuleReader<'a, 'r> {
    reader: &'a mut Reader<'r>,
    ops: &'a FxHashMap<RecordId, OpId>,
    record: Record<'r>,
    variables: Variables,
    names: FxHashMap<String, VariableId>,
    /// How many values each call gives, by its variable.
    returns: FxHashMap<VariableId, usize>,
    equalities: Vec<[VariableId; 2]>,
    steps: Vec<Step>,
}

impl<'r> Reader<'r> {
    pub(super) fn rules(&mut self, records: &'r Records) {
        // LLVM's instruction selection has a class of this name too.
        let is_rule = |record: &Record<'_>| record.field("sourcePattern").is_some();
        let mut rules: Vec<_> = records.derived_from("Pattern").filter(is_rule).collect();
        rules.sort_by(|a, b| crate::ods::spelling::natural_order(a.name(), b.name()));
        let ops = self.model.ops.iter().enumerate().map(|(i, op)| (op.def.id, OpId(i))).collect();

        let mut ids = FxHashMap::default();
        for record in rules {
            let reader = RuleReader {
                reader: self,
                ops: &ops,
                record,
                variables: Variables::default(),
                names: FxHashMap::default(),
                returns: FxHashMap::default(),
                equalities: Vec::new(),
                steps: Vec::new(),
            };
            if let Ok(rule) = reader.rule() {
                ids.insert(record.id(), RuleId(self.model.rules.len()));
                self.model.rules.push(rule);
            }
        }

        let functions =
            records.derived_from("RustCall").chain(records.derived_from("RustConstraint"));
        self.model.rust_functions =
            functions.map(|it| (it.def(), it.text_or_empty("rustFunction"))).collect();

        let members = |reader: &mut Self, record: Record<'r>| -> Vec<RuleId> {
            let rules = if is_rule(&record) { vec![record] } else { reader.defs(record, "rules") };
            let mut rules: Vec<_> =
                rules.iter().filter_map(|rule| ids.get(&rule.id()).copied()).collect();
            rules.sort();
            rules.dedup();
            rules
        };
        for set in records.derived_from("RuleSet").filter(|set| !set.is_anonymous()) {
            let rules = members(self, set);
            self.model.rule_sets.push(RuleSet { def: set.def(), rules });
        }
        for record in self.canonicalizations(records) {
            for rule in members(self, record) {
                self.model.rules[rule.0].is_canonicalization = true;
            }
        }
    }

    /// The rules and sets that say so themselves, or that an op names.
    fn canonicalizations(&mut self, records: &'r Records) -> Vec<Record<'r>> {
        let mut found: Vec<_> = records.derived_from("Canonicalization").collect();
        let known = || records.derived_from("Pattern").chain(records.derived_from("RuleSet"));
        let is_known =
            |it: &Record<'_>| it.is_subclass_of("Pattern") || it.is_subclass_of("RuleSet");
        for op in records.derived_from("CanonicalizedBy") {
            for name in op.texts("opgenCanonicalizations") {
                if let Some(record) = records.def(&name).filter(is_known) {
                    found.push(record);
                    continue;
                }
                let error =
                    Diagnostic::error(name.span, format!("no rule or set is called `{name}`"))
                        .with_suggestion(&name, "", known().map(Record::name));
                self.report(FindingKind::RuleName, op, error);
            }
        }
        found
    }
}

impl<'r> RuleReader<'_, 'r> {
    fn rule(mut self) -> Read<Rule> {
        let source = self.field("sourcePattern")?;
        let source = self.root(&source)?;
        let conditions = self.list("constraints")?;
        let conditions = conditions.iter().map(|it| self.condition(it)).collect::<Read<_>>()?;
        let replacements = self.results(&source)?;
        for node in self.list("supplementalPatterns")? {
            self.statement(&node)?;
        }
        let benefit = self.added_benefit()?.saturating_add(source.ops().count() as i64);
        Ok(Rule {
            def: self.record.def(),
            variables: self.variables,
            source,
            equalities: self.equalities,
            conditions,
            steps: self.steps,
            replacements,
            benefit,
            is_canonicalization: false,
        })
    }

    fn added_benefit(&mut self) -> Read<i64> {
        let node = self.field("benefitDelta")?;
        match &node.arguments[..] {
            [only] if let Some(Value::Int(added)) = only.leaf() => Ok(added),
            _ => self.malformed(node.span, "a benefit is one integer, as in `(addBenefit 2)`"),
        }
    }

    fn model(&self) -> &Model {
        &self.reader.model
    }

    fn op_of(&self, node: &Node<'r>) -> Option<OpId> {
        self.ops.get(&node.operator.id()).copied()
    }

    fn refuse<T>(&mut self, kind: FindingKind, diagnostic: Diagnostic) -> Read<T> {
        self.reader.report(kind, self.record, diagnostic);
        Err(Refused)
    }

    fn malformed<T>(&mut self, span: Span, message: impl Into<String>) -> Read<T> {
        self.refuse(FindingKind::MalformedRule, Diagnostic::error(span, message))
    }

    fn mismatch<T>(&mut self, span: Span, message: impl Into<String>) -> Read<T> {
        self.refuse(FindingKind::RuleKindMismatch, Diagnostic::error(span, message))
    }

    /// Reports what has a plain meaning, which opgen gives it, and yet does not work with MLIR.
    fn unportable(&mut self, span: Span, what: &str) {
        let error = Diagnostic::error(span, format!("MLIR does not support {what}"));
        let help =
            "help: if only opgen reads this rule, mix `Allow<[\"unportable-rule\"]>` into it";
        self.reader.report(FindingKind::UnportableRule, self.record, error.with_note(None, help));
    }

    /// Refuses a dag that does not have one argument for each that its op declares.
    fn check_argument_count(&mut self, node: &Node<'r>, op: OpId, given: usize) -> Read<()> {
        let op = &self.model()[op];
        let wanted = op.arguments.len();
        if given == wanted {
            return Ok(());
        }
        let message = format!("`{}` takes {}, and has {given}", op.name, count(wanted, "argument"));
        let mut error = Diagnostic::error(node.span, message);
        if wanted > 0 {
            let names = op.arguments.iter().map(|it| op.describe_member(it.member));
            let names = names.collect::<Vec<_>>().join(", ");
            error = error.with_note(op.field_spans.arguments, format!("it declares {names}"));
        }
        self.refuse(FindingKind::RuleArgumentCount, error)
    }
}

/// "1 value", "2 values".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
