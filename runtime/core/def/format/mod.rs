//! Assembly formats as small programs. One program both reads and writes its op, type or attribute.
//!
//! The generator has already decided where spaces go, so a step prints exactly what it holds.

mod data;
mod directive;
mod parse;
mod print;
mod resolve;

pub use directive::{Custom, FieldList, Fields};

use super::expr::Expr;
use super::{Codec, DataDef, TypeRule, Values};

/// An op's `assemblyFormat`.
pub struct OpFormat {
    pub steps: &'static [Step],
    /// Where the types that the text leaves out come from.
    pub types: &'static [TypeRule],
    /// The result types come from the op's [`Inference`](super::Inference).
    pub infers_results: bool,
    /// The slots that the steps carry, which the dictionaries leave out.
    pub elided: &'static [usize],
    pub has_prop_dict: bool,
}

impl OpFormat {
    /// The base that generated tables extend.
    pub const EMPTY: Self =
        Self { steps: &[], types: &[], infers_results: false, elided: &[], has_prop_dict: false };
}

/// One element of an op's format.
pub enum Step {
    /// A keyword or punctuation, with the space before it if there is one.
    Literal(&'static str),
    Space,
    Newline,
    Operands(Values),
    Types(Values),
    /// The type of one value, less its `!dialect.mnemonic`.
    StrippedType(Values, &'static DataDef),
    /// The type of one value, which must be of this class. MLIR's message names some classes.
    TypeOfClass(Values, &'static Expr, Option<&'static str>),
    FunctionalType(Values, Values),
    Slot(usize, Codec),
    /// A slot whose text may be missing.
    OptionalSlot(usize, Codec),
    /// A unit attribute or property that has no text: reaching it sets it.
    Flag(usize),
    Region(usize),
    Regions,
    Successor(usize),
    Successors,
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    Custom(&'static Custom),
    Group(&'static Group<Step>),
    /// Clauses in any order, each at most once. Each starts with its keyword.
    OiList(&'static [Group<Step>]),
}

/// Steps that are written only when one of the anchors holds a value.
pub struct Group<S: 'static> {
    pub anchors: &'static [Part],
    /// The first of these that is not whitespace tells the parser whether the group is there.
    pub steps: &'static [S],
    pub otherwise: &'static [S],
    /// `steps` are written when no anchor holds a value, and `otherwise` when one does.
    pub inverted: bool,
}

impl<S> Group<S> {
    pub const fn new(anchors: &'static [Part], steps: &'static [S]) -> Self {
        Self { anchors, steps, otherwise: &[], inverted: false }
    }

    fn branch(&self, anchored: bool) -> &'static [S] {
        if anchored != self.inverted { self.steps } else { self.otherwise }
    }
}

/// A piece of an op, type or attribute: an anchor, or an argument of a custom directive.
#[derive(Clone, Copy)]
pub enum Part {
    Operands(Values),
    Types(Values),
    /// A slot of an op, or a parameter of a type or attribute.
    Slot(usize),
    Region(usize),
    Regions,
    Successor(usize),
    Successors,
    AttrDict,
    PropDict,
    /// A string that the format passes to a directive.
    Text(&'static str),
}

/// One element of a type's or an attribute's format.
pub enum DataStep {
    /// A keyword or punctuation, with the space before it if there is one.
    Literal(&'static str),
    Space,
    /// A space, if one of these optional parameters will be written.
    SpaceIf(&'static [usize]),
    Newline,
    Entry(Entry),
    /// `a, b`
    Params(&'static [Entry]),
    /// `a = 1, b = 2`, in any order.
    Struct(&'static [Entry]),
    Group(&'static Group<DataStep>),
}

/// The text of one parameter.
pub enum Entry {
    Param(usize),
    /// With the `#dialect.mnemonic` that [`Entry::Param`] leaves out.
    Qualified(usize),
    Custom(&'static Custom),
}
