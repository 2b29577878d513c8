//! The text of `opgen hooks`: what a dialect needs written by hand, as one piece of Rust.

use std::collections::{BTreeMap, BTreeSet};

use crate::generate::Module;
use crate::lint::Levels;
use crate::load::Loaded;
use crate::ods::Span;
use crate::report::Report;
use crate::rust::{Hook, Options};

impl Loaded {
    /// Lists the hooks that the dialect needs beyond those in `options`.
    pub fn hook_list(
        &self,
        dialect: Option<&str>,
        options: &Options,
    ) -> Result<String, Report<'_>> {
        let generate = |options: Options| {
            let (module, report) = self.generate(dialect, &Levels::default(), &options);
            module.ok_or(report)
        };
        // The counts are today's. The signatures are those of the finished crate, where every type has a view.
        let today =
            generate(Options { skip_missing_hooks: true, ..options.clone() })?.listing.coverage;
        let finished = Options { skip_missing_hooks: false, list_hooks: true, ..options.clone() };
        let Module { dialect, listing, .. } = generate(finished)?;
        let missing: Vec<_> =
            listing.hooks.iter().filter(|hook| !options.hooks.contains(&hook.name)).collect();

        let mut text = comment(&format!("Hooks to write for `{dialect}`: {}.", missing.len()));
        text += &comment(&format!(
            "Of its {} ops, {} have their syntax and {} all their checks without them.",
            today.ops, today.with_syntax, today.with_checks
        ));
        text += &imports(&missing);
        let (helpers, others): (Vec<_>, Vec<_>) = missing.iter().partition(|hook| hook.is_helper);
        for hook in others {
            text.extend(["\n", &self.heading(hook), &hook.skeleton.code]);
        }
        text += &self.helpers(&helpers);
        if !listing.omissions.is_empty() {
            text += "\n// No hook stands in for the following, which opgen leaves out:\n";
        }
        for omission in &listing.omissions {
            text += &comment(&format!("- {} ({})", omission.what, self.place(omission.span)));
        }
        Ok(text)
    }

    fn place(&self, span: Span) -> String {
        let position = self.sources.locate(span);
        format!("{}:{}", position.file.path().display(), position.line)
    }

    fn heading(&self, hook: &Hook) -> String {
        let mut text = comment(&format!("{:?}, from {}", hook.name, self.place(hook.span)));
        if hook.skeleton.code.is_empty() {
            text += "// This takes no code. Name it once everything that has the interface is attached.\n";
        }
        text + &comment(&format!("Until then, {}.", hook.meanwhile))
    }

    /// The helpers are the methods of one trait, so they share one `impl`.
    fn helpers(&self, hooks: &[&Hook]) -> String {
        let Some(opening) = hooks.first().and_then(|hook| hook.skeleton.code.lines().next()) else {
            return String::new();
        };
        let methods = hooks.iter().map(|hook| {
            let heading = self.heading(hook);
            let method = hook.skeleton.code.lines().filter(|line| line.starts_with(' '));
            let lines = heading.lines().map(|line| format!("    {line}\n"));
            lines.chain(method.map(|line| format!("{line}\n"))).collect::<String>()
        });
        format!("\n{opening}\n{}}}\n", methods.collect::<Vec<_>>().join("\n"))
    }
}

/// A `use` for each module of the runtime that the hooks name, with the root last.
fn imports(hooks: &[&Hook]) -> String {
    let mut modules = BTreeMap::<_, BTreeSet<&str>>::new();
    for (module, name) in hooks.iter().flat_map(|hook| &hook.skeleton.imports) {
        modules.entry((module.is_empty(), *module)).or_default().insert(name);
    }
    let mut text = String::from(if modules.is_empty() { "" } else { "\n" });
    for ((is_root, module), names) in modules {
        let separator = if is_root { "" } else { "::" };
        text += &match &*Vec::from_iter(names) {
            [name] => format!("use opgen_runtime::{module}{separator}{name};\n"),
            names => format!("use opgen_runtime::{module}{separator}{{{}}};\n", names.join(", ")),
        };
    }
    text
}

fn comment(text: &str) -> String {
    format!("// {}\n", text.replace(char::is_control, " "))
}
