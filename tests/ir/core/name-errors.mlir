// Each undeclared value is reported.
"t.use"(%a) : (i1) -> () // expected-error {{use of undeclared SSA value name}}
"t.use"(%b) : (i1) -> () // expected-error {{use of undeclared SSA value name}}

// -----
"t.holder"() ({
  %inner = "t.def"() : () -> i1
}) : () -> ()
"t.use"(%inner) : (i1) -> () // expected-error {{use of undeclared SSA value name}}

// -----
%a = "t.def"() : () -> i1 // expected-note {{previously defined here}}
"t.holder"() ({
  %a = "t.def"() : () -> i1 // expected-error {{redefinition of SSA value '%a'}}
}) : () -> ()

// -----
%a = "t.def"() : () -> i1 // expected-note {{prior use here}}
"t.use"(%a) : (i8) -> () // expected-error {{use of value '%a' expects different type than prior uses: 'i8' vs 'i1'}}

// -----
"t.use"(%a#1) : (i8) -> () // expected-note {{previously used here with type 'i8'}}
%a:2 = "t.def"() : () -> (i1, i1) // expected-error {{definition of SSA value '%a#1' has type 'i1'}}

// -----
%a:2 = "t.def"() : () -> (i1, i1)
"t.use"(%a#2) : (i1) -> () // expected-error {{reference to invalid result number}}

// -----
"t.use"(%a#b) : (i1) -> () // expected-error {{invalid SSA value result number}}

// -----
"t.holder"() ({
^a(%x): // expected-error {{expected ':' and type for SSA operand}}
}) : () -> ()

// -----
"t.holder"() ({
^a // expected-error {{expected ':' after block name}}
}) : () -> ()

// -----
"t.holder"() ({
^a:
  "t.end"() : () -> ()
^a: // expected-error {{redefinition of block '^a'}}
  "t.end"() : () -> ()
}) : () -> ()

// -----
// A region does not see the blocks around it.
"t.holder"() ({
  "t.holder"() ({
    "t.branch"()[^outer, // expected-error {{reference to an undefined block}}
                 ^other] : () -> () // expected-error {{reference to an undefined block}}
  }) : () -> ()
^outer:
  "t.end"() : () -> ()
}) : () -> ()
