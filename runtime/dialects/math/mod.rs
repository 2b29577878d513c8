//! The `math` dialect: the functions of a maths library, on scalars, vectors and tensors.

crate::include_dialect!("math");

mod simplify;

use crate::interfaces::{ConditionallySpeculatable, Speculatability};
use crate::types::ShapedType;
use crate::{Context, Type};

impl Helpers for MathDialect {
    fn i1_same_shape(cx: &Context, ty: Type) -> Option<Type> {
        let i1 = Type::integer(cx, 1);
        match ty.cast::<ShapedType>(cx) {
            Some(shaped) => shaped.with_element_type(cx, i1).ok().map(Type::from),
            None => Some(i1),
        }
    }
}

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
