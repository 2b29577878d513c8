// FLAGS: --convert-scf-to-cf
// DIALECTS: dlti func llvm memref scf

// The slot is taken once, and the hint reaches the branch that goes back.
func.func @trips(%n: index) {
  %one = arith.constant 1 : index
  scf.parallel (%i) = (%one) to (%n) step (%one) {
    %slot = memref.alloca() : memref<index>
    memref.store %i, %slot[] : memref<index>
  } {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
  return
}
// BECOMES
func.func @trips(%n: index) {
  %one = arith.constant 1 : index
  %slot = memref.alloca() : memref<index>
  cf.br ^test(%one : index)
^test(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^end
^body:
  memref.store %i, %slot[] : memref<index>
  %next = arith.addi %i, %one : index
  cf.br ^test(%next : index) {loop_annotation = #llvm.loop_annotation<mustProgress = true>}
^end:
  return
}

// -----

// The next trip sees this one.
func.func @carried(%n: index, %first: memref<index>) {
  %one = arith.constant 1 : index
  %last = scf.for %i = %one to %n step %one iter_args(%before = %first) -> memref<index> {
    %slot = memref.alloca() : memref<index>
    scf.yield %slot : memref<index>
  }
  return
}
// BECOMES
func.func @carried(%n: index, %first: memref<index>) {
  %one = arith.constant 1 : index
  cf.br ^test(%one, %first : index, memref<index>)
^test(%i: index, %before: memref<index>):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^end(%before : memref<index>)
^body:
  %slot = memref.alloca() : memref<index>
  %next = arith.addi %i, %one : index
  cf.br ^test(%next, %slot : index, memref<index>)
^end(%last: memref<index>):
  return
}

// -----

// A slot whose size varies is freed after each trip.
func.func @varying(%n: index) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    %slot = memref.alloca(%i) : memref<?xindex>
    memref.store %i, %slot[%one] : memref<?xindex>
  }
  return
}
// BECOMES
func.func @varying(%n: index) {
  %one = arith.constant 1 : index
  cf.br ^test(%one : index)
^test(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^end
^body:
  %top = llvm.intr.stacksave : !llvm.ptr
  %slot = memref.alloca(%i) : memref<?xindex>
  memref.store %i, %slot[%one] : memref<?xindex>
  llvm.intr.stackrestore %top : !llvm.ptr
  %next = arith.addi %i, %one : index
  cf.br ^test(%next : index)
^end:
  return
}

// -----

// A callee may store the descriptor, so it stays.
func.func private @keep(memref<*xi8>)
func.func @descriptor(%n: index, %m: memref<1xi8>) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    %any = memref.cast %m : memref<1xi8> to memref<*xi8>
    func.call @keep(%any) : (memref<*xi8>) -> ()
  }
  return
}
// BECOMES
func.func private @keep(memref<*xi8>)
func.func @descriptor(%n: index, %m: memref<1xi8>) {
  %one = arith.constant 1 : index
  cf.br ^test(%one : index)
^test(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^end
^body:
  %any = memref.cast %m : memref<1xi8> to memref<*xi8>
  call @keep(%any) : (memref<*xi8>) -> ()
  %next = arith.addi %i, %one : index
  cf.br ^test(%next : index)
^end:
  return
}

// -----

// A scope makes room for branches, and its mark is in the stack's address space.
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.alloca_memory_space" = 5 : ui64>} {
  func.func @scope(%c: i1) {
    memref.alloca_scope {
      scf.if %c {
        %slot = memref.alloca() : memref<i8, 5>
      }
    }
    return
  }
}
// BECOMES
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.alloca_memory_space" = 5 : ui64>} {
  func.func @scope(%c: i1) {
    %top = llvm.intr.stacksave : !llvm.ptr<5>
    cf.cond_br %c, ^then, ^end
  ^then:
    %slot = memref.alloca() : memref<i8, 5>
    cf.br ^end
  ^end:
    llvm.intr.stackrestore %top : !llvm.ptr<5>
    return
  }
}

// -----

// A large slot is not held after its loop.
func.func @large(%n: index) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    %slot = memref.alloca() : memref<4096xindex>
    memref.store %i, %slot[%i] : memref<4096xindex>
  }
  return
}
// BECOMES
func.func @large(%n: index) {
  %one = arith.constant 1 : index
  cf.br ^test(%one : index)
^test(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^end
^body:
  %top = llvm.intr.stacksave : !llvm.ptr
  %slot = memref.alloca() : memref<4096xindex>
  memref.store %i, %slot[%i] : memref<4096xindex>
  llvm.intr.stackrestore %top : !llvm.ptr
  %next = arith.addi %i, %one : index
  cf.br ^test(%next : index)
^end:
  return
}
