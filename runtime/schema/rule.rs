//! Rewrite rules.
//!
//! A rule works on numbered *variables*. Matching its source fills some, and each step fills one more. A variable
//! holds an op, a value, a type, an attribute, a list of those, or null for what is absent. A property is held as the
//! attribute that stores it.

use crate::{Arity, Constraint, Refs};

schema! {
    /// Where `source` matches, operands of one name are `equal` and all `conditions` hold, the `steps` run and the
    /// root is replaced. Each summary in a rule says why the rule declines when that part fails.
    pub struct Rule<R> {
        /// That of its record, or for an anonymous one its place.
        pub name: R::Text,
        pub benefit: i128,
        pub is_canonicalization: bool,
        /// The name of each, which may be empty.
        pub variables: Vec<R::Text>,
        pub source: OpPattern<R>,
        /// How many operands the root declares before any that is optional or variadic.
        pub leading_operands: usize,
        pub equal: Vec<Equal<R>>,
        pub conditions: Vec<Condition<R>>,
        /// The ops whose locations are fused for each step that has none of its own.
        pub located: Vec<usize>,
        pub steps: Vec<Step<R>>,
        /// The values that take the place of the root's results.
        pub replacements: Vec<Term>,
        /// Every hook that it needs. While one is missing, the rule is left out.
        pub hooks: Vec<R::Hook>,
    }

    /// Some of a schema's rules, by position.
    pub struct RuleSet {
        pub rules: Vec<usize>,
    }

    pub struct OpPattern<R> {
        pub name: R::Text,
        pub variable: usize,
        pub summary: R::Text,
        /// It leaves out an operand or a slot that may be anything, and that nothing uses.
        pub operands: Vec<OperandPattern<R>>,
        pub slots: Vec<SlotPattern<R>>,
    }

    /// Each has the position of its operand among those that the op declares.
    pub enum OperandPattern<R> {
        Whole { group: usize, arity: Arity, value: ValuePattern<R> },
        /// This operand and the next, as they are or else swapped. What fails later does not swap them.
        Either { group: usize, arity: Arity, first: ValuePattern<R>, second: ValuePattern<R> },
        /// A variadic operand with just these values.
        Variadic { group: usize, whole: Leaf<R>, values: Vec<ValuePattern<R>> },
    }

    pub enum ValuePattern<R> {
        Leaf(Leaf<R>),
        /// Any result of such an op.
        Op(Box<OpPattern<R>>),
        Matcher(Box<Matcher<R>>),
    }

    pub struct Leaf<R> {
        /// Unless nothing uses it.
        pub variable: Option<usize>,
        /// On an attribute, or on the type of each value.
        pub constraint: Option<Constraint<R>>,
    }

    /// An attribute or a property. If it is absent, its default stands in.
    pub struct SlotPattern<R> {
        pub name: R::Text,
        pub may_be_absent: bool,
        pub leaf: Leaf<R>,
    }

    /// Looks at the op that defines a value.
    pub struct Matcher<R> {
        pub value: Leaf<R>,
        /// The op.
        pub variable: usize,
        pub summary: R::Text,
        /// It takes the op, and gives its one output, a list of several, or with none whether it matches. Without
        /// it, the op must be `ConstantLike`, and the output is its value.
        pub code: Option<Code<R>>,
        pub outputs: Vec<Leaf<R>>,
    }

    pub struct Equal<R> {
        pub first: usize,
        pub second: usize,
        pub summary: R::Text,
    }

    pub struct Condition<R> {
        pub summary: R::Text,
        pub code: Code<R>,
        pub arguments: Vec<Term>,
    }

    pub struct Code<R> {
        /// It stands under one binder for each argument, the last innermost.
        pub expr: R::Expr,
        pub effect: Effect<R>,
    }

    /// What becomes of the result of an expression. For all but `Give`, that is a list of arguments.
    pub enum Effect<R> {
        Give,
        Call(R::Hook),
        /// Takes an op, a name and an attribute.
        SetAttribute,
        /// Takes the op that gets them, and the op that has them.
        CopyAttributes { with_inherent: bool },
    }

    pub enum Term {
        Variable(usize),
        /// One declared result of an op.
        Result(usize, usize, Arity),
        Results(usize),
        /// An element of a list.
        Element(usize, usize),
        List(Vec<Term>),
    }

    pub struct Step<R> {
        pub variable: usize,
        pub location: Option<Location<R>>,
        pub action: Action<R>,
    }

    pub enum Action<R> {
        /// There is a term for each declared operand.
        Build { name: R::Text, operands: Vec<Term>, slots: Vec<Setting<R>>, types: Types },
        Compute { code: Code<R>, arguments: Vec<Term> },
    }

    pub struct Setting<R> {
        pub name: R::Text,
        pub value: Term,
    }

    /// The result types of a new op.
    pub enum Types {
        Inferred,
        OfFirstOperand,
        /// For each declared result, types or what has them.
        Given(Vec<Term>),
    }

    /// A name alone is a location itself. With others it is the metadata of their fusion.
    pub struct Location<R> {
        pub name: Option<R::Text>,
        pub of: Vec<Term>,
    }
}

impl<R: Refs> OperandPattern<R> {
    pub fn values(&self) -> impl Iterator<Item = &ValuePattern<R>> {
        let (first, rest) = match self {
            Self::Whole { value, .. } => (Some(value), &[][..]),
            Self::Either { first, second, .. } => (Some(first), std::slice::from_ref(second)),
            Self::Variadic { values, .. } => (None, &values[..]),
        };
        first.into_iter().chain(rest)
    }
}
