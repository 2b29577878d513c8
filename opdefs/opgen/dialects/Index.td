// The `index` dialect.

#ifndef OPGEN_INDEX_DIALECT
#define OPGEN_INDEX_DIALECT

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def IndexDialect : Dialect {
  let name = "index";
  let cppNamespace = "::mlir::index";
  let summary = "Arithmetic on `index`, whose width the target chooses";
  let description = [{
    The ops take scalars only, and wrap on overflow. A last `s` or `u` in a name says whether the
    operands are read as signed. Nothing is folded unless the result is right at both 32 and 64 bits.
  }];
  let useDefaultAttributePrinterParser = true;
}

defvar Index_Relations = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

def IndexCmpPredicate : I32EnumAttr<"IndexCmpPredicate", "index comparison predicate kind",
    !foreach(i, !range(Index_Relations),
             I32EnumAttrCase<!toupper(Index_Relations[i]), i, Index_Relations[i]>)> {
  let cppNamespace = "::mlir::index";
  let genSpecializedAttr = false;
}

def IndexCmpPredicateAttr : EnumAttr<IndexDialect, IndexCmpPredicate, "cmp_predicate">;

class IndexOp<string mnemonic, list<Trait> traits = []> : Op<IndexDialect, mnemonic, traits>;

//--- Constants ------------------------------------------------------------------------------------

class Index_Constant<string mnemonic, string text, Attr kind, Type type> : IndexOp<mnemonic, [
    ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = text;
  let arguments = (ins kind:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}

def Index_ConstantOp : Index_Constant<"constant", "A constant `index`", IndexAttr, Index>;
def Index_BoolConstantOp
    : Index_Constant<"bool.constant", "A constant `i1`, as a comparison folds to", BoolAttr, I1>;

def Index_SizeOfOp : IndexOp<"sizeof", [Pure]> {
  let summary = "The number of bits in an `index`";
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

//--- Arithmetic -----------------------------------------------------------------------------------

class IndexBinaryOp<string mnemonic, list<Trait> traits = []> : IndexOp<mnemonic, traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let results = (outs Index:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

class Index_Symmetric<string mnemonic, string text> : IndexBinaryOp<mnemonic, [Commutative, Pure]> {
  let summary = text;
}

def Index_AddOp : Index_Symmetric<"add", "The sum">;
def Index_MulOp : Index_Symmetric<"mul", "The product">;
def Index_AndOp : Index_Symmetric<"and", "The bits that are in both">;
def Index_OrOp : Index_Symmetric<"or", "The bits that are in either">;
def Index_XOrOp : Index_Symmetric<"xor", "The bits that are in just one">;
def Index_MaxSOp : Index_Symmetric<"maxs", "The greater, read as signed">;
def Index_MaxUOp : Index_Symmetric<"maxu", "The greater, read as unsigned">;
def Index_MinSOp : Index_Symmetric<"mins", "The lesser, read as signed">;
def Index_MinUOp : Index_Symmetric<"minu", "The lesser, read as unsigned">;

def Index_SubOp : IndexBinaryOp<"sub", [Pure]> { let summary = "The difference"; }

class Index_Division<string mnemonic, string text> : IndexBinaryOp<mnemonic, [NoMemoryEffect]> {
  let summary = text;
  let description = "Division by zero is undefined behaviour, and so is a quotient that overflows.";
}

def Index_DivSOp : Index_Division<"divs", "The signed quotient, rounded towards zero">;
def Index_DivUOp : Index_Division<"divu", "The unsigned quotient, rounded down">;
def Index_CeilDivSOp : Index_Division<"ceildivs", "The signed quotient, rounded up">;
def Index_CeilDivUOp : Index_Division<"ceildivu", "The unsigned quotient, rounded up">;
def Index_FloorDivSOp : Index_Division<"floordivs", "The signed quotient, rounded down">;
def Index_RemSOp : Index_Division<"rems", "What `index.divs` leaves over">;
def Index_RemUOp : Index_Division<"remu", "What `index.divu` leaves over">;

class Index_Shift<string mnemonic, string text> : IndexBinaryOp<mnemonic, [Pure]> {
  let summary = text;
  let description = "The distance is unsigned. One that is not less than the width gives poison.";
}

def Index_ShlOp : Index_Shift<"shl", "Shifts left">;
def Index_ShrSOp : Index_Shift<"shrs", "Shifts right, and repeats the sign">;
def Index_ShrUOp : Index_Shift<"shru", "Shifts right, and brings in zeros">;

def Index_CmpOp : IndexOp<"cmp", [Pure]> {
  let summary = "Compares two indices";
  let description = [{
    ```mlir
    %inside = index.cmp ult(%i, %n)
    ```
  }];
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
}

//--- Casts ----------------------------------------------------------------------------------------

class Index_Cast<string mnemonic, string text>
    : IndexOp<mnemonic, [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let summary = text;
  let description = "One side is an `index` and the other an integer. Bits that do not fit are lost.";
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Index_CastSOp : Index_Cast<"casts", "Converts to or from `index`, and widens with the sign">;
def Index_CastUOp : Index_Cast<"castu", "Converts to or from `index`, and widens with zeros">;

#endif // OPGEN_INDEX_DIALECT
