//! The IR, text format and verifier that generated dialects run on.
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

// The bundled dialects are generated like any other, and so name this crate.
extern crate self as opgen_runtime;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod affine;
pub mod attributes;
pub mod dialects;
pub mod hooks;
pub mod interfaces;
#[cfg(feature = "opt")]
pub mod opt;
pub mod text;
pub mod types;

mod context;
mod def;
mod diagnostics;
mod identifier;
mod interface;
mod intern;
mod invalid;
mod ir;
mod location;
mod verify;
mod view;

pub use attributes::{Attribute, NamedAttribute};
pub use context::Context;
pub use def::{Dialect, Trait};
pub use diagnostics::{Diagnostic, Position, Result, Severity};
pub use identifier::Identifier;
pub use interface::{ImplementedBy, Interface, InterfaceRef};
pub use invalid::Invalid;
pub use ir::{
    Block, Builder, Definition, Dominance, InsertionPoint, Mapping, Operation, OperationState,
    Operations, Region, Use, Value,
};
pub use location::{Location, LocationKind};
pub use types::Type;
pub use view::{AsAttribute, AsOperation, AsType, Handle, View};
