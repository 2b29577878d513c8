//! The requests that one analysis answers: definition, hover, outline, links and completion.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, Contents, DefinitionParams, DocumentLink,
    DocumentLinkParams, DocumentSymbol, DocumentSymbolParams, Hover, HoverParams, Location,
    MarkupContent, MarkupKind, Range, SymbolKind, TextDocumentPositionParams,
};
use opgen_codegen::__cli::CompletionKind;
use opgen_tablegen::Span;
use opgen_tablegen::tooling::{Definition, Kind};

use super::view::View;
use super::{Result, Server};
use crate::doc::nest;
use crate::project::is_td;

/// A place in a file of an analysis.
pub(super) struct Cursor {
    pub view: Rc<View>,
    pub file: usize,
    pub offset: usize,
}

impl Cursor {
    pub fn word(&self) -> Option<Span> {
        self.view.word_at(self.file, self.offset)
    }
}

impl Server {
    pub(super) fn cursor(&mut self, at: &TextDocumentPositionParams) -> Result<Cursor> {
        let (view, file) = self.workspace.view(&self.workspace.path(&at.text_document.uri))?;
        Ok(Cursor { offset: view.offset(file, at.position), view, file })
    }

    pub(super) fn definition(&mut self, params: DefinitionParams) -> Result<Vec<Location>> {
        let cursor @ Cursor { view, file, offset } =
            &self.cursor(&params.text_document_position_params)?;
        let mut includes = view.sources().includes().iter();
        if let Some(include) = includes.find(|it| it.file == *file && it.path.contains(offset)) {
            let uri = self.workspace.uri(view, include.target);
            return Ok(vec![Location { uri, range: Range::default() }]);
        }
        let definitions = cursor.word().into_iter().flat_map(|word| view.definitions(word));
        Ok(definitions.map(|span| self.workspace.location(view, span)).collect())
    }

    pub(super) fn hover(&mut self, params: HoverParams) -> Result<Option<Hover>> {
        let cursor = self.cursor(&params.text_document_position_params)?;
        Ok(cursor.word().and_then(|word| {
            let text =
                MarkupContent { kind: MarkupKind::Markdown, value: cursor.view.hover(word, nest)? };
            Some(Hover {
                contents: Contents::MarkupContent(text),
                range: Some(cursor.view.place(word).1),
            })
        }))
    }

    pub(super) fn links(&mut self, params: DocumentLinkParams) -> Result<Vec<DocumentLink>> {
        let (view, file) = self.workspace.view(&self.workspace.path(&params.text_document.uri))?;
        let includes = view.sources().includes().iter().filter(|include| include.file == file);
        let links = includes.map(|include| DocumentLink {
            range: view.range(file, include.path.clone()),
            target: Some(self.workspace.uri(&view, include.target)),
            ..DocumentLink::default()
        });
        Ok(links.collect())
    }

    pub(super) fn outline(&mut self, params: DocumentSymbolParams) -> Result<Vec<DocumentSymbol>> {
        let (view, file) = self.workspace.view(&self.workspace.path(&params.text_document.uri))?;
        let own = view.index.definitions.iter().filter(|it| {
            !matches!(it.kind, Kind::Parameter | Kind::Variable)
                && view.sources().file_index(it.name) == file
        });
        Ok(symbols(&view, &own.collect::<Vec<_>>(), 0))
    }

    pub(super) fn completion(&mut self, params: CompletionParams) -> Result<Vec<CompletionItem>> {
        let Cursor { view, file, offset } = self.cursor(&params.text_document_position_params)?;
        let line = view.text(file)[..offset].rsplit('\n').next().unwrap_or_default();
        let quoted = line.trim_start().strip_prefix("include").map(str::trim_start);
        if let Some(typed) =
            quoted.and_then(|it| it.strip_prefix('"')).filter(|it| !it.contains('"'))
        {
            return self.include_paths(&view.paths[file], typed);
        }
        let items = view.completions(file, offset).into_iter().map(|found| CompletionItem {
            label: found.name.to_owned(),
            kind: Some(match found.kind {
                CompletionKind::Defined(kind) => kinds(kind).1,
                CompletionKind::Member => CompletionItemKind::Property,
            }),
            detail: found.detail.map(str::to_owned),
            ..CompletionItem::default()
        });
        Ok(items.collect())
    }

    /// The files and folders that may follow the last `/` of an include path.
    fn include_paths(&mut self, includer: &Path, typed: &str) -> Result<Vec<CompletionItem>> {
        let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
        let embedded = opgen_opdefs::files().filter_map(|(path, _)| path.strip_prefix(folder));
        let embedded =
            embedded.map(|rest| rest.split_once('/').map_or((rest, false), |(dir, _)| (dir, true)));
        let mut names: BTreeMap<_, _> =
            embedded.map(|(name, is_dir)| (name.to_owned(), is_dir)).collect();
        let (_, input) = self.workspace.project(includer)?;
        let dirs = input.include_dirs.iter().map(|dir| &**dir).chain(includer.parent());
        for entry in dirs
            .flat_map(|dir| Path::new(".").join(dir).join(folder).read_dir())
            .flatten()
            .flatten()
        {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            if !name.starts_with('.') && (is_td(&path) || path.is_dir()) {
                names.insert(name, path.is_dir());
            }
        }
        let items = names.into_iter().map(|(label, is_dir)| {
            let kind = if is_dir { CompletionItemKind::Folder } else { CompletionItemKind::File };
            CompletionItem { label, kind: Some(kind), ..CompletionItem::default() }
        });
        Ok(items.collect())
    }
}

/// The tree of some definitions, each of which is followed by those inside it.
fn symbols(view: &View, mut definitions: &[&Definition], depth: usize) -> Vec<DocumentSymbol> {
    /// Clients read JSON by recursion.
    const MAX_DEPTH: usize = 16;
    let mut found = Vec::new();
    while let [first, rest @ ..] = definitions {
        let is_inside = |it: &&&Definition| depth < MAX_DEPTH && first.extent.contains(it.name);
        let inside;
        (inside, definitions) = rest.split_at(rest.iter().take_while(is_inside).count());
        let (mut range, name) = (view.place(first.extent).1, view.place(first.name).1);
        // A statement that ends in another file has no extent in this one.
        if range.start == range.end {
            range = name;
        }
        #[expect(deprecated, reason = "the struct has no default")]
        found.push(DocumentSymbol {
            name: view.index.text(first.name).to_owned(),
            detail: view.detail(first).map(str::to_owned),
            kind: kinds(first.kind).0,
            tags: None,
            deprecated: None,
            range,
            selection_range: name,
            children: Some(symbols(view, inside, depth + 1)).filter(|it| !it.is_empty()),
        });
    }
    found
}

fn kinds(kind: Kind) -> (SymbolKind, CompletionItemKind) {
    match kind {
        Kind::Class | Kind::Multiclass => (SymbolKind::Class, CompletionItemKind::Class),
        Kind::Def | Kind::Defm => (SymbolKind::Struct, CompletionItemKind::Struct),
        Kind::Type => (SymbolKind::TypeParameter, CompletionItemKind::TypeParameter),
        Kind::Global => (SymbolKind::Constant, CompletionItemKind::Constant),
        Kind::Parameter | Kind::Variable => (SymbolKind::Variable, CompletionItemKind::Variable),
        Kind::Field => (SymbolKind::Field, CompletionItemKind::Field),
    }
}
