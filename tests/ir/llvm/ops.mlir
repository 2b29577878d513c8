// DIALECTS: llvm
// The `LLVM:` lines of this folder are what its parts must translate to, in order.

// PRINTS: llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
// PRINTS: llvm.fcmp "_true" %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan, nsz>} : f32
// LLVM: add nuw nsw i32 %v0, %v0
// LLVM: sdiv exact i32
// LLVM: or disjoint i32
// LLVM: fmul fast float %v1, %v1
// LLVM: fcmp nnan nsz true float
// LLVM: icmp ult <vscale x 2 x i8>
// LLVM: zext nneg i32 %v0 to i64
// LLVM: trunc nuw i32 %v0 to i8
// LLVM: select i1
llvm.func @arithmetic(%i: i32, %f: f32, %v: vector<[2]xi8>) {
  llvm.add %i, %i overflow<nuw, nsw> : i32
  llvm.sdiv exact %i, %i : i32
  llvm.or disjoint %i, %i : i32
  llvm.urem %i, %i : i32
  llvm.fmul %f, %f {fastmathFlags = #llvm.fastmath<fast>} : f32
  llvm.fneg %f : f32
  %c = llvm.fcmp "_true" %f, %f {fastmathFlags = #llvm.fastmath<nsz, nnan>} : f32
  llvm.icmp "ult" %v, %v : vector<[2]xi8>
  llvm.zext nneg %i : i32 to i64
  llvm.trunc %i overflow<nuw> : i32 to i8
  llvm.bitcast %i : i32 to i32
  // Only a choice between floats has flags.
  llvm.select %c, %i, %i {fastmathFlags = #llvm.fastmath<fast>} : i1, i32
  llvm.freeze %i : i32
  llvm.return
}

// -----

// LLVM: alloca inalloca i64, i32 %v1, align 16
// LLVM: getelementptr inbounds nuw { i8, [4 x float] }, ptr %v0, i32 %v1, i32 1, i32 -2
// LLVM: load atomic volatile i32, ptr %v0 syncscope("agent") acquire, align 4
// LLVM: store i32 %v1, ptr %v0, !invariant.group
// LLVM: atomicrmw and ptr %v0, i32 %v1 seq_cst
// LLVM: cmpxchg weak ptr %v0, i32 %v1, i32 %v1 acq_rel monotonic
// LLVM: call void @llvm.lifetime.start.p0(ptr %v2)
// LLVM: call void @llvm.va_start.p0(ptr %v0)
llvm.func @memory(%p: !llvm.ptr, %i: i32, ...) {
  %slot = llvm.alloca inalloca %i x i64 {alignment = 16} : (i32) -> !llvm.ptr
  llvm.getelementptr inbounds|nuw %p[%i, 1, -2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x f32>)>
  llvm.load volatile %p atomic syncscope("agent") acquire {alignment = 4} : !llvm.ptr -> i32
  llvm.load %p invariant dereferenceable<bytes = 8, mayBeNull = true> {nontemporal} : !llvm.ptr -> !llvm.ptr
  llvm.store %i, %p invariant_group : i32, !llvm.ptr
  llvm.atomicrmw _and %p, %i seq_cst : !llvm.ptr, i32
  llvm.cmpxchg weak %p, %i, %i acq_rel monotonic : !llvm.ptr, i32
  llvm.fence syncscope("singlethread") release
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.intr.lifetime.end %slot : !llvm.ptr
  llvm.intr.vastart %p : !llvm.ptr
  llvm.va_arg %p : (!llvm.ptr) -> f64
  llvm.return
}

// -----

// LLVM: extractvalue { i8, [2 x float] } %v0, 1, 0
// LLVM: insertelement <2 x float> %v1, float %v3, i32 %v2
// LLVM: shufflevector <2 x float> %v1, <2 x float> %v1, <3 x i32> <i32 3, i32 poison, i32 0>
llvm.func @parts(%s: !llvm.struct<(i8, array<2 x f32>)>, %v: vector<2xf32>, %i: i32) {
  %f = llvm.extractvalue %s[1, 0] : !llvm.struct<(i8, array<2 x f32>)>
  llvm.insertvalue %f, %s[1, 1] : !llvm.struct<(i8, array<2 x f32>)>
  llvm.insertelement %f, %v[%i : i32] : vector<2xf32>
  llvm.extractelement %v[%i : i32] : vector<2xf32>
  llvm.shufflevector %v, %v [3, -1, 0] : vector<2xf32>
  llvm.return
}

// -----

// A second edge to a block with arguments goes through a block of its own.
// PRINTS: -1: ^bb2(%arg0 : i32),
// LLVM: br i1 %v1, label %b1, label %b3, !prof
// LLVM: i32 -1, label %b4
// LLVM: phi i32 [ %v4, %b4 ], [ %v2, %b1 ]
// LLVM: indirectbr ptr blockaddress(@branches, %b3), [label %b3]
llvm.func @branches(%i: i32, %c: i1) -> i32 {
  llvm.cond_br %c weights([1, 9]), ^choose(%i : i32), ^again
^choose(%j: i32):
  llvm.switch %j : i32, ^done(%j : i32) [
    -1: ^done(%i : i32),
    7: ^again
  ]
^done(%k: i32):
  llvm.return %k : i32
^again:
  llvm.blocktag <id = 1>
  %here = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %here : !llvm.ptr, [^again]
}

// -----

// PRINTS: llvm.call fastcc tail @abs(%arg1) ["deopt"(%arg1 : i32)] {no_unwind} : (i32 {llvm.noundef}) -> (i32 {llvm.signext})
// LLVM: tail call fastcc signext i32 @abs(i32 noundef %v1) nounwind [ "deopt"(i32 %v1) ]
// LLVM: call i32 (ptr, ...) @printf(ptr %v0, i32 %v1)
// LLVM: call void %v0(i32 %v1) memory(none, argmem: read)
// LLVM: call i32 asm sideeffect inteldialect "mov $0, $1", "=r,*m"(ptr elementtype(i32) %v0)
// LLVM: call void (i64, i32, ...) @llvm.experimental.stackmap(i64 7, i32 0, i32 %v1)
// LLVM: invoke i32 (ptr, ...) @printf(ptr %v0) to label %b1 unwind label %b2
// LLVM: landingpad { ptr, i32 } cleanup catch ptr null
llvm.func fastcc @abs(i32) -> i32
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @personality(...) -> i32
llvm.func @calls(%p: !llvm.ptr, %i: i32, %f: f32, %d: f64) attributes {personality = @personality} {
  llvm.call fastcc tail @abs(%i) ["deopt"(%i : i32)] {no_unwind} : (i32 {llvm.noundef}) -> (i32 {llvm.signext})
  llvm.call @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.call %p(%i) {memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none,
      errnoMem = none, targetMem0 = none, targetMem1 = none>} : !llvm.ptr, (i32) -> ()
  llvm.inline_asm has_side_effects asm_dialect = intel operand_attrs = [{elementtype = i32}] "mov $0, $1", "=r,*m" %p
      : (!llvm.ptr) -> i32
  llvm.call_intrinsic "llvm.round"(%f) : (f32) -> f32
  llvm.call_intrinsic "llvm.round"(%d) : (f64) -> f64
  %id = llvm.mlir.constant(7 : i64) : i64
  %shadow = llvm.mlir.constant(0 : i32) : i32
  llvm.call_intrinsic "llvm.experimental.stackmap"(%id, %shadow, %i) : (i64, i32, i32) -> ()
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.invoke @printf(%p) to ^returned unwind ^thrown vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
^returned:
  llvm.unreachable
^thrown:
  %e = llvm.landingpad cleanup (catch %null : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}
