// The ops of the builtin dialect.

#ifndef OPGEN_BUILTIN_OPS
#define OPGEN_BUILTIN_OPS

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Builtin_Op<string mnemonic, list<Trait> traits = []> : Op<Builtin_Dialect, mnemonic, traits>;

def ModuleOp : Builtin_Op<"module", [
    AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol, OpAsmOpInterface,
    GraphRegionNoTerminator]> {
  let summary = "Holds ops and the symbols that they define";
  let description = [{
    The body is one block with no terminator, in which a value may be used before it is defined.
    A module with a name is a symbol itself.

    ```mlir
    module @library {
      func.func private @flush()
    }
    ```
  }];
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "($sym_name^)? attr-dict-with-keyword $bodyRegion";
  let extraClassDeclaration = [{
    static StringRef getDefaultDialect() { return "builtin"; }
    bool isOptionalSymbol() { return true; }
  }];
  let hasVerifier = true;
}

def UnrealizedConversionCastOp : Builtin_Op<"unrealized_conversion_cast", [Pure]> {
  let summary = "Stands for a conversion between types that is yet to be written";
  let description = [{
    Joins converted and unconverted IR while a lowering is under way. It cannot be executed. It
    takes any number of values and gives at least one.

    ```mlir
    %re, %im = builtin.unrealized_conversion_cast %z : complex<f32> to f32, f32
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
  let hasVerifier = true;
}

#endif // OPGEN_BUILTIN_OPS
