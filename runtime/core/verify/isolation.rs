//! Checks that an isolated operation's regions use no outer value.

use smallvec::SmallVec;

use crate::{Context, Operation, Region, Result, Trait};

pub(super) fn verify(cx: &Context, isolated: Operation) -> Result {
    let mut pending = SmallVec::<[Region; 8]>::new();
    for &limit in isolated.regions(cx) {
        pending.push(limit);
        while let Some(region) = pending.pop() {
            region.operations(cx).try_for_each(|op| {
                for operand in op.operands(cx) {
                    let Some(home) = operand.parent_region(cx) else {
                        return Err(op.location(cx).error(cx, "operation's operand is unlinked"));
                    };
                    if home != region && !limit.contains(cx, home) {
                        let error = op.error(cx, "using value defined outside the region");
                        return Err(error.with_note(
                            cx,
                            isolated.location(cx),
                            "required by region isolation constraints",
                        ));
                    }
                }
                if !op.regions(cx).is_empty() && !op.has_trait(cx, Trait::IsolatedFromAbove) {
                    pending.extend(op.regions(cx).iter().copied());
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}
