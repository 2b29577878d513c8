//! Facts about an op that are kept from one pass to the next.

use std::any::{Any, TypeId};
use std::sync::Arc;

use opgen_core::{Context, Operation};
use rustc_hash::FxHashMap;

/// Something that is worked out from an op and what is in it.
pub trait Analysis: Any + Send + Sync {
    /// Works it out. It may ask `analyses` for others.
    fn of(cx: &Context, op: Operation, analyses: &mut Analyses) -> Self
    where
        Self: Sized;
}

/// The analyses of the op that a pipeline runs on. Each is worked out when first asked for, and again after any change
/// to the IR, unless a pass [preserves](Self::preserve) it.
#[derive(Debug)]
pub struct Analyses {
    op: Operation,
    /// Each with the revision of the IR that it holds for.
    known: FxHashMap<TypeId, (u64, Arc<dyn Any + Send + Sync>)>,
}

impl Analyses {
    /// No analyses yet, of `op`.
    pub fn new(op: impl Into<Operation>) -> Self {
        Self { op: op.into(), known: FxHashMap::default() }
    }

    /// The analysis `A` of the IR as it is now.
    pub fn get<A: Analysis>(&mut self, cx: &Context) -> Arc<A> {
        let known = self.known.get(&TypeId::of::<A>()).filter(|known| known.0 == cx.revision());
        known.and_then(|known| known.1.clone().downcast().ok()).unwrap_or_else(|| {
            let analysis = Arc::new(A::of(cx, self.op, self));
            self.known.insert(TypeId::of::<A>(), (cx.revision(), analysis.clone()));
            analysis
        })
    }

    /// Says that the changes of this pass so far have left `A` true.
    pub fn preserve<A: Analysis>(&mut self, cx: &Context) {
        if let Some(known) = self.known.get_mut(&TypeId::of::<A>()) {
            known.0 = cx.revision();
        }
    }

    /// Forgets what no longer holds, so that a later pass cannot preserve it.
    pub(super) fn forget_stale(&mut self, cx: &Context) {
        self.known.retain(|_, known| known.0 == cx.revision());
    }
}
