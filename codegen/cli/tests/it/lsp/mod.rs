//! `opgen lsp`, through its protocol.

#![cfg(unix)]

mod client;
mod names;
mod neovim;

use serde_json::{Value, json};

use self::client::Editor;

const BASE: &str = r#"include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
// An op of the toy dialect.
class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy, mnemonic, traits>;
"#;

const OPS: &str = r#"include "base.td"
def AddOp : Toy_Op<"add", [AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "Adds";
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($rhs)";
  let hasVerifier = 1;
}
def Toy_SubOp : Toy_Op<"lhs", [AllTypesMatch<["lhs", "rhs"]>, HasParent<"AddOp">]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
}
"#;

const CLEAN: [&str; 0] = [];

fn editor() -> Editor {
    let mut editor = Editor::new(&[("base.td", BASE), ("ops.td", OPS)]);
    assert_eq!(editor.open("ops.td"), CLEAN);
    editor
}

#[test]
fn lints_go_on_beside_a_syntax_error() {
    let text = OPS.replace("$lhs `,`", "$lsh `,`") + "def Open : Toy_Op<\"\n";
    let expected = [
        "10:18: end of line in string literal",
        "4:24: `AddOp` has no argument, result, region or successor named `lsh`\nhelp: did you mean `$lhs`?",
    ];
    assert_eq!(editor().show("ops.td", &text), expected);
}

#[test]
fn a_fix_is_a_code_action() {
    let mut editor = editor();
    for (right, wrong, title) in [
        ("$lhs `,`", "$lsh `,`", "Change `lsh` to `lhs`"),
        ("Toy_Op<\"add", "Toy_Opp<\"add", "Change `Toy_Opp` to `Toy_Op`"),
        ("\"Adds\";", "\"Adds\"", "Add `;`"),
    ] {
        editor.show("ops.td", &OPS.replace(right, wrong));
        let actions = editor.list("codeAction", "ops.td", wrong);
        assert_eq!(actions.iter().map(|it| &it["title"]).collect::<Vec<_>>(), [title]);
        assert_eq!(editor.edited("ops.td", &actions[0]["edit"]), OPS);
    }
}

#[test]
fn a_format_is_offered_the_attr_dict_that_it_lacks() {
    let mut editor = editor();
    let op = |format: &str| {
        format!("{OPS}def NopOp : Toy_Op<\"nop\"> {{ let assemblyFormat = \"{format}\"; }}\n")
    };
    editor.show("ops.td", &op("`idle`"));
    let actions = editor.list("codeAction", "ops.td", "`idle`");
    assert_eq!(editor.edited("ops.td", &actions[0]["edit"]), op("`idle` attr-dict"));
}

#[test]
fn an_unsaved_include_counts_until_it_is_closed() {
    let mut editor = editor();
    editor.type_in("base.td", &BASE.replace("\"toy\"", "toy"));
    let [error] = &editor.diagnostics("ops.td", None)[..] else { panic!("not one diagnostic") };
    assert!(
        error.starts_with("0:9: ") && error.contains("base.td:2: Variable not defined: 'toy'"),
        "{error}"
    );
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri("base.td") } }),
    );
    assert_eq!(editor.diagnostics("ops.td", None), CLEAN);
}

#[test]
fn a_fragment_is_read_through_its_root() {
    let root = format!("{BASE}include \"parts/an op.td\"\n");
    let mut editor =
        Editor::new(&[("root.td", &root), ("parts/an op.td", "def AOp : Toy_Op<\"a\">;")]);
    assert_eq!(editor.open("parts/an op.td"), CLEAN);
    assert_eq!(editor.places("definition", "parts/an op.td", "Toy_Op"), ["root.td:3:6"]);
    let twice = "def AOp : Toy_Op<\"a\">;\ndef BOp : Toy_Op<\"a\">;";
    assert_eq!(
        editor.show("parts/an op.td", twice),
        ["1:18: `AOp` and `BOp` are both called `toy.a`"]
    );
}

#[test]
fn positions_count_utf16_units() {
    let mut editor = editor();
    let text = "class K;\r\n/* é😀 */ def A : Q;\r\n";
    assert_eq!(editor.show("wide.td", text), ["1:18: Couldn't find class 'Q'"]);
    let range =
        json!({ "start": { "line": 1, "character": 18 }, "end": { "line": 1, "character": 19 } });
    let document = json!({ "uri": editor.uri("wide.td"), "version": 99 });
    let change =
        json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": "K" }] });
    editor.notify("textDocument/didChange", change);
    assert_eq!(editor.diagnostics("wide.td", Some(99)), CLEAN);
    assert_eq!(editor.places("definition", "wide.td", "Q"), ["wide.td:0:6"]);
}

#[test]
fn hover_on_an_op_shows_its_syntax_its_builder_and_its_hooks() {
    let hover = editor().ask("hover", "ops.td", "def |AddOp", Value::Null).unwrap();
    let text = hover["contents"]["value"].as_str().unwrap();
    for part in [
        "`toy.add` $lhs `,` $rhs attr-dict `:` type($rhs)",
        "fn AddOp::build(",
        "lhs: Value",
        "**Hooks:** `Verify for AddOp`",
    ] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
    let hover = editor().ask("hover", "ops.td", "Toy_Op<", Value::Null).unwrap();
    let class = BASE.lines().last().unwrap();
    assert_eq!(
        hover["contents"]["value"],
        format!("```tablegen\n{class}\n```\n\nAn op of the toy dialect.\n")
    );
}

#[test]
fn an_include_leads_into_the_prelude() {
    let mut editor = editor();
    editor.open("base.td");
    let links = editor.list("documentLink", "base.td", "");
    let path = links[0]["target"].as_str().unwrap().strip_prefix("file://").unwrap();
    assert_eq!(
        std::fs::read_to_string(path).ok().as_deref(),
        opgen_opdefs::file("mlir/IR/OpBase.td")
    );
    assert_eq!(editor.places("definition", "base.td", "mlir/IR"), ["OpBase.td:0:0"]);
}

#[test]
fn the_outline_nests() {
    let mut editor = editor();
    editor.show(
        "a.td",
        "class K<int n> { int size = n; }\nmulticlass M {\n def a : K<1>;\n}\ndefm P : M;",
    );
    let name =
        |it: &Value| format!("{} {}", it["name"], it["children"][0]["name"]).replace('"', "");
    let names: Vec<_> = editor.list("documentSymbol", "a.td", "").iter().map(name).collect();
    assert_eq!(names, ["K size", "M a", "P null"]);
}

#[test]
fn completion_suits_its_place() {
    let mut editor = editor();
    for (after, typed, wanted, unwanted) in [
        ("\"Adds\";", " let ", "hasFolder", "I32"),
        ("attr-dict", " $", "rhs", "I32"),
        ("[AllTypesMatch<[", "\"", "lhs", "I32"),
        ("(ins ", "I3", "I32", "lhs"),
        ("base.td\"\n", "def NewOp : T", "Toy_Op", "I32"),
        ("base.td\"\n", "include \"mlir/IR/", "OpBase.td", "base.td"),
    ] {
        editor.show("ops.td", &OPS.replacen(after, &format!("{after}{typed}"), 1));
        let items = editor.list("completion", "ops.td", &format!("{after}{typed}|"));
        let has = |label| items.iter().any(|item| item["label"] == label);
        assert_eq!((has(wanted), has(unwanted)), (true, false), "after {typed}");
    }
}

#[test]
fn a_burst_of_edits_ends_in_the_diagnostics_of_the_last() {
    let mut editor = editor();
    (0..OPS.len()).for_each(|end| editor.type_in("ops.td", &OPS[..end]));
    assert_eq!(editor.show("ops.td", OPS), CLEAN);
}

#[test]
fn bad_messages_do_not_end_the_server() {
    let mut editor = editor();
    editor.write(b"Content-Length: 3\r\n\r\n{{{");
    editor.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    assert_eq!(editor.request("textDocument/hover", json!([])).unwrap_err().code, -32602);
    assert_eq!(editor.request("no/such", Value::Null).unwrap_err().code, -32601);
    let far = json!({ "position": { "line": 900, "character": 900 } });
    assert_eq!(editor.ask("hover", "ops.td", "", far).unwrap(), Value::Null);
    let refusal = "0:8: could not read include file '/dev/null': it is no regular file";
    assert_eq!(editor.show("ops.td", "include \"/dev/null\""), [refusal]);
    editor.request("shutdown", Value::Null).unwrap();
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_later_error_in_the_root_leaves_a_fragment_alone() {
    let root = format!("{BASE}include \"part.td\"\ndef Wrong : Unknown;\n");
    let part =
        "include \"mlir/Interfaces/SideEffectInterfaces.td\"\ndef AOp : Toy_Op<\"a\", [Pure]>;\n";
    let mut editor = Editor::new(&[("root.td", &root), ("part.td", part)]);
    assert_eq!(editor.open("part.td"), CLEAN);
}

#[test]
fn a_link_stands_for_its_file_and_has_its_own_neighbours() {
    let files = [("real/a.td", "include \"k.td\"\ndef x : K;\n"), ("classes.td", "class K;\n")];
    let mut editor = Editor::new(&files);
    for (file, link) in [("real/a.td", "a.td"), ("classes.td", "k.td")] {
        std::os::unix::fs::symlink(file, editor.project.path(link)).unwrap();
    }
    assert_eq!(editor.open("a.td"), CLEAN);
    editor.show("k.td", "class Other;\n");
    assert_eq!(editor.diagnostics("a.td", None), ["1:8: Couldn't find class 'K'"]);

    // The same file, a second time.
    assert_eq!(editor.open("classes.td"), CLEAN);
    assert_eq!(editor.show("k.td", "def y : Z;\n"), ["0:8: Couldn't find class 'Z'"]);
}
