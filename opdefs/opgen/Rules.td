// What a rewrite rule can say to opgen alone. Like opgen/Rust.td, this works over either prelude.
// It is a file of its own so that only those who write rules get names such as `Pat` and `location`.

#ifndef OPGEN_RULES
#define OPGEN_RULES

include "mlir/IR/PatternBase.td"
include "opgen/Rust.td"

// Rules that run together. `def Cleanup : RuleSet<[NegNeg, SubSelf]>;` gives `rules::cleanup()`.
class RuleSet<list<Pattern> members> { list<Pattern> rules = members; }

// Mixed into a rule, or into a set for all its rules: `--canonicalize` applies it.
class Canonicalization;

// Mixed into an op: `--canonicalize` applies the rules and sets of these names, which follow it.
class CanonicalizedBy<list<string> names> { list<string> opgenCanonicalizations = names; }

// A condition among a rule's `preds`. `function` is a Rust closure, or the path of a function, that
// takes a `&Context` and the arguments, and gives a `bool`. It fails on an argument of another type.
//
//   def IsEven : RustConstraint<"|cx, n: IntegerAttr| n.wrapping_i64(cx) % 2 == 0", "is even">;
class RustConstraint<code function, string summary = "">
    : Constraint<CPred<"opgenRustConstraint()">, summary> {
  code rustFunction = function;
}

// A `NativeCodeCall` written in Rust. In a result, `function` takes a `&mut Rewriter` and the
// arguments. In a source it takes a `&Context` and the op, and gives a value for each of its
// arguments. If it gives `None` the rule declines.
//
//   def Doubled : RustCall<[{
//     |rw, n: IntegerAttr| IntegerAttr::new(rw, n.ty(rw), 2 * i128::from(n.wrapping_i64(rw)))
//   }]>;
class RustCall<code function, int returns = 1> : NativeCodeCall<"opgenRustCall()", returns> {
  code rustFunction = function;
}

// Among the supplemental results: `(KeepAttributes $old, $new)` gives the op of `$new` the
// discardable attributes of the op of `$old`.
def KeepAttributes : NativeCodeCallVoid<
    "$1.getDefiningOp()->setDiscardableAttrs($0.getDefiningOp()->getDiscardableAttrDictionary())">;

#endif // OPGEN_RULES
