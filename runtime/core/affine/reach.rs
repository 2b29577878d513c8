//! How large the parts of an expression get. A sum may wrap and still end up right, but a dividend may not.

use super::AffineExpr;
use super::AffineExprKind::{Binary, Constant, Dim, Symbol};
use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::Context;

/// A value is at most the sum of these multiples of the inputs' magnitudes, and a constant.
#[derive(Clone, Default)]
struct Reach(Vec<(AffineExpr, f64)>);

impl Reach {
    /// Adds that of each dividend in `expr` to `dividends`.
    fn of(cx: &Context, expr: AffineExpr, dividends: &mut Vec<Self>) -> Self {
        let (op, lhs, rhs) = match expr.kind(cx) {
            Dim(_) | Symbol(_) => return Self(vec![(expr, 1.0)]),
            Constant(_) => return Self::default(),
            Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let (left, right) = (Self::of(cx, lhs, dividends), Self::of(cx, rhs, dividends));
        if !matches!(op, Add | Mul) {
            dividends.push(left.clone());
        }
        match (op, rhs.as_constant(cx).map(|by| by.unsigned_abs().max(1) as f64)) {
            (Add, _) => left.plus(right),
            (Mul, Some(by)) => left.times(by),
            (Mul, None) => left.plus(right).times(f64::INFINITY),
            (FloorDiv | CeilDiv, by) => left.times(by.map_or(1.0, f64::recip)),
            (Mod, _) => right,
        }
    }

    fn plus(mut self, other: Self) -> Self {
        for (input, multiple) in other.0 {
            match self.0.iter_mut().find(|known| known.0 == input) {
                Some(known) => known.1 += multiple,
                None => self.0.push((input, multiple)),
            }
        }
        self
    }

    fn times(mut self, factor: f64) -> Self {
        self.0.iter_mut().for_each(|term| term.1 *= factor);
        self
    }

    fn is_within(&self, other: &Self) -> bool {
        self.0
            .iter()
            .all(|ours| other.0.iter().any(|theirs| theirs.0 == ours.0 && theirs.1 >= ours.1))
    }
}

/// Whether each dividend of `new` is no larger than an input, or than some dividend of `old`.
pub(super) fn overflows_no_sooner(cx: &Context, new: AffineExpr, old: AffineExpr) -> bool {
    let [new, old] = [new, old].map(|expr| {
        let mut dividends = Vec::new();
        Reach::of(cx, expr, &mut dividends);
        dividends
    });
    new.iter().all(|ours| {
        ours.0.iter().map(|term| term.1).sum::<f64>() <= 1.0
            || old.iter().any(|theirs| ours.is_within(theirs))
    })
}
