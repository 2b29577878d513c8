//! Everywhere that a name is written, in every file of the project.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use gen_lsp_types::{Location, ReferenceParams};
use opgen_tablegen::Span;
use opgen_tablegen::tooling::Kind;

use super::navigate::Cursor;
use super::view::View;
use super::{Result, Server};
use crate::project::searchable_text;

/// Everywhere that one name is written.
pub struct Family {
    /// The analyses that have any of it.
    pub views: Vec<Rc<View>>,
    /// By file and offset.
    pub mentions: BTreeMap<(PathBuf, usize), Mention>,
}

pub struct Mention {
    pub view: Rc<View>,
    pub span: Span,
    pub is_definition: bool,
}

impl Family {
    /// Adds the word and its kin in this view, and gives them.
    fn add(&mut self, view: &Rc<View>, word: Span) -> impl Iterator<Item = Span> + use<> {
        let (definitions, uses) = view.family(word);
        for (spans, is_definition) in [(&definitions, true), (&uses, false)] {
            for &span in spans {
                let path = view.paths[view.sources().file_index(span)].clone();
                let mention = Mention { view: Rc::clone(view), span, is_definition };
                self.mentions
                    .entry((path, view.sources().locate(span).range.start))
                    .or_insert(mention);
            }
        }
        definitions.into_iter().chain(uses)
    }

    /// Adds what the known mentions are tied to in this view, and tells whether it has any of them.
    pub fn join(&mut self, view: &Rc<View>) -> bool {
        let in_file = |(file, path): (usize, &PathBuf)| {
            let mentions = self.mentions.range((path.clone(), 0)..=(path.clone(), usize::MAX));
            mentions.filter_map(move |((_, at), _)| view.word_at(file, *at))
        };
        let words: Vec<_> = view.paths.iter().enumerate().flat_map(in_file).collect();
        let mut done = HashSet::new();
        for &word in &words {
            if done.insert(word) {
                done.extend(self.add(view, word));
            }
        }
        !words.is_empty()
    }

    /// Joins its views until that brings nothing new, since a use that two share can mean another definition in each.
    pub fn settle(&mut self) {
        let mut known = 0;
        while known < self.mentions.len() && self.views.len() > 1 {
            known = self.mentions.len();
            self.views.clone().iter().for_each(|view| _ = self.join(view));
        }
    }

    pub fn definitions(&self) -> impl Iterator<Item = (&(PathBuf, usize), &Mention)> {
        self.mentions.iter().filter(|(_, mention)| mention.is_definition)
    }
}

impl Mention {
    pub fn text(&self) -> &str {
        self.view.index.text(self.span)
    }

    /// Such as `a.td:3`.
    pub fn place(&self) -> String {
        let at = self.view.sources().locate(self.span);
        format!("{}:{}", at.file.path().display(), at.line)
    }
}

impl Server {
    pub(super) fn references(&mut self, params: ReferenceParams) -> Result<Vec<Location>> {
        let cursor = self.cursor(&params.text_document_position_params)?;
        let Family { mentions, .. } = self.family(&cursor)?;
        let wanted =
            mentions.values().filter(|it| params.context.include_declaration || !it.is_definition);
        Ok(wanted.map(|it| self.workspace.location(&it.view, it.span)).collect())
    }

    pub(super) fn family(&mut self, cursor: &Cursor) -> Result<Family> {
        let (mut family, view) =
            (Family { views: Vec::new(), mentions: BTreeMap::new() }, &cursor.view);
        let Some(word) = cursor.word() else { return Ok(family) };
        _ = family.add(view, word);
        family.views.push(Rc::clone(view));
        let is_local = |it: &Mention| {
            view.index.definition(it.span).is_some_and(|it| it.kind == Kind::Variable)
        };
        let Some((_, first)) = family.definitions().find(|(_, it)| !is_local(it)) else {
            return Ok(family);
        };
        let name = class_name(first.text()).to_owned();

        self.workspace.forget_projects();
        let (project, _) = self.workspace.project(&view.paths[cursor.file])?;
        let mut files = project.includes().files.clone();
        files.extend(self.workspace.documents.keys().cloned());
        let mut joined: HashSet<_> = view.paths.iter().cloned().collect();
        for file in files {
            let has_name = || match self.workspace.documents.get(&file) {
                Some(document) => document.text.contains(&name),
                None => searchable_text(&file).contains(&name),
            };
            if joined.contains(&file) || !has_name() {
                continue;
            }
            let (other, _) = self.workspace.view(&file)?;
            self.workspace.drop_unused_units();
            if family.join(&other) {
                joined.extend(other.paths.iter().cloned());
                family.views.push(other);
            }
        }
        family.settle();
        Ok(family)
    }
}

/// What `HasParent` calls the op of this def.
pub fn class_name(def: &str) -> &str {
    def.split_once('_').map_or(def, |(_, class)| class)
}
