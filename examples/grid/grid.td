include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"
include "opgen/Rules.td"

def Grid_Dialect : Dialect {
  let name = "grid";
  let cppNamespace = "::grid";
  let summary = "Arithmetic on grids of numbers";
}

// It is `tensor<?x?xf64>` until its shape is inferred.
defvar Grid = 2DTensorOf<[F64]>;

def Shaped : OpInterface<"Shaped">, RustVerifier<"crate::shapes::verify(cx, this)"> {
  let cppNamespace = "::grid";
  let description = "An op whose operands decide the shape of its result.";
  let methods = [
    RustMethod<"The rows and columns of the result, or why the operands do not fit.",
               "fn result_shape(&self, cx: &Context) -> Result<[i64; 2]>">
  ];
}

//--- Ops ------------------------------------------------------------------------------------------

class Grid_Op<string mnemonic, dag takes, string does> : Op<Grid_Dialect, mnemonic, [Pure, Shaped]> {
  let summary = does;
  let arguments = takes;
  let results = (outs Grid:$result);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

defvar Pair = (ins Grid:$lhs, Grid:$rhs);

def AddOp : Grid_Op<"add", Pair, "Adds cell by cell">;
def SubOp : Grid_Op<"sub", Pair, "Subtracts cell by cell">;
def MulOp : Grid_Op<"mul", Pair, "Multiplies cell by cell">;
def DivOp : Grid_Op<"div", Pair, "Divides cell by cell">;
def ProductOp : Grid_Op<"product", Pair, "Multiplies as matrices">;
def FlipOp : Grid_Op<"flip", (ins Grid:$input), "Turns rows into columns">;
def SumOp : Grid_Op<"sum", (ins Grid:$input), "Adds up each row">;

def RangeOp : Grid_Op<"range", (ins ConfinedAttr<I64Attr, [IntPositive]>:$count), "Counts from 0"> {
  let assemblyFormat = "$count attr-dict `:` type($result)";
}

def LiteralOp : Grid_Op<"literal", (ins F64ElementsAttr:$cells), "Gives the cells as written"> {
  let assemblyFormat = "$cells `->` type($result) attr-dict";
}

def PrintOp : Op<Grid_Dialect, "print"> {
  let summary = "Writes a line for each row";
  let arguments = (ins Grid:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

//--- Rules ----------------------------------------------------------------------------------------

// x'' is x.
def FlipTwice : Pat<(FlipOp (FlipOp $x)), (replaceWithValue $x)>;

// x * 1 is x. A larger grid of ones might stretch x.
def IsOne : RustConstraint<[{
  |cx, cells: DenseElementsAttr| cells.floats(cx).is_some_and(|cells| cells.eq([1.0]))
}], "is the number 1">;
def TimesOne : Pat<(MulOp (either $x, (LiteralOp $cells))), (replaceWithValue $x), [(IsOne $cells)]>;

// a' @ b' is (b @ a)', with one flip less.
def HasOneUse : Constraint<CPred<"$0.hasOneUse()">, "has one use">;
def FlippedType : RustCall<"crate::shapes::flipped_type">;
def FlipOnce : Pat<(ProductOp:$old (FlipOp:$left $a), (FlipOp:$right $b)),
                   (FlipOp (ProductOp $b, $a, (returnType (FlippedType $old)))),
                   [(HasOneUse $left), (HasOneUse $right)]>;

def Algebra : RuleSet<[FlipTwice, TimesOne, FlipOnce]>, Canonicalization;

//--- Passes ---------------------------------------------------------------------------------------

def InferShapes : Pass<"infer-shapes", "func.func"> {
  let summary = "Give each grid its shape, once calls are inlined";
}

def GridToAffine : Pass<"grid-to-affine"> {
  let summary = "Turn grids into memory, and arithmetic into parallel loops";
}
