//! What OpenMP's constructs cannot be translated for, and what their outlined functions must keep.

use super::{context, pipe, translate};

const DEBUGGED_LOOP: &str = r#"
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true,
                              emissionKind = Full>
#f = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "f", file = #file,
                         subprogramFlags = Definition, type = #llvm.di_subroutine_type<>>
#start = loc(fused<#f>["a.c":3:1])
llvm.func @f(%more: i1) {
  omp.parallel {
    llvm.br ^again
  ^again:
    llvm.cond_br %more, ^again, ^end {loop_annotation = #llvm.loop_annotation<startLoc = #start>}
  ^end:
    omp.terminator
  }
  llvm.return
} loc(#start)"#;

const SCALABLE_CAPTURE: &str = "
llvm.func @f(%v: vector<[4]xi32>, %pair: !llvm.struct<(vector<[2]xi8>, vector<[2]xi8>)>, %p: !llvm.ptr) {
  omp.parallel {
    llvm.store %pair, %p : !llvm.struct<(vector<[2]xi8>, vector<[2]xi8>)>, !llvm.ptr
    llvm.store %v, %p : vector<[4]xi32>, !llvm.ptr
    omp.terminator
  }
  llvm.return
}";

#[test]
#[ignore = "needs LLVM 22"]
fn outlined_code_passes_llvms_verifier() {
    for source in [DEBUGGED_LOOP, SCALABLE_CAPTURE] {
        let ir = translate(context(), source).unwrap();
        assert!(pipe("opt-22", &["-S", "-passes=verify"], &ir).contains("__kmpc_fork_call"));
    }
}

#[test]
fn what_libomp_cannot_run_is_refused() {
    for (source, wanted) in [
        (
            r#"module attributes {llvm.data_layout = "e-p:32:32-p270:64:64"} {
                 llvm.func @f() { omp.barrier llvm.return }
               }"#,
            "OpenMP for a target of under 64 bits",
        ),
        (
            r#"module attributes {llvm.target_triple = "i686-unknown-linux-gnu"} {
                 llvm.func @f() { omp.barrier llvm.return }
               }"#,
            "OpenMP for a target of under 64 bits",
        ),
        (
            "llvm.func @f() { omp.parallel { llvm.return } llvm.return }",
            "'llvm.return' op cannot leave an OpenMP construct",
        ),
    ] {
        let error = translate(context(), source).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_team_is_given_the_address_that_its_first_thread_took() {
    let source = "llvm.mlir.global internal thread_local @own(0 : i32) : i32
        llvm.func @f(%x: i32) {
          %p = llvm.mlir.addressof @own : !llvm.ptr
          omp.parallel { llvm.store %x, %p : i32, !llvm.ptr omp.terminator }
          llvm.return
        }";
    let ir = translate(context(), source).unwrap();
    assert!(ir.contains("store ptr @own, ") && !ir.contains(", ptr @own"), "{ir}");

    let own =
        r#"%q = "llvm.intr.threadlocal.address"(%p) : (!llvm.ptr) -> !llvm.ptr llvm.store %x, %q"#;
    let ir = translate(context(), &source.replace("llvm.store %x, %p", own)).unwrap();
    assert!(ir.contains("threadlocal.address.p0(ptr @own)"), "{ir}");
}

#[test]
fn a_linear_variable_is_not_taken_for_the_object_that_it_starts() {
    let source = |name| {
        format!(
            "llvm.func @f(%pair: !llvm.ptr, %n: i32) {{
               %first = llvm.getelementptr %pair[0] : (!llvm.ptr) -> !llvm.ptr, i32
               omp.simd linear({name} = %n : !llvm.ptr) {{
                 omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {{
                   %second = llvm.getelementptr %pair[1] : (!llvm.ptr) -> !llvm.ptr, i32
                   llvm.store %i, %second : i32, !llvm.ptr
                   omp.yield
                 }}
               }} {{linear_var_types = [i32]}}
               llvm.return
             }}"
        )
    };
    let error = translate(context(), &source("%pair")).unwrap_err().to_string();
    assert!(error.contains("an offset from a linear variable"), "{error}");
    let simplified = crate::files::tool().run(&["--canonicalize"], &source("%first")).output;
    translate(context(), &simplified).unwrap();
}

/// A function with this `omp.simd`, whose loop has `body`.
fn simd(declarations: &str, clauses: &str, body: &str, attributes: &str) -> String {
    format!(
        "{declarations}
         llvm.mlir.global @g(0 : i32) : i32
         llvm.func @f(%n: i32) {{
           %g = llvm.mlir.addressof @g : !llvm.ptr
           omp.simd {clauses} {{
             omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {{
               {body}
               omp.yield
             }}
           }} {attributes}
           llvm.return
         }}"
    )
}

#[test]
fn a_linear_global_has_one_name() {
    let body =
        "%again = llvm.mlir.addressof @g : !llvm.ptr  llvm.store %i, %again : i32, !llvm.ptr";
    let source = simd("", "linear(%g = %n : !llvm.ptr)", body, "{linear_var_types = [i32]}");
    let error = translate(context(), &source).unwrap_err().to_string();
    assert!(error.contains("a second address of a linear variable"), "{error}");
}

#[test]
fn a_simd_of_its_own_waits_for_no_team() {
    let private = "omp.private {type = private} @own : i32";
    let source = simd(private, "private(@own %g -> %copy : !llvm.ptr) private_barrier", "", "");
    let ir = translate(context(), &source).unwrap();
    assert!(!ir.contains("__kmpc_barrier"), "{ir}");
}

#[test]
fn the_slots_of_a_reduction_are_freed() {
    let sum = "omp.declare_reduction @sum : i32 init {
      ^bb0(%mold: i32):
        %slot = llvm.alloca %mold x i32 : (i32) -> !llvm.ptr
        omp.yield(%mold : i32)
      } combiner {
      ^bb0(%a: i32, %b: i32):
        omp.yield(%a : i32)
      }";
    let ir = translate(context(), &simd(sum, "reduction(@sum %g -> %part : !llvm.ptr)", "", ""))
        .unwrap();
    assert!(ir.contains("llvm.stackrestore"), "{ir}");
}
