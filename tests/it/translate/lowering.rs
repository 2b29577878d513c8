//! Lowering to `llvm`, and what the lowered code computes.

use std::fmt::Write;

use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::lowering::{ConvertToLlvm, LlvmLowering, LlvmOptions};
use opgen_runtime::pass::{PassManager, Pipeline};
use opgen_runtime::text::PrintOptions;
use opgen_runtime::translate::to_llvm_ir;
use opgen_runtime::{Context, text};

use super::{context, pipe};

fn lowered(mut cx: Context, source: &str) -> String {
    let module = text::parse_module(&mut cx, source).unwrap();
    let mut pipeline = Pipeline::new();
    pipeline.add(ConvertToLlvm::default());
    PassManager::new(pipeline).run(&mut cx, module).unwrap();
    to_llvm_ir(&cx, module).unwrap()
}

#[test]
fn parts_are_lowered_as_they_say() {
    let flags = ["--convert-to-llvm", "--allow-unregistered-dialect", "--verify-diagnostics"];
    for part in include_str!("lowering.mlir").split("// -----") {
        let outcome = crate::files::tool().run(&flags, part);
        assert!(outcome.success, "{}", outcome.diagnostics);
        let mut rest = &*outcome.output;
        for wanted in part.lines().filter_map(|line| line.strip_prefix("// PRINTS: ")) {
            rest = rest
                .split_once(wanted)
                .unwrap_or_else(|| panic!("no `{wanted}` in\n{}", outcome.output))
                .1;
        }
    }
}

#[test]
fn what_would_be_lowered_to_a_wrong_number_is_not() {
    let run = |flag, ir| crate::files::tool().run(&[flag], ir);
    let negative = "func.func @f(%x: index) -> index {
        %y = affine.apply affine_map<(x) -> (x floordiv -2)>(%x)
        return %y : index
    }";
    assert!(run("--lower-affine", negative).diagnostics.contains("division by non-positive value"));
    let huge = "func.func @f() { %m = memref.alloc() : memref<1073741825xf32> return }";
    assert!(run("--convert-to-llvm=index-bitwidth=32", huge).output.contains("memref.alloc"));
    assert!(run("--convert-to-llvm", huge).output.contains("@malloc"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_complex_number_with_an_infinite_part_is_infinitely_large() {
    let ops = "%re = arith.constant 0x7FC00000 : f32 %im = arith.constant 0xFF800000 : f32
               %z = complex.create %re, %im : complex<f32> %r = complex.abs %z : complex<f32>";
    assert_results([(ops.to_owned(), "0x7F800000 : f32".to_owned())]);
}

/// Runs ops that each define `%r`, and asserts that its bits are those of the constant beside it.
fn assert_results(cases: impl IntoIterator<Item = (String, String)>) {
    let (mut functions, mut calls) = (String::new(), String::new());
    for (index, (ops, wanted)) in cases.into_iter().enumerate() {
        let ty = wanted.rsplit(' ').next().unwrap();
        let bits = format!("i{}", &ty[1..]);
        _ = write!(
            functions,
            "func.func @case{index}() {{ {ops}\n %w = arith.constant {wanted}
              %rb = arith.bitcast %r : {ty} to {bits}\n %wb = arith.bitcast %w : {ty} to {bits}
              %same = arith.cmpi eq, %rb, %wb : {bits}\n cf.assert %same, {:?}\n return }}\n",
            format!("{ops} is not {wanted}"),
        );
        _ = writeln!(calls, "call @case{index}() : () -> ()");
    }
    let main = format!(
        "func.func @main() -> i32 {{ {calls} %0 = arith.constant 0 : i32 return %0 : i32 }}"
    );
    assert_eq!(pipe("lli-22", &["-O0"], &lowered(context(), &(functions + &main))), "");
}

fn binary(op: &str, ty: &str, a: i64, b: i64, wanted: i64) -> (String, String) {
    let ops = format!(
        "%a = arith.constant {a} : {ty} %b = arith.constant {b} : {ty} %r = {op} %a, %b : {ty}"
    );
    (ops, format!("{wanted} : {ty}"))
}

#[test]
#[ignore = "needs LLVM 22"]
fn quotients_round_as_they_should_over_the_whole_range() {
    let mut cases = Vec::new();
    for (a, b) in (-4..4).flat_map(|a| (-4..4).map(move |b| (a, b))).filter(|&(_, b)| b != 0) {
        let (exact, unsigned) = (a as f64 / b as f64, (a & 7) as f64 / (b & 7) as f64);
        cases.push(binary("arith.ceildivui", "i3", a, b, unsigned.ceil() as i64));
        if exact < 4.0 {
            cases.push(binary("arith.ceildivsi", "i3", a, b, exact.ceil() as i64));
            cases.push(binary("arith.floordivsi", "i3", a, b, exact.floor() as i64));
        }
    }
    assert_results(cases);
}

#[test]
#[ignore = "needs LLVM 22"]
fn powers_wrap_and_drop_fractions() {
    let powers =
        [(3, 4, 81), (3, 5, -13), (0, 0, 1), (2, -1, 0), (-1, -3, -1), (-1, -128, 1), (1, -7, 1)];
    assert_results(powers.map(|(a, b, wanted)| binary("math.ipowi", "i8", a, b, wanted)));
}

#[test]
#[ignore = "needs LLVM 22"]
fn a_wide_exponent_is_not_rounded_to_the_type_of_its_base() {
    let (base, exponent) = (1.0 + f32::EPSILON, (1 << 28) + 15);
    let ops = format!(
        "%x = arith.constant {:#X} : f32 %n = arith.constant {exponent} : i64
         %r = math.fpowi %x, %n : f32, i64",
        base.to_bits()
    );
    let wanted = f64::from(base).powf(f64::from(exponent)) as f32;
    assert_results([(ops, format!("{:#X} : f32", wanted.to_bits()))]);
}

#[test]
fn a_stride_may_turn_out_to_be_a_counter() {
    let ir = r#"func.func @f() {
        affine.for %i = 1 to 4 {
          %t = memref.alloc(%i) : memref<4x?xf32>
          %row = memref.subview %t[%i, 0] [1, %i] [1, 1] : memref<4x?xf32> to memref<?xf32, strided<[1], offset: ?>>
          "test.use"(%row) : (memref<?xf32, strided<[1], offset: ?>>) -> ()
        }
        return
    }"#;
    let flags = ["--expand-strided-metadata", "--allow-unregistered-dialect"];
    let outcome = crate::files::tool().run(&flags, ir);
    assert!(outcome.output.contains("arith.muli %arg0, %arg0"), "{outcome:?}");
}

#[test]
fn the_variable_of_a_reduction_stays_out_of_a_loop_wrapper() {
    let ir = "func.func @f(%n: index, %c: i32) {
        omp.taskloop { omp.loop_nest (%i) : i32 = (%c) to (%c) step (%c) {
          %s = scf.parallel (%j) = (%n) to (%n) step (%n) init (%c) -> i32 {
            scf.reduce(%i : i32) { ^bb0(%a: i32, %b: i32): %r = arith.addi %a, %b : i32 scf.reduce.return %r : i32 }
          }
          omp.yield
        } }
        return
    }";
    let outcome = crate::files::tool().run(&["--convert-scf-to-openmp"], ir);
    assert!(outcome.output.contains("omp.wsloop"), "{outcome:?}");
}

#[test]
fn a_loop_that_is_tied_to_other_openmp_is_not_shared_out() {
    let share = |around: &str, body: &str| {
        let inner = format!("scf.parallel (%j) = (%n) to (%n) step (%n) {{ {body} }}");
        let ir = format!("func.func @f(%n: index) {{ {} return }}", around.replace("LOOP", &inner));
        crate::files::tool().run(&["--convert-scf-to-openmp"], &ir)
    };
    let team = "omp.parallel { LOOP omp.terminator }";
    assert!(share(team, "omp.barrier").diagnostics.contains("belongs to the threads"));
    for body in ["omp.parallel { omp.barrier omp.terminator }", "omp.critical { omp.terminator }"] {
        assert!(share(team, body).output.contains("omp.wsloop"), "{body}");
    }
    let nest = "omp.loop_nest (%i) : index = (%n) to (%n) step (%n)";
    let composite = |before: &str, inside: &str| {
        format!(
            "omp.teams {{ omp.parallel {{ {before}
              omp.distribute {{ omp.wsloop {{ {nest} {{ {inside} omp.yield }} }} {{omp.composite}} }} {{omp.composite}}
              omp.terminator
            }} {{omp.composite}} omp.terminator }}"
        )
    };
    assert!(share(&composite("LOOP", ""), "").diagnostics.contains("cannot hold a further team"));
    assert_eq!(share(&composite("", "LOOP"), "").output.matches("omp.wsloop").count(), 2);
}

#[test]
fn expanding_strides_merges_no_blocks() {
    let ir = "llvm.func @f(%c: i1, %n: i32) {
        %a = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
        %b = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
        llvm.cond_br %c, ^a, ^b
    ^a: llvm.intr.lifetime.start %a : !llvm.ptr llvm.return
    ^b: llvm.intr.lifetime.start %b : !llvm.ptr llvm.return
    }";
    let after = crate::files::tool().run(&["--expand-strided-metadata"], ir).output;
    assert_eq!(after.matches("lifetime.start").count(), 2, "{after}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn narrowing_follows_its_rounding_mode() {
    let (next, half) = (1.0 + f32::EPSILON, f64::from(f32::EPSILON) / 2.0);
    let (least, most) = (f32::from_bits(1), f32::MAX);
    // Each value, and what it is downward, upward, toward zero, and to the nearest with ties away from zero.
    let table = [
        (1.0, [1.0; 4]),
        (1.0 + half / 2.0, [1.0, next, 1.0, 1.0]),
        (1.0 + half, [1.0, next, 1.0, next]),
        (-1.0 - half, [-next, -1.0, -1.0, -next]),
        (-1.0 - half * 1.5, [-next, -1.0, -1.0, -next]),
        (1e-300, [0.0, least, 0.0, 0.0]),
        (-1e-300, [-least, -0.0, -0.0, -0.0]),
        (1e300, [most, f32::INFINITY, most, f32::INFINITY]),
        (f64::INFINITY, [f32::INFINITY; 4]),
    ];
    assert_results(table.into_iter().flat_map(|(exact, results)| {
        let modes = ["downward", "upward", "toward_zero", "to_nearest_away"].into_iter();
        modes.zip(results).map(move |(mode, wanted)| {
            let value = format!("%x = arith.constant {:#x} : f64", exact.to_bits());
            (
                format!("{value} %r = arith.truncf %x {mode} : f64 to f32"),
                format!("{:#x} : f32", wanted.to_bits()),
            )
        })
    }));
}

#[test]
#[ignore = "needs LLVM 22"]
fn functions_keep_tiny_and_huge_values() {
    let real = |op: &str, x: &str| format!("%x = arith.constant {x} : f32 %r = math.{op} %x : f32");
    let numbers = "%p = complex.constant [0x71400000 : f32, 0x71800000 : f32] : complex<f32>
        %q = complex.constant [0.0 : f32, 0x71800000 : f32] : complex<f32>
        %d = complex.div %p, %q : complex<f32>";
    let cases = [
        (real("log1p", "1.0e-20"), "1.0e-20"),
        (real("log1p", "0x7F800000"), "0x7F800000"),
        (real("log1p", "-1.0"), "0xFF800000"),
        (real("expm1", "-1.0e-20"), "-1.0e-20"),
        (real("expm1", "-200.0"), "-1.0"),
        (real("expm1", "200.0"), "0x7F800000"),
        (real("cbrt", "-8.0"), "-2.0"),
        (format!("{numbers} %r = complex.abs %p : complex<f32>"), "0x71A00000"),
        (format!("{numbers} %r = complex.re %d : complex<f32>"), "1.0"),
        (format!("{numbers} %r = complex.im %d : complex<f32>"), "-0.75"),
        ("%x = arith.constant -1.0 : f32 %n = arith.constant 4294967297 : i64 %r = math.fpowi %x, %n : f32, i64".into(), "-1.0"),
    ];
    assert_results(cases.map(|(ops, wanted)| (ops, format!("{wanted} : f32"))));
}

#[test]
#[ignore = "needs LLVM 22"]
fn complex_quotients_have_the_limits_that_c_gives_them() {
    let infinity = f32::INFINITY;
    let table = [
        ([1.0, -2.0], [0.0, 0.0], [infinity, -infinity]),
        ([infinity, f32::NAN], [2.0, 1.0], [infinity, -infinity]),
        ([1.0, -3.0], [infinity, infinity], [-0.0, -0.0]),
        ([4.0, 2.0], [1.0, 1.0], [3.0, -1.0]),
        ([1.0e38, 0.0], [2.0e38, 2.0e38], [0.25, -0.25]),
        ([2.0e38, 2.0e38], [1.0, 1.0], [2.0e38, 0.0]),
    ];
    let spell = |number: f32| format!("{:#x} : f32", number.to_bits());
    let constant = |parts: [f32; 2]| {
        format!("complex.constant [{}] : complex<f32>", parts.map(spell).join(", "))
    };
    assert_results(table.into_iter().flat_map(|(p, q, quotient)| {
        let (p, q) = (constant(p), constant(q));
        ["re", "im"].into_iter().zip(quotient).map(move |(part, wanted)| {
            let division = "%d = complex.div %p, %q : complex<f32>";
            (
                format!("%p = {p} %q = {q} {division} %r = complex.{part} %d : complex<f32>"),
                spell(wanted),
            )
        })
    }));
}

#[test]
fn a_lowering_that_fails_changes_nothing() {
    let last = "func.func @last(%x: f32) { %0 = arith.truncf %x : f32 to f8E5M2 return }";
    for program in
        [include_str!("../../programs/copies.mlir"), include_str!("../../programs/parallel.mlir")]
    {
        let mut cx = context();
        let module = text::parse_module(&mut cx, &(program.to_owned() + last)).unwrap();
        let print = |cx: &Context| module.to_text(cx, PrintOptions::new().debug_info(true));
        let before = print(&cx);
        let mut lowering = LlvmLowering::new(&cx, module, LlvmOptions::default()).unwrap();
        lowering.add_dialects(&cx, |_| true);
        lowering.target.illegal_op("arith.truncf");
        let error = lowering.apply(&mut cx, module).unwrap_err();
        assert!(error.message().contains("LLVM has no arithmetic on 'f8E5M2'"), "{error}");
        module.verify(&cx).unwrap();
        assert_eq!(print(&cx), before);
    }
}

#[test]
fn functions_that_are_lowered_side_by_side_come_out_as_in_turn() {
    let inner = |ty| {
        format!(
            "builtin.module {{ func.func @g(%x: {ty}) -> {ty} {{
               %y = func.call @g(%x) : ({ty}) -> {ty}
               func.return %y : {ty} }} }}"
        )
    };
    let mut source = String::new();
    for n in 0..700 {
        // These need symbols that no earlier function has added, or stay.
        let rare = match n {
            ..500 => "",
            _ if n % 7 == 0 => {
                "%m = memref.alloc(%i) : memref<?xf32>\nmemref.dealloc %m : memref<?xf32>"
            }
            _ if n % 11 == 0 => r#"cf.assert %c, "it holds""#,
            // Functions inside functions have like handles on different threads.
            _ if n % 5 == 0 => &inner(["i8", "f32", "i64"][n % 3]),
            _ if n % 13 == 0 => r#""other.op"(%j) : (index) -> ()"#,
            _ => "",
        };
        _ = writeln!(
            source,
            "func.func @f{n}(%i: index, %c: i1, %a: memref<4xindex>) -> index {{
               %j = memref.load %a[%i] : memref<4xindex>
               {rare}
               cf.cond_br %c, ^done(%j : index), ^on
             ^on:
               %k = call @f{}(%j, %c, %a) : (index, i1, memref<4xindex>) -> index
               %l = arith.addi %k, %j : index
               cf.br ^done(%l : index)
             ^done(%r: index):
               return %r : index
             }}",
            (n * 3 + 1) % 700
        );
    }
    let run = |threads, lower: &dyn Fn(&mut Context, ModuleOp)| {
        let mut cx = context();
        cx.allow_unregistered_dialects(true);
        cx.set_threads(threads);
        let module = text::parse_module(&mut cx, &source).unwrap();
        lower(&mut cx, module);
        module.to_text(&cx, PrintOptions::new())
    };
    let in_turn = run(1, &|cx, module| {
        let mut lowering = LlvmLowering::new(cx, module, LlvmOptions::default()).unwrap();
        lowering.add_dialects(cx, |_| true);
        lowering.apply(cx, module).unwrap();
    });
    assert!(["@malloc", "@assert_msg", "other.op"].iter().all(|it| in_turn.contains(it)));
    for threads in [1, 4] {
        let by_pass = run(threads, &|cx, module| {
            let mut pipeline = Pipeline::new();
            pipeline.add(ConvertToLlvm::default());
            PassManager::new(pipeline).run(cx, module).unwrap();
        });
        assert!(by_pass == in_turn, "on {threads} threads");
    }
}
