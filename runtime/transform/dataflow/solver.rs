//! Carrying facts to a fixed point. It starts from nothing running, so a cycle learns only what enters it.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use opgen_core::interfaces::{
    BranchOpInterface, BranchPoint, CallOpInterface, CallableOpInterface, RegionBranchOpInterface,
    RegionBranchTerminatorOpInterface, RegionSuccessor,
};
use opgen_core::{Block, Context, InterfaceRef, Operation, Region, SymbolUses, Trait, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::functions::{
    Function, Returned, ends_silently, has_known_callers, is_opaque, may_return_from, visible_body,
};
use super::{ConstantBranch, Destination, ForwardAnalysis, Solution};
use crate::rewrite::Constants;

/// Runs `analysis` on all that is in `root`.
pub fn solve<A: ForwardAnalysis>(
    cx: &Context,
    root: impl Into<Operation>,
    analysis: &A,
) -> Solution<A::Fact> {
    let root = root.into();
    let mut solver = Solver {
        cx,
        analysis,
        root,
        uses: SymbolUses::of(cx, root),
        solution: Solution { facts: FxHashMap::default(), live: FxHashSet::default() },
        functions: FxHashMap::default(),
        blocks: Vec::new(),
        swept: FxHashSet::default(),
        sweeping: None,
        is_described: FxHashMap::default(),
        changed: VecDeque::new(),
        changed_wide: VecDeque::new(),
        is_queued: FxHashSet::default(),
    };
    solver.enter_blindly(root);
    solver.run();
    solver.solution
}

struct Solver<'s, A: ForwardAnalysis> {
    cx: &'s Context,
    analysis: &'s A,
    root: Operation,
    uses: SymbolUses,
    solution: Solution<A::Fact>,
    functions: FxHashMap<Operation, Function<A::Fact>>,
    /// Live blocks whose ops are yet to be visited in order, and those whose ops have been.
    blocks: Vec<Block>,
    swept: FxHashSet<Block>,
    sweeping: Option<Operation>,
    /// Whether each op's regions are [described](Self::described_flow).
    is_described: FxHashMap<Operation, bool>,
    /// Ops to visit again.
    changed: VecDeque<Operation>,
    /// Those with many operands, which wait until the rest have settled.
    changed_wide: VecDeque<Operation>,
    is_queued: FxHashSet<Operation>,
}

/// The most operands of an op that is visited again at once.
const NARROW: usize = 16;

impl<A: ForwardAnalysis> Solver<'_, A> {
    fn run(&mut self) {
        loop {
            if let Some(op) = self.changed.pop_front() {
                self.is_queued.remove(&op);
                self.visit(op);
            } else if let Some(block) = self.blocks.pop() {
                self.swept.insert(block);
                for op in block.operations(self.cx) {
                    self.sweeping = Some(op);
                    self.visit(op);
                }
                self.sweeping = None;
                if let Some(function) = ends_silently(self.cx, block) {
                    self.set_returned(function, Returned::Unknown);
                }
            } else if !self.changed_wide.is_empty() {
                self.changed.append(&mut self.changed_wide);
            } else {
                return;
            }
        }
    }

    fn visit(&mut self, op: Operation) {
        let cx = self.cx;
        let Some(operands) = self.operand_facts(op) else { return };
        if !op.successors(cx).is_empty() {
            self.branch(op, &operands);
        } else if op.next(cx).is_none() && op.might_have_trait(cx, Trait::Terminator) {
            self.leave_region(op, &operands);
        }
        if let Some(call) = op.interface::<dyn CallOpInterface>(cx) {
            self.call(op, &*call);
            self.enter_blindly(op);
        } else if op.regions(cx).is_empty() {
            let results = op.results(cx);
            match (!results.is_empty()).then(|| self.analysis.transfer(cx, op, &operands)).flatten()
            {
                Some(facts) if facts.len() == results.len() => {
                    results.iter().zip(facts).for_each(|(&value, fact)| self.learn(value, fact));
                }
                _ => self.give_up(results),
            }
        } else if let Some(branch) = self.described_flow(op) {
            self.follow(&*branch, BranchPoint::Parent, self.destination(op, &operands));
        } else {
            self.give_up(op.results(cx));
            let is_function = op.interface::<dyn CallableOpInterface>(cx).is_some();
            if !is_function || !has_known_callers(cx, op, self.root, &self.uses) {
                self.enter_blindly(op);
            }
        }
    }

    /// The facts, once each operand has one. An operand that may never get one counts as unknown.
    fn operand_facts(&mut self, op: Operation) -> Option<SmallVec<[A::Fact; 4]>> {
        let cx = self.cx;
        let fact = |value: &Value| {
            if self.solution.fact(*value).is_none() && !self.will_hear_of(*value) {
                self.give_up(&[*value]);
            }
            self.solution.fact(*value).cloned()
        };
        op.operands(cx).iter().map(fact).collect()
    }

    fn will_hear_of(&self, value: Value) -> bool {
        value.parent_region(self.cx).is_some_and(|home| {
            let is_inside =
                home.parent_op(self.cx).is_some_and(|op| self.root.contains(self.cx, op));
            is_inside && home.has_dominance(self.cx)
        })
    }

    fn destination(&self, op: Operation, operands: &[A::Fact]) -> Option<Destination> {
        let branch = op.interface::<dyn ConstantBranch>(self.cx)?;
        let constants: Vec<_> = operands.iter().map(|it| self.analysis.constant(it)).collect();
        branch.destination(self.cx, Constants::new(op, &constants))
    }

    fn branch(&mut self, op: Operation, operands: &[A::Fact]) {
        let cx = self.cx;
        let passed =
            op.interface::<dyn BranchOpInterface>(cx).map(|it| it.all_successor_operands(cx));
        let destination = self.destination(op, operands);
        for (index, &block) in op.successors(cx).iter().enumerate() {
            if destination.is_none_or(|taken| taken == Destination::Successor(index)) {
                let (all, passed) =
                    (block.arguments(cx), passed.as_ref().map_or(&[][..], |it| it[index]));
                let (produced, arguments) = all.split_at(all.len().saturating_sub(passed.len()));
                self.give_up(produced);
                self.pass(passed, arguments);
                self.enter(block);
            }
        }
    }

    /// `op` as a region branch, if that interface tells of every way in which control and values move through it.
    fn described_flow(
        &mut self,
        op: Operation,
    ) -> Option<InterfaceRef<dyn RegionBranchOpInterface>> {
        let cx = self.cx;
        let branch = op.interface::<dyn RegionBranchOpInterface>(cx)?;
        let is_described = |block: &Block| {
            block.last_op(cx).is_some_and(|last| {
                (last.is_registered(cx) && !last.successors(cx).is_empty())
                    || (last.regions(cx).is_empty()
                        && last.interface::<dyn RegionBranchTerminatorOpInterface>(cx).is_some())
            })
        };
        let mut blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
        let is_described = *self.is_described.entry(op).or_insert_with(|| {
            op != self.root && !op.has_trait(cx, Trait::ParallelRegions) && blocks.all(is_described)
        });
        is_described.then_some(branch)
    }

    fn follow(
        &mut self,
        branch: &dyn RegionBranchOpInterface,
        point: BranchPoint,
        destination: Option<Destination>,
    ) {
        let cx = self.cx;
        let successors = match destination {
            Some(Destination::Region(region)) if !region.is_empty(cx) => {
                vec![RegionSuccessor::Region(region)]
            }
            Some(Destination::Region(_) | Destination::Parent) => vec![RegionSuccessor::Parent],
            _ => branch.successor_regions(cx, point),
        };
        for successor in successors {
            let all = match successor {
                RegionSuccessor::Parent => branch.as_operation().results(cx),
                RegionSuccessor::Region(region) => {
                    region.entry_block(cx).into_iter().for_each(|entry| self.enter(entry));
                    region.arguments(cx)
                }
            };
            let inputs = branch.successor_inputs(cx, successor);
            self.pass(branch.edge_operands(cx, point, successor), inputs);
            if inputs.len() != all.len() {
                let inputs: FxHashSet<_> = inputs.iter().collect();
                all.iter().filter(|it| !inputs.contains(it)).for_each(|&it| self.give_up(&[it]));
            }
        }
    }

    fn leave_region(&mut self, terminator: Operation, operands: &[A::Fact]) {
        let cx = self.cx;
        let Some(parent) = terminator.parent_op(cx) else { return };
        if visible_body(cx, parent).is_some() {
            let so_far = &self.functions.entry(parent).or_default().returned;
            let returned = so_far.with(cx, self.analysis, terminator, operands);
            self.set_returned(parent, returned);
        } else if let Some(branch) = self.described_flow(parent) {
            let destination = self.destination(terminator, operands);
            self.follow(&*branch, BranchPoint::Terminator(terminator), destination);
        } else if let Some(function) = may_return_from(cx, terminator) {
            self.set_returned(function, Returned::Unknown);
        }
    }

    fn set_returned(&mut self, callable: Operation, returned: Returned<A::Fact>) {
        let function = self.functions.entry(callable).or_default();
        if returned != function.returned {
            function.returned = returned.clone();
            function.calls.clone().into_iter().for_each(|call| self.hand_back(&returned, call));
        }
    }

    fn call(&mut self, op: Operation, call: &dyn CallOpInterface) {
        let cx = self.cx;
        let is_inside = |callee: &Operation| self.root.contains(cx, *callee);
        let callee = call.resolve_callee(cx).filter(is_inside);
        let Some((callee, body)) = callee.and_then(|it| Some((it, visible_body(cx, it)?))) else {
            return self.give_up(op.results(cx));
        };
        self.pass(call.call_arguments(cx), body.arguments(cx));
        body.entry_block(cx).into_iter().for_each(|entry| self.enter(entry));
        let function = self.functions.entry(callee).or_default();
        if function.seen.insert(op) {
            function.calls.push(op);
            let returned = function.returned.clone();
            self.hand_back(&returned, op);
        }
    }

    fn hand_back(&mut self, returned: &Returned<A::Fact>, call: Operation) {
        let (cx, results) = (self.cx, call.results(self.cx));
        match returned {
            Returned::Nothing => {}
            Returned::Values(all) if all.len() == results.len() && !is_opaque(cx, call) => {
                for (&result, (ty, fact)) in results.iter().zip(all) {
                    match result.ty(cx) == *ty {
                        true => self.learn(result, fact.clone()),
                        false => self.give_up(&[result]),
                    }
                }
            }
            _ => self.give_up(results),
        }
    }

    /// Lets each region of `op` run with unknown arguments.
    fn enter_blindly(&mut self, op: Operation) {
        let cx = self.cx;
        for entry in op.regions(cx).iter().filter_map(|region: &Region| region.entry_block(cx)) {
            self.give_up(entry.arguments(cx));
            self.enter(entry);
        }
    }

    fn enter(&mut self, block: Block) {
        if self.solution.live.insert(block) {
            self.blocks.push(block);
        }
    }

    /// Makes what holds for each of `from` possible for the matching one of `to`.
    fn pass(&mut self, from: &[Value], to: &[Value]) {
        if from.len() != to.len() {
            return self.give_up(to);
        }
        for (&from, &to) in from.iter().zip(to) {
            match self.solution.fact(from) {
                Some(fact) if from.ty(self.cx) == to.ty(self.cx) => self.learn(to, fact.clone()),
                _ => self.give_up(&[to]),
            }
        }
    }

    fn give_up(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.learn(value, self.analysis.unknown(self.cx, value)));
    }

    fn learn(&mut self, value: Value, fact: A::Fact) {
        match self.solution.facts.entry(value) {
            Entry::Vacant(entry) => {
                entry.insert(fact);
                // The sweep has yet to come to all that this op dominates.
                if self.sweeping.is_some() && value.defining_op(self.cx) == self.sweeping {
                    return;
                }
            }
            Entry::Occupied(mut entry) => {
                let joined = self.analysis.join(self.cx, entry.get(), &fact);
                if joined == *entry.get() {
                    return;
                }
                entry.insert(joined);
            }
        }
        for user in value.users(self.cx) {
            let is_visited = user.parent_block(self.cx).is_some_and(|it| self.swept.contains(&it));
            if is_visited && self.is_queued.insert(user) {
                match user.operands(self.cx).len() <= NARROW {
                    true => self.changed.push_back(user),
                    false => self.changed_wide.push_back(user),
                }
            }
        }
    }
}
