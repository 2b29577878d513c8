//! Dialects that are loaded at run time, and hooks that nothing lists.

use dialect_tests::own_machine::MachineDialect;
use dialect_tests::shop::ShopDialect;
use opgen_codegen::Config;
use opgen_runtime::dialects::func::FuncDialect;
use opgen_runtime::text::parse_module;
use opgen_runtime::{Context, Definitions};

use crate::files::check;

fn definitions(name: &str) -> Definitions {
    Config::new().include_dir("td").load(format!("td/{name}.td"), ["builtin", "func"]).unwrap()
}

fn load(cx: &mut Context, definitions: &Definitions) {
    cx.register::<FuncDialect>();
    cx.load(definitions).unwrap();
}

#[test]
fn a_loaded_dialect_does_what_the_compiled_one_does() {
    for name in ["machine", "prose", "shop"] {
        let definitions = definitions(name);
        check(name, |cx| {
            load(cx, &definitions);
            cx.allow_unregistered_dialects(name == "machine");
        });
    }
}

#[test]
fn corners_of_ods() {
    let definitions = definitions("corners");
    check("corners", |cx| load(cx, &definitions));
}

#[test]
fn each_missing_hook_is_noted_once() {
    let mut cx = Context::new();
    load(&mut cx, &definitions("shop"));
    let text = "func.func @f(%a: memref<4xi8>) {
        shop.sell 1 from %a : memref<4xi8>
        shop.sell 2 from %a : memref<4xi8>
        return
    }";
    let notes = parse_module(&mut cx, text).unwrap().missing_hooks(&cx);
    let about_verify: Vec<_> =
        notes.iter().filter(|it| it.message().contains("`Verify for SellOp`")).collect();
    assert!(matches!(&*about_verify, [note] if note.to_string().contains(":2:")), "{notes:?}");
}

#[test]
fn the_missing_check_of_an_attribute_is_noted_where_the_attribute_is() {
    let mut cx = Context::new();
    load(&mut cx, &definitions("marks"));
    let text = "marks.plain
        func.func private @f(i32 {marks.a})
        func.func private @g() attributes {marks.b}";
    let notes = parse_module(&mut cx, text).unwrap().missing_hooks(&cx);
    let found = notes
        .iter()
        .map(|it| (it.position().unwrap().line, it.message().split('`').nth(1).unwrap()));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            (2, "VerifyArgumentAttribute for MarksDialect"),
            (3, "VerifyOpAttribute for MarksDialect")
        ]
    );
}

#[test]
fn a_dialect_is_loaded_once_into_a_context() {
    let mut cx = crate::context::<ShopDialect>();
    assert_eq!(
        cx.load(&definitions("shop")).unwrap_err().message(),
        "there are two dialects named 'shop'"
    );
}

#[test]
fn loading_again_keeps_nothing_more() {
    let module = || {
        let mut cx = Context::new();
        load(&mut cx, &definitions("corners"));
        opgen_runtime::__private::modules(&cx).find(|it| it.outline().name == "corners").unwrap()
    };
    assert!(std::ptr::eq(module(), module()));
}

#[test]
fn a_written_helper_wins_over_the_runtimes() {
    let text = r#"func.func @f(%a: index) { "machine.shuffle"(%a) : (index) -> () return }"#;
    parse_module(&mut crate::context::<MachineDialect>(), text).unwrap();
    parse_module(&mut crate::context::<dialect_tests::machine::MachineDialect>(), text)
        .unwrap_err();
}

#[test]
fn passes_are_said_to_be_left_out() {
    let warnings = Config::new().load("td/tidy.td", ["builtin", "arith"]).unwrap().warnings;
    assert!(
        matches!(&*warnings, [one] if one.contains("the pass `Tidy` is left out")),
        "{warnings:?}"
    );
}
