//! Refused files, with their exact diagnostics.

use crate::{load, messages};

#[rustfmt::skip]
pub const CASES: &[(&str, &str)] = &[
    // Tokens and directives
    ("def P { string s = \"é\\q\"; }", "1:22: error: invalid escape in string literal"),
    ("def P { string s = \"a\n\"; }", "1:20: error: end of line in string literal"),
    ("def P {\n code c = [{ a }\n}", "2:11: error: unterminated code block"),
    ("def P;\n/* /* */", "2:1: error: unterminated comment"),
    ("def P\u{a0};", "1:6: error: unexpected character '\\u{a0}' (U+00A0)"),
    ("def P { int x = 18446744073709551616; }", "1:17: error: number out of range"),
    ("#ifdef A\n", "2:1: error: reached EOF without matching #endif\n1:1: note: the latest preprocessor control is here"),
    ("#ifdef A\n#else\n#else\n#endif", "3:1: error: double #else\n2:1: note: previous #else is here"),
    ("#endif\n", "1:1: error: #endif without #ifdef"),
    ("#define A def P;", "1:11: error: only comments are supported after #define NAME"),
    ("include \"absent.td\"", "1:9: error: could not find include file 'absent.td'"),
    // Syntax
    ("def P {\n  int x = 1\n}", "3:1: error: expected ';', found '}'"),
    ("def P { int x = !add(1 2); }", "1:24: error: expected ',' or ')', found '2'"),
    ("foreach i = 0 - in {\n def P;\n}", "1:17: error: expected a value, found the reserved word 'in'"),
    ("def P { int let; }", "1:13: error: expected a name, found the reserved word 'let'"),
    ("let x = 1 in {\n", "2:1: error: expected '}', found the end of the file\n1:14: note: to match this '{'"),
    ("def P {};", "1:9: error: A class or def body should not end with a semicolon"),
    ("multiclass M {}", "1:15: error: multiclass must contain at least one def"),
    ("foreach i = [1] in class A;", "1:20: error: class is not allowed inside foreach loop"),
    ("class A<int x = x>;", "1:17: error: Variable not defined: 'x'"),
    // The earliest mistake is the one reported, whatever its kind.
    ("def P : A;\ninclude \"absent.td\"", "1:9: error: Couldn't find class 'A'"),
    ("def P {\n  int x = y;\n  int = ;\n}", "2:11: error: Variable not defined: 'y'"),
    ("multiclass M { deftype T = int; }", "1:16: error: deftype is not allowed inside multiclass"),
    // Names
    ("def P; def P;", "1:12: error: def already exists: P\n1:5: note: location of previous definition"),
    ("class Base; def P : Baze;", "1:21: error: Couldn't find class 'Baze'\nnote: help: did you mean `Base`?"),
    ("def Wide; defvar v = Wida;", "1:22: error: Variable not defined: 'Wida'\nnote: help: did you mean `Wide`?"),
    ("def P { int size; let sise = 1; }", "1:23: error: Value 'sise' unknown!\nnote: help: did you mean `size`?"),
    ("def P { let x = 1; }", "1:13: error: Value 'x' unknown!"),
    ("let x = 1 in\ndef P;", "1:5: error: Value 'x' unknown!\n2:5: note: 'P' has no such field"),
    ("class A; def P { A a = A; }", "1:24: error: Variable not defined: 'A'\nnote: 'A' is a class; an instance of it is written 'A<...>'"),
    ("def P; def Q { int x = P.x; }", "1:26: error: Cannot access field 'x' of value 'P'"),
    ("multiclass M { def a; } def P : M;", "1:33: error: Couldn't find class 'M'. Use 'defm' if you meant to use multiclass 'M'"),
    ("defvar v = 1; defvar v = 2;", "1:22: error: def or global variable of this name already exists"),
    ("def P { int i; list<int> l = !foreach(i, [1], i); }", "1:39: error: iteration variable 'i' is already defined"),
    ("class A; def P : A, A;", "1:21: error: Already subclass of 'A'!"),
    // Template arguments
    ("class A<int x>;\ndef P : A;", "2:9: error: value not specified for template argument 'A:x'\n1:13: note: declared in 'A'"),
    ("class A<int x>; def P : A<1, 2>;", "1:30: error: Too many template arguments: 2"),
    ("class A<int x, int y = 0>; def P : A<1, x = 2>;", "1:36: error: We can only specify the template argument 'A:x' once"),
    ("class A<int x>; def P : A<\"s\">;", "1:27: error: Value specified for template argument 'A:x' is of type string; expected type int: \"s\""),
    // Types
    ("def P { int x = \"s\"; }", "1:17: error: Field 'x' of type 'int' is incompatible with value '\"s\"' of type 'string'"),
    ("def P { int x = 1; let x = x; }", "1:24: error: Recursion / self-assignment forbidden"),
    ("def P { bits<2> b; let b{0, 0} = 3; }", "1:24: error: Cannot set bit #0 of value 'b' more than once"),
    ("defvar l = [1, \"s\"];", "1:12: error: Incompatible types in list elements"),
    ("defvar l = []\n;", "2:1: error: No type for list\n1:12: note: in this value"),
    ("defvar v = !if(1, 1, \"s\");", "1:12: error: inconsistent types 'int' and 'string' for !if"),
    ("defvar v = !sub(1, 2, 3);", "1:12: error: !sub takes 2 operands, but has 3"),
    ("defvar v = !plus(1, 2);", "1:12: error: unknown bang operator '!plus'"),
    ("defvar v = !foldl(0, [1], a, b, \"s\");", "1:33: error: !foldl expression must be of same type as start (int), but is of type string"),
    ("defvar v = !cast<code>(1);", "1:18: error: the 'code' type is not allowed in bang operators; use 'string'"),
    // Evaluation
    ("def P { bits<2> b = 4; }", "1:5: error: Initializer of 'b' in 'P' could not be fully resolved: { !cast<bits<2>>(4){1}, !cast<bits<2>>(4){0} }\n1:17: note: the field is set here"),
    ("def P { int a; int b = a; let a = b; }", "1:5: error: Initializer of 'a' in 'P' could not be fully resolved: b\n1:31: note: the field is set here"),
    ("class A;\ndef P { A a = !cast<A>(\"Q\"); }", "2:5: error: Undefined reference to record: 'Q'\n2:15: note: while evaluating this"),
    (
        "class A<int n> { int x = !div(1, n); }\nclass B<int n> { int x = A<n>.x; }\nmulticlass M<int n> { def a : B<n>; }\ndefm P : M<0>;",
        "2:26: error: Illegal operation: division by zero\n1:26: note: while evaluating this\n3:27: note: needed by 'Pa'\n4:10: note: instantiated from multiclass",
    ),
    (
        "class A<int n> { assert n, \"zero in \" # NAME; }\ndef P : A<0>;\ndef Q : A<1>;\nassert 0, \"last\";",
        "1:25: error: assertion failed: zero in P\n2:5: note: assertion failed in this record\n4:8: error: assertion failed: last",
    ),
];

/// Files on which `llvm-tblgen` gives no line to compare with.
#[rustfmt::skip]
const OWN_CASES: &[(&str, &str)] = &[
    ("defvar v = !match(\"a\", \"a|\");", "1:12: error: invalid regex 'a|'"),
    ("class A : A;", "1:11: error: class 'A' cannot inherit from itself"),
    ("def P { bits<2> b; let b{5} = 1; }", "1:24: error: Cannot set bit #5 of value 'b', which has 2 bits"),
    ("defvar v = !substr(\"é\", 1);", "1:12: error: !substr counts bytes, and would cut a character in two"),
];

#[test]
fn are_exact() {
    for (source, expected) in CASES.iter().chain(OWN_CASES) {
        let loaded = load(source);
        assert_eq!(messages(&loaded), *expected, "{source}");
        assert!(loaded.records.is_none(), "{source}");
    }
}

#[test]
fn a_file_cut_anywhere_gets_a_verdict() {
    let sources = crate::statements::CASES.iter().chain(CASES).map(|(source, _)| source);
    for source in sources {
        for (end, _) in source.char_indices() {
            let loaded = load(&source[..end]);
            assert_eq!(loaded.records.is_none(), messages(&loaded).contains(": error: "));
        }
    }
}

#[test]
fn later_syntax_is_named_as_such() {
    for (source, column, syntax) in [
        ("defvar v = !sort(x, [1], x);", 12, "!sort"),
        ("def P { list<int> l = []; let append l = [1]; }", 31, "let append"),
        ("let prepend l = [1] in def P;", 5, "let prepend"),
    ] {
        let expected =
            format!("1:{column}: error: '{syntax}' came after LLVM 22, whose TableGen opgen reads");
        assert_eq!(messages(&load(source)), expected);
    }
}
