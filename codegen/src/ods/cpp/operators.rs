//! Prefix and binary operators.

use super::convert::{coerced, narrowed};
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType};
use super::syntax::{Kind, Node, Operator};
use super::{CppType, Expr, ExprKind};

impl Resolver<'_> {
    pub fn prefix(&mut self, operator: char, operand: &Node) -> Resolved {
        if operator == '!' {
            return Ok(self.condition(operand)?.negate().typed(CppType::Bool));
        }
        let value = self.value(operand)?;
        if let Some(result) = self.rule_prefix(operator, &value).filter(|_| self.is_in_rule) {
            return Ok(result);
        }
        Ok(match (operator, &value.expr.kind, &value.ty) {
            ('*', _, CppType::Optional(inner)) => {
                value.expr.pipe("present").typed((**inner).clone())
            }
            ('*' | '+' | '&', ..) => value,
            ('-', ExprKind::Float(bits), _) => Expr::float(-f64::from_bits(*bits)).typed(value.ty),
            // The operator that MLIR generates keeps to the enum's bits.
            ('~', _, &CppType::Enum(id)) if self.scope.model[id].bits.is_some() => {
                let all =
                    self.scope.model[id].numbered_cases().fold(0, |all, (_, bits)| all | bits);
                let others = Expr::call("xor", [Expr::integer(-1), value.expr]);
                Expr::call("and", [others, Expr::integer(all)]).typed(value.ty)
            }
            _ => {
                let ty = arithmetic_type(&value.ty);
                let (function, left) = if operator == '-' { ("sub", 0) } else { ("xor", -1) };
                let exact = Expr::call(function, [Expr::integer(left), self.integer(value)?]);
                match operand.kind {
                    // `-1U` and `~0u` are how C++ spells the greatest number.
                    Kind::Integer { width, is_signed: false, .. } => {
                        wrapped(exact, width).typed(ty)
                    }
                    _ => exact.typed(ty),
                }
            }
        })
    }

    /// An operand of arithmetic. C++ has arithmetic on more than integers, so nothing here misfits.
    fn integer(&self, value: Typed) -> Resolved<Expr> {
        self.convert(value, &CppType::INT).map_err(|_| Failure::Outside)
    }

    pub fn binary(&mut self, operator: Operator, left: &Node, right: &Node) -> Resolved {
        use Operator::*;
        if matches!(operator, Equal | NotEqual) {
            let equal = self.equality(left, right)?;
            return Ok(if operator == Equal { equal } else { equal.negate() }.typed(CppType::Bool));
        }
        let is_order = matches!(operator, Less | Greater | LessOrEqual | GreaterOrEqual);
        let mut side = |node: &Node, other: &Node| match (&node.kind, &other.kind) {
            (Kind::Binary(Subtract, parts), Kind::Integer { .. }) if is_order => {
                self.in_range(parts)
            }
            _ => self.resolve(node),
        };
        let (left, right) = (side(left, right)?, side(right, left)?);
        self.arithmetic(operator, left, right)
    }

    /// A difference that is compared with a literal. With an unsigned `n`, `n - 1 < 4` tests both ends of a range.
    fn in_range(&mut self, [number, least]: &[Node; 2]) -> Resolved {
        let number = self.resolve(number)?;
        let width = match (&number.ty, &number.expr.kind, &least.kind) {
            (_, ExprKind::Call("len" | "bit_width" | "unsigned"), Kind::Integer { .. }) => Some(64),
            (
                &CppType::Integer { width, is_signed },
                _,
                &Kind::Integer { width: wide, is_signed: is_plain, .. },
            ) => (!is_signed && width >= 32)
                .then_some(width)
                .or((!is_plain && wide >= width).then_some(wide)),
            _ => None,
        };
        let least = self.resolve(least)?;
        let exact = self.arithmetic(Operator::Subtract, number, least)?;
        Ok(match width {
            Some(width) if exact.ty == CppType::INT => wrapped(exact.expr, width).typed(exact.ty),
            _ => exact,
        })
    }

    fn arithmetic(&mut self, operator: Operator, left: Typed, right: Typed) -> Resolved {
        use Operator::*;
        let function = match operator {
            Less | Greater => "lt",
            LessOrEqual | GreaterOrEqual => "le",
            BitOr => "or",
            BitXor => "xor",
            BitAnd => "and",
            ShiftLeft => "shl",
            ShiftRight => "shr",
            Add => "add",
            Subtract => "sub",
            Multiply => "mul",
            Divide => "div",
            Remainder => "rem",
            Or | And | Equal | NotEqual => return Err(Failure::Outside),
        };
        if self.is_in_rule
            && let Some(result) = self.rule_arithmetic(operator, function, &left, &right)?
        {
            return Ok(result);
        }
        let compares = matches!(function, "lt" | "le");
        let ty = if compares { CppType::Bool } else { arithmetic_type(&left.ty) };
        let number = |value: Typed| match value.ty {
            CppType::Float { .. } if compares => Ok(value.expr),
            _ => self.integer(value),
        };
        let mut operands = [number(left)?, number(right)?];
        if matches!(operator, Greater | GreaterOrEqual) {
            operands.reverse();
        }
        Ok(Expr::call(function, operands).typed(ty))
    }

    pub fn equality(&mut self, left: &Node, right: &Node) -> Resolved<Expr> {
        if let Some(test) = self.adjacent_find(left, right) {
            return test;
        }
        let nodes = [left, right];
        let (left, right) = (self.resolve(left)?, self.resolve(right)?);
        if let [(CppType::BigInteger, wide), (CppType::Integer { .. }, plain)]
        | [(CppType::Integer { .. }, plain), (CppType::BigInteger, wide)] =
            [&left, &right].map(|side| (&side.ty, side.expr.clone()))
        {
            return Ok(Expr::call("has_bits", [wide, plain]));
        }
        let (left, right) = (
            beside_unsigned(nodes[0], left.clone(), &right.ty),
            beside_unsigned(nodes[1], right, &left.ty),
        );
        let (left, right, ty) = self.unify(left, right)?;
        // Attributes stand for these, and one number has many attributes.
        let function = match if let CppType::Optional(inner) = &ty { inner } else { &ty } {
            CppType::BigInteger => "same_integer",
            CppType::BigFloat => "same_float",
            _ => "eq",
        };
        Ok(Expr::call(function, [left, right]))
    }
}

/// `value` as C++ compares it with an `other`: a signed number becomes unsigned, unless its type is the wider.
fn beside_unsigned(node: &Node, value: Typed, other: &CppType) -> Typed {
    let written = if let Kind::Prefix('-' | '~', operand) = &node.kind { operand } else { node };
    let width = match (&value.ty, &written.kind) {
        (CppType::Integer { is_signed: true, .. }, &Kind::Integer { width, .. }) => width,
        (&CppType::Integer { width, is_signed: true }, _) => width.max(32),
        _ => return value,
    };
    match *other {
        CppType::Integer { width: wide, is_signed: false } if wide >= width => {
            coerced(value, other)
        }
        _ => value,
    }
}

fn wrapped(exact: Expr, width: u32) -> Expr {
    narrowed(exact, &CppType::Integer { width, is_signed: false })
}

/// Bitwise operators keep to a bit enum.
fn arithmetic_type(operand: &CppType) -> CppType {
    if matches!(operand, CppType::Enum(_)) { operand.clone() } else { CppType::INT }
}
