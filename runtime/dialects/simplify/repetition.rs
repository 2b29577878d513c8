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
    let is_call =
        |op: Operation| op.interface::<dyn crate::interfaces::CallOpInterface>(cx).is_some();
    let may_recur = || {
        let mut later =
            outwards(cx, op).flat_map(|it| std::iter::successors(it.next(cx), |it| it.next(cx)));
        later.any(|it| it.walk(cx).any(is_call))
    };
    op.walk(cx).skip(1).any(|inner| inner.takes_stack(cx)) && (may_repeat(cx, op) || may_recur())
}
