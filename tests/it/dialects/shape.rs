use opgen_runtime::InsertionPoint::End;
use opgen_runtime::dialects::shape::*;
use opgen_runtime::interfaces::RegionBranchTerminatorOpInterface;
use opgen_runtime::{Context, Trait, text};

use super::parse;
use super::regions::{built, edges};

#[test]
fn assuming_gives_its_edges() {
    let source = "%w = shape.const_witness true
                  shape.assuming %w -> !shape.witness { shape.assuming_yield %w : !shape.witness }";
    let (cx, op) = parse(source, AssumingOp::NAME);
    assert_eq!(edges(&cx, op), ["parent -> #0", "#0 -> parent !shape.witness"]);
}

#[test]
fn yield_is_a_pure_terminator_that_returns() {
    let (cx, op) = parse("shape.function_library @rules { shape.yield } mapping {}", YieldOp::NAME);
    assert!(op.is_pure(&cx));
    assert!(op.has_trait(&cx, Trait::Terminator) && op.has_trait(&cx, Trait::ReturnLike));
    assert!(op.interface::<dyn RegionBranchTerminatorOpInterface>(&cx).is_some());
}

#[test]
fn builders_infer_which_results_hold_errors() {
    let text =
        built(["tensor<?x4xf32>", "!shape.shape", "index"], |builder, [tensor, shape, n]| {
            let constant = ConstShapeOp::build_extents(builder, &[2, 3])?.result(builder.cx());
            ShapeOfOp::build(builder, tensor)?;
            RankOp::build(builder, constant)?;
            MeetOp::build(builder, constant, shape)?;
            assert_eq!(
                MeetOp::build(builder, n, shape).unwrap_err().message(),
                "requires all sizes or shapes"
            );
            let (_, body) = ReduceOp::build_with_body(builder, shape, &[n])?;
            let (extent, so_far) = (body.argument(builder.cx(), 1), body.argument(builder.cx(), 2));
            let mut inside = builder.nested(End(body));
            AddOp::build(&mut inside, so_far, extent)?;
            YieldOp::build(&mut inside, &[so_far]).map(drop)
        });
    let expected = "\
%1 = shape.const_shape [2, 3] : tensor<2xindex>
%2 = shape.shape_of %0#0 : tensor<?x4xf32> -> tensor<2xindex>
%3 = shape.rank %1 : tensor<2xindex> -> index
%4 = shape.meet %1, %0#1 : tensor<2xindex>, !shape.shape -> !shape.shape
%5 = shape.reduce(%0#1, %0#2) : !shape.shape -> index {
^bb0(%arg0: index, %arg1: !shape.size, %arg2: index):
  %6 = shape.add %arg2, %arg1 : index, !shape.size -> !shape.size
  shape.yield %arg2 : index
}
";
    assert_eq!(text, expected);
}

#[test]
fn a_library_finds_the_function_for_an_op() {
    let source = r#"shape.function_library @rules { func private @same() } mapping {demo.negate = @same}
                    "demo.negate"() : () -> ()"#;
    let (cx, op) = parse(source, "demo.negate");
    let library: FunctionLibraryOp = op.previous(&cx).unwrap().cast(&cx).unwrap();
    assert_eq!(library.shape_function(&cx, op).unwrap().sym_name(&cx), "same");
    assert!(library.shape_function(&cx, *library).is_none());
}

#[test]
fn unknown_shape_ops_need_no_permission() {
    let mut cx = Context::new();
    cx.register::<ShapeDialect>();
    assert!(text::parse_module(&mut cx, r#""shape.print"() : () -> ()"#).is_ok());
    assert!(text::parse_module(&mut cx, r#""demo.print"() : () -> ()"#).is_err());
}
