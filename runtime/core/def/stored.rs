//! Marker types that convert between a stored attribute and the Rust value that stands for it.

use std::marker::PhantomData;

use super::EnumDef;
use super::access::DataView;
use super::codec::{enum_value, integer};
use crate::attributes::{
    ArrayAttr, BoolAttr, DenseBoolArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr,
    DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, FloatAttr,
    IntegerAttr, StringAttr, TypeAttr, UnitAttr,
};
use crate::types::{IntegerType, Signedness};
use crate::{Attribute, Context, Type, View};

pub trait Stored {
    /// What an accessor gives.
    type Read<'c>;
    /// What a setter or a builder takes.
    type Given<'a>;
    /// What a field holds.
    type Owned: 'static;

    /// `None` if the attribute is of another kind.
    fn read(cx: &Context, attribute: Attribute) -> Option<Self::Read<'_>>;

    /// `None` if the value is stored by leaving the attribute out.
    fn write(cx: &Context, value: Self::Given<'_>) -> Option<Attribute>;

    fn own(value: Self::Read<'_>) -> Self::Owned;

    fn lend(value: &Self::Owned) -> Self::Given<'_>;
}

/// A generated enum or set of flags.
pub trait Enum: Copy {
    fn def() -> &'static EnumDef;

    fn from_value(value: u64) -> Option<Self>;

    fn to_value(self) -> u64;
}

pub struct Flag;
pub struct Bool;
pub struct Index;
pub struct Str;
pub struct Signless<T>(PhantomData<T>);
pub struct WithSign<T>(PhantomData<T>);
pub struct Float<T>(PhantomData<T>);
pub struct AttrOf<V>(PhantomData<V>);
pub struct TypeOf<V>(PhantomData<V>);
pub struct EnumOf<E>(PhantomData<E>);
pub struct EnumIn<E, A>(PhantomData<(E, A)>);
pub struct Dense<T>(PhantomData<T>);
pub struct List<S>(PhantomData<S>);
pub struct Maybe<S>(PhantomData<S>);

/// Implements [`Stored`] for a `Copy` value.
macro_rules! by_value {
    ([$($generics:tt)*] $marker:ty => $rust:ty, |$cx:ident, $attribute:ident| $read:expr, |$value:ident| $write:expr) => {
        impl<$($generics)*> Stored for $marker {
            type Read<'c> = $rust;
            type Given<'a> = $rust;
            type Owned = $rust;

            fn read($cx: &Context, $attribute: Attribute) -> Option<$rust> {
                $read
            }

            fn write($cx: &Context, $value: $rust) -> Option<Attribute> {
                $write
            }

            fn own(value: $rust) -> $rust {
                value
            }

            fn lend(value: &$rust) -> $rust {
                *value
            }
        }
    };
}

by_value!([] Flag => bool, |cx, a| Some(a.is::<UnitAttr>(cx)), |set| set.then(|| UnitAttr::new(cx).into()));
by_value!([] Bool => bool, |cx, a| Some(a.cast::<BoolAttr>(cx)?.value(cx)), |v| Some(BoolAttr::new(cx, v).into()));
by_value!([] Index => i64,
    |cx, a| Some(a.cast::<IntegerAttr>(cx)?.wrapping_i64(cx)),
    |v| Some(IntegerAttr::new(cx, Type::index(cx), v).into()));
by_value!([] Float<f32> => f32,
    |cx, a| Some(a.cast::<FloatAttr>(cx)?.value(cx) as f32),
    |v| Some(FloatAttr::new(cx, Type::f32(cx), v.into()).into()));
by_value!([] Float<f64> => f64,
    |cx, a| Some(a.cast::<FloatAttr>(cx)?.value(cx)),
    |v| Some(FloatAttr::new(cx, Type::f64(cx), v).into()));
by_value!([V: View<Handle = Attribute> + 'static] AttrOf<V> => V, |_cx, a| a.cast(_cx), |v| Some(v.into()));
by_value!([V: View<Handle = Type> + 'static] TypeOf<V> => V,
    |cx, a| a.cast::<TypeAttr>(cx)?.value(cx).cast(cx),
    |v| Some(TypeAttr::new(cx, v).into()));
by_value!([E: Enum + 'static] EnumOf<E> => E,
    |cx, a| E::from_value(enum_value(cx, a)?),
    |v| Some(integer(cx, E::def().bits, v.to_value())));
by_value!([E: Enum + 'static, A: DataView] EnumIn<E, A> => E,
    |cx, a| E::from_value(enum_value(cx, a)?),
    |v| Some(Attribute::of_def(cx, A::def(), &[EnumOf::<E>::write(cx, v)])));

macro_rules! integers {
    ($signedness:ident: $($rust:ty)*) => {$(
        by_value!([] Signless<$rust> => $rust,
            |cx, a| Some(a.cast::<IntegerAttr>(cx)?.wrapping_i64(cx) as $rust),
            |v| Some(integer(cx, <$rust>::BITS, v)));
        by_value!([] WithSign<$rust> => $rust,
            |cx, a| Signless::<$rust>::read(cx, a),
            |v| Some(IntegerAttr::new(cx, IntegerType::new(cx, <$rust>::BITS, Signedness::$signedness), v).into()));
    )*};
}

integers!(Signed: i8 i16 i32 i64);
integers!(Unsigned: u8 u16 u32 u64);

/// Implements [`Stored`] for a value that is borrowed from the context.
macro_rules! by_reference {
    ($($marker:ty => $rust:ty, $view:ident::$get:ident;)*) => {$(
        impl Stored for $marker {
            type Read<'c> = &'c $rust;
            type Given<'a> = &'a $rust;
            type Owned = <$rust as ToOwned>::Owned;

            fn read(cx: &Context, attribute: Attribute) -> Option<&$rust> {
                Some(attribute.cast::<$view>(cx)?.$get(cx))
            }

            fn write(cx: &Context, value: &$rust) -> Option<Attribute> {
                Some($view::new(cx, value).into())
            }

            fn own(value: &$rust) -> Self::Owned {
                value.to_owned()
            }

            fn lend(value: &Self::Owned) -> &$rust {
                value
            }
        }
    )*};
}

by_reference! {
    Str => str, StringAttr::value;
    Dense<bool> => [bool], DenseBoolArrayAttr::values;
    Dense<i8> => [i8], DenseI8ArrayAttr::values;
    Dense<i16> => [i16], DenseI16ArrayAttr::values;
    Dense<i32> => [i32], DenseI32ArrayAttr::values;
    Dense<i64> => [i64], DenseI64ArrayAttr::values;
    Dense<f32> => [f32], DenseF32ArrayAttr::values;
    Dense<f64> => [f64], DenseF64ArrayAttr::values;
}

fn write_array<'a, S: Stored>(
    cx: &Context,
    values: impl IntoIterator<Item = S::Given<'a>>,
) -> Option<Attribute> {
    // An array has no way to leave out a unit that is not set.
    let element = |value| S::write(cx, value).unwrap_or_else(|| BoolAttr::new(cx, false).into());
    Some(ArrayAttr::new(cx, &values.into_iter().map(element).collect::<Vec<_>>()).into())
}

impl<S: Stored> Stored for List<S> {
    type Read<'c> = Vec<S::Read<'c>>;
    type Given<'a> = &'a [S::Owned];
    type Owned = Vec<S::Owned>;

    fn read(cx: &Context, attribute: Attribute) -> Option<Self::Read<'_>> {
        attribute
            .cast::<ArrayAttr>(cx)?
            .values(cx)
            .iter()
            .map(|&element| S::read(cx, element))
            .collect()
    }

    fn write(cx: &Context, values: &[S::Owned]) -> Option<Attribute> {
        write_array::<S>(cx, values.iter().map(S::lend))
    }

    fn own(values: Self::Read<'_>) -> Self::Owned {
        values.into_iter().map(S::own).collect()
    }

    fn lend(values: &Self::Owned) -> &[S::Owned] {
        values
    }
}

impl<S: Stored> Stored for Maybe<S> {
    type Read<'c> = Option<S::Read<'c>>;
    type Given<'a> = Option<S::Given<'a>>;
    type Owned = Option<S::Owned>;

    fn read(cx: &Context, attribute: Attribute) -> Option<Self::Read<'_>> {
        Some(List::<S>::read(cx, attribute)?.pop())
    }

    fn write(cx: &Context, value: Self::Given<'_>) -> Option<Attribute> {
        write_array::<S>(cx, value)
    }

    fn own(value: Self::Read<'_>) -> Self::Owned {
        value.map(S::own)
    }

    fn lend(value: &Self::Owned) -> Self::Given<'_> {
        value.as_ref().map(S::lend)
    }
}
