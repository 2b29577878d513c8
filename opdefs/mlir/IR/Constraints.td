// Predicates, and the constraints that pair a predicate with the words of its diagnostic.

#ifndef OPGEN_CONSTRAINTS
#define OPGEN_CONSTRAINTS

include "mlir/IR/Utils.td"

class Pred;

// A C++ condition. `$_self` is the thing checked, `$_op` its op, `$_builder` a builder, and in a
// trait `$name` is the op's operand, result or attribute of that name. opgen translates a subset
// of C++ and asks for a hook otherwise. See also `RustPred` in opgen/Rust.td.
class CPred<code pred> : Pred { code predExpr = "(" # pred # ")"; }

class PredCombinerKind;
foreach kind = ["And", "Or", "Not", "SubstLeaves", "Concat"] in
  def PredCombiner # kind : PredCombinerKind;

class CombinedPred<PredCombinerKind k, list<Pred> c> : Pred {
  PredCombinerKind kind = k;
  list<Pred> children = c;
}

class And<list<Pred> children> : CombinedPred<PredCombinerAnd, children>;
class Or<list<Pred> children> : CombinedPred<PredCombinerOr, children>;
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;

// `child`, with `repl` written for each `pat` in its text.
class SubstLeaves<string pat, string repl, Pred child>
    : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string pattern = pat;
  string replacement = repl;
}

// The text of `child`, between `pre` and `suf`.
class Concat<string pre, Pred child, string suf> : CombinedPred<PredCombinerConcat, [child]> {
  string prefix = pre;
  string suffix = suf;
}

defvar TruePred = And<[]>;
defvar False = Or<[]>;

// `$_self` is of the builtin class `kind`.
class _Is<string kind> : CPred<"::llvm::isa<::mlir::" # kind # ">($_self)">;

// `test` holds of `$_self`, which is known to be of the builtin class `kind`.
class _As<string kind, string test>
    : CPred<"::llvm::cast<::mlir::" # kind # ">($_self)." # test>;

// `pred` holds of the expression `subject`.
class _Of<string subject, Pred pred> : SubstLeaves<"$_self", subject, pred>;

// `pred` holds of each `Type` or `Attribute` in `range`.
class _Each<string range, string kind, Pred pred>
    : Concat<"::llvm::all_of(" # range # ", [&](::mlir::" # kind # " item) { return item && (",
             _Of<"item", pred>, "); })">;

// The summary completes a diagnostic such as "operand #0 must be ...".
class Constraint<Pred pred, string desc = ""> {
  Pred predicate = pred;
  string summary = desc;
}

class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = "">
    : Constraint<pred, summary> {
  string cppFunctionName = cppFunctionNameParam;
}

// `cppType` is the class that every accepted type belongs to.
class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "::mlir::Type",
                     string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam> {
  string cppType = cppTypeParam;
}

class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam>;

class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = "">
    : Constraint<predicate, summary> {
  code interfaceType = interfaceTypeParam;
}

class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

class _AnyOf<list<Constraint> parts> : Or<!foreach(part, parts, part.predicate)>;
class _AllOf<list<Constraint> parts> : And<!foreach(part, parts, part.predicate)>;
class _Summaries<list<Constraint> parts, string separator>
    : StrFunc<!interleave(!foreach(part, parts, part.summary), separator)>;

#endif // OPGEN_CONSTRAINTS
