//! A dialect that has the name of a bundled one.

use dialect_tests::namesake::LlvmDialect;
use opgen_runtime::Context;
use opgen_runtime::dialects::register_all;
use opgen_runtime::opt::Tool;

const SOURCE: &str = "func.func @f() -> !llvm.ptr { %0 = llvm.null return %0 : !llvm.ptr }";

const ORDERS: [fn(&mut Context); 2] = [
    |cx| {
        cx.register::<LlvmDialect>();
        register_all(cx);
    },
    |cx| {
        register_all(cx);
        cx.register::<LlvmDialect>();
    },
];

#[test]
fn it_takes_the_place_of_the_bundled_one_in_either_order() {
    for register in ORDERS {
        let tool = Tool::new("own-opt", register);
        let own = tool.run(&["--canonicalize", "--cse", "--inline"], SOURCE);
        assert!(own.output.contains("%0 = llvm.null"), "{}", own.diagnostics);
        let bundled = tool.run(&[], "%0 = llvm.mlir.zero : i8");
        assert!(
            bundled.diagnostics.contains("'llvm.mlir.zero' is unknown"),
            "{}",
            bundled.diagnostics
        );
    }
}

#[test]
fn lowering_to_the_bundled_one_is_then_an_error() {
    for register in ORDERS {
        let lowered = Tool::new("own-opt", register).run(&["--convert-to-llvm"], SOURCE);
        assert!(
            lowered.diagnostics.contains("another dialect has taken its name"),
            "{}",
            lowered.diagnostics
        );
    }
}
