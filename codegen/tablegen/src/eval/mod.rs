//! Syntax trees to records.
//!
//! Evaluation is one pass in the order of the text. An expression is type-checked and folded as
//! far as it can be when it is read (`expr`, `bang`, `fold`). What then remains waits for
//! variables, and is folded further each time that some are substituted (`resolve`): template
//! arguments when a class is inherited, iteration variables when a loop is unrolled, and last the
//! record's own fields, which is what makes `let` bind late.

mod arguments;
mod bang;
mod binary;
mod budget;
mod chain;
mod checkpoint;
mod define;
mod expand;
mod expr;
mod fold;
mod fold_dag;
mod fold_list;
mod fold_text;
mod instance;
mod iteration;
mod mentions;
mod range;
mod record;
mod recover;
mod regex;
mod report;
mod resolve;
mod scope;
mod statement;

use std::rc::Rc;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::budget::Budget;
pub(crate) use self::checkpoint::Progress;
use self::expand::{Loop, Multiclass};
use self::instance::Instance;
use self::mentions::Mentions;
use self::record::Let;
use self::recover::Recovery;
use self::regex::Pattern;
use self::report::Reported;
use self::scope::Scope;
use self::statement::Defset;
use crate::preprocess::Stream;
use crate::store::{RecordId, Store, Symbol, ValueId};
use crate::syntax::Reader;
use crate::{Diagnostic, Span};

/// The error ends evaluation, or with recovery the part that was attempted. It is
/// boxed to keep the hot paths' results small.
type Result<T = ()> = std::result::Result<T, Box<Diagnostic>>;

type Values = SmallVec<[ValueId; 8]>;

struct Evaluator<'s> {
    stream: &'s Stream,
    reader: Reader<'s>,
    store: Store,
    diagnostics: Vec<Diagnostic>,
    warn_on_unused_args: bool,
    budget: Budget,
    reported: Reported,
    recovery: Option<Recovery>,
    mentions: Option<Mentions>,
    progress: Option<&'s mut Progress>,

    /// The statement being evaluated, for an error that has no better place.
    statement: Span,
    /// The record whose definition is being read.
    record: Option<RecordId>,
    /// The multiclass whose body is being read.
    multiclass: Option<Symbol>,
    // What encloses the statement, from the outermost.
    scopes: Vec<Scope>,
    lets: Vec<Let>,
    loops: Vec<Loop>,
    defsets: Vec<Defset>,
    /// The records that wait for a `Class<...>` to be instantiated.
    waiting: Vec<Option<RecordId>>,
    /// Whether what is being resolved lies in a branch whose condition is not yet known.
    undecided: bool,

    multiclasses: FxHashMap<Symbol, Multiclass>,
    instances: HashTable<Instance>,
    /// The pattern that was compiled last.
    regex: Option<Rc<Pattern>>,
    anonymous_names: usize,
}

pub(crate) struct Options<'s> {
    pub warn_on_unused_args: bool,
    /// Whether to go on after an error.
    pub recover: bool,
    /// Present for a file that is being edited.
    pub progress: Option<&'s mut Progress>,
}

pub(crate) struct Outcome {
    pub store: Store,
    pub diagnostics: Vec<Diagnostic>,
    pub doubtful: Vec<Span>,
    pub mentions: Option<Mentions>,
}

pub(crate) fn run<'s>(stream: &'s Stream, mut reader: Reader<'s>, options: Options<'s>) -> Outcome {
    let Options { warn_on_unused_args, recover, progress } = options;
    let mut evaluator = Evaluator {
        stream,
        store: Store::new(stream.totals.clone()),
        statement: reader.span(),
        reader,
        diagnostics: Vec::new(),
        warn_on_unused_args,
        budget: Budget::default(),
        reported: Reported::default(),
        recovery: recover.then(Recovery::default),
        mentions: progress.is_some().then(Mentions::default),
        progress,
        record: None,
        multiclass: None,
        scopes: Vec::new(),
        lets: Vec::new(),
        loops: Vec::new(),
        defsets: Vec::new(),
        waiting: Vec::new(),
        undecided: false,
        multiclasses: FxHashMap::default(),
        instances: HashTable::new(),
        regex: None,
        anonymous_names: 0,
    };
    evaluator.resume();
    let error = evaluator.file().err().map(|error| *error);
    let Evaluator { store, mut diagnostics, reader, recovery, mentions, .. } = evaluator;
    // Text that was skipped or hushed may hold errors of the preprocessor.
    for error in reader.into_faults().cloned().chain(error) {
        if !recover || !diagnostics.contains(&error) {
            diagnostics.push(error);
        }
    }
    let mut doubtful = recovery.map(|recovery| recovery.doubtful).unwrap_or_default();
    doubtful.sort_unstable();
    Outcome { store, diagnostics, doubtful, mentions }
}

fn error(span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(span, message))
}
