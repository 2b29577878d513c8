//! Defaults and conversions of inherent attributes and properties.

use std::sync::OnceLock;

use super::codec;
use super::{Codec, OpDef, Presence, SlotDef, Storage, groups};
use crate::attributes::{BoolAttr, DenseI32ArrayAttr};
use crate::{Attribute, Context, Result};

/// The slots of an op that have a value when none is given, each with that value once it has been made.
#[derive(Default)]
pub(crate) struct Fillings(Box<[(usize, &'static SlotDef, OnceLock<Attribute>)]>);

impl Fillings {
    pub fn of(def: &'static OpDef) -> Self {
        let filled = def.slots.iter().enumerate().filter(|(_, slot)| {
            matches!(slot.presence, Presence::Filled(_))
                || matches!(slot.storage, Storage::SegmentSizes(_))
        });
        Self(filled.map(|(index, slot)| (index, slot, OnceLock::new())).collect())
    }

    /// Fills the empty slots of a new op.
    #[inline]
    pub fn fill(&self, cx: &Context, slots: &mut [Option<Attribute>]) {
        for &(index, slot, ref known) in &self.0 {
            let make = || Self::make(slot, cx).inspect(|&made| _ = known.set(made));
            slots[index] = slots[index].or(known.get().copied()).or_else(make);
        }
    }

    #[cold]
    fn make(slot: &SlotDef, cx: &Context) -> Option<Attribute> {
        match slot.storage {
            Storage::SegmentSizes(count) => {
                Some(groups::sizes_attribute(cx, std::iter::repeat_n(0, count)))
            }
            _ => filling(slot, cx),
        }
    }
}

pub(crate) fn default(slot: &SlotDef, cx: &Context) -> Option<Attribute> {
    match slot.presence {
        Presence::Filled(default) | Presence::Implied(default) => default.constant(cx),
        Presence::Required | Presence::Optional => None,
    }
}

/// What the slot holds when it is given nothing.
pub(crate) fn filling(slot: &SlotDef, cx: &Context) -> Option<Attribute> {
    if let Presence::Filled(default) = slot.presence { default.constant(cx) } else { None }
}

/// What a format that must write something writes for an empty slot.
pub(crate) fn absent_value(slot: &SlotDef, cx: &Context) -> Option<Attribute> {
    match slot.storage {
        Storage::Property(Codec::Unit) => Some(BoolAttr::new(cx, false).into()),
        _ => default(slot, cx),
    }
}

/// A unit property that is not set is stored as nothing, however the text says so.
pub(crate) fn normalize(slot: &SlotDef, cx: &Context, value: Attribute) -> Option<Attribute> {
    let is_unset =
        matches!(slot.storage, Storage::Property(Codec::Unit)) && value.is::<BoolAttr>(cx);
    (!is_unset).then_some(value)
}

/// Whether the slot says something that leaving it out of the text would not.
pub(crate) fn is_set(slot: &SlotDef, cx: &Context, value: Option<Attribute>) -> bool {
    value.is_some() && value != default(slot, cx)
}

/// What the slot stores for an entry of the generic form's `<{...}>`.
pub(crate) fn convert(
    slot: &SlotDef,
    cx: &Context,
    attribute: Attribute,
) -> Result<Attribute, String> {
    let invalid = || {
        format!(
            "Invalid attribute `{}` in property conversion: {}",
            slot.name,
            attribute.display(cx)
        )
    };
    match slot.storage {
        Storage::Attribute(class) => {
            class.holds(cx, attribute).then_some(attribute).ok_or_else(invalid)
        }
        Storage::Property(ref codec) => codec::convert(codec, cx, attribute).ok_or_else(invalid),
        Storage::SegmentSizes(count) => {
            match attribute.cast::<DenseI32ArrayAttr>(cx).map(|a| a.values(cx).len()) {
                Some(found) if found == count => Ok(attribute),
                Some(found) => {
                    Err(format!("size mismatch in attribute conversion: {found} vs {count}"))
                }
                None => Err("expected DenseI32ArrayAttr for key `value`".into()),
            }
        }
    }
}

/// Says how `attribute` breaks the slot's constraint, if it does.
pub(crate) fn check(slot: &SlotDef, cx: &Context, attribute: Attribute) -> Result<(), String> {
    let admits = || slot.constraint.predicate.admits_attribute(cx, attribute);
    let (holds, noun) = match &slot.storage {
        Storage::Attribute(_) => (admits(), "attribute"),
        Storage::Property(codec) => (codec::stores(codec, cx, attribute) && admits(), "property"),
        Storage::SegmentSizes(_) => return convert(slot, cx, attribute).map(drop),
    };
    if holds { Ok(()) } else { Err(broken(noun, slot.name, slot.constraint.summary)) }
}

pub(crate) fn broken(noun: &str, name: &str, summary: &str) -> String {
    format!("{noun} '{name}' failed to satisfy constraint: {summary}")
}
