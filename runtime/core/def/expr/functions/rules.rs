//! What only the C++ of rewrite rules calls.

use crate::attributes::{DenseElementsAttr, FloatAttr, LocationAttr};
use crate::def::expr::Stop::{Invalid, Unknown};
use crate::def::expr::{Datum, Outcome, Stop};
use crate::types::ShapedType;
use crate::{Attribute, Block, Context, Definition, Identifier, Operation, Type, Value};

/// The value itself, or the results of an op.
fn values<'a>(cx: &'a Context, subject: &'a Datum<'_>) -> Result<&'a [Value], Stop> {
    match subject {
        Datum::Value(value) => Ok(std::slice::from_ref(value)),
        Datum::Operation(op) => Ok(op.results(cx)),
        _ => Err(Invalid),
    }
}

functions! {
    fn has_uses(cx, subject: &Datum<'c>, count: usize) {
        values(cx, subject)?.iter().map(|value| value.uses(cx).len()).sum::<usize>() == count
    }
    /// One op for each use.
    fn users(cx, subject: &Datum<'c>) {
        values(cx, subject)?.iter().flat_map(|value| value.users(cx)).collect::<Vec<_>>()
    }
    /// Among the results of its op, or the arguments of its block.
    fn position(cx, value: Value) {
        let (Definition::Result(_, index) | Definition::Argument(_, index)) = value.definition(cx);
        index
    }
    fn parent_region(cx, block: Block) { block.parent_region(cx) }
    fn is_effect_free(cx, op: Operation) { op.is_effect_free(cx) }
    /// The value of a `ConstantLike` op, or null.
    fn constant(cx, op: Option<Operation>) { op.and_then(|op| op.results(cx).first()?.constant(cx)) }
    fn parent_block(cx, subject: &Datum<'c>) {
        match *subject {
            Datum::Value(value) => value.parent_block(cx),
            Datum::Operation(op) => op.parent_block(cx),
            _ => return Err(Invalid),
        }
    }
    fn location_attr(cx, subject: &Datum<'c>) {
        *LocationAttr::new(cx, match *subject {
            Datum::Value(value) => value.location(cx),
            Datum::Operation(op) => op.location(cx),
            _ => return Err(Invalid),
        })
    }

    /// A number of this type, or elements that are all that number.
    fn splat_attr(cx, ty: Type, value: &Datum<'c>) {
        match ty.cast::<ShapedType>(cx) {
            Some(shaped) => {
                let element = super::attributes::number(cx, shaped.element_type(cx), value)?;
                *DenseElementsAttr::try_new(cx, shaped, &[element])?
            }
            None => super::attributes::number(cx, ty, value)?,
        }
    }
    /// The one element of a splat. Any other attribute is itself.
    fn splat_value(cx, attribute: Option<Attribute>) {
        let splat = attribute.and_then(|it| it.cast::<DenseElementsAttr>(cx)).filter(|it| it.is_splat(cx));
        splat.and_then(|splat| splat.get(cx, 0)).or(attribute)
    }
    fn concat(cx, a: &[u8], b: &[u8]) {
        let joined = Identifier::from_bytes(cx, &[a, b].concat());
        Datum::Str(joined.as_bytes(cx))
    }

    fn decimal(cx, value: i128) { Identifier::new(cx, &value.to_string()).as_str(cx) }
    fn reversed(_, list: &[Datum<'c>]) { list.iter().rev().cloned().collect::<Vec<_>>() }
    fn take_front(_, list: &[Datum<'c>], count: usize) { list.get(..count).unwrap_or(list) }
    fn slice(_, list: &[Datum<'c>], start: usize, count: usize) {
        list.get(start..).and_then(|rest| rest.get(..count)).ok_or(Invalid)?
    }

    fn count_ones(_, value: i128) { value.count_ones() }
    fn log2(_, value: i128) { value.checked_ilog2().map_or(-1, i128::from) }
    fn trailing_zeros(_, value: i128) { (value != 0).then(|| value.trailing_zeros()).ok_or(Invalid)? }

    /// The value of a float attribute, unless an `f64` would round it.
    fn exact_float(cx, float: FloatAttr) {
        (float.ty(cx).bit_width(cx) <= Some(64)).then(|| float.value(cx)).ok_or(Unknown)?
    }
    fn has_sign_bit(_, value: f64) { value.is_sign_negative() }
    fn float_neg(_, value: f64) { -value }
    fn float_add(_, a: f64, b: f64) { a + b }
    fn float_sub(_, a: f64, b: f64) { a - b }
    fn float_mul(_, a: f64, b: f64) { a * b }
    fn float_div(_, a: f64, b: f64) { a / b }
}
