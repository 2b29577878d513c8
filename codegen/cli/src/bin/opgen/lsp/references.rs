//! References and rename, which look through every file of the project.

use std::collections::{BTreeMap, HashMap};
use std::fs;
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
    fn add(&mut self, view: &Rc<View>, word: Span) {
        let (definitions, uses) = view.family(word);
        for (spans, is_definition) in [(definitions, true), (uses, false)] {
            for span in spans {
                let path = view.paths[view.sources().file_index(span)].clone();
                let mention = Mention { view: Rc::clone(view), span, is_definition };
                self.mentions
                    .entry((path, view.sources().locate(span).range.start))
                    .or_insert(mention);
            }
        }
        if !self.views.last().is_some_and(|last| Rc::ptr_eq(last, view)) {
            self.views.push(Rc::clone(view));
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
        family.add(view, word);
        let is_local = |it: &Mention| {
            view.index.definition(it.span).is_some_and(|it| it.kind == Kind::Variable)
        };
        let Some((_, first)) = family.definitions().find(|(_, it)| !is_local(it)) else {
            return Ok(family);
        };
        let name = class_name(first.text()).to_owned();

        let (project, _) = self.workspace.project(&view.paths[cursor.file])?;
        let mut files = project.includes().files.clone();
        files.extend(self.workspace.documents.keys().cloned());
        for file in files {
            let has_name = || match self.workspace.documents.get(&file) {
                Some(document) => document.text.contains(&name),
                None => {
                    file.is_file() && fs::read_to_string(&file).is_ok_and(|it| it.contains(&name))
                }
            };
            if family.views.iter().any(|view| view.file(&file).is_some()) || !has_name() {
                continue;
            }
            let (other, _) = self.workspace.view(&file)?;
            self.workspace.drop_unused_units();
            let words = family
                .definitions()
                .map(|((path, offset), _)| other.word_at(other.file(path)?, *offset));
            for word in words.flatten().collect::<Vec<_>>() {
                family.add(&other, word);
            }
        }
        Ok(family)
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
        let family = self.family(&cursor)?;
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

        let (project, _) = self.workspace.project(&cursor.view.paths[cursor.file])?;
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
