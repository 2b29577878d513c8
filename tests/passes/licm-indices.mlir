// FLAGS: --loop-invariant-code-motion
// DIALECTS: affine func math tensor

// The loop may not run, so what can divide by zero or read out of bounds stays in it.
func.func @f(%n: index, %t: tensor<4xi8>, %x: i8) {
  %three = arith.constant 3 : index
  affine.for %i = 0 to %n {
    %half = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%n]
    %share = affine.apply affine_map<()[n] -> (8 floordiv n)>()[%n]
    %fixed:2 = affine.delinearize_index %n into (%n, 2) : index, index
    %split:2 = affine.delinearize_index %three into (%n) : index, index
    %last = tensor.extract %t[%three] : tensor<4xi8>
    %any = tensor.extract %t[%n] : tensor<4xi8>
    %power = math.ipowi %x, %x : i8
    "demo.effect"() : () -> ()
  }
  return
}
// BECOMES
func.func @f(%arg0: index, %arg1: tensor<4xi8>, %arg2: i8) {
  %c3 = arith.constant 3 : index
  %0 = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%arg0]
  %1:2 = affine.delinearize_index %arg0 into (%arg0, 2) : index, index
  %extracted = tensor.extract %arg1[%c3] : tensor<4xi8>
  affine.for %arg3 = 0 to %arg0 {
    %2 = affine.apply affine_map<()[s0] -> (8 floordiv s0)>()[%arg0]
    %3:2 = affine.delinearize_index %c3 into (%arg0) : index, index
    %extracted_0 = tensor.extract %arg1[%arg0] : tensor<4xi8>
    %4 = math.ipowi %arg2, %arg2 : i8
    "demo.effect"() : () -> ()
  }
  return
}

// -----

// Where the loop does not run, the memref need have neither the rank nor the alignment.
func.func @promises(%n: index, %any: memref<*xf32>, %m: memref<?xf32>) {
  affine.for %i = 0 to %n {
    %ranked = memref.cast %any : memref<*xf32> to memref<?x?xf32>
    %aligned = memref.assume_alignment %m, 64 : memref<?xf32>
    "test.use"(%ranked, %aligned) : (memref<?x?xf32>, memref<?xf32>) -> ()
  }
  return
}

// -----

func.func @insertions(%n: index, %x: f32, %part: tensor<2xf32>, %t: tensor<4xf32>) {
  affine.for %i = 0 to %n {
    %a = tensor.insert %x into %t[%n] : tensor<4xf32>
    %b = tensor.insert_slice %part into %t[%n] [2] [1] : tensor<2xf32> into tensor<4xf32>
    %c = tensor.insert_slice %part into %t[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  }
  return
}
// BECOMES
func.func @insertions(%n: index, %x: f32, %part: tensor<2xf32>, %t: tensor<4xf32>) {
  %c = tensor.insert_slice %part into %t[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  affine.for %i = 0 to %n {
    %a = tensor.insert %x into %t[%n] : tensor<4xf32>
    %b = tensor.insert_slice %part into %t[%n] [2] [1] : tensor<2xf32> into tensor<4xf32>
  }
  return
}
