//! Which ops may be left.

use opgen_core::{Context, Operation};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) type Judge<'a> = Box<dyn Fn(&Context, Operation) -> bool + Sync + 'a>;

/// Marks ops as legal or illegal. What is said of an op wins over what is said of its dialect, and a later word over an
/// earlier one.
#[derive(Default)]
pub struct Target<'a> {
    ops: FxHashMap<String, Judge<'a>>,
    dialects: FxHashMap<String, Judge<'a>>,
    others: Option<Judge<'a>>,
    sealed: FxHashSet<String>,
    kept: FxHashSet<Operation>,
    has_conditions: bool,
}

impl<'a> Target<'a> {
    /// A target that marks nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The ops of this dialect may stay.
    pub fn legal_dialect(&mut self, name: &str) -> &mut Self {
        self.dialects.insert(name.into(), Box::new(|_, _| true));
        self
    }

    /// The ops of this dialect must go.
    pub fn illegal_dialect(&mut self, name: &str) -> &mut Self {
        self.dialects.insert(name.into(), Box::new(|_, _| false));
        self
    }

    /// An op of this dialect may stay if `is_legal` says so, and must change or go otherwise.
    pub fn dialect_legal_if(
        &mut self,
        name: &str,
        is_legal: impl Fn(&Context, Operation) -> bool + Sync + 'a,
    ) -> &mut Self {
        self.dialects.insert(name.into(), Box::new(is_legal));
        self.has_conditions = true;
        self
    }

    /// The ops of this name may stay.
    pub fn legal_op(&mut self, name: &str) -> &mut Self {
        self.ops.insert(name.into(), Box::new(|_, _| true));
        self
    }

    /// The ops of this name must go.
    pub fn illegal_op(&mut self, name: &str) -> &mut Self {
        self.ops.insert(name.into(), Box::new(|_, _| false));
        self
    }

    /// An op of this name may stay if `is_legal` says so, and must change or go otherwise.
    pub fn op_legal_if(
        &mut self,
        name: &str,
        is_legal: impl Fn(&Context, Operation) -> bool + Sync + 'a,
    ) -> &mut Self {
        self.ops.insert(name.into(), Box::new(is_legal));
        self.has_conditions = true;
        self
    }

    /// The same for each op that nothing else marks.
    pub fn others_legal_if(
        &mut self,
        is_legal: impl Fn(&Context, Operation) -> bool + Sync + 'a,
    ) -> &mut Self {
        self.others = Some(Box::new(is_legal));
        self.has_conditions = true;
        self
    }

    /// The ops of this name may stay with all that is in them, which is not looked at.
    pub fn legal_with_regions(&mut self, name: &str) -> &mut Self {
        self.sealed.insert(name.into());
        self.legal_op(name)
    }

    /// This one op stays as it is, whatever is said of its kind. Gives whether that is news.
    pub fn keep(&mut self, op: Operation) -> bool {
        self.kept.insert(op)
    }

    /// Whether anything is said of one op, or of what is in some.
    pub(super) fn singles_out_ops(&self) -> bool {
        !self.kept.is_empty() || !self.sealed.is_empty()
    }

    /// Whether an op that could stay may come to be illegal, by a change to it or to its place.
    pub(super) fn may_change_its_mind(&self) -> bool {
        self.has_conditions || !self.sealed.is_empty()
    }

    pub(super) fn is_kept(&self, op: Operation) -> bool {
        !self.kept.is_empty() && self.kept.contains(&op)
    }

    pub(super) fn judge(&self, cx: &Context, op: Operation) -> Option<&Judge<'a>> {
        let own = self.ops.get(op.name(cx)).or_else(|| self.dialects.get(op.dialect(cx)));
        own.or(self.others.as_ref())
    }

    pub(super) fn is_sealed(&self, cx: &Context, op: Operation) -> bool {
        !self.sealed.is_empty() && self.sealed.contains(op.name(cx))
    }

    pub(super) fn is_in_sealed(&self, cx: &Context, op: Operation) -> bool {
        !self.sealed.is_empty() && op.ancestors(cx).any(|outer| self.is_sealed(cx, outer))
    }
}

impl std::fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Target").finish_non_exhaustive()
    }
}
