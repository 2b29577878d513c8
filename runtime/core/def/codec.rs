//! The attributes that store values.

use super::Codec;
use crate::attributes::{
    ArrayAttr, BoolAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, FloatAttr, IntegerAttr, StringAttr,
    TypeAttr, UnitAttr,
};
use crate::def::expr::Expr;
use crate::def::{EnumDef, EnumKind};
use crate::{Attribute, Context, Type};

pub(crate) fn integer(cx: &Context, bits: u32, value: impl Into<i128>) -> Attribute {
    IntegerAttr::new(cx, Type::integer(cx, bits), value).into()
}

/// The value of an enum, stored as an integer or as the one parameter of an attribute.
pub(crate) fn enum_value(cx: &Context, stored: Attribute) -> Option<u64> {
    let integer = match stored.data(cx) {
        Some((_, [value])) => (*value)?,
        _ => stored,
    };
    Some(integer.cast::<IntegerAttr>(cx)?.wrapping_u64(cx))
}

/// Whether an integer codec can hold `value`.
pub(crate) fn fits(codec: &Codec, value: i128) -> bool {
    match *codec {
        Codec::Signed(bits) => matches!(value >> (bits.clamp(1, 128) - 1), 0 | -1),
        Codec::Unsigned(bits) => value >> bits.min(127) == 0,
        _ => false,
    }
}

/// Tests the type that `value` stores, or else `value` itself.
pub(crate) fn satisfies(codec: &Codec, cx: &Context, value: Attribute, predicate: Expr) -> bool {
    match value.cast::<TypeAttr>(cx).filter(|_| codec.is_type()) {
        Some(ty) => predicate.holds(cx, ty.value(cx)),
        None => predicate.holds(cx, value),
    }
}

pub(crate) fn store_enum(codec: &Codec, cx: &Context, def: &EnumDef, value: u64) -> Attribute {
    let value = integer(cx, def.bits, value);
    match codec {
        Codec::EnumAttr(_, wrapper) => Attribute::of_def(cx, wrapper, &[Some(value)]),
        _ => value,
    }
}

pub(crate) fn store_list(codec: &Codec, cx: &Context, items: &[Attribute]) -> Attribute {
    let integers =
        || items.iter().filter_map(|item| Some(item.cast::<IntegerAttr>(cx)?.wrapping_i64(cx)));
    match codec {
        Codec::DenseList(item) if **item == Codec::Signed(32) => {
            DenseI32ArrayAttr::new(cx, &integers().map(|value| value as i32).collect::<Vec<_>>())
                .into()
        }
        Codec::DenseList(_) => DenseI64ArrayAttr::new(cx, &integers().collect::<Vec<_>>()).into(),
        _ => ArrayAttr::new(cx, items).into(),
    }
}

/// The stored form of a property that the generic form gives as `attribute`.
pub(crate) fn convert(codec: &Codec, cx: &Context, attribute: Attribute) -> Option<Attribute> {
    match codec {
        Codec::Unit => match attribute.cast::<BoolAttr>(cx) {
            Some(flag) if flag.value(cx) => Some(UnitAttr::new(cx).into()),
            Some(_) => Some(attribute),
            None => attribute.is::<UnitAttr>(cx).then_some(attribute),
        },
        Codec::Bool => attribute.is::<BoolAttr>(cx).then_some(attribute),
        &Codec::Signed(bits) | &Codec::Unsigned(bits) => {
            // MLIR writes an unsigned property as a signless integer, which may look negative.
            let given = attribute.cast::<IntegerAttr>(cx)?;
            let value = given.to_i128(cx)?;
            (given.ty(cx).bit_width(cx) == Some(bits) || fits(codec, value))
                .then(|| integer(cx, bits, value))
        }
        Codec::Float(_) => attribute.is::<FloatAttr>(cx).then_some(attribute),
        Codec::String => attribute.is::<StringAttr>(cx).then_some(attribute),
        Codec::Enum(def) | Codec::EnumAttr(def, _) => {
            let value = enum_value(cx, attribute).filter(|&value| def.allows(value))?;
            Some(store_enum(codec, cx, def, value))
        }
        Codec::Tagged(_, value) => convert(value, cx, attribute),
        Codec::Bracketed(item)
        | Codec::DenseList(item)
        | Codec::Maybe(item)
        | Codec::BareMaybe(item) => {
            let items =
                list_items(cx, attribute)?.into_iter().map(|stored| convert(item, cx, stored));
            let items = items.collect::<Option<Vec<_>>>()?;
            (matches!(codec, Codec::Bracketed(_) | Codec::DenseList(_)) || items.len() <= 1)
                .then(|| store_list(codec, cx, &items))
        }
        _ => Some(attribute),
    }
}

/// Whether `attribute` is the stored form of a property with this codec.
pub(crate) fn stores(codec: &Codec, cx: &Context, attribute: Attribute) -> bool {
    convert(codec, cx, attribute) == Some(attribute)
}

/// Whether `none` is the text of a value, and so cannot say that there is none.
pub(crate) fn has_none_case(codec: &Codec) -> bool {
    matches!(codec, Codec::Enum(def) | Codec::EnumAttr(def, _) if def.read("none").is_some())
}

/// Whether the text of a value takes in what follows a comma.
fn goes_on_after_comma(codec: &Codec) -> bool {
    match codec {
        Codec::Enum(def) | Codec::EnumAttr(def, _) => {
            matches!(def.kind, EnumKind::Bits { quoted: false, .. }) && def.separator() == Some(",")
        }
        Codec::BareMaybe(item) => goes_on_after_comma(item),
        _ => false,
    }
}

/// Whether the text of a property would read back as another value. Without a `value`, whether that of any would.
pub(crate) fn is_ambiguous(codec: &Codec, value: Option<(&Context, Attribute)>) -> bool {
    let (item, counts) = match codec {
        Codec::BareMaybe(item) if has_none_case(item) => (item, 0..1),
        Codec::Bracketed(item) if goes_on_after_comma(item) => (item, 2..usize::MAX),
        Codec::BareMaybe(item) | Codec::Bracketed(item) | Codec::Maybe(item) => (item, 0..0),
        _ => return false,
    };
    let Some((cx, list)) = value else { return !counts.is_empty() || is_ambiguous(item, None) };
    let items = list_items(cx, list).unwrap_or_default();
    counts.contains(&items.len()) || items.iter().any(|&it| is_ambiguous(item, Some((cx, it))))
}

/// The elements of an array or a dense array.
pub(crate) fn list_items(cx: &Context, list: Attribute) -> Option<Vec<Attribute>> {
    match list.cast::<ArrayAttr>(cx) {
        Some(array) => Some(array.values(cx).to_vec()),
        None => Some(list.cast::<crate::attributes::DenseArrayAttr>(cx)?.elements(cx).collect()),
    }
}
