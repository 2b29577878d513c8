//! The ops of `omp` stay for the translation, and only get LLVM's types.

use super::{LlvmLowering, LowerToLlvm};
use crate::attributes::TypeAttr;
use crate::conversion::{Converted, retype};
use crate::dialects::omp::{self, OmpDialect};
use crate::rewrite::{Match, Rewriter, Root, require};
use crate::types::BaseMemRefType;
use crate::{Context, Dialect, Identifier, Operation, Type};

impl LowerToLlvm for OmpDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        // Its own types stay too, but no op of `llvm` takes them.
        let mut types = lowering.types.clone();
        types.add(|cx, ty: Type, _| {
            require(ty.dialect(cx) == OmpDialect::NAME, "LLVM has no such type").map(|()| ty)
        });
        lowering.patterns.add_conversion(&types, with_llvm_types);
        lowering.target.dialect_legal_if(OmpDialect::NAME, move |cx, op| {
            types.is_legal_op(cx, op) && named_types(cx, op).all(|(_, ty)| types.is_legal(cx, ty))
        });
    }
}

struct AnyOmpOp(Operation);

impl Root<Self> for AnyOmpOp {
    fn of(cx: &Context, op: Operation) -> Option<Self> {
        (op.dialect(cx) == OmpDialect::NAME).then_some(Self(op))
    }
}

/// The attributes that are types.
fn named_types(cx: &Context, op: Operation) -> impl Iterator<Item = (Identifier, Type)> {
    op.attributes(cx)
        .filter_map(|entry| Some((entry.name, entry.value.cast::<TypeAttr>(cx)?.value(cx))))
}

fn with_llvm_types(AnyOmpOp(op): AnyOmpOp, new: &Converted<'_>, rw: &mut Rewriter<'_>) -> Match {
    const NO_ADDRESS: &str = "it needs an '!llvm.ptr', and a memref becomes a struct";
    let has_memref = address_types(rw, op).iter().any(|ty| ty.is::<BaseMemRefType>(rw));
    require(!has_memref, NO_ADDRESS)?;
    for (name, ty) in named_types(rw, op).collect::<Vec<_>>() {
        let (name, ty) =
            (name.as_str(rw).to_owned(), TypeAttr::new(rw, new.types().convert(rw, ty)?));
        op.set_attribute(rw, &name, ty);
    }
    retype(op, new, rw)?;
    // Of an op that was valid, only the constraint for a pointer can have broken.
    require(op.verify_constraints(rw).is_ok(), NO_ADDRESS)
}

/// The types that must stay pointers, though no constraint of `op` says so.
fn address_types(cx: &Context, op: Operation) -> Vec<Type> {
    match op.cast::<omp::DeclareReductionOp>(cx) {
        Some(reduction) => reduction.atomic_reduction_region(cx).argument_types(cx).collect(),
        None if op.is::<omp::FlushOp>(cx) => op.operand_types(cx).collect(),
        None => Vec::new(),
    }
}
