//! Which divisions cannot be undefined, and so may be run speculatively.

use super::{CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp, FloorDivSIOp, RemSIOp, RemUIOp};
use crate::Context;
use crate::arithmetic::{self, Bits};
use crate::interfaces::{ConditionallySpeculatable, Speculatability};

fn is_safe_unsigned(divisor: &Bits) -> bool {
    !divisor.is_zero()
}

/// Dividing the least integer by -1 overflows.
fn is_safe_signed(divisor: &Bits) -> bool {
    !divisor.is_zero() && !divisor.is_all_ones()
}

macro_rules! divisions {
    ($($is_safe:ident: $($op:ident),*;)*) => {$($(
        impl ConditionallySpeculatable for $op {
            fn speculatability(&self, cx: &Context) -> Speculatability {
                match self.rhs(cx).constant(cx).and_then(|it| arithmetic::uniform(cx, it)) {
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
