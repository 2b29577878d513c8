//! How much stack the dialects let the inliner copy.

/// The most bytes of a slot that is inlined. Each copy takes its own until the caller returns.
pub(super) const MAX_INLINED_SLOT: u64 = 4096;
