//! Folds and canonicalizations. Those that only rearrange ops are rules, in `ArithRules.td`.
//!
//! A result may be more defined than the original, and never less: poison may become a number, but no flag may be kept
//! that could make a number poison.

mod casts;
mod comparisons;
mod floats;
mod integers;
mod select;
pub(super) mod terms;

use super::{ArithDialect, ConstantOp};
use crate::arithmetic::{self, Bits, Element};
use crate::attributes::TypedAttr;
use crate::rewrite::{Constants, Folded, MaterializeConstant};
use crate::{Attribute, Builder, Context, Operation, Type, Value};

impl MaterializeConstant for ArithDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        if arithmetic::is_poison(builder, value) {
            // The attribute shows that its dialect is there, which this one does not need otherwise.
            let mut state = builder.state("ub.poison");
            state.set_attribute(builder, "value", value).add_results([ty]);
            let poison = builder.create(state);
            return poison.is_registered(builder).then(|| poison.result(builder, 0));
        }
        let value = value.cast::<TypedAttr>(builder).filter(|value| value.ty(builder) == ty)?;
        let constant = ConstantOp::build(builder, value).ok()?;
        crate::hooks::Verify::verify_op(constant, builder).ok()?;
        Some(constant.result(builder))
    }
}

/// An op of two operands that is being folded.
#[derive(Clone, Copy)]
struct Binary<'a> {
    cx: &'a Context,
    /// The type of the first result.
    ty: Type,
    lhs: Value,
    rhs: Value,
    constants: [Option<Attribute>; 2],
}

impl<'a> Binary<'a> {
    fn of(op: impl Into<Operation>, cx: &'a Context, constants: Constants<'_>) -> Self {
        let (op, constants) = (op.into(), constants.all());
        let (lhs, rhs, ty) = (op.operand(cx, 0), op.operand(cx, 1), op.result(cx, 0).ty(cx));
        Self { cx, ty, lhs, rhs, constants: [constants[0], constants[1]] }
    }

    /// The operands as written, and swapped.
    fn either_way(self) -> [(Value, Value); 2] {
        [(self.lhs, self.rhs), (self.rhs, self.lhs)]
    }

    /// Whether the right operand is a number, or a splat of one, that passes `test`.
    fn rhs_is<T: Element>(self, test: impl FnOnce(&T) -> bool) -> bool {
        let number = self.constants[1].and_then(|it| arithmetic::uniform(self.cx, it));
        number.is_some_and(|number| test(&number))
    }

    /// The left operand, if the right one passes `test`.
    fn lhs_if<T: Element>(self, test: impl FnOnce(&T) -> bool) -> Option<Folded> {
        self.rhs_is(test).then(|| self.lhs.into())
    }

    /// The right operand, if it passes `test`.
    fn rhs_if<T: Element>(self, test: impl FnOnce(&T) -> bool) -> Option<Folded> {
        self.rhs_is(test).then(|| self.rhs.into())
    }

    /// The one operand, if both are the same.
    fn same(self) -> Option<Folded> {
        (self.lhs == self.rhs).then(|| self.lhs.into())
    }

    /// The integer `value`, or a splat of it, if `condition` holds.
    fn integer_if(self, condition: bool, value: i128) -> Option<Folded> {
        condition.then(|| integer(self.cx, self.ty, value))?.map(Folded::from)
    }

    /// The result of type `ty`, if both operands are constants or one is poison.
    fn computed_as<T: Element, R: Element>(
        self,
        ty: Type,
        compute: impl Fn(T, T) -> Option<R>,
    ) -> Option<Folded> {
        let known = self.constants.into_iter().flatten();
        if let Some(poison) = known.into_iter().find(|&it| arithmetic::is_poison(self.cx, it)) {
            return Some(poison.into());
        }
        let operands = [self.constants[0]?, self.constants[1]?];
        arithmetic::map(self.cx, ty, operands, |[a, b]| compute(a, b)).map(Folded::from)
    }

    fn computed<T: Element, R: Element>(
        self,
        compute: impl Fn(T, T) -> Option<R>,
    ) -> Option<Folded> {
        self.computed_as(self.ty, compute)
    }
}

/// The constant of an integer type, or of a static shape of one, that is `value` throughout.
fn integer(cx: &Context, ty: Type, value: i128) -> Option<Attribute> {
    arithmetic::splat(cx, ty, Bits::new(arithmetic::element_width(cx, ty)?, value))
}

/// The integer that a constant `value` is throughout.
fn uniform_integer(cx: &Context, value: Value) -> Option<Bits> {
    arithmetic::uniform(cx, value.constant(cx)?)
}

/// The number of bits in `value`, or in each of its elements.
fn width(cx: &Context, value: Value) -> Option<u32> {
    arithmetic::element_width(cx, value.ty(cx))
}
