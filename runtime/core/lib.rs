//! The IR, text format and verifier of `opgen-runtime`, which exports all of this and is the package to depend on.
//!
//! It has no build script, so it compiles while the generator does.

// `builtin` is generated like any other dialect, and so names the runtime.
extern crate self as opgen_runtime;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
pub mod affine;
pub mod arithmetic;
pub mod attributes;
#[doc(hidden)]
pub mod builtin;
pub mod bytecode;
pub mod hooks;
pub mod indices;
pub mod interfaces;
#[doc(hidden)]
pub mod rewriting;
pub mod text;
pub mod types;

mod carried;
mod context;
mod decline;
#[doc(hidden)]
mod def;
mod diagnostics;
mod dominance;
mod element;
mod identifier;
mod interface;
mod intern;
mod invalid;
mod ir;
mod lexer;
#[doc(hidden)]
mod link;
mod location;
mod replacer;
mod reports;
mod stack;
mod symbol_uses;
mod sync;
mod threads;
mod verify;
mod verify_state;
mod view;

pub use attributes::{Attribute, NamedAttribute};
pub use context::Context;
pub use def::Dialect;
pub use diagnostics::{Diagnostic, Position, Result, Severity};
pub use dominance::{Dominance, DominatorTree};
pub use element::Element;
pub use identifier::Identifier;
pub use interface::{ImplementedBy, Interface, InterfaceRef};
pub use invalid::Invalid;
pub use ir::{
    Block, Builder, Change, Checkpoint, Definition, InsertionPoint, Mapping, Operation,
    OperationState, Operations, Region, Use, Value, Walk,
};
pub use location::{Location, LocationKind};
pub use opgen_schema::{Definitions, Trait};
pub use replacer::Replacer;
pub use stack::with_stack;
pub use symbol_uses::{SymbolUse, SymbolUses};
pub use sync::Cache;
pub use types::Type;
pub use view::{AsAttribute, AsOperation, AsType, Handle, View};
