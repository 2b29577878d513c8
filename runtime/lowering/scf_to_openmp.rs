//! `--convert-scf-to-openmp`

use super::scf_to_cf::combine;
use super::to_llvm::arith::atomic_operation;
use super::{ScfToOpenMp, reduction, stack};
use crate::attributes::FlatSymbolRefAttr;
use crate::conversion::{Conversion, Target};
use crate::dialects::arith::{
    self, AtomicRMWKind as Kind, CmpFPredicate, CmpIPredicate, FastMathFlags,
};
use crate::dialects::omp::ComposableOpInterface as _;
use crate::dialects::{llvm, omp, scf};
use crate::pass::{Analyses, Pass};
use crate::rewrite::{Match, Patterns, Rewriter, require};
use crate::types::IntegerType;
use crate::{
    Block, Context, InsertionPoint, Mapping, Operation, Region, Result, Trait, Type, Value,
};

impl Pass for ScfToOpenMp {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        llvm::require_bundled(cx, root)?;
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
    #[cfg(feature = "memref")]
    require(
        !super::escape::stores_own_descriptor(rw, *op),
        "it stores an unranked memref, whose descriptor is on the stack of a thread",
    )?;
    require(admits_team(rw, *op), "the OpenMP construct around it cannot hold a further team")?;
    require(!binds_outward(rw, *op), "an OpenMP op in it belongs to the threads that run it now")?;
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
    // A `memref.alloca_scope` would do too, but it has no room for the blocks of a loop in the body.
    if body.walk(rw).any(|op| op.takes_stack(rw)) {
        rw.set_insertion_point(InsertionPoint::Before(end));
        let top = stack::save(rw, *op)?;
        end = *llvm::StackRestoreOp::build(rw, top)?;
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

/// Whether an `omp.parallel` may take the place of `op`.
fn admits_team(cx: &Context, op: Operation) -> bool {
    // Outside their loop, these hold no construct but the one that leads to it.
    let is_one_loop = |outer: Operation| {
        outer.cast::<omp::ParallelOp>(cx).is_some_and(|it| it.is_composite(cx))
            || outer.cast::<omp::TargetOp>(cx).is_some_and(|it| !it.host_eval_vars(cx).is_empty())
    };
    op.ancestor_as::<omp::WorkdistributeOp>(cx).is_none()
        && !op.ancestors(cx).take_while(|it| !it.is::<omp::LoopNestOp>(cx)).any(is_one_loop)
}

/// The ops that act on the closest team or loop around them. In a new one they would mean something else, or deadlock.
const BINDING: &[&str] = &[
    omp::BarrierOp::NAME,
    omp::CancelOp::NAME,
    omp::CancellationPointOp::NAME,
    omp::DistributeOp::NAME,
    omp::LoopOp::NAME,
    omp::MaskedOp::NAME,
    omp::MasterOp::NAME,
    omp::OrderedOp::NAME,
    omp::OrderedRegionOp::NAME,
    omp::ScanOp::NAME,
    omp::SectionsOp::NAME,
    omp::SingleOp::NAME,
    omp::TeamsOp::NAME,
    omp::WorkshareOp::NAME,
    omp::WorkshareLoopWrapperOp::NAME,
    omp::WsloopOp::NAME,
];

/// Whether `op` holds one of [`BINDING`] that has no team of its own there.
fn binds_outward(cx: &Context, op: Operation) -> bool {
    let makes_team = |it: Operation| it.is::<omp::ParallelOp>(cx) || it.is::<omp::TargetOp>(cx);
    let mut binding = op.walk(cx).filter(|inner| BINDING.contains(&inner.name(cx)));
    binding.any(|inner| !inner.ancestors(cx).take_while(|&it| it != op).any(makes_team))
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

/// Takes the stack at the start of the thread's code, and so outside any loop.
fn allocate(rw: &mut Rewriter<'_>, op: Operation, ty: Type) -> Match<Value> {
    let starts_thread = |op: Operation| {
        op.might_have_trait(rw, Trait::IsolatedFromAbove)
            || op.has_trait(rw, Trait::ParallelRegions)
            || op.interface::<dyn omp::OutlineableOpenMPOpInterface>(rw).is_some()
    };
    let mut regions =
        std::iter::successors(op.parent_region(rw), |region| region.parent_region(rw));
    // A wrapper holds nothing but its loop.
    let is_wrapped = |op: Operation| {
        let is_wrapper =
            |it: &Operation| it.interface::<dyn omp::LoopWrapperInterface>(rw).is_some();
        op.ancestors(rw).take_while(is_wrapper).any(starts_thread)
    };
    let home = regions
        .find(|region| region.parent_op(rw).is_none_or(|op| starts_thread(op) || is_wrapped(op)));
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
    let unknown = "a reduction is no sum, product, bitwise op, minimum or maximum";
    let (kind, flags) = recognize(rw, combiner).ok_or(unknown)?;
    let start = reduction::identity(rw, kind, ty, flags).ok_or(unknown)?;
    let table = op.nearest_symbol_table(rw).ok_or("it is in no symbol table")?;
    let function = op.ancestors(rw).take_while(|&outer| outer != table).last().unwrap_or(op);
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

    // Targets have one instruction for these, which then spares the lock.
    let is_word = ty.bit_width(rw).is_some_and(|bits| matches!(bits, 8 | 16 | 32 | 64));
    let is_quick = is_word && (kind == Kind::Addf || ty.is::<IntegerType>(rw));
    if let Some(operation) = atomic_operation(kind).filter(|_| is_quick) {
        let pointer = *llvm::LLVMPointerType::generic(rw);
        let block = enter(rw, declared.atomic_reduction_region(rw), &[pointer; 2]);
        let [total, own] = [0, 1].map(|index| block.argument(rw, index));
        let own = llvm::LoadOp::build(rw, ty, own)?.res(rw);
        llvm::AtomicRMWOp::build(rw, operation, total, own, llvm::AtomicOrdering::Monotonic)?;
        omp::YieldOp::build(rw, &[])?;
    }
    Ok(FlatSymbolRefAttr::new(rw, &name))
}

const LLVM_OPS: [(Kind, &str); 7] = [
    (Kind::Addi, llvm::AddOp::NAME),
    (Kind::Muli, llvm::MulOp::NAME),
    (Kind::Andi, llvm::AndOp::NAME),
    (Kind::Ori, llvm::OrOp::NAME),
    (Kind::Xori, llvm::XOrOp::NAME),
    (Kind::Addf, llvm::FAddOp::NAME),
    (Kind::Mulf, llvm::FMulOp::NAME),
];

/// What `combiner` does, and what it takes for granted of floats.
fn recognize(cx: &Context, combiner: Region) -> Option<(Kind, FastMathFlags)> {
    let (&[a, b], op) =
        (combiner.arguments(cx), combiner.last_op(cx)?.operand(cx, 0).defining_op(cx)?)
    else {
        return None;
    };
    let are_arguments = |pair| pair == [a, b] || pair == [b, a];
    let (kind, flagged) = match *op.operands(cx) {
        [x, y] if are_arguments([x, y]) => {
            (reduction::OPS.iter().chain(&LLVM_OPS).find(|it| it.1 == op.name(cx))?.0, op)
        }
        [test, x, y] if op.is::<arith::SelectOp>(cx) && are_arguments([x, y]) => {
            let test = test.defining_op(cx)?;
            (extremum(cx, test, [x, y])?, test)
        }
        _ => return None,
    };
    let flags = flagged.attribute(cx, "fastmath").and_then(|it| it.cast(cx));
    Some((kind, flags.map_or(FastMathFlags::NONE, |it: arith::FastMathFlagsAttr| it.value(cx))))
}

/// What a select between `choices` on `test` does.
fn extremum(cx: &Context, test: Operation, choices: [Value; 2]) -> Option<Kind> {
    use {CmpFPredicate as F, CmpIPredicate as I};
    let float = [Kind::Minimumf, Kind::Maximumf];
    let (signed, unsigned) = ([Kind::Mins, Kind::Maxs], [Kind::Minu, Kind::Maxu]);
    let (kinds, is_greater) = match test.cast::<arith::CmpIOp>(cx).map(|it| it.predicate(cx)) {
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
        [x, y] if [x, y] == choices => Some(kinds[usize::from(is_greater)]),
        [x, y] if [y, x] == choices => Some(kinds[usize::from(!is_greater)]),
        _ => None,
    }
}
