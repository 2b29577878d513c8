// DIALECTS: func scf tensor

func.func @f(%part: tensor<1xi8>, %whole: tensor<4xi8>) {
  %filled = scf.forall (%i) in (4) shared_outs(%out = %whole) -> tensor<4xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return
}

// -----

func.func @f(%part: tensor<1xi8>, %whole: tensor<4xi8>) {
  %filled = scf.forall (%i) in (4) shared_outs(%out = %whole) -> tensor<4xi8> {
    scf.forall.in_parallel {
      // expected-error @below {{may only insert into an output block argument}}
      tensor.parallel_insert_slice %part into %whole[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>
    }
  }
  return
}
