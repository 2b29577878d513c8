//! Patterns and their drivers.

use opgen_runtime::attributes::UnitAttr;
use opgen_runtime::dialects::arith::{AddIOp, MulIOp, SubIOp};
use opgen_runtime::interfaces::LoopLikeOpInterface;
use opgen_runtime::rewrite::{
    Adaptor, Greedy, Match, Patterns, Rewriter, add_canonicalizations, apply_once, require,
    trace_patterns,
};
use opgen_runtime::{InterfaceRef, Operation};

use super::{assert_ir, named, read};

fn function(body: &str) -> String {
    format!("func.func @f(%a: i8, %b: i8) -> i8 {{\n{body}\nreturn %r : i8 }}")
}

fn add_to_sub(op: AddIOp, rw: &mut Rewriter) -> Match {
    let new = SubIOp::build(rw, op.lhs(rw), op.rhs(rw))?;
    rw.replace_keeping_attributes(op, new)
}

fn add_to_mul(op: AddIOp, rw: &mut Rewriter) -> Match {
    let new = MulIOp::build(rw, op.lhs(rw), op.rhs(rw))?;
    rw.replace_with_op(op, new)
}

fn sub_to_add(op: SubIOp, rw: &mut Rewriter) -> Match {
    let new = AddIOp::build(rw, op.lhs(rw), op.rhs(rw))?;
    rw.replace_with_op(op, new)
}

fn think_again(op: AddIOp, rw: &mut Rewriter) -> Match {
    add_to_mul(op, rw)?;
    Err("it thought again".into())
}

#[test]
fn a_higher_benefit_wins_and_then_the_earlier_pattern() {
    for (benefit, wanted) in [(1, "subi %a, %b {x.kept}"), (2, "muli %a, %b")] {
        let (mut cx, module) = read(&function("%r = arith.addi %a, %b {x.kept} : i8"));
        let mut patterns = Patterns::new();
        patterns.add(add_to_sub);
        patterns.add(add_to_mul).benefit(benefit);
        assert!(Greedy::new().apply(&mut cx, module, &patterns).unwrap());
        assert_ir(&cx, module, &function(&format!("%r = arith.{wanted} : i8")));
    }
}

#[test]
fn a_pattern_that_declines_has_changed_nothing() {
    let source = function("%r = arith.addi %a, %b : i8");
    let (mut cx, module) = read(&source);
    let (add, revision) = (named(&cx, module, "arith.addi")[0], cx.revision());
    let mut patterns = Patterns::new();
    patterns.add(think_again);
    patterns.add(|_: AddIOp, _: &mut Rewriter| Ok(()));
    assert!(!Greedy::new().apply(&mut cx, module, &patterns).unwrap());
    assert_ir(&cx, module, &source);
    assert_eq!((named(&cx, module, "arith.addi"), cx.revision()), (vec![add], revision));
}

#[test]
fn a_trace_says_what_fired_and_why_the_others_declined() {
    let (mut cx, module) = read(&function("%r = arith.addi %a, %b : i8"));
    let mut patterns = Patterns::new();
    patterns.add(think_again);
    patterns.add(add_to_sub).named("subtract");
    trace_patterns(&mut cx, true);
    assert!(apply_once(&mut cx, module, &patterns));
    let remarks: Vec<_> = cx.take_reports().iter().map(ToString::to_string).collect();
    assert_eq!(
        remarks,
        [
            "<string>:2:6: remark: 'think_again' declined 'arith.addi': it thought again",
            "<string>:2:6: remark: 'subtract' rewrote 'arith.addi'",
        ]
    );
}

#[test]
fn a_cycle_is_an_error_that_names_its_patterns_but_a_single_walk_ends() {
    let (mut cx, module) = read(&function("%r = arith.addi %a, %b : i8"));
    let mut patterns = Patterns::new();
    patterns.add(add_to_sub);
    patterns.add(sub_to_add);
    assert!(apply_once(&mut cx, module, &patterns));
    assert_ir(&cx, module, &function("%r = arith.subi %a, %b : i8"));
    let error = Greedy::new().apply(&mut cx, module, &patterns).unwrap_err();
    assert_eq!(
        error.message(),
        "the rewrites do not converge: still applying 'add_to_sub', 'sub_to_add'"
    );
    module.verify(&cx).unwrap();
}

#[test]
fn a_setter_is_seen_by_the_worklist() {
    fn skip_inner(op: SubIOp, rw: &mut Rewriter) -> Match {
        let inner: SubIOp = op.lhs(rw).defined_by(rw).ok_or("it is the first")?;
        let start = inner.lhs(rw);
        op.set_lhs(rw, start);
        Ok(())
    }
    let chain =
        "%p = arith.subi %a, %b : i8\n%q = arith.subi %p, %b : i8\n%r = arith.subi %q, %b : i8";
    let (mut cx, module) = read(&function(chain));
    let mut patterns = Patterns::new();
    patterns.add(skip_inner);
    Greedy::new().max_iterations(Some(1)).apply(&mut cx, module, &patterns).unwrap();
    assert_ir(&cx, module, &function("%r = arith.subi %a, %b : i8"));
}

#[test]
fn a_pattern_can_take_an_interface_or_any_op() {
    fn mark(op: Operation, rw: &mut Rewriter, name: &str) -> Match {
        require(op.attribute(rw, name).is_none(), "it is marked")?;
        let unit = UnitAttr::new(rw);
        op.set_attribute(rw, name, unit);
        Ok(())
    }
    let source = |on_loop: &str, on_all: &str| {
        format!(
            "%n = \"x.n\"() {{{on_all}}} : () -> index
             scf.for %i = %n to %n step %n {{ \"x.u\"() {{{on_all}}} : () -> () }} {{{on_loop}}}"
        )
    };
    let (mut cx, module) = read(&source("", ""));
    let mut patterns = Patterns::new();
    patterns.add(|op: InterfaceRef<dyn LoopLikeOpInterface>, rw: &mut Rewriter| {
        mark(op.as_operation(), rw, "x.loop")
    });
    patterns.add(|op: Operation, rw: &mut Rewriter| {
        require(!op.is_registered(rw), "it is known")?;
        mark(op, rw, "x.unknown")
    });
    Greedy::new().apply(&mut cx, module, &patterns).unwrap();
    assert_ir(&cx, module, &source("x.loop", "x.unknown"));
}

#[test]
fn an_adaptor_follows_the_accessors() {
    use opgen_runtime::dialects::cf::SwitchOp;
    let (cx, module) = read(&function(
        "cf.switch %a : i8, [default: ^b(%b : i8), 1: ^c, 2: ^b(%a : i8)]\n^c: cf.br ^c\n^b(%r: i8):",
    ));
    let adaptor = Adaptor::new(named(&cx, module, "cf.switch")[0], &['f', 'd', 'c']);
    assert_eq!(adaptor.get(&cx, SwitchOp::flag), 'f');
    assert_eq!(adaptor.get(&cx, SwitchOp::default_operands), ['d']);
    assert_eq!(adaptor.get(&cx, SwitchOp::case_operands), [&[][..], &['c']]);
}

#[test]
fn a_long_chain_is_not_rewritten_once_for_each_pair_of_links() {
    let link =
        |n| format!("%v{} = arith.addi %v{n}, %b : i8 \"x.use\"(%v{n}) : (i8) -> ()\n", n + 1);
    let links: String = (0..1000).map(link).collect();
    let body = format!("%v0 = arith.addi %a, %b : i8\n{links}%r = arith.subi %v1000, %a : i8");
    let (mut cx, module) = read(&function(&body));
    let mut patterns = Patterns::new();
    patterns.add(|op: AddIOp, rw: &mut Rewriter| {
        let inner: AddIOp = op.lhs(rw).defined_by(rw).ok_or("it is the first")?;
        let shorter = AddIOp::build(rw, inner.lhs(rw), op.rhs(rw))?;
        rw.replace_with_op(op, shorter)
    });
    Greedy::new().apply(&mut cx, module, &patterns).unwrap();
    let sums = named(&cx, module, "arith.addi");
    assert!(sums.iter().all(|op| op.operand(&cx, 0).defining_op(&cx).is_none()));
}

#[test]
fn what_a_pattern_notes_on_an_op_reaches_the_end_of_a_chain_in_one_iteration() {
    let links = (0..20).map(|n| format!("%v{} = arith.addi %v{n}, %b : i8\n", n + 1));
    let links: String = links.collect();
    let body =
        format!("%v0 = arith.muli %a, %b {{x.mark}} : i8\n{links}%r = arith.subi %v20, %a : i8");
    let (mut cx, module) = read(&function(&body));
    let mut patterns = Patterns::new();
    patterns.add(|op: AddIOp, rw: &mut Rewriter| {
        let mark = op.lhs(rw).defining_op(rw).and_then(|it| it.attribute(rw, "x.mark"));
        require(op.attribute(rw, "x.mark").is_none(), "it is marked")?;
        op.set_attribute(rw, "x.mark", mark.ok_or("its input is not marked")?);
        Ok(())
    });
    Greedy::new().max_iterations(Some(1)).apply(&mut cx, module, &patterns).unwrap();
    assert!(
        named(&cx, module, "arith.addi").iter().all(|op| op.attribute(&cx, "x.mark").is_some())
    );
}

#[test]
fn canonicalizations_that_are_added_after_a_run_count_in_the_next() {
    let (mut cx, module) = read(&function("%r = arith.addi %a, %b : i8"));
    let patterns = Patterns::canonicalizations();
    assert!(!Greedy::new().apply(&mut cx, module, &patterns).unwrap());
    add_canonicalizations(&mut cx, |_, patterns| _ = patterns.add(add_to_mul));
    assert!(Greedy::new().apply(&mut cx, module, &patterns).unwrap());
    assert_ir(&cx, module, &function("%r = arith.muli %a, %b : i8"));
}
