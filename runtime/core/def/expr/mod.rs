//! The evaluator of the schema's expressions.

pub mod classes;
mod datum;
pub mod functions;
pub mod known;
mod named;
mod signature;
mod test;
#[cfg(test)]
pub(crate) mod tests;

use std::mem::ManuallyDrop;
use std::ops::Deref;

use opgen_schema::{DataKind, Decode, ExprKind as Kind, Input};
use smallvec::SmallVec;

pub use self::datum::{Datum, Outcome, Stop, give, take};
pub use self::named::Named;
use super::{Code, DataDef, Linked};
use crate::attributes::OpaqueAttr;
use crate::types::OpaqueType;
use crate::verify_state::memo;
use crate::{Attribute, Block, Context, Operation, Region, Type};

pub type Function = for<'c> fn(&'c Context, &[Datum<'c>]) -> Outcome<'c>;

type Node = opgen_schema::Expr<Linked>;

/// An expression that can be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Expr(&'static Node);

impl Deref for Expr {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.0
    }
}

impl Decode<Linked> for Expr {
    fn decode(input: &mut Input<Linked>) -> Self {
        Self(input.read())
    }
}

/// What a constraint is about.
pub struct Subject(Datum<'static>);

macro_rules! subjects {
    ($($handle:ident)*) => {$(
        impl From<$handle> for Subject {
            fn from(handle: $handle) -> Self {
                Self(Datum::$handle(handle))
            }
        }
    )*};
}

subjects!(Type Attribute Region Block Operation);

/// The subject, and those that it hides.
#[derive(Clone, Copy)]
struct Scope<'s, 'c> {
    this: &'s Datum<'c>,
    outer: Option<&'s Scope<'s, 'c>>,
}

impl<'s, 'c> Scope<'s, 'c> {
    fn new(this: &'s Datum<'c>) -> Self {
        Self { this, outer: None }
    }

    fn bind(&'s self, this: &'s Datum<'c>) -> Self {
        Self { this, outer: Some(self) }
    }
}

type Truth = Result<bool, Stop>;

impl Expr {
    /// Whether a constraint is satisfied, which one that is unknown is.
    #[inline]
    pub fn holds(self, cx: &Context, subject: impl Into<Subject>) -> bool {
        // A handle owns nothing, but dropping it as a `Datum` would be a call.
        let subject = ManuallyDrop::new(subject.into());
        matches!(test(self.0, cx, &Scope::new(&subject.0)), Ok(true) | Err(Stop::Unknown))
    }

    pub fn evaluate<'c>(self, cx: &'c Context, subject: &Datum<'c>) -> Outcome<'c> {
        evaluate(self.0, cx, &Scope::new(subject))
    }

    /// Whether a constraint is known to be satisfied.
    #[inline]
    pub fn is_certain(self, cx: &Context, subject: &Datum<'_>) -> bool {
        test(self.0, cx, &Scope::new(subject)) == Ok(true)
    }

    /// Evaluates it under one binder for each of `subjects`, the last innermost.
    pub fn under<'c>(self, cx: &'c Context, subjects: &[Datum<'c>]) -> Outcome<'c> {
        fn bind<'c>(
            node: &Node,
            cx: &'c Context,
            scope: &Scope<'_, 'c>,
            rest: &[Datum<'c>],
        ) -> Outcome<'c> {
            match rest {
                [] => evaluate(node, cx, scope),
                [next, rest @ ..] => bind(node, cx, &scope.bind(next), rest),
            }
        }
        bind(self.0, cx, &Scope::new(&Datum::Null), subjects)
    }

    /// Runs a builder call.
    pub fn build_type(self, cx: &Context) -> Option<Type> {
        take(cx, &[self.evaluate(cx, &Datum::Null).ok()?], 0).ok()
    }

    /// Runs a transformer.
    pub fn build_types(self, cx: &Context, input: &[Type]) -> Option<Vec<Type>> {
        match self.evaluate(cx, &input.into()).ok()? {
            Datum::Type(ty) => Some(vec![ty]),
            list => take(cx, &[list], 0).ok(),
        }
    }

    /// Builds a default, in its stored form. Most that have a default hold it, so it is built once.
    pub fn constant(self, cx: &Context) -> Option<Attribute> {
        let known = &cx.interned.constants;
        if let Some(&built) = known.get(self.address()) {
            return Some(built);
        }
        let built = take(cx, &[self.evaluate(cx, &Datum::Null).ok()?], 0).ok()?;
        Some(*known.get_or_insert_with(self.address(), || built))
    }

    /// Tells it from all others: equal expressions of a dialect are one.
    #[inline]
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }
}

#[inline]
fn test<'c>(node: &Node, cx: &'c Context, scope: &Scope<'_, 'c>) -> Truth {
    match &node.kind {
        Kind::Is(wanted) => test::is(cx, scope.this, wanted),
        Kind::Integer(value) => Ok(*value != 0),
        _ => test_any_kind(node, cx, scope),
    }
}

fn test_any_kind<'c>(node: &Node, cx: &'c Context, scope: &Scope<'_, 'c>) -> Truth {
    match (&node.kind, &*node.operands) {
        (Kind::All, parts) => all(parts.iter().map(|part| test(part, cx, scope))),
        (Kind::Any, parts) => any(parts.iter().map(|part| test(part, cx, scope))),
        (Kind::Not, [operand]) => test(operand, cx, scope).map(|holds| !holds),
        (Kind::With, [subject, body]) => {
            test(body, cx, &scope.bind(&evaluate(subject, cx, scope)?))
        }
        (Kind::Every, [list, body]) => match evaluate(list, cx, scope)? {
            Datum::List(elements) => {
                all(elements.iter().map(|element| test(body, cx, &scope.bind(element))))
            }
            _ => Err(Stop::Invalid),
        },
        _ => evaluate(node, cx, scope).map(|value| !matches!(value, Datum::Null | Datum::Int(0))),
    }
}

/// Makes the commonest calls in place: the frame that every other kind needs costs more than they do.
fn evaluate<'c>(node: &Node, cx: &'c Context, scope: &Scope<'_, 'c>) -> Outcome<'c> {
    let is_this = |operand: &Node| matches!(operand.kind, Kind::Subject(0));
    match (&node.kind, &*node.operands) {
        (Kind::Subject(0), _) => Ok(scope.this.clone()),
        (Kind::Integer(value), _) => Ok(Datum::Int(*value)),
        (Kind::Call(function), [only]) if is_this(only) => {
            (function.code)(cx, std::slice::from_ref(scope.this))
        }
        (Kind::Call(function), [only]) => (function.code)(cx, &[evaluate(only, cx, scope)?]),
        (Kind::Call(function), [a, b]) => {
            (function.code)(cx, &[evaluate(a, cx, scope)?, evaluate(b, cx, scope)?])
        }
        _ => evaluate_any_kind(node, cx, scope),
    }
}

#[inline(never)]
fn evaluate_any_kind<'c>(node: &Node, cx: &'c Context, scope: &Scope<'_, 'c>) -> Outcome<'c> {
    let each = || -> Result<Vec<_>, Stop> {
        node.operands.iter().map(|it| evaluate(it, cx, scope)).collect()
    };
    Ok(match (&node.kind, &*node.operands) {
        (&Kind::Subject(hidden), _) => {
            let mut scopes = std::iter::successors(Some(scope), |scope| scope.outer);
            scopes.nth(hidden).ok_or(Stop::Invalid)?.this.clone()
        }
        (Kind::Unknown, _) => return Err(Stop::Unknown),
        (Kind::Null, _) => Datum::Null,
        (&Kind::Float(bits), _) => Datum::Float(f64::from_bits(bits)),
        (Kind::String(value), _) => Datum::Str(value.as_bytes()),
        (Kind::List, _) => Datum::List(each()?),
        (Kind::If, [condition, then, otherwise]) => {
            evaluate(if test(condition, cx, scope)? { then } else { otherwise }, cx, scope)?
        }
        (Kind::With, [subject, body]) => {
            evaluate(body, cx, &scope.bind(&evaluate(subject, cx, scope)?))?
        }
        (Kind::Map, [list, body]) => match evaluate(list, cx, scope)? {
            Datum::List(elements) => {
                let results =
                    elements.iter().map(|element| evaluate(body, cx, &scope.bind(element)));
                Datum::List(results.collect::<Result<_, _>>()?)
            }
            Datum::Null => Datum::Null,
            _ => return Err(Stop::Invalid),
        },
        (Kind::Call(function), _) => (function.code)(cx, &each()?)?,
        (Kind::Hook(hole) | Kind::Rust(hole), _) => match hole.code {
            Some(Code::Function(function)) => function(cx, &each()?)?,
            _ => return Err(Stop::Unknown),
        },
        (&Kind::Parameter(def, position), [owner]) => {
            evaluate(owner, cx, scope)?.parameter(cx, def, position)?
        }
        // Only C++ knows how the parameters of a def that is carried as text are written.
        (Kind::Make(def), [_, ..]) if def.is_opaque() => return Err(Stop::Unknown),
        (Kind::Make(def), _) => make(cx, def, &each()?)?,
        (Kind::Is(_) | Kind::Integer(_) | Kind::All | Kind::Any, _)
        | (Kind::Not, [_])
        | (Kind::Every, [_, _]) => Datum::Int(test(node, cx, scope)?.into()),
        (Kind::Not | Kind::If | Kind::With | Kind::Every | Kind::Map | Kind::Parameter(..), _) => {
            return Err(Stop::Invalid);
        }
    })
}

fn make<'c>(cx: &'c Context, def: &'static DataDef, params: &[Datum<'c>]) -> Outcome<'c> {
    let stored = (0..params.len()).map(|position| take(cx, params, position));
    let stored: SmallVec<[Option<Attribute>; 4]> = stored.collect::<Result<_, _>>()?;
    Ok(match (def.kind, def.is_opaque()) {
        (DataKind::Type, false) => Type::of_def(cx, def, &stored).into(),
        (DataKind::Attribute, false) => Attribute::of_def(cx, def, &stored).into(),
        (DataKind::Type, true) => Datum::Type(*OpaqueType::new(cx, def.dialect, def.mnemonic)),
        (DataKind::Attribute, true) => {
            Datum::Attribute(*OpaqueAttr::new(cx, def.dialect, def.mnemonic, None))
        }
    })
}

fn all(parts: impl Iterator<Item = Truth>) -> Truth {
    let mut result = Ok(true);
    for part in parts {
        match part {
            Ok(true) => {}
            Err(Stop::Unknown) => result = part,
            // An unknown part may be the guard that would have kept C++ from the invalid one.
            Err(Stop::Invalid) if result.is_err() => return result,
            Ok(false) | Err(Stop::Invalid) => return part,
        }
    }
    result
}

fn any(parts: impl Iterator<Item = Truth>) -> Truth {
    let mut result = Ok(false);
    for part in parts {
        match part {
            Ok(true) => return part,
            Ok(false) => {}
            Err(_) if result == Err(Stop::Unknown) => {}
            Err(_) => result = part,
        }
    }
    result
}

impl Expr {
    /// Whether this [holds](Self::holds) of `ty`. A run of the verifier remembers a yes.
    #[inline]
    pub(crate) fn admits_type(self, cx: &Context, ty: Type) -> bool {
        memo::of_type(cx, self.address(), ty, || self.holds(cx, ty))
    }

    #[inline]
    pub(crate) fn admits_attribute(self, cx: &Context, attribute: Attribute) -> bool {
        memo::of_attribute(cx, self.address(), attribute, || self.holds(cx, attribute))
    }
}
