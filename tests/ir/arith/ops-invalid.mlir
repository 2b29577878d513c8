// DIALECTS: arith

// expected-error @below {{'arith.constant' op integer return type must be signless}}
%0 = arith.constant 1 : ui8

// -----

// expected-error @below {{'arith.constant' op value must be an integer, float, or elements attribute}}
%0 = arith.constant "text" : i32

// -----

// expected-error @below {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}
%0 = arith.constant dense<[1, 2]> : vector<[2]xi32>

// -----

// expected-error @below {{'arith.constant' op failed to verify that all of {value, result} have same type}}
%0 = "arith.constant"() <{value = 1 : i32}> : () -> i64

// -----

%f = "demo.values"() : () -> f32
// expected-error @below {{'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'}}
%0 = arith.addi %f, %f : f32

// -----

%v = "demo.values"() : () -> vector<4xi32>
%scalable = "demo.scalable"() : () -> vector<[4]xi32>
// expected-error @below {{'arith.addi' op all non-scalar operands/results must have the same shape and base type}}
%0 = "arith.addi"(%scalable, %v) : (vector<[4]xi32>, vector<4xi32>) -> vector<4xi32>

// -----

%w = "demo.values"() : () -> i32
// expected-error @below {{custom op 'arith.cmpi' expected string or keyword containing one of the following enum values for attribute 'predicate' [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]}}
%0 = arith.cmpi less, %w, %w : i32

// -----

%w = "demo.values"() : () -> i32
// expected-error @below {{'arith.extsi' op operand type 'i32' and result type 'i32' are cast incompatible}}
%0 = arith.extsi %w : i32 to i32

// -----

%f = "demo.values"() : () -> f32
// expected-error @below {{'arith.truncf' op operand type 'f32' and result type 'f64' are cast incompatible}}
%0 = arith.truncf %f : f32 to f64

// -----

%f = "demo.values"() : () -> f32
// expected-error @below {{'arith.bitcast' op operand type 'f32' and result type 'i64' are cast incompatible}}
%0 = arith.bitcast %f : f32 to i64

// -----

%w = "demo.values"() : () -> i32
// expected-error @below {{'arith.index_cast' op operand type 'i32' and result type 'i64' are cast incompatible}}
%0 = arith.index_cast %w : i32 to i64

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'arith.index_castui' op operand type 'index' and result type 'index' are cast incompatible}}
%0 = arith.index_castui %n : index to index

// -----

%v = "demo.values"() : () -> vector<4xi32>
// expected-error @below {{'arith.extui' op requires the same shape for all operands and results}}
%0 = arith.extui %v : vector<4xi32> to vector<2xi64>

// -----

%t = "demo.values"() : () -> tensor<4xf32>
// expected-error @below {{'arith.extf' op failed to verify that input and output have the same tensor dimensions}}
%0 = arith.extf %t : tensor<4xf32> to tensor<?xf64>

// -----

%v = "demo.values"() : () -> vector<4xi32>
// expected-error @below {{'arith.sitofp' op requires the same shape for all operands and results}}
%0 = arith.sitofp %v : vector<4xi32> to f32

// -----

%c, %w = "demo.values"() : () -> (i1, i32)
// expected-error @below {{custom op 'arith.select' expected 3 operands}}
%0 = arith.select %c, %w : i32

// -----

%c, %w = "demo.values"() : () -> (i1, i32)
// expected-error @below {{unexpected delimiter}}
%0 = arith.select (%c, %w, %w) : i32

// -----

%t = "demo.values"() : () -> tensor<4xf32>
%condition = "demo.condition"() : () -> tensor<?xi1>
// expected-error @below {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
%0 = arith.select %condition, %t, %t : tensor<?xi1>, tensor<4xf32>

// -----

// NOT-MLIR: it asks only whether each vector is scalable at all.
%v = "demo.value"() : () -> vector<[2]x2xi8>
// expected-error @below {{'arith.extsi' op requires the same shape for all operands and results}}
%0 = arith.extsi %v : vector<[2]x2xi8> to vector<2x[2]xi32>
