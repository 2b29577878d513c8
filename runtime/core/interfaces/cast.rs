//! Casts.

use super::interface;
use crate::{AsOperation, Context, Operation, Result, Type};

/// An operation that converts its operands to the types of its results.
pub trait CastOpInterface: AsOperation {
    /// Whether this kind of operation can convert `inputs` to `outputs`, of which there is at least one.
    fn can_cast(&self, cx: &Context, inputs: &[Type], outputs: &[Type]) -> bool;
}

type Types = smallvec::SmallVec<[Type; 2]>;

interface!(CastOpInterface for Operation {
    fn verify(&self, cx: &Context) -> Result {
        let op = self.as_operation();
        let (inputs, outputs): (Types, Types) = (op.operand_types(cx).collect(), op.result_types(cx).collect());
        if outputs.is_empty() {
            return Err(op.error(cx, "expected at least one result for cast operation"));
        }
        if self.can_cast(cx, &inputs, &outputs) {
            return Ok(());
        }
        let [inputs, outputs] = [inputs, outputs].map(|types| {
            let list = Type::quoted(cx, types.iter().copied());
            match types.len() {
                0 => "s []".to_owned(),
                1 => format!(" {list}"),
                _ => format!("s {list}"),
            }
        });
        Err(op.error(cx, format_args!("operand type{inputs} and result type{outputs} are cast incompatible")))
    }
});
