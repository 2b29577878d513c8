// DIALECTS: memref

// NOT-MLIR: it leaves the encoding out.
// PRINTS: initial_value = dense<1> : tensor<2xi32, "e">
"memref.global"() <{sym_name = "g", type = memref<2xi32>, initial_value = dense<1> : tensor<2xi32, "e">}> : () -> ()
