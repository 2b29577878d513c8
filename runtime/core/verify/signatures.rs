//! Checks the ODS constraints of operations that are alike only once. A program has far fewer signatures than operations.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use crate::def::OpDef;
use crate::ir::Opened;
use crate::{Context, Diagnostic, Operation};

/// The set is emptied at this size, so that it stays in the processor's cache.
const REMEMBERED: usize = 2048;

/// The most types and attributes that a signature holds.
const PARTS: usize = 12;

#[derive(Clone, Copy)]
struct Signature {
    /// The operation's name, and how many parts of each sort it has.
    counts: u64,
    /// A bit for each slot that is filled.
    filled: u64,
    /// The types, and then the attributes.
    parts: [u32; PARTS],
}

/// The signatures that have passed, by their hashes.
#[derive(Default)]
pub(super) struct Signatures(FxHashMap<u64, Signature>);

pub(super) enum Verdict {
    Sound,
    /// It meets its constraints, but ODS infers other types for its results.
    InfersOtherTypes,
    Malformed(Diagnostic),
}

impl Signatures {
    #[inline(always)]
    pub fn verify(
        &mut self,
        cx: &Context,
        op: Operation,
        open: Opened<'_>,
        def: &OpDef,
    ) -> Verdict {
        let mut signature = Signature { counts: 0, filled: 0, parts: [0; PARTS] };
        let hash = def.checklist.is_by_signature.then(|| signature.describe(cx, open)).flatten();
        let is_known = |hash| self.0.get(&hash).is_some_and(|known| known.is(&signature));
        // A failure takes the long way, which finds the error that MLIR finds first.
        if hash.is_some_and(is_known) && def.meets_rest_of_invariants(op, cx) {
            return Verdict::Sound;
        }
        self.verify_in_full(cx, op, def, hash.map(|hash| (hash, signature)))
    }

    #[inline(never)]
    fn verify_in_full(
        &mut self,
        cx: &Context,
        op: Operation,
        def: &OpDef,
        signature: Option<(u64, Signature)>,
    ) -> Verdict {
        if let Err(error) = def.verify_invariants(op, cx) {
            return Verdict::Malformed(error);
        }
        if def.code.inference.is_none() && def.verify_inferred_types(op, cx).is_err() {
            return Verdict::InfersOtherTypes;
        }
        if self.0.len() == REMEMBERED {
            self.0.clear();
        }
        self.0.extend(signature);
        Verdict::Sound
    }
}

impl Signature {
    /// With no branch in it, this is a few vector instructions. `==` would be a call.
    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        let parts = self.parts.iter().zip(&other.parts).fold(0, |bits, (a, b)| bits | (a ^ b));
        (self.counts, self.filled, parts) == (other.counts, other.filled, 0)
    }

    /// Fills an empty signature and gives its hash, unless `op` does not fit.
    #[inline(always)]
    fn describe(&mut self, cx: &Context, op: Opened<'_>) -> Option<u64> {
        let (operands, results, slots) = (op.operands(), op.results(), op.slots());
        let counts = [operands.len(), results.len(), op.regions().len(), op.successors().len()];
        let is_too_large = slots.len() > 64 || counts.iter().fold(0, |bits, it| bits | it) > 0xff;
        if is_too_large || !op.discardable_attributes().is_empty() {
            return None;
        }
        self.counts = counts.iter().fold(op.kind_index() as u64, |word, &it| word << 8 | it as u64);
        let (mut hasher, mut room) = (FxHasher::default(), self.parts.iter_mut());
        hasher.write_u64(self.counts);
        let mut add = |id: u32| {
            hasher.write_u32(id);
            room.next().map(|part| *part = id)
        };
        for value in operands {
            add(value.ty(cx).id().get())?;
        }
        for value in results {
            add(value.ty(cx).id().get())?;
        }
        for (index, slot) in slots.iter().enumerate() {
            if let Some(attribute) = slot {
                add(attribute.id().get())?;
                self.filled |= 1 << index;
            }
        }
        Some(hasher.finish())
    }
}
