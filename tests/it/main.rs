//! Tests of the runtime, through its public API.

#[cfg(feature = "opt")]
mod annotations;
mod builtin;
mod bytecode;
#[cfg(any(feature = "cf", feature = "func", feature = "scf", feature = "shape"))]
mod dialects;
mod edits;
#[cfg(all(feature = "affine", feature = "complex", feature = "index", feature = "math"))]
#[cfg(all(feature = "cf", feature = "func", feature = "tensor"))]
mod evaluation;
#[cfg(feature = "opt")]
mod files;
mod ir;
mod limits;
mod manual;
#[cfg(all(feature = "opt", feature = "all-dialects"))]
mod mutants;
#[cfg(feature = "omp")]
mod omp;
#[cfg(feature = "opt")]
mod opt;
#[cfg(all(feature = "opt", feature = "arith", feature = "cf", feature = "func"))]
#[cfg(all(feature = "omp", feature = "scf", feature = "shape"))]
mod random_ops;
#[cfg(all(feature = "arith", feature = "func"))]
mod soundness;
mod threads;
#[cfg(all(feature = "opt", feature = "arith", feature = "cf", feature = "func", feature = "scf"))]
mod transform;
#[cfg(all(feature = "opt", feature = "llvm"))]
mod translate;
