// The `cf` dialect.

#ifndef OPGEN_CONTROL_FLOW_DIALECT
#define OPGEN_CONTROL_FLOW_DIALECT

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/Rust.td"

def ControlFlow_Dialect : Dialect, RustInitializer<"crate::dialects::cf::initialize(cx);"> {
  let name = "cf";
  let cppNamespace = "::mlir::cf";
  let summary = "Branches between the blocks of a region";
}

class CF_Op<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic, traits>;

def CF_Branch : TraitList<[DeclareOpInterfaceMethods<BranchOpInterface>, Pure, Terminator]>;

// The format of `^block(%a, %b : i1, i8)`.
class CF_Target<string block>
    : StrFunc<!subst("@", "$" # block, " @ (`(` @Operands^ `:` type(@Operands) `)`)? ")>;

def CF_BranchOp : CF_Op<"br", [CF_Branch]> {
  let summary = "Jumps to a block";
  let description = [{
    The operands become the block's arguments.

    ```mlir
    cf.br ^loop(%zero : index)
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = CF_Target<"dest">.result # "attr-dict";
}

def CF_CondBranchOp : CF_Op<"cond_br", [
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<BranchOpInterface>,
    WeightedBranchOpInterface, Pure, Terminator]> {
  let summary = "Jumps to one of two blocks";
  let description = [{
    Goes to the first block if the condition is true. The weights, one for each block, say how
    likely it is to be chosen.

    ```mlir
    cf.cond_br %done weights([1, 99]), ^exit, ^loop(%next : index)
    ```
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands,
                       Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,`"
      # CF_Target<"trueDest">.result # "`,`" # CF_Target<"falseDest">.result # "attr-dict";
}

def CF_SwitchOp : CF_Op<"switch", [
    AttrSizedOperandSegments, CF_Branch, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let summary = "Jumps to the block that an integer selects";
  let description = [{
    Goes to the case whose value is the flag's, or else to the default.

    ```mlir
    cf.switch %opcode : i32, [
      default: ^unknown,
      0: ^halt,
      7: ^push(%value : i64)
    ]
    ```
  }];
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values,
                       DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = [{
    $flag `:` type($flag) `,` `[` `\n`
    custom<SwitchOpCases>(ref(type($flag)),
                          $defaultDestination, $defaultOperands, type($defaultOperands),
                          $case_values, $caseDestinations, $caseOperands, type($caseOperands))
    `]` attr-dict
  }];
  let hasVerifier = true;
}

// The write keeps it from being erased or moved past other effects.
def CF_AssertOp : CF_Op<"assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "Aborts the program if a condition is false";
  let description = [{
    The message is for whoever runs the program.

    ```mlir
    cf.assert %in_bounds, "index out of range"
    ```
  }];
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

#endif // OPGEN_CONTROL_FLOW_DIALECT
