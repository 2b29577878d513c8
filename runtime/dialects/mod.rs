//! The bundled dialects. Each but `builtin` is behind the cargo feature of its name.
//!
//! They are generated from the `.td` files of `opgen-opdefs`, and their hooks use only what any
//! other crate's dialect can.

#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "omp")]
pub mod omp;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "shape")]
pub mod shape;

#[doc(inline)]
pub use opgen_core::builtin;

use crate::Context;

/// Registers every bundled dialect whose cargo feature is on.
pub fn register_all(cx: &mut Context) {
    cx.register::<builtin::BuiltinDialect>();
    #[cfg(feature = "arith")]
    cx.register::<arith::ArithDialect>();
    #[cfg(feature = "cf")]
    cx.register::<cf::CfDialect>();
    #[cfg(feature = "func")]
    cx.register::<func::FuncDialect>();
    #[cfg(feature = "omp")]
    cx.register::<omp::OmpDialect>();
    #[cfg(feature = "scf")]
    cx.register::<scf::ScfDialect>();
    #[cfg(feature = "shape")]
    cx.register::<shape::ShapeDialect>();
}
