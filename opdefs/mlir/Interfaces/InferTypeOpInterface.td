// Ops whose result types follow from their operands, attributes and regions.

#ifndef OPGEN_INFER_TYPE_OP_INTERFACE
#define OPGEN_INFER_TYPE_OP_INTERFACE

include "mlir/IR/OpBase.td"

def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;

let description = "An op that computes its result types, for its builder, parser and verifier." in
def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">, _Verified<withRegions = true>,
    _Core<["inferReturnTypes"], ["refineReturnTypes", "isCompatibleReturnTypes"]>;

let description = "An op that computes what it can of its results' shapes and element types." in
def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface">,
    _Core<[], ["inferReturnTypeComponents", "reifyReturnTypeShapes"]>;

let description = "An op that can build IR for the sizes of its results." in
def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface">,
    _Core<[], ["reifyResultShapes", "reifyShapeOfResult", "reifyDimOfResult"]>;

// The rest differ in which C++ signature the author implements. In Rust there is one hook.

class InferTypeOpAdaptorBase<code additionalDecls = "">
    : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>,
                 NativeOpTrait<"InferTypeOpAdaptor", [], additionalDecls>]>;

def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase<
    "static bool isCompatibleReturnTypes(::mlir::TypeRange, ::mlir::TypeRange);">;

class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>,
                 NativeOpTrait<"InferShapedTypeOpAdaptor">]>;

class _InfersTensors<Trait shapes>
    : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>, shapes,
                 NativeOpTrait<"InferTensorType">]>;
class InferTensorTypeBase<list<string> overridenMethods = []>
    : _InfersTensors<DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
    : _InfersTensors<InferShapedTypeOpAdaptorBase<overridenMethods>>;

// InferTensorType, InferTensorTypeWithReify and so on.
foreach suffix = ["", "WithReify"] in {
  defvar overridden = !listconcat(["inferReturnTypeComponents"],
                                  !if(!empty(suffix), []<string>, ["reifyReturnTypeShapes"]));
  def "InferShapedTypeOpAdaptor" # suffix : InferShapedTypeOpAdaptorBase<overridden>;
  def "InferTensorType" # suffix : InferTensorTypeBase<overridden>;
  def "InferTensorTypeAdaptor" # suffix : InferTensorTypeAdaptorBase<overridden>;
}

#endif // OPGEN_INFER_TYPE_OP_INTERFACE
