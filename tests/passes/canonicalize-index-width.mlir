// FLAGS: --canonicalize
// DIALECTS: arith dlti func index scf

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

// -----

// With 32 bits the loop runs once, and the switch takes its case.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func private @work(index)
  func.func @f(%x: index) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %wrapped = arith.constant -4294967295 : index
    scf.for %i = %zero to %wrapped step %one {
      func.call @work(%x) : (index) -> ()
    }
    scf.index_switch %wrapped
    case 1 {
      func.call @work(%x) : (index) -> ()
      scf.yield
    }
    default {}
    return
  }
}
// BECOMES
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func private @work(index)
  func.func @f(%x: index) {
    call @work(%x) : (index) -> ()
    call @work(%x) : (index) -> ()
    return
  }
}

// -----

// With 16 bits the first is negative.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16 : i32>} {
  func.func @f() -> (index, i1, i32) {
    %a = index.constant 40000
    %b = index.constant 7
    %quotient = index.divs %a, %b
    %is_less = index.cmp slt(%a, %b)
    %wide = index.casts %a : index to i32
    return %quotient, %is_less, %wide : index, i1, i32
  }
}
