//! Values lead back to where they were written.

use opgen_tablegen::{Loaded, Span};

use crate::load;

/// `line:column:text`
fn place(loaded: &Loaded, span: Span) -> String {
    let at = loaded.sources.locate(span);
    format!("{}:{}:{}", at.line, at.column, &at.file.text()[at.range])
}

#[test]
fn bytes_of_a_string_are_followed_to_their_literal() {
    let loaded = load(
        r#"class A<string s> {
  list<string> parts = ["één\t`two`", [{ three
    four }]];
  string text = "<" # s # !interleave(parts, " | ") # !subst("x", "six", "five x seven")
              # !substr("..eight", 2) # 9;
}
def P : A<"zero" "nil">;"#,
    );
    let def = loaded.records.as_ref().unwrap().def("P").unwrap();
    let text = def.value("text").unwrap().as_text().unwrap();
    let find = |word: &str| {
        let start = text.as_str().find(word).unwrap();
        text.span_of(start..start + word.len()).map(|span| place(&loaded, span))
    };
    for (word, expected) in [
        ("nil", "7:19:nil"),
        ("`two`", "2:31:`two`"),
        ("|", "4:48:|"),
        ("four", "3:5:four"),
        ("six", "4:68:six"),
        ("seven", "4:82:seven"),
        ("eight", "5:28:eight"),
        ("ronil", "7:14:ro"),
    ] {
        assert_eq!(find(word).as_deref(), Some(expected));
    }
    assert_eq!(find("9"), None);
}

#[test]
fn records_fields_and_dag_names_have_spans() {
    let loaded = load(
        "def ins; class A { int kept = 1; dag args; }
multiclass M { def Op : A { let args = !con((ins), (ins 1:$lhs)); } }
defm P : M;",
    );
    let def = loaded.records.as_ref().unwrap().def("POp").unwrap();
    let spans: Vec<_> = def.spans().iter().map(|&span| place(&loaded, span)).collect();
    assert_eq!(spans, ["2:20:Op", "3:10:M"]);
    assert_eq!(place(&loaded, def.field("kept").unwrap().span()), "1:24:kept");
    assert_eq!(place(&loaded, def.field("args").unwrap().span()), "2:33:args");
    let arg = def.value("args").unwrap().as_dag().unwrap().args().next().unwrap();
    assert_eq!(place(&loaded, arg.name.unwrap().span().unwrap()), "2:60:lhs");
}
