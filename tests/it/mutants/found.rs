//! What searches have found, where no file of `tests/ir/` or `tests/passes/` can say it.

use super::checks;
use crate::files::tool;

#[test]
fn a_block_that_must_stay_alone_is_not_split() {
    let region = "scf.execute_region { \"x.use\"(%v) : (i8) -> () scf.yield }";
    let (value, end) = ("%v = \"x.value\"() : () -> i8", "\"x.end\"() : () -> ()");
    let unknown = |body: String| format!("\"x.op\"() ({{ {body} }}) : () -> ()");
    let lower =
        |text: &str| tool().run(&["--allow-unregistered-dialect", "--convert-scf-to-cf"], text);
    assert!(lower(&unknown(format!("{value} {region} {end}"))).output.contains("cf.br"));
    for text in [
        unknown(format!("{value} {region}")),
        unknown(format!("{region} {value} {end}")),
        format!(
            "omp.declare_reduction @r : i8 alloc {{ {value} {region} omp.yield(%v : i8) }}
             init {{ ^bb0(%a: i8, %b: i8): omp.yield(%a : i8) }} combiner {{ ^bb0(%a: i8, %b: i8): omp.yield(%a : i8) }}"
        ),
    ] {
        let said = lower(&text).diagnostics;
        assert!(said.contains("holds only one block, so lower it first"), "{text}\n{said}");
    }
}

#[test]
fn a_huge_splat_is_not_gone_through() {
    let ty = "vector<4611686018427387904xi64>";
    let layout = format!(
        "module attributes {{dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : {ty}>}} {{}}"
    );
    assert!(tool().run(&[], &layout).diagnostics.contains("with 3 or 4 elements"));
    let division = format!(
        "func.func @f(%x: {ty}) {{
          %by = llvm.mlir.constant(dense<2> : {ty}) : {ty}
          affine.for %i = 0 to 4 {{ %q = llvm.udiv %x, %by : {ty} }}
          return
        }}"
    );
    assert_eq!(checks::passes(&division), Ok(true));
    let ty = "vector<4611686018427387904xi8>";
    let calls = format!(
        "func.func @f(%x: {ty}) -> {ty} {{ %y = math.ipowi %x, %x : {ty} return %y : {ty} }}"
    );
    assert_eq!(checks::passes(&calls), Ok(true));
}

#[test]
fn the_inliner_stops_when_nothing_is_left_to_do() {
    let pipeline = "builtin.module(inline{max-iterations=4294967295})";
    assert_eq!(checks::pipeline(pipeline), Ok(true));
}

#[test]
fn an_option_with_odd_brackets_reads_back() {
    for value in ["'},e'", "')'", "\"it's\"", "'a\tb'", "{f(x)}"] {
        let pipeline = format!("builtin.module(symbol-privatize{{exclude=a,{value}}})");
        assert_eq!(checks::pipeline(&pipeline), Ok(true), "{value}");
    }
}

#[test]
fn pipelines_in_options_are_held_to_the_limit() {
    let nest = format!("any({}cse{})", "inline{default-pipeline=".repeat(4000), "}".repeat(4000));
    let error = checks::registry().parse(&nest).unwrap_err();
    assert_eq!(error.to_string(), "pipelines nest more than 64 deep");
}

#[test]
fn a_call_stays_indirect_where_its_callee_cannot_be_named() {
    let text = "func.func @f() {
      %f = constant @f : () -> ()
      \"x.region\"() ({ func.call_indirect %f() : () -> () }) : () -> ()
      return
    }";
    assert_eq!(checks::passes(text), Ok(true));
}

#[test]
fn what_no_verifier_refuses_is_an_error_later() {
    for source in [
        "llvm.mlir.global @g() : vector<4xi8> {
           %mask = llvm.mlir.constant(dense<[true, false]> : vector<2xi1>) : vector<2xi1>
           %zeros = llvm.mlir.zero : vector<4xi8>
           %0 = llvm.select %mask, %zeros, %zeros : vector<2xi1>, vector<4xi8>
           llvm.return %0 : vector<4xi8>
         }",
        "llvm.func @g(!llvm.token)
         llvm.func @f(%token: !llvm.token) {
           omp.parallel { llvm.call @g(%token) : (!llvm.token) -> () omp.terminator }
           llvm.return
         }",
        "func.func @f(%tag: memref<1x1xi32>, %n: index) { affine.dma_wait %tag[0], %n : memref<1x1xi32> return }",
    ] {
        assert_eq!(checks::passes(source), Ok(true), "{source}");
    }
}

#[test]
fn a_loop_that_is_cut_off_converges_even_if_it_is_kept() {
    let source = "func.func @f(%n: i8) {
          %never = arith.constant false
          %one = arith.constant 1 : i8
          cf.cond_br %never, ^test(%n : i8), ^end
        ^test(%i: i8):
          %more = arith.cmpi slt, %i, %n : i8
          cf.cond_br %more, ^body, ^end
        ^body:
          %next = arith.addi %i, %one : i8
          cf.br ^test(%next : i8)
        ^end:
          return
        }";
    assert_eq!(checks::passes(source), Ok(true));
}

#[test]
fn a_cast_stays_out_of_a_loop_wrapper() {
    let source = "omp.private {type = private} @own : i32
        func.func @f(%m: memref<i32>, %n: i32) {
          omp.simd private(@own %m -> %copy : memref<i32>) {
            omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
              memref.store %i, %copy[] : memref<i32>
              omp.yield
            }
          }
          return
        }";
    assert_eq!(checks::passes(source), Ok(true));
}

#[test]
fn a_custom_form_hides_nothing_that_cannot_be_read() {
    for source in [
        "shape.function_library @rules { ^bb0: } mapping {}",
        r#""llvm.func"() <{function_type = !llvm.func<f8E4M3FN ()>, sym_name = "f"}> ({}) : () -> ()"#,
    ] {
        assert_eq!(checks::text(source), Ok(true), "{source}");
    }
    let switch = r#"%n = "x.value"() : () -> index  scf.index_switch %n default { ^bb0(%a: f16): scf.yield }"#;
    assert_eq!(checks::text(switch), Ok(false));
}

#[test]
fn a_block_whose_address_is_taken_stays() {
    let text = "llvm.func @f() -> !llvm.ptr {
        %p = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
        llvm.return %p : !llvm.ptr
    ^label: llvm.blocktag <id = 1> %one = arith.constant 1 : i32 llvm.br ^cycle
    ^cycle: %a = arith.addi %b, %one : i32 %b = arith.addi %a, %one : i32
        llvm.store %b, %p : i32, !llvm.ptr llvm.br ^label
    }";
    assert!(tool().run(&["--canonicalize"], text).output.contains("llvm.blocktag"));
}

#[test]
fn no_symbol_is_used_where_none_can_be_found() {
    for body in [
        "func.func @f() attributes {llvm.emit_c_interface} { return }",
        r#"%n, %c = "x.values"() : () -> (index, i32)
        %s = scf.parallel (%j) = (%n) to (%n) step (%n) init (%c) -> i32 {
          scf.reduce(%c : i32) { ^bb0(%a: i32, %b: i32): %r = arith.addi %a, %b : i32 scf.reduce.return %r : i32 }
        }"#,
    ] {
        assert_eq!(checks::passes(&format!("\"x.op\"() ({{ {body} }}) : () -> ()")), Ok(true));
    }
}

#[test]
fn a_dead_loop_that_is_split_is_not_merged_the_wrong_way_round() {
    let text = r#"func.func @f() { return
    ^dead: %c = "x.value"() : () -> i1
        scf.execute_region { "x.branch"()[^next] : () -> () ^next: scf.yield }
        scf.if %c { "x.use"(%c) : (i1) -> () }
        cf.br ^dead
    }"#;
    assert_eq!(checks::passes(text), Ok(true));
}

#[test]
fn a_function_is_not_named_in_what_may_be_another_table() {
    let text = r#"func.func private @g()
    func.func @f() {
        %g = constant @g : () -> ()
        "x.op"() ({ cf.br ^next(%g : () -> ()) ^next(%h: () -> ()): "x.use"(%h) : (() -> ()) -> () }) : () -> ()
        return
    }"#;
    assert_eq!(checks::passes(text), Ok(true));
}

#[test]
fn a_map_that_folds_further_is_the_same_map() {
    let text = r#""x.op"() {map = affine_map<(d0)[s0, s1] -> (s0 * s1 - 2 + d0 + 3)>} : () -> ()"#;
    assert_eq!(checks::text(text), Ok(true));
}

#[test]
fn a_slot_stays_if_its_branches_cannot_pass_its_type() {
    let text = "func.func @f(%c: i1, %a: index) -> index {
        %slot = memref.alloca() : memref<index>
        llvm.cond_br %c, ^set, ^end
    ^set: memref.store %a, %slot[] : memref<index> llvm.br ^end
    ^end: %r = memref.load %slot[] : memref<index> return %r : index
    }";
    assert!(tool().run(&["--mem2reg"], text).output.contains("memref.load"));
}

#[test]
fn no_cast_goes_into_a_loop_wrapper() {
    let text = r#"scf.parallel (%i) = (%n) to (%n) step (%n) {} %n = "x.value"() : () -> index"#;
    assert_eq!(checks::passes(text), Ok(true));
}

#[test]
fn text_that_would_not_read_back_is_refused_or_generic() {
    for (text, is_valid) in [
        (r#""x.op"() {range = #llvm.constant_range<i128, false, 1>} : () -> ()"#, false),
        ("%w = shape.const_witness true shape.assuming %w { ^bb0(%a: i8): }", false),
        ("scf.forall (%i) in (4) { scf.forall.in_parallel { ^bb0(%a: i8): } }", false),
        (
            r#"%0 = "shape.const_shape"() <{shape = dense<2> : tensor<3xindex, "e">}> : () -> !shape.shape"#,
            true,
        ),
    ] {
        assert_eq!(checks::text(text), Ok(is_valid), "{text}");
    }
}

#[test]
fn a_loop_that_is_cut_off_is_known_through_an_inlined_region() {
    let text = r#"func.func @f(%x: i32) -> i32 {
        %no = arith.constant false %yes = arith.constant true %one = arith.constant 1 : i32
        cf.cond_br %no, ^head(%x : i32), ^end(%x : i32)
    ^head(%i: i32):
        scf.execute_region { %c = "x.value"() : () -> i1 cf.cond_br %c, ^a, ^a ^a: scf.yield }
        scf.execute_region { cf.cond_br %no, ^a, ^a ^a: scf.yield }
        cf.cond_br %yes, ^step, ^end(%i : i32)
    ^step: %next = arith.addi %i, %one : i32 cf.br ^head(%next : i32)
    ^end(%r: i32): return %r : i32
    }"#;
    assert_eq!(checks::passes(text), Ok(true));
}

#[test]
fn a_kernel_keeps_its_idle_loop() {
    let text = r#"func.func @f(%n: i32) {
      omp.target host_eval(%n -> %threads : i32) {
        %one = arith.constant 1 : i32
        omp.parallel num_threads(%threads : i32) {
          "x.use"(%one) : (i32) -> ()
          omp.wsloop { omp.loop_nest (%i) : i32 = (%one) to (%one) step (%one) { omp.yield } }
          omp.terminator
        }
        omp.terminator
      }
      return
    }"#;
    assert_eq!(checks::passes(text), Ok(true));
}

#[test]
fn an_alias_does_not_run_into_the_word_after_it() {
    let text = r#""x.op"() {a = #x.list<distinct[0]<1 : i8>word>} : () -> ()"#;
    let output = tool().run(&["--allow-unregistered-dialect"], text).output;
    assert!(output.contains("#x.list<#distinct word>"), "{output}");
}
