// expected-error @below {{unexpected character}}
"t.op"() ; () -> ()

// -----
// expected-error @below {{expected '"' in string literal}}
"t.op() : () -> ()

// -----
// expected-error @below {{unknown escape in string literal}}
"t.\q"() : () -> ()

// -----
// expected-error @below {{invalid SSA name}}
% = "t.op"() : () -> i1

// -----
// expected-error @below {{expected three consecutive dots for an ellipsis}}
"t.op"(..) : () -> ()

// -----
// expected-error @below {{@ identifier expected to start with letter or '_'}}
"t.op"() {a = @1} : () -> ()

// -----
// expected-error @below {{empty operation name is invalid}}
""() : () -> ()

// -----
// expected-error @below {{null character not allowed in operation name}}
"t.\00"() : () -> ()

// -----
// A missing token is reported where it should have been.
"t.op"() // expected-error {{expected ':' followed by operation type}}

"t.next"() : () -> ()

// -----
// expected-error @below {{expected function type}}
"t.op"() : i32

// -----
// expected-error @below {{expected 2 operand types but had 1}}
"t.op"(%a, %b) : (i1) -> ()

// -----
// expected-error @below {{expected '>' to close properties}}
"t.op"() <1 2> : () -> ()

// -----
// expected-error @below {{expected ')' to end region list}}
"t.op"() ({} {}) : () -> ()

// -----
// expected-error @below {{expected '{' to begin a region}}
"t.op"() () : () -> ()

// -----
// expected-error @below {{expected ',' or ']'}}
"t.op"()[^a ^b] : () -> ()

// -----
// expected-error @below {{expected block name}}
"t.op"()[a] : () -> ()

// -----
// expected-error @below {{expected list element}}
"t.op"()[] : () -> ()

// -----
// expected-error @below {{successors in non-terminator}}
"builtin.module"()[^a] : () -> ()

// -----
// expected-error @below {{cannot name an operation with no results}}
%a = "t.op"() : () -> ()

// -----
// expected-error @below {{operation defines 2 results but was provided 3 to bind}}
%a:2, %b = "t.op"() : () -> (i1, i1)

// -----
// expected-error @below {{expected named operation to have at least 1 result}}
%a:0 = "t.op"() : () -> ()

// -----
// expected-error @below {{expected integer number of results}}
%a: = "t.op"() : () -> ()

// -----
// expected-error @below {{expected valid ssa identifier}}
%a, = "t.op"() : () -> ()

// -----
// expected-error @below {{expected '=' after SSA name}}
%a "t.op"() : () -> i1

// -----
// expected-error @below {{expected operation name in quotes}}
%a = 1

// -----
// expected-error @below {{custom op 'nothing' is unknown (tried 'builtin.nothing' as well)}}
nothing

// -----
// expected-error @below {{Dialect `t' not found for custom op 't.op'}}
// expected-note @below {{Available dialects:}}
t.op

// -----
// expected-error @below {{invalid properties 1 : i64 for op builtin.module: expected DictionaryAttr to set properties}}
"builtin.module"() <1> ({^a:}) : () -> ()

// -----
// expected-error @below {{Invalid attribute `sym_name` in property conversion: 1 : i64}}
"builtin.module"() <{sym_name = 1}> ({^a:}) : () -> ()

// -----
// expected-error @below {{this operation does not support properties}}
%a = "builtin.unrealized_conversion_cast"() <{}> : () -> i1

// -----
// NOT-MLIR: it drops the entry and says nothing.
// expected-error @below {{it has no property 'name'}}
"builtin.module"() <{name = "m"}> ({^a:}) : () -> ()

// -----
// expected-error @below {{'builtin.module' op attribute 'sym_name' failed to satisfy constraint: string attribute}}
"builtin.module"() ({^a:}) {sym_name = 1} : () -> ()

// -----
// expected-error @below {{operation location alias was never defined}}
"t.op"() : () -> () loc(#later)

// -----
// expected-error @below {{expected location, but found '1 : i64'}}
"t.op"() : () -> () loc(#later)
#later = 1
