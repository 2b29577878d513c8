//! Keeping one of each constant, at the start of the region that holds it.

use opgen_core::__private::OperationSet;
use opgen_core::{Block, Context, InsertionPoint, Location, Operation, Region, Trait};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::ConstantScope;

/// The constants seen so far. It must not outlive a change that erases one of them.
///
/// A constant that moves or stands for several loses its location, which would send a debugger to the wrong line.
#[derive(Default)]
pub(crate) struct ConstantPool {
    by_hash: FxHashMap<(Region, u64), SmallVec<[Operation; 1]>>,
    kept: OperationSet,
}

impl ConstantPool {
    pub fn with_capacity(count: usize) -> Self {
        let by_hash = FxHashMap::with_capacity_and_hasher(count, FxBuildHasher);
        Self { by_hash, kept: OperationSet::default() }
    }

    #[inline]
    pub fn is_constant(cx: &Context, op: Operation) -> bool {
        op.has_trait(cx, Trait::ConstantLike)
            && op.results(cx).len() == 1
            && op.operands(cx).is_empty()
            && op.regions(cx).is_empty()
    }

    /// Hoists the constant `op`, though not out of `root`, or replaces it by an equal one. It gives the one that stays.
    pub fn insert(&mut self, cx: &mut Context, root: Operation, op: Operation) -> Operation {
        let Some((region, entry)) = home(cx, root, op) else { return op };
        // What such a one stands for depends on where it runs, as the address of a thread's variable does.
        if op.parent_region(cx) != Some(region)
            && (op.allowed_parents(cx).is_some()
                || op.memory_effects(cx).is_some_and(|effects| !effects.is_empty()))
        {
            return op;
        }
        let equals = self.by_hash.entry((region, op.equivalence_hash(cx))).or_default();
        if let Some(&first) = equals.iter().find(|first| first.is_equivalent_to(cx, op)) {
            op.replace_with_op(cx, first);
            first.set_location(cx, Location::UNKNOWN);
            return first;
        }
        equals.push(op);
        let is_in_place = op.parent_block(cx) == Some(entry)
            && op.previous(cx).is_none_or(|previous| self.kept.contains(previous));
        if !is_in_place {
            op.move_to(cx, InsertionPoint::Start(entry));
            op.set_location(cx, Location::UNKNOWN);
        }
        self.kept.insert(op);
        op
    }
}

fn home(cx: &Context, root: Operation, mut op: Operation) -> Option<(Region, Block)> {
    loop {
        let region = op.parent_region(cx)?;
        op = region.parent_op(cx)?;
        if op == root
            || op.might_have_trait(cx, Trait::IsolatedFromAbove)
            || op.has_trait(cx, Trait::SymbolTable)
            || op
                .interface::<dyn ConstantScope>(cx)
                .is_some_and(|scope| scope.keeps_constants(cx, region))
        {
            return Some((region, region.entry_block(cx)?));
        }
    }
}
