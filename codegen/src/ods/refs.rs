//! How a schema names the parts of the model, and the numbers that stand for them in its bytes.

use std::sync::Arc;

use opgen_schema::{Encodable, Encode, Output, Refs};
use rustc_hash::FxHashMap;

use super::{DataDefId, EnumId, InterfaceId, cpp};

/// The references of a schema that has yet to be encoded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {}

impl Refs for Source {
    type Text = String;
    type Summary = Arc<str>;
    type Expr = Arc<cpp::Expr>;
    type Data = DataDefId;
    type Enum = EnumId;
    type Interface = InterfaceId;
    /// The name of a function in the runtime's `def/expr/functions`.
    type Function = &'static str;
    /// The name of a function in the runtime's `def/expr/classes.rs`, as is the next.
    type TypeClass = &'static str;
    type AttributeClass = &'static str;
    type Hook = HookId;
    type Helper = Arc<cpp::Hook>;
    type Rust = Arc<cpp::RustPredicate>;
    type Tables = Numbers;
}

impl Encodable for Source {}

/// A position in the schema's hooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HookId(pub usize);

/// What stands in a schema's bytes for each thing that it names.
#[derive(Clone, Default)]
pub struct Numbers {
    pub data: FxHashMap<DataDefId, usize>,
    pub enums: FxHashMap<EnumId, usize>,
    pub interfaces: FxHashMap<InterfaceId, String>,
    pub helpers: FxHashMap<Arc<cpp::Hook>, HookId>,
    pub predicates: FxHashMap<Arc<cpp::RustPredicate>, HookId>,
}

impl Encode<Source> for HookId {
    fn encode(&self, out: &mut Output<Source>) {
        self.0.encode(out);
    }
}

macro_rules! numbered {
    ($($id:ty: $table:ident),*) => {$(
        impl Encode<Source> for $id {
            fn encode(&self, out: &mut Output<Source>) {
                out.tables.$table[self].to_owned().encode(out);
            }
        }
    )*};
}

numbered!(
    DataDefId: data,
    EnumId: enums,
    InterfaceId: interfaces,
    Arc<cpp::Hook>: helpers,
    Arc<cpp::RustPredicate>: predicates
);
