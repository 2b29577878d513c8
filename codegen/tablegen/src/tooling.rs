//! What `opgen verify` and the language server need beyond records.
//!
//! `opgen-codegen` uses it, and pins this package's version. It may change in any release.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{fmt, io};

pub use crate::diagnostic::Fix;
use crate::eval::Progress;
pub use crate::index::{Definition, Index, Kind, Reference};
use crate::preprocess::Root;
pub use crate::source::Include;
use crate::{Loaded, Loader, Span};

/// The result of a load that goes on after errors.
#[derive(Debug)]
pub struct Recovered {
    /// Its records are there even after errors.
    pub loaded: Loaded,
    /// The statements that have an error, or that use what such a statement defines, in order.
    /// Their records may lack anything.
    pub doubtful: Vec<Span>,
    /// Empty unless a [`Session`] made the load.
    pub index: Index,
}

impl Loader {
    /// Asks `read` for each file first, so that an editor's buffer can stand for it.
    #[doc(hidden)]
    pub fn overlay(
        &mut self,
        read: impl Fn(&Path) -> Option<io::Result<Vec<u8>>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.search.overlay = Some(Box::new(read));
        self
    }

    /// Looks for includes as a program that runs in `dir` would.
    #[doc(hidden)]
    pub fn working_dir(&mut self, dir: PathBuf) -> &mut Self {
        self.search.working_dir = dir;
        self
    }

    /// As [`load_file`](Self::load_file), but it goes on after errors.
    #[doc(hidden)]
    pub fn recover_file(&self, path: &Path) -> Recovered {
        self.load(Root::File(path), Mode::Recover)
    }
}

/// How a load treats errors, and what it keeps.
pub(crate) enum Mode<'a> {
    StopAtError,
    Recover,
    Edit(&'a mut Session),
}

/// The loads of one root while it is edited.
///
/// They go on after errors and make an [`Index`]. Each starts from the state that the last one had
/// before the statement that was edited, unless some earlier text has changed since.
pub struct Session {
    pub(crate) text: Arc<String>,
    pub(crate) progress: Progress,
}

impl Session {
    /// While `cancelled` is set, a load ends early, with an error.
    pub fn new(cancelled: Arc<AtomicBool>) -> Self {
        Self { text: Arc::default(), progress: Progress::new(cancelled) }
    }

    /// Evaluates the file at `path`.
    pub fn load(&mut self, loader: &Loader, path: &Path) -> Recovered {
        loader.load(Root::File(path), Mode::Edit(self))
    }

    /// Takes note of the text that is about to be evaluated.
    pub(crate) fn advance_to(&mut self, text: &Arc<String>) -> &mut Progress {
        const BLOCK: usize = 256;
        let (old, new) = (self.text.as_bytes(), text.as_bytes());
        let blocks = old.chunks_exact(BLOCK).zip(new.chunks_exact(BLOCK));
        let start = BLOCK * blocks.take_while(|(old, new)| old == new).count();
        let bytes = old[start..].iter().zip(&new[start..]).take_while(|(old, new)| old == new);
        let same = start + bytes.count();
        self.progress.plan((same < old.len().max(new.len())).then_some(same));
        self.text = Arc::clone(text);
        &mut self.progress
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
