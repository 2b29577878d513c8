// The kinds of location, for use as constraints and parameters. The runtime implements them by
// hand. Their summaries are the words of MLIR's diagnostics.

#ifndef OPGEN_BUILTIN_LOCATION_ATTRIBUTES
#define OPGEN_BUILTIN_LOCATION_ATTRIBUTES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinDialect.td"

class Builtin_LocationAttr<string name, list<Trait> traits = []>
    : LocationAttrDef<Builtin_Dialect, name, traits> {
  let cppClassName = name;
}

let attrName = "builtin.unknown_loc" in
def UnknownLoc : Builtin_LocationAttr<"UnknownLoc">, _Holds<"An unspecified source location">;

let attrName = "builtin.file_line_range" in
def FileLineColRange : Builtin_LocationAttr<"FileLineColRange">,
    _Holds<"A file:line:column source location range",
           (ins "StringAttr":$filename, "unsigned":$start_line, "unsigned":$start_column,
                "unsigned":$end_line, "unsigned":$end_column)>;

let attrName = "builtin.name_loc" in
def NameLoc : Builtin_LocationAttr<"NameLoc">,
    _Holds<"A named source location", (ins "StringAttr":$name, "Location":$childLoc)>;

let attrName = "builtin.call_site_loc" in
def CallSiteLoc : Builtin_LocationAttr<"CallSiteLoc">,
    _Holds<"A callsite source location", (ins "Location":$callee, "Location":$caller)>;

let attrName = "builtin.fused_loc" in
def FusedLoc : Builtin_LocationAttr<"FusedLoc">,
    _Holds<"A tuple of other source locations",
           (ins ArrayRefParameter<"Location">:$locations, "Attribute":$metadata)>;

let attrName = "builtin.opaque_loc" in
def OpaqueLoc : Builtin_LocationAttr<"OpaqueLoc">,
    _Holds<"An opaque source location",
           (ins "uintptr_t":$underlyingLocation, "TypeID":$underlyingTypeID,
                "Location":$fallbackLocation)>;

#endif // OPGEN_BUILTIN_LOCATION_ATTRIBUTES
