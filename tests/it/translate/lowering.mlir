// Flags and attributes go along.
// PRINTS: llvm.add %arg0, %arg0 overflow<nsw> {test.note}
// PRINTS: llvm.sdiv exact
// PRINTS: llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan>}
// PRINTS: llvm.fcmp "olt" %arg1, %arg1 {fastmathFlags = #llvm.fastmath<ninf>}
func.func @flags(%i: i32, %x: f32) {
  %0 = arith.addi %i, %i overflow<nsw> {test.note} : i32
  %1 = arith.divsi %i, %i exact : i32
  %2 = arith.mulf %x, %x fastmath<nnan> : f32
  %3 = arith.cmpf olt, %x, %x fastmath<ninf> : f32
  return
}

// -----

// A vector of two dimensions is an array of rows.
// PRINTS: llvm.func @rows(%arg0: !llvm.array<2 x vector<3xi64>>) -> !llvm.array<2 x vector<3xi8>>
// PRINTS: llvm.trunc %1 : vector<3xi64> to vector<3xi8>
// PRINTS: llvm.extractvalue %arg0[1]
func.func @rows(%v: vector<2x3xindex>) -> vector<2x3xi8> {
  %0 = arith.index_cast %v : vector<2x3xindex> to vector<2x3xi8>
  return %0 : vector<2x3xi8>
}

// -----

// The data layout gives the width of an index.
// PRINTS: llvm.func @width(%arg0: i32) -> i32
// PRINTS: llvm.mlir.constant(32 : i32)
// PRINTS: llvm.cond_br %1 weights([9, 1]), ^bb1(%arg0 : i32), ^bb1(%0 : i32)
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @width(%n: index) -> index {
    %bits = index.sizeof
    %less = index.cmp ult(%n, %bits)
    cf.cond_br %less weights([9, 1]), ^done(%n : index), ^done(%bits : index)
  ^done(%least: index):
    return %least : index
  }
}

// -----

// A small float is moved as an integer, but not computed with.
// PRINTS: llvm.select %arg0, %arg1, %arg1 : i1, i8
// PRINTS: arith.addf
func.func @small(%c: i1, %x: f8E5M2) {
  %0 = arith.select %c, %x, %x : f8E5M2
  %1 = arith.addf %x, %x : f8E5M2
  return
}

// -----

// A function stays if LLVM lacks one of its types.
// PRINTS: func.func @stays
// PRINTS: return %arg0 : tensor<2xf32>
func.func @stays(%t: tensor<2xf32>) -> tensor<2xf32> {
  return %t : tensor<2xf32>
}

// -----

// A memref is passed in pieces, and to C through a pointer.
// PRINTS: llvm.func @defined(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i8 {llvm.signext}) -> !llvm.struct<(ptr, ptr, i64)>
// PRINTS: llvm.func @_mlir_ciface_defined(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i8 {llvm.signext})
// PRINTS: llvm.func private @declared(%arg0: i64, %arg1: !llvm.ptr) -> i32
// PRINTS: llvm.func @_mlir_ciface_declared(!llvm.ptr) -> i32
func.func @defined(%m: memref<f32> {llvm.align = 64}, %b: i8 {llvm.signext}) -> memref<f32>
    attributes {llvm.emit_c_interface} {
  return %m : memref<f32>
}
func.func private @declared(memref<*xf32>) -> i32 attributes {llvm.emit_c_interface}

// -----

// A bare pointer is the one that the data is read through, also when it is returned.
// PRINTS: llvm.func @bare(%arg0: !llvm.ptr {llvm.noalias}) -> !llvm.ptr
// PRINTS: llvm.extractvalue %4[1]
// PRINTS: llvm.call @bare(%4) : (!llvm.ptr) -> !llvm.ptr
func.func @bare(%m: memref<f32> {llvm.noalias}) -> memref<f32> attributes {llvm.bareptr} {
  return %m : memref<f32>
}
func.func @caller(%m: memref<f32>) {
  %0 = call @bare(%m) : (memref<f32>) -> memref<f32>
  return
}

// -----

// A call through the address would pass a descriptor.
func.func private @bare(memref<f32>) attributes {llvm.bareptr}
func.func @caller() {
  // expected-error @below {{the function uses bare pointers, which a call through its address would not}}
  %0 = func.constant @bare : (memref<f32>) -> ()
  return
}

// -----

// The descriptor of an unranked memref is returned on the heap.
// PRINTS: llvm.call @malloc
// PRINTS: llvm.call @unranked
// PRINTS: llvm.call @free
func.func @unranked(%m: memref<*xf32>) -> memref<*xf32> {
  return %m : memref<*xf32>
}
func.func @caller(%m: memref<*xf32>) {
  %0 = call @unranked(%m) : (memref<*xf32>) -> memref<*xf32>
  return
}

// -----

// PRINTS: llvm.call @variadic(%arg0) vararg(!llvm.func<void (i32, ...)>)
func.func private @variadic(i32) attributes {func.varargs = true}
func.func @caller(%i: i32) {
  call @variadic(%i) : (i32) -> ()
  ub.unreachable
}

// -----

// PRINTS: omp.private {type = private} @own : i64
// PRINTS: omp.loop_nest (%arg1) : i64 = (%arg0) to (%arg0) step (%arg0)
omp.private {type = private} @own : index
func.func @loop(%n: index) {
  omp.wsloop {
    omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
      %0 = arith.addi %i, %i : index
      omp.yield
    }
  }
  return
}

// -----

func.func @flush(%m: memref<i32>) {
  // expected-error @+1 {{it needs an '!llvm.ptr', and a memref becomes a struct}}
  omp.flush(%m : memref<i32>)
  return
}
// -----

// A load takes the alignment of its type for granted, so memory is given no less.
// PRINTS: alignment = 32 : i64
// PRINTS: llvm.alloca %0 x i128 {alignment = 16 : i64}
memref.global @rows : memref<2xvector<8xf32>> = uninitialized {alignment = 4}
func.func @wide() {
  %0 = memref.alloca() {alignment = 4} : memref<i128>
  return
}

// -----

func.func @depend(%m: memref<i32>) {
  // expected-error @+1 {{it needs an '!llvm.ptr', and a memref becomes a struct}}
  omp.task depend(taskdependin -> %m : memref<i32>) { omp.terminator }
  return
}

// -----

// expected-error @+1 {{it needs an '!llvm.ptr', and a memref becomes a struct}}
omp.declare_reduction @sum : index init {
^bb0(%a: index):
  omp.yield(%a : index)
} combiner {
^bb0(%a: index, %b: index):
  omp.yield(%a : index)
} atomic {
^bb0(%a: memref<index>, %b: memref<index>):
  omp.yield
}

// -----

// What `llvm` has no op for stays.
// PRINTS: ub.poison : !omp.cli
// PRINTS: arith.constant dense<1> : memref<2xi8>
// PRINTS: arith.addf
// PRINTS: func.func @nothing
%loop = ub.poison : !omp.cli
%table = arith.constant dense<1> : memref<2xi8>
%rows = "x.rows"() : () -> vector<4294967296x4294967296x2xf32>
%sums = arith.addf %rows, %rows : vector<4294967296x4294967296x2xf32>
func.func @nothing() -> !llvm.void {
  %0 = "x.nothing"() : () -> !llvm.void
  return %0 : !llvm.void
}

// -----

// Dead code does not keep a function from the calls to it.
// PRINTS: llvm.call @callee
// PRINTS: llvm.func @callee
func.func @caller() {
  call @callee() : () -> ()
  return
}
func.func @callee() {
  return
^dead(%t: tensor<?xi8>):
  return
}

// -----

// No cast follows what ends a block.
// PRINTS: "x.end"
// PRINTS: ^bb1:
// PRINTS: builtin.unrealized_conversion_cast
func.func @result_of_terminator() -> index {
  %0 = "x.end"() : () -> index
^dead:
  return %0 : index
}

// -----

// The result would dangle, so the scope is left.
// PRINTS: memref.alloca_scope
func.func @escapes(%m: memref<f32>) {
  %any = memref.alloca_scope -> memref<*xf32> {
    %cast = memref.cast %m : memref<f32> to memref<*xf32>
    memref.alloca_scope.return %cast : memref<*xf32>
  }
  return
}

// -----

// The intrinsic becomes a call of `log`, which must be the library's.
// PRINTS: llvm.func @log_0(
// PRINTS: llvm.call @log_0(
func.func private @log(%x: f64) -> f64 { return %x : f64 }
func.func @logs(%x: f64) -> f64 {
  %0 = call @log(%x) : (f64) -> f64
  %1 = math.log %0 : f64
  return %1 : f64
}

// -----

// A loop has one slot for the descriptors of its copies, and one on each trip for that of a cast.
// PRINTS: llvm.func @trips
// PRINTS: llvm.alloca
// PRINTS: llvm.br
// PRINTS: llvm.alloca
// PRINTS: llvm.call @keep
func.func private @keep(memref<*xf32>)
func.func @trips(%m: memref<2xf32, strided<[2]>>) {
  cf.br ^trip
^trip:
  memref.copy %m, %m : memref<2xf32, strided<[2]>> to memref<2xf32, strided<[2]>>
  %0 = memref.cast %m : memref<2xf32, strided<[2]>> to memref<*xf32>
  call @keep(%0) : (memref<*xf32>) -> ()
  cf.br ^trip
}

// -----

// PRINTS: memref.atomic_rmw mulf
func.func @narrow(%m: memref<f8E5M2>, %x: f8E5M2) {
  %0 = memref.atomic_rmw mulf %x, %m[] : (f8E5M2, memref<f8E5M2>) -> f8E5M2
  return
}
