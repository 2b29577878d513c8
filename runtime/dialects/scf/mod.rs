//! The `scf` dialect: conditionals and loops whose bodies are regions.
//!
//! ```
//! use opgen_runtime::dialects::scf::{IfOp, ScfDialect, YieldOp};
//! use opgen_runtime::{Block, Builder, Context, InsertionPoint, Location, Type};
//!
//! let mut cx = Context::new();
//! cx.register::<ScfDialect>();
//! let (block, here) = (Block::new(&mut cx), Location::UNKNOWN);
//! let types = [Type::integer(&cx, 1), Type::f32(&cx), Type::f32(&cx)];
//! let [condition, a, b] = types.map(|ty| block.add_argument(&mut cx, ty, here));
//!
//! let mut builder = Builder::at(&mut cx, InsertionPoint::End(block));
//! let (choice, then, otherwise) = IfOp::build_with_else(&mut builder, &[types[1]], condition)?;
//! YieldOp::build(&mut builder.nested(InsertionPoint::End(then)), &[a])?;
//! YieldOp::build(&mut builder.nested(InsertionPoint::End(otherwise)), &[b])?;
//! choice.verify(&cx)?;
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

crate::include_dialect!("scf");

mod branches;
mod forall;
mod loops;
mod parallel;
mod simplify;
mod transforms;

use crate::attributes::IntegerAttr;
use crate::text::{Argument, ArgumentName, Operand, Printer};
use crate::{Context, Operation, Region, Result, Type, Value, View};

/// Runs when the dialect is registered.
fn initialize(cx: &mut Context) {
    cx.register::<super::cf::CfDialect>();
    transforms::attach(cx);
}

/// The op that ends the only block of `region`, if it is a `V`.
fn terminator<V: View<Handle = Operation>>(cx: &Context, region: Region) -> Option<V> {
    region.last_op(cx)?.cast(cx)
}

/// Like [`terminator`], for the verifier of `op`, which calls the region `part`.
fn require_terminator<V: View<Handle = Operation>>(
    cx: &Context,
    op: Operation,
    region: Region,
    part: &str,
    name: &str,
) -> Result<V> {
    terminator(cx, region).ok_or_else(|| {
        let error = op.error(cx, format_args!("expects {part} to terminate with '{name}'"));
        match region.last_op(cx) {
            Some(last) => error.with_note(cx, last.location(cx), "terminator here"),
            None => error,
        }
    })
}

fn constant_integer(cx: &Context, value: Value) -> Option<i64> {
    value.constant(cx)?.cast::<IntegerAttr>(cx)?.value(cx)
}

fn types_of(cx: &Context, values: &[Value]) -> Vec<Type> {
    values.iter().map(|value| value.ty(cx)).collect()
}

/// The two sides of `(%argument = %operand, ...)`, whose arguments have the given types.
fn split_assignments(
    assignments: &[(ArgumentName, Operand)],
    types: &[Type],
) -> (Vec<Argument>, Vec<Operand>) {
    let arguments = assignments.iter().zip(types).map(|(&(name, _), &ty)| Argument::new(name, ty));
    (arguments.collect(), assignments.iter().map(|&(_, operand)| operand).collect())
}

/// Writes `prefix(%argument = %operand, ...)`, unless there are none.
fn print_assignments(p: &mut Printer<'_>, prefix: &str, arguments: &[Value], operands: &[Value]) {
    if operands.is_empty() {
        return;
    }
    p.text(prefix);
    p.text("(");
    p.comma_separated(arguments.iter().zip(operands), |p, (argument, operand)| {
        p.operand(argument);
        p.text(" = ");
        p.operand(operand);
    });
    p.text(")");
}

/// Writes ` -> (type, ...)`, with parentheses even around one, unless `op` has no results.
fn print_results(p: &mut Printer<'_>, op: Operation) {
    if !op.results(p.cx()).is_empty() {
        p.text(" -> (");
        p.types(op.result_types(p.cx()));
        p.text(")");
    }
}
