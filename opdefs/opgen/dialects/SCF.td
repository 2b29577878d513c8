// The `scf` dialect.

#ifndef OPGEN_SCF_DIALECT
#define OPGEN_SCF_DIALECT

include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/Rust.td"
include "opgen/dialects/SCFCombining.td"
include "opgen/dialects/SCFMapping.td"

def SCF_Dialect : Dialect, RustInitializer<"crate::dialects::scf::initialize(cx);"> {
  let name = "scf";
  let cppNamespace = "::mlir::scf";
  let summary = "Structured control flow: conditionals and loops whose bodies are regions";
}

class SCF_Op<string mnemonic, list<Trait> traits = []> : Op<SCF_Dialect, mnemonic, traits>;

def SCF_BranchesToRegions : DeclareOpInterfaceMethods<RegionBranchOpInterface>;
def SCF_Loops : DeclareOpInterfaceMethods<LoopLikeOpInterface>;
def SCF_EndsInYield : SingleBlockImplicitTerminator<"scf::YieldOp">;

def SCF_YieldOp : SCF_Op<"yield", [
    Pure, ReturnLike, Terminator,
    ParentOneOf<["scf::ExecuteRegionOp", "scf::ForOp", "scf::IfOp", "scf::IndexSwitchOp",
                 "scf::WhileOp"]>]> {
  let summary = "Ends a region, and passes values on";
  let description = [{
    The operands become the parent's results or, in a loop, the next iteration's arguments. In
    `scf.for`, `scf.if` and `scf.index_switch`, a yield of nothing need not be written.
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

//--- Running a region once ------------------------------------------------------------------------

def SCF_ExecuteRegionOp
    : SCF_Op<"execute_region", [SCF_BranchesToRegions, RecursiveMemoryEffects]> {
  let summary = "Runs its region once";
  let description = [{
    The region takes no arguments and may have many blocks, so this op lets branches stand where
    only one block may. `no_inline` asks that it be kept.

    ```mlir
    %sign = scf.execute_region -> i32 {
      cf.cond_br %negative, ^minus, ^plus
    ^minus:
      scf.yield %minus_one : i32
    ^plus:
      scf.yield %one : i32
    }
    ```
  }];
  let arguments = (ins UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$region);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def SCF_IfOp : SCF_Op<"if", [
    SCF_BranchesToRegions, InferTypeOpAdaptor, SCF_EndsInYield, RecursiveMemoryEffects,
    RecursivelySpeculatable, NoRegionArguments]> {
  let summary = "Runs one of two regions";
  let description = [{
    The results are what the chosen region yields. With no results, `else` may be left out.

    ```mlir
    %clamped = scf.if %too_big -> (f32) {
      scf.yield %limit : f32
    } else {
      scf.yield %x : f32
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def SCF_IndexSwitchOp
    : SCF_Op<"index_switch", [RecursiveMemoryEffects, SCF_EndsInYield, SCF_BranchesToRegions]> {
  let summary = "Runs the region that an index selects";
  let description = [{
    Runs the case whose value is the operand's, or else the default. No two cases have one value.

    ```mlir
    %size = scf.index_switch %axis -> index
    case 0 {
      scf.yield %rows : index
    }
    default {
      scf.yield %columns : index
    }
    ```
  }];
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)?
    custom<SwitchCases>($cases, $caseRegions) `\n`
    `` `default` $defaultRegion
  }];
  let hasVerifier = true;
}

//--- Sequential loops -----------------------------------------------------------------------------

def SCF_ForOp : SCF_Op<"for", [
    AutomaticAllocationScope, SCF_Loops, AllTypesMatch<["lowerBound", "upperBound", "step"]>,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>, SCF_BranchesToRegions, SCF_EndsInYield,
    RecursiveMemoryEffects]> {
  let summary = "Counts from a lower bound up to an upper one";
  let description = [{
    The upper bound is excluded and the step is positive. The bounds compare as signed, unless the
    loop is marked `unsigned`. The body takes the counter and the values carried from the previous
    iteration, which start as `initArgs` and end as the results.

    ```mlir
    %total = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> (index) {
      %next = arith.addi %sum, %i : index
      scf.yield %next : index
    }
    ```
  }];
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs,
                       UnitAttr:$unsignedCmp);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def SCF_WhileOp
    : SCF_Op<"while", [SCF_BranchesToRegions, SCF_Loops, RecursiveMemoryEffects, SingleBlock]> {
  let summary = "Loops while a condition holds";
  let description = [{
    The `before` region takes the operands and ends in `scf.condition`. The `after` region takes
    what that passes on, and yields the arguments for the next run of `before`.

    ```mlir
    %power = scf.while (%p = %one) : (index) -> index {
      %small = arith.cmpi ult, %p, %n : index
      scf.condition(%small) %p : index
    } do {
    ^bb0(%p: index):
      %doubled = arith.addi %p, %p : index
      scf.yield %doubled : index
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inits);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def SCF_ConditionOp : SCF_Op<"condition", [
    HasParent<"scf::WhileOp">, DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>, Pure,
    Terminator]> {
  let summary = "Continues or leaves an `scf.while`";
  let description = [{
    If the condition is true, `args` go to the loop's `after` region. If not, they are its results.
  }];
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

//--- Parallel loops with reductions ---------------------------------------------------------------

def SCF_ParallelOp : SCF_Op<"parallel", [
    AutomaticAllocationScope, AttrSizedOperandSegments, SCF_Loops, RecursiveMemoryEffects,
    SCF_BranchesToRegions, SingleBlockImplicitTerminator<"scf::ReduceOp">, HasParallelRegion]> {
  let summary = "Runs its body at each point of a grid, in any order or at once";
  let description = [{
    Each dimension has a lower bound, an excluded upper bound and a positive step. Each result
    starts as an initial value, and gathers what the iterations give to `scf.reduce`.

    ```mlir
    %total = scf.parallel (%i) = (%zero) to (%n) step (%one) init (%zero) -> index {
      scf.reduce(%i : index) {
      ^bb0(%a: index, %b: index):
        %sum = arith.addi %a, %b : index
        scf.reduce.return %sum : index
      }
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound,
                       Variadic<Index>:$step, Variadic<AnyType>:$initVals);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def SCF_ReduceOp : SCF_Op<"reduce", [
    Terminator, HasParent<"scf::ParallelOp">, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<OpAsmOpInterface>,
    DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let summary = "Ends the body of an `scf.parallel`, and contributes to its results";
  let description = [{
    Each operand has a region that combines two values of its type. The order in which values are
    combined is not specified.
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = true;
  // MLIR fixes this syntax, in which an attribute dictionary with no region before it reads as one.
  list<string> opgenAllow = ["ambiguous-format"];
}

def SCF_ReduceReturnOp : SCF_Op<"reduce.return", [HasParent<"scf::ReduceOp">, Pure, Terminator]> {
  let summary = "Ends a region of `scf.reduce` with the combined value";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = true;
}

//--- Parallel loops over tensors ------------------------------------------------------------------

def SCF_ForallOp : SCF_Op<"forall", [
    AttrSizedOperandSegments, AutomaticAllocationScope, SCF_Loops, RecursiveMemoryEffects,
    SingleBlockImplicitTerminator<"scf::InParallelOp">, SCF_BranchesToRegions, HasParallelRegion]> {
  let summary = "Runs a thread at each point of a grid, and gathers tensors from them";
  let description = [{
    Each bound and step is a number in a `static` array or, where that holds the least `i64`, the
    next `dynamic` operand. The body takes the point and the shared `outputs`, whose final values
    are the results. `mapping` assigns the dimensions to processors.

    ```mlir
    scf.forall (%row, %column) in (%n, 8) {
      func.call @visit(%row, %column) : (index, index) -> ()
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs,
                       OptionalAttr<DeviceMappingArrayAttr>:$mapping);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def SCF_InParallelOp : SCF_Op<"forall.in_parallel", [
    Pure, Terminator, HasParent<"scf::ForallOp">, GraphRegionNoTerminator, NoRegionArguments]> {
  let summary = "Ends the body of an `scf.forall`";
  let description = "Its region holds only ops that implement `ParallelCombiningOpInterface`.";
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

#endif // OPGEN_SCF_DIALECT
