//! The schema of a dialect's type or attribute, joined to its hooks.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::OnceLock;

use opgen_schema::DataKind;

use super::{DataCode, Linked, Module, ParamDef};
use crate::{Attribute, Context};

/// The parameters of a type or attribute, each in the stored form that its codec names.
pub type Params = [Option<Attribute>];

/// All that the runtime knows of a `TypeDef` or an `AttrDef`. It dereferences to the schema.
///
/// Defs name each other in circles, and across dialects. So each exists, with its name, before any is decoded.
pub struct DataDef {
    pub(crate) dialect: &'static str,
    /// For a def with no mnemonic, which no text can name, this is its C++ class name.
    pub(crate) mnemonic: &'static str,
    pub(crate) param_count: usize,
    pub(crate) kind: DataKind,
    is_carried: bool,
    pub(crate) code: DataCode,
    pub(crate) module: &'static Module,
    pub(crate) schema: OnceLock<opgen_schema::Data<Linked>>,
}

impl DataDef {
    pub const fn new(
        module: &'static Module,
        (dialect, mnemonic, param_count): (&'static str, &'static str, usize),
        kind: DataKind,
        is_carried: bool,
        code: DataCode,
    ) -> Self {
        Self {
            dialect,
            mnemonic,
            param_count,
            kind,
            is_carried,
            code,
            module,
            schema: OnceLock::new(),
        }
    }

    pub fn is_attribute(&self) -> bool {
        self.kind == DataKind::Attribute
    }

    /// Whether values of this def are carried as text, like those of an unregistered dialect.
    #[inline]
    pub(crate) fn is_opaque(&self) -> bool {
        self.is_carried
    }

    pub(crate) fn fill_defaults(&self, cx: &Context, params: &mut Params) {
        for (def, param) in self.params.iter().zip(params) {
            *param = param.or_else(|| param_default(def, cx));
        }
    }

    #[cold]
    fn decode(&self) -> &opgen_schema::Data<Linked> {
        self.module.linked();
        self.schema.get().expect("linking a module fills its defs")
    }
}

pub(crate) fn param_default(param: &ParamDef, cx: &Context) -> Option<Attribute> {
    param.default?.constant(cx)
}

impl Deref for DataDef {
    type Target = opgen_schema::Data<Linked>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.schema.get().unwrap_or_else(|| self.decode())
    }
}

// Two crates may each generate the same def of a third dialect, so identity is by name.
impl PartialEq for DataDef {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let name = |def: &Self| (def.param_count, def.mnemonic, def.dialect);
        std::ptr::eq(self, other) || name(self) == name(other)
    }
}

impl Eq for DataDef {}

impl Hash for DataDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.mnemonic.hash(state);
    }
}

impl std::fmt::Debug for DataDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.dialect, self.mnemonic)
    }
}
