//! Patterns, and sets of them.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use opgen_core::{Context, Interface, InterfaceRef, Operation, View};
use rustc_hash::FxHashMap;

use super::{Match, Rewriter, canonicalize};

/// A rewrite that is data. One that is code needs no type of its own: see [`Patterns::add`].
pub trait Pattern: Send + Sync {
    /// What traces, errors and filters call it.
    fn name(&self) -> &str;

    /// The name of the ops that it rewrites, or `None` if they have several.
    fn root(&self) -> Option<&str>;

    /// Whether it is worth trying on ops with the name of `op`. The answer for one op stands for all of that name.
    fn accepts(&self, _cx: &Context, _op: Operation) -> bool {
        true
    }

    /// Positions of operands, each with the name of an op. Unless there are none, the pattern can only match where one
    /// of those operands is a result of such an op, and the drivers try it nowhere else.
    fn definers(&self) -> Vec<(usize, &str)> {
        Vec::new()
    }

    /// Of the patterns for one op, those of a higher benefit are tried first.
    fn benefit(&self) -> i64 {
        1
    }

    /// Rewrites `op`. The rewriter starts just before it, with its location. If this declines, its changes are undone.
    fn rewrite(&self, op: Operation, rw: &mut Rewriter<'_>) -> Match;
}

/// What a pattern can take first: an op's view, any [`Operation`], or an [`InterfaceRef`]. `Kind` only tells these
/// apart.
///
/// A view must accept either all ops of a name or none of them.
pub trait Root<Kind>: Sized {
    /// `op` in this form, if it has it.
    fn of(cx: &Context, op: Operation) -> Option<Self>;
}

impl<V: View<Handle = Operation>> Root<Operation> for V {
    fn of(cx: &Context, op: Operation) -> Option<Self> {
        op.cast(cx)
    }
}

impl<I: Interface<Subject = Operation> + ?Sized> Root<Self> for InterfaceRef<I> {
    fn of(cx: &Context, op: Operation) -> Option<Self> {
        op.interface(cx)
    }
}

/// The name of the function `F`, or of the function around the closure.
pub(crate) fn short_name<F>() -> &'static str {
    let path = std::any::type_name::<F>();
    let path = path.split_once('<').map_or(path, |(plain, _)| plain);
    path.rsplit("::").find(|part| !part.starts_with('{')).unwrap_or(path)
}

struct Function<F, R, Kind>(F, PhantomData<fn(R, Kind)>);

impl<F, R, Kind> Pattern for Function<F, R, Kind>
where
    F: Fn(R, &mut Rewriter<'_>) -> Match + Send + Sync,
    R: Root<Kind>,
{
    fn name(&self) -> &str {
        short_name::<F>()
    }

    fn root(&self) -> Option<&str> {
        None
    }

    fn accepts(&self, cx: &Context, op: Operation) -> bool {
        R::of(cx, op).is_some()
    }

    fn rewrite(&self, op: Operation, rw: &mut Rewriter<'_>) -> Match {
        self.0(R::of(rw, op).ok_or("it is for other ops")?, rw)
    }
}

/// A pattern in a set, with the name and the benefit that it has there.
#[derive(Clone)]
pub struct PatternEntry {
    pattern: Arc<dyn Pattern>,
    name: Option<Cow<'static, str>>,
    benefit: i64,
    pub(crate) is_recursive: bool,
}

impl PatternEntry {
    /// Sets the benefit, which for a function is otherwise 1.
    pub fn benefit(&mut self, benefit: i64) -> &mut Self {
        self.benefit = benefit;
        self
    }

    /// Lets a [conversion](crate::conversion) apply it to an op that came of applying it, as to each smaller power.
    pub fn recursive(&mut self) -> &mut Self {
        self.is_recursive = true;
        self
    }

    /// Sets the name, which for a function is otherwise its own.
    pub fn named(&mut self, name: impl Into<Cow<'static, str>>) -> &mut Self {
        self.name = Some(name.into());
        self
    }

    /// What traces, errors and filters call it.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_else(|| self.pattern.name())
    }

    /// The entry with what `wrap` makes of its pattern.
    pub(crate) fn map<P: Pattern + 'static>(
        &self,
        wrap: impl FnOnce(Arc<dyn Pattern>) -> P,
    ) -> Self {
        Self { pattern: Arc::new(wrap(self.pattern.clone())), ..self.clone() }
    }

    pub(super) fn pattern(&self) -> &dyn Pattern {
        &*self.pattern
    }
}

impl fmt::Debug for PatternEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (benefit {})", self.name(), self.benefit)
    }
}

type Filter = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// A set of patterns. Those for one op are tried by falling benefit, and then in the order that they were added.
#[derive(Clone, Default)]
pub struct Patterns {
    entries: Vec<PatternEntry>,
    by_root: FxHashMap<Box<str>, Vec<usize>>,
    unrooted: Vec<usize>,
    has_canonicalizations: bool,
    filters: Vec<Filter>,
}

impl Patterns {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The canonicalizations of every op, as the context that they are applied in knows them.
    pub fn canonicalizations() -> Self {
        Self { has_canonicalizations: true, ..Self::default() }
    }

    /// Adds a function of an op and a rewriter. The type of its first parameter says which ops it is tried on.
    pub fn add<R: Root<Kind> + 'static, Kind: 'static>(
        &mut self,
        pattern: impl Fn(R, &mut Rewriter<'_>) -> Match + Send + Sync + 'static,
    ) -> &mut PatternEntry {
        self.insert(Function(pattern, PhantomData))
    }

    /// Adds a pattern that is data.
    pub fn insert(&mut self, pattern: impl Pattern + 'static) -> &mut PatternEntry {
        let benefit = pattern.benefit();
        self.push(PatternEntry {
            pattern: Arc::new(pattern),
            name: None,
            benefit,
            is_recursive: false,
        })
    }

    /// Those that were added and that no filter leaves out.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &PatternEntry> {
        self.entries.iter().filter(|entry| self.filters.iter().all(|wanted| wanted(entry.name())))
    }

    pub(crate) fn push(&mut self, entry: PatternEntry) -> &mut PatternEntry {
        let index = self.entries.len();
        match entry.pattern.root() {
            Some(root) => self.by_root.entry(root.into()).or_default().push(index),
            None => self.unrooted.push(index),
        }
        self.entries.push(entry);
        &mut self.entries[index]
    }

    /// Leaves out, now and later, each pattern whose name `wanted` refuses.
    pub fn keep_only(&mut self, wanted: impl Fn(&str) -> bool + Send + Sync + 'static) {
        self.filters.push(Arc::new(wanted));
    }

    /// Whether these are [the canonicalizations](Self::canonicalizations), no more and no fewer.
    pub(super) fn is_canonicalizations(&self) -> bool {
        self.has_canonicalizations && self.entries.is_empty() && self.filters.is_empty()
    }

    /// The patterns for ops with the name of `op`, in the order that they are tried. A driver asks once for each name.
    pub(crate) fn for_op(&self, cx: &Context, op: Operation) -> Vec<PatternEntry> {
        let rooted = self.by_root.get(op.name(cx)).into_iter().flatten();
        let mut indices: Vec<_> = rooted.chain(&self.unrooted).copied().collect();
        indices.sort_unstable();
        let own = indices.into_iter().map(|index| &self.entries[index]);
        let mut found: Vec<_> =
            own.filter(|entry| entry.pattern.accepts(cx, op)).cloned().collect();
        if self.has_canonicalizations {
            found.extend(canonicalize::patterns_for(cx, op));
        }
        found.retain(|entry| self.filters.iter().all(|wanted| wanted(entry.name())));
        found.sort_by_key(|entry| Reverse(entry.benefit));
        found
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.entries).finish()
    }
}
