//! The `math` dialect: the functions of a maths library, on scalars, vectors and tensors.

crate::include_dialect!("math");

mod simplify;

use crate::Context;
use crate::interfaces::{ConditionallySpeculatable, Speculatability};

impl ConditionallySpeculatable for IPowIOp {
    /// A negative power of zero divides by it.
    fn speculatability(&self, cx: &Context) -> Speculatability {
        match self.rhs(cx).constant_int(cx) {
            Some(0..) => Speculatability::Always,
            _ => Speculatability::Never,
        }
    }
}

impl crate::passes::Inlining for MathDialect {}
