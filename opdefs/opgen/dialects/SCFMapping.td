// The attributes that assign the dimensions of an `scf.forall` to processors.

#ifndef OPGEN_SCF_MAPPING
#define OPGEN_SCF_MAPPING

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::scf" in {
  def DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface"> {
    let description = "Marks an attribute that assigns a dimension of a loop to processors.";
  }
  def DeviceMaskingAttrInterface : AttrInterface<"DeviceMaskingAttrInterface"> {
    let description = "Marks an attribute that says which of those processors take part.";
  }
}

def DeviceMappingArrayAttr
    : TypedArrayAttrBase<AnyAttrOf<[DeviceMappingAttrInterface, DeviceMaskingAttrInterface]>,
                         "Device Mapping array attribute">;

#endif // OPGEN_SCF_MAPPING
