//! Diagnostics, and their fixes as code actions.

use std::path::Path;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Diagnostic,
    DiagnosticRelatedInformation, DiagnosticSeverity, Range, TextEdit, WorkspaceEdit,
};
use opgen_codegen::__cli::{Entry, Scope, split_note};
use opgen_tablegen::{Severity, Span};

use super::view::View;
use super::{Failure, Result, Server};
use crate::edit::Edit;

impl Server {
    pub(super) fn diagnostics(&mut self, path: &Path) -> Result<Vec<Diagnostic>> {
        if path.starts_with(&self.workspace.prelude) {
            return Ok(Vec::new());
        }
        let (view, file) = match self.workspace.view(path) {
            Err(Failure::Refused(why)) => {
                let severity = Some(DiagnosticSeverity::Error);
                return Ok(vec![Diagnostic {
                    severity,
                    message: why.into(),
                    ..Diagnostic::default()
                }]);
            }
            outcome => outcome?,
        };
        let report = view.loaded.check_files(&self.levels, Scope::RootFile, &[file]);
        Ok(report.entries.iter().filter_map(|entry| self.diagnostic(&view, file, entry)).collect())
    }

    pub(super) fn code_actions(
        &mut self,
        params: CodeActionParams,
    ) -> Result<Vec<CodeActionResponse>> {
        let (view, file) = self.workspace.view(&self.workspace.path(&params.text_document.uri))?;
        let wanted = params.range.start.line..=params.range.end.line;
        let report = view.loaded.check_files(&self.levels, Scope::RootFile, &[file]);
        let actions = report.entries.iter().filter_map(|entry| {
            let edit = Edit::of(&entry.diagnostic, view.sources())?;
            let diagnostic = self.diagnostic(&view, file, entry)?;
            let Range { start, end } = diagnostic.range;
            let range = view.range(edit.file, edit.bytes.clone());
            let is_near = start.line <= *wanted.end() && *wanted.start() <= end.line
                || edit.file == file && wanted.contains(&range.start.line);
            let edits = vec![TextEdit { range, new_text: edit.new.clone() }];
            let changes = Some([(self.workspace.uri(&view, edit.file), edits)].into());
            is_near.then(|| {
                CodeActionResponse::CodeAction(CodeAction {
                    title: edit.title(),
                    kind: Some(CodeActionKind::QuickFix),
                    diagnostics: Some(vec![diagnostic]),
                    is_preferred: Some(edit.is_safe),
                    edit: Some(WorkspaceEdit { changes, ..WorkspaceEdit::default() }),
                    ..CodeAction::default()
                })
            })
        });
        Ok(actions.collect())
    }

    /// An entry as it is shown in `file`, unless it is no concern of that file's.
    fn diagnostic(&self, view: &View, file: usize, entry: &Entry) -> Option<Diagnostic> {
        let found = &entry.diagnostic;
        let related = |span, message: &str| DiagnosticRelatedInformation {
            location: self.workspace.location(view, span),
            message: message.to_owned(),
        };
        let (mut message, mut information) = (found.message.clone(), Vec::new());
        let is_here = |&span: &Span| view.sources().file_index(span) == file;
        let range = match found.span {
            None => Range::default(),
            Some(span) if is_here(&span) => view.place(span).1,
            Some(span) => {
                let at = view.sources().locate(span);
                message = format!("{}:{}: {message}", at.file.path().display(), at.line);
                information.push(related(span, &found.message));
                let note = found.notes.iter().filter_map(|note| note.span).find(is_here);
                let include = || include_towards(view, file, view.sources().file_index(span));
                let last = view.sources().byte_at(file, view.text(file).len());
                let precedes = entry.lint.is_none() && last.is_some_and(|last| span < last);
                let start = precedes.then(Range::default);
                note.map(|note| view.place(note).1).or_else(include).or(start)?
            }
        };
        for note in &found.notes {
            let (label, text) = split_note(&note.message);
            match note.span {
                Some(span) => information.push(related(span, text)),
                None => message += &format!("\n{label}: {text}"),
            }
        }
        Some(Diagnostic {
            range,
            severity: Some(match found.severity {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
                _ => DiagnosticSeverity::Information,
            }),
            code: entry.lint.map(|lint| lint.to_owned().into()),
            source: Some("opgen".to_owned()),
            message: message.into(),
            related_information: Some(information).filter(|it| !it.is_empty()),
            ..Diagnostic::default()
        })
    }
}

/// The `include` in `file` through which `target` was first read.
fn include_towards(view: &View, file: usize, mut target: usize) -> Option<Range> {
    loop {
        // A file is numbered when it is first read, so this comes to an end.
        let includes = view.sources().includes();
        let include = includes.iter().find(|it| it.target == target && it.file < target)?;
        if include.file == file {
            return Some(view.range(file, include.path.clone()));
        }
        target = include.file;
    }
}
