// FLAGS: --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-to-llvm

// Copies with gaps, which need no library.

!corner = memref<2x2xi16, strided<[6, 2], offset: 1>>
!backwards = memref<2x2xi16, strided<[-1, -2], offset: 3>>

memref.global "private" constant @table : memref<4x3xi16> = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12]]>

func.func @expect(%found: memref<2x2xi16>, %wanted: vector<4xi16>) {
  affine.for %k = 0 to 4 {
    %position = arith.index_cast %k : index to i32
    %x = affine.load %found[%k floordiv 2, %k mod 2] : memref<2x2xi16>
    %y = llvm.extractelement %wanted[%position : i32] : vector<4xi16>
    %same = arith.cmpi eq, %x, %y : i16
    cf.assert %same, "an element differs"
  }
  return
}

func.func @main() -> i32 {
  %table = memref.get_global @table : memref<4x3xi16>
  %corner = memref.reinterpret_cast %table to offset: [1], sizes: [2, 2], strides: [6, 2] : memref<4x3xi16> to !corner
  %square = memref.alloc() : memref<2x2xi16>
  memref.copy %corner, %square : !corner to memref<2x2xi16>
  %straight = arith.constant dense<[2, 4, 8, 10]> : vector<4xi16>
  call @expect(%square, %straight) : (memref<2x2xi16>, vector<4xi16>) -> ()

  %backwards = memref.reinterpret_cast %square to offset: [3], sizes: [2, 2], strides: [-1, -2]
      : memref<2x2xi16> to !backwards
  %from = memref.cast %corner : !corner to memref<*xi16>
  %to = memref.cast %backwards : !backwards to memref<*xi16>
  memref.copy %from, %to : memref<*xi16> to memref<*xi16>
  %turned = arith.constant dense<[10, 4, 8, 2]> : vector<4xi16>
  call @expect(%square, %turned) : (memref<2x2xi16>, vector<4xi16>) -> ()

  %none = memref.subview %table[0, 0] [2, 0] [1, 1] : memref<4x3xi16> to memref<2x0xi16, strided<[3, 1]>>
  %nowhere = memref.subview %square[0, 0] [2, 0] [1, 1] : memref<2x2xi16> to memref<2x0xi16, strided<[2, 1]>>
  memref.copy %none, %nowhere : memref<2x0xi16, strided<[3, 1]>> to memref<2x0xi16, strided<[2, 1]>>
  call @expect(%square, %turned) : (memref<2x2xi16>, vector<4xi16>) -> ()

  memref.dealloc %square : memref<2x2xi16>
  %zero = arith.constant 0 : i32
  return %zero : i32
}

// The program may declare what the lowerings call, and after its use.
func.func private @free(!llvm.ptr)
func.func private @abort()
