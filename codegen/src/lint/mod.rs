//! The lints: from a model to findings, and from findings to what the user is shown.

mod accessors;
mod catalog;
mod clauses;
mod defaults;
mod effects;
mod format;
mod levels;
mod passes;
pub(crate) mod references;
mod rule;
mod rust;
mod select;
mod unique;

use std::collections::hash_map::Entry;
use std::hash::Hash;

use opgen_tablegen::{Diagnostic, RecordId, Span};
use rustc_hash::FxHashMap;

pub use catalog::Lint;
pub use levels::{Level, Levels, UnknownLint};
pub use select::Scope;
pub(crate) use select::select;

use crate::ods::cpp::Translator;
use crate::ods::{self, Def, Model};

/// A mistake in a definition, before levels and scope have had their say.
#[derive(Debug)]
pub(crate) struct Finding<'a> {
    lint: Lint,
    pub def: &'a Def,
    diagnostic: Diagnostic,
}

impl Finding<'_> {
    /// Adds a remark, about some other text if there is a span.
    fn note(&mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> &mut Self {
        self.diagnostic = self.diagnostic.clone().with_note(span, message);
        self
    }

    /// Says how to mend the mistake.
    fn help(&mut self, message: impl std::fmt::Display) -> &mut Self {
        self.note(None, format!("help: {message}"))
    }

    /// Suggests the candidate that `name` looks like a slip for, if there is one.
    fn suggest<'n>(&mut self, name: &str, candidates: impl IntoIterator<Item = &'n str>) {
        self.diagnostic = self.diagnostic.clone().with_suggestion(name, "", candidates);
    }
}

/// Where the lints put what they find.
#[derive(Debug, Default)]
struct Findings<'a> {
    /// `None` where one has been withdrawn.
    all: Vec<Option<Finding<'a>>>,
    positions: FxHashMap<RecordId, Vec<usize>>,
}

impl<'a> Findings<'a> {
    fn add(
        &mut self,
        lint: Lint,
        def: &'a Def,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Finding<'a> {
        self.push(Finding { lint, def, diagnostic: Diagnostic::error(span, message) })
    }

    fn push(&mut self, finding: Finding<'a>) -> &mut Finding<'a> {
        self.positions.entry(finding.def.id).or_default().push(self.all.len());
        self.all.push_mut(None).insert(finding)
    }

    /// Takes back what has been found in `def` and is `wrong`, and gives the last of it.
    fn withdraw_if(
        &mut self,
        def: &Def,
        wrong: impl Fn(&Finding<'a>) -> bool,
    ) -> Option<Finding<'a>> {
        let positions = self.positions.get(&def.id).into_iter().flatten();
        positions.filter_map(|&position| self.all[position].take_if(|it| wrong(it))).last()
    }

    /// Takes back what `lint` has found in `def` at `span`.
    fn withdraw_at(&mut self, lint: Lint, def: &Def, span: Span) -> Option<Finding<'a>> {
        self.withdraw_if(def, |it| it.lint == lint && it.diagnostic.span == Some(span))
    }

    /// Takes back all that these lints have found in `def`.
    fn withdraw(&mut self, def: &Def, lints: &[Lint]) {
        self.withdraw_if(def, |it| lints.contains(&it.lint));
    }
}

/// Runs every lint over the whole model. `refusals` are the mistakes that reading it has found.
pub(crate) fn run<'a>(model: &'a Model, refusals: &'a [ods::Finding]) -> Vec<Finding<'a>> {
    let mut findings = Findings::default();
    refusals
        .iter()
        .map(|refusal| Finding {
            lint: Lint::of_refusal(refusal.kind),
            def: &refusal.def,
            diagnostic: refusal.diagnostic.clone(),
        })
        .for_each(|finding| _ = findings.push(finding));
    let translator = Translator::new(model);
    unique::check(model, &mut findings);
    accessors::check(model, &mut findings);
    effects::check(model, &mut findings);
    references::check(model, &mut findings);
    defaults::check(model, &translator, &mut findings);
    rust::check(model, &mut findings);
    format::check(model, &translator, &mut findings);
    rule::check(model, &mut findings);
    passes::check(model, &translator, &mut findings);
    // After the others, because it withdraws what a repeated clause has led them to find.
    clauses::check(model, &mut findings);
    unknown_lints(model, &mut findings);
    findings.all.into_iter().flatten().collect()
}

fn unknown_lints<'a>(model: &'a Model, findings: &mut Findings<'a>) {
    let defs = (model.dialects.iter().map(|dialect| &dialect.def))
        .chain(model.ops.iter().map(|op| &op.def))
        .chain(model.data_defs.iter().map(|data| &data.def))
        .chain(model.enums.iter().map(|enumeration| &enumeration.def))
        .chain(model.interfaces.iter().map(|interface| &interface.def))
        .chain(model.rules.iter().map(|rule| &rule.def))
        .chain(model.passes.iter().map(|pass| &pass.def))
        .chain(model.clauses.iter().map(|clause| &clause.def));
    for def in defs {
        for name in &def.allowed_lints {
            if *name != levels::WARNINGS && Lint::named(name).is_none() {
                findings
                    .add(Lint::UnknownLint, def, name.span, format!("no lint is called `{name}`"))
                    .suggest(name, Lint::ALL.iter().map(|lint| lint.name()));
            }
        }
    }
}

/// Each item whose key an earlier item has, after the first that has it.
fn repeats<T: Copy, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> K,
) -> Vec<(T, T)> {
    let mut firsts = FxHashMap::default();
    let mut repeats = Vec::new();
    for item in items {
        match firsts.entry(key(item)) {
            Entry::Occupied(first) => repeats.push((*first.get(), item)),
            Entry::Vacant(place) => _ = place.insert(item),
        }
    }
    repeats
}
