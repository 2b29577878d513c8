//! `opgen verify` on whole projects: how it finds flags and files, its fixes, and its formats for CI.

use serde_json::{Value, json};

use crate::project::Project;

const BASE: &str = "include \"mlir/IR/OpBase.td\"\ndef Toy : Dialect { let name = \"toy\"; }\n";
const TWICE: &str = "def AOp : Op<Toy, \"a\">;\ndef BOp : Op<Toy, \"a\">;\n";
const CLASH: &str = "2:20: error[duplicate-mnemonic]: `AOp` and `BOp` are both called `toy.a`\n";

fn short(project: &Project, arguments: &str) -> (i32, String) {
    let arguments = format!("verify --message-format short {arguments}");
    let run = project.run(&arguments.split(' ').collect::<Vec<_>>());
    (run.status, run.stderr)
}

#[test]
fn a_directory_reports_a_shared_fragment_once() {
    let project = Project::new(&[
        ("td/base.td", BASE),
        ("td/twice.td", TWICE),
        ("td/a.td", "include \"base.td\"\ninclude \"twice.td\"\n"),
        ("td/sub/b.td", "include \"../base.td\"\ninclude \"../twice.td\"\n"),
        ("target/CACHEDIR.TAG", ""),
        ("target/stale.td", "nonsense"),
        ("empty/README", ""),
    ]);
    assert_eq!(short(&project, "."), (1, format!("td/twice.td:{CLASH}")));
    assert_eq!(short(&project, "td/twice.td"), (1, format!("td/twice.td:{CLASH}")));
    assert_eq!(short(&project, "empty"), (1, "error: there is no .td file in 'empty'\n".into()));
}

#[test]
fn cmakes_list_gives_each_file_its_directories() {
    let ops = "include \"toy/base.td\"\ninclude \"toy/twice.td\"\n";
    let files =
        [("include/toy/base.td", BASE), ("include/toy/twice.td", TWICE), ("lib/ops.td", ops)];
    let project = Project::new(&[&files[..], &[("build/CMakeCache.txt", "")]].concat());
    let [file, dir] =
        ["lib/ops.td", "include"].map(|name| project.path(name).canonicalize().unwrap());
    let list =
        format!("--- !FileInfo:\n  filepath: {file:?}\n  includes: \";{}\"\n", dir.display());
    std::fs::write(project.path("build/tablegen_compile_commands.yml"), list.repeat(2)).unwrap();
    let expected = (1, format!("include/toy/twice.td:{CLASH}"));
    for arguments in
        ["lib/ops.td", "include/toy/twice.td", ".", "build/tablegen_compile_commands.yml"]
    {
        assert_eq!(short(&project, arguments), expected, "{arguments}");
    }
    std::fs::rename(project.path("build"), project.path("out")).unwrap();
    let flag = "lib/ops.td --compile-commands out/tablegen_compile_commands.yml";
    assert_eq!(short(&project, flag), expected);
}

#[test]
fn a_list_answers_for_what_its_files_include_from_their_own_tree() {
    let doubtful = |name: &str| {
        format!("def {name}Op : Op<Toy, \"{name}\"> {{ let arguments = (ins I32:$build); }}\n")
    };
    let project = Project::new(&[
        ("src/root.td", "include \"base.td\"\ninclude \"sub/own.td\"\ninclude \"foreign.td\"\n"),
        ("src/sub/own.td", &doubtful("Own")),
        ("vendor/base.td", BASE),
        ("vendor/foreign.td", &doubtful("Foreign")),
        ("list.yml", "--- !FileInfo:\n  filepath: src/root.td\n  includes: vendor\n"),
    ]);
    let (status, findings) = short(&project, "list.yml");
    assert_eq!(status, 0);
    assert!(findings.starts_with("src/sub/own.td:1:"), "{findings}");
    assert!(!findings.contains("foreign.td"), "{findings}");
}

#[test]
fn fix_gives_attr_dict_its_keyword_before_a_region() {
    let mended = format!(
        "{BASE}def AOp : Op<Toy, \"a\"> {{\n  let regions = (region AnyRegion:$body);\n  \
         let assemblyFormat = \"attr-dict-with-keyword $body\";\n}}\n"
    );
    let project = Project::new(&[("a.td", &mended.replace("-with-keyword", ""))]);
    assert_eq!(project.run(&["verify", "--fix", "a.td"]).status, 0);
    assert_eq!(project.read("a.td"), mended);
}

#[test]
fn a_bad_list_is_refused_with_its_cause() {
    let project =
        Project::new(&[("a.yml", "--- !FileInfo:\n  includes: \"\"\n"), ("b.yml", "a: 1\nb: \"")]);
    let refusal = "error: could not read 'a.yml': entry 1 has no string `filepath`\n";
    assert_eq!(short(&project, "a.yml"), (1, refusal.into()));
    assert!(short(&project, "b.yml").1.contains("line 2 column 4"));
}

#[test]
fn a_build_script_gives_its_directories_and_macros() {
    let script = r#"const DIR: &str = "defs";
fn main() {
    let shared = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(DIR);
    opgen_codegen::Config::new().include_dir(&shared).define("TWICE").build("src/ops.td");
}"#;
    let ops = "include \"base.td\"\n#ifdef TWICE\ninclude \"twice.td\"\n#endif\n";
    let project = Project::new(&[
        ("toy/build.rs", script),
        ("toy/defs/base.td", BASE),
        ("toy/defs/twice.td", TWICE),
        ("toy/src/ops.td", ops),
    ]);
    assert_eq!(short(&project, "toy/src/ops.td"), (1, format!("toy/defs/twice.td:{CLASH}")));
}

#[test]
fn fix_leaves_a_format_whose_string_has_another_use() {
    for defs in [
        r#"def AOp : Op<Toy, "a"> { string text = "`go`"; let assemblyFormat = text; }"#,
        r#"multiclass M<string n, string tail> { def Op : Op<Toy, n> { let assemblyFormat = "`go` " # tail; } }
           defm A : M<"a", "attr-dict">;
           defm B : M<"b", "">;"#,
        r#"def AOp : Op<Toy, "a"> { let assemblyFormat = !interleave(!foreach(w, ["x"], "`" # w # "`"), " "); }"#,
        r#"def AOp : Op<Toy, "a"> { let assemblyFormat = "`go`"; }
           def BOp : Op<Toy, "b"> { let assemblyFormat = AOp.assemblyFormat # " attr-dict"; }"#,
    ] {
        assert!(refusal_after_fix(defs).contains("attr-dict"));
    }
}

#[test]
fn fix_leaves_punctuation_that_may_be_a_slip() {
    for format in ["$a == $b", "oilist(`a` $a, `b` $b)", "$a [`,` $b^]"] {
        let defs = format!(
            "def AOp : Op<Toy, \"a\"> {{ let arguments = (ins I32:$a, Optional<I32>:$b); \
             let assemblyFormat = \"{format} attr-dict\"; }}"
        );
        assert!(refusal_after_fix(&defs).contains("goes in backquotes"));
    }
}

#[test]
fn fix_leaves_a_def_that_is_half_typed() {
    assert!(refusal_after_fix("def\ndef Z;\n").contains("expected"));
}

/// It asserts that the file has stayed as it was.
fn refusal_after_fix(defs: &str) -> String {
    let text = format!("{BASE}{defs}");
    let project = Project::new(&[("a.td", &text)]);
    let refusal = project.refusal(&["verify", "--fix", "a.td"]);
    assert_eq!(project.read("a.td"), text);
    refusal
}

#[test]
fn the_level_of_warnings_holds_for_those_of_tablegen() {
    let project =
        Project::new(&[("a.td", "multiclass M { def a; }\nforeach i = [1, 2] in defm : M;")]);
    let statuses = ["warn", "deny", "allow"].map(|level| {
        let (status, text) = short(&project, &format!("--{level} warnings a.td"));
        (status, text.contains("already exists"))
    });
    assert_eq!(statuses, [(0, true), (1, true), (0, false)]);
}

#[test]
fn fix_adds_a_semicolon_after_a_record_and_before_a_field() {
    let mended = "class C;\ndef x : C;\ndef y {\n  int a = 1;\n  int b = 2;\n}\n";
    let project = Project::new(&[("a.td", &mended.replace("C;", "C").replace("1;", "1"))]);
    let run = project.run(&["verify", "--fix", "a.td"]);
    assert_eq!((run.status, project.read("a.td")), (0, mended.into()));
}

#[test]
fn fix_makes_the_safe_edits_and_keeps_the_rest_of_the_file() {
    let mended = "\u{feff}include \"base.td\"\r\n// é\r\ndef AOp : Op<Toy, \"a\"> {\r\n  \
        let arguments = (ins I32:$a);\r\n  let assemblyFormat = \"$a attr-dict\";\r\n}\r\n\
        def BOp : Op<Toy, \"b\"> { let sumary = \"\"; }\r\n";
    let broken = mended.replace("$a);", "$a)").replace(" attr-dict", "").replace("\r\n}", "\r\n};");
    let base = format!("{BASE}def Stray {{}};\n");
    let project = Project::new(&[("base.td", &base), ("a.td", &broken)]);
    let run = project.run(&["verify", "--fix", "a.td"]);
    assert!(run.stderr.contains("fixed 3 mistakes\nfound 2 errors\n"), "{}", run.stderr);
    assert_eq!(
        (run.status, project.read("a.td"), project.read("base.td")),
        (1, mended.into(), base)
    );
}

#[test]
fn annotations_and_sarif_go_to_standard_output() {
    let project = Project::new(&[("a, b.td", "class Base;\ndef A : Baze;\n")]);
    let output = |format| {
        let run = project.run(&["verify", "--message-format", format, "."]);
        assert_eq!((run.status, &*run.stderr), (1, ""));
        run.stdout
    };
    let annotation = "::error title=tablegen,file=a%2C b.td,line=2,endLine=2,col=9,endColumn=12\
                      ::Couldn't find class 'Baze'%0Ahelp: did you mean `Base`?\n";
    assert_eq!(output("github"), annotation);

    let log: Value = serde_json::from_str(&output("sarif")).unwrap();
    let result = &log["runs"][0]["results"][0];
    let region = json!({ "startLine": 2, "startColumn": 9, "endLine": 2, "endColumn": 13 });
    let place = json!({ "artifactLocation": { "uri": "a%2C%20b.td" }, "region": region });
    assert_eq!(result["locations"], json!([{ "physicalLocation": place }]));
    assert_eq!(result["ruleId"], log["runs"][0]["tool"]["driver"]["rules"][0]["id"]);
    let replacement = json!([{ "deletedRegion": region, "insertedContent": { "text": "Base" } }]);
    assert_eq!(result["fixes"][0]["artifactChanges"][0]["replacements"], replacement);
}

#[test]
fn each_build_of_a_file_is_checked_from_the_crates_folder() {
    let script = r#"fn main() {
    let folder: &str = FOLDER;
    opgen_codegen::Config::new().build("ops.td");
    opgen_codegen::Config::new().include_dir(folder).define("TWICE").build("ops.td");
}
static FOLDER: &str = "defs";"#;
    let project = Project::new(&[
        ("base.td", "class Unrelated;\n"),
        ("toy/build.rs", script),
        ("toy/base.td", BASE),
        ("toy/defs/twice.td", TWICE),
        ("toy/ops.td", "include \"base.td\"\n#ifdef TWICE\ninclude \"twice.td\"\n#endif\n"),
    ]);
    assert_eq!(short(&project, "toy/ops.td"), (1, format!("toy/defs/twice.td:{CLASH}")));
}

#[test]
fn a_file_whose_guard_another_has_taken_is_still_checked() {
    let guarded = |text: &str| format!("#ifndef OPS\n#define OPS\n{text}\n#endif\n");
    let project = Project::new(&[
        ("all.td", "include \"a.td\"\ninclude \"b.td\"\n"),
        ("a.td", &guarded("def A;")),
        ("b.td", &guarded("def B : Nope;")),
    ]);
    for path in ["b.td", "."] {
        let (status, findings) = short(&project, path);
        assert!(status == 1 && findings.starts_with("b.td:3:9: error"), "{findings}");
    }
}

#[test]
fn fix_adds_no_semicolon_before_text_that_a_macro_may_bring() {
    let text = "class C;\ndef B : C // more?\n#ifdef MORE\n{ int x = 1; }\n#endif\ndef E;\n";
    let project = Project::new(&[("a.td", text)]);
    let run = project.run(&["verify", "--fix", "a.td"]);
    assert_eq!((run.status, project.read("a.td")), (1, text.into()));
}
