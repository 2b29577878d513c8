// Ops of another dialect that are put together from the bundled OpenMP clauses, and one of its own.

include "opgen/dialects/OpenMPClauses.td"

def Crew_Dialect : Dialect {
  let name = "crew";
  let cppNamespace = "::crew";
}

class Crew_Op<string mnemonic, list<Trait> traits, list<OpenMP_Clause> clauses>
    : OpenMP_Op<mnemonic, traits, clauses, singleRegion = true> {
  let opDialect = Crew_Dialect;
  let cppNamespace = "::crew";
}

class OpenMP_ShiftClauseSkip<bit traits = false, bit arguments = false, bit assemblyFormat = false,
                             bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let arguments = (ins OptionalAttr<I64Attr>:$hours);
  let optAssemblyFormat = "`shift` `(` $hours `)`";
  let hasVerifier = true;
}
def OpenMP_ShiftClause : OpenMP_ShiftClauseSkip<>;

// `omp.parallel` has the same region clauses, so their directive comes with them.
def Crew_GangOp : Crew_Op<"gang", [AttrSizedOperandSegments], [
  OpenMP_AllocateClause, OpenMP_HintClause, OpenMP_IfClause, OpenMP_PrivateClause, OpenMP_ProcBindClause,
  OpenMP_ReductionClause, OpenMP_ShiftClause
]>;

// No bundled op has `reduction` alone.
def Crew_TallyOp : Crew_Op<"tally", [], [OpenMP_NowaitClause, OpenMP_ReductionClause]>;
