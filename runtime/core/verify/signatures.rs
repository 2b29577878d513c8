//! Checks the ODS constraints of operations that are alike only once. A program has far fewer signatures than operations.

use rustc_hash::FxHashSet;

use crate::def::OpDef;
use crate::{Context, Operation, Result};

/// The set is emptied at this size, so that it stays in the processor's cache.
const REMEMBERED: usize = 2048;

/// An operation's name, how many parts it has, which slots are filled, and then its types and attributes.
type Signature = [u64; 8];

/// The signatures that have passed.
#[derive(Default)]
pub(super) struct Signatures(FxHashSet<Signature>);

impl Signatures {
    pub fn verify(&mut self, cx: &Context, op: Operation, def: &OpDef) -> Result {
        let Some(signature) = def.checklist.is_by_signature.then(|| of(cx, op)).flatten() else {
            return def.verify_invariants(op, cx);
        };
        // A failure takes the long way, which finds the error that MLIR finds first.
        if self.0.contains(&signature) && def.verify_beyond_signature(op, cx).is_ok() {
            return Ok(());
        }
        def.verify_invariants(op, cx)?;
        if self.0.len() == REMEMBERED {
            self.0.clear();
        }
        self.0.insert(signature);
        Ok(())
    }
}

#[inline]
fn of(cx: &Context, op: Operation) -> Option<Signature> {
    let (operands, results, slots) = (op.operands(cx), op.results(cx), op.slots(cx));
    if !op.successors(cx).is_empty()
        || !op.discardable_attributes(cx).is_empty()
        || slots.len() > 64
    {
        return None;
    }
    let counts = [operands.len(), results.len(), op.regions(cx).len()];
    let mut signature = [0; 8];
    signature[0] = counts.into_iter().try_fold(op.kind_index(cx) as u64, |word, count| {
        Some(word << 8 | u64::from(u8::try_from(count).ok()?))
    })?;
    let mut halves = 4;
    let mut add = |id: u32| {
        *signature.get_mut(halves / 2)? |= u64::from(id) << (halves % 2 * 32);
        halves += 1;
        Some(())
    };
    for value in operands.iter().chain(results) {
        add(value.ty(cx).id().get())?;
    }
    let mut filled = 0;
    for (index, slot) in slots.iter().enumerate() {
        if let Some(attribute) = slot {
            add(attribute.id().get())?;
            filled |= 1 << index;
        }
    }
    signature[1] = filled;
    Some(signature)
}
