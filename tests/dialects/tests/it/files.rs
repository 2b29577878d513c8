//! Runs the files in `ir/`.
//!
//! A part with `expected-*` comments must give exactly those diagnostics. Any other must print as it
//! is written, directly and after a trip through the generic form.

use dialect_tests::{crew, machine, ops, prose, shop, shop_with_some_hooks};
use opgen_runtime::Context;
use opgen_runtime::opt::Tool;
use opgen_runtime::text::Source;

use crate::register;

pub fn check(name: &str, register: impl Fn(&mut Context) + Send + Sync) {
    let path = format!("ir/{name}.mlir");
    let (tool, text) = (Tool::new("opt", register), std::fs::read_to_string(&path).unwrap());
    let (mut line, mut failures) = (1, Vec::new());
    for part in text.split("// -----") {
        let result = check_part(&tool, part, Source::new(&path, part).first_line(line));
        failures.extend(result.err().map(|why| format!("{path}:{line}: {why}")));
        line += part.matches('\n').count() as u32;
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn check_part(tool: &Tool<'_>, part: &str, source: Source<'_>) -> Result<(), String> {
    let run = |flags: &[&str], source: Source<'_>| {
        let outcome = tool.run(flags, source);
        if outcome.success { Ok(outcome.output) } else { Err(outcome.diagnostics) }
    };
    if part.contains("expected-error") {
        return run(&["--verify-diagnostics"], source).map(drop);
    }
    let written: Vec<_> =
        part.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).collect();
    let generic = run(&["--mlir-print-op-generic"], source)?;
    for printed in [run(&[], source)?, run(&[], (&generic).into())?] {
        let in_module: Vec<_> =
            printed.lines().filter_map(|line| line.strip_prefix("  ")).collect();
        if in_module != written {
            return Err(format!("it is printed as\n{printed}"));
        }
    }
    Ok(())
}

#[test]
fn op_formats() {
    check("ops", register::<ops::OpsDialect>);
}

#[test]
fn type_and_attribute_formats() {
    check("data", register::<ops::OpsDialect>);
}

#[test]
fn hostile_text() {
    check("prose", register::<prose::ProseDialect>);
}

#[test]
fn a_dialect_written_for_cpp() {
    check("shop", register::<shop::ShopDialect>);
}

#[test]
fn hooks_supplied_one_at_a_time() {
    check("shop_with_some_hooks", register::<shop_with_some_hooks::ShopDialect>);
}

#[test]
fn another_crates_dialect() {
    check("band", register::<crate::band::BandDialect>);
}

#[test]
fn another_crates_dialect_with_its_hooks_skipped() {
    check("stall", register::<dialect_tests::stall::StallDialect>);
}

#[test]
fn a_rule_that_needs_skipped_inference_is_noted() {
    let tool = Tool::new("opt", register::<dialect_tests::stall::StallDialect>);
    let notes = tool.run(&["--apply-patterns"], Source::new("empty.mlir", "")).diagnostics;
    let note = "the hook `InferTypes for PackOp` is missing, so the rule 'Repack' is left out";
    assert!(notes.contains(note), "{notes}");
}

#[test]
fn bundled_clauses() {
    check("crew", register::<crew::CrewDialect>);
}

#[test]
fn helpers_that_the_runtime_knows() {
    check("machine", |cx| {
        register::<machine::MachineDialect>(cx);
        cx.allow_unregistered_dialects(true);
    });
}

#[test]
fn a_compatible_type_holds_only_compatible_types() {
    let mut cx = crate::context::<machine::MachineDialect>();
    cx.register::<opgen_runtime::dialects::llvm::LlvmDialect>();
    for (ty, is_compatible) in [
        (r#"!llvm.struct<"a", (ptr, array<2 x i8>, struct<"a">)>"#, true),
        (r#"!llvm.struct<"b", (ptr, array<2 x index>)>"#, false),
        ("!llvm.struct<(tuple<i8>)>", false),
        ("!llvm.func<void (si8)>", false),
    ] {
        let source =
            format!(r#"func.func @f(%a: {ty}) {{ "machine.pass"(%a) : ({ty}) -> () return }}"#);
        let error = opgen_runtime::text::parse_module(&mut cx, &source).err();
        let is_refused = error.map(|error| error.message().contains("wholly an LLVM type"));
        assert_eq!(is_refused, (!is_compatible).then_some(true), "{ty}");
    }
}
