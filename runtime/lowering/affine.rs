//! `--lower-affine`

use super::{LowerAffine, reduction};
use crate::affine::{AffineConstraint, AffineExpr, AffineExprKind, AffineOp, AppliedMap};
use crate::dialects::affine::{
    AffineApplyOp, AffineDelinearizeIndexOp, AffineDialect, AffineDmaStartOp, AffineDmaWaitOp,
    AffineForOp, AffineIfOp, AffineLinearizeIndexOp, AffineLoadOp, AffineMaxOp, AffineMinOp,
    AffineParallelOp, AffinePrefetchOp, AffineStoreOp, AffineYieldOp,
};
use crate::dialects::arith::{self, CmpIPredicate, FastMathFlags};
use crate::dialects::shaped::shape_of;
use crate::dialects::{memref, scf};
use crate::indices::Mixed;
use crate::pass::{Analyses, Pass};
use crate::{
    Builder, Context, Dialect, InsertionPoint, Operation, Result, Type, Value, match_view,
};

impl Pass for LowerAffine {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        lower_all(cx, op)
    }
}

fn lower_all(cx: &mut Context, root: Operation) -> Result {
    let is_lowered =
        |op: &Operation| op.dialect(cx) == AffineDialect::NAME && !op.is::<AffineYieldOp>(cx);
    let ops = root.gather(cx, |op| Some(op).filter(is_lowered));
    if ops.is_empty() {
        return Ok(());
    }
    cx.transaction(|cx| {
        ops.into_iter().try_for_each(|op| {
            let results = lower(&mut Builder::before(cx, op), op)?;
            op.replace_with(cx, &results);
            Ok(())
        })
    })
}

/// Builds what `op` stands for, and gives its results.
fn lower(b: &mut Builder<'_>, op: Operation) -> Result<Vec<Value>> {
    let new: Operation = match_view!(
        b,
        match op {
            AffineApplyOp(op) => return expand(b, &op.applied(b)),
            AffineMinOp(op) => return Ok(vec![least(b, &op.applied(b))?]),
            AffineMaxOp(op) => return Ok(vec![greatest(b, &op.applied(b))?]),
            AffineLinearizeIndexOp(op) => return Ok(vec![linearize(b, op)?]),
            AffineDelinearizeIndexOp(op) => return delinearize(b, op),
            AffineForOp(op) => lower_for(b, op)?,
            AffineIfOp(op) => lower_if(b, op)?,
            AffineParallelOp(op) => lower_parallel(b, op)?,
            _ => lower_access(b, op)?,
        }
    );
    new.inherit_discardable_attributes(b, op);
    Ok(new.results(b).to_vec())
}

fn constant(b: &mut Builder<'_>, number: i64) -> Result<Value> {
    Ok(arith::ConstantOp::build_integer(b, Type::index(b), number)?.result(b))
}

fn value_of(b: &mut Builder<'_>, index: Mixed) -> Result<Value> {
    index.value().map_or_else(|| constant(b, index.number()), Ok)
}

/// `lhs op rhs`. A divisor is positive, so each division needs only to be put right for one sign of the dividend.
fn apply(b: &mut Builder<'_>, op: AffineOp, lhs: Value, rhs: Value) -> Result<Value> {
    if op == AffineOp::Add {
        return Ok(arith::AddIOp::build(b, lhs, rhs)?.result(b));
    }
    if op == AffineOp::Mul {
        return Ok(arith::MulIOp::build(b, lhs, rhs)?.result(b));
    }
    let (rest, zero) = (arith::RemSIOp::build(b, lhs, rhs)?.result(b), constant(b, 0)?);
    let wrong_side = if op == AffineOp::CeilDiv { CmpIPredicate::Sgt } else { CmpIPredicate::Slt };
    let is_off = arith::CmpIOp::build(b, wrong_side, rest, zero)?.result(b);
    let (truncated, correction) = match op {
        AffineOp::Mod => (rest, rhs),
        _ => (
            arith::DivSIOp::build(b, lhs, rhs)?.result(b),
            constant(b, if op == AffineOp::CeilDiv { 1 } else { -1 })?,
        ),
    };
    let corrected = arith::AddIOp::build(b, truncated, correction)?.result(b);
    Ok(arith::SelectOp::build(b, is_off, corrected, truncated)?.result(b))
}

fn expand_expr(
    b: &mut Builder<'_>,
    expr: AffineExpr,
    inputs: (&[Value], &[Value]),
) -> Result<Value> {
    match expr.kind(b) {
        AffineExprKind::Dim(position) => Ok(inputs.0[position as usize]),
        AffineExprKind::Symbol(position) => Ok(inputs.1[position as usize]),
        AffineExprKind::Constant(number) => constant(b, number),
        AffineExprKind::Binary(op, lhs, rhs) => {
            let divides = !matches!(op, AffineOp::Add | AffineOp::Mul);
            if divides && matches!(rhs.kind(b), AffineExprKind::Constant(..=0)) {
                let what = if op == AffineOp::Mod { "modulo" } else { "division" };
                let message = format_args!("{what} by non-positive value is not supported");
                return Err(b.location().error(b, message));
            }
            let (lhs, rhs) = (expand_expr(b, lhs, inputs)?, expand_expr(b, rhs, inputs)?);
            apply(b, op, lhs, rhs)
        }
    }
}

/// The value of each result of a map.
fn expand(b: &mut Builder<'_>, applied: &AppliedMap) -> Result<Vec<Value>> {
    let (results, inputs) = (applied.map.results(b).to_vec(), applied.inputs(b));
    results.into_iter().map(|result| expand_expr(b, result, inputs)).collect()
}

fn least(b: &mut Builder<'_>, applied: &AppliedMap) -> Result<Value> {
    let values = expand(b, applied)?;
    values[1..]
        .iter()
        .try_fold(values[0], |all, &next| Ok(arith::MinSIOp::build(b, all, next)?.result(b)))
}

fn greatest(b: &mut Builder<'_>, applied: &AppliedMap) -> Result<Value> {
    let values = expand(b, applied)?;
    values[1..]
        .iter()
        .try_fold(values[0], |all, &next| Ok(arith::MaxSIOp::build(b, all, next)?.result(b)))
}

fn linearize(b: &mut Builder<'_>, op: AffineLinearizeIndexOp) -> Result<Value> {
    let (indices, basis) = (op.multi_index(b).to_vec(), op.basis(b));
    let Some((&first, rest)) = indices.split_first() else { return constant(b, 0) };
    rest.iter().zip(&basis[basis.len() - rest.len()..]).try_fold(first, |outer, (&index, &size)| {
        let size = value_of(b, size)?;
        let start = apply(b, AffineOp::Mul, outer, size)?;
        apply(b, AffineOp::Add, start, index)
    })
}

fn delinearize(b: &mut Builder<'_>, op: AffineDelinearizeIndexOp) -> Result<Vec<Value>> {
    let (mut rest, mut indices) = (op.linear_index(b), op.multi_index(b).to_vec());
    let Some((outermost, inner)) = indices.split_first_mut() else { return Ok(indices) };
    for (index, size) in inner.iter_mut().rev().zip(op.basis(b).into_iter().rev()) {
        let size = value_of(b, size)?;
        *index = apply(b, AffineOp::Mod, rest, size)?;
        rest = apply(b, AffineOp::FloorDiv, rest, size)?;
    }
    *outermost = rest;
    Ok(indices)
}

/// Moves the regions of `old` to `new`, and has `end` build what each ends in from what it yielded.
fn move_regions(
    b: &mut Builder<'_>,
    old: Operation,
    new: Operation,
    mut end: impl FnMut(&mut Builder<'_>, &[Value]) -> Result,
) -> Result<Operation> {
    for index in 0..old.regions(b).len() {
        let (from, to) = (old.region(b, index), new.region(b, index));
        from.move_blocks_into(b, to);
        if let Some(last) = to.last_op(b) {
            let yielded = last.operands(b).to_vec();
            end(&mut Builder::before(b, last), &yielded)?;
            last.erase(b);
        }
    }
    Ok(new)
}

fn end_in_yield(b: &mut Builder<'_>, yielded: &[Value]) -> Result {
    scf::YieldOp::build(b, yielded).map(drop)
}

fn lower_for(b: &mut Builder<'_>, op: AffineForOp) -> Result<Operation> {
    let (from, to) = (greatest(b, &op.lower_bound(b))?, least(b, &op.upper_bound(b))?);
    let (step, inits, types) =
        (constant(b, op.step(b))?, op.inits(b).to_vec(), Vec::from_iter(op.result_types(b)));
    let new = scf::ForOp::build(b, &types, from, to, step, &inits)?;
    move_regions(b, *op, *new, end_in_yield)
}

fn lower_if(b: &mut Builder<'_>, op: AffineIfOp) -> Result<Operation> {
    let (operands, zero, mut holds) = (op.operands(b).to_vec(), constant(b, 0)?, None);
    let inputs = operands.split_at(op.inputs(b).0.len());
    for constraint in Vec::from(op.condition(b).constraints(b)) {
        let relation = match constraint {
            AffineConstraint::Zero(_) => CmpIPredicate::Eq,
            AffineConstraint::NonNegative(_) => CmpIPredicate::Sge,
        };
        let value = expand_expr(b, constraint.expr(), inputs)?;
        let this = arith::CmpIOp::build(b, relation, value, zero)?.result(b);
        holds = Some(match holds {
            Some(others) => arith::AndIOp::build(b, others, this)?.result(b),
            None => this,
        });
    }
    let holds = holds.ok_or_else(|| op.error(b, "has no constraint"))?;
    if op.else_region(b).is_empty(b) && !op.results(b).is_empty() {
        return Err(op.error(b, "has results, and no 'else' region to give them"));
    }
    let new = scf::IfOp::build_with_types(b, &Vec::from_iter(op.result_types(b)), holds)?;
    move_regions(b, *op, *new, end_in_yield)
}

fn lower_parallel(b: &mut Builder<'_>, op: AffineParallelOp) -> Result<Operation> {
    let from =
        op.lower_bounds(b).iter().map(|bound| greatest(b, bound)).collect::<Result<Vec<_>>>()?;
    let to = op.upper_bounds(b).iter().map(|bound| least(b, bound)).collect::<Result<Vec<_>>>()?;
    let steps =
        op.steps(b).into_iter().map(|step| constant(b, step)).collect::<Result<Vec<_>>>()?;
    if steps.is_empty() || op.steps(b).iter().any(|&step| step <= 0) {
        return Err(op.error(
            b,
            "cannot be lowered without a dimension, or with a step that is not positive",
        ));
    }
    let (types, mut names, mut inits) =
        (Vec::from_iter(op.result_types(b)), Vec::new(), Vec::new());
    for (kind, &ty) in op.reductions(b).into_iter().zip(&types) {
        let unknown =
            || op.error(b, format_args!("cannot reduce '{}' by '{kind}' in arith", ty.display(b)));
        let name = reduction::OPS.iter().find(|it| it.0 == kind).map(|it| it.1);
        let neutral = reduction::identity(b, kind, ty, FastMathFlags::NONE);
        let (name, neutral) = name.zip(neutral).ok_or_else(unknown)?;
        names.push(name);
        inits.push(arith::ConstantOp::build(b, neutral)?.result(b));
    }
    let new = scf::ParallelOp::build(b, &types, &from, &to, &steps, &inits)?;
    move_regions(b, *op, *new, |b, yielded| {
        let (_, blocks) = scf::ReduceOp::build_with_blocks(b, yielded)?;
        for ((block, name), &ty) in blocks.into_iter().zip(&names).zip(&types) {
            b.set_insertion_point(InsertionPoint::End(block));
            let mut state = b.state(name);
            state.add_operands(block.arguments(b).iter().copied()).add_results([ty]);
            let combined = b.create(state).result(b, 0);
            scf::ReduceReturnOp::build(b, combined)?;
        }
        Ok(())
    })
}

fn lower_access(b: &mut Builder<'_>, op: Operation) -> Result<Operation> {
    // The verifier of a transfer lets this pass, as MLIR's does.
    let subscripts = |b: &mut Builder<'_>, memref: Value, at: &AppliedMap| {
        let (indices, rank) = (expand(b, at)?, shape_of(b, memref.ty(b)).map(<[_]>::len));
        let message = "needs one subscript for each dimension of a memref";
        if rank == Some(indices.len()) { Ok(indices) } else { Err(op.error(b, message)) }
    };
    if let Some(start) = op.cast::<AffineDmaStartOp>(b) {
        let memref::Dma { source, destination, tag, elements, stride } = start.dma(b)?;
        let mut place = |(memref, at): (Value, AppliedMap)| {
            subscripts(b, memref, &at).map(|indices| (memref, indices))
        };
        let dma = memref::Dma {
            source: place(source)?,
            destination: place(destination)?,
            tag: place(tag)?,
            elements,
            stride,
        };
        ["src_map", "dst_map", "tag_map"]
            .into_iter()
            .for_each(|name| _ = op.remove_attribute(b, name));
        return Ok(*memref::DmaStartOp::build_dma(b, &dma)?);
    }
    if let Some(wait) = op.cast::<AffineDmaWaitOp>(b) {
        let (tag, at, elements) = wait.tag(b)?;
        let indices = subscripts(b, tag, &at)?;
        op.remove_attribute(b, "tag_map");
        return Ok(*memref::DmaWaitOp::build(b, tag, &indices, elements)?);
    }
    // The others end in the operands of one map.
    let map = op
        .attribute(b, AffineLoadOp::MAP_ATTR)
        .and_then(|map| map.cast::<crate::attributes::AffineMapAttr>(b));
    let (map, mut operands) =
        (map.ok_or_else(|| op.error(b, "has no lowering"))?, op.operands(b).to_vec());
    let inputs =
        operands.split_off(operands.len() - (map.dim_count(b) + map.symbol_count(b)) as usize);
    let indices = expand(b, &AppliedMap::new(map, &inputs))?;
    Ok(match_view!(
        b,
        match op {
            AffineLoadOp(_) => *memref::LoadOp::build(b, operands[0], &indices)?,
            AffineStoreOp(_) => *memref::StoreOp::build(b, operands[0], operands[1], &indices)?,
            AffinePrefetchOp(op) => {
                let memref::PrefetchHints { is_write, locality, is_data } = op.hints(b);
                *memref::PrefetchOp::build(b, operands[0], &indices, is_write, locality, is_data)?
            }
            _ => {
                let mut state =
                    b.state(if op.results(b).is_empty() { "vector.store" } else { "vector.load" });
                state.add_operands(operands).add_operands(indices).add_results(op.result_types(b));
                let new = b.create(state);
                if !new.is_registered(b) && !b.allows_unregistered_dialects() {
                    return Err(op.error(
                        b,
                        format_args!(
                            "lowers to '{}', whose dialect is not registered",
                            new.name(b)
                        ),
                    ));
                }
                new
            }
        }
    ))
}
