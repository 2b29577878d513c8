//! What generated code needs, under the one name `rt`. It may change in any release.

#![allow(missing_docs, reason = "hidden from the documentation")]

pub use crate::attributes::*;
pub use crate::def::access::*;
pub use crate::def::draft::Draft;
pub use crate::def::format::{FieldList, Fields};
pub use crate::def::stored::*;
pub use crate::def::{Enum, expr};
pub use crate::invalid::{Invalid, valid};
pub use crate::text::Operand;
pub use crate::types::*;
pub use crate::{
    __bit_enum as bit_enum, __data_view as data_view, __integer_enum as integer_enum,
    __op_view as op_view, AsAttribute, AsOperation, AsType, Attribute, Block, Builder, Context,
    Dialect, ImplementedBy, Interface, NamedAttribute, Operation, Region, Result, Type, Value,
    hooks, interfaces,
};

/// The names that a generated `tables` module uses.
pub mod tables {
    pub use crate::def::format::{Custom, DataStep, Entry, Group, OpFormat, Part, Step};
    pub use crate::def::glue::*;
    pub use crate::def::{
        Arity, Codec, Constraint, DataDef, DataSyntax, DialectDef, EffectDef, EffectKind,
        EffectTarget, EnumDef, EnumKind, GroupDef, Groups, Inference, OpDef, OpSyntaxDef, ParamDef,
        PartDef, Presence, SlotDef, SlotKind, Storage, Trait, TraitDef, TypeRule, TypeSource,
        Values,
    };
}
