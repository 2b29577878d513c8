//! The calls that are translated only in rewrite rules.

use super::numbers::absolute;
use crate::ods::cpp::builtins::Sort;
use crate::ods::cpp::convert::coerced;
use crate::ods::cpp::resolve::{Failure, Resolved, Resolver, Typed, WithType, is_context};
use crate::ods::cpp::syntax::{Kind, Node, Path};
use crate::ods::cpp::{CppType, Expr, Test};

impl Resolver<'_> {
    /// `None` leaves the call to the subset that all C++ shares.
    pub(in crate::ods::cpp) fn rule_call(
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

    fn rule_builder_method(&mut self, name: &str, arguments: &[Node]) -> Resolved<Option<Typed>> {
        let shaped = match name {
            "getI32TensorAttr" => Some(("ranked_tensor_type", 32)),
            "getI64TensorAttr" => Some(("ranked_tensor_type", 64)),
            "getI32VectorAttr" => Some(("vector_type", 32)),
            "getI64VectorAttr" => Some(("vector_type", 64)),
            _ => None,
        };
        if let (Some((container, width)), [values]) = (shaped, arguments) {
            let shape = Expr::list([Expr::THIS.pipe("len")]);
            let ty = Expr::call(container, [shape, Expr::integer(width).pipe("signless_type")]);
            let elements = Expr::call("dense_elements_attr", [ty, Expr::THIS]);
            let values = self.expect(values, &Sort::INTS.into())?;
            return Ok(Some(values.with(elements).typed(Sort::Builtin("DenseIntElementsAttr"))));
        }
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
            ("cast", [value])
                if class
                    .is_some_and(|class| matches!(class.plain(), "OpResult" | "BlockArgument")) =>
            {
                self.value(value)?
            }
            ("cast" | "dyn_cast" | "dyn_cast_or_null" | "dyn_cast_if_present", [value])
                if let Some(op) = self.op_class(path) =>
            {
                let value = self.op_of(value)?;
                self.only_if_of(value, op)
            }
            ("min" | "max", [a, b]) => {
                let given = class.map_or(CppType::Unknown, |it| self.scope.type_of_path(it));
                let (a, b) = (coerced(self.resolve(a)?, &given), coerced(self.resolve(b)?, &given));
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
            ("Twine" | "to_string", [value]) => match self.value(value)? {
                Typed { expr, ty: CppType::Integer { .. } } => expr.pipe("decimal"),
                other => self.convert(other, &CppType::String)?,
            }
            .typed(CppType::String),
            ("to_vector" | "reverse", [list]) => {
                let (list, element) = self.list(list)?;
                if path.plain() == "reverse" { list.pipe("reversed") } else { list }
                    .typed(element.list())
            }
            (
                name @ ("APIntOps::smax" | "APIntOps::smin" | "APIntOps::umax" | "APIntOps::umin"),
                [a, b],
            ) => {
                let [a, b] =
                    [self.expect(a, &CppType::BigInteger)?, self.expect(b, &CppType::BigInteger)?];
                let read = |it: &Expr| {
                    it.clone().pipe(if name.contains("::s") { "signed" } else { "unsigned" })
                };
                let is_less = Expr::call("lt", [read(&a), read(&b)]);
                let is_first = if name.ends_with("min") { is_less } else { is_less.negate() };
                Expr::choice(is_first, a, b).typed(CppType::BigInteger)
            }
            ("isMemoryEffectFree", [op]) => {
                self.op_of(op)?.pipe("is_effect_free").typed(CppType::Bool)
            }
            _ => return Ok(None),
        }))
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
            (CppType::String, []) if matches!(name, "str" | "getStringRef") => {
                Some(receiver.clone())
            }
            (CppType::String, [other]) if name == "concat" => Some(
                Expr::call("concat", [this, self.expect(other, &CppType::String)?])
                    .typed(CppType::String),
            ),
            (CppType::List(_), [count]) if name == "take_front" => {
                let operands = [this, self.expect(count, &CppType::INT)?];
                Some(Expr::call("take_front", operands).typed(receiver.ty.clone()))
            }
            (CppType::List(_), [start, count]) if name == "slice" => {
                let operands =
                    [this, self.expect(start, &CppType::INT)?, self.expect(count, &CppType::INT)?];
                Some(Expr::call("slice", operands).typed(receiver.ty.clone()))
            }
            (CppType::Attribute(_), []) => match name {
                "isSplat" => {
                    Some(this.is(Test::Attribute("splat_elements_attr")).typed(CppType::Bool))
                }
                "getSplatValue" if let [class] = &method.arguments[..] => {
                    let ty = self.scope.type_of_path(class);
                    let is_splat = Expr::THIS.is(Test::Attribute("splat_elements_attr"));
                    let element =
                        Expr::choice(is_splat, Expr::THIS.pipe("splat_value"), Expr::NULL);
                    let element = this.with(element).pipe("present");
                    (ty != CppType::Unknown).then(|| self.scope.load(element, &ty).typed(ty))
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
    pub(super) fn lacks(&mut self, receiver: &str, method: &str) -> Failure {
        self.misfit = Some(format!("{receiver} has no method `{method}`"));
        Failure::Outside
    }
}
