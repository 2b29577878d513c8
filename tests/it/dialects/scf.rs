use opgen_runtime::InsertionPoint::End;
use opgen_runtime::dialects::scf::*;
use opgen_runtime::interfaces::{LoopLikeOpInterface, RegionBranchOpInterface};
use opgen_runtime::{Builder, Context, Operation, Trait, Value};

use super::regions::{built, edges};

/// The first op of `source`, which may use `%n`, `%c`, `%f` and `%t`.
fn parse(source: &str) -> (Context, Operation) {
    let values = r#"%n, %c, %f, %t = "demo.values"() : () -> (index, i1, f32, tensor<4xf32>)"#;
    let (cx, values) = super::parse(&format!("{values}\n{source}"), "demo.values");
    let op = values.next(&cx).unwrap();
    (cx, op)
}

const FOR: &str = "scf.for %i = %n to %n step %n iter_args(%a = %f) -> f32 { scf.yield %a : f32 }";
const WHILE: &str = "scf.while (%a = %f) : (f32) -> index { scf.condition(%c) %n : index } do { ^bb0(%b: index): scf.yield %f : f32 }";
const PARALLEL: &str = "scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {}";
const FORALL: &str = "scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xf32> {}";

#[test]
fn execute_region_is_entered_once_and_left_at_each_yield() {
    let (cx, op) = parse(
        r#"scf.execute_region -> f32 {
             "demo.branch"()[^early, ^late] : () -> ()
           ^early:
             scf.yield %f : f32
           ^late:
             scf.yield %f : f32
           }"#,
    );
    assert_eq!(edges(&cx, op), ["parent -> #0", "#0 -> parent f32", "#0 -> parent f32"]);
}

#[test]
fn every_op_with_control_flow_gives_its_edges() {
    let cases: [(&str, &[&str]); 7] = [
        ("scf.if %c {}", &["parent -> #0", "parent -> parent", "#0 -> parent"]),
        (
            "scf.if %c -> f32 { scf.yield %f : f32 } else { scf.yield %f : f32 }",
            &["parent -> #0", "parent -> #1", "#0 -> parent f32", "#1 -> parent f32"],
        ),
        (
            "scf.index_switch %n case 1 { scf.yield } default {}",
            &["parent -> #0", "parent -> #1", "#0 -> parent", "#1 -> parent"],
        ),
        (FOR, &["parent -> #0 f32", "parent -> parent f32", "#0 -> #0 f32", "#0 -> parent f32"]),
        (WHILE, &["parent -> #0 f32", "#0 -> parent index", "#0 -> #1 index", "#1 -> #0 f32"]),
        (PARALLEL, &["parent -> #0", "parent -> parent", "#0 -> #0", "#0 -> parent"]),
        (FORALL, &["parent -> #0", "parent -> parent"]),
    ];
    for (source, expected) in cases {
        let (cx, op) = parse(source);
        assert_eq!(edges(&cx, op), expected, "{source}");
    }
    let (cx, unknown) = parse(r#""demo.loop"() ({}) : () -> ()"#);
    assert!(unknown.interface::<dyn RegionBranchOpInterface>(&cx).is_none());
}

#[test]
fn loops_give_their_counters_and_carried_values() {
    for (source, counters, carried, is_parallel) in
        [(FOR, 1, 1, false), (WHILE, 0, 1, false), (PARALLEL, 2, 0, true), (FORALL, 1, 1, true)]
    {
        let (cx, op) = parse(source);
        let looping = op.interface::<dyn LoopLikeOpInterface>(&cx).unwrap();
        let arguments = op.region(&cx, 0).arguments(&cx);
        assert_eq!(looping.induction_variables(&cx), &arguments[..counters], "{source}");
        assert_eq!(looping.carried_arguments(&cx), &arguments[counters..], "{source}");
        assert_eq!(looping.initial_values(&cx).len(), carried, "{source}");
        assert_eq!(op.has_trait(&cx, Trait::ParallelRegions), is_parallel, "{source}");
        assert!(looping.is_defined_outside(&cx, op.operand(&cx, 0)));
        assert!(!looping.is_defined_outside(&cx, arguments[0]));
    }
}

#[test]
fn constructors_make_the_blocks() {
    let text = built(["index", "i1", "f32"], |builder, [n, c, f]| {
        let (_, body) = ForOp::build_with_body(builder, n, n, n, &[f])?;
        let carried = body.argument(builder.cx(), 1);
        let mut inside = builder.nested(End(body));
        let (_, then) = IfOp::build_with_then(&mut inside, c)?;
        YieldOp::build(&mut inside.nested(End(then)), &[])?;
        YieldOp::build(&mut inside, &[carried])?;

        let (_, before, after) = WhileOp::build_with_blocks(builder, &[n.ty(builder.cx())], &[f])?;
        ConditionOp::build(&mut builder.nested(End(before)), c, &[n])?;
        YieldOp::build(&mut builder.nested(End(after)), &[f])?;

        let (_, body) = ParallelOp::build_with_body(builder, &[n], &[n], &[n], &[f])?;
        let (_, blocks) = ReduceOp::build_with_blocks(&mut builder.nested(End(body)), &[f])?;
        let second = blocks[0].argument(builder.cx(), 1);
        ReduceReturnOp::build(&mut builder.nested(End(blocks[0])), second).map(drop)
    });
    let expected = "\
%1 = scf.for %arg0 = %0#0 to %0#0 step %0#0 iter_args(%arg1 = %0#2) -> (f32) {
  scf.if %0#1 {
  }
  scf.yield %arg1 : f32
}
%2 = scf.while (%arg0 = %0#2) : (f32) -> index {
  scf.condition(%0#1) %0#0 : index
} do {
^bb0(%arg0: index):
  scf.yield %0#2 : f32
}
%3 = scf.parallel (%arg0) = (%0#0) to (%0#0) step (%0#0) init (%0#2) -> f32 {
  scf.reduce(%0#2 : f32) {
  ^bb0(%arg1: f32, %arg2: f32):
    scf.reduce.return %arg2 : f32
  }
}
";
    assert_eq!(text, expected);
}

#[test]
fn a_constructor_fails_if_the_dialect_is_not_registered() {
    let mut cx = Context::new();
    let (block, i1) = (opgen_runtime::Block::new(&mut cx), opgen_runtime::Type::integer(&cx, 1));
    let condition = block.add_argument(&mut cx, i1, opgen_runtime::Location::UNKNOWN);
    let error =
        IfOp::build_with_else(&mut Builder::at(&mut cx, End(block)), &[], condition).unwrap_err();
    assert_eq!(
        error.message(),
        "'scf.if' op is built in a context where its dialect is not registered"
    );
    assert!(block.is_empty(&cx));
}

/// Makes a cast stand for another crate's `parallel_insert_slice`.
#[derive(Clone, Copy)]
struct Insert(Operation);

impl From<Insert> for Operation {
    fn from(insert: Insert) -> Self {
        insert.0
    }
}

impl opgen_runtime::View for Insert {
    type Handle = Operation;

    fn cast_from(cx: &Context, op: Operation) -> Option<Self> {
        (op.name(cx) == "builtin.unrealized_conversion_cast").then_some(Self(op))
    }
}

impl ParallelCombiningOpInterface for Insert {
    fn updated_destinations<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        self.0.operands(cx)
    }
}

#[test]
fn a_combining_op_writes_only_shared_outputs() {
    let verify = |destination: &str| {
        let mut cx = Context::new();
        cx.register::<ScfDialect>();
        cx.attach::<dyn ParallelCombiningOpInterface, Insert>();
        let source = format!(
            "%t = builtin.unrealized_conversion_cast to tensor<4xf32>
             scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xf32> {{
               scf.forall.in_parallel {{ builtin.unrealized_conversion_cast {destination} : tensor<4xf32> to i1 }}
             }}"
        );
        opgen_runtime::text::parse_module(&mut cx, &source)
            .err()
            .map(|error| error.message().to_owned())
    };
    assert_eq!(verify("%out"), None);
    assert_eq!(
        verify("%t").unwrap(),
        "'builtin.unrealized_conversion_cast' op may only insert into an output block argument"
    );
}
