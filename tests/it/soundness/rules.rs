//! Each rule alone, on all that its source matches.

use opgen_runtime::rewrite::{Patterns, apply_once};
use opgen_tablegen::{Loader, Record, Text, Value};

use super::meaning::{BF16, F32, Ty};
use super::programs::{Shape, functions};
use super::{check, variable};

/// What the argument of a source matches. Only the variables of `may_be_constant` are tried as constants too.
fn shapes(
    value: Value<'_>,
    name: Option<Text<'_>>,
    may_be_constant: &dyn Fn(&str) -> bool,
) -> Vec<Shape> {
    let Some(dag) = value.as_dag() else {
        let name = name.map_or("_", |name| name.as_str());
        let constant = may_be_constant(name).then_some(Shape::Constant);
        return vec![Shape::Either([variable(name)].into_iter().chain(constant).collect())];
    };
    let operator = dag.operator().as_def().unwrap();
    match operator.name() {
        "ConstantLikeMatcher" => vec![Shape::Constant],
        "either" => dag.args().flat_map(|it| shapes(it.value, it.name, may_be_constant)).collect(),
        _ => {
            let members = operator.value("arguments").unwrap().as_dag().unwrap();
            let operands = members.args().map(|it| is_operand(it.value.as_def().unwrap()));
            // An `either` stands for two arguments.
            let all =
                dag.args().flat_map(|it| shapes(it.value, it.name, may_be_constant)).zip(operands);
            let dialect = operator.value("opDialect").unwrap().as_def().unwrap();
            let text = |record: Record<'_>, field| {
                record.value(field).unwrap().as_str().unwrap().to_owned()
            };
            let name = format!("{}.{}", text(dialect, "name"), text(operator, "opName"));
            vec![Shape::Op(
                name.trim_start_matches("arith.").into(),
                all.filter_map(|(it, is_operand)| is_operand.then_some(it)).collect(),
            )]
        }
    }
}

fn is_operand(member: Record<'_>) -> bool {
    let inner = member.value("constraint").and_then(|it| it.as_def());
    inner.unwrap_or(member).is_subclass_of("TypeConstraint")
}

/// Each rule of a bundled file: its name, what it matches, and a set of it alone.
pub fn rules_in(file: &str) -> Vec<(String, Shape, Patterns)> {
    let mut loader = Loader::new();
    loader.embedded(opgen_opdefs::file).warn_on_unused_template_args(false);
    let loaded = loader.load_text("rules.td", format!("include \"opgen/dialects/{file}\""));
    let records = loaded.records.unwrap();
    let rules = records.derived_from("Pattern").map(|rule| {
        let (name, conditions) =
            (rule.name().to_owned(), rule.value("constraints").unwrap().to_string());
        // A condition may ask whether a value is a constant.
        let is_tested = |variable: &str| conditions.contains(&format!("${variable}"));
        let shape = shapes(rule.value("sourcePattern").unwrap(), None, &is_tested).remove(0);
        let mut patterns = Patterns::canonicalizations();
        patterns.keep_only(move |other| other == name);
        (rule.name().to_owned(), shape, patterns)
    });
    let rules: Vec<_> = rules.collect();
    assert!(!rules.is_empty(), "{file} has no rules");
    rules
}

#[test]
fn each_rule_is_sound_and_applies() {
    for (name, shape, patterns) in rules_in("ArithRules.td") {
        // The first types on which the rule applies keep the test short.
        let narrow = [Ty::Int(1), Ty::Int(3), Ty::Index, BF16];
        let applies = [&narrow[..2], &narrow[2..], &[F32]].into_iter().any(|types| {
            let rewritten =
                check(&functions(&shape, types), |cx, it| _ = apply_once(cx, it, &patterns));
            rewritten.unwrap_or_else(|why| panic!("{name}: {why}")) > 0
        });
        assert!(applies, "{name} applies to none of the functions");
    }
}
