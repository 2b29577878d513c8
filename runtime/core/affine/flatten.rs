//! Simplifying an expression by collecting its terms.

use super::AffineExprKind::{Binary, Constant, Dim, Symbol};
use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::reach::overflows_no_sooner;
use super::{AffineExpr, AffineOp, gcd};
use crate::Context;

/// What a sum multiplies by a number. The order is that in which MLIR writes them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Dim(u32),
    Symbol(u32),
    /// A quotient, a remainder or a product by a symbol, by its position in [`Flattener::opaque`].
    Opaque(usize),
    One,
}

/// The terms in their order, each with a coefficient that is not zero.
#[derive(Default)]
struct Sum(Vec<(Term, i64)>);

impl Sum {
    fn of(term: Term, coefficient: i64) -> Self {
        Self(if coefficient == 0 { Vec::new() } else { vec![(term, coefficient)] })
    }

    fn plus(mut self, other: Self) -> Option<Self> {
        for (term, coefficient) in other.0 {
            match self.0.binary_search_by_key(&term, |&(term, _)| term) {
                Ok(at) => self.0[at].1 = self.0[at].1.checked_add(coefficient)?,
                Err(at) => self.0.insert(at, (term, coefficient)),
            }
        }
        self.0.retain(|&(_, coefficient)| coefficient != 0);
        Some(self)
    }

    fn times(&self, factor: i64) -> Option<Self> {
        let terms = self.0.iter().filter(|_| factor != 0);
        terms
            .map(|&(term, coefficient)| Some((term, coefficient.checked_mul(factor)?)))
            .collect::<Option<_>>()
            .map(Self)
    }

    /// Both sides of `self / divisor`, less their common factor.
    fn reduced(&self, divisor: i64) -> (Self, i64) {
        let common =
            self.0.iter().fold(divisor, |common, &(_, coefficient)| gcd(common, coefficient));
        (
            Self(self.0.iter().map(|&(term, coefficient)| (term, coefficient / common)).collect()),
            divisor / common,
        )
    }
}

/// The terms become one chain, which for a larger expression might be too deep to read back.
const MAX_NODES: usize = 512;

/// Writing out remainders may let an expression grow to so many nodes. Each that is in another doubles it.
const MAX_EXPANDED_NODES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Remainders {
    /// `a mod 4` is `a - (a floordiv 4) * 4`, whose terms may cancel others.
    Expanded,
    Whole,
}

struct Flattener<'cx> {
    cx: &'cx Context,
    remainders: Remainders,
    opaque: Vec<AffineExpr>,
}

impl<'cx> Flattener<'cx> {
    fn new(cx: &'cx Context, remainders: Remainders) -> Self {
        Self { cx, remainders, opaque: Vec::new() }
    }

    /// It is `None` if a coefficient overflows, or a constant divisor is not positive.
    fn flatten(&mut self, expr: AffineExpr) -> Option<Sum> {
        let (op, lhs, rhs) = match expr.kind(self.cx) {
            Dim(position) => return Some(Sum::of(Term::Dim(position), 1)),
            Symbol(position) => return Some(Sum::of(Term::Symbol(position), 1)),
            Constant(value) => return Some(Sum::of(Term::One, value)),
            Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        if let Some(quotient) = divided_by_symbol(self.cx, op, lhs, rhs) {
            return if op == Mod { Some(Sum::default()) } else { self.flatten(quotient) };
        }
        let (left, right) = (self.flatten(lhs)?, self.flatten(rhs)?);
        match (op, rhs.as_constant(self.cx)) {
            (Add, _) => left.plus(right),
            (_, None) => Some(self.opaque(op, &left, self.rebuild(&right))),
            (Mul, Some(factor)) => left.times(factor),
            (_, Some(..=0)) => None,
            (FloorDiv | CeilDiv, Some(divisor)) => Some(self.quotient(op, &left, divisor)),
            (Mod, _) if self.remainders == Remainders::Whole => Some(self.opaque(op, &left, rhs)),
            (Mod, Some(divisor)) => {
                self.quotient(FloorDiv, &left, divisor).times(-divisor)?.plus(left)
            }
        }
    }

    fn quotient(&mut self, op: AffineOp, dividend: &Sum, divisor: i64) -> Sum {
        match dividend.reduced(divisor) {
            (exact, 1) => exact,
            (dividend, divisor) => {
                self.opaque(op, &dividend, AffineExpr::constant(self.cx, divisor))
            }
        }
    }

    fn opaque(&mut self, op: AffineOp, lhs: &Sum, rhs: AffineExpr) -> Sum {
        let expr = AffineExpr::binary(self.cx, op, self.rebuild(lhs), rhs);
        let known = self.opaque.iter().position(|&known| known == expr);
        let position = known.unwrap_or(self.opaque.len());
        self.opaque.extend(known.is_none().then_some(expr));
        Sum::of(Term::Opaque(position), 1)
    }

    fn rebuild(&self, sum: &Sum) -> AffineExpr {
        let cx = self.cx;
        sum.0.iter().fold(AffineExpr::constant(cx, 0), |all, &(term, coefficient)| {
            let factor = match term {
                Term::Dim(position) => AffineExpr::dim(cx, position),
                Term::Symbol(position) => AffineExpr::symbol(cx, position),
                Term::Opaque(position) => self.opaque[position],
                Term::One => AffineExpr::constant(cx, 1),
            };
            let product =
                AffineExpr::binary(cx, Mul, factor, AffineExpr::constant(cx, coefficient));
            AffineExpr::binary(cx, Add, all, product)
        })
    }

    /// Orders the terms of a sum that multiplies or divides by symbols. Each that is made of two inputs, or of an input
    /// and a number, goes beside the first of them, and dimensions and symbols of one position go together.
    fn interleave(&self, sum: &mut Sum) {
        let cx = self.cx;
        sum.0.sort_by_key(|&(term, _)| match term {
            Term::Dim(position) => (position, 0, 0),
            Term::Symbol(position) => (position, 3, 0),
            Term::One => (u32::MAX, 1, 0),
            Term::Opaque(at) => match self.opaque[at].kind(cx) {
                Binary(_, lhs, rhs) => match (lhs.kind(cx), rhs.kind(cx)) {
                    (Dim(position), Constant(_)) => (position, 1, 0),
                    (Dim(position), Symbol(other)) => (position, 2, other),
                    (Symbol(position), Symbol(_) | Constant(_)) => (position, 4, 0),
                    _ => (u32::MAX, 0, 0),
                },
                _ => (u32::MAX, 0, 0),
            },
        });
    }
}

/// `dividend` over `symbol`, if `op` divides and the symbol is a factor of each term.
fn divided_by_symbol(
    cx: &Context,
    op: AffineOp,
    dividend: AffineExpr,
    symbol: AffineExpr,
) -> Option<AffineExpr> {
    if matches!(op, Add | Mul) || !matches!(symbol.kind(cx), Symbol(_)) {
        return None;
    }
    let divide = |part| divided_by_symbol(cx, op, part, symbol);
    match dividend.kind(cx) {
        _ if dividend == symbol => Some(AffineExpr::constant(cx, 1)),
        Constant(0) => Some(dividend),
        Binary(Add, lhs, rhs) => Some(AffineExpr::binary(cx, Add, divide(lhs)?, divide(rhs)?)),
        Binary(Mul, lhs, rhs) => {
            let (lhs, rhs) =
                divide(lhs).map(|lhs| (lhs, rhs)).or_else(|| Some((lhs, divide(rhs)?)))?;
            Some(AffineExpr::binary(cx, Mul, lhs, rhs))
        }
        _ => None,
    }
}

impl AffineExpr {
    /// The same function with like terms collected, common factors cancelled, and the terms in MLIR's order:
    /// `(d0 * 4 + 8) floordiv 4 - d0` is `2`. It is this expression itself if it has over 512 nodes, or if that
    /// could overflow where this does not.
    pub fn simplified(self, cx: &Context) -> Self {
        let nodes = self.walk(cx).take(MAX_NODES + 1).count();
        if nodes > MAX_NODES {
            return self;
        }
        let most = nodes.max(MAX_EXPANDED_NODES);
        let is_no_worse = |new: &Self| {
            *new == self
                || (new.walk(cx).nth(most).is_none() && overflows_no_sooner(cx, *new, self))
        };
        let ways = [Remainders::Expanded, Remainders::Whole].into_iter();
        ways.filter_map(|way| self.collected(cx, way)).find(is_no_worse).unwrap_or(self)
    }

    fn collected(self, cx: &Context, remainders: Remainders) -> Option<Self> {
        let mut flattener = Flattener::new(cx, remainders);
        let mut sum = flattener.flatten(self)?;
        let plain = flattener.rebuild(&sum);
        let scales_by_symbol = |expr: Self| matches!(expr.kind(cx), Binary(op, _, by) if op != Add && by.as_constant(cx).is_none());
        if plain == self || !self.walk(cx).any(scales_by_symbol) {
            return Some(plain);
        }
        flattener.interleave(&mut sum);
        Some(flattener.rebuild(&sum))
    }

    /// The coefficient of each of so many `dims`, then of each of so many `symbols`, and last the constant, if the
    /// expression is a sum of multiples of those.
    pub fn coefficients(self, cx: &Context, dims: u32, symbols: u32) -> Option<Vec<i64>> {
        let (dims, count) = (dims as usize, dims as usize + symbols as usize);
        let mut all = vec![0; count + 1];
        for (term, coefficient) in Flattener::new(cx, Remainders::Expanded).flatten(self)?.0 {
            let position = match term {
                Term::Dim(position) => Some(position as usize).filter(|&position| position < dims),
                Term::Symbol(position) => {
                    Some(dims + position as usize).filter(|&position| position < count)
                }
                Term::Opaque(_) => None,
                Term::One => Some(count),
            };
            all[position?] = coefficient;
        }
        Some(all)
    }
}
