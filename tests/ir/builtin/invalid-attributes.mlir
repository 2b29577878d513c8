// Builtin attributes and locations that are refused.

// expected-error @below {{expected attribute value}}
"t.op"() {a = )} : () -> ()

// -----
// expected-error @below {{expected constant integer or floating point value}}
"t.op"() {a = - "s"} : () -> ()

// -----
// expected-error @below {{integer constant out of range for attribute}}
"t.op"() {a = 256 : i8} : () -> ()

// -----
// expected-error @below {{integer constant out of range for attribute}}
"t.op"() {a = -129 : i8} : () -> ()

// -----
// expected-error @below {{integer constant out of range for attribute}}
"t.op"() {a = 128 : si8} : () -> ()

// -----
// expected-error @below {{integer constant out of range for attribute}}
"t.op"() {a = -0 : i8} : () -> ()

// -----
// expected-error @below {{negative integer literal not valid for unsigned integer type}}
"t.op"() {a = -1 : ui8} : () -> ()

// -----
// expected-error @below {{integer constant out of range for attribute}}
"t.op"() {a = 1 : i0} : () -> ()

// -----
// expected-error @below {{integer constant out of range for attribute}}
"t.op"() {a = 9223372036854775808 : index} : () -> ()

// -----
// expected-error @below {{integer constant out of range for attribute}}
"t.op"() {a = 340282366920938463463374607431768211456 : i128} : () -> ()

// -----
// expected-error @below {{integer literal not valid for specified type}}
"t.op"() {a = 1 : none} : () -> ()

// -----
// expected-error @below {{floating point value not valid for specified type}}
"t.op"() {a = 1.0 : i8} : () -> ()

// -----
// expected-error @below {{unexpected decimal integer literal for a floating point value}}
// expected-note @below {{add a trailing dot to make the literal a float}}
"t.op"() {a = 1 : f32} : () -> ()

// -----
// expected-error @below {{hexadecimal float literal should not have a leading minus}}
"t.op"() {a = -0x1 : f32} : () -> ()

// -----
// expected-error @below {{hexadecimal float constant out of range for type}}
"t.op"() {a = 0x10 : f4E2M1FN} : () -> ()

// -----
// expected-error @below {{expected ',' or ']'}}
"t.op"() {a = [1 2]} : () -> ()

// -----
// expected-error @below {{duplicate key 'b' in dictionary attribute}}
"t.op"() {a = {b, "b"}} : () -> ()

// -----
// expected-error @below {{expected valid attribute name}}
"t.op"() {a = {""}} : () -> ()

// -----
// expected-error @below {{expected attribute name}}
"t.op"() {a = {1}} : () -> ()

// -----
// expected-error @below {{expected nested symbol reference identifier}}
"t.op"() {a = @a::b} : () -> ()

// -----
// expected-error @below {{undefined symbol alias id 'nowhere'}}
"t.op"() {a = #nowhere} : () -> ()

// -----
// expected-error @below {{expected a 64-bit signed integer or '?'}}
"t.op"() {a = strided<[x]>} : () -> ()

// -----
// expected-error @below {{expected a 64-bit signed integer or '?'}}
"t.op"() {a = strided<[9223372036854775808]>} : () -> ()

// -----
// expected-error @below {{expected 'offset' after comma}}
"t.op"() {a = strided<[1], 2>} : () -> ()

// -----
// expected-error @below {{expected ':' after 'offset'}}
"t.op"() {a = strided<[1], offset 2>} : () -> ()

// -----
// expected-error @below {{expected distinct ID}}
"t.op"() {a = distinct[x]<>} : () -> ()

// -----
// expected-error @below {{expected an unsigned 64-bit integer}}
"t.op"() {a = distinct[18446744073709551616]<>} : () -> ()

// -----
// expected-error @below {{expected '>' to close distinct attribute}}
"t.op"() {a = distinct[0]<1 2>} : () -> ()

// -----
// expected-error @below {{referenced attribute does not match previous definition: 1 : i64}}
"t.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----
// expected-error @below {{expected location instance}}
"t.op"() {a = loc(3)} : () -> ()

// -----
// expected-error @below {{expected integer line number in FileLineColRange}}
"t.op"() {a = loc("f":x)} : () -> ()

// -----
// expected-error @below {{expected integer column number in FileLineColRange}}
"t.op"() {a = loc("f":1:4294967296)} : () -> ()

// -----
// expected-error @below {{expected either integer or `:` post `to` in FileLineColRange}}
"t.op"() {a = loc("f":1:2 to 3)} : () -> ()

// -----
// expected-error @below {{expected ')' after child location of NameLoc}}
"t.op"() {a = loc("n"(unknown unknown))} : () -> ()

// -----
// expected-error @below {{expected 'at' in callsite location}}
"t.op"() {a = loc(callsite(unknown unknown))} : () -> ()

// -----
// expected-error @below {{expected '>' after fused location metadata}}
"t.op"() {a = loc(fused<1 2>[])} : () -> ()

// -----
// expected-error @below {{expected ']' in fused location}}
"t.op"() {a = loc(fused[unknown unknown])} : () -> ()

// -----
#n = 1
// expected-error @below {{expected location attribute, but got1 : i64}}
#l = loc(fused[#n])

// -----
#a = 1
// expected-error @below {{redefinition of attribute alias id 'a'}}
#a = 1

// -----
// expected-error @below {{attribute names with a '.' are reserved for dialect-defined names}}
#a.b = 1
