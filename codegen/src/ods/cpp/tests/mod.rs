//! Each test translates some fragments and compares the trees, written as terms, with a snapshot.

mod fragments;
mod preludes;

use std::fmt::Write;

use super::*;
use crate::load::{Input, Loaded};
use crate::ods::{Arity, PredShape, TraitKind};

const DIALECT: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/Properties.td"
include "opgen/Rust.td"
def Demo : Dialect { let name = "demo"; let cppNamespace = "::mlir::demo"; }
class Demo_Op<string name, list<Trait> traits = []> : Op<Demo, name, traits>;
"#;

fn model(input: &Input, text: &str) -> Model {
    let loaded = input.loader().load_text("test.td", format!("{DIALECT}{text}"));
    assert!(loaded.records.is_some(), "{:?}", loaded.diagnostics);
    Loaded::new(loaded).model.unwrap()
}

fn show(model: &Model, expr: &Expr) -> String {
    let class = |id: DataDefId| &model[id].cpp_name.class;
    let head = match &expr.kind {
        ExprKind::Subject(hidden) => format!("this{}", "^".repeat(*hidden)),
        ExprKind::Integer(value) => value.to_string(),
        ExprKind::Float(bits) => format!("{:?}", f64::from_bits(*bits)),
        ExprKind::String(value) => format!("{value:?}"),
        ExprKind::Is(Test::Type(name) | Test::Attribute(name)) => format!("is:{name}"),
        ExprKind::Is(Test::Integer(Some(signedness), width)) => format!("is:{signedness:?}{width}"),
        ExprKind::Is(Test::Def(id)) => format!("is:{}", class(*id)),
        ExprKind::Is(Test::Enum(id)) => format!("is:{}", model[*id].cpp_name.class),
        ExprKind::Is(Test::Interface(id)) => format!("is:{}", model[*id].cpp_name.class),
        ExprKind::Is(test) => format!("is:{test:?}"),
        ExprKind::Call(function) => (*function).into(),
        ExprKind::Parameter(id, i) => format!("{}.{}", class(*id), model[*id].parameters[*i].name),
        ExprKind::Make(id) => format!("new:{}", class(*id)),
        ExprKind::Hook(hook) => {
            format!("hook:{}{:?}->{:?}", hook.name, hook.parameters, hook.result)
        }
        ExprKind::Rust(predicate) => format!("rust:{{{}}}", predicate.code),
        kind => format!("{kind:?}"),
    };
    let operands: Vec<_> = expr.operands.iter().map(|operand| show(model, operand)).collect();
    if operands.is_empty() { head } else { format!("{head}({})", operands.join(", ")) }
}

/// Every fragment that the generator would translate for an op, each under a label.
fn fragments_of(translator: &Translator<'_>, id: OpId) -> Vec<(String, Result<Expr, Misfit>)> {
    let model = translator.model;
    let (op, scope) = (&model[id], translator.scope(model[id].dialect));
    let mut all = Vec::new();
    let mut add = |name: &str, what: &str, expr: Result<Option<Expr>, Misfit>| {
        all.extend(expr.transpose().map(|expr| (format!("{name} {what}"), expr)));
    };
    for group in op.operands.iter().chain(&op.results) {
        let constraint = &model[group.constraint];
        add(&group.name, "is", Ok(Some(scope.predicate(&constraint.predicate, On::Type))));
        add(
            &group.name,
            "builds",
            Ok(constraint.builder_call.as_ref().map(|call| scope.builder_call(call))),
        );
    }
    for attribute in &op.attributes {
        let predicate = &model[attribute.constraint].predicate;
        add(&attribute.name, "is", Ok(Some(scope.predicate(predicate, On::Attribute))));
        let unsatisfying = scope.unsatisfying_default(attribute.constraint);
        add(
            &attribute.name,
            "defaults to",
            unsatisfying.map_or_else(|| scope.attribute_default(attribute.constraint), Err),
        );
    }
    for property in &op.properties {
        let predicate = &model[property.constraint].predicate;
        add(
            &property.name,
            "is",
            Ok(Some(scope.predicate(predicate, On::Property(property.constraint)))),
        );
        add(&property.name, "defaults to", scope.property_default(property.constraint));
    }
    for (groups, on) in [(&op.regions, On::Region), (&op.successors, On::Successor)] {
        for group in groups {
            add(
                &group.name,
                "is",
                Ok(Some(scope.predicate(&model[group.constraint].predicate, on))),
            );
        }
    }
    let count = |name: &str| {
        let mut groups = op.operands.iter().chain(&op.results);
        if groups.any(|group| group.name == name && group.arity == Arity::Variadic) {
            Count::Many
        } else {
            Count::One
        }
    };
    for own in &op.traits {
        let TraitKind::Predicate(own) = &own.kind else { continue };
        add(&own.summary, "is", Ok(Some(scope.predicate(&own.predicate, On::Op(id)))));
        if let PredShape::TypesMatchWith { lhs, rhs, transformer, .. } = &own.shape {
            add(
                &own.summary,
                "builds",
                Ok(Some(scope.transformer(transformer, count(lhs), count(rhs)))),
            );
        }
    }
    all
}

/// One line for each fragment of the ops in `text` whose label `wanted` accepts.
fn listing(text: &str, wanted: impl Fn(&str) -> bool) -> String {
    let model = model(&Input::default(), text);
    let translator = Translator::new(&model);
    let mut lines = String::new();
    for id in (0..model.ops.len()).map(OpId) {
        for (label, expr) in
            fragments_of(&translator, id).into_iter().filter(|(label, _)| wanted(label))
        {
            let shown = expr.map_or_else(
                |misfit| format!("misfit: {}", misfit.message),
                |expr| show(&model, &expr),
            );
            writeln!(lines, "{label} {shown}").unwrap();
        }
    }
    lines
}
