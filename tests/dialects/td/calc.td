// Rewrite rules and passes, over a dialect that exists for them.

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/Properties.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"
include "opgen/Rules.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
}

class Calc_Op<string mnemonic, dag takes, list<Trait> traits = [SameOperandsAndResultType]>
    : Op<Calc_Dialect, mnemonic, traits # [Pure]> {
  let arguments = takes;
  let results = (outs AnyType:$result);
}

let assemblyFormat = "operands attr-dict `:` type($result)" in {
  def NegOp : Calc_Op<"neg", (ins AnyType:$input)>, CanonicalizedBy<["NegNeg"]>;
  def AddOp : Calc_Op<"add", (ins AnyType:$lhs, AnyType:$rhs)>;
  def SubOp : Calc_Op<"sub", (ins AnyType:$lhs, AnyType:$rhs)>;
  def MulOp : Calc_Op<"mul", (ins AnyType:$lhs, AnyType:$rhs)>;
  def FmaOp : Calc_Op<"fma", (ins AnyType:$lhs, AnyType:$rhs, AnyType:$addend)>;
  def ShlOp : Calc_Op<"shl", (ins AnyType:$input, I32Attr:$by)>;
  def TagOp : Calc_Op<"tag", (ins AnyType:$input, OptionalAttr<AnyAttr>:$tag)>;
  def SumOp : Calc_Op<"sum", (ins Variadic<AnyType>:$inputs)>;
}
def ConstOp : Calc_Op<"const", (ins TypedAttrInterface:$value),
                      [ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let assemblyFormat = "attr-dict $value";
}
def RepeatOp : Calc_Op<"repeat", (ins AnyType:$input, I64Prop:$count)> {
  let assemblyFormat = "$input `times` $count attr-dict `:` type($result)";
}
def PadOp : Calc_Op<"pad", (ins AnyType:$input, Optional<AnyType>:$fill)> {
  let assemblyFormat = "$input (`with` $fill^)? attr-dict `:` type($result)";
}
def SplitOp : Op<Calc_Dialect, "split", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$high, AnyType:$low);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

//--- Rules in C++ that opgen translates -----------------------------------------------------------

def NegNeg : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">, "has one use">;
def Fuse : Pat<(AddOp (either (MulOp:$product $a, $b), $c)), (FmaOp $a, $b, $c),
               [(HasOneUse $product)]>;

def Plus : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() + $1.getInt())">;
def ShlShl : Pat<(ShlOp (ShlOp $x, $m), $n), (ShlOp $x, (Plus $m, $n))>, Canonicalization;

def Product : NativeCodeCall<"::mlir::IntegerAttr::get($0.getType(), $0.getValue() * $1.getValue())">;
def MulMul : Pat<(MulOp (MulOp $x, (ConstantLikeMatcher APIntAttr:$a)), (ConstantLikeMatcher APIntAttr:$b)),
                 (MulOp $x, (ConstOp (Product $a, $b)))>;

def IsZero : Constraint<CPred<"matchPattern($0, m_Zero()) || matchPattern($0, m_AnyZeroFloat())">>;
def SubZero : Pat<(SubOp $x, $y), (replaceWithValue $x), [(IsZero $y)]>;
def SubSelf : Pat<(SubOp:$difference AnyInteger:$x, $x),
                  (ConstOp (NativeCodeCall<"$_builder.getZeroAttr($0.getType())"> $difference))>;

def RepeatRepeat : Pat<(RepeatOp (RepeatOp $x, $m), $n), (RepeatOp $x, (NativeCodeCall<"$0 * $1"> $m, $n))>;

def SumOfTwo : Pat<(SumOp:$old (variadic $a, $b)), (AddOp:$new $a, $b), [], [(KeepAttributes $old, $new)]>;

def IsFanned : Constraint<CPred<"$0.getNumUses() > 3 && ::llvm::cast<BlockArgument>($0).getArgNumber() == 1">>;
def Inner : NativeCodeCall<"::llvm::to_vector(::llvm::reverse($0.slice(1, 3)))">;
def Count : NativeCodeCall<"$_builder.getStringAttr(\"of \" + ::llvm::Twine($0.size()))">;
def SumOfFive : Pat<(SumOp (variadic:$all $x, $_, $_, $_, $x)), (TagOp (SumOp (Inner $all)), (Count $all)),
                    [(IsFanned $x)]>;

// MLIR would read the absent operand. It would also try the second rule first.
def PadToAdd : Pat<(PadOp $x, $fill), (AddOp $x, $fill)>, Allow<["invalid-replacement"]>;
def PadAway : Pat<(PadOp $x, $_), (replaceWithValue $x), [], [], (addBenefit -3)>,
              Allow<["negative-benefit"]>;

// Of two rules with one benefit, the earlier name wins, and numbers count as numbers.
def Tie10 : Pat<(FmaOp $x, $x, $_), (TagOp $x, ConstantAttr<I32Attr, "10">)>;
def Tie9 : Pat<(FmaOp $x, $_, $x), (TagOp $x, ConstantAttr<I32Attr, "9">)>;

//--- Rules with Rust ------------------------------------------------------------------------------

def IsPowerOfTwo : RustConstraint<[{
  |cx, n: IntegerAttr| n.wrapping_i64(cx).count_ones() == 1
}], "is a power of two">;

def Log2 : RustCall<[{
  |rw, n: IntegerAttr| {
    let log = n.wrapping_i64(rw).checked_ilog2()?;
    Some(IntegerAttr::new(rw, Type::integer(rw, 32), log))
  }
}]>;

def MulToShl : Pat<(MulOp $x, (ConstantLikeMatcher AnyAttr:$n)), (ShlOp $x, (Log2 $n)),
                   [(IsPowerOfTwo $n)]>;

def Negated : RustCall<"|cx, op: NegOp| op.input(cx)">;
def SubNeg : Pat<(SubOp $x, (Negated $y)), (AddOp $x, $y), [], [], (addBenefit 1)>;

def Halves : RustCall<"crate::calc::halves", 2>;
def SplitApart : Pattern<(SplitOp I16:$x), [(Halves $x)]>;

//--- Rules with hooks -----------------------------------------------------------------------------

def IsLoud : Constraint<CPred<"calc::isLoud($0)">, "is loud">;
def Twice : NativeCodeCall<"calc::buildTwice($_builder, $_loc, $0, $1)">;
def TagLoud : Pat<(TagOp $x, StrAttr:$tag), (NegOp $x), [(IsLoud $tag)]>;
def RepeatFew : Pat<(RepeatOp $x, ConstantProp<I64Prop, "2">:$count), (Twice $x, $count)>;

def Strength : RuleSet<[Fuse, MulToShl]>;

//--- Passes ---------------------------------------------------------------------------------------

def TagOps : Pass<"tag-ops", "func::FuncOp"> {
  let summary = "Tag the ops of the dialect";
  let options = [
    Option<"maxOps", "max-ops", "unsigned", "-1U", "Stop after this many">,
    Option<"side", "side", "Side", "Side::Front", "Where to start", [{::llvm::cl::values(
      clEnumValN(Side::Front, "front", "With the first op"),
      clEnumValN(Side::Back, "back", "With the " "last op"))}]>,
    ListOption<"skipped", "skip", "std::string", "The names of ops to leave alone">,
  ];
  let statistics = [Statistic<"numTagged", "tagged", "Ops that got a tag">];
}
