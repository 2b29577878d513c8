include "Delay.td"

class Case<list<OpenMP_Clause> clauses> : OpenMP_Op<!tolower(NAME), clauses = clauses> {
  let description = "An op." # clausesDescription;
}
defvar NoArguments = OpenMP_DelayClauseSkip<arguments = true, assemblyFormat = true>;

def Whole : Case<[OpenMP_DelayClause]>;
def OwnArgument : Case<[OpenMP_DelayClause]> {
  let arguments = !con(clausesArgs, (ins OptionalAttr<I32Attr>:$own));
}
def Twice : Case<[OpenMP_DelayClause, OpenMP_DelayClause]>;
//~ 5: error[duplicate-clause]: `Twice` lists the clause `Delay` twice
def TraitsSkipped : Case<[OpenMP_DelayClauseSkip<traits = true>]> { let traits = []; }
def Unchecked : Case<[OpenMP_DelayClause]> { let uncheckedClauses = ["Dealy"]; }
//~ 71: error[unknown-name]: `Unchecked` has no clause called `Dealy`

// An op that skips a clause's arguments may declare them itself.
def Redeclared : Case<[NoArguments]> { let arguments = (ins I64:$delay); }
def OtherKind : Case<[NoArguments]> { let arguments = (ins I32Attr:$delay); }
//~ 5: warning[unreachable-argument]: no ClauseOps field reaches `$delay`: the field of `DelayClauseOps` is of another kind
def Renamed : Case<[NoArguments]> { let arguments = (ins I32:$wait); }
//~ 63: warning[unreachable-argument]: no ClauseOps field reaches `$wait`: `DelayClauseOps` calls it `delay`

def OpenMP_PauseClause : OpenMP_DelayClauseSkip<>;
//~ 5: warning[duplicate-definition]: `OpenMP_DelayClause` and `OpenMP_PauseClause` both define `DelayClauseOps`
