// Branches, calls and exceptions.

#ifndef OPGEN_LLVM_CONTROL_FLOW
#define OPGEN_LLVM_CONTROL_FLOW

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "opgen/dialects/llvm/Base.td"

//--- Branches -------------------------------------------------------------------------------------

defvar LLVM_Branch = [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>];
defvar LLVM_Choice = !listconcat(LLVM_Branch,
    [AttrSizedOperandSegments, WeightedBranchOpInterface]);
defvar LLVM_Weights = (ins OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
defvar LLVM_Loop = (ins OptionalAttr<LoopAnnotationAttr>:$loop_annotation);

// `^block(%a : i32)`
class LLVM_Edge<string block, string operands = block # "Operands"> {
  string format = " $" # block # " (`(` $" # operands # "^ `:` type($" # operands # ") `)`)? ";
}

def LLVM_BrOp : LLVM_Described<"br", "Goes to a block", !listconcat(LLVM_Branch, [Pure])> {
  let arguments = !con((ins Variadic<LLVM_Type>:$destOperands), LLVM_Loop);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = LLVM_Edge<"dest">.format # "attr-dict";
}

def LLVM_CondBrOp
    : LLVM_Described<"cond_br", "Goes to one of two blocks", !listconcat(LLVM_Choice, [Pure])> {
  let arguments = !con((ins I1:$condition, Variadic<LLVM_Type>:$trueDestOperands,
                            Variadic<LLVM_Type>:$falseDestOperands), LLVM_Weights, LLVM_Loop);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,`"
      # LLVM_Edge<"trueDest">.format # "`,`" # LLVM_Edge<"falseDest">.format # "attr-dict";
}

def LLVM_SwitchOp : LLVM_Described<"switch", "Goes to the block of an integer's case",
                                   !listconcat(LLVM_Choice, [Pure])> {
  let description = [{
    ```mlir
    llvm.switch %n : i32, ^other [
      0: ^zero,
      1: ^one(%n : i32)
    ]
    ```
  }];
  let arguments = !con((ins AnySignlessInteger:$value, Variadic<AnyType>:$defaultOperands,
                            VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                            OptionalAttr<AnyIntElementsAttr>:$case_values,
                            DenseI32ArrayAttr:$case_operand_segments), LLVM_Weights);
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = "$value `:` type($value) `,`"
      # LLVM_Edge<"defaultDestination", "defaultOperands">.format # [{
    custom<SwitchCases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands,
                        type($caseOperands)) attr-dict
  }];
  let hasVerifier = true;
}

def LLVM_IndirectBrOp : LLVM_Described<"indirectbr", "Goes to the listed block that has an address",
    !listconcat(LLVM_Branch, [Pure, SameVariadicOperandSize])> {
  let arguments = (ins LLVM_AnyPointer:$addr,
                       VariadicOfVariadic<AnyType, "indbr_operand_segments">:$succOperands,
                       DenseI32ArrayAttr:$indbr_operand_segments);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$successors);
  let assemblyFormat = [{
    $addr `:` type($addr) `,` custom<Targets>($successors, $succOperands, type($succOperands))
    attr-dict
  }];
  let hasVerifier = true;
}

def LLVM_BlockTagOp : LLVM_Described<"blocktag", "Lets `llvm.blockaddress` name its block"> {
  let arguments = (ins LLVM_BlockTagAttr:$tag);
  let assemblyFormat = "$tag attr-dict";
}

def LLVM_ReturnOp : LLVM_Described<"return", "Ends a function or the initializer of a global",
                                   [Terminator, Pure, ReturnLike]> {
  let arguments = (ins Optional<LLVM_Type>:$arg);
  let assemblyFormat = "attr-dict ($arg^ `:` type($arg))?";
  let hasVerifier = true;
}

def LLVM_UnreachableOp : LLVM_Described<"unreachable", "Is never reached", [Terminator]> {
  let assemblyFormat = "attr-dict";
}

//--- Calls ----------------------------------------------------------------------------------------

// Without `callee`, the first operand is the address of what is called. A call to a variadic
// function gives its signature in `var_callee_type`.
defvar LLVM_Callee = (ins OptionalAttr<TypeAttrOf<LLVM_FunctionType>>:$var_callee_type,
                          OptionalAttr<FlatSymbolRefAttr>:$callee,
                          Variadic<LLVM_Type>:$callee_operands);
defvar LLVM_CallSyntax = DeclareOpInterfaceMethods<OpAsmOpInterface>;
defvar LLVM_Convention = (ins DefaultValuedAttr<CConvAttr, "CConv::C">:$CConv);
defvar LLVM_TailCall = DefaultValuedAttr<TailCallKindAttr, "TailCallKind::None">;

def LLVM_CallOp : LLVM_Described<"call", "Calls a function", !listconcat(LLVM_Access, [
    AttrSizedOperandSegments, FastmathFlagsInterface, DeclareOpInterfaceMethods<CallOpInterface>,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>, LLVM_CallSyntax])> {
  let description = [{
    ```mlir
    %0 = llvm.call @abs(%n) : (i32) -> i32
    llvm.call fastcc tail %pointer(%n) : !llvm.ptr, (i32 {llvm.noundef}) -> ()
    %1 = llvm.call @printf(%format, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    ```
  }];
  let arguments = !con(
      LLVM_Callee, LLVM_Fastmath, LLVM_Convention,
      (ins LLVM_TailCall:$TailCallKind, OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects,
           UnitAttr:$convergent, UnitAttr:$no_unwind, UnitAttr:$will_return),
      LLVM_Bundles, LLVM_SignatureAttrs,
      (ins UnitAttr:$no_inline, UnitAttr:$always_inline, UnitAttr:$inline_hint), LLVM_Aliasing);
  let results = (outs Optional<LLVM_Type>:$result);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def LLVM_CallIntrinsicOp : LLVM_Described<"call_intrinsic", "Calls any intrinsic by its name",
    [AttrSizedOperandSegments, FastmathFlagsInterface, LLVM_CallSyntax]> {
  let arguments = !con((ins StrAttr:$intrin, Variadic<LLVM_Type>:$args), LLVM_Fastmath,
                       LLVM_Bundles, LLVM_SignatureAttrs);
  let results = (outs Optional<LLVM_Type>:$results);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def LLVM_InlineAsmOp : LLVM_Described<"inline_asm", "Runs assembly code", [LLVM_OwnEffects]> {
  let arguments = (ins Variadic<LLVM_Type>:$operands, StrAttr:$asm_string, StrAttr:$constraints,
                       UnitAttr:$has_side_effects, UnitAttr:$is_align_stack,
                       LLVM_TailCall:$tail_call_kind, OptionalAttr<AsmATTOrIntel>:$asm_dialect,
                       OptionalAttr<ArrayAttr>:$operand_attrs);
  let results = (outs Optional<LLVM_Type>:$res);
  let assemblyFormat = [{
    (`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
    (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)?
    (`operand_attrs` `=` $operand_attrs^)?
    attr-dict $asm_string `,` $constraints operands `:` functional-type(operands, results)
  }];
  let hasVerifier = true;
}

//--- Exceptions -----------------------------------------------------------------------------------

def LLVM_InvokeOp : LLVM_Described<"invoke", "Calls a function that may throw",
    !listconcat(LLVM_Choice, [DeclareOpInterfaceMethods<CallOpInterface>, LLVM_CallSyntax])> {
  let description = "`%0 = llvm.invoke @f(%n) to ^returned unwind ^thrown : (i32) -> i32`";
  let arguments = !con(LLVM_Callee, LLVM_SignatureAttrs,
                       (ins Variadic<LLVM_Type>:$normalDestOperands,
                            Variadic<LLVM_Type>:$unwindDestOperands),
                       LLVM_Weights, LLVM_Convention, LLVM_Bundles);
  let results = (outs Optional<LLVM_Type>:$result);
  let successors = (successor AnySuccessor:$normalDest, AnySuccessor:$unwindDest);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def LLVM_LandingpadOp : LLVM_Described<"landingpad", "Receives an exception"> {
  let description = "A clause that is an array filters exceptions, and any other catches them.";
  let arguments = (ins UnitAttr:$cleanup, Variadic<LLVM_Type>:$clauses);
  let results = LLVM_Result;
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def LLVM_ResumeOp : LLVM_Described<"resume", "Throws an exception onward", [Terminator]> {
  let arguments = (ins LLVM_Type:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

#endif // OPGEN_LLVM_CONTROL_FLOW
