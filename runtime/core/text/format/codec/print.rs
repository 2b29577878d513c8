//! Writes one stored value.

use crate::attributes::{
    AffineMapAttr, BoolAttr, DenseArrayAttr, IntegerAttr, StringAttr, TypeAttr, UnitAttr,
};
use crate::def::Codec;
use crate::def::codec::{enum_value, list_items};
use crate::def::{DataDef, EnumDef, EnumKind};
use crate::lexer::is_bare_identifier;
use crate::text::Printer;
use crate::{Attribute, Type};

pub(in crate::text::format) fn print(codec: &Codec, p: &mut Printer<'_>, value: Attribute) {
    // A value of another kind than the codec expects is written in full, and so not lost.
    if try_print(codec, p, value).is_none() {
        p.attribute(value);
    }
}

fn try_print(codec: &Codec, p: &mut Printer<'_>, value: Attribute) -> Option<()> {
    let cx = p.cx();
    match *codec {
        Codec::Attribute(_) => p.attribute(value),
        Codec::Untyped(..) | Codec::Float(_) | Codec::String => p.attribute_without_type(value),
        Codec::Stripped(def) => def.print_stripped_attribute(p, value),
        Codec::DenseArray(_) => p.stripped_dense_array(value.cast::<DenseArrayAttr>(cx)?),
        Codec::SymbolName => {
            p.symbol_name(value.cast::<StringAttr>(cx)?.identifier(cx).as_bytes(cx))
        }
        Codec::Type => p.ty(value.cast::<TypeAttr>(cx)?.value(cx)),
        Codec::StrippedType(def) => {
            def.print_stripped_type(p, value.cast::<TypeAttr>(cx)?.value(cx))
        }
        Codec::Unit => p.text(if value.is::<UnitAttr>(cx) { "unit" } else { "unit_absent" }),
        Codec::Bool => p.display(value.cast::<BoolAttr>(cx)?.value(cx)),
        Codec::Signed(_) => p.signed(value.cast::<IntegerAttr>(cx)?.wrapping_i64(cx)),
        Codec::Unsigned(_) => p.number(value.cast::<IntegerAttr>(cx)?.wrapping_u64(cx)),
        Codec::AffineMap => p.affine_map(value.cast::<AffineMapAttr>(cx)?),
        Codec::Enum(def)
        | Codec::EnumKeyword(def)
        | Codec::EnumParameter(def)
        | Codec::EnumAttr(def, _) => {
            print_enum(codec, p, def, enum_value(cx, value)?);
        }
        Codec::Tagged(tag, ref inner) => print_tagged(inner, p, tag, value),
        Codec::Maybe(ref inner) => match list_items(cx, value)?.first() {
            Some(&value) => print_tagged(inner, p, "some", value),
            None => p.text("none"),
        },
        Codec::BareMaybe(ref inner) => match list_items(cx, value)?.first() {
            Some(&value) => print(inner, p, value),
            None => p.text("none"),
        },
        Codec::List(ref item) => {
            p.comma_separated(list_items(cx, value)?, |p, x| print(item, p, x))
        }
        Codec::Bracketed(ref item) | Codec::DenseList(ref item) => {
            let items = list_items(cx, value)?;
            p.text("[");
            p.comma_separated(items, |p, x| print(item, p, x));
            p.text("]");
        }
    }
    Some(())
}

fn print_tagged(codec: &Codec, p: &mut Printer<'_>, tag: &str, value: Attribute) {
    p.text(tag);
    p.text("<");
    print(codec, p, value);
    p.text(">");
}

fn print_enum(codec: &Codec, p: &mut Printer<'_>, def: &EnumDef, value: u64) {
    let text = def.spell(value);
    let are_keywords = || {
        let mut cases = text.split(def.separator().unwrap_or_default());
        cases.all(|case| is_bare_identifier(case.trim_ascii().as_bytes()))
    };
    match (codec, &def.kind) {
        (Codec::EnumKeyword(_), EnumKind::Bits { .. }) if !value.is_power_of_two() => {
            p.string(&*text)
        }
        (Codec::EnumParameter(_), EnumKind::Bits { .. })
        | (_, EnumKind::Bits { quoted: false, .. })
            if value.count_ones() > 1 && are_keywords() =>
        {
            p.text(&text);
        }
        _ => p.keyword_or_string(&*text),
    }
}

impl DataDef {
    fn print_stripped_attribute(&self, p: &mut Printer<'_>, value: Attribute) {
        let cx = p.cx();
        if p.carried_attribute(value, self.dialect, self.mnemonic) {
            return;
        }
        let is_own = value.data(cx).is_some_and(|(def, _)| def == self && def.self_type.is_none());
        if !(is_own
            && !p.may_write_alias(value)
            && p.writes_body('#', |p| self.print_attribute(value, p)))
        {
            p.attribute(value);
        }
    }

    pub(in crate::text::format) fn print_stripped_type(&self, p: &mut Printer<'_>, ty: Type) {
        let cx = p.cx();
        if p.carried_type(ty, self.dialect, self.mnemonic) {
            return;
        }
        let is_own = ty.data(cx).is_some_and(|(def, _)| def == self);
        if !(is_own
            && !p.may_write_type_alias(ty)
            && p.writes_body('!', |p| self.print_type(ty, p)))
        {
            p.ty(ty);
        }
    }
}
