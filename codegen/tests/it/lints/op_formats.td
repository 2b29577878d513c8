include "Demo.td"

class F<dag inputs, string format, list<Trait> traits = []> : Demo_Op<!tolower(NAME), traits> {
  let arguments = inputs;
  let assemblyFormat = format;
}
defvar Segments = [AttrSizedOperandSegments];
defvar OptInt = OptionalAttr<I32Attr>;

def Speed : I32EnumAttr<"Speed", "", [I32EnumAttrCase<"Slow", 0, "slow">, I32EnumAttrCase<"Fast", 1, "fast">]>;
def Flags : I32BitEnum<"Flags", "", [I32BitEnumCaseBit<"A", 0, "a">, I32BitEnumCaseBit<"B", 1, "b">]> {
  let separator = ", ";
}
def BareFlags : EnumAttr<Demo_Dialect, Flags, "flags">;

// Operands.
def OptionalThenOperand : F<(ins Optional<I32>:$a, I32:$b), "$a $b attr-dict">;
def OptionalThenKeyword : F<(ins Optional<I32>:$a, I32:$b), "$a `to` $b attr-dict">;
def ListThenComma : F<(ins Variadic<I32>:$a, I32:$b), "`at` $a `,` $b attr-dict">;
def ListInBrackets : F<(ins Variadic<I32>:$a, I32:$b), "`[` $a `]` `,` $b attr-dict">;
def CommaPastEmptyGroup : F<(ins Variadic<I32>:$a, UnitAttr:$u), "`(` $a (`u` $u^)? `,` `)` attr-dict">;
def CommaInGroup : F<(ins Variadic<I32>:$a, OptInt:$n), "`(` $a (`,` $n^)? `)` attr-dict">;
def TypesThenComma : F<(ins Variadic<AnyType>:$a, AnyType:$b), "$b `[` $a `]` attr-dict `:` type($a) `,` type($b)">;
def AllOperandsThenComma : F<(ins I32:$a, I32Attr:$n), "operands `,` $n attr-dict">;
def OptionalTypeThenType : F<(ins Optional<AnyType>:$a, AnyType:$b), "$b `(` $a `)` attr-dict `:` type($a) type($b)">;
def RowsThenParen : F<(ins VariadicOfVariadic<I32, "n">:$a, I32:$b, DenseI32ArrayAttr:$n), "$a `(` $b `)` attr-dict">;

// An operand and its type come and go together.
def SameAnchorTwice : F<(ins Optional<AnyType>:$a), "(`(` $a^ `)`)? (`(` type($a)^ `)`)? attr-dict">;
def TypeSeparates : F<(ins Variadic<AnyType>:$a), "`<` $a (`[` type($a)^ `]`)? `,` `>` attr-dict">;

// The next op, and the next block.
def TrailingList : F<(ins Variadic<I32>:$a), "attr-dict $a">;
def TrailingGroup : F<(ins Variadic<AnyType>:$a), "attr-dict ($a^ `:` type($a))?">;
def TrailingInTerminator : F<(ins Variadic<AnyType>:$a), "attr-dict ($a^ `:` type($a))?", [Terminator]>;
def TrailingString : F<(ins OptionalAttr<StrAttr>:$s), "attr-dict ($s^)?">;
def TrailingSymbol : F<(ins OptionalAttr<FlatSymbolRefAttr>:$s), "($s^)? attr-dict">;
def TrailingLoc : F<(ins OptInt:$n), "attr-dict (`loc` $n^)?">;
def TrailingSuccessors : F<(ins), "$targets attr-dict", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
}

// Attributes and properties.
def TwoOptionalAttributes : F<(ins OptInt:$a, OptInt:$b), "`[` ($a^)? ($b^)? `]` attr-dict">;
def AttributeThenDictionary : F<(ins OptInt:$a), "($a^)? attr-dict `end`">;
def AttributeThenBracket : F<(ins OptInt:$a, I32:$b), "($a^)? `[` $b `]` attr-dict">;
def ArrayThenString : F<(ins OptionalAttr<ArrayAttr>:$a, StrAttr:$b), "($a^)? $b attr-dict">;
def DictionaryThenBrace : F<(ins DictionaryAttr:$a), "attr-dict $a">;
def EnumThenCase : F<(ins OptionalAttr<Speed>:$s), "($s^)? `fast` attr-dict">;
def EnumThenKeyword : F<(ins OptionalAttr<Speed>:$s), "($s^)? `go` attr-dict">;
def KeywordThenEnum : F<(ins UnitAttr:$u, Speed:$s), "(`fast` $u^)? $s attr-dict">;
def FlagsThenComma : F<(ins BareFlags:$f, I32:$a), "$f `,` $a attr-dict">;
def ShortFormFirst : F<(ins OptionalAttr<DenseI64ArrayAttr>:$a), "($a^)? `end` attr-dict">;
def TwoProperties : F<(ins DefaultValuedProp<I64Prop, "0">:$a, I64Prop:$b), "($a^)? $b attr-dict">;
def PropDictThenAngle : F<(ins DefaultValuedProp<I64Prop, "0">:$a, I32:$b), "prop-dict `<` $b `>` attr-dict">;
def AnyAttributeThenColon : F<(ins AnyAttr:$a, AnyType:$b), "$b $a `:` type($b) attr-dict">;

// Regions.
let regions = (region AnyRegion:$body) in {
  def OptionalRegionThenDictionary : F<(ins), "($body^)? attr-dict">;
  def DictionaryThenRegions : F<(ins), "attr-dict regions">;
  def RegionThenDictionary : F<(ins), "$body attr-dict">;
}

// Groups and oilists.
def SharedKeyword : F<(ins OptInt:$a, OptInt:$b), "(`n` $a^)? (`n` `=` $b^)? attr-dict">;
def SharedByBranches : F<(ins UnitAttr:$u), "(`is` `on` $u^) : (`is` `off`)? attr-dict">;
def InnerGroupLeaks : F<(ins OptInt:$a, I32:$b), "$b (`,` $a^)? `,` `end` attr-dict">;
def KeywordDictionary : F<(ins OptInt:$a), "(`attributes` $a^)? attr-dict-with-keyword">;
def OiListThenGroup : F<(ins OptInt:$a, OptInt:$b), "oilist(`n` $a) (`n` $b^)? attr-dict">;
def OpenClause : F<(ins Variadic<I32>:$a, I32:$b), "oilist(`of` $a) `,` $b attr-dict">;
def GuardMayBeAbsent : F<(ins Optional<I32>:$a, OptInt:$n), "($a `by` $n^)? `end` attr-dict">;
def LostWithAnchor : F<(ins Optional<I32>:$a, Optional<I32>:$b), "(`(` $a^ `to` $b `)`)? attr-dict", Segments>;
def TiedByVerifier : F<(ins Optional<I32>:$a, Optional<I32>:$b), "(`(` $a^ `to` $b `)`)? attr-dict", Segments> {
  let hasVerifier = 1;
}
def RunTogether : F<(ins I32Attr:$n), "`x` `` $n attr-dict">;

// A custom directive hides its tokens.
def ListThenCustom : F<(ins Variadic<I32>:$a, I32Attr:$n), "$a custom<N>($n) `,` attr-dict">;
def CustomThenComma : F<(ins Variadic<I32>:$a, I32Attr:$n), "custom<A>($a) `,` $n attr-dict">;

def Silenced : F<(ins Variadic<I32>:$a), "attr-dict $a">, Allow<["ambiguous-format"]>;
