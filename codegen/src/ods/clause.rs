//! OpenMP clauses.

use super::*;

/// An `OpenMP_Clause`. Each `...ClauseSkip<...>` that an op lists is a clause of its own.
#[derive(Clone, Debug)]
pub struct Clause {
    pub def: Def,
    /// Such as `Private`: its class's name, less `OpenMP_`, `Skip` and `Clause`.
    pub name: String,
    /// The clause of this name that is not anonymous, and so has a ClauseOps struct. It may be this one.
    pub named: Option<ClauseId>,
    pub skips: ClauseSkips,
    pub arguments: Vec<ClauseArgument>,
    /// Flattened.
    pub traits: Vec<Trait>,
    /// `reqAssemblyFormat`. This and the next three are as written, and may be empty.
    pub required_format: Text,
    /// `optAssemblyFormat`.
    pub optional_format: Text,
    pub description: Text,
    pub extra_class_declaration: Text,
    /// Whether the clause has a hook that every op with the clause runs.
    pub has_verifier: bool,
}

/// The parts of a clause that an op does not inherit.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClauseSkips {
    pub traits: bool,
    pub arguments: bool,
    pub assembly_format: bool,
    pub description: bool,
    pub extra_class_declaration: bool,
}

#[derive(Clone, Debug)]
pub struct ClauseArgument {
    pub name: Text,
    /// Equal to [`Argument::record`] in an op that has the argument unchanged.
    pub record: RecordId,
    /// The name of that record, which is made up if it is anonymous.
    pub record_name: String,
    pub kind: ClauseArgumentKind,
    pub field: ClauseField,
}

#[derive(Clone, Copy, Debug)]
pub enum ClauseArgumentKind {
    /// A `VariadicOfVariadic` counts as variadic here; the op's own operand has the rest.
    Operand {
        arity: Arity,
    },
    Attribute(AttrConstraintId),
    Property(PropConstraintId),
}

/// The type of an argument's field in the clause's ClauseOps struct.
#[derive(Clone, Debug)]
pub struct ClauseField {
    /// How many vectors are around the element.
    pub depth: usize,
    pub element: FieldElement,
}

#[derive(Clone, Debug)]
pub enum FieldElement {
    Value,
    /// An attribute of this constraint's storage type.
    Attribute(AttrConstraintId),
    /// An element of an integer elements attribute: `::llvm::APInt`.
    Integer,
    /// An element of a float elements attribute: `::llvm::APFloat`.
    Float,
    /// An element of a dense array, by its C++ type: `int64_t`, `bool`.
    Scalar(String),
    /// An elements attribute whose element type cannot be inferred. It is stored whole, with a warning.
    UnknownElements(AttrConstraintId),
    Property(PropConstraintId),
}

/// What an `OpenMP_Op` has beyond an op.
#[derive(Clone, Debug)]
pub struct OpClauses {
    /// Such as `Parallel`, of `ParallelOperands`: the record's name, less `OpenMP_` and `Op`.
    pub name: String,
    pub clauses: Vec<ClauseUse>,
    /// `uncheckedClauses`: the names of clauses whose verifier hook the op does not run.
    pub unchecked: Vec<Text>,
}

#[derive(Clone, Copy, Debug)]
pub struct ClauseUse {
    pub clause: ClauseId,
    /// The instantiation, if the op spells it out, or else the op's name.
    pub span: Span,
}
