//! Definitions, references and renames.

use serde_json::{Value, json};

use super::client::Editor;
use super::{BASE, CLEAN, OPS, editor};

fn rename(editor: &mut Editor, file: &str, place: &str, name: &str) -> Result<Value, String> {
    editor.ask("rename", file, place, json!({ "newName": name })).map_err(|error| error.message)
}

#[test]
fn equal_traits_of_two_ops_each_lead_to_their_own_op() {
    let mut editor = editor();
    assert_eq!(
        editor.places("definition", "ops.td", "\"add\", [AllTypesMatch<[\"|lhs"),
        ["ops.td:3:32"]
    );
    assert_eq!(
        editor.places("definition", "ops.td", "\"lhs\", [AllTypesMatch<[\"|lhs"),
        ["ops.td:8:32"]
    );
    assert_eq!(
        editor.places("references", "ops.td", "AnyType:$|rhs"),
        ["ops.td:1:50", "ops.td:4:34", "ops.td:4:58"]
    );
    // The mnemonic is spelt like the operand, and stays.
    let edit = rename(&mut editor, "ops.td", "\"lhs\", [AllTypesMatch<[\"|lhs", "a").unwrap();
    let (add, sub) = OPS.split_at(OPS.find("def Toy_SubOp").unwrap());
    let sub = sub.replace("[\"lhs\"", "[\"a\"").replace("$lhs", "$a");
    assert_eq!(editor.edited("ops.td", &edit), format!("{add}{sub}"));
}

#[test]
fn a_format_in_a_class_ties_the_ops_that_share_it() {
    let text = r#"include "base.td"
class Unary<string mnemonic> : Toy_Op<mnemonic> { let assemblyFormat = "$in attr-dict"; }
def AOp : Unary<"a"> { let arguments = (ins I32:$in); }
def BOp : Unary<"b"> { let arguments = (ins I64:$in); }
"#;
    let mut editor = editor();
    editor.show("ops.td", text);
    assert_eq!(editor.places("definition", "ops.td", "$in attr"), ["ops.td:2:49", "ops.td:3:49"]);
    let edit = rename(&mut editor, "ops.td", "I32:$|in", "$input").unwrap();
    assert_eq!(editor.edited("ops.td", &edit), text.replace("$in", "$input"));
}

#[test]
fn a_name_in_a_rule_leads_to_its_binding() {
    let rules = r#"include "ops.td"
include "mlir/IR/PatternBase.td"
def : Pat<(AddOp $a, $b),
          (AddOp $b, $a)>;
def : Pat<(Toy_SubOp $b, $b), (AddOp $b, $b)>;
"#;
    let mut editor = editor();
    editor.show("rules.td", rules);
    assert_eq!(editor.places("definition", "rules.td", "(AddOp $|b, $a"), ["rules.td:2:22"]);
    assert_eq!(editor.places("references", "rules.td", "Toy_SubOp $|b").len(), 3);
}

#[test]
fn a_rename_reaches_files_that_are_not_open() {
    let other = "include \"base.td\"\ndef COp : Toy_Op<\"c\">;\n";
    let unrelated = "class Toy_Op;\ndef X : Toy_Op;\n";
    let mut editor =
        Editor::new(&[("base.td", BASE), ("ops.td", OPS), ("z.td", other), ("u.td", unrelated)]);
    assert_eq!(editor.open("ops.td"), CLEAN);
    let edit = rename(&mut editor, "ops.td", "Toy_Op", "Base").unwrap();
    for (file, text) in [("base.td", BASE), ("ops.td", OPS), ("z.td", other)] {
        assert_eq!(editor.edited(file, &edit), text.replace("Toy_Op", "Base"));
    }
    assert_eq!(editor.edited("u.td", &edit), unrelated);

    let edit = rename(&mut editor, "ops.td", "AddOp", "Toy_PlusOp").unwrap();
    let expected = OPS.replace("def AddOp", "def Toy_PlusOp").replace("\"AddOp\"", "\"PlusOp\"");
    assert_eq!(editor.edited("ops.td", &edit), expected);
}

#[test]
fn a_rename_does_not_turn_a_check_off() {
    let mut editor = editor();
    let op = r#"include "base.td"
def RepeatOp : Toy_Op<"repeat", [PredOpTrait<"several", CPred<"getCount() > 1">>]> {
  let arguments = (ins I32Attr:$count);
}"#;
    editor.show("a.td", op);
    let refusal = rename(&mut editor, "a.td", "I32Attr:$|count", "times").unwrap_err();
    assert!(refusal.starts_with("C++ still has the old name"), "{refusal}");
}

#[test]
fn a_rename_that_would_do_harm_is_refused() {
    let mut editor = editor();
    editor.show("a.td", "defvar n = 1;\nclass K<int m> { int sum = !add(m, n); }\ndefvar o = 2;\ndefvar p = [nil, o];");
    for (file, place, name, why) in [
        ("ops.td", "AnyType:$|lhs", "rhs", "the new name gives "),
        ("ops.td", "AnyType:$|lhs", "a b", "`a b` is no name"),
        ("ops.td", "AnyType", "Any", "`AnyType` is also at "),
        ("a.td", "int |m", "n", "the new name would hide another"),
        ("a.td", "defvar |o", "q", "an error hides what `o` means at "),
    ] {
        let refusal = rename(&mut editor, file, place, name).unwrap_err();
        assert!(refusal.starts_with(why), "{refusal}");
    }
}

#[test]
fn a_rename_that_would_change_a_meaning_is_refused() {
    let head = r#"include "base.td" include "mlir/IR/PatternBase.td"
        class Of<string m, dag a, list<Trait> t = []> : Toy_Op<"to_" # m, t> {
          let arguments = a; let results = (outs AnyType:$out);
        }"#;
    for (text, place, name, why) in [
        (
            r#"def A : Of<"a", (ins AnyType:$p, AnyType:$q)>; def : Pat<(A $x, $y), (replaceWithValue $x)>;"#,
            "$x, $|y",
            "x",
            "the new name would hide another",
        ),
        (
            r#"def A : Of<"index", (ins AnyType:$index), [AllTypesMatch<["index", "out"]>]>;"#,
            "AnyType:$|index",
            "source",
            "the op `toy.to_index` would become `toy.to_source`",
        ),
        (
            "class A { int x = 1; } class B { int x = 5; } def Z : A, B;",
            "B { int |x",
            "y",
            "a def would get",
        ),
        (
            r#"class C; def Foo : C; def U { bit has = !exists<C>("Foo"); }"#,
            "def |Foo",
            "Bar",
            "a def would get",
        ),
        (
            r#"def FOp : Toy_Op<"f">; defvar outer = ["FOp"]; def Y : Toy_Op<"y", [ParentOneOf<outer>]>;"#,
            "def |FOp",
            "FoOp",
            "the new name gives ",
        ),
    ] {
        let mut editor = editor();
        editor.show("a.td", &format!("{head}\n{text}"));
        let refusal = rename(&mut editor, "a.td", place, name).unwrap_err();
        assert!(refusal.starts_with(why), "{text}: {refusal}");
    }
}

#[test]
fn a_rename_of_an_ops_class_keeps_the_prefix_of_its_def() {
    let mut editor = editor();
    editor.show(
        "a.td",
        r#"include "base.td" def Toy_FOp : Toy_Op<"f">; def Y : Toy_Op<"y", [HasParent<"FOp">]>;"#,
    );
    let edit = rename(&mut editor, "a.td", "<\"|FOp", "ForOp").unwrap().to_string();
    assert!(edit.contains(r#""Toy_ForOp""#) && edit.contains(r#""ForOp""#), "{edit}");
}

#[test]
fn a_rename_leaves_no_unreadable_file_behind() {
    let mut editor = editor();
    std::fs::write(
        editor.project.path("old.td"),
        b"// Caf\xe9\ninclude \"base.td\" def Old : Toy_Op<\"old\">;",
    )
    .unwrap();
    let refusal = rename(&mut editor, "ops.td", "Toy_Op<\"add", "Base").unwrap_err();
    assert!(refusal.contains("old.td' is not UTF-8"), "{refusal}");
}

#[test]
fn names_lead_somewhere_in_a_broken_statement() {
    let mut editor = editor();
    editor.show("ops.td", &OPS.replace("\"add\", [", "\"add\" [Toy, ").replace("\"Adds\";", ""));
    assert_eq!(editor.places("definition", "ops.td", "Toy_Op<\"add"), ["base.td:3:6"]);
    assert_eq!(editor.places("definition", "ops.td", "[|Toy, "), ["base.td:1:4"]);
    assert_eq!(editor.places("definition", "ops.td", "$|lhs `,`"), ["ops.td:3:32"]);
}

#[test]
fn a_rename_reaches_what_a_shared_use_means_in_other_roots() {
    let base = format!(
        "{BASE}class Unary<string m> : Toy_Op<m> {{ let assemblyFormat = \"$x attr-dict\"; }}\n"
    );
    let op = |name| {
        format!(
            "include \"base.td\"\ndef {name} : Unary<\"{name}\"> {{ let arguments = (ins I32:$x); }}\n"
        )
    };
    let (a, b) = (op("AOp"), op("BOp"));
    let mut editor = Editor::new(&[("base.td", &base), ("a.td", &a), ("b.td", &b)]);
    assert_eq!(editor.open("a.td"), CLEAN);
    let edit = rename(&mut editor, "a.td", "$|x", "y").unwrap();
    for (file, text) in [("base.td", &base), ("a.td", &a), ("b.td", &b)] {
        assert_eq!(editor.edited(file, &edit), text.replace("$x", "$y"));
    }
}

#[test]
fn a_rename_is_tried_in_every_root_that_reads_the_file() {
    for (other, why) in [
        ("include \"inc/k.td\"\nclass New {}\n", "the new name "),
        ("include \"k.td\"\ndef x : Old;\n", "an error hides what `Old` means at "),
    ] {
        let mut editor = Editor::new(&[("inc/k.td", "class Old {}\n"), ("other.td", other)]);
        editor.open("inc/k.td");
        let refusal = rename(&mut editor, "inc/k.td", "Old", "New").unwrap_err();
        assert!(refusal.starts_with(why), "{refusal}");
    }
}

#[test]
fn a_rename_goes_by_what_is_on_disk_now() {
    let mut editor = editor();
    let base = format!("// A line from elsewhere.\n{BASE}");
    std::fs::write(editor.project.path("base.td"), &base).unwrap();
    let edit = rename(&mut editor, "ops.td", "Toy_Op", "Base").unwrap();
    assert_eq!(editor.edited("base.td", &edit), base.replace("Toy_Op", "Base"));
}

#[test]
fn a_byte_order_mark_in_a_buffer_counts_as_a_character() {
    let mut editor = Editor::new(&[]);
    editor.show("a.td", "\u{feff}class K; def x : K;");
    assert_eq!(editor.places("definition", "a.td", ": |K"), ["a.td:0:7"]);
}
