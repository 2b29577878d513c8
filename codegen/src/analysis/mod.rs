//! What an editor asks about a file: where a name leads, what it is, and what may be typed.
//!
//! TableGen's own names come from the front end's index. This adds those that only ODS knows. It
//! speaks of spans, and knows no protocol.

mod complete;
mod hover;
mod members;
mod rules;
mod signature;

use std::cell::OnceCell;

use opgen_tablegen::tooling::{Definition, Index, Kind, Recovered, Reference};
use opgen_tablegen::{Record, Records, Span};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::complete::{Completion, CompletionKind};
use crate::load::Loaded;
use crate::ods::words::is_word;

/// A file and its includes, broken or not.
#[derive(Debug)]
pub struct Analysis {
    /// The sources and the model, for findings.
    pub loaded: Loaded,
    /// TableGen's definitions and references.
    pub index: Index,
    records: Option<Records>,
    /// Each `$name` with its declaration, which refers to itself, and each op named in a string.
    links: OnceCell<Vec<Reference>>,
    signatures: signature::Signatures,
}

impl Analysis {
    /// Builds the model. All else waits until it is asked for.
    pub fn new(Recovered { loaded, doubtful, index }: Recovered) -> Self {
        let (loaded, records) = Loaded::read(loaded, doubtful);
        Self {
            loaded,
            index,
            records,
            links: OnceCell::new(),
            signatures: signature::Signatures::default(),
        }
    }

    /// The word at an offset of a file, unless it is in a comment or left out by the preprocessor.
    pub fn word_at(&self, file: usize, offset: usize) -> Option<Span> {
        let sources = &self.loaded.sources;
        let text = sources.files().get(file)?.text();
        let offset = offset + usize::from(text.get(offset..)?.starts_with('$'));
        let start = text[..offset].trim_end_matches(is_word).len();
        let len = leading_word(&text[start..]).len();
        let word = sources.byte_at(file, start).filter(|_| len > 0)?.part(0..len);
        (sources.locate(word).range == (start..start + len)).then_some(word)
    }

    /// Where a word is defined. A `$name` in a class's format has a place in each op that uses it.
    pub fn definitions(&self, word: Span) -> Vec<Span> {
        let own = self.references().filter(|it| it.name.contains(word));
        let mut found: Vec<_> = own.map(|it| it.definition).collect();
        if found.is_empty() {
            let defines = |it: &&Definition| it.name.contains(word) && self.is_named(it);
            let own = self.index.definitions.iter().find(defines);
            found.extend(own.or_else(|| self.guess(word)).map(|it| it.name));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The definitions and the uses that must keep the same name as a word, in order.
    pub fn family(&self, word: Span) -> (Vec<Span>, Vec<Span>) {
        let mut definitions: FxHashSet<Span> = self.definitions(word).into_iter().collect();
        loop {
            let uses = self.references().filter(|it| definitions.contains(&it.definition));
            let uses: FxHashSet<Span> = uses.map(|it| it.name).collect();
            let count = definitions.len();
            definitions.extend(
                self.references().filter(|it| uses.contains(&it.name)).map(|it| it.definition),
            );
            if definitions.len() == count {
                let mut uses: Vec<_> = uses.difference(&definitions).copied().collect();
                let mut definitions = Vec::from_iter(definitions);
                definitions.sort_unstable();
                uses.sort_unstable();
                return (definitions, uses);
            }
        }
    }

    /// A place where `name` is written in a statement with an error, and has no known meaning.
    pub fn unresolved(&self, name: &str) -> Option<Span> {
        let mut written = self.loaded.doubtful.iter().flat_map(|&statement| {
            let found = words(self.index.text(statement)).filter(|&(_, word)| word == name);
            found.map(move |(at, _)| statement.part(at..at + name.len()))
        });
        written.find(|&word| {
            self.index.definition(word).is_none() && self.references().all(|it| it.name != word)
        })
    }

    /// For each of TableGen's references, the number of its definition. A sound rename keeps them.
    pub fn bindings(&self) -> Vec<Option<usize>> {
        let numbers: FxHashMap<Span, usize> =
            self.index.definitions.iter().map(|it| it.name).zip(0..).collect();
        self.index.references.iter().map(|it| numbers.get(&it.definition).copied()).collect()
    }

    /// For each `$name` in a rule, which of them binds it. A sound rename keeps these too.
    pub fn rule_bindings(&self) -> Vec<usize> {
        let links = self.records.iter().flat_map(|records| rules::links(self, records));
        let mut first = FxHashMap::default();
        links.enumerate().map(|(at, link)| *first.entry(link.definition).or_insert(at)).collect()
    }

    /// The fields of each named def, with their values if those are numbers. No name is among them.
    pub fn numbers(&self) -> Vec<Vec<Option<i64>>> {
        let named = self.records.iter().flat_map(Records::defs).filter(|def| !def.is_anonymous());
        named.map(|def| def.fields().map(|field| field.value().as_int()).collect()).collect()
    }

    /// What IR text calls each op.
    pub fn op_names(&self) -> Vec<&str> {
        self.loaded.model.iter().flat_map(|model| &model.ops).map(|op| &*op.name).collect()
    }

    /// Whether a use names an op by its C++ class, as the string of `HasParent` does.
    pub fn is_class_name(&self, used: Span) -> bool {
        self.links()
            .iter()
            .any(|it| it.name == used && self.index.definition(it.definition).is_some())
    }

    /// Whether a definition has a name of its own, as `def : Pat<...>` has not.
    pub fn is_named(&self, definition: &Definition) -> bool {
        !matches!(self.index.text(definition.name), "def" | "defm")
    }

    /// A few words for an outline: an op's name in IR text, or else the first class.
    pub fn detail(&self, definition: &Definition) -> Option<&str> {
        let record = self.record_of(definition)?;
        match record.value("opName").and_then(|name| name.as_str()) {
            Some(mnemonic) if definition.kind == Kind::Def => Some(mnemonic),
            _ => record.direct_superclasses().next().map(Record::name),
        }
    }

    fn references(&self) -> impl Iterator<Item = &Reference> {
        self.index.references.iter().chain(self.links())
    }

    fn links(&self) -> &[Reference] {
        self.links.get_or_init(|| {
            let Some(records) = &self.records else { return Vec::new() };
            [members::links(self, records), rules::links(self, records)].concat()
        })
    }

    /// An error keeps the rest of its value from being read, but a global's name is still telling.
    fn guess(&self, word: Span) -> Option<&Definition> {
        let statement = *self.loaded.doubtful.iter().find(|it| it.contains(word))?;
        if self.index.literals(statement).any(|literal| literal.contains(word)) {
            return None;
        }
        let name = self.index.text(word);
        let earlier = self.index.definitions.iter().filter(|it| it.name < word);
        let visible = earlier.filter(|it| match it.kind {
            Kind::Parameter | Kind::Variable | Kind::Field => statement.contains(it.name),
            _ => self.is_named(it),
        });
        let computed = || self.index.definition(self.records.as_ref()?.def(name)?.span());
        visible.rev().find(|it| self.index.text(it.name) == name).or_else(computed)
    }

    fn record_of(&self, definition: &Definition) -> Option<Record<'_>> {
        Some(self.records.as_ref()?.record(definition.record?))
    }
}

fn leading_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_word).len()]
}

/// Each word of a text, with its offset.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts =
        text.char_indices().filter(|&(at, c)| is_word(c) && !text[..at].ends_with(is_word));
    starts.map(|(at, _)| (at, leading_word(&text[at..])))
}

/// Each word that follows a `$`, with its offset.
fn variables(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let found = text.match_indices('$').map(|(at, _)| (at + 1, leading_word(&text[at + 1..])));
    found.filter(|(_, name)| !name.is_empty())
}
