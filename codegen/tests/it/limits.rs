//! Definitions that are deep or that multiply, through `Config` on a thread with a 2 MiB stack.

use opgen_codegen::Config;

const HEADER: &str = r#"include "mlir/IR/OpBase.td"
include "opgen/Rust.td"
def D : Dialect { let name = "d"; }
class With<dag values, list<Trait> traits = []> : Op<D, "o", traits> { let arguments = values; }
def P0 : CPred<"$_self.isF32()">;
def L0 : TraitList<[Commutative]>;
"#;

/// The code, or the report.
fn generate(definitions: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.td");
    std::fs::write(&path, [HEADER, definitions].concat()).unwrap();
    let work =
        move || Config::new().generate(path).map(|made| made.code).map_err(|e| e.to_string());
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn assert_refused(definitions: &str, expected: &str) {
    let report = generate(definitions).unwrap_err();
    assert_eq!(report.lines().next(), Some(expected));
    assert!(report.lines().nth(1).unwrap().contains("in.td:"), "{report}");
}

/// `count` definitions. In each, `@` is its number and `~` that of the one before.
fn chain(link: &str, count: usize) -> String {
    let numbered = |n: usize| link.replace('@', &n.to_string()).replace('~', &(n - 1).to_string());
    (1..=count).map(numbered).collect()
}

fn typed(predicate: &str) -> String {
    format!("def O : With<(ins Type<{predicate}>:$a)>;")
}

#[test]
fn the_deepest_definitions_allowed_are_generated() {
    let sum =
        format!("::llvm::cast<::mlir::ShapedType>($_self).getRank(){} > 2", " + 1".repeat(120));
    let lists = format!("{}int{}", "::llvm::ArrayRef<".repeat(46), ">".repeat(46));
    for (definitions, expected) in [
        (
            chain("def P@ : Or<[Neg<P~>, CPred<\"$_self.isInteger(@)\">]>;\n", 63) + &typed("P63"),
            "struct O ",
        ),
        (typed(&format!("CPred<\"{sum}\">")), "struct O "),
        (typed(&format!("RustPred<\"true{}\">", "|true".repeat(1999))), "| true"),
        (typed(&format!("RustPred<\"{}true\">", "return ".repeat(3999))), "return true"),
        (
            format!(
                "def T : TypeDef<D, \"T\"> {{ let mnemonic = \"t\"; let parameters = (ins \"{lists}\":$a); let assemblyFormat = \"`<` $a `>`\"; }}"
            ),
            "Vec<i32>",
        ),
    ] {
        assert!(generate(&definitions).unwrap().contains(expected), "no `{expected}`");
    }
}

#[test]
fn predicates_that_double_are_refused() {
    assert_refused(
        &(chain("def P@ : And<[P~, P~]>;\n", 16) + &typed("P16")),
        "error[malformed-record]: `P16` expands to more than 1 MiB of C++",
    );
    assert_refused(
        &(chain(
            "def P@ : SubstLeaves<\"$_self\", !interleave(!listsplat(\"$_self\", 9999), \"\"), P~>;\n",
            2,
        ) + &typed("P2")),
        "error[malformed-record]: `P2` expands to more than 1 MiB of C++",
    );
}

#[test]
fn a_deep_predicate_is_refused_also_when_its_parts_were_read_first() {
    assert_refused(
        &(chain("def P@ : Neg<P~>;\n", 128) + "def O : With<(ins Type<P100>:$a, Type<P128>:$b)>;"),
        "error[malformed-record]: `P128` is nested more than 128 records deep",
    );
}

#[test]
fn trait_lists_that_double_are_opened_once() {
    let lists = chain("def L@ : TraitList<[L~, L~]>;\n", 100);
    let with = |list| generate(&format!("{lists}def O : With<(ins), [{list}]>;")).unwrap();
    assert_eq!(with("L100"), with("L0"));
}

#[test]
fn long_rust_is_refused() {
    let code = "return ".repeat(100_000);
    assert_refused(
        &typed(&format!("RustPred<\"{code}\">")),
        "error[invalid-rust]: this is not a Rust expression: it has more than 4000 tokens; move it to a function",
    );
    assert_refused(
        &format!(
            "def E : Dialect, RustInitializer<\"{0}{1}\"> {{ let name = \"e\"; }}",
            "(".repeat(100_000),
            ")".repeat(100_000)
        ),
        "error[invalid-rust]: this is not the body of a Rust function: it nests more than 32 deep",
    );
}

#[test]
fn rust_that_cannot_be_checked_is_refused() {
    for (code, cause) in [
        ("{ become f() }", "`become f ()` is not stable Rust"),
        ("{ fn f(); true }", "`fn f () ;` is not stable Rust"),
        ("{ macro_rules! m { 1 } true }", "it defines a macro, which belongs in the crate"),
    ] {
        let expected = format!("error[invalid-rust]: this is not a Rust expression: {cause}");
        assert_refused(&typed(&format!("RustPred<\"{code}\">")), &expected);
    }
    assert!(generate(&typed("RustPred<\"{ ; #[allow(unused)] let a = vec![1]; true }\">")).is_ok());
}

#[test]
fn prose_with_many_open_brackets_stays_prose() {
    let description = "[".repeat(100_000);
    let code = generate(&format!("def O : With<(ins)> {{ let description = \"{description}\"; }}"));
    assert_eq!(code.unwrap().matches("\\[").count(), 100_000);
}
