//! The bundled dialects. Each but `builtin` is behind the cargo feature of its name.
//!
//! They are generated from the `.td` files of `opgen-opdefs`, and their hooks use only what any
//! other crate's dialect can.

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "dlti")]
pub mod dlti;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "llvm")]
pub mod llvm;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "omp")]
pub mod omp;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "shape")]
pub mod shape;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "ub")]
pub mod ub;

#[cfg(any(feature = "llvm", feature = "omp"))]
mod attach;
#[cfg(any(feature = "func", feature = "llvm"))]
mod by_value;
#[cfg(any(feature = "memref", feature = "tensor"))]
mod shaped;
#[cfg(any(feature = "llvm", feature = "memref"))]
mod stack;

#[doc(inline)]
pub use opgen_core::builtin;

pub(crate) mod simplify;

use crate::Context;

/// Registers every bundled dialect whose cargo feature is on.
pub fn register_all(cx: &mut Context) {
    cx.register::<builtin::BuiltinDialect>();
    #[cfg(feature = "affine")]
    cx.register::<affine::AffineDialect>();
    #[cfg(feature = "arith")]
    cx.register::<arith::ArithDialect>();
    #[cfg(feature = "cf")]
    cx.register::<cf::CfDialect>();
    #[cfg(feature = "complex")]
    cx.register::<complex::ComplexDialect>();
    #[cfg(feature = "dlti")]
    cx.register::<dlti::DltiDialect>();
    #[cfg(feature = "func")]
    cx.register::<func::FuncDialect>();
    #[cfg(feature = "index")]
    cx.register::<index::IndexDialect>();
    #[cfg(feature = "llvm")]
    cx.register::<llvm::LlvmDialect>();
    #[cfg(feature = "math")]
    cx.register::<math::MathDialect>();
    #[cfg(feature = "memref")]
    cx.register::<memref::MemrefDialect>();
    #[cfg(feature = "omp")]
    cx.register::<omp::OmpDialect>();
    #[cfg(feature = "scf")]
    cx.register::<scf::ScfDialect>();
    #[cfg(feature = "shape")]
    cx.register::<shape::ShapeDialect>();
    #[cfg(feature = "tensor")]
    cx.register::<tensor::TensorDialect>();
    #[cfg(feature = "ub")]
    cx.register::<ub::UbDialect>();
}
