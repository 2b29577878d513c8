// DIALECTS: func

// A hook that names a later operation does not trip over that operation's own mistake.
func.func @caller() {
  call @callee() : () -> ()
  return
}
// expected-error @below {{'func.func' op requires attribute 'function_type'}}
"func.func"() <{sym_name = "callee"}> ({}) : () -> ()

// -----
func.func @f(%a: i1) { // expected-note {{previously referenced here}}
  "t.holder"() ({
    func.func @g(%a: i1) { // expected-error {{region entry argument '%a' is already in use}}
      return
    }
  }) : () -> ()
}

// -----
func.func @f(%a: i1) {
^entry: // expected-error {{invalid block name in region with named arguments}}
  return
}

// -----
// expected-error @below {{result number not allowed in argument list}}
func.func @f(%a#1: i1) {
  return
}
