//! Which divisions cannot be undefined, and so may be run speculatively.

use super::{CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp, FloorDivSIOp, RemSIOp, RemUIOp};
use crate::arithmetic::Bits;
use crate::dialects::simplify::index_width;
use crate::interfaces::{ConditionallySpeculatable, Speculatability};
use crate::{Context, Operation};

fn is_safe_unsigned(divisor: &Bits) -> bool {
    !divisor.is_zero()
}

/// Dividing the least integer by -1 overflows.
fn is_safe_signed(divisor: &Bits) -> bool {
    !divisor.is_zero() && !divisor.is_all_ones()
}

/// The constant that `op` divides by, in the bits that it will have.
fn divisor(cx: &Context, op: Operation) -> Option<Bits> {
    index_width::constant(cx, op, op.operand(cx, 1))
}

macro_rules! divisions {
    ($($is_safe:ident: $($op:ident),*;)*) => {$($(
        impl ConditionallySpeculatable for $op {
            fn speculatability(&self, cx: &Context) -> Speculatability {
                match divisor(cx, **self) {
                    Some(divisor) if $is_safe(&divisor) => Speculatability::Always,
                    _ => Speculatability::Never,
                }
            }
        }
    )*)*};
}

divisions! {
    is_safe_unsigned: DivUIOp, CeilDivUIOp, RemUIOp;
    is_safe_signed: DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp;
}
