//! The types of `!foreach`, `!filter` and `!foldl`, and the scopes of their variables.

use super::bang::{Typed, Written};
use super::scope::Owner;
use super::{Evaluator, Result, Values, error};
use crate::index;
use crate::store::{Kind, Op, Symbol, TypeId, ValueId};
use crate::syntax::{Rule, Syntax};

impl Evaluator<'_> {
    /// The name of an operator's variable.
    fn iteration_variable(&mut self, written: &Written<'_>, index: usize) -> Result<Symbol> {
        let node = written.operands[index];
        let word = node.parts().expect();
        if word.rule() != Rule::identifier || word.span() != node.span() {
            let op = written.op.name();
            return Err(error(node.span(), format!("expected the name of a variable for !{op}")));
        }
        let name = self.identifier(word)?;
        if self.is_field_here(name) || self.is_operator_variable(name) {
            let message = format!("iteration variable '{}' is already defined", node.text());
            return Err(self.error_after(node, message));
        }
        Ok(name)
    }

    /// Gives the operand that declares the variable too.
    fn with_variable<T>(
        &mut self,
        (name, node): (Symbol, Syntax<'_>),
        ty: TypeId,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(ValueId, T)> {
        self.note_variable(index::Kind::Variable, node, node, self.scopes.len() + 1);
        let own = self.store.symbols.fresh(name);
        let (binder, variable) = (self.store.binder(own), self.store.variable(own, ty));
        Ok((binder, self.scoped(Owner::Operator(name, variable), inside)?))
    }

    pub(super) fn type_foreach(&mut self, written: &Written<'_>) -> Typed {
        let (nodes, is_filter) = (&written.operands, written.op == Op::Filter);
        let name = self.iteration_variable(written, 0)?;
        let sequence = self.value(nodes[1], None)?;
        let ty = self.store.ty(sequence);
        let (item_type, body_type) = match (self.store.types.element(ty), written.expected) {
            (Some(element), None) => (element, None),
            (Some(element), Some(expected)) => {
                let Some(wanted) = self.store.types.element(expected) else {
                    let expected = self.type_name(expected);
                    let message = format!("expected value of type '{expected}', but got list type");
                    return Err(error(written.span, message));
                };
                (element, Some(if is_filter { TypeId::INT } else { wanted }))
            }
            (None, _) if ty == TypeId::DAG && !is_filter => {
                self.check_result(written, ty)?;
                (ty, None)
            }
            (None, _) => {
                let message = match is_filter {
                    true => "!filter must have a list argument",
                    false => "!foreach must have a list or dag argument",
                };
                return Err(self.late_error(nodes[1], nodes[2].first_token(), message));
            }
        };
        let (binder, body) = self
            .with_variable((name, nodes[0]), item_type, |this| this.value(nodes[2], body_type))?;
        let result = match self.store.kind(body) {
            _ if is_filter || ty == TypeId::DAG => ty,
            Kind::Unset => {
                let message = "could not get type of !foreach result expression";
                return Err(self.late_error(nodes[2], written.node.next_token(), message));
            }
            _ => self.store.types.list_of(self.store.ty(body)),
        };
        Ok((Values::from_slice(&[binder, sequence, body]), result))
    }

    pub(super) fn type_foldl(&mut self, written: &Written<'_>) -> Typed {
        let nodes = &written.operands;
        let start = self.value(nodes[0], None)?;
        if start == ValueId::UNSET {
            return Err(self.error_after(nodes[0], "could not get type of !foldl start: '?'"));
        }
        let list = self.value(nodes[1], None)?;
        let Some(item_type) = self.store.types.element(self.store.ty(list)) else {
            let found = self.type_name_of(list);
            let message = format!("!foldl list must be a list, but is of type '{found}'");
            return Err(self.error_after(nodes[1], message));
        };
        let ty = self.store.ty(start);
        let (total, item) =
            (self.iteration_variable(written, 2)?, self.iteration_variable(written, 3)?);
        let (total, (item, body)) = self.with_variable((total, nodes[2]), ty, |this| {
            this.with_variable((item, nodes[3]), item_type, |this| this.value(nodes[4], None))
        })?;
        if self.store.ty(body) != ty {
            let (start, found) = (self.type_name(ty), self.type_name_of(body));
            let message = format!(
                "!foldl expression must be of same type as start ({start}), but is of type {found}"
            );
            return Err(self.error_after(nodes[4], message));
        }
        Ok((Values::from_slice(&[start, list, total, item, body]), ty))
    }
}
