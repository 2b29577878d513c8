//! The description of an op.

use super::Constraint;
use super::codec::Codec;
use super::expr::Expr;
use super::format::OpFormat;
use crate::text::{Parser, Printer};
use crate::{Context, Operation, OperationState, Result, Type};

// The core calls these, which are implemented beside the code they need:
//   def.parse(p, &mut state) -> Result      after the op's name; only if def.has_syntax()
//   def.print(op, p)                        after the op's name (prints its own leading space)
//   def.fill_defaults(cx, &mut [Option<Attribute>])            when an op is created
//   def.slots[i].convert(cx, attr) -> Result<Attribute, String>  for an entry of `<{...}>`; Err is the tail of
//                                           MLIR's "invalid properties ... for op ...: " message
//   def.slots[i].check(cx, attr) -> Result<(), String>         for an inherent attribute in `{...}`
//   def.verify_invariants(op, cx)           counts, traits and constraints; then interfaces; then `def.verify`
//   def.verify_region_invariants(op, cx)    after nested ops; then interfaces; then `def.verify_regions`
// Isolation, symbol tables, terminators and dominance are the core's, by `def.has_trait(..)`.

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

    pub(crate) fn has_syntax(&self) -> bool {
        !matches!(self.syntax, OpSyntaxDef::Generic)
    }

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
}

impl Groups {
    pub const fn new(groups: &'static [GroupDef]) -> Self {
        Self { groups, sizes: None }
    }

    pub const fn sized_by(slot: usize, groups: &'static [GroupDef]) -> Self {
        Self { groups, sizes: Some(slot) }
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

/// A property of an op that any dialect can rely on. See [`Operation::has_trait`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trait {
    /// Its regions start a new scope of affine symbols.
    AffineScope,
    /// It may always be run speculatively.
    AlwaysSpeculatable,
    /// Stack allocations in its regions end with it.
    AutomaticAllocationScope,
    /// Its operands may be reordered.
    Commutative,
    /// It stands for a constant.
    ConstantLike,
    /// It acts on each element of a vector or tensor alone.
    Elementwise,
    /// Its regions are graphs: a value may be used before it is defined.
    GraphRegions,
    /// Applying it twice is the same as applying it once.
    Idempotent,
    /// Applying it twice gives the operand back.
    Involution,
    /// Its regions use no value defined outside it.
    IsolatedFromAbove,
    /// Its regions take no arguments.
    NoRegionArguments,
    /// Its blocks need no terminator.
    NoTerminator,
    /// Its operands are floats, or containers of them.
    OperandsAreFloatLike,
    /// Its operands are signless integers or indices, or containers of them.
    OperandsAreSignlessIntegerLike,
    /// It has the memory effects of the ops in its regions.
    RecursiveMemoryEffects,
    /// It may be run speculatively if the ops in its regions may.
    RecursivelySpeculatable,
    /// Its results are `i1`, or containers of them.
    ResultsAreBoolLike,
    /// Its results are floats, or containers of them.
    ResultsAreFloatLike,
    /// Its results are signless integers or indices, or containers of them.
    ResultsAreSignlessIntegerLike,
    /// Its results have the shape that its operands broadcast to.
    ResultsBroadcastableShape,
    /// It hands its operands back to the parent op.
    ReturnLike,
    /// Its operands and results have one element type.
    SameOperandsAndResultElementType,
    /// Its operands and results have one rank.
    SameOperandsAndResultRank,
    /// Its operands and results have compatible shapes.
    SameOperandsAndResultShape,
    /// Its operands and results have one type.
    SameOperandsAndResultType,
    /// Its operands have one element type.
    SameOperandsElementType,
    /// Its operands have compatible shapes.
    SameOperandsShape,
    /// Its operands have one type.
    SameTypeOperands,
    /// Each of its regions has at most one block.
    SingleBlock,
    /// The ops in its region define symbols.
    SymbolTable,
    /// It ends a block.
    Terminator,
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
    Hook(fn(&Context, &OperationState) -> Result<Vec<Type>>),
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
}
