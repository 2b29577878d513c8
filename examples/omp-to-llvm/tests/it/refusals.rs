//! What is not implemented is named, and never ignored.

use crate::{PRELUDE, translate};

const NEST: &str = "{ omp.loop_nest (%i) : i64 = (%c0) to (%c1) step (%c1) { omp.yield } }";

/// The message for `code`, which stands in a function and is the only thing wrong with it.
fn refusal(code: &str) -> String {
    let code = code.replace("NEST", NEST).replace("BODY", "{ omp.terminator }");
    let head = "func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {";
    let error = translate(&format!("{head}\n{code}\nreturn\n}}\n{PRELUDE}")).expect_err(&code);
    let (place, message) = error.split_once(": error: ").unwrap();
    assert!(place.starts_with("in.mlir:2:"), "{error}");
    message.into()
}

#[test]
fn clauses() {
    for (code, what) in [
        ("omp.parallel allocate(%c0 : i64 -> %a : !llvm.ptr) BODY", "the allocate clause"),
        ("omp.parallel proc_bind(close) BODY", "the proc_bind clause"),
        ("omp.parallel {omp.terminator} {private_needs_barrier}", "the private clause"),
        ("omp.sections allocate(%c0 : i64 -> %a : !llvm.ptr) BODY", "the allocate clause"),
        ("omp.wsloop allocate(%c0 : i64 -> %a : !llvm.ptr) NEST", "the allocate clause"),
        ("omp.wsloop order(concurrent) NEST", "the order clause"),
        ("omp.wsloop ordered(0) NEST", "the ordered clause"),
        ("omp.wsloop NEST {private_needs_barrier}", "the private clause"),
        ("omp.wsloop schedule(dynamic) NEST", "the dynamic schedule"),
        ("omp.wsloop schedule(static, monotonic) NEST", "the schedule modifier monotonic"),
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
        ("omp.teams reduction(@plus %a -> %x : !llvm.ptr) BODY", "the reduction clause"),
        ("omp.barrier {omp.hint}", "the attribute 'omp.hint'"),
    ] {
        let (op, _) = code.split_once(' ').unwrap();
        assert_eq!(refusal(code), format!("not yet implemented: {what} on '{op}'"));
    }
}

#[test]
fn ops_and_types() {
    for (code, what) in [
        ("omp.single BODY", "'omp.single'"),
        ("omp.wsloop { omp.simd NEST {omp.composite} } {omp.composite}", "'omp.simd'"),
        (
            "omp.wsloop { omp.loop_nest (%i) : i64 = (%c0) to (%c1) step (%c1) tiles(2) { omp.yield } }",
            "the tiles clause on 'omp.loop_nest'",
        ),
        ("return ^never: omp.taskwait", "'omp.taskwait'"),
        ("%m = memref.alloca() : memref<i8>", "'memref.alloca'"),
        ("%m = \"memref.alloca\"() : () -> memref<i8>", "'memref.alloca'"),
        ("llvm.fence seq_cst", "'llvm.fence'"),
        ("\"llvm.fence\"() : () -> ()", "'llvm.fence'"),
        ("%v = arith.constant dense<1> : vector<2xi8>", "the type 'vector<2xi8>'"),
        ("%v = llvm.load %a : !llvm.ptr -> !llvm.ptr<3>", "the type '!llvm.ptr<3>'"),
        ("%v = llvm.alloca %c1 x ui8 : (i64) -> !llvm.ptr", "the type 'ui8'"),
        ("%v = llvm.alloca %c1 x !llvm.array<2 x i8> : (i64) -> !llvm.ptr", "'!llvm.array'"),
        ("%v = llvm.load %a : !llvm.ptr -> !fir.ref<i8>", "'!fir.ref'"),
    ] {
        assert_eq!(refusal(code), format!("not yet implemented: {what}"));
    }
}

#[test]
fn what_llvm_would_refuse() {
    for (code, message) in [
        (
            "%v = llvm.atomicrmw fadd %a, %c1 monotonic : !llvm.ptr, i64",
            "'llvm.atomicrmw' op cannot apply 'fadd' to 'i64'",
        ),
        (
            "%v = llvm.load %a atomic release : !llvm.ptr -> i64",
            "'llvm.load' op cannot have the ordering 'release'",
        ),
        (
            "llvm.store %c1, %a atomic release : i64, !llvm.ptr",
            "'llvm.store' op needs an alignment to be atomic",
        ),
        (
            "%v = llvm.getelementptr %a[0, 1] : (!llvm.ptr) -> !llvm.ptr, i64",
            "'llvm.getelementptr' op cannot index into 'i64'",
        ),
        (
            "omp.parallel { ^bb0(%x: i8): omp.terminator }",
            "the region is given no 'i8' as argument 0",
        ),
    ] {
        assert_eq!(refusal(code), message);
    }
}

#[test]
fn declarations_are_checked_even_if_unused() {
    let error = translate(
        "omp.private {type = private} @p : i64
         func.func private @f(i8 {llvm.signext})
         omp.declare_reduction @r : !llvm.ptr init {
         ^bb0(%x: !llvm.ptr):
           omp.parallel reduction(byref @r %x -> %y : !llvm.ptr) { omp.terminator }
           omp.yield(%x : !llvm.ptr)
         } combiner { ^bb0(%x: !llvm.ptr, %y: !llvm.ptr): omp.yield(%x : !llvm.ptr) }",
    );
    assert_eq!(
        error.unwrap_err(),
        "in.mlir:1:1: error: not yet implemented: 'omp.private'\n\
         in.mlir:2:10: error: not yet implemented: the attribute 'llvm.signext' on 'func.func'\n\
         in.mlir:5:12: error: not yet implemented: a reduction within a reduction declaration on 'omp.parallel'"
    );
}
