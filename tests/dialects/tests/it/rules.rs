//! Rules and passes that `.td` files declare.

use dialect_tests::calc::{self, CalcDialect, NegOp};
use dialect_tests::tidy::{self, TidyDialect};
use opgen_codegen::Config;
use opgen_runtime::opt::{Outcome, Tool};
use opgen_runtime::rewrite::{Greedy, Rewriter};
use opgen_runtime::text::parse_module;
use opgen_runtime::{Context, dialects::func::FuncDialect};

use crate::{context, register, text};

/// A function of `%a`, `%b` and `%c`, which have the type `T`. It ends by using `%r`.
fn function(ty: &str, body: &str) -> String {
    format!("func.func @f(%a: T, %b: T, %c: T) -> T {{\n{body}\nreturn %r : T\n}}")
        .replace(" T", &format!(" {ty}"))
}

fn succeed(tool: &Tool<'_>, flags: &[&str], input: &str) -> Outcome {
    let outcome = tool.run(flags, input);
    assert!(outcome.success, "{}", outcome.diagnostics);
    outcome
}

/// The ops of the one function, with a `;` between them and no types.
fn body(outcome: &Outcome) -> String {
    let lines = outcome.output.lines().filter_map(|line| line.strip_prefix("    "));
    let ops =
        lines.map(|line| line.rsplit_once(" : ").map_or(line, |(op, _)| op).replace("calc.", ""));
    ops.collect::<Vec<_>>()
        .join("; ")
        .replace("%arg0", "%a")
        .replace("%arg1", "%b")
        .replace("%arg2", "%c")
}

fn compiled() -> Tool<'static> {
    Tool::new("calc-opt", register::<CalcDialect>).with_passes(calc::passes::register)
}

fn loaded() -> Tool<'static> {
    let definitions = Config::new().load("td/calc.td", ["builtin", "func"]).unwrap();
    Tool::new("opgen", move |cx: &mut Context| {
        cx.register::<FuncDialect>();
        cx.load(&definitions).unwrap();
    })
}

/// Each case is a type, ops with `;` between them, and what the rules make of them.
#[track_caller]
fn check(tool: &Tool<'_>, flag: &str, cases: &[(&str, &str, &str)]) {
    for (ty, ops, expected) in cases {
        let ops = ops.split("; ").map(|op| format!("{} : T\n", op.replacen("= ", "= calc.", 1)));
        let input = function(ty, &ops.collect::<String>());
        assert_eq!(body(&succeed(tool, &[flag], &input)), *expected, "{input}");
    }
}

#[test]
fn translated_rules_do_the_same_compiled_and_loaded() {
    for tool in [compiled(), loaded()] {
        check(
            &tool,
            "--apply-patterns",
            &[
                ("i32", "%0 = neg %a; %r = neg %0", "return %a"),
                ("i32", "%0 = mul %a, %b; %r = add %c, %0", "%0 = fma %a, %b, %c; return %0"),
                (
                    "i32",
                    "%0 = mul %a, %b; %r = add %0, %0",
                    "%0 = mul %a, %b; %1 = add %0, %0; return %1",
                ),
                (
                    "i32",
                    "%0 = shl %a {by = 2 : i32}; %r = shl %0 {by = 3 : i32}",
                    "%0 = shl %a {by = 5 : i32}; return %0",
                ),
                // 105 * 3 wraps to 59.
                (
                    "i8",
                    "%0 = const 105; %1 = const 3; %2 = mul %a, %0; %r = mul %2, %1",
                    "%0 = const 59; %1 = mul %a, %0; return %1",
                ),
                ("f32", "%0 = const -0.0; %r = sub %a, %0", "return %a"),
                ("vector<2xi8>", "%0 = const dense<0>; %r = sub %a, %0", "return %a"),
                ("i8", "%0 = const 1; %r = sub %a, %0", "%0 = const 1; %1 = sub %a, %0; return %1"),
                ("i16", "%r = sub %a, %a", "%0 = const 0; return %0"),
                ("f32", "%r = sub %a, %a", "%0 = sub %a, %a; return %0"),
                (
                    "i32",
                    "%0 = repeat %a times 3; %r = repeat %0 times 5",
                    "%0 = repeat %a times 15; return %0",
                ),
                ("i32", "%r = sum %a, %b {note}", "%0 = add %a, %b {note}; return %0"),
                (
                    "i32",
                    "%r = sum %b, %a, %b, %b, %b",
                    "%0 = sum %b, %b, %a; %1 = tag %0 {tag = \"of 5\"}; return %1",
                ),
                ("i32", "%r = sum %b, %a, %a, %b, %b", "%0 = sum %b, %a, %a, %b, %b; return %0"),
                ("i32", "%r = pad %a with %b", "%0 = add %a, %b; return %0"),
                ("i32", "%r = pad %a", "return %a"),
                ("i32", "%r = fma %a, %a, %a", "%0 = tag %a {tag = 9 : i32}; return %0"),
            ],
        );
    }
}

#[test]
fn rules_call_rust_and_hooks() {
    check(
        &compiled(),
        "--apply-patterns",
        &[
            ("i32", "%0 = const 8; %r = mul %a, %0", "%0 = shl %a {by = 3 : i32}; return %0"),
            ("i32", "%0 = const 6; %r = mul %a, %0", "%0 = const 6; %1 = mul %a, %0; return %1"),
            // The closure takes no float, and the call gives `None` for a negative number.
            (
                "f32",
                "%0 = const 8.0; %r = mul %a, %0",
                "%0 = const 8.000000e+00; %1 = mul %a, %0; return %1",
            ),
            (
                "i64",
                "%0 = const 0x8000000000000000; %r = mul %a, %0",
                "%0 = const -9223372036854775808; %1 = mul %a, %0; return %1",
            ),
            ("i32", "%0 = neg %b; %r = sub %a, %0", "%0 = add %a, %b; return %0"),
            (
                "i16",
                "%0:2 = split %a; %r = sub %0#0, %0#1",
                "%0 = shl %a {by = 8 : i32}; %1 = sub %0, %a; return %1",
            ),
            ("i32", "%r = tag %a {tag = \"go!\"}", "%0 = neg %a; return %0"),
            ("i32", "%r = tag %a {tag = \"go\"}", "%0 = tag %a {tag = \"go\"}; return %0"),
            ("i32", "%r = tag %a", "%0 = tag %a; return %0"),
            ("i32", "%r = repeat %a times 2", "%0 = add %a, %a; return %0"),
        ],
    );
}

#[test]
fn only_the_rules_that_lack_a_hook_are_left_out() {
    let input = function("i32", "%0 = calc.tag %a {tag = \"go!\"} : T\n%r = calc.pad %0 : T");
    let outcome = succeed(&loaded(), &["--apply-patterns"], &input);
    assert_eq!(body(&outcome), "%0 = tag %a {tag = \"go!\"}; return %0");
    let left_out = outcome
        .diagnostics
        .lines()
        .filter_map(|line| line.strip_suffix("' is left out")?.rsplit('\'').next());
    assert_eq!(
        left_out.collect::<Vec<_>>(),
        ["MulToShl", "RepeatFew", "SplitApart", "SubNeg", "TagLoud"]
    );
    assert!(
        outcome.diagnostics.contains("the hook `Helpers::is_loud` is missing"),
        "{}",
        outcome.diagnostics
    );
}

#[test]
fn canonicalize_applies_the_rules_that_are_marked() {
    for tool in [compiled(), loaded()] {
        check(
            &tool,
            "--canonicalize",
            &[
                ("i32", "%0 = neg %a; %r = neg %0", "return %a"),
                (
                    "i32",
                    "%0 = shl %a {by = 2 : i32}; %r = shl %0 {by = 3 : i32}",
                    "%0 = shl %a {by = 5 : i32}; return %0",
                ),
                ("i32", "%r = pad %a", "%0 = pad %a; return %0"),
            ],
        );
    }
}

#[test]
fn a_trace_says_why_a_rule_declines() {
    let input = function("i32", "%0 = calc.mul %a, %b : T\n%r = calc.add %0, %0 : T");
    let trace = succeed(&compiled(), &["--apply-patterns", "--trace-patterns"], &input).diagnostics;
    assert!(
        trace.contains("'Fuse' declined 'calc.add': a constraint fails: has one use"),
        "{trace}"
    );
    assert!(
        trace.contains("'MulMul' declined 'calc.mul': an operand does not come from 'calc.mul'"),
        "{trace}"
    );
}

#[test]
fn a_set_mixes_with_patterns_in_rust() {
    let mut cx = context::<CalcDialect>();
    let ops = "%0 = calc.mul %a, %b : T\n%1 = calc.neg %0 : T\n%2 = calc.add %1, %c : T\n%r = calc.pad %2 : T";
    let module = parse_module(&mut cx, &function("i32", ops)).unwrap();

    let mut patterns = calc::rules::strength();
    patterns.add(|op: NegOp, rw: &mut Rewriter<'_>| rw.replace(op, [op.input(rw)]));
    Greedy::new().apply(&mut cx, module, &patterns).unwrap();

    let names = module.walk(&cx).map(|op| op.name(&cx)).filter(|name| name.starts_with("calc"));
    assert_eq!(names.collect::<Vec<_>>(), ["calc.fma", "calc.pad"], "{}", text(&cx, module));
}

#[test]
fn a_pass_has_its_flag_options_and_statistics() {
    let input =
        function("i32", "%0 = calc.neg %a : T\n%1 = calc.add %0, %b : T\n%r = calc.pad %1 : T");
    let flags = ["--tag-ops=side=back max-ops=1 skip=calc.pad", "--mlir-pass-statistics"];
    let outcome = succeed(&compiled(), &flags, &input);
    assert_eq!(body(&outcome), "%0 = neg %a; %1 = add %0, %b {tagged}; %2 = pad %1; return %2");
    assert!(
        outcome.diagnostics.contains("1 tagged - Ops that got a tag"),
        "{}",
        outcome.diagnostics
    );

    let pass = calc::passes::TagOps::default();
    assert_eq!((pass.max_ops, pass.side), (u32::MAX, calc::passes::Side::Front));
    let refused = compiled().run(&["--tag-ops=side=left"], &input);
    assert!(refused.diagnostics.contains("expected front or back"), "{}", refused.diagnostics);
}

#[test]
fn a_file_of_rules_alone_extends_a_bundled_dialect() {
    let tool = Tool::new("tidy-opt", register::<TidyDialect>).with_passes(tidy::passes::register);
    let run = |flag, ty, ops| body(&succeed(&tool, &[flag], &function(ty, ops)));
    let parts = "%0 = arith.xori %a, %b : T\n%1 = arith.andi %a, %b : T\n%r = arith.ori %0, %1 : T";
    assert_eq!(run("--canonicalize", "i32", parts), "%0 = arith.ori %a, %b; return %0");
    assert_eq!(
        run("--tidy", "i1", "%r = arith.xori %a, %b : T"),
        "%0 = arith.addi %a, %b; return %0"
    );
    assert_eq!(
        run("--tidy", "i8", "%r = arith.xori %a, %b : T"),
        "%0 = arith.xori %a, %b; return %0"
    );
}
