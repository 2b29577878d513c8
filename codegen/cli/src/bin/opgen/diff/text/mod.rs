//! Whether IR that the old definitions accepted still reads as it did.
//!
//! Both versions are loaded. For each definition whose schema differs, samples of the old one are
//! written out and given to the new. A sample that is refused, or read otherwise, is a break. If
//! there is none, the changes that samples cannot vouch for are reported as undecided.

mod changes;
mod data;
mod meaning;
mod op;
mod order;
mod pool;
mod sample;
mod search;

use std::collections::HashMap;
use std::io;

use opgen_codegen::__cli::{Module, Written};
use opgen_runtime::__private::{DataDef, OpDef, inspect};
use opgen_runtime::{Context, Definitions};
use opgen_tablegen::{Diagnostic, Span};

use self::changes::Change;
use self::pool::Pool;
use super::{Findings, Verdict};

/// One version, loaded.
struct Version {
    cx: Context,
    ops: Vec<&'static OpDef>,
    data: Vec<&'static DataDef>,
    /// By the names that the schema has.
    written: HashMap<String, Written>,
    /// The code that each hook in a constraint stands for.
    hook_code: HashMap<String, String>,
}

struct Versions {
    old: Version,
    new: Version,
}

/// Old IR on which the versions disagree.
struct Witness {
    /// Such as "in custom form".
    form: &'static str,
    text: String,
    outcome: Outcome,
    /// Whether a format can be the cause, as it cannot if the generic form breaks too.
    is_about_syntax: bool,
}

enum Outcome {
    /// With the new version's message.
    Refused(String),
    /// A member, and what has become of it.
    Misread(String, String),
}

/// What the samples of one definition have shown.
#[derive(Default)]
struct Trial {
    /// The number that the old version accepts.
    samples: usize,
    witness: Option<Witness>,
}

const AS_BYTECODE: &str = "as bytecode";

impl Version {
    fn load(modules: &[Module<'_>]) -> io::Result<Self> {
        let mut cx = Context::new();
        cx.allow_unregistered_dialects(true);
        cx.set_threads(1);
        let schemas = modules.iter().map(|module| module.lowered.encode()).collect();
        cx.load(&Definitions { schemas, warnings: Vec::new() })
            .map_err(|it| io::Error::other(it.message()))?;
        let ops = modules.iter().flat_map(|module| inspect::ops(&cx, module.dialect())).collect();
        let mut data: Vec<_> =
            modules.iter().flat_map(|module| inspect::data(&cx, module.dialect())).collect();
        data.sort_by_cached_key(|def| inspect::data_name(def));
        data.dedup_by_key(|def| inspect::data_name(def));
        let written =
            modules.iter().flat_map(Module::written).map(|it| (it.name.clone(), it)).collect();
        let hook_code =
            modules.iter().flat_map(Module::hook_code).map(|(a, b)| (a.into(), b.into())).collect();
        Ok(Self { cx, ops, data, written, hook_code })
    }
}

pub fn compare(old: &[Module<'_>], new: &[Module<'_>], found: &mut Findings) -> io::Result<()> {
    let mut versions = Versions { old: Version::load(old)?, new: Version::load(new)? };
    let fallback = new.first().map(Module::span);
    let mut pool = Pool::new(&versions);
    let new_data: HashMap<_, _> =
        versions.new.data.iter().map(|&it| (inspect::data_name(it), it)).collect();
    for &before in &versions.old.data {
        let name = inspect::data_name(before);
        let after = new_data.get(&name).copied();
        // Another dialect's def comes along only while something names it.
        let is_own =
            old.iter().any(|module| name[1..].starts_with(&format!("{}.", module.dialect())));
        match after {
            Some(after) => {
                let changes = versions.data_changes(&name, before, after);
                if !changes.is_empty() {
                    found.extend(versions.judge(&name, &changes, versions.try_data(&pool, before)));
                }
            }
            None if is_own => {
                found.push(versions.gone(&name, versions.try_data(&pool, before), fallback))
            }
            None => {}
        }
    }

    found.extend(new.iter().flat_map(|module| new_attribute_checks(old, module)));

    // An op is not to blame for a type or an attribute that has broken.
    let is_whole = pool.keep_readable(&versions);
    let new_ops: HashMap<_, _> = versions.new.ops.iter().map(|&it| (it.name, it)).collect();
    for before in versions.old.ops.clone() {
        let Some(&after) = new_ops.get(before.name) else {
            let trial = versions.try_op(&pool, before, None);
            found.push(versions.gone(before.name, trial, fallback));
            continue;
        };
        let changes = versions.op_changes(before, after);
        if !changes.is_empty() {
            let trial = versions.try_op(&pool, before, Some(after));
            if trial.samples > 0 || is_whole || found.is_empty() {
                found.extend(versions.judge(before.name, &changes, trial));
            }
        }
    }
    Ok(())
}

/// The hooks by which a dialect now checks its attributes on the ops of any dialect.
fn new_attribute_checks(old: &[Module<'_>], new: &Module<'_>) -> Findings {
    let Some(old) = old.iter().find(|it| it.dialect() == new.dialect()) else { return Vec::new() };
    let added = new.attribute_checks().filter(|&name| old.attribute_checks().all(|it| it != name));
    let doubt = |name| {
        let message = format!(
            "it is undecided whether old IR still reads: the dialect now has the hook `{name}`"
        );
        (Verdict::Undecided, Diagnostic::error(new.span(), message))
    };
    added.map(doubt).collect()
}

impl Versions {
    fn gone(&self, name: &str, trial: Trial, fallback: Option<Span>) -> (Verdict, Diagnostic) {
        let class = self.old.written.get(name).map(|written| &written.class);
        let heir = self
            .new
            .written
            .values()
            .filter(|it| Some(&it.class) == class)
            .min_by_key(|it| it.span);
        let error = match heir {
            Some(heir) => {
                Diagnostic::error(heir.span, format!("`{name}` is now called `{}`", heir.name))
            }
            None => Diagnostic::error(fallback, format!("`{name}` is gone")),
        };
        (Verdict::Text, trial.witness.iter().fold(error, |error, witness| witness.shown(error)))
    }

    fn judge(&self, name: &str, changes: &[Change], trial: Trial) -> Option<(Verdict, Diagnostic)> {
        let written = &self.new.written[name];
        let place = |change: &Change| change.place(written);
        let Some(witness) = trial.witness else {
            let doubts: Vec<_> = changes
                .iter()
                .filter(|it| it.is_open || trial.samples == 0 && it.may_break)
                .collect();
            let (first, others) = doubts.split_first()?;
            let message =
                format!("it is undecided whether old `{name}` still reads: {}", first.what);
            let error = others.iter().fold(Diagnostic::error(place(first), message), |all, it| {
                all.with_note(None, &it.what)
            });
            let tried = match trial.samples {
                0 => "no sample of it could be made".to_owned(),
                count => format!("none of {count} samples shows a break"),
            };
            return Some((Verdict::Undecided, error.with_note(None, tried)));
        };

        let is_named = |change: &&Change| match (&witness.outcome, change.member()) {
            (Outcome::Misread(member, _), Some(own)) => member == own,
            (Outcome::Refused(why), Some(own)) => {
                let summary = change.what.split_once(": ").map(|(_, summary)| summary);
                why.contains(&format!("'{own}'")) || summary.is_some_and(|it| why.contains(it))
            }
            _ => false,
        };
        let format = changes.iter().find(|it| it.is_format() && witness.is_about_syntax);
        let cause =
            changes.iter().find(is_named).or(format).or(changes.iter().find(|it| it.may_break));
        let cause = cause.unwrap_or(&changes[0]);
        let (verdict, message) = match (&witness.outcome, witness.form) {
            // The sample may only have passed for want of the hook.
            (Outcome::Refused(_), form) if cause.was_opaque => {
                (Verdict::Undecided, format!("old `{name}` {form} may be refused"))
            }
            (Outcome::Refused(_), form) => {
                (Verdict::Text, format!("old `{name}` {form} is refused"))
            }
            (Outcome::Misread(..), form) => {
                (Verdict::Text, format!("old `{name}` {form} means something else"))
            }
        };
        let error =
            witness.shown(Diagnostic::error(place(cause), format!("{message}: {}", cause.what)));
        Some(match witness.form {
            AS_BYTECODE => {
                let help = "help: bytecode has an op's properties by position; convert stored files to text first";
                (Verdict::Bytecode, error.with_note(None, help))
            }
            _ => (verdict, error),
        })
    }
}

impl Witness {
    fn shown(&self, error: Diagnostic) -> Diagnostic {
        let now = match &self.outcome {
            Outcome::Refused(why) => format!("the new ones say: {why}"),
            Outcome::Misread(member, how) => format!("to the new ones, `{member}` {how}"),
        };
        error
            .with_note(None, format!("the old definitions accept: {}", self.text.trim()))
            .with_note(None, now)
    }
}
