//! `omp.target`, and memory on a device.

use std::collections::HashSet;

use super::map::verify_scoped_maps;
use super::{
    BlockArgOpenMPOpInterface, DistributeOp, LoopNestOp, LoopOp, ParallelOp, RegionClause, SimdOp,
    TargetAllocMemOp, TargetOp, TeamsOp, WsloopOp, is_openmp, refuse, refuse_op,
};
use crate::attributes::TypeAttr;
use crate::hooks::{OpSyntax, Verify, VerifyRegions};
use crate::interfaces::{EffectKind, MemoryEffectOpInterface};
use crate::text::{Delimiter, Parser, Printer};
use crate::{Block, Context, Dominance, Operation, OperationState, Result, Trait, Type, Value};

impl TargetOp {
    /// The map entry that carries the original of the private variable at `index`, if one does.
    pub fn private_map_entry(self, cx: &Context, index: usize) -> Option<Value> {
        let entry = usize::try_from(*self.private_maps(cx)?.get(index)?).ok()?;
        self.map_vars(cx).get(entry).copied()
    }
}

impl Verify for TargetOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_scoped_maps(cx, self)?;
        if self.private_maps(cx).is_some_and(|maps| maps.len() != self.private_vars(cx).len()) {
            let message = "sizes of `private` operand range and `private_maps` attribute mismatch";
            return refuse(cx, self, message);
        }
        Ok(())
    }
}

impl VerifyRegions for TargetOp {
    fn verify_regions(self, cx: &Context) -> Result {
        if self.region(cx).operations(cx).filter(|op| op.is::<TeamsOp>(cx)).count() > 1 {
            return refuse(cx, self, "target containing multiple 'omp.teams' nested ops");
        }
        let arguments = self.clause_arguments(cx, RegionClause::HostEval);
        let kernel = if arguments.is_empty() { None } else { Kernel::of(cx, self) };
        for &argument in arguments {
            for user in argument.uses(cx).iter().rev().map(|used| used.user()) {
                if let Some(rule) = broken_host_eval_rule(cx, kernel, argument, user) {
                    return refuse_op(cx, self, format_args!("host_eval argument {rule}"));
                }
            }
        }
        Ok(())
    }
}

/// Why the host cannot compute `value` for `user`, if it cannot.
fn broken_host_eval_rule(
    cx: &Context,
    kernel: Option<Kernel>,
    value: Value,
    user: Operation,
) -> Option<String> {
    let (is_legal, place) = if let Some(teams) = user.cast::<TeamsOp>(cx) {
        let counts = [teams.num_teams_lower(cx), teams.num_teams_upper(cx), teams.thread_limit(cx)];
        (counts.contains(&Some(value)), "'num_teams' and 'thread_limit' in 'omp.teams'")
    } else if let Some(parallel) = user.cast::<ParallelOp>(cx) {
        let runs_kernel = kernel.is_some_and(|kernel| user.contains(cx, *kernel.nest));
        (
            runs_kernel && parallel.num_threads(cx) == Some(value),
            "'num_threads' in 'omp.parallel' when representing target SPMD",
        )
    } else if user.is::<LoopNestOp>(cx) {
        (
            kernel.is_some_and(|kernel| kernel.spans_teams && *kernel.nest == user),
            "loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the \
             host",
        )
    } else {
        return Some(format!("illegal use in '{}' operation", user.name(cx)));
    };
    (!is_legal).then(|| format!("only legal as {place}"))
}

/// A target region that is nothing but one parallel loop, so that the host can size its launch.
#[derive(Clone, Copy)]
struct Kernel {
    nest: LoopNestOp,
    /// The host picks the number of teams from the trip count.
    spans_teams: bool,
}

impl Kernel {
    fn of(cx: &Context, target: TargetOp) -> Option<Self> {
        let mut constructs = Vec::new();
        let mut op = *target;
        let nest = loop {
            op = sole_construct(cx, op)?;
            match op.cast::<LoopNestOp>(cx) {
                Some(nest) => break nest,
                None => constructs.push(op.name(cx)),
            }
        };
        let spans_teams = match constructs.strip_suffix(&[SimdOp::NAME]).unwrap_or(&constructs) {
            [TeamsOp::NAME, DistributeOp::NAME | LoopOp::NAME]
            | [TeamsOp::NAME, ParallelOp::NAME, DistributeOp::NAME, WsloopOp::NAME] => true,
            [ParallelOp::NAME, WsloopOp::NAME] => false,
            _ => return None,
        };
        Some(Self { nest, spans_teams })
    }
}

/// The construct in the region of `outer`, if it is the only one, and runs exactly once.
fn sole_construct(cx: &Context, outer: Operation) -> Option<Operation> {
    let region = *outer.regions(cx).first()?;
    let mut constructs = region
        .operations(cx)
        .filter(|&op| is_openmp(cx, op) && !op.has_trait(cx, Trait::Terminator));
    let (Some(construct), None) = (constructs.next(), constructs.next()) else { return None };
    if region.operations(cx).any(|op| op != construct && writes_to_stack(cx, op)) {
        return None;
    }
    let (block, mut dominance) = (construct.parent_block(cx)?, Dominance::new(cx));
    let mut exits = region.blocks(cx).iter().filter(|exit| exit.successors(cx).is_empty());
    let is_avoidable =
        exits.any(|&exit| dominance.is_reachable(exit) && !dominance.dominates(block, exit));
    (!is_avoidable && !is_in_cycle(cx, block)).then_some(construct)
}

fn writes_to_stack(cx: &Context, op: Operation) -> bool {
    let effects = op.interface::<dyn MemoryEffectOpInterface>(cx).map(|op| op.effects(cx));
    effects.into_iter().flatten().any(|effect| {
        effect.kind == EffectKind::Write && effect.resource == "AutomaticAllocationScopeResource"
    })
}

fn is_in_cycle(cx: &Context, block: Block) -> bool {
    let (mut pending, mut seen) = (block.successors(cx).to_vec(), HashSet::new());
    while let Some(next) = pending.pop() {
        if seen.insert(next) {
            pending.extend(next.successors(cx));
        }
    }
    seen.contains(&block)
}

/// `%device : type, allocated-type(%parameter, ... : type, ...), %extent, ...`
impl OpSyntax for TargetAllocMemOp {
    fn parse(p: &mut Parser<'_>, state: &mut OperationState) -> Result {
        let (device, device_type) = (p.operand()?, p.colon_type()?);
        state.add_operand_group([p.resolve(device, device_type)?]);
        p.expect(",")?;
        let allocated = p.ty()?;
        state.set_attribute(p.cx(), Self::IN_TYPE_ATTR, TypeAttr::new(p.cx(), allocated));

        let (mut operands, mut types) = (Vec::new(), Vec::new());
        if p.eat("(") {
            (operands, types) = (p.operands(Delimiter::None)?, p.colon_types()?);
            p.expect(")")?;
        }
        state.add_operand_group(p.resolve_all(&operands, &types, p.name_offset())?);

        let extents = if p.eat(",") { p.operands(Delimiter::None)? } else { Vec::new() };
        let types = vec![Type::index(p.cx()); extents.len()];
        state.add_operand_group(p.resolve_all(&extents, &types, p.name_offset())?);

        state.add_attributes(p.attr_dict()?).add_results([Type::integer(p.cx(), 64)]);
        Ok(())
    }

    fn print(self, p: &mut Printer<'_>) {
        let cx = p.cx();
        p.text(" ");
        p.operand(self.device(cx));
        p.text(" : ");
        p.types([self.device(cx).ty(cx), self.in_type(cx)]);
        if let parameters @ [_, ..] = self.typeparams(cx) {
            p.text("(");
            p.operands(parameters);
            p.text(" : ");
            p.types(parameters.iter().map(|parameter| parameter.ty(cx)));
            p.text(")");
        }
        for extent in self.shape(cx) {
            p.text(", ");
            p.operand(extent);
        }
        p.attr_dict(*self, &[Self::IN_TYPE_ATTR, "operandSegmentSizes"]);
    }
}
