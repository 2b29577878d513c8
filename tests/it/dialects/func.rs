use opgen_runtime::interfaces::{
    CallOpInterface, Callee, FunctionOpInterface, SymbolOpInterface, Visibility,
};

use super::parse;

const SOURCE: &str = "
func.func private @sink(i32 {demo.unused}, f32)
func.func @main(%a: i32, %b: f32) {
  call @sink(%a, %b) : (i32, f32) -> ()
  %sink = constant @sink : (i32, f32) -> ()
  call_indirect %sink(%a, %b) : (i32, f32) -> ()
  return
}";

#[test]
fn a_call_leads_to_its_function() {
    let (cx, op) = parse(SOURCE, "func.call");
    let call = op.interface::<dyn CallOpInterface>(&cx).unwrap();
    assert_eq!(call.call_arguments(&cx), op.operands(&cx));

    let callee = call.resolve_callee(&cx).unwrap();
    let symbol = callee.interface::<dyn SymbolOpInterface>(&cx).unwrap();
    assert_eq!(callee.symbol_name(&cx), Some("sink"));
    assert!(symbol.is_declaration(&cx));
    assert_eq!(symbol.visibility(&cx), Visibility::Private);

    let function = callee.interface::<dyn FunctionOpInterface>(&cx).unwrap();
    assert_eq!(function.signature(&cx).display(&cx).to_string(), "(i32, f32) -> ()");
    assert_eq!(function.callable_region(&cx), None);
    assert_eq!([0, 1].map(|index| function.argument_attributes(&cx, index).len()), [1, 0]);
}

#[test]
fn an_indirect_call_names_a_value() {
    let (cx, op) = parse(SOURCE, "func.call_indirect");
    let call = op.interface::<dyn CallOpInterface>(&cx).unwrap();
    assert_eq!(call.call_target(&cx), Callee::Value(op.operand(&cx, 0)));
    assert_eq!(call.call_arguments(&cx), &op.operands(&cx)[1..]);
    assert_eq!(call.resolve_callee(&cx), None);
    assert_eq!(op.operand(&cx, 0).constant(&cx).unwrap().display(&cx).to_string(), "@sink");
    assert_eq!(op.memory_effects(&cx), None);
}
