//! Translation to LLVM IR. The parts of `tests/ir/llvm/` say in `// LLVM:` comments what they must translate to.

#[cfg(feature = "all-dialects")]
mod lowering;
#[cfg(feature = "omp")]
mod openmp;
#[cfg(feature = "scf")]
mod outlining;
#[cfg(feature = "all-dialects")]
mod programs;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use opgen_runtime::translate::to_llvm_ir;
use opgen_runtime::{Context, Result, dialects, text};

fn context() -> Context {
    let mut cx = Context::new();
    dialects::register_all(&mut cx);
    cx.allow_unregistered_dialects(true);
    cx
}

fn translate(mut cx: Context, source: &str) -> Result<String> {
    let module = text::parse_module(&mut cx, source)?;
    to_llvm_ir(&cx, module)
}

/// The parts that hold nothing but the dialect, and are valid.
fn parts() -> Vec<String> {
    let files =
        crate::files::files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ir/llvm"));
    let texts = files.iter().map(|path| std::fs::read_to_string(path).unwrap());
    let texts: Vec<_> = texts.filter(|text| !text.contains("// FLAGS:")).collect();
    let parts = texts.iter().flat_map(|text| text.split("// -----"));
    parts
        .filter(|part| !part.contains("expected-") && !part.contains("\"demo."))
        .map(str::to_owned)
        .collect()
}

/// What `program` writes for `input`, which it must accept without a word.
fn pipe(program: &str, arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|_| panic!("{program} is on the path"));
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaint.is_empty(), "{program}: {complaint}\n{input}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
fn parts_translate_as_they_say() {
    let mut lines = 0;
    for part in parts() {
        let ir = translate(context(), &part).unwrap_or_else(|error| panic!("{error}\n{part}"));
        let mut rest = &*ir;
        for wanted in part.lines().filter_map(|line| line.strip_prefix("// LLVM: ")) {
            rest = rest.split_once(wanted).unwrap_or_else(|| panic!("no `{wanted}` in\n{ir}")).1;
            lines += 1;
        }
    }
    assert!(lines > 50);
}

#[test]
#[ignore = "needs LLVM 22"]
fn mlir_translate_agrees() {
    // LLVM reads both, which settles their spelling. What is left to differ is the order, and the numbers of nodes.
    let lines = |ir: &str| {
        let text = pipe("opt-22", &["-S", "-passes=strip-nondebug"], ir);
        let text = regex_lite::Regex::new(r"[!#]\d+| *; preds.*")
            .unwrap()
            .replace_all(&text, "")
            .into_owned();
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    for part in parts() {
        let ours = lines(&translate(context(), &part).unwrap());
        if !part.contains("// NOT-MLIR") {
            let theirs = lines(&pipe("mlir-translate-22", &["--mlir-to-llvmir"], &part));
            let only = |a: &[String], b: &[String]| {
                a.iter().filter(|it| !b.contains(it)).cloned().collect::<Vec<_>>()
            };
            assert!(
                ours == theirs,
                "only ours: {:#?}\nonly theirs: {:#?}",
                only(&ours, &theirs),
                only(&theirs, &ours)
            );
        }
    }
}

#[test]
fn what_llvm_ir_cannot_hold_is_refused_by_name() {
    let function =
        |body: &str| format!("llvm.func @f(%p: !llvm.ptr, %i: i8) {{\n{body}\nllvm.return\n}}");
    let global =
        |body: &str| format!("llvm.mlir.global @g() : i64 {{\n{body}\nllvm.return %r : i64\n}}");
    for (source, wanted) in [
        (
            "llvm.func @f() attributes {personality = @f} {
               llvm.br ^again
             ^again: %r = llvm.invoke @f() to ^again unwind ^pad : () -> i8
             ^pad: %e = llvm.landingpad cleanup : i8
               llvm.return }"
                .into(),
            "'llvm.invoke' op does not fit 'f', which is '!llvm.func<void ()>'",
        ),
        (
            "llvm.mlir.global @g(300 : i32) : i8".into(),
            "'300 : i32' is no constant of the type 'i8'",
        ),
        ("llvm.func @f(i8 {llvm.sigext})".into(), "has \"llvm.sigext\" on a parameter"),
        (
            function(r#""toy.print"() : () -> ()"#),
            "2:1: error: 'toy.print' op cannot be translated to LLVM IR: lower it",
        ),
        (
            function(
                r#"%0 = builtin.unrealized_conversion_cast %i : i8 to f8E5M2
                   "toy.print"(%0) : (f8E5M2) -> ()"#,
            ),
            "3:20: error: 'toy.print' op cannot be translated",
        ),
        ("module {}\nmodule {}".to_owned(), "'builtin.module' op cannot be translated to LLVM IR"),
        (
            function("llvm.alloca %i x index : (i8) -> !llvm.ptr"),
            "'llvm.alloca' op uses the type 'index'",
        ),
        (
            function(r#"llvm.load %p : !llvm.ptr -> !llvm.struct<"a", (struct<"a">)>"#),
            "uses the type '!llvm.struct<\"a\"",
        ),
        (
            function("llvm.load %p {alignment = 3} : !llvm.ptr -> i8"),
            "has an alignment that is not a power of two",
        ),
        (
            function("llvm.switch %i : i8, ^a [1: ^a, 1: ^a]\n^a:"),
            "'llvm.switch' op has the case 1 twice",
        ),
        (
            "llvm.mlir.global @g(1.0 : f32) : f64".to_owned(),
            "'1.000000e+00 : f32' is no constant of the type 'f64'",
        ),
        (
            "llvm.mlir.global @g(dense<1> : tensor<1073741824xi8>) : !llvm.array<1073741824 x i8>"
                .to_owned(),
            "at most 67108864",
        ),
        (
            r#"llvm.func @f() attributes {passthrough = [["cold", "1"]]}"#.to_owned(),
            "'cold' does not expect a value",
        ),
        (
            r#"llvm.mlir.global @g(dense_resource<r> : tensor<2xi8>) : !llvm.array<2 x i8>
               {-# dialect_resources: {builtin: {r: "0x0100000005"}} #-}"#
                .to_owned(),
            "the resource has too few bytes",
        ),
        ("llvm.func @f() attributes {nvvm.kernel}".to_owned(), "has the attribute 'nvvm.kernel'"),
        (
            global(
                "%a = llvm.mlir.addressof @g : !llvm.ptr\n%n = llvm.ptrtoint %a : !llvm.ptr to i64\n%r = llvm.mul %n, %n : i64",
            ),
            "4:6: error: 'llvm.mul' op is not a constant in LLVM IR",
        ),
    ] {
        let error = translate(context(), &source).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn long_chains_of_blocks_and_of_insertions_need_no_stack() {
    const LENGTH: usize = 20_000;
    let blocks: String = (0..LENGTH).map(|n| format!("llvm.br ^b{n}\n^b{n}:\n")).collect();
    let ty = format!("!llvm.array<{LENGTH} x i1>");
    let insert = |n| format!("%a{} = llvm.insertvalue %one, %a{n}[{n}] : {ty}\n", n + 1);
    let insertions: String = (0..LENGTH).map(insert).collect();
    let source = format!(
        "llvm.func @f() {{\n{blocks}llvm.return\n}}\nllvm.mlir.global @g() : {ty} {{\n%a0 = llvm.mlir.undef : {ty}
         %one = llvm.mlir.constant(true) : i1\n{insertions}llvm.return %a{LENGTH} : {ty}\n}}"
    );
    let ir = translate(context(), &source).unwrap();
    assert_eq!((ir.matches("br label").count(), ir.matches("i1 true").count()), (LENGTH, LENGTH));
}

#[test]
fn the_program_takes_bytecode_and_writes_all_or_nothing() {
    let directory = tempfile::tempdir().unwrap();
    let (input, output) = (directory.path().join("in.mlirbc"), directory.path().join("out.ll"));
    let run = |source: &str, flags: &[&str]| {
        std::fs::write(
            &input,
            crate::files::tool()
                .run(&["--emit-bytecode", "--allow-unregistered-dialect"], source)
                .bytecode,
        )
        .unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_opgen-translate"));
        command.args(flags).arg("--allow-unregistered-dialect").arg(&input).arg("-o").arg(&output);
        command.output().unwrap().status.code()
    };
    assert_eq!(run("llvm.func @f()", &[]), Some(2));
    assert_eq!(run("llvm.func @f()\n\"toy.g\"() : () -> ()", &["--mlir-to-llvmir"]), Some(1));
    assert!(!output.exists());
    assert_eq!(run("llvm.func @f()", &["-mlir-to-llvmir"]), Some(0));
    assert!(std::fs::read_to_string(&output).unwrap().contains("declare void @f()"));
}

const DEBUG: &str = r#"
    #file = #llvm.di_file<"a.c" in "/">
    #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
    #f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file, subprogramFlags = Definition>
"#;

#[test]
fn debug_information_is_not_lost_for_want_of_a_place() {
    let source = r#"
        #int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
        #v = #llvm.di_global_variable<scope = #file, name = "v", file = #file, line = 1, type = #int>
        llvm.mlir.global internal @v(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #v>]} : i32
        llvm.func @f() { llvm.call @f() : () -> () loc("name") llvm.return } loc(fused<#f>["a.c":1:1])"#;
    let text = translate(context(), &format!("{DEBUG}{source}")).unwrap();
    assert!(text.contains("call void @f(), !dbg") && text.contains("globals: "), "{text}");
}

#[test]
fn a_forced_tail_call_passes_variable_arguments_on() {
    let source = "llvm.func @f(%p: !llvm.ptr, ...) {
        llvm.call musttail @f(%p) vararg(!llvm.func<void (ptr, ...)>) : (!llvm.ptr) -> ()
        llvm.return
    }";
    let text = translate(context(), source).unwrap();
    assert!(text.contains("@f(ptr %v0, ...)\n  ret"), "{text}");
}

#[test]
fn what_would_silently_mean_something_else_is_refused() {
    for (source, why) in [
        (
            "llvm.mlir.global @a(dense<7> : tensor<8xi32>) : !llvm.array<2 x i32>",
            "is no constant of the type",
        ),
        (r#"llvm.func @g() attributes {passthrough = ["readnone"]}"#, "is only for parameters"),
        (r#"llvm.func @g() loc(fused<#f>["a.c":1:1])"#, "its subprogram is a definition"),
    ] {
        let error = translate(context(), &format!("{DEBUG}{source}")).unwrap_err();
        assert!(error.message().contains(why), "{error}");
    }
}

#[test]
fn a_splat_fills_a_scalable_vector() {
    let source = "llvm.func @f() -> vector<[4]xi8> {
        %0 = llvm.mlir.constant(dense<3> : vector<[4]xi8>) : vector<[4]xi8>
        llvm.return %0 : vector<[4]xi8>
    }";
    assert!(translate(context(), source).unwrap().contains("<vscale x 4 x i8> splat (i8 3)"));
}
