//! The types of the operators that take two operands, or more of one type.

use super::bang::{Typed, Written};
use super::{Evaluator, Result, Values, error};
use crate::store::{Op, TypeId, ValueId};

impl Evaluator<'_> {
    pub(super) fn type_binary(&mut self, written: &Written<'_>) -> Typed {
        use Op::*;
        let op = written.op;
        // The result's type if it is fixed, and the type that the next operand must agree with.
        let (result, mut wanted) = match op {
            Eq | Ne | Le | Lt | Ge | Gt => (Some(TypeId::BIT), None),
            StrConcat => (Some(TypeId::STRING), Some(TypeId::STRING)),
            Match => (Some(TypeId::BIT), Some(TypeId::STRING)),
            Interleave => (Some(TypeId::STRING), None),
            ListConcat | ListRemove => (None, written.expected),
            ListSplat => (None, None),
            Con | SetDagOperator | SetDagOpName => (Some(TypeId::DAG), Some(TypeId::DAG)),
            GetDagArg => (written.ty, Some(TypeId::DAG)),
            GetDagName => (Some(TypeId::STRING), Some(TypeId::DAG)),
            _ => (Some(TypeId::INT), Some(TypeId::INT)),
        };
        if let Some(result) = result {
            self.check_result(written, result)?;
        }
        let mut operands = Values::new();
        for &node in &written.operands {
            let value = self.value(node, wanted)?;
            let ty = self.store.ty(value);
            if value == ValueId::UNSET {
                return Err(error(written.span, "expected value to be a typed value, got '?'"));
            }
            let common = match wanted {
                Some(wanted) => (self.store.common_type(wanted, ty))
                    .ok_or_else(|| error(node.span(), self.mismatch(wanted, ty)))?,
                None => self.check_free_operand(written, operands.len(), ty)?,
            };
            operands.push(value);
            wanted = match op {
                Eq | Ne | Le | Lt | Ge | Gt | ListConcat | ListRemove => Some(common),
                Interleave | ListSplat | GetDagArg => None,
                SetDagOperator => Some(TypeId::RECORD),
                SetDagOpName => Some(TypeId::STRING),
                GetDagName => Some(TypeId::INT),
                _ => wanted,
            };
        }
        let result = result.or(wanted);
        let result = result.unwrap_or_else(|| self.store.types.list_of(self.store.ty(operands[0])));
        Ok((operands, result))
    }

    /// Checks an operand that need not agree with an earlier one, and passes its type on.
    fn check_free_operand(
        &mut self,
        written: &Written<'_>,
        index: usize,
        ty: TypeId,
    ) -> Result<TypeId> {
        let is_scalar = ty == TypeId::STRING || self.store.converts(ty, TypeId::INT);
        let element = self.store.types.element(ty);
        let wanted = match (written.op, index) {
            (Op::ListConcat | Op::ListRemove, _) if element.is_none() => "a list,",
            (Op::ListSplat, 0) => {
                let list = self.store.types.list_of(ty);
                self.check_result(written, list)?;
                return Ok(ty);
            }
            (Op::ListSplat, _) if ty != TypeId::INT => "second parameter to be an int,",
            (Op::Eq | Op::Ne, _) if !is_scalar && !self.store.types.is_record(ty) => {
                "bit, bits, int, string, or record;"
            }
            (Op::Le | Op::Lt | Op::Ge | Op::Gt | Op::GetDagArg, _) if !is_scalar => {
                "bit, bits, int, or string;"
            }
            (Op::Interleave, 0) => match element {
                Some(it) if it == TypeId::STRING || self.store.converts(it, TypeId::INT) => {
                    return Ok(ty);
                }
                _ => "list of string, int, bits, or bit;",
            },
            (Op::Interleave, _) if ty != TypeId::STRING => "second argument to be a string,",
            _ => return Ok(ty),
        };
        let message = format!("expected {wanted} got value of type '{}'", self.type_name(ty));
        Err(error(written.operands[index].span(), message))
    }
}
