//! How a rule's variables pass into and out of the Rust functions that it calls.

use crate::attributes::{FloatAttr, IntegerAttr, StringAttr};
use crate::decline::{Decline, Match};
use crate::def::expr::Datum;
use crate::{Attribute, Block, Context, Handle, Operation, Region, Type, Value, View};

/// What a variable of a rule holds. It outlives changes to the context, so a string is held as an attribute.
pub type Held = Datum<'static>;

/// What a function in a rule can take. An argument of another kind makes the rule decline.
#[diagnostic::on_unimplemented(
    message = "a function in a rule cannot take a `{Self}`",
    note = "it can take a `Value`, a view of an op, type or attribute, a number, a `bool`, a `String`, or an `Option` or `Vec` of those"
)]
pub trait Taken: Sized {
    fn take(cx: &Context, held: &Held) -> Option<Self>;
}

/// One thing that a function in a rule can give.
pub trait Given {
    fn give(self, cx: &Context) -> Held;
}

/// What a function in a rule can return.
#[diagnostic::on_unimplemented(
    message = "a function in a rule cannot return a `{Self}`",
    note = "it can return a `Value`, a view of an op, type or attribute, a number, a `bool`, a `String`, a `Vec`, array or tuple of those, or any of these in an `Option` or a `Result`"
)]
pub trait Returned {
    fn returned(self, cx: &Context) -> Match<Held>;
}

/// Converts the argument at `position`.
pub fn take<T: Taken>(cx: &Context, arguments: &[Held], position: usize) -> Match<T> {
    let taken = arguments.get(position).and_then(|held| T::take(cx, held));
    taken.ok_or_else(|| "an argument is not of the type that its function takes".into())
}

/// What has views.
pub trait Viewed: Handle + Into<Held> {
    fn of(cx: &Context, held: &Held) -> Option<Self>;
}

/// The name of an op in a rule stands for its results, so they stand for the op here.
impl Viewed for Operation {
    fn of(cx: &Context, held: &Held) -> Option<Self> {
        match held {
            Datum::Operation(op) => Some(*op),
            Datum::Value(value) => value.defining_op(cx),
            Datum::List(results) => Self::of(cx, results.first()?),
            _ => None,
        }
    }
}

impl Viewed for Type {
    fn of(_: &Context, held: &Held) -> Option<Self> {
        if let Datum::Type(ty) = held { Some(*ty) } else { None }
    }
}

impl Viewed for Attribute {
    fn of(_: &Context, held: &Held) -> Option<Self> {
        if let Datum::Attribute(attribute) = held { Some(*attribute) } else { None }
    }
}

impl<V: View<Handle: Viewed>> Taken for V {
    fn take(cx: &Context, held: &Held) -> Option<Self> {
        V::cast_from(cx, Viewed::of(cx, held)?)
    }
}

impl<V: View<Handle: Viewed>> Given for V {
    fn give(self, _: &Context) -> Held {
        Into::<V::Handle>::into(self).into()
    }
}

macro_rules! handles {
    ($($handle:ident)*) => {$(
        impl Taken for $handle {
            fn take(_: &Context, held: &Held) -> Option<Self> {
                if let Datum::$handle(handle) = held { Some(*handle) } else { None }
            }
        }
    )*};
}

handles!(Value Region Block);

impl Taken for bool {
    fn take(cx: &Context, held: &Held) -> Option<Self> {
        i128::take(cx, held).map(|value| value != 0)
    }
}

impl Taken for f64 {
    fn take(cx: &Context, held: &Held) -> Option<Self> {
        match held {
            Datum::Float(value) => Some(*value),
            Datum::Int(value) => Some(*value as f64),
            _ => FloatAttr::take(cx, held).map(|float| float.value(cx)),
        }
    }
}

impl Taken for f32 {
    fn take(cx: &Context, held: &Held) -> Option<Self> {
        f64::take(cx, held).map(|value| value as f32)
    }
}

impl Taken for String {
    fn take(cx: &Context, held: &Held) -> Option<Self> {
        Some(
            str::from_utf8(StringAttr::take(cx, held)?.identifier(cx).as_bytes(cx))
                .ok()?
                .to_owned(),
        )
    }
}

impl Given for String {
    fn give(self, cx: &Context) -> Held {
        StringAttr::new(cx, &self).give(cx)
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Taken for $integer {
            fn take(cx: &Context, held: &Held) -> Option<Self> {
                let wide = if let Datum::Int(value) = held { *value } else { IntegerAttr::take(cx, held)?.to_i128(cx)? };
                Self::try_from(wide).ok()
            }
        }

        impl Given for $integer {
            fn give(self, _: &Context) -> Held {
                Datum::Int(i128::from(self))
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 u8 u16 u32 u64);

macro_rules! plain {
    ($($ty:ty)*) => {$(
        impl Given for $ty {
            fn give(self, _: &Context) -> Held {
                self.into()
            }
        }
    )*};
}

plain!(Value Region Block bool f64);

impl<T: Taken> Taken for Option<T> {
    fn take(cx: &Context, held: &Held) -> Option<Self> {
        if *held == Datum::Null { Some(None) } else { T::take(cx, held).map(Some) }
    }
}

impl<T: Taken> Taken for Vec<T> {
    fn take(cx: &Context, held: &Held) -> Option<Self> {
        let Datum::List(elements) = held else { return None };
        elements.iter().map(|element| T::take(cx, element)).collect()
    }
}

impl<T: Given> Given for Vec<T> {
    fn give(self, cx: &Context) -> Held {
        Datum::List(self.into_iter().map(|element| element.give(cx)).collect())
    }
}

impl<T: Given, const N: usize> Given for [T; N] {
    fn give(self, cx: &Context) -> Held {
        Vec::from(self).give(cx)
    }
}

impl Given for () {
    fn give(self, _: &Context) -> Held {
        Datum::List(Vec::new())
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Given),*> Given for ($($part,)*) {
            fn give(self, cx: &Context) -> Held {
                Datum::List(vec![$(self.$index.give(cx)),*])
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));

impl<T: Given> Returned for T {
    fn returned(self, cx: &Context) -> Match<Held> {
        Ok(self.give(cx))
    }
}

impl<T: Given> Returned for Option<T> {
    fn returned(self, cx: &Context) -> Match<Held> {
        self.ok_or("its function gives `None`").returned(cx)
    }
}

impl<T: Given, E: Into<Decline>> Returned for Result<T, E> {
    fn returned(self, cx: &Context) -> Match<Held> {
        self.map(|given| given.give(cx)).map_err(E::into)
    }
}

/// The inner `None` is an optional operand or attribute that is absent.
impl<T: Given, E: Into<Decline>> Returned for Result<Option<T>, E> {
    fn returned(self, cx: &Context) -> Match<Held> {
        self.map(|given| given.map_or(Datum::Null, |given| given.give(cx))).map_err(E::into)
    }
}
