//! Defaults and conversions of inherent attributes and properties.

use super::expr::Expr;
use super::{Codec, OpDef, Presence, SlotDef, Storage, groups};
use crate::attributes::{BoolAttr, DenseI32ArrayAttr};
use crate::{Attribute, Context, Result};

impl OpDef {
    /// Fills the empty slots of a new op that have a value when none is given.
    pub(crate) fn fill_defaults(&self, cx: &Context, slots: &mut [Option<Attribute>]) {
        for (def, slot) in self.slots.iter().zip(slots).filter(|(_, slot)| slot.is_none()) {
            *slot = match (def.kind.presence, def.kind.storage) {
                (Presence::Filled(_), _) => def.filling(cx),
                (_, Storage::SegmentSizes(count)) => {
                    Some(groups::sizes_attribute(cx, std::iter::repeat_n(0, count)))
                }
                _ => None,
            };
        }
    }
}

impl SlotDef {
    pub(super) fn default(&self, cx: &Context) -> Option<Attribute> {
        match self.kind.presence {
            Presence::Filled(default) | Presence::Implied(default) => constant(cx, default),
            Presence::Required | Presence::Optional => None,
        }
    }

    /// What the slot holds when it is given nothing.
    pub(super) fn filling(&self, cx: &Context) -> Option<Attribute> {
        if let Presence::Filled(default) = self.kind.presence {
            constant(cx, default)
        } else {
            None
        }
    }

    /// What a format that must write something writes for an empty slot.
    pub(super) fn absent_value(&self, cx: &Context) -> Option<Attribute> {
        match self.kind.storage {
            Storage::Property(Codec::Unit) => Some(BoolAttr::new(cx, false).into()),
            _ => self.default(cx),
        }
    }

    /// A unit property that is not set is stored as nothing, however the text says so.
    pub(crate) fn normalize(&self, cx: &Context, value: Attribute) -> Option<Attribute> {
        let is_unset =
            matches!(self.kind.storage, Storage::Property(Codec::Unit)) && value.is::<BoolAttr>(cx);
        (!is_unset).then_some(value)
    }

    /// Whether the slot says something that leaving it out of the text would not.
    pub(super) fn is_set(&self, cx: &Context, value: Option<Attribute>) -> bool {
        value.is_some() && value != self.default(cx)
    }

    /// What the slot stores for an entry of the generic form's `<{...}>`.
    pub(crate) fn convert(&self, cx: &Context, attribute: Attribute) -> Result<Attribute, String> {
        let invalid = || {
            format!(
                "Invalid attribute `{}` in property conversion: {}",
                self.name,
                attribute.display(cx)
            )
        };
        match self.kind.storage {
            Storage::Attribute(class) => {
                class.holds(cx, attribute).then_some(attribute).ok_or_else(invalid)
            }
            Storage::Property(codec) => codec.convert(cx, attribute).ok_or_else(invalid),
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
}

/// The attribute that a default builds. Most ops that have a default hold it, so it is built once.
fn constant(cx: &Context, default: &'static Expr) -> Option<Attribute> {
    let (known, address) = (&cx.interned.constants, std::ptr::from_ref(default).addr());
    if let Some(&built) = known.get(address) {
        return Some(built);
    }
    default.build_attribute(cx).map(|built| *known.get_or_insert_with(address, || built))
}
