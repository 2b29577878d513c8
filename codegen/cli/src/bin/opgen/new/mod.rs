//! `opgen new`: a crate for a dialect, which builds as it stands.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use opgen_codegen::__cli::{Input, Levels, Options, module_name};

use crate::input::InputArgs;
use crate::{print_diagnostics, use_color};

#[derive(Args, Debug)]
pub struct New {
    /// Where to create the crate, which is named as this directory
    dir: PathBuf,
    /// Import the dialect in this .td file, with its missing hooks skipped
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The dialect's name; by default that of the crate, or the one in --from
    #[arg(long, value_name = "NAME")]
    dialect: Option<String>,
    /// Depend on the opgen checkout in this directory
    #[arg(long, value_name = "CHECKOUT", conflicts_with = "opgen_git")]
    opgen_path: Option<PathBuf>,
    /// Depend on opgen from this git repository
    #[arg(long, value_name = "URL")]
    opgen_git: Option<String>,
    #[command(flatten)]
    input: InputArgs,
}

impl New {
    pub fn run(self) -> io::Result<ExitCode> {
        let name = crate_name(&self.dir)?;
        let [runtime, codegen] = self.dependencies()?;
        let input = Input::from(self.input);
        let mut calls = String::new();
        for dir in &input.include_dirs {
            calls += &format!("        .include_dir({:?})\n", absolute(dir)?);
        }
        for define in &input.defines {
            calls += &format!("        .define({define:?})\n");
        }

        let mut files = Vec::new();
        let dialect = match &self.from {
            Some(file) => {
                let loaded = input.load(file);
                let options = Options { skip_missing_hooks: true, ..Options::default() };
                let (module, report) =
                    loaded.generate(self.dialect.as_deref(), &Levels::default(), &options);
                let Some(module) = module else {
                    print_diagnostics(&report.human(use_color()));
                    return Ok(ExitCode::FAILURE);
                };
                let (dialect, file) =
                    (format!("{:?}", module.dialect), format!("{:?}", absolute(file)?));
                let script = fill(
                    include_str!("imported_build.rs.in"),
                    &[("CALLS", &calls), ("DIALECT", &dialect), ("FILE", &file)],
                );
                files.push(("build.rs".to_owned(), script));
                module.dialect
            }
            None => {
                let dialect = self.dialect.unwrap_or_else(|| name.replace('-', "_").to_lowercase());
                if !is_word(&dialect, "_") {
                    return Err(io::Error::other(format!(
                        "{dialect:?} cannot name a dialect: use letters, digits and `_`"
                    )));
                }
                let file = format!("{dialect}.td");
                let call = match &*calls {
                    "" => format!("opgen_codegen::build({file:?});"),
                    _ => format!("opgen_codegen::Config::new()\n{calls}        .build({file:?});"),
                };
                files.push(("build.rs".to_owned(), format!("fn main() {{\n    {call}\n}}\n")));
                let class = module_name(&dialect).1.trim_end_matches("Dialect").to_owned();
                files.push((
                    file,
                    fill(
                        include_str!("dialect.td.in"),
                        &[("DIALECT", &dialect), ("CLASS", &class)],
                    ),
                ));
                dialect
            }
        };

        let ((module, class), library) = (module_name(&dialect), module_name(&name).0);
        let (literal, tool) = (format!("{dialect:?}"), format!("{name}-opt"));
        let values: &[(&str, &str)] = &[
            ("NAME", &name),
            ("LIBRARY", library.trim_start_matches("r#")),
            ("CRATE", &library),
            ("MODULE", &module),
            ("CLASS", &class),
            ("DIALECT", &literal),
            ("RUNTIME", &runtime),
            ("CODEGEN", &codegen),
        ];
        files.extend([
            ("Cargo.toml".to_owned(), fill(include_str!("Cargo.toml.in"), values)),
            ("src/lib.rs".to_owned(), fill(include_str!("lib.rs.in"), values)),
            (format!("src/bin/{tool}.rs"), fill(include_str!("opt.rs.in"), values)),
        ]);
        create(&self.dir, &files)?;
        print_diagnostics(&format!(
            "Created the crate `{name}`. In {}, try `cargo run -- --help`.\n",
            self.dir.display()
        ));
        Ok(ExitCode::SUCCESS)
    }

    /// Where Cargo finds `opgen-runtime` and `opgen-codegen`.
    fn dependencies(&self) -> io::Result<[String; 2]> {
        if let Some(url) = &self.opgen_git {
            return Ok([(); 2].map(|()| format!("git = {}", serde_json::Value::from(&**url))));
        }
        let is_checkout = |dir: &Path| {
            dir.join("codegen/Cargo.toml").exists() && dir.join("runtime/lib.rs").exists()
        };
        let built_from = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let checkout = match &self.opgen_path {
            Some(dir) if is_checkout(dir) => dir,
            Some(dir) => {
                return Err(io::Error::other(format!(
                    "{} is not a checkout of opgen",
                    dir.display()
                )));
            }
            None if is_checkout(&built_from) => &built_from,
            None => {
                print_diagnostics(
                    "note: the crate asks its registry for `opgen-runtime` and `opgen-codegen`. If the registry lacks \
                     them, add a [patch] for them, or create the crate with --opgen-git URL or --opgen-path CHECKOUT.\n",
                );
                return Ok(
                    [(); 2].map(|()| format!("version = \"={}\"", env!("CARGO_PKG_VERSION")))
                );
            }
        };
        // A JSON string is a TOML string too.
        let path = |dir: PathBuf| {
            Ok::<_, io::Error>(format!("path = {}", serde_json::Value::from(absolute(&dir)?)))
        };
        Ok([path(checkout.clone())?, path(checkout.join("codegen"))?])
    }
}

fn is_word(text: &str, punctuation: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c))
}

fn crate_name(dir: &Path) -> io::Result<String> {
    let dir = dir.canonicalize().or_else(|_| std::path::absolute(dir))?;
    let name = dir.file_name().unwrap_or_default().to_string_lossy();
    if !is_word(&name, "_-") {
        return Err(io::Error::other(format!(
            "{name:?} cannot name a crate: start with a letter, and use letters, digits, `_` and `-`"
        )));
    }
    Ok(name.into_owned())
}

fn absolute(path: &Path) -> io::Result<String> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    path.into_os_string()
        .into_string()
        .map_err(|path| io::Error::other(format!("the path {path:?} is not UTF-8")))
}

/// Replaces each `@KEY@`, in one pass, so that a value may hold anything.
fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let pieces = template.split('@').enumerate().map(|(index, piece)| {
        match values.iter().find(|(key, _)| *key == piece) {
            Some((_, value)) if index % 2 == 1 => value,
            _ => piece,
        }
    });
    pieces.collect()
}

/// Creates all the files or none, and overwrites nothing.
fn create(dir: &Path, files: &[(String, String)]) -> io::Result<()> {
    let mut created = Vec::new();
    let outcome = files.iter().try_for_each(|(name, text)| {
        let path = dir.join(name);
        let located = |error: io::Error| {
            io::Error::other(format!("cannot create {}: {error}", path.display()))
        };
        fs::create_dir_all(path.parent().unwrap_or(dir)).map_err(located)?;
        let mut file = fs::File::create_new(&path).map_err(located)?;
        created.push(path.clone());
        file.write_all(text.as_bytes()).map_err(located)
    });
    if outcome.is_err() {
        created.iter().try_for_each(fs::remove_file)?;
    }
    outcome
}
