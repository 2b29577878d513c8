//! Input that is too large is refused with a located error, also on a small stack.

use opgen_tablegen::Loader;

use crate::{defs, load, messages};

fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

fn assert_refused(source: &str, expected: &str) {
    let messages = on_small_stack(|| messages(&load(source)));
    let (place, message) = messages.lines().next().unwrap().split_once(": error: ").unwrap();
    assert_eq!(message, expected);
    assert!(place.starts_with("1:"), "{messages}");
    assert!(messages.lines().count() < 20, "{messages}");
}

#[test]
fn depths() {
    let brackets = format!("defvar v = {};", "[".repeat(100_000));
    assert_refused(&brackets, "the nesting of brackets exceeds the limit of 256");
    assert_refused(
        &"if 1 then ".repeat(5000),
        "the nesting of statements exceeds the limit of 1000",
    );
    assert_refused(
        "class A<int n> { int x = A<n>.x; } def P : A<0>;",
        "the depth of instantiations exceeds the limit of 4000",
    );
    assert_refused(
        "def o; defvar v = !foldl((o), !range(300), a, i, (o a));",
        "the nesting of lists and dags exceeds the limit of 256",
    );
    assert_refused(
        &format!("class A<int n> {{ int x = !add({}n); }}", "1, ".repeat(20_000)),
        "an expression's depth exceeds the limit of 10000",
    );
    assert_refused(
        &format!("class A<int n> {{ int x = !add({}A<n>.x); }} def P : A<0>;", "1, ".repeat(9000)),
        "the depth of evaluation exceeds the limit of 40000",
    );
}

#[test]
fn depth_of_includes() {
    let mut loader = Loader::new();
    loader.embedded(|name| Some(format!("include \"{name}x\"").leak()));
    let messages = on_small_stack(|| messages(&loader.load_file("x")));
    assert_eq!(messages, "1:9: error: the depth of includes exceeds the limit of 200");
}

#[test]
fn sizes() {
    for list in ["!range(1000000000)", "!listsplat(0, 1000000000)", "[1][0...1000000000]"] {
        let source = format!("defvar v = {list};");
        assert_refused(&source, "a list's length exceeds the limit of 4194304");
    }
    assert_refused(
        "defvar v = !foldl([1], !range(99), a, i, a # a);",
        "a list's length exceeds the limit of 4194304",
    );
    assert_refused(
        "defvar v = !foldl(\"x\", !range(99), a, i, a # a);",
        "a string's size exceeds the limit of 64 MiB",
    );
    assert_refused(
        "def o; defvar v = !foldl((o), !range(99), a, i, (o a, a));",
        "the number of parts in a value exceeds the limit of 16777216",
    );
    assert_refused(
        "def P { bits<1000000000> b; }",
        "the number of bits exceeds the limit of 65536",
    );
    assert_refused("defvar v = 1{0...1000000000};", "a range's length exceeds the limit of 65536");
}

const STEPS: &str = "the number of evaluation steps exceeds the limit of 32000000";
/// Defines `s`, a string of 16 MiB.
const LONG_STRING: &str = "defvar s = !foldl(\"a\", !range(24), a, i, a # a);";

/// A first iteration would dump, and its note would be the first message.
#[test]
fn loops_that_multiply_are_refused_before_they_start() {
    let loops = "foreach a = 0...999 in foreach b = 0...999 in foreach c = 0...999 in";
    let records = "the number of records exceeds the limit of 1048576";
    for (body, expected) in [("", STEPS), ("def;", records), ("defm : M;", records)] {
        let source = format!("multiclass M {{ def x; }} {loops} {{ dump \"a\"; {body} }}");
        assert_refused(&source, expected);
    }
    let source = format!("foreach a = 0...999 in if !eq(a, 1000) then {loops} def; def P;");
    assert_eq!(defs(&load(&source)), "P()");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimised")]
fn totals() {
    let loops = "foreach a = 0...999 in foreach b = !range(a) in foreach c = !range(b) in";
    assert_refused(&format!("{loops} def;"), STEPS);
    let padding = format!("defvar padding = \"{}\";", " ".repeat(512 << 10));
    assert_refused(
        &format!("{padding} defvar v = !foreach(i, !range(99), !size(!range(i, 4000000)));"),
        "the records' total size exceeds the limit of 896 MiB",
    );
    let source = "class C<int n> { int x = !mul(n, 2); } foreach i = 0...299999 in def d#i : C<i>;";
    assert_eq!(load(source).records.unwrap().defs().len(), 300_000);
}

#[test]
fn a_longer_input_may_take_more_steps() {
    let work = format!("{LONG_STRING} foreach i = 0...69 in assert !le(!if(i, s, s), s), \"\";");
    assert_refused(&work, STEPS);
    let padded = format!("{work} defvar padding = \"{}\"; def P;", " ".repeat(2 << 20));
    assert_eq!(defs(&load(&padded)), "P()");
}

#[test]
fn a_longer_input_may_have_more_records() {
    let padding = format!("defvar padding = \"{}\";", " ".repeat(4 << 20));
    assert_refused(
        &format!("{padding} foreach a = 0...9999 in foreach b = 0...999 in def;"),
        "the number of records exceeds the limit of 5242880",
    );
}

#[test]
fn operators_pay_for_what_they_read() {
    for condition in [
        "!eq(t, s)",
        "!match(t, \"(a{1,200}){1,50}b\")",
        "!match(\"a\", t)",
        "!find(\"a\", t)",
        "!size(!subst(t, \"b\", \"c\"))",
        "!size(!listremove(!if(i, [s], [s]), [s]))",
        "!getdagarg<int>(!dag(?, [1], [s]), t)",
    ] {
        let body = format!("defvar t = !if(i, s, s); assert !or(1, {condition}), \"\";");
        assert_refused(&format!("{LONG_STRING} foreach i = 0...999 in {{ {body} }}"), STEPS);
    }
    let pattern = "\"(a{1,200}){1,50}b\"";
    let name = "a".repeat(10_000);
    assert_refused(&format!("defvar v = !match(\"{name}\", {pattern});"), STEPS);
    assert_refused(
        &format!("class A; def {name} : A; defvar v = !instances<A>({pattern});"),
        STEPS,
    );
    assert_refused("def P { list<bits<65536>> l = !range(100000); }", STEPS);
}

#[test]
fn ordinary_patterns_are_within_the_limit() {
    let source = r#"defvar text = !interleave(!listsplat("word", 8000), " ");
        foreach i = 0...3499 in assert !match("some_register_" # i, "^[a-z_][a-z0-9_]{0,127}$"), "";
        def P { int starts = !match(text, "^[a-z]{1,255} "); }"#;
    assert_eq!(defs(&load(source)), "P(starts=1)");
}

#[test]
fn a_long_concatenation_blames_the_last_operands_that_differ() {
    let source = format!(
        "def a; def b; defvar v = !con({}(b 2), (a 3){});",
        "(a 1), ".repeat(4),
        ", (a)".repeat(20)
    );
    let message = messages(&load(&source));
    assert!(message.contains("'(b 2)' vs. '(a 3)'"), "{message}");
}

#[test]
fn a_flood_of_dumps_is_cut_off() {
    let loaded = load("foreach i = 0...19999 in dump \"a\"; def P;");
    assert_eq!(defs(&loaded), "P()");
    let expected = "1:26: note: a\n".repeat(10_000)
        + "1:26: warning: the number of messages exceeds the limit of 10000\n\
           note: warnings and dumps are left out from here on";
    assert!(messages(&loaded) == expected);

    let loaded = load(&format!("{LONG_STRING} dump s; dump s; dump s; assert 0, \"late\";"));
    let rest: Vec<_> = loaded.diagnostics[1..].iter().map(|found| &found.message).collect();
    let cut = "the messages' total size exceeds the limit of 16 MiB";
    assert_eq!(rest, [cut, "assertion failed: late"]);
}

#[test]
fn columns_are_right_far_into_a_line() {
    let source = format!("// é\n/*{}*/ dump \"a\";\n", "é€".repeat(5000));
    let loaded = load(&source);
    assert_eq!(messages(&loaded), "2:10006: note: a");
    let at = loaded.sources.locate(loaded.diagnostics[0].span.unwrap());
    assert_eq!(Some(at.line_text), source.lines().nth(1));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimised")]
fn tokens_in_a_statement() {
    let list = |len| format!("def P {{ int n = !size([{}]); }}", "\"\\\",\",".repeat(len));
    assert_refused(
        &list(1_100_000),
        "the number of tokens in a statement exceeds the limit of 2097152",
    );
    let two = format!("{} {}", list(1_000_000), list(100_000).replace('P', "Q"));
    assert_eq!(defs(&load(&two)), "P(n=1000000) Q(n=100000)");
    assert_refused(&format!("def R {{ int = 1; }} {two}"), "expected a name, found '='");
}

#[test]
fn a_long_literal_is_one_token() {
    let text = ",".repeat(3 << 20);
    let source = format!("def P {{ int n = !size(\"\\\"{text}\" # [{{{text}}}]); }}");
    assert_eq!(defs(&load(&source)), "P(n=6291457)");
}

/// A search through all the names for each would pass the limit on steps.
#[test]
fn many_fields_and_template_arguments() {
    let each = |item: fn(usize) -> String| Vec::from_iter((0..40_000).map(item));
    let source = format!(
        "class C<{}> {{ {} }} def P : C<{}> {{ let b39999 = b7; }}",
        each(|i| format!("int a{i}")).join(","),
        each(|i| format!("int b{i} = a{i};")).concat(),
        each(|i| format!("a{i} = {i}")).join(","),
    );
    assert!(defs(&load(&source)).ends_with("b39998=39998, b39999=7)"));
}

/// If each link copied what follows it, these would pass the limit on steps.
#[test]
fn long_concatenations() {
    let chain = |item: fn(usize) -> String, link| Vec::from_iter((0..30_000).map(item)).join(link);
    let source = format!(
        "def P {{ string s = {}; list<int> l = {}; dag d = !con({}); }}",
        chain(|i| i.to_string(), " # "),
        chain(|i| format!("[{i}]"), " # "),
        chain(|i| format!("(? {i})"), ", "),
    );
    let [digits, items] = ["", ", "].map(|link| chain(|i| i.to_string(), link));
    assert!(defs(&load(&source)) == format!("P(s=\"{digits}\", l=[{items}], d=(? {items}))"));
}

#[test]
fn the_deepest_values_allowed_can_be_printed() {
    let source = format!(
        "def o; def P {{ int n; field int x = !add({}n); dag d = {}{}; }}",
        "1, ".repeat(9000),
        "(o ".repeat(255),
        ")".repeat(255),
    );
    let printed = on_small_stack(|| defs(&load(&source)));
    assert_eq!((printed.matches("!add(").count(), printed.matches("(o").count()), (9000, 255));
}

/// If each step copied its accumulator, these would pass the limit on memory.
#[test]
fn folds_append_in_place() {
    let source = "defvar numbers = !range(100000); def P {
        int items = !size(!foldl([]<int>, numbers, a, i, a # [i]));
        int bytes = !size(!foldl(\"\", numbers, a, i, a # \",\" # i));
    }";
    assert_eq!(defs(&load(source)), "P(items=100000, bytes=588890)");
}

#[test]
fn a_long_fold_waits_for_its_variables() {
    let source = "class A<int n> { int k; int x = !foldl(n, !range(50000), a, i, !add(a, k)); }
        def P : A<1> { let k = 2; }";
    assert_eq!(defs(&load(source)), "P(k=2, x=100001)");
}
