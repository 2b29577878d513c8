//! What is not implemented is named, and never ignored.

use crate::{PRELUDE, translate};

const NEST: &str = "{ omp.loop_nest (%i) : i64 = (%c0) to (%c1) step (%c1) { omp.yield } }";
const REFUSED: &str = "op cannot be translated to LLVM IR";

/// The message for `code`, which stands in a function and is the only thing wrong with it.
fn refusal(code: &str) -> String {
    let code = code.replace("NEST", NEST).replace("BODY", "{ omp.terminator }");
    let head = "func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) { %step = arith.constant 1 : i32";
    let error = translate(&format!("{head}\n{code}\nreturn\n}}\n{PRELUDE}")).expect_err(&code);
    let (place, message) = error.split_once(": error: ").unwrap();
    assert!(place.starts_with("in.mlir:2:"), "{error}");
    message.into()
}

#[test]
fn clauses() {
    for (code, what) in [
        ("omp.parallel allocate(%c0 : i64 -> %a : !llvm.ptr) BODY", "the allocate clause"),
        ("omp.sections allocate(%c0 : i64 -> %a : !llvm.ptr) BODY", "the allocate clause"),
        ("omp.single allocate(%c0 : i64 -> %a : !llvm.ptr) BODY", "the allocate clause"),
        ("omp.wsloop allocate(%c0 : i64 -> %a : !llvm.ptr) NEST", "the allocate clause"),
        ("omp.wsloop ordered(0) NEST", "the ordered clause"),
        (
            "omp.wsloop schedule(static = %a : !llvm.ptr) NEST",
            "a chunk size that is not an integer",
        ),
        (
            "omp.wsloop reduction(mod: inscan, @plus %a -> %x : !llvm.ptr) NEST",
            "the reduction modifier inscan",
        ),
        (
            "omp.parallel reduction(mod: task, @plus %a -> %x : !llvm.ptr) BODY",
            "the reduction modifier task",
        ),
        (
            "omp.simd linear(%a = %step : !llvm.ptr) NEST {linear_var_types = [f32]}",
            "a linear variable that is no integer with a step",
        ),
        ("omp.teams BODY", "this OpenMP construct"),
        ("omp.task BODY", "this OpenMP construct"),
    ] {
        let (op, _) = code.split_once(' ').unwrap();
        assert_eq!(refusal(code), format!("'{op}' {REFUSED}: {what} is not implemented"));
    }
}

#[test]
fn tiles() {
    let nest = "omp.loop_nest (%i) : i64 = (%c0) to (%c1) step (%c1) tiles(2) { omp.yield }";
    assert_eq!(
        refusal(&format!("omp.wsloop {{ {nest} }}")),
        format!("'omp.loop_nest' {REFUSED}: the tiles clause is not implemented")
    );
}

#[test]
fn an_argument_that_no_clause_gives() {
    assert_eq!(
        refusal("omp.parallel { ^bb0(%x: i8): omp.terminator }"),
        "the region is given no 'i8' as argument 0"
    );
}

#[test]
fn a_reduction_that_needs_itself() {
    let error = translate(
        "omp.declare_reduction @r : !llvm.ptr init {
         ^bb0(%x: !llvm.ptr):
           omp.parallel reduction(@r %x -> %y : !llvm.ptr) { omp.terminator }
           omp.yield(%x : !llvm.ptr)
         } combiner { ^bb0(%x: !llvm.ptr, %y: !llvm.ptr): omp.yield(%x : !llvm.ptr) }
         func.func @f(%x: !llvm.ptr) {
           omp.parallel reduction(@r %x -> %y : !llvm.ptr) { omp.terminator }
           return
         }",
    );
    assert!(error.unwrap_err().contains("a reduction within a declaration is not implemented"));
}

#[test]
fn a_device() {
    let module =
        "module attributes {omp.is_target_device = true} { func.func @f() { omp.barrier return } }";
    assert!(translate(module).unwrap_err().contains("OpenMP on a device is not implemented"));
}
