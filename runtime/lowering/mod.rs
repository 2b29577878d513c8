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

#[cfg(all(feature = "affine", feature = "scf"))]
pub use self::affine::LowerAffine;
#[cfg(feature = "scf")]
pub use self::scf_to_cf::ScfToCf;
#[cfg(all(feature = "scf", feature = "omp", feature = "llvm"))]
pub use self::scf_to_openmp::ScfToOpenMp;
#[cfg(feature = "affine")]
pub use self::strided::ExpandStridedMetadata;
#[cfg(feature = "llvm")]
pub use self::to_llvm::*;
use crate::pass::Registry;

/// Adds each pass of this module under its flag.
pub fn register_all(registry: &mut Registry) {
    let groups: &[fn(&mut Registry)] = &[
        #[cfg(feature = "affine")]
        |registry| _ = registry.add::<ExpandStridedMetadata>(),
        #[cfg(all(feature = "affine", feature = "scf"))]
        |registry| _ = registry.add::<LowerAffine>(),
        #[cfg(feature = "llvm")]
        to_llvm::register,
        #[cfg(feature = "scf")]
        |registry| _ = registry.add::<ScfToCf>(),
        #[cfg(all(feature = "scf", feature = "omp", feature = "llvm"))]
        |registry| _ = registry.add::<ScfToOpenMp>(),
    ];
    groups.iter().for_each(|register| register(registry));
}
