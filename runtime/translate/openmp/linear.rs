//! The `linear` clause: in each iteration a variable has its first value, plus its step for each earlier iteration.

use super::*;
use crate::Value;
use crate::attributes::TypeAttr;
use crate::dialects::llvm::{AddressOfOp, GEPIndex, GEPOp, MemcpyOp};
use crate::types::IntegerType;

pub struct Linear {
    /// The loop names its copy by the address of the original.
    name: Value,
    original: IrValue,
    copy: IrValue,
    start: IrValue,
    step: IrValue,
    /// Flang makes the counter of a `simd` loop both linear and private, and sets only this private copy. The original
    /// has no first value then, and ends a step beyond the last iteration. If the clause is written out, the body sets
    /// the original too, and there is no need for this.
    counter: Option<IrValue>,
}

/// Reads the variables that the wrappers around `nest` have.
pub fn variables(t: &mut Translator<'_>, nest: LoopNestOp) -> Result<Vec<Linear>> {
    let (cx, mut all) = (t.cx(), Vec::new());
    let clause = |op: Operation| {
        let simd = op.cast::<SimdOp>(cx).map(|it| it.linear_clause(cx));
        Some((op, simd.or_else(|| Some(op.cast::<WsloopOp>(cx)?.linear_clause(cx)))?))
    };
    for (op, clause) in nest.ancestors(cx).map_while(clause) {
        let types = clause.linear_var_types.map_or(&[][..], |types| types.values(cx));
        let users = users_in(cx, nest, &clause.linear_vars);
        for (index, &name) in clause.linear_vars.iter().enumerate() {
            let ty = types.get(index).and_then(|ty| ty.cast::<TypeAttr>(cx)?.value(cx).cast(cx));
            let ty: Option<IntegerType> = ty.filter(|_| name.ty(cx).is::<LLVMPointerType>(cx));
            let (Some(ty), Some(&step)) = (ty, clause.linear_step_vars.get(index)) else {
                return Err(unsupported(
                    cx,
                    op,
                    "a linear variable that is no integer with a step",
                ));
            };
            let mut users = users.iter().filter(|it| it.0 == name).map(|it| it.1).peekable();
            let is_named = users.peek().is_some();
            if let Some(offset) = users.find(|&user| leaves_variable(cx, user, ty)) {
                return Err(unsupported(cx, offset, "an offset from a linear variable"));
            }
            if let Some(other) = second_name(cx, nest, name) {
                return Err(unsupported(cx, other, "a second address of a linear variable"));
            }
            let (original, step) = (t.value(name)?, t.value(step)?);
            let (copy, start) = (t.alloca(ty), t.load(ty, original));
            let private = op.cast::<SimdOp>(cx).map_or(&[][..], |simd| simd.private_vars(cx));
            let counter =
                private.iter().zip(op.region(cx, 0).arguments(cx)).find(|it| *it.0 == name);
            let counter = counter.filter(|_| !is_named);
            let counter = counter.map(|(_, &copy)| t.value(copy)).transpose()?;
            let step = resize(t, "sext", step, ty.width(cx));
            all.push(Linear { name, original, copy, start, step, counter });
        }
    }
    Ok(all)
}

/// Each use of one of `names` in the loop. Many loops may share a variable, so this does not go through its uses.
fn users_in(cx: &Context, nest: LoopNestOp, names: &[Value]) -> Vec<(Value, Operation)> {
    let ops = (!names.is_empty()).then(|| nest.walk(cx)).into_iter().flatten();
    let uses = ops.flat_map(|op| op.operands(cx).iter().map(move |&value| (value, op)));
    uses.filter(|(value, _)| names.contains(value)).collect()
}

/// An op in the loop that reaches the global `name` by another value, which would not stand for the copy.
fn second_name(cx: &Context, nest: LoopNestOp, name: Value) -> Option<Operation> {
    let global = |value: Value| Some(value.defined_by::<AddressOfOp>(cx)?.global_name(cx));
    let own = global(name)?;
    nest.walk(cx).find(|op| op.operands(cx).iter().any(|&it| it != name && global(it) == Some(own)))
}

/// Whether `user` may reach beside the variable, where the loop's copy has nothing.
fn leaves_variable(cx: &Context, user: Operation, ty: IntegerType) -> bool {
    if let Some(copy) = user.cast::<MemcpyOp>(cx) {
        return copy
            .len(cx)
            .constant_int(cx)
            .is_none_or(|bytes| bytes > ty.width(cx).div_ceil(8).into());
    }
    let is_zero = |index| match index {
        GEPIndex::Constant(number) => number == 0,
        GEPIndex::Value(value) => value.constant_int(cx) == Some(0),
    };
    user.cast::<GEPOp>(cx).is_some_and(|gep| !gep.indices(cx).all(is_zero))
}

/// Surrounds `body`, which is the iteration `number` of `total`. The last leaves its values in the originals.
pub fn with_values(
    t: &mut Translator<'_>,
    variables: &[Linear],
    [number, total]: [IrValue; 2],
    body: impl FnOnce(&mut Translator<'_>) -> Result,
) -> Result {
    if variables.is_empty() {
        return body(t);
    }
    for variable in variables {
        let value = loops::advance(t, variable.start, variable.step, number);
        t.store(value, variable.copy);
        t.bind(variable.name, variable.copy);
    }
    body(t)?;
    variables.iter().for_each(|variable| t.bind(variable.name, variable.original));
    let one = t.integer(64, 1);
    let next = t.binary("add", number, one);
    let is_last = t.compare("icmp eq", next, total);
    unless_zero(t, is_last, |t| {
        for variable in variables {
            let mut value = t.load(variable.start.ty(), variable.counter.unwrap_or(variable.copy));
            if variable.counter.is_some() {
                value = t.binary("add", value, variable.step);
            }
            t.store(value, variable.original);
        }
        Ok(())
    })
}
