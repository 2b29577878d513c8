//! `opgen new`. `scripts/try-install.sh` builds and runs the crates that it makes.

use std::fs;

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
    let version = env!("CARGO_PKG_VERSION");
    let codegen = format!("opgen-codegen = {{ version = {version:?}, git = \"file:///opgen\" }}");
    for line in ["name = \"My-Lang\"", "name = \"my_lang\"", &codegen, "[profile.dev.package"] {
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
#[cfg(unix)]
fn two_files_that_would_get_one_place_are_refused() {
    let top = format!("{DEMO}include \"link/../k.td\"\ninclude \"k.td\"\n");
    let files =
        [("top.td", &*top), ("k.td", "class A;"), ("far/k.td", "class B;"), ("far/in/x", "")];
    let project = Project::new(&files);
    std::os::unix::fs::symlink("far/in", project.path("link")).unwrap();
    let refusal = project.refusal(&new(&["a", "--from", "top.td"]));
    assert!(
        refusal.ends_with("k.td: through a link, its path stands for two files\n"),
        "{refusal}"
    );
}

/// Imports the first file with these flags, and gives the crate's root file and include directories.
/// With the originals gone, they must give the same Rust.
fn import(files: &[(&str, &str)], flags: &[&str]) -> Vec<String> {
    let project = Project::new(files);
    let code = |text: String| text.lines().filter(|line| !line.contains(".td")).collect::<String>();
    let expected = code(project.output(&[&["gen", files[0].0], flags].concat()));
    let root = project.path(files[0].0);
    project.output(&new(&[&["port", "--from", root.to_str().unwrap()], flags].concat()));
    files.iter().for_each(|(name, _)| fs::remove_file(project.path(name)).unwrap());

    let script = project.read("port/build.rs");
    let arguments = |call: &'static str| {
        script.split(call).skip(1).map(|rest| rest.split('"').nth(1).unwrap().to_owned())
    };
    let paths = Vec::from_iter(arguments(".build").chain(arguments(".include_dir")));
    let mut generate = project.command(&["gen", &paths[0]]);
    generate
        .args(paths[1..].iter().map(|dir| format!("-I{dir}")))
        .current_dir(project.path("port"));
    assert_eq!(code(String::from_utf8(generate.output().unwrap().stdout).unwrap()), expected);
    paths
}

#[test]
fn an_import_holds_all_its_definitions() {
    let demo = |path| (path, DEMO);
    let plain = ("a/all.td", "include \"demo.td\"");
    assert_eq!(import(&[plain, demo("a/demo.td")], &["-I", "unused"]), ["td/all.td"]);
    assert_eq!(import(&[plain, demo("b/demo.td")], &["-I", "b"]), ["td/all.td", "include"]);
    assert_eq!(import(&[plain, demo("a/b/demo.td")], &["-I", "a/b"]), ["td/all.td", "td/b"]);
    assert_eq!(import(&[plain, demo("demo.td")], &[]), ["td/a/all.td", "td"]);
    let climbing = ("a/all.td", "include \"../c/demo.td\"");
    assert_eq!(import(&[climbing, demo("c/demo.td")], &[]), ["td/a/all.td"]);
}

#[test]
fn an_import_leaves_files_that_are_in_the_crate_and_says_what_is_skipped() {
    let project = Project::new(&[("port/demo.td", DEMO)]);
    let run = project.run(&new(&["port", "--from", "port/demo.td", "-D", "FAST"]));
    assert_eq!(project.list("port"), ["Cargo.toml", "build.rs", "demo.td", "src"]);
    let script = project.read("port/build.rs");
    let calls = [".define(\"FAST\")", ".skip_missing_hooks(true)", ".build(\"demo.td\")"];
    assert!(calls.iter().all(|call| script.contains(call)), "{script}");
    assert!(project.read("port/Cargo.toml").contains("features = [\"opt\"]"));
    let note = "note: ops: 1, with their syntax skipped: 0, with checks skipped: 1. In the crate, \
                `opgen hooks demo.td --dialect demo -D FAST` lists all that is left out.\n";
    assert!(run.stderr.ends_with(note), "{}", run.stderr);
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
    let manifest = project.read("crates/member/Cargo.toml");
    assert!(!manifest.contains("[workspace]") && !manifest.contains("[profile"), "{manifest}");

    let run = project.run(&new(&["stranger"]));
    assert!(run.stderr.contains("note: the crate is a workspace of its own"), "{}", run.stderr);
    let manifest = project.read("stranger/Cargo.toml");
    assert!(manifest.ends_with("\n[workspace]\n") && manifest.contains("[profile"), "{manifest}");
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
