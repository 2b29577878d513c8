//! An affine expression has the same value after it is simplified as before.

use fastrand::Rng;
use opgen_runtime::Context;
use opgen_runtime::affine::{AffineExpr, AffineExprKind, AffineOp};

/// An expression as it was written.
#[derive(Clone, Debug)]
enum Tree {
    Leaf(AffineExprKind),
    Binary(AffineOp, Box<[Tree; 2]>),
}

impl Tree {
    fn binary(op: AffineOp, lhs: &Self, rhs: &Self) -> Self {
        Self::Binary(op, Box::new([lhs.clone(), rhs.clone()]))
    }

    /// Each step combines earlier ones, since most rewrites look for a part that occurs twice.
    fn random(rng: &mut Rng) -> Self {
        use AffineExprKind::{Constant, Dim, Symbol};
        use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
        let leaves = [Dim(0), Dim(1), Symbol(0), Constant(-1), Constant(rng.i64(-6..=12))];
        let mut parts = Vec::from(leaves.map(Self::Leaf));
        if rng.bool() {
            let (dividend, divisor) = (&parts[0], &parts[rng.usize(2..5)]);
            parts.push(Self::binary(Mul, &Self::binary(FloorDiv, dividend, divisor), divisor));
        }
        for _ in 0..rng.usize(1..6) {
            let op = [Add, Add, Add, Mul, Mul, FloorDiv, CeilDiv, Mod][rng.usize(..8)];
            let mut operands = [&parts[parts.len() - 1], &parts[rng.usize(..parts.len())]];
            rng.shuffle(&mut operands);
            parts.push(Self::binary(op, operands[0], operands[1]));
        }
        parts.pop().unwrap()
    }

    fn of(cx: &Context, expr: AffineExpr) -> Self {
        match expr.kind(cx) {
            AffineExprKind::Binary(op, lhs, rhs) => {
                Self::binary(op, &Self::of(cx, lhs), &Self::of(cx, rhs))
            }
            leaf => Self::Leaf(leaf),
        }
    }

    fn build(&self, cx: &Context) -> AffineExpr {
        match self {
            Self::Leaf(AffineExprKind::Dim(position)) => AffineExpr::dim(cx, *position),
            Self::Leaf(AffineExprKind::Constant(value)) => AffineExpr::constant(cx, *value),
            Self::Leaf(_) => AffineExpr::symbol(cx, 0),
            Self::Binary(op, operands) => {
                AffineExpr::binary(cx, *op, operands[0].build(cx), operands[1].build(cx))
            }
        }
    }

    /// There is none where a divisor is not positive, or a step overflows.
    fn value(&self, point: [i64; 3]) -> Option<i64> {
        let (op, lhs, rhs) = match self {
            Self::Leaf(AffineExprKind::Dim(position)) => return Some(point[*position as usize]),
            Self::Leaf(AffineExprKind::Constant(value)) => return Some(*value),
            Self::Leaf(_) => return Some(point[2]),
            Self::Binary(op, operands) => {
                (op, operands[0].value(point)?, operands[1].value(point)?)
            }
        };
        match op {
            AffineOp::Add => lhs.checked_add(rhs),
            AffineOp::Mul => lhs.checked_mul(rhs),
            _ if rhs <= 0 => None,
            AffineOp::FloorDiv => Some(lhs.div_euclid(rhs)),
            AffineOp::CeilDiv => Some(-(-lhs).div_euclid(rhs)),
            AffineOp::Mod => Some(lhs.rem_euclid(rhs)),
        }
    }
}

#[test]
fn simplifying_keeps_the_value() {
    let (cx, mut rng, mut compared) = (Context::new(), Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let written = Tree::random(&mut rng);
        let simplified = Tree::of(&cx, written.build(&cx));
        for _ in 0..4 {
            let point = [rng.i64(-20..20), rng.i64(-20..20), rng.i64(1..8)];
            let Some(value) = written.value(point) else { continue };
            assert_eq!(simplified.value(point), Some(value), "{written:?} at {point:?}");
            compared += 1;
        }
    }
    assert!(compared > 30_000, "{compared}");
}
