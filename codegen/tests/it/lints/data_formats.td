include "Demo.td"

class T<dag inputs, string format> : Demo_Type<NAME, !tolower(NAME)> {
  let parameters = inputs;
  let assemblyFormat = format;
}
defvar Ints = ArrayRefParameter<"int64_t">;
defvar OptInt = OptionalParameter<"std::optional<int>">;
defvar OptType = OptionalParameter<"::mlir::Type">;

def ArrayThenComma : T<(ins Ints:$a, "int":$b), "`<` $a `,` $b `>`">;
def ArrayInBrackets : T<(ins Ints:$a, "int":$b), "`<` `[` $a `]` `,` $b `>`">;
def ArrayInParams : T<(ins Ints:$a, "int":$b), "`<` params `>`">;
def ArrayLastInParams : T<(ins "int":$b, Ints:$a), "`<` params `>`">;
def ArrayInStruct : T<(ins Ints:$a, "int":$b), "`<` struct(params) `>`">;
def ArrayBeforeOptionalKey : T<(ins Ints:$a, OptType:$b), "`<` struct(params) `>`">;
def ArrayLastInStruct : T<(ins OptType:$b, Ints:$a), "`<` struct(params) `>`">;
def OpenStructThenGroup : T<(ins "int":$a, OptType:$b, OptType:$c), "`<` struct($a, $b) (`,` $c^)? `>`">;
def EmptyStructThenKeyword : T<(ins OptType:$a), "`<` struct($a) `end` `>`">;

def TwoCommaGroups : T<(ins "int":$a, OptType:$b, OptType:$c), "`<` $a (`,` $b^)? (`,` $c^)? `>`">;
def TwoOptionalIntegers : T<(ins OptInt:$a, OptInt:$b), "`<` ($a^)? ($b^)? `>`">;
def OptionalThenKeyword : T<(ins OptInt:$a, OptInt:$b), "`<` ($a^)? (`by` $b^)? `>`">;
def RequiredByItsParser : T<(ins DefaultValuedParameter<"int", "1">:$a), "`<` $a `>`">;
def OneOptionalInParams : T<(ins "int":$a, OptType:$b), "`<` params `>`">;
def TwoOptionalInParams : T<(ins "int":$a, OptType:$b, OptType:$c), "`<` params `>`">;
def LostWithAnchor : T<(ins OptInt:$a, OptInt:$b), "`<` (`from` $a^ `to` $b)? `>`">;

// What follows the type in a list, and what follows it inside another definition.
def CommaAfterTheEnd : T<(ins "int":$a, OptType:$b), "`<` $a `>` (`,` $b^)?">;
def OptionalBody : T<(ins OptType:$a), "(`<` $a^ `>`)?">;
def BareList : T<(ins Ints:$a), "$a">;
def BareListThenComma : T<(ins "BareListType":$a, "int":$b), "`<` $a `,` $b `>`">;
def Recursive : T<(ins OptionalParameter<"RecursiveType">:$a), "`<` (`of` $a^)? `>`">;

def CustomThenComma : T<(ins Ints:$a, "int":$b), "`<` custom<A>($a) `,` $b `>`">;

def Dims : I32EnumAttr<"Dims", "", [I32EnumAttrCase<"Two", 0, "two dims">]> { let genSpecializedAttr = 0; }
def DimsAttr : EnumAttr<Demo_Dialect, Dims, "dims">;
