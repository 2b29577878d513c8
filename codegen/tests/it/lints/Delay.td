// An OpenMP clause with every field.

include "opgen/dialects/OpenMPBase.td"

class OpenMP_DelayClauseSkip<bit traits = false, bit arguments = false, bit assemblyFormat = false,
                             bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let traits = [AutomaticAllocationScope];
  let arguments = (ins I32:$delay);
  let reqAssemblyFormat = "`delay` `(` $delay `)`";
  let description = "It starts after `delay` cycles.";
  let extraClassDeclaration = "bool isDelayed();";
}

def OpenMP_DelayClause : OpenMP_DelayClauseSkip<>;
