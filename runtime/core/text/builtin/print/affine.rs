//! Affine maps and integer sets.

use crate::Value;
use crate::affine::{AffineConstraint, AffineExpr, AffineExprKind, AffineOp};
use crate::attributes::{AffineMapAttr, IntegerSetAttr};
use crate::text::Printer;

/// The values that are written for the dimensions and the symbols, if any are.
type Inputs<'a> = Option<(&'a [Value], &'a [Value])>;

impl Printer<'_> {
    /// Writes a map without the `affine_map<>` around it.
    pub fn affine_map(&mut self, map: AffineMapAttr) {
        self.affine_inputs(map.dim_count(self.cx), map.symbol_count(self.cx));
        self.text(" -> (");
        self.comma_separated(map.results(self.cx), |p, &result| p.affine_expr(result, None));
        self.text(")");
    }

    /// Writes a set without the `affine_set<>` around it.
    pub fn integer_set(&mut self, set: IntegerSetAttr) {
        self.affine_inputs(set.dim_count(self.cx), set.symbol_count(self.cx));
        self.text(" : (");
        self.comma_separated(set.constraints(self.cx), |p, constraint| {
            p.affine_expr(constraint.expr(), None);
            p.text(match constraint {
                AffineConstraint::Zero(_) => " == 0",
                AffineConstraint::NonNegative(_) => " >= 0",
            });
        });
        self.text(")");
    }

    /// Writes expressions over values, such as `%i + 1, symbol(%n) - %j`, with no brackets around them.
    ///
    /// # Panics
    /// If one uses a dimension or a symbol that has no value.
    pub fn affine_subscripts(&mut self, exprs: &[AffineExpr], dims: &[Value], symbols: &[Value]) {
        self.comma_separated(exprs, |p, &expr| p.affine_expr(expr, Some((dims, symbols))));
    }

    fn affine_inputs(&mut self, dims: u32, symbols: u32) {
        self.text("(");
        self.comma_separated(0..dims, |p, position| p.affine_input("d", position));
        self.text(")");
        if symbols > 0 {
            self.text("[");
            self.comma_separated(0..symbols, |p, position| p.affine_input("s", position));
            self.text("]");
        }
    }

    fn affine_input(&mut self, letter: &str, position: u32) {
        self.text(letter);
        self.number(position.into());
    }

    fn affine_expr(&mut self, expr: AffineExpr, inputs: Inputs<'_>) {
        let (op, lhs, rhs) = match (expr.kind(self.cx), inputs) {
            (AffineExprKind::Dim(position), None) => return self.affine_input("d", position),
            (AffineExprKind::Symbol(position), None) => return self.affine_input("s", position),
            (AffineExprKind::Dim(position), Some((dims, _))) => {
                return self.operand(dims[position as usize]);
            }
            (AffineExprKind::Symbol(position), Some((_, symbols))) => {
                self.text("symbol(");
                self.operand(symbols[position as usize]);
                return self.text(")");
            }
            (AffineExprKind::Constant(value), _) => return self.signed(value),
            (AffineExprKind::Binary(op, lhs, rhs), _) => (op, lhs, rhs),
        };
        let operator = match op {
            AffineOp::Add => {
                self.affine_expr(lhs, inputs);
                return self.affine_addend(rhs, inputs);
            }
            AffineOp::Mul if rhs.as_constant(self.cx) == Some(-1) => {
                self.text("-");
                return self.affine_operand(lhs, inputs);
            }
            AffineOp::Mul => " * ",
            AffineOp::FloorDiv => " floordiv ",
            AffineOp::CeilDiv => " ceildiv ",
            AffineOp::Mod => " mod ",
        };
        self.affine_operand(lhs, inputs);
        self.text(operator);
        self.affine_operand(rhs, inputs);
    }

    /// Writes ` + addend`, or a subtraction if it is negative.
    fn affine_addend(&mut self, addend: AffineExpr, inputs: Inputs<'_>) {
        let cx = self.cx;
        // The least number has no opposite to subtract.
        const LEAST: i64 = -i64::MAX;
        match (addend.as_constant(cx), addend.by_constant(AffineOp::Mul, cx)) {
            (Some(value @ LEAST..0), _) => {
                self.text(" - ");
                self.number(value.unsigned_abs());
            }
            (_, Some((term, -1))) => {
                self.text(" - ");
                let is_sum = term.operands_of(AffineOp::Add, cx).is_some();
                if is_sum {
                    self.affine_operand(term, inputs)
                } else {
                    self.affine_expr(term, inputs)
                }
            }
            (_, Some((term, scale @ LEAST..0))) => {
                self.text(" - ");
                self.affine_operand(term, inputs);
                self.text(" * ");
                self.number(scale.unsigned_abs());
            }
            _ => {
                self.text(" + ");
                self.affine_expr(addend, inputs);
            }
        }
    }

    /// Writes `expr`, in parentheses if it has an operator.
    fn affine_operand(&mut self, expr: AffineExpr, inputs: Inputs<'_>) {
        let is_binary = matches!(expr.kind(self.cx), AffineExprKind::Binary(..));
        self.text(if is_binary { "(" } else { "" });
        self.affine_expr(expr, inputs);
        self.text(if is_binary { ")" } else { "" });
    }
}
