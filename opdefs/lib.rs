//! The ODS prelude and the bundled dialects, as embedded `.td` files.

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!($path))),*]
    };
}

static FILES: &[(&str, &str)] = embed![
    "mlir/IR/AttrTypeBase.td",
    "mlir/IR/BuiltinAttributeInterfaces.td",
    "mlir/IR/BuiltinAttributes.td",
    "mlir/IR/BuiltinDialect.td",
    "mlir/IR/BuiltinOps.td",
    "mlir/IR/BuiltinTypeInterfaces.td",
    "mlir/IR/BuiltinTypes.td",
    "mlir/IR/CommonAttrConstraints.td",
    "mlir/IR/CommonTypeConstraints.td",
    "mlir/IR/Constraints.td",
    "mlir/IR/DialectBase.td",
    "mlir/IR/EnumAttr.td",
    "mlir/IR/Interfaces.td",
    "mlir/IR/OpAsmInterface.td",
    "mlir/IR/OpBase.td",
    "mlir/IR/Properties.td",
    "mlir/IR/RegionKindInterface.td",
    "mlir/IR/SymbolInterfaces.td",
    "mlir/IR/Traits.td",
    "mlir/IR/Utils.td",
    "mlir/Interfaces/CallInterfaces.td",
    "mlir/Interfaces/CastInterfaces.td",
    "mlir/Interfaces/ControlFlowInterfaces.td",
    "mlir/Interfaces/FunctionInterfaces.td",
    "mlir/Interfaces/InferTypeOpInterface.td",
    "mlir/Interfaces/LoopLikeInterface.td",
    "mlir/Interfaces/SideEffectInterfaceBase.td",
    "mlir/Interfaces/SideEffectInterfaces.td",
    "opgen/Rust.td",
    "opgen/dialects/Arith.td",
    "opgen/dialects/ControlFlow.td",
    "opgen/dialects/Func.td",
    "opgen/dialects/SCF.td",
    "opgen/dialects/Shape.td",
    "opgen/prelude/OpPredicates.td",
    "opgen/prelude/ShapedTypeConstraints.td",
];

/// The text of the embedded file that answers to this include path, such as `mlir/IR/OpBase.td`.
pub fn file(include_path: &str) -> Option<&'static str> {
    files().find_map(|(path, text)| (path == include_path).then_some(text))
}

/// The include path and text of every embedded file.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied()
}
