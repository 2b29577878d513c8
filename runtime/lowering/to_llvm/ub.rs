//! From `ub`.

use super::{LlvmLowering, LowerToLlvm};
use crate::conversion::Converted;
use crate::dialects::{llvm, ub};
use crate::rewrite::{Match, Rewriter, require};

impl LowerToLlvm for ub::UbDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        lowering.add(poison);
        lowering.add(unreachable);
    }
}

fn poison(op: ub::PoisonOp, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    require(op.value(rw).is::<ub::PoisonAttr>(rw), "it may be only partly poison")?;
    let mut values = Vec::new();
    for ty in new.result_types(rw)? {
        values.push(llvm::PoisonOp::build(rw, ty)?.res(rw));
    }
    new.replace(rw, &values)
}

fn unreachable(op: ub::UnreachableOp, _: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    let new = llvm::UnreachableOp::build(rw)?;
    rw.replace_keeping_attributes(op, new)
}
