//! An operation's inherent attributes and properties, laid out as the C++ that ODS generates lays them out.

use super::format::since;
use super::{Reader, Writer};
use crate::attributes::{
    ArrayAttr, BoolAttr, DenseI32ArrayAttr, DictionaryAttr, IntegerAttr, StringAttr,
};
use crate::def::codec::{enum_value, list_items};
use crate::def::{Codec, OpDef, Presence, Storage, slots};
use crate::{Attribute, Context, Identifier, Operation, OperationState, Result, Type};

/// The slots of `def` in the order of a file: attributes by name, then properties as declared, and then segment sizes.
/// Those were attributes once.
pub(super) fn order(def: &OpDef, version: u64) -> Box<[usize]> {
    let mut order: Box<[usize]> = (0..def.slots.len()).collect();
    order.sort_by_key(|&index| match def.slots[index].storage {
        Storage::Property(_) => (1, ""),
        Storage::SegmentSizes(_) if version >= since::SPARSE_SEGMENT_SIZES => {
            (2, def.slots[index].name)
        }
        Storage::Attribute(_) | Storage::SegmentSizes(_) => (0, def.slots[index].name),
    });
    order
}

/// The name of a property of `op` that a dictionary of attributes could not hold, and that is not its default.
pub(super) fn beyond_attributes(cx: &Context, op: Operation, def: &OpDef) -> Option<&'static str> {
    let found = def.slots.iter().zip(op.slots(cx)).find(|&(slot, &value)| {
        matches!(slot.storage, Storage::Property(_)) && slots::is_set(slot, cx, value)
    });
    found.map(|(slot, _)| slot.name)
}

/// Fills the slots from the dictionary of a writer that did not know the operation.
pub(super) fn from_dictionary(
    cx: &Context,
    def: &OpDef,
    dictionary: Attribute,
    state: &mut OperationState,
) -> Result<(), String> {
    let dictionary = dictionary.cast::<DictionaryAttr>(cx).ok_or("they are no dictionary")?;
    for entry in dictionary.entries(cx) {
        let name = entry.name.as_str(cx);
        let index = def.slot_index(name).or_else(|| state.inherent_slot(cx, entry.name));
        let index = index.ok_or_else(|| format!("it has no property '{name}'"))?;
        let slot = &def.slots[index];
        state.slots[index] = slots::normalize(slot, cx, slots::convert(slot, cx, entry.value)?);
    }
    Ok(())
}

impl Reader<'_> {
    pub(super) fn slots(
        &mut self,
        def: &OpDef,
        order: &[usize],
        slots: &mut [Option<Attribute>],
    ) -> Result {
        let cx = self.cx();
        for &index in order {
            let slot = &def.slots[index];
            slots[index] = match (&slot.storage, &slot.presence) {
                (Storage::Attribute(_), Presence::Required) => Some(self.attribute()?),
                (Storage::Attribute(_), _) => self.optional_attribute()?,
                (&Storage::SegmentSizes(count), _) => Some(self.segment_sizes(count)?),
                (Storage::Property(codec), _) => {
                    let value = slots::convert(slot, cx, self.property(codec)?);
                    slots::normalize(slot, cx, value.map_err(|why| self.error(why))?)
                }
            };
        }
        Ok(())
    }

    /// Reads a property as the generic form would give it.
    fn property(&mut self, codec: &Codec) -> Result<Attribute> {
        let cx = self.cx();
        Ok(match *codec {
            Codec::Unit | Codec::Bool => BoolAttr::new(cx, self.bool()?).into(),
            Codec::Signed(bits) | Codec::Unsigned(bits) => self.integer_property(bits)?,
            Codec::Enum(def) | Codec::EnumAttr(def, _) => self.integer_property(def.bits)?,
            Codec::String => {
                StringAttr::from_identifier(cx, Identifier::from_bytes(cx, self.string()?)).into()
            }
            Codec::Tagged(_, ref value) => self.property(value)?,
            Codec::Maybe(ref item) | Codec::BareMaybe(ref item) => {
                let item = if self.bool()? { Some(self.property(item)?) } else { None };
                ArrayAttr::new(cx, item.as_slice()).into()
            }
            Codec::Bracketed(ref item) | Codec::DenseList(ref item) => {
                ArrayAttr::new(cx, &self.list(|r| r.property(item))?).into()
            }
            _ => self.attribute()?,
        })
    }

    fn integer_property(&mut self, bits: u32) -> Result<Attribute> {
        Ok(IntegerAttr::new(self.cx(), Type::integer(self.cx(), bits), self.unsigned()?).into())
    }

    fn segment_sizes(&mut self, count: usize) -> Result<Attribute> {
        if self.format_version() < since::SPARSE_SEGMENT_SIZES {
            return self.attribute();
        }
        let mut sizes = vec![0; count];
        let (listed, is_sparse) = self.flagged()?;
        let index_bits = if is_sparse && listed > 0 { self.unsigned()?.min(63) } else { 0 };
        for position in 0..listed {
            let entry = self.unsigned()?;
            let index = if is_sparse { entry & !(u64::MAX << index_bits) } else { position };
            let place = usize::try_from(index).ok().and_then(|index| sizes.get_mut(index));
            let Some((place, size)) = place.zip(i32::try_from(entry >> index_bits).ok()) else {
                return Err(self.error(format_args!("expected the sizes of {count} segments")));
            };
            *place = size;
        }
        Ok(DenseI32ArrayAttr::new(self.cx(), &sizes).into())
    }
}

impl Writer<'_, '_> {
    /// Fails with the name of a slot that does not hold what its definition says.
    pub(super) fn slots(
        &mut self,
        def: &OpDef,
        order: &[usize],
        slots: &[Option<Attribute>],
    ) -> Result<(), &'static str> {
        for &index in order {
            let (slot, value) = (&def.slots[index], slots[index]);
            let written = match (&slot.storage, &slot.presence) {
                (Storage::Attribute(_), Presence::Required) => value.map(|it| self.attribute(it)),
                (Storage::Attribute(_), _) => {
                    self.optional_attribute(value);
                    Some(())
                }
                (Storage::SegmentSizes(_), _) => value.and_then(|it| self.segment_sizes(it)),
                (Storage::Property(codec), _) => {
                    let value = value.or_else(|| slots::absent_value(slot, self.cx()));
                    value.and_then(|value| self.property(codec, value))
                }
            };
            written.ok_or(slot.name)?;
        }
        Ok(())
    }

    fn property(&mut self, codec: &Codec, value: Attribute) -> Option<()> {
        let cx = self.cx();
        match *codec {
            Codec::Unit | Codec::Bool => self.bool(value != Attribute::FALSE),
            Codec::Signed(_) => {
                self.unsigned(value.cast::<IntegerAttr>(cx)?.wrapping_i64(cx) as u64)
            }
            Codec::Unsigned(_) | Codec::Enum(_) | Codec::EnumAttr(..) => {
                self.unsigned(enum_value(cx, value)?)
            }
            Codec::String => self.string(value.cast::<StringAttr>(cx)?.identifier(cx).as_bytes(cx)),
            Codec::Tagged(_, ref inner) => self.property(inner, value)?,
            Codec::Maybe(ref item) | Codec::BareMaybe(ref item) => {
                let present = list_items(cx, value)?.pop();
                self.bool(present.is_some());
                present.map_or(Some(()), |value| self.property(item, value))?;
            }
            Codec::Bracketed(ref item) | Codec::DenseList(ref item) => {
                let items = list_items(cx, value)?;
                self.unsigned(items.len() as u64);
                items.into_iter().try_for_each(|value| self.property(item, value))?;
            }
            _ => self.attribute(value),
        }
        Some(())
    }

    fn segment_sizes(&mut self, attribute: Attribute) -> Option<()> {
        let sizes = attribute.cast::<DenseI32ArrayAttr>(self.cx())?.values(self.cx());
        if self.format_version() < since::SPARSE_SEGMENT_SIZES {
            self.attribute(attribute);
            return Some(());
        }
        // The dense form may leave out the zeros at its end. Equal lists are stored once, so the sparse one saves little.
        let listed = sizes.iter().rposition(|&size| size != 0).map_or(0, |last| last + 1);
        self.flagged(listed as u64, false);
        sizes[..listed]
            .iter()
            .try_for_each(|&size| size.try_into().ok().map(|it| self.unsigned(it)))
    }
}
