//! The entry point: options, and the run from text to records.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, hint, io, panic, thread};

use crate::preprocess::{self, Piece, Root, Stream};
use crate::tooling::{Index, Mode, Recovered};
use crate::{Diagnostic, Records, Severity, Sources, beside, eval, limits, syntax};

/// Reads and evaluates TableGen files.
///
/// An include is looked for as written, then in each include directory, then beside the file
/// that includes it, and last among the embedded files.
#[derive(Default)]
pub struct Loader {
    pub(crate) search: preprocess::Search,
    pub(crate) allow_unused_template_args: bool,
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("include_dirs", &self.search.include_dirs)
            .field("macros", &self.search.macros)
            .finish_non_exhaustive()
    }
}

/// What a [`Loader`] made of its input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The records, unless `diagnostics` holds an error.
    pub records: Option<Records>,
    /// The files that were read, also after an error.
    pub sources: Sources,
    /// Errors, warnings and the output of `dump`, in the order in which they arose.
    pub diagnostics: Vec<Diagnostic>,
}

/// What the parser's thread starts from.
enum Input<'a> {
    Unread(Root<'a>),
    Read(&'a Piece),
}

impl Loader {
    /// A loader with no include directories, macros or embedded files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a directory to search for includes, like `-I`.
    pub fn include_dir(&mut self, dir: impl Into<PathBuf>) -> &mut Self {
        self.search.include_dirs.push(dir.into());
        self
    }

    /// Defines a preprocessor macro, like `-D`.
    pub fn define(&mut self, name: impl Into<String>) -> &mut Self {
        self.search.macros.push(name.into());
        self
    }

    /// Supplies the text of includes that are not on disk, by include path.
    pub fn embedded(
        &mut self,
        provider: impl Fn(&str) -> Option<&'static str> + Send + Sync + 'static,
    ) -> &mut Self {
        self.search.embedded = Some(Box::new(provider));
        self
    }

    /// Supplies a note for the error about an include path that was not found.
    pub fn include_hint(
        &mut self,
        hint: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) -> &mut Self {
        self.search.include_hint = Some(Box::new(hint));
        self
    }

    /// Whether a template argument that is never used gets a warning. It does by default.
    pub fn warn_on_unused_template_args(&mut self, warn: bool) -> &mut Self {
        self.allow_unused_template_args = !warn;
        self
    }

    /// Evaluates the file at `path`, or else the embedded file with that include path.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Loaded {
        self.load(Root::File(path.as_ref()), Mode::StopAtError).loaded
    }

    /// Evaluates `text`, which diagnostics call `name`. Text that is not UTF-8 is an error.
    pub fn load_text(&self, name: impl AsRef<Path>, text: impl Into<Vec<u8>>) -> Loaded {
        self.load(Root::Text(name.as_ref(), text.into()), Mode::StopAtError).loaded
    }

    pub(crate) fn load(&self, root: Root<'_>, mode: Mode<'_>) -> Recovered {
        let recover = !matches!(mode, Mode::StopAtError);
        let owned_stream = Stream::default();
        let stream = &owned_stream;
        // An edit is evaluated from where the text differs, so that takes all of the text first.
        let (input, progress) = match mode {
            Mode::Edit(session) => {
                let whole = preprocess::run(&self.search, root, recover, stream, None);
                (Input::Read(whole), Some(session.advance_to(&whole.text)))
            }
            _ => (Input::Unread(root), None),
        };
        let start = progress.as_ref().map_or(0, |progress| progress.start());
        let (mut parser, reader) = syntax::pipeline(stream, recover);
        let parse = move || match input {
            Input::Read(whole) => parser.finish(whole, start),
            Input::Unread(root) => {
                let early = &mut |piece| parser.send_whole(piece);
                let last = preprocess::run(&self.search, root, recover, stream, Some(early));
                parser.finish(last, last.start);
            }
        };
        let warn_on_unused_args = !self.allow_unused_template_args;
        let options = eval::Options { warn_on_unused_args, recover, progress };
        // Both stages recurse as deeply as the input does. On stacks of their own, the limits are
        // the same whichever thread calls.
        let evaluated: io::Result<_> = thread::scope(|scope| {
            // `stacker` would panic for lack of room.
            let room = limits::EVALUATOR_STACK_BYTES + limits::PARSER_STACK_BYTES;
            hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(room)?;
            let thread = thread::Builder::new().name("tablegen".into());
            let parser =
                beside::spawn(thread.stack_size(limits::PARSER_STACK_BYTES), scope, parse)?;
            let evaluate = || eval::run(stream, reader, options);
            let outcome = stacker::grow(limits::EVALUATOR_STACK_BYTES, evaluate);
            parser.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            Ok(outcome)
        });
        let text = stream.pieces().next().map(|first| Arc::clone(&first.text)).unwrap_or_default();
        let sources = owned_stream.into_sources();
        match evaluated {
            Ok(eval::Outcome { store, diagnostics, doubtful, mentions }) => {
                let valid = diagnostics.iter().all(|found| found.severity != Severity::Error);
                let index = mentions.map(|mentions| mentions.into_index(&store, text));
                let records = (valid || recover).then_some(Records { store });
                let loaded = Loaded { records, sources, diagnostics };
                Recovered { loaded, doubtful, index: index.unwrap_or_default() }
            }
            Err(error) => {
                let error =
                    Diagnostic::error(None, format!("could not get a stack to work on: {error}"));
                let loaded = Loaded { records: None, sources, diagnostics: vec![error] };
                Recovered { loaded, doubtful: Vec::new(), index: Index::default() }
            }
        }
    }
}
