//! Records, scopes, loops and multiclasses.

use opgen_tablegen::Loader;

use crate::{defs, load, messages};

/// A file and its named defs.
#[rustfmt::skip]
pub const CASES: &[(&str, &str)] = &[
    ("", ""),
    ("class A { int n; int m = n; } foreach n = [5] in def P : A;", "P(n=?, m=5)"),
    ("class A { bits<2> b; bits<2> c = b; } foreach b = [1] in def P : A;", "P(b={ ?, ? }, c={ 0, 1 })"),
    ("def 4x; def 0b; def \"two words\";", "4x() 0b() two words()"),
    ("class A<int x, int y = !add(x, 1)> { int s = !add(x, y); } def P : A<1>; def Q : A<y = 5, x = 2>;",
     "P(s=3) Q(s=7)"),
    ("class A { int x = 1; int y = x; } def P : A { let x = 2; } let x = 3 in { def Q : A; let x = 4 in def R : A; }",
     "P(x=2, y=2) Q(x=3, y=3) R(x=4, y=4)"),
    ("class A { int x = 1; } class B { int x = 2; } def P : A, B; def Q : A { int x; }", "P(x=2) Q(x=?)"),
    ("class A { bits<4> b; bits<2> reg; let b{3-2} = reg; } let b<0> = 1 in def P : A;",
     "P(b={ reg{1}, reg{0}, ?, 1 }, reg={ ?, ? })"),
    ("def P { int x; field int y = x; }", "P(x=?, y=x)"),
    ("class A; class B { list<A> all = []; } class A { string n = NAME; } def P : A;", "P(n=\"P\")"),
    ("class A<dag d> { dag me = d; } def P : A<(P)>;", "P(me=(P))"),
    ("class A<string s> { string t = s; } def P { bit same = !eq(A<\"ab\">, A<\"a\" # \"b\">); }", "P(same=1)"),
    ("class F<int n> { int r = !if(n, !mul(n, F<!sub(n, 1)>.r), 1); } def P { int r = F<5>.r; }", "P(r=120)"),
    ("def op; def P { dag d = (op [{ x }]:$a, [{y}]); }", "op() P(d=(op [{ x }]:$a, [{y}]))"),
    ("class O; def load : O; def save : O; class U<O load = load> { O o = load; } def P : U; def Q : U<save>;",
     "load() save() P(o=load) Q(o=save)"),
    ("defvar n = 2; multiclass M<int n = !add(n, 1)> { def x { int i = n; } } defm P : M;", "Px(i=3)"),
    ("class F<int n> { int r = !and(n, !div(1, n)); } def P : F<0>;", "P(r=0)"),
    ("foreach i = {2...1, 5} in foreach j = [\"a\"] in def R#i#j;", "R2a() R1a() R5a()"),
    ("foreach i = 0-2 in { defvar k = !mul(i, i); if !eq(i, 1) then def One; else if i then { def R#k; } }", "One() R4()"),
    ("defvar v = 1; class A<int v> { int x = v; } def P : A<2> { int y = v; }", "P(x=2, y=1)"),
    ("defvar v = \"x\"; def v#v;", "vv()"),
    ("deftype Pair = bits<2>; deftype Pairs = list<Pair>; def P { Pairs p = [2]; }", "P(p=[{ 1, 0 }])"),
    ("class A; defset list<A> S = { def P : A; defset list<A> T = { def Q : A; } } def R { list<A> s = S; list<A> t = T; }",
     "P() Q() R(s=[P, Q], t=[Q])"),
    ("multiclass M<int n> { def _a { int x = n; } def b_#NAME; } multiclass N : M<1> { defm _c : M<2>; } defm P : N;",
     "P_a(x=1) b_P() P_c_a(x=2) b_P_c()"),
    ("class A { int x = 0; } multiclass M<list<int> l> { foreach i = l in if i then def _#i; } let x = 9 in defm P : M<[0, 3]>, A;",
     "P_3(x=9)"),
    ("class A { int x = 1; } multiclass M { def a : A; def b { int y = !cast<A>(NAME # \"a\").x; } } defm P : M;",
     "Pa(x=1) Pb(y=1)"),
    ("class A; def P : A; if !exists<A>(\"P\") then def Yes; if !exists<A>(\"Q\") then def No;", "P() Yes()"),
    ("#define A\n#ifdef A\ndef P\n#ifndef A\n @ \"\n#else // why\n{ int x = 1; }\n#endif\n#endif", "P(x=1)"),
    ("/* a /* nested */ comment */ def/**/P// no last newline\n;", "P()"),
];

#[test]
fn give_their_defs() {
    for (source, expected) in CASES {
        assert_eq!(defs(&load(source)), *expected, "{source}");
    }
}

#[test]
fn each_nameless_def_of_a_loop_gets_its_own_name() {
    let loaded = load("class A { A me = !cast<A>(NAME); } foreach i = [1, 2] in def : A;");
    let records = loaded.records.unwrap();
    assert_eq!(records.defs().len(), 2);
    for def in records.defs() {
        assert!(def.is_anonymous());
        assert_eq!(def.value("me").unwrap().as_def(), Some(def));
    }
}

#[test]
fn superclasses_come_after_their_own() {
    let records = load("class A; class B : A; class C : A; def P : B, C; def Q;").records.unwrap();
    let def = records.def("P").unwrap();
    assert_eq!(format!("{:?}", Vec::from_iter(def.superclasses())), "[A, B, A, C]");
    assert_eq!(format!("{:?}", Vec::from_iter(def.direct_superclasses())), "[B, C]");
    assert_eq!(Vec::from_iter(records.derived_from("A")), [def]);
    assert!(def.is_subclass_of("A") && !def.is_subclass_of("Z"));
}

#[test]
fn warnings_and_dumps_leave_the_records() {
    let text = "class A<int unused> { dump NAME; }\ndef P : A<1>;
multiclass M { def x; }\nforeach i = [1, 2] in defm : M;";
    let loaded = Loader::new().load_text("test.td", text);
    let expected = "\
1:13: warning: unused template argument: A:unused
1:23: note: P
3:20: warning: def already exists: anonymous_0x
4:30: note: instantiated from multiclass
3:20: note: location of previous definition
note: the first one is kept";
    assert_eq!(messages(&loaded), expected);
    assert_eq!(defs(&loaded), "P() anonymous_0x()");
}

/// `llvm-tblgen` evaluates the branches before the field is known, and overflows its stack.
#[test]
fn a_condition_on_a_field_ends_a_recursion() {
    for all in [
        "!if(!ge(next, 0), !listconcat([n], Down<!sub(n, 1)>.all), [])",
        "!cond(!lt(next, 0): []<int>, true: [n] # Down<!sub(n, 1)>.all)",
        "!if(!ge(next, 0), [n] # Same<Down<!sub(n, 1)>.all>.all, [])",
        "!if(!ge(next, 0), !foldl([n], [1], a, i, a # Down<!sub(n, i)>.all), [])",
    ] {
        let source = format!(
            "class Same<list<int> l> {{ list<int> all = l; }}
            class Down<int n> {{ int next = !sub(n, 1); list<int> all = {all}; }}
            def D : Down<3>; def E : Down<3> {{ let next = -1; }} def F {{ int n = Down<2>.all[1]; }}"
        );
        assert_eq!(defs(&load(&source)), "D(next=2, all=[3, 2, 1]) E(next=-1, all=[]) F(n=1)");
    }
}

#[test]
fn a_variable_captures_no_namesake() {
    for (text, wanted) in [
        (
            "class A { int n = 1; int m = n; } foreach n = [5] in def P : A { int own = n; }",
            "P(n=1, m=1, own=5)",
        ),
        (
            "class A<int x, list<int> l> { list<int> r = !foreach(i, l, !add(i, x)); }
             foreach i = [10] in def P : A<i, [1, 2]>;",
            "P(r=[11, 12])",
        ),
        (
            "multiclass M<int x, list<int> l> { foreach i = l in def _#i { int v = x; } }
             foreach i = [7] in defm P : M<i, [1]>;",
            "P_1(v=7)",
        ),
        (
            "foreach i = [7] in { defvar k = i; def P { int r = !foldl(0, [1, 2], sum, i, !add(sum, k)); } }",
            "P(r=14)",
        ),
    ] {
        assert_eq!(defs(&load(text)), wanted, "{text}");
    }
}
