ops.attributes -1, 2.500000e+00, true, "text", f16, @name, [1, 2], ["a", "b"] {extra}
ops.enums high <left> #data.side<right>
ops.enums low <left> #data.side<right> access<write|run>
ops.properties -5, true, "s", [1, 2], ["a"], "both sides", access<edit>
ops.properties 0, false, "", [], [], left, access<none> maybe 0 tries 4 loud
ops.prop_dict <{attribute = 1 : i32, count = 2 : i64}> {extra}
ops.prop_dict <{attribute = 1 : i32, count = 2 : i64, on = false}>

// -----

func.func @groups(%arg0: i32, %arg1: f32) {
  "ops.generic"(%arg0) <{count = 1 : i32}> : (i32) -> ()
  ops.else some %arg1 : f32 early
  ops.else none late
  ops.oilist
  ops.oilist inputs(%arg0, %arg1 : i32, f32) nowait
  ops.oilist size(%arg0) inputs(%arg1 : f32) label "x" nowait
  ops.lists[(%arg0, %arg1), (), (%arg0) : (i32, f32), (), (i32)]
  ops.halves(%arg0, %arg0) (%arg0, %arg0)
  %head, %tail:2 = ops.results(i1) (i8, i16)
  %tail_0 = ops.results() (i8)
  ops.settings {count = 3 : i64}
  return
}

// -----

func.func @blocks(%arg0: i32) {
  ops.cases()
  ops.cases attributes {extra}({
    ops.sink
  }, {
  }) else {
    ops.sink
  }
  ops.jump ^bb1[]
^bb1:  // pred: ^bb0
  ops.jump ^bb2[^bb2, ^bb3]
^bb2:  // 2 preds: ^bb1, ^bb1
  %0 = ops.everything(%arg0) [^bb3] ({
    ops.sink
  }) : (i32) -> f32
^bb3:  // 2 preds: ^bb1, ^bb2
  return
}

// -----

func.func @types(%arg0: !data.pair<i1, f32>, %arg1: !data.unit, %arg2: index) {
  ops.qualified %arg0, %arg0, %arg1 : <i1, f32>, !data.pair<i1, f32>
  %0 = ops.first %arg0 : <i1, f32>
  %1 = ops.same %0, %0 : i1
  %2 = ops.literal 1.000000e+00 : f16
  %3 = ops.literal #data.literal<5> : i8
  %4 = ops.tuple(%2, %3 : f16, i8)
  %5 = ops.same %4, %4 : tuple<f16, i8>
  return
}

// -----

func.func @by_hand(%arg0: i32, %arg1: index) {
  ops.spaces (  %arg0+%arg0)
   done
  ops.custom(%arg0 : i32, %arg1 : index) by 3 4
  ops.custom(%arg0 : i32) by 3 * 2
  %0 = ops.by_hand "two words" = %arg1
  return
}

// -----

// expected-error @below {{`nowait` clause can appear at most once in the expansion of the oilist directive}}
ops.oilist nowait label "x" nowait

// -----

// expected-error @below {{property 'count' failed to satisfy constraint: natural number}}
ops.prop_dict <{attribute = 1 : i32, count = -2 : i64}>

// -----

// expected-error @below {{Invalid attribute `level` in property conversion: 3 : i64}}
"ops.enums"() <{level = 3, side = #data.side<left>, full = #data.side<left>}> : () -> ()

// -----

func.func @f(%a: f32) {
  // expected-error @below {{operand #0 must be 32-bit signless integer, but got 'f32'}}
  "ops.generic"(%a) <{count = 1 : i32}> : (f32) -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{requires attribute 'count'}}
  "ops.generic"(%a) : (i32) -> ()
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @below {{operand count (1) does not match with the total size (2) specified in attribute 'operandSegmentSizes'}}
  "ops.oilist"(%a) <{operandSegmentSizes = array<i32: 1, 1>}> : (i32) -> ()
  return
}

// -----

func.func @f(%a: !data.pair<i1, f32>) {
  // expected-error @below {{failed to verify that the result is the first of the pair}}
  %0 = "ops.first"(%a) : (!data.pair<i1, f32>) -> f32
  return
}

// -----

func.func @f(%a: i1) {
  // expected-error @below {{inferred type(s) 'tuple<i1>' are incompatible with return type(s) of operation 'tuple<>'}}
  // expected-error @below {{failed to infer returned types}}
  %0 = "ops.tuple"(%a) : (i1) -> tuple<>
  return
}

// -----

// expected-error @below {{expects parent op 'ops.cases'}}
ops.end

// -----

// expected-error @below {{region #1 ('cases') failed to verify constraint: region with 1 blocks}}
"ops.cases"() ({}, {}) : () -> ()

// -----

// expected-error @below {{result count (0) does not match with the total size (2)}}
"ops.results"() <{resultSegmentSizes = array<i32: 1, 1>}> : () -> ()

// -----

func.func @too_many(%arg0: i1) {
  // expected-error @below {{cannot infer the type of 'parts'}}
  %0 = ops.elements[%arg0] : tensor<4000000000x4000000000xi1>
  return
}

// -----

func.func private @allowed(i32 {ops.fine}) -> (i32 {ops.fine}) attributes {ops.fine}

// -----

// expected-error @+1 {{has a banned attribute on itself}}
func.func private @f() attributes {ops.banned}

// -----

// expected-error @+1 {{has a banned attribute on argument #1}}
func.func private @f(i32, i32 {ops.banned})

// -----

// expected-error @+1 {{has a banned attribute on result #0}}
func.func private @f() -> (i32 {ops.banned})
