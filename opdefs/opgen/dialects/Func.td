// The `func` dialect.

#ifndef OPGEN_FUNC_DIALECT
#define OPGEN_FUNC_DIALECT

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/Rust.td"

def Func_Dialect : Dialect, RustInitializer<"crate::dialects::func::initialize(cx);"> {
  let name = "func";
  let cppNamespace = "::mlir::func";
  let summary = "Functions and calls";
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

// A dictionary of attributes for each argument, and one for each result.
defvar Func_SignatureAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs,
                                  OptionalAttr<DictArrayAttr>:$res_attrs);

def Func_FuncOp : Func_Op<"func", [
    AffineScope, AutomaticAllocationScope, DeclareOpInterfaceMethods<FunctionOpInterface>,
    IsolatedFromAbove]>, DefaultDialect<"func"> {
  let summary = "Defines or declares a function";
  let description = [{
    The arguments of the body's first block are the function's parameters. The body uses no value
    from outside. A function with no body is a declaration, and cannot be public.

    ```mlir
    func.func private @log(f64)
    func.func @twice(%x: i32) -> i32 {
      %0 = arith.addi %x, %x : i32
      return %0 : i32
    }
    ```
  }];
  let arguments = !con((ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                            OptionalAttr<StrAttr>:$sym_visibility),
                       Func_SignatureAttrs, (ins UnitAttr:$no_inline));
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = true;
  let extraClassDeclaration = "bool isDeclaration() { return isExternal(); }";
}

def Func_ReturnOp : Func_Op<"return", [
    Pure, HasParent<"func::FuncOp">, MemRefsNormalizable, ReturnLike, Terminator]> {
  let summary = "Returns from a function";
  let description = "The operands have the result types of the enclosing function.";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = true;
}

def Func_CallOp : Func_Op<"call", [
    DeclareOpInterfaceMethods<CallOpInterface>, MemRefsNormalizable,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function by name";
  let description = [{
    The callee is a `func.func` in the nearest symbol table, with exactly this signature.

    ```mlir
    %y = func.call @twice(%x) : (i32) -> i32
    ```
  }];
  let arguments = !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands),
                       Func_SignatureAttrs, (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = [{
    $callee `(` $operands `)` attr-dict `:` functional-type($operands, results)
  }];
}

def Func_ConstantOp : Func_Op<"constant", [
    ConstantLike, Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "Gives a function as a value";
  let description = [{
    The result has the function's type.

    ```mlir
    %f = func.constant @twice : (i32) -> i32
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
}

class Func_CalleeGives<string summary, string values, string accessor>
    : TypesMatchWith<summary, "callee", values,
                     "::llvm::cast<::mlir::FunctionType>($_self)." # accessor # "()">;

def Func_CallIndirectOp : Func_Op<"call_indirect", [
    DeclareOpInterfaceMethods<CallOpInterface>,
    Func_CalleeGives<"callee input types match argument types", "callee_operands", "getInputs">,
    Func_CalleeGives<"callee result types match result types", "results", "getResults">]> {
  let summary = "Calls a value of function type";
  let description = [{
    The callee's type gives the types of the other operands and of the results.

    ```mlir
    %y = func.call_indirect %f(%x) : (i32) -> i32
    ```
  }];
  let arguments = !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands),
                       Func_SignatureAttrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
}

#endif // OPGEN_FUNC_DIALECT
