//! The shape of each definition's Rust API: all that the emitter needs beyond the model's names and prose.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Name;
pub use super::repr::{IntegerStorage, Primitive, Repr};
use crate::ods::cpp::Class;
use crate::ods::{Arity, ClauseId, DataDefId, InterfaceId, Member, OpId, Span};

#[derive(Default)]
pub struct Views {
    pub ops: FxHashMap<OpId, OpView>,
    pub data: FxHashMap<DataDefId, DataView>,
    /// Whether each def that something names is carried as text, and so has no typed view.
    pub carried: FxHashMap<DataDefId, bool>,
    pub clauses: FxHashMap<ClauseId, Vec<ClauseField>>,
    /// The interfaces that have a Rust trait, and that something lists.
    pub interfaces: FxHashMap<InterfaceId, InterfaceView>,
    /// The interfaces whose methods are translated, and for which ops.
    pub translated: BTreeMap<InterfaceId, FxHashSet<OpId>>,
    pub directives: Vec<Directive>,
}

impl Views {
    pub fn is_carried(&self, id: DataDefId) -> bool {
        self.carried[&id]
    }

    /// The supertraits of an interface, and theirs.
    pub fn supertraits(&self, id: InterfaceId) -> BTreeSet<InterfaceId> {
        let (mut all, mut pending) = (BTreeSet::new(), vec![id]);
        while let Some(next) = pending.pop() {
            let bases = self.interfaces.get(&next).into_iter().flat_map(|view| &view.supertraits);
            pending.extend(bases.filter(|&&base| all.insert(base)));
        }
        all
    }
}

pub struct OpView {
    /// Its position among the schema's ops.
    pub index: usize,
    /// The attributes and then the properties.
    pub slots: Vec<StoredView>,
    /// The single operands and results whose type has a view of its own.
    pub typed: FxHashMap<Member, Class>,
    /// Whether the builder infers the result types.
    pub infers: bool,
    pub interfaces: Vec<Implementation>,
    pub clauses: Vec<ClauseBinding>,
}

/// An attribute, a property or a parameter.
#[derive(Clone, PartialEq)]
pub struct StoredView {
    pub repr: Repr,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Required,
    /// It may hold nothing.
    Optional,
    /// It need not be given, and yet always has a value.
    Defaulted,
}

pub struct DataView {
    pub params: Vec<StoredView>,
    /// Whether anything can refuse the parameters. The definition alone decides, so a new hook changes no signature.
    pub is_checked: bool,
    pub interfaces: Vec<Implementation>,
}

/// An interface of an op, a type or an attribute. It is attached if Rust finds it implemented.
pub struct Implementation {
    pub interface: InterfaceId,
    /// Every method has a default, so the `impl` is generated.
    pub is_empty: bool,
}

pub struct InterfaceView {
    pub home: TraitHome,
    pub supertraits: Vec<InterfaceId>,
    /// Each with its position among the model's. One whose types have no Rust meaning is left out.
    pub methods: Vec<(usize, Method)>,
}

/// Where an interface's trait is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TraitHome {
    /// In the runtime's `interfaces`.
    Runtime,
    /// At the path that `RustInterface` gives.
    Written,
    /// In the module of its dialect.
    Dialect,
}

#[derive(Clone)]
pub enum Method {
    /// As the `.td` file writes it.
    Rust,
    /// One with no result takes `&mut Context`.
    Cpp { name: Name, parameters: Vec<(Name, MethodType)>, result: Option<MethodType> },
}

#[derive(Clone)]
pub enum MethodType {
    /// The runtime's type of this name.
    Runtime(&'static str),
    Stored(Repr),
    Optional(Box<MethodType>),
    List(Box<MethodType>),
}

/// One field of a ClauseOps struct.
#[derive(Clone)]
pub enum ClauseField {
    Operand(Arity),
    Stored(StoredView),
}

/// How an op holds one of its clauses.
pub struct ClauseBinding {
    pub clause: ClauseId,
    /// The op's argument for each field, if it has one.
    pub members: Vec<Option<Member>>,
    /// Whether the op's accessors for the clause's arguments have the clause's own types.
    pub is_whole: bool,
}

/// One signature of a `custom<...>` directive. C++ may overload a name; each overload gets a struct of its own.
pub struct Directive {
    pub written: String,
    pub name: Name,
    /// The struct of its inputs, if it has any.
    pub inputs: Option<Name>,
    pub span: Span,
    pub fields: Vec<Field>,
    /// Whether a type or an attribute is carried as text for want of it.
    pub shapes_data: bool,
}

/// One argument of a directive.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub holds: Holds,
    /// A `ref(...)` or a string, which the directive only reads.
    pub is_input: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Holds {
    /// Values of the runtime's type with this name.
    Values(&'static str, Count),
    Stored {
        repr: Repr,
        is_required: bool,
    },
    Text,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Count {
    One,
    Optional,
    Many,
    Nested,
}

impl MethodType {
    /// Whether it has a `LogicalResult`, whose failure takes a diagnostic in Rust.
    pub fn holds_result(&self) -> bool {
        match self {
            Self::Optional(inner) | Self::List(inner) => inner.holds_result(),
            _ => matches!(self, Self::Runtime("Result")),
        }
    }

    /// Whether a translated method can read an argument of this type.
    pub fn is_passed(&self) -> bool {
        use Repr::{Attribute, Bool, Float, Integer, String, Type};
        match self {
            Self::Runtime(_) => !self.holds_result(),
            Self::Stored(repr) => {
                matches!(repr, Bool | Integer(..) | Float(64) | String | Attribute(_) | Type(_))
            }
            Self::Optional(_) | Self::List(_) => false,
        }
    }
}

impl StoredView {
    /// Whether a builder must be given one. A flag that is not given is not set.
    pub fn is_required(&self) -> bool {
        self.access == Access::Required && self.repr != Repr::Flag
    }
}

impl From<Arity> for Count {
    fn from(arity: Arity) -> Self {
        match arity {
            Arity::Single => Self::One,
            Arity::Optional => Self::Optional,
            Arity::Variadic => Self::Many,
            Arity::VariadicOfVariadic { .. } => Self::Nested,
        }
    }
}
