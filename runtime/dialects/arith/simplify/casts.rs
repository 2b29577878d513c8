//! Folds of casts.

use super::width;
use crate::arithmetic::{self, BigInt, Bits, Element, Real};
use crate::dialects::arith::*;
use crate::dialects::simplify::folds;
use crate::dialects::simplify::index_width::{self, is_index};
use crate::rewrite::{Constants, Folded};
use crate::types::{FloatKind, FloatType};
use crate::{Attribute, Operation, View};

folds! {
    ExtUIOp => |op, cx, constants| Cast::of(op, cx, constants).resized(Bits::zext);
    ExtSIOp => |op, cx, constants| Cast::of(op, cx, constants).resized(Bits::sext);
    TruncIOp => |op, cx, constants| {
        let cast = Cast::of(op, cx, constants);
        let source = cast.undone::<ExtUIOp>().or_else(|| cast.undone::<ExtSIOp>());
        source.map(Folded::from).or_else(|| cast.resized(Bits::zext))
    };
    IndexCastOp => |op, cx, constants| Cast::of(op, cx, constants).index::<IndexCastOp>(Bits::sext);
    IndexCastUIOp => |op, cx, constants| {
        Cast::of(op, cx, constants).index::<IndexCastUIOp>(Bits::zext)
    };

    ExtFOp => |op, cx, constants| {
        // `contract` is leave to skip a rounding in between.
        let contracts = |flags: Option<FastMathFlags>| {
            flags.is_some_and(|flags| flags.contains(FastMathFlags::CONTRACT))
        };
        let (cast, inner) = (Cast::of(op, cx, constants), op.r#in(cx).defined_by::<TruncFOp>(cx));
        let skips = contracts(op.fastmath(cx)) && inner.is_some_and(|it| contracts(it.fastmath(cx)));
        cast.undone::<TruncFOp>().filter(|_| skips).map(Folded::from).or_else(|| cast.converted())
    };
    TruncFOp => |op, cx, constants| {
        let cast = Cast::of(op, cx, constants);
        let source = cast.undone::<ExtFOp>().filter(|&source| widens_exactly(cx, source, cast.input));
        source.map(Folded::from).or_else(|| cast.converted())
    };

    SIToFPOp => |op, cx, constants| Cast::of(op, cx, constants).float_of(Bits::signed);
    UIToFPOp => |op, cx, constants| Cast::of(op, cx, constants).float_of(Bits::unsigned);
    FPToSIOp => |op, cx, constants| Cast::of(op, cx, constants).integer_of(Bits::signed);
    FPToUIOp => |op, cx, constants| Cast::of(op, cx, constants).integer_of(Bits::unsigned);
    BitcastOp => |op, cx, constants| Cast::of(op, cx, constants).reinterpreted();
}

/// A cast that is being folded.
#[derive(Clone, Copy)]
struct Cast<'a> {
    cx: &'a Context,
    input: Value,
    constant: Option<Attribute>,
    output: Value,
}

impl<'a> Cast<'a> {
    fn of(op: impl Into<Operation>, cx: &'a Context, constants: Constants<'_>) -> Self {
        let op = op.into();
        Self {
            cx,
            input: op.operand(cx, 0),
            constant: constants.all()[0],
            output: op.result(cx, 0),
        }
    }

    /// What a `V` made the input from, if that has the type of the output.
    fn undone<V: View<Handle = Operation>>(self) -> Option<Value> {
        let inner: Operation = self.input.defined_by::<V>(self.cx)?.into();
        Some(inner.operand(self.cx, 0))
            .filter(|source| source.ty(self.cx) == self.output.ty(self.cx))
    }

    fn computed<T: Element, R: Element>(self, compute: impl Fn(T) -> Option<R>) -> Option<Folded> {
        let ty = self.output.ty(self.cx);
        arithmetic::map(self.cx, ty, [self.constant?], |[input]| compute(input)).map(Folded::from)
    }

    fn resized(self, resize: fn(&Bits, u32) -> Bits) -> Option<Folded> {
        self.computed(|input| Some(resize(&input, width(self.cx, self.output)?)))
    }

    /// There and back again changes nothing, unless bits are lost on the way.
    fn index<V: View<Handle = Operation>>(self, resize: fn(&Bits, u32) -> Bits) -> Option<Folded> {
        let bits = |value| match self.output.defining_op(self.cx) {
            Some(op) if is_index(self.cx, value) => Some(index_width::at(self.cx, op)),
            _ => width(self.cx, value),
        };
        let source = self.undone::<V>().filter(|&source| bits(source) <= bits(self.input));
        source.map(Folded::from).or_else(|| self.resized(resize))
    }

    /// A conversion that has to round is left to run in the rounding mode of its time.
    fn converted(self) -> Option<Folded> {
        self.computed(|input: Real| {
            let (output, is_exact) = input.convert(float_kind(self.cx, self.output)?);
            is_exact.then_some(output)
        })
    }

    fn float_of(self, read: fn(&Bits) -> BigInt) -> Option<Folded> {
        self.computed(|input| {
            Some(Real::from_integer(float_kind(self.cx, self.output)?, &read(&input)))
        })
    }

    fn integer_of(self, read: fn(&Bits) -> BigInt) -> Option<Folded> {
        self.computed(|input: Real| {
            let whole = input.to_integer()?;
            let output = Bits::from_big(width(self.cx, self.output)?, whole.clone());
            (read(&output) == whole).then_some(output)
        })
    }

    fn reinterpreted(self) -> Option<Folded> {
        let cx = self.cx;
        if self.input.ty(cx) == self.output.ty(cx) {
            return Some(self.input.into());
        }
        // Some patterns of `f80` stand for another, and so are no constant.
        let float =
            |kind, bits| Some(Real::from_bits(kind, bits)).filter(|it| it.to_bits() == bits);
        match (float_kind(cx, self.input), float_kind(cx, self.output)) {
            (None, Some(to)) => self.computed(|it: Bits| float(to, it.unsigned().try_into().ok()?)),
            (Some(_), Some(to)) => self.computed(|it: Real| float(to, it.to_bits())),
            (Some(from), None) => {
                self.computed(|it: Real| Some(Bits::from_big(from.width(), it.to_bits().into())))
            }
            (None, None) => None,
        }
    }
}

pub(super) fn float_kind(cx: &Context, value: Value) -> Option<FloatKind> {
    Some(value.ty(cx).element_type_or_self(cx).cast::<FloatType>(cx)?.kind(cx))
}

/// Whether the float type of `wide` has every value of the narrower one of `narrow`.
pub(super) fn widens_exactly(cx: &Context, narrow: Value, wide: Value) -> bool {
    let Some((narrow, wide)) = float_kind(cx, narrow).zip(float_kind(cx, wide)) else {
        return false;
    };
    // Only among the small formats does more width not mean more range and precision.
    let is_kept = |bits| Real::from_bits(narrow, bits).convert(wide).1;
    narrow.width() >= 16 || wide.width() >= 32 || (0..1 << narrow.width()).all(is_kept)
}

/// Whether the float type of `float` has every value of the integer type of `integer`, as `read` reads it.
pub(super) fn converts_exactly(
    cx: &Context,
    integer: Value,
    float: Value,
    read: fn(&Bits) -> BigInt,
) -> bool {
    let Some((width, kind)) = width(cx, integer).zip(float_kind(cx, float)) else { return false };
    // These need the most range and precision.
    let ends = [Bits::zero, Bits::all_ones, Bits::signed_min, Bits::signed_max];
    let mut ends = ends.into_iter().map(|end| read(&end(width)));
    width <= kind.width()
        && ends.all(|end| Real::from_integer(kind, &end).to_integer() == Some(end))
}
