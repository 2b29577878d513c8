//! The ODS model: what a set of TableGen records means as dialects, ops, attributes and types.
//!
//! The model is plain owned data with source spans. Things that several definitions share live once in
//! a table of [`Model`], which their id indexes: `model[operand.constraint].summary`.

mod clause;
mod constraint;
pub mod cpp;
mod data;
mod enums;
mod finding;
pub mod format;
mod interface;
mod op;
mod pass;
mod predicate;
mod read;
mod refs;
mod rule;
#[cfg(test)]
mod tests;
mod text;
mod traits;
pub mod words;

pub use clause::*;
pub use constraint::*;
pub use data::*;
pub use enums::*;
pub use finding::*;
pub use interface::*;
pub use op::*;
pub use opgen_tablegen::{RecordId, Span, spelling};
pub use pass::*;
pub use predicate::*;
pub use read::read;
pub use refs::{HookId, Numbers, Source};
pub use rule::*;
pub use text::Text;
pub use traits::*;

/// Declares [`Model`] with one table for each id type.
macro_rules! model {
    ($($(#[$doc:meta])* $table:ident: $id:ident => $item:ty,)*) => {
        /// Everything that the records define, included files too.
        #[derive(Clone, Debug, Default)]
        pub struct Model {
            $($(#[$doc])* pub $table: Vec<$item>,)*
            /// The `DirectivesOf` records.
            pub directive_owners: Vec<DirectiveOwner>,
            /// Where each class is defined.
            pub class_spans: Vec<Span>,
            /// Each `RustPred` and its expression, whether or not a definition uses it.
            pub rust_predicates: Vec<(Def, Text)>,
            /// Likewise each `RustCall` and `RustConstraint`, and its function.
            pub rust_functions: Vec<(Def, Text)>,
            pub rule_sets: Vec<RuleSet>,
            pub passes: Vec<Pass>,
        }

        $(
            #[doc = concat!("A position in [`Model::", stringify!($table), "`].")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
            pub struct $id(pub usize);

            impl std::ops::Index<$id> for Model {
                type Output = $item;

                fn index(&self, id: $id) -> &$item {
                    &self.$table[id.0]
                }
            }
        )*
    };
}

model! {
    /// In order of definition, as are the ops, attributes and types.
    dialects: DialectId => Dialect,
    ops: OpId => Op,
    /// The `AttrDef`s and `TypeDef`s.
    data_defs: DataDefId => DataDef,
    enums: EnumId => Enum,
    interfaces: InterfaceId => Interface,
    /// The OpenMP clauses, with anonymous instances such as `OpenMP_IfClauseSkip<description = true>`.
    clauses: ClauseId => Clause,
    /// The constraint tables hold only what some definition uses.
    type_constraints: TypeConstraintId => TypeConstraint,
    attr_constraints: AttrConstraintId => AttrConstraint,
    prop_constraints: PropConstraintId => PropConstraint,
    /// Constraints on regions and on successors.
    block_constraints: BlockConstraintId => BlockConstraint,
    /// In the order of their names, which breaks ties of benefit.
    rules: RuleId => Rule,
}

impl Model {
    /// The dialect that IR text calls `name`.
    pub fn dialect_named(&self, name: &str) -> Option<DialectId> {
        self.dialects.iter().position(|dialect| dialect.name == name).map(DialectId)
    }

    pub fn ops_of(&self, dialect: DialectId) -> impl Iterator<Item = (OpId, &Op)> {
        self.ops
            .iter()
            .enumerate()
            .filter(move |(_, op)| op.dialect == dialect)
            .map(|(i, op)| (OpId(i), op))
    }

    pub fn data_defs_of(&self, dialect: DialectId) -> impl Iterator<Item = (DataDefId, &DataDef)> {
        let defs = self.data_defs.iter().enumerate();
        defs.filter(move |(_, def)| def.dialect == dialect).map(|(i, def)| (DataDefId(i), def))
    }
}

/// The record that a part of the model was read from.
#[derive(Clone, Debug)]
pub struct Def {
    pub id: RecordId,
    /// The record's name, which is made up if it is anonymous.
    pub name: String,
    pub is_anonymous: bool,
    /// The name in the `def`, or the expression that instantiates an anonymous record.
    pub span: Span,
    /// The `defm`s that the record came through, innermost first.
    pub instantiations: Vec<Span>,
    /// The lints that its `opgenAllow` field silences.
    pub allowed_lints: Vec<Text>,
}

/// The prose of a definition, as written. Either part may be empty.
#[derive(Clone, Debug, Default)]
pub struct Docs {
    pub summary: String,
    /// Markdown, with the indentation that it has in the source.
    pub description: String,
}

/// The name that a definition has in C++, by which embedded C++ refers to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CppName {
    /// Such as `mlir::omp`, with no `::` at either end. It may be empty.
    pub namespace: String,
    /// Such as `ParallelOp`.
    pub class: String,
}

impl CppName {
    /// Whether `path`, which may leave out leading namespaces, can name this class.
    pub fn matches(&self, path: &str) -> bool {
        let mut own = self.namespace.rsplit("::");
        let mut given = path.trim().trim_start_matches("::").rsplit("::");
        given.next() == Some(&self.class) && given.all(|segment| own.next() == Some(segment))
    }
}

impl std::fmt::Display for CppName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if !self.namespace.is_empty() {
            write!(f, "::{}", self.namespace)?;
        }
        write!(f, "::{}", self.class)
    }
}

#[derive(Clone, Debug)]
pub struct Dialect {
    pub def: Def,
    /// The prefix of its ops, attributes and types in IR text.
    pub name: Text,
    /// The class is the record's name without underscores.
    pub cpp_name: CppName,
    pub docs: Docs,
    /// C++ class names, as written.
    pub dependent_dialects: Vec<Text>,
    /// The names of the attributes that it may put on any op.
    pub discardable_attributes: Vec<Text>,
    /// The body given by `RustInitializer`.
    pub rust_initializer: Option<Text>,
    /// `usePropertiesForAttributes`.
    pub uses_properties: bool,
    /// It has no record, and stands for a file of rules or passes alone.
    pub is_file: bool,
    /// `hasOperationAttrVerify`.
    pub verifies_op_attributes: bool,
    /// `hasRegionArgAttrVerify`.
    pub verifies_argument_attributes: bool,
    /// `hasRegionResultAttrVerify`.
    pub verifies_result_attributes: bool,
}

/// Says that some `custom<>` directives are written in one dialect's crate.
#[derive(Clone, Debug)]
pub struct DirectiveOwner {
    pub dialect: DialectId,
    pub directives: Vec<Text>,
}
