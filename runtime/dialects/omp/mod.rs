//! The `omp` dialect: OpenMP's constructs and clauses, as Flang and MLIR exchange them.
//!
//! Each clause has a struct, such as [`ReductionClauseOps`], and a trait, such as
//! [`HasReductionClause`]. Each op is built from a struct of its clauses, such as
//! [`ParallelOperands`]. `examples/parallel.rs` shows both.
//!
//! An op of another dialect gets the same clauses, with their syntax and their checks, by including
//! `opgen/dialects/OpenMPClauses.td` and deriving from `OpenMP_Op`. If its region clauses are a
//! combination that no op here has, it also needs a line of
//! [`omp_region_directive!`](crate::omp_region_directive).

crate::include_dialect!("omp");

mod atomic;
mod block_arguments;
mod clause_checks;
mod clause_syntax;
mod constructs;
mod declarations;
mod generic_form;
mod interfaces;
mod loop_names;
mod loops;
mod map;
mod offload;
mod reduction;
#[doc(hidden)]
pub mod region_syntax;
mod simplify;
mod synchronization;
mod target;
mod transformations;

pub use self::block_arguments::{BlockArgOpenMPOpInterface, RegionClause};
pub use self::interfaces::{
    ComposableOpInterface, LoopTransformationInterface, LoopWrapperInterface,
    MapClauseOwningOpInterface, OutlineableOpenMPOpInterface, PointerLikeType,
};
pub use self::loops::LoopBounds;
pub use self::offload::{DeclareTargetInterface, OffloadModuleInterface};
pub use self::reduction::{Reduction, reductions};

use std::fmt::Display;

use crate::dialects::builtin::ModuleOp;
use crate::types::MemRefType;
use crate::{Context, Dialect, Operation, Result};

/// Runs when the dialect is registered.
fn attach_interfaces(cx: &mut Context) {
    generic_form::attach(cx);
    simplify::attach(cx);
    cx.attach::<dyn PointerLikeType, MemRefType>();
    cx.attach::<dyn OffloadModuleInterface, ModuleOp>();
    #[cfg(feature = "func")]
    cx.attach::<dyn DeclareTargetInterface, crate::dialects::func::FuncOp>();
    #[cfg(feature = "llvm")]
    {
        use crate::dialects::llvm;
        cx.attach::<dyn PointerLikeType, llvm::LLVMPointerType>();
        cx.attach::<dyn DeclareTargetInterface, llvm::LLVMFuncOp>();
        cx.attach::<dyn DeclareTargetInterface, llvm::GlobalOp>();
    }
}

fn is_openmp(cx: &Context, op: Operation) -> bool {
    op.dialect(cx) == OmpDialect::NAME
}

/// The closest OpenMP op around `op`.
fn enclosing_construct(cx: &Context, op: Operation) -> Option<Operation> {
    op.ancestors(cx).find(|&outer| is_openmp(cx, outer))
}

/// Fails with a message that starts with the name of `op`.
fn refuse_op(cx: &Context, op: impl Into<Operation>, message: impl Display) -> Result {
    Err(op.into().error(cx, message))
}

/// Fails with a message that does not name `op`. MLIR words each rule one way or the other.
fn refuse(cx: &Context, op: impl Into<Operation>, message: impl Display) -> Result {
    Err(op.into().location(cx).error(cx, message))
}
