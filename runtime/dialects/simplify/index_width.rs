//! Folds compute an `index` in 64 bits, but a data layout may give it another number.

#[cfg(feature = "arith")]
use crate::arithmetic::{self, Bits};
#[cfg(feature = "arith")]
use crate::{
    Attribute, Value,
    rewrite::{Constants, FoldResult, Folded},
    types::IndexType,
};
use crate::{Context, Operation};

/// The bits of an `index` at `op`.
#[cfg(feature = "dlti")]
pub fn at(cx: &Context, op: Operation) -> u32 {
    crate::dialects::dlti::DataLayout::at(cx, op).index_width(cx)
}

#[cfg(not(feature = "dlti"))]
pub fn at(_: &Context, _: Operation) -> u32 {
    64
}

/// The number that the constant `value` stands for at `op`.
#[cfg(feature = "arith")]
pub fn constant(cx: &Context, op: Operation, value: Value) -> Option<Bits> {
    let bits: Bits = arithmetic::uniform(cx, value.constant(cx)?)?;
    Some(if is_index(cx, value) { bits.sext(at(cx, op)) } else { bits })
}

#[cfg(feature = "arith")]
pub fn is_index(cx: &Context, value: Value) -> bool {
    value.ty(cx).element_type_or_self(cx).is::<IndexType>(cx)
}

/// Whether the fold is right at the width that holds here. It is if no `index` in it reaches the sign bit.
#[cfg(feature = "arith")]
pub fn allows(cx: &Context, op: Operation, constants: Constants<'_>, folded: &Folded) -> bool {
    let has_index = |values: &[Value]| values.iter().any(|&value| is_index(cx, value));
    if !has_index(op.results(cx)) && !has_index(op.operands(cx)) {
        return true;
    }
    let width = at(cx, op);
    let fits = |(&value, constant): (&Value, Option<Attribute>)| {
        constant.filter(|_| is_index(cx, value)).is_none_or(|constant| {
            let number = arithmetic::uniform::<Bits>(cx, constant).map(|bits| bits.unsigned());
            width < 64 && number.is_some_and(|number| number.bits() < width.into())
        })
    };
    let results = folded.results().iter().map(|result| match *result {
        FoldResult::Constant(constant) => Some(constant),
        FoldResult::Value(_) => None,
    });
    width == 64
        || op.operands(cx).iter().zip(constants.all().iter().copied()).all(fits)
            && op.results(cx).iter().zip(results).all(fits)
}
