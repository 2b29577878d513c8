//! The static tables that describe a generated dialect, and the code that interprets them.
//!
//! The generator emits one [`OpDef`] for each op and one [`DataDef`] for each type or attribute.
//! Parsing, printing, verifying and building all read the same table, so they cannot disagree.

#![allow(missing_docs, reason = "hidden from the documentation, but for a few documented items")]

pub mod access;
mod checklist;
mod codec;
mod data;
pub mod draft;
mod enums;
pub mod expr;
pub mod format;
pub mod glue;
mod groups;
mod infer;
mod macros;
mod op;
mod slots;
pub mod stored;
mod traits;
mod verify;

pub use access::DataView;
pub(crate) use checklist::Checklist;
pub use codec::Codec;
pub use data::{DataDef, DataSyntax, DataVerifier, ParamDef, Params};
pub use enums::{Enum, EnumDef, EnumKind};
pub use op::*;
pub use traits::Trait;

use crate::{Context, NamedAttribute, Operation, Result};
use expr::Expr;

/// A dialect that can be registered with [`Context::register`]. The generator implements it.
pub trait Dialect {
    /// The prefix of the dialect's ops, types and attributes, such as `omp`.
    const NAME: &'static str;

    #[doc(hidden)]
    fn def() -> &'static DialectDef;
}

/// Everything that one generated module adds to a dialect. Several may share a name.
pub struct DialectDef {
    pub name: &'static str,
    pub ops: &'static [&'static OpDef],
    pub types: &'static [&'static DataDef],
    pub attributes: &'static [&'static DataDef],
    /// The dialect has more than these tables hold, so a name they lack counts as unregistered.
    pub partial: bool,
    /// C++ may declare further types and attributes, so one that the tables lack is carried as text.
    pub open_data: bool,
    /// Registers the dialects that this one needs, and attaches interfaces. Runs once, after the
    /// tables above are known to the context.
    pub setup: fn(&mut Context),
    pub verify_op_attribute: Option<fn(&Context, Operation, NamedAttribute) -> Result>,
    pub verify_argument_attribute: Option<SignatureAttributeVerifier>,
    pub verify_result_attribute: Option<SignatureAttributeVerifier>,
}

/// Checks an attribute of the argument or result of a function at an index.
pub type SignatureAttributeVerifier = fn(&Context, Operation, usize, NamedAttribute) -> Result;

/// A predicate, and the words that tell the user what it asks for.
pub struct Constraint {
    pub summary: &'static str,
    pub predicate: &'static Expr,
}
