// The little of ODS that the checks of formats, C++ and rules name. Evaluating the whole prelude would be most of a run.

include "mlir/IR/DialectBase.td"
include "mlir/IR/Traits.td"

class Type<Pred p, string type = "::mlir::Type"> : TypeConstraint<p, "a type", type> { string builderCall = ""; }
class Optional<Type t> : TypeConstraint<t.predicate, t.summary, t.cppType> { Type baseType = t; }
class Variadic<Type t> : TypeConstraint<t.predicate, t.summary, t.cppType> { Type baseType = t; }
def AnyType : Type<CPred<"true">>;
class Built<Pred p, string call> : Type<p> { let builderCall = call; }
def I64 : Built<CPred<"$_self.isSignlessInteger(64)">, "$_builder.getIntegerType(64)">;

class Attr<Pred p, string storage = "::mlir::Attribute", string value = storage> : AttrConstraint<p, "an attribute"> {
  string storageType = storage;
  string returnType = value;
  string constBuilderCall;
  string defaultValue;
  Type valueType;
  bit isOptional = false;
}
class IntAttr<string default = ""> : Attr<_Is<"IntegerAttr">, "::mlir::IntegerAttr", "uint64_t"> {
  let constBuilderCall = "$_builder.getIntegerAttr($_builder.getIntegerType(64), $0)";
  let defaultValue = default;
  let valueType = I64;
}
let isOptional = true in {
  def OptionalStrAttr : Attr<_Is<"StringAttr">, "::mlir::StringAttr", "::llvm::StringRef">;
  def UnitAttr : Attr<_Is<"UnitAttr">, "::mlir::UnitAttr", "bool"> {
    let constBuilderCall = "(($0) ? $_builder.getUnitAttr() : nullptr)";
    let defaultValue = "false";
  }
}

class Property<string storage, string default = ""> : PropConstraint<TruePred, storage, storage> {
  string storageType = storage;
  string defaultValue = default;
  string optionalParser = "parse";
}
def I64Prop : Property<"int64_t">;
def UnitProp : Property<"bool", "false">;

def region;
def successor;
class Region<Pred p = CPred<"true">> : RegionConstraint<p, "a region">;
class VariadicRegion : Region;
class Successor : SuccessorConstraint<?, "a successor">;

def SameVariadicOperandSize : GenInternalTrait<"SameVariadicOperandSize", "Op">;
class TypesMatchWith<string from, string to, string transform>
    : PredTrait<"the types match", CPred<"std::equal_to<>()(" # !subst("$_self", "$" # from # ".getType()", transform)
                                         # ", $" # to # ".getType())">> {
  string lhs = from;
  string rhs = to;
  string transformer = transform;
}

def D : Dialect { let name = "d"; let cppNamespace = "::d"; }

class Op<list<Trait> props, string format> {
  Dialect opDialect = D;
  string opName = "o";
  string cppNamespace = "::d";
  list<Trait> traits = props;
  string assemblyFormat = format;
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
}

class AttrOrTypeParameter<string type, string default = ""> {
  string cppType = type;
  string defaultValue = default;
}
class AttrOrTypeDef<string name, dag members, string format> {
  Dialect dialect = D;
  string mnemonic = name;
  string typeName = "d." # name;
  string cppClassName = name # "Type";
  dag parameters = members;
  string assemblyFormat = format;
}
class TypeDef<string name, dag members, string format>
    : Type<CPred<"::llvm::isa<::d::" # name # "Type>($_self)">, "::d::" # name # "Type">,
      AttrOrTypeDef<name, members, format>;
def T : TypeDef<"T", (ins "int":$n), "`<` $n `>`">;
