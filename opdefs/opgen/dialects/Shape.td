// The `shape` dialect.

#ifndef OPGEN_SHAPE_DIALECT
#define OPGEN_SHAPE_DIALECT

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/Rust.td"
include "opgen/dialects/ShapeBase.td"

defvar Shape_Extent = Shape_SizeOrIndexType;
defvar Shape_Extents = Shape_ShapeOrExtentTensorType;
defvar Shape_Shaped = AnyTypeOf<[AnyShaped, Shape_ValueShapeType]>;

//--- Classes of op --------------------------------------------------------------------------------

class Shape_Op<string mnemonic, list<Trait> traits = []> : Op<ShapeDialect, mnemonic, traits>;

class Shape_PlainOp<string mnemonic, string text, list<Trait> traits, dag inputs,
                    dag outputs = (outs)>
    : Shape_Op<mnemonic, traits>, Arguments<inputs>, Results<outputs> {
  let summary = text;
}

// The format of each value in `values`, between `before` and `after`, with commas.
class Shape_List<dag values, string before = "", string after = "">
    : StrFunc<!interleave(!foreach(i, !range(!size(values)),
                                   before # "$" # !getdagname(values, i) # after), " `,` ")>;

// An op that is written `%a, %b : A, B`, where the result's type is fixed.
class Shape_TypedOp<string mnemonic, string text, list<Trait> traits, dag inputs, dag outputs>
    : Shape_PlainOp<mnemonic, text, traits, inputs, outputs> {
  let assemblyFormat = Shape_List<inputs>.result # " attr-dict `:` "
      # Shape_List<inputs, "type(", ")">.result;
}

// An op that is written `%a, %b : A, B -> R`.
class Shape_ArrowOp<string mnemonic, string text, list<Trait> traits, dag inputs, dag outputs>
    : Shape_PlainOp<mnemonic, text, traits, inputs, outputs> {
  let assemblyFormat = Shape_List<inputs>.result # " attr-dict `:` "
      # Shape_List<inputs, "type(", ")">.result # " `->` "
      # Shape_List<outputs, "type(", ")">.result;
}

class Shape_BinaryOp<string mnemonic, string text, list<Trait> traits, Type type>
    : Shape_ArrowOp<mnemonic, text, traits, (ins type:$lhs, type:$rhs), (outs type:$result)>;

class Shape_TerminatorOp<string mnemonic, string text, list<Trait> traits>
    : Shape_PlainOp<mnemonic, text, traits, (ins Variadic<AnyType>:$operands)> {
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

// The result type is inferred, and a type of the other family may stand for it.
defvar Shape_Infers = InferTypeOpAdaptorWithIsCompatible;

//--- Constants ------------------------------------------------------------------------------------

def Shape_ConstShapeOp : Shape_PlainOp<"const_shape", "Gives a constant shape",
    [ConstantLike, Pure, Shape_Infers, DeclareOpInterfaceMethods<OpAsmOpInterface>],
    (ins IndexElementsAttr:$shape), (outs Shape_Extents:$result)> {
  let description = [{
    The result is a `!shape.shape` or an extent tensor.

    ```mlir
    %image = shape.const_shape [480, 640, 3] : tensor<3xindex>
    ```
  }];
  let hasCustomAssemblyFormat = true;
}

def Shape_ConstSizeOp : Shape_PlainOp<"const_size", "Gives a constant size",
    [ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>],
    (ins IndexAttr:$value), (outs Shape_SizeType:$result)> {
  let assemblyFormat = "$value attr-dict";
}

def Shape_ConstWitnessOp : Shape_PlainOp<"const_witness", "Gives a witness with a known outcome",
    [ConstantLike, Pure], (ins BoolAttr:$passing), (outs Shape_WitnessType:$result)> {
  let assemblyFormat = "$passing attr-dict";
}

//--- Arithmetic -----------------------------------------------------------------------------------

let hasVerifier = true in {
  def Shape_AddOp
      : Shape_BinaryOp<"add", "Adds sizes", [Commutative, Pure, Shape_Infers], Shape_Extent>;
  def Shape_MulOp
      : Shape_BinaryOp<"mul", "Multiplies sizes", [Commutative, Pure, Shape_Infers], Shape_Extent>;
  def Shape_DivOp
      : Shape_BinaryOp<"div", "Divides sizes, rounding down", [Pure, Shape_Infers], Shape_Extent>;
}

let description = "Takes two sizes, or two shapes of one rank, extent by extent." in {
  def Shape_MaxOp : Shape_BinaryOp<"max", "Gives the greater extents",
                                   [Commutative, Pure, Shape_Infers], Shape_ShapeOrSizeType>;
  def Shape_MinOp : Shape_BinaryOp<"min", "Gives the lesser extents",
                                   [Commutative, Pure, Shape_Infers], Shape_ShapeOrSizeType>;
}

//--- Making shapes --------------------------------------------------------------------------------

def Shape_ShapeOfOp : Shape_ArrowOp<"shape_of", "Gives the shape of a value", [Pure, Shape_Infers],
    (ins Shape_Shaped:$arg), (outs Shape_Extents:$result)> {
  let hasVerifier = true;
}

def Shape_FromExtentsOp : Shape_TypedOp<"from_extents", "Makes a shape from its extents", [Pure],
    (ins Variadic<Shape_Extent>:$extents), (outs Shape_ShapeType:$shape)>;

def Shape_ConcatOp
    : Shape_BinaryOp<"concat", "Puts one shape after another", [Pure], Shape_Extents>;

def Shape_SplitAtOp : Shape_PlainOp<"split_at", "Cuts a shape in two", [Pure],
    (ins Shape_Extents:$operand, Shape_Extent:$index),
    (outs Shape_Extents:$head, Shape_Extents:$tail)> {
  let description = [{
    `head` has the extents before `index`. A negative index counts from the end, and one beyond
    the rank is an error.
  }];
}

def Shape_BroadcastOp
    : Shape_PlainOp<"broadcast", "Gives the shape that all the operands broadcast to",
    [Commutative, Pure], (ins Variadic<Shape_Extents>:$shapes, OptionalAttr<StrAttr>:$error),
    (outs Shape_Extents:$result)> {
  let description = [{
    The shapes are lined up at their last extents, and an extent of 1 stretches to fit the others.
    If they do not fit, the result is an error, which `error` describes.

    ```mlir
    %both = shape.broadcast %a, %b : !shape.shape, tensor<2xindex> -> !shape.shape
    ```
  }];
  let assemblyFormat = "$shapes attr-dict `:` type($shapes) `->` type($result)";
  let hasVerifier = true;
}

def Shape_MeetOp : Shape_PlainOp<"meet", "Merges what is known of two equal shapes or sizes",
    [Commutative, Shape_Infers],
    (ins Shape_AnyShapeOrSizeType:$arg0, Shape_AnyShapeOrSizeType:$arg1,
         OptionalAttr<StrAttr>:$error),
    (outs Shape_AnyShapeOrSizeType:$result)> {
  let description = "If they conflict, the result is an error, which `error` describes.";
  let assemblyFormat = [{
    $arg0 `,` $arg1 (`,` `error` `=` $error^)? attr-dict
    `:` type($arg0) `,` type($arg1) `->` type($result)
  }];
}

def Shape_AnyOp : Shape_ArrowOp<"any", "Takes each extent from any operand that knows it",
    [Commutative, Pure], (ins Variadic<Shape_Extents>:$inputs), (outs Shape_Extents:$result)> {
  let description = "If the operands conflict, the result is undefined.";
}

//--- Reading shapes -------------------------------------------------------------------------------

let hasVerifier = true in {
  def Shape_RankOp : Shape_ArrowOp<"rank", "Counts the extents of a shape", [Pure, Shape_Infers],
      (ins Shape_Extents:$shape), (outs Shape_Extent:$rank)>;

  def Shape_NumElementsOp : Shape_ArrowOp<"num_elements", "Multiplies the extents of a shape",
      [Pure, Shape_Infers], (ins Shape_Extents:$shape), (outs Shape_Extent:$result)>;

  def Shape_GetExtentOp : Shape_ArrowOp<"get_extent", "Gives one extent of a shape",
      [Pure, Shape_Infers], (ins Shape_Extents:$shape, Shape_Extent:$dim),
      (outs Shape_Extent:$extent)>;
}

def Shape_DimOp : Shape_ArrowOp<"dim", "Gives one extent of a value's shape", [Pure, Shape_Infers],
    (ins AnyShaped:$value, Shape_Extent:$index), (outs Shape_Extent:$extent)>;

def Shape_ShapeEqOp : Shape_TypedOp<"shape_eq", "Says whether shapes are all equal",
    [Pure, Commutative], (ins Variadic<Shape_Extents>:$shapes), (outs I1:$result)>;

def Shape_IsBroadcastableOp : Shape_TypedOp<"is_broadcastable",
    "Says whether shapes broadcast to a common one", [Commutative],
    (ins Variadic<Shape_Extents>:$shapes), (outs I1:$result)>;

def Shape_DebugPrintOp
    : Shape_PlainOp<"debug_print", "Prints a shape or size, and gives it back", [],
    (ins Shape_ShapeOrSizeType:$input), (outs Shape_ShapeOrSizeType:$output)>;

def Shape_ReduceOp : Shape_PlainOp<"reduce", "Folds over the extents of a shape",
    [SingleBlockImplicitTerminator<"shape::YieldOp">],
    (ins Shape_Extents:$shape, Variadic<AnyType>:$initVals), (outs Variadic<AnyType>:$result)> {
  let description = [{
    The body takes a position, the extent there, and the values so far. The extent is a
    `!shape.size` if the operand is a `!shape.shape`, and otherwise an `index`.

    ```mlir
    %longest = shape.reduce(%extents, %zero) : tensor<?xindex> -> index {
    ^bb0(%position: index, %extent: index, %best: index):
      %next = arith.maxui %best, %extent : index
      shape.yield %next : index
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def Shape_YieldOp : Shape_TerminatorOp<"yield", "Ends the body of a `shape.reduce`", [
    ParentOneOf<["shape::ReduceOp", "shape::FunctionLibraryOp"]>, Pure, ReturnLike, Terminator]> {
  let description = "The operands have the number and types of the parent's results.";
  let hasVerifier = true;
}

//--- Conversions ----------------------------------------------------------------------------------

def Shape_IndexToSizeOp : Shape_PlainOp<"index_to_size", "Converts an index to a size", [Pure],
    (ins Index:$arg), (outs Shape_SizeType:$result)> {
  let assemblyFormat = "$arg attr-dict";
}

def Shape_FromExtentTensorOp : Shape_TypedOp<"from_extent_tensor",
    "Converts an extent tensor to a shape", [Pure],
    (ins 1DTensorOf<[Index]>:$input), (outs Shape_ShapeType:$result)>;

let description = "If the operand is an error, the behaviour is undefined." in {
  def Shape_SizeToIndexOp : Shape_TypedOp<"size_to_index", "Converts a size to an index",
      [DeclareOpInterfaceMethods<CastOpInterface>, Pure],
      (ins Shape_Extent:$arg), (outs Index:$result)>;

  def Shape_ToExtentTensorOp : Shape_ArrowOp<"to_extent_tensor",
      "Converts a shape to an extent tensor", [DeclareOpInterfaceMethods<CastOpInterface>, Pure],
      (ins Shape_Extents:$input), (outs IndexTensor:$result)>;
}

def Shape_ValueAsShapeOp : Shape_ArrowOp<"value_as_shape",
    "Reads the elements of a tensor as extents", [Pure],
    (ins AnyTypeOf<[1DTensorOf<[AnyInteger, Index]>, Shape_ValueShapeType]>:$arg),
    (outs Shape_Extents:$result)>;

def Shape_WithOp
    : Shape_PlainOp<"with_shape", "Pairs a value with a shape that it conforms to", [Pure],
    (ins Shape_Shaped:$operand, Shape_Extents:$shape), (outs Shape_ValueShapeType:$result)> {
  let assemblyFormat = "operands attr-dict `:` type($operand) `,` type($shape)";
}

def Shape_ValueOfOp
    : Shape_PlainOp<"value_of", "Takes the value from a `!shape.value_shape`", [Pure],
    (ins Shape_ValueShapeType:$arg), (outs AnyShaped:$result)> {
  let assemblyFormat = "$arg attr-dict `:` type($result)";
}

//--- Constraints ----------------------------------------------------------------------------------

class Shape_ConstraintOp<string mnemonic, string text>
    : Shape_TypedOp<mnemonic, text, [Commutative], (ins Variadic<Shape_Extents>:$shapes),
                    (outs Shape_WitnessType:$result)>;

def Shape_CstrEqOp : Shape_ConstraintOp<"cstr_eq", "Checks that shapes are all equal">;

def Shape_CstrBroadcastableOp
    : Shape_ConstraintOp<"cstr_broadcastable", "Checks that shapes broadcast to a common one"> {
  let hasVerifier = true;
}

def Shape_CstrRequireOp : Shape_PlainOp<"cstr_require", "Checks that a condition is true", [],
    (ins I1:$pred, StrAttr:$msg), (outs Shape_WitnessType:$result)> {
  let assemblyFormat = "$pred `,` $msg attr-dict";
}

def Shape_AssumingAllOp
    : Shape_PlainOp<"assuming_all", "Joins witnesses into one that needs them all",
    [Commutative, Pure], (ins Variadic<Shape_WitnessType>:$inputs),
    (outs Shape_WitnessType:$result)> {
  let assemblyFormat = "$inputs attr-dict";
  // The syntax is ambiguous only with no operands, which the verifier refuses.
  list<string> opgenAllow = ["ambiguous-format"];
  let hasVerifier = true;
}

def Shape_AssumingOp : Shape_PlainOp<"assuming", "Runs a region that relies on a witness",
    [SingleBlockImplicitTerminator<"shape::AssumingYieldOp">, NoRegionArguments,
     DeclareOpInterfaceMethods<RegionBranchOpInterface>, RecursiveMemoryEffects],
    (ins Shape_WitnessType:$witness), (outs Variadic<AnyType>:$results)> {
  let description = [{
    The region cannot be moved ahead of the check that gave the witness.

    ```mlir
    %same = shape.cstr_eq %a, %a : !shape.shape, !shape.shape
    %checked = shape.assuming %same -> (!shape.shape) {
      shape.assuming_yield %a : !shape.shape
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$doRegion);
  let hasCustomAssemblyFormat = true;
}

def Shape_AssumingYieldOp : Shape_TerminatorOp<"assuming_yield",
    "Ends a `shape.assuming` with its results",
    [Pure, ReturnLike, Terminator, HasParent<"shape::AssumingOp">]>;

//--- Shape functions ------------------------------------------------------------------------------

def Shape_FunctionLibraryOp : Shape_PlainOp<"function_library", "Holds shape functions",
    [AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol, NoTerminator,
     SingleBlock],
    (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, DictionaryAttr:$mapping)>,
    DefaultDialect<"shape"> {
  let description = [{
    `mapping` goes from the name of an op to the function that computes the shapes of its results.

    ```mlir
    shape.function_library @rules {
      func @unchanged(%x: !shape.value_shape) -> !shape.shape {
        %0 = shape_of %x : !shape.value_shape -> !shape.shape
        return %0 : !shape.shape
      }
    } mapping {arith.negf = @unchanged}
    ```
  }];
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = true;
}

def Shape_FuncOp : Shape_PlainOp<"func", "Defines a function on shapes",
    [AffineScope, AutomaticAllocationScope, DeclareOpInterfaceMethods<FunctionOpInterface>,
     IsolatedFromAbove],
    (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
         OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs,
         OptionalAttr<StrAttr>:$sym_visibility)>,
    DefaultDialect<"shape"> {
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = true;
  let extraClassDeclaration = "bool isDeclaration() { return isExternal(); }";
}

def Shape_ReturnOp : Shape_TerminatorOp<"return", "Returns from a `shape.func`",
    [Pure, HasParent<"shape::FuncOp">, ReturnLike, Terminator]>;

#endif // OPGEN_SHAPE_DIALECT
