//! Affine expressions, of which affine maps and integer sets are made.

mod algebra;
mod applied;
mod flatten;
mod reach;
mod simplify;

pub use applied::AppliedMap;

use crate::Context;
use crate::intern::Id;

/// An interned expression over dimensions, symbols and constants.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AffineExpr(Id);

/// The parts of an [`AffineExpr`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AffineExprKind {
    /// `d0`, by position.
    Dim(u32),
    /// `s0`, by position.
    Symbol(u32),
    /// `42`
    Constant(i64),
    /// An operator and its two operands.
    Binary(AffineOp, AffineExpr, AffineExpr),
}

/// An operator of affine expressions. `a - b` is `a + b * -1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
    /// `mod`, whose result is never negative.
    Mod,
}

/// A condition on the points of an integer set.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AffineConstraint {
    /// `expr == 0`
    Zero(AffineExpr),
    /// `expr >= 0`
    NonNegative(AffineExpr),
}

impl AffineConstraint {
    /// The expression that is compared with zero.
    pub fn expr(self) -> AffineExpr {
        let (Self::Zero(expr) | Self::NonNegative(expr)) = self;
        expr
    }
}

/// An expression, with the facts about it that would otherwise take a walk to learn.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct ExprNode {
    kind: AffineExprKind,
    /// One more than the highest dimension used.
    dims: u32,
    /// One more than the highest symbol used.
    symbols: u32,
    depth: u32,
    /// The largest number known to divide the value.
    divisor: i64,
}

impl AffineExpr {
    /// The dimension at `position`.
    pub fn dim(cx: &Context, position: u32) -> Self {
        Self::intern(cx, AffineExprKind::Dim(position))
    }

    /// The symbol at `position`.
    pub fn symbol(cx: &Context, position: u32) -> Self {
        Self::intern(cx, AffineExprKind::Symbol(position))
    }

    /// The constant `value`.
    pub fn constant(cx: &Context, value: i64) -> Self {
        Self::intern(cx, AffineExprKind::Constant(value))
    }

    /// `lhs op rhs`, simplified as MLIR simplifies it: `2 + d0 + 3` is `d0 + 5`.
    pub fn binary(cx: &Context, op: AffineOp, lhs: Self, rhs: Self) -> Self {
        simplify::Simplifier(cx).binary(op, lhs, rhs)
    }

    /// The parts of this expression.
    pub fn kind(self, cx: &Context) -> AffineExprKind {
        self.node(cx).kind
    }

    /// Whether no dimension occurs in this expression.
    pub fn is_symbolic(self, cx: &Context) -> bool {
        self.node(cx).dims == 0
    }

    /// The value, if this is a constant.
    pub fn as_constant(self, cx: &Context) -> Option<i64> {
        match self.kind(cx) {
            AffineExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The operands, if this applies `op`.
    pub fn operands_of(self, op: AffineOp, cx: &Context) -> Option<(Self, Self)> {
        match self.kind(cx) {
            AffineExprKind::Binary(applied, lhs, rhs) if applied == op => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// The operands, if this applies `op` with a constant on the right.
    pub fn by_constant(self, op: AffineOp, cx: &Context) -> Option<(Self, i64)> {
        let (lhs, rhs) = self.operands_of(op, cx)?;
        Some((lhs, rhs.as_constant(cx)?))
    }

    pub(crate) fn depth(self, cx: &Context) -> u32 {
        self.node(cx).depth
    }

    pub(crate) fn is_within(self, cx: &Context, dims: u32, symbols: u32) -> bool {
        let node = self.node(cx);
        node.dims <= dims && node.symbols <= symbols
    }

    fn node(self, cx: &Context) -> &ExprNode {
        cx.interned.affine_exprs.get(self.0)
    }

    fn intern(cx: &Context, kind: AffineExprKind) -> Self {
        let leaf = ExprNode { kind, dims: 0, symbols: 0, depth: 0, divisor: 1 };
        let node = match kind {
            AffineExprKind::Dim(position) => ExprNode { dims: position.saturating_add(1), ..leaf },
            AffineExprKind::Symbol(position) => {
                ExprNode { symbols: position.saturating_add(1), ..leaf }
            }
            AffineExprKind::Constant(value) => ExprNode { divisor: value.wrapping_abs(), ..leaf },
            AffineExprKind::Binary(op, lhs, rhs) => {
                let (left, right) = (lhs.node(cx), rhs.node(cx));
                let divisor = match op {
                    AffineOp::Mul => left.divisor.checked_mul(right.divisor),
                    AffineOp::Add | AffineOp::Mod => Some(gcd(left.divisor, right.divisor)),
                    AffineOp::FloorDiv | AffineOp::CeilDiv => {
                        let by = rhs.as_constant(cx);
                        by.and_then(|by| exact_quotient(left.divisor, by)).map(i64::wrapping_abs)
                    }
                };
                ExprNode {
                    kind,
                    dims: left.dims.max(right.dims),
                    symbols: left.symbols.max(right.symbols),
                    depth: left.depth.max(right.depth) + 1,
                    divisor: divisor.unwrap_or(1),
                }
            }
        };
        Self(cx.interned.affine_exprs.intern(node))
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.wrapping_abs() } else { gcd(b, a.wrapping_rem(b)) }
}

fn exact_quotient(dividend: i64, divisor: i64) -> Option<i64> {
    (dividend.checked_rem(divisor)? == 0).then(|| dividend / divisor)
}
