//! Finds the patterns that may match an op, without looking at those that cannot.

use std::sync::{Arc, Mutex, PoisonError};

use opgen_core::{Cache, Context, Operation};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{PatternEntry, Patterns};

/// A set of patterns, and its listing for each op name seen so far. Runs in one context share it, side by side too.
pub(crate) struct Index<'p> {
    patterns: &'p Patterns,
    by_kind: Listings,
}

type Listings = Arc<Cache<usize, Listing>>;

/// Those of the canonicalizations, with the setup that they are of. A nested pipeline asks for them for each function.
#[derive(Default)]
struct Canonical(Mutex<(u64, Listings)>);

impl<'p> Index<'p> {
    pub fn new(cx: &Context, patterns: &'p Patterns) -> Self {
        if !patterns.is_canonicalizations() {
            return Self { patterns, by_kind: Listings::default() };
        }
        let mut kept = cx.extension::<Canonical>().0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.0 != cx.setup_revision() {
            *kept = (cx.setup_revision(), Listings::default());
        }
        Self { patterns, by_kind: Arc::clone(&kept.1) }
    }

    #[inline]
    pub(super) fn listing(&self, cx: &Context, op: Operation) -> &Listing {
        let list = || Listing::new(self.patterns.for_op(cx, op));
        self.by_kind.get_or_insert_with(op.kind_index(cx), list)
    }
}

/// The patterns for one op name, in the order that they are tried.
pub(super) struct Listing {
    pub entries: Vec<PatternEntry>,
    /// The positions of those that may match whatever defines the operands.
    general: Vec<u32>,
    /// For each operand, the positions of the others by the op that they ask for there.
    by_definer: Vec<FxHashMap<Box<str>, Vec<u32>>>,
}

impl Listing {
    fn new(entries: Vec<PatternEntry>) -> Self {
        let (mut general, mut by_definer) = (Vec::new(), Vec::<FxHashMap<_, Vec<_>>>::new());
        for (position, entry) in (0..).zip(&entries) {
            let definers = entry.pattern().definers();
            if definers.is_empty() {
                general.push(position);
            }
            for (operand, name) in definers {
                by_definer.resize_with(by_definer.len().max(operand + 1), FxHashMap::default);
                by_definer[operand].entry(name.into()).or_default().push(position);
            }
        }
        Self { entries, general, by_definer }
    }

    /// The patterns that are worth trying on `op`, in order.
    pub fn candidates<'l>(
        &'l self,
        cx: &Context,
        op: Operation,
    ) -> impl Iterator<Item = &'l PatternEntry> + use<'l> {
        let asked =
            self.by_definer.iter().zip(op.operands(cx)).filter(|(asked, _)| !asked.is_empty());
        let found =
            asked.filter_map(|(asked, operand)| asked.get(operand.defining_op(cx)?.name(cx)));
        let mut lists = SmallVec::<[&[u32]; 4]>::from_slice(&[&self.general]);
        found.for_each(|list| lists.push(list));
        std::iter::from_fn(move || {
            let next = *lists.iter().filter_map(|list| list.first()).min()?;
            for list in &mut lists {
                *list = list.strip_prefix(&[next]).unwrap_or(list);
            }
            Some(&self.entries[next as usize])
        })
    }
}
