//! What a subject is: its class, its def, its traits and its interfaces.

use super::{Datum, Stop, Truth, classes};
use crate::attributes::{IntegerAttr, OpaqueAttr};
use crate::def::{EnumDef, Linked, Listed};
use crate::types::{OpaqueType, Signedness, TypeData};
use crate::{Attribute, Context, Type};

type Test = opgen_schema::Test<Linked>;

/// Answers the commonest tests in place, so that a list of them costs no calls.
#[inline]
pub(super) fn is(cx: &Context, this: &Datum<'_>, test: &Test) -> Truth {
    match (test, this) {
        (&Test::Integer(signedness, width), &Datum::Type(ty)) => {
            Ok(is_integer(cx, ty, width, signedness))
        }
        (Test::Type(class), &Datum::Type(ty)) => Ok((class.code)(ty, cx)),
        (Test::Attribute(class), &Datum::Attribute(attribute)) => Ok((class.code)(attribute, cx)),
        _ => is_of_any_kind(cx, this, test),
    }
}

fn is_of_any_kind(cx: &Context, this: &Datum<'_>, test: &Test) -> Truth {
    match *test {
        Test::Integer(..) | Test::Type(_) | Test::Attribute(_) => Ok(false),
        Test::Def(def) => Ok(this.is_of(cx, def)),
        Test::MayBeOf(dialect) => match (this.carried(cx), dialect) {
            (Some((own, _)), _) if dialect.is_none_or(|dialect| dialect == own) => {
                Err(Stop::Unknown)
            }
            (None, None) if this.def(cx).is_some() => Err(Stop::Unknown),
            _ => Ok(false),
        },
        Test::Enum(def) => {
            Ok(matches!(*this, Datum::Attribute(attribute) if is_enum(cx, attribute, def)))
        }
        Test::Interface(name) => implements(cx, this, name),
        Test::Trait(name) => Ok(has_trait(cx, this, name)),
    }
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
pub(super) fn has_trait(cx: &Context, subject: &Datum<'_>, name: &str) -> bool {
    let last_segment = |path| str::rsplit(path, "::").find(|segment| *segment != "Trait");
    let is_it = |listed| last_segment(listed) == last_segment(name);
    match *subject {
        Datum::Operation(op) => {
            op.def(cx).into_iter().flat_map(|def| &def.traits).any(|listed| match listed {
                Listed::Named(listed) | Listed::Interface(listed) => is_it(listed),
                Listed::Native(native) => opgen_schema::native_trait(name) == Some(*native),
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
