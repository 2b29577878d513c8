//! The native traits that MLIR's core defines.

schema! {
    /// A property of an op that any dialect can rely on. `Operation::has_trait` asks for one.
    #[derive(Copy)]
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
        /// Its regions may run many times at once.
        ParallelRegions,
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
}

/// Each trait by the name of its C++ class.
const CLASSES: &[(&str, Trait)] = &[
    ("AffineScope", Trait::AffineScope),
    ("AlwaysSpeculatableImplTrait", Trait::AlwaysSpeculatable),
    ("AutomaticAllocationScope", Trait::AutomaticAllocationScope),
    ("ConstantLike", Trait::ConstantLike),
    ("Elementwise", Trait::Elementwise),
    ("HasOnlyGraphRegion", Trait::GraphRegions),
    ("HasParallelRegion", Trait::ParallelRegions),
    ("HasRecursiveMemoryEffects", Trait::RecursiveMemoryEffects),
    ("IsCommutative", Trait::Commutative),
    ("IsIdempotent", Trait::Idempotent),
    ("IsInvolution", Trait::Involution),
    ("IsIsolatedFromAbove", Trait::IsolatedFromAbove),
    ("IsTerminator", Trait::Terminator),
    ("NoRegionArguments", Trait::NoRegionArguments),
    ("NoTerminator", Trait::NoTerminator),
    ("OperandsAreFloatLike", Trait::OperandsAreFloatLike),
    ("OperandsAreSignlessIntegerLike", Trait::OperandsAreSignlessIntegerLike),
    ("RecursivelySpeculatableImplTrait", Trait::RecursivelySpeculatable),
    ("ResultsAreBoolLike", Trait::ResultsAreBoolLike),
    ("ResultsAreFloatLike", Trait::ResultsAreFloatLike),
    ("ResultsAreSignlessIntegerLike", Trait::ResultsAreSignlessIntegerLike),
    ("ResultsBroadcastableShape", Trait::ResultsBroadcastableShape),
    ("ReturnLike", Trait::ReturnLike),
    ("SameOperandsAndResultElementType", Trait::SameOperandsAndResultElementType),
    ("SameOperandsAndResultRank", Trait::SameOperandsAndResultRank),
    ("SameOperandsAndResultShape", Trait::SameOperandsAndResultShape),
    ("SameOperandsAndResultType", Trait::SameOperandsAndResultType),
    ("SameOperandsElementType", Trait::SameOperandsElementType),
    ("SameOperandsShape", Trait::SameOperandsShape),
    ("SameTypeOperands", Trait::SameTypeOperands),
    ("SingleBlock", Trait::SingleBlock),
    ("SymbolTable", Trait::SymbolTable),
];

/// The trait whose class in MLIR has this name.
pub fn native_trait(class: &str) -> Option<Trait> {
    CLASSES.iter().find(|(name, _)| *name == class).map(|&(_, native)| native)
}
