//! The rewrites that happen as an expression is built.
//!
//! They decide how a map is printed and which maps are equal, so they are exactly as strong as
//! MLIR's, where those keep the value. A rewrite whose arithmetic would overflow is not made.

use super::AffineExprKind::{Binary, Dim, Symbol};
use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr as Expr, AffineOp, exact_quotient};
use crate::Context;

#[derive(Clone, Copy)]
pub(super) struct Simplifier<'cx>(pub &'cx Context);

impl Simplifier<'_> {
    pub fn binary(self, op: AffineOp, lhs: Expr, rhs: Expr) -> Expr {
        let simpler = match op {
            Add => self.sum(lhs, rhs),
            Mul => self.product(lhs, rhs),
            FloorDiv | CeilDiv => self.quotient(op, lhs, rhs),
            Mod => self.remainder(lhs, rhs),
        };
        simpler.unwrap_or_else(|| {
            let out_of_order = match (lhs.kind(self.0), rhs.kind(self.0)) {
                (Dim(left), Dim(right)) | (Symbol(left), Symbol(right)) => left > right,
                (Symbol(_), Dim(_)) => true,
                _ => false,
            };
            let swap = matches!(op, Add | Mul) && out_of_order;
            Expr::intern(self.0, if swap { Binary(op, rhs, lhs) } else { Binary(op, lhs, rhs) })
        })
    }

    fn constant(self, value: i64) -> Expr {
        Expr::constant(self.0, value)
    }

    fn with_constant(self, op: AffineOp, lhs: Expr, rhs: i64) -> Expr {
        self.binary(op, lhs, self.constant(rhs))
    }

    fn divides(self, divisor: i64, expr: Expr) -> bool {
        exact_quotient(expr.node(self.0).divisor, divisor).is_some()
    }

    /// What sums and products share: constants fold, and they and symbols move to the right.
    fn commutative(self, op: AffineOp, lhs: Expr, rhs: Expr) -> Step {
        let cx = self.0;
        let (fold, identity): (fn(i64, i64) -> Option<i64>, _) =
            if op == Add { (i64::checked_add, 0) } else { (i64::checked_mul, 1) };
        Step::Done(match (lhs.as_constant(cx), rhs.as_constant(cx)) {
            (Some(left), Some(right)) => fold(left, right).map(|value| self.constant(value)),
            (Some(_), None) => Some(self.binary(op, rhs, lhs)),
            _ if lhs.is_symbolic(cx) && !rhs.is_symbolic(cx) => Some(self.binary(op, rhs, lhs)),
            (None, Some(right)) if right == identity => Some(lhs),
            (None, Some(0)) => Some(rhs),
            (None, Some(right)) => match lhs.by_constant(op, cx) {
                Some((rest, left)) => {
                    fold(left, right).map(|value| self.with_constant(op, rest, value))
                }
                None => None,
            },
            (None, None) => return Step::NeitherIsConstant,
        })
    }

    /// `(a op 2) op b` is `(a op b) op 2`.
    fn constant_last(self, op: AffineOp, lhs: Expr, rhs: Expr) -> Option<Expr> {
        let (rest, constant) = lhs.by_constant(op, self.0)?;
        Some(self.with_constant(op, self.binary(op, rest, rhs), constant))
    }

    fn sum(self, lhs: Expr, rhs: Expr) -> Option<Expr> {
        if let Step::Done(result) = self.commutative(Add, lhs, rhs) {
            return result;
        }
        let scaled = |expr: Expr| expr.by_constant(Mul, self.0).unwrap_or((expr, 1));
        let ((left, left_scale), (right, right_scale)) = (scaled(lhs), scaled(rhs));
        if left == right {
            return Some(self.with_constant(Mul, left, left_scale.checked_add(right_scale)?));
        }
        self.constant_last(Add, lhs, rhs).or_else(|| self.sum_as_remainder(lhs, rhs))
    }

    /// `a - (a floordiv q) * q` is `a mod q`.
    fn sum_as_remainder(self, lhs: Expr, rhs: Expr) -> Option<Expr> {
        let cx = self.0;
        let Binary(op, term, scale) = rhs.kind(cx) else { return None };
        if let (Mul, Some(-1), Some((quotient, q))) =
            (op, scale.as_constant(cx), term.operands_of(Mul, cx))
        {
            return (quotient.operands_of(FloorDiv, cx)? == (lhs, q))
                .then(|| self.binary(Mod, lhs, q));
        }
        let (dividend, q) = term.operands_of(FloorDiv, cx).filter(|_| op == Mul)?;
        let cancels = |q: i64| q > 0 && scale.as_constant(cx) == Some(-q);
        if dividend == lhs && q.as_constant(cx).is_some_and(cancels) {
            return Some(self.binary(Mod, lhs, q));
        }
        let (rest, last) = lhs.operands_of(Add, cx)?;
        Some(self.binary(Add, rest, self.sum(last, rhs)?))
    }

    fn product(self, lhs: Expr, rhs: Expr) -> Option<Expr> {
        if !lhs.is_symbolic(self.0) && !rhs.is_symbolic(self.0) {
            return None;
        }
        match self.commutative(Mul, lhs, rhs) {
            Step::Done(result) => result,
            Step::NeitherIsConstant => self.constant_last(Mul, lhs, rhs),
        }
    }

    fn quotient(self, op: AffineOp, lhs: Expr, rhs: Expr) -> Option<Expr> {
        let cx = self.0;
        let by = rhs.as_constant(cx).filter(|&by| by != 0)?;
        if let Some(dividend) = lhs.as_constant(cx) {
            let (truncated, is_negative) = (dividend.checked_div(by)?, (dividend < 0) != (by < 0));
            let rounding = match op {
                _ if dividend % by == 0 => 0,
                FloorDiv => -i64::from(is_negative),
                _ => i64::from(!is_negative),
            };
            return Some(self.constant(truncated + rounding));
        }
        if by == 1 {
            return Some(lhs);
        }
        if let Some((rest, scale)) = lhs.by_constant(Mul, cx) {
            return Some(self.with_constant(Mul, rest, exact_quotient(scale, by)?));
        }
        let (a, b) = lhs.operands_of(Add, cx).filter(|_| op == FloorDiv)?;
        (self.divides(by, a) || self.divides(by, b))
            .then(|| self.binary(Add, self.binary(op, a, rhs), self.binary(op, b, rhs)))
    }

    fn remainder(self, lhs: Expr, rhs: Expr) -> Option<Expr> {
        let by = rhs.as_constant(self.0).filter(|&by| by > 0)?;
        if let Some(dividend) = lhs.as_constant(self.0) {
            return Some(self.constant(dividend.rem_euclid(by)));
        }
        if self.divides(by, lhs) {
            return Some(self.constant(0));
        }
        let is_multiple = |inner: i64| inner > 0 && inner % by == 0;
        let rest = match lhs.kind(self.0) {
            Binary(Add, a, b) if self.divides(by, a) => b,
            Binary(Add, a, b) if self.divides(by, b) => a,
            Binary(Mod, a, inner) if inner.as_constant(self.0).is_some_and(is_multiple) => a,
            _ => return None,
        };
        Some(self.binary(Mod, rest, rhs))
    }
}

enum Step {
    /// The simpler expression, or `None` if there is none.
    Done(Option<Expr>),
    NeitherIsConstant,
}
