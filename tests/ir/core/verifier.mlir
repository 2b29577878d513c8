"t.holder"() ({
  "t.use"(%a) : (i1) -> () // expected-error {{operand #0 does not dominate this use}}
  %a = "t.def"() : () -> i1 // expected-note {{operand defined here (op in the same block)}}
^second:
  "t.end"() : () -> ()
}) : () -> ()

// -----
"t.holder"() ({
  "t.branch"()[^left, ^join] : () -> ()
^left:
  %a = "t.def"() : () -> i1 // expected-note {{operand defined here (op in the same region)}}
  "t.branch"()[^join] : () -> ()
^join:
  "t.use"(%a) : (i1) -> () // expected-error {{operand #0 does not dominate this use}}
}) : () -> ()

// -----
"t.holder"() ({
  %own = "t.holder"() ({ // expected-note {{operand defined here (op in a parent region)}}
    "t.use"(%own) : (i1) -> () // expected-error {{operand #0 does not dominate this use}}
  }) : () -> i1
^second:
  "t.end"() : () -> ()
}) : () -> ()

// -----
"t.use"(%a) : (i1) -> () // expected-error {{operand #0 does not dominate this use}}
"t.holder"() ({
  %a = "t.def"() : () -> i1 // expected-note {{operand defined here (op in a child region)}}
}) : () -> ()

// -----
"t.holder"() ({
  "t.use"(%a) : (i1) -> () // expected-error {{operand #0 does not dominate this use}}
}, {
  %a = "t.def"() : () -> i1 // expected-note {{(op is neither in a parent nor in a child region)}}
}) : () -> ()

// -----
"t.holder"() ({ // expected-note {{operand defined as a block argument (block #1 in the same region)}}
  "t.branch"(%a)[^next] : (i1) -> () // expected-error {{operand #0 does not dominate this use}}
^next(%a: i1):
  "t.end"() : () -> ()
}) : () -> ()

// -----
%a = "t.def"() : () -> i1
module { // expected-note {{required by region isolation constraints}}
  "t.holder"() ({
    "t.use"(%a) : (i1) -> () // expected-error {{'t.use' op using value defined outside the region}}
  }) : () -> ()
}

// -----
"t.holder"() ({ // expected-error {{entry block of region may not have predecessors}}
^entry:
  "t.branch"()[^entry] : () -> ()
}) : () -> ()

// -----
"t.holder"() ({ // expected-error {{empty block: expect at least a terminator}}
  "t.end"() : () -> ()
^empty:
}) : () -> ()

// -----
"t.holder"() ({
  "t.branch"()[^next] : () -> () // expected-error {{operation with block successors must terminate its parent block}}
  "t.end"() : () -> ()
^next:
  "t.end"() : () -> ()
}) : () -> ()

// -----
"t.holder"() ({
  // expected-error @below {{block with no terminator, has %0 = "builtin.unrealized_conversion_cast"() : () -> i1}}
  %a = "builtin.unrealized_conversion_cast"() : () -> i1
^next:
  "t.end"() : () -> ()
}) : () -> ()

// -----
// expected-error @below {{unregistered operation 'builtin.other' found in dialect ('builtin')}}
"builtin.other"() : () -> ()

// -----
"t.symbol"() {sym_name = "twice"} : () -> () // expected-note {{see existing symbol definition here}}
module @twice {} // expected-error {{redefinition of symbol named 'twice'}}

// -----
// expected-error @below {{visibility expected to be one of ["public", "private", "nested"], but got "secret"}}
module @m attributes {sym_visibility = "secret"} {}

// -----
// Isolated operations are each verified, whatever becomes of the others.
module {
  "builtin.first"() : () -> () // expected-error {{unregistered operation 'builtin.first'}}
}
module {
  "builtin.second"() : () -> () // expected-error {{unregistered operation 'builtin.second'}}
}
