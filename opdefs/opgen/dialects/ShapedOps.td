// What the ops of `memref` and `tensor` have in common.

#ifndef OPGEN_SHAPED_OPS
#define OPGEN_SHAPED_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

defvar Shaped_NamesResults = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

defvar Shaped_CastTraits = [Pure, DeclareOpInterfaceMethods<CastOpInterface>];
defvar Shaped_CastFormat = "$source attr-dict `:` type($source) `to` type($dest)";

// Asking for a dimension that does not exist is undefined behaviour.
defvar Shaped_DimTraits =
    [Shaped_NamesResults, NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>];
defvar Shaped_DimFormat = "attr-dict $source `,` $index `:` type($source)";

// A list such as `[4, %n]`, which is stored in `$name` and `$static_name`.
class Shaped_List<string name> {
  string format = " custom<DynamicIndexList>($" # name # ", $static_" # name # ") ";
}

defvar Shaped_Slice = (ins
    Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
    DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
    DenseI64ArrayAttr:$static_strides);
defvar Shaped_SliceFormat = " ``" # Shaped_List<"offsets">.format # Shaped_List<"sizes">.format
                            # Shaped_List<"strides">.format # "attr-dict `:` ";

defvar Shaped_Groups = (ins IndexListArrayAttr:$reassociation);
defvar Shaped_CollapseFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";

defvar Shaped_OutputShape =
    (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape);
defvar Shaped_ExpandFormat = "$src $reassociation `output_shape`" # Shaped_List<"output_shape">.format
                             # "attr-dict `:` type($src) `into` type($result)";

defvar Shaped_ReshapeFormat =
    "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";

#endif // OPGEN_SHAPED_OPS
