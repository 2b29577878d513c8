//! Every fold and rule of `arith` against a plain evaluator, on all inputs at small widths.
//!
//! What comes of a function must give what the function gave, wherever that was neither poison nor undefined. Floats
//! and wide integers are tried on their special values. The rules are read from their `.td` file, so a new one is
//! covered as soon as it is written.

mod meaning;
pub mod programs;
pub mod rules;

use opgen_runtime::dialects::{arith::ArithDialect, func::FuncDialect};
use opgen_runtime::rewrite::{Greedy, Patterns};
use opgen_runtime::{Context, Operation, text};

use self::meaning::{BF16, Datum, F32, F64, Meaning, Ty, Undefined};
use self::programs::{FLOAT_OPS, INTEGER_OPS, Shape, UNARY_OPS, functions};

/// A function, in a form that is quick to run. Its values are numbered from its arguments on.
#[derive(PartialEq)]
struct Program {
    steps: Vec<(Meaning, Vec<usize>)>,
    results: Vec<usize>,
}

impl Program {
    fn of(cx: &Context, function: Operation) -> Self {
        let body = function.region(cx, 0);
        let (mut values, mut steps, mut results) =
            (body.arguments(cx).to_vec(), Vec::new(), Vec::new());
        for op in body.operations(cx) {
            let number = |operand| values.iter().position(|value| value == operand).unwrap();
            results = op.operands(cx).iter().map(number).collect();
            steps.extend(
                (0..op.results(cx).len()).map(|it| (Meaning::of(cx, op, it), results.clone())),
            );
            values.extend(op.results(cx));
        }
        Self { steps, results }
    }

    fn run(&self, arguments: &[Datum]) -> Result<Vec<Datum>, Undefined> {
        let mut values = arguments.to_vec();
        for (meaning, numbers) in &self.steps {
            let mut operands = [Datum::Poison; 3];
            numbers.iter().zip(&mut operands).for_each(|(&number, it)| *it = values[number]);
            values.push(meaning.apply(&operands[..numbers.len()])?);
        }
        Ok(self.results.iter().map(|&number| values[number]).collect())
    }

    /// The arguments on which `new` does not give what this does.
    fn counterexample(&self, new: &Self, types: &[Ty]) -> Option<Vec<Datum>> {
        let any_zero = self.steps.iter().any(|(meaning, _)| meaning.any_zero);
        let refines = |pair: (&Datum, &Datum)| match pair {
            (Datum::Poison, _) => true,
            (Datum::Float(old), Datum::Float(new)) => {
                old.to_bits() == new.to_bits()
                    || (old.is_nan() && new.is_nan())
                    || (any_zero && old == new)
            }
            (old, new) => old == new,
        };
        let mut inputs = vec![Vec::new()];
        for ty in types {
            let values = [ty.values(), vec![Datum::Poison]].concat();
            let longer = |start: &Vec<_>| {
                Vec::from_iter(values.iter().map(|&it| [&start[..], &[it]].concat()))
            };
            inputs = inputs.iter().flat_map(longer).collect();
        }
        inputs.into_iter().find(|input| match (self.run(input), new.run(input)) {
            (Ok(old), Ok(new)) => !old.iter().zip(&new).all(refines),
            (old, _) => old.is_ok(),
        })
    }
}

/// Rewrites each function, and gives how many changed, or else the first that came out wrong.
fn check(functions: &[String], rewrite: impl Fn(&mut Context, Operation)) -> Result<usize, String> {
    let mut cx = Context::new();
    cx.register::<ArithDialect>();
    cx.register::<FuncDialect>();
    let mut changed = 0;
    for source in functions {
        let module =
            text::parse_module_unverified(&mut cx, source).map_err(|e| format!("{e}\n{source}"))?;
        let function = module.walk(&cx).nth(1).unwrap();
        let (old, revision) = (Program::of(&cx, function), cx.revision());
        rewrite(&mut cx, function);
        if let Some(new) = (cx.revision() != revision).then(|| Program::of(&cx, function)) {
            changed += 1;
            function.verify(&cx).map_err(|error| format!("{error}\n{source}"))?;
            let types: Vec<_> =
                function.region(&cx, 0).argument_types(&cx).map(|it| Ty::of(&cx, it)).collect();
            if let Some(input) = old.counterexample(&new, &types) {
                return Err(format!("on {input:?}\n{source}\nbecame\n{}", function.display(&cx)));
            }
        }
        module.erase(&mut cx);
    }
    Ok(changed)
}

/// Canonicalizes all that `shapes` stand for, which must change many.
#[track_caller]
fn assert_sound(shapes: impl IntoIterator<Item = Shape>, types: &[Ty]) {
    let all: Vec<_> = shapes.into_iter().flat_map(|shape| functions(&shape, types)).collect();
    let patterns = Patterns::canonicalizations();
    let canonicalize = |cx: &mut Context, function| {
        Greedy::new().top_down(true).apply(cx, function, &patterns).unwrap();
    };
    let changed = check(&all, canonicalize).unwrap_or_else(|why| panic!("{why}"));
    assert!(changed * 100 > all.len(), "{changed} of {} changed", all.len());
}

fn op(name: &str, operands: &[&Shape]) -> Shape {
    Shape::Op(name.into(), operands.iter().copied().cloned().collect())
}

fn variable(name: &str) -> Shape {
    Shape::Variable(name.into())
}

fn leaf() -> Shape {
    Shape::Either(vec![variable("x"), Shape::Constant])
}

#[test]
fn one_integer_op_is_folded_soundly() {
    let names = INTEGER_OPS.split_whitespace().chain(["cmpi"]);
    assert_sound(names.map(|name| op(name, &[&leaf(), &leaf()])), &[Ty::Int(1), Ty::Int(3)]);
}

#[test]
fn two_integer_ops_are_folded_soundly() {
    let (x, y) = (variable("x"), variable("y"));
    let shared = Shape::Either(vec![x.clone(), y.clone()]);
    let names = || INTEGER_OPS.split_whitespace().filter(|name| !name.ends_with("_extended"));
    let pairs = names().flat_map(|outer| names().map(move |inner| (outer, inner)));
    let mut shapes = Vec::new();
    for (outer, inner) in pairs {
        let inner = op(inner, &[&x, &y]);
        shapes.extend([op(outer, &[&inner, &shared]), op(outer, &[&shared, &inner])]);
    }
    let flipped = op("xori", &[&x, &Shape::Constant]);
    shapes.extend(names().flat_map(|name| [op(name, &[&flipped, &x]), op(name, &[&x, &flipped])]));
    assert_sound(shapes, &[Ty::Int(2)]);
}

#[test]
fn one_float_op_is_folded_soundly() {
    let names = FLOAT_OPS.split_whitespace();
    assert_sound(names.map(|name| op(name, &[&leaf(), &leaf()])), &[BF16]);
    assert_sound([op("divf", &[&leaf(), &leaf()]), op("remf", &[&leaf(), &leaf()])], &[F32, F64]);
}

#[test]
fn comparisons_of_floats_are_folded_soundly() {
    let converted = ["sitofp", "uitofp"].map(|name| op(name, &[&variable("x")]));
    let lhs = Shape::Either([&converted[..], &[variable("x")]].concat());
    assert_sound([op("cmpf", &[&lhs, &Shape::Constant])], &[Ty::Int(1)]);
}

#[test]
fn casts_are_folded_soundly() {
    let names = || UNARY_OPS.split_whitespace();
    let inner = names().map(|name| op(name, &[&variable("x")])).chain([leaf()]);
    let inner = Shape::Either(inner.collect());
    let types = [Ty::Int(1), Ty::Int(2), Ty::Int(3), Ty::Int(32), Ty::Index, BF16, F32, F64];
    assert_sound(names().map(|name| op(name, &[&inner])), &types);
    assert_sound([op("cmpi", &[&inner, &Shape::Constant])], &types[..2]);
}

#[test]
fn selections_are_folded_soundly() {
    let (x, y) = (variable("x"), variable("y"));
    let condition = Shape::Either(vec![variable("c"), Shape::Constant]);
    let arm = Shape::Either(vec![x.clone(), y.clone()]);
    let compared = op("select", &[&op("cmpi", &[&x, &y]), &arm, &arm]);
    assert_sound(
        [op("select", &[&condition, &leaf(), &leaf()]), compared],
        &[Ty::Int(1), Ty::Int(2)],
    );
}

#[test]
fn a_wrong_rewrite_is_found() {
    let sums = functions(&op("addi", &[&variable("x"), &Shape::Constant]), &[Ty::Int(2)]);
    let flags = opgen_runtime::dialects::arith::IntegerOverflowFlags::NSW;
    let found = check(&sums, |cx, function| {
        let sum =
            function.walk(cx).find_map(|op| op.cast::<opgen_runtime::dialects::arith::AddIOp>(cx));
        sum.unwrap().set_overflow_flags(cx, flags);
    });
    assert!(found.unwrap_err().starts_with("on [Int(1)]"));
}
