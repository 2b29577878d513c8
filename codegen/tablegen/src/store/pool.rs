//! Append-only storage for the elements of lists and the bytes of strings.

use std::ops::{Index, Range};

/// A run of elements in a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slice {
    buffer: u32,
    start: u32,
    pub len: u32,
}

#[derive(Default)]
pub(crate) struct Pool<B> {
    buffers: Vec<B>,
}

impl<B: Index<Range<usize>>> Index<Slice> for Pool<B> {
    type Output = B::Output;

    fn index(&self, slice: Slice) -> &B::Output {
        &self.buffers[slice.buffer as usize]
            [slice.start as usize..(slice.start + slice.len) as usize]
    }
}
