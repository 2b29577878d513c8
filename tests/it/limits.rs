//! Deep, large and oddly saved input.

use std::fmt::Write;

use opgen_runtime::text::{self, MAX_NESTING, Source};
use opgen_runtime::{Context, Result};

/// Parses, verifies and prints on a thread with a 2 MiB stack.
fn reprint(text: &str) -> Result<String> {
    let work = || {
        let mut cx = Context::new();
        opgen_runtime::dialects::register_all(&mut cx);
        cx.allow_unregistered_dialects(true);
        Ok(text::parse_module(&mut cx, Source::new("in.mlir", text))?.display(&cx).to_string())
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(2 << 20)
            .spawn_scoped(scope, work)
            .unwrap()
            .join()
            .unwrap()
    })
}

const NESTS: &[(&str, &str)] = &[
    ("\"t.op\"() ({", "}) : () -> ()"),
    ("builtin.module {", "}"),
    #[cfg(feature = "func")]
    ("builtin.module { func.func @f() { \"t.op\"() ({", "}) : () -> () return } }"),
];

#[test]
fn regions_nest_to_the_limit() {
    for (open, close) in NESTS {
        // The innermost operation's type takes a level or two.
        let depth = (MAX_NESTING - 2) / open.matches('{').count();
        let printed = reprint(&(open.repeat(depth) + &close.repeat(depth))).unwrap();
        assert!(printed.contains(&" ".repeat(2 * (depth - 1))));
    }
}

#[test]
fn deeper_nesting_is_a_located_error() {
    for (open, _) in NESTS {
        let error = reprint(&format!("{open}\n").repeat(100_000)).unwrap_err();
        assert_eq!(
            error.message(),
            format!("regions, types and attributes nest deeper than the limit of {MAX_NESTING}")
        );
        assert_eq!(
            error.position().unwrap().line as usize,
            (MAX_NESTING + usize::from(open.contains("module"))) / open.matches('{').count() + 1
        );
    }
}

#[test]
fn huge_result_numbers_take_no_memory() {
    let message = |text| reprint(text).unwrap_err().message().to_owned();
    assert_eq!(
        message(r#""t.use"(%a#4000000000) : (i1) -> ()"#),
        "use of undeclared SSA value name"
    );
    assert_eq!(
        message(r#"%a:4000000000, %b:4000000000 = "t.def"() : () -> i1"#),
        "operation defines 1 results but was provided 8000000000 to bind"
    );
}

#[test]
fn a_long_chain_of_blocks_needs_no_deep_stack() {
    let mut text = String::from("\"t.holder\"() ({\n%v = \"t.def\"() : () -> i1\n");
    for block in 0..20_000 {
        writeln!(text, "\"t.branch\"(%v)[^b{block}, ^exit] : (i1) -> ()\n^b{block}:").unwrap();
    }
    text += "\"t.branch\"()[^b0] : () -> ()\n^exit:\n\"t.end\"(%v) : (i1) -> ()\n}) : () -> ()";
    assert!(reprint(&text).unwrap().contains("^bb20001:  // 20000 preds: ^bb0, ^bb1,"));
}

#[test]
fn files_as_people_save_them() {
    let clean = "// naïve\n%a = \"t.def\"() : () -> i1\n\"t.use\"(%a) : (i1) -> () // last\n";
    let variants = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace(' ', "\t"),
        clean.trim_end().into(),
    ];
    for variant in variants {
        assert_eq!(reprint(&variant), Ok(reprint(clean).unwrap()));
    }
}

#[test]
fn a_character_that_looks_like_another_is_named() {
    assert_eq!(reprint("module {\u{a0}}").unwrap_err().message(), "unexpected character U+00A0");
}

#[test]
fn columns_count_characters() {
    let place = |text: &str| reprint(text).unwrap_err().position().unwrap().to_string();
    assert_eq!(place("\"t.a\"() : () -> ()\r\n\"t.b\"() {a = \"日本語\"} : i1"), "in.mlir:2:23");
    assert_eq!(place("\u{feff}é"), "in.mlir:1:1");
    assert_eq!(place("\"t.é\"(%a) : (i1) -> ()\n\"t.b\"() : () -> ()"), "in.mlir:1:7");
}

#[test]
fn what_only_an_unknown_op_s_properties_hold_reads_back() {
    let mut chain = String::from("#a0 = #t.leaf<0>\n");
    (1..500).for_each(|n| _ = writeln!(chain, "#a{n} = #t.pair<#a{0}, #a{0}>", n - 1));
    let chain = chain + r#""t.op"() <{p = #a499}> : () -> ()"#;
    let location = r#"#l = loc("a":1:2)
        "t.op"() <{p = #l, q = #t.in<loc(#l), alloc(#l)>}> : () -> () loc(#l)"#;
    let run =
        |flag, text: &str| crate::files::tool().run(&["--allow-unregistered-dialect", flag], text);
    for (flag, text) in [("--mlir-print-op-generic", &*chain), ("--mlir-print-debuginfo", location)]
    {
        let printed = run(flag, text).output;
        assert!(printed.contains("t.op") && printed.len() < 50_000, "{printed}");
        assert_eq!(run(flag, &printed).diagnostics, "");
    }
    let inline = run("--mlir-print-local-scope", location).output;
    assert!(inline.contains(r#"#t.in<loc("a":1:2), alloc(loc("a":1:2))>"#), "{inline}");
}
