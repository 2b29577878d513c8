//! The interpreters of the schema.
//!
//! Parsing, printing, verifying and building all read the same definition, so they cannot disagree.

pub mod access;
pub mod answers;
mod code;
pub(crate) mod codec;
mod data;
mod dialect;
pub mod draft;
pub mod expr;
pub(crate) mod groups;
pub(crate) mod infer;
pub mod inspect;
mod macros;
mod module;
pub mod native;
mod op;
pub mod op_view;
mod refs;
pub mod rules;
mod segments;
pub(crate) mod slots;
pub mod stored;
mod traits;
mod verify;

pub use code::*;
pub(crate) use data::param_default;
pub use data::{DataDef, Params};
pub use dialect::Dialect;
pub(crate) use dialect::RegisteredDialect;
pub(crate) use module::Neighbours;
pub use module::{Hooks, Module, modules};
pub(crate) use op::Structure;
pub use op::{OpDef, OpKey};
pub use opgen_schema::{Arity, EffectKind, EffectTarget, Trait, TypeSource, Values};
pub use refs::{Linked, Tables};

pub type Codec = opgen_schema::Codec<Linked>;
pub type Constraint = opgen_schema::Constraint<Linked>;
pub type Declared = opgen_schema::Declared<Linked>;
pub type EnumDef = opgen_schema::Enum<Linked>;
pub type EnumKind = opgen_schema::EnumKind<Linked>;
pub type Groups = opgen_schema::Groups<Linked>;
pub type Inference = opgen_schema::Inference<Linked>;
pub type Listed = opgen_schema::Listed<Linked>;
pub type OpSyntax = opgen_schema::OpSyntax<Linked>;
pub type ParamDef = opgen_schema::Param<Linked>;
pub type Presence = opgen_schema::Presence<Linked>;
pub type SlotDef = opgen_schema::Slot<Linked>;
pub type Storage = opgen_schema::Storage<Linked>;
pub type TypeRule = opgen_schema::TypeRule<Linked>;
pub type Step = opgen_schema::Step<Linked>;
