//! Every operator and literal, with operands that are known at once and that are known late.

use crate::{load, messages};

/// A type, an expression and its value. The operands `n`, `s`, `l`, `d` and `r` are declared below.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("int", "0x7fffffffffffffff", "9223372036854775807"),
    ("int", "18446744073709551615", "-1"),
    ("int", "+4", "4"),
    ("bit", "true", "1"),
    ("bits<3>", "-2", "{ 1, 1, 0 }"),
    ("bits<4>", "{0b10, ?, !eq(n, 6)}", "{ 1, 0, ?, 1 }"),
    ("bits<3>", "6{0, 2-1}", "{ 0, 1, 1 }"),
    ("list<bits<2>>", "[ {1, 0}, 1 ]", "[{ 1, 0 }, { 0, 1 }]"),
    ("string", r#""a" "\t" "b\\""#, "\"a\tb\\\""),
    ("code", "[{ \"x\" // y }] # s", "[{ \"x\" // y hello}]"),
    ("string", "s # n # r # word #", r#""hello6bword""#),
    ("list<int>", "l # [n] #", "[1, 2, 3, 6]"),
    ("int", "l[!sub(n, 5)]", "2"),
    ("list<int>", "l[0,]", "[1]"),
    ("list<int>", "l[2...1, [0], 0 - 1]", "[3, 2, 1, 1, 2]"),
    ("int", "r.v", "7"),
    ("int", "A<v0 = n>.v", "6"),
    ("int", "!add(n, 1, 0b11)", "10"),
    ("int", "!sub(1, n)", "-5"),
    ("int", "!mul(n, n, -1)", "-36"),
    ("int", "!div(-13, n)", "-2"),
    ("int", "!and(n, 3)", "2"),
    ("int", "!or(n, 1, 8)", "15"),
    ("int", "!xor(n, 3)", "5"),
    ("int", "!not(n)", "0"),
    ("int", "!shl(n, 2)", "24"),
    ("int", "!sra(-128, n)", "-2"),
    ("int", "!srl(-1, !mul(n, 10))", "15"),
    ("int", "!logtwo(n)", "2"),
    ("list<bit>", "[!eq(n, 0b110), !ne(r, a), !lt(s, \"i\"), !le(n, 5), !gt(n, 5), !ge(s, s)]", "[1, 1, 1, 0, 1, 1]"),
    ("string", "!if(n, s, ?)", r#""hello""#),
    ("int", "!cond(!lt(n, 0): -1, !eq(n, 6): 0b11, true: 9,)", "3"),
    ("string", "!strconcat(s, \" \", s)", r#""hello hello""#),
    ("string", "!interleave(l, s)", r#""1hello2hello3""#),
    ("string", "!interleave([]<string>, s)", r#""""#),
    ("string", "!substr(s, 1, 3) # !substr(s, 4)", r#""ello""#),
    ("list<int>", "[!find(s, \"l\"), !find(s, \"l\", 3), !find(s, \"z\")]", "[2, 3, -1]"),
    ("string", "!subst(\"l\", \"ll\", s)", r#""hellllo""#),
    ("A", "!subst(b, a, r)", "a"),
    ("string", "!toupper(s) # !tolower(\"ÄB\")", r#""HELLOÄb""#),
    ("list<bit>", "[!match(s, \"^h.*o$\"), !match(s, \"[[:digit:]]+\")]", "[1, 0]"),
    ("list<bit>", r#"[!match("d{", "\\d{"), !match("\\", "[]\\&&-]"), !match(s, "^[a-k]{2}(l|x)+")]"#, "[1, 1, 1]"),
    ("list<bit>", r#"[!match("a", "[[=a=]]"), !match("-", "[x[.-.]]"), !match("=", "[[=a=]]")]"#, "[1, 1, 0]"),
    ("string", "!repr(d)", r#""(a 1:$x, b:$y)""#),
    ("list<int>", "[!size(s), !size(l), !size(d), !empty(s), !empty((a))]", "[5, 3, 2, 0, 1]"),
    ("int", "!head(!tail(l))", "2"),
    ("list<A>", "!listconcat([r], [], [a])", "[b, a]"),
    ("list<string>", "!listsplat(s, 2)", r#"["hello", "hello"]"#),
    ("list<int>", "!listremove(l, [2, n])", "[1, 3]"),
    ("list<int>", "!listflatten([l, [n]])", "[1, 2, 3, 6]"),
    ("list<int>", "!range(l) # !range(4, n) # !range(n, 0, -4) # !range(n, 0)", "[0, 1, 2, 4, 5, 6, 2]"),
    ("list<string>", "!foreach(i, l, \"r\" # i)", r#"["r1", "r2", "r3"]"#),
    ("dag", "!foreach(i, (a r:$k, (b a)), !subst(b, a, i))", "(a a:$k, (a a))"),
    ("list<int>", "!filter(i, l, !and(i, 1))", "[1, 3]"),
    ("int", "!foldl(n, l, total, i, !add(!mul(total, 10), i))", "6123"),
    ("dag", "!con(d, (? $z), (a:$op n))", "(a:$op 1:$x, b:$y, ?:$z, 6)"),
    ("dag", "!dag(r, l, [s, ?, \"c\"])", "(b 1:$hello, 2, 3:$c)"),
    ("A", "!getdagop<A>(d)", "a"),
    ("dag", "!setdagop(d, r)", "(b 1:$x, b:$y)"),
    ("string", "!getdagopname(!setdagopname(d, s))", r#""hello""#),
    ("list<int>", "[!getdagarg<int>(d, \"x\"), !getdagarg<int>(d, 1)]", "[1, ?]"),
    ("string", "!getdagname(d, 1)", r#""y""#),
    ("dag", "!setdagname(!setdagarg(d, \"x\", s), 1, \"w\")", r#"(a "hello":$x, b:$w)"#),
    ("B", "!cast<B>(!cast<string>(r))", "b"),
    ("list<bit>", "[!isa<B>(r), !isa<B>(a), !isa<int>(s)]", "[1, 0, 0]"),
    ("list<bit>", "[!exists<A>(\"b\"), !exists<B>(\"a\"), !exists<A>(s)]", "[1, 0, 0]"),
    ("list<B>", "!instances<B>(\"^b\")", "[b, b9, b10]"),
    ("list<bit>", "[!initialized(n), !initialized(?)]", "[1, 0]"),
];

/// Each case three times: over constants, over template arguments, and over fields set by `let`.
pub fn sources() -> impl Iterator<Item = (String, &'static str)> {
    const COMMON: &str = "class A<int v0 = 7> { int v = v0; } class B : A;
        def a : A; def b : B; def b10 : B; def b9 : B;";
    const DAG: &str = "(a 1:$x, b:$y)";
    CASES.iter().flat_map(|&(ty, expression, value)| {
        let field = format!("{ty} result = {expression};");
        let forms = [
            format!(
                "def X {{ defvar n = 6; defvar s = \"hello\"; defvar l = [1, 2, 3];
                 defvar d = {DAG}; defvar r = b; {field} }}"
            ),
            format!(
                "class T<int n, string s, list<int> l, dag d, A r> {{ {field} }}
                 def X : T<6, \"hello\", [1, 2, 3], {DAG}, b>;"
            ),
            format!(
                "class T {{ int n = 0; string s; list<int> l; dag d; A r; {field} }}
                 let n = 6, s = \"hello\", l = [1, 2, 3], d = {DAG}, r = b in def X : T;"
            ),
        ];
        forms.map(|form| (format!("{COMMON}\n{form}"), value))
    })
}

#[test]
fn give_their_values() {
    for (source, expected) in sources() {
        let loaded = load(&source);
        let Some(records) = &loaded.records else { panic!("{source}\n{}", messages(&loaded)) };
        let result = records.def("X").unwrap().value("result").unwrap();
        assert_eq!(result.to_string(), expected, "{source}");
    }
}
