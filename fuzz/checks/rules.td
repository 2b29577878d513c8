// Ops and helpers for rules, over `prelude.td`, which stands in for `OpBase.td`.

#define OPGEN_OP_BASE
#define OPGEN_RUST
include "opgen/Rules.td"

class With<string name, dag takes, dag gives = (outs AnyType:$r), list<Trait> props = []> : Op<props, ?> {
  let opName = name;
  let arguments = takes;
  let results = gives;
}
def Same : NativeTrait<"SameOperandsAndResultType", "Op">;
def Neg1 : With<"neg", (ins AnyType:$a), (outs AnyType:$r), [Same]>;
def Sub : With<"sub", (ins AnyType:$a, AnyType:$b), (outs AnyType:$r), [Same]>;
def Shl : With<"shl", (ins I64:$a, IntAttr<>:$by), (outs I64:$r)>;
def Pad : With<"pad", (ins AnyType:$a, Optional<I64>:$fill, OptionalStrAttr:$tag)>;
def Sum : With<"sum", (ins Variadic<AnyType>:$all)>;
def Zero : With<"zero", (ins)>;
def Split : With<"split", (ins AnyType:$a), (outs AnyType:$low, I64:$high)>;
def Spread : With<"spread", (ins AnyType:$a), (outs Variadic<AnyType>:$all)>;
def Repeat : With<"repeat", (ins I64:$a, I64Prop:$count), (outs I64:$r)>;
def Drop : With<"drop", (ins AnyType:$a), (outs)>;

class Call<string text, int returns = 1> : NativeCodeCall<text, returns>;
class Holds<string text> : Constraint<CPred<text>>;
class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>> {
  Attr attr = attribute;
  string value = val;
}
class Int<string value> : ConstantAttr<IntAttr<>, value>;
