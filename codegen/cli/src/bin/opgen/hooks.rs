//! `opgen hooks`: what a dialect needs written by hand, as Rust that is ready to paste.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Args;
use opgen_codegen::__cli::{Input, Levels, Options};

use crate::generate::DialectArgs;
use crate::{print_diagnostics, use_color};

#[derive(Args, Debug)]
pub struct Hooks {
    #[command(flatten)]
    dialect: DialectArgs,
}

impl Hooks {
    pub fn run(self) -> io::Result<ExitCode> {
        let DialectArgs { file, dialect, hooks, extern_paths, input } = self.dialect;
        let loaded = Input::from(input).load(&file);
        // The signatures are those of the finished crate, where every type has a view. The counts are today's.
        let finished = Options { extern_paths, list_hooks: true, ..Options::default() };
        let today =
            Options { skip_missing_hooks: true, hooks, list_hooks: false, ..finished.clone() };
        let mut listings = Vec::new();
        for options in [&finished, &today] {
            match loaded.generate(dialect.as_deref(), &Levels::default(), options) {
                (Some(module), _) => listings.push((module.dialect, module.listing)),
                (None, report) => {
                    print_diagnostics(&report.human(use_color()));
                    return Ok(ExitCode::FAILURE);
                }
            }
        }
        let ((name, listing), coverage) = (&listings[0], listings[1].1.coverage);
        let missing: Vec<_> =
            listing.hooks.iter().filter(|hook| !today.hooks.contains(&hook.name)).collect();
        let place = |span| {
            let position = loaded.sources.locate(span);
            format!("{}:{}", position.file.path().display(), position.line)
        };

        let mut out = BufWriter::new(io::stdout().lock());
        let (count, ops) = (missing.len(), coverage.ops);
        let (syntax, checks) = (coverage.with_syntax, coverage.with_checks);
        comment(&mut out, &format!("Hooks to write for `{name}`: {count}."))?;
        comment(
            &mut out,
            &format!(
                "Of its {ops} ops, {syntax} have their syntax and {checks} all their checks without them."
            ),
        )?;
        if !missing.is_empty() {
            writeln!(
                out,
                "\nuse opgen_runtime::{{attributes::*, hooks::*, interfaces::*, text::*, types::*, *}};"
            )?;
        }
        for hook in missing {
            writeln!(out)?;
            comment(&mut out, &format!("{:?}, from {}", hook.name, place(hook.span)))?;
            comment(&mut out, &format!("Until then, {}.", hook.meanwhile))?;
            write!(out, "{}", hook.code())?;
        }
        if !listing.omissions.is_empty() {
            writeln!(out, "\n// No hook stands in for the following, which opgen leaves out:")?;
        }
        for omission in &listing.omissions {
            comment(&mut out, &format!("- {} ({})", omission.what, place(omission.span)))?;
        }
        out.flush().map(|()| ExitCode::SUCCESS)
    }
}

fn comment(out: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(out, "// {}", text.replace(char::is_control, " "))
}
