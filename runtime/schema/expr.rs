//! Predicates, builder calls and defaults, as trees.
//!
//! Logic has three values. What a missing hook would say is *unknown*, as is what an unregistered type implements, and
//! an unknown constraint is satisfied. Where C++ would crash, on a failed cast or a bad index, the expression is
//! *invalid*, and an invalid constraint is not.

use crate::Refs;

schema! {
    /// An expression over a *subject*: the type, attribute, region, block or op that it is asked about.
    pub struct Expr<R> {
        pub kind: ExprKind<R>,
        pub operands: Vec<Expr<R>>,
    }

    pub enum ExprKind<R> {
        /// The subject, or the one that this many binders have hidden.
        Subject(usize),
        /// What only C++ knows.
        Unknown,
        /// An absent value.
        Null,
        /// Also a bool or an enum.
        Integer(i128),
        /// The bits of an `f64`.
        Float(u64),
        String(R::Text),
        List,
        All,
        Any,
        Not,
        /// The second or third operand, as the first decides.
        If,
        /// A binder: the second operand, with the first as its subject.
        With,
        /// A binder: whether the second operand holds of each element of the first.
        Every,
        /// A binder: the second operand for each element of the first.
        Map,
        /// Tests the subject.
        Is(Test<R>),
        Call(R::Function),
        /// The stored form of a parameter of the operand.
        Parameter(R::Data, usize),
        /// Makes a type or an attribute from the stored forms of its parameters.
        Make(R::Data),
        /// Calls what stands for C++ outside the subset.
        Hook(R::Helper),
        /// A `RustPred`, whose `this` is the operand.
        Rust(R::Rust),
    }

    pub enum Test<R> {
        Type(R::TypeClass),
        Attribute(R::AttributeClass),
        /// An integer type of this width.
        Integer(Option<Signedness>, u32),
        Def(R::Data),
        /// Unknown of what is carried as text for this dialect, or with `None` of all that is not builtin. False of
        /// the rest.
        MayBeOf(Option<R::Text>),
        /// An integer attribute that holds a value of the enum.
        Enum(R::Enum),
        Interface(R::Interface),
        /// A native trait, by the last segment of its C++ name.
        Trait(R::Text),
    }

    /// How an integer type reads its top bit.
    #[derive(Copy)]
    pub enum Signedness {
        /// Each operation decides: `i32`.
        Signless,
        /// As two's complement: `si32`.
        Signed,
        /// As a number that is never negative: `ui32`.
        Unsigned,
    }
}

impl<R: Refs> From<ExprKind<R>> for Expr<R> {
    fn from(kind: ExprKind<R>) -> Self {
        Self { kind, operands: Vec::new() }
    }
}

impl<R: Refs> Expr<R> {
    /// This expression and all those inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.operands.iter().rev());
            Some(next)
        })
    }

    /// The helpers that it calls, with repeats.
    pub fn hooks(&self) -> impl Iterator<Item = &R::Helper> {
        self.walk().filter_map(|expr| match &expr.kind {
            ExprKind::Hook(hook) => Some(hook),
            _ => None,
        })
    }

    pub fn as_integer(&self) -> Option<i128> {
        match self.kind {
            ExprKind::Integer(value) => Some(value),
            _ => None,
        }
    }
}
