//! What generated dialects run on: the IR, its text and bytecode, passes, and the way down to LLVM IR.
//!
//! A [`Context`] owns everything. [`Operation`], [`Block`], [`Region`], [`Value`], [`Type`] and [`Attribute`] are small
//! `Copy` handles whose methods take the context first: reading takes `&Context`, and changing the IR takes
//! `&mut Context`.
//!
//! ```
//! use opgen_runtime::{Context, text};
//!
//! let mut cx = Context::new();
//! cx.allow_unregistered_dialects(true);
//! let module = text::parse_module(&mut cx, r#"
//!     %x = "demo.make"() : () -> i32
//!     "demo.use"(%x, %x) : (i32, i32) -> ()
//! "#)?;
//! let make = module.walk(&cx).find(|op| op.name(&cx) == "demo.make").unwrap();
//! assert_eq!(make.result(&cx, 0).uses(&cx).len(), 2);
//! assert_eq!(make.display(&cx).to_string(), r#"%0 = "demo.make"() : () -> i32"#);
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Build IR | [`Builder`], [`types`], [`attributes`], [`dialects`] |
//! | Read and write it | [`text`], [`bytecode`] |
//! | Complete a dialect of your own | [`hooks`], [`interfaces`] |
//! | Rewrite it | [`rewrite`], [`conversion`], [`dataflow`] |
//! | Run passes | [`pass`], [`passes`], and `opt` for a program like `mlir-opt` |
//! | Reach LLVM IR | [`lowering`], and `translate` with the feature `llvm` |

// The bundled dialects are generated like any other, and so name this crate.
extern crate self as opgen_runtime;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod dialects;
pub mod lowering;
#[cfg(feature = "opt")]
pub mod opt;
#[cfg(feature = "llvm")]
pub mod translate;

#[doc(inline)]
pub use opgen_core::*;
#[doc(inline)]
pub use opgen_transform::*;

/// Includes the dialect of this name, which the crate's build script generated.
///
/// ```text
/// pub mod toy {
///     opgen_runtime::include_dialect!("toy");
/// }
/// ```
#[macro_export]
macro_rules! include_dialect {
    ($name:literal) => {
        #[allow(unused_imports)]
        use $crate::__private::by_name::*;
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}
