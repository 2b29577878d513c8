//! How large an input may be. Past a limit, evaluation stops with a located error.
//!
//! `docs/limits.md` states those that a user may meet. They hold in unoptimised code whatever the caller's
//! stack, because the loader works on threads of its own.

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
#[derive(Clone, Copy)]
pub(crate) struct Totals {
    pub steps: usize,
    pub records: usize,
    pub memory_bytes: usize,
}

impl Totals {
    pub fn for_input(bytes: usize) -> Self {
        let shares = bytes / (32 << 10);
        Self {
            steps: STEPS.min((32 + 4 * shares).saturating_mul(1_000_000)),
            records: (32 + shares) << 15,
            // The store's offsets have 32 bits, and the longest string must still fit past this.
            memory_bytes: (512 + 24 * shares).min(4000) << 20,
        }
    }
}

/// The message for every limit.
pub(crate) fn exceeded(what: &str, limit: usize) -> String {
    match limit % (1 << 20) {
        0 if what.ends_with("size") => format!("{what} exceeds the limit of {} MiB", limit >> 20),
        _ => format!("{what} exceeds the limit of {limit}"),
    }
}
