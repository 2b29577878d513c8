//! `Class<...>` as a value. Equal arguments give the same anonymous def.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::resolve::Env;
use super::{Evaluator, Result};
use crate::limits;
use crate::store::{Kind, Needs, Origin, RecordData, RecordId, RecordKind, Slice, Store, ValueId};

/// An entry in the table of instances.
#[derive(Clone)]
pub(super) struct Instance {
    hash: u64,
    call: u32,
    args: Slice,
    def: ValueId,
}

impl Evaluator<'_> {
    /// The def for a call, or the call itself while its arguments refer to variables.
    pub(super) fn call(
        &mut self,
        call: u32,
        args: &[ValueId],
        needed_by: Option<RecordId>,
    ) -> Result<ValueId> {
        let mut size = 0;
        for &arg in args {
            if self.store.needs(arg).meets(Needs::ANY_VARIABLE) {
                return Ok(self.store.pending_instance(call, args));
            }
            size += self.store.node(arg).size as usize;
        }
        self.spend(2 + size / 2)?;
        // The condition may be what ends the recursion.
        if self.undecided && self.store.calls[call as usize].recursive {
            return Ok(self.store.postponed_instance(call, args));
        }

        let store = &self.store;
        let signature = |call: u32| {
            let call = &store.calls[call as usize];
            (call.class, &call.slots[..])
        };
        let mut hasher = FxHasher::default();
        signature(call).0.hash(&mut hasher);
        args.iter().for_each(|&arg| hash_content(store, arg, &mut hasher));
        let hash = hasher.finish();
        let is_same = |known: &Instance| {
            known.hash == hash
                && signature(known.call) == signature(call)
                && all_same(store, &store.items[known.args], args)
        };
        if let Some(known) = self.instances.find(hash, is_same) {
            return Ok(known.def);
        }

        self.waiting.push(needed_by);
        let def = self.deciding(true, |this| this.instantiate(call, args))?;
        self.waiting.pop();
        let instance = Instance { hash, call, args: self.store.items.add(args), def };
        self.instances.insert_unique(hash, instance, |known| known.hash);
        Ok(def)
    }

    fn instantiate(&mut self, call: u32, args: &[ValueId]) -> Result<ValueId> {
        self.within(
            self.waiting.len(),
            limits::INSTANTIATION_DEPTH,
            "the depth of instantiations",
        )?;
        let call = &self.store.calls[call as usize];
        let (class, span) = (call.class, call.span);
        let bindings = self.bind(class, &call.slots, args, None);

        self.spend(8 + bindings.len() / 2)?;

        let name = self.next_anonymous_name();
        let text = self.store.text.add(self.store.symbols.name(name));
        let name_value = self.store.string_from(text, false, Origin::Computed);
        let record = RecordData::new(RecordKind::AnonymousDef, name_value, span);
        let def = self.add_record(RecordData { name, ..record })?;
        self.add_superclass(def, class)?;
        self.copy_members(def, class, span, &Env::new(&bindings, Some(def)))?;
        self.resolve_own_fields(def, None)?;
        self.publish(def);
        self.run_checks(def)?;
        Ok(self.store.reference_to(def))
    }
}

/// Hashes what [`is_same`] compares, or enough of it.
fn hash_content(store: &Store, value: ValueId, hasher: &mut FxHasher) {
    match store.kind(value) {
        Kind::Unset => hasher.write_u8(2),
        Kind::Bit(bit) => hasher.write_u8(bit.into()),
        Kind::Int(int) => hasher.write_i64(int),
        Kind::Str { text, .. } => hasher.write(store.text[text].as_bytes()),
        Kind::Def(def) => def.hash(hasher),
        _ => {
            let children = store.children(value);
            hasher.write_usize(children.len());
            for &child in children {
                hash_content(store, child, hasher);
            }
        }
    }
}

/// Whether two values are equal apart from where they were written.
fn is_same(store: &Store, a: ValueId, b: ValueId) -> bool {
    if a == b {
        return true;
    }
    let same_head = match (store.kind(a), store.kind(b)) {
        (Kind::Int(a), Kind::Int(b)) => a == b,
        (Kind::Str { text, code, .. }, Kind::Str { text: other, code: other_code, .. }) => {
            code == other_code && store.text[text] == store.text[other]
        }
        (Kind::Bits(..), Kind::Bits(..))
        | (Kind::List(_), Kind::List(_))
        | (Kind::Dag(..), Kind::Dag(..)) => true,
        _ => false,
    };
    same_head && store.ty(a) == store.ty(b) && all_same(store, store.children(a), store.children(b))
}

fn all_same(store: &Store, a: &[ValueId], b: &[ValueId]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| is_same(store, a, b))
}
