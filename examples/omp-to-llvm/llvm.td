// As much of MLIR's `llvm` dialect as it takes to use memory.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/OpenMPInterfaces.td"

def LLVM_Dialect : Dialect {
  let name = "llvm";
  let cppNamespace = "::mlir::LLVM";
  let summary = "Pointers, and the instructions of LLVM IR that use them";
  let useDefaultTypePrinterParser = true;
}

// The interface lets a pointer be the variable of an OpenMP clause.
def LLVM_Pointer : TypeDef<LLVM_Dialect, "Pointer", [OpenMP_PointerLikeTypeInterface]> {
  let mnemonic = "ptr";
  let summary = "LLVM pointer type";
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace);
  let assemblyFormat = "(`<` $addressSpace^ `>`)?";
}

// Cases that are numbered from `first`.
class LLVM_Cases<list<string> names, int first = 0> {
  list<I64EnumAttrCase> cases =
      !foreach(i, !range(names), I64EnumAttrCase<names[i], !add(first, i)>);
}

defvar InboundsBit = I32BitEnumCaseBit<"inboundsFlag", 0>;
defvar NoSignedWrap = I32BitEnumCaseBit<"nusw", 1>;

let cppNamespace = "::mlir::LLVM" in {
  def AtomicOrdering : I64EnumAttr<"AtomicOrdering", "atomic ordering", !listconcat(
      LLVM_Cases<["not_atomic", "unordered", "monotonic"]>.cases,
      LLVM_Cases<["acquire", "release", "acq_rel", "seq_cst"], 4>.cases)>;

  def AtomicBinOp : I64EnumAttr<"AtomicBinOp", "atomic operation", LLVM_Cases<[
      "xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin",
      "fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
      "fmaximum", "fminimum"]>.cases>;

  def NoWrapFlags : I32BitEnum<"NoWrapFlags", "promises about an address computation", [
      I32BitEnumCaseNone<"none">, InboundsBit, NoSignedWrap, I32BitEnumCaseBit<"nuw", 2>,
      BitEnumCaseGroup<"inbounds", [InboundsBit, NoSignedWrap]>]> {
    let printBitEnumPrimaryGroups = true;
  }
}

def LLVM_Alignment : ConfinedAttr<OptionalAttr<I64Attr>, [IntPowerOf2]>;
def LLVM_OptionalOrdering : DefaultValuedAttr<AtomicOrdering, "AtomicOrdering::not_atomic">;

class LLVM_Op<string mnemonic, list<Trait> traits = []> : Op<LLVM_Dialect, mnemonic, traits>;

def LLVM_AllocaOp : LLVM_Op<"alloca"> {
  let summary = "Makes room on the stack for `arraySize` elements";
  let arguments = (ins AnySignlessInteger:$arraySize, LLVM_Alignment:$alignment,
                       TypeAttr:$elem_type);
  let results = (outs LLVM_Pointer:$res);
  let assemblyFormat = "$arraySize `x` $elem_type attr-dict `:` functional-type(operands, results)";
}

def LLVM_GEPOp : LLVM_Op<"getelementptr", [Pure]> {
  let summary = "The address of an element of an array";
  let description = [{
    `rawConstantIndices` has every index. The least `i32` there stands for the next operand.
  }];
  let arguments = (ins LLVM_Pointer:$base, Variadic<AnySignlessInteger>:$dynamicIndices,
                       DenseI32ArrayAttr:$rawConstantIndices, TypeAttr:$elem_type,
                       DefaultValuedProp<EnumProp<NoWrapFlags>, "NoWrapFlags::none">:$noWrapFlags);
  let results = (outs LLVM_Pointer:$res);
  let assemblyFormat = [{
    ($noWrapFlags^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` attr-dict
    `:` functional-type(operands, results) `,` $elem_type
  }];
  let hasVerifier = true;
}

def LLVM_LoadOp : LLVM_Op<"load"> {
  let summary = "Reads memory";
  let arguments = (ins LLVM_Pointer:$addr, LLVM_Alignment:$alignment, UnitAttr:$volatile_,
                       LLVM_OptionalOrdering:$ordering, OptionalAttr<StrAttr>:$syncscope);
  let results = (outs AnyType:$res);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
    attr-dict `:` qualified(type($addr)) `->` type($res)
  }];
  let hasVerifier = true;
}

def LLVM_StoreOp : LLVM_Op<"store"> {
  let summary = "Writes memory";
  let arguments = (ins AnyType:$value, LLVM_Pointer:$addr, LLVM_Alignment:$alignment,
                       UnitAttr:$volatile_, LLVM_OptionalOrdering:$ordering,
                       OptionalAttr<StrAttr>:$syncscope);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $value `,` $addr
    (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
    attr-dict `:` type($value) `,` qualified(type($addr))
  }];
  let hasVerifier = true;
}

def LLVM_AtomicRMWOp : LLVM_Op<"atomicrmw", [AllTypesMatch<["val", "res"]>]> {
  let summary = "Combines a value into memory in one step, and gives what was there";
  let arguments = (ins AtomicBinOp:$bin_op, LLVM_Pointer:$ptr, AnyType:$val,
                       AtomicOrdering:$ordering, OptionalAttr<StrAttr>:$syncscope,
                       LLVM_Alignment:$alignment, UnitAttr:$volatile_);
  let results = (outs AnyType:$res);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering
    attr-dict `:` qualified(type($ptr)) `,` type($val)
  }];
  let hasVerifier = true;
}
