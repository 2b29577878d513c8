//! A generated dialect, and handing it to Cargo from a build script.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use opgen_output::{Replace, write_file};

/// The Rust for one dialect, and what was learnt on the way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The dialect's name.
    pub dialect: String,
    /// The items of the dialect's module.
    pub code: String,
    /// Each as `path:line:column: warning[lint-name]: text`.
    pub warnings: Vec<String>,
    /// Every file that was read from disk.
    pub files: Vec<PathBuf>,
    /// Where an include was looked for in vain. A new file there would be read instead.
    pub(crate) absent_files: Vec<PathBuf>,
}

/// The file that this build script has generated each dialect from, and the code.
static WRITTEN: Mutex<BTreeMap<String, (PathBuf, String)>> = Mutex::new(BTreeMap::new());

/// Writes the dialect that came from `file` into `OUT_DIR`, and tells Cargo when to run again.
pub fn hand_over(generated: &Generated, file: &Path) -> io::Result<()> {
    let out_dir = std::env::var_os("OUT_DIR")
        .ok_or_else(|| io::Error::other("OUT_DIR is not set: call this from a build script"))?;
    let Generated { dialect, code, .. } = generated;
    if dialect.contains(['/', '\\', '=']) || dialect.contains(char::is_control) {
        return Err(io::Error::other(format!("the dialect's name {dialect:?} cannot name a file")));
    }
    claim(generated, file)?;
    let path = Path::new(&out_dir).join(format!("{dialect}.rs"));
    let absent = watch_absent(&path.with_extension("absent"), &generated.absent_files)?;
    let instructions = instructions(generated, absent)?;
    // Cargo keeps the files of earlier runs, but not their variables.
    let variable = format!("OPGEN_BUILDS_{dialect}");
    let stale = format!("the build script no longer builds the dialect `{dialect}`");
    let code = format!("{code}\nconst _: &str = ::core::env!({variable:?}, {stale:?});\n");
    write_file(&path, &generated.files, Replace::IfChanged, &|out| out.write_all(code.as_bytes()))?;
    println!("{instructions}cargo::rustc-env={variable}=1");
    Ok(())
}

/// Refuses a second dialect whose output would take the place of an earlier one's.
fn claim(Generated { dialect, code, .. }: &Generated, file: &Path) -> io::Result<()> {
    let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
    let (first, first_code) =
        written.entry(dialect.clone()).or_insert_with(|| (file.into(), code.clone()));
    if first_code == code {
        return Ok(());
    }
    Err(io::Error::other(format!(
        "the dialect `{dialect}` is built twice, from '{}' and from '{}', and \
         `include_dialect!({dialect:?})` can only mean one\n\
         help: build one file that includes all of the dialect, or take the second from \
         `Config::generate` and write it to a file of your own",
        first.display(),
        file.display(),
    )))
}

/// Gives a folder that Cargo sees change when one of these paths comes to exist.
///
/// Cargo cannot be told to watch them: a missing path always counts as changed, and so does the
/// crate's own folder, which holds `target`. But within a watched folder it follows links, and
/// passes over those that lead nowhere.
#[cfg(unix)]
fn watch_absent(folder: &Path, paths: &[PathBuf]) -> io::Result<Option<PathBuf>> {
    use std::collections::BTreeSet;
    use std::fs;

    // The first part of a path that is missing stands for all that lies below it.
    let first_missing = |path: &PathBuf| {
        let is_missing = |up: &&Path| !up.as_os_str().is_empty() && !up.exists();
        path.ancestors().take_while(is_missing).last().map(std::path::absolute)
    };
    let missing = paths.iter().filter_map(first_missing).collect::<io::Result<BTreeSet<_>>>()?;
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir(folder)?;
    for (number, path) in missing.iter().enumerate() {
        std::os::unix::fs::symlink(path, folder.join(number.to_string()))?;
    }
    // Having been made in this run is no change.
    fs::File::open(folder)?.set_modified(std::time::SystemTime::UNIX_EPOCH)?;
    Ok(Some(folder.into()))
}

/// Making a link takes privileges.
#[cfg(not(unix))]
fn watch_absent(_: &Path, _: &[PathBuf]) -> io::Result<Option<PathBuf>> {
    Ok(None)
}

/// No text of the user's can start a line, and so become an instruction.
fn instructions(generated: &Generated, absent: Option<PathBuf>) -> io::Result<String> {
    let script = Some(PathBuf::from("build.rs")).filter(|script| script.exists());
    let mut lines = String::new();
    for path in script.iter().chain(&generated.files).chain(&absent) {
        let text = path.to_str().filter(|text| !text.contains(['\n', '\r']));
        let text = text.ok_or_else(|| {
            io::Error::other(format!("Cargo cannot watch a file with the name {path:?}"))
        })?;
        lines.extend(["cargo::rerun-if-changed=", text, "\n"]);
    }
    for line in generated.warnings.iter().flat_map(|warning| warning.split(['\n', '\r'])) {
        lines.extend(["cargo::warning=", line, "\n"]);
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generated(warning: &str, file: &str) -> Generated {
        Generated {
            dialect: "d".into(),
            code: String::new(),
            warnings: vec![warning.into()],
            files: vec![file.into()],
            absent_files: Vec::new(),
        }
    }

    #[test]
    fn a_warning_cannot_become_an_instruction() {
        let lines = instructions(&generated("one\ncargo::rustc-cfg=x", "a b.td"), None).unwrap();
        assert_eq!(
            lines,
            "cargo::rerun-if-changed=a b.td\ncargo::warning=one\ncargo::warning=cargo::rustc-cfg=x\n"
        );
    }

    #[test]
    fn a_path_with_a_line_break_is_refused() {
        let error = instructions(&generated("", "a\nb.td"), None).unwrap_err();
        assert_eq!(error.to_string(), r#"Cargo cannot watch a file with the name "a\nb.td""#);
    }

    #[test]
    fn one_name_stands_for_one_dialect() {
        let (first, mut second) = (generated("", ""), generated("", ""));
        claim(&first, Path::new("a.td")).unwrap();
        claim(&second, Path::new("same.td")).unwrap();
        second.code.push_str("pub struct Other;");
        let error = claim(&second, Path::new("b.td")).unwrap_err().to_string();
        assert!(error.starts_with("the dialect `d` is built twice, from 'a.td' and from 'b.td'"));
    }

    /// What Cargo makes of the links is not documented, so this asks Cargo itself.
    #[test]
    #[cfg(unix)]
    fn cargo_runs_the_script_again_only_once_an_include_is_shadowed() {
        use std::fs;

        let temporary = tempfile::tempdir().unwrap();
        let at = |name: &str| temporary.path().join(name);
        let text =
            format!("include {:?}\ndef D : Dialect {{ let name = \"d\"; }}", "mlir/IR/OpBase.td");
        fs::write(at("d.td"), text).unwrap();
        let found = crate::Config::new().generate(at("d.td")).unwrap();
        let watched = watch_absent(&at("d.absent"), &found.absent_files).unwrap();

        let script = format!(
            "fn main() {{ print!({:?}); std::fs::write(\"ran\", \"\").unwrap() }}",
            instructions(&found, watched).unwrap()
        );
        let manifest =
            "[package]\nname = \"d\"\nedition = \"2024\"\n[lib]\npath = \"lib.rs\"\n[workspace]";
        for (name, text) in [("build.rs", &*script), ("Cargo.toml", manifest), ("lib.rs", "")] {
            fs::write(at(name), text).unwrap();
        }
        let runs_script = || {
            let mut cargo = std::process::Command::new(env!("CARGO"));
            cargo.args(["check", "--quiet", "--target-dir", "target"]).current_dir(at(""));
            assert!(cargo.status().unwrap().success());
            fs::remove_file(at("ran")).is_ok()
        };
        assert!(runs_script());
        fs::write(at("unrelated.td"), "").unwrap();
        assert!(!runs_script());
        fs::create_dir_all(at("mlir/IR")).unwrap();
        fs::write(at("mlir/IR/OpBase.td"), "").unwrap();
        assert!(runs_script());
    }
}
