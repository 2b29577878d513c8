func.func private @plain(!data.unit, !data.pair<i1, f32>, !data.word<32>)
func.func private @groups(!data.grid<[2, 3] of i8>, !data.grid<[4] of i8, by 2>)
func.func private @otherwise(!data.maybe<just i8>, !data.maybe<nothing>)
func.func private @apart(!data.count<5>, !data.count<of i32 5>)
func.func private @qualified(!data.nest<<i1, f32>, !data.pair<i8, f64>>)
func.func private @spaces(!data.spaced< 1:2 >)
func.func private @custom(!data.span<10 for 5>)

// -----

ops.sink {a = #data.scalars<true, -8, 18446744073709551615, 1.500000e+00, "a\22b", right>}
ops.sink {a = #data.options<size = 1>, b = #data.options<size = 1, fast = true, label = "x", limit = 0, side = <left>>}
ops.sink {a = #data.partly<1 : x = 2, y = 3>}
ops.sink {a = #data.literal<5> : i16}
ops.sink {a = #data.side<"both sides">, b = #data<sides[<left>, <right>]>, c = #data<sides[]>}
ops.sink {a = #data.access<none>, b = #data.access<read|run>, c = #data.access<edit>}

// -----

// expected-error @below {{invalid kind of type specified}}
// expected-error @below {{failed to parse PairType parameter 'second'}}
func.func private @f(!data.pair<i1, i1>)

// -----

// expected-error @below {{a span cannot run backwards}}
func.func private @f(!data.span<10 for -1>)

// -----

// expected-error @below {{struct is missing required parameter: size}}
ops.sink {a = #data.options<fast = true>}

// -----

// expected-error @below {{duplicate or unknown struct parameter name: size}}
ops.sink {a = #data.options<size = 1, size = 2>}

// -----

// expected-error @below {{expected one of [left, right, both sides] for a side, got: up}}
// expected-error @below {{failed to parse SideAttr parameter 'value'}}
ops.sink {a = #data.side<up>}
