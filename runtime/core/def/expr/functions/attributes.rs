//! Reading and making builtin attributes. A function that reads one gives null for null, which is how
//! an absent optional attribute or parameter stays absent.

use super::plain::wrap;
use crate::arithmetic::{Bits, Element, Real};
use crate::attributes::{
    ArrayAttr, AttrData, DenseArrayAttr, DenseBoolArrayAttr, DenseElementsAttr, DenseF32ArrayAttr,
    DenseF64ArrayAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr, DenseI64ArrayAttr,
    DictionaryAttr, FlatSymbolRefAttr, FloatAttr, IntegerAttr, LocationAttr, StringAttr, TypeAttr,
};
use crate::def::expr::Stop::{Invalid, Unknown};
use crate::def::expr::{Datum, Outcome, Stop, classes, take};
use crate::types::{FloatKind, FloatType, IntegerType, ShapedType, Signedness};
use crate::{Attribute, Context, Identifier, Location, Type};

fn is_unsigned(cx: &Context, stored: &Datum<'_>) -> bool {
    let Datum::Attribute(attribute) = stored else { return false };
    let ty = attribute.cast::<IntegerAttr>(cx).and_then(|it| it.ty(cx).cast::<IntegerType>(cx));
    ty.is_some_and(|ty| ty.signedness(cx) == Signedness::Unsigned)
}

fn integer<'c>(cx: &Context, stored: &Datum<'c>, is_signed: bool) -> Outcome<'c> {
    match stored {
        Datum::Attribute(attribute) => {
            let integer = attribute.cast::<IntegerAttr>(cx).ok_or(Invalid)?;
            let width = integer.ty(cx).bit_width(cx).unwrap_or(64);
            Ok(wrap(integer.to_i128(cx).ok_or(Unknown)?, width, is_signed)?.into())
        }
        // The elements of a dense array are numbers already.
        Datum::Null | Datum::Int(_) => Ok(stored.clone()),
        _ => Err(Invalid),
    }
}

fn both<T: Element>(cx: &Context, a: Option<Attribute>, b: Option<Attribute>) -> Option<(T, T)> {
    T::from_attribute(cx, a?).zip(T::from_attribute(cx, b?))
}

pub(super) fn number(cx: &Context, ty: Type, value: &Datum<'_>) -> Result<Attribute, Stop> {
    Ok(match (value, ty.is::<FloatType>(cx)) {
        (&Datum::Attribute(attribute), _) => attribute,
        (&Datum::Float(value), true) => *FloatAttr::new(cx, ty, value),
        (&Datum::Int(value), true) => *FloatAttr::new(cx, ty, value as f64),
        (&Datum::Int(value), _) if classes::integer(ty, cx) || ty == Type::INDEX => {
            *IntegerAttr::new(cx, ty, value)
        }
        _ => return Err(Invalid),
    })
}

fn dense_array<'c>(cx: &'c Context, element: Type, list: &[Datum<'c>]) -> Result<Attribute, Stop> {
    macro_rules! array {
        ($view:ident, $wide:ty, $narrow:expr) => {{
            let values =
                (0..list.len()).map(|position| take::<$wide>(cx, list, position).map($narrow));
            *$view::new(cx, &values.collect::<Result<Vec<_>, _>>()?)
        }};
    }
    Ok(match element {
        Type::I1 => array!(DenseBoolArrayAttr, bool, |value| value),
        Type::I8 => array!(DenseI8ArrayAttr, i64, |value| value as i8),
        Type::I16 => array!(DenseI16ArrayAttr, i64, |value| value as i16),
        Type::I32 => array!(DenseI32ArrayAttr, i64, |value| value as i32),
        Type::I64 => array!(DenseI64ArrayAttr, i64, |value| value),
        Type::F32 => array!(DenseF32ArrayAttr, f64, |value| value as f32),
        Type::F64 => array!(DenseF64ArrayAttr, f64, |value| value),
        _ => return Err(Invalid),
    })
}

fn elements_of(cx: &Context, list: Attribute) -> Outcome<'static> {
    if let Some(array) = list.cast::<ArrayAttr>(cx) {
        return Ok(array.values(cx).into());
    }
    if let Some(array) = list.cast::<DenseI64ArrayAttr>(cx) {
        return Ok(array.values(cx).into());
    }
    let elements = list.cast::<DenseArrayAttr>(cx).ok_or(Invalid)?.elements(cx);
    let number = |element: Attribute| match element.cast::<IntegerAttr>(cx) {
        Some(integer) => Datum::from(integer.wrapping_i64(cx)),
        None => element.cast::<FloatAttr>(cx).map(|float| float.value(cx)).into(),
    };
    Ok(Datum::List(elements.map(number).collect()))
}

functions! {
    fn signed(cx, stored: &Datum<'c>) { integer(cx, stored, true)? }
    fn unsigned(cx, stored: &Datum<'c>) { integer(cx, stored, false)? }
    /// Signed, unless its type says otherwise. Only C++ that would crash on null calls it.
    fn int_value(cx, stored: &Datum<'c>) {
        if *stored == Datum::Null {
            return Err(Invalid);
        }
        integer(cx, stored, !is_unsigned(cx, stored))?
    }
    /// As `APInt` compares with a `uint64_t`. What is too wide to read is not that.
    fn has_bits(cx, stored: &Datum<'c>, number: i128) {
        match integer(cx, stored, false) {
            Ok(Datum::Int(own)) => own == wrap(number, 64, false)?,
            Ok(_) | Err(Unknown) => false,
            Err(stop) => return Err(stop),
        }
    }
    /// As `APInt` compares with another, whatever the types say of signs.
    fn same_integer(cx, a: Option<Attribute>, b: Option<Attribute>) {
        a == b || both::<Bits>(cx, a, b).is_some_and(|(a, b)| a == b)
    }
    /// As `APFloat` compares with another: the zeros are equal, and a NaN equals nothing.
    fn same_float(cx, a: Option<Attribute>, b: Option<Attribute>) {
        let exactly = |it: Real| it.convert(FloatKind::F128).0;
        both::<Real>(cx, a, b).map_or(a == b, |(a, b)| exactly(a) == exactly(b))
    }
    fn float(cx, stored: Option<FloatAttr>) { stored.map(|float| float.value(cx)) }
    fn type_value(cx, stored: Option<TypeAttr>) { stored.map(|ty| ty.value(cx)) }
    fn string(cx, stored: Option<Attribute>) {
        match stored.map(|attribute| attribute.storage(cx)) {
            None => Datum::Null,
            Some(AttrData::String { value, .. } | AttrData::SymbolRef { root: value, .. }) => Datum::Str(value.as_bytes(cx)),
            Some(_) => return Err(Invalid),
        }
    }
    /// The attributes in an array, or the numbers in a dense array.
    fn elements(cx, stored: Option<Attribute>) { stored.map(|list| elements_of(cx, list)).transpose()? }
    /// What an optional property holds, or null.
    fn only_element(cx, stored: Option<Attribute>) {
        stored.and_then(|array| array.cast::<ArrayAttr>(cx)?.values(cx).first().copied())
    }
    /// The integer attribute that holds an enum, taken out of any `EnumAttr` around it.
    fn enum_storage(cx, stored: Option<Attribute>) {
        match stored.and_then(|attribute| attribute.data(cx)) {
            Some((_, [integer])) => *integer,
            _ => stored,
        }
    }

    fn unit_attr(_) { Attribute::UNIT }
    fn integer_attr(cx, ty: Type, value: i128) { number(cx, ty, &Datum::Int(value))? }
    fn float_attr(cx, ty: Type, value: f64) { number(cx, ty, &Datum::Float(value))? }
    fn string_attr(cx, text: &[u8]) { *StringAttr::from_identifier(cx, Identifier::from_bytes(cx, text)) }
    fn symbol_ref_attr(cx, name: &str) { *FlatSymbolRefAttr::new(cx, name) }
    fn type_attr(cx, ty: Type) { *TypeAttr::new(cx, ty) }
    fn array_attr(cx, elements: Vec<Attribute>) { *ArrayAttr::new(cx, &elements) }
    fn empty_dictionary_attr(cx) { *DictionaryAttr::new(cx, &[]) }
    fn unknown_location_attr(cx) { *LocationAttr::new(cx, Location::UNKNOWN) }
    fn dense_array_attr(cx, element: Type, list: &[Datum<'c>]) { dense_array(cx, element, list)? }
    fn dense_elements_attr(cx, ty: Type, list: &[Datum<'c>]) {
        let ty = ty.cast::<ShapedType>(cx).ok_or(Invalid)?;
        let values = list.iter().map(|value| number(cx, ty.element_type(cx), value));
        *DenseElementsAttr::try_new(cx, ty, &values.collect::<Result<Vec<_>, _>>()?)?
    }
}
