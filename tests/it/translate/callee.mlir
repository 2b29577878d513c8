// What `caller.c` calls, and calls back.

!matrix = memref<?x?xi32, strided<[?, ?], offset: ?>>
!vector = memref<?xi32, strided<[?], offset: ?>>

func.func private @show(memref<*xi32>) attributes {llvm.emit_c_interface}

func.func @column(%matrix: !matrix, %index: index) -> (!vector, index) attributes {llvm.emit_c_interface} {
  %zero = arith.constant 0 : index
  %rows = memref.dim %matrix, %zero : !matrix
  %column = memref.subview %matrix[0, %index] [%rows, 1] [1, 1] : !matrix to !vector
  %any = memref.cast %column : !vector to memref<*xi32>
  call @show(%any) : (memref<*xi32>) -> ()
  return %column, %rows : !vector, index
}

func.func @second_half(%four: memref<16xi8>) -> memref<2xi32> attributes {llvm.bareptr} {
  %eight = arith.constant 8 : index
  %half = memref.view %four[%eight][] : memref<16xi8> to memref<2xi32>
  return %half : memref<2xi32>
}
