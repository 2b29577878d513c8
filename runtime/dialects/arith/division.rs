//! Which divisions cannot be undefined, and so may be run speculatively.

use super::{CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp};
use crate::attributes::{DenseElementsAttr, IntegerAttr};
use crate::interfaces::{ConditionallySpeculatable, Speculatability};
use crate::{Context, Value};

/// The integer that `value` holds, or that each of its elements does.
fn uniform_constant(cx: &Context, value: Value) -> Option<IntegerAttr> {
    let constant = value.constant(cx)?;
    match constant.cast::<DenseElementsAttr>(cx) {
        Some(elements) => elements.values(cx).next().filter(|_| elements.is_splat(cx))?.cast(cx),
        None => constant.cast(cx),
    }
}

fn is_safe_unsigned(cx: &Context, divisor: IntegerAttr) -> bool {
    divisor != IntegerAttr::new(cx, divisor.ty(cx), 0)
}

/// Dividing the least integer by -1 overflows.
fn is_safe_signed(cx: &Context, divisor: IntegerAttr) -> bool {
    is_safe_unsigned(cx, divisor) && divisor != IntegerAttr::new(cx, divisor.ty(cx), -1)
}

macro_rules! divisions {
    ($($is_safe:ident: $($op:ident),*;)*) => {$($(
        impl ConditionallySpeculatable for $op {
            fn speculatability(&self, cx: &Context) -> Speculatability {
                match uniform_constant(cx, self.rhs(cx)) {
                    Some(divisor) if $is_safe(cx, divisor) => Speculatability::Always,
                    _ => Speculatability::Never,
                }
            }
        }
    )*)*};
}

divisions! {
    is_safe_unsigned: DivUIOp, CeilDivUIOp;
    is_safe_signed: DivSIOp, CeilDivSIOp;
}
