//! An operation's attributes: those that its definition names, which live in slots, and the discardable rest.

use opgen_schema::Storage;
use smallvec::SmallVec;

use super::journal::Entry;
use crate::{Attribute, Context, Identifier, NamedAttribute, Operation};

impl Operation {
    #[inline]
    pub(crate) fn slots(self, cx: &Context) -> &[Option<Attribute>] {
        self.open(cx).slots()
    }

    pub(crate) fn set_slot(self, cx: &mut Context, index: usize, value: Option<Attribute>) {
        let old = self.slots(cx)[index];
        if old != value {
            cx.record(|_| Entry::Slot { op: self, index, old });
            self.keeping_symbols(cx, |cx| cx.ir.slot_lists[&cx.ir.ops[self].slots][index] = value);
        }
    }

    pub(crate) fn change_discardable(
        self,
        cx: &mut Context,
        change: impl FnOnce(&mut Vec<NamedAttribute>),
    ) {
        cx.record(|cx| Entry::Attributes { op: self, old: self.discardable_attributes(cx).into() });
        self.keeping_symbols(cx, |cx| change(&mut self.rare_mut(cx).attributes));
    }

    /// Gives this operation the discardable attributes of `source`, but for those whose names it has or declares.
    pub fn inherit_discardable_attributes(self, cx: &mut Context, source: impl Into<Self>) {
        for entry in source.into().discardable_attributes(cx).to_vec() {
            if self.kind(cx).slot_named(entry.name).is_none()
                && let Err(index) = self.find_discardable(cx, entry.name.as_str(cx))
            {
                self.change_discardable(cx, |all| all.insert(index, entry));
            }
        }
    }

    /// The inherent attribute, property or discardable attribute of this name.
    #[inline]
    pub fn attribute(self, cx: &Context, name: &str) -> Option<Attribute> {
        match self.def(cx).and_then(|def| def.slot_index(name)) {
            Some(index) => self.slots(cx)[index],
            None => self
                .find_discardable(cx, name)
                .ok()
                .map(|index| self.discardable_attributes(cx)[index].value),
        }
    }

    /// Sets the inherent attribute or property of this name if there is one, and otherwise a discardable attribute.
    pub fn set_attribute(self, cx: &mut Context, name: &str, value: impl Into<Attribute>) {
        let value = value.into();
        if let Some(index) = self.def(cx).and_then(|def| def.slot_index(name)) {
            return self.set_slot(cx, index, Some(value));
        }
        let entry = NamedAttribute { name: Identifier::new(cx, name), value };
        match self.find_discardable(cx, name) {
            Ok(index) if self.discardable_attributes(cx)[index] == entry => {}
            Ok(index) => self.change_discardable(cx, |all| all[index] = entry),
            Err(index) => self.change_discardable(cx, |all| all.insert(index, entry)),
        }
    }

    /// Removes the attribute of this name, and gives it.
    pub fn remove_attribute(self, cx: &mut Context, name: &str) -> Option<Attribute> {
        let old = self.attribute(cx, name);
        if let Some(index) = self.def(cx).and_then(|def| def.slot_index(name)) {
            self.set_slot(cx, index, None);
        } else if let Ok(index) = self.find_discardable(cx, name) {
            self.change_discardable(cx, |all| _ = all.remove(index));
        }
        old
    }

    fn find_discardable(self, cx: &Context, name: &str) -> Result<usize, usize> {
        self.discardable_attributes(cx)
            .binary_search_by(|entry| entry.name.as_bytes(cx).cmp(name.as_bytes()))
    }

    /// The attributes that the operation's definition does not name, sorted by name.
    #[inline]
    pub fn discardable_attributes(self, cx: &Context) -> &[NamedAttribute] {
        self.open(cx).discardable_attributes()
    }

    /// The inherent and the discardable attributes, sorted by name. Properties that are not attributes are left out.
    pub fn attributes(self, cx: &Context) -> impl Iterator<Item = NamedAttribute> + use<> {
        let mut all = SmallVec::<[NamedAttribute; 8]>::new();
        if let Some(def) = self.def(cx) {
            let inherent = |&(index, _): &(usize, _)| {
                !matches!(def.slots[index].storage, Storage::Property(_))
            };
            all.extend(self.filled_slots(cx).filter(inherent).map(|(_, entry)| entry));
        }
        let discardable = self.discardable_attributes(cx);
        if !discardable.is_empty() {
            all.extend_from_slice(discardable);
            NamedAttribute::sort(&mut all, cx);
        }
        all.into_iter()
    }

    /// The index and entry of each slot that holds something, sorted by name.
    pub(crate) fn filled_slots(
        self,
        cx: &Context,
    ) -> impl Iterator<Item = (usize, NamedAttribute)> {
        let slots = self.slots(cx);
        let entry = |&(name, index): &(Identifier, usize)| {
            Some((index, NamedAttribute { name, value: slots[index]? }))
        };
        self.kind(cx).slots.iter().filter_map(entry)
    }

    /// What stands between `<` and `>` in the generic form of an unregistered operation.
    pub fn unregistered_properties(self, cx: &Context) -> Option<Attribute> {
        self.open(cx).unregistered_properties()
    }

    pub(crate) fn set_unregistered_properties(self, cx: &mut Context, new: Option<Attribute>) {
        let old = self.unregistered_properties(cx);
        if old != new {
            cx.record(|_| Entry::Properties { op: self, old });
            self.rare_mut(cx).properties = new;
        }
    }
}
