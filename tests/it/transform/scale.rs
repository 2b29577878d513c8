//! Long chains need no deep stack, and nothing runs away.

use std::fmt::Write;

const LENGTH: usize = 3000;

fn run(flags: &[&str], source: &str) -> opgen_runtime::opt::Outcome {
    let small = std::thread::Builder::new().stack_size(512 << 10);
    let work = || crate::files::tool().run(flags, source);
    let outcome =
        std::thread::scope(|scope| small.spawn_scoped(scope, work).unwrap().join().unwrap());
    assert!(outcome.success, "{}", outcome.diagnostics);
    outcome
}

#[test]
fn a_chain_of_calls_becomes_one_function_with_printable_locations() {
    let mut source = "func.func private @f0(i8) -> i8\n".to_owned();
    for link in 1..=LENGTH {
        let (visibility, inner) = (if link < LENGTH { "private" } else { "" }, link - 1);
        _ = writeln!(
            source,
            "func.func {visibility} @f{link}(%a: i8) -> i8 {{
            %b = arith.muli %a, %a : i8 %c = call @f{inner}(%b) : (i8) -> i8 return %c : i8 }}"
        );
    }
    let output = run(&["--sccp", "--inline", "--mlir-print-debuginfo"], &source).output;
    assert_eq!([output.matches("func.func").count(), output.matches("muli").count()], [2, LENGTH]);
    run(&[], &output);
}

#[test]
fn a_chain_of_blocks_goes_through_every_pass() {
    let mut source = "func.func @f(%c: i1, %a: i8) -> i8 { cf.br ^b0(%a : i8)\n".to_owned();
    for link in 0..LENGTH {
        _ = writeln!(
            source,
            "^b{link}(%x{link}: i8): %y{link} = arith.muli %a, %a : i8
            cf.cond_br %c, ^b{}(%y{link} : i8), ^end(%y{link} : i8)",
            link + 1
        );
    }
    _ = write!(source, "^b{LENGTH}(%x: i8): return %a : i8 ^end(%r: i8): return %r : i8 }}");
    let flags = ["--sccp", "--mem2reg", "--cse", "--canonicalize=region-simplify=aggressive"];
    assert_eq!(run(&flags, &source).output.matches("muli").count(), 1);
}

#[test]
#[cfg(feature = "affine")]
fn a_chain_of_affine_ops_becomes_one_from_either_end() {
    let mut source = "func.func @f(%i0: index) -> index {\n".to_owned();
    for link in 0..LENGTH {
        _ = writeln!(source, "%i{} = affine.apply affine_map<(i) -> (i + 1)>(%i{link})", link + 1);
    }
    _ = write!(source, "return %i{LENGTH} : index }}");
    for flag in ["--canonicalize", "--canonicalize=top-down=false"] {
        let output = run(&[flag], &source).output;
        assert!(
            output.contains(&format!("s0 + {LENGTH})")) && output.matches("apply").count() == 1
        );
    }
}

#[test]
#[cfg(feature = "affine")]
fn nested_remainders_do_not_double() {
    let nested = (0..40)
        .fold("s0".to_owned(), |inner, level| format!("({inner} + s1) mod {}", 201 - 2 * level));
    let source = format!(
        "func.func @f(%a: index, %b: index) -> index {{
        %r = affine.apply affine_map<()[s0, s1] -> ({nested})>()[%a, %b] return %r : index }}"
    );
    assert_eq!(run(&["--canonicalize"], &source).output.matches(" mod ").count(), 40);
}

#[test]
#[cfg(feature = "tensor")]
fn the_stages_of_a_stencil_do_not_double() {
    let mut source = "func.func @f(%t0: tensor<8xf32>, %k: index) -> tensor<8xf32> {".to_owned();
    for stage in 1..=30 {
        _ = writeln!(
            source,
            "%t{stage} = tensor.generate {{ ^bb0(%i: index): %j = arith.xori %i, %k : index
            %a = tensor.extract %t{0}[%i] : tensor<8xf32> %b = tensor.extract %t{0}[%j] : tensor<8xf32>
            %c = arith.addf %a, %b : f32 tensor.yield %c : f32 }} : tensor<8xf32>",
            stage - 1
        );
    }
    source += "return %t30 : tensor<8xf32> }";
    assert!(run(&["--canonicalize"], &source).output.lines().count() < 5000);
}
