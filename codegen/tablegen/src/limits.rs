//! How large an input may be. Past a limit, evaluation stops with a located error.
//!
//! `docs/limits.md` states those that a user may meet. They hold in unoptimised code whatever the caller's
//! stack, because the loader works on stacks of its own.

use std::sync::{Arc, OnceLock};

pub(crate) const SOURCE_BYTES: usize = 256 << 20;
pub(crate) const INCLUDE_DEPTH: usize = 200;
pub(crate) const INCLUDES: usize = 100_000;
pub(crate) const STATEMENT_TOKENS: usize = 1 << 21;
/// Of brackets, and of lists and dags in a finished value, which callers walk by recursion.
pub(crate) const NESTING: usize = 256;
pub(crate) const STATEMENT_DEPTH: usize = 1_000;
pub(crate) const INSTANTIATION_DEPTH: usize = 4_000;
/// Of operators that wait for an operand.
pub(crate) const EXPRESSION_DEPTH: usize = 10_000;
/// Of all the evaluator's recursion together.
pub(crate) const EVALUATION_DEPTH: usize = 40_000;
pub(crate) const BITS: usize = 1 << 16;
pub(crate) const LIST_LENGTH: usize = 1 << 22;
pub(crate) const STRING_BYTES: usize = 64 << 20;
/// The parts of one value, with a shared part counted each time that it would be printed.
pub(crate) const VALUE_SIZE: usize = 1 << 24;
/// The most steps that any input may take.
pub(crate) const STEPS: usize = 2_000_000_000;
pub(crate) const ERRORS: usize = 50;
/// Where evaluation goes on after errors: of all, with those that only follow from others.
pub(crate) const FAILURES: usize = 5_000;
/// Each costs a pass over the rest of the text, so reading ends after so many.
pub(crate) const SYNTAX_ERRORS: usize = 100;
/// Of diagnostics and their notes. Past these two, warnings and dumps are left out.
pub(crate) const MESSAGES: usize = 10_000;
pub(crate) const MESSAGE_BYTES: usize = 16 << 20;

// These hold the depths above in unoptimised code, with room to spare. Only the pages that are
// touched take memory.
pub(crate) const PARSER_STACK_BYTES: usize = 32 << 20;
pub(crate) const EVALUATOR_STACK_BYTES: usize = 256 << 20;

/// What a whole evaluation may take. One limit for all inputs would either refuse a large target
/// description or take long to refuse a few lines that run away, so these grow with the text.
#[derive(Clone, Default)]
pub(crate) struct Totals {
    input_bytes: Arc<OnceLock<usize>>,
}

/// One of the [`Totals`].
#[derive(Clone, Copy)]
pub(crate) enum Total {
    Steps,
    Records,
    MemoryBytes,
}

impl Total {
    #[inline(always)]
    fn for_input(self, bytes: usize) -> usize {
        let shares = bytes / (32 << 10);
        match self {
            Self::Steps => STEPS.min((32 + 4 * shares).saturating_mul(1_000_000)),
            Self::Records => (32 + shares) << 15,
            // The store's offsets have 32 bits, and the longest string must still fit past this.
            Self::MemoryBytes => (512 + 24 * shares).min(4000) << 20,
        }
    }
}

impl Totals {
    /// Runs what reads the input and gives its length. No other thread may ask before this starts.
    pub fn measure(&self, read: impl FnOnce() -> usize) {
        self.input_bytes.get_or_init(read);
    }

    /// Waits for [`measure`](Self::measure) to end. Unlike `OnceLock::wait`, it outlasts a panic.
    pub fn input_bytes(&self) -> usize {
        *self.input_bytes.get_or_init(|| 0)
    }

    /// The limit, if this amount is past it. Only an amount that some inputs may not have waits.
    #[inline(always)]
    pub fn passed_by(&self, total: Total, amount: usize) -> Option<usize> {
        if amount <= total.for_input(0) {
            return None;
        }
        Some(total.for_input(self.input_bytes())).filter(|&limit| amount > limit)
    }
}

/// The message for every limit.
pub(crate) fn exceeded(what: &str, limit: usize) -> String {
    match limit % (1 << 20) {
        0 if what.ends_with("size") => format!("{what} exceeds the limit of {} MiB", limit >> 20),
        _ => format!("{what} exceeds the limit of {limit}"),
    }
}
