// FLAGS: --sccp
// DIALECTS: arith dlti func scf

// With 32 bits the index is 1.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @f() -> i1 {
    %wrapped = arith.constant 4294967297 : index
    %yes = arith.constant true
    %no = arith.constant false
    %taken = scf.index_switch %wrapped -> i1
    case 1 { scf.yield %yes : i1 }
    default { scf.yield %no : i1 }
    return %taken : i1
  }
}
// BECOMES
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @f() -> i1 {
    %wrapped = arith.constant 4294967297 : index
    %yes = arith.constant true
    %no = arith.constant false
    return %yes : i1
  }
}
