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
#[cfg(any(feature = "llvm", feature = "memref"))]
mod inlined_slots;
#[cfg(any(feature = "memref", feature = "tensor"))]
pub(crate) mod shaped;
#[cfg(any(feature = "cf", feature = "llvm"))]
mod switch;
#[cfg(any(feature = "llvm", feature = "memref", feature = "tensor"))]
mod verifying;

#[doc(inline)]
pub use opgen_core::builtin;

pub(crate) mod simplify;

use crate::Context;

type Register = fn(&mut Context);

const BUNDLED: &[(&str, Register)] = &[
    ("builtin", Context::register::<builtin::BuiltinDialect>),
    #[cfg(feature = "affine")]
    ("affine", Context::register::<affine::AffineDialect>),
    #[cfg(feature = "arith")]
    ("arith", Context::register::<arith::ArithDialect>),
    #[cfg(feature = "cf")]
    ("cf", Context::register::<cf::CfDialect>),
    #[cfg(feature = "complex")]
    ("complex", Context::register::<complex::ComplexDialect>),
    #[cfg(feature = "dlti")]
    ("dlti", Context::register::<dlti::DltiDialect>),
    #[cfg(feature = "func")]
    ("func", Context::register::<func::FuncDialect>),
    #[cfg(feature = "index")]
    ("index", Context::register::<index::IndexDialect>),
    #[cfg(feature = "llvm")]
    ("llvm", Context::register::<llvm::LlvmDialect>),
    #[cfg(feature = "math")]
    ("math", Context::register::<math::MathDialect>),
    #[cfg(feature = "memref")]
    ("memref", Context::register::<memref::MemrefDialect>),
    #[cfg(feature = "omp")]
    ("omp", Context::register::<omp::OmpDialect>),
    #[cfg(feature = "scf")]
    ("scf", Context::register::<scf::ScfDialect>),
    #[cfg(feature = "shape")]
    ("shape", Context::register::<shape::ShapeDialect>),
    #[cfg(feature = "tensor")]
    ("tensor", Context::register::<tensor::TensorDialect>),
    #[cfg(feature = "ub")]
    ("ub", Context::register::<ub::UbDialect>),
];

/// Registers every bundled dialect whose cargo feature is on.
pub fn register_all(cx: &mut Context) {
    BUNDLED.iter().for_each(|(_, register)| register(cx));
}

/// Registers the bundled dialect of this name, if its cargo feature is on.
#[doc(hidden)]
pub fn register_bundled(cx: &mut Context, name: &str) {
    BUNDLED.iter().filter(|bundled| bundled.0 == name).for_each(|(_, register)| register(cx));
}
