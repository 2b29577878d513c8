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

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless optimised")]
fn totals() {
    let loops = "foreach a = 0...999 in foreach b = 0...999 in foreach c = 0...999 in";
    assert_refused(&format!("{loops} def;"), "the number of records exceeds the limit of 1048576");
    assert_refused(
        &format!("{loops} {{}}"),
        "the number of evaluation steps exceeds the limit of 100000000",
    );
    assert_refused(
        "defvar v = !foreach(i, !range(99), !size(!range(i, 4000000)));",
        "the records' total size exceeds the limit of 512 MiB",
    );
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
