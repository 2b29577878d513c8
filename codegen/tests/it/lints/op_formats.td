include "Demo.td"

class Case<dag inputs, string format, list<Trait> traits = []> : Demo_Op<!tolower(NAME), traits> {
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
def OptionalThenOperand : Case<(ins Optional<I32>:$a, I32:$b), "$a $b attr-dict">;
//~ 65: warning[ambiguous-format]: `demo.optionalthenoperand %b` is misread: `$a` is absent, and the parser takes `$b` for it
def OptionalThenKeyword : Case<(ins Optional<I32>:$a, I32:$b), "$a `to` $b attr-dict">;
def ListThenComma : Case<(ins Variadic<I32>:$a, I32:$b), "`at` $a `,` $b attr-dict">;
//~ 64: warning[ambiguous-format]: `demo.listthencomma at %a, %b` is misread: the parser takes the `,` that follows for more of `$a`
def ListInBrackets : Case<(ins Variadic<I32>:$a, I32:$b), "`[` $a `]` `,` $b attr-dict">;
def CommaPastEmptyGroup : Case<(ins Variadic<I32>:$a, UnitAttr:$u), "`(` $a (`u` $u^)? `,` `)` attr-dict">;
//~ 74: warning[ambiguous-format]: `demo.commapastemptygroup(%a,)` is misread: the parser takes the `,` that follows for more of `$a`
def CommaInGroup : Case<(ins Variadic<I32>:$a, OptInt:$n), "`(` $a (`,` $n^)? `)` attr-dict">;
//~ 65: warning[ambiguous-format]: `demo.commaingroup(%a, 1)` is misread: the parser takes the `,` that follows for more of `$a`
def TypesThenComma : Case<(ins Variadic<AnyType>:$a, AnyType:$b), "$b `[` $a `]` attr-dict `:` type($a) `,` type($b)">;
//~ 96: warning[ambiguous-format]: `demo.typesthencomma %b[%a] : i32, i32` is misread: the parser takes the `,` that follows for more of `type($a)`
def AllOperandsThenComma : Case<(ins I32:$a, I32Attr:$n), "operands `,` $n attr-dict">;
//~ 60: warning[ambiguous-format]: `demo.alloperandsthencomma %0, 1` is misread: the parser takes the `,` that follows for more of `operands`
def OptionalTypeThenType : Case<(ins Optional<AnyType>:$a, AnyType:$b), "$b `(` $a `)` attr-dict `:` type($a) type($b)">;
//~ 102: warning[ambiguous-format]: `demo.optionaltypethentype %b() : i32` is misread: `type($a)` is absent, and the parser takes `type($b)` for it
def RowsThenParen : Case<(ins VariadicOfVariadic<I32, "n">:$a, I32:$b, DenseI32ArrayAttr:$n), "$a `(` $b `)` attr-dict">;
//~ 96: warning[ambiguous-format]: `demo.rowsthenparen(%b)` is misread: `$a` is absent, and the parser takes the `(` that follows for it

// An operand and its type come and go together.
def SameAnchorTwice : Case<(ins Optional<AnyType>:$a), "(`(` $a^ `)`)? (`(` type($a)^ `)`)? attr-dict">;
def TypeSeparates : Case<(ins Variadic<AnyType>:$a), "`<` $a (`[` type($a)^ `]`)? `,` `>` attr-dict">;

// The next op, and the next block.
def TrailingList : Case<(ins Variadic<I32>:$a), "attr-dict $a">;
//~ 60: warning[ambiguous-format]: `demo.trailinglist` before `%next = ...` is misread: `$a` is absent, and the parser takes the result of the next op for it
def TrailingGroup : Case<(ins Variadic<AnyType>:$a), "attr-dict ($a^ `:` type($a))?">;
//~ 66: warning[ambiguous-format]: `demo.trailinggroup` before `%next = ...` is misread: `$a` is absent, and the parser takes the result of the next op for it
def TrailingInTerminator : Case<(ins Variadic<AnyType>:$a), "attr-dict ($a^ `:` type($a))?", [Terminator]>;
def TrailingString : Case<(ins OptionalAttr<StrAttr>:$s), "attr-dict ($s^)?">;
//~ 71: warning[ambiguous-format]: `demo.trailingstring` before `"next.op"() ...` is misread: `$s` is absent, and the parser takes the name of the next op for it
def TrailingSymbol : Case<(ins OptionalAttr<FlatSymbolRefAttr>:$s), "($s^)? attr-dict">;
def TrailingLoc : Case<(ins OptInt:$n), "attr-dict (`loc` $n^)?">;
//~ 52: warning[ambiguous-format]: `demo.trailingloc` before `loc(unknown)` is misread: the `loc` group is absent, and the parser takes the op's location for it
def TrailingSuccessors : Case<(ins), "$targets attr-dict", [Terminator]> {
//~ 39: warning[ambiguous-format]: `demo.trailingsuccessors` before `^next:` is misread: `$targets` is absent, and the parser takes the label of the next block for it
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
}

// Attributes and properties.
def TwoOptionalAttributes : Case<(ins OptInt:$a, OptInt:$b), "`[` ($a^)? ($b^)? `]` attr-dict">;
//~ 68: warning[ambiguous-format]: `demo.twooptionalattributes[1]` is misread: `$a` is absent, and the parser takes `$b` for it
def AttributeThenDictionary : Case<(ins OptInt:$a), "($a^)? attr-dict `end`">;
//~ 55: warning[ambiguous-format]: `demo.attributethendictionary {tag} end` is misread: `$a` is absent, and the parser takes `attr-dict` for it
def AttributeThenBracket : Case<(ins OptInt:$a, I32:$b), "($a^)? `[` $b `]` attr-dict">;
//~ 60: warning[ambiguous-format]: `demo.attributethenbracket[%b]` is misread: `$a` is absent, and the parser takes the `[` that follows for it
def ArrayThenString : Case<(ins OptionalAttr<ArrayAttr>:$a, StrAttr:$b), "($a^)? $b attr-dict">;
def DictionaryThenBrace : Case<(ins DictionaryAttr:$a), "attr-dict $a">;
//~ 58: warning[ambiguous-format]: `demo.dictionarythenbrace {key = 1}` is misread: `attr-dict` is absent, and the parser takes `$a` for it
def EnumThenCase : Case<(ins OptionalAttr<Speed>:$s), "($s^)? `fast` attr-dict">;
//~ 57: warning[ambiguous-format]: `demo.enumthencase fast` is misread: `$s` is absent, and the parser takes the `fast` that follows for it
def EnumThenKeyword : Case<(ins OptionalAttr<Speed>:$s), "($s^)? `go` attr-dict">;
def KeywordThenEnum : Case<(ins UnitAttr:$u, Speed:$s), "(`fast` $u^)? $s attr-dict">;
//~ 58: warning[ambiguous-format]: `demo.keywordthenenum fast` is misread: the `fast` group is absent, and the parser takes `$s` for it
def FlagsThenComma : Case<(ins BareFlags:$f, I32:$a), "$f `,` $a attr-dict">;
//~ 56: warning[ambiguous-format]: `demo.flagsthencomma a, %a` is misread: the parser takes the `,` that follows for more of `$f`
def ShortFormFirst : Case<(ins OptionalAttr<DenseI64ArrayAttr>:$a), "($a^)? `end` attr-dict">;
//~ 71: warning[unreadable-format]: `demo.shortformfirst [1] end` cannot be read back: `$a` is printed in its short form, but at the start of a group the parser knows only the full one
def TwoProperties : Case<(ins DefaultValuedProp<I64Prop, "0">:$a, I64Prop:$b), "($a^)? $b attr-dict">;
//~ 82: warning[ambiguous-format]: `demo.twoproperties 1` is misread: `$a` is absent, and the parser takes `$b` for it
def PropDictThenAngle : Case<(ins DefaultValuedProp<I64Prop, "0">:$a, I32:$b), "prop-dict `<` $b `>` attr-dict">;
//~ 81: warning[ambiguous-format]: `demo.propdictthenangle<%b>` is misread: `prop-dict` is absent, and the parser takes the `<` that follows for it
def AnyAttributeThenColon : Case<(ins AnyAttr:$a, AnyType:$b), "$b $a `:` type($b) attr-dict">;
//~ 68: error[format-clash]: `demo.anyattributethencolon %b 1 : i32` is misread: the parser takes the `:` that follows for more of `$a`

// Regions.
let regions = (region AnyRegion:$body) in {
  def OptionalRegionThenDictionary : Case<(ins), "($body^)? attr-dict">;
//~ 52: warning[ambiguous-format]: `demo.optionalregionthendictionary {tag}` is misread: `$body` is absent, and the parser takes `attr-dict` for it
  def DictionaryThenRegions : Case<(ins), "attr-dict regions">;
//~ 44: warning[ambiguous-format]: `demo.dictionarythenregions {...}` is misread: `attr-dict` is absent, and the parser takes `regions` for it
  def RegionThenDictionary : Case<(ins), "$body attr-dict">;
}

// Groups and oilists.
def SharedKeyword : Case<(ins OptInt:$a, OptInt:$b), "(`n` $a^)? (`n` `=` $b^)? attr-dict">;
//~ 55: warning[ambiguous-format]: `demo.sharedkeyword n = 1` is misread: the `n` group is absent, and the parser takes the `n` that follows for it
def SharedByBranches : Case<(ins UnitAttr:$u), "(`is` `on` $u^) : (`is` `off`)? attr-dict">;
//~ 49: warning[ambiguous-format]: `demo.sharedbybranches is off` is misread: the `is` group is absent, and the parser takes the `is` that follows for it
def InnerGroupLeaks : Case<(ins OptInt:$a, I32:$b), "$b (`,` $a^)? `,` `end` attr-dict">;
//~ 57: warning[ambiguous-format]: `demo.innergroupleaks %b, end` is misread: the `,` group is absent, and the parser takes the `,` that follows for it
def KeywordDictionary : Case<(ins OptInt:$a), "(`attributes` $a^)? attr-dict-with-keyword">;
//~ 48: warning[ambiguous-format]: `demo.keyworddictionary attributes {tag}` is misread: the `attributes` group is absent, and the parser takes `attr-dict-with-keyword` for it
def OiListThenGroup : Case<(ins OptInt:$a, OptInt:$b), "oilist(`n` $a) (`n` $b^)? attr-dict">;
//~ 57: warning[ambiguous-format]: `demo.oilistthengroup n 1` is misread: the parser takes the `n` that follows for more of `oilist`
def OpenClause : Case<(ins Variadic<I32>:$a, I32:$b), "oilist(`of` $a) `,` $b attr-dict">;
//~ 68: warning[ambiguous-format]: `demo.openclause of %a, %b` is misread: the parser takes the `,` that follows for more of `$a`
def GuardMayBeAbsent : Case<(ins Optional<I32>:$a, OptInt:$n), "($a `by` $n^)? `end` attr-dict">;
//~ 66: warning[unreadable-format]: `demo.guardmaybeabsent by 1 end` is misread: the parser skips the group unless it starts with `$a`
//~ 66: warning[unprinted-argument]: `$a` is not printed when `$n` is absent, so it is lost
def LostWithAnchor : Case<(ins Optional<I32>:$a, Optional<I32>:$b), "(`(` $a^ `to` $b `)`)? attr-dict", Segments>;
//~ 84: warning[unprinted-argument]: `$b` is not printed when `$a` is absent, so it is lost
def TiedByVerifier : Case<(ins Optional<I32>:$a, Optional<I32>:$b), "(`(` $a^ `to` $b `)`)? attr-dict", Segments> {
  let hasVerifier = 1;
}
def RunTogether : Case<(ins I32Attr:$n), "`x` `` $n attr-dict">;
//~ 43: warning[unreadable-format]: `demo.runtogether x1` is misread: the `x` and `$n` run together into one word

// A custom directive hides its tokens.
def ListThenCustom : Case<(ins Variadic<I32>:$a, I32Attr:$n), "$a custom<N>($n) `,` attr-dict">;
def CustomThenComma : Case<(ins Variadic<I32>:$a, I32Attr:$n), "custom<A>($a) `,` $n attr-dict">;

def Silenced : Case<(ins Variadic<I32>:$a), "attr-dict $a">, Allow<["ambiguous-format"]>;
