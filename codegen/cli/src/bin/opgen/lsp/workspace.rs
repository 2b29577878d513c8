//! The open documents, and the analysis of the root through which each is read.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;
use std::{fs, io, mem};

use gen_lsp_types::{Location, Uri};
use opgen_codegen::__cli::{Analysis, Input};
use opgen_tablegen::tooling::Session;
use opgen_tablegen::{SourceFile, Span};

use super::view::View;
use super::{Failure, Result, prelude};
use crate::project::{Project, ProjectArgs, Projects, better_place, identity, needs_context};
use crate::{print_diagnostics, uri};

/// The byte-order mark, which some clients leave in a buffer.
const MARK: char = '\u{feff}';

/// Texts that stand for files, by their identities.
pub type Buffers = Arc<HashMap<PathBuf, Arc<String>>>;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<String>,
    /// Whether the client has its current diagnostics.
    pub is_published: bool,
    /// Chosen when it is opened or anything is saved, so that a half-typed line cannot change it.
    root: Option<PathBuf>,
}

/// A root that some document is read through.
struct Unit {
    session: Session,
    view: Rc<View>,
    is_fresh: bool,
    stamps: Vec<Stamp>,
}

/// The time and the size of a file on disk.
type Stamp = Option<(SystemTime, u64)>;

fn stamps(view: &View) -> Vec<Stamp> {
    let stamp = |path| fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
    let files = view.paths.iter().zip(view.sources().files());
    files.filter(|(_, file)| !file.is_embedded()).map(|(path, _)| stamp(path)).collect()
}

pub struct Workspace {
    pub documents: BTreeMap<PathBuf, Document>,
    /// Further documents for the same files, as through links. They wait for their [turn](Self::turn_to).
    twins: Vec<(PathBuf, Document)>,
    pub prelude: PathBuf,
    arguments: ProjectArgs,
    folders: Vec<PathBuf>,
    /// Absent until it is needed, and again when files have changed on disk.
    projects: Option<Projects>,
    units: HashMap<PathBuf, Unit>,
    identities: HashMap<PathBuf, PathBuf>,
    has_edit: Arc<AtomicBool>,
}

impl Workspace {
    pub fn new(arguments: ProjectArgs, folders: Vec<PathBuf>, has_edit: Arc<AtomicBool>) -> Self {
        Self {
            documents: BTreeMap::new(),
            twins: Vec::new(),
            prelude: prelude::folder(),
            arguments,
            folders,
            projects: None,
            units: HashMap::new(),
            identities: HashMap::new(),
            has_edit,
        }
    }

    /// The identity of a document. One that has no file, such as `untitled:1`, gets a made-up one.
    pub fn path(&self, uri: &Uri) -> PathBuf {
        let open = self.documents.iter().find(|(_, document)| document.uri == *uri);
        let made_up = || uri.0.replace(['/', '\\', ':'], "-").into();
        let path = || identity(&uri::to_path(&uri.0).unwrap_or_else(made_up));
        open.map_or_else(path, |(path, _)| path.clone())
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        let path = self.path(&uri);
        let document = Document {
            uri: uri.clone(),
            version,
            text: Arc::new(text),
            is_published: false,
            root: None,
        };
        let twin = self.documents.insert(path.clone(), document);
        self.twins.extend(twin.filter(|it| it.uri != uri).map(|it| (path.clone(), it)));
        self.note_change(&path);
    }

    /// Makes this document the one that stands for its file.
    pub fn turn_to(&mut self, uri: &Uri) {
        if let Some((path, twin)) = self.twins.iter_mut().find(|(_, it)| it.uri == *uri)
            && let Some(document) = self.documents.get_mut(path)
        {
            mem::swap(document, twin);
            let path = path.clone();
            self.note_change(&path);
        }
    }

    pub fn close(&mut self, path: &Path) {
        self.documents.remove(path);
        let twin = self.twins.iter().position(|(own, _)| own == path);
        self.documents.extend(twin.map(|twin| self.twins.remove(twin)));
        self.note_change(path);
        self.drop_unused_units();
    }

    /// Forgets all that depends on the text of a file.
    pub fn note_change(&mut self, path: &Path) {
        for unit in self.units.values_mut() {
            // The file may be the include that could not be found.
            let has_errors = unit.view.loaded.errors().next().is_some();
            unit.is_fresh &= unit.view.file(path).is_none() && !has_errors;
        }
        for (own, document) in &mut self.documents {
            let unit = document.root.as_ref().and_then(|root| self.units.get(root));
            document.is_published &= own != path && unit.is_none_or(|unit| unit.is_fresh);
        }
    }

    /// Forgets all that was read from disk.
    pub fn note_save(&mut self) {
        self.forget_projects();
        self.identities.clear();
        self.units.values_mut().for_each(|unit| unit.is_fresh = false);
        for document in self.documents.values_mut() {
            (document.root, document.is_published) = (None, false);
        }
    }

    /// Looks for changes on disk, of which not every client tells.
    pub fn check_disk(&mut self) {
        if self.units.values().any(|unit| unit.is_fresh && unit.stamps != stamps(&unit.view)) {
            self.note_save();
        }
    }

    /// Forgets which files there are, and which include which.
    pub fn forget_projects(&mut self) {
        self.projects = None;
    }

    pub fn drop_unused_units(&mut self) {
        let is_used = |root: &PathBuf| {
            self.documents.iter().any(|(path, it)| it.root.as_ref().unwrap_or(path) == root)
        };
        self.units.retain(|root, _| is_used(root));
    }

    pub fn project(&mut self, file: &Path) -> Result<(Arc<Project>, Input)> {
        let projects = match &mut self.projects {
            Some(projects) => projects,
            absent => absent.insert(self.arguments.projects(self.folders.clone())?),
        };
        let project = projects.of(file)?;
        let input = projects.input(&project, file);
        Ok((project, input))
    }

    /// The analysis that has this file, and the file's position in it.
    pub fn view(&mut self, file: &Path) -> Result<(Rc<View>, usize)> {
        if let Some(root) = self.documents.get(file).and_then(|document| document.root.clone()) {
            let view = self.unit(&root)?;
            if let Some(position) = view.file(file) {
                return Ok((view, position));
            }
        }
        let (view, position) = self.choose_root(file)?;
        if let Some(document) = self.documents.get_mut(file) {
            document.root = view.paths.first().cloned();
        }
        Ok((view, position))
    }

    fn choose_root(&mut self, file: &Path) -> Result<(Rc<View>, usize)> {
        let alone = self.unit(file)?;
        if alone.paths.is_empty() {
            return Err(Failure::Refused(format!("could not read '{}'", file.display())));
        }
        let (project, _) = self.project(file)?;
        // The `include` may be in a buffer that has not been saved.
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let open =
            self.documents.iter().filter(|(path, it)| *path != file && it.text.contains(&*name));
        let open = open.filter(|_| !project.has_root(file) && needs_context(&alone.loaded));
        let mut roots = project.includers(file, &alone.loaded);
        roots.extend(open.map(|(path, document)| document.root.as_ref().unwrap_or(path).clone()));
        for root in roots {
            let through = self.unit(&root)?;
            if let Some(position) = better_place(file, &alone.loaded, &through.loaded) {
                return Ok((through, position));
            }
        }
        Ok((alone, 0))
    }

    /// The analysis of this root.
    pub fn unit(&mut self, root: &Path) -> Result<Rc<View>> {
        let (mut session, last) = match self.units.get(root) {
            Some(unit) if unit.is_fresh => return Ok(Rc::clone(&unit.view)),
            _ => match self.units.remove(root) {
                Some(Unit { session, view, .. }) => (session, Some(view)),
                None => (self.session(), None),
            },
        };
        let view = self.analyse(root, &mut session, self.buffers()).map(Rc::new);
        if let Some(kept) = view.as_ref().ok().cloned().or(last) {
            let unit = Unit { session, stamps: stamps(&kept), view: kept, is_fresh: view.is_ok() };
            self.units.insert(root.to_owned(), unit);
        }
        view
    }

    pub fn session(&self) -> Session {
        Session::new(Arc::clone(&self.has_edit))
    }

    pub fn buffers(&self) -> Buffers {
        Arc::new(self.documents.iter().map(|(path, it)| (path.clone(), it.text.clone())).collect())
    }

    pub fn analyse(
        &mut self,
        root: &Path,
        session: &mut Session,
        buffers: Buffers,
    ) -> Result<View> {
        let mut loader = self.project(root)?.1.loader();
        loader.overlay(move |path| {
            if let Some(text) = buffers.get(&identity(path)) {
                return Some(Ok(text.as_bytes().to_vec()));
            }
            // Reading a pipe or a device could take for ever, or take the client's messages.
            let is_special = fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir());
            is_special.then(|| Err(io::Error::other("it is no regular file")))
        });
        // Its includes lie beside the path that the client has, which may be a link.
        let written = self.documents.get(root).and_then(|it| uri::to_path(&it.uri.0));
        let recovered = session.load(&loader, written.as_deref().unwrap_or(root));
        if self.has_edit.load(Ordering::Relaxed) {
            return Err(Failure::Outdated);
        }
        let path_of = |file: &SourceFile| match file.path() {
            path if file.is_embedded() => self.prelude.join(path),
            path => {
                self.identities.entry(path.to_owned()).or_insert_with(|| identity(path)).clone()
            }
        };
        let paths: Vec<_> = recovered.loaded.sources.files().iter().map(path_of).collect();
        let has_mark = |path| self.documents.get(path).is_some_and(|it| it.text.starts_with(MARK));
        let marked = paths.iter().map(has_mark).collect();
        Ok(View::new(Analysis::new(recovered), paths, marked))
    }

    /// The URI of a file of an analysis, spelt as the client does if it has the file open.
    pub fn uri(&self, view: &View, file: usize) -> Uri {
        let (path, source) = (&view.paths[file], &view.sources().files()[file]);
        if source.is_embedded()
            && let Err(error) = prelude::provide(path, source.text())
        {
            print_diagnostics(&format!("warning: {error}\n"));
        }
        self.documents.get(path).map_or_else(|| uri::from_path(path).into(), |it| it.uri.clone())
    }

    pub fn location(&self, view: &View, span: Span) -> Location {
        let (file, range) = view.place(span);
        Location { uri: self.uri(view, file), range }
    }
}
