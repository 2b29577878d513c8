// Formats of attributes and types. A def whose name starts with `Ok` is accepted.
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
class Fmt<string format, dag params = (ins "int":$size, OptionalParameter<"int">:$align)>
    : AttrDef<D, NAME> {
  let mnemonic = NAME;
  let assemblyFormat = format;
  let parameters = params;
}

def Misspelt : Fmt<"$sise">;
def Missing : Fmt<"`<` $align `>`">;
def Twice : Fmt<"$size params">;
def OpDirective : Fmt<"$size attr-dict">;
def EarlyRef : Fmt<"custom<X>(ref($size)) $size">;
def ParamsInCustom : Fmt<"custom<X>(params)">;
def LiteralInStruct : Fmt<"struct($size, `,`)">;
def WideCustomInStruct : Fmt<"struct(custom<X>($size, $align))">;
def CommaAfterStruct : Fmt<"struct($align) `,` $size">;
def RequiredInGroup : Fmt<"(`x` $align^ $size)?">;
def RefAnchor : Fmt<"params (custom<X>(ref($align))^)?">;
def SelfType : Fmt<"$type", (ins AttributeSelfTypeParameter<"", "::mlir::ShapedType">:$type)>;
def OkOmitted : Fmt<"$size">;
def OkStruct : Fmt<"`<` struct(qualified($size), custom<X>($align)) `>`">;
def OkStructInGroup : Fmt<"$size (`<` struct($align)^ `>`)?">;
def OkSelfType : Fmt<"params", (ins "int":$size, AttributeSelfTypeParameter<"">:$type)>;
