//! Rename, which is tried out before it is offered.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::{fs, io};

use gen_lsp_types::{PrepareRenameParams, Range, RenameParams, TextEdit, WorkspaceEdit};
use opgen_codegen::__cli::{Entry, Levels, Options, Scope};

use super::references::{Family, Mention, class_name};
use super::view::View;
use super::workspace::Buffers;
use super::{Failure, Result, Server};
use crate::project::Project;
use crate::project::searchable_text;

impl Server {
    /// Joins each root that reads a file with a mention, and gives those that bring nothing new. They are too many to
    /// keep loaded, but an edit bears on them too.
    fn other_readers(
        &mut self,
        family: &mut Family,
        project: &Project,
    ) -> Result<BTreeSet<PathBuf>> {
        loop {
            let known = family.mentions.len();
            let files = family.mentions.keys().map(|(path, _)| path);
            let files: BTreeSet<_> = files.filter(|it| it.starts_with(&project.folder)).collect();
            let tops = |file: &PathBuf| project.includes().tops(file, |it| project.has_root(it));
            let mut roots: BTreeSet<_> = files.into_iter().flat_map(tops).collect();
            family.views.iter().for_each(|view| _ = roots.remove(&view.paths[0]));
            for root in &roots {
                let (view, before) = (self.reader(root)?, family.mentions.len());
                if family.join(&view) && family.mentions.len() > before {
                    family.views.push(view);
                }
            }
            if family.mentions.len() == known {
                return Ok(roots);
            }
            family.settle();
        }
    }

    fn reader(&mut self, root: &Path) -> Result<Rc<View>> {
        let view = self.workspace.unit(root)?;
        self.workspace.drop_unused_units();
        match view.paths.first().is_some_and(|first| first == root) {
            true => Ok(view),
            false => Err(Failure::Refused(format!("could not read '{}'", root.display()))),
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
        let readers = self.other_readers(&mut family, &project)?;
        let Some((_, definition)) = family.definitions().next() else {
            return refuse("there is nothing here to rename".to_owned());
        };
        let old = definition.text();
        // Without its zeros, UTF-16 can be searched too.
        let is_garbled = |file: &&PathBuf| {
            fs::read_to_string(file).is_err_and(|it| it.kind() == io::ErrorKind::InvalidData) && {
                let text = searchable_text(file).replace('\0', "");
                text.contains("include") && text.contains(old)
            }
        };
        let mut closed = project
            .includes()
            .files
            .iter()
            .filter(|it| !self.workspace.documents.contains_key(*it));
        if let Some(file) = closed.find(is_garbled) {
            return refuse(format!("'{}' is not UTF-8, and may use `{old}`", file.display()));
        }
        // A name that is typed over an op's class keeps the prefix of the op's def.
        let is_on_class = cursor.word().is_some_and(|word| cursor.view.is_class_name(word));
        let prefix = if is_on_class { &old[..old.len() - class_name(old).len()] } else { "" };
        let new = &format!("{prefix}{}", new.strip_prefix(prefix).unwrap_or(new));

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
                text if text == old => new.as_str(),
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
        let renamed = texts.into_iter().map(|(path, text)| (path, Arc::new(text)));
        let mut buffers = self.workspace.buffers();
        Arc::make_mut(&mut buffers).extend(renamed);
        for view in &family.views {
            self.try_out(view, old, &buffers)?;
        }
        for root in &readers {
            let view = self.reader(root)?;
            self.try_out(&view, old, &buffers)?;
        }
        Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
    }

    /// Fails if these buffers have more findings or need more hooks than the present ones, or mean anything else.
    fn try_out(&mut self, before: &Rc<View>, old: &str, buffers: &Buffers) -> Result<()> {
        if let Some(span) = before.unresolved(old) {
            let place = Mention { view: Rc::clone(before), span, is_definition: false }.place();
            return Err(Failure::Refused(format!(
                "an error hides what `{old}` means at {place}; mend that first"
            )));
        }
        let levels = self.levels.clone();
        let findings = |view: &View| view.loaded.check(&levels, Scope::AllFiles).entries;
        let hooks = |view: &View| {
            let (modules, _) =
                view.loaded.generate_all(None, &Levels::default(), &Options::default());
            modules.iter().map(|module| module.lowered.hooks.len()).sum::<usize>()
        };
        let session = &mut self.workspace.session();
        let after = self.workspace.analyse(&before.paths[0], session, buffers.clone())?;
        let line = |view: &View, it: &Entry| {
            it.diagnostic.span.map(|span| view.sources().locate(span).line)
        };
        // Most files have no findings and need no hooks, and then the present ones need no look.
        let known = LazyCell::new(|| {
            findings(before).iter().map(|it| (it.lint, line(before, it))).collect::<Vec<_>>()
        });
        if let Some(finding) =
            findings(&after).iter().find(|it| !known.contains(&(it.lint, line(&after, it))))
        {
            return Err(Failure::Refused(format!(
                "the new name gives {}",
                finding.short(after.sources())
            )));
        }
        if let needed @ 1.. = hooks(&after)
            && needed > hooks(before)
        {
            return Err(Failure::Refused(
                "C++ still has the old name, and would no longer be understood".to_owned(),
            ));
        }
        if before.bindings() != after.bindings() || before.rule_bindings() != after.rule_bindings()
        {
            return Err(Failure::Refused(
                "the new name would hide another, or be hidden by it".to_owned(),
            ));
        }
        if let Some((old, new)) =
            before.op_names().into_iter().zip(after.op_names()).find(|(old, new)| old != new)
        {
            return Err(Failure::Refused(format!(
                "the op `{old}` would become `{new}` in IR text"
            )));
        }
        if before.numbers() != after.numbers() {
            return Err(Failure::Refused("a def would get other fields or values".to_owned()));
        }
        Ok(())
    }
}
