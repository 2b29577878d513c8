//! Pipelines, and the flags that run them.

use std::sync::atomic::{AtomicUsize, Ordering};

use opgen_runtime::attributes::StringAttr;
use opgen_runtime::opt::Tool;
use opgen_runtime::pass::{
    Analyses, Analysis, Anchor, Pass, PassDefinition, PassInfo, PassManager, PassOption, Pipeline,
    Statistic,
};
use opgen_runtime::passes::{Canonicalizer, Cse, Inliner, SymbolDce};
use opgen_runtime::{Context, Operation, Result};

use super::{assert_ir, read};

/// Appends its words to the attribute `x.log` of each function.
#[derive(Default)]
struct Log {
    words: Vec<String>,
    breaks: bool,
    runs: Statistic,
}

impl PassDefinition for Log {
    fn info(&self) -> PassInfo {
        PassInfo::new("log", "Leave a mark")
            .named("Log")
            .on(Anchor::Interface("FunctionOpInterface"))
    }

    fn options(&mut self) -> Vec<PassOption<'_>> {
        vec![
            PassOption::new("words", "", &mut self.words),
            PassOption::new("break", "", &mut self.breaks),
        ]
    }

    fn statistics(&self) -> Vec<(&'static str, &'static str, &Statistic)> {
        vec![("runs", "Functions seen", &self.runs)]
    }
}

impl Pass for Log {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        self.runs.add(1);
        let old = op.attribute(cx, "x.log").and_then(|it| it.cast::<StringAttr>(cx));
        let log = old.map_or("", |it| it.value(cx)).to_owned() + &self.words.join("+");
        op.set_attribute(cx, "x.log", StringAttr::new(cx, &log));
        if self.breaks {
            op.region(cx, 0).last_op(cx).unwrap().erase(cx);
        }
        Ok(())
    }
}

const SOURCE: &str =
    "func.func @f() { return }\nfunc.func @g() { return }\nmodule { func.func @h() { return } }";

fn tool() -> Tool<'static> {
    let pipeline = "log{words=p}, builtin.module(log{words=q})";
    crate::files::tool()
        .with_pass::<Log>()
        .with_passes(|registry| _ = registry.add_pipeline("both", "", pipeline))
}

fn logs(flags: &[&str]) -> Vec<String> {
    let outcome = tool().run(flags, SOURCE);
    assert!(outcome.success, "{}", outcome.diagnostics);
    let log = |line: &str| line.split('"').nth(1).unwrap_or_default().to_owned();
    outcome.output.lines().filter(|line| line.contains("func.func")).map(log).collect()
}

#[test]
fn flags_run_in_order_with_their_options() {
    assert_eq!(
        logs(&["--log=words=a,b", "-both", "--log=words={'c d'}"]),
        ["a+bpc d", "a+bpc d", "q"]
    );
    assert_eq!(logs(&["--log=words=a words=b,c"])[0], "a+b+c");
}

#[test]
fn a_pipeline_nests_on_names_and_on_any_op() {
    let pipeline = "builtin.module(any(log{words=a}), builtin.module( func.func(log{ words=b }) ))";
    assert_eq!(logs(&["--pass-pipeline", pipeline]), ["a", "a", "b"]);
}

#[test]
fn a_dumped_pipeline_reads_back() {
    let dump =
        |flags: &[&str]| tool().run(&[flags, &["--dump-pass-pipeline"]].concat(), "").diagnostics;
    let first =
        dump(&["--inline=default-pipeline={cse,canonicalize}", "--log=words='x y','',z", "--both"]);
    assert!(first.contains(r#"log{words={{x y},"",z} break=false}"#), "{first}");
    assert_eq!(dump(&["--pass-pipeline", first.trim()]), first);
}

#[test]
fn mistakes_in_a_pipeline_are_named() {
    let deep = "any(".repeat(100) + &")".repeat(100);
    for (pipeline, complaint) in [
        ("cse", "wrapped with the anchor operation type"),
        ("any(nope)", "'nope' does not refer to a registered pass"),
        ("any(log{word=a})", "no such option word: it has words, break"),
        ("any(log{break=2})", "'2' is no value for the option break: expected true or false"),
        ("any(log{words=a)", "expected '}'"),
        ("any(log{} cse)", "expected ',' before 'cse'"),
        ("any(cse(log))", "options go between"),
        ("any(inline{default-pipeline=nope})", "in the options of 'inline': 'nope'"),
        ("func.func(cse)", "can't run 'func.func' pass manager on 'builtin.module' op"),
        ("any(func.func(func.return(cse)))", "not marked as 'IsolatedFromAbove'"),
        ("any(func.func(symbol-dce))", "does not define a symbol table"),
        (&deep, "nest more than 64 deep"),
    ] {
        let outcome = tool().run(&["--pass-pipeline", pipeline], SOURCE);
        assert!(
            !outcome.success && outcome.diagnostics.contains(complaint),
            "{}",
            outcome.diagnostics
        );
    }
}

#[test]
fn a_pass_that_breaks_the_ir_is_named_and_nothing_is_printed() {
    for flags in [&["--log=break"][..], &["--log=break", "--verify-each=false"]] {
        let outcome = tool().run(flags, SOURCE);
        assert!(!outcome.success && outcome.output.is_empty());
        let is_named = outcome.diagnostics.contains("note: the IR was valid before the pass 'log'");
        assert_eq!(is_named, flags.len() == 1, "{}", outcome.diagnostics);
    }
}

#[test]
fn dumps_come_in_order_and_can_leave_out_what_did_not_change() {
    let headings = |flags: &[&str]| {
        let flags = [flags, &["--log=words=a", "--cse", "--mlir-pass-statistics"]].concat();
        let log = tool().run(&flags, SOURCE).diagnostics;
        assert!(log.contains("Log\n  (S) 2 runs - Functions seen\n"), "{log}");
        let heading = |dump: &str| {
            let (title, text) = dump.split_once(" //----- //\n").unwrap();
            format!("{title} {}", text.split(['(', '{']).next().unwrap().trim())
        };
        log.split("// -----// IR Dump ").skip(1).map(heading).collect::<Vec<_>>()
    };
    let after_log = ["After Log (log) func.func @f", "After Log (log) func.func @g"];
    assert_eq!(headings(&["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]), after_log);
    assert_eq!(headings(&["--mlir-print-ir-after=log"]), after_log);
    assert_eq!(headings(&["--mlir-print-ir-before=cse"]), ["Before CSE (cse) module"]);
}

#[test]
fn a_users_pass_wins_over_a_new_flag() {
    for flag in ["cse", "mlir-timing", "pass-pipeline"] {
        let tool = Tool::new("test-opt", |_| {}).pass(flag, "", |cx, module| {
            module.set_sym_name(cx, Some("mine"));
            Ok(())
        });
        let outcome = tool.run(&[&format!("--{flag}")], "");
        assert_eq!((&*outcome.output, &*outcome.diagnostics), ("module @mine {\n}\n\n", ""));
    }
}

#[test]
fn an_analysis_lasts_until_a_change_that_does_not_preserve_it() {
    static COMPUTED: AtomicUsize = AtomicUsize::new(0);
    struct Serial(usize);
    impl Analysis for Serial {
        fn of(_: &Context, _: Operation, _: &mut Analyses) -> Self {
            Self(COMPUTED.fetch_add(1, Ordering::Relaxed))
        }
    }
    struct Ask {
        expects: usize,
        writes: &'static str,
        preserves: bool,
    }
    impl PassDefinition for Ask {
        fn info(&self) -> PassInfo {
            PassInfo::new("ask", "")
        }
    }
    impl Pass for Ask {
        fn run(&self, cx: &mut Context, op: Operation, analyses: &mut Analyses) -> Result {
            assert_eq!(analyses.get::<Serial>(cx).0, self.expects);
            op.set_attribute(cx, "x.note", StringAttr::new(cx, self.writes));
            if self.preserves {
                analyses.preserve::<Serial>(cx);
            }
            Ok(())
        }
    }
    let mut pipeline = Pipeline::new();
    for (expects, writes, preserves) in
        [(0, "a", true), (0, "a", false), (0, "b", false), (1, "b", false)]
    {
        pipeline.add(Ask { expects, writes, preserves });
    }
    let (mut cx, module) = read("");
    PassManager::new(pipeline).run(&mut cx, module).unwrap();
    assert_eq!(COMPUTED.load(Ordering::Relaxed), 2);
}

#[test]
fn an_analysis_of_changes_that_were_undone_is_not_preserved() {
    struct IsNoted(bool);
    impl Analysis for IsNoted {
        fn of(cx: &Context, op: Operation, _: &mut Analyses) -> Self {
            Self(op.attribute(cx, "x.note").is_some())
        }
    }
    let (mut cx, module) = read("");
    let (mut analyses, checkpoint) = (Analyses::new(module), cx.checkpoint());
    let note = StringAttr::new(&cx, "");
    module.set_attribute(&mut cx, "x.note", note);
    assert!(analyses.get::<IsNoted>(&cx).0);
    cx.roll_back(checkpoint);
    analyses.preserve::<IsNoted>(&cx);
    assert!(!analyses.get::<IsNoted>(&cx).0);
}

#[test]
fn a_pipeline_within_a_pass_keeps_to_its_anchor() {
    let (mut cx, module) = read("");
    let error = Pipeline::on("func.func").run_within(&mut cx, module.into()).unwrap_err();
    assert_eq!(error.message(), "can't run 'func.func' pass manager on 'builtin.module' op");

    let mut pipeline = Pipeline::new();
    pipeline.nest("FuncOp").add(Cse::default());
    let error = pipeline.run_within(&mut cx, module.into()).unwrap_err();
    assert!(error.message().contains("'FuncOp', which is no op's name"), "{error}");
}

#[test]
fn a_compiler_builds_its_pipeline_in_rust() {
    let (mut cx, module) = read(
        "func.func private @unused()
         func.func private @square(%a: i8) -> i8 { %b = arith.muli %a, %a : i8 return %b : i8 }
         func.func @f(%a: i8) -> (i8, i8) {
           %b = call @square(%a) : (i8) -> i8
           %c = call @square(%a) : (i8) -> i8
           return %b, %c : i8, i8
         }",
    );
    let mut pipeline = Pipeline::new();
    pipeline.add(Inliner::default());
    pipeline.nest("func.func").add(Canonicalizer::default()).add(Cse::default());
    pipeline.add(SymbolDce::default());
    PassManager::new(pipeline).run(&mut cx, module).unwrap();
    let expected =
        "func.func @f(%a: i8) -> (i8, i8) { %b = arith.muli %a, %a : i8 return %b, %b : i8, i8 }";
    assert_ir(&cx, module, expected);
}
