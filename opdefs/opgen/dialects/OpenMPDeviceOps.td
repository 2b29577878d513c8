// The ops of the `omp` dialect that run code on a device, and move data to and from it.

#ifndef OPGEN_OPENMP_DEVICE_OPS
#define OPGEN_OPENMP_DEVICE_OPS

include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/OpenMPClauses.td"

def TargetOp : OpenMP_Op<"target", [
    AttrSizedOperandSegments, BlockArgOpenMPOpInterface, IsolatedFromAbove,
    OutlineableOpenMPOpInterface
  ], [
    OpenMP_AllocateClause, OpenMP_BareClause, OpenMP_DependClause, OpenMP_DeviceClause,
    OpenMP_HasDeviceAddrClause, OpenMP_HostEvalClause, OpenMP_IfClause, OpenMP_InReductionClause,
    OpenMP_IsDevicePtrClause, OpenMP_MapClauseSkip<assemblyFormat = true>, OpenMP_NowaitClause,
    OpenMP_PrivateClause, OpenMP_ThreadLimitClause
  ], singleRegion = true> {
  let summary = "Runs its region on a device";
  let description = [{
    The region sees nothing of the host but its own arguments, so here `map_entries` names its
    variables too. `private_maps` has, for each private variable, the index of the map entry that
    carries its original, or -1.

    ```mlir
    omp.target map_entries(%map -> %x : memref<i32>) {
      omp.terminator
    }
    ```
  }] # clausesDescription;
  let arguments = !con(clausesArgs, (ins OptionalAttr<DenseI64ArrayAttr>:$private_maps));
  let assemblyFormat = clausesAssemblyFormat # " custom<TargetOpRegion>(" # !interleave([
      "$region",
      OpenMP_HasDeviceAddrClause.regionDirectiveArgs,
      OpenMP_HostEvalClause.regionDirectiveArgs,
      OpenMP_InReductionClause.regionDirectiveArgs,
      "$map_vars, type($map_vars)",
      OpenMP_PrivateClause.regionDirectiveArgs,
      "$private_maps"
  ], ", ") # ") attr-dict";
  let uncheckedClauses = ["Allocate", "InReduction"];
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

//--- Moving data ----------------------------------------------------------------------------------

def TargetDataOp : OpenMP_Op<"target_data", [AttrSizedOperandSegments], [
    OpenMP_DeviceClause, OpenMP_IfClause, OpenMP_MapClause, OpenMP_UseDeviceAddrClause,
    OpenMP_UseDevicePtrClause
  ], singleRegion = true> {
  let summary = "Keeps data on a device while its region runs on the host";
  let hasVerifier = true;
}

class OpenMP_DataMotionOp<string mnemonic> : OpenMP_Op<mnemonic, [AttrSizedOperandSegments], [
    OpenMP_DependClause, OpenMP_DeviceClause, OpenMP_IfClause, OpenMP_MapClause,
    OpenMP_NowaitClause]> {
  let hasVerifier = true;
}

def TargetEnterDataOp : OpenMP_DataMotionOp<"target_enter_data"> {
  let summary = "Puts data on a device";
}

def TargetExitDataOp : OpenMP_DataMotionOp<"target_exit_data"> {
  let summary = "Takes data off a device";
}

def TargetUpdateOp : OpenMP_DataMotionOp<"target_update"> {
  let summary = "Copies data that is mapped already, either to the device or from it";
}

//--- Describing data ------------------------------------------------------------------------------

def MapInfoOp : OpenMP_Op<"map.info", [AttrSizedOperandSegments]> {
  let summary = "One entry of a `map` clause";
  let description = [{
    `var_ptr` is the address of a `var_type`, and `map_clauses` says which way it moves.

    - `var_ptr_ptr`: where the pointer to the data is kept, if `var_ptr` is a descriptor.
    - `mapper`: the `omp.declare_mapper` that maps the variable.
    - `members`: the entries for parts of the variable, and the path of field indices to each.
      `partial_map` says that only those parts are mapped.
    - `bounds`: the array section, from the first dimension.
    - `name`: what the source calls the variable.

    ```mlir
    %map = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(always, tofrom) capture(ByRef)
        -> memref<i32> {name = "x"}
    ```
  }];
  let arguments = (ins OpenMP_PointerLikeType:$var_ptr,
                       TypeAttr:$var_type,
                       ClauseMapFlagsAttr:$map_type,
                       VariableCaptureKindAttr:$map_capture_type,
                       Optional<OpenMP_PointerLikeType>:$var_ptr_ptr,
                       Variadic<OpenMP_PointerLikeType>:$members,
                       OptionalAttr<IndexListArrayAttr>:$members_index,
                       Variadic<OpenMP_MapBoundsType>:$bounds,
                       OptionalAttr<FlatSymbolRefAttr>:$mapper_id,
                       OptionalAttr<StrAttr>:$name,
                       DefaultValuedAttr<BoolAttr, "false">:$partial_map);
  let results = (outs OpenMP_PointerLikeType:$omp_ptr);
  let assemblyFormat = [{
    `var_ptr` `(` $var_ptr `:` type($var_ptr) `,` $var_type `)`
    `map_clauses` `(` custom<MapClause>($map_type) `)`
    `capture` `(` custom<CaptureType>($map_capture_type) `)`
    oilist(`var_ptr_ptr` `(` $var_ptr_ptr `:` type($var_ptr_ptr) `)`
         | `mapper` `(` $mapper_id `)`
         | `members` `(` $members `:` custom<MembersIndex>($members_index) `:` type($members) `)`
         | `bounds` `(` $bounds `)`)
    `->` type($omp_ptr) attr-dict
  }];
  let hasVerifier = true;
}

def MapBoundsOp : OpenMP_Op<"map.bounds", [AttrSizedOperandSegments, NoMemoryEffect]> {
  let summary = "One dimension of an array section";
  let description = [{
    The bounds count from 0 and are inclusive; `start_idx` is the index that the source gives the
    first element. There must be an upper bound or an extent. The stride counts elements unless
    `stride_in_bytes` is set.
  }];
  let arguments = (ins Optional<IntLikeType>:$lower_bound,
                       Optional<IntLikeType>:$upper_bound,
                       Optional<IntLikeType>:$extent,
                       Optional<IntLikeType>:$stride,
                       DefaultValuedAttr<BoolAttr, "false">:$stride_in_bytes,
                       Optional<IntLikeType>:$start_idx);
  let results = (outs OpenMP_MapBoundsType:$result);
  let assemblyFormat = "oilist(" # !interleave(
      !foreach(x, ["lower_bound", "upper_bound", "extent", "stride", "start_idx"],
               "`" # x # "` `(` $" # x # " `:` type($" # x # ") `)`"), " | ") # ") attr-dict";
  let hasVerifier = true;
}

def DeclareMapperOp : OpenMP_Op<"declare_mapper", [IsolatedFromAbove, SingleBlock, Symbol]> {
  let summary = "Says how to map the variables of one type";
  let description = [{
    The body is given a variable's address, and ends in an `omp.declare_mapper.info`.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$sym_name `:` $type $body attr-dict";
  let hasRegionVerifier = true;
}

def DeclareMapperInfoOp : OpenMP_Op<"declare_mapper.info",
    [HasParent<"DeclareMapperOp">, Terminator], [OpenMP_MapClause]> {
  let summary = "Ends an `omp.declare_mapper` with the entries that it maps";
  let uncheckedClauses = ["Map"];
  let hasVerifier = true;
}

//--- Device memory --------------------------------------------------------------------------------

def TargetAllocMemOp : OpenMP_Op<"target_allocmem", [
    MemoryEffects<[MemAlloc<DefaultResource>]>, AttrSizedOperandSegments]> {
  let summary = "Allocates an `in_type` on a device, and gives its address as an integer";
  let description = [{
    The type's length parameters follow it in parentheses, and then come its unknown extents.

    ```mlir
    %text = omp.target_allocmem %device : i32, !fir.array<?x!fir.char<1,?>>(%length : index), %lines
    ```
  }];
  let arguments = (ins AnyInteger:$device,
                       TypeAttr:$in_type,
                       OptionalAttr<StrAttr>:$uniq_name,
                       OptionalAttr<StrAttr>:$bindc_name,
                       Variadic<IntLikeType>:$typeparams,
                       Variadic<IntLikeType>:$shape);
  let results = (outs I64);
  let hasCustomAssemblyFormat = true;
}

def TargetFreeMemOp : OpenMP_Op<"target_freemem", [MemoryEffects<[MemFree]>]> {
  let summary = "Frees what `omp.target_allocmem` allocated";
  let arguments = (ins Arg<AnyInteger, "the device's number", [MemFree]>:$device,
                       Arg<I64, "the address", [MemFree]>:$heapref);
  let assemblyFormat =
      "$device `,` $heapref attr-dict `:` type($device) `,` qualified(type($heapref))";
}

#endif // OPGEN_OPENMP_DEVICE_OPS
