//! `--convert-scf-to-cf`

use super::ScfToCf;
use crate::attributes::{DenseElementsAttr, IntegerAttr};
use crate::conversion::{Conversion, Target};
use crate::dialects::arith::{AddIOp, CmpIOp, CmpIPredicate, ConstantOp, IndexCastOp, SubIOp};
use crate::dialects::cf::{BranchOp, CondBranchOp, SwitchOp};
use crate::dialects::scf::{
    ConditionOp, ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, ReduceOp,
    WhileOp, YieldOp,
};
use crate::dialects::simplify::index_width;
use crate::indices::Mixed;
use crate::interfaces::LoopLikeOpInterface;
use crate::pass::{Analyses, Pass};
use crate::rewrite::{Match, Patterns, Rewriter, require};
use crate::types::{IntegerType, VectorType};
use crate::{Block, Context, InsertionPoint, Operation, Region, Result, Trait, Type, Value};

impl ScfToCf {
    /// Adds its patterns. They split blocks, so convert [from the last op](Conversion::from_last).
    pub fn add_patterns(patterns: &mut Patterns) {
        patterns.add(execute_region);
        patterns.add(conditional);
        patterns.add(index_switch);
        patterns.add(counted_loop);
        patterns.add(while_loop);
        patterns.add(parallel_loop);
        patterns.add(forall_loop);
    }
}

impl Pass for ScfToCf {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        #[cfg(all(feature = "llvm", feature = "memref"))]
        super::stack::open_scopes(cx, op);
        let (mut patterns, mut target) = (Patterns::new(), Target::new());
        Self::add_patterns(&mut patterns);
        let (branches, loops) = (
            [ExecuteRegionOp::NAME, IfOp::NAME, IndexSwitchOp::NAME],
            [ForOp::NAME, WhileOp::NAME, ParallelOp::NAME, ForallOp::NAME],
        );
        branches.into_iter().chain(loops).for_each(|name| _ = target.illegal_op(name));
        Conversion::new(&target, &patterns).from_last(true).undoable(false).partial(cx, op)
    }
}

/// Where an op stood in a block that has been split. The second half receives its results.
struct Gap {
    op: Operation,
    tail: Block,
}

impl Gap {
    /// Leaves the rewriter at the end of the first half.
    fn open(rw: &mut Rewriter<'_>, op: Operation) -> Match<Self> {
        let (head, parent) =
            op.parent_block(rw).zip(op.parent_op(rw)).ok_or("it is in no region")?;
        let is_alone = head.is_entry(rw) && head.next(rw).is_none();
        let may_split = !is_alone || is_sequence(rw, head, parent);
        let (tail, location) = (head.split_before(rw, op), op.location(rw));
        if !may_split || (is_alone && parent.verify_constraints(rw).is_err()) {
            return Err(
                format!("'{}' holds only one block, so lower it first", parent.name(rw)).into()
            );
        }
        for ty in op.result_types(rw).collect::<Vec<_>>() {
            tail.add_argument(rw, ty, location);
        }
        rw.set_insertion_point(InsertionPoint::End(head));
        Ok(Self { op, tail })
    }

    /// Moves the blocks of `region` into the gap, and makes each yield a branch to `next`. It gives where the region now
    /// starts, and the last of those branches.
    fn take(
        &self,
        rw: &mut Rewriter<'_>,
        region: Region,
        next: Block,
    ) -> Match<(Block, Option<BranchOp>)> {
        let Some(entry) = region.entry_block(rw) else { return Ok((next, None)) };
        let ends = region.blocks(rw).iter().filter_map(|block| block.last_op(rw)?.cast(rw));
        let mut last = None;
        for end in ends.collect::<Vec<YieldOp>>() {
            let values = end.operands(rw).to_vec();
            let rw = &mut Rewriter::before(rw, end);
            last = Some(BranchOp::build(rw, &values, next)?);
            rw.erase(end)?;
        }
        region.move_blocks_before(rw, self.tail);
        Ok((entry, last))
    }

    /// Hands the hints for LLVM that the op has to the branch that goes back.
    fn annotate(&self, rw: &mut Rewriter<'_>, latch: Option<impl Into<Operation>>) {
        latch.into_iter().for_each(|latch| pass_on_hints(rw, self.op, latch.into()));
    }

    fn close(self, rw: &mut Rewriter<'_>) -> Match {
        let results = self.tail.arguments(rw).to_vec();
        rw.replace(self.op, results)
    }
}

fn pass_on_hints(cx: &mut Context, from: Operation, to: Operation) {
    let hints = from.discardable_attributes(cx).iter().filter(|it| it.value.dialect(cx) == "llvm");
    let hints: Vec<_> = hints.map(|it| (it.name.as_str(cx).to_owned(), it.value)).collect();
    for (name, value) in hints {
        to.set_attribute(cx, &name, value);
    }
}

/// Whether the only block of a region of `parent` could be one of several. It could not if it has no terminator, or uses
/// a value before its definition, as that of an unknown op may.
fn is_sequence(cx: &Context, block: Block, parent: Operation) -> bool {
    let Some(region) = block.parent_region(cx) else { return false };
    let comes_first = |op: Operation| {
        let mut users = op.results(cx).iter().flat_map(|result| result.users(cx));
        users.all(|user| region.ancestor_of(cx, user).is_some_and(|user| op.is_before(cx, user)))
    };
    !parent.has_trait(cx, Trait::SingleBlock)
        && !region.is_graph(cx)
        && block.last_op(cx).is_some_and(|last| last.might_have_trait(cx, Trait::Terminator))
        && (region.has_dominance(cx) || block.operations(cx).all(comes_first))
}

fn execute_region(op: ExecuteRegionOp, rw: &mut Rewriter<'_>) -> Match {
    let gap = Gap::open(rw, *op)?;
    let (entry, _) = gap.take(rw, op.region(rw), gap.tail)?;
    BranchOp::build(rw, &[], entry)?;
    gap.close(rw)
}

fn conditional(op: IfOp, rw: &mut Rewriter<'_>) -> Match {
    let gap = Gap::open(rw, *op)?;
    let (then, _) = gap.take(rw, op.then_region(rw), gap.tail)?;
    let (otherwise, _) = gap.take(rw, op.else_region(rw), gap.tail)?;
    CondBranchOp::build(rw, op.condition(rw), &[], &[], then, otherwise)?;
    gap.close(rw)
}

fn index_switch(op: IndexSwitchOp, rw: &mut Rewriter<'_>) -> Match {
    let gap = Gap::open(rw, *op)?;
    let mut cases = Vec::new();
    for region in op.case_regions(rw).to_vec() {
        cases.push(gap.take(rw, region, gap.tail)?.0);
    }
    let (default, _) = gap.take(rw, op.default_region(rw), gap.tail)?;
    if cases.is_empty() {
        BranchOp::build(rw, &[], default)?;
        return gap.close(rw);
    }
    // The cases have 64 bits, and a narrower flag would take some for others.
    let wide = Type::integer(rw, index_width::at(rw, *op).max(64));
    let flag = IndexCastOp::build(rw, wide, op.arg(rw))?.out(rw);
    let switch = SwitchOp::build(rw, flag, &[], &vec![&[][..]; cases.len()], default, &cases)?;
    let ty = VectorType::new(rw, &[cases.len() as i64], wide);
    let values = DenseElementsAttr::from_integers(rw, ty, op.cases(rw))?;
    switch.set_attribute(rw, SwitchOp::CASE_VALUES_ATTR, values);
    gap.close(rw)
}

/// Whether the counter may pass the end of its type when it steps beyond the bound.
fn may_wrap(cx: &Context, op: ForOp) -> bool {
    let [bound, step] = [op.upper_bound(cx), op.step(cx)].map(|it| it.constant_int(cx));
    // An `index` may turn out to have only 32 bits.
    let width = op.step(cx).ty(cx).cast::<IntegerType>(cx);
    let width = width.map_or_else(|| index_width::at(cx, *op).min(32), |it| it.width(cx));
    let is_low = |number: i64| 64 - number.leading_zeros() < width;
    match (bound, step) {
        (_, Some(1)) => false,
        (Some(bound @ 0..), Some(step @ 1..)) => !bound.checked_add(step - 1).is_some_and(is_low),
        _ => true,
    }
}

/// Tests at the end of the body whether the bound is more than a step away, which cannot overflow.
fn guarded_loop(op: ForOp, rw: &mut Rewriter<'_>) -> Match {
    let gap = Gap::open(rw, *op)?;
    let (region, inits) = (op.region(rw), op.init_args(rw).to_vec());
    let (start, bound, step) = (op.lower_bound(rw), op.upper_bound(rw), op.step(rw));
    let body = region.entry_block(rw).ok_or("it has no body")?;
    let runs = CmpIOp::build(rw, less_than(rw, op), start, bound)?.result(rw);
    CondBranchOp::build(rw, runs, &[&[start], &*inits].concat(), &inits, body, gap.tail)?;

    let end: YieldOp =
        region.last_op(rw).and_then(|it| it.cast(rw)).ok_or("it ends in no yield")?;
    let (counter, carried) = (body.argument(rw, 0), end.operands(rw).to_vec());
    rw.set_insertion_point(InsertionPoint::Before(*end));
    let left = SubIOp::build(rw, bound, counter)?.result(rw);
    let goes_on = CmpIOp::build(rw, CmpIPredicate::Ugt, left, step)?.result(rw);
    let next = [&[AddIOp::build(rw, counter, step)?.result(rw)], &*carried].concat();
    let latch = CondBranchOp::build(rw, goes_on, &next, &carried, body, gap.tail)?;
    gap.annotate(rw, Some(latch));
    rw.move_before(op);
    rw.erase(end)?;
    region.move_blocks_before(rw, gap.tail);
    gap.close(rw)
}

fn less_than(cx: &Context, op: ForOp) -> CmpIPredicate {
    if op.unsigned_cmp(cx) { CmpIPredicate::Ult } else { CmpIPredicate::Slt }
}

fn counted_loop(op: ForOp, rw: &mut Rewriter<'_>) -> Match {
    #[cfg(feature = "memref")]
    super::slots::bound(rw, op)?;
    if may_wrap(rw, op) {
        return guarded_loop(op, rw);
    }
    let gap = Gap::open(rw, *op)?;
    let region = op.region(rw);
    // The first block keeps its arguments and only tests the counter.
    let test = region.entry_block(rw).ok_or("it has no body")?;
    let start = test.first_op(rw).ok_or("its body is empty")?;
    let body = test.split_before(rw, start);
    let arguments = test.arguments(rw).to_vec();
    let (&counter, carried) = arguments.split_first().ok_or("it has no counter")?;

    let end: YieldOp =
        region.last_op(rw).and_then(|it| it.cast(rw)).ok_or("it ends in no yield")?;
    let at_end = &mut rw.nested(InsertionPoint::Before(*end));
    let next = AddIOp::build(at_end, counter, op.step(at_end))?.result(at_end);
    let values = [&[next], end.operands(rw)].concat();
    end.set_operands(rw, &values);
    let (_, latch) = gap.take(rw, region, test)?;
    gap.annotate(rw, latch);

    let first = [&[op.lower_bound(rw)], op.init_args(rw)].concat();
    BranchOp::build(rw, &first, test)?;
    rw.set_insertion_point(InsertionPoint::End(test));
    let goes_on = CmpIOp::build(rw, less_than(rw, op), counter, op.upper_bound(rw))?.result(rw);
    CondBranchOp::build(rw, goes_on, &[], carried, body, gap.tail)?;
    gap.close(rw)
}

fn while_loop(op: WhileOp, rw: &mut Rewriter<'_>) -> Match {
    let gap = Gap::open(rw, *op)?;
    let test = op.before(rw).last_op(rw).and_then(|it| it.cast::<ConditionOp>(rw));
    let test = test.ok_or("it has no condition")?;
    let (before, _) = gap.take(rw, op.before(rw), gap.tail)?;
    let (after, latch) = gap.take(rw, op.after(rw), before)?;
    gap.annotate(rw, latch);
    let (inits, values) = (op.inits(rw).to_vec(), test.args(rw).to_vec());
    BranchOp::build(rw, &inits, before)?;
    rw.move_before(test);
    CondBranchOp::build(rw, test.condition(rw), &values, &values, after, gap.tail)?;
    rw.erase(test)?;
    gap.close(rw)
}

/// Makes a nest of `scf.for`, which carries the reductions.
fn parallel_loop(op: ParallelOp, rw: &mut Rewriter<'_>) -> Match {
    let body = op.region(rw).single_block(rw).ok_or("its body is not one block")?;
    let reduce =
        body.last_op(rw).and_then(|it| it.cast::<ReduceOp>(rw)).ok_or("it ends in no reduce")?;
    let (mut counters, mut carried) = (Vec::new(), op.init_vals(rw).to_vec());
    let mut results = None;
    for dimension in 0..op.step(rw).len() {
        let [from, to, step] =
            [op.lower_bound(rw), op.upper_bound(rw), op.step(rw)].map(|it| it[dimension]);
        let (nested, block) = ForOp::build_with_body(rw, from, to, step, &carried)?;
        if dimension + 1 == op.step(rw).len() {
            pass_on_hints(rw, *op, *nested);
        }
        let values = nested.results(rw).to_vec();
        if results.is_some() {
            YieldOp::build(rw, &values)?;
        }
        results.get_or_insert(values);
        counters.extend(nested.induction_variables(rw));
        carried = nested.carried_arguments(rw).to_vec();
        rw.set_insertion_point(InsertionPoint::End(block));
    }
    let point = rw.insertion_point().ok_or("it is in no block")?;
    body.inline_at(rw, point, &counters);
    let combined = combine(rw, reduce, &carried)?;
    YieldOp::build(rw, &combined)?;
    rw.erase(reduce)?;
    rw.replace(op, results.ok_or("it has no dimension")?)
}

/// Inlines each region of `reduce` just before it, to combine the value `so_far` with its operand.
pub(super) fn combine(
    rw: &mut Rewriter<'_>,
    reduce: ReduceOp,
    so_far: &[Value],
) -> Match<Vec<Value>> {
    let mut combined = Vec::new();
    for (index, &old) in so_far.iter().enumerate() {
        let block =
            reduce.reductions(rw)[index].single_block(rw).ok_or("a reduction is not one block")?;
        let end = block.last_op(rw).ok_or("a reduction is empty")?;
        let arguments = [old, reduce.operand(rw, index)];
        block.inline_at(rw, InsertionPoint::Before(*reduce), &arguments);
        combined.push(end.operand(rw, 0));
        rw.erase(end)?;
    }
    Ok(combined)
}

fn forall_loop(op: ForallOp, rw: &mut Rewriter<'_>) -> Match {
    require(op.outputs(rw).is_empty(), "it has shared outputs, so bufferize it first")?;
    let body = op.region(rw).single_block(rw).ok_or("its body is not one block")?;
    let mut bounds = [const { Vec::new() }; 3];
    for (values, list) in bounds.iter_mut().zip(op.bounds(rw)) {
        for bound in list {
            values.push(match bound {
                Mixed::Dynamic(value) => value,
                Mixed::Static(number) => {
                    let constant = IntegerAttr::new(rw, Type::index(rw), number);
                    ConstantOp::build(rw, constant.into())?.result(rw)
                }
            });
        }
    }
    let end = body.last_op(rw).ok_or("its body is empty")?;
    rw.erase(end)?;
    let [from, to, step] = &bounds;
    if step.is_empty() {
        body.inline_at(rw, InsertionPoint::Before(*op), &[]);
        return rw.erase(op);
    }
    let (parallel, block) = ParallelOp::build_with_body(rw, from, to, step, &[])?;
    pass_on_hints(rw, *op, *parallel);
    let counters = block.arguments(rw).to_vec();
    body.inline_at(rw, InsertionPoint::End(block), &counters);
    ReduceOp::build(&mut rw.nested(InsertionPoint::End(block)), &[], 0)?;
    rw.erase(op)
}
