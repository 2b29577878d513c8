//! What all operations of one name share.

use std::cell::{Cell, OnceCell, RefCell};
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use crate::def::{OpDef, Trait, TraitDef};
use crate::{Context, Identifier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpKindId(NonZeroU32);

pub(crate) struct OpKind {
    pub name: Box<str>,
    pub def: Option<&'static OpDef>,
    /// A bit for each [`Trait`].
    traits: u64,
    /// The name and index of each slot, sorted by name.
    pub slots: Box<[(Identifier, usize)]>,
    /// The slot of `sym_name`.
    pub symbol_slot: Option<usize>,
    /// Which of the context's interface attachments apply. Worked out when first asked.
    attachments: OnceCell<Box<[usize]>>,
}

impl OpKind {
    #[inline]
    pub fn has_trait(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u32 & 1 == 1
    }

    pub fn slot_named(&self, name: Identifier) -> Option<usize> {
        self.slots.iter().find(|slot| slot.0 == name).map(|slot| slot.1)
    }

    pub fn attachments(&self, cx: &Context, find: impl FnOnce() -> Box<[usize]>) -> &[usize] {
        self.attachments.get_or_init(|| {
            cx.op_kinds.any_attachments.set(true);
            find()
        })
    }
}

#[derive(Default)]
pub(crate) struct OpKinds {
    kinds: boxcar::Vec<OpKind>,
    by_name: RefCell<FxHashMap<Box<str>, OpKindId>>,
    any_attachments: Cell<bool>,
}

impl OpKinds {
    #[inline]
    pub fn get(&self, id: OpKindId) -> &OpKind {
        &self.kinds[id.0.get() as usize - 1]
    }

    /// The kind of this name, which is made as an unregistered one if it is new.
    pub fn named(&self, name: &str) -> OpKindId {
        self.find(name).unwrap_or_else(|| self.add(name, None, 0, Box::default()))
    }

    pub fn registered(&self, name: &str) -> Option<(OpKindId, &'static OpDef)> {
        let id = self.find(name)?;
        Some((id, self.get(id).def?))
    }

    fn find(&self, name: &str) -> Option<OpKindId> {
        self.by_name.borrow().get(name).copied()
    }

    fn add(
        &self,
        name: &str,
        def: Option<&'static OpDef>,
        traits: u64,
        slots: Box<[(Identifier, usize)]>,
    ) -> OpKindId {
        let symbol_slot = def.and_then(|def| def.slot_index("sym_name"));
        let kind = OpKind {
            name: name.into(),
            def,
            traits,
            slots,
            symbol_slot,
            attachments: OnceCell::new(),
        };
        let id = OpKindId(NonZeroU32::MIN.saturating_add(super::narrow(self.kinds.push(kind))));
        self.by_name.borrow_mut().insert(name.into(), id);
        id
    }

    pub fn forget_attachments(&mut self) {
        if self.any_attachments.take() {
            for index in 0..self.kinds.count() {
                self.kinds.get_mut(index).expect("kinds are never removed").attachments.take();
            }
        }
    }
}

impl Context {
    /// Makes `def` the meaning of its name, unless the name is registered already.
    pub(crate) fn register_op(&mut self, def: &'static OpDef) {
        if self.op_kinds.registered(def.name).is_some() {
            return;
        }
        let traits = def.traits.iter().fold(0, |traits, listed| match listed {
            TraitDef::Native(native) => traits | 1 << *native as u32,
            TraitDef::ImplicitTerminator(_) => traits | 1 << Trait::SingleBlock as u32,
            _ => traits,
        });
        let mut order: Vec<usize> = (0..def.slots.len()).collect();
        order.sort_by_key(|&index| def.slots[index].name);
        let slots = order
            .into_iter()
            .map(|index| (Identifier::new(self, def.slots[index].name), index))
            .collect();
        self.op_kinds.add(def.name, Some(def), traits, slots);
    }
}

/// The part of an operation's name before the first dot.
pub(crate) fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}
