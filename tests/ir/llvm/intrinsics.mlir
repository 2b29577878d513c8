// DIALECTS: llvm

llvm.func @floats(%f: f32, %i: i32, %v: vector<4xf32>, %d: f64) {
  "llvm.intr.exp"(%f) : (f32) -> f32
  "llvm.intr.exp2"(%f) : (f32) -> f32
  "llvm.intr.exp10"(%f) : (f32) -> f32
  "llvm.intr.log"(%f) : (f32) -> f32
  "llvm.intr.log2"(%f) : (f32) -> f32
  "llvm.intr.log10"(%f) : (f32) -> f32
  "llvm.intr.sqrt"(%f) : (f32) -> f32
  "llvm.intr.sin"(%f) : (f32) -> f32
  "llvm.intr.cos"(%f) : (f32) -> f32
  "llvm.intr.tan"(%f) : (f32) -> f32
  "llvm.intr.asin"(%f) : (f32) -> f32
  "llvm.intr.acos"(%f) : (f32) -> f32
  "llvm.intr.atan"(%f) : (f32) -> f32
  "llvm.intr.sinh"(%f) : (f32) -> f32
  "llvm.intr.cosh"(%f) : (f32) -> f32
  "llvm.intr.tanh"(%f) : (f32) -> f32
  "llvm.intr.fabs"(%f) : (f32) -> f32
  "llvm.intr.round"(%f) : (f32) -> f32
  "llvm.intr.roundeven"(%f) : (f32) -> f32
  "llvm.intr.rint"(%f) : (f32) -> f32
  "llvm.intr.nearbyint"(%f) : (f32) -> f32
  "llvm.intr.ceil"(%f) : (f32) -> f32
  "llvm.intr.floor"(%f) : (f32) -> f32
  "llvm.intr.trunc"(%f) : (f32) -> f32
  "llvm.intr.copysign"(%v, %v) <{fastmathFlags = #llvm.fastmath<nnan>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.pow"(%v, %v) <{fastmathFlags = #llvm.fastmath<nnan>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.atan2"(%v, %v) <{fastmathFlags = #llvm.fastmath<nnan>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.maxnum"(%v, %v) <{fastmathFlags = #llvm.fastmath<nnan>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.minnum"(%v, %v) <{fastmathFlags = #llvm.fastmath<nnan>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.maximum"(%v, %v) <{fastmathFlags = #llvm.fastmath<nnan>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.minimum"(%v, %v) <{fastmathFlags = #llvm.fastmath<nnan>}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.fma"(%f, %f, %f) : (f32, f32, f32) -> f32
  "llvm.intr.fmuladd"(%f, %f, %f) : (f32, f32, f32) -> f32
  "llvm.intr.powi"(%f, %i) : (f32, i32) -> f32
  "llvm.intr.ldexp"(%f, %i) : (f32, i32) -> f32
  "llvm.intr.frexp"(%f) : (f32) -> !llvm.struct<(f32, i32)>
  "llvm.intr.sincos"(%f) : (f32) -> !llvm.struct<(f32, f32)>
  "llvm.intr.is.fpclass"(%f) <{bit = 3 : i32}> : (f32) -> i1
  "llvm.intr.lround"(%f) : (f32) -> i64
  "llvm.intr.llround"(%f) : (f32) -> i64
  "llvm.intr.lrint"(%f) : (f32) -> i64
  "llvm.intr.llrint"(%f) : (f32) -> i64
  "llvm.intr.experimental.constrained.uitofp"(%i) <{fpExceptionBehavior = 2 : i64, roundingmode = 7 : i64}> : (i32) -> f32
  "llvm.intr.experimental.constrained.sitofp"(%i) <{fpExceptionBehavior = 2 : i64, roundingmode = 7 : i64}> : (i32) -> f32
  "llvm.intr.experimental.constrained.fptrunc"(%d) <{fpExceptionBehavior = 2 : i64, roundingmode = 7 : i64}> : (f64) -> f32
  "llvm.intr.experimental.constrained.fpext"(%f) <{fpExceptionBehavior = 2 : i64}> : (f32) -> f64
  llvm.return
}

// -----

llvm.func @integers(%i: i32, %w: vector<4xi32>, %p: !llvm.ptr, %c: i1) {
  "llvm.intr.bitreverse"(%i) : (i32) -> i32
  "llvm.intr.bswap"(%i) : (i32) -> i32
  "llvm.intr.ctpop"(%i) : (i32) -> i32
  "llvm.intr.ssa.copy"(%i) : (i32) -> i32
  "llvm.intr.fshl"(%i, %i, %i) : (i32, i32, i32) -> i32
  "llvm.intr.fshr"(%i, %i, %i) : (i32, i32, i32) -> i32
  "llvm.intr.abs"(%i) <{is_int_min_poison = true}> : (i32) -> i32
  "llvm.intr.ctlz"(%w) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
  "llvm.intr.cttz"(%w) <{is_zero_poison = false}> : (vector<4xi32>) -> vector<4xi32>
  "llvm.intr.smax"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.smin"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.sadd.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.ssub.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.sshl.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.umax"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.umin"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.uadd.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.usub.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.ushl.sat"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.scmp"(%i, %i) : (i32, i32) -> i8
  "llvm.intr.ucmp"(%i, %i) : (i32, i32) -> i8
  "llvm.intr.sadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.ssub.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.smul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.uadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.usub.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.umul.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  "llvm.intr.expect"(%i, %i) : (i32, i32) -> i32
  "llvm.intr.expect.with.probability"(%i, %i) <{prob = 0.5 : f64}> : (i32, i32) -> i32
  "llvm.intr.is.constant"(%i) : (i32) -> i1
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32>}> : (i1) -> ()
  "llvm.intr.annotation"(%i, %p, %p, %i) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  llvm.return
}

// -----

llvm.func @memory(%i: i32, %p: !llvm.ptr, %n: i64, %b: i8) {
  "llvm.intr.memcpy"(%p, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%p, %p, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memset"(%p, %b, %i) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memcpy.inline"(%p, %p) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memset.inline"(%p, %b) <{isVolatile = false, len = 8 : i32}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.stacksave"() : () -> !llvm.ptr
  "llvm.intr.stackrestore"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.launder.invariant.group"(%p) : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.strip.invariant.group"(%p) : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.invariant.start"(%p) <{size = 4 : i64}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.intr.invariant.end"(%p, %p) <{size = 4 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.prefetch"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
  "llvm.intr.ptrmask"(%p, %n) : (!llvm.ptr, i64) -> !llvm.ptr
  "llvm.intr.vaend"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.vacopy"(%p, %p) : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.var.annotation"(%p, %p, %p, %i, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  "llvm.intr.ptr.annotation"(%p, %p, %p, %i, %p) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  "llvm.intr.eh.typeid.for"(%p) : (!llvm.ptr) -> i32
  "llvm.intr.trap"() : () -> ()
  "llvm.intr.debugtrap"() : () -> ()
  "llvm.intr.ubsantrap"() <{failureKind = 1 : i8}> : () -> ()
  llvm.return
}

// -----

llvm.func @coroutines(%i: i32, %p: !llvm.ptr, %c: i1) {
  %t = llvm.mlir.none : !llvm.token
  "llvm.intr.coro.begin"(%t, %p) : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  "llvm.intr.coro.size"() : () -> i64
  "llvm.intr.coro.align"() : () -> i32
  "llvm.intr.coro.save"(%p) : (!llvm.ptr) -> !llvm.token
  "llvm.intr.coro.suspend"(%t, %c) : (!llvm.token, i1) -> i8
  "llvm.intr.coro.free"(%t, %p) : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  "llvm.intr.coro.resume"(%p) : (!llvm.ptr) -> ()
  "llvm.intr.coro.promise"(%p, %i, %c) : (!llvm.ptr, i32, i1) -> !llvm.ptr
  "llvm.intr.coro.end"(%p, %c, %t) : (!llvm.ptr, i1, !llvm.token) -> i1
  llvm.return
}

// -----

llvm.func @vectors(%f: f32, %v: vector<4xf32>, %w: vector<4xi32>, %m: vector<4xi1>, %p: !llvm.ptr, %n: i64,
    %ps: vector<4x!llvm.ptr>, %wide: vector<8xf32>) {
  "llvm.intr.vscale"() : () -> i64
  "llvm.intr.stepvector"() : () -> vector<4xi32>
  "llvm.intr.get.active.lane.mask"(%n, %n) : (i64, i64) -> vector<4xi1>
  "llvm.intr.vector.insert"(%wide, %v) <{pos = 4 : i64}> : (vector<8xf32>, vector<4xf32>) -> vector<8xf32>
  "llvm.intr.vector.extract"(%wide) <{pos = 4 : i64}> : (vector<8xf32>) -> vector<4xf32>
  "llvm.intr.vector.interleave2"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
  "llvm.intr.vector.deinterleave2"(%wide) : (vector<8xf32>) -> !llvm.struct<(vector<4xf32>, vector<4xf32>)>
  "llvm.intr.vector.reduce.add"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.mul"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.and"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.or"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.xor"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.smax"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.smin"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.umax"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.umin"(%w) : (vector<4xi32>) -> i32
  "llvm.intr.vector.reduce.fmax"(%v) : (vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fmin"(%v) : (vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fmaximum"(%v) : (vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fminimum"(%v) : (vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fadd"(%f, %v) : (f32, vector<4xf32>) -> f32
  "llvm.intr.vector.reduce.fmul"(%f, %v) : (f32, vector<4xf32>) -> f32
  "llvm.intr.masked.load"(%p, %m, %v) <{alignment = 4 : i32}> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.masked.store"(%v, %p, %m) <{alignment = 4 : i32}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  "llvm.intr.masked.gather"(%ps, %m) <{alignment = 4 : i32}> : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  "llvm.intr.masked.scatter"(%v, %ps, %m) <{alignment = 4 : i32}> : (vector<4xf32>, vector<4x!llvm.ptr>, vector<4xi1>) -> ()
  "llvm.intr.masked.expandload"(%p, %m, %v) <{arg_attrs = [{llvm.align = 8 : i32}, {}, {}]}> : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  "llvm.intr.masked.compressstore"(%v, %p, %m) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
  "llvm.intr.matrix.column.major.load"(%p, %n) <{isVolatile = false, columns = 2 : i32, rows = 2 : i32}> : (!llvm.ptr, i64) -> vector<4xf32>
  "llvm.intr.matrix.column.major.store"(%v, %p, %n) <{isVolatile = false, columns = 2 : i32, rows = 2 : i32}> : (vector<4xf32>, !llvm.ptr, i64) -> ()
  "llvm.intr.matrix.transpose"(%v) <{columns = 2 : i32, rows = 2 : i32}> : (vector<4xf32>) -> vector<4xf32>
  "llvm.intr.matrix.multiply"(%v, %v) <{lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  llvm.return
}

// -----

llvm.func @predicated(%f: f32, %i: i32, %v: vector<4xf32>, %w: vector<4xi32>, %m: vector<4xi1>, %p: !llvm.ptr,
    %n: i64, %ps: vector<4x!llvm.ptr>, %u: vector<4xf64>, %x: vector<4xi64>) {
  "llvm.intr.vp.add"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.sub"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.mul"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.ashr"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.lshr"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.shl"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.or"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.and"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.xor"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.smax"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.smin"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.umax"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.umin"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.sdiv"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.udiv"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.srem"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.urem"(%w, %w, %m, %i) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.fadd"(%v, %v, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fsub"(%v, %v, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fmul"(%v, %v, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fdiv"(%v, %v, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.frem"(%v, %v, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fneg"(%v, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fma"(%v, %v, %v, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fmuladd"(%v, %v, %v, %m, %i) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.reduce.add"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.mul"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.and"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.or"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.xor"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.smax"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.smin"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.umax"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.umin"(%i, %w, %m, %i) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  "llvm.intr.vp.reduce.fadd"(%f, %v, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  "llvm.intr.vp.reduce.fmul"(%f, %v, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  "llvm.intr.vp.reduce.fmax"(%f, %v, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  "llvm.intr.vp.reduce.fmin"(%f, %v, %m, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  "llvm.intr.vp.trunc"(%x, %m, %i) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.zext"(%w, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  "llvm.intr.vp.sext"(%w, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
  "llvm.intr.vp.uitofp"(%w, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.sitofp"(%w, %m, %i) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.fptoui"(%v, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.fptosi"(%v, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
  "llvm.intr.vp.fpext"(%v, %m, %i) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
  "llvm.intr.vp.fptrunc"(%u, %m, %i) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.inttoptr"(%x, %m, %i) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
  "llvm.intr.vp.ptrtoint"(%ps, %m, %i) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
  "llvm.intr.vp.select"(%m, %v, %v, %i) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  "llvm.intr.vp.merge"(%m, %v, %v, %i) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
  "llvm.intr.vp.load"(%p, %m, %i) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.vp.store"(%v, %p, %m, %i) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
  "llvm.intr.experimental.vp.strided.load"(%p, %n, %m, %i) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
  "llvm.intr.experimental.vp.strided.store"(%v, %p, %n, %m, %i) : (vector<4xf32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
  llvm.return
}
