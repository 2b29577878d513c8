//--- malformed-record
def AddOp : Demo_Op<"add"> {
  let results = (ins I32:$sum);
}

//--- wrong-record-kind
def SizeOp : Demo_Op<"size"> {
  let results = (outs I32Attr:$size);
}

//--- duplicate-name
def CopyOp : Demo_Op<"copy"> {
  let arguments = (ins I32:$value);
  let results = (outs I32:$value);
}

//--- accessor-clash
def CallOp : Demo_Op<"call"> {
  let arguments = (ins I32:$callee, Variadic<I32>:$operands);
}

//--- pure-with-effects
def PeekOp : Demo_Op<"peek", [Pure]> {
  let arguments = (ins Arg<AnyMemRef, "the source", [MemRead]>:$source);
}

//--- duplicate-mnemonic
def LoadOp : Demo_Op<"load">;
def VolatileLoadOp : Demo_Op<"load">;

//--- duplicate-definition
def Demo_Buffer : Demo_Type<"Buffer", "buffer">;
def Demo_RingBuffer : Demo_Type<"Buffer", "ring_buffer">;

//--- duplicate-enum-case
def Rounding : I32Enum<"Rounding", "rounding", [
  I32EnumCase<"Up", 0, "up">,
  I32EnumCase<"Down", 0, "down">]>;

//--- enum-case-value
def Access : I32BitEnum<"Access", "access", [
  I32BitEnumCaseBit<"Read", 0, "read">,
  I32BitEnumCaseBit<"Write", 0, "write">]>;

//--- missing-dependent-trait
def Tiled : NativeOpTrait<"Tiled", [IsolatedFromAbove]>;
def KernelOp : Demo_Op<"kernel", [Tiled]>;

//--- unknown-name
def NegOp : Demo_Op<"neg", [AllTypesMatch<["input", "reslut"]>]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$result);
}

//--- unknown-op
def LoopOp : Demo_Op<"loop">;
def BreakOp : Demo_Op<"break", [HasParent<"LopOp">]>;

//--- unknown-method
def Costed : OpInterface<"Costed"> {
  let methods = [InterfaceMethod<"", "int", "getCost", (ins), "", "return 1;">];
}
def DivOp : Demo_Op<"div", [DeclareOpInterfaceMethods<Costed, ["getCosts"]>]>;

//--- unsatisfiable-trait
def ZeroOp : Demo_Op<"zero", [SameOperandsAndResultType]> {
  let results = (outs AnyType:$result);
}

//--- variadic-sizing
def ZipOp : Demo_Op<"zip"> {
  let arguments = (ins Variadic<I32>:$left, Variadic<I32>:$right);
}

//--- segment-attribute
def BatchOp : Demo_Op<"batch"> {
  let arguments = (ins VariadicOfVariadic<I32, "sises">:$rows, DenseI32ArrayAttr:$sizes);
}

//--- unbuildable-default
def Shape : Attr<CPred<"true">, "a shape">;
def FillOp : Demo_Op<"fill"> {
  let arguments = (ins DefaultValuedOptionalAttr<Shape, "{}">:$shape);
}

//--- invalid-default
def UnrollOp : Demo_Op<"unroll"> {
  let arguments = (ins DefaultValuedAttr<I32Attr, "\"four\"">:$factor);
}

//--- invalid-rust
def Wide : Type<RustPred<"this.width(cx) >">, "a wide type">;

//--- syntax-conflict
def Demo_Buffer : Demo_Type<"Buffer", "buffer"> {
  let parameters = (ins "int64_t":$size);
}

//--- format-syntax
def WaitOp : Demo_Op<"wait"> {
  let assemblyFormat = "`for all` attr-dict";
}

//--- format-unknown-variable
def DropOp : Demo_Op<"drop"> {
  let arguments = (ins I32:$value);
  let assemblyFormat = "$valeu attr-dict";
}

//--- format-misplaced-element
def ClockOp : Demo_Op<"clock"> {
  let results = (outs I64:$ticks);
  let assemblyFormat = "$ticks attr-dict";
}

//--- format-duplicate-binding
def SquareOp : Demo_Op<"square"> {
  let arguments = (ins I32:$x);
  let assemblyFormat = "$x `*` $x attr-dict";
}

//--- format-unbound-reference
def PadOp : Demo_Op<"pad"> {
  let arguments = (ins I32Attr:$width, I32Attr:$fill);
  let assemblyFormat = "custom<Fill>($fill, ref($width)) $width attr-dict";
}

//--- format-missing-element
def StoreOp : Demo_Op<"store"> {
  let arguments = (ins I32:$value, Index:$address);
  let assemblyFormat = "$value attr-dict";
}

//--- format-uninferable-type
def PrintOp : Demo_Op<"print"> {
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict";
}

//--- format-optional-group
def SleepOp : Demo_Op<"sleep"> {
  let arguments = (ins I32:$time);
  let assemblyFormat = "(`for` $time^)? attr-dict";
}

//--- format-clash
def ScopeOp : Demo_Op<"scope"> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "attr-dict $body";
}

//--- ambiguous-format
def SumOp : Demo_Op<"sum"> {
  let arguments = (ins Variadic<I32>:$terms, I32Attr:$start);
  let assemblyFormat = "$terms `,` $start attr-dict";
}

//--- duplicate-keyword
def ClampOp : Demo_Op<"clamp"> {
  let arguments = (ins OptionalAttr<I32Attr>:$low, OptionalAttr<I32Attr>:$high);
  let assemblyFormat = "oilist(`to` $low | `to` $high) attr-dict";
}

//--- unreadable-format
def AllocOp : Demo_Op<"alloc"> {
  let arguments = (ins OptionalAttr<I64Attr>:$alignment);
  let assemblyFormat = "`align` $alignment attr-dict";
}

//--- unreadable-empty-list
def TraceOp : Demo_Op<"trace"> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "$values attr-dict `:` type($values)";
}

//--- unreadable-name
def Demo_Buffer : Demo_Type<"Buffer", "ring-buffer">;

//--- unprinted-argument
def RepeatOp : Demo_Op<"repeat"> {
  let arguments = (ins I64Prop:$count);
  let assemblyFormat = "attr-dict";
}

//--- malformed-rule
include "DemoOps.td"
def : Pat<(NegOp $x), (SubOp (location $x), $x, $x)>;

//--- rule-argument-count
include "DemoOps.td"
def : Pat<(ShlOp (ZeroOp)), (ZeroOp)>;

//--- rule-name
include "DemoOps.td"
def : Pat<(NegOp (SubOp $left, $right)), (SubOp $rihgt, $left)>;

//--- rule-kind-mismatch
include "DemoOps.td"
def : Pat<(ShlOp (NegOp $x), $by), (NegOp (ShlOp $by, $x))>;

//--- rule-result-count
include "DemoOps.td"
def : Pat<(DivRemOp $x, $x), (ZeroOp)>;

//--- rule-uninferable-type
include "DemoOps.td"
def : Pat<(NegOp $x), (SubOp (ZeroOp), $x)>;

//--- unportable-rule
include "DemoOps.td"
def : Pat<(SumOp (variadic I32:$x)), (replaceWithValue $x)>;

//--- negative-benefit
include "DemoOps.td"
def : Pat<(SubOp $x, $x), (ZeroOp), [], [], (addBenefit -5)>;

//--- unmatchable-rule
include "DemoOps.td"
def : Pat<(NotOp (NegOp F32:$x)), (replaceWithValue $x)>;

//--- invalid-replacement
include "DemoOps.td"
def : Pat<(NegOp F32:$x), (NotOp $x)>;

//--- shadowed-rule
include "DemoOps.td"
def Any : Pat<(SubOp $x, $x), (ZeroOp)>;
def Float : Pat<(SubOp F32:$x, $x), (NegOp (ZeroOp (returnType $x)))>;

//--- looping-rule
include "DemoOps.td"
def Expand : Pat<(NegOp $x), (SubOp (ZeroOp (returnType $x)), $x)>;
def Shorten : Pat<(SubOp (ZeroOp), $x), (NegOp $x)>;

//--- duplicate-pass
include "mlir/Pass/PassBase.td"
def Inline : Pass<"inline">;
def InlineAll : Pass<"inline">;

//--- unknown-pass-anchor
include "mlir/Pass/PassBase.td"
def Outline : Pass<"outline", "gpu::GPUModuleOp">;

//--- clause-argument-lost
def TaskOp : OpenMP_Op<"task", clauses = [OpenMP_DelayClause]> {
  let description = "A task." # clausesDescription;
  let arguments = (ins I64:$delay);
}

//--- clause-format-lost
def TaskOp : OpenMP_Op<"task", clauses = [OpenMP_DelayClause]> {
  let description = "A task." # clausesDescription;
  let assemblyFormat = "`after` $delay attr-dict";
}

//--- clause-description-lost
def TaskOp : OpenMP_Op<"task", clauses = [OpenMP_DelayClause]> {
  let description = "A task.";
}

//--- clause-declaration-lost
def TaskOp : OpenMP_Op<"task", clauses = [OpenMP_DelayClause]> {
  let description = "A task." # clausesDescription;
  let extraClassDeclaration = "bool isReady();";
}

//--- clause-trait-lost
def TaskOp : OpenMP_Op<"task", clauses = [OpenMP_DelayClause]> {
  let description = "A task." # clausesDescription;
  let traits = [];
}

//--- duplicate-clause
def TaskOp : OpenMP_Op<"task", clauses = [OpenMP_DelayClause, OpenMP_DelayClauseSkip<>]> {
  let description = "A task." # clausesDescription;
}

//--- clause-argument-clash
def OpenMP_RetryClause : OpenMP_Clause<0, 0, 0, 0, 0> {
  let arguments = (ins I32Attr:$delay);
}
def TaskOp : OpenMP_Op<"task", clauses = [OpenMP_DelayClause, OpenMP_RetryClause]> {
  let description = "A task." # clausesDescription;
}

//--- unreachable-argument
class OpenMP_RetryClauseSkip : OpenMP_Clause<0, 0, 0, 0, 0> {
  let arguments = (ins I32Attr:$retries);
}
def TaskOp : OpenMP_Op<"task", clauses = [OpenMP_RetryClauseSkip<>]>;

//--- untyped-clause-field
def OpenMP_WeightsClause : OpenMP_Clause<0, 0, 0, 0, 0> {
  let arguments = (ins ElementsAttr:$weights);
}

//--- unknown-lint
def NopOp : Demo_Op<"nop"> {
  list<string> opgenAllow = ["ambigous-format"];
}
