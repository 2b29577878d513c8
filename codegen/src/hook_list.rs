//! The text of `opgen hooks`: what a dialect needs written by hand, as one piece of Rust.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::{Skeleton, print};
use crate::lint::Levels;
use crate::load::Loaded;
use crate::lower::{self, Hook, Need, Options};
use crate::ods::Span;
use crate::report::Report;

/// A hook, and its skeleton as text.
type Entry<'a> = (&'a Hook, String);

impl Loaded {
    /// Lists the hooks that the dialect needs beyond those in `options`.
    pub fn hook_list(
        &self,
        dialect: Option<&str>,
        options: &Options,
    ) -> Result<String, Report<'_>> {
        // The signatures are those of the finished crate, where every type has a view. The counts are today's.
        let skipping = |skip_missing_hooks| Options { skip_missing_hooks, ..options.clone() };
        let (module, report) = self.generate(dialect, &Levels::default(), &skipping(false));
        let (module, lowered) =
            module.as_ref().map(|module| (module, &module.lowered)).ok_or(report)?;
        let today =
            lower::lower(module.model, &self.sources, lowered.target, &skipping(true)).coverage;

        let mut names = BTreeMap::<_, BTreeSet<String>>::new();
        let missing = lowered
            .hooks
            .iter()
            .filter(|hook| hook.is_to_write() && !options.hooks.contains(&hook.name));
        let missing = missing.map(|hook| {
            let Skeleton { code, imports } = module.emitter().skeleton(&hook.need);
            imports.into_iter().for_each(|(module, name)| {
                _ = names.entry((module.is_empty(), module)).or_default().insert(name)
            });
            (hook, print(code))
        });
        let missing: Vec<Entry<'_>> = missing.collect();

        let mut text =
            comment(&format!("Hooks to write for `{}`: {}.", module.dialect(), missing.len()));
        text += &comment(&format!(
            "Ops: {}. With their syntax already: {}. With all their checks: {}.",
            today.ops, today.with_syntax, today.with_checks
        ));
        text += &imports(names);
        let (helpers, others): (Vec<_>, Vec<_>) =
            missing.iter().partition(|(hook, _)| hook.need.is_helper());
        for (hook, code) in others {
            text.extend(["\n", &self.heading(hook), code]);
        }
        text += &self.helpers(&helpers);
        if !lowered.omissions.is_empty() {
            text += "\n// No hook stands in for the following, which opgen leaves out:\n";
        }
        for omission in &lowered.omissions {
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
        if matches!(hook.need, Need::Implementers(_)) {
            text += "// This takes no code. Name it once everything that has the interface is attached.\n";
        }
        text + &comment(&format!("Until then, {}.", hook.need.meanwhile()))
    }

    /// The helpers are the methods of one trait, so they share one `impl`.
    fn helpers(&self, hooks: &[&Entry<'_>]) -> String {
        let Some(opening) = hooks.first().and_then(|(_, code)| code.lines().next()) else {
            return String::new();
        };
        let methods = hooks.iter().map(|(hook, code)| {
            let heading = self.heading(hook);
            let method = code.lines().filter(|line| line.starts_with(' '));
            let lines = heading.lines().map(|line| format!("    {line}\n"));
            lines.chain(method.map(|line| format!("{line}\n"))).collect::<String>()
        });
        format!("\n{opening}\n{}}}\n", methods.collect::<Vec<_>>().join("\n"))
    }
}

/// A `use` for each module of the runtime that the hooks name, with the root last.
fn imports(modules: BTreeMap<(bool, &str), BTreeSet<String>>) -> String {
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
