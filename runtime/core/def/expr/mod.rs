//! Predicates, builder calls and defaults as constant trees, and their evaluator.
//!
//! Logic has three values. What a skipped hook would say is *unknown*, as is what an unregistered type
//! implements, and an unknown constraint is satisfied. Where C++ would crash, on a failed cast or a bad
//! index, the expression is *invalid*, and an invalid constraint is not.

pub mod classes;
mod datum;
pub mod functions;
#[cfg(test)]
mod tests;

use std::mem::ManuallyDrop;

use smallvec::SmallVec;

pub use datum::{Datum, Outcome, Stop, give, take};

use super::{DataDef, EnumDef, TraitDef};
use crate::attributes::{IntegerAttr, OpaqueAttr};
use crate::types::{OpaqueType, Signedness, TypeData};
use crate::{Attribute, Block, Context, Operation, Region, Type};

/// What the generated tables import.
pub mod prelude {
    pub use super::Expr::{self, *};
    pub use super::{classes as is, functions as f, give, take};
}

pub type Function = for<'c> fn(&'c Context, &[Datum<'c>]) -> Outcome<'c>;

/// An expression over a subject. A *binder* gives its second operand another subject.
pub enum Expr {
    This,
    /// The subject that this many binders have hidden.
    Outer(usize),
    /// A skipped hook.
    Unknown,
    Null,
    /// Also a bool or an enum.
    Int(i128),
    Float(f64),
    Str(&'static str),
    List(&'static [Expr]),
    /// A shared expression.
    Ref(&'static Expr),

    All(&'static [Expr]),
    Any(&'static [Expr]),
    Not(&'static Expr),
    If(&'static Expr, &'static Expr, &'static Expr),
    /// Binds the first operand.
    With(&'static Expr, &'static Expr),
    /// Binds each element of a list, and holds if the second operand always does.
    Every(&'static Expr, &'static Expr),
    /// Binds each element of a list, and gives the list of results.
    Map(&'static Expr, &'static Expr),

    // Tests of the subject.
    IsType(fn(Type, &Context) -> bool),
    IsAttr(fn(Attribute, &Context) -> bool),
    /// An integer type of this width, as are the next three.
    AnyInteger(u32),
    Signless(u32),
    Signed(u32),
    Unsigned(u32),
    IsDef(&'static DataDef),
    /// Unknown of what is carried as text for this dialect, or with `None` of all that is not builtin.
    /// False of the rest.
    MayBeOf(Option<&'static str>),
    IsEnum(&'static EnumDef),
    Implements(&'static str),
    HasTrait(&'static str),

    /// One of [`functions`], or a hook.
    Call(Function, &'static [Expr]),
    /// The stored form of a parameter of the operand.
    Param(&'static DataDef, usize, &'static Expr),
    /// From the stored forms of the parameters, as is the next.
    MakeType(&'static DataDef, &'static [Expr]),
    MakeAttr(&'static DataDef, &'static [Expr]),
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
    #[inline]
    pub fn holds(&self, cx: &Context, subject: impl Into<Subject>) -> bool {
        // A handle owns nothing, but dropping it as a `Datum` would be a call.
        let subject = ManuallyDrop::new(subject.into());
        matches!(self, Self::Int(1))
            || matches!(self.test(cx, &Scope::new(&subject.0)), Ok(true) | Err(Stop::Unknown))
    }

    /// Runs a builder call.
    pub fn build_type(&self, cx: &Context) -> Option<Type> {
        match self.evaluate(cx, &Scope::new(&Datum::Null)) {
            Ok(Datum::Type(ty)) => Some(ty),
            _ => None,
        }
    }

    /// Runs a transformer.
    pub fn build_types(&self, cx: &Context, input: &[Type]) -> Option<Vec<Type>> {
        let input = Datum::List(input.iter().copied().map(Datum::Type).collect());
        match self.evaluate(cx, &Scope::new(&input)).ok()? {
            Datum::Type(ty) => Some(vec![ty]),
            list => take(cx, &[list], 0).ok(),
        }
    }

    /// Builds a default, in its stored form.
    pub fn build_attribute(&self, cx: &Context) -> Option<Attribute> {
        match self.evaluate(cx, &Scope::new(&Datum::Null)) {
            Ok(Datum::Attribute(attribute)) => Some(attribute),
            _ => None,
        }
    }

    /// Answers the commonest tests in place, so that a list of them costs no calls.
    #[inline]
    fn test<'c>(&self, cx: &'c Context, scope: &Scope<'_, 'c>) -> Truth {
        match (self, scope.this) {
            (Self::Signless(width), &Datum::Type(ty)) => {
                Ok(is_integer(cx, ty, *width, Some(Signedness::Signless)))
            }
            (Self::IsType(test), &Datum::Type(ty)) => Ok(test(ty, cx)),
            (Self::IsAttr(test), &Datum::Attribute(attribute)) => Ok(test(attribute, cx)),
            (Self::Int(value), _) => Ok(*value != 0),
            _ => self.test_any_kind(cx, scope),
        }
    }

    fn test_any_kind<'c>(&self, cx: &'c Context, scope: &Scope<'_, 'c>) -> Truth {
        let this = scope.this;
        let integer = |width, signedness| {
            Ok(matches!(*this, Datum::Type(ty) if is_integer(cx, ty, width, signedness)))
        };
        match *self {
            Self::Ref(shared) => shared.test(cx, scope),
            Self::All(parts) => all(parts.iter().map(|part| part.test(cx, scope))),
            Self::Any(parts) => any(parts.iter().map(|part| part.test(cx, scope))),
            Self::Not(operand) => operand.test(cx, scope).map(|holds| !holds),
            Self::With(subject, body) => body.test(cx, &scope.bind(&subject.evaluate(cx, scope)?)),
            Self::Every(list, body) => match list.evaluate(cx, scope)? {
                Datum::List(elements) => {
                    all(elements.iter().map(|element| body.test(cx, &scope.bind(element))))
                }
                _ => Err(Stop::Invalid),
            },
            Self::IsType(_) | Self::IsAttr(_) | Self::Signless(_) => Ok(false),
            Self::AnyInteger(width) => integer(width, None),
            Self::Signed(width) => integer(width, Some(Signedness::Signed)),
            Self::Unsigned(width) => integer(width, Some(Signedness::Unsigned)),
            Self::IsDef(def) => Ok(this.is_of(cx, def)),
            Self::MayBeOf(dialect) => match (this.carried(cx), dialect) {
                (Some((own, _)), _) if dialect.is_none_or(|dialect| dialect == own) => {
                    Err(Stop::Unknown)
                }
                (None, None) if this.def(cx).is_some() => Err(Stop::Unknown),
                _ => Ok(false),
            },
            Self::IsEnum(def) => {
                Ok(matches!(*this, Datum::Attribute(attribute) if is_enum(cx, attribute, def)))
            }
            Self::Implements(name) => implements(cx, this, name),
            Self::HasTrait(name) => Ok(has_trait(cx, this, name)),
            _ => {
                self.evaluate(cx, scope).map(|value| !matches!(value, Datum::Null | Datum::Int(0)))
            }
        }
    }

    /// Makes the commonest calls in place: the frame that every other kind needs costs more than they do.
    fn evaluate<'c>(&self, cx: &'c Context, scope: &Scope<'_, 'c>) -> Outcome<'c> {
        match *self {
            Self::Call(function, [Self::This]) => function(cx, std::slice::from_ref(scope.this)),
            Self::Call(function, [only]) => function(cx, &[only.evaluate(cx, scope)?]),
            Self::Call(function, [Self::This, Self::Int(index)]) => {
                function(cx, &[scope.this.clone(), Datum::Int(*index)])
            }
            Self::Call(function, [a, b]) => {
                function(cx, &[a.evaluate(cx, scope)?, b.evaluate(cx, scope)?])
            }
            _ => self.evaluate_any_kind(cx, scope),
        }
    }

    #[inline(never)]
    fn evaluate_any_kind<'c>(&self, cx: &'c Context, scope: &Scope<'_, 'c>) -> Outcome<'c> {
        let each = |operands: &[Expr]| -> Result<Vec<_>, Stop> {
            operands.iter().map(|operand| operand.evaluate(cx, scope)).collect()
        };
        Ok(match *self {
            Self::This => scope.this.clone(),
            Self::Outer(hidden) => std::iter::successors(Some(scope), |scope| scope.outer)
                .nth(hidden)
                .ok_or(Stop::Invalid)?
                .this
                .clone(),
            Self::Unknown => return Err(Stop::Unknown),
            Self::Null => Datum::Null,
            Self::Int(value) => Datum::Int(value),
            Self::Float(value) => Datum::Float(value),
            Self::Str(value) => Datum::Str(value.as_bytes()),
            Self::List(elements) => Datum::List(each(elements)?),
            Self::Ref(shared) => shared.evaluate(cx, scope)?,
            Self::If(condition, then, otherwise) => {
                if condition.test(cx, scope)? { then } else { otherwise }.evaluate(cx, scope)?
            }
            Self::With(subject, body) => {
                body.evaluate(cx, &scope.bind(&subject.evaluate(cx, scope)?))?
            }
            Self::Map(list, body) => match list.evaluate(cx, scope)? {
                Datum::List(elements) => {
                    let results =
                        elements.iter().map(|element| body.evaluate(cx, &scope.bind(element)));
                    Datum::List(results.collect::<Result<_, _>>()?)
                }
                Datum::Null => Datum::Null,
                _ => return Err(Stop::Invalid),
            },
            Self::Call(function, arguments) => function(cx, &each(arguments)?)?,
            Self::Param(def, position, owner) => {
                owner.evaluate(cx, scope)?.parameter(cx, def, position)?
            }
            // Only C++ knows how the parameters of a def that is carried as text are written.
            Self::MakeType(def, [_, ..]) | Self::MakeAttr(def, [_, ..]) if def.is_opaque() => {
                return Err(Stop::Unknown);
            }
            Self::MakeType(def, _) if def.is_opaque() => {
                Datum::Type(*OpaqueType::new(cx, def.dialect, def.mnemonic))
            }
            Self::MakeAttr(def, _) if def.is_opaque() => {
                Datum::Attribute(*OpaqueAttr::new(cx, def.dialect, def.mnemonic, None))
            }
            Self::MakeType(def, params) => {
                Datum::Type(Type::of_def(cx, def, &stored(cx, &each(params)?)?))
            }
            Self::MakeAttr(def, params) => {
                Datum::Attribute(Attribute::of_def(cx, def, &stored(cx, &each(params)?)?))
            }
            Self::All(_)
            | Self::Any(_)
            | Self::Not(_)
            | Self::Every(..)
            | Self::IsType(_)
            | Self::IsAttr(_)
            | Self::AnyInteger(_)
            | Self::Signless(_)
            | Self::Signed(_)
            | Self::Unsigned(_)
            | Self::IsDef(_)
            | Self::MayBeOf(_)
            | Self::IsEnum(_)
            | Self::Implements(_)
            | Self::HasTrait(_) => Datum::Int(self.test(cx, scope)?.into()),
        })
    }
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

fn stored<'c>(
    cx: &'c Context,
    params: &[Datum<'c>],
) -> Result<SmallVec<[Option<Attribute>; 4]>, Stop> {
    (0..params.len()).map(|position| take(cx, params, position)).collect()
}

#[inline]
fn is_integer(cx: &Context, ty: Type, wanted_width: u32, wanted: Option<Signedness>) -> bool {
    matches!(*ty.storage(cx), TypeData::Integer { width, signedness }
        if width == wanted_width && wanted.is_none_or(|wanted| wanted == signedness))
}

fn is_enum(cx: &Context, attribute: Attribute, def: &EnumDef) -> bool {
    attribute.cast::<IntegerAttr>(cx).is_some_and(|integer| {
        is_integer(cx, integer.ty(cx), def.bits, Some(Signedness::Signless))
            && def.allows(integer.wrapping_u64(cx))
    })
}

fn implements(cx: &Context, subject: &Datum<'_>, name: &str) -> Truth {
    let (is_attached, is_unregistered) = match *subject {
        Datum::Type(ty) => (ty.implements(cx, name), ty.is::<OpaqueType>(cx)),
        Datum::Attribute(attribute) => {
            (attribute.implements(cx, name), attribute.is::<OpaqueAttr>(cx))
        }
        Datum::Operation(op) => (op.implements(cx, name), !op.is_registered(cx)),
        _ => (false, false),
    };
    match is_attached || has_trait(cx, subject, name) {
        false if is_unregistered => Err(Stop::Unknown),
        known => Ok(known),
    }
}

/// Whether ODS lists the trait or interface `name`, in whatever namespace.
fn has_trait(cx: &Context, subject: &Datum<'_>, name: &str) -> bool {
    let last_segment = |path| str::rsplit(path, "::").find(|segment| *segment != "Trait");
    let is_it = |listed| last_segment(listed) == last_segment(name);
    match *subject {
        Datum::Operation(op) => {
            op.def(cx).into_iter().flat_map(|def| def.traits).any(|listed| match listed {
                TraitDef::Named(listed) => is_it(listed),
                TraitDef::Native(native) => {
                    let own = format!("{native:?}");
                    name == own
                        || name.strip_prefix("Is").or(name.strip_prefix("Has")) == Some(&own)
                }
                _ => false,
            })
        }
        Datum::Type(ty)
            if name == "ValueSemantics" && (classes::vector(ty, cx) || classes::tensor(ty, cx)) =>
        {
            true
        }
        _ => subject.def(cx).is_some_and(|def| def.traits.iter().any(|listed| is_it(listed))),
    }
}
