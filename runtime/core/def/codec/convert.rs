//! The attributes that store values.

use super::Codec;
use crate::attributes::{
    ArrayAttr, BoolAttr, DenseI32ArrayAttr, DenseI64ArrayAttr, FloatAttr, IntegerAttr, StringAttr,
    TypeAttr, UnitAttr,
};
use crate::def::EnumDef;
use crate::def::expr::Expr;
use crate::{Attribute, Context, Type};

pub(in crate::def) fn integer(cx: &Context, bits: u32, value: impl Into<i128>) -> Attribute {
    IntegerAttr::new(cx, Type::integer(cx, bits), value).into()
}

/// The value of an enum, stored as an integer or as the one parameter of an attribute.
pub(in crate::def) fn enum_value(cx: &Context, stored: Attribute) -> Option<u64> {
    let integer = match stored.data(cx) {
        Some((_, [value])) => (*value)?,
        _ => stored,
    };
    Some(integer.cast::<IntegerAttr>(cx)?.wrapping_u64(cx))
}

impl Codec {
    pub(in crate::def) fn is_type(&self) -> bool {
        matches!(self, Self::Type | Self::StrippedType(_))
    }

    /// Tests the type that `value` stores, or else `value` itself.
    pub(in crate::def) fn satisfies(
        &self,
        cx: &Context,
        value: Attribute,
        predicate: &Expr,
    ) -> bool {
        match value.cast::<TypeAttr>(cx).filter(|_| self.is_type()) {
            Some(ty) => predicate.holds(cx, ty.value(cx)),
            None => predicate.holds(cx, value),
        }
    }

    pub(super) fn store_enum(&self, cx: &Context, def: &EnumDef, value: u64) -> Attribute {
        let value = integer(cx, def.bits, value);
        match self {
            Self::EnumAttr(_, wrapper) => Attribute::of_def(cx, wrapper, &[Some(value)]),
            _ => value,
        }
    }

    pub(super) fn store_list(&self, cx: &Context, items: &[Attribute]) -> Attribute {
        let integers =
            || items.iter().filter_map(|item| Some(item.cast::<IntegerAttr>(cx)?.wrapping_i64(cx)));
        match self {
            Self::Bracketed(Self::Signed(32)) => DenseI32ArrayAttr::new(
                cx,
                &integers().map(|value| value as i32).collect::<Vec<_>>(),
            )
            .into(),
            Self::Bracketed(Self::Signed(64)) => {
                DenseI64ArrayAttr::new(cx, &integers().collect::<Vec<_>>()).into()
            }
            _ => ArrayAttr::new(cx, items).into(),
        }
    }

    /// The stored form of a property that the generic form gives as `attribute`.
    pub(in crate::def) fn convert(&self, cx: &Context, attribute: Attribute) -> Option<Attribute> {
        match *self {
            Self::Unit => match attribute.cast::<BoolAttr>(cx) {
                Some(flag) if flag.value(cx) => Some(UnitAttr::new(cx).into()),
                Some(_) => Some(attribute),
                None => attribute.is::<UnitAttr>(cx).then_some(attribute),
            },
            Self::Bool => attribute.is::<BoolAttr>(cx).then_some(attribute),
            Self::Signed(bits) | Self::Unsigned(bits) => {
                Some(integer(cx, bits, attribute.cast::<IntegerAttr>(cx)?.wrapping_i64(cx)))
            }
            Self::Float(_) => attribute.is::<FloatAttr>(cx).then_some(attribute),
            Self::String => attribute.is::<StringAttr>(cx).then_some(attribute),
            Self::Enum(def) | Self::EnumAttr(def, _) => {
                let value = enum_value(cx, attribute).filter(|&value| def.allows(value))?;
                Some(self.store_enum(cx, def, value))
            }
            Self::Tagged(_, value) => value.convert(cx, attribute),
            Self::Bracketed(item) | Self::Maybe(item) | Self::BareMaybe(item) => {
                let items =
                    list_items(cx, attribute)?.into_iter().map(|stored| item.convert(cx, stored));
                let items = items.collect::<Option<Vec<_>>>()?;
                (matches!(self, Self::Bracketed(_)) || items.len() <= 1)
                    .then(|| self.store_list(cx, &items))
            }
            _ => Some(attribute),
        }
    }

    /// Whether `attribute` is the stored form of a property with this codec.
    pub(in crate::def) fn stores(&self, cx: &Context, attribute: Attribute) -> bool {
        self.convert(cx, attribute) == Some(attribute)
    }
}

/// The elements of an array or a dense array.
pub(in crate::def) fn list_items(cx: &Context, list: Attribute) -> Option<Vec<Attribute>> {
    match list.cast::<ArrayAttr>(cx) {
        Some(array) => Some(array.values(cx).to_vec()),
        None => Some(list.cast::<crate::attributes::DenseArrayAttr>(cx)?.elements(cx).collect()),
    }
}
