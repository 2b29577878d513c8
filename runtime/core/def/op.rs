//! The description of an op.

use super::codec::Codec;
use super::expr::Expr;
use super::format::OpFormat;
use super::{Constraint, Trait};
use crate::text::{Parser, Printer};
use crate::{Context, Operation, OperationState, Result, Type};

/// A check that runs on one op.
pub type Verifier = fn(Operation, &Context) -> Result;

/// All that ODS says about an op.
pub struct OpDef {
    pub name: &'static str,
    pub operands: Groups,
    pub results: Groups,
    /// Inherent attributes and properties, in storage order. Segment sizes come last.
    pub slots: &'static [SlotDef],
    pub regions: &'static [PartDef],
    pub successors: &'static [PartDef],
    /// In the order that they are verified.
    pub traits: &'static [TraitDef],
    pub syntax: OpSyntaxDef,
    /// The dialect whose prefix may be left out directly inside this op's regions.
    pub default_dialect: Option<&'static str>,
    pub inference: Inference,
    /// All of its memory effects, if ODS declares them.
    pub effects: Option<&'static [EffectDef]>,
    pub verify: Option<Verifier>,
    pub verify_regions: Option<Verifier>,
}

impl OpDef {
    /// The base that generated tables extend.
    pub const EMPTY: Self = Self {
        name: "",
        operands: Groups::new(&[]),
        results: Groups::new(&[]),
        slots: &[],
        regions: &[],
        successors: &[],
        traits: &[],
        syntax: OpSyntaxDef::Generic,
        default_dialect: None,
        inference: Inference::None,
        effects: None,
        verify: None,
        verify_regions: None,
    };

    pub(crate) fn has_trait(&self, wanted: Trait) -> bool {
        self.traits.iter().any(|def| match def {
            TraitDef::Native(native) => *native == wanted,
            TraitDef::ImplicitTerminator(_) => wanted == Trait::SingleBlock,
            _ => false,
        })
    }

    /// Whether the op lists this trait or interface, by its C++ name less `::mlir::`.
    pub(crate) fn names(&self, wanted: &str) -> bool {
        self.traits.iter().any(|def| matches!(def, TraitDef::Named(name) if *name == wanted))
    }

    pub(crate) fn has_syntax(&self) -> bool {
        !matches!(self.syntax, OpSyntaxDef::Generic)
    }

    #[inline]
    pub(crate) fn slot_index(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.name == name)
    }

    /// The op that ends each region, and that the custom form leaves out.
    pub(crate) fn implicit_terminator(&self) -> Option<&'static str> {
        self.traits.iter().find_map(|def| match def {
            TraitDef::ImplicitTerminator(name) => Some(*name),
            _ => None,
        })
    }
}

/// The declared operands, or the declared results, of an op.
pub struct Groups {
    pub groups: &'static [GroupDef],
    /// The slot that holds the size of each group. Without it, the groups of variable length
    /// share evenly what the others leave.
    pub sizes: Option<usize>,
    /// How many groups hold exactly one value.
    pub(super) singles: usize,
}

impl Groups {
    pub const fn new(groups: &'static [GroupDef]) -> Self {
        let (mut singles, mut rest) = (0, groups);
        while let [group, others @ ..] = rest {
            singles += matches!(group.1, Arity::One) as usize;
            rest = others;
        }
        Self { groups, sizes: None, singles }
    }

    pub const fn sized_by(slot: usize, groups: &'static [GroupDef]) -> Self {
        Self { sizes: Some(slot), ..Self::new(groups) }
    }
}

/// One declared operand or result: its name, how many values it holds, and their constraint.
pub struct GroupDef(pub &'static str, pub Arity, pub &'static Constraint);

/// One declared region or successor. Only the last may be variadic.
pub struct PartDef(pub &'static str, pub Arity, pub &'static Constraint);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
    /// A list of lists, whose lengths are in this slot.
    Nested(usize),
}

/// An inherent attribute or a property.
pub struct SlotDef {
    pub name: &'static str,
    pub kind: &'static SlotKind,
}

/// What a slot may hold. Slots with equal constraints share one.
pub struct SlotKind {
    pub constraint: Constraint,
    pub presence: Presence,
    pub storage: Storage,
}

#[derive(Clone, Copy)]
pub enum Presence {
    Required,
    Optional,
    /// Filled with this value when the op is created.
    Filled(&'static Expr),
    /// Read as this value when absent.
    Implied(&'static Expr),
}

#[derive(Clone, Copy)]
pub enum Storage {
    /// An attribute of the class that this predicate tests for.
    Attribute(&'static Expr),
    /// A property, held as the attribute that stands for it in the generic form.
    Property(&'static Codec),
    /// `operandSegmentSizes` or `resultSegmentSizes`, for this many groups.
    SegmentSizes(usize),
}

/// A trait or an interface in an op's list.
pub enum TraitDef {
    Native(Trait),
    HasParent(&'static [&'static str]),
    ImplicitTerminator(&'static str),
    /// A `PredOpTrait`.
    Predicate(Constraint),
    /// A trait or an interface by its C++ name, less `::mlir::`.
    Named(&'static str),
    /// A trait of the dialect's own, or a clause, that a hook verifies.
    Hook(Verifier),
}

/// How an op's custom form is read and written.
pub enum OpSyntaxDef {
    /// It has none.
    Generic,
    Format(&'static OpFormat),
    Hook {
        parse: fn(&mut Parser<'_>, &mut OperationState) -> Result,
        print: fn(Operation, &mut Printer<'_>),
    },
}

/// How an op's result types follow from its operands and attributes.
pub enum Inference {
    None,
    /// By rule, in an order in which each rule's source is known.
    Rules(&'static [TypeRule]),
    /// By rule when the op is built, but an op may have other types too.
    Defaults(&'static [TypeRule]),
    Hook {
        infer: fn(Operation, &Context) -> Result<Vec<Type>>,
        accepts: fn(&Context, &[Type], &[Type]) -> bool,
    },
}

/// Gives the values of `target` the type of `source`, passed through `transform` if there is one.
pub struct TypeRule {
    pub target: Values,
    pub source: TypeSource,
    pub transform: Option<&'static Expr>,
}

/// Some of an op's operands or results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    Operand(usize),
    Result(usize),
    Operands,
    Results,
}

#[derive(Clone, Copy)]
pub enum TypeSource {
    /// The transform builds the type from nothing.
    Nothing,
    Values(Values),
    /// The type of the attribute in this slot.
    Slot(usize),
    /// The element type of this shaped value, once for each element.
    Elements(Values),
}

/// One memory effect that ODS declares.
pub struct EffectDef {
    pub kind: EffectKind,
    pub on: EffectTarget,
    /// The resource's C++ class, without its namespace.
    pub resource: &'static str,
}

/// What an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectKind {
    /// It makes new memory.
    Allocate,
    /// It releases memory.
    Free,
    /// It reads memory.
    Read,
    /// It changes memory.
    Write,
}

#[derive(Clone, Copy)]
pub enum EffectTarget {
    Anything,
    Values(Values),
    /// The symbol that the attribute in this slot names.
    Slot(usize),
}
