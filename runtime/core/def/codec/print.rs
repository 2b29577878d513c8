//! Writes one stored value.

use super::Codec;
use super::convert::{enum_value, list_items};
use crate::attributes::{
    AffineMapAttr, BoolAttr, DenseArrayAttr, IntegerAttr, StringAttr, TypeAttr, UnitAttr,
};
use crate::def::{DataDef, EnumDef, EnumKind};
use crate::text::Printer;
use crate::{Attribute, Type};

impl Codec {
    pub(in crate::def) fn print(&self, p: &mut Printer<'_>, value: Attribute) {
        // A value of another kind than the codec expects is written in full, and so not lost.
        if self.try_print(p, value).is_none() {
            p.attribute(value);
        }
    }

    fn try_print(&self, p: &mut Printer<'_>, value: Attribute) -> Option<()> {
        let cx = p.cx();
        match *self {
            Self::Attribute => p.attribute(value),
            Self::Untyped(_) | Self::Float(_) | Self::String => p.attribute_without_type(value),
            Self::Stripped(def) => def.print_stripped_attribute(p, value),
            Self::DenseArray(_) => p.stripped_dense_array(value.cast::<DenseArrayAttr>(cx)?),
            Self::SymbolName => {
                p.symbol_name(value.cast::<StringAttr>(cx)?.identifier(cx).as_bytes(cx))
            }
            Self::Type => p.ty(value.cast::<TypeAttr>(cx)?.value(cx)),
            Self::StrippedType(def) => {
                def.print_stripped_type(p, value.cast::<TypeAttr>(cx)?.value(cx))
            }
            Self::Unit => p.text(if value.is::<UnitAttr>(cx) { "unit" } else { "unit_absent" }),
            Self::Bool => p.display(value.cast::<BoolAttr>(cx)?.value(cx)),
            Self::Signed(_) => p.display(value.cast::<IntegerAttr>(cx)?.wrapping_i64(cx)),
            Self::Unsigned(_) => p.display(value.cast::<IntegerAttr>(cx)?.wrapping_u64(cx)),
            Self::AffineMap => p.affine_map(value.cast::<AffineMapAttr>(cx)?),
            Self::Enum(def)
            | Self::EnumKeyword(def)
            | Self::EnumParameter(def)
            | Self::EnumAttr(def, _) => {
                self.print_enum(p, def, enum_value(cx, value)?);
            }
            Self::Tagged(tag, inner) => inner.print_tagged(p, tag, value),
            Self::Maybe(inner) => match list_items(cx, value)?.first() {
                Some(&value) => inner.print_tagged(p, "some", value),
                None => p.text("none"),
            },
            Self::List(item) | Self::BareMaybe(item) => {
                p.comma_separated(list_items(cx, value)?, |p, x| item.print(p, x))
            }
            Self::Bracketed(item) => {
                let items = list_items(cx, value)?;
                p.text("[");
                p.comma_separated(items, |p, x| item.print(p, x));
                p.text("]");
            }
        }
        Some(())
    }

    fn print_tagged(&self, p: &mut Printer<'_>, tag: &str, value: Attribute) {
        p.text(tag);
        p.text("<");
        self.print(p, value);
        p.text(">");
    }

    fn print_enum(&self, p: &mut Printer<'_>, def: &EnumDef, value: u64) {
        let text = def.spell(value);
        match (self, def.kind) {
            (Self::EnumKeyword(_), EnumKind::Bits { .. }) if !value.is_power_of_two() => {
                p.string(&*text)
            }
            (Self::EnumParameter(_), EnumKind::Bits { .. })
            | (_, EnumKind::Bits { quoted: false, .. })
                if value.count_ones() > 1 =>
            {
                p.text(&text);
            }
            _ => p.keyword_or_string(&*text),
        }
    }
}

impl DataDef {
    fn print_stripped_attribute(&self, p: &mut Printer<'_>, value: Attribute) {
        let cx = p.cx();
        if p.carried_attribute(value, self.dialect, self.mnemonic) {
            return;
        }
        let is_own = value.data(cx).is_some_and(|(def, _)| def == self && def.self_type.is_none());
        if !(is_own && !p.may_write_alias(value) && p.writes(|p| self.print_attribute(value, p))) {
            p.attribute(value);
        }
    }

    pub(in crate::def) fn print_stripped_type(&self, p: &mut Printer<'_>, ty: Type) {
        let cx = p.cx();
        if p.carried_type(ty, self.dialect, self.mnemonic) {
            return;
        }
        let is_own = ty.data(cx).is_some_and(|(def, _)| def == self);
        if !(is_own && !p.may_write_type_alias(ty) && p.writes(|p| self.print_type(ty, p))) {
            p.ty(ty);
        }
    }
}
