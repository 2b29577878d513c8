//! What a rule asks of values and ops: their uses, their places, and whether they are constants.

use crate::ods::OpId;
use crate::ods::cpp::builtins::Sort;
use crate::ods::cpp::resolve::{Failure, Resolved, Resolver, Typed, WithType};
use crate::ods::cpp::syntax::{Kind, Node, Path};
use crate::ods::cpp::types::Declared;
use crate::ods::cpp::{Class, CppType, Expr, Test, methods};

/// The matchers of `matchPattern` that compare a constant, or each element of a splat, with a number.
const NUMBER_MATCHERS: &[(&str, &str, i128)] = &[
    ("m_Zero", "integer_attr", 0),
    ("m_One", "integer_attr", 1),
    ("m_AnyZeroFloat", "float_attr", 0),
    ("m_OneFloat", "float_attr", 1),
];

impl Resolver<'_> {
    /// The op that `node` is, or that defines it.
    pub(super) fn op_of(&mut self, node: &Node) -> Resolved<Expr> {
        let value = self.value(node)?;
        as_op(value).ok_or(Failure::Outside)
    }

    pub(super) fn match_pattern(&mut self, value: &Node, matcher: &Node) -> Resolved<Expr> {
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
    pub(super) fn op_class(&self, name: &Path) -> Option<OpId> {
        match self.scope.declared(name.arguments.first()?)? {
            Declared::Op(op) => Some(op),
            _ => None,
        }
    }

    pub(super) fn only_if_of(&self, value: Expr, op: OpId) -> Typed {
        let is_it = Expr::THIS.pipe("op_name").equals(Expr::string(&self.scope.model[op].name));
        value.with(Expr::choice(is_it, Expr::THIS, Expr::NULL)).typed(CppType::Operation)
    }

    pub(super) fn ir_method(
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
            ("getParentRegion", []) => {
                this.pipe("parent_block").pipe("parent_region").typed(CppType::Region)
            }
            ("getNumUses", []) => this.pipe("users").pipe("len").typed(CppType::INT),
            ("hasNUsesOrMore", [count]) => {
                let operands = [self.expect(count, &CppType::INT)?, this.pipe("users").pipe("len")];
                Expr::call("le", operands).typed(CppType::Bool)
            }
            ("getUsers", []) => this.pipe("users").typed(CppType::Operation.list()),
            // A use can be counted, and no more.
            ("getUses", []) => this.pipe("users").typed(CppType::LogicalResult.list()),
            ("getResultNumber" | "getArgNumber", []) if is_value => {
                this.pipe("position").typed(CppType::INT)
            }
            ("getName", []) => op.pipe("op_name").typed(CppType::String),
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
            (name, _) if is_value && name != "getType" && methods::is_op_method(name) => {
                self.method_of(op.typed(CppType::Operation), method, arguments)?
            }
            _ => return Ok(None),
        }))
    }
}

fn as_op(value: Typed) -> Option<Expr> {
    match value.ty {
        CppType::Operation => Some(value.expr),
        CppType::Value => Some(value.expr.pipe("defining_op")),
        _ => None,
    }
}
