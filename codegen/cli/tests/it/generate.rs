//! `opgen gen`, `opgen hooks` and `opgen doc`. The crate `dialect-tests` compiles what the first two print.

use crate::project::{DEMO, Project};

#[test]
fn a_file_gets_what_standard_output_would() {
    let project = Project::new(&[("demo.td", DEMO)]);
    for (command, sample) in [("gen", "pub struct PingOp"), ("doc", "Sends a ping")] {
        assert_eq!(project.output(&[command, "demo.td", "-o", "out"]), "");
        assert_eq!(project.read("out"), project.output(&[command, "demo.td"]));
        assert!(project.read("out").contains(sample));
    }
}

#[test]
fn a_failed_run_leaves_earlier_output_alone() {
    let project = Project::new(&[("bad.td", &DEMO.replace("<Demo", "<Dem")), ("out", "earlier")]);
    for command in ["gen", "doc"] {
        assert!(project.refusal(&[command, "bad.td", "-o", "out"]).contains("bad.td:3:17"));
        assert!(project.refusal(&[command, "missing.td", "-o", "out"]).contains("missing.td"));
    }
    assert_eq!(project.read("out"), "earlier");
    assert_eq!(project.list("."), ["bad.td", "out"]);
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let project = Project::new(&[("demo.td", DEMO)]);
    let refusal = project.refusal(&["gen", "demo.td", "-o", "nowhere/out.rs"]);
    assert!(refusal.starts_with("error: could not write 'nowhere/out.rs': "), "{refusal}");
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let clean =
        DEMO.replace("  let has", "  let description = [{\n    One.\n\n    Two.\n  }];\n  let has");
    let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
    let [clean, saved] = [clean, saved].map(|text| Project::new(&[("demo.td", &text)]));
    for command in ["gen", "hooks", "doc"] {
        assert_eq!(saved.output(&[command, "demo.td"]), clean.output(&[command, "demo.td"]));
    }
}

#[test]
fn one_of_several_dialects_must_be_chosen() {
    let text = format!("{DEMO}def Other : Dialect {{ let name = \"other\"; }}");
    let project = Project::new(&[("two.td", &text)]);
    for command in ["gen", "hooks"] {
        let refusal = project.refusal(&[command, "two.td"]);
        assert!(
            refusal.starts_with("error: the file has several dialects: `demo`, `other`"),
            "{refusal}"
        );
        assert!(
            project
                .refusal(&[command, "two.td", "--dialect", "dmeo"])
                .contains("did you mean `demo`?")
        );
        assert!(project.output(&[command, "two.td", "--dialect", "demo"]).contains("PingOp"));
        assert!(!project.output(&[command, "two.td", "--dialect", "other"]).contains("PingOp"));
    }
}

#[test]
fn a_hook_is_listed_with_the_rules_that_wait_for_it() {
    let definitions = r#"include "mlir/IR/PatternBase.td"
        def D : Dialect { let name = "d"; }
        def AOp : Op<D, "a"> { let arguments = (ins I32:$x); let results = (outs I32:$r); }
        def Plain : Pat<(AOp (AOp $x)), (AOp $x)>;
        def Odd : Pat<(AOp $x), (replaceWithValue $x), [(Constraint<CPred<"isOdd($0)">> $x)]>;"#;
    let listed = Project::new(&[("d.td", definitions)]).output(&["hooks", "d.td"]);
    assert!(listed.contains("    // These rules wait for it: Odd.\n"), "{listed}");
}

#[test]
fn hooks_are_listed_with_their_imports() {
    let project = Project::new(&[("demo.td", DEMO)]);
    let expected = r#"// Hooks to write for `demo`: 1.
// Ops: 1. With their syntax already: 1. With all their checks: 0.

use opgen_runtime::hooks::Verify;
use opgen_runtime::{Context, Result};

// "Verify for PingOp", from demo.td:3
// Until then, this check is not run.
impl Verify for PingOp {
    fn verify_op(self, cx: &Context) -> Result {
        todo!()
    }
}
"#;
    assert_eq!(project.output(&["hooks", "demo.td"]), expected);
    assert_eq!(
        project.output(&["hooks", "demo.td", "--hook", "Verify for PingOp"]),
        "// Hooks to write for `demo`: 0.\n// Ops: 1. With their syntax already: 1. With all their checks: 1.\n"
    );
}

#[test]
fn a_skipped_hook_is_required_once_it_is_named() {
    let project = Project::new(&[("demo.td", DEMO)]);
    let (all, skipping) =
        (project.output(&["gen", "demo.td"]), ["gen", "demo.td", "--skip-missing-hooks"]);
    let call = "<super::PingOp as rt::hooks::Verify>::verify_op";
    assert!(all.contains(call) && !project.output(&skipping).contains(call));
    assert!(
        project.output(&[&skipping[..], &["--hook", "Verify for PingOp"]].concat()).contains(call)
    );

    let refusal = project.refusal(&[&skipping[..], &["--hook", "Verify for PongOp"]].concat());
    assert!(
        refusal.starts_with("error: the dialect needs no hook named `Verify for PongOp`"),
        "{refusal}"
    );
    assert!(refusal.contains("did you mean `Verify for PingOp`?"), "{refusal}");
}

#[test]
fn an_extern_path_must_name_a_dialect_and_a_module() {
    let text = format!("{DEMO}def Other : Dialect {{ let name = \"other\"; }}");
    let project = Project::new(&[("two.td", &text)]);
    let with = |path| ["gen", "two.td", "--dialect", "demo", "--extern-path", path];
    assert_eq!(project.run(&with("other")).status, 2);
    assert!(
        project
            .refusal(&with("other=a b"))
            .starts_with("error: the extern path `a b` is not a Rust path")
    );
    let misspelt = project.run(&with("ohter=a::b")).stderr;
    assert!(
        misspelt.starts_with(
            "warning: the extern path `a::b` is for `ohter`, which is no dialect here"
        ),
        "{misspelt}"
    );
}

const CHECKED: &str = r#"include "mlir/IR/OpBase.td"
include "opgen/Rust.td"
def Checked : OpInterface<"Checked">, RustVerifier<[{ Err(this.as_operation().error(cx, "is refused")) }]>;
"#;

#[test]
fn an_interface_with_rust_is_generated_wherever_it_lies() {
    for place in ["checked.td", "./checked.td", "far/checked.td"] {
        let ops = format!("{DEMO}include \"{place}\"\ndef AOp : Op<Demo, \"a\", [Checked]>;\n");
        let project = Project::new(&[("a.td", &ops), (place, CHECKED)]);
        for root in ["a.td", "./a.td"] {
            assert!(project.output(&["gen", root]).contains("is refused"), "{place} from {root}");
        }
    }
}

#[test]
fn what_another_dialect_has_generated_is_not_generated_again() {
    let first = format!("{CHECKED}def A : Dialect {{ let name = \"a\"; }}\n");
    let second = "include \"a.td\"\ninclude \"own.td\"\ndef B : Dialect { let name = \"b\"; }\n\
        def BOp : Op<B, \"b\", [Checked, Own]>;\n";
    let own = "def Own : OpInterface<\"Own\">;\n";
    let project = Project::new(&[("a.td", &first), ("b.td", second), ("own.td", own)]);
    let code = project.output(&["gen", "b.td", "--dialect", "b", "--extern-path", "a=crate::a"]);
    assert!(code.contains("crate::a::Checked") && !code.contains("trait Checked"), "{code}");
    assert!(code.contains("trait Own"), "{code}");

    let third = "include \"b.td\"\ndef C : Dialect { let name = \"c\"; }\ndef COp : Op<C, \"c\", [Checked]>;\n";
    std::fs::write(project.path("c.td"), third).unwrap();
    let paths = ["--extern-path", "a=first", "--extern-path", "b=second"];
    let code = project.output(&[&["gen", "c.td", "--dialect", "c"], &paths[..]].concat());
    assert!(code.contains("first::Checked") && !code.contains("second::Checked"), "{code}");
}

#[test]
fn a_pass_registers_a_bundled_dialect_that_is_not_included() {
    let passes = r#"include "mlir/Pass/PassBase.td"
        def Tile : Pass<"tile"> { let dependentDialects = ["::mlir::scf::SCFDialect", "gpu::GPUDialect"]; }"#;
    let run = Project::new(&[("passes.td", passes)]).run(&["gen", "passes.td"]);
    assert!(run.stdout.contains(r#"register_bundled(cx, "scf")"#), "{}", run.stdout);
    assert!(run.stderr.contains("does not register `gpu::GPUDialect`"), "{}", run.stderr);
}
