//! Whether a memref on the stack may be seen after the code that made it.

use rustc_hash::FxHashSet;

use crate::types::{BaseMemRefType, UnrankedMemRefType};
use crate::{Context, Operation, Trait, Value};

/// Whether the memref, or a view of it, is yielded or stored.
pub(super) fn is_kept(cx: &Context, memref: Value) -> bool {
    // A slot ends with its trip. The descriptor of an unranked memref must last, and any callee may store it.
    let is_descriptor = memref.ty(cx).is::<UnrankedMemRefType>(cx);
    let is_view = |it: &&Value| match is_descriptor {
        true => it.ty(cx).is::<UnrankedMemRefType>(cx),
        false => it.ty(cx).is::<BaseMemRefType>(cx),
    };
    let (mut views, mut seen) = (vec![memref], FxHashSet::default());
    while let Some(view) = views.pop() {
        for user in view.users(cx).filter(|&user| seen.insert(user)) {
            if stores(cx, user, view)
                || is_descriptor && !user.name(cx).starts_with("memref.")
                || user.might_have_trait(cx, Trait::Terminator)
                || !user.regions(cx).is_empty()
            {
                return true;
            }
            views.extend(user.results(cx).iter().filter(is_view));
        }
    }
    false
}

/// Whether `op`, which uses `memref`, also has a memref that could hold it.
fn stores(cx: &Context, op: Operation, memref: Value) -> bool {
    let mut memrefs = op.operands(cx).iter().filter_map(|it| it.ty(cx).cast::<BaseMemRefType>(cx));
    memrefs.any(|ty| ty.element_type(cx) == memref.ty(cx))
}

/// Whether an unranked memref is both made and stored in `op`.
#[cfg(all(feature = "llvm", feature = "omp"))]
pub(super) fn stores_own_descriptor(cx: &Context, op: Operation) -> bool {
    let mut values = op.walk(cx).flat_map(|inner| inner.results(cx));
    values.any(|&it| {
        it.ty(cx).is::<UnrankedMemRefType>(cx) && it.users(cx).any(|user| stores(cx, user, it))
    })
}
