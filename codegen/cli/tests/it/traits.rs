//! The generic passes on the ops of `traits.td`.

use crate::project::Project;

fn after(flag: &str, ir: &str) -> String {
    let project = Project::new(&[("d.td", include_str!("traits.td")), ("in.mlir", ir)]);
    let run = project.run(&["opt", "--load", "d.td", "in.mlir", flag]);
    assert_eq!(run.status, 0, "{ir}\n{}", run.stderr);
    run.stdout
}

/// How often `op` is in a function of `%x` with this `body`, which gives `%r`.
fn left(op: &str, flag: &str, body: &str) -> usize {
    let ir = format!("func.func @f(%x: i32) -> i32 {{ {body} return %r : i32 }}");
    after(flag, &ir).matches(op).count()
}

#[test]
fn a_constant_is_its_only_attribute_if_that_has_its_type() {
    for (constant, sums) in [
        (r#""d.loose"() <{value = 1 : i32}>"#, 0),
        (r#""d.loose"() <{value = 1 : i64}>"#, 1),
        (r#""d.signed"() <{value = 1 : i32, negated}>"#, 1),
    ] {
        let body = format!("%c = {constant} : () -> i32 %r = arith.maxsi %c, %m : i32");
        let body = format!("%m = arith.constant 5 : i32 {body}");
        assert_eq!(left("arith.maxsi", "--canonicalize", &body), sums, "{constant}");
    }
}

#[test]
fn an_involution_cancels_only_if_nothing_else_is_lost() {
    let twice = |op: &str, inner: &str| {
        let body = format!(r#"%y = "{op}"{inner} -> i32 %r = "{op}"(%y) : (i32) -> i32"#);
        left(op, "--canonicalize", &body)
    };
    assert_eq!(twice("d.not", "(%x) : (i32)"), 0);
    assert_eq!(twice("d.not", "(%x, %x) : (i32, i32)"), 2);
    assert_eq!(twice("d.toggle", "(%x) : (i32)"), 2);
}

#[test]
fn a_constant_is_not_moved_to_where_it_is_invalid() {
    let scale = r#"%c = arith.constant 2.0 : f32 %r = "d.scale"(%c, %x) : (f32, i32) -> i32"#;
    assert_eq!(left("(f32, i32)", "--canonicalize", scale), 1);
    let boxed = r#"%r = arith.constant 0 : i32
        "d.box"() ({ %c = "d.boxed"() <{value = 1 : i32}> : () -> i32 "d.use"(%c) : (i32) -> () }) : () -> ()"#;
    assert_eq!(left("d.boxed", "--canonicalize", boxed), 1);
}

#[test]
fn a_reference_stays_in_its_table() {
    let address = r#""d.address"() <{symbol = @g}> : () -> i32"#;
    let body = format!(
        r#"%r = {address} "d.table"() ({{ %c = {address} "d.use"(%c) : (i32) -> () }}) : () -> ()"#
    );
    for flag in ["--canonicalize", "--cse"] {
        assert_eq!(left("d.address", flag, &body), 2, "{flag}");
    }
}

#[test]
fn an_effect_that_is_not_on_memory_keeps_its_op() {
    let body = r#"%r = arith.constant 0 : i32 "d.ring"(%x, %x) : (i32, i32) -> ()"#;
    assert_eq!(left("d.ring", "--canonicalize", body), 1);
}

#[test]
fn a_symbol_stays_if_its_own_code_would_decide() {
    for (op, stays) in [("d.global", false), ("d.kept", true), ("d.asked", true)] {
        let ir = format!(r#""{op}"() <{{sym_name = "s", sym_visibility = "private"}}> : () -> ()"#);
        assert_eq!(after("--symbol-dce", &ir).contains(op), stays, "{op}");
    }
}

#[test]
fn a_function_may_return_where_nothing_says_so() {
    let caller = r#"func.func @f(%c: i1) -> i32 {
        %seven = arith.constant 7 : i32
        cf.cond_br %c, ^call, ^end(%seven : i32)
    ^call: %got = "d.call"() <{callee = @g}> : () -> i32 cf.br ^end(%got : i32)
    ^end(%r: i32): return %r : i32
    }"#;
    for callee in [
        r#""d.thunk"() <{sym_name = "g", function_type = () -> i32}> ({ "d.use"() : () -> () }) : () -> ()"#,
        r#"func.func @g() -> i32 {
            %one = arith.constant 1 : i32 %seven = arith.constant 7 : i32
            "d.box"() ({ "d.early"(%one) : (i32) -> () }) : () -> ()
            return %seven : i32
        }"#,
    ] {
        let output = after("--sccp", &format!("{caller} {callee}"));
        assert!(output.contains("return %1 : i32"), "{output}");
    }
}
