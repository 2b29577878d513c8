//! Paying for memory before it is needed.
//!
//! The first write to a page makes the system supply it, which is a quarter of what evaluating a
//! dialect costs. The evaluator has time for that whenever it waits for the parser.

use std::mem::MaybeUninit;

use super::Store;

const PAGE: usize = 4 << 10;

/// The furthest that an arena is warmed beyond its end.
const AHEAD: usize = 512 << 10;

impl Store {
    /// Writes to the memory that the large arenas will fill next, for as long as `is_idle`.
    pub fn warm(&mut self, mut is_idle: impl FnMut() -> bool) {
        let (text, blank) = (self.text.shared(), " ".repeat(PAGE));
        let len = text.len();
        for offset in (0..AHEAD).step_by(PAGE).take_while(|_| is_idle()) {
            // Each goes at about the pace at which it fills.
            touch(&mut self.nodes, offset);
            touch(&mut self.records, offset / 2);
            touch(&mut self.origins, offset / 4);
            touch(self.items.shared(), offset / 4);
            if text.capacity() - text.len() >= PAGE {
                text.push_str(&blank);
            }
        }
        text.truncate(len);
    }
}

/// Writes this many bytes beyond the arena's end, if it has the room.
fn touch<T>(arena: &mut Vec<T>, offset: usize) {
    if let Some(slot) = arena.spare_capacity_mut().get_mut(offset / size_of::<T>()) {
        *slot = MaybeUninit::zeroed();
    }
}
