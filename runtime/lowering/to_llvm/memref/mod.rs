//! From `memref` to `llvm`. A memref becomes a [descriptor](super::descriptor).

mod access;
mod allocation;
mod casts;
mod copy;
mod emitter;
mod globals;
mod views;

use self::emitter::Emitter;
use super::{LlvmLowering, LowerToLlvm};
use crate::conversion::Converted;
use crate::dialects::memref::{CollapseShapeOp, ExpandShapeOp, MemrefDialect, SubViewOp};
use crate::rewrite::{Match, Rewriter};
use crate::{Operation, Value, View};

/// The functions that `memref.alloc` and `memref.dealloc` call.
#[derive(Clone, Copy, Default)]
pub struct Allocator {
    /// Calls `aligned_alloc`, and not `malloc` with room to spare.
    pub aligned: bool,
    /// Calls `_mlir_memref_to_llvm_alloc`, `_mlir_memref_to_llvm_aligned_alloc` and `_mlir_memref_to_llvm_free`, which
    /// the program defines, and not the functions of C.
    pub generic: bool,
}

/// Adds the pattern that replaces an op by what `lower` gives.
fn add<V: View<Handle = Operation> + 'static>(
    lowering: &mut LlvmLowering,
    name: &'static str,
    lower: impl Fn(V, &mut Emitter<'_, '_>) -> Match<Vec<Value>> + Send + Sync + 'static,
) {
    let (index, can_declare) = (lowering.index(), lowering.can_declare());
    let pattern = move |op: V, new: &Converted<'_>, rw: &mut Rewriter<'_>| {
        let results = lower(op, &mut Emitter::new(rw, op.into(), new, index, can_declare)?)?;
        rw.replace(op, results)
    };
    lowering.add(pattern).named(name);
}

impl LowerToLlvm for MemrefDialect {
    const IS_CONFINED: bool = true;

    fn add_patterns(lowering: &mut LlvmLowering) {
        add_patterns_with(lowering, Allocator::default());
    }
}

/// There are none for `realloc` and the DMA ops.
pub fn add_patterns_with(lowering: &mut LlvmLowering, allocator: Allocator) {
    macro_rules! add {
        ($($module:ident: $($lower:ident)*;)*) => { $($(add(lowering, stringify!($lower), $module::$lower);)*)* };
    }
    add! {
        access: assume_alignment atomic_rmw generic_atomic_rmw load prefetch store;
        allocation: alloca alloca_scope;
        casts: cast distinct_objects memory_space_cast;
        copy: copy;
        globals: get_global global;
        views: aligned_pointer dim rank reinterpret_cast reshape strided_metadata transpose view;
    }
    add(lowering, "alloc", move |op, e| allocation::alloc(op, e, allocator));
    add(lowering, "dealloc", move |op, e| allocation::dealloc(op, e, allocator));

    fn unexpanded<V>(_: V, _: &mut Emitter<'_, '_>) -> Match<Vec<Value>> {
        Err("--expand-strided-metadata must run first".into())
    }
    add(lowering, "subview", unexpanded::<SubViewOp>);
    add(lowering, "expand_shape", unexpanded::<ExpandShapeOp>);
    add(lowering, "collapse_shape", unexpanded::<CollapseShapeOp>);
}
