//! The text of `opgen hooks`: what a dialect needs written by hand, as one piece of Rust.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::print::print;
use crate::emit::skeleton::Skeleton;
use crate::lint::Levels;
use crate::load::Loaded;
use crate::lower::{self, Hook, Need, Options};
use crate::ods::Span;
use crate::report::Report;

struct Entry<'a> {
    hook: &'a Hook,
    /// Its skeleton.
    code: String,
    /// The rules that are left out for lack of it.
    rules: Vec<&'a str>,
}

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
        let mut waiting = vec![Vec::new(); lowered.hooks.len()];
        for rule in &lowered.schema.rules {
            rule.hooks.iter().for_each(|hook| waiting[hook.0].push(&*rule.name));
        }
        let missing = (lowered.hooks.iter().zip(waiting))
            .filter(|(hook, _)| hook.is_to_write() && !options.hooks.contains(&hook.name));
        let missing = missing.map(|(hook, rules)| {
            let Skeleton { code, imports } = module.emitter().skeleton(&hook.need);
            imports.into_iter().for_each(|(module, name)| {
                _ = names.entry((module.is_empty(), module)).or_default().insert(name)
            });
            Entry { hook, code: print(code), rules }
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
            missing.iter().partition(|entry| entry.hook.need.is_helper());
        for entry in others {
            text.extend(["\n", &self.heading(entry), &entry.code]);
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

    fn heading(&self, Entry { hook, rules, .. }: &Entry<'_>) -> String {
        let mut text = comment(&format!("{:?}, from {}", hook.name, self.place(hook.span)));
        if matches!(hook.need, Need::Implementers(_)) {
            text += "// This takes no code. Name it once everything that has the interface is attached.\n";
        }
        text += &comment(&format!("Until then, {}.", hook.need.meanwhile()));
        if !rules.is_empty() {
            text += &comment(&format!("These rules wait for it: {}.", rules.join(", ")));
        }
        text
    }

    /// The helpers are the methods of one trait, so they share one `impl`.
    fn helpers(&self, hooks: &[&Entry<'_>]) -> String {
        let Some(opening) = hooks.first().and_then(|entry| entry.code.lines().next()) else {
            return String::new();
        };
        let methods = hooks.iter().map(|entry| {
            let heading = self.heading(entry);
            let method = entry.code.lines().filter(|line| line.starts_with(' '));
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
