//! The ops that must wait, since an op that is not lowered would be invalid without them.

use super::LlvmLowering;
#[cfg(feature = "affine")]
use crate::dialects::affine::{AffineDialect, Scope};
#[cfg(feature = "omp")]
use crate::dialects::omp::SingleOp;
use crate::{Context, Operation};
#[cfg(feature = "affine")]
use crate::{Dialect, Trait};

pub(super) fn mark(lowering: &mut LlvmLowering, cx: &Context, root: Operation) {
    for op in root.gather(cx, |op| matches!(op.dialect(cx), "affine" | "omp").then_some(op)) {
        #[cfg(feature = "affine")]
        if op.dialect(cx) == AffineDialect::NAME {
            keep_symbols(lowering, cx, op);
        }
        #[cfg(feature = "omp")]
        if let Some(single) = op.cast(cx) {
            keep_copy_functions(lowering, cx, single);
        }
    }
}

/// A cast from an integer is a symbol only at the top of its scope, so what computes one further in stays.
#[cfg(feature = "affine")]
fn keep_symbols(lowering: &mut LlvmLowering, cx: &Context, op: Operation) {
    let (scope, mut pending) = (Scope::of(cx, op), op.operands(cx).to_vec());
    pending.retain(|&value| scope.is_symbol(cx, value));
    let is_nested =
        |op: &Operation| op.parent_op(cx).is_some_and(|it| !it.has_trait(cx, Trait::AffineScope));
    while let Some(value) = pending.pop() {
        if let Some(source) = value.defining_op(cx).filter(is_nested)
            && lowering.target.keep(source)
        {
            pending.extend(source.operands(cx));
        }
    }
}

/// A copy function takes two variables of the clause's type, and a memref would become several parameters.
#[cfg(feature = "omp")]
fn keep_copy_functions(lowering: &mut LlvmLowering, cx: &Context, op: SingleOp) {
    let symbols = op.copyprivate_syms(cx).into_iter().flatten();
    for (variable, symbol) in op.copyprivate_vars(cx).iter().zip(symbols) {
        if !lowering.types.is_legal(cx, variable.ty(cx))
            && let Some(function) = op.resolve_symbol(cx, symbol)
        {
            lowering.target.keep(function);
        }
    }
}
