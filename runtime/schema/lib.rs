//! What a dialect means, as data: the one contract between `opgen-codegen` and `opgen-runtime`.
//!
//! The generator lowers a `.td` file to a [`Schema`] and [encodes](Output) it. The runtime [decodes](Input) it and
//! interprets it. Both use the types here, and differ only in their [`Refs`]: how one part names another.
//!
//! Nothing here is for users, and the encoding is private to one version of the packages.

#![doc(hidden)]

#[macro_use]
mod wire;

mod codec;
mod compose;
mod data;
mod enums;
mod expr;
mod fold;
mod format;
mod op;
pub mod rule;
mod traits;

use std::fmt::Debug;
use std::hash::Hash;

pub use codec::*;
pub use compose::Composable;
pub use data::*;
pub use enums::*;
pub use expr::*;
pub use fold::integer_width;
pub use format::*;
pub use op::*;
pub use traits::*;
pub use wire::*;

/// What every part of a schema is.
pub trait Plain: Clone + Debug + Eq + Hash + 'static {}

impl<T: Clone + Debug + Eq + Hash + 'static> Plain for T {}

/// How the parts of a schema name each other: by the model's ids in the generator, and by reference in the runtime.
pub trait Refs: Plain {
    type Text: Plain + AsRef<str>;
    /// A text that may be long, and that many constraints share.
    type Summary: Plain + AsRef<str>;
    /// An [`Expr`], which equal constraints share.
    type Expr: Plain + std::ops::Deref<Target = Expr<Self>>;
    /// A type or attribute of this dialect or another.
    type Data: Plain;
    type Enum: Plain;
    type Interface: Plain;
    /// One of the runtime's functions.
    type Function: Plain;
    /// One of MLIR's own classes of types, and of attributes.
    type TypeClass: Plain;
    type AttributeClass: Plain;
    /// A [`Hook`].
    type Hook: Plain;
    /// A hook that stands for C++ in an expression, and one that is Rust in a `.td` file.
    type Helper: Plain;
    type Rust: Plain;
    /// What turns these into numbers, or numbers into these.
    type Tables;
}

schema! {
    /// One dialect, with the parts of others that it names and that nothing else provides.
    pub struct Schema<R> {
        pub outline: Outline<R>,
        pub hooks: Vec<Hook<R>>,
        pub enums: Vec<Enum<R>>,
        /// One for each of the outline's names that is not [extern](Home::Extern).
        pub data: Vec<Data<R>>,
        pub ops: Vec<Op<R>>,
        /// In the order that breaks ties of benefit.
        pub rules: Vec<rule::Rule<R>>,
        pub rule_sets: Vec<rule::RuleSet>,
    }

    /// All that registering a dialect needs. The rest is decoded when the dialect is first used.
    pub struct Outline<R> {
        pub name: R::Text,
        pub ops: Vec<R::Text>,
        /// Every type and attribute that the schema names.
        pub data: Vec<DataName<R>>,
        /// The dialect may have more ops, so a name that it lacks counts as unregistered.
        pub is_partial: bool,
        /// C++ may declare more types and attributes, so one that it lacks is carried as text.
        pub is_open: bool,
        /// It comes with the runtime, and gives way to a dialect of the user's that defines the same ops.
        pub is_bundled: bool,
        pub has_rules: bool,
    }

    /// A named hole for hand-written code.
    pub struct Hook<R> {
        /// As `opgen hooks` lists it: `Verify for AddOp`.
        pub name: R::Text,
        /// What happens while it is missing.
        pub meanwhile: R::Text,
        /// Where the runtime can find the code, if the dialect has none.
        pub lender: Option<Lender<R>>,
    }

    /// A hook that is written elsewhere. Those of `builtin` are the runtime's own.
    pub struct Lender<R> {
        pub dialect: R::Text,
        /// The hook's name there.
        pub hook: R::Text,
    }

    /// A predicate, and the words that tell the user what it asks for.
    pub struct Constraint<R> {
        pub summary: R::Summary,
        pub predicate: R::Expr,
    }
}

/// The dialects of a `.td` file, ready to be added to a context with no compile.
///
/// `opgen_codegen::Config::load` makes them, and `opgen_runtime::Context::load` takes them.
#[derive(Clone, Default)]
pub struct Definitions {
    #[doc(hidden)]
    pub schemas: Vec<Vec<u8>>,
    /// What the lints found, each as `path:line:column: warning[lint-name]: text`.
    pub warnings: Vec<String>,
}

impl Debug for Definitions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Definitions").field("warnings", &self.warnings).finish_non_exhaustive()
    }
}
