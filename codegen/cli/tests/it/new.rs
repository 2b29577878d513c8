//! `opgen new`. `scripts/try-install.sh` builds and runs the crates that it makes.

use crate::project::{DEMO, Project};

const GIT: [&str; 2] = ["--opgen-git", "file:///opgen"];

fn new<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["new"], arguments, &GIT].concat()
}

#[test]
fn the_crate_is_named_as_its_folder_and_needs_no_hook() {
    let project = Project::new(&[]);
    project.output(&new(&["deep/My-Lang"]));
    assert_eq!(
        project.list("deep/My-Lang"),
        ["Cargo.toml", "build.rs", "example.mlir", "my_lang.td", "src"]
    );
    assert_eq!(project.list("deep/My-Lang/src/bin"), ["My-Lang-opt.rs"]);
    let manifest = project.read("deep/My-Lang/Cargo.toml");
    for line in
        ["name = \"My-Lang\"", "name = \"my_lang\"", "opgen-codegen = { git = \"file:///opgen\" }"]
    {
        assert!(manifest.contains(line), "{manifest}");
    }
    project.output(&["verify", "--deny", "warnings", "deep/My-Lang/my_lang.td"]);
    assert!(
        project
            .output(&["hooks", "deep/My-Lang/my_lang.td"])
            .starts_with("// Hooks to write for `my_lang`: 0.")
    );
}

#[test]
fn nothing_is_overwritten_and_nothing_is_half_made() {
    let project = Project::new(&[("demo/src/lib.rs", "mine")]);
    assert_eq!(project.refusal(&new(&["demo"])), "error: demo/src/lib.rs exists already\n");
    assert_eq!(
        (project.list("demo"), project.list("demo/src")),
        (vec!["src".into()], vec!["lib.rs".into()])
    );
    assert_eq!(project.read("demo/src/lib.rs"), "mine");
}

#[test]
fn a_refused_call_creates_nothing() {
    let project = Project::new(&[("bad.td", "def X : Missing;")]);
    let cases: [(&[&str], &str); 6] = [
        (&["3d"], "error: \"3d\" cannot name the crate: start with a letter"),
        (&["std"], "error: \"std\" cannot name the crate: it depends on a crate of that name"),
        (&["builtin"], "error: \"builtin\" cannot name a dialect"),
        (&["a", "--dialect", "a.b"], "error: \"a.b\" cannot name a dialect"),
        (&["a", "--from", "bad.td"], "error: Couldn't find class 'Missing'"),
        (&["bad.td/a"], "error: cannot create bad.td/a/build.rs"),
    ];
    for (arguments, start) in cases {
        let refusal = project.refusal(&new(arguments));
        assert!(refusal.starts_with(start), "{refusal}");
    }
    assert_eq!(
        project.refusal(&["new", "a", "--opgen-path", "."]),
        "error: . is not a checkout of opgen\n"
    );
    assert_eq!(project.list("."), ["bad.td"]);
}

#[test]
fn an_import_keeps_its_flags_and_its_relative_paths() {
    let project = Project::new(&[("td/all.td", "include \"demo.td\""), ("include/demo.td", DEMO)]);
    project.output(&new(&["crates/port", "--from", "td/all.td", "-I", "include", "-D", "FAST"]));
    let script = project.read("crates/port/build.rs");
    let calls = [
        ".include_dir(\"../../include\")",
        ".define(\"FAST\")",
        ".dialect(\"demo\")",
        ".skip_missing_hooks(true)",
        ".build(\"../../td/all.td\")",
    ];
    assert!(calls.iter().all(|call| script.contains(call)), "{script}");
    assert!(project.read("crates/port/Cargo.toml").contains("features = [\"opt\"]"));
}

#[test]
fn an_import_gets_the_bundled_dialects_that_it_names() {
    let text = format!(
        "{DEMO}include \"opgen/dialects/OpenMPDialect.td\"\n\
         def LoopOp : Op<Demo, \"loop\"> {{ let results = (outs CanonicalLoopInfoType); }}"
    );
    let project = Project::new(&[("demo.td", &text)]);
    project.output(&new(&["port", "--from", "demo.td"]));
    assert!(project.read("port/Cargo.toml").contains("features = [\"opt\", \"omp\"]"));
}

#[test]
fn a_crate_joins_a_workspace_that_lists_it_and_leaves_one_that_does_not() {
    let project = Project::new(&[("Cargo.toml", "[workspace]\nmembers = [\"crates/*\"]\n")]);
    project.output(&new(&["crates/member"]));
    assert!(!project.read("crates/member/Cargo.toml").contains("[workspace]"));

    let run = project.run(&new(&["stranger"]));
    assert!(run.stderr.contains("note: the crate is a workspace of its own"), "{}", run.stderr);
    assert!(project.read("stranger/Cargo.toml").ends_with("\n[workspace]\n"));
}

#[test]
fn a_dependency_that_the_user_did_not_choose_is_explained() {
    let run = Project::new(&[]).run(&["new", "demo"]);
    assert_eq!(run.status, 0);
    assert!(
        run.stderr.ends_with("with --opgen-git URL or --opgen-path CHECKOUT.\n"),
        "{}",
        run.stderr
    );
}
