//! `opgen opt`: `opgen-opt`, with dialects that are loaded from `.td` files and never compiled.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{ArgMatches, Args, FromArgMatches};
use opgen_codegen::__cli::{Input, Options, definitions};
use opgen_codegen::Definitions;
use opgen_runtime::opt::Tool;
use opgen_runtime::{Context, dialects};

use crate::input::{InputArgs, LevelArgs};
use crate::{print_diagnostics, use_color};

// The tool reads the flags, since most are its own.
#[derive(Args, Debug)]
#[command(disable_help_flag = true)]
pub struct Opt {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

#[derive(Args, Debug)]
struct LoadArgs {
    /// Load the dialects of this .td file; a later file may use those of an earlier one
    #[arg(long = "load", value_name = "FILE.td")]
    files: Vec<PathBuf>,
    /// Load this dialect alone, and not all that the file adds to
    #[arg(long, value_name = "NAME", requires = "files")]
    dialect: Option<String>,
    /// Start with no dialect but `builtin`
    #[arg(long)]
    no_bundled_dialects: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    levels: LevelArgs,
}

/// What each context gets.
struct Dialects {
    has_bundled: bool,
    loaded: Vec<Definitions>,
    /// All that were read for them.
    files: Vec<PathBuf>,
}

impl Opt {
    pub fn run(self) -> ExitCode {
        let dialects = OnceLock::<Dialects>::new();
        let register =
            |cx: &mut Context| dialects.get().expect("the flags are read first").add_to(cx);
        let prepare = |matches: &ArgMatches| {
            let args = LoadArgs::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
            let loaded = args.load()?;
            Some(dialects.get_or_init(|| loaded).files.clone())
        };
        Tool::new("opgen opt", register).main_with(
            self.arguments.into_iter(),
            LoadArgs::augment_args,
            prepare,
        )
    }
}

impl Dialects {
    fn add_to(&self, cx: &mut Context) {
        if self.has_bundled {
            dialects::register_all(cx);
        }
        self.loaded
            .iter()
            .for_each(|definitions| cx.load(definitions).expect("they have been loaded before"));
    }
}

impl LoadArgs {
    /// `None` if a file is refused, which has then been reported.
    fn load(self) -> Option<Dialects> {
        let mut dialects = Dialects {
            has_bundled: !self.no_bundled_dialects,
            loaded: Vec::new(),
            files: Vec::new(),
        };
        let (input, mut cx) = (Input::from(self.input), Context::new());
        dialects.add_to(&mut cx);
        let bundled: Vec<String> = cx.whole_dialects().map(Into::into).collect();
        for file in &self.files {
            let (loaded, options) = (input.load(file), Options::for_loading(cx.whole_dialects()));
            let (modules, report) =
                loaded.generate_all(self.dialect.as_deref(), &self.levels.0, &options);
            print_diagnostics(&report.human(use_color()));
            if report.has_errors() {
                return None;
            }
            let definitions = definitions(&modules, &report);
            if let Err(error) = cx.load(&definitions) {
                print_diagnostics(&format!("error: {}: {}\n", file.display(), error.message()));
                let is_bundled =
                    |name: &str| name != "builtin" && bundled.iter().any(|it| it == name);
                print_diagnostics(
                    match modules.iter().any(|module| is_bundled(module.dialect())) {
                        true => {
                            "help: opgen comes with one of them; `--no-bundled-dialects` leaves those out\n"
                        }
                        false => {
                            "help: load each dialect once, or choose with `--dialect` and `--no-bundled-dialects`\n"
                        }
                    },
                );
                return None;
            }
            dialects.loaded.push(definitions);
            dialects.files.extend_from_slice(loaded.sources.disk_paths());
            // The program is short-lived, and a model takes long to free.
            std::mem::forget(modules);
            drop(report);
            std::mem::forget(loaded);
        }
        Some(dialects)
    }
}
