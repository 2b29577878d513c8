include "Demo.td"

class Case<dag inputs, string format> : Demo_Type<NAME, !tolower(NAME)> {
  let parameters = inputs;
  let assemblyFormat = format;
}
defvar Ints = ArrayRefParameter<"int64_t">;
defvar OptInt = OptionalParameter<"std::optional<int>">;
defvar OptType = OptionalParameter<"::mlir::Type">;

def ArrayThenComma : Case<(ins Ints:$a, "int":$b), "`<` $a `,` $b `>`">;
//~ 57: warning[ambiguous-format]: `!demo.arraythencomma<1, 1>` is misread: the parser takes the `,` that follows for more of `$a`
def AttributeThenColon : Case<(ins "::mlir::Attribute":$a, "::mlir::Type":$b), "`<` $a `:` $b `>`">;
//~ 85: warning[ambiguous-format]: `!demo.attributethencolon<1 : i32>` is misread: the parser takes the `:` that follows for more of `$a`
def ArrayInBrackets : Case<(ins Ints:$a, "int":$b), "`<` `[` $a `]` `,` $b `>`">;
def ArrayInParams : Case<(ins Ints:$a, "int":$b), "`<` params `>`">;
//~ 56: warning[ambiguous-format]: `!demo.arrayinparams<1, 1>` is misread: the parser takes the `,` before the next parameter for more of `$a`
def ArrayLastInParams : Case<(ins "int":$b, Ints:$a), "`<` params `>`">;
def ArrayInStruct : Case<(ins Ints:$a, "int":$b), "`<` struct(params) `>`">;
//~ 63: warning[ambiguous-format]: `!demo.arrayinstruct<a = 1, b = 1>` is misread: the parser takes the `,` before the next parameter for more of `$a`
def ArrayBeforeOptionalKey : Case<(ins Ints:$a, OptType:$b), "`<` struct(params) `>`">;
//~ 74: warning[ambiguous-format]: `!demo.arraybeforeoptionalkey<a = 1, b = i32>` is misread: the parser takes the `,` before the next parameter for more of `$a`
def ArrayLastInStruct : Case<(ins OptType:$b, Ints:$a), "`<` struct(params) `>`">;
def OpenStructThenGroup : Case<(ins "int":$a, OptType:$b, OptType:$c), "`<` struct($a, $b) (`,` $c^)? `>`">;
//~ 77: warning[ambiguous-format]: `!demo.openstructthengroup<a = 1, i32>` is misread: the parser takes the `,` that follows for more of `struct`
def EmptyStructThenKeyword : Case<(ins OptType:$a), "`<` struct($a) `end` `>`">;
//~ 58: warning[ambiguous-format]: `!demo.emptystructthenkeyword<end>` is misread: `struct` is absent, and the parser takes the `end` that follows for it

def TwoCommaGroups : Case<(ins "int":$a, OptType:$b, OptType:$c), "`<` $a (`,` $b^)? (`,` $c^)? `>`">;
//~ 75: warning[ambiguous-format]: `!demo.twocommagroups<1, i32>` is misread: the `,` group is absent, and the parser takes the `,` that follows for it
def TwoOptionalIntegers : Case<(ins OptInt:$a, OptInt:$b), "`<` ($a^)? ($b^)? `>`">;
//~ 66: warning[ambiguous-format]: `!demo.twooptionalintegers<1>` is misread: `$a` is absent, and the parser takes `$b` for it
def OptionalThenKeyword : Case<(ins OptInt:$a, OptInt:$b), "`<` ($a^)? (`by` $b^)? `>`">;
def RequiredByItsParser : Case<(ins DefaultValuedParameter<"int", "1">:$a), "`<` $a `>`">;
//~ 82: warning[unreadable-format]: `!demo.requiredbyitsparser<>` cannot be read back: `$a` is left out when it has its default, but the parser requires it
def OneOptionalInParams : Case<(ins "int":$a, OptType:$b), "`<` params `>`">;
def TwoOptionalInParams : Case<(ins "int":$a, OptType:$b, OptType:$c), "`<` params `>`">;
//~ 77: warning[unreadable-format]: `!demo.twooptionalinparams<1, i32>` cannot be read back: `$b` is left out when it has its default, but the parser requires it
def LostWithAnchor : Case<(ins OptInt:$a, OptInt:$b), "`<` (`from` $a^ `to` $b)? `>`">;
//~ 77: warning[unprinted-argument]: `$b` is not printed when `$a` is absent, so it is lost

// What follows the type in a list, and what follows it inside another definition.
def CommaAfterTheEnd : Case<(ins "int":$a, OptType:$b), "`<` $a `>` (`,` $b^)?">;
//~ 69: warning[ambiguous-format]: `!demo.commaaftertheend<1>` before `,` is misread: the `,` group is absent, and the parser takes the `,` that follows for it
def OptionalBody : Case<(ins OptType:$a), "(`<` $a^ `>`)?">;
def BareList : Case<(ins Ints:$a), "$a">;
def BareListThenComma : Case<(ins "BareListType":$a, "int":$b), "`<` $a `,` $b `>`">;
//~ 70: warning[ambiguous-format]: `!demo.barelistthencomma<1, 1>` is misread: the parser takes the `,` that follows for more of `$a`
def Recursive : Case<(ins OptionalParameter<"RecursiveType">:$a), "`<` (`of` $a^)? `>`">;

def CustomThenComma : Case<(ins Ints:$a, "int":$b), "`<` custom<A>($a) `,` $b `>`">;

def Dims : I32EnumAttr<"Dims", "", [I32EnumAttrCase<"Two", 0, "two dims">]> { let genSpecializedAttr = 0; }
def DimsAttr : EnumAttr<Demo_Dialect, Dims, "dims">;
//~ 5: warning[unreadable-name]: the case `two dims` is printed without quotes, but is not one keyword

def Flags : I32BitEnum<"Flags", "", [
  I32BitEnumCaseBit<"A", 0, "a">, I32BitEnumCaseBit<"B", 1, "b,c">,
  I32BitEnumCaseBit<"Joined", 2, "a|b,c">,
//~ 3: warning[unreadable-name]: the case `a|b,c` cannot be read back from a set of cases: it holds the separator `|`
  I32BitEnumCaseBit<"Spaced", 3, "a ">]>;
//~ 3: warning[unreadable-name]: the case `a ` cannot be read back from a set of cases: it starts or ends with a space
def Commas : I32BitEnum<"Commas", "", [I32BitEnumCaseBit<"Bar", 0, "a|b">,
  I32BitEnumCaseBit<"Comma", 1, "a,b">]> { let separator = ", "; }
//~ 3: warning[unreadable-name]: the case `a,b` cannot be read back from a set of cases: it holds the separator `,`
