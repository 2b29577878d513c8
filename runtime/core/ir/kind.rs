//! What all operations of one name share.

use std::sync::OnceLock;

use opgen_schema::{Listed, Trait};
use rustc_hash::FxHashMap;

use crate::def::slots::Fillings;
use crate::def::{OpDef, OpKey};
use crate::interface::Implemented;
use crate::sync::{Cache, Flag, Id};
use crate::{Context, Identifier, Operation};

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
            Self::Registered(id) => Some(cx.op_kind(id)),
            Self::Unregistered(_) => None,
        }
    }

    pub fn as_str(self, cx: &Context) -> &str {
        match self {
            Self::Registered(id) => &cx.op_kind(id).name,
            Self::Unregistered(name) => name.as_str(cx),
        }
    }

    pub(super) fn kind(self, cx: &Context) -> OpKindId {
        match self {
            Self::Registered(id) => id,
            Self::Unregistered(name) => {
                let kind = || OpKind::named(name.as_str(cx));
                OpKindId(!cx.op_kinds.unregistered.id_of(name, kind).get())
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct OpKind {
    pub name: Box<str>,
    /// How much of the name is its dialect's.
    pub dialect_length: usize,
    pub def: Option<&'static OpDef>,
    /// A bit for each [`Trait`].
    traits: u64,
    /// The name and index of each slot, sorted by name.
    pub slots: Box<[(Identifier, usize)]>,
    pub fillings: Fillings,
    /// The slot of `sym_name`.
    pub symbol_slot: Option<usize>,
    /// Worked out when first asked.
    interfaces: OnceLock<Implemented>,
}

impl OpKind {
    fn named(name: &str) -> Self {
        Self { name: name.into(), dialect_length: dialect_of(name).len(), ..Self::default() }
    }

    #[inline]
    pub fn has_trait(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u32 & 1 == 1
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
    /// A dialect's schema is decoded when one of its ops is first used.
    kinds: Vec<(OpKey, OnceLock<OpKind>)>,
    registered: FxHashMap<&'static [u8], OpKindId>,
    unregistered: Cache<Identifier, OpKind>,
    any_interfaces: Flag,
}

impl OpKinds {
    pub fn registered(&self, name: &[u8]) -> Option<OpKindId> {
        self.registered.get(name).copied()
    }

    /// Makes the op at `key` the meaning of `name`, unless the name is registered already.
    pub fn register(&mut self, name: &'static str, key: OpKey) {
        self.registered.entry(name.as_bytes()).or_insert_with(|| {
            self.kinds.push((key, OnceLock::new()));
            OpKindId(super::narrow(self.kinds.len() - 1))
        });
    }

    /// Operations that have been created keep their meaning.
    pub fn unregister(&mut self, name: &str) {
        self.registered.remove(name.as_bytes());
    }

    pub fn forget_interfaces(&mut self) {
        if self.any_interfaces.get() {
            self.any_interfaces.set(false);
            self.kinds
                .iter_mut()
                .filter_map(|(_, kind)| kind.get_mut())
                .for_each(|kind| _ = kind.interfaces.take());
            self.unregistered
                .ids()
                .for_each(|id| _ = self.unregistered.at_mut(id).interfaces.take());
        }
    }
}

impl Operation {
    #[inline]
    pub(crate) fn def(self, cx: &Context) -> Option<&'static OpDef> {
        self.kind(cx).def
    }

    /// Whether `key` is that of its definition, which takes fewer steps to say than to find the definition.
    #[inline(always)]
    pub(crate) fn has_key(self, cx: &Context, key: OpKey) -> bool {
        cx.op_kinds.kinds.get(self.kind_index(cx)).is_some_and(|(own, _)| *own == key)
    }
}

impl Context {
    #[inline]
    pub(crate) fn op_kind(&self, id: OpKindId) -> &OpKind {
        let known = self.op_kinds.kinds.get(id.0 as usize).and_then(|(_, kind)| kind.get());
        known.unwrap_or_else(|| self.rare_op_kind(id))
    }

    #[cold]
    fn rare_op_kind(&self, id: OpKindId) -> &OpKind {
        match self.op_kinds.kinds.get(id.0 as usize) {
            Some((key, kind)) => kind.get_or_init(|| self.new_op_kind(key.def())),
            None => self
                .op_kinds
                .unregistered
                .at(Id::new(!id.0).expect("the operation belongs to another context")),
        }
    }

    fn new_op_kind(&self, def: &'static OpDef) -> OpKind {
        let traits = def.traits.iter().fold(0, |traits, listed| match listed {
            Listed::Native(native) => traits | 1 << *native as u32,
            Listed::ImplicitTerminator(_) => traits | 1 << Trait::SingleBlock as u32,
            _ => traits,
        });
        let mut order: Vec<usize> = (0..def.slots.len()).collect();
        order.sort_by_key(|&index| def.slots[index].name);
        let slots = order
            .into_iter()
            .map(|index| (Identifier::new(self, def.slots[index].name), index))
            .collect();
        OpKind {
            def: Some(def),
            traits,
            slots,
            fillings: Fillings::of(def),
            symbol_slot: def.slot_index("sym_name"),
            ..OpKind::named(def.name)
        }
    }
}

/// The part of an operation's name before the first dot.
pub(crate) fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}
