//! Grids become memory, and each op a parallel loop over the cells of its result.

use opgen_runtime::affine::{AffineExpr, AppliedMap};
use opgen_runtime::attributes::FlatSymbolRefAttr;
use opgen_runtime::conversion::{Conversion, Converted, Target, TypeConverter};
use opgen_runtime::dialects::affine::{
    AffineForOp, AffineLoadOp, AffineParallelOp, AffineStoreOp, AffineYieldOp,
};
use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::dialects::{arith, func, memref};
use opgen_runtime::pass::{Analyses, Pass};
use opgen_runtime::rewrite::{Match, Patterns, Rewriter, require};
use opgen_runtime::text::{self, Source};
use opgen_runtime::types::{MemRefType, RankedTensorType};
use opgen_runtime::{Builder, Context, InsertionPoint, Operation, Result, Type, Value};

use crate::shapes::{UNKNOWN, shape};
use crate::{
    AddOp, DivOp, FlipOp, LiteralOp, MulOp, PrintOp, ProductOp, RangeOp, SubOp, SumOp, passes,
};

impl Pass for passes::GridToAffine {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        let module: ModuleOp = op.cast(cx).ok_or_else(|| op.error(cx, "is no module"))?;
        let support = Source::new("support.mlir", include_str!("support.mlir"));
        let support = text::parse_module(cx, support)?;
        support.body(cx).inline_at(cx, InsertionPoint::End(module.body(cx)), &[]);
        support.erase(cx);

        let mut types = TypeConverter::new();
        types.add(|cx, grid: RankedTensorType, _| {
            require(!grid.shape(cx).contains(&UNKNOWN), "its shape is not inferred")?;
            Ok(MemRefType::new(cx, grid.shape(cx), grid.element_type(cx)).into())
        });

        let mut patterns = Patterns::new();
        patterns.add_conversion(&types, literal);
        patterns.add_conversion(&types, range);
        patterns.add_conversion(&types, cell_by_cell::<AddOp, _>(arith::AddFOp::build));
        patterns.add_conversion(&types, cell_by_cell::<SubOp, _>(arith::SubFOp::build));
        patterns.add_conversion(&types, cell_by_cell::<MulOp, _>(arith::MulFOp::build));
        patterns.add_conversion(&types, cell_by_cell::<DivOp, _>(arith::DivFOp::build));
        patterns.add_conversion(&types, product);
        patterns.add_conversion(&types, flip);
        patterns.add_conversion(&types, sum);
        patterns.add_conversion(&types, print);

        let mut target = Target::new();
        target.illegal_dialect("grid");
        Conversion::new(&target, &patterns).partial(cx, module)
    }
}

fn flip(op: FlipOp, new: &Converted, rw: &mut Rewriter) -> Match {
    let input = new[op.input(rw)];
    fill(*op, new, rw, |b, [i, j]| load(b, input, [j, i]))
}

fn product(op: ProductOp, new: &Converted, rw: &mut Rewriter) -> Match {
    let (lhs, rhs) = (new[op.lhs(rw)], new[op.rhs(rw)]);
    fill(*op, new, rw, |b, [i, j]| {
        add_up(b, shape(b, lhs)[1], |b, k| {
            let (x, y) = (load(b, lhs, [i, k])?, load(b, rhs, [k, j])?);
            Ok(arith::MulFOp::build(b, x, y)?.result(b))
        })
    })
}

fn sum(op: SumOp, new: &Converted, rw: &mut Rewriter) -> Match {
    let input = new[op.input(rw)];
    fill(*op, new, rw, |b, [i, _]| add_up(b, shape(b, input)[1], |b, k| load(b, input, [i, k])))
}

fn range(op: RangeOp, new: &Converted, rw: &mut Rewriter) -> Match {
    fill(*op, new, rw, |b, [_, j]| {
        let whole = arith::IndexCastOp::build(b, Type::integer(b, 64), j)?.out(b);
        Ok(arith::SIToFPOp::build(b, Type::f64(b), whole)?.out(b))
    })
}

/// The pattern for an op `V` that does this `arithmetic` on each pair of cells.
fn cell_by_cell<V: Into<Operation>, A: Into<Operation>>(
    arithmetic: fn(&mut Builder, Value, Value) -> Result<A>,
) -> impl Fn(V, &Converted, &mut Rewriter) -> Match {
    move |op, new, rw| {
        fill(op.into(), new, rw, |b, at| {
            let (x, y) = (load(b, new.all()[0], at)?, load(b, new.all()[1], at)?);
            Ok(arithmetic(b, x, y)?.into().result(b, 0))
        })
    }
}

fn literal(op: LiteralOp, new: &Converted, rw: &mut Rewriter) -> Match {
    let module: ModuleOp = op.ancestor_as(rw).ok_or("it is in no module")?;
    let (name, ty) = (module.fresh_symbol_name(rw, "literal"), memory_type(rw, new)?);
    let (cells, top) = (op.cells(rw), module.body(rw));
    let global = memref::GlobalOp::build(&mut rw.nested(InsertionPoint::End(top)), &name, ty)?;
    global.set_sym_visibility(rw, Some("private"));
    global.set_constant(rw, true);
    global.set_initial_value(rw, Some(cells.into()));
    let memory = memref::GetGlobalOp::build_for(rw, global)?;
    rw.replace_with_op(op, memory)
}

fn print(op: PrintOp, new: &Converted, rw: &mut Rewriter) -> Match {
    let any_shape = MemRefType::new(rw, &[UNKNOWN; 2], Type::f64(rw));
    let input = memref::CastOp::build(rw, any_shape.into(), new[op.input(rw)])?.dest(rw);
    func::CallOp::build(rw, &[], FlatSymbolRefAttr::new(rw, "print"), &[input])?;
    rw.erase(op)
}

/// Replaces `op` by new memory, in which `cell` computes each row and column.
fn fill(
    op: Operation,
    new: &Converted,
    rw: &mut Rewriter,
    cell: impl FnOnce(&mut Builder, [Value; 2]) -> Result<Value>,
) -> Match {
    let memory = memref::AllocOp::build(rw, memory_type(rw, new)?.into(), &[], &[])?.memref(rw);
    let bounds = |sizes: [i64; 2]| sizes.map(|size| AppliedMap::constant(rw, size));
    let (from, to) = (bounds([0, 0]), bounds(shape(rw, memory)));
    let (_, body) = AffineParallelOp::build_with_body(rw, &from, &to, &[1, 1], &[])?;

    let b = &mut rw.nested(InsertionPoint::End(body));
    let at = [body.argument(b, 0), body.argument(b, 1)];
    let value = cell(b, at)?;
    AffineStoreOp::build_at(b, value, memory, &AppliedMap::identity(b, &at))?;
    AffineYieldOp::build(b, &[])?;

    let last_use = last_use(rw, op)?;
    memref::DeallocOp::build(&mut rw.nested(InsertionPoint::After(last_use)), memory)?;
    rw.replace(op, [memory])
}

/// The op after which the result of `op` is needed no more. A program is one straight line.
fn last_use(cx: &Context, op: Operation) -> Match<Operation> {
    op.result(cx, 0).users(cx).try_fold(op, |last, user| {
        let is_plain = user.dialect(cx) == "grid" && user.parent_block(cx) == op.parent_block(cx);
        require(is_plain, "its result leaves the dialect or the block")?;
        Ok(if last.is_before(cx, user) { user } else { last })
    })
}

fn memory_type(cx: &Context, new: &Converted) -> Match<MemRefType> {
    Ok(new.result_types(cx)?[0].cast(cx).ok_or("its result is no grid")?)
}

/// Reads the cell `at` a row and a column. A grid that has only one of either stretches.
fn load(b: &mut Builder, memory: Value, at: [Value; 2]) -> Result<Value> {
    let subscripts = [0, 1].map(|axis| match shape(b, memory)[axis] {
        1 => AffineExpr::constant(b, 0),
        _ => AffineExpr::dim(b, axis as u32),
    });
    Ok(AffineLoadOp::build_at(b, memory, &AppliedMap::of(b, &subscripts, &at, &[]))?.result(b))
}

/// The sum of `term` at each index below `count`.
fn add_up(
    b: &mut Builder,
    count: i64,
    term: impl FnOnce(&mut Builder, Value) -> Result<Value>,
) -> Result<Value> {
    let zero = arith::ConstantOp::build_float(b, Type::f64(b), 0.0)?.result(b);
    let [from, to] = [0, count].map(|bound| AppliedMap::constant(b, bound));
    let (total, body) = AffineForOp::build_with_body(b, &from, &to, 1, &[zero])?;

    let b = &mut b.nested(InsertionPoint::End(body));
    let (term, so_far) = (term(b, body.argument(b, 0))?, body.argument(b, 1));
    let next = arith::AddFOp::build(b, so_far, term)?.result(b);
    AffineYieldOp::build(b, &[next])?;
    Ok(total.result(b, 0))
}
