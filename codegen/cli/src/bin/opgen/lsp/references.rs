//! References and rename, which look through every file of the project.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use gen_lsp_types::{
    Location, PrepareRenameParams, Range, ReferenceParams, RenameParams, TextEdit, WorkspaceEdit,
};
use opgen_codegen::__cli::{Entry, Levels, Options, Scope};
use opgen_tablegen::tooling::Kind;
use opgen_tablegen::{Severity, Span};

use super::navigate::Cursor;
use super::view::View;
use super::{Failure, Result, Server};
use crate::project::{Project, searchable_text};

/// Everywhere that one name is written.
struct Family {
    /// The analyses that have any of it.
    views: Vec<Rc<View>>,
    /// By file and offset.
    mentions: BTreeMap<(PathBuf, usize), Mention>,
}

struct Mention {
    view: Rc<View>,
    span: Span,
    is_definition: bool,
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
    fn join(&mut self, view: &Rc<View>) -> bool {
        let words = self.mentions.keys().map(|(path, at)| view.word_at(view.file(path)?, *at));
        let (words, mut done) = (words.flatten().collect::<Vec<_>>(), HashSet::new());
        for &word in &words {
            if done.insert(word) {
                done.extend(self.add(view, word));
            }
        }
        !words.is_empty()
    }

    /// Joins its views until that brings nothing new, since a use that two share can mean another definition in each.
    fn settle(&mut self) {
        let mut known = 0;
        while known < self.mentions.len() && self.views.len() > 1 {
            known = self.mentions.len();
            self.views.clone().iter().for_each(|view| _ = self.join(view));
        }
    }

    fn definitions(&self) -> impl Iterator<Item = (&(PathBuf, usize), &Mention)> {
        self.mentions.iter().filter(|(_, mention)| mention.is_definition)
    }
}

impl Mention {
    fn text(&self) -> &str {
        self.view.index.text(self.span)
    }

    /// Such as `a.td:3`.
    fn place(&self) -> String {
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

    fn family(&mut self, cursor: &Cursor) -> Result<Family> {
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
        for file in files {
            let has_name = || match self.workspace.documents.get(&file) {
                Some(document) => document.text.contains(&name),
                None => searchable_text(&file).contains(&name),
            };
            if family.views.iter().any(|view| view.file(&file).is_some()) || !has_name() {
                continue;
            }
            let (other, _) = self.workspace.view(&file)?;
            self.workspace.drop_unused_units();
            if family.join(&other) {
                family.views.push(other);
            }
        }
        family.settle();
        Ok(family)
    }

    /// Adds each root that reads a file with a mention, since an edit there bears on it.
    fn add_readers(&mut self, family: &mut Family, project: &Project) -> Result<()> {
        loop {
            let files = family.mentions.keys().map(|(path, _)| path);
            let files: BTreeSet<_> = files.filter(|it| it.starts_with(&project.folder)).collect();
            let tops = |file: &PathBuf| project.includes().tops(file, |it| project.has_root(it));
            let mut roots: BTreeSet<_> = files.into_iter().flat_map(tops).collect();
            family.views.iter().for_each(|view| _ = roots.remove(&view.paths[0]));
            if roots.is_empty() {
                return Ok(());
            }
            for root in roots {
                let view = self.workspace.unit(&root)?;
                if view.paths.first() != Some(&root) {
                    return Err(Failure::Refused(format!("could not read '{}'", root.display())));
                }
                self.workspace.drop_unused_units();
                family.views.push(view);
            }
            family.settle();
        }
    }

    pub(super) fn prepare_rename(&mut self, params: PrepareRenameParams) -> Result<Option<Range>> {
        let cursor = self.cursor(&params.text_document_position_params)?;
        let word = cursor.word().filter(|&word| !cursor.view.definitions(word).is_empty());
        Ok(word.map(|word| cursor.view.place(word).1))
    }

    pub(super) fn rename(&mut self, params: RenameParams) -> Result<WorkspaceEdit> {
        let refuse = |why: String| Err(Failure::Refused(why));
        let cursor = self.cursor(&params.text_document_position_params)?;
        let new = params.new_name.trim_start_matches('$');
        let is_word = new.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word || !new.starts_with(|c: char| !c.is_ascii_digit()) {
            return refuse(format!("`{new}` is no name"));
        }
        let mut family = self.family(&cursor)?;
        let (project, _) = self.workspace.project(&cursor.view.paths[cursor.file])?;
        self.add_readers(&mut family, &project)?;
        let Some((_, definition)) = family.definitions().next() else {
            return refuse("there is nothing here to rename".to_owned());
        };
        let old = definition.text();
        for view in &family.views {
            if let Some(span) = view.unresolved(old) {
                let place = Mention { view: Rc::clone(view), span, is_definition: false }.place();
                return refuse(format!(
                    "an error hides what `{old}` means at {place}; mend that first"
                ));
            }
        }

        let mut changes = HashMap::<_, Vec<TextEdit>>::new();
        let mut texts = BTreeMap::<PathBuf, String>::new();
        for ((path, offset), mention) in family.mentions.iter().rev() {
            let is_own =
                path.starts_with(&project.folder) || self.workspace.documents.contains_key(path);
            if !is_own || path.starts_with(&self.workspace.prelude) {
                return refuse(format!(
                    "`{old}` is also at {}, outside the project",
                    mention.place()
                ));
            }
            let new = match mention.text() {
                _ if mention.view.is_class_name(mention.span) => class_name(new),
                text if text == old => new,
                text => {
                    return refuse(format!(
                        "`{text}` at {} is a name that is put together",
                        mention.place()
                    ));
                }
            };
            let (file, range) = mention.view.place(mention.span);
            let text =
                texts.entry(path.clone()).or_insert_with(|| mention.view.text(file).to_owned());
            text.replace_range(*offset..offset + mention.text().len(), new);
            let edits = changes.entry(self.workspace.uri(&mention.view, file)).or_default();
            edits.push(TextEdit { range, new_text: new.to_owned() });
        }
        changes.values_mut().for_each(|edits| edits.reverse());
        self.try_out(&family.views, texts)?;
        Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
    }

    /// Fails if these texts have more errors or need more hooks than the present ones, or bind any name otherwise.
    fn try_out(&mut self, views: &[Rc<View>], texts: BTreeMap<PathBuf, String>) -> Result<()> {
        let renamed = texts.into_iter().map(|(path, text)| (path, Arc::new(text)));
        let buffers: Vec<_> = renamed.chain(self.workspace.buffers()).collect();
        let errors = |view: &View| {
            let entries =
                view.loaded.check(&Levels::default(), Scope::AllFiles).entries.into_iter();
            entries.filter(|it| it.diagnostic.severity == Severity::Error).collect::<Vec<_>>()
        };
        let hooks = |view: &View| {
            let (modules, _) =
                view.loaded.generate_all(None, &Levels::default(), &Options::default());
            modules.iter().map(|module| module.lowered.hooks.len()).sum::<usize>()
        };
        for before in views {
            let session = &mut self.workspace.session();
            let after = self.workspace.analyse(&before.paths[0], session, buffers.clone())?;
            let line = |view: &View, it: &Entry| {
                it.diagnostic.span.map(|span| view.sources().locate(span).line)
            };
            let known: Vec<_> =
                errors(before).iter().map(|it| (it.lint, line(before, it))).collect();
            if let Some(error) =
                errors(&after).iter().find(|it| !known.contains(&(it.lint, line(&after, it))))
            {
                return Err(Failure::Refused(format!(
                    "the new name gives {}",
                    error.short(after.sources())
                )));
            }
            if hooks(&after) > hooks(before) {
                return Err(Failure::Refused(
                    "C++ still has the old name, and would no longer be understood".to_owned(),
                ));
            }
            if before.bindings() != after.bindings() {
                return Err(Failure::Refused(
                    "the new name would hide another, or be hidden by it".to_owned(),
                ));
            }
        }
        Ok(())
    }
}

/// What `HasParent` calls the op of this def.
fn class_name(def: &str) -> &str {
    def.split_once('_').map_or(def, |(_, class)| class)
}
