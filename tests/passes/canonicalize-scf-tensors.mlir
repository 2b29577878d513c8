// FLAGS: --canonicalize
// DIALECTS: scf func tensor

// The body may give a tensor of another size, so the loop cannot carry the exact type.
func.func @grows(%t: tensor<4xi8>, %n: index, %m: index) -> tensor<?xi8> {
  %start = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r = scf.for %i = %n to %m step %n iter_args(%a = %start) -> tensor<?xi8> {
    %longer = "x.append"(%a) : (tensor<?xi8>) -> tensor<?xi8>
    scf.yield %longer : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}

// -----

func.func @threads(%t: tensor<4xi8>, %unused: tensor<4xi8>, %part: tensor<1xi8>) -> tensor<?xi8> {
  %start = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %start, %b = %unused) -> (tensor<?xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[2] [1] [1] : tensor<1xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %part into %b[3] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return %r#0 : tensor<?xi8>
}
// BECOMES
func.func @threads(%t: tensor<4xi8>, %unused: tensor<4xi8>, %part: tensor<1xi8>) -> tensor<?xi8> {
  %filled = tensor.insert_slice %part into %t[2] [1] [1] : tensor<1xi8> into tensor<4xi8>
  %r = tensor.cast %filled : tensor<4xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
