//! Interface methods that are translated from the C++ in a `.td` file.

use dialect_tests::own_yard;
use dialect_tests::yard::{Hoisted, Loaded, Side, YardDialect};
use opgen_codegen::__cli::{Input, Options};
use opgen_runtime::text::parse_module;
use opgen_runtime::{Context, Dialect, Operation};

/// A cart, and two cranes.
fn yard<D: Dialect>() -> (Context, [Operation; 3]) {
    let mut cx = crate::context::<D>();
    let text = r#"func.func @f(%a: i8, %b: i16) {
        "yard.cart"(%b) : (i16) -> ()
        "yard.crane"(%a, %b) <{tons = 7 : i32, side = 1 : i32, label = "big"}> ({}) : (i8, i16) -> ()
        "yard.crane"(%a) <{tons = -1 : i32}> ({}) : (i8) -> ()
        return
    }"#;
    let module = parse_module(&mut cx, text).unwrap();
    let ops: Vec<_> = module.walk(&cx).filter(|op| op.name(&cx).starts_with("yard.")).collect();
    (cx, ops.try_into().unwrap())
}

#[test]
fn a_method_comes_from_where_cpp_would_take_it() {
    let (cx, [cart, crane, _]) = &yard::<YardDialect>();
    for (op, weight, count) in [(cart, 1, 1), (crane, 7, 2)] {
        let loaded = op.interface::<dyn Loaded>(cx).unwrap();
        assert_eq!(loaded.cargo(cx), op.operands(cx)[0]);
        assert_eq!((loaded.weight(cx), loaded.count(cx)), (weight, count));
    }
    assert!(cart.interface::<dyn Hoisted>(cx).is_none());
}

#[test]
fn arguments_and_results_have_rusts_types() {
    let (cx, [_, crane, bare]) = &yard::<YardDialect>();
    let hoisted = crane.interface::<dyn Hoisted>(cx).unwrap();
    assert_eq!(hoisted.arm(cx), crane.regions(cx)[0]);
    assert_eq!(hoisted.ropes(cx), crane.operands(cx)[1..]);
    assert_eq!((hoisted.side(cx), &*hoisted.label(cx)), (Some(Side::Right), "big"));
    assert_eq!([10, 7, 6].map(|limit| hoisted.spare(cx, limit, &[])), [Some(3), Some(0), None]);

    let bare = bare.interface::<dyn Hoisted>(cx).unwrap();
    assert_eq!((bare.side(cx), &*bare.label(cx), bare.weight(cx)), (None, "crane", -1));
}

#[test]
fn what_is_written_wins_even_as_a_base() {
    let (cx, [cart, crane, _]) = &yard::<own_yard::YardDialect>();
    let weight = |op: &Operation| op.interface::<dyn own_yard::Loaded>(cx).unwrap().weight(cx);
    assert_eq!([cart, crane].map(weight), [1, 1000]);
    assert_eq!(crane.interface::<dyn own_yard::Hoisted>(cx).unwrap().weight(cx), 1000);
}

#[test]
fn the_rest_still_need_their_hooks() {
    let loaded =
        Input { defines: vec!["HOOKED".into()], ..Input::default() }.load("td/yard.td".as_ref());
    let list = loaded.hook_list(None, &Options::default());
    let list = list.unwrap_or_else(|report| panic!("{}", report.human(false)));
    let mut hooks: Vec<_> =
        list.lines().filter_map(|line| line.strip_prefix("// \"")?.split('"').next()).collect();
    hooks.sort_unstable();
    let ops = ["Declared", "Elsewhere", "Endless", "Half", "Null", "Outside"];
    assert_eq!(hooks[0], "Hoisted for HalfOp");
    assert_eq!(hooks[1..], ops.map(|op| format!("Loaded for {op}Op")));
}
