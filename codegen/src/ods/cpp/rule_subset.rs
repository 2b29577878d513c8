//! The C++ that is translated only in rewrite rules: uses, constants, and arithmetic on attributes' values.

use super::builtins::Sort;
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType, is_context};
use super::syntax::{Kind, Node, Operator, Path};
use super::types::Declared;
use super::{Class, CppType, Expr, ExprKind, Test};
use crate::ods::OpId;

const DOUBLE: CppType = CppType::Float { width: 64 };

/// The matchers of `matchPattern` that compare a constant, or each element of a splat, with a number.
const NUMBER_MATCHERS: &[(&str, &str, i128)] = &[
    ("m_Zero", "integer_attr", 0),
    ("m_One", "integer_attr", 1),
    ("m_AnyZeroFloat", "float_attr", 0),
    ("m_OneFloat", "float_attr", 1),
];

impl Resolver<'_> {
    /// `None` leaves the call to the subset that all C++ shares.
    pub(super) fn rule_call(
        &mut self,
        callee: &Node,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        match &callee.kind {
            Kind::Member(receiver, method) if is_context(receiver) => {
                self.rule_builder_method(&method.name, arguments)
            }
            Kind::Member(receiver, method) => {
                self.rule_method(receiver, method, arguments).map(Some)
            }
            Kind::Name(path) => self.rule_function(path, arguments),
            _ => Ok(None),
        }
    }

    /// The op that `node` is, or that defines it.
    pub(super) fn op_of(&mut self, node: &Node) -> Resolved<Expr> {
        let value = self.value(node)?;
        as_op(value).ok_or(Failure::Outside)
    }

    fn rule_builder_method(&mut self, name: &str, arguments: &[Node]) -> Resolved<Option<Typed>> {
        let ("getZeroAttr" | "getOneAttr", [ty]) = (name, arguments) else { return Ok(None) };
        let operands = [self.expect(ty, &Sort::Type.into())?, Expr::integer(name == "getOneAttr")];
        Ok(Some(Expr::call("splat_attr", operands).typed(Sort::Builtin("TypedAttr"))))
    }

    fn rule_function(&mut self, path: &Path, arguments: &[Node]) -> Resolved<Option<Typed>> {
        let class = path.arguments.first();
        Ok(Some(match (path.plain(), arguments) {
            ("success" | "succeeded", [holds]) => self.boolean(holds)?,
            ("failure" | "failed", [holds]) => self.condition(holds)?.negate().typed(CppType::Bool),
            ("success" | "failure", []) => {
                Expr::integer(path.plain() == "success").typed(CppType::Bool)
            }
            ("matchPattern", [value, matcher]) => {
                self.match_pattern(value, matcher)?.typed(CppType::Bool)
            }
            ("isa", [value])
                if let Some(class @ ("BlockArgument" | "OpResult")) = class.map(Path::plain) =>
            {
                let is_argument = self.op_of(value)?.equals(Expr::NULL);
                if class == "OpResult" { is_argument.negate() } else { is_argument }
                    .typed(CppType::Bool)
            }
            ("cast", [value]) if class.is_some_and(|class| class.plain() == "OpResult") => {
                self.value(value)?
            }
            ("cast" | "dyn_cast" | "dyn_cast_or_null" | "dyn_cast_if_present", [value])
                if let Some(op) = self.op_class(path) =>
            {
                let value = self.op_of(value)?;
                self.only_if_of(value, op)
            }
            ("min" | "max", [a, b]) => {
                let (a, b) = (self.resolve(a)?, self.resolve(b)?);
                let (a, b, ty) = self.unify(a, b)?;
                let (low, high) = if path.plain() == "min" { (&b, &a) } else { (&a, &b) };
                Expr::choice(Expr::call("lt", [low.clone(), high.clone()]), b, a).typed(ty)
            }
            ("abs", [value]) => {
                let value = self.value(value)?;
                if !matches!(value.ty, CppType::Integer { .. }) {
                    return Err(Failure::Outside);
                }
                absolute(value.expr).typed(CppType::INT)
            }
            ("Log2_32" | "Log2_64", [value]) => {
                self.expect(value, &CppType::INT)?.pipe("log2").typed(CppType::INT)
            }
            ("countr_zero", [value]) => {
                self.expect(value, &CppType::INT)?.pipe("trailing_zeros").typed(CppType::INT)
            }
            ("Twine", [text]) => self.expect(text, &CppType::String)?.typed(CppType::String),
            _ => return Ok(None),
        }))
    }

    fn match_pattern(&mut self, value: &Node, matcher: &Node) -> Resolved<Expr> {
        let Kind::Call(callee, arguments) = &matcher.kind else { return Err(Failure::Outside) };
        let (Kind::Name(name), []) = (&callee.kind, &arguments[..]) else {
            return Err(Failure::Outside);
        };
        let constant = match self.value(value)? {
            Typed { expr, ty: CppType::Attribute(_) } => expr,
            other => as_op(other).ok_or(Failure::Outside)?.pipe("constant"),
        };
        let (class, holds) =
            match (name.plain(), NUMBER_MATCHERS.iter().find(|it| it.0 == name.plain())) {
                ("m_Constant", _) => return Ok(constant.equals(Expr::NULL).negate()),
                ("m_NonZero", _) => {
                    ("integer_attr", Expr::THIS.pipe("unsigned").equals(Expr::integer(0)).negate())
                }
                (_, Some(&(_, class @ "float_attr", number))) => {
                    (class, Expr::THIS.pipe("exact_float").equals(Expr::float(number as f64)))
                }
                (_, Some(&(_, class, number))) => {
                    (class, Expr::THIS.pipe("unsigned").equals(Expr::integer(number)))
                }
                _ => return Err(Failure::Outside),
            };
        Ok(constant
            .pipe("splat_value")
            .with(Expr::all([Expr::THIS.is(Test::Attribute(class)), holds])))
    }

    /// The op that the template argument of a name declares.
    fn op_class(&self, name: &Path) -> Option<OpId> {
        match self.scope.declared(name.arguments.first()?)? {
            Declared::Op(op) => Some(op),
            _ => None,
        }
    }

    fn only_if_of(&self, value: Expr, op: OpId) -> Typed {
        let is_it = Expr::THIS.pipe("op_name").equals(Expr::string(&self.scope.model[op].name));
        value.with(Expr::choice(is_it, Expr::THIS, Expr::NULL)).typed(CppType::Operation)
    }

    fn rule_method(&mut self, node: &Node, method: &Path, arguments: &[Node]) -> Resolved {
        let (receiver, name) = (self.value(node)?, &*method.name);
        if let Kind::Call(callee, _) = &node.kind
            && let Kind::Name(cast) | Kind::Member(_, cast) = &callee.kind
            && let (Some(op), [], CppType::Operation) =
                (self.op_class(cast), arguments, &receiver.ty)
            && let Some(member) = self.getter_of(op, name)
        {
            return Ok(receiver.expr.with(member.expr).typed(member.ty));
        }
        let this = receiver.expr.clone();
        let found = match (&receiver.ty, arguments) {
            (CppType::Value | CppType::Operation, _) => {
                self.ir_method(&receiver, method, arguments)?
            }
            (CppType::BigInteger, _) => self.big_integer_method(this, name, arguments)?,
            (CppType::BigFloat, _) => self.big_float_method(this, name, arguments)?,
            (CppType::String, []) if name == "str" => Some(receiver.clone()),
            (CppType::String, [other]) if name == "concat" => Some(
                Expr::call("concat", [this, self.expect(other, &CppType::String)?])
                    .typed(CppType::String),
            ),
            (CppType::Attribute(_), []) => match name {
                "isSplat" => {
                    Some(this.is(Test::Attribute("splat_elements_attr")).typed(CppType::Bool))
                }
                "getSplatValue" if let [class] = &method.arguments[..] => {
                    let ty = self.scope.type_of_path(class);
                    (ty != CppType::Unknown)
                        .then(|| self.scope.load(this.pipe("splat_value"), &ty).typed(ty))
                }
                "hasOneUse" | "use_empty" | "getDefiningOp" => {
                    return Err(self.lacks("an attribute", name));
                }
                _ => None,
            },
            _ => None,
        };
        found.map_or_else(|| self.method_of(receiver, method, arguments), Ok)
    }

    /// A condition falls back to a hook at any failure, so this one is kept aside.
    fn lacks(&mut self, receiver: &str, method: &str) -> Failure {
        self.misfit = Some(format!("{receiver} has no method `{method}`"));
        Failure::Outside
    }

    fn ir_method(
        &mut self,
        receiver: &Typed,
        method: &Path,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        let (this, is_value) = (receiver.expr.clone(), receiver.ty == CppType::Value);
        let op = if is_value { this.clone().pipe("defining_op") } else { this.clone() };
        let has_uses = |count| Expr::call("has_uses", [this.clone(), count]).typed(CppType::Bool);
        Ok(Some(match (&*method.name, arguments) {
            ("hasOneUse", []) => has_uses(Expr::integer(1)),
            ("use_empty", []) => has_uses(Expr::integer(0)),
            ("hasNUses", [count]) => has_uses(self.expect(count, &CppType::INT)?),
            ("getDefiningOp", []) if let Some(class) = self.op_class(method) => {
                self.only_if_of(op, class)
            }
            ("getDefiningOp" | "getOwner" | "getOperation", []) if method.arguments.is_empty() => {
                op.typed(CppType::Operation)
            }
            ("getBlock" | "getParentBlock", []) => this.pipe("parent_block").typed(CppType::Block),
            ("getLoc", []) => this.pipe("location_attr").typed(CppType::Location),
            ("getAttrOfType", [name]) if let [class] = &method.arguments[..] => {
                let attribute = Expr::call("attribute", [op, self.expect(name, &CppType::String)?]);
                self.dyn_cast(attribute.typed(CppType::Attribute(Class::Any)), class)?
            }
            ("getDiscardableAttr", [name]) => {
                Expr::call("attribute", [op, self.expect(name, &CppType::String)?])
                    .typed(Sort::Attribute)
            }
            (name @ ("getInt" | "getSInt" | "getUInt" | "getValueAsDouble"), []) if is_value => {
                return Err(self.lacks("a value", name));
            }
            // A dag among the arguments of a call is an op in C++.
            (name, _) if is_value && name != "getType" && super::methods::is_op_method(name) => {
                self.method_of(op.typed(CppType::Operation), method, arguments)?
            }
            _ => return Ok(None),
        }))
    }

    fn big_integer_method(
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

    fn big_float_method(
        &mut self,
        this: Expr,
        name: &str,
        arguments: &[Node],
    ) -> Resolved<Option<Typed>> {
        let value = this.pipe("exact_float");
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
                let other = self.expect(other, &DOUBLE)?;
                let signs =
                    value.clone().pipe("has_sign_bit").equals(other.clone().pipe("has_sign_bit"));
                return Ok(Some(Expr::all([value.equals(other), signs]).typed(CppType::Bool)));
            }
            _ => return Ok(None),
        };
        Ok(Some(value.with(holds).typed(CppType::Bool)))
    }

    /// Arithmetic on more than integers. `None` leaves that to the subset that all C++ shares.
    pub(super) fn rule_arithmetic(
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
                Expr::call("float_attr", [ty, Expr::call(function, both(&DOUBLE)?)])
                    .typed(CppType::BigFloat)
            }
            Some(function) if is_either(|ty| matches!(ty, CppType::Float { .. })) => {
                Expr::call(function, both(&DOUBLE)?).typed(DOUBLE)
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

    pub(super) fn rule_prefix(&self, operator: char, value: &Typed) -> Option<Typed> {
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

fn as_op(value: Typed) -> Option<Expr> {
    match value.ty {
        CppType::Operation => Some(value.expr),
        CppType::Value => Some(value.expr.pipe("defining_op")),
        _ => None,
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

fn absolute(value: Expr) -> Expr {
    let is_negative = Expr::call("lt", [Expr::THIS, Expr::integer(0)]);
    value.with(Expr::choice(
        is_negative,
        Expr::call("sub", [Expr::integer(0), Expr::THIS]),
        Expr::THIS,
    ))
}
