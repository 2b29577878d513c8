// The kinds of trait that ops, types and attributes share.

#ifndef OPGEN_TRAITS
#define OPGEN_TRAITS

include "mlir/IR/Constraints.td"

class Trait;

// Several traits under one name.
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }

// A trait that is known by its name. `entityType` is "Op", "Type" or "Attribute".
class NativeTrait<string name, string entityType, code extraClassDeclaration = "",
                  code extraClassDefinition = ""> : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}

class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">::Impl", entityType>;

// A trait that steers the generator and leaves no mark at run time.
class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = "::mlir::" # entityType # "Trait::" # prop;
}

// A trait that is a check. Its diagnostic is "failed to verify that " and the summary.
class PredTrait<string descr, Pred pred> : Trait {
  string summary = descr;
  Pred predicate = pred;
}

#endif // OPGEN_TRAITS
