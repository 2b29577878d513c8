//! What all operations of one name share.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::def::{Checklist, OpDef, Trait, TraitDef};
use crate::interface::Implemented;
use crate::sync::{Cache, Flag, Id};
use crate::{Context, Identifier};

/// Registered kinds count up from zero, and unregistered ones down from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpKindId(pub(super) u32);

/// The name of an operation that is yet to be created. An unregistered one gets its kind only then.
#[derive(Clone, Copy)]
pub(crate) enum OpName {
    Registered(OpKindId),
    Unregistered(Identifier),
}

impl OpName {
    pub fn new(cx: &Context, name: &str) -> Self {
        let registered = cx.op_kinds.registered(name.as_bytes());
        registered.map_or_else(|| Self::Unregistered(Identifier::new(cx, name)), Self::Registered)
    }

    pub fn registered(self, cx: &Context) -> Option<&OpKind> {
        match self {
            Self::Registered(id) => Some(cx.op_kinds.get(id)),
            Self::Unregistered(_) => None,
        }
    }

    pub fn as_str(self, cx: &Context) -> &str {
        match self {
            Self::Registered(id) => &cx.op_kinds.get(id).name,
            Self::Unregistered(name) => name.as_str(cx),
        }
    }

    pub(super) fn kind(self, cx: &Context) -> OpKindId {
        match self {
            Self::Registered(id) => id,
            Self::Unregistered(name) => {
                let kind = || OpKind { name: name.as_str(cx).into(), ..OpKind::default() };
                OpKindId(!cx.op_kinds.unregistered.id_of(name, kind).get())
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct OpKind {
    pub name: Box<str>,
    pub def: Option<&'static OpDef>,
    /// A bit for each [`Trait`].
    traits: u64,
    /// The name and index of each slot, sorted by name.
    pub slots: Box<[(Identifier, usize)]>,
    /// The slot of `sym_name`.
    pub symbol_slot: Option<usize>,
    /// Worked out when first asked, as is the next.
    checklist: OnceLock<Checklist>,
    interfaces: OnceLock<Implemented>,
}

impl OpKind {
    #[inline]
    pub fn has_trait(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u32 & 1 == 1
    }

    #[inline]
    pub fn checklist(&self) -> &Checklist {
        self.checklist.get_or_init(|| self.def.map(Checklist::of).unwrap_or_default())
    }

    pub fn slot_named(&self, name: Identifier) -> Option<usize> {
        self.slots.iter().find(|slot| slot.0 == name).map(|slot| slot.1)
    }

    #[inline]
    pub fn interfaces(&self, cx: &Context, find: impl FnOnce() -> Implemented) -> &Implemented {
        self.interfaces.get_or_init(|| {
            cx.op_kinds.any_interfaces.set(true);
            find()
        })
    }
}

#[derive(Default)]
pub(crate) struct OpKinds {
    kinds: Vec<OpKind>,
    registered: FxHashMap<&'static [u8], OpKindId>,
    unregistered: Cache<Identifier, OpKind>,
    any_interfaces: Flag,
}

impl OpKinds {
    #[inline]
    pub fn get(&self, id: OpKindId) -> &OpKind {
        self.kinds.get(id.0 as usize).unwrap_or_else(|| self.get_unregistered(id))
    }

    #[cold]
    fn get_unregistered(&self, id: OpKindId) -> &OpKind {
        self.unregistered.at(Id::new(!id.0).expect("the operation belongs to another context"))
    }

    pub fn registered(&self, name: &[u8]) -> Option<OpKindId> {
        self.registered.get(name).copied()
    }

    fn add(&mut self, kind: OpKind) -> OpKindId {
        self.kinds.push(kind);
        OpKindId(super::narrow(self.kinds.len() - 1))
    }

    pub fn forget_interfaces(&mut self) {
        if self.any_interfaces.get() {
            self.any_interfaces.set(false);
            self.kinds.iter_mut().for_each(|kind| _ = kind.interfaces.take());
            self.unregistered
                .ids()
                .for_each(|id| _ = self.unregistered.at_mut(id).interfaces.take());
        }
    }
}

impl Context {
    /// Makes `def` the meaning of its name, unless the name is registered already.
    pub(crate) fn register_op(&mut self, def: &'static OpDef) {
        if self.op_kinds.registered(def.name.as_bytes()).is_some() {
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
        let kinds = &mut *self.op_kinds;
        let id = kinds.add(OpKind {
            name: def.name.into(),
            def: Some(def),
            traits,
            slots,
            symbol_slot: def.slot_index("sym_name"),
            checklist: OnceLock::new(),
            interfaces: OnceLock::new(),
        });
        kinds.registered.insert(def.name.as_bytes(), id);
    }
}

/// The part of an operation's name before the first dot.
pub(crate) fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}
