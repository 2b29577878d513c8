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

/// What `--apply-patterns` makes of the body of a function, with these ops and rules of the dialect `demo`.
fn rewritten(defs: &str, body: &str) -> String {
    let includes =
        "include \"mlir/Interfaces/SideEffectInterfaces.td\"\ninclude \"opgen/Rules.td\"";
    let ir = format!("func.func @f(%p: i32) {{\n{body}\n}}");
    let project =
        Project::new(&[("demo.td", &format!("{DEMO}{includes}\n{defs}")), ("in.mlir", &ir)]);
    project.output(&["opt", "--load", "demo.td", "in.mlir", "--apply-patterns"])
}

#[test]
fn a_rule_does_not_move_a_read_past_a_write() {
    let defs = r#"class Access<string name, MemoryEffect effect> : Op<Demo, name> {
  let arguments = (ins Arg<I32, "", [effect]>:$p);
  let results = (outs I32);
}
def LoadOp : Access<"load", MemRead>;
def LoadTwiceOp : Access<"load_twice", MemRead>;
def StoreOp : Access<"store", MemWrite>;
def : Pat<(LoadOp (LoadOp $p)), (LoadTwiceOp $p)>;"#;
    for (between, fuses) in [("load", true), ("store", false)] {
        let body = format!(
            r#"%a = "demo.load"(%p) : (i32) -> i32
               %b = "demo.{between}"(%p) : (i32) -> i32
               %c = "demo.load"(%a) : (i32) -> i32
               %d = "demo.store"(%c) : (i32) -> i32
               return"#
        );
        assert_eq!(rewritten(defs, &body).contains("load_twice"), fuses, "past a {between}");
    }
}

#[test]
fn a_rule_does_not_lose_the_successors_of_a_branch() {
    let defs = r#"let successors = (successor VariadicSuccessor<AnySuccessor>:$to) in {
  def OldOp : Op<Demo, "old", [Terminator]>;
  def NewOp : Op<Demo, "new", [Terminator]>;
}
def : Pat<(OldOp), (NewOp)>;"#;
    let output =
        rewritten(defs, r#""demo.old"()[^next] : () -> () ^next: "demo.old"() : () -> ()"#);
    assert!(output.contains(r#""demo.old"()[^bb1]"#) && output.contains("demo.new"), "{output}");
}

#[test]
fn kept_attributes_do_not_replace_those_that_the_rule_gives() {
    let defs = r#"def OldOp : Op<Demo, "old"> { let results = (outs I32); }
def NewOp : Op<Demo, "new"> { let arguments = (ins StrAttr:$n); let results = (outs I32); }
def : Pattern<(OldOp:$old), [(NewOp:$new ConstantStrAttr<StrAttr, "at $_loc">)], [], [(KeepAttributes $old, $new)]>;"#;
    let output =
        rewritten(defs, r#"%a = "demo.old"() {n = "other", x.mySegmentSizes} : () -> i32 return"#);
    assert!(output.contains(r#""demo.new"() <{n = "at $_loc"}> {x.mySegmentSizes}"#), "{output}");
}

#[test]
fn what_a_format_writes_side_by_side_reads_back_apart() {
    let dialect = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def D : Dialect { let name = "d"; }
def Box : TypeDef<D, "Box"> { let mnemonic = "box"; let parameters = (ins "Type":$inner); let assemblyFormat = "$inner"; }
def Down : TypeDef<D, "Down"> { let mnemonic = "down"; let parameters = (ins "int":$n); let assemblyFormat = "`<` $n `-` `>`"; }
class Fixed<string name, dag members, string format> : Op<D, name> {
  let arguments = members;
  let assemblyFormat = format # " attr-dict";
}
def Pair : Fixed<"pair", (ins I32Attr:$m, OptionalAttr<I32Attr>:$n), "`(` $m (`` $n^)? `)`">;
def Named : Fixed<"named", (ins SymbolNameAttr:$s, UnitAttr:$u, UnitAttr:$w), "$s (`pure` $u^ ` `)? (`inline` $w^)?">;
def Mapped : Fixed<"mapped", (ins I32:$v, AffineMapAttr:$map), "$v $map">;
def Boxed : Fixed<"boxed", (ins), "`:` type($r)"> { let results = (outs Box:$r); }"#;
    let input = r#"%x = arith.constant {note = !d.down<1 - >} 0 : i32
"d.pair"() <{m = 1 : i32, n = 2 : i32}> : () -> ()
"d.named"() <{s = "f", w}> : () -> ()
"d.mapped"(%x) <{map = affine_map<(d0) -> (d0)>}> : (i32) -> ()
%b = "d.boxed"() : () -> !d<box !d<box i32>>"#;
    let opt = |text: &str, flags: &[&str]| {
        let project = Project::new(&[("d.td", dialect), ("in.mlir", text)]);
        project.output(&[&["opt", "--load", "d.td", "in.mlir"], flags].concat())
    };
    let (custom, generic) = (opt(input, &[]), ["--mlir-print-op-generic"]);
    assert!(custom.contains("d.pair(1 2)"), "{custom}");
    assert_eq!(opt(&custom, &generic), opt(input, &generic));
}
