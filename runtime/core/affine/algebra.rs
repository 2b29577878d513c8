//! Substituting in expressions, and evaluating them.

use super::{AffineExpr, AffineExprKind, AffineOp};
use crate::Context;

impl AffineOp {
    /// `lhs op rhs`, unless it overflows or divides by a number that is not positive.
    pub fn evaluate(self, lhs: i64, rhs: i64) -> Option<i64> {
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            _ if rhs <= 0 => None,
            Self::FloorDiv => Some(lhs.div_euclid(rhs)),
            Self::CeilDiv => Some(lhs.div_euclid(rhs) + i64::from(lhs % rhs != 0)),
            Self::Mod => Some(lhs.rem_euclid(rhs)),
        }
    }
}

impl AffineExpr {
    /// This expression with its dimensions and symbols replaced, by position. Those past the end of a list stay.
    pub fn substitute(self, cx: &Context, dims: &[Self], symbols: &[Self]) -> Self {
        match self.kind(cx) {
            AffineExprKind::Dim(position) => dims.get(position as usize).copied().unwrap_or(self),
            AffineExprKind::Symbol(position) => {
                symbols.get(position as usize).copied().unwrap_or(self)
            }
            AffineExprKind::Constant(_) => self,
            AffineExprKind::Binary(op, lhs, rhs) => {
                let new = [lhs, rhs].map(|side| side.substitute(cx, dims, symbols));
                if new == [lhs, rhs] { self } else { Self::binary(cx, op, new[0], new[1]) }
            }
        }
    }

    /// The value at a point, if the inputs that it uses are known and [`AffineOp::evaluate`] gives each step.
    pub fn evaluate(
        self,
        cx: &Context,
        dims: &[Option<i64>],
        symbols: &[Option<i64>],
    ) -> Option<i64> {
        match self.kind(cx) {
            AffineExprKind::Dim(position) => *dims.get(position as usize)?,
            AffineExprKind::Symbol(position) => *symbols.get(position as usize)?,
            AffineExprKind::Constant(value) => Some(value),
            AffineExprKind::Binary(op, lhs, rhs) => {
                op.evaluate(lhs.evaluate(cx, dims, symbols)?, rhs.evaluate(cx, dims, symbols)?)
            }
        }
    }

    /// This expression and all that are within it, each before its operands.
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = Self> {
        let mut pending = smallvec::SmallVec::<[Self; 8]>::from_slice(&[self]);
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            if let AffineExprKind::Binary(_, lhs, rhs) = next.kind(cx) {
                pending.extend([rhs, lhs]);
            }
            Some(next)
        })
    }
}
