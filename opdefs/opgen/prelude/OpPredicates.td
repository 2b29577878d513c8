// Checks that relate an op's operands, results and attributes. A part of mlir/IR/OpBase.td.

#ifndef OPGEN_OP_PREDICATES
#define OPGEN_OP_PREDICATES

//--- By name --------------------------------------------------------------------------------------

class _TypeOf<string name> : StrFunc<"$" # name # ".getType()">;
class _ShapeQuery<string name, string query>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # query>;

class Rank<string name> : _ShapeQuery<name, "getRank()">;
class Shape<string name> : _ShapeQuery<name, "getShape()">;
class ElementCount<string name> : _ShapeQuery<name, "getNumElements()">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

// One of these C++ conditions holds.
class AnyPred<list<string> values>
    : CPred<_OrElse<!interleave(!foreach(value, values, "(" # value # ")"), " || "),
                    "false">.result>;

// These C++ values are all equal.
class AllMatchPred<list<string> values>
    : CPred<_OrElse<!interleave(!foreach(i, !range(1, !size(values)),
                                         "(" # values[!sub(i, 1)] # ") == (" # values[i] # ")"),
                                " && "), "true">.result>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

// `operator` is an expression in `$_self`, which stands for each of `names` in turn.
class _Applied<list<string> names, string operator> {
  list<string> values = !foreach(name, names, !subst("$_self", "$" # name, operator));
}
class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<_Applied<names, operator>.values>;
class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<_Applied<names, operator>.values>;

class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
                  AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary,
                  AnyMatchOperatorPred<names, operator>> {
  list<string> values = names;
}

// Formats and builders infer each of these types from any other.
class AllTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;

class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;
class AllRanksMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;

// The type of `rhsArg` is `transform` of the type of `lhsArg`, which it calls `$_self`. Formats and
// builders infer the one from the other.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary,
                  CPred<comparator # "(" # !subst("$_self", _TypeOf<lhsArg>.result, transform)
                        # ", " # _TypeOf<rhsArg>.result # ")">> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
}

// The same, unless either is absent.
class _AbsentOr<string name> : StrFunc<"!get" # snakeCaseToCamelCase<name>.ret # "() || ">;
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform,
                     _AbsentOr<lhsArg>.result # _AbsentOr<rhsArg>.result # comparator>;

// The same, where `transform` gives the list of types of a variadic `rhsArg`.
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;

// The variadic `elementsArg` has one value for each element of `shapedArg`.
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg
                  # "' element count and types",
                  And<[CPred<ElementCount<shapedArg>.result # " == $" # elementsArg
                             # ".getTypes().size()">,
                       _Each<"$" # elementsArg # ".getTypes()", "Type",
                             CPred<"$_self == " # ElementType<shapedArg>.result>>]>> {
  string shaped = shapedArg;
  string elements = elementsArg;
}

class _HasElementsOf<string value, Type type>
    : And<[_Of<value # ".getType()", IsShapedTypePred>,
           _Of<"getElementTypeOrSelf(" # value # ")", type.predicate>]>;

class TypeIsPred<string name, Type type> : _Of<_TypeOf<name>.result, type.predicate>;
class ElementTypeIsPred<string name, Type type> : _HasElementsOf<"$" # name, type>;

class TypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

class _TypesAre<list<string> names, list<Type> types>
    : And<!foreach(i, !range(names), TypeIsPred<names[i], types[i]>)> {
  assert !eq(!size(names), !size(types)),
         "expected one type for each of {" # !interleave(names, ", ") # "}";
}

class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types",
                  _TypesAre<inputArgs, allowedTypes>> {
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
}

class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = "">
    : PredOpTrait<_OrElse<description, "operands {" # !interleave(inputArgs, ", ")
                                       # "} match one of the allowed type combinations">.result,
                  Or<!foreach(types, allowedCombinations, _TypesAre<inputArgs, types>)>> {
  assert !not(!empty(allowedCombinations)), "expected at least one combination of types";
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
}

//--- By position ----------------------------------------------------------------------------------
// In these names `op` is an operand, `res` a result, and `VTEt` the element type of a shaped value.

class _OperandAt<int i> : StrFunc<"$_op.getOperand(" # i # ")">;
class _ResultAt<int i> : StrFunc<"$_op.getResult(" # i # ")">;

// `kind` is "Operand" or "Result".
class _IsShapedAt<string kind, int i>
    : And<[CPred<"$_op.getNum" # kind # "s() > " # i>,
           _Of<"$_op.get" # kind # "(" # i # ").getType()", IsShapedTypePred>]>;
class _SameElementType<list<StrFunc> values>
    : AllMatchPred<!foreach(value, values, "getElementTypeOrSelf(" # value.result # ")")>;

class TCopVTEtIs<int idx, Type type>
    : And<[CPred<"$_op.getNumOperands() > " # idx>, _HasElementsOf<_OperandAt<idx>.result, type>]>;
class TCopVTEtAreSameAt<list<int> indices>
    : _SameElementType<!foreach(i, indices, _OperandAt<i>)>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[_IsShapedAt<"Operand", i>, _IsShapedAt<"Operand", j>, TCopVTEtAreSameAt<[i, j]>]>;

// Result `i` and operand `j`.
class TCOpResIsShapedTypePred<int i, int j>
    : And<[_IsShapedAt<"Result", i>, _IsShapedAt<"Operand", j>]>;
class TCresIsSameAsOpBase<int i, int j>
    : AllMatchPred<[_ResultAt<i>.result # ".getType()", _OperandAt<j>.result # ".getType()"]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : _SameElementType<[_ResultAt<i>, _OperandAt<j>]>;
class TCresVTEtIsSameAsOp<int i, int j>
    : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;

class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<opId, resId>,
           CPred<"::mlir::OpTrait::util::getBroadcastedType(" # _OperandAt<opId>.result
                 # ".getType(), " # _ResultAt<resId>.result # ".getType())">]>;

#endif // OPGEN_OP_PREDICATES
