//! How the files of a project are read: with which flags, and through which root.

mod build_script;
mod compile_commands;
mod files;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use clap::Args;
use opgen_codegen::__cli::{Input, Loaded};

use self::files::leads_to;
pub use self::files::{Includes, identity, is_td, searchable_text, shown, td_files};
use crate::input::InputArgs;

#[derive(Args, Clone, Debug)]
pub struct ProjectArgs {
    #[command(flatten)]
    input: InputArgs,
    /// Take each file's include directories from this tablegen_compile_commands.yml
    #[arg(long, value_name = "FILE")]
    compile_commands: Option<PathBuf>,
}

/// A file that the build hands to TableGen.
#[derive(Clone, Debug)]
pub struct Root {
    pub path: PathBuf,
    input: Input,
}

#[derive(Debug, Default)]
pub struct Project {
    pub folder: PathBuf,
    /// Whether what lies in the folders below belongs to it. Else it is just a file's neighbours.
    is_tree: bool,
    pub roots: Vec<Root>,
    includes: OnceLock<Includes>,
}

/// A file as part of the one that includes it.
pub struct Fragment {
    pub root: PathBuf,
    pub loaded: Loaded,
    /// Of the file among the sources.
    pub position: usize,
}

/// Finds the project of each file, once.
#[derive(Debug)]
pub struct Projects {
    flags: Input,
    /// The one that `--compile-commands` describes.
    given: Option<Arc<Project>>,
    /// An editor's workspace folders, which count as repositories do.
    workspaces: Vec<PathBuf>,
    by_folder: Mutex<HashMap<PathBuf, Arc<Project>>>,
}

impl ProjectArgs {
    pub fn projects(&self, workspaces: Vec<PathBuf>) -> io::Result<Projects> {
        let given = self.compile_commands.as_deref().map(Project::described_by).transpose()?;
        let flags = self.input.clone().into();
        Ok(Projects { flags, given: given.map(Arc::new), workspaces, by_folder: Mutex::default() })
    }
}

impl Projects {
    /// The project of a file, which is given by its [`identity`].
    pub fn of(&self, file: &Path) -> io::Result<Arc<Project>> {
        match &self.given {
            Some(given) if file.starts_with(&given.folder) => Ok(Arc::clone(given)),
            _ => self.around(file.parent().unwrap_or(file)),
        }
    }

    /// The nearest folder with a build that names roots, or else the nearest repository.
    fn around(&self, folder: &Path) -> io::Result<Arc<Project>> {
        let known = || self.by_folder.lock().expect("no thread has panicked");
        if let Some(project) = known().get(folder) {
            return Ok(Arc::clone(project));
        }
        let mut roots = build_script::roots(folder);
        if roots.is_empty() && self.given.is_none() {
            roots = compile_commands::roots_under(folder)?;
        }
        let is_tree = !roots.is_empty()
            || folder.join(".git").exists()
            || self.workspaces.iter().any(|workspace| workspace == folder);
        let outer = folder.parent().filter(|_| roots.is_empty());
        let project = match outer.map(|outer| self.around(outer)).transpose()? {
            Some(outer) if outer.is_tree && !is_tree => outer,
            // A submodule is built by the project around it. Any other repository is its own.
            Some(outer) if outer.roots.iter().any(|root| root.path.starts_with(folder)) => outer,
            _ => Arc::new(Project {
                folder: folder.to_owned(),
                is_tree,
                roots,
                ..Project::default()
            }),
        };
        Ok(Arc::clone(known().entry(folder.to_owned()).or_insert(project)))
    }

    /// The flags of the command line, then those of the file's build or else of the nearest root's.
    pub fn input(&self, project: &Project, file: &Path) -> Input {
        let nearest = project.roots.iter().rev().max_by_key(|root| closeness(&root.path, file));
        nearest.map_or_else(|| self.flags.clone(), |root| self.input_of(root))
    }

    /// Those of each further build of `file`, as with other macros.
    pub fn other_inputs(&self, project: &Project, file: &Path) -> impl Iterator<Item = Input> {
        let builds = project.roots.iter().filter(move |root| root.path == file);
        builds.skip(1).map(|root| self.input_of(root))
    }

    fn input_of(&self, Root { input: own, .. }: &Root) -> Input {
        let mut input = self.flags.clone();
        input.working_dir = shown(&own.working_dir);
        input.include_dirs.extend(own.include_dirs.iter().map(|dir| shown(dir)));
        input.defines.extend_from_slice(&own.defines);
        input
    }
}

impl Project {
    /// The project of a `tablegen_compile_commands.yml`: the folder that has all its files.
    pub fn described_by(path: &Path) -> io::Result<Self> {
        let roots = compile_commands::read(path)?;
        let mut folders = roots.first().into_iter().flat_map(|root| root.path.ancestors().skip(1));
        let folder = folders.find(|folder| roots.iter().all(|root| root.path.starts_with(folder)));
        let folder = folder.map_or_else(|| identity(path), Path::to_owned);
        // The files of a large build can have no more in common than the root of the file system.
        let is_tree = folder.parent().is_some();
        Ok(Self { folder, is_tree, roots, ..Self::default() })
    }

    pub fn has_root(&self, file: &Path) -> bool {
        self.roots.iter().any(|root| root.path == file)
    }

    /// Its `.td` files as they are on disk, and what they include.
    pub fn includes(&self) -> &Includes {
        self.includes.get_or_init(|| {
            let found = td_files(&self.folder, self.is_tree).filter_map(Result::ok);
            Includes::scan(found.chain(self.roots.iter().map(|root| root.path.clone())))
        })
    }

    /// The files through which `file` may be read, from the likeliest. There are none if `alone`,
    /// the file read by itself, shows that it needs none.
    pub fn includers(&self, file: &Path, alone: &Loaded) -> Vec<PathBuf> {
        /// Each costs a load, and is right unless another file has the same name.
        const TRIES: usize = 3;
        if self.has_root(file) || !needs_context(alone) {
            return Vec::new();
        }
        let mut tops = self.includes().tops(file, |path| self.has_root(path));
        tops.sort_by_key(|top| std::cmp::Reverse((self.has_root(top), closeness(top, file))));
        tops.truncate(TRIES);
        tops
    }

    /// Reads `file` through a root with `load`, if that is better than `alone`, the file read by itself.
    pub fn fragment(
        &self,
        file: &Path,
        alone: &Loaded,
        load: impl Fn(&Path) -> Loaded,
    ) -> Option<Fragment> {
        self.includers(file, alone).into_iter().find_map(|root| {
            let loaded = load(&root);
            better_place(file, alone, &loaded).map(|position| Fragment { root, loaded, position })
        })
    }
}

/// Whether a file that was read by itself may be meant to be included.
pub fn needs_context(alone: &Loaded) -> bool {
    alone.errors().next().is_some() || alone.sources.includes().is_empty()
}

/// The position of `file` among the sources of `through`, if that reads it better than `alone`.
pub fn better_place(file: &Path, alone: &Loaded, through: &Loaded) -> Option<usize> {
    let files = through.sources.files();
    let position = files.iter().position(|own| !own.is_embedded() && leads_to(own.path(), file))?;
    if is_skipped(through, position) && !is_skipped(alone, 0) {
        return None;
    }
    let is_inside = |span| through.sources.file_index(span) == position;
    // What is wrong further on in the root has no bearing on the file.
    let last = through.sources.byte_at(position, files[position].text().trim_end().len());
    let follows = |span| !is_inside(span) && last.is_some_and(|last| span > last);
    let errors = || through.errors().filter(|error| !error.span.is_some_and(follows));
    let is_better = alone.sources.includes().is_empty()
        || errors().count() < alone.errors().count()
            && errors().all(|error| error.span.is_some_and(is_inside));
    is_better.then_some(position)
}

/// Whether no token of the file at `position` was read, as when another file has the same guard.
pub fn is_skipped(loaded: &Loaded, position: usize) -> bool {
    loaded.sources.byte_at(position, usize::MAX - 1).is_none()
}

/// The number of leading components that two paths share.
fn closeness(a: &Path, b: &Path) -> usize {
    a.components().zip(b.components()).take_while(|(a, b)| a == b).count()
}
