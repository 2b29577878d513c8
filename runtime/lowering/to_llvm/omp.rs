//! The ops of `omp` stay for the translation, and only get LLVM's types.

use super::{LlvmLowering, LowerToLlvm};
use crate::attributes::TypeAttr;
use crate::conversion::{Converted, retype};
use crate::dialects::omp::{self, OmpDialect};
use crate::rewrite::{Match, Rewriter, Root, require};
use crate::types::BaseMemRefType;
use crate::{Context, Dialect, Identifier, Operation, Type};

impl LowerToLlvm for OmpDialect {
    fn add_patterns(lowering: &mut LlvmLowering) {
        let types = lowering.types.clone();
        lowering.target.dialect_legal_if(OmpDialect::NAME, move |cx, op| {
            types.is_legal_op(cx, op) && named_types(cx, op).all(|(_, ty)| types.is_legal(cx, ty))
        });
        lowering.add(with_llvm_types);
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
    let takes_address = matches!(
        op.name(rw),
        omp::AtomicReadOp::NAME
            | omp::AtomicWriteOp::NAME
            | omp::AtomicUpdateOp::NAME
            | omp::FlushOp::NAME
            | omp::ThreadprivateOp::NAME
            | omp::MapInfoOp::NAME
    );
    let has_memref = op.operand_types(rw).any(|ty| ty.is::<BaseMemRefType>(rw));
    require(
        !(takes_address && has_memref),
        "it needs an '!llvm.ptr', and a memref becomes a struct",
    )?;
    for (name, ty) in named_types(rw, op).collect::<Vec<_>>() {
        let (name, ty) =
            (name.as_str(rw).to_owned(), TypeAttr::new(rw, new.types().convert(rw, ty)?));
        op.set_attribute(rw, &name, ty);
    }
    retype(op, new, rw)
}
