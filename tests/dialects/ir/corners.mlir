corners.note #corners.range<-128, 255, true>
corners.note #corners.lists<first = 1, 2, second = 3>
corners.global @plain
corners.global "private" @hidden
corners.routine private @declared(i32 {corners.hot}) -> f32
corners.routine @defined(%arg0: index) {
  corners.pick [1, %arg0, -2]
  corners.choose 0 of(%arg0)
  corners.end
}

// -----

// expected-error @below {{integer value too large}}
// expected-error @below {{failed to parse Corners_RangeAttr parameter 'low'}}
corners.note #corners.range<128, 0, true>

// -----

// expected-error @below {{integer value too large}}
// expected-error @below {{failed to parse Corners_RangeAttr parameter 'high'}}
corners.note #corners.range<0, -1, true>

// -----

// expected-error @below {{symbols must not have results}}
%0 = corners.global @g -> i32

// -----

// expected-error @below {{symbol declaration cannot have public visibility}}
corners.routine @declared()

// -----

// expected-error @below {{attribute 'which_one' failed to satisfy constraint}}
corners.choose 0 of()

// -----

// What the format would lose keeps the generic form.
corners.mark
"corners.mark"() <{level = 5 : i64}> : () -> ()
"corners.mark"() <{level = 1 : i64, weight = 2 : i32}> : () -> ()

// -----

// expected-error @below {{has two values for 'value'}}
corners.note 1 {value = 2}

// -----

// expected-error @below {{has two values for 'value'}}
"corners.note"() <{value = 1}> {value = 2} : () -> ()

// -----

// The list has no gap for the operand.
corners.routine @spare(%arg0: index) {
  "corners.pick"(%arg0) <{numbers = array<i64: 7>}> : (index) -> ()
  corners.end
}

// -----

corners.routine @uneven(%arg0: index) {
  // expected-error @below {{requires variadic operands of one length}}
  corners.pairs(%arg0, %arg0, %arg0) to(%arg0)
  corners.end
}

// -----

// The custom forms would gain a block, and lose a type.
"corners.scope"() ({
}) : () -> ()
%0:2 = corners.make -> (tensor<4xi8>, tensor<?xi8>)
%1 = "corners.same"(%0#0, %0#1) : (tensor<4xi8>, tensor<?xi8>) -> tensor<4xi8>

// -----

corners.make !corners.plain <> -> ()
corners.note #corners.bag<of  2>

// -----

// expected-error @below {{must be small tensor}}
%0 = "corners.small"() : () -> tensor<?xi8>
