// The ops that the rules in this directory rewrite.

include "mlir/IR/Properties.td"
include "opgen/Rules.td"

class Rule_Op<string mnemonic, dag takes, dag gives, list<Trait> traits = []>
    : Demo_Op<mnemonic, traits> {
  let arguments = takes;
  let results = gives;
}
class Same_Op<string mnemonic, dag takes>
    : Rule_Op<mnemonic, takes, (outs AnyType:$result), [SameOperandsAndResultType]>;

def NegOp : Same_Op<"neg", (ins AnyType:$input)>;
def NotOp : Same_Op<"not", (ins AnyInteger:$input)>;
def SubOp : Same_Op<"sub", (ins AnyType:$lhs, AnyType:$rhs)>;
def ShlOp : Same_Op<"shl", (ins AnyType:$input, I32Attr:$by)>;
def SumOp : Rule_Op<"sum", (ins Variadic<AnyType>:$inputs), (outs AnyType:$result)>;
def ZeroOp : Rule_Op<"zero", (ins), (outs AnyType:$result)>;
def DivRemOp : Rule_Op<"divrem", (ins AnyType:$lhs, AnyType:$rhs), (outs AnyType:$div, AnyType:$rem)>;
