//! Sharing a context, and working on isolated operations side by side.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use opgen_runtime::attributes::{StringAttr, UnitAttr};
use opgen_runtime::bytecode::{self, WriteOptions};
use opgen_runtime::text::{self, PrintOptions};
use opgen_runtime::{Context, InsertionPoint, Operation, OperationState, Type};

fn context(threads: usize) -> Context {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    cx.set_threads(threads);
    opgen_runtime::dialects::register_all(&mut cx);
    cx
}

/// Enough modules for threads to start. `extra` adds to the one with each number.
fn modules(extra: impl Fn(usize) -> &'static str) -> String {
    (0..600).fold(String::new(), |mut text, number| {
        let extra = extra(number);
        _ = writeln!(
            text,
            r#"module @m{number} {{
              %a = "t.make"() {{n = {number}}} : () -> i32
              %b:2 = "t.pair"(%a, %a) : (i32, i32) -> (i32, f32)
              "t.dead"(%a) : (i32) -> ()
              "t.graph"() ({{
                "t.br"(%b#0)[^next, ^next] : (i32) -> ()
              ^next(%c: i32):
                "t.dead"(%c) ({{ ^only(%d: i1): "t.end"(%d, %a) : (i1, i32) -> () }}) : (i32) -> ()
                "t.use"(%c, %a, %b#1) : (i32, i32, f32) -> ()
                "t.end"() : () -> ()
              }}) : () -> ()
              {extra}
            }}"#
        );
        text
    })
}

fn children(cx: &Context, op: Operation) -> Vec<Operation> {
    op.region(cx, 0).operations(cx).collect()
}

/// Erases, adds, renames and reports, and reads the symbols around `module`.
fn edit(cx: &mut Context, module: Operation) -> String {
    let name = module.symbol_name(cx).unwrap().to_owned();
    let file = module.parent_op(cx).unwrap();
    assert_eq!(file.lookup_symbol(cx, &name), Some(module));
    assert_eq!(children(cx, file.lookup_symbol(cx, "m0").unwrap())[0].name(cx), "t.make");
    for dead in module.walk(cx).filter(|op| op.name(cx) == "t.dead").collect::<Vec<_>>() {
        dead.erase(cx);
    }
    let make = children(cx, module)[0];
    let mut state = OperationState::new(cx, &format!("t.new_{name}"), make.location(cx));
    state.add_operands([make.result(cx, 0)]).add_results([Type::integer(cx, name.len() as u32)]);
    Operation::create(cx, state).move_to(cx, InsertionPoint::After(make));
    module.set_attribute(cx, "t.seen", UnitAttr::new(cx));
    if name == "m7" {
        module.set_attribute(cx, "sym_name", StringAttr::new(cx, "seventh"));
    }
    module.verify(cx).unwrap();
    cx.report(module.location(cx).warning(cx, &name));
    name
}

#[test]
fn edits_come_out_as_on_one_thread() {
    let [alone, shared] = [1, 4].map(|threads| {
        let mut cx = context(threads);
        let file = *text::parse_module(&mut cx, &modules(|_| "")).unwrap();
        let modules = children(&cx, file);
        let before = children(&cx, modules[9]);
        let names = cx.for_each_isolated(&modules, edit);
        file.verify(&cx).unwrap();

        assert_eq!(file.lookup_symbol(&cx, "seventh"), Some(modules[7]));
        assert_eq!(file.lookup_symbol(&cx, "m7"), None);
        assert_eq!(before[0].next(&cx).unwrap().name(&cx), "t.new_m9");
        assert!(before[2].is_erased(&cx));
        let uses = before[0].result(&cx, 0).uses(&cx).iter();
        let uses: Vec<_> = uses.map(|it| (it.user().name(&cx).to_owned(), it.index())).collect();
        let text = file.to_text(&cx, PrintOptions::new().debug_info(true));
        file.erase(&mut cx);
        (names, uses, text, cx.take_reports())
    });
    assert!(alone == shared);
    assert_eq!(shared.3.len(), 600);
    assert!(shared.2.contains("t.new_m599") && !shared.2.contains("t.dead"));
}

#[test]
fn a_change_outside_the_operation_panics_and_leaves_the_ir() {
    let mut cx = context(2);
    let file = *text::parse_module(&mut cx, &modules(|_| "")).unwrap();
    let (before, modules) = (file.display(&cx).to_string(), children(&cx, file));
    let erase = || cx.for_each_isolated(&modules, |cx, module| module.erase(cx));
    let panic = catch_unwind(AssertUnwindSafe(erase)).unwrap_err();
    assert!(panic.downcast_ref::<&str>().unwrap().contains("cannot change it"));
    assert_eq!(file.display(&cx).to_string(), before);
}

#[test]
fn the_verifier_finds_the_same_errors_on_any_number_of_threads() {
    let source = modules(|number| match number {
        3 | 590 => r#""builtin.module"() : () -> ()"#,
        300 => "module @twice {} module @twice {}",
        _ => "",
    });
    let [alone, shared] =
        [1, 4].map(|threads| text::parse_module(&mut context(threads), &source).unwrap_err());
    assert_eq!(alone, shared);
    assert_eq!(shared.iter().count(), 3);
}

#[test]
fn threads_can_verify_and_print_one_context() {
    let mut cx = context(1);
    let good = text::parse_module_unverified(&mut cx, "module @good {}").unwrap();
    let bad = text::parse_module_unverified(&mut cx, r#""builtin.module"() : () -> ()"#).unwrap();
    let show = |op: Operation| (0..200).map(|_| op.display(&cx).to_string()).collect::<Vec<_>>();
    let (good, bad) = std::thread::scope(|scope| {
        let bad = scope.spawn(|| show(bad));
        (show(good), bad.join().unwrap())
    });
    assert!(good.iter().all(|text| text == "module @good {\n}"));
    assert!(bad.iter().all(|text| text == r#""builtin.module"() : () -> ()"#));
}

/// All that comes of reading and printing `source`, on one thread and on several.
fn assert_same_text(source: &str) -> Result<[String; 4], String> {
    let [alone, shared] = [1, 3].map(|threads| {
        let mut cx = context(threads);
        let file = text::parse_module(&mut cx, source).map_err(|error| error.to_string())?;
        let plain = PrintOptions::new().assume_verified(true);
        let options = [plain, plain.generic(true), plain.debug_info(true), plain.local_scope(true)];
        Ok(options.map(|options| file.to_text(&cx, options)))
    });
    assert!(alone == shared);
    shared
}

#[test]
fn what_is_named_in_order_keeps_its_names() {
    let body = modules(|number| match number {
        5 | 500 => {
            r#""t.x"() {a = affine_map<(i) -> (i + 1)>, b = !t.spelled<1,2>} : () -> () loc(#late)"#
        }
        200 | 400 => {
            r#""t.x"() {a = distinct[7]<>, b = dense_resource<w> : tensor<i8>} : () -> ()"#
        }
        300 => r#""t.x"() {a = #early, b = !t.spelled<1, 2>, c = distinct[3]<>} : () -> ()"#,
        350..360 => r#""t.x"(%later) : (i1) -> ()  %later = "t.y"() : () -> i1 loc(#late)"#,
        _ => "",
    });
    let nested = format!("module {{\n  {}\n}}", body.replace('\n', "\n  "));
    for body in [body, nested] {
        let source = format!(
            r#"#early = affine_map<(i) -> (i * 2)>
{body}
#late = loc("late")
{{-# dialect_resources: {{builtin: {{w: "0x0100000007"}}}} #-}}"#
        );
        let [text, _, located, _] = assert_same_text(&source).unwrap();
        assert!(text.contains("a = #map1, b = !t.spelled<1,2>, c = distinct[1]<>"));
        assert!(located.contains(r#"= loc("late")"#) && text.contains("0x0100000007"));
    }
}

#[test]
fn the_layout_of_the_text_changes_nothing() {
    let flat: String = modules(|_| "").lines().map(|line| format!("{}\n", line.trim())).collect();
    assert_eq!(assert_same_text(&flat).unwrap()[0], assert_same_text(&modules(|_| "")).unwrap()[0]);
}

#[test]
fn the_first_syntax_error_is_the_first_in_the_file() {
    let source = modules(|number| if number % 200 == 199 { "t.unknown" } else { "" });
    assert!(
        assert_same_text(&source)
            .unwrap_err()
            .starts_with("<string>:2599:15: error: Dialect `t' not found")
    );

    // A name that is defined between the modules holds in all that follow.
    let source =
        modules(|_| "").replace("module @m400 ", "%a = \"t.a\"() : () -> i1\nmodule @m400 ");
    assert!(assert_same_text(&source).unwrap_err().contains("redefinition of SSA value '%a'"));
}

#[test]
#[cfg(all(feature = "arith", feature = "func", feature = "scf"))]
fn one_large_function_is_named_as_on_one_thread() {
    let step = |number| {
        format!(
            "%c{number} = arith.constant {} : index
             scf.for %i = %n to %c{number} step %n {{ %one = arith.constant 1 : index }}\n",
            number % 3
        )
    };
    let body: String = (0..1500).map(step).collect();
    let [text, ..] =
        assert_same_text(&format!("func.func @f(%n: index) {{\n{body}return\n}}")).unwrap();
    assert_eq!(text.matches("%c1_1497 = arith.constant 1").count(), 1500);
}

#[test]
#[cfg(all(feature = "arith", feature = "func", feature = "scf"))]
fn one_large_function_has_the_same_first_error() {
    let function = |first: &str, second: &str| {
        let step = |number| {
            let extra = match number {
                700 => first,
                2100 => second,
                _ => "",
            };
            format!("%v{number} = arith.addi %n, %n : i32\nscf.if %c {{ {extra} }}\n")
        };
        let body: String = (0..2500).map(step).collect();
        format!("func.func @f(%n: i32, %c: i1) {{\n{body}return\n}}\nfunc.func private @g()")
    };
    let faults = [
        ("%x = arith.extsi %n : i32 to i8", "cast incompatible"),
        ("func.call @missing() : () -> ()", "does not reference a valid function"),
        ("%x = arith.addi %v2400, %n : i32", "does not dominate this use"),
        (r#"%x = "arith.cmpi"(%n, %n) <{predicate = 0}> : (i32, i32) -> i32"#, "must be bool-like"),
        (r#""func.return"() : () -> ()"#, "expects parent op 'func.func'"),
    ];
    assert!(assert_same_text(&function("", "")).is_ok());
    for (fault, message) in faults {
        assert!(assert_same_text(&function("", fault)).unwrap_err().contains(message), "{fault}");
        assert!(assert_same_text(&function(fault, fault)).unwrap_err().contains(message));
    }
}

#[test]
#[cfg(feature = "llvm")]
fn a_module_is_translated_as_on_one_thread() {
    let extras = [
        "",
        "%m = llvm.intr.smax(%x, %x) : (i32, i32) -> i32",
        r#"%m = llvm.call_intrinsic "llvm.ctpop"(%w) : (i64) -> i64"#,
        "%m = llvm.load %p {nontemporal} : !llvm.ptr -> i8",
    ];
    for extra in extras {
        let function = |number| {
            let extra = if number % 400 == 399 { extra } else { "" };
            format!(
                r#"llvm.mlir.global @g{number}(1 : i8) : i8
                llvm.func @f{number}(%x: i32, %w: i64, %p: !llvm.ptr) -> i32 {{
                  {extra}
                  %y = llvm.call_intrinsic "llvm.ctpop"(%x) : (i32) -> i32
                  llvm.return %y : i32
                }}
                "#
            )
        };
        let source: String = (0..1200).map(function).collect();
        let [alone, shared] = [1, 3].map(|threads| {
            let mut cx = context(threads);
            let module = text::parse_module(&mut cx, &source).unwrap();
            opgen_runtime::translate::verified_to_llvm_ir(&cx, module).unwrap()
        });
        assert!(alone == shared && alone.contains("@f1199("), "{extra}");
    }
}

#[test]
fn bytecode_is_read_as_on_one_thread() {
    let mut cx = context(1);
    let shared_attribute = |_| r#""t.x"() {a = distinct[0]<>} : () -> ()"#;
    let file = text::parse_module(&mut cx, &modules(shared_attribute)).unwrap();
    let bytes = file.to_bytecode(&cx, WriteOptions::new()).unwrap();
    let expected = file.to_text(&cx, PrintOptions::new().debug_info(true));
    for threads in [1, 3] {
        let mut cx = context(threads);
        let file = bytecode::read_module(&mut cx, "a", &bytes).unwrap();
        assert!(file.to_text(&cx, PrintOptions::new().debug_info(true)) == expected);
        // This holds the order of uses too.
        assert!(file.to_bytecode(&cx, WriteOptions::new()).unwrap() == bytes);
    }
}

#[test]
#[cfg(all(feature = "func", feature = "index"))]
#[should_panic = "register dialects before it starts"]
fn a_parsers_hook_cannot_register_a_dialect_even_in_a_small_file() {
    use opgen_runtime::dialects::func::FuncDialect;
    use opgen_runtime::dialects::index::IndexDialect;

    let mut cx = Context::new();
    cx.register::<FuncDialect>();
    cx.read_other_types::<FuncDialect>(|p| {
        p.cx_mut().register::<IndexDialect>();
        p.ty()
    });
    _ = text::parse_module(&mut cx, "func.func private @f(!func.i1)");
}

#[test]
fn an_alias_near_the_end_is_defined_at_the_start() {
    let late = r#""t.late"() {map = affine_map<(d) -> (d + 1)>} : () -> ()"#;
    let source = modules(|number| if number == 598 { late } else { "" });
    let [alone, shared] = [1, 4].map(|threads| {
        let mut cx = context(threads);
        text::parse_module(&mut cx, &source).unwrap().display(&cx).to_string()
    });
    assert!(alone == shared);
    assert!(shared.starts_with("#map = affine_map<(d0) -> (d0 + 1)>\nmodule {\n  module @m0 {"));
    assert_eq!(
        (shared.matches("{map = #map}").count(), shared.matches("module @").count()),
        (1, 600)
    );
}

#[test]
#[cfg(feature = "func")]
fn of_many_calls_the_same_one_is_blamed_on_any_number_of_threads() {
    let function = |n| {
        let callee = if n == 7 || n == 5000 { format!("gone{n}") } else { "f0".into() };
        format!("func.func @f{n}() {{ call @{callee}() : () -> () return }}\n")
    };
    let source: String = (0..6000).map(function).collect();
    for threads in [1, 4] {
        let error = text::parse_module(&mut context(threads), &source).unwrap_err();
        assert_eq!(
            error.message(),
            "'func.call' op 'gone5000' does not reference a valid function"
        );
    }
}

#[test]
fn work_may_change_only_its_own_operation_on_any_number_of_threads() {
    for threads in [1, 4] {
        let mut cx = context(threads);
        let file = *text::parse_module(&mut cx, &modules(|_| "")).unwrap();
        let modules = children(&cx, file);
        let answers = cx.for_each_isolated(&modules[1..], |cx, module| {
            [module, children(cx, module)[0], file, modules[0]].map(|op| cx.may_change(op))
        });
        assert_eq!(answers, [[true, true, false, false]; 599]);
        assert!(cx.may_change(file));
    }
}

#[test]
fn a_search_keeps_the_order_of_a_walk() {
    let mut cx = context(4);
    let file = *text::parse_module(&mut cx, &modules(|_| "")).unwrap();
    let is_wanted = |op: &Operation| op.name(&cx) != "t.dead";
    let walked: Vec<_> = file.walk(&cx).skip(1).filter(is_wanted).collect();
    assert_eq!(file.gather(&cx, |op| Some(op).filter(is_wanted)), walked);
}
