//! A dialect reaches LLVM IR by its hooks alone.

use dialect_tests::tally::TallyDialect;
use opgen_runtime::dialects::arith::ArithDialect;
use opgen_runtime::lowering::ConvertToLlvm;
use opgen_runtime::pass::{PassManager, Pipeline};
use opgen_runtime::{text, translate};

#[test]
fn its_lowering_and_its_translation_are_found() {
    let mut cx = crate::context::<TallyDialect>();
    cx.register::<ArithDialect>();
    let source = "
        func.func @twice(%n: !tally.count) -> !tally.count { %0 = tally.twice %n return %0 : !tally.count }
        func.func @square(%x: i32) -> i32 { %0 = tally.square %x return %0 : i32 }";
    let module = text::parse_module(&mut cx, source).unwrap();
    let mut pipeline = Pipeline::new();
    pipeline.add(ConvertToLlvm::default());
    PassManager::new(pipeline).run(&mut cx, module).unwrap();
    let ir = translate::to_llvm_ir(&cx, module).unwrap();
    for wanted in ["define i64 @twice(i64", "= add i64", "= mul i32"] {
        assert!(ir.contains(wanted), "no `{wanted}` in\n{ir}");
    }
}
