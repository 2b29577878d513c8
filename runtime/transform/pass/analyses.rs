//! Facts about an op that are kept from one pass to the next.

use std::any::{Any, TypeId, type_name};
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
    known: FxHashMap<TypeId, Known>,
    /// Those that are being worked out.
    open: Vec<TypeId>,
}

#[derive(Debug)]
struct Known {
    analysis: Arc<dyn Any + Send + Sync>,
    /// The revision of the IR that it holds for.
    revision: u64,
    /// Whether that is of a transaction, which may since have been undone.
    is_tentative: bool,
}

impl Analyses {
    /// No analyses yet, of `op`.
    pub fn new(op: impl Into<Operation>) -> Self {
        Self { op: op.into(), known: FxHashMap::default(), open: Vec::new() }
    }

    /// The analysis `A` of the IR as it is now.
    ///
    /// # Panics
    ///
    /// If `A` asks for itself, directly or through others.
    pub fn get<A: Analysis>(&mut self, cx: &Context) -> Arc<A> {
        let (id, revision) = (TypeId::of::<A>(), cx.revision());
        let known = self.known.get(&id).filter(|known| known.revision == revision);
        known.and_then(|known| known.analysis.clone().downcast().ok()).unwrap_or_else(|| {
            assert!(!self.open.contains(&id), "the analysis `{}` needs itself", type_name::<A>());
            self.open.push(id);
            let analysis = Arc::new(A::of(cx, self.op, self));
            self.open.pop();
            let is_tentative = cx.is_recording();
            self.known.insert(id, Known { analysis: analysis.clone(), revision, is_tentative });
            analysis
        })
    }

    /// Says that the changes of this pass so far have left `A` true. What was worked out within a transaction is not kept.
    pub fn preserve<A: Analysis>(&mut self, cx: &Context) {
        let known = self.known.get_mut(&TypeId::of::<A>());
        if let Some(known) = known.filter(|it| !it.is_tentative) {
            known.revision = cx.revision();
        }
    }

    /// Forgets what no longer holds, so that a later pass cannot preserve it.
    pub(super) fn forget_stale(&mut self, cx: &Context) {
        self.known.retain(|_, known| known.revision == cx.revision());
    }
}
