//! Arithmetic on `APInt`, `APFloat` and `double`.

use crate::ods::cpp::convert::coerced;
use crate::ods::cpp::resolve::{Failure, Resolved, Resolver, Typed, WithType};
use crate::ods::cpp::syntax::{Node, Operator};
use crate::ods::cpp::{CppType, Expr, ExprKind};

impl Resolver<'_> {
    pub(super) fn big_integer_method(
        &mut self,
        this: Expr,
        name: &str,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        let read = |how| this.clone().pipe(how);
        let (how, function) = match (name, arguments) {
            ("logBase2", []) => return Ok(Some(read("unsigned").pipe("log2").typed(CppType::INT))),
            ("exactLogBase2", []) => {
                let log = Expr::choice(
                    Expr::THIS.pipe("is_power_of_two"),
                    Expr::THIS.pipe("log2"),
                    Expr::integer(-1),
                );
                return Ok(Some(read("unsigned").with(log).typed(CppType::INT)));
            }
            ("countr_zero" | "countTrailingZeros", []) => {
                let count = Expr::choice(
                    read("unsigned"),
                    read("unsigned").pipe("trailing_zeros"),
                    read("type_of").pipe("bit_width"),
                );
                return Ok(Some(count.typed(CppType::INT)));
            }
            ("getBoolValue", []) => {
                return Ok(Some(
                    read("unsigned").equals(Expr::integer(0)).negate().typed(CppType::Bool),
                ));
            }
            ("popcount", []) => {
                return Ok(Some(read("unsigned").pipe("count_ones").typed(CppType::INT)));
            }
            ("getActiveBits", []) => {
                let bits = Expr::call("add", [read("unsigned").pipe("log2"), Expr::integer(1)]);
                return Ok(Some(bits.typed(CppType::INT)));
            }
            ("isMaxValue", []) => {
                return Ok(Some(read("signed").equals(Expr::integer(-1)).typed(CppType::Bool)));
            }
            ("isMinSignedValue", []) => {
                let is_negative = Expr::call("lt", [read("signed"), Expr::integer(0)]);
                return Ok(Some(
                    Expr::all([is_negative, read("unsigned").pipe("is_power_of_two")])
                        .typed(CppType::Bool),
                ));
            }
            ("abs", []) => return Ok(Some(as_wide_as(&this, absolute(read("signed"))))),
            ("zext" | "sext" | "trunc" | "zextOrTrunc" | "sextOrTrunc", [width]) => {
                let ty = self.expect(width, &CppType::INT)?.pipe("signless_type");
                let value = read(if name.starts_with('z') { "unsigned" } else { "signed" });
                return Ok(Some(
                    Expr::call("integer_attr", [ty, value]).typed(CppType::BigInteger),
                ));
            }
            ("sdiv", [_]) => ("signed", "div"),
            ("udiv", [_]) => ("unsigned", "div"),
            ("srem", [_]) => ("signed", "rem"),
            ("urem", [_]) => ("unsigned", "rem"),
            ("shl", [_]) => ("unsigned", "shl"),
            ("lshr", [_]) => ("unsigned", "shr"),
            ("ashr", [_]) => ("signed", "shr"),
            _ => return Ok(None),
        };
        let other = match self.value(&arguments[0])? {
            Typed { expr, ty: CppType::BigInteger } => expr.pipe(how),
            other => self.convert(other, &CppType::INT)?,
        };
        Ok(Some(as_wide_as(&this, Expr::call(function, [read(how), other]))))
    }

    pub(super) fn big_float_method(
        &mut self,
        this: Expr,
        name: &str,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        let value = this.clone().pipe("exact_float");
        let is_zero = Expr::THIS.equals(Expr::float(0.0));
        let is_negative = Expr::THIS.pipe("has_sign_bit");
        let holds = match (name, arguments) {
            ("isZero", []) => is_zero,
            ("isPosZero", []) => Expr::all([is_zero, is_negative.negate()]),
            ("isNegZero", []) => Expr::all([is_zero, is_negative]),
            ("isNegative", []) => is_negative,
            ("isNaN", []) => Expr::THIS.equals(Expr::THIS).negate(),
            ("isExactlyValue", [other]) => {
                // The two zeros are equal, and not exactly so.
                let other = Expr::call(
                    "float_attr",
                    [this.pipe("type_of"), self.expect(other, &CppType::DOUBLE)?],
                );
                let other = other.pipe("exact_float");
                let signs =
                    value.clone().pipe("has_sign_bit").equals(other.clone().pipe("has_sign_bit"));
                return Ok(Some(Expr::all([value.equals(other), signs]).typed(CppType::Bool)));
            }
            _ => return Ok(None),
        };
        Ok(Some(value.with(holds).typed(CppType::Bool)))
    }

    /// Arithmetic on more than integers. `None` leaves that to the subset that all C++ shares.
    pub(in crate::ods::cpp) fn rule_arithmetic(
        &self,
        operator: Operator,
        function: &'static str,
        left: &Typed,
        right: &Typed,
    ) -> Resolved<Option<Typed>> {
        let is_either = |test: fn(&CppType) -> bool| test(&left.ty) || test(&right.ty);
        let both = |ty: &CppType| -> Resolved<[Expr; 2]> {
            let convert = |value: &Typed| match (&value.ty, ty) {
                (CppType::BigFloat, _) => Ok(value.expr.clone().pipe("exact_float")),
                _ => self.convert(value.clone(), ty).map_err(|_| Failure::Outside),
            };
            Ok([convert(left)?, convert(right)?])
        };
        let on_floats = match operator {
            Operator::Add => Some("float_add"),
            Operator::Subtract => Some("float_sub"),
            Operator::Multiply => Some("float_mul"),
            Operator::Divide => Some("float_div"),
            _ => None,
        };
        Ok(Some(match on_floats {
            _ if matches!(function, "lt" | "le") => return Ok(None),
            Some(function) if left.ty == CppType::BigFloat => {
                let ty = left.expr.clone().pipe("type_of");
                Expr::call("float_attr", [ty, Expr::call(function, both(&CppType::DOUBLE)?)])
                    .typed(CppType::BigFloat)
            }
            Some(function) if is_either(|ty| matches!(ty, CppType::Float { .. })) => {
                let ty = if is_either(|ty| *ty == CppType::DOUBLE) {
                    CppType::DOUBLE
                } else {
                    CppType::Float { width: 32 }
                };
                coerced(Expr::call(function, both(&ty)?).typed(CppType::DOUBLE), &ty)
            }
            _ if operator == Operator::Add && is_either(|ty| *ty == CppType::String) => {
                Expr::call("concat", both(&CppType::String)?).typed(CppType::String)
            }
            _ if is_either(|ty| *ty == CppType::BigInteger) => {
                let wide = if left.ty == CppType::BigInteger { left } else { right };
                as_wide_as(&wide.expr, Expr::call(function, both(&CppType::INT)?))
            }
            _ => return Ok(None),
        }))
    }

    pub(in crate::ods::cpp) fn rule_prefix(&self, operator: char, value: &Typed) -> Option<Typed> {
        let negated = |float: Expr| float.pipe("float_neg");
        let this = value.expr.clone();
        Some(match (operator, &value.ty) {
            ('-' | '~', CppType::BigInteger) => {
                let (function, left) = if operator == '-' { ("sub", 0) } else { ("xor", -1) };
                as_wide_as(
                    &this,
                    Expr::call(function, [Expr::integer(left), this.clone().pipe("signed")]),
                )
            }
            ('-', CppType::BigFloat) => {
                let operands = [this.clone().pipe("type_of"), negated(this.pipe("exact_float"))];
                Expr::call("float_attr", operands).typed(CppType::BigFloat)
            }
            ('-', CppType::Float { .. }) if !matches!(this.kind, ExprKind::Float(_)) => {
                negated(this).typed(value.ty.clone())
            }
            _ => return None,
        })
    }
}

/// `value`, wrapped to an `APInt` of the width of `other`.
fn as_wide_as(other: &Expr, value: Expr) -> Typed {
    // The type of a result is that of its first operand, so a chain need not repeat itself.
    let ty = match (&other.kind, other.operands.first()) {
        (ExprKind::Call("integer_attr"), Some(ty)) => ty.clone(),
        _ => other.clone().pipe("type_of"),
    };
    Expr::call("integer_attr", [ty, value]).typed(CppType::BigInteger)
}

pub(super) fn absolute(value: Expr) -> Expr {
    let is_negative = Expr::call("lt", [Expr::THIS, Expr::integer(0)]);
    value.with(Expr::choice(
        is_negative,
        Expr::call("sub", [Expr::integer(0), Expr::THIS]),
        Expr::THIS,
    ))
}

/// The integers of `value`, which is passed on from one type to another. The rule declines if that would change any.
pub(super) fn kept_whole(value: Expr, from: &CppType, to: &CppType) -> Option<Expr> {
    let (least, width) = match (from, to) {
        (CppType::Optional(from), _) => return kept_whole(value, from, to),
        (_, CppType::Optional(to)) => return kept_whole(value, from, to),
        (CppType::List(from), CppType::List(to)) => {
            return Some(value.map(kept_whole(Expr::THIS, from, to)?));
        }
        (CppType::Integer { .. }, CppType::Bool) => (0, 1),
        (CppType::Integer { .. }, &CppType::Integer { width, is_signed }) => {
            (if is_signed { -1_i128 << (width - 1) } else { 0 }, width)
        }
        _ => return None,
    };
    let [least, most] = [least, least + (1 << width) - 1].map(Expr::integer);
    Some(Expr::call("within", [value, least, most]))
}
