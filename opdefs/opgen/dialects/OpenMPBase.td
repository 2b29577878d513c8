// What it takes to define an OpenMP clause, or an op that is put together from clauses.

#ifndef OPGEN_OPENMP_BASE
#define OPGEN_OPENMP_BASE

include "opgen/dialects/OpenMPAttributes.td"
include "opgen/dialects/OpenMPDialect.td"
include "opgen/dialects/OpenMPInterfaces.td"

def IntLikeType : AnyTypeOf<[AnyInteger, Index]>;
def OpenMP_PointerLikeType
    : TypeAlias<OpenMP_PointerLikeTypeInterface, "OpenMP-compatible variable type">;

// What a clause adds to each op that has it. An op does not inherit a part whose `skip` is set.
//
// A clause is written as a class `OpenMP_FooClauseSkip` that passes the five flags on, and a
// `def OpenMP_FooClause` that sets none. The def gives the struct `FooClauseOps`.
class OpenMP_Clause<bit skipTraits, bit skipArguments, bit skipAssemblyFormat,
                    bit skipDescription, bit skipExtraClassDeclaration> {
  list<Trait> traits = [];
  dag arguments;
  string description = "";
  string extraClassDeclaration = "";

  // Text that is always written, and text that is one or more alternatives of an `oilist`.
  string reqAssemblyFormat = "";
  string optAssemblyFormat = "";

  // A clause that names its variables for the region is read along with the region, by one
  // directive for all such clauses of the op. These are its part of that directive's name, and of
  // its arguments.
  string regionDirectiveName = "";
  string regionDirectiveArgs = "";

  // Whether `FooClauseOps` implements `VerifyClause`, which every op with the clause then runs.
  bit hasVerifier = false;

  bit ignoreTraits = skipTraits;
  bit ignoreArgs = skipArguments;
  bit ignoreAsmFormat = skipAssemblyFormat;
  bit ignoreDesc = skipDescription;
  bit ignoreExtraDecl = skipExtraClassDeclaration;
}

// `own`, and then each trait of a clause that is not yet among them.
class OpenMP_TraitsWith<list<Trait> own, list<OpenMP_Clause> clauses> {
  list<Trait> result = !foldl(own, clauses, all, clause,
      !if(clause.ignoreTraits, all, !listconcat(all, !listremove(clause.traits, all))));
}

class OpenMP_Join<list<string> parts, string separator> {
  string result = !interleave(!filter(part, parts, !not(!empty(part))), separator);
}

// An op that inherits from its clauses, in their order. With `singleRegion` it has one region,
// `$region`. An op that sets a field itself builds on the `clauses...` field of the same meaning:
//
//   let arguments = !con((ins AnyType:$value), clausesArgs);
//
// An op of another dialect sets `opDialect` and `cppNamespace`.
class OpenMP_Op<string mnemonic, list<Trait> traits = [], list<OpenMP_Clause> clauses = [],
                bit singleRegion = false>
    : Op<OpenMP_Dialect, mnemonic, OpenMP_TraitsWith<traits, clauses>.result> {
  list<OpenMP_Clause> clauseList = clauses;

  // The clauses whose verifiers this op does not run, by bare name: `["Allocate"]`.
  list<string> uncheckedClauses = [];

  dag clausesArgs =
      !foldl((ins), clauses, all, clause, !if(clause.ignoreArgs, all, !con(all, clause.arguments)));
  string clausesDescription =
      OpenMP_Join<!foreach(c, clauses, !if(c.ignoreDesc, "", c.description)), "">.result;
  string clausesExtraClassDeclaration = OpenMP_Join<
      !foreach(c, clauses, !if(c.ignoreExtraDecl, "", c.extraClassDeclaration)), "\n">.result;

  defvar written = !filter(c, clauses, !not(c.ignoreAsmFormat));
  string clausesReqAssemblyFormat =
      OpenMP_Join<!foreach(c, written, c.reqAssemblyFormat), " ">.result;
  string clausesOptAssemblyFormat =
      OpenMP_Join<!foreach(c, written, c.optAssemblyFormat), " | ">.result;
  string clausesAssemblyFormat = OpenMP_Join<[
      clausesReqAssemblyFormat,
      !if(!empty(clausesOptAssemblyFormat), "", "oilist(" # clausesOptAssemblyFormat # ")")
  ], " ">.result;

  // `$region`, or the directive that reads it: `custom<PrivateReductionRegion>($region, ...)`.
  defvar regionName = OpenMP_Join<!foreach(c, written, c.regionDirectiveName), "">.result;
  defvar regionArgs = OpenMP_Join<!foreach(c, written, c.regionDirectiveArgs), ", ">.result;
  string clausesRegionFormat = !if(!empty(regionName), "$region",
                                   "custom<" # regionName # "Region>($region, " # regionArgs # ")");

  let arguments = clausesArgs;
  let regions = !if(singleRegion, (region AnyRegion:$region), (region));
  let description = clausesDescription;
  let extraClassDeclaration = clausesExtraClassDeclaration;

  // Where no clause has any text, the op has no format until it sets one.
  let assemblyFormat = !if(!empty(clausesAssemblyFormat # !if(singleRegion, regionName, "")), ?,
      clausesAssemblyFormat # !if(singleRegion, " " # clausesRegionFormat, "") # " attr-dict");
}

// An op that consumes loops or makes them.
class OpenMPTransform_Op<string mnemonic, list<Trait> traits = [], list<OpenMP_Clause> clauses = []>
    : OpenMP_Op<mnemonic, [DeclareOpInterfaceMethods<LoopTransformationInterface>] # traits,
                clauses>;

// A transformation written as `(%generatees) <- (%applyees)` and then its clauses.
class OpenMPTransformBase_Op<string mnemonic, list<Trait> traits = [],
                             list<OpenMP_Clause> clauses = []>
    : OpenMPTransform_Op<mnemonic, !listconcat(traits, [AttrSizedOperandSegments]), clauses> {
  let arguments = !con((ins Variadic<CanonicalLoopInfoType>:$generatees,
                            Variadic<CanonicalLoopInfoType>:$applyees), clausesArgs);
  let assemblyFormat =
      "custom<LoopTransformClis>($generatees, $applyees) " # clausesAssemblyFormat # " attr-dict";
}

def : DirectivesOf<OpenMP_Dialect, ["LoopTransformClis"]>;

#endif // OPGEN_OPENMP_BASE
