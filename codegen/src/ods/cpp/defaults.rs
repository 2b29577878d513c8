//! Default values, as the attributes that store them.

use super::builtins::Sort;
use super::convert::empty_value;
use super::resolve::{Failure, Resolved, Resolver};
use super::syntax::Kind;
use super::{CppType, Expr, ExprKind, HookType, On, Scope};
use crate::ods::{AttrConstraintId, AttrKind, Parameter, PropConstraintId, Span, Text};

/// A default that is wrong for what it is the default of, as opposed to outside the subset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit {
    pub span: Span,
    /// Such as "expected an integer, found a string".
    pub message: String,
}

/// `None` if there is no default, or if it is null.
type Default = Result<Option<Expr>, Misfit>;

impl Scope<'_> {
    pub fn attribute_default(self, id: AttrConstraintId) -> Default {
        Ok(self.built_attribute_default(id)?.map(|built| self.finish(built)))
    }

    /// Says if a default can be built, but plainly fails the attribute's own predicate. MLIR accepts
    /// such a definition, and refuses each op that leaves the attribute out.
    pub fn unsatisfying_default(self, id: AttrConstraintId) -> Option<Misfit> {
        let constraint = &self.model[id];
        let (text, built) =
            (constraint.default_value.as_ref()?, self.built_attribute_default(id).ok()??);
        if self.is_plain_case(id, text) {
            return None;
        }
        let check = substitute(&self.combine(&constraint.predicate, On::Attribute), &built);
        (check.as_integer() == Some(0)).then(|| Misfit {
            span: text.span,
            message: format!("`{text}` does not satisfy the constraint: {}", constraint.summary),
        })
    }

    /// Whether `text` is a case of an enum whose attribute takes them all. That spares a test of each.
    fn is_plain_case(self, id: AttrConstraintId, text: &str) -> bool {
        let (constraint, base) = (&self.model[id], self.model.base_attr(id));
        let (AttrKind::Enum(own), Some((class, case))) = (constraint.kind, text.rsplit_once("::"))
        else {
            return false;
        };
        constraint.predicate.identity().is_some_and(|it| base.predicate.identity() == Some(it))
            && self.cpp_type(class) == CppType::Enum(own)
            && self.case_value(own, case).is_some()
    }

    pub fn property_default(self, id: PropConstraintId) -> Default {
        Ok(self.stored_property_default(id)?.map(|stored| self.finish(stored)))
    }

    pub fn parameter_default(self, parameter: &Parameter) -> Default {
        let Some(text) = &parameter.default_value else { return Ok(None) };
        let ty = self.cpp_type(&parameter.cpp_type);
        // `OptionalParameter` writes `T()`, which is empty whatever `T` is.
        let value = if self.is_empty_construction(text, &parameter.cpp_type) {
            Ok(empty_value(&ty))
        } else {
            Resolver::new(self, text, None).translate(&ty)
        };
        let stored = self.or_hook(value.map(|value| self.store(value, &ty)), text)?;
        Ok(stored.map(|stored| self.finish(stored)))
    }

    pub(super) fn built_attribute_default(self, id: AttrConstraintId) -> Default {
        let constraint = &self.model[id];
        let Some(text) = &constraint.default_value else { return Ok(None) };
        let call = constraint.const_builder_call.as_deref().unwrap_or("$0");
        let call = Text::new(&call.replace("$0", text), text.span);
        let built = Resolver::new(self, &call, None).translate(&CppType::from(Sort::Attribute));
        self.or_hook(built, text)
    }

    pub(super) fn stored_property_default(self, id: PropConstraintId) -> Default {
        let constraint = &self.model[id];
        let Some(text) = &constraint.default_value else { return Ok(None) };
        let value = match constraint.kind {
            crate::ods::PropKind::Other => Err(Failure::Outside),
            _ => Resolver::new(self, text, None).translate(&self.property_type(&constraint.kind)),
        };
        self.or_hook(value.map(|value| self.store_property(value, &constraint.kind)), text)
    }

    fn is_empty_construction(self, text: &str, cpp_type: &str) -> bool {
        let is_call =
            self.translator.parse(text).is_some_and(|node| matches!(node.kind, Kind::Call(..)));
        let class = text.strip_suffix("()").filter(|_| is_call);
        class.is_some_and(|class| class == cpp_type || class.starts_with("::llvm::SmallVector<"))
    }

    fn or_hook(self, stored: Resolved<Expr>, text: &Text) -> Default {
        match stored {
            Ok(stored) => Ok((stored != Expr::NULL).then_some(stored)),
            Err(Failure::Misfit(message)) => Err(Misfit { span: text.span, message }),
            Err(Failure::Outside) => Ok(Some(
                Resolver::new(self, text, None).hook_for_whole(HookType::Attribute, "default"),
            )),
        }
    }
}

/// `check` with the constant `subject` put in, folded as far as it goes. Binders are left alone.
fn substitute(check: &Expr, subject: &Expr) -> Expr {
    let mut operands = check.operands.iter().map(|operand| substitute(operand, subject));
    match check.kind {
        ExprKind::Subject(0) => subject.clone(),
        ExprKind::All => Expr::all(operands),
        ExprKind::Any => Expr::any(operands),
        ExprKind::Not => operands.next().map_or(Expr::NULL, Expr::negate),
        ExprKind::Call(function) => Expr::call(function, operands.collect::<Vec<_>>()),
        _ => check.clone(),
    }
}
