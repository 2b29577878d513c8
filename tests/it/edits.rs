//! Random edits keep use lists, order and symbol lookup consistent, and dominance agrees with its definition.

use std::collections::{HashMap, HashSet};

use opgen_runtime::attributes::StringAttr;
use opgen_runtime::text::PrintOptions;
use opgen_runtime::{
    Block, Context, Definition, Dominance, DominatorTree, Identifier, InsertionPoint, Location,
    Operation, OperationState, Region, Type, Value,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

const SYMBOLS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Copy, Debug)]
enum Edit {
    Create,
    CreateWithRegion,
    SetOperand,
    SetOperands,
    SetSuccessors,
    ReplaceValue,
    ReplaceBlock,
    Move,
    Clone,
    Erase,
    AddArgument,
    EraseArgument,
    Split,
    MoveBlock,
    Inline,
    Retype,
    Name,
    Unname,
}

fn edit() -> impl Strategy<Value = Edit> {
    use Edit::*;
    prop::sample::select(vec![
        Create,
        Create,
        Create,
        CreateWithRegion,
        SetOperand,
        SetOperands,
        SetSuccessors,
        ReplaceValue,
        ReplaceBlock,
        Move,
        Move,
        Clone,
        Erase,
        AddArgument,
        EraseArgument,
        Split,
        MoveBlock,
        Inline,
        Retype,
        Name,
        Name,
        Unname,
    ])
}

fn holder(cx: &mut Context) -> OperationState {
    let region = Region::new(cx);
    region.add_block(cx).add_argument(cx, Type::index(cx), Location::UNKNOWN);
    let mut state = OperationState::new(cx, "test.holder", Location::UNKNOWN);
    state.add_region(region);
    state
}

/// Everything in `root`, found by plain recursion and not by the walks under test.
#[derive(Default)]
struct Census {
    pre_order: Vec<Operation>,
    post_order: Vec<Operation>,
    blocks: Vec<Block>,
    values: Vec<Value>,
}

impl Census {
    fn of(cx: &Context, root: Operation) -> Self {
        let mut census = Self::default();
        census.visit(cx, root);
        census
    }

    fn visit(&mut self, cx: &Context, op: Operation) {
        self.pre_order.push(op);
        self.values.extend(op.results(cx));
        for &block in op.regions(cx).iter().flat_map(|region| region.blocks(cx)) {
            self.blocks.push(block);
            self.values.extend(block.arguments(cx));
            block.operations(cx).for_each(|nested| self.visit(cx, nested));
        }
        self.post_order.push(op);
    }
}

fn apply(cx: &mut Context, root: Operation, edit: Edit, [a, b, c]: [Index; 3]) {
    let Census { pre_order, blocks, values, .. } = Census::of(cx, root);
    let ops = &pre_order[1..];
    let (block, value, other) = (*a.get(&blocks), *b.get(&values), *c.get(&values));
    let op = (!ops.is_empty()).then(|| *a.get(ops));
    let point = match c.index(4) {
        0 if op.is_some() => InsertionPoint::Before(*b.get(ops)),
        1 if op.is_some() => InsertionPoint::After(*b.get(ops)),
        2 => InsertionPoint::Start(*b.get(&blocks)),
        _ => InsertionPoint::End(*b.get(&blocks)),
    };
    match (edit, op) {
        (Edit::Create | Edit::CreateWithRegion, _) => {
            let plain = matches!(edit, Edit::Create);
            let mut state = if plain {
                OperationState::new(cx, "test.op", Location::UNKNOWN)
            } else {
                holder(cx)
            };
            state.add_operands([value, other, value].into_iter().take(a.index(4)));
            state.add_results(vec![Type::index(cx); b.index(4)]);
            Operation::create(cx, state).move_to(cx, point);
        }
        (Edit::SetOperand, Some(op)) if !op.operands(cx).is_empty() => {
            op.set_operand(cx, c.index(op.operands(cx).len()), value);
        }
        (Edit::SetOperands, Some(op)) => op.set_operands(cx, &[value, other, other][..c.index(4)]),
        (Edit::SetSuccessors, Some(op)) => {
            op.set_successors(cx, &[*b.get(&blocks), block, block][..c.index(4)])
        }
        (Edit::ReplaceValue, _) => {
            value.replace_all_uses_with(cx, other);
            assert!(value == other || value.uses(cx).is_empty());
        }
        (Edit::ReplaceBlock, _) => block.replace_all_uses_with(cx, *b.get(&blocks)),
        (Edit::Move, Some(op)) => {
            let target = match point {
                InsertionPoint::Before(op) | InsertionPoint::After(op) => op.parent_op(cx),
                InsertionPoint::Start(block) | InsertionPoint::End(block) => block.parent_op(cx),
                _ => unreachable!("no other kind of point is made"),
            };
            if !op.contains(cx, target.unwrap()) {
                op.move_to(cx, point);
            }
        }
        (Edit::Clone, Some(op)) if ops.len() < 60 => {
            let copy = op.deep_clone(cx);
            let (original, copied) = (Census::of(cx, op), Census::of(cx, copy));
            let twins: HashMap<_, _> = original.values.iter().zip(&copied.values).collect();
            assert_eq!(original.pre_order.len(), copied.pre_order.len());
            for (op, copy) in original.pre_order.iter().zip(&copied.pre_order) {
                let expected: Vec<_> = op
                    .operands(cx)
                    .iter()
                    .map(|value| **twins.get(value).unwrap_or(&value))
                    .collect();
                assert_eq!(copy.operands(cx), expected);
            }
            copy.move_to(cx, point);
        }
        (Edit::Erase, Some(op)) => {
            let doomed = Census::of(cx, op);
            let outside = |cx: &Context, used: opgen_runtime::Use| !op.contains(cx, used.user());
            doomed.values.iter().for_each(|value| value.replace_uses_if(cx, values[0], outside));
            doomed.blocks.iter().for_each(|block| block.replace_all_uses_with(cx, blocks[0]));
            op.erase(cx);
            assert!(doomed.pre_order.iter().all(|op| op.is_erased(cx)));
        }
        (Edit::AddArgument, _) => {
            block.insert_argument(
                cx,
                b.index(block.arguments(cx).len() + 1),
                Type::index(cx),
                Location::UNKNOWN,
            );
        }
        (Edit::EraseArgument, _) if value != values[0] => {
            if let Definition::Argument(block, index) = value.definition(cx) {
                value.replace_all_uses_with(cx, values[0]);
                block.erase_argument(cx, index);
            }
        }
        (Edit::Split, Some(op)) => _ = op.parent_block(cx).unwrap().split_before(cx, op),
        (Edit::MoveBlock, _) if !block.is_entry(cx) => {
            let siblings = block.parent_region(cx).unwrap().blocks(cx).to_vec();
            block.move_after(cx, *b.get(&siblings));
        }
        (Edit::Inline, _) if let Some(previous) = block.previous(cx) => {
            block.replace_all_uses_with(cx, previous);
            let arguments = vec![values[0]; block.arguments(cx).len()];
            block.inline_at(cx, InsertionPoint::End(previous), &arguments);
        }
        (Edit::Retype, _) => {
            value.set_type(cx, Type::f32(cx));
            other
                .set_location(cx, Location::named(cx, Identifier::new(cx, "x"), Location::UNKNOWN));
        }
        (Edit::Name, Some(op)) => {
            op.set_attribute(cx, "sym_name", StringAttr::new(cx, SYMBOLS[b.index(3)]))
        }
        (Edit::Unname, Some(op)) => _ = op.remove_attribute(cx, "sym_name"),
        _ => {}
    }
}

fn assert_consistent(cx: &Context, root: Operation) {
    let census = Census::of(cx, root);
    assert_eq!(root.walk(cx).collect::<Vec<_>>(), census.pre_order);
    assert_eq!(root.walk_post_order(cx).collect::<Vec<_>>(), census.post_order);

    let uses: Vec<_> = census
        .values
        .iter()
        .flat_map(|&value| value.uses(cx).iter().map(move |&used| (used, value)))
        .collect();
    assert!(uses.iter().all(|(used, value)| used.user().operand(cx, used.index()) == *value));
    let operands: usize = census.pre_order.iter().map(|op| op.operands(cx).len()).sum();
    assert_eq!([uses.len(), uses.iter().collect::<HashSet<_>>().len()], [operands; 2]);

    let edges: Vec<_> = census
        .blocks
        .iter()
        .flat_map(|&block| block.uses(cx).iter().map(move |&used| (used, block)))
        .collect();
    assert!(edges.iter().all(|(used, block)| used.user().successors(cx)[used.index()] == *block));
    let successors: usize = census.pre_order.iter().map(|op| op.successors(cx).len()).sum();
    assert_eq!([edges.len(), edges.iter().collect::<HashSet<_>>().len()], [successors; 2]);

    for &block in &census.blocks {
        assert_eq!(block.parent_region(cx).unwrap().blocks(cx)[block.index(cx).unwrap()], block);
        for (index, argument) in block.arguments(cx).iter().enumerate() {
            assert_eq!(argument.definition(cx), Definition::Argument(block, index));
        }
        let ops: Vec<_> = block.operations(cx).collect();
        assert!(block.operations(cx).rev().eq(ops.iter().rev().copied()));
        assert!(ops.iter().all(|op| op.parent_block(cx) == Some(block)));
        assert!(
            ops.windows(2)
                .all(|pair| pair[0].is_before(cx, pair[1]) && !pair[1].is_before(cx, pair[0]))
        );
        for name in SYMBOLS.into_iter().filter(|_| block.is_entry(cx)) {
            let first = ops.iter().copied().find(|op| op.symbol_name(cx) == Some(name));
            assert_eq!(block.parent_op(cx).unwrap().lookup_symbol(cx, name), first);
        }
    }
}

/// Whether a path that avoids `avoided` leads from the first block to `target`.
fn reaches(edges: &[Vec<usize>], avoided: Option<usize>, target: usize) -> bool {
    let (mut seen, mut pending) = (HashSet::new(), vec![0]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && seen.insert(block) {
            pending.extend(&edges[block]);
        }
    }
    seen.contains(&target)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_keep_the_ir_consistent(edits in prop::collection::vec((edit(), any::<[Index; 3]>()), 0..80)) {
        let mut cx = Context::new();
        let state = holder(&mut cx);
        let root = Operation::create(&mut cx, state);
        for (edit, choices) in edits {
            apply(&mut cx, root, edit, choices);
            assert_consistent(&cx, root);
        }
    }

    #[test]
    fn rolling_back_restores_the_ir_and_its_handles(
        rounds in prop::collection::vec(prop::collection::vec((edit(), any::<[Index; 3]>()), 0..25), 3),
    ) {
        let mut cx = Context::new();
        let state = holder(&mut cx);
        let root = Operation::create(&mut cx, state);
        let snapshot = |cx: &Context| {
            let Census { pre_order, blocks, values, .. } = Census::of(cx, root);
            (root.to_text(cx, PrintOptions::new().generic(true).debug_info(true)), pre_order, blocks, values)
        };
        let play = |cx: &mut Context, round: usize| {
            rounds[round].iter().for_each(|&(edit, choices)| apply(cx, root, edit, choices));
        };
        let first = cx.checkpoint();
        play(&mut cx, 0);
        cx.commit(first);
        let (before, outer) = (snapshot(&cx), cx.checkpoint());
        play(&mut cx, 1);
        let (between, inner) = (snapshot(&cx), cx.checkpoint());
        play(&mut cx, 2);
        cx.roll_back(inner);
        assert_consistent(&cx, root);
        prop_assert_eq!(snapshot(&cx), between);
        let inner = cx.checkpoint();
        play(&mut cx, 2);
        cx.commit(inner);
        cx.roll_back(outer);
        assert_consistent(&cx, root);
        prop_assert_eq!(snapshot(&cx), before);
    }

    #[test]
    fn a_block_dominates_those_that_cannot_be_reached_without_it(
        graph in prop::collection::vec(prop::collection::vec(any::<Index>(), 1..4), 1..24),
    ) {
        let edges: Vec<Vec<_>> = graph.iter().map(|targets| targets.iter().map(|to| to.index(graph.len())).collect()).collect();
        let mut cx = Context::new();
        let region = Region::new(&mut cx);
        let blocks: Vec<_> = edges.iter().map(|_| region.add_block(&mut cx)).collect();
        for (&block, targets) in blocks.iter().zip(&edges) {
            let mut state = OperationState::new(&cx, "test.branch", Location::UNKNOWN);
            targets.iter().for_each(|&target| _ = state.add_successor(blocks[target]));
            Operation::create(&mut cx, state).move_to(&mut cx, InsertionPoint::End(block));
        }
        let (mut dominance, tree) = (Dominance::new(&cx), DominatorTree::of(&cx, region));
        for (target, &block) in blocks.iter().enumerate() {
            prop_assert_eq!(dominance.is_reachable(block), reaches(&edges, None, target));
            for (avoided, &dominator) in blocks.iter().enumerate() {
                prop_assert_eq!(dominance.dominates(dominator, block), !reaches(&edges, Some(avoided), target));
                prop_assert_eq!(tree.dominates(dominator, block), dominance.dominates(dominator, block));
                let mut above = std::iter::successors(Some(block), |&it| tree.immediate_dominator(it));
                prop_assert_eq!(above.any(|it| it == dominator) || !tree.is_reachable(block), tree.dominates(dominator, block));
            }
        }
    }
}
