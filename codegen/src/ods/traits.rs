//! Traits of ops, attributes and types.

use super::*;

#[derive(Clone, Debug)]
pub struct Trait {
    pub record: RecordId,
    /// The record's name, unless it is anonymous.
    pub def_name: Option<String>,
    /// The instantiation, if the definition spells it out, or else the definition's name.
    pub span: Span,
    pub kind: TraitKind,
}

#[derive(Clone, Debug)]
pub enum TraitKind {
    /// A trait implemented in C++, or one that only steers the generator, such as `SameVariadicOperandSize`.
    Native(NativeTrait),
    /// `HasParent` and `ParentOneOf`.
    HasParent(Vec<OpRef>),
    /// `SingleBlockImplicitTerminator`. `SingleBlock` precedes it in the list.
    ImplicitTerminator(OpRef),
    Predicate(PredTrait),
    Interface {
        interface: InterfaceId,
        /// The list in `Declare...InterfaceMethods`, if the trait is given that way.
        declared_methods: Option<Vec<Text>>,
    },
    /// `MemoryEffects<[...]>`. An empty list says that the op has no effect.
    Effects(Vec<Effect>),
}

#[derive(Clone, Debug)]
pub struct NativeTrait {
    /// Such as `mlir::OpTrait` and `IsTerminator`, without template arguments.
    pub name: CppName,
    /// The template arguments of a `ParamNativeOpTrait`.
    pub parameters: Vec<Text>,
}

impl NativeTrait {
    /// Whether this is MLIR's own trait `class`.
    pub fn is_builtin(&self, class: &str) -> bool {
        self.name.class == class
            && matches!(
                &*self.name.namespace,
                "mlir::OpTrait" | "mlir::TypeTrait" | "mlir::AttributeTrait" | "mlir"
            )
    }
}

/// An op named by its C++ class.
#[derive(Clone, Debug)]
pub struct OpRef {
    /// As written: `ForOp`, `::mlir::func::FuncOp`.
    pub cpp_class: Text,
    /// `None` if no record defines it, which C++ allows.
    pub op: Option<OpId>,
}

/// A condition on a whole op, attribute or type.
#[derive(Clone, Debug)]
pub struct PredTrait {
    /// Completes "failed to verify that ...".
    pub summary: String,
    /// The whole condition. `$name` stands for a member of the op.
    pub predicate: Pred,
    pub shape: PredShape,
}

/// What a predicate trait says, where its class tells. Names are as written and may name nothing.
#[derive(Clone, Debug)]
pub enum PredShape {
    AllTypesMatch(Vec<Text>),
    /// The other traits over a list of names, such as `AllShapesMatch`.
    OverNames(Vec<Text>),
    TypesMatchWith {
        lhs: Text,
        rhs: Text,
        /// C++ that makes the type of `rhs` from `$_self`, the type of `lhs`.
        transformer: Text,
    },
    /// `ShapedTypeMatchesElementCountAndTypes`.
    ElementsMatchShape {
        shaped: Text,
        elements: Text,
    },
    Other,
}

/// A side effect of an op, or of an op on one of its arguments or results.
#[derive(Clone, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    /// The resource's C++ class, such as `::mlir::SideEffects::DefaultResource`.
    pub resource: String,
    pub stage: i64,
    pub on_full_region: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Allocate,
    Free,
    Read,
    Write,
    /// An effect of another interface than `MemoryEffectOpInterface`, by its C++ class.
    Other(String),
}
