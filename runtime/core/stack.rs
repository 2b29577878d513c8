//! Room for recursion that no limit bounds.

/// Runs one level of a recursion through attributes, on a new stack if this one is nearly full.
///
/// Attributes that always print as an alias may form a chain of any length, as debug information does.
#[inline]
pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 8 << 20, level)
}
