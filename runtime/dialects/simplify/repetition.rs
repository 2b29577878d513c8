//! What an op that runs many times must not do to the stack.

use crate::interfaces::LoopLikeOpInterface;
use crate::{Context, Operation, Trait};

/// Whether `op` may run many times in one call of its function.
pub fn may_repeat(cx: &Context, op: Operation) -> bool {
    let mut outwards = std::iter::once(op)
        .chain(op.ancestors(cx))
        .take_while(|op| !op.has_trait(cx, Trait::IsolatedFromAbove));
    outwards.any(|it| {
        it != op && it.interface::<dyn LoopLikeOpInterface>(cx).is_some()
            || it.parent_region(cx).is_some_and(|region| region.single_block(cx).is_none())
    })
}

/// Whether the stack would grow without bound if the body of this loop stood in its place.
#[cfg(feature = "scf")]
pub fn bounds_the_stack(cx: &Context, op: Operation) -> bool {
    may_repeat(cx, op) && op.walk(cx).skip(1).any(|inner| inner.takes_stack(cx))
}
