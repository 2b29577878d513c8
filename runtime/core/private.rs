//! What generated code needs, under the one name `rt`. It may change in any release.

pub use opgen_schema::{self as schema, DataKind};

pub use crate::attributes::*;
pub use crate::def::access::*;
pub use crate::def::answers::{answer, base, has_answers};
pub use crate::def::draft::Draft;
pub use crate::def::expr::{self, give, take};
pub use crate::def::inspect;
pub use crate::def::native::{Given, Held, Returned, take as take_held};
pub use crate::def::op_view::*;
pub use crate::def::rules;
pub use crate::def::stored::*;
pub use crate::def::{
    Code, DataCode, DataDef, DialectCode, EnumDef, Hole, Hooks, Linked, Module, OpCode, OpDef,
    OpKey, Setup, modules,
};
pub use crate::invalid::{Invalid, valid};
pub use crate::ir::OperationSet;
pub use crate::link::{Found, NoHelper, NotFound, verify_clause};
pub use crate::stack::with_stack;
pub use crate::text::Operand;
pub use crate::text::format::{FieldList, Fields};
pub use crate::types::*;
pub use crate::{
    __bit_enum as bit_enum, __data_view as data_view, __dialect_hooks as dialect_hooks,
    __integer_enum as integer_enum, __op_hooks as op_hooks, __op_view as op_view, __view as view,
    AsAttribute, AsOperation, AsType, Attribute, Block, Builder, Context, Dialect, ImplementedBy,
    Interface, NamedAttribute, Operation, Region, Result, Type, Value, hooks, interfaces,
};
