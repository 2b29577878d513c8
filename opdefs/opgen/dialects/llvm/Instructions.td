// The instructions that compute values and touch memory, and the ops that stand for constants.

#ifndef OPGEN_LLVM_INSTRUCTIONS
#define OPGEN_LLVM_INSTRUCTIONS

include "opgen/dialects/llvm/Base.td"

// A flag of an instruction: its argument, and its syntax before and after the operands.
class LLVM_Flag<dag argument, string lead = "", string trail = "", list<Trait> interfaces = []> {
  dag arguments = argument;
  string before = lead # " ";
  string after = " " # trail # " ";
  list<Trait> traits = interfaces;
}

def LLVM_NoFlag : LLVM_Flag<(ins)>;
def LLVM_Exact : LLVM_Flag<(ins UnitAttr:$isExact), "(`exact` $isExact^)?">;
def LLVM_Disjoint : LLVM_Flag<(ins UnitAttr:$isDisjoint), "(`disjoint` $isDisjoint^)?">;
def LLVM_NonNegative : LLVM_Flag<(ins UnitAttr:$nonNeg), "(`nneg` $nonNeg^)?">;
def LLVM_Fast : LLVM_Flag<LLVM_Fastmath, interfaces = [FastmathFlagsInterface]>;
def LLVM_Overflow
    : LLVM_Flag<(ins LLVM_IntegerOverflowFlagsProp:$overflowFlags), trail = "($overflowFlags^)?">;
def LLVM_Dereferenceable : LLVM_Flag<(ins OptionalAttr<LLVM_DereferenceableAttr>:$dereferenceable),
    "", "(`dereferenceable` `` $dereferenceable^)?", [DereferenceableOpInterface]>;

//--- Constants ------------------------------------------------------------------------------------

class LLVM_NullaryOp<string name, string text, Type type = LLVM_Type,
                     list<Trait> traits = [Pure, ConstantLike]>
    : LLVM_Described<"mlir." # name, text, traits> {
  let results = (outs type:$res);
  let assemblyFormat = "attr-dict `:` type($res)";
}

def LLVM_NoneTokenOp : LLVM_NullaryOp<"none", "The empty token", LLVM_TokenType, [Pure]>;

let hasFolder = true in {
  def LLVM_UndefOp : LLVM_NullaryOp<"undef", "Any bits, which may differ at each use">;
  def LLVM_PoisonOp : LLVM_NullaryOp<"poison", "A value that taints whatever is computed from it">;

  let hasVerifier = true in
  def LLVM_ZeroOp : LLVM_NullaryOp<"zero", "All zero bits, such as a null pointer">;

  def LLVM_ConstantOp : LLVM_NullaryOp<"constant", "A constant"> {
    let description = [{
      The value is a number, a string for an array of `i8`, elements for a vector or nested arrays,
      or an array attribute for a struct or an array of structs.

      ```mlir
      %0 = llvm.mlir.constant(42 : i32) : i32
      %1 = llvm.mlir.constant(dense<1.0> : vector<4xf32>) : vector<4xf32>
      ```
    }];
    let arguments = (ins AnyAttr:$value);
    let assemblyFormat = "`(` $value `)` attr-dict `:` type($res)";
    let hasVerifier = true;
  }
}

//--- Arithmetic -----------------------------------------------------------------------------------

class LLVM_BinaryOp<string mnemonic, string text, Type type, LLVM_Flag flag,
                    list<Trait> traits = [Pure]>
    : LLVM_Described<mnemonic, text,
        !listconcat(traits, flag.traits, [SameOperandsAndResultType])> {
  let arguments = !con((ins type:$lhs, type:$rhs), flag.arguments);
  let results = (outs type:$res);
  let assemblyFormat = flag.before # "$lhs `,` $rhs" # flag.after # "attr-dict `:` type($res)";
}

class LLVM_IntegerOp<string mnemonic, string text, LLVM_Flag flag = LLVM_NoFlag,
                     list<Trait> traits = [Pure]>
    : LLVM_BinaryOp<mnemonic, text, LLVM_Integers, flag, traits>;

// Dividing by zero is undefined, so it depends on the divisor whether one may run early.
class LLVM_DivisionOp<string mnemonic, string text, LLVM_Flag flag = LLVM_NoFlag>
    : LLVM_IntegerOp<mnemonic, text, flag,
                     [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>;

class LLVM_FloatOp<string mnemonic, string text>
    : LLVM_BinaryOp<mnemonic, text, LLVM_Floats, LLVM_Fast>;

def LLVM_AddOp : LLVM_IntegerOp<"add", "Adds integers", LLVM_Overflow, [Pure, Commutative]>;
def LLVM_SubOp : LLVM_IntegerOp<"sub", "Subtracts integers", LLVM_Overflow>;
def LLVM_MulOp : LLVM_IntegerOp<"mul", "Multiplies integers", LLVM_Overflow, [Pure, Commutative]>;
def LLVM_UDivOp : LLVM_DivisionOp<"udiv", "Divides unsigned integers", LLVM_Exact>;
def LLVM_SDivOp : LLVM_DivisionOp<"sdiv", "Divides signed integers, toward zero", LLVM_Exact>;
def LLVM_URemOp : LLVM_DivisionOp<"urem", "The remainder of `udiv`">;
def LLVM_SRemOp : LLVM_DivisionOp<"srem", "The remainder of `sdiv`">;
def LLVM_AndOp : LLVM_IntegerOp<"and", "The bits that both integers have">;
def LLVM_XOrOp : LLVM_IntegerOp<"xor", "The bits that only one integer has">;
def LLVM_LShrOp : LLVM_IntegerOp<"lshr", "Shifts right, filling with zeros", LLVM_Exact>;
def LLVM_AShrOp : LLVM_IntegerOp<"ashr", "Shifts right, filling with the sign", LLVM_Exact>;
let hasFolder = true in {
  def LLVM_OrOp : LLVM_IntegerOp<"or", "The bits that either integer has", LLVM_Disjoint>;
  def LLVM_ShlOp : LLVM_IntegerOp<"shl", "Shifts left", LLVM_Overflow>;
}

def LLVM_FAddOp : LLVM_FloatOp<"fadd", "Adds floats">;
def LLVM_FSubOp : LLVM_FloatOp<"fsub", "Subtracts floats">;
def LLVM_FMulOp : LLVM_FloatOp<"fmul", "Multiplies floats">;
def LLVM_FDivOp : LLVM_FloatOp<"fdiv", "Divides floats">;
def LLVM_FRemOp : LLVM_FloatOp<"frem", "The remainder of floats, as C's `fmod`">;

def LLVM_FNegOp : LLVM_Described<"fneg", "Flips the sign of a float",
                                 [Pure, SameOperandsAndResultType, FastmathFlagsInterface]> {
  let arguments = !con((ins LLVM_Floats:$operand), LLVM_Fastmath);
  let results = (outs LLVM_Floats:$res);
  let assemblyFormat = "$operand attr-dict `:` type($res)";
}

class LLVM_CompareOp<string mnemonic, string text, Attr predicates, Type type, LLVM_Flag flag>
    : LLVM_Described<mnemonic, text, !listconcat(flag.traits, [
          Pure, SameTypeOperands,
          TypesMatchWith<"result type has i1 element type and same shape as operands",
                         "lhs", "res", [{
            (::llvm::isa<::mlir::VectorType>($_self)
                 ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>($_self).cloneWith(
                       std::nullopt, ::mlir::IntegerType::get($_self.getContext(), 1)))
                 : ::mlir::Type(::mlir::IntegerType::get($_self.getContext(), 1)))
          }]>])> {
  let arguments = !con((ins predicates:$predicate, type:$lhs, type:$rhs), flag.arguments);
  let results = (outs LLVM_Bools:$res);
  let hasCustomAssemblyFormat = true;
}

let hasFolder = true in
def LLVM_ICmpOp : LLVM_CompareOp<"icmp", "Compares integers or pointers", ICmpPredicate,
                                 AnyTypeOf<[LLVM_Integers, LLVM_Pointers]>, LLVM_NoFlag>;
def LLVM_FCmpOp : LLVM_CompareOp<"fcmp", "Compares floats", FCmpPredicate, LLVM_Floats, LLVM_Fast>;

def LLVM_SelectOp : LLVM_Described<"select", "Chooses between two values", [
    Pure, AllTypesMatch<["trueValue", "falseValue", "res"]>, FastmathFlagsInterface]> {
  let arguments = !con((ins LLVM_Bools:$condition, LLVM_Type:$trueValue, LLVM_Type:$falseValue),
                       LLVM_Fastmath);
  let results = LLVM_Result;
  let assemblyFormat = "operands attr-dict `:` type($condition) `,` type($res)";
}

def LLVM_FreezeOp : LLVM_Described<"freeze", "Turns undef or poison into some fixed value",
                                   [Pure, SameOperandsAndResultType]> {
  let arguments = (ins LLVM_Type:$val);
  let results = LLVM_Result;
  let assemblyFormat = "$val attr-dict `:` type($val)";
}

//--- Casts ----------------------------------------------------------------------------------------

class LLVM_ConvertOp<string mnemonic, string text, Type from, Type to, LLVM_Flag flag = LLVM_NoFlag>
    : LLVM_Described<mnemonic, text, !listconcat([Pure], flag.traits)> {
  let arguments = !con((ins from:$arg), flag.arguments);
  let results = (outs to:$res);
  let assemblyFormat =
      flag.before # "$arg" # flag.after # "attr-dict `:` type($arg) `to` type($res)";
}

let hasVerifier = true in {
  def LLVM_SExtOp
      : LLVM_ConvertOp<"sext", "Widens an integer with its sign", LLVM_Integers, LLVM_Integers>;
  let hasFolder = true in {
    def LLVM_ZExtOp : LLVM_ConvertOp<"zext", "Widens an integer with zeros", LLVM_Integers,
                                     LLVM_Integers, LLVM_NonNegative>;
    def LLVM_BitcastOp : LLVM_ConvertOp<"bitcast", "Reads the same bits as another type",
                                        LLVM_AnyNonAggregate, LLVM_AnyNonAggregate>;
  }
}
let hasFolder = true in
def LLVM_AddrSpaceCastOp
    : LLVM_ConvertOp<"addrspacecast", "Moves a pointer to another address space",
                                          LLVM_Pointers, LLVM_Pointers>;
def LLVM_TruncOp
    : LLVM_ConvertOp<"trunc", "Keeps the low bits", LLVM_Integers, LLVM_Integers, LLVM_Overflow>;
def LLVM_IntToPtrOp : LLVM_ConvertOp<"inttoptr", "The pointer with an address", LLVM_Integers,
                                     LLVM_Pointers, LLVM_Dereferenceable>;
def LLVM_PtrToIntOp
    : LLVM_ConvertOp<"ptrtoint", "The address of a pointer", LLVM_Pointers, LLVM_Integers>;
def LLVM_SIToFPOp
    : LLVM_ConvertOp<"sitofp", "The float nearest a signed integer", LLVM_Integers, LLVM_Floats>;
def LLVM_UIToFPOp : LLVM_ConvertOp<"uitofp", "The float nearest an unsigned integer", LLVM_Integers,
                                   LLVM_Floats, LLVM_NonNegative>;
def LLVM_FPToSIOp
    : LLVM_ConvertOp<"fptosi", "The whole part of a float, signed", LLVM_Floats, LLVM_Integers>;
def LLVM_FPToUIOp
    : LLVM_ConvertOp<"fptoui", "The whole part of a float, unsigned", LLVM_Floats, LLVM_Integers>;
def LLVM_FPExtOp : LLVM_ConvertOp<"fpext", "Widens a float", LLVM_Floats, LLVM_Floats>;
def LLVM_FPTruncOp : LLVM_ConvertOp<"fptrunc", "Narrows a float", LLVM_Floats, LLVM_Floats>;

//--- Vectors and aggregates -----------------------------------------------------------------------

class LLVM_IsElement<string role, string name>
    : TypesMatchWith<role # " type matches vector element type", "vector", name,
                     "::llvm::cast<::mlir::VectorType>($_self).getElementType()">;

defvar LLVM_Lane = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";

def LLVM_ExtractElementOp : LLVM_Described<"extractelement", "One lane of a vector",
                                           [Pure, LLVM_IsElement<"result", "res">]> {
  let arguments = (ins LLVM_AnyVector:$vector, AnySignlessInteger:$position);
  let results = LLVM_Result;
  let assemblyFormat = LLVM_Lane;
}

def LLVM_InsertElementOp : LLVM_Described<"insertelement", "A vector with one lane replaced", [
    Pure, LLVM_IsElement<"argument", "value">, AllTypesMatch<["res", "vector"]>]> {
  let arguments =
      (ins LLVM_AnyVector:$vector, LLVM_PrimitiveType:$value, AnySignlessInteger:$position);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = !strconcat("$value `,` ", LLVM_Lane);
}

def LLVM_ShuffleVectorOp : LLVM_Described<"shufflevector", "Picks lanes from two vectors",
                                          [Pure, AllTypesMatch<["v1", "v2"]>]> {
  let description = "The mask counts the lanes of `v1` and then those of `v2`. -1 gives poison.";
  let arguments = (ins LLVM_AnyVector:$v1, LLVM_AnyVector:$v2, DenseI32ArrayAttr:$mask);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = [{
    $v1 `,` $v2 $mask attr-dict `:` type($v1)
    custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))
  }];
  let hasVerifier = true;
  let hasFolder = true;
}

class LLVM_Field<string name> {
  string format = "$container `` $position attr-dict `:` type($container) "
      # "custom<FieldType>(type($" # name # "), ref(type($container)), ref($position))";
}

def LLVM_ExtractValueOp : LLVM_Described<"extractvalue", "A part of a struct or array", [Pure]> {
  let arguments = (ins LLVM_AnyAggregate:$container, DenseI64ArrayAttr:$position);
  let results = LLVM_Result;
  let assemblyFormat = LLVM_Field<"res">.format;
  let hasVerifier = true;
  let hasFolder = true;
}

def LLVM_InsertValueOp : LLVM_Described<"insertvalue", "A struct or array with one part replaced",
                                        [Pure, AllTypesMatch<["container", "res"]>]> {
  let arguments =
      (ins LLVM_AnyAggregate:$container, LLVM_PrimitiveType:$value, DenseI64ArrayAttr:$position);
  let results = (outs LLVM_AnyAggregate:$res);
  let assemblyFormat = "$value `,` " # LLVM_Field<"value">.format;
  let hasVerifier = true;
}

//--- Memory ---------------------------------------------------------------------------------------

defvar LLVM_Alignment = (ins OptionalAttr<I64Attr>:$alignment);
defvar LLVM_Scope = (ins OptionalAttr<StrAttr>:$syncscope);
defvar LLVM_MaybeAtomic = !con(
    (ins DefaultValuedAttr<AtomicOrdering, "AtomicOrdering::not_atomic">:$ordering), LLVM_Scope);

defvar LLVM_VolatileSyntax = " (`volatile` $volatile_^)? ";
defvar LLVM_ScopeSyntax = " (`syncscope` `(` $syncscope^ `)`)? ";
defvar LLVM_AtomicSyntax = !strconcat(" (`atomic`", LLVM_ScopeSyntax, "$ordering^)? ");
defvar LLVM_GroupSyntax = " (`invariant_group` $invariantGroup^)? ";

def LLVM_AtomicRMWType
    : AnyTypeOf<[LLVM_AnyFloat, LLVM_AnyPointer, AnySignlessInteger, LLVM_AnyFixedVector]>;
def LLVM_AtomicCmpXchgType : AnyTypeOf<[AnySignlessInteger, LLVM_AnyPointer]>;

// With a transformer that is more than `$_self`, the parser checks the type before it copies it.
class LLVM_LikeVal<string summary, string name>
    : TypesMatchWith<summary, "val", name, "::mlir::Type($_self)">;

let hasVerifier = true in {

def LLVM_AllocaOp : LLVM_Described<"alloca", "Makes room on the stack until the function returns"> {
  let description = "`%p = llvm.alloca %count x i32 : (i64) -> !llvm.ptr`";
  let arguments = !con((ins AnySignlessInteger:$arraySize), LLVM_Alignment,
                       (ins TypeAttr:$elem_type, UnitAttr:$inalloca));
  let results = (outs Res<LLVM_AnyPointer, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$res);
  let hasCustomAssemblyFormat = true;
}

def LLVM_GEPOp : LLVM_Described<"getelementptr", "The address of an element or a field", [Pure]> {
  let description = [{
    The first index steps over whole values of `elem_type`, and each later one goes inside. An index
    into a struct is a constant.

    ```mlir
    %field = llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, f32)>
    ```
  }];
  let arguments = (ins LLVM_Pointers:$base, Variadic<LLVM_Integers>:$dynamicIndices,
                       DenseI32ArrayAttr:$rawConstantIndices, TypeAttr:$elem_type,
                       GEPNoWrapFlagsProp:$noWrapFlags);
  let results = (outs LLVM_Pointers:$res);
  let assemblyFormat = !strconcat("($noWrapFlags^)? $base `[` custom<GEPIndices>($dynamicIndices, ",
      "$rawConstantIndices) `]`", LLVM_Signature, " `,` $elem_type");
  let hasFolder = true;
}

def LLVM_LoadOp : LLVM_Described<"load", "Reads memory",
    !listconcat(LLVM_Access, [LLVM_OwnEffects, DereferenceableOpInterface])> {
  let arguments = !con((ins LLVM_AnyPointer:$addr), LLVM_Alignment,
                       (ins UnitAttr:$volatile_, UnitAttr:$nontemporal, UnitAttr:$invariant,
                            UnitAttr:$invariantGroup),
                       LLVM_MaybeAtomic, LLVM_Dereferenceable.arguments, LLVM_Aliasing);
  let results = (outs LLVM_LoadableType:$res);
  let assemblyFormat = !strconcat(LLVM_VolatileSyntax, "$addr", LLVM_AtomicSyntax,
      "(`invariant` $invariant^)?", LLVM_GroupSyntax, LLVM_Dereferenceable.after,
      "attr-dict `:` qualified(type($addr)) `->` type($res)");
}

def LLVM_StoreOp
    : LLVM_Described<"store", "Writes memory", !listconcat(LLVM_Access, [LLVM_OwnEffects])> {
  let arguments = !con((ins LLVM_LoadableType:$value, LLVM_AnyPointer:$addr), LLVM_Alignment,
                       (ins UnitAttr:$volatile_, UnitAttr:$nontemporal, UnitAttr:$invariantGroup),
                       LLVM_MaybeAtomic, LLVM_Aliasing);
  let assemblyFormat = !strconcat(LLVM_VolatileSyntax, "$value `,` $addr", LLVM_AtomicSyntax,
      LLVM_GroupSyntax, "attr-dict `:` type($value) `,` qualified(type($addr))");
}

def LLVM_AtomicRMWOp : LLVM_Described<"atomicrmw", "Updates memory at once, and gives what it held",
    !listconcat(LLVM_Access, [
        LLVM_LikeVal<"result #0 and operand #1 have the same type", "res">])> {
  let arguments = !con((ins AtomicBinOp:$bin_op, LLVM_AnyPointer:$ptr, LLVM_AtomicRMWType:$val,
                            AtomicOrdering:$ordering),
                       LLVM_Scope, LLVM_Alignment, (ins UnitAttr:$volatile_), LLVM_Aliasing);
  let results = (outs LLVM_AtomicRMWType:$res);
  let assemblyFormat = !strconcat(LLVM_VolatileSyntax, "$bin_op $ptr `,` $val", LLVM_ScopeSyntax,
      "$ordering attr-dict `:` qualified(type($ptr)) `,` type($val)");
}

def LLVM_AtomicCmpXchgOp : LLVM_Described<"cmpxchg", "Stores `val` if the memory holds `cmp`",
    !listconcat(LLVM_Access, [
        LLVM_LikeVal<"operand #1 and operand #2 have the same type", "cmp">,
        TypesMatchWith<"result #0 has an LLVM struct type consisting of the type of operand #2 and "
                       # "a bool", "val", "res", "getValAndBoolStructType($_self)">])> {
  let description = "The result holds what the memory held, and whether it was replaced.";
  let arguments = !con((ins LLVM_AnyPointer:$ptr, LLVM_AtomicCmpXchgType:$cmp,
                            LLVM_AtomicCmpXchgType:$val, AtomicOrdering:$success_ordering,
                            AtomicOrdering:$failure_ordering),
                       LLVM_Scope, LLVM_Alignment, (ins UnitAttr:$weak, UnitAttr:$volatile_),
                       LLVM_Aliasing);
  let results = (outs LLVM_AnyStruct:$res);
  let assemblyFormat = !strconcat("(`weak` $weak^)?", LLVM_VolatileSyntax, "$ptr `,` $cmp `,` $val",
      LLVM_ScopeSyntax, "$success_ordering $failure_ordering attr-dict ",
      "`:` qualified(type($ptr)) `,` type($val)");
}

def LLVM_FenceOp : LLVM_Described<"fence", "Orders the accesses before it and those after it"> {
  let arguments = !con((ins AtomicOrdering:$ordering), LLVM_Scope);
  let assemblyFormat = LLVM_ScopeSyntax # "$ordering attr-dict";
}

} // hasVerifier

def LLVM_VaArgOp : LLVM_Described<"va_arg", "Takes the next variadic argument from a list"> {
  let arguments = (ins LLVM_AnyPointer:$arg);
  let results = LLVM_Result;
  let assemblyFormat = "$arg attr-dict `:` functional-type($arg, $res)";
}

#endif // OPGEN_LLVM_INSTRUCTIONS
