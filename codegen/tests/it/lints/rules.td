include "Demo.td"
include "DemoOps.td"

def PadOp : Rule_Op<"pad", (ins AnyType:$input, Optional<AnyType>:$fill, OptionalAttr<I32Attr>:$by), (outs AnyType:$result)>;
def RepeatOp : Same_Op<"repeat", (ins AnyType:$input, I64Prop:$count)>;
def TagOp : Same_Op<"tag", (ins AnyType:$input, AnyAttr:$tag)>;
def DropOp : Rule_Op<"drop", (ins AnyType:$input), (outs)>;
def TestOp : Rule_Op<"test", (ins AnyType:$input), (outs I1:$result)>;
def CastOp : Rule_Op<"cast", (ins AnyType:$input), (outs AnyType:$result)>;
def SmallOp : Same_Op<"small", (ins AnyType:$input, ConfinedAttr<I32Attr, [IntMaxValue<7>]>:$by)>;
class Call<string text, int returns = 1> : NativeCodeCall<text, returns>;
class Holds<string text> : Constraint<CPred<text>>;
class Int<string value> : ConstantAttr<I32Attr, value>;

// What has no meaning.
def : Pat<(Call<"f($_self)">), (ZeroOp)>;
//~ 12: error[malformed-rule]: a source starts with an op, and `Call<...>` is none
def : Pat<(SubOp (either $a, $b, $c)), (ZeroOp)>;
//~ 19: error[malformed-rule]: `either` takes two operands, and has no name
def : Pat<(ShlOp (either $a, $b)), (ZeroOp)>;
//~ 19: error[rule-kind-mismatch]: `either` takes two operands that are neighbours
def : Pat<(NegOp (variadic $a)), (ZeroOp)>;
//~ 19: error[rule-kind-mismatch]: the operand `input` of `demo.neg` is not variadic
def : Pat<(SumOp (NegOp $a)), (ZeroOp)>;
//~ 19: error[rule-kind-mismatch]: the operand `inputs` of `demo.sum` is variadic; match its values with `(variadic ...)`
def : Pat<(ShlOp $a, (ZeroOp)), (ZeroOp)>;
//~ 23: error[rule-kind-mismatch]: the attribute `by` of `demo.shl` is no operand, so no dag matches it
def : Pat<(NegOp ZeroOp), (ZeroOp)>;
//~ 12: error[rule-kind-mismatch]: expected a type, attribute or property constraint, found `ZeroOp`; an op needs parentheses
def : Pat<(ShlOp $a, I32), (ZeroOp)>;
//~ 12: error[rule-kind-mismatch]: the attribute `by` of `demo.shl` takes an attribute constraint, and `I32` is none
def : Pat<(RepeatOp $a, I64Attr), (ZeroOp)>;
//~ 12: error[rule-kind-mismatch]: the property `count` of `demo.repeat` takes a property constraint, and `I64Attr` is none
def : Pat<(NegOp (Call<"f(&$0)"> $a)), (ZeroOp)>;
//~ 19: error[malformed-rule]: a call in a source must look at `$_self`, the op
def : Pat<(NegOp (ConstantLikeMatcher I32:$a)), (ZeroOp)>;
//~ 44: error[rule-kind-mismatch]: a constant's value takes an attribute constraint, and `I32` is none
def : Pat<(SubOp (NegOp:$a $_), $a), (ZeroOp)>;
//~ 34: error[rule-name]: `$a` is bound twice
def : Pat<(NegOp (DivRemOp:$both__1 $a, $b)), (ZeroOp)>;
//~ 29: error[rule-name]: `$both__1` picks a result, and an op in a source matches with any
def : Pat<(NegOp $a__0), (ZeroOp)>;
//~ 19: error[rule-name]: `$a__0` picks a result, and so cannot name an argument
def : Pat<(NegOp $a), (NotOp $_)>;
//~ 31: error[rule-name]: this argument needs a name that the rule has bound
def : Pat<(NegOp $a), (NotOp:$b $a), [(I32 $b)]>;
//~ 45: error[rule-name]: nothing before this binds `$b`
def : Pat<(NegOp $a), (ZeroOp), [(HasNoUseOf $a)]>;
//~ 35: error[rule-argument-count]: `HasNoUseOf` reads `$_self`, which is what the name after it binds, as `$x` in `Name:$x`; its arguments are `$0`, `$1`, ...
def : Pat<(SubOp $a, $b), (ZeroOp), [(I32 $a, $b)]>;
//~ 39: error[rule-argument-count]: `I32` takes one argument, and has 2
def : Pat<(NegOp $a), (ZeroOp), [(Holds<"$0 == $1"> $a)]>;
//~ 35: error[rule-argument-count]: `Holds<...>` reads `$1`, and is given 1 argument
def : Pat<(NegOp $a), (ZeroOp), [(NotOp $a)]>;
//~ 35: error[malformed-rule]: `NotOp` is not a `Constraint`
def : Pat<(NegOp $a), (ZeroOp), [], [], (addBenefit "high")>;
//~ 42: error[malformed-rule]: a benefit is one integer, as in `(addBenefit 2)`
def : Pat<(NegOp $a), (DivRemOp $a, $a)>;
//~ 24: error[rule-result-count]: this gives 2 values, and only 1 can replace a result of `demo.neg`
def : Pat<(NegOp $a), (NotOp (DivRemOp $a, $a, (returnType $a, $a)))>;
//~ 31: error[rule-kind-mismatch]: the operand `input` of `demo.not` takes a value, and this is a list of values
def : Pat<(NegOp $a), (NotOp (DivRemOp:$r__0 $a, $a, (returnType $a)))>;
//~ 55: error[rule-result-count]: `demo.divrem` has 2 results, and `returnType` gives 1 type
def : Pat<(NegOp $a), (NotOp (DropOp $a))>;
//~ 31: error[rule-kind-mismatch]: the operand `input` of `demo.not` takes a value, and this is an op without results
def : Pat<(NegOp $a), (NotOp (Call<"f($0)", 0> $a))>;
//~ 31: error[rule-kind-mismatch]: this call gives nothing for the operand `input` of `demo.not`
def : Pat<(SumOp $all), (NotOp $all)>;
//~ 33: error[rule-kind-mismatch]: the operand `input` of `demo.not` takes a value, and `$all` is a list of values
def : Pat<(NegOp $a), (TagOp $a, "text")>;
//~ 35: error[rule-kind-mismatch]: `"text"` cannot be an argument; a constant is written `ConstantAttr<Attr, "value">` or `ConstantStrAttr<StrAttr, "text">`
def : Pat<(NegOp $a), (TagOp $a, I32Attr)>;
//~ 24: error[rule-kind-mismatch]: `I32Attr` cannot be an argument: a result takes names, constants, ops and calls
def : Pat<(ShlOp $a, $n), (replaceWithValue $n)>;
//~ 46: error[rule-kind-mismatch]: the result `result` of `demo.shl` takes a value, and `$n` is an attribute
def : Pat<(NegOp $a), (replaceWithValue $a, $a)>;
//~ 24: error[malformed-rule]: `replaceWithValue` takes one name, and binds none
def : Pat<(ShlOp $a, $n), (NotOp $a, (location $n))>;
//~ 49: error[rule-kind-mismatch]: `$n` is an attribute, which has no location
def : Pat<(NegOp $a), (NotOp $a, (location "a", "b"))>;
//~ 50: error[malformed-rule]: `location` takes names, and one string at most
def : Pat<(RepeatOp $a, $n), (ShlOp $a, $n)>;
//~ 42: error[rule-kind-mismatch]: the attribute `by` of `demo.shl` takes an attribute, and `$n` is a property
def BadlyNamed : Demo_Op<"named">, CanonicalizedBy<["Smal"]>;
//~ 54: error[rule-name]: no rule or set is called `Smal`

// What would not compile.
def : Pat<(ShlOp $a, $n), (RepeatOp $a, $n)>;
//~ 42: error[rule-kind-mismatch]: expected a number, found an attribute
def : Pat<(ShlOp $a, $n), (TagOp $a, (Call<"$0.getInt()"> $n))>;
//~ 39: error[rule-kind-mismatch]: expected an attribute, found an integer
def : Pat<(NegOp $a), (TagOp $a, (Call<"$0.getType()"> $a))>;
//~ 35: error[rule-kind-mismatch]: expected an attribute, found a type
def : Pat<(NegOp $a), (ShlOp $a, Int<"\"one\"">)>;
//~ 34: error[rule-kind-mismatch]: expected an integer, found a string
def : Pat<(ShlOp $a, $n), (ZeroOp), [(Holds<"$0.hasOneUse()"> $n)]>;
//~ 39: error[rule-kind-mismatch]: an attribute has no method `hasOneUse`
def : Pat<(NegOp $a), (ZeroOp), [(RustConstraint<"|cx| true"> $a)]>;
//~ 35: error[rule-argument-count]: this gives its closure the context and 1 more, and the closure takes 1 in all
def NoFunction : RustCall<"1 + 1">;
//~ 28: error[invalid-rust]: this is not a Rust closure or path: it should start like `|cx, a: Value|`

// What never matches, or is never valid.
def : Pat<(SubOp F32:$a, I32:$b), (ZeroOp)>;
//~ 12: warning[unmatchable-rule]: this rule never matches: `demo.sub` has one type for what is 32-bit float and what is 32-bit signless integer
def : Pat<(NegOp (DropOp $a)), (ZeroOp)>;
//~ 19: warning[unmatchable-rule]: this rule never matches: `demo.drop` has no result, so it defines no operand
def : Pat<(NegOp (TestOp:$bit $a)), (ZeroOp), [(F32 $bit)]>;
//~ 49: warning[unmatchable-rule]: this rule never matches: this must be 32-bit float, and also 1-bit signless integer
def : Pat<(ShlOp $a, StrAttr), (ZeroOp)>;
//~ 12: warning[unmatchable-rule]: this rule never matches: the attribute `by` of `demo.shl` must be 32-bit signless integer attribute, and this is string attribute
def : Pat<(SmallOp $a, Int<"8">), (ZeroOp)>;
//~ 24: warning[unmatchable-rule]: this rule never matches: the attribute `by` of `demo.small` must be 32-bit signless integer attribute whose maximum value is 7, and this is constant attribute 8
def : Pat<(NegOp TensorOf<[F32]>:$a), (ZeroOp), [(TensorOf<[I32]> $a)]>;
//~ 51: warning[unmatchable-rule]: this rule never matches: this must be tensor of 32-bit signless integer values, and also tensor of 32-bit float values
def : Pat<(NegOp F32:$a), (TestOp $a)>;
//~ 28: warning[invalid-replacement]: this rule makes invalid IR: the result `result` of `demo.test` must be 1-bit signless integer, and this is 32-bit float
def : Pat<(TestOp F32:$a), (replaceWithValue $a)>;
//~ 47: warning[invalid-replacement]: this rule makes invalid IR: this is 32-bit float, and it replaces what is 1-bit signless integer
def : Pat<(NegOp:$self $a), (replaceWithValue $self)>;
//~ 48: warning[invalid-replacement]: this rule makes invalid IR: this is the very value that it should replace
def : Pat<(NegOp:$self $a), (SubOp $self, $a)>;
//~ 37: warning[invalid-replacement]: this rule makes invalid IR: this is a result of the op that it replaces, which is gone afterwards
def : Pat<(NegOp I8:$a), (SmallOp $a, Int<"8">)>;
//~ 27: warning[invalid-replacement]: this rule makes invalid IR: the attribute `by` of `demo.small` must be 32-bit signless integer attribute whose maximum value is 7, and this is `8 : i32`
def : Pat<(NegOp I8:$a), (SubOp $a, (CastOp $a, (returnType "$_builder.getF32Type()")))>;
//~ 27: warning[invalid-replacement]: this rule makes invalid IR: `demo.sub` has one type for what is 8-bit signless integer and what is `f32`

def Small : RuleSet<[
  Pat<(PadOp $a, $fill, $_), (SubOp $a, $fill)>,
//~ 42: warning[invalid-replacement]: this may be absent, and `demo.sub` needs the operand `rhs`
  Pat<(PadOp I1:$a, $_, $by), (ShlOp $a, $by), [], [], (addBenefit 1)>,
//~ 43: warning[invalid-replacement]: this may be absent, and `demo.shl` needs the attribute `by`
  Pat<(PadOp I8:$a, $_, I32Attr:$by), (ShlOp $a, $by), [], [], (addBenefit 1)>,
]>;

// A narrower rule is shadowed by a wider one, and not the other way round.
def A1 : Pat<(NegOp AnyFloat:$a), (ZeroOp)>;
def A2 : Pat<(NegOp F32:$a), (replaceWithValue $a)>;
//~ 15: warning[shadowed-rule]: `A2` never fires, because another rule takes all that it matches
def A3 : Pat<(NegOp AnyType:$a), (replaceWithValue $a)>;
def A4 : Pat<(SubOp (either (ZeroOp), $a)), (replaceWithValue $a)>;
def A5 : Pat<(SubOp $a, (ZeroOp)), (CastOp $a)>;
//~ 15: warning[shadowed-rule]: `A5` never fires, because another rule takes all that it matches
def A6 : Pat<(ShlOp $a, Int<"1">), (ZeroOp), [(Holds<"$0.hasOneUse()"> $a)]>;
def A7 : Pat<(ShlOp $a, Int<"1">), (CastOp $a)>;
def A8 : Pat<(ShlOp $a, Int<"2">), (CastOp $a)>;
def A9 : Pat<(ShlOp I32:$a, Int<"2">), (ZeroOp)>;
//~ 15: warning[shadowed-rule]: `A9` never fires, because another rule takes all that it matches
def Shadows : RuleSet<[A1, A2, A3, A4, A5, A6, A7, A8, A9]>;

// Loops: one that grows, one of three rules, and one for the types that two rules share.
def Grows : RuleSet<[Pat<(NegOp $a), (NotOp (NegOp $a))>]>;
//~ 27: warning[looping-rule]: this rule matches its own result, and so never stops
def B1 : Pat<(NegOp $a), (NotOp $a)>;
//~ 15: warning[looping-rule]: `B1` never stops, because other rules bring back what it matches
def B2 : Pat<(NotOp $a), (ShlOp $a, Int<"1">)>;
def B3 : Pat<(ShlOp $a, Int<"1">), (NegOp $a)>;
def Round : RuleSet<[B1, B2, B3]>;
def C1 : Pat<(NegOp AnyTypeOf<[F32, I32]>:$a), (SubOp $a, $a)>;
//~ 15: warning[looping-rule]: `C1` never stops, because other rules bring back what it matches
def C2 : Pat<(SubOp AnyTypeOf<[F32, I64]>:$a, $a), (NegOp $a)>;
def Overlap : RuleSet<[C1, C2]>;

// No loops: a count that goes down, a guarded swap, another constant, and rules of two sets.
def D1 : Pat<(ShlOp $a, Int<"0">), (replaceWithValue $a)>;
def D2 : Pat<(ShlOp $a, $n), (ShlOp (NegOp $a), (Call<"$_builder.getI32IntegerAttr($0.getInt() - 1)"> $n))>;
def D3 : Pat<(SubOp $a, $b), (SubOp $b, $a), [(Holds<"$0.hasOneUse() && !$1.hasOneUse()"> $a, $b)]>;
def D4 : Pat<(TagOp $a, Int<"1">), (TagOp $a, Int<"2">)>;
def Ending : RuleSet<[D1, D2, D3, D4]>;
def There : RuleSet<[Pat<(NotOp $a), (CastOp $a)>]>;
def Back : RuleSet<[Pat<(CastOp I32:$a), (NotOp $a)>]>;

// A body that nothing moves.
let regions = (region AnyRegion:$body) in {
  def OnceOp : Rule_Op<"once", (ins), (outs)>;
  def EverOp : Rule_Op<"ever", (ins), (outs)>;
}
def : Pat<(OnceOp), (EverOp)>;
//~ 22: warning[invalid-replacement]: the regions of this `demo.ever` stay empty, and those of `demo.once` are lost
