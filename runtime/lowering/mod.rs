//! The standard lowerings, under the flags that `mlir-opt` has for them.
//!
//! Each is there if the cargo features of the dialects that it reads and writes are on.

#[cfg(all(feature = "affine", feature = "scf"))]
mod affine;
#[cfg(all(feature = "memref", feature = "scf"))]
mod escape;
#[cfg(all(feature = "scf", any(feature = "affine", all(feature = "omp", feature = "llvm"))))]
mod reduction;
#[cfg(feature = "scf")]
mod scf_to_cf;
#[cfg(all(feature = "scf", feature = "omp", feature = "llvm"))]
mod scf_to_openmp;
#[cfg(all(feature = "memref", feature = "scf"))]
mod slots;
#[cfg(all(feature = "llvm", any(feature = "memref", all(feature = "scf", feature = "omp"))))]
mod stack;
#[cfg(feature = "affine")]
mod strided;
#[cfg(feature = "llvm")]
mod to_llvm;

#[cfg(any(feature = "affine", feature = "llvm", feature = "scf"))]
mod declared {
    crate::include_dialect!("lowering");
}

#[cfg(any(feature = "affine", feature = "llvm", feature = "scf"))]
pub use self::declared::passes::*;
#[cfg(feature = "llvm")]
pub use self::to_llvm::*;

/// Adds each pass of this module under its flag. With these features there is none.
#[cfg(not(any(feature = "affine", feature = "llvm", feature = "scf")))]
pub fn register(_registry: &mut crate::pass::Registry) {}
