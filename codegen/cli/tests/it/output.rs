//! Where output goes, and output that cannot be written: a closed pipe, and a disk that fills.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::project::{DEMO, Project};

const OPGEN: &str = env!("CARGO_BIN_EXE_opgen");
const FILE: &str = "opgen/dialects/ControlFlow.td";
const WRITERS: [&[&str]; 3] =
    [&[OPGEN, "gen", FILE], &[OPGEN, "doc", FILE], &[env!("CARGO_BIN_EXE_opgen-tblgen"), FILE]];

#[test]
fn a_closed_pipe_ends_a_program_quietly() {
    for words in WRITERS.into_iter().chain([&[OPGEN, "hooks", FILE][..]]) {
        let (_, writer) = std::io::pipe().unwrap();
        let output = Command::new(words[0]).args(&words[1..]).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{words:?}");
    }
}

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    for words in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        // A limit on the size of files fails a write part way, as a full disk does.
        let run = |blocks: &str| {
            let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\" -o out");
            Command::new("sh")
                .args(["-c", &script, "sh"])
                .args(words)
                .current_dir(&folder)
                .output()
                .unwrap()
        };

        let cut_short = run("1");
        assert_eq!(cut_short.status.code(), Some(1));
        assert_eq!(
            String::from_utf8(cut_short.stderr).unwrap(),
            "error: could not write 'out': File too large (os error 27)\n"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);

        assert!(run("unlimited").status.success());
        let replaced = fs::metadata(&path).unwrap();
        assert!(replaced.len() > 1024);
        assert_eq!(replaced.permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_link_is_followed_to_a_file_that_is_yet_to_be_made() {
    let folder = tempfile::tempdir().unwrap();
    let [link, cycle] = ["link", "cycle"].map(|name| folder.path().join(name));
    symlink("real", &link).unwrap();
    symlink("cycle", &cycle).unwrap();
    let run = |path| Command::new(OPGEN).args(["gen", FILE, "-o"]).arg(path).output().unwrap();

    assert!(run(&link).status.success());
    assert!(fs::read_to_string(folder.path().join("real")).unwrap().starts_with("// Generated"));
    assert_eq!(run(&cycle).status.code(), Some(1));
    assert!(link.is_symlink() && cycle.is_symlink());
}

#[test]
fn a_file_that_standard_output_appends_to_is_kept() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, "old\n").unwrap();
    let stdout = fs::File::options().append(true).open(&log).unwrap();
    let status =
        Command::new(OPGEN).args(["gen", FILE, "-o", "/dev/stdout"]).stdout(stdout).status();
    assert!(status.unwrap().success());
    assert!(fs::read_to_string(&log).unwrap().starts_with("old\n// Generated"));
}

#[test]
fn no_program_writes_over_a_file_that_it_read() {
    let root = "include \"demo.td\"";
    let project = Project::new(&[("all.td", root), ("include/demo.td", DEMO)]);
    symlink("all.td", project.path("link")).unwrap();
    let tblgen = env!("CARGO_BIN_EXE_opgen-tblgen");
    let calls: [&[&str]; 4] = [
        &[OPGEN, "gen", "all.td", "-o"],
        &[OPGEN, "doc", "all.td", "--dialect", "demo", "-o"],
        &[tblgen, "-", "-o"],
        &[tblgen, "all.td", "-o", "out", "-d"],
    ];
    for words in calls {
        for path in ["./all.td", "link", "include/../include/demo.td"] {
            let mut command = Command::new(words[0]);
            command.args(&words[1..]).args([path, "-I", "include"]).current_dir(project.path(""));
            let output = command.stdin(fs::File::open(project.path("all.td")).unwrap()).output();
            let stderr = String::from_utf8(output.unwrap().stderr).unwrap();
            let refusal =
                format!("could not write '{path}': it is one of the files that were read\n");
            assert!(stderr.ends_with(&refusal), "{words:?}: {stderr}");
            assert_eq!([project.read("all.td"), project.read("include/demo.td")], [root, DEMO]);
        }
    }
}
