//! Operations, regions, blocks and values.

use crate::def::Values;
use crate::def::expr::Stop::{Invalid, Unknown};
use crate::def::expr::{Datum, Outcome};
use crate::{Block, Context, Operation, Region, Value};

fn type_of_datum<'c>(cx: &Context, typed: &Datum<'c>) -> Outcome<'c> {
    Ok(match typed {
        Datum::Value(value) => value.ty(cx).into(),
        Datum::Attribute(attribute) => attribute.trailing_type(cx).ok_or(Invalid)?.into(),
        Datum::List(values) => Datum::List(
            values.iter().map(|value| type_of_datum(cx, value)).collect::<Result<_, _>>()?,
        ),
        // A constraint on the type of an optional operand says nothing when it is absent.
        Datum::Null => return Err(Unknown),
        _ => return Err(Invalid),
    })
}

functions! {
    fn type_of(cx, typed: &Datum<'c>) { type_of_datum(cx, typed)? }
    fn defining_op(cx, value: Value) { value.defining_op(cx) }

    fn op_name(cx, op: Option<Operation>) { op.map(|op| op.name(cx)) }
    fn parent_op(cx, op: Operation) { op.parent_op(cx) }
    fn attribute(cx, op: Operation, name: &str) { op.attribute(cx, name) }
    fn operands(cx, op: Operation) { op.operands(cx) }
    fn results(cx, op: Operation) { op.results(cx) }
    fn regions(cx, op: Operation) { op.regions(cx) }
    fn successors(cx, op: Operation) { op.successors(cx) }
    fn operand_group(cx, op: Operation, group: usize) {
        op.def(cx).ok_or(Invalid)?.values(cx, op, Values::Operand(group))
    }
    fn result_group(cx, op: Operation, group: usize) {
        op.def(cx).ok_or(Invalid)?.values(cx, op, Values::Result(group))
    }
    /// The value of an operand that is not variadic, or null. So is the next, for a result.
    fn operand(cx, op: Operation, group: usize) {
        op.def(cx).ok_or(Invalid)?.values(cx, op, Values::Operand(group)).first().copied()
    }
    fn result(cx, op: Operation, group: usize) {
        op.def(cx).ok_or(Invalid)?.values(cx, op, Values::Result(group)).first().copied()
    }

    fn blocks(cx, region: Region) { region.blocks(cx) }
    fn block_count(cx, region: Region) { region.blocks(cx).len() }
    fn has_one_block(cx, region: Region) { region.blocks(cx).len() == 1 }
    fn entry_arguments(cx, region: Region) { region.arguments(cx) }
    fn arguments(cx, block: Block) { block.arguments(cx) }
    fn operations(cx, block: Block) { block.operations(cx).collect::<Vec<_>>() }
}
