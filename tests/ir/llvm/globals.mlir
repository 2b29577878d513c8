// DIALECTS: llvm

// PRINTS: llvm.mlir.global weak hidden thread_local unnamed_addr constant @all(1 : i32) comdat(@c::@any)
// LLVM: $any = comdat any
// LLVM: @all = weak hidden thread_local unnamed_addr addrspace(1) constant i32 1, section "s", comdat($any), align 8
// LLVM: @declared = external global i8
// LLVM: @undefined = internal global i8 undef
// LLVM: @"a \22name\22" = private constant [3 x i8] c"a\0A\00"
// LLVM: @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }]
// LLVM: @second = alias i8, ptr @undefined
// LLVM: @chosen = ifunc void (), ptr @resolve
llvm.comdat @c { llvm.comdat_selector @any any }
llvm.mlir.global weak hidden thread_local unnamed_addr constant @all(1 : i32) comdat(@c::@any)
    {addr_space = 1 : i32, alignment = 8, section = "s"} : i32
llvm.mlir.global @declared() : i8
llvm.mlir.global internal @undefined() : i8
llvm.mlir.global private constant @"a \22name\22"("a\0A\00")
llvm.func @resolve() -> !llvm.ptr {
  %0 = llvm.dso_local_equivalent @resolve : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias external @second : i8 {
  %0 = llvm.mlir.addressof @undefined : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @resolve
llvm.mlir.global_ctors ctors = [@resolve], priorities = [1 : i32], data = [#llvm.zero]
llvm.mlir.global_ctors ctors = [@resolve], priorities = [2 : i32], data = [#llvm.zero]

// -----

// LLVM: @index = global i32 -1
// LLVM: @wide = global i128 170141183460469231731687303715884105727
// LLVM: @half = global half 0xH3E00
// LLVM: @nan = global float 0xFFF4000020000000
// LLVM: @long = global x86_fp80 0xK3FFFC000000000000000
// LLVM: @quad = global fp128 0xL00000000000000003FFF800000000000
// LLVM: @rows = global [2 x <2 x i8>] [<2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>]
// LLVM: @sparse = global [3 x i8] [i8 0, i8 0, i8 9]
// LLVM: @complex = global [1 x { i8, i8 }] [{ i8, i8 } { i8 1, i8 2 }]
// LLVM: @huge = global [1099511627776 x i8] zeroinitializer
llvm.mlir.global @index(-1 : index) : i32
llvm.mlir.global @wide(170141183460469231731687303715884105727 : i128) : i128
llvm.mlir.global @half(1.5 : f16) : f16
llvm.mlir.global @nan(0xFFA00001 : f32) : f32
llvm.mlir.global @long(1.5 : f80) : f80
llvm.mlir.global @quad(1.5 : f128) : f128
llvm.mlir.global @rows(dense<[[1, 2], [3, 4]]> : vector<2x2xi8>) : !llvm.array<2 x vector<2xi8>>
llvm.mlir.global @sparse(sparse<[[2]], [9]> : tensor<3xi8>) : !llvm.array<3 x i8>
llvm.mlir.global @complex(dense<(1, 2)> : tensor<1xcomplex<i8>>) : !llvm.array<1 x struct<(i8, i8)>>
llvm.mlir.global @huge(dense<0> : tensor<1099511627776xi8>) : !llvm.array<1099511627776 x i8>

// -----

// The ops of an initializer are folded.
// LLVM: @table = global { ptr, [2 x i64], i1 } { ptr @table, [2 x i64] [i64 0, i64 -18], i1 true }
llvm.mlir.global @table() : !llvm.struct<(ptr, array<2 x i64>, i1)> {
  %f = llvm.mlir.constant(-4.5 : f32) : f32
  %four = llvm.mlir.constant(4.0 : f32) : f32
  %product = llvm.fmul %f, %four : f32
  %n = llvm.fptosi %product : f32 to i8
  %wide = llvm.sext %n : i8 to i64
  %less = llvm.fcmp "olt" %f, %four : f32
  %self = llvm.mlir.addressof @table : !llvm.ptr
  %0 = llvm.mlir.zero : !llvm.struct<(ptr, array<2 x i64>, i1)>
  %1 = llvm.insertvalue %wide, %0[1, 1] : !llvm.struct<(ptr, array<2 x i64>, i1)>
  %2 = llvm.insertvalue %self, %1[0] : !llvm.struct<(ptr, array<2 x i64>, i1)>
  %3 = llvm.insertvalue %less, %2[2] : !llvm.struct<(ptr, array<2 x i64>, i1)>
  llvm.return %3 : !llvm.struct<(ptr, array<2 x i64>, i1)>
}

// -----

// PRINTS: llvm.func weak protected local_unnamed_addr coldcc @f(
// LLVM: target datalayout = "e-S128-i64:64:128-p1:32:32:32:32"
// LLVM: target triple = "x86_64-unknown-linux-gnu"
// LLVM: define weak protected coldcc range(i8 -1, 5) i8 @f(ptr align 8 byval(i64) %v0) local_unnamed_addr noinline
// LLVM: "target-cpu"="znver4" "no-nans-fp-math"="true" vscale_range(1, 2) cold alignstack(16) "key"="value"
// LLVM: !llvm.linker.options
// LLVM: !{i32 7, !"PIC Level", i32 2}
module attributes {
  llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.ident = "toy 1.0", llvm.module_asm = ["nop"],
  dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little", "dlti.stack_alignment" = 128, index = 32,
                               i64 = dense<[64, 128]> : vector<2xi64>, !llvm.ptr<1> = dense<32> : vector<3xi64>>
} {
  llvm.func weak protected local_unnamed_addr coldcc @f(%p: !llvm.ptr {llvm.align = 8, llvm.byval = i64})
      -> (i8 {llvm.range = #llvm.constant_range<i8, -1, 5>}) vscale_range(1, 2) attributes {
    no_inline, target_cpu = "znver4", no_nans_fp_math = true, function_entry_count = 3,
    passthrough = ["cold", ["alignstack", "16"], ["key", "value"]]
  } {
    llvm.unreachable
  }
  llvm.linker_options ["-lm"]
  llvm.module_flags [#llvm.mlir.module_flag<max, "PIC Level", 2 : i32>]
}

// -----

// LLVM: @chosen = global <2 x i8> <i8 1, i8 0>
llvm.mlir.global @chosen() : vector<2xi8> {
  %mask = llvm.mlir.constant(dense<[true, false]> : vector<2xi1>) : vector<2xi1>
  %ones = llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<2xi8>
  %zeros = llvm.mlir.zero : vector<2xi8>
  %0 = llvm.select %mask, %ones, %zeros : vector<2xi1>, vector<2xi8>
  llvm.return %0 : vector<2xi8>
}

// -----

// PRINTS: vscale_range(1, -1)
llvm.func @f() vscale_range(1, 4294967295)

// -----

module attributes {llvm.data_layout = "e-P1"} {
  llvm.func @start() {
    llvm.return
  }
  llvm.func @method(!llvm.ptr {llvm.swiftself})
  llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [#llvm.zero]
}
// NOT-MLIR: it leaves out `swiftself`.
// LLVM: { i32 1, ptr addrspace(1) @start, ptr null }
// LLVM: @method(ptr swiftself
