//! Each rule of the dialects besides `arith`, alone, on all that its source matches among some types and values.
//!
//! Every choice is written out, and the verifier picks the programs. So a new rule needs no test of its own.

use std::fmt::Write;

use opgen_runtime::rewrite::apply_once;
use opgen_runtime::text;

use super::Trial;
use crate::soundness::programs::{Choices, Shape};
use crate::soundness::rules::rules_in;

/// A type, and the attributes of an op that gives a value of it.
type Input = (&'static str, &'static str);

struct Writer<'a> {
    choices: &'a mut Choices,
    inputs: &'a [Input],
    /// Each variable so far, with its value and its type.
    variables: Vec<(String, (String, &'static str))>,
    body: String,
}

/// The attributes that an op may have, where it needs some.
fn attributes(name: &str) -> Vec<String> {
    let predicates = "eq ne slt sle sgt sge ult ule ugt uge".split(' ');
    match name {
        "index.cmp" => predicates.map(|it| format!("pred = #index<cmp_predicate {it}>")).collect(),
        "cf.assert" => vec!["msg = \"failed\"".into()],
        _ => vec![String::new()],
    }
}

impl Writer<'_> {
    /// Writes the ops that make `shape`, and gives its value and its type, which is `()` if it has none.
    fn value(&mut self, shape: &Shape, is_root: bool) -> Option<(String, &'static str)> {
        let (name, operands, attributes, ty) = match shape {
            Shape::Either(shapes) => {
                let shape = self.choices.pick(shapes)?;
                return self.value(&shape, is_root);
            }
            Shape::Variable(name)
                if let Some((_, known)) = self.variables.iter().find(|it| it.0 == *name) =>
            {
                return Some(known.clone());
            }
            Shape::Variable(_) | Shape::Constant => {
                let (ty, attributes) = self.choices.pick(self.inputs)?;
                let name = match (shape, attributes.starts_with("shape")) {
                    (Shape::Constant, true) => return None,
                    (Shape::Constant, false) => "arith.constant",
                    (_, true) => "test.array",
                    (_, false) => "test.give",
                };
                (name.to_owned(), Vec::new(), attributes.to_owned(), ty)
            }
            Shape::Op(name, operands) => {
                let operands = operands.iter().map(|it| self.value(it, false));
                let operands: Vec<_> = operands.collect::<Option<_>>()?;
                let mut types: Vec<_> = self.inputs.iter().map(|&(ty, _)| ty).collect();
                types.dedup();
                types.extend(is_root.then_some("()"));
                let dialect = if name.contains('.') { "" } else { "arith." };
                let attributes = self.choices.pick(&attributes(name))?;
                (format!("{dialect}{name}"), operands, attributes, self.choices.pick(&types)?)
            }
        };
        let value = format!("%{}", self.body.len());
        let result = if ty == "()" { String::new() } else { format!("{value} = ") };
        let (values, types): (Vec<_>, Vec<_>) = operands.into_iter().unzip();
        let (values, types) = (values.join(", "), types.join(", "));
        writeln!(self.body, "{result}\"{name}\"({values}) {{{attributes}}} : ({types}) -> {ty}")
            .unwrap();
        if let Shape::Variable(name) = shape {
            self.variables.push((name.clone(), (value.clone(), ty)));
        }
        Some((value, ty))
    }

    fn program(mut self, shape: &Shape) -> Option<String> {
        Some(match self.value(shape, true)? {
            (_, "()") => self.body,
            (value, ty) => format!("{}\"test.see\"({value}) : ({ty}) -> ()", self.body),
        })
    }
}

#[track_caller]
fn assert_rules_are_sound(file: &str, widths: &'static [u32], inputs: &[Input]) {
    for (name, shape, patterns) in rules_in(file) {
        let (mut trial, mut choices) = (Trial::at(widths), Choices::default());
        loop {
            let writer = Writer {
                choices: &mut choices,
                inputs,
                variables: Vec::new(),
                body: String::new(),
            };
            if let Some(source) = writer.program(&shape)
                && let Ok(module) = text::parse_module(&mut trial.cx, &source)
            {
                let outcome = trial.rewritten(*module, |cx, it| _ = apply_once(cx, it, &patterns));
                outcome.unwrap_or_else(|why| panic!("{name}: {why}"));
            }
            if !choices.advance() {
                break;
            }
        }
        assert!(trial.compared > 0, "{name} applies to no program that is defined");
    }
}

#[test]
fn the_rules_of_index_are_sound() {
    let inputs = [
        ("index", "value = 0 : index"),
        ("index", "value = -3 : index"),
        ("index", "value = 2147483647 : index"),
        ("index", "value = 4294967297 : index"),
        ("i1", "value = true"),
    ];
    assert_rules_are_sound("IndexRules.td", &[32, 64], &inputs);
}

#[test]
fn the_rules_of_complex_are_sound() {
    let inputs = [
        ("f32", "value = 0.0 : f32"),
        ("f32", "value = -2.5 : f32"),
        ("complex<f32>", "value = [-0.0 : f32, 3.0 : f32]"),
        ("i64", "value = 81985529216486895"),
        ("si64", "value = -2"),
        // The evaluator holds an `f64` as its bits.
        ("f64", "value = 4611686018427387905"),
    ];
    assert_rules_are_sound("ComplexRules.td", &[64], &inputs);
}

#[test]
fn the_rules_of_cf_are_sound() {
    let inputs = [("i1", "value = false"), ("i1", "value = true")];
    assert_rules_are_sound("ControlFlowRules.td", &[64], &inputs);
}

#[test]
fn the_rules_of_memref_are_sound() {
    let inputs = [
        ("memref<?xi32>", "shape = array<i64: 4>"),
        ("memref<4xi32>", "shape = array<i64: 4>"),
        ("memref<0xi32>", "shape = array<i64: 0>"),
        ("memref<4xi32, 1>", "shape = array<i64: 4>"),
    ];
    assert_rules_are_sound("MemRefRules.td", &[64], &inputs);
}

#[test]
fn the_rules_of_tensor_are_sound() {
    let inputs = [
        ("index", "value = 0 : index"),
        ("i32", "value = 0 : i32"),
        ("tensor<?xi32>", "shape = array<i64: 4>"),
        ("tensor<4xi32>", "shape = array<i64: 4>"),
        ("tensor<1xi32>", "shape = array<i64: 1>, first = 4"),
        ("tensor<1xindex>", "shape = array<i64: 1>, first = 4"),
    ];
    assert_rules_are_sound("TensorRules.td", &[64], &inputs);
}
