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
