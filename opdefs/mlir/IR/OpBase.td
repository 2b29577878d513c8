// The class of ops, with their traits, regions and successors. Most dialects start from this file.

#ifndef OPGEN_OP_BASE
#define OPGEN_OP_BASE

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

//--- Kinds of trait -------------------------------------------------------------------------------

// The traits that an op must list before this one.
class _After<list<Trait> traits> { list<Trait> dependentTraits = traits; }

class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "",
                    code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition>, _After<traits>;
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op">, _After<traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []>
    : GenInternalTrait<prop, "Op">, _After<traits>;
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []>
    : PredTrait<descr, pred>, _After<traits>;

// Mixed into a trait that is verified before the op's constraints.
class StructuralOpTrait;

//--- Structure ------------------------------------------------------------------------------------

// The op ends its block.
def Terminator : NativeOpTrait<"IsTerminator">;
// The op's regions use no value from outside.
def IsolatedFromAbove : NativeOpTrait<"IsIsolatedFromAbove">;

// Each region has one block at most.
def SingleBlock : NativeOpTrait<"SingleBlock">, StructuralOpTrait;
// That block needs no terminator.
def NoTerminator : NativeOpTrait<"NoTerminator">, StructuralOpTrait;
// The regions take no arguments.
def NoRegionArguments : NativeOpTrait<"NoRegionArguments">, StructuralOpTrait;

// Each region is one block that ends in `op`, which the op's syntax may leave out.
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// The op sits directly in `op`, or in one of `ops`. They are named by class: "ModuleOp".
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops>
    : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;

// How several variadic or optional groups share the values: by stored sizes, or evenly.
def AttrSizedOperandSegments : NativeOpTrait<"AttrSizedOperandSegments">, StructuralOpTrait;
def AttrSizedResultSegments : NativeOpTrait<"AttrSizedResultSegments">, StructuralOpTrait;
def SameVariadicOperandSize : GenInternalOpTrait<"SameVariadicOperandSize">;
def SameVariadicResultSize : GenInternalOpTrait<"SameVariadicResultSize">;

//--- Types ----------------------------------------------------------------------------------------

def SameTypeOperands : NativeOpTrait<"SameTypeOperands">;
def SameOperandsShape : NativeOpTrait<"SameOperandsShape">;
def SameOperandsElementType : NativeOpTrait<"SameOperandsElementType">;
def SameOperandsAndResultShape : NativeOpTrait<"SameOperandsAndResultShape">;
def SameOperandsAndResultElementType : NativeOpTrait<"SameOperandsAndResultElementType">;
def ResultsAreFloatLike : NativeOpTrait<"ResultsAreFloatLike">;
def ResultsBroadcastableShape : NativeOpTrait<"ResultsBroadcastableShape">;

// Builders take the result type from the first attribute.
def FirstAttrDerivedResultType : GenInternalOpTrait<"FirstAttrDerivedResultType">;

include "opgen/prelude/OpPredicates.td"

//--- Meaning --------------------------------------------------------------------------------------

def ConstantLike : NativeOpTrait<"ConstantLike">;
def Commutative : NativeOpTrait<"IsCommutative">;
// f(f(x)) is f(x), or f(x, x) is x.
def Idempotent : NativeOpTrait<"IsIdempotent">;
// f(f(x)) is x.
def Involution : NativeOpTrait<"IsInvolution">;

// Values defined directly in the op's regions may be affine symbols.
def AffineScope : NativeOpTrait<"AffineScope">;
// Stack allocations in the op's regions end when control leaves it.
def AutomaticAllocationScope : NativeOpTrait<"AutomaticAllocationScope">;
// The layouts of the op's memrefs may be rewritten to the identity.
def MemRefsNormalizable : NativeOpTrait<"MemRefsNormalizable">;

// On vectors and tensors, each element of a result depends only on the operands' elements there.
def Elementwise : NativeOpTrait<"Elementwise">;
// Such an op is also valid on scalars, on vectors, and on tensors.
def Scalarizable : NativeOpTrait<"Scalarizable", [Elementwise]>;
def Vectorizable : NativeOpTrait<"Vectorizable", [Elementwise]>;
def Tensorizable : NativeOpTrait<"Tensorizable", [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

//--- Regions and successors -----------------------------------------------------------------------

def region;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
def AnyRegion : Region<CPred<"true">, "any region">;

class _RegionWith<string test, string phrase, int count>
    : Region<CPred<"::llvm::" # test # "($_self, " # count # ")">,
             "region with " # phrase # count # " blocks">;
class SizedRegion<int numBlocks> : _RegionWith<"hasNItems", "", numBlocks> {
  int blocks = numBlocks;
}
class MinSizedRegion<int numBlocks> : _RegionWith<"hasNItemsOrMore", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _RegionWith<"hasNItemsOrLess", "at most ", numBlocks>;

def successor;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<?, "any successor">;

//--- Ops ------------------------------------------------------------------------------------------

// An argument or result with a summary of its own, and with decorators such as `MemRead`.
class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "",
                 list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

// Only C++ uses these. opgen derives its builders from the arguments.
class OpBuilder<dag p, code b = ""> {
  dag dagParams = p;
  code body = b;
}
class DeprecatedOpBuilder<string reason, dag p, code b = "">
    : OpBuilder<p, b>, CppDeprecated<reason>;

// A heading under which the reference gathers some ops.
class OpDocGroup {
  string summary;
  string description;
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string cppNamespace = dialect.cppNamespace;
  list<Trait> traits = props;

  string summary = "";
  string description = "";
  OpDocGroup opDocGroup = ?;

  // Operands, attributes and properties, in any order.
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  // The op's syntax: a format, a hook, or with neither the generic form.
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = false;

  // Hooks that check the op, before and after the ops in its regions are verified.
  bit hasVerifier = false;
  bit hasRegionVerifier = false;

  // Only C++ uses these.
  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = false;
  bit hasCanonicalizer = false;
  bit hasCanonicalizeMethod = false;
  bit hasFolder = false;
  bit useCustomPropertiesEncoding = false;
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;
}

// Mixed into an op, these set its fields of the same name.
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

//--- Interfaces that may be attached later --------------------------------------------------------

class _Promises<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<"
            # _Qualified<interface.cppNamespace, interface.cppInterfaceName>.result # ">()">;
class _Promising<Interface interface, string noun>
    : StrFunc<"promising or implementing the `" # interface.cppInterfaceName # "` " # noun
              # " interface">;

class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : _Promises<interface>;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<_Promises<interface>, _Promising<interface, "type">.result>;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<_Promises<interface>, _Promising<interface, "attr">.result>;

#endif // OPGEN_OP_BASE
