// An op, a type or an attribute for each of MLIR's interfaces that the runtime has no trait for.
// None needs a hook.

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/BuiltinTypes.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

defvar earlier = !instances<Interface>();

include "mlir/Bytecode/BytecodeOpInterface.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Dialect/Bufferization/IR/AllocationOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferDeallocationOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferViewFlowOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.td"
include "mlir/Dialect/OpenACCMPCommon/Interfaces/AtomicInterfaces.td"
include "mlir/Dialect/OpenACCMPCommon/Interfaces/OpenACCMPOpsInterfaces.td"
include "mlir/IR/TensorEncoding.td"
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/DerivedAttributeOpInterface.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferStridedMetadataInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/RuntimeVerifiableOpInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SubsetOpInterface.td"
include "mlir/Interfaces/TilingInterface.td"
include "mlir/Interfaces/ValueBoundsOpInterface.td"
include "mlir/Interfaces/VectorInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Markers_Dialect : Dialect {
  let name = "markers";
  let cppNamespace = "::markers";
  let useDefaultAttributePrinterParser = true;
  let useDefaultTypePrinterParser = true;
}

foreach interface = !listremove(!instances<Interface>(), earlier) in {
  defvar name = "With" # interface.cppInterfaceName;
  if !isa<OpInterface>(interface) then
    def name # "Op" : Op<Markers_Dialect, !tolower(name), [
        IsolatedFromAbove, DeclareOpInterfaceMethods<!cast<OpInterface>(interface)>]>;
  else if !isa<TypeInterface>(interface) then
    let mnemonic = !tolower(name) in
    def name # "Type" : TypeDef<Markers_Dialect, name, [
        DeclareTypeInterfaceMethods<!cast<TypeInterface>(interface)>]>;
  else
    let mnemonic = !tolower(name) in
    def name # "Attr" : AttrDef<Markers_Dialect, name, [
        DeclareAttrInterfaceMethods<!cast<AttrInterface>(interface)>]>;
}
