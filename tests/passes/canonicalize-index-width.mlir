// FLAGS: --canonicalize
// DIALECTS: arith dlti func

// With 32 bits these are 15, and not %x.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @f(%x: i64) -> (index, i64) {
    %all = arith.constant -1 : index
    %k = arith.constant 28 : index
    %top = arith.shrui %all, %k : index
    %there = arith.index_cast %x : i64 to index
    %back = arith.index_cast %there : index to i64
    return %top, %back : index, i64
  }
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @f() -> index {
    %k = arith.constant 28 : index
    %sum = arith.addi %k, %k : index
    return %sum : index
  }
}
// BECOMES
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @f() -> index {
    %sum = arith.constant 56 : index
    return %sum : index
  }
}

// -----

// The sum of the constants would wrap.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @f(%x: index) -> index {
    %k = arith.constant 2000000000 : index
    %once = arith.addi %x, %k overflow<nsw> : index
    %twice = arith.addi %once, %k overflow<nsw> : index
    return %twice : index
  }
}
