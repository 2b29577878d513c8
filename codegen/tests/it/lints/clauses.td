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
def TraitsSkipped : Case<[OpenMP_DelayClauseSkip<traits = true>]> { let traits = []; }
def Unchecked : Case<[OpenMP_DelayClause]> { let uncheckedClauses = ["Dealy"]; }

// An op that skips a clause's arguments may declare them itself.
def Redeclared : Case<[NoArguments]> { let arguments = (ins I64:$delay); }
def OtherKind : Case<[NoArguments]> { let arguments = (ins I32Attr:$delay); }
def Renamed : Case<[NoArguments]> { let arguments = (ins I32:$wait); }

def OpenMP_PauseClause : OpenMP_DelayClauseSkip<>;
