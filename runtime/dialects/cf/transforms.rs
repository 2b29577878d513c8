//! What the generic passes need to know of branches.

use super::{CfDialect, CondBranchOp, SwitchOp};
use crate::Context;
use crate::attributes::{BoolAttr, IntegerAttr};
use crate::dataflow::{ConstantBranch, Destination};
use crate::passes::Inlining;
use crate::rewrite::Constants;

pub(super) fn attach(cx: &mut Context) {
    cx.attach::<dyn ConstantBranch, CondBranchOp>();
    cx.attach::<dyn ConstantBranch, SwitchOp>();
}

impl Inlining for CfDialect {}

impl ConstantBranch for CondBranchOp {
    fn destination(&self, cx: &Context, constants: Constants<'_>) -> Option<Destination> {
        let condition: BoolAttr = constants.cast(cx, Self::condition)?;
        Some(Destination::Successor(usize::from(!condition.value(cx))))
    }
}

impl ConstantBranch for SwitchOp {
    fn destination(&self, cx: &Context, constants: Constants<'_>) -> Option<Destination> {
        let flag: IntegerAttr = constants.cast(cx, Self::flag)?;
        let case = self.cases(cx).position(|case| case.value == flag);
        Some(Destination::Successor(case.map_or(0, |case| case + 1)))
    }
}
