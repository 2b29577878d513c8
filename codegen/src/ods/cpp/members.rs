//! The accessors that ODS declares: an op's members, and a type's or an attribute's parameters.

use super::builtins::Sort;
use super::resolve::{Failure, Resolved, Resolver, Typed, WithType};
use super::syntax::{Kind, Node};
use super::{Class, CppType, Expr, ExprKind, Scope};
use crate::ods::{Arity, AttrKind, DataDefId, Member, Op, OpId, Text};

/// Methods may call each other, or themselves.
pub(super) const MAX_INLINED: usize = 3;

/// Whether `method` is the C++ getter of the member `name`: `getLhsMask` for `lhs_mask` or `lhsMask`.
pub(super) fn is_getter(method: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace('_', "").to_ascii_lowercase();
    method.strip_prefix("get").is_some_and(|rest| letters(rest) == letters(name))
}

impl Scope<'_> {
    pub(super) fn parameter_type(self, id: DataDefId, position: usize) -> CppType {
        let def = &self.model[id];
        match def.enumeration {
            Some(enumeration) => CppType::Enum(enumeration),
            None => self.translator.scope(def.dialect).cpp_type(&def.parameters[position].cpp_type),
        }
    }

    /// `None` if the parameter's C++ type is outside the subset.
    pub(super) fn parameter(self, owner: Expr, id: DataDefId, position: usize) -> Option<Typed> {
        let ty = self.parameter_type(id, position);
        let stored = Expr::new(ExprKind::Parameter(id, position), [owner]);
        (ty != CppType::Unknown).then(|| self.load(stored, &ty).typed(ty))
    }
}

impl<'a> Resolver<'a> {
    fn own_op(&self) -> Option<&'a Op> {
        self.op.map(|op| &self.scope.model[op])
    }

    pub(super) fn is_subject(&self, value: &Typed) -> bool {
        self.subject().is_ok_and(|subject| subject.expr == value.expr)
    }

    /// `$name`, which means what the getter of that member or parameter gives.
    pub(super) fn placeholder(&self, name: &str) -> Resolved {
        let subject = self.subject()?;
        let member = match (self.own_op(), subject.ty.class()) {
            (Some(_), _) if name == "_op" => Some(subject),
            (Some(op), _) => op.member(name).and_then(|member| self.member(op, member)),
            (_, Some(&Class::Def(id))) => {
                let position =
                    self.scope.model[id].parameters.iter().position(|own| own.name == name);
                position.and_then(|position| self.scope.parameter(subject.expr, id, position))
            }
            _ => None,
        };
        member.ok_or(Failure::Outside)
    }

    /// `receiver.method()`, if that is a generated getter.
    pub(super) fn accessor(&self, receiver: &Typed, method: &str) -> Option<Typed> {
        if let Some(&Class::Def(id)) = receiver.ty.class() {
            let position = self.scope.model[id]
                .parameters
                .iter()
                .position(|own| is_getter(method, &own.name))?;
            return self.scope.parameter(receiver.expr.clone(), id, position);
        }
        let op = self.own_op().filter(|_| self.is_subject(receiver))?;
        let find = |method| {
            op.members().find(|(_, name)| is_getter(method, name)).map(|(member, _)| member)
        };
        match find(method) {
            Some(member) => self.member(op, member),
            None => match method.strip_suffix("Attr").and_then(find) {
                Some(member) => self.stored_attribute(op, member),
                None => self.inline_method(op, method),
            },
        }
    }

    /// A generated getter of `op`, which is the subject of the result.
    pub(super) fn getter_of(&self, op: OpId, method: &str) -> Option<Typed> {
        let text = &self.scope.model[op].mnemonic;
        let mut resolver = Resolver::new(self.scope, text, Some(CppType::Operation));
        resolver.op = Some(op);
        resolver.accessor(&resolver.subject().ok()?, method)
    }

    /// A method that the op's `extraClassDeclaration` defines, if its body is all in the subset.
    fn inline_method(&self, op: &Op, method: &str) -> Option<Typed> {
        let class = op.extra_class_declaration.as_ref().filter(|_| self.inlined < MAX_INLINED)?;
        let call = Text::new(&format!("[&]{}()", method_body(class, method)?), class.span);
        let mut resolver = Resolver::new(self.scope, &call, Some(CppType::Operation));
        (resolver.op, resolver.inlined) = (self.op, self.inlined + 1);
        let value =
            resolver.translate_value().ok().filter(|value| value.expr.hooks().next().is_none())?;
        Some(self.subject().ok()?.expr.with(value.expr).typed(value.ty))
    }

    /// `getProperties().name`, the only field access in the subset.
    pub(super) fn field(&self, receiver: &Node, name: &str) -> Resolved {
        let is_properties = matches!(&receiver.kind, Kind::Call(callee, _)
            if matches!(&callee.kind, Kind::Name(path) if path.name == "getProperties"));
        let op = self.own_op().filter(|_| is_properties).ok_or(Failure::Outside)?;
        let member = op.member(name).ok_or(Failure::Outside)?;
        self.stored_attribute(op, member)
            .or_else(|| self.member(op, member))
            .ok_or(Failure::Outside)
    }

    /// The attribute itself, if `node` is `$name` for one.
    pub(super) fn attribute_named_by(&self, node: &Node) -> Option<Typed> {
        let (Kind::Placeholder(name), Some(op)) = (&node.kind, self.own_op()) else { return None };
        self.stored_attribute(op, op.member(name)?)
    }

    fn slot(&self, name: &str) -> Option<Expr> {
        Some(Expr::call("attribute", [self.subject().ok()?.expr, Expr::string(name)]))
    }

    fn stored_attribute(&self, op: &Op, member: Member) -> Option<Typed> {
        let Member::Attribute(i) = member else { return None };
        let ty = match self
            .scope
            .cpp_type(&self.scope.model[op.attributes[i].constraint].storage_type)
        {
            ty @ CppType::Attribute(_) => ty,
            _ => Sort::Attribute.into(),
        };
        Some(self.slot(&op.attributes[i].name)?.typed(ty))
    }

    fn member(&self, op: &Op, member: Member) -> Option<Typed> {
        let subject = self.subject().ok()?.expr;
        let values = |one, group, i, arity| {
            let operands = [subject.clone(), Expr::index(i)];
            match arity {
                Arity::Single | Arity::Optional => Expr::call(one, operands).typed(Sort::Value),
                _ => Expr::call(group, operands).typed(Sort::VALUES),
            }
        };
        let parts = |function, i, is_variadic, sort: Sort| {
            let operands = [subject.clone().pipe(function), Expr::index(i)];
            if is_variadic {
                Expr::call("drop_front", operands).typed(CppType::from(sort).list())
            } else {
                Expr::call("at", operands).typed(sort)
            }
        };
        Some(match member {
            Member::Operand(i) => values("operand", "operand_group", i, op.operands[i].arity),
            Member::Result(i) => values("result", "result_group", i, op.results[i].arity),
            Member::Region(i) => parts("regions", i, op.regions[i].is_variadic, Sort::Region),
            Member::Successor(i) => {
                parts("successors", i, op.successors[i].is_variadic, Sort::Block)
            }
            Member::Attribute(i) => return self.attribute(op, i),
            Member::Property(i) => {
                let property = &op.properties[i];
                let default =
                    self.scope.stored_property_default(property.constraint).ok().flatten();
                let stored = or_default(self.slot(&property.name)?, default);
                self.scope.load_property(stored, &self.scope.model[property.constraint].kind)
            }
        })
    }

    fn attribute(&self, op: &Op, position: usize) -> Option<Typed> {
        let id = op.attributes[position].constraint;
        let constraint = &self.scope.model[id];
        let Typed { expr: slot, ty: storage } =
            self.stored_attribute(op, Member::Attribute(position))?;
        if constraint.kind == AttrKind::Unit {
            return Some(slot.equals(Expr::NULL).negate().typed(CppType::Bool));
        }
        let stored = or_default(slot, self.scope.built_attribute_default(id).ok().flatten());
        let ty = self.scope.cpp_type(&constraint.return_type);
        let value = match (&ty, storage.class()?) {
            (CppType::Unknown, _) => return None,
            (CppType::Attribute(_), _) => stored,
            (CppType::Optional(inner), _) if matches!(**inner, CppType::Attribute(_)) => stored,
            (_, class @ Class::Def(_)) => self.scope.attribute_value(stored, class)?.expr,
            _ => self.scope.load(stored, &ty),
        };
        Some(value.typed(ty))
    }
}

fn or_default(stored: Expr, default: Option<Expr>) -> Expr {
    match default {
        Some(default) => stored.with(Expr::choice(Expr::THIS, Expr::THIS, default)),
        None => stored,
    }
}

/// The braces after `method()` in the text of a class.
fn method_body<'t>(class: &'t str, method: &str) -> Option<&'t str> {
    let body = class.match_indices(method).find_map(|(at, _)| {
        let after = class[at + method.len()..].strip_prefix("()")?.trim_start();
        let after = after.strip_prefix("const").unwrap_or(after).trim_start();
        (class[..at].ends_with(char::is_whitespace) && after.starts_with('{')).then_some(after)
    })?;
    let mut depth = 0;
    let end = body.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some(&body[..=end])
}
