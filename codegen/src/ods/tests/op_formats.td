// Formats of ops. A def whose name starts with `Ok` is accepted.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def D : Dialect { let name = "d"; }
class Fmt<string format, dag args = (ins), dag rets = (outs), list<Trait> list_ = []>
    : Op<D, NAME, list_> {
  let assemblyFormat = format;
  let arguments = args;
  let results = rets;
}
class Body { dag regions = (region AnyRegion:$body); }
class Dest { dag successors = (successor AnySuccessor:$dest); }

// Grammar.
def UnknownDirective : Fmt<"attr_dict">;
def LaterDirective : Fmt<"enum($a) attr-dict">;
def BareKeyword : Fmt<"step attr-dict">;
def BarePunctuation : Fmt<"$a : attr-dict", (ins I32:$a)>;
def OpenLiteral : Fmt<"attr-dict `to">;
def OpenString : Fmt<[{ custom<X>("1) attr-dict }]>;
def OpenCall : Fmt<"attr-dict type(operands">;
def EmptyCall : Fmt<"attr-dict type()">;
def NoVariableName : Fmt<"$ attr-dict">;
def NoQuestionMark : Fmt<"($a^) attr-dict", (ins Optional<I32>:$a)>;
def StrayCaret : Fmt<"$a^ attr-dict", (ins Optional<I32>:$a)>;
def NoCustomName : Fmt<"custom($a) attr-dict", (ins I32:$a)>;
def ReservedCustomName : Fmt<"custom<type>($a) attr-dict", (ins I32:$a)>;
def NoClauseKeyword : Fmt<"oilist($a) attr-dict", (ins Optional<I32>:$a)>;
def TwoTypes : Fmt<"attr-dict type(operands, results)">;
def TwoTokens : Fmt<"`to:` attr-dict">;
def LineBreak : Fmt<"`\n` attr-dict">;
def NotAscii : Fmt<"attr-dict →">;
def OkLiterals : Fmt<[{ `a.b$_1` `-` `->` `...` `*` `` ` ` `\n` attr-dict }]>;

// Variables, and what may stand where.
def Misspelt : Fmt<"$lsh `,` $offest attr-dict", (ins I32:$lhs, I32Attr:$offset)>;
def BareResult : Fmt<"$r attr-dict", (ins), (outs I32:$r)>;
def BareResults : Fmt<"results attr-dict">;
def TypeOfAttribute : Fmt<"type($a) attr-dict", (ins I32Attr:$a)>;
def TypeOfLiteral : Fmt<"type(`x`) attr-dict">;
def QualifiedOperand : Fmt<"qualified($a) attr-dict", (ins I32:$a)>;
def BareRef : Fmt<"$a ref($a) attr-dict", (ins I32:$a)>;
def Params : Fmt<"params attr-dict">;
def OperandsInCustom : Fmt<"custom<X>(operands) attr-dict">;
def AllTypesInCustom : Fmt<"custom<X>(type(results)) attr-dict">;
def OkCustom : Fmt<[{ $a custom<X>(ref($a), type($a), "f(\"x\")", attr-dict) }], (ins AnyType:$a)>;

// Bindings.
def OperandTwice : Fmt<"$a $a attr-dict", (ins I32:$a)>;
def OperandAfterAll : Fmt<"operands $a attr-dict", (ins I32:$a)>;
def AllAfterType : Fmt<"type($r) type(results) attr-dict", (ins), (outs I32:$r)>;
def DictTwice : Fmt<"attr-dict attr-dict-with-keyword">;
def EarlyRef : Fmt<"custom<X>(ref(type($a))) $a type($a) attr-dict", (ins I32:$a)>;
def RefIntoOperands : Fmt<"operands custom<X>(ref($a)) attr-dict", (ins I32:$a)>;

// Coverage.
def NothingAtAll : Fmt<"", (ins I32:$a)>, Body, Dest;
def UnnamedOperand : Fmt<"attr-dict", (ins I32)>;
def NoType : Fmt<"$a attr-dict", (ins AnyType:$a)>;
def NoCount : Fmt<"attr-dict", (ins), (outs Variadic<I32>:$r)>;
def NoCountInOperands : Fmt<"operands attr-dict", (ins Variadic<I32>:$a)>;
def TiedToAllOperands : Fmt<"$a type(operands) attr-dict", (ins AnyType:$a), (outs AnyType:$r),
                          [AllTypesMatch<["a", "r"]>]>;
def OkCounted : Fmt<"$a attr-dict", (ins Variadic<I32>:$a)>;
def OkInferred : Fmt<"attr-dict", (ins), (outs AnyType:$r), [InferTypeOpInterface]>;

// Optional groups and oilist.
def NoAnchor : Fmt<"(`x` $a)? attr-dict", (ins Optional<I32>:$a)>;
def TwoAnchors : Fmt<"($a^ type($a)^)? attr-dict", (ins Optional<I32>:$a)>;
def LiteralAnchor : Fmt<"(`x`^)? attr-dict">;
def RequiredAnchor : Fmt<"(`x` $a^)? attr-dict", (ins I32Attr:$a)>;
def RequiredOperand : Fmt<"($u^ $a)? attr-dict", (ins UnitAttr:$u, I32:$a)>;
def UnparsableAnchor : Fmt<"(`x` $p^)? attr-dict", (ins DefaultValuedProp<Property<"int">, "0">:$p)>;
def StringInAnchor : Fmt<[{ (custom<X>($a, "1")^)? attr-dict }], (ins Optional<I32>:$a)>;
def TypeFirst : Fmt<"(type($a) $a^)? attr-dict", (ins Optional<I32>:$a)>;
def DictInGroup : Fmt<"($a^ attr-dict)?", (ins Optional<I32>:$a)>;
def SuccessorInGroup : Fmt<"($u^ $dest)? attr-dict", (ins UnitAttr:$u)>, Dest;
def RequiredInOiList : Fmt<"oilist(`x` custom<X>($a)) attr-dict", (ins I32Attr:$a)>;
def OkInverted : Fmt<"(`none`) : ($a^)? attr-dict", (ins Optional<I32>:$a)>;
def OkRequiredAttribute : Fmt<"($a^ $b)? attr-dict", (ins Optional<I32>:$a, I32Attr:$b)>;

// Ambiguities.
def Colon : Fmt<"$a (`x` $b^)? attr-dict `:`", (ins AnyAttr:$a, Optional<I32>:$b)>;
def Brace : Fmt<"attr-dict ` ` $body">, Body;
def KeywordAfterOiList : Fmt<"oilist(`x` | `y`) `y` attr-dict">;
def OkTypedColon : Fmt<"$a `:` attr-dict", (ins I32Attr:$a)>;
def OkKeywordBeforeBrace : Fmt<"attr-dict-with-keyword $body">, Body;
