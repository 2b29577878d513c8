//! What an op that runs many times must not do to the stack.

use crate::{Context, Operation, Trait};

/// `op` and those around it, up to its function.
fn outwards(cx: &Context, op: Operation) -> impl Iterator<Item = Operation> {
    std::iter::once(op)
        .chain(op.ancestors(cx))
        .take_while(|op| !op.has_trait(cx, Trait::IsolatedFromAbove))
}

/// Whether `op` may run many times in one call of its function.
pub fn may_repeat(cx: &Context, op: Operation) -> bool {
    outwards(cx, op).any(|it| {
        it != op && it.may_repeat_regions(cx)
            || it.parent_region(cx).is_some_and(|region| region.single_block(cx).is_none())
    })
}

/// Whether the stack would grow without bound if the body of this loop stood in its place.
#[cfg(feature = "scf")]
pub fn bounds_the_stack(cx: &Context, op: Operation) -> bool {
    let takers = || op.walk(cx).skip(1).filter(|inner| inner.takes_stack(cx));
    takers().next().is_some()
        && (may_repeat(cx, op)
            || !takers().all(|it| is_small_slot(cx, it)) && may_call_later(cx, op))
}

/// Whether `op` takes so little stack that a recursive function may pay for it in every frame.
#[cfg(feature = "scf")]
pub fn is_small_slot(cx: &Context, op: Operation) -> bool {
    let count = |ty: crate::Type| ty.cast::<crate::types::ShapedType>(cx)?.element_count(cx);
    op.operands(cx).is_empty()
        && op.result_types(cx).all(|ty| count(ty).is_some_and(|it| it <= 256))
}

#[cfg(feature = "scf")]
fn may_call_later(cx: &Context, op: Operation) -> bool {
    let is_call =
        |op: Operation| op.interface::<dyn crate::interfaces::CallOpInterface>(cx).is_some();
    let later =
        outwards(cx, op).flat_map(|it| std::iter::successors(it.next(cx), |it| it.next(cx)));
    later
        .flat_map(|it| it.walk(cx))
        .enumerate()
        .any(|(count, it)| count == super::MAX_SCAN || is_call(it))
}
