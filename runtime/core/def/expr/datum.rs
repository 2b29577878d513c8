//! The values that expressions compute, and their passage into and out of Rust functions.

use crate::attributes::{AttrData, FloatAttr, IntegerAttr, StringAttr, TypeAttr};
use crate::def::{DataDef, Params};
use crate::types::{FunctionType, TupleType, TypeData, VectorType};
use crate::{Attribute, Block, Context, Operation, Region, Type, Value};

#[derive(Clone, PartialEq)]
pub enum Datum<'c> {
    Null,
    /// Also a bool or an enum. It is wide enough for both `int64_t` and `uint64_t`.
    Int(i128),
    Float(f64),
    Str(&'c [u8]),
    Type(Type),
    Attribute(Attribute),
    Value(Value),
    Operation(Operation),
    Region(Region),
    Block(Block),
    List(Vec<Datum<'c>>),
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Unknown,
    Invalid,
}

impl From<crate::Invalid> for Stop {
    fn from(_: crate::Invalid) -> Self {
        Self::Invalid
    }
}

pub type Outcome<'c> = Result<Datum<'c>, Stop>;

impl Datum<'_> {
    fn data<'c>(&self, cx: &'c Context) -> Option<(&'static DataDef, &'c Params)> {
        match *self {
            Self::Type(ty) => ty.data(cx),
            Self::Attribute(attribute) => attribute.data(cx),
            _ => None,
        }
    }

    /// The dialect and mnemonic of a type or attribute that is carried as text.
    pub(crate) fn carried<'c>(&self, cx: &'c Context) -> Option<(&'c str, &'c str)> {
        let (dialect, body) = match *self {
            Self::Type(ty) if let TypeData::Opaque { dialect, body } = ty.storage(cx) => {
                (dialect, body)
            }
            Self::Attribute(attribute)
                if let AttrData::Opaque { dialect, body, .. } = attribute.storage(cx) =>
            {
                (dialect, body)
            }
            _ => return None,
        };
        let mut words = body
            .text(cx)
            .trim_start()
            .split(|c: char| !c.is_ascii_alphanumeric() && !"_.$".contains(c));
        Some((dialect.as_str(cx), words.next()?))
    }

    /// The def of a dialect's type or attribute, even one that is carried as text.
    pub(crate) fn def(&self, cx: &Context) -> Option<&'static DataDef> {
        self.data(cx).map(|(def, _)| def).or_else(|| {
            let (dialect, mnemonic) = self.carried(cx)?;
            let dialect = cx.dialect(dialect)?;
            if matches!(self, Self::Type(_)) {
                dialect.type_def(mnemonic)
            } else {
                dialect.attribute_def(mnemonic)
            }
        })
    }

    pub(crate) fn is_of(&self, cx: &Context, def: &DataDef) -> bool {
        match self.data(cx) {
            Some((own, _)) => own == def,
            None => self.carried(cx) == Some((def.dialect, def.mnemonic)),
        }
    }

    pub(super) fn parameter(
        &self,
        cx: &Context,
        def: &DataDef,
        position: usize,
    ) -> Outcome<'static> {
        match self.data(cx) {
            Some((own, params)) if own == def => give(*params.get(position).ok_or(Stop::Unknown)?),
            None if self.carried(cx).is_some_and(|(dialect, _)| dialect == def.dialect) => {
                Err(Stop::Unknown)
            }
            None if *self == Self::Null => Ok(Datum::Null),
            _ => Err(Stop::Invalid),
        }
    }
}

/// Converts the argument at `position` for a Rust function.
pub fn take<'a, 'c, T: Argument<'a, 'c>>(
    cx: &'c Context,
    arguments: &'a [Datum<'c>],
    position: usize,
) -> Result<T, Stop> {
    T::from_datum(cx, arguments.get(position).ok_or(Stop::Invalid)?)
}

/// Converts the result of a Rust function.
pub fn give<'c>(result: impl Into<Datum<'c>>) -> Outcome<'c> {
    Ok(result.into())
}

pub trait Argument<'a, 'c>: Sized {
    fn from_datum(cx: &'c Context, datum: &'a Datum<'c>) -> Result<Self, Stop>;
}

macro_rules! arguments {
    ($cx:ident; $($ty:ty: $($pattern:pat => $value:expr),+;)*) => {$(
        impl<'a, 'c> Argument<'a, 'c> for $ty {
            #[inline]
            fn from_datum($cx: &'c Context, datum: &'a Datum<'c>) -> Result<Self, Stop> {
                let _ = $cx;
                match *datum {
                    $($pattern => Ok($value),)+
                    _ => Err(Stop::Invalid),
                }
            }
        }
    )*};
}

arguments! { cx;
    bool: Datum::Int(value) => value != 0;
    i128: Datum::Int(value) => value;
    i64: Datum::Int(value) => value as i64;
    u32: Datum::Int(value) => value.try_into().map_err(|_| Stop::Invalid)?;
    usize: Datum::Int(value) => value.try_into().map_err(|_| Stop::Invalid)?;
    f64: Datum::Float(value) => value, Datum::Int(value) => value as f64;
    &'c [u8]: Datum::Str(bytes) => bytes;
    &'c str: Datum::Str(bytes) => str::from_utf8(bytes).map_err(|_| Stop::Invalid)?;
    &'a [Datum<'c>]: Datum::List(ref elements) => elements;
    Type: Datum::Type(ty) => ty;
    Attribute: Datum::Attribute(attribute) => attribute;
    Value: Datum::Value(value) => value;
    Operation: Datum::Operation(op) => op;
    Region: Datum::Region(region) => region;
    Block: Datum::Block(block) => block;
    FunctionType: Datum::Type(ty) => ty.cast(cx).ok_or(Stop::Invalid)?;
    TupleType: Datum::Type(ty) => ty.cast(cx).ok_or(Stop::Invalid)?;
    VectorType: Datum::Type(ty) => ty.cast(cx).ok_or(Stop::Invalid)?;
    FloatAttr: Datum::Attribute(attribute) => attribute.cast(cx).ok_or(Stop::Invalid)?;
    IntegerAttr: Datum::Attribute(attribute) => attribute.cast(cx).ok_or(Stop::Invalid)?;
    StringAttr: Datum::Attribute(attribute) => attribute.cast(cx).ok_or(Stop::Invalid)?;
    TypeAttr: Datum::Attribute(attribute) => attribute.cast(cx).ok_or(Stop::Invalid)?;
}

impl<'a, 'c> Argument<'a, 'c> for &'a Datum<'c> {
    fn from_datum(_: &'c Context, datum: &'a Datum<'c>) -> Result<Self, Stop> {
        Ok(datum)
    }
}

impl<'a, 'c, T: Argument<'a, 'c>> Argument<'a, 'c> for Option<T> {
    fn from_datum(cx: &'c Context, datum: &'a Datum<'c>) -> Result<Self, Stop> {
        if matches!(datum, Datum::Null) { Ok(None) } else { T::from_datum(cx, datum).map(Some) }
    }
}

impl<'a, 'c, T: Argument<'a, 'c>> Argument<'a, 'c> for Vec<T> {
    fn from_datum(cx: &'c Context, datum: &'a Datum<'c>) -> Result<Self, Stop> {
        <&[Datum<'c>]>::from_datum(cx, datum)?
            .iter()
            .map(|element| T::from_datum(cx, element))
            .collect()
    }
}

macro_rules! results {
    ($($ty:ty: $value:ident => $datum:expr;)*) => {$(
        impl<'c> From<$ty> for Datum<'c> {
            #[inline]
            fn from($value: $ty) -> Self {
                $datum
            }
        }
    )*};
}

results! {
    bool: value => Self::Int(value.into());
    i128: value => Self::Int(value);
    i64: value => Self::Int(value.into());
    u32: value => Self::Int(value.into());
    usize: value => Self::Int(value as i128);
    f64: value => Self::Float(value);
    &'c str: value => Self::Str(value.as_bytes());
    Type: ty => Self::Type(ty);
    Attribute: attribute => Self::Attribute(attribute);
    Value: value => Self::Value(value);
    Operation: op => Self::Operation(op);
    Region: region => Self::Region(region);
    Block: block => Self::Block(block);
}

impl<T: Into<Self>> From<Option<T>> for Datum<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Datum<'_> {
    fn from(elements: Vec<T>) -> Self {
        Self::List(elements.into_iter().map(T::into).collect())
    }
}

impl<T: Into<Self> + Clone> From<&[T]> for Datum<'_> {
    fn from(elements: &[T]) -> Self {
        Self::List(elements.iter().cloned().map(T::into).collect())
    }
}
