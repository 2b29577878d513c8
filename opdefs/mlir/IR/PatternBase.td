// Rewrite rules: a tree of ops to find, and what to put in its place. docs/rules.md is the manual.

#ifndef OPGEN_PATTERN_BASE
#define OPGEN_PATTERN_BASE

include "mlir/IR/OpBase.td"

//--- Directives: dag operators that are no ops ----------------------------------------------------

// In a source. `(either a, b)` takes two neighbouring operands as written, or else swapped.
def either;

// `(variadic a, b)` is a variadic operand of just these values, in a source or in a result.
def variadic;

// In a result. `(replaceWithValue $x)` gives a value that exists already.
def replaceWithValue;

// After the arguments of a new op. `(returnType $x, "C++", (Call ...))` has a type for each result.
def returnType;

// After the arguments of a new op. `(location $x)` copies a location, `(location "name")` makes
// one, and several arguments are fused.
def location;

// `(addBenefit n)` moves a rule ahead of others, or with a negative `n` behind them.
def addBenefit;

//--- Rules ----------------------------------------------------------------------------------------

// Where `source` matches and all `preds` hold, builds `results` and then `supplemental_results`.
// The last values of `results` replace those of the source's outermost op.
class Pattern<dag source, list<dag> results, list<dag> preds = [],
              list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = results;
  list<dag> constraints = preds;
  list<dag> supplementalPatterns = supplemental_results;

  // Added to the number of ops in the source. The rule with the largest sum is tried first.
  dag benefitDelta = benefitAdded;
}

// A `Pattern` with one result.
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

//--- Code -----------------------------------------------------------------------------------------

// C++ that computes from its arguments `$0`, `$1`, ... an attribute, a type or `returns` values.
// In a source it tests the op `$_self`, and sets its arguments. opgen translates a subset of C++
// and asks for a hook otherwise. See also `RustCall` in opgen/Rules.td.
class NativeCodeCall<string expr, int returns = 1> {
  string expression = expr;
  int numReturns = returns;
}

class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// `(ConstantLikeMatcher I32Attr:$n)` matches any `ConstantLike` op, and names its value.
def ConstantLikeMatcher
    : NativeCodeCall<"::mlir::success(::mlir::matchPattern($_self, ::mlir::m_Constant(&$0)))">;

// Among a rule's `preds`: `(HasNoUseOf:$x)`.
def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "has no use">;

#endif // OPGEN_PATTERN_BASE
