//! Builders, accessors and setters.

use dialect_tests::data::{Access, Level, Side};
use dialect_tests::ops::*;
use opgen_runtime::attributes::{FlatSymbolRefAttr, IntegerAttr};
use opgen_runtime::{Builder, Context, Result, Type};

use crate::{context, function, text};

#[test]
fn attributes_are_plain_rust_values() -> Result {
    let cx = &mut context::<OpsDialect>();
    let (kind, symbol) = (Type::index(cx), FlatSymbolRefAttr::new(cx, "s"));
    let builder = &mut Builder::new(cx);
    let op =
        AttributesOp::build(builder, -1, 0.5, true, "t", kind, symbol, &[1, 2], &["a".into()])?;
    assert_eq!(
        text(cx, op),
        r#"ops.attributes -1, 5.000000e-01, true, "t", index, @s, [1, 2], ["a"]"#
    );
    assert_eq!((op.int(cx), op.real(cx), op.flag(cx), op.text(cx)), (-1, 0.5, true, "t"));
    assert_eq!((op.kind(cx), op.symbol(cx)), (kind, symbol));
    assert_eq!((op.dense(cx), op.words(cx)), (&[1, 2][..], vec!["a"]));

    op.set_int(cx, i32::MIN);
    op.set_text(cx, "\n");
    op.set_dense(cx, &[]);
    op.set_words(cx, &[]);
    assert_eq!(
        text(cx, op),
        r#"ops.attributes -2147483648, 5.000000e-01, true, "\0A", index, @s, [], []"#
    );
    Ok(())
}

#[test]
fn enums_are_rust_enums_and_defaults_are_filled_in() -> Result {
    let cx = &mut context::<OpsDialect>();
    let op = EnumsOp::build(&mut Builder::new(cx), Level::High, Side::Left, Side::Right)?;
    assert_eq!((op.level(cx), op.side(cx), op.access(cx)), (Level::High, Side::Left, Access::READ));
    op.set_level(cx, Level::Low);
    op.set_access(cx, Access::READ | Access::WRITE);
    assert_eq!(text(cx, op), "ops.enums low <left> #data.side<right> access<edit>");
    Ok(())
}

#[test]
fn properties_of_every_kind() -> Result {
    let cx = &mut context::<OpsDialect>();
    let builder = &mut Builder::new(cx);
    let op =
        PropertiesOp::build(builder, 7, true, "s", &[1], &["w".into()], Side::Right, Access::RUN)?;
    let required = r#"ops.properties 7, true, "s", [1], ["w"], right, access<run>"#;
    assert_eq!(text(cx, op), required);
    assert_eq!((op.int(cx), op.flag(cx), op.text(cx), op.ints(cx)), (7, true, "s", &[1][..]));
    assert_eq!((op.words(cx), op.side(cx), op.access(cx)), (vec!["w"], Side::Right, Access::RUN));
    assert_eq!((op.maybe(cx), op.tries(cx), op.loud(cx)), (None, 3, false));

    op.set_maybe(cx, Some(0));
    op.set_tries(cx, 4);
    op.set_loud(cx, true);
    assert_eq!(text(cx, op), format!("{required} maybe 0 tries 4 loud"));
    assert_eq!((op.maybe(cx), op.tries(cx), op.loud(cx)), (Some(0), 4, true));

    op.set_maybe(cx, None);
    op.set_tries(cx, 3);
    op.set_loud(cx, false);
    assert_eq!(text(cx, op), required);
    Ok(())
}

#[test]
fn setters_keep_segment_sizes_and_uses() -> Result {
    let cx = &mut context::<OpsDialect>();
    let (mut builder, [a, b]) = function(cx, ["i32", "f32"]);
    let op = OilistOp::build(&mut builder, None, &[a, b])?;
    assert_eq!(text(cx, op), "ops.oilist inputs(%arg0, %arg1 : i32, f32)");

    op.set_size(cx, Some(a));
    op.set_inputs(cx, &[a]);
    op.set_label(cx, Some("x"));
    assert_eq!(text(cx, op), r#"ops.oilist size(%arg0) inputs(%arg0 : i32) label "x""#);
    assert_eq!((op.size(cx), op.inputs(cx), op.label(cx)), (Some(a), &[a][..], Some("x")));
    assert_eq!((a.uses(cx).len(), b.uses(cx).len()), (2, 0));
    Ok(())
}

#[test]
fn oilist_is_read_in_any_order() -> Result {
    let cx = &mut context::<OpsDialect>();
    let module = opgen_runtime::text::parse_module(cx, r#"ops.oilist nowait label "x""#)?;
    assert_eq!(text(cx, module.walk(cx).last().unwrap()), r#"ops.oilist label "x" nowait"#);
    Ok(())
}

#[test]
fn lists_of_lists_and_of_equal_size() -> Result {
    let cx = &mut context::<OpsDialect>();
    let (mut builder, [a, b]) = function(cx, ["i32", "i32"]);
    let lists = ListsOp::build(&mut builder, &[&[a, b], &[]])?;
    let halves = HalvesOp::build(&mut builder, &[a, a], &[b, b])?;
    assert_eq!(lists.lists(cx), [&[a, b][..], &[]]);
    assert_eq!((halves.left(cx), halves.right(cx)), (&[a, a][..], &[b, b][..]));

    lists.set_lists(cx, &[&[], &[b], &[a]]);
    assert_eq!(text(cx, lists), "ops.lists[(), (%arg1), (%arg0) : (), (i32), (i32)]");
    assert_eq!(lists.sizes(cx), [0, 1, 1]);
    Ok(())
}

#[test]
#[should_panic = "the variadic operands of 'ops.halves' have one length"]
fn groups_that_share_evenly_cannot_be_made_uneven() {
    let cx = &mut context::<OpsDialect>();
    let (mut builder, [a, b]) = function(cx, ["i32", "i32"]);
    let error = HalvesOp::build(&mut builder, &[a, a, a], &[b]).unwrap_err();
    assert_eq!(error.message(), "'ops.halves' op requires variadic operands of one length");
    HalvesOp::build(&mut builder, &[a], &[b]).unwrap().set_left(cx, &[a, a]);
}

#[test]
fn groups_of_results() -> Result {
    let cx = &mut context::<OpsDialect>();
    let index = Type::index(cx);
    let op = ResultsOp::build(&mut Builder::new(cx), None, &[index, index])?;
    assert_eq!((op.head(cx), op.tail(cx)), (None, op.results(cx)));
    assert_eq!(text(cx, op), "%tail:2 = ops.results() (index, index)");
    Ok(())
}

#[test]
fn successors_and_variadic_regions() -> Result {
    let cx = &mut context::<OpsDialect>();
    let builder = &mut Builder::new(cx);
    let cases = CasesOp::build(builder, 2)?;
    let fallback = cases.fallback(builder.cx());
    let [a, b] = [(); 2].map(|()| builder.add_block(fallback, &[]));
    let jump = JumpOp::build(builder, a, &[b, b])?;
    assert_eq!(cases.cases(cx), &cases.regions(cx)[1..3]);
    assert_eq!((jump.first(cx), jump.others(cx)), (a, &[b, b][..]));

    jump.set_first(cx, b);
    jump.set_others(cx, &[a]);
    assert_eq!(jump.successors(cx), [b, a]);
    Ok(())
}

#[test]
fn builders_infer_result_types() -> Result {
    let cx = &mut context::<OpsDialect>();
    let one = IntegerAttr::new(cx, Type::index(cx), 1).cast(cx).unwrap();
    let (mut builder, [pair]) = function(cx, ["!data.pair<i1, f32>"]);
    let first = FirstOp::build(&mut builder, pair)?.result(builder.cx());
    let same = SameOp::build(&mut builder, first, first)?.result(builder.cx());
    let literal = LiteralOp::build(&mut builder, one)?.result(builder.cx());
    let tuple = TupleOp::build(&mut builder, &[first, same, literal])?;
    assert_eq!(tuple.result(cx).ty(cx), Type::parse(cx, "tuple<i1, i1, index>")?);
    Ok(())
}

#[test]
fn a_builder_says_why_it_cannot_build() {
    let error = SinkOp::build(&mut Builder::new(&mut Context::new())).unwrap_err();
    assert_eq!(
        error.message(),
        "'ops.sink' op is built in a context where its dialect is not registered"
    );
}

#[test]
fn an_interface_with_no_trait_marks_an_op() {
    let mut cx = crate::context::<dialect_tests::markers::MarkersDialect>();
    let source = r#""markers.withviewlikeopinterface"() : () -> ()"#;
    let module = opgen_runtime::text::parse_module(&mut cx, source).unwrap();
    let op = module.walk(&cx).last().unwrap();
    assert!(op.has_interface(&cx, "ViewLikeOpInterface"));
    assert!(!op.has_interface(&cx, "TilingInterface"));
}
