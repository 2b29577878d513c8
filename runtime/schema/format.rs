//! Assembly formats as small programs. One program both reads and writes its op, type or attribute.
//!
//! The generator has already decided where spaces go, so a step prints exactly what it holds.

use crate::{Codec, Refs, TypeRule, Values};

schema! {
    /// An op's `assemblyFormat`.
    pub struct OpFormat<R> {
        pub steps: Vec<Step<R>>,
        /// Where the types that the text leaves out come from.
        pub types: Vec<TypeRule<R>>,
        /// The result types come from the op's [`Inference`](crate::Inference).
        pub infers_results: bool,
        /// The slots that the steps carry, which the dictionaries leave out.
        pub elided: Vec<usize>,
        pub has_prop_dict: bool,
    }

    /// One element of an op's format.
    pub enum Step<R> {
        /// A keyword or punctuation, with the space before it if there is one.
        Literal(R::Text),
        Space,
        Newline,
        Operands(Values),
        Types(Values),
        /// The type of one value, less its `!dialect.mnemonic`.
        StrippedType(Values, R::Data),
        /// The type of one value, which must be of this class. MLIR's message names some classes.
        TypeOfClass(Values, R::Expr, Option<R::Text>),
        FunctionalType(Values, Values),
        Slot(usize, Codec<R>),
        /// A slot whose text may be missing.
        OptionalSlot(usize, Codec<R>),
        /// A unit attribute or property that has no text: reaching it sets it.
        Flag(usize),
        Region(usize),
        Regions,
        Successor(usize),
        Successors,
        AttrDict,
        AttrDictWithKeyword,
        PropDict,
        Custom(Box<Custom<R>>),
        Group(Box<Group<R>>),
        /// Clauses in any order, each at most once. Each starts with its keyword.
        OiList(Vec<Group<R>>),
    }

    /// Steps that are written only when one of the anchors holds a value.
    pub struct Group<R> {
        pub anchors: Vec<Part<R>>,
        /// The first of these that is not whitespace tells the parser whether the group is there.
        pub steps: Vec<Step<R>>,
        pub otherwise: Vec<Step<R>>,
        /// `steps` are written when no anchor holds a value, and `otherwise` when one does.
        pub inverted: bool,
    }

    /// One use of a `custom<...>` directive.
    pub struct Custom<R> {
        pub hook: R::Hook,
        /// What the directive reads and writes, in the order of its struct's fields.
        pub outputs: Vec<Part<R>>,
        /// Its `ref(...)` and string arguments.
        pub inputs: Vec<Part<R>>,
    }

    /// A piece of an op, type or attribute: an anchor, or an argument of a custom directive.
    pub enum Part<R> {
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
        Text(R::Text),
    }

    /// One element of a type's or an attribute's format.
    pub enum DataStep<R> {
        /// A keyword or punctuation, with the space before it if there is one.
        Literal(R::Text),
        Space,
        /// A space, if one of these optional parameters will be written.
        SpaceIf(Vec<usize>),
        Newline,
        Entry(Entry<R>),
        /// `a, b`
        Params(Vec<Entry<R>>),
        /// `a = 1, b = 2`, in any order.
        Struct(Vec<Entry<R>>),
        Group(DataGroup<R>),
    }

    /// A [`Group`] whose anchors are parameters.
    pub struct DataGroup<R> {
        pub anchors: Vec<usize>,
        pub steps: Vec<DataStep<R>>,
        pub otherwise: Vec<DataStep<R>>,
        pub inverted: bool,
    }

    /// The text of one parameter.
    pub enum Entry<R> {
        Param(usize, Codec<R>),
        Custom(Custom<R>),
    }
}

impl<R: Refs> OpFormat<R> {
    /// Every step, those inside groups too, in the order written.
    pub fn walk(&self) -> impl Iterator<Item = &Step<R>> {
        let mut pending: Vec<_> = self.steps.iter().rev().collect();
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            let groups = match next {
                Step::Group(group) => std::slice::from_ref(&**group),
                Step::OiList(clauses) => clauses,
                _ => &[],
            };
            pending.extend(groups.iter().flat_map(|it| it.steps.iter().chain(&it.otherwise)).rev());
            Some(next)
        })
    }
}

impl<R: Refs> Step<R> {
    /// The pieces of the op that it writes, but for dictionaries and what is in groups.
    pub fn parts(&self) -> impl Iterator<Item = Part<R>> {
        let own = match *self {
            Self::Operands(values) => [Some(Part::Operands(values)), None],
            Self::Types(values) | Self::StrippedType(values, _) | Self::TypeOfClass(values, ..) => {
                [Some(Part::Types(values)), None]
            }
            Self::FunctionalType(inputs, results) => [inputs, results].map(Part::Types).map(Some),
            Self::Slot(index, _) | Self::OptionalSlot(index, _) | Self::Flag(index) => {
                [Some(Part::Slot(index)), None]
            }
            Self::Region(first) => [Some(Part::Region(first)), None],
            Self::Regions => [Some(Part::Regions), None],
            Self::Successor(first) => [Some(Part::Successor(first)), None],
            Self::Successors => [Some(Part::Successors), None],
            _ => [None, None],
        };
        let outputs = if let Self::Custom(custom) = self { &custom.outputs[..] } else { &[] };
        own.into_iter().flatten().chain(outputs.iter().cloned())
    }
}

impl<R: Refs> Entry<R> {
    /// The parameter that names the entry in a struct.
    pub fn index(&self) -> usize {
        match self {
            Self::Param(index, _) => *index,
            Self::Custom(custom) if let [Part::Slot(index), ..] = custom.outputs[..] => index,
            Self::Custom(_) => 0,
        }
    }
}
