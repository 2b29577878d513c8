//! What the generic passes need to know of functions.

use super::{CallOp, FuncDialect, FuncOp};
use crate::passes::Inlining;
use crate::{Context, Operation};

impl Inlining for FuncDialect {
    fn can_inline_call(cx: &Context, call: Operation, callee: Operation) -> bool {
        !call.cast::<CallOp>(cx).is_some_and(|call| call.no_inline(cx))
            && !callee.cast::<FuncOp>(cx).is_some_and(|callee| callee.no_inline(cx))
    }

    #[cfg(feature = "cf")]
    fn build_branch(
        rw: &mut crate::rewrite::Rewriter<'_>,
        destination: crate::Block,
        values: &[crate::Value],
    ) -> crate::rewrite::Match {
        crate::dialects::cf::BranchOp::build(rw, values, destination)?;
        Ok(())
    }

    #[cfg(feature = "cf")]
    fn register_dialects(cx: &mut Context) {
        cx.register::<crate::dialects::cf::CfDialect>();
    }
}
