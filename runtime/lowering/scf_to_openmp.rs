//! `--convert-scf-to-openmp`

use super::scf_to_cf::combine;
use crate::arithmetic::{self, Bits, Real};
use crate::attributes::{FlatSymbolRefAttr, TypedAttr};
use crate::conversion::{Conversion, Target};
use crate::dialects::arith::{self, CmpFPredicate, CmpIPredicate};
use crate::dialects::{llvm, memref, omp, scf};
use crate::interfaces::EffectKind;
use crate::pass::{Analyses, Pass, PassDefinition, PassInfo, PassOption};
use crate::rewrite::{Match, Patterns, Rewriter, require};
use crate::types::FloatType;
use crate::{
    Attribute, Block, Context, InsertionPoint, Mapping, Operation, Region, Result, Trait, Type,
    Value,
};

/// Turns each `scf.parallel` into an `omp.wsloop` in an `omp.parallel`.
///
/// A reduction must be a sum, a product, a bitwise op, a minimum or a maximum, since each thread starts from its identity.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ScfToOpenMp {
    /// The size of each team, or 0 to leave that to the runtime.
    pub num_threads: u32,
}

impl PassDefinition for ScfToOpenMp {
    fn info(&self) -> PassInfo {
        PassInfo::new("convert-scf-to-openmp", "Share parallel loops out among OpenMP's threads")
            .named("ConvertSCFToOpenMPPass")
    }

    fn options(&mut self) -> Vec<PassOption<'_>> {
        vec![PassOption::new("num-threads", "0 leaves it to the runtime", &mut self.num_threads)]
    }

    fn register_dialects(&self, cx: &mut Context) {
        cx.register::<llvm::LlvmDialect>();
        cx.register::<memref::MemrefDialect>();
        cx.register::<omp::OmpDialect>();
    }
}

impl Pass for ScfToOpenMp {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        if !root.has_trait(cx, Trait::SymbolTable) {
            return Err(root.error(cx, "is no symbol table, so it cannot declare reductions"));
        }
        let (mut patterns, mut target, threads) =
            (Patterns::new(), Target::new(), self.num_threads);
        patterns
            .add(move |op, rw: &mut Rewriter<'_>| share_out(op, rw, threads))
            .named("share_out");
        target.illegal_op(scf::ParallelOp::NAME);
        Conversion::new(&target, &patterns).undoable(false).partial(cx, root)
    }
}

fn share_out(op: scf::ParallelOp, rw: &mut Rewriter<'_>, threads: u32) -> Match {
    let body = op.region(rw).single_block(rw).ok_or("its body is not one block")?;
    let reduce = body.last_op(rw).and_then(|it| it.cast::<scf::ReduceOp>(rw));
    let reduce = reduce.ok_or("it ends in no reduce")?;
    let (types, pointer) =
        (op.result_types(rw).collect::<Vec<_>>(), *llvm::LLVMPointerType::generic(rw));

    let mut reduction = omp::ReductionClauseOps::default();
    for (index, initial) in op.init_vals(rw).to_vec().into_iter().enumerate() {
        let symbol = declare(rw, *op, reduce.reductions(rw)[index], types[index])?;
        let variable = allocate(rw, *op, types[index])?;
        llvm::StoreOp::build(rw, initial, variable)?;
        reduction.reduction_syms.push(symbol.into());
        reduction.reduction_vars.push(variable);
    }
    let variables = reduction.reduction_vars.clone();

    let mut clauses = omp::ParallelOperands::default();
    if threads > 0 {
        let ty = Type::integer(rw, 32);
        clauses.num_threads.num_threads = Some(llvm::ConstantOp::integer(rw, ty, threads)?);
    }
    let team = omp::ParallelOp::build(rw, clauses)?;
    enter(rw, team.region(rw), &[]);
    let end = omp::TerminatorOp::build(rw)?;
    rw.set_insertion_point(InsertionPoint::Before(*end));
    let sharing =
        omp::WsloopOp::build(rw, omp::WsloopOperands { reduction, ..Default::default() })?;
    let copies =
        enter(rw, sharing.region(rw), &vec![pointer; variables.len()]).arguments(rw).to_vec();

    let mut clauses = omp::LoopNestOperands::default();
    clauses.loop_related.loop_lower_bounds = op.lower_bound(rw).to_vec();
    clauses.loop_related.loop_upper_bounds = op.upper_bound(rw).to_vec();
    clauses.loop_related.loop_steps = op.step(rw).to_vec();
    clauses.collapse.collapse_num_loops = Some(op.step(rw).len() as i64);
    let nest = omp::LoopNestOp::build(rw, clauses)?;
    let counters: Vec<_> = body.argument_types(rw).collect();
    let counters = enter(rw, nest.region(rw), &counters).arguments(rw).to_vec();
    let mut end = *omp::YieldOp::build(rw, &[])?;
    if body.walk(rw).any(|op| takes_stack(rw, op)) {
        rw.set_insertion_point(InsertionPoint::Before(end));
        let scope = memref::AllocaScopeOp::build(rw, &[])?;
        enter(rw, scope.body_region(rw), &[]);
        end = *memref::AllocaScopeReturnOp::build(rw, &[])?;
    }
    body.inline_at(rw, InsertionPoint::Before(end), &counters);

    rw.move_before(reduce);
    let so_far = load_all(rw, &types, &copies)?;
    for (value, copy) in combine(rw, reduce, &so_far)?.into_iter().zip(copies) {
        llvm::StoreOp::build(rw, value, copy)?;
    }
    rw.erase(reduce)?;
    rw.move_before(op);
    let results = load_all(rw, &types, &variables)?;
    rw.replace(op, results)
}

/// Gives `region` a block, and goes there.
fn enter(rw: &mut Rewriter<'_>, region: Region, types: &[Type]) -> Block {
    let block = rw.add_block(region, types);
    rw.set_insertion_point(InsertionPoint::End(block));
    block
}

fn load_all(rw: &mut Rewriter<'_>, types: &[Type], addresses: &[Value]) -> Match<Vec<Value>> {
    let load = |(&ty, &address)| Ok(llvm::LoadOp::build(rw, ty, address)?.res(rw));
    types.iter().zip(addresses).map(load).collect()
}

fn takes_stack(cx: &Context, op: Operation) -> bool {
    let effects = op.regions(cx).is_empty().then(|| op.memory_effects(cx)).flatten();
    effects.into_iter().flatten().any(|it| {
        it.kind == EffectKind::Allocate && it.resource == "AutomaticAllocationScopeResource"
    })
}

/// Takes the stack at the start of the thread's code, and so outside any loop.
fn allocate(rw: &mut Rewriter<'_>, op: Operation, ty: Type) -> Match<Value> {
    let starts_thread = |op: Operation| {
        op.might_have_trait(rw, Trait::IsolatedFromAbove)
            || op.has_trait(rw, Trait::ParallelRegions)
            || op.interface::<dyn omp::OutlineableOpenMPOpInterface>(rw).is_some()
    };
    let mut regions =
        std::iter::successors(op.parent_region(rw), |region| region.parent_region(rw));
    let home = regions.find(|region| region.parent_op(rw).is_none_or(starts_thread));
    let entry = home.and_then(|region| region.entry_block(rw)).ok_or("it is in no function")?;
    let (count, pointer) = (Type::integer(rw, 64), *llvm::LLVMPointerType::generic(rw));
    let rw = &mut rw.nested(InsertionPoint::Start(entry));
    let one = llvm::ConstantOp::integer(rw, count, 1)?;
    Ok(llvm::AllocaOp::build(rw, pointer, one, ty)?.res(rw))
}

/// Declares the reduction that `combiner` does, just before the function that `op` is in.
fn declare(
    rw: &mut Rewriter<'_>,
    op: Operation,
    combiner: Region,
    ty: Type,
) -> Match<FlatSymbolRefAttr> {
    require(llvm::is_loadable(rw, ty), "LLVM has no type for a reduction's values")?;
    require(combiner.captured_values(rw).is_empty(), "a reduction uses values from outside")?;
    let start = identity(rw, combiner, ty).and_then(|it| it.cast::<TypedAttr>(rw));
    let start = start.ok_or("a reduction is no sum, product, bitwise op, minimum or maximum")?;
    let mut around = std::iter::once(op).chain(op.ancestors(rw)).zip(op.ancestors(rw));
    let place = around.find(|(_, table)| table.has_trait(rw, Trait::SymbolTable));
    let (function, table) = place.ok_or("it is in no symbol table")?;
    drop(around);
    let name = table.fresh_symbol_name(rw, "__scf_reduction");

    let rw = &mut rw.nested(InsertionPoint::Before(function));
    let declared = omp::DeclareReductionOp::build(rw, &name, ty)?;
    enter(rw, declared.initializer_region(rw), &[ty]);
    let start = arith::ConstantOp::build(rw, start)?.result(rw);
    omp::YieldOp::build(rw, &[start])?;

    let copy = declared.reduction_region(rw);
    combiner.clone_blocks_into(rw, copy, &mut Mapping::new());
    let end = copy.last_op(rw).ok_or("a reduction is empty")?;
    rw.move_before(end);
    let result = end.operand(rw, 0);
    omp::YieldOp::build(rw, &[result])?;
    rw.erase(end)?;
    Ok(FlatSymbolRefAttr::new(rw, &name))
}

/// The value that `combiner` leaves any other unchanged by.
fn identity(cx: &Context, combiner: Region, ty: Type) -> Option<Attribute> {
    let (&[a, b], op) =
        (combiner.arguments(cx), combiner.last_op(cx)?.operand(cx, 0).defining_op(cx)?)
    else {
        return None;
    };
    let name = match *op.operands(cx) {
        [x, y] if [x, y] == [a, b] || [x, y] == [b, a] => op.name(cx),
        [test, x, y] if op.is::<arith::SelectOp>(cx) && ([x, y] == [a, b] || [x, y] == [b, a]) => {
            extremum(cx, test.defining_op(cx)?, [x, y])?
        }
        _ => return None,
    };
    let integer =
        |make: fn(u32) -> Bits| arithmetic::splat(cx, ty, make(arithmetic::element_width(cx, ty)?));
    let float = |value| {
        let kind = ty.element_type_or_self(cx).cast::<FloatType>(cx)?.kind(cx);
        arithmetic::splat(cx, ty, Real::from_f64(kind, value))
    };
    match name {
        arith::AddIOp::NAME | arith::OrIOp::NAME | arith::XOrIOp::NAME | arith::MaxUIOp::NAME => {
            integer(Bits::zero)
        }
        llvm::AddOp::NAME | llvm::OrOp::NAME | llvm::XOrOp::NAME => integer(Bits::zero),
        arith::AndIOp::NAME | arith::MinUIOp::NAME | llvm::AndOp::NAME => integer(Bits::all_ones),
        arith::MulIOp::NAME | llvm::MulOp::NAME => integer(Bits::one),
        arith::MaxSIOp::NAME => integer(Bits::signed_min),
        arith::MinSIOp::NAME => integer(Bits::signed_max),
        // Adding a positive zero would lose the sign of a negative one.
        arith::AddFOp::NAME | llvm::FAddOp::NAME => float(-0.0),
        arith::MulFOp::NAME | llvm::FMulOp::NAME => float(1.0),
        arith::MaximumFOp::NAME => float(f64::NEG_INFINITY),
        arith::MinimumFOp::NAME => float(f64::INFINITY),
        arith::MaxNumFOp::NAME | arith::MinNumFOp::NAME => float(f64::NAN),
        _ => None,
    }
}

/// The op that does what a select between `choices` does on `test`.
fn extremum(cx: &Context, test: Operation, choices: [Value; 2]) -> Option<&'static str> {
    use {CmpFPredicate as F, CmpIPredicate as I};
    let float = [arith::MinimumFOp::NAME, arith::MaximumFOp::NAME];
    let signed = [arith::MinSIOp::NAME, arith::MaxSIOp::NAME];
    let unsigned = [arith::MinUIOp::NAME, arith::MaxUIOp::NAME];
    let (names, is_greater) = match test.cast::<arith::CmpIOp>(cx).map(|it| it.predicate(cx)) {
        Some(I::Slt | I::Sle) => (signed, false),
        Some(I::Sgt | I::Sge) => (signed, true),
        Some(I::Ult | I::Ule) => (unsigned, false),
        Some(I::Ugt | I::Uge) => (unsigned, true),
        _ => match test.cast::<arith::CmpFOp>(cx)?.predicate(cx) {
            F::Olt | F::Ole | F::Ult | F::Ule => (float, false),
            F::Ogt | F::Oge | F::Ugt | F::Uge => (float, true),
            _ => return None,
        },
    };
    match *test.operands(cx) {
        [x, y] if [x, y] == choices => Some(names[usize::from(is_greater)]),
        [x, y] if [y, x] == choices => Some(names[usize::from(!is_greater)]),
        _ => None,
    }
}
