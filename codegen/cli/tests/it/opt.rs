//! `opgen opt`.

use crate::project::{DEMO, Project};

const PINGS: &str =
    "func.func @f() {\n  \"demo.ping\"() : () -> ()\n  \"demo.ping\"() : () -> ()\n  return\n}\n";

#[test]
fn a_loaded_dialect_works_beside_the_bundled_ones() {
    let project = Project::new(&[("demo.td", DEMO), ("in.mlir", PINGS)]);
    let run = project.run(&["opt", "--load", "demo.td", "in.mlir", "--cse"]);
    assert_eq!((run.status, run.stdout.matches("demo.ping").count()), (0, 2), "{}", run.stderr);
    let note =
        "in.mlir:2:3: note: the hook `Verify for PingOp` is missing, so this check is not run";
    assert!(
        run.stderr.starts_with(note) && run.stderr.matches("note:").count() == 1,
        "{}",
        run.stderr
    );
    project.output(&["opt", "--load", "demo.td", "in.mlir", "--verify-diagnostics"]);
    assert!(project.refusal(&["opt", "in.mlir"]).contains("demo.ping"));
}

#[test]
fn a_later_file_uses_the_types_of_an_earlier_one() {
    let units = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Units : Dialect { let name = "units"; }
def Metres : TypeDef<Units, "Metres"> { let mnemonic = "m"; }"#;
    let trips = r#"include "units.td"
def Trips : Dialect { let name = "trips"; }
def WalkOp : Op<Trips, "walk"> { let results = (outs Metres:$length); let assemblyFormat = "attr-dict"; }"#;
    let project =
        Project::new(&[("units.td", units), ("trips.td", trips), ("in.mlir", "%0 = trips.walk")]);
    let flags =
        ["opt", "--load", "units.td", "--load", "trips.td", "in.mlir", "-mlir-print-op-generic"];
    assert!(project.output(&flags).contains(r#""trips.walk"() : () -> !units.m"#));
}

#[test]
fn two_files_of_rules_may_have_one_name() {
    let rule = |from: &str, to: &str| {
        format!(
            "include \"mlir/IR/PatternBase.td\"\ninclude \"mlir/Dialect/Arith/IR/ArithOps.td\"
             def : Pat<(Arith_{from}Op $x, $y), (Arith_{to}Op $x, $y)>;"
        )
    };
    let input = "func.func @f(%a: i8, %b: i8) -> i8 { %c = arith.andi %a, %b : i8 return %c : i8 }";
    let (first, second) = (rule("AndI", "OrI"), rule("OrI", "XOrI"));
    let project = Project::new(&[("a/r.td", &first), ("b/r.td", &second), ("in.mlir", input)]);
    let flags = ["opt", "--load", "a/r.td", "--load", "b/r.td", "--apply-patterns", "in.mlir"];
    assert!(project.output(&flags).contains("arith.xori"));
}

#[test]
fn two_dialects_of_one_name_are_refused() {
    let project = Project::new(&[("func.td", &DEMO.replace("\"demo\"", "\"func\""))]);
    let refusal = project.refusal(&["opt", "--load", "func.td", "--show-dialects"]);
    assert!(
        refusal.contains("two dialects named 'func'") && refusal.contains("--no-bundled-dialects"),
        "{refusal}"
    );
    let alone =
        project.output(&["opt", "--load", "func.td", "--no-bundled-dialects", "--show-dialects"]);
    assert_eq!(alone, "Available Dialects: builtin,func\n");
}

#[test]
fn a_trait_that_cannot_be_checked_is_named() {
    let inner = format!("{DEMO}def InnerOp : Op<Demo, \"inner\", [HasParent<\"scf::ForOp\">]>;");
    let project = Project::new(&[("demo.td", &inner), ("in.mlir", "")]);
    let run = project.run(&["opt", "--load", "demo.td", "in.mlir"]);
    assert!(run.stderr.contains("leaves out a trait that names `scf::ForOp`"), "{}", run.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn bytecode_that_cannot_be_written_is_a_failure() {
    let project = Project::new(&[("demo.td", DEMO), ("in.mlir", "")]);
    let mut command = project.command(&["opt", "--load", "demo.td", "in.mlir", "--emit-bytecode"]);
    let output = command.stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_mistake_in_the_file_stops_the_run() {
    let project = Project::new(&[("demo.td", &DEMO.replace("Op<Demo", "Op<Dmeo"))]);
    assert!(project.refusal(&["opt", "--load", "demo.td"]).contains("demo.td:3:"));
}

#[test]
fn the_help_has_the_flags_of_both_halves() {
    let help = Project::new(&[]).output(&["opt", "--help"]);
    assert!(help.contains("--load <FILE.td>") && help.contains("--canonicalize"), "{help}");
}

#[test]
#[cfg(feature = "all-dialects")]
fn the_readmes_example_is_lowered() {
    let readme = include_str!("../../../../README.md");
    let td = include_str!("../../../../examples/clamp.td");
    let input = include_str!("../../../../examples/clamp.mlir");
    assert!(td.split("\n\n").all(|part| readme.contains(part)) && readme.contains(input));
    let project = Project::new(&[("clamp.td", td), ("in.mlir", input)]);
    let flags = ["opt", "--load", "clamp.td", "in.mlir", "--apply-patterns", "--convert-to-llvm"];
    let output = project.output(&flags);
    assert!(output.contains("llvm.intr.smax") && output.contains("llvm.intr.smin"), "{output}");
}

#[test]
fn the_output_does_not_replace_a_loaded_file() {
    let project = Project::new(&[("demo.td", DEMO), ("in.mlir", "")]);
    let refusal = project.refusal(&["opt", "--load", "demo.td", "in.mlir", "-o", "demo.td"]);
    assert!(refusal.contains("it is one of the files that were read"), "{refusal}");
    assert_eq!(project.read("demo.td"), DEMO);
}
