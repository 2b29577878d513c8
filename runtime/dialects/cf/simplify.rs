//! Canonicalizations of branches.

use rustc_hash::FxHashSet;

use super::{BranchOp, CondBranchOp, SwitchOp};
use crate::attributes::{BoolAttr, DenseElementsAttr, IntegerAttr};
use crate::dialects::arith::{ConstantOp, SelectOp};
use crate::dialects::simplify::canonicalizations;
use crate::rewrite::{Match, Rewriter, require};
use crate::types::VectorType;
use crate::{Attribute, Block, Context, InsertionPoint, Operation, Value};

canonicalizations! {
    BranchOp: merge_with_successor, skip_forwarding_block;
    CondBranchOp: known_condition, skip_forwarding_blocks, same_successor, condition_in_successors,
        avoid_unreachable;
    SwitchOp: known_flag, drop_needless_cases, skip_forwarding_cases;
}

/// A successor, and what is passed to it.
#[derive(Clone, PartialEq)]
struct Target {
    block: Block,
    operands: Vec<Value>,
}

impl Target {
    fn new(block: Block, operands: &[Value]) -> Self {
        Self { block, operands: operands.to_vec() }
    }

    fn of(cx: &Context, branch: BranchOp) -> Self {
        Self::new(branch.dest(cx), branch.dest_operands(cx))
    }

    fn both_of(cx: &Context, op: CondBranchOp) -> [Self; 2] {
        [
            Self::new(op.true_dest(cx), op.true_dest_operands(cx)),
            Self::new(op.false_dest(cx), op.false_dest_operands(cx)),
        ]
    }

    /// Replaces the terminator `op` by a branch here.
    fn replace(&self, op: impl Into<Operation>, rw: &mut Rewriter<'_>) -> Match {
        BranchOp::build(rw, &self.operands, self.block)?;
        rw.erase(op)
    }

    fn assign_to(&self, cx: &mut Context, branch: BranchOp) {
        branch.set_dest_operands(cx, &self.operands);
        branch.set_successor(cx, 0, self.block);
    }

    /// Where this leads once past the block's only op, `forward`.
    fn through(&self, cx: &Context, forward: BranchOp) -> Self {
        let passed = |operand: &Value| match operand.definition(cx) {
            crate::Definition::Argument(block, index) if block == self.block => {
                self.operands[index]
            }
            _ => *operand,
        };
        Self {
            block: forward.dest(cx),
            operands: forward.dest_operands(cx).iter().map(passed).collect(),
        }
    }

    /// Skips all blocks that only branch on, unless they go in a circle.
    ///
    /// Those blocks are made to skip the later ones too, so that no chain is walked twice.
    fn shortened(self, cx: &mut Context) -> Self {
        let (mut chain, mut seen, mut block) = (Vec::new(), FxHashSet::default(), self.block);
        while let Some(forward) = forwarding_branch(cx, block) {
            if !seen.insert(block) {
                return self;
            }
            chain.push(forward);
            block = forward.dest(cx);
        }
        for pair in chain.windows(2).rev() {
            Self::of(cx, pair[0]).through(cx, pair[1]).assign_to(cx, pair[0]);
        }
        chain.first().map_or_else(|| self.clone(), |&forward| self.through(cx, forward))
    }
}

/// The only op of `block`, if that is a branch, the only user of the block's arguments, and has no hint for a loop.
fn forwarding_branch(cx: &Context, block: Block) -> Option<BranchOp> {
    let branch: BranchOp = block.first_op(cx)?.cast(cx)?;
    let mut users = block.arguments(cx).iter().flat_map(|argument| argument.users(cx));
    let is_plain = branch.attribute(cx, "loop_annotation").is_none();
    (is_plain && users.all(|user| user == *branch)).then_some(branch)
}

/// The terminator that is the only way into the block of `op`, and which of its successors that is.
fn only_way_in(cx: &Context, op: Operation) -> Option<(Operation, usize)> {
    match op.parent_block(cx)?.uses(cx) {
        [edge] if edge.user() != op => Some((edge.user(), edge.index())),
        _ => None,
    }
}

fn merge_with_successor(op: BranchOp, rw: &mut Rewriter<'_>) -> Match {
    let Target { block: next, operands } = Target::of(rw, op);
    let block = op.parent_block(rw).filter(|&block| block != next).ok_or("it is a loop")?;
    require(next.uses(rw).len() == 1, "the successor has other predecessors")?;
    // A chain is merged from its start, so that no op is moved twice.
    let earlier = only_way_in(rw, *op).filter(|(earlier, _)| earlier.is::<BranchOp>(rw));
    require(earlier.is_none(), "the block is yet to be merged into its own predecessor")?;
    // Code that has just become unreachable may be its own input.
    require(operands.iter().all(|it| it.parent_block(rw) != Some(next)), "it is unreachable")?;
    rw.erase(op)?;
    next.inline_at(rw, InsertionPoint::End(block), &operands);
    Ok(())
}

fn skip_forwarding_block(op: BranchOp, rw: &mut Rewriter<'_>) -> Match {
    require(forwarding_branch(rw, op.dest(rw)).is_some(), "the successor does something")?;
    let target = Target::of(rw, op).shortened(rw);
    require(target.block != op.dest(rw), "the branches go in a circle")?;
    target.assign_to(rw, op);
    Ok(())
}

/// The condition is a constant, or the only way here was a branch on it.
fn known_condition(op: CondBranchOp, rw: &mut Rewriter<'_>) -> Match {
    let condition = op.condition(rw);
    let tested = || {
        let (earlier, index) = only_way_in(rw, *op)?;
        (earlier.cast::<CondBranchOp>(rw)?.condition(rw) == condition).then_some(index)
    };
    let taken = condition.constant_int(rw).map(|bit| usize::from(bit == 0)).or_else(tested);
    Target::both_of(rw, op)[taken.ok_or("the condition is not known")?].replace(op, rw)
}

fn skip_forwarding_blocks(op: CondBranchOp, rw: &mut Rewriter<'_>) -> Match {
    require(has_forwarding_successor(rw, *op), "the successors do something")?;
    let [yes, no] = Target::both_of(rw, op).map(|target| target.shortened(rw));
    require(op.successors(rw) != [yes.block, no.block], "the branches go in a circle")?;
    op.set_true_dest_operands(rw, &yes.operands);
    op.set_false_dest_operands(rw, &no.operands);
    op.set_successors(rw, &[yes.block, no.block]);
    Ok(())
}

fn has_forwarding_successor(cx: &Context, op: Operation) -> bool {
    op.successors(cx).iter().any(|&block| forwarding_branch(cx, block).is_some())
}

/// Selecting the operands pays only if the successor can then be merged.
fn same_successor(op: CondBranchOp, rw: &mut Rewriter<'_>) -> Match {
    require(op.true_dest(rw) == op.false_dest(rw), "the successors differ")?;
    let [mut target, other] = Target::both_of(rw, op);
    require(target == other || target.block.uses(rw).len() == 2, "it has other predecessors")?;
    for (yes, no) in target.operands.iter_mut().zip(other.operands).filter(|(yes, no)| **yes != *no)
    {
        *yes = SelectOp::build(rw, op.condition(rw), *yes, no)?.result(rw);
    }
    target.replace(op, rw)
}

/// In a block that is reached by one edge alone, the condition is known.
fn condition_in_successors(op: CondBranchOp, rw: &mut Rewriter<'_>) -> Match {
    let condition = op.condition(rw);
    require(!condition.has_one_use(rw), "nothing else uses the condition")?;
    for (block, truth) in [(op.true_dest(rw), true), (op.false_dest(rw), false)] {
        if block.uses(rw).len() != 1 || condition.parent_block(rw) == Some(block) {
            continue;
        }
        let uses = block.operations(rw).flat_map(|user| {
            let operands = user.operands(rw).iter().enumerate();
            operands
                .filter(|&(_, &operand)| operand == condition)
                .map(move |(index, _)| (user, index))
        });
        let uses: Vec<_> = uses.collect();
        if !uses.is_empty() {
            let known = ConstantOp::build(rw, IntegerAttr::from(BoolAttr::new(rw, truth)).into())?
                .result(rw);
            uses.into_iter().for_each(|(user, index)| user.set_operand(rw, index, known));
        }
    }
    Ok(())
}

fn avoid_unreachable(op: CondBranchOp, rw: &mut Rewriter<'_>) -> Match {
    let is_unreachable = |block: &Block| {
        block.first_op(rw).is_some_and(|it| it.is_registered(rw) && it.name(rw) == "ub.unreachable")
    };
    let avoided = op.successors(rw).iter().position(is_unreachable).ok_or("either may be taken")?;
    Target::both_of(rw, op)[1 - avoided].replace(op, rw)
}

fn default_of(cx: &Context, op: SwitchOp) -> Target {
    Target::new(op.default_destination(cx), op.default_operands(cx))
}

fn cases_of(cx: &Context, op: SwitchOp) -> Vec<(IntegerAttr, Target)> {
    op.cases(cx).map(|case| (case.value, Target::new(case.destination, case.operands))).collect()
}

/// Gives `op` these targets, or replaces it by a branch if there is no case.
fn retarget(
    op: SwitchOp,
    rw: &mut Rewriter<'_>,
    default: &Target,
    cases: &[(IntegerAttr, Target)],
) -> Match {
    if cases.is_empty() {
        return default.replace(op, rw);
    }
    let values: Vec<Attribute> = cases.iter().map(|&(value, _)| value.into()).collect();
    let ty = VectorType::new(rw, &[values.len() as i64], op.flag(rw).ty(rw));
    let values = DenseElementsAttr::try_new(rw, ty, &values)?;
    let targets = || cases.iter().map(|(_, target)| target);
    op.set_case_values(rw, Some(values));
    op.set_default_operands(rw, &default.operands);
    op.set_case_operands(rw, &Vec::from_iter(targets().map(|target| &target.operands[..])));
    op.set_successors(
        rw,
        &Vec::from_iter([default].into_iter().chain(targets()).map(|it| it.block)),
    );
    Ok(())
}

/// The switch on the same flag that is the only way to `op`, and which of its successors leads there.
fn earlier_switch(cx: &Context, op: SwitchOp) -> Option<(SwitchOp, usize)> {
    let (earlier, index) = only_way_in(cx, *op)?;
    Some((earlier.cast::<SwitchOp>(cx).filter(|it| it.flag(cx) == op.flag(cx))?, index))
}

/// The flag is a constant, or the only way here was a case of it.
fn known_flag(op: SwitchOp, rw: &mut Rewriter<'_>) -> Match {
    let tested = || {
        let (earlier, index) = earlier_switch(rw, op)?;
        Some(earlier.cases(rw).nth(index.checked_sub(1)?)?.value)
    };
    let flag =
        op.flag(rw).constant_as::<IntegerAttr>(rw).filter(|it| it.ty(rw) == op.flag(rw).ty(rw));
    let flag = flag.or_else(tested).ok_or("the flag is not known")?;
    let taken = cases_of(rw, op).into_iter().find(|&(value, _)| value == flag);
    taken.map_or_else(|| default_of(rw, op), |(_, target)| target).replace(op, rw)
}

/// Drops the cases that do what the default does, and those whose value has been tested for already.
fn drop_needless_cases(op: SwitchOp, rw: &mut Rewriter<'_>) -> Match {
    let earlier = earlier_switch(rw, op).filter(|&(_, index)| index == 0);
    let mut tested: FxHashSet<_> =
        earlier.into_iter().flat_map(|(it, _)| it.cases(rw)).map(|case| case.value).collect();
    let (default, mut cases) = (default_of(rw, op), cases_of(rw, op));
    cases.retain(|(value, target)| tested.insert(*value) && *target != default);
    require(
        cases.is_empty() || cases.len() < op.case_destinations(rw).len(),
        "each case is needed",
    )?;
    retarget(op, rw, &default, &cases)
}

fn skip_forwarding_cases(op: SwitchOp, rw: &mut Rewriter<'_>) -> Match {
    require(has_forwarding_successor(rw, *op), "the successors do something")?;
    let default = default_of(rw, op).shortened(rw);
    let cases = cases_of(rw, op).into_iter().map(|(value, target)| (value, target.shortened(rw)));
    let cases: Vec<_> = cases.collect();
    let blocks = [&default].into_iter().chain(cases.iter().map(|case| &case.1)).map(|it| it.block);
    require(!blocks.eq(op.successors(rw).iter().copied()), "the branches go in a circle")?;
    retarget(op, rw, &default, &cases)
}
