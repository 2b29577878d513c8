//! Loads that go on after errors.

use opgen_tablegen::Loader;
use opgen_tablegen::tooling::Recovered;

use crate::{defs, load, messages};

/// A loader for which `test.td` has this text.
pub fn loader(text: &str) -> Loader {
    let (mut loader, text) = (Loader::new(), text.to_owned());
    loader.warn_on_unused_template_args(false);
    loader.overlay(move |path| (path == "test.td").then(|| Ok(text.clone().into())));
    loader
}

pub fn recover(text: &str) -> Recovered {
    loader(text).recover_file("test.td".as_ref())
}

/// The text, its messages, and its defs.
#[rustfmt::skip]
pub const CASES: &[(&str, &str, &str)] = &[
    ("def A : X;\ndef B : Y;\ndef C;", "1:9: error: Couldn't find class 'X'\n2:9: error: Couldn't find class 'Y'", "A() B() C()"),
    // An item of a body fails alone.
    (
        "class K { int a; int b; int c; }\ndef A : K { let a = ; let b = 2; let c = \"s\"; }\ndef B;",
        "2:21: error: expected a value, found ';'\n2:38: error: Field 'c' of type 'int' is incompatible with value '\"s\"' of type 'string'",
        "A(a=?, b=2, c=?) B()",
    ),
    ("class K { int a; }\ndef A : K { let\n let a = 1; }", "3:2: error: expected a name, found the reserved word 'let'", "A(a=1)"),
    ("def A { int a = 1 int b = 2; int c = 3; }", "1:19: error: expected ';', found 'int'", "A(c=3)"),
    ("def A { int a = 1;\ndef B { int b = 2; }", "2:1: error: expected a field, 'let', 'defvar', 'assert', 'dump' or '}', found the reserved word 'def'", "A(a=1) B(b=2)"),
    // A superclass that fails still gives its fields.
    (
        "class K<int n> { int a = n; int b = 5; int c; }\ndef A : K<m> { let c = 1; }",
        "2:11: error: Variable not defined: 'm'",
        "A(a=?, b=5, c=1)",
    ),
    (
        "class K<string s> { int c; }\ndef A : K<\"open> {\n let c = 1;\n}\ndef B;",
        "2:11: error: end of line in string literal",
        "A(c=1) B()",
    ),
    // What follows from an error is not reported.
    ("class K : X;\ndef A : K { let x = 1; }\ndef B { int b = A.x; }\ndef C : Y;", "1:11: error: Couldn't find class 'X'\n4:9: error: Couldn't find class 'Y'", "A() B(b=?) C()"),
    ("defvar v = nil;\ndef A { int a = v; }", "1:12: error: Variable not defined: 'nil'", "A(a=?)"),
    ("include \"absent.td\"\ndef A : X;\ndef B { int b = ; }", "1:9: error: could not find include file 'absent.td'\n3:17: error: expected a value, found ';'", "A() B()"),
    ("foreach i = nil in { def A#i; }\ndef B { int b = A0.x; }", "1:13: error: Variable not defined: 'nil'", "B(b=?)"),
    ("if nil then def A; else { def B; }\ndef C;", "1:4: error: Variable not defined: 'nil'", "C()"),
    ("multiclass M<X x> { def a; }\ndefm P : M<1>;\ndef C;", "1:14: error: Couldn't find class 'X'", "C()"),
    ("let a = in { def A; }\ndef B;", "1:9: error: expected a value, found the reserved word 'in'", "A() B()"),
    ("def A; } ; ) def B;", "1:8: error: expected assert, class, def, defm, defset, deftype, defvar, dump, foreach, if, let or multiclass, found '}'", "A() B()"),
    ("#endif\ndef A;\n#ifdef X\n", "1:1: error: #endif without #ifdef\n4:1: error: reached EOF without matching #endif\n3:1: note: the latest preprocessor control is here", "A()"),
];

#[test]
fn each_mistake_is_reported_once_and_the_rest_is_defined() {
    for &(text, errors, defined) in CASES {
        let loaded = recover(text).loaded;
        assert_eq!((&*messages(&loaded), &*defs(&loaded)), (errors, defined), "{text}");
    }
}

#[test]
fn doubt_spreads_to_users_alone() {
    let text = "class L { int a; } class K { int a = nil; }\ndef A : K;\ndef B;\ndef C { K k = A; }\nlet a = 1 in { def D;\ndef E : L; }";
    let Recovered { loaded, doubtful, .. } = recover(text);
    let lines: Vec<_> = doubtful.iter().map(|&span| loaded.sources.locate(span).line).collect();
    assert_eq!(lines, [1, 2, 4, 5]);
}

#[test]
fn the_first_error_is_that_of_a_plain_load_wherever_text_is_cut_out() {
    let valid = crate::statements::CASES.iter().chain(crate::errors::CASES).map(|case| case.0);
    for source in valid.chain(CASES.iter().map(|case| case.0)) {
        for (at, cut) in source.char_indices().step_by(3) {
            let text = [&source[..at], &source[at + cut.len_utf8()..]].concat();
            let (plain, recovered) = (load(&text), recover(&text).loaded);
            assert_eq!(recovered.diagnostics.first(), plain.diagnostics.first(), "{text}");
        }
    }
}

#[test]
fn a_flood_of_errors_is_cut_short_and_evaluation_goes_on() {
    let text: String = (0..60).map(|n| format!("def A{n} : X;\n")).collect();
    let loaded = recover(&text).loaded;
    assert_eq!((loaded.diagnostics.len(), loaded.records.as_ref().unwrap().defs().len()), (50, 60));
    assert!(messages(&loaded).ends_with("note: too many errors; the rest are left out"));
    assert_eq!(recover(&"def = ".repeat(1000)).loaded.diagnostics.len(), 50);
}

/// A long text is parsed in pieces while the rest is still being read.
#[test]
fn mistakes_are_found_alike_where_a_long_text_is_cut() {
    let filler = format!("// {}\ndefvar long = \"{}\";", "y".repeat(50), "x".repeat(20_000));
    let mistakes = [
        "defvar a = 1",
        "def A { int a = 1;",
        "def A : Absent<1",
        "let a = 1",
        "foreach i = [1] in",
        "defvar a = \"open",
        "include \"absent.td\"",
        "defvar a = !add(1, \"two\")",
    ];
    for mistake in mistakes {
        let text = |filler| format!("{filler}\n{mistake}\nclass B;\ndef C : B;\ndef C;\n}}");
        let [short, long] = [text("\n"), text(&filler)];
        assert!(messages(&load(&short)).contains("error"));
        assert_eq!(messages(&load(&long)), messages(&load(&short)), "{mistake}");
        let [short, long] = [short, long].map(|text| recover(&text).loaded);
        assert_eq!((messages(&long), defs(&long)), (messages(&short), defs(&short)), "{mistake}");
    }
}

#[test]
fn an_early_error_can_wait_for_more_pieces_than_there_are() {
    let defs = (0..100).map(|n| format!("def D{n} {{ string s = \"{}\"; }}\n", "x".repeat(17_000)));
    let text = format!("class A<int a>;\ndef : A<\"one\">;\n{}", defs.collect::<String>());
    assert!(messages(&load(&text)).starts_with("2:9: error"), "{}", messages(&load(&text)));
    assert_eq!(
        recover(&text).loaded.records.unwrap().defs().filter(|it| it.is_anonymous()).count(),
        1
    );
}
