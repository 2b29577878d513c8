//! What may be typed at a place.
//!
//! The statement there is usually broken, so the text before the cursor decides what kind of name
//! is wanted.

use opgen_tablegen::tooling::{Definition, Kind};
use opgen_tablegen::{Record, Span};

use super::members::members;
use super::{Analysis, is_word, variables};

/// A name that fits.
#[derive(Clone, Copy, Debug)]
pub struct Completion<'a> {
    /// Without any `$`.
    pub name: &'a str,
    /// What it names.
    pub kind: CompletionKind,
    /// A few words about it.
    pub detail: Option<&'a str>,
}

/// What a [`Completion`] names.
#[derive(Clone, Copy, Debug)]
pub enum CompletionKind {
    /// Something of TableGen's.
    Defined(Kind),
    /// What follows a `$`.
    Member,
}

impl Analysis {
    /// The names that may stand for the word which ends at an offset of a file, in order.
    pub fn completions(&self, file: usize, offset: usize) -> Vec<Completion<'_>> {
        let mut found = self.candidates(file, offset).unwrap_or_default();
        found.sort_by_key(|completion| completion.name);
        found.dedup_by_key(|completion| completion.name);
        found
    }

    fn candidates(&self, file: usize, offset: usize) -> Option<Vec<Completion<'_>>> {
        let sources = &self.loaded.sources;
        let before = sources.files().get(file)?.text().get(..offset)?.trim_end_matches(is_word);
        let Some(here) = sources.byte_at(file, offset.saturating_sub(1)) else {
            return Some(Vec::new());
        };
        let passed_over = before.get(sources.locate(here).range.start..).unwrap_or_default();
        if passed_over.rsplit('\n').next()?.contains("//") {
            return None;
        }
        let statement = self.index.around(here).rfind(|it| it.kind != Kind::Field);
        let owner = self.index.around(here).rfind(|it| it.record.is_some());
        let record = owner.and_then(|owner| self.record_of(owner));
        let in_string = statement.is_some_and(|statement| {
            self.index.literals(statement.extent).any(|literal| literal.contains(here))
        });
        if before.ends_with('$') {
            return Some(self.members_of(owner?, here));
        }
        if before.ends_with('"')
            && (in_string || before.rsplit('\n').next()?.matches('"').count() % 2 == 1)
        {
            return Some(self.members_of(owner?, here));
        }
        if in_string {
            return None;
        }
        if let Some(value) = before.strip_suffix('.') {
            let name = &value[value.trim_end_matches(is_word).len()..];
            return Some(fields(self.records.as_ref()?.def(name)?));
        }
        let before = before.trim_end();
        let last_word = &before[before.trim_end_matches(is_word).len()..];
        match last_word {
            "let" => return Some(fields(record.or(self.records.as_ref()?.class("Op"))?)),
            "def" | "defm" | "defvar" | "class" | "multiclass" => return None,
            _ => {}
        }

        let after_name = statement.filter(|it| {
            let is_record =
                matches!(it.kind, Kind::Def | Kind::Defm | Kind::Class | Kind::Multiclass);
            is_record
                && before.ends_with(':')
                && sources.locate(it.name).line == sources.locate(here).line
        });
        let outermost = self.index.around(here).next();
        let is_visible = |it: &&Definition| match (after_name.map(|it| it.kind), it.kind) {
            (Some(Kind::Def | Kind::Class), kind) => kind == Kind::Class,
            (Some(Kind::Defm | Kind::Multiclass), kind) => kind == Kind::Multiclass,
            (_, Kind::Field | Kind::Def | Kind::Defm | Kind::Multiclass) => false,
            (_, Kind::Parameter | Kind::Variable) => {
                outermost.is_some_and(|outer| outer.extent.contains(it.name))
            }
            (_, Kind::Class | Kind::Type | Kind::Global) => true,
        };
        let earlier = self.index.definitions.iter().filter(|it| it.name < here);
        let names = earlier.filter(is_visible).map(|it| Completion {
            name: self.index.text(it.name),
            kind: CompletionKind::Defined(it.kind),
            detail: self.detail(it),
        });
        if after_name.is_some() {
            return Some(names.collect());
        }
        // The records have the names that loops and multiclasses put together.
        let defs =
            self.records.as_ref()?.defs().filter(|def| !def.is_anonymous() && def.span() < here);
        let kind = CompletionKind::Defined(Kind::Def);
        let defs = defs.map(|def| Completion { name: def.name(), kind, detail: summary(def) });
        Some(names.chain(defs).chain(record.map(fields).unwrap_or_default()).collect())
    }

    /// Those that the record has, and those in the statement's text, which may not have got so far.
    fn members_of(&self, owner: &Definition, here: Span) -> Vec<Completion<'_>> {
        let member = |name, detail| Completion { name, kind: CompletionKind::Member, detail };
        let declared = self.record_of(owner).into_iter().flat_map(members);
        let declared =
            declared.map(|(name, value)| member(name.as_str(), value.as_def().and_then(summary)));
        let literals: Vec<Span> = self.index.literals(owner.extent).collect();
        let written = variables(self.index.text(owner.extent)).filter(|&(at, name)| {
            let span = owner.extent.part(at..at + name.len());
            !span.contains(here) && !literals.iter().any(|literal| literal.contains(span))
        });
        declared.chain(written.map(|(_, name)| member(name, None))).collect()
    }
}

fn fields(record: Record<'_>) -> Vec<Completion<'_>> {
    let kind = CompletionKind::Defined(Kind::Field);
    record.fields().map(|field| Completion { name: field.name(), kind, detail: None }).collect()
}

pub(super) fn summary(record: Record<'_>) -> Option<&str> {
    record.value("summary")?.as_str().filter(|summary| !summary.is_empty())
}
