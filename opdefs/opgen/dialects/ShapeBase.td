// The `shape` dialect's own record, and its types.

#ifndef OPGEN_SHAPE_BASE
#define OPGEN_SHAPE_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "opgen/Rust.td"

def ShapeDialect : Dialect, RustInitializer<"crate::dialects::shape::initialize(cx);"> {
  let name = "shape";
  let cppNamespace = "::mlir::shape";
  let summary = "Computations on the shapes of tensors, and checks of them";
  let description = [{
    Most ops take either of two families of types. `!shape.shape` and `!shape.size` can hold an
    error, which passes on to whatever is computed from it. Extent tensors (`tensor<?xindex>`) and
    `index` cannot. So if an operand can hold an error, the result must be able to.

    The attribute `shape.lib`, on a symbol table, names the function libraries that apply in it.
    As in MLIR, a `shape` op that is not defined here is carried in generic form.
  }];
  let useDefaultTypePrinterParser = true;
  let hasOperationAttrVerify = true;
}

//--- Types ----------------------------------------------------------------------------------------

// The summary stays empty, because diagnostics quote it and MLIR's is.
class Shape_Type<string name, string typeMnemonic> : TypeDef<ShapeDialect, name> {
  let mnemonic = typeMnemonic;
}

def Shape_ShapeType : Shape_Type<"Shape", "shape"> {
  let description = "A list of extents, or an error. The extents, and their number, may be unknown.";
}
def Shape_SizeType : Shape_Type<"Size", "size"> {
  let description = "An extent, which may be unknown, or an error.";
}
def Shape_ValueShapeType : Shape_Type<"ValueShape", "value_shape"> {
  let description = "A value together with its shape. Either may be unknown.";
}
def Shape_WitnessType : Shape_Type<"Witness", "witness"> {
  let description =
      "Evidence that a constraint was checked. It orders ops, and has no content at run time.";
}

def Shape_ExtentTensorType : 1DTensorOf<[Index]>, BuildableType<
    "::mlir::RankedTensorType::get({::mlir::ShapedType::kDynamic}, $_builder.getIndexType())">;

def Shape_SizeOrIndexType : AnyTypeOf<[Shape_SizeType, Index], "size or index">;
def Shape_ShapeOrSizeType : AnyTypeOf<[Shape_SizeType, Shape_ShapeType], "shape or size">;
def Shape_ShapeOrExtentTensorType
    : AnyTypeOf<[Shape_ShapeType, Shape_ExtentTensorType], "shape or extent tensor">;
def Shape_AnyShapeOrSizeType
    : AnyTypeOf<[Shape_SizeOrIndexType, Shape_ShapeOrExtentTensorType], "any shape or size">;

#endif // OPGEN_SHAPE_BASE
