// DIALECTS: arith

%c = "demo.values"() : () -> i1
%0 = arith.constant true
%1 = arith.constant -7 : i8
%2 = arith.constant 7 : index
%3 = arith.constant 1.5 : f32
%4 = arith.constant dense<1> : vector<[4]xi32>
// PRINTS: %true =
// PRINTS: %c-7_i8 =
// PRINTS: %c7 =
// PRINTS: %cst =
// PRINTS: %cst_0 =

// -----

%f, %c, %w, %v = "demo.values"() : () -> (f32, i1, i32, vector<4xi32>)
%0 = arith.addi %w, %w overflow<nuw, nsw> : i32
%1 = arith.divsi %w, %w exact : i32
%2 = arith.mulf %f, %f fastmath<nnan, ninf> : f32
%3:2 = arith.addui_extended %w, %w : i32, i1
%4:2 = arith.mulsi_extended %v, %v : vector<4xi32>
%5 = arith.cmpi ule, %v, %v : vector<4xi32>
%6 = arith.select %5, %v, %v : vector<4xi1>, vector<4xi32>
%7 = arith.select %c, %v, %v {demo.note} : vector<4xi32>
// PRINTS: overflow<nsw, nuw> : i32
// PRINTS: %sum, %overflow = arith.addui_extended
// PRINTS: %low, %high = arith.mulsi_extended
// PRINTS: : vector<4xi1>, vector<4xi32>
// PRINTS: {demo.note} : vector<4xi32>

// -----

%f, %w, %t, %v, %m = "demo.values"() : () -> (f32, i32, tensor<4xf32>, vector<4xi32>, memref<4xi32>)
%0 = arith.extsi %v : vector<4xi32> to vector<4xi64>
%1 = arith.trunci %w overflow<nsw> : i32 to i1
%2 = arith.truncf %f toward_zero : f32 to bf16
%3 = arith.bitcast %f : f32 to i32
%4 = arith.index_cast %m : memref<4xi32> to memref<4xindex>
%5 = arith.fptoui %t : tensor<4xf32> to tensor<4xi8>
