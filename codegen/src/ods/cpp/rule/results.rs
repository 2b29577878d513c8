//! What a call in a rule's result gives, or changes.

use super::RuleEffect;
use crate::ods::cpp::resolve::{Failure, Resolved, Resolver, WithType};
use crate::ods::cpp::syntax::{Kind, Node};
use crate::ods::cpp::{Class, CppType, Expr, builtins};
use crate::ods::{Arity, Sort};

impl Resolver<'_> {
    /// `node` as what has this sort, in the form that it is stored.
    pub(super) fn given(&mut self, node: &Node, sort: Sort, is_constant: bool) -> Resolved {
        // Within other code, what does not fit here may fit an overload that the subset lacks.
        let value = self
            .resolve(node)
            .map_err(|failure| if is_constant { failure } else { Failure::Outside })?;
        let wanted = match sort {
            // A variable holds a string as an attribute.
            Sort::Unknown if value.ty == CppType::String => {
                return Ok(value
                    .expr
                    .pipe("string_attr")
                    .typed(builtins::Sort::Builtin("StringAttr")));
            }
            Sort::Unknown => return self.settle(value),
            Sort::Property(id) => {
                let kind = &self.scope.model[id].kind;
                let ty = self.scope.property_type(kind);
                let is_number =
                    |ty: &CppType| matches!(ty, CppType::Integer { .. } | CppType::Enum(_));
                if is_number(&ty) && matches!(value.ty, CppType::Attribute(_) | CppType::Value) {
                    return Err(self.is_not(&value.ty, "a number"));
                }
                return Ok(self.scope.store_property(self.convert(value, &ty)?, kind).typed(ty));
            }
            _ => self.scope.type_of_sort(sort),
        };
        let value = match (&value.ty, sort) {
            (CppType::Operation, Sort::Values(Arity::Single | Arity::Optional)) => {
                value.expr.pipe("results").pipe("front").typed(CppType::Value)
            }
            _ => value,
        };
        let crosses = matches!(
            (&value.ty, sort),
            (CppType::Type(_), Sort::Values(_) | Sort::Attribute { .. })
                | (CppType::Attribute(_), Sort::Values(_) | Sort::Types(_))
                | (CppType::Value, Sort::Attribute { .. } | Sort::Types(_))
        );
        if crosses {
            return Err(self.is_not(&value.ty, sort.noun()));
        }
        let ty = if value.ty.class().is_some() { value.ty.clone() } else { wanted.clone() };
        Ok(self.convert(value, &wanted)?.typed(ty))
    }

    fn is_not(&self, found: &CppType, wanted: &str) -> Failure {
        let found = match found {
            CppType::Value => "a value".to_owned(),
            _ => found.describe(self.scope.model),
        };
        Failure::Misfit(format!("expected {wanted}, found {found}"))
    }

    /// A call that changes the attributes of an op.
    pub(super) fn change(&mut self, node: &Node) -> Resolved<(RuleEffect, Vec<Expr>)> {
        let (receiver, method, arguments) = method_call(node).ok_or(Failure::Outside)?;
        let op = self.op_of(receiver)?;
        match (method, arguments) {
            ("setAttr" | "setDiscardableAttr", [name, value]) => {
                let name = self.expect(name, &CppType::String)?;
                let value = self.expect(value, &CppType::Attribute(Class::Any))?;
                Ok((RuleEffect::SetAttribute, vec![op, name, value]))
            }
            ("setAttrs" | "setDiscardableAttrs", [all]) => {
                let (source, with_inherent) = match method_call(all) {
                    Some((source, "getAttrs" | "getAttrDictionary", [])) => (source, true),
                    Some((source, "getDiscardableAttrDictionary", [])) => (source, false),
                    _ => return Err(Failure::Outside),
                };
                Ok((RuleEffect::CopyAttributes { with_inherent }, vec![op, self.op_of(source)?]))
            }
            _ => Err(Failure::Outside),
        }
    }
}

fn method_call(node: &Node) -> Option<(&Node, &str, &[Node])> {
    let Kind::Call(callee, arguments) = &node.kind else { return None };
    let Kind::Member(receiver, method) = &callee.kind else { return None };
    Some((receiver, &method.name, arguments))
}
