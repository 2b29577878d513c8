//! What the constructs that make and share out work may hold, and where they may stand.

use super::{
    BarrierOp, ComposableOpInterface, DistributeOp, ParallelOp, SectionOp, SectionsOp, TargetOp,
    TeamsOp, TerminatorOp, WorkdistributeOp, enclosing_construct, is_openmp, refuse, refuse_op,
};
use crate::hooks::{Verify, VerifyRegions};
use crate::{Context, Operation, Result, Trait};

impl VerifyRegions for ParallelOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let children = || self.region(cx).operations(cx);
        let is_distribute = |op: &Operation| op.is::<DistributeOp>(cx);
        let message = match (children().filter(is_distribute).count(), self.is_composite(cx)) {
            (0, false) => return Ok(()),
            (0, true) => "'omp.composite' attribute present in non-composite operation".into(),
            (1, false) => "'omp.composite' attribute missing from composite operation".into(),
            (1, true) => {
                let is_stray = |op: &Operation| {
                    is_openmp(cx, *op) && !is_distribute(op) && !op.has_trait(cx, Trait::Terminator)
                };
                let Some(stray) = children().find(is_stray) else { return Ok(()) };
                let name = stray.name(cx);
                format!("unexpected OpenMP operation inside of composite 'omp.parallel': {name}")
            }
            _ => "multiple 'omp.distribute' nested inside of 'omp.parallel'".into(),
        };
        refuse(cx, self, message)
    }
}

impl Verify for TeamsOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.parent_as::<TargetOp>(cx).is_none() && enclosing_construct(cx, *self).is_some() {
            let message = "expected to be nested inside of omp.target or not nested in any OpenMP \
                           dialect operations";
            return refuse(cx, self, message);
        }
        Ok(())
    }
}

impl VerifyRegions for SectionsOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let mut children = self.region(cx).operations(cx);
        if !children.all(|op| op.is::<SectionOp>(cx) || op.is::<TerminatorOp>(cx)) {
            return refuse_op(cx, self, "expected omp.section op or terminator op inside region");
        }
        Ok(())
    }
}

impl Verify for WorkdistributeOp {
    fn verify_op(self, cx: &Context) -> Result {
        let region = self.region(cx);
        match region.entry_block(cx) {
            None => return refuse_op(cx, self, "region cannot be empty"),
            Some(entry) if entry.is_empty(cx) => {
                return refuse_op(cx, self, "region must contain a structured block");
            }
            Some(_) => {}
        }
        let last_ops = region.blocks(cx).iter().filter_map(|block| block.last_op(cx));
        match last_ops.filter(|op| op.is::<TerminatorOp>(cx)).count() {
            0 => return refuse_op(cx, self, "region must be terminated with omp.terminator"),
            1 => {}
            _ => return refuse_op(cx, self, "region must have exactly one terminator"),
        }
        let forbidden = self.walk_post_order(cx).find_map(|op| match op.name(cx) {
            BarrierOp::NAME => Some("explicit barriers are not allowed in workdistribute region"),
            ParallelOp::NAME => Some("nested parallel constructs not allowed in workdistribute"),
            TeamsOp::NAME => Some("nested teams constructs not allowed in workdistribute"),
            _ => None,
        });
        if let Some(message) = forbidden {
            return refuse_op(cx, self, message);
        }
        if self.parent_as::<TeamsOp>(cx).is_none() {
            return refuse_op(cx, self, "workdistribute must be nested under teams");
        }
        Ok(())
    }
}
