//! Seeded mutation of text, for the tests that look for panics and hangs. `fuzz/README.md` says how to run them.

mod search;
mod text;

pub use fastrand::Rng;
pub use search::{Search, Verdict};
pub use text::{Mutator, replace_everywhere};

/// One of `items`, or `None` if there is none.
pub fn pick<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    rng.choice(Vec::from_iter(items))
}
