//! `opgen diff`: its verdicts, its evidence, and Git revisions.

use std::process::Command;

use crate::project::Project;

const OLD: &str = include_str!("diff.td");

/// The status, and the findings in one format.
fn diff(from: &str, to: &str, flags: &[&str]) -> (i32, String) {
    assert!(OLD.contains(from), "{from}");
    let project = Project::new(&[("old.td", OLD), ("new.td", &OLD.replace(from, to))]);
    let run = project.run(&[&["diff", "old.td", "new.td"], flags].concat());
    (run.status, run.stderr)
}

/// A text, what replaces it, and the kinds of finding that this gives.
#[rustfmt::skip]
const CHANGES: &[(&str, &str, &str)] = &[
    // No change of meaning
    ("\"Moves\"", "\"Moves goods\"", ""),
    ("// More.", "def NewOp : Shop_Op<\"new\"> { let hasVerifier = 1; }", ""),
    ("`->` $to", "`->` `` $to", ""),
    ("[I32, I64]", "[I16, I32, I64]", ""),
    ("IntMinValue<1>", "IntMinValue<0>", "undecided"),
    ("[Commutative]", "[]", ""),
    ("I32:$lane", "Optional<I32>:$lane", "api"),
    ("\"Air\", 1, \"air\">", "\"Air\", 1, \"air\">, I32EnumAttrCase<\"Sea\", 2, \"sea\">", ""),
    ("\"Dry\", 0", "\"Dry\", 7", ""),
    ("\"int\":$width", "\"int64_t\":$width", "api"),
    ("`in` $carrier", "(`by` $label^)? `in` $carrier", ""),
    // Names
    ("def MoveOp", "def ShipOp", "api"),
    ("<\"move\"", "<\"ship\"", "text"),
    ("$from", "$source", "api"),
    ("$label", "$tag", "api text"),
    ("$width", "$breadth", "api"),
    ("\"crate\"", "\"box\"", "text"),
    ("\"Air\", 1", "\"Plane\", 1", "api"),
    ("1, \"air\"", "1, \"plane\"", "text"),
    ("name = \"shop\"", "name = \"store\"", "api text"),
    // The same text, read otherwise
    ("Goods:$from, Goods:$to", "Goods:$to, Goods:$from", "review text"),
    ("$width `,` $height", "$height `,` $width", "text"),
    ("$then `else` $otherwise", "$otherwise `else` $then", "text"),
    ("\"Road\", 0, \"road\">, I32EnumAttrCase<\"Air\", 1", "\"Road\", 1, \"road\">, I32EnumAttrCase<\"Air\", 0", "text"),
    ("0, \"dry\">, I32EnumCase<\"Cold\", 1, \"cold\"", "0, \"cold\">, I32EnumCase<\"Cold\", 1, \"dry\"", "text"),
    ("I64Attr, \"3\"", "I64Attr, \"4\"", "text"),
    ("\"int\", \"9\"", "\"int\", \"8\"", "text"),
    ("I64Prop, \"5\"", "I64Prop, \"6\"", "text"),
    // Refusals
    ("[I32, I64]", "[I32]", "text"),
    ("IntMinValue<1>", "IntMinValue<2>", "text"),
    ("Variadic<I32>:$items", "Optional<I32>:$items", "api text"),
    ("OptionalAttr<StrAttr>:$label", "StrAttr:$label", "api text"),
    ("AnyRegion:$then", "SizedRegion<1>:$then", "text"),
    ("[Commutative]", "[SameTypeOperands]", "text"),
    ("[Commutative]", "[Terminator]", "text"),
    ("<\"choose\"", "<\"choose\", [IsolatedFromAbove]", "text"),
    ("[\"MoveOp\", \"ChooseOp\"]", "[\"ChooseOp\"]", "text"),
    ("\"int\":$width", "\"unsigned\":$width", "api text"),
    ("$items attr-dict", "$items attr-dict-with-keyword", "text"),
    ("(ins); let assemblyFormat = \"attr-dict", "(ins Variadic<I32>:$x); let assemblyFormat = \"$x attr-dict", "api text"),
    // Bytecode has properties by position.
    ("OptionalAttr<StrAttr>:$label", "OptionalAttr<StrAttr>:$label, UnitAttr:$fragile", "bytecode"),
    // Another order, which no sample has
    ("`foil` $foil | `tape` $tape", "`tape` $tape | `foil` $foil", ""),
    ("oilist(`foil` $foil | `tape` $tape)", "(`foil` $foil^)? (`tape` $tape^)?", "undecided"),
    ("struct(params)", "`bore` `=` $bore `,` `span` `=` $span", "undecided"),
    // What other ops may ask for
    ("\"halt\", [Terminator]", "\"halt\"", "undecided"),
    ("[MemRefElementTypeInterface]", "[]", "undecided"),
    ("\"brand\">", "\"brand\", [Symbol]>", "undecided"),
    // What only code knows
    ("pick(1)", "pick(2)", "undecided"),
    ("fill(1)", "fill(2)", "undecided"),
    ("custom<Seal>($seal) `,` $count", "$count `,` custom<Seal>($seal)", "undecided"),
    ("\"Near\", 0>, I32EnumAttrCase<\"Far\", 1", "\"Near\", 1>, I32EnumAttrCase<\"Far\", 0", "undecided"),
    ("\"Far\", 1>", "\"Far\", 1>, I32EnumAttrCase<\"Abroad\", 2>", ""),
    ("name = \"shop\";", "name = \"shop\"; let hasOperationAttrVerify = 1;", "review undecided"),
    ("let summary = \"Moves\";", "let hasVerifier = 1;", "review undecided"),
    ("isLight($_self)", "isHeavy($_self)", "api review undecided"),
];

#[test]
fn each_change_has_its_verdict() {
    let kinds = |(from, to, _): &(&str, &str, &str)| {
        let (status, findings) = diff(from, to, &["--message-format", "short"]);
        let names = findings.lines().map(|line| line.split(['[', ']']).nth(1).unwrap_or(line));
        let mut kinds: Vec<_> =
            names.map(|it| it.replace("breaks-", "").replace("-rust", "")).collect();
        kinds.sort();
        kinds.dedup();
        assert_eq!(status == 1, findings.contains("[breaks-"), "{findings}");
        (kinds.join(" "), findings)
    };
    let wrong = CHANGES
        .iter()
        .map(|change| (change, kinds(change)))
        .filter(|(change, found)| change.2 != found.0);
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_break_has_a_place_and_a_line_of_ir() {
    let (status, findings) = diff("I64Attr, \"3\"", "I64Attr, \"4\"", &[]);
    assert_eq!(status, 1);
    for part in [
        "old `shop.count` in custom form means something else: the default of `step` has changed",
        "--> new.td:38:",
        "the old definitions accept: shop.count",
        "to the new ones, `step` is 4 : i64, and not 3 : i64",
    ] {
        assert!(findings.contains(part), "{part} is not in\n{findings}");
    }
}

#[test]
fn only_what_is_checked_fails() {
    let added = ("StrAttr>:$label", "StrAttr>:$label, UnitAttr:$fragile");
    let verified = ("let summary = \"Moves\";", "let hasVerifier = 1;");
    for ((from, to), flags, status) in [
        (("$from", "$source"), "--check=text", 0),
        (("$from", "$source"), "--check=api", 1),
        (added, "--check=text,api", 0),
        (added, "--check=bytecode", 1),
        (verified, "--deny-undecided", 1),
    ] {
        assert_eq!(diff(from, to, &[flags]).0, status, "{to} {flags}");
    }
}

#[test]
fn definitions_with_errors_are_not_compared() {
    let (status, findings) = diff("$from `->`", "$form `->`", &[]);
    assert_eq!(status, 1);
    assert!(
        findings.ends_with("the new definitions have errors, so nothing was compared\n"),
        "{findings}"
    );
}

#[test]
fn a_fragment_is_compared_through_its_root() {
    let (head, ops) = OLD.split_at(OLD.find("def MoveOp").unwrap());
    let (root, changed) =
        (format!("{head}include \"ops.td\"\n"), ops.replace("<\"move\"", "<\"ship\""));
    let project = Project::new(&[
        ("v1/root.td", &root),
        ("v1/ops.td", ops),
        ("copy/ops.td", ops),
        ("v2/root.td", &root),
        ("v2/ops.td", &changed),
    ]);
    for old in ["v1/ops.td", "copy/ops.td"] {
        assert_eq!(project.output(&["diff", old, "v1/ops.td"]), "");
        let findings = project.refusal(&["diff", old, "v2/ops.td"]);
        assert!(findings.contains("`shop.move` is now called `shop.ship`"), "{findings}");
    }
}

#[test]
fn each_version_has_its_own_copy_of_an_include() {
    let (root, narrowed) = ("include \"shop.td\"\n", OLD.replace("[I32, I64]", "[I32]"));
    let files =
        [("v1/a.td", root), ("v1/shop.td", OLD), ("v2/a.td", root), ("v2/shop.td", &narrowed)];
    let project = Project::new(&files);
    for dir in ["v1", "v2"] {
        let findings = project.refusal(&["diff", "v1/a.td", "v2/a.td", "-I", dir]);
        assert!(findings.starts_with("error[breaks-text]"), "{findings}");
    }
}

#[test]
fn a_version_may_extend_the_other() {
    let files = [("v1/shop.td", OLD), ("v2/shop.td", "include \"../v1/shop.td\"\n")];
    assert_eq!(Project::new(&files).output(&["diff", "v1/shop.td", "v2/shop.td"]), "");
}

/// Commits all that is in this folder, as a repository of its own.
fn commit(project: &Project, folder: &str) {
    for arguments in
        ["init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm old"]
    {
        let mut git = Command::new("git");
        git.args(arguments.split(' ')).current_dir(project.path(folder));
        assert!(git.env("GIT_CONFIG_GLOBAL", "absent").output().unwrap().status.success());
    }
}

#[test]
#[cfg(unix)]
fn a_revision_has_its_own_links_and_submodules() {
    let narrowed = OLD.replace("[I32, I64]", "[I32]");
    let project = Project::new(&[("a.td", "include \"link.td\"\n"), ("sub/shop.td", OLD)]);
    std::os::unix::fs::symlink("sub/shop.td", project.path("link.td")).unwrap();
    commit(&project, "sub");
    commit(&project, "");
    let breaks = || project.run(&["diff", "HEAD", "a.td"]).stderr.starts_with("error[breaks-text]");
    assert!(!breaks());
    std::fs::write(project.path("sub/shop.td"), &narrowed).unwrap();
    assert!(breaks());
    std::fs::remove_file(project.path("link.td")).unwrap();
    std::fs::write(project.path("link.td"), &narrowed).unwrap();
    assert!(breaks());
}

#[test]
fn a_revision_brings_its_own_includes() {
    let project = Project::new(&[("td/shop.td", OLD), ("td/root.td", "include \"shop.td\"\n")]);
    commit(&project, "");
    assert_eq!(project.output(&["diff", "HEAD", "td/root.td"]), "");
    std::fs::write(project.path("td/shop.td"), OLD.replace("<\"move\"", "<\"ship\"")).unwrap();
    for old in ["HEAD", "HEAD:td/shop.td"] {
        let findings = project.refusal(&["diff", old, "td/root.td"]);
        assert!(findings.contains("`shop.move` is now called `shop.ship`"), "{findings}");
    }
    let refusal = project.refusal(&["diff", "v9", "td/root.td"]);
    assert!(refusal.starts_with("error: 'v9' is neither a file nor a Git revision"), "{refusal}");
}
