//! What the generic passes need to know of structured control flow.

use super::{ConditionOp, IfOp, IndexSwitchOp, ScfDialect, WhileOp};
use crate::Context;
use crate::arithmetic::{Bits, Element};
use crate::attributes::BoolAttr;
use crate::dataflow::{ConstantBranch, Destination};
use crate::dialects::simplify::index_width;
use crate::passes::Inlining;
use crate::rewrite::Constants;

pub(super) fn attach(cx: &mut Context) {
    cx.attach::<dyn ConstantBranch, IfOp>();
    cx.attach::<dyn ConstantBranch, IndexSwitchOp>();
    cx.attach::<dyn ConstantBranch, ConditionOp>();
}

impl Inlining for ScfDialect {}

impl ConstantBranch for IfOp {
    fn destination(&self, cx: &Context, constants: Constants<'_>) -> Option<Destination> {
        let condition: BoolAttr = constants.cast(cx, Self::condition)?;
        let region = if condition.value(cx) { self.then_region(cx) } else { self.else_region(cx) };
        Some(Destination::Region(region))
    }
}

impl ConstantBranch for IndexSwitchOp {
    fn destination(&self, cx: &Context, constants: Constants<'_>) -> Option<Destination> {
        let index = Bits::from_attribute(cx, constants.get(cx, Self::arg)?)?;
        let index = index.sext(index_width::at(cx, **self)).signed();
        let case = self.cases(cx).iter().position(|&case| index == case.into());
        let region = case.map_or(self.default_region(cx), |case| self.case_regions(cx)[case]);
        Some(Destination::Region(region))
    }
}

impl ConstantBranch for ConditionOp {
    fn destination(&self, cx: &Context, constants: Constants<'_>) -> Option<Destination> {
        Some(match constants.cast::<BoolAttr, _>(cx, Self::condition)?.value(cx) {
            true => Destination::Region(self.parent_as::<WhileOp>(cx)?.after(cx)),
            false => Destination::Parent,
        })
    }
}
