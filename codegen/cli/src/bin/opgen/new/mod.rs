//! `opgen new`: a crate for a dialect, which builds as it stands.

mod definitions;
mod folder;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use opgen_codegen::__cli::{Input, Levels, Options, module_name};

use self::definitions::Definitions;
use self::folder::{Folder, Workspace};
use crate::input::InputArgs;
use crate::{print_diagnostics, use_color};

#[derive(Args, Debug)]
pub struct New {
    /// Where to create the crate, which is named as this directory
    dir: PathBuf,
    /// Copy in the dialect of this .td file, with its missing hooks skipped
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

/// The files of a crate that depend on where its dialect comes from.
struct Origin {
    dialect: String,
    /// The runtime's cargo features that the dialect needs.
    features: Vec<String>,
    /// Whether it declares passes, whose flags the opt tool then adds.
    has_passes: bool,
    files: Vec<(String, String)>,
    /// What to give the opt tool on a first run.
    first_argument: &'static str,
    notes: Vec<String>,
}

impl New {
    pub fn run(self) -> io::Result<ExitCode> {
        let folder = Folder::new(&self.dir)?;
        let name = folder.crate_name()?;
        let ([runtime, codegen], note) = self.dependencies(&folder)?;
        let origin = match &self.from {
            Some(file) => self.imported(&folder, file)?,
            None => Some(self.starter(&folder, &name)?),
        };
        let Some(Origin { dialect, features, has_passes, mut files, first_argument, notes }) =
            origin
        else {
            return Ok(ExitCode::FAILURE);
        };

        let library = module_name(&name).0;
        let library_section = match library.trim_start_matches("r#") {
            plain if plain == name.replace('-', "_") => String::new(),
            plain => format!("\n[lib]\nname = \"{plain}\"\n"),
        };
        let features: String = features.iter().map(|feature| format!(", {feature:?}")).collect();
        let passes = has_passes
            .then(|| format!("\n        .with_passes({library}::passes::register)\n        "));
        let values: &[(&str, &str)] = &[
            ("NAME", &name),
            ("PASSES", passes.as_deref().unwrap_or_default()),
            ("LIBRARY", &library_section),
            ("CRATE", &library),
            ("CLASS", &module_name(&dialect).1),
            ("DIALECT", &format!("{dialect:?}")),
            ("RUNTIME", &runtime),
            ("FEATURES", &format!("\"opt\"{features}")),
            ("CODEGEN", &codegen),
        ];
        files.extend([
            ("Cargo.toml".to_owned(), fill(include_str!("Cargo.toml.in"), values)),
            ("src/lib.rs".to_owned(), fill(include_str!("lib.rs.in"), values)),
            (format!("src/bin/{name}-opt.rs"), fill(include_str!("opt.rs.in"), values)),
        ]);
        folder.create(&files)?;
        let workspace = folder.workspace();
        // Cargo takes profiles from a workspace's root alone, and warns of others.
        if workspace != Workspace::Member {
            folder.append_to_manifest(include_str!("profile.toml.in"))?;
        }
        let mut workspace_note = None;
        if workspace == Workspace::Foreign {
            folder.append_to_manifest("\n[workspace]\n")?;
            workspace_note = Some(
                "the crate is a workspace of its own. To make it a member of the one around it, \
                 list it there and remove its `[workspace]` and its profile.",
            );
        }
        print_diagnostics(&format!(
            "Created the crate `{name}`. In {}, try `cargo run -- {first_argument}`.\n",
            self.dir.display()
        ));
        for note in notes.iter().chain(&note).map(String::as_str).chain(workspace_note) {
            print_diagnostics(&format!("note: {note}\n"));
        }
        Ok(ExitCode::SUCCESS)
    }

    /// `None` if the dialect is refused, which has then been reported.
    fn imported(&self, folder: &Folder, file: &Path) -> io::Result<Option<Origin>> {
        let loaded = Input::from(self.input.clone()).load(file);
        let options = Options { skip_missing_hooks: true, ..Options::default() };
        let (module, report) =
            loaded.generate(self.dialect.as_deref(), &Levels::default(), &options);
        let Some(module) = module else {
            print_diagnostics(&report.human(use_color()));
            return Ok(None);
        };
        let Definitions { root, include_dirs, copies: mut files, absolute_include } =
            Definitions::new(folder, &self.input.include_dirs, &loaded.sources)?;
        let mut notes = Vec::new();
        if !files.is_empty() {
            notes.push(format!("the crate builds from its own copy of the definitions, {root}."));
        }
        notes.extend(absolute_include.map(|path| {
            format!("{} is included by that path, so the crate needs it there.", path.display())
        }));
        let coverage = &module.lowered.coverage;
        let (syntaxes, checks) =
            (coverage.ops - coverage.with_syntax, coverage.ops - coverage.with_checks);
        let word = |path: &str| shlex::try_quote(path).map_or_else(|_| path.to_owned(), Into::into);
        let flags: String = include_dirs.iter().map(|dir| format!(" -I {}", word(dir))).collect();
        let defines: String = self.input.defines.iter().map(|name| format!(" -D {name}")).collect();
        notes.push(format!(
            "ops: {}, with their syntax skipped: {syntaxes}, with checks skipped: {checks}. In the \
             crate, `opgen hooks {} --dialect {}{flags}{defines}` lists all that is left out.",
            coverage.ops,
            word(&root),
            module.dialect(),
        ));
        let values: &[(&str, &str)] = &[
            ("CALLS", &self.input_calls(&include_dirs)),
            ("DIALECT", &format!("{:?}", module.dialect())),
            ("FILE", &format!("{root:?}")),
        ];
        files.insert(0, ("build.rs".into(), fill(include_str!("imported_build.rs.in"), values)));
        let features = module.bundled().filter(|&name| name != "builtin").map(Into::into).collect();
        Ok(Some(Origin {
            dialect: module.dialect().into(),
            features,
            has_passes: !module.lowered.passes.passes.is_empty(),
            files,
            first_argument: "--help",
            notes,
        }))
    }

    fn starter(&self, folder: &Folder, name: &str) -> io::Result<Origin> {
        let dialect = self.dialect.clone().unwrap_or_else(|| name.replace('-', "_").to_lowercase());
        if !is_word(&dialect, "_") || dialect == "builtin" {
            return Err(io::Error::other(format!(
                "{dialect:?} cannot name a dialect: give --dialect a name of letters, digits and `_`, other than `builtin`"
            )));
        }
        let file = format!("{dialect}.td");
        let include_dirs = self.input.include_dirs.iter().map(|dir| folder.reference(dir));
        let call = match &*self.input_calls(&include_dirs.collect::<io::Result<Vec<_>>>()?) {
            "" => format!("opgen_codegen::build({file:?});"),
            calls => format!("opgen_codegen::Config::new()\n{calls}        .build({file:?});"),
        };
        let class = module_name(&dialect).1;
        let values: &[(&str, &str)] =
            &[("DIALECT", &dialect), ("CLASS", class.strip_suffix("Dialect").unwrap_or(&class))];
        let files = vec![
            ("build.rs".into(), format!("fn main() {{\n    {call}\n}}\n")),
            (file, fill(include_str!("dialect.td.in"), values)),
            ("example.mlir".into(), fill(include_str!("example.mlir.in"), values)),
        ];
        Ok(Origin {
            dialect,
            features: Vec::new(),
            has_passes: false,
            files,
            first_argument: "example.mlir",
            notes: Vec::new(),
        })
    }

    /// `-I` and `-D`, as calls on a `Config`.
    fn input_calls(&self, include_dirs: &[String]) -> String {
        let mut calls = String::new();
        for dir in include_dirs {
            calls += &format!("        .include_dir({dir:?})\n");
        }
        for define in &self.input.defines {
            calls += &format!("        .define({define:?})\n");
        }
        calls
    }

    /// Where Cargo finds `opgen-runtime` and `opgen-codegen`, and what to tell a user who did not choose.
    fn dependencies(&self, folder: &Folder) -> io::Result<([String; 2], Option<String>)> {
        const CHOOSE: &str = "--opgen-git URL or --opgen-path CHECKOUT";
        // A JSON string is a TOML string too.
        let entry = |key: &str, value: &str| format!("{key} = {}", serde_json::Value::from(value));
        // `cargo package` puts the version in the place of a path or a URL.
        let version = entry("version", env!("CARGO_PKG_VERSION"));
        let entry = |key: &str, value: &str| format!("{version}, {}", entry(key, value));
        let paths = |checkout: &Path| -> io::Result<_> {
            let (runtime, codegen) =
                (folder.reference(checkout)?, folder.reference(&checkout.join("codegen"))?);
            Ok([entry("path", &runtime), entry("path", &codegen)])
        };
        let is_checkout = |dir: &Path| {
            dir.join("codegen/Cargo.toml").exists() && dir.join("runtime/lib.rs").exists()
        };
        let built_from =
            Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).filter(|dir| is_checkout(dir));
        Ok(match (&self.opgen_git, &self.opgen_path, built_from) {
            (Some(url), ..) => ([(); 2].map(|()| entry("git", url)), None),
            (_, Some(dir), _) if is_checkout(dir) => (paths(dir)?, None),
            (_, Some(dir), _) => {
                return Err(io::Error::other(format!(
                    "{} is not a checkout of opgen",
                    dir.display()
                )));
            }
            (.., Some(dir)) => {
                let note = format!(
                    "the crate depends on the sources that this program was built from, in {}. \
                     To build it on other machines too, create it with {CHOOSE}.",
                    dir.display()
                );
                (paths(dir)?, Some(note))
            }
            (.., None) => {
                let note = format!(
                    "the crate asks its registry for `opgen-runtime` and `opgen-codegen`. If the \
                     registry lacks them, add a [patch] for them, or create the crate with {CHOOSE}."
                );
                ([version.clone(), version.clone()], Some(note))
            }
        })
    }
}

fn is_word(text: &str, punctuation: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c))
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
