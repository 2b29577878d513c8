//! Checks the ODS constraints of operations that are alike only once. A program has far fewer signatures than operations.

use rustc_hash::FxHashSet;

use crate::def::OpDef;
use crate::{Context, Diagnostic, Operation};

/// The set is emptied at this size, so that it stays in the processor's cache.
const REMEMBERED: usize = 2048;

/// An operation's name, how many parts it has, which slots are filled, and then its types and attributes.
type Signature = [u64; 8];

/// The signatures that have passed.
#[derive(Default)]
pub(super) struct Signatures(FxHashSet<Signature>);

pub(super) enum Verdict {
    Sound,
    /// It meets its constraints, but ODS infers other types for its results.
    InfersOtherTypes,
    Malformed(Diagnostic),
}

impl Signatures {
    #[inline]
    pub fn verify(&mut self, cx: &Context, op: Operation, def: &OpDef) -> Verdict {
        let mut signature = [0; 8];
        let has_signature =
            def.checklist.is_by_signature && describe(cx, op, &mut signature).is_some();
        // A failure takes the long way, which finds the error that MLIR finds first.
        if has_signature && self.0.contains(&signature) && def.meets_rest_of_invariants(op, cx) {
            return Verdict::Sound;
        }
        if let Err(error) = def.verify_invariants(op, cx) {
            return Verdict::Malformed(error);
        }
        if def.code.inference.is_none() && def.verify_inferred_types(op, cx).is_err() {
            return Verdict::InfersOtherTypes;
        }
        if self.0.len() == REMEMBERED {
            self.0.clear();
        }
        self.0.extend(has_signature.then_some(signature));
        Verdict::Sound
    }
}

/// Fills `signature`, unless `op` does not fit.
#[inline]
fn describe(cx: &Context, op: Operation, signature: &mut Signature) -> Option<()> {
    let (operands, results, slots) = (op.operands(cx), op.results(cx), op.slots(cx));
    if !op.discardable_attributes(cx).is_empty() || slots.len() > 64 {
        return None;
    }
    let counts = [operands.len(), results.len(), op.regions(cx).len(), op.successors(cx).len()];
    signature[0] = counts.into_iter().try_fold(op.kind_index(cx) as u64, |word, count| {
        Some(word << 8 | u64::from(u8::try_from(count).ok()?))
    })?;
    let mut halves = 4;
    let mut add = |id: u32| {
        *signature.get_mut(halves / 2)? |= u64::from(id) << (halves % 2 * 32);
        halves += 1;
        Some(())
    };
    for values in [operands, results] {
        values.iter().try_for_each(|value| add(value.ty(cx).id().get()))?;
    }
    let mut filled = 0;
    for (index, slot) in slots.iter().enumerate() {
        if let Some(attribute) = slot {
            add(attribute.id().get())?;
            filled |= 1 << index;
        }
    }
    signature[1] = filled;
    Some(())
}
