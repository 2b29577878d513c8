//! MLIR's generic passes. They work on any dialect that declares its traits and interfaces.
//!
//! What is unknown forbids a change: an op whose effects, regions or uses of symbols are not known is never erased,
//! moved, merged or inlined.

mod apply_patterns;
mod canonicalize;
mod cse;
mod inline;
mod licm;
mod mem2reg;
mod reconcile;
mod sccp;
mod strip_debug_info;
mod symbols;

pub use self::apply_patterns::ApplyPatterns;
pub use self::canonicalize::Canonicalizer;
pub use self::cse::Cse;
pub use self::inline::{Inliner, Inlining, attach_inlining, inline_call};
pub use self::licm::{LoopInvariantCodeMotion, hoist_invariants};
pub use self::mem2reg::{Mem2Reg, MemorySlot, PromotableAccess, PromotableAllocation, SlotAccess};
pub use self::reconcile::ReconcileUnrealizedCasts;
pub use self::sccp::Sccp;
pub use self::strip_debug_info::StripDebugInfo;
pub use self::symbols::{SymbolDce, SymbolPrivatize};
use crate::pass::Registry;

/// Adds each pass of this module under its flag, which is that of `mlir-opt` if that has the pass.
pub fn register_all(registry: &mut Registry) {
    registry
        .add::<ApplyPatterns>()
        .add::<Canonicalizer>()
        .add::<Cse>()
        .add::<Inliner>()
        .add::<LoopInvariantCodeMotion>()
        .add::<Mem2Reg>()
        .add::<ReconcileUnrealizedCasts>()
        .add::<Sccp>()
        .add::<StripDebugInfo>()
        .add::<SymbolDce>()
        .add::<SymbolPrivatize>();
}
