//! Patterns, and the drivers that apply them.
//!
//! A pattern is a function of an op and a [`Rewriter`]. It changes the IR, or says why it does not.
//!
//! ```
//! use opgen_runtime::dialects::builtin::UnrealizedConversionCastOp;
//! use opgen_runtime::rewrite::{Greedy, Match, Patterns, Rewriter};
//! use opgen_runtime::{Context, text};
//!
//! fn cast_of_cast(op: UnrealizedConversionCastOp, rw: &mut Rewriter) -> Match {
//!     let &[input] = op.inputs(rw) else { return Err("it has several inputs".into()) };
//!     let inner: UnrealizedConversionCastOp = input.defined_by(rw).ok_or("the input is no cast")?;
//!     let sources = inner.inputs(rw).to_vec();
//!     op.set_inputs(rw, &sources);
//!     Ok(())
//! }
//!
//! let mut cx = Context::new();
//! cx.allow_unregistered_dialects(true);
//! let module = text::parse_module(&mut cx, r#"
//!     %a = "demo.make"() : () -> i8
//!     %b = builtin.unrealized_conversion_cast %a : i8 to i16
//!     %c = builtin.unrealized_conversion_cast %b : i16 to i32
//!     "demo.use"(%c) : (i32) -> ()
//! "#)?;
//! let mut patterns = Patterns::new();
//! patterns.add(cast_of_cast);
//! assert!(Greedy::new().apply(&mut cx, module, &patterns)?);
//! assert_eq!(module.body(&cx).operations(&cx).count(), 3);
//! # Ok::<(), opgen_runtime::Diagnostic>(())
//! ```

mod apply;
mod canonicalize;
mod constants;
mod dead_cycles;
mod edges;
mod folding;
mod greedy;
mod index;
mod merge_blocks;
mod patterns;
mod region_branches;
mod regions;
pub(crate) mod rules;
mod worklist;

#[doc(inline)]
pub use opgen_core::rewriting::*;

pub use self::apply::{apply_once, trace_patterns};
pub(crate) use self::apply::{attempt_traced, is_tracing};
pub use self::canonicalize::{Canonicalize, add_canonicalizations};
pub(crate) use self::constants::ConstantPool;
pub(crate) use self::edges::pass_more;
pub use self::folding::fold;
pub use self::greedy::Greedy;
pub use self::merge_blocks::FixedOperands;
pub(crate) use self::patterns::short_name;
pub use self::patterns::{Pattern, PatternEntry, Patterns, Root};
pub use self::region_branches::{
    drop_unused_inputs, forward_sole_values, merge_equal_inputs, with_result_types,
};
pub(crate) use self::regions::isolated_children;
pub use self::regions::{NamesBlock, RegionSimplification};
