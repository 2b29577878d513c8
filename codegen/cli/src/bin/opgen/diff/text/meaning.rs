//! What a stored value means, in words that are the same for both versions.

use opgen_runtime::__private::{EnumDef, Linked, inspect};
use opgen_runtime::attributes::{FloatAttr, IntegerAttr};
use opgen_runtime::{Attribute, Context};
use opgen_schema::{Codec, ExprKind, Slot, Storage, Test};

use super::{Version, Versions};

/// A value of one version, with the codec that says how to read it.
pub struct Stored<'a> {
    pub value: Option<Attribute>,
    pub codec: &'a Codec<Linked>,
}

/// The codec by which the value of a slot is read.
pub fn codec_of(slot: &Slot<Linked>) -> Codec<Linked> {
    match &slot.storage {
        Storage::Property(codec) => codec.clone(),
        _ if is_array(slot) => Codec::ANY,
        _ => tested_enums(slot).next().map_or(Codec::ANY, Codec::Enum),
    }
}

fn tested_enums(slot: &Slot<Linked>) -> impl Iterator<Item = &'static EnumDef> {
    slot.constraint.predicate.walk().filter_map(|part| match part.kind {
        ExprKind::Is(Test::Enum(def)) => Some(def),
        _ => None,
    })
}

fn is_array(slot: &Slot<Linked>) -> bool {
    slot.constraint.predicate.walk().any(|part| part.kind == ExprKind::Every)
}

pub fn enum_of(slot: &Slot<Linked>) -> Option<&'static EnumDef> {
    enum_in(&codec_of(slot))
}

pub fn enum_in(codec: &Codec<Linked>) -> Option<&'static EnumDef> {
    match *codec {
        Codec::Enum(def)
        | Codec::EnumKeyword(def)
        | Codec::EnumParameter(def)
        | Codec::EnumAttr(def, _) => Some(def),
        _ => enum_in(codec.inner()?),
    }
}

impl Version {
    /// The name in code and the value of each case.
    fn symbols(&self, def: &EnumDef) -> Vec<(&str, u64)> {
        let written = self.written.get(def.name).into_iter();
        written
            .flat_map(|it| {
                it.members.iter().map(|(symbol, _)| &**symbol).zip(it.values.iter().copied())
            })
            .collect()
    }
}

impl Versions {
    pub fn has_same_cases(&self, old: &EnumDef, new: &EnumDef) -> bool {
        (old.bits, &old.cases, &old.kind) == (new.bits, &new.cases, &new.kind)
            && old.cases.iter().all(|case| self.renumber(old, new, case.value) == case.value)
    }

    /// Whether a case has another number, in an enum that the slot holds in an array or as one of several choices.
    pub fn renumbers_inner_cases(&self, old: &Slot<Linked>, new: &Slot<Linked>) -> bool {
        let mut pairs = tested_enums(old).zip(tested_enums(new)).skip(usize::from(!is_array(old)));
        pairs.any(|(old, new)| {
            old.cases.iter().any(|it| self.renumber(old, new, it.value) != it.value)
        })
    }

    /// The new number of an old value. A case is known by its name in code, or else by its spelling.
    fn renumber(&self, old: &EnumDef, new: &EnumDef, value: u64) -> u64 {
        let (before, after) = (self.old.symbols(old), self.new.symbols(new));
        let case = |value| {
            let symbol = before.iter().find(|case| case.1 == value).map(|case| case.0);
            let by_symbol = after.iter().find(|case| Some(case.0) == symbol).map(|case| case.1);
            by_symbol.or_else(|| new.read(&old.spell(value))).unwrap_or(value)
        };
        match old.separator() {
            None => case(value),
            Some(_) => (0..64)
                .map(|bit| value & 1 << bit)
                .filter(|&bit| bit != 0)
                .fold(0, |all, bit| all | case(bit)),
        }
    }

    /// How the new version reads a value, if that is not what the old one meant.
    pub fn difference(&self, old: &Stored<'_>, new: &Stored<'_>) -> Option<String> {
        let enums = enum_in(old.codec).zip(enum_in(new.codec));
        let as_new = |def: &EnumDef, value| match enums {
            Some((old, new)) => spelling(new, self.renumber(old, new, value))
                .unwrap_or_else(|| def.spell(value).into()),
            None => def.spell(value).into(),
        };
        let reread = |text: String| {
            Attribute::parse(&self.new.cx, &text)
                .map_or(text, |it| it.display(&self.new.cx).to_string())
        };
        let meant = words(&self.old.cx, old, &as_new, &reread);
        let read = words(
            &self.new.cx,
            new,
            &|def, value| spelling(def, value).unwrap_or_else(|| value.to_string()),
            &|text| text,
        );
        (meant != read).then(|| format!("is {read}, and not {meant}"))
    }
}

fn spelling(def: &EnumDef, value: u64) -> Option<String> {
    def.allows(value).then(|| def.spell(value).into())
}

/// Numbers by their values, whatever their widths, cases by `case`, and the rest by `other`.
fn words(
    cx: &Context,
    stored: &Stored<'_>,
    case: &dyn Fn(&EnumDef, u64) -> String,
    other: &dyn Fn(String) -> String,
) -> String {
    let Some(value) = stored.value else { return "absent".to_owned() };
    let inner = inspect::parts(cx, value).and_then(|(_, params)| *params.first()?);
    let integer = |value: Attribute| value.cast::<IntegerAttr>(cx)?.value(cx);
    let unsigned = |value, bits: u32| {
        Some(integer(value)?.cast_unsigned() & (u64::MAX >> (64 - bits.clamp(1, 64))))
    };
    let known = match *stored.codec {
        Codec::Signed(_) => integer(value).map(|it| it.to_string()),
        Codec::Unsigned(bits) => unsigned(value, bits).map(|it| it.to_string()),
        Codec::Float(_) => value.cast::<FloatAttr>(cx).map(|it| it.value(cx).to_string()),
        Codec::Enum(def)
        | Codec::EnumKeyword(def)
        | Codec::EnumParameter(def)
        | Codec::EnumAttr(def, _) => {
            unsigned(inner.unwrap_or(value), def.bits).map(|number| case(def, number))
        }
        Codec::Tagged(_, ref codec) => {
            return words(cx, &Stored { value: Some(value), codec }, case, other);
        }
        ref list => list.inner().zip(inspect::list_items(cx, value)).map(|(codec, items)| {
            let items = items
                .into_iter()
                .map(|item| words(cx, &Stored { value: Some(item), codec }, case, other));
            format!("[{}]", items.collect::<Vec<_>>().join(", "))
        }),
    };
    known.unwrap_or_else(|| other(value.display(cx).to_string()))
}
