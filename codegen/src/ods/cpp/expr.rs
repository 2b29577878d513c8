//! The tree that embedded C++ translates to. The runtime's `Expr` has the same shape.

use std::rc::Rc;

use super::Hook;
use crate::ods::{DataDefId, EnumId, InterfaceId, Span};

/// An expression over a *subject*: the type, attribute, region, block or op that it is asked about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    pub kind: ExprKind,
    pub operands: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ExprKind {
    /// The subject, or the one that this many binders have hidden.
    Subject(usize),
    /// An absent value.
    Null,
    /// Also a bool or an enum.
    Integer(i128),
    /// The bits of an `f64`.
    Float(u64),
    String(String),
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
    Is(Test),
    /// Calls the function of this name in the runtime's `def/expr/functions`.
    Call(&'static str),
    /// The stored form of a parameter of the operand.
    Parameter(DataDefId, usize),
    /// Makes a type or an attribute from the stored forms of its parameters.
    Make(DataDefId),
    Hook(Rc<Hook>),
    /// A `RustPred`, whose `this` is the operand.
    Rust(Rc<RustPredicate>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// A function in the runtime's `def/expr/classes.rs`, as is the next.
    Type(&'static str),
    Attribute(&'static str),
    /// An integer type of this width.
    Integer(Option<Signedness>, u32),
    Def(DataDefId),
    /// An integer attribute that holds a value of the enum.
    Enum(EnumId),
    Interface(InterfaceId),
    /// A native trait, by the last segment of its C++ name.
    Trait(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RustPredicate {
    pub code: String,
    pub span: Span,
    pub subject: super::HookType,
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self { kind, operands: Vec::new() }
    }
}

impl Expr {
    pub const THIS: Self = Self { kind: ExprKind::Subject(0), operands: Vec::new() };
    pub const NULL: Self = Self { kind: ExprKind::Null, operands: Vec::new() };

    /// This expression and all those inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.operands.iter().rev());
            Some(next)
        })
    }

    /// The hooks that it calls, with repeats.
    pub fn hooks(&self) -> impl Iterator<Item = &Rc<Hook>> {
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

    pub(super) fn new(kind: ExprKind, operands: impl Into<Vec<Expr>>) -> Self {
        Self { kind, operands: operands.into() }
    }

    pub(super) fn integer(value: impl Into<i128>) -> Self {
        ExprKind::Integer(value.into()).into()
    }

    pub(super) fn index(value: usize) -> Self {
        Self::integer(value as i128)
    }

    pub(super) fn float(value: f64) -> Self {
        ExprKind::Float(value.to_bits()).into()
    }

    pub(super) fn string(value: &str) -> Self {
        ExprKind::String(value.into()).into()
    }

    pub(super) fn list(elements: impl Into<Vec<Expr>>) -> Self {
        Self::new(ExprKind::List, elements)
    }

    pub(super) fn call(function: &'static str, operands: impl Into<Vec<Expr>>) -> Self {
        super::fold::call(function, operands.into())
    }

    /// Calls `function` with this as its one argument.
    pub(super) fn pipe(self, function: &'static str) -> Self {
        Self::call(function, [self])
    }

    pub(super) fn equals(self, other: Self) -> Self {
        Self::call("eq", [self, other])
    }

    pub(super) fn is(self, test: Test) -> Self {
        self.with(ExprKind::Is(test).into())
    }

    /// `body` with this as its subject.
    pub(super) fn with(self, body: Self) -> Self {
        if body == Self::THIS {
            self
        } else if self == Self::THIS && !body.looks_outward(0) {
            body
        } else {
            Self::new(ExprKind::With, [self, body])
        }
    }

    pub(super) fn map(self, body: Self) -> Self {
        if body == Self::THIS { self } else { Self::new(ExprKind::Map, [self, body]) }
    }

    pub(super) fn negate(self) -> Self {
        match self.as_integer() {
            Some(value) => Self::integer(value == 0),
            None => Self::new(ExprKind::Not, [self]),
        }
    }

    pub(super) fn choice(condition: Self, then: Self, otherwise: Self) -> Self {
        match condition.as_integer() {
            Some(0) => otherwise,
            Some(_) => then,
            None => Self::new(ExprKind::If, [condition, then, otherwise]),
        }
    }

    pub(super) fn all(parts: impl IntoIterator<Item = Expr>) -> Self {
        Self::connect(ExprKind::All, parts.into_iter().collect())
    }

    pub(super) fn any(parts: impl IntoIterator<Item = Expr>) -> Self {
        Self::connect(ExprKind::Any, parts.into_iter().collect())
    }

    /// Flattens, drops constants and repeats, and computes once the subject that neighbours share:
    /// `SubstLeaves` writes it into every leaf.
    fn connect(kind: ExprKind, parts: Vec<Expr>) -> Self {
        let neutral = kind == ExprKind::All;
        let mut flat: Vec<Expr> = Vec::new();
        for part in parts {
            for part in if part.kind == kind { part.operands } else { vec![part] } {
                match part.as_integer() {
                    Some(value) if (value != 0) == neutral => {}
                    Some(_) => return Self::integer(!neutral),
                    None if flat.contains(&part) => {}
                    None => flat.push(part),
                }
            }
        }
        let share_subject = |a: &Expr, b: &Expr| {
            a.kind == ExprKind::With && b.kind == ExprKind::With && a.operands[0] == b.operands[0]
        };
        let merge = |run: &[Expr]| match run {
            [one] => one.clone(),
            _ => {
                let bodies = run.iter().map(|with| with.operands[1].clone()).collect();
                run[0].operands[0].clone().with(Self::connect(kind.clone(), bodies))
            }
        };
        let mut merged: Vec<Expr> = flat.chunk_by(share_subject).map(merge).collect();
        match merged.len() {
            0 => Self::integer(neutral),
            1 => merged.remove(0),
            _ => Self::new(kind, merged),
        }
    }

    /// Whether it names a subject that its own hides, when it stands under `binders` more binders.
    fn looks_outward(&self, binders: usize) -> bool {
        match (&self.kind, &self.operands[..]) {
            (ExprKind::Subject(hidden), _) => *hidden > binders,
            (ExprKind::With | ExprKind::Every | ExprKind::Map, [subject, body]) => {
                subject.looks_outward(binders) || body.looks_outward(binders + 1)
            }
            (_, operands) => operands.iter().any(|operand| operand.looks_outward(binders)),
        }
    }
}
