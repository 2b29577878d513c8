//! Building arithmetic, on scalars and vectors alike.

use crate::arithmetic::{Bits, Element, splat};
use crate::dialects::llvm::{
    AddOp, AndOp, ConstantOp, ICmpOp, ICmpPredicate, SDivOp, SExtOp, SRemOp, SubOp, TruncOp,
    UDivOp, URemOp, XOrOp, ZExtOp,
};
use crate::rewrite::{Match, Rewriter};
use crate::types::ShapedType;
use crate::{Attribute, Operation, Type, Value};

/// Builds what stands for one op, or for one row of its vectors.
pub(super) struct Code<'r, 'cx> {
    pub rw: &'r mut Rewriter<'cx>,
    /// The op that is being lowered.
    pub source: Operation,
    /// The type that its first result, or the row of that, becomes.
    pub ty: Type,
    /// The fast-math flags for each op that can have them.
    pub fastmath: Option<Attribute>,
}

impl Code<'_, '_> {
    /// The op `name`, with a result of the type `ty`.
    pub fn typed(&mut self, name: &str, ty: Type, operands: &[Value]) -> Value {
        let mut state = self.rw.state(name);
        state.add_operands(operands.iter().copied()).add_results([ty]);
        let op = self.rw.create(state);
        self.flagged(op)
    }

    /// The op `name`, whose result has the type of its last operand.
    pub fn op<const N: usize>(&mut self, name: &str, operands: [Value; N]) -> Value {
        self.typed(name, operands[N - 1].ty(self.rw), &operands)
    }

    /// The result of `op`, which gets the fast-math flags.
    pub fn flagged(&mut self, op: Operation) -> Value {
        if let Some(flags) =
            self.fastmath.filter(|_| op.attribute(self.rw, "fastmathFlags").is_some())
        {
            op.set_attribute(self.rw, "fastmathFlags", flags);
        }
        op.result(self.rw, 0)
    }

    pub fn constant(&mut self, ty: Type, value: impl Element) -> Match<Value> {
        let value = splat(self.rw, ty, value).ok_or("its type has no constants")?;
        Ok(ConstantOp::build(self.rw, ty, value)?.res(self.rw))
    }

    pub fn integer(&mut self, ty: Type, value: i128) -> Match<Value> {
        self.constant(ty, Bits::new(self.width(ty)?, value))
    }

    /// The bits of `ty` or of its elements.
    pub fn width(&self, ty: Type) -> Match<u32> {
        Ok(ty.element_type_or_self(self.rw).bit_width(self.rw).ok_or("it is not about numbers")?)
    }

    /// Integers of this width, in the shape of `like`.
    pub fn integers(&self, like: Type, width: u32) -> Match<Type> {
        self.like(like, Type::integer(self.rw, width))
    }

    /// `element`, or a vector of it in the shape of `like`.
    pub fn like(&self, like: Type, element: Type) -> Match<Type> {
        let Some(shaped) = like.cast::<ShapedType>(self.rw) else { return Ok(element) };
        Ok(shaped.with_element_type(self.rw, element)?.into())
    }

    /// `value` truncated to `ty`, or widened to it by the op `extend`.
    pub fn resize(&mut self, extend: &str, value: Value, ty: Type) -> Match<Value> {
        let (from, to) = (self.width(value.ty(self.rw))?, self.width(ty)?);
        Ok(if from == to {
            value
        } else {
            self.typed(if from < to { extend } else { TruncOp::NAME }, ty, &[value])
        })
    }

    pub fn compare(&mut self, predicate: ICmpPredicate, lhs: Value, rhs: Value) -> Match<Value> {
        Ok(ICmpOp::build(self.rw, predicate, lhs, rhs)?.res(self.rw))
    }

    /// The quotient toward zero, moved by the op `step` if it is inexact and the exact one has the `sign`.
    ///
    /// Nothing is negated or added before the division, so this holds at the ends of the range too.
    fn rounded_quotient(
        &mut self,
        operands: &[Value],
        sign: ICmpPredicate,
        step: &str,
    ) -> Match<Value> {
        let (pair, zero) = ([operands[0], operands[1]], self.integer(self.ty, 0)?);
        let (quotient, rest) = (self.op(SDivOp::NAME, pair), self.op(SRemOp::NAME, pair));
        let signs = self.op(XOrOp::NAME, pair);
        let reasons =
            [self.compare(ICmpPredicate::Ne, rest, zero)?, self.compare(sign, signs, zero)?];
        let moves = self.op(AndOp::NAME, reasons);
        let distance = self.resize(ZExtOp::NAME, moves, self.ty)?;
        Ok(self.op(step, [quotient, distance]))
    }
}

pub(super) fn ceil_div_signed(code: &mut Code<'_, '_>, operands: &[Value]) -> Match<Value> {
    code.rounded_quotient(operands, ICmpPredicate::Sge, AddOp::NAME)
}

pub(super) fn floor_div_signed(code: &mut Code<'_, '_>, operands: &[Value]) -> Match<Value> {
    code.rounded_quotient(operands, ICmpPredicate::Slt, SubOp::NAME)
}

pub(super) fn ceil_div_unsigned(code: &mut Code<'_, '_>, operands: &[Value]) -> Match<Value> {
    let (pair, zero) = ([operands[0], operands[1]], code.integer(code.ty, 0)?);
    let (quotient, rest) = (code.op(UDivOp::NAME, pair), code.op(URemOp::NAME, pair));
    let is_inexact = code.compare(ICmpPredicate::Ne, rest, zero)?;
    let distance = code.resize(ZExtOp::NAME, is_inexact, code.ty)?;
    Ok(code.op(AddOp::NAME, [quotient, distance]))
}

pub(super) fn cast_signed(code: &mut Code<'_, '_>, operands: &[Value]) -> Match<Value> {
    code.resize(SExtOp::NAME, operands[0], code.ty)
}

pub(super) fn cast_unsigned(code: &mut Code<'_, '_>, operands: &[Value]) -> Match<Value> {
    code.resize(ZExtOp::NAME, operands[0], code.ty)
}

#[cfg(feature = "arith")]
mod floats {
    use super::{Code, Match, Type, Value};
    use crate::arithmetic::Real;
    use crate::dialects::llvm::{FCmpOp, FCmpPredicate};
    use crate::types::FloatType;

    impl Code<'_, '_> {
        pub fn float(&mut self, ty: Type, value: f64) -> Match<Value> {
            let element: FloatType =
                ty.element_type_or_self(self.rw).cast(self.rw).ok_or("it is not about floats")?;
            self.constant(ty, Real::from_f64(element.kind(self.rw), value))
        }

        /// Whether the op has all these fast-math flags.
        #[cfg(any(feature = "complex", feature = "math"))]
        pub fn assumes(&self, wanted: crate::dialects::llvm::FastmathFlags) -> bool {
            let flags = self.fastmath.and_then(|flags| flags.cast(self.rw));
            flags.is_some_and(|it: crate::dialects::llvm::FastmathFlagsAttr| {
                it.value(self.rw).contains(wanted)
            })
        }

        pub fn compare_floats(
            &mut self,
            predicate: FCmpPredicate,
            lhs: Value,
            rhs: Value,
        ) -> Match<Value> {
            let comparison = FCmpOp::build(self.rw, predicate, lhs, rhs)?;
            Ok(self.flagged(*comparison))
        }
    }
}
