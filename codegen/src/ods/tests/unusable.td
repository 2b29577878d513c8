// Definitions on which mlir-tblgen crashes, or whose C++ does not compile.
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }

def NoSizes : Op<D, "a"> {
  let arguments = (ins VariadicOfVariadic<I32, "szies">:$groups, DenseI32ArrayAttr:$sizes);
}
def WrongSizes : Op<D, "b"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$groups, I32ArrayAttr:$sizes);
}
def OnlyWhitespace : Op<D, "c"> {
  let arguments = (ins Optional<I32>:$a);
  let assemblyFormat = "(` `) : ($a^)? attr-dict";
}
def TooDeep : Op<D, "d"> {
  let assemblyFormat = !interleave(!listsplat("(", 1000), "");
}
def UnsetTrait : Op<D, "e", [?]>;
def CircularList : TraitList<[]> { let traits = [CircularList]; }
def CircularPred : And<[]> { let children = [CircularPred]; }
def CircularAttr : Attr<CircularPred> { let baseAttr = CircularAttr; }
def UsesCircles : Op<D, "f", [CircularList]> { let arguments = (ins CircularAttr:$a); }
def ParameterTwice : TypeDef<D, "A"> {
  let mnemonic = "a";
  let parameters = (ins "int":$a, "int":$a);
  let hasCustomAssemblyFormat = 1;
}
def Resizable : OpInterface<"Resizable"> {
  let methods = [InterfaceMethod<"", "void", "resize", (ins I32:$size)>];
}
def TypeRegion : Op<D, "g"> { let regions = (region I32:$body); }
