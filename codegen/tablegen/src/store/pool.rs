//! Append-only storage for the elements of lists and the bytes of strings.

use std::ops::{Index, Range};

use super::ValueId;

/// A run of elements in a [`Pool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slice {
    buffer: u32,
    start: u32,
    len: u32,
}

impl Slice {
    pub const EMPTY: Self = Self { buffer: 0, start: 0, len: 0 };

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len as usize
    }

    /// A part of this run, which shares its storage.
    pub fn part(self, range: Range<usize>) -> Self {
        let (start, len) = (self.start + range.start as u32, range.len() as u32);
        Self { buffer: self.buffer, start, len }
    }

    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// What a [`Pool`] needs of `String` and `Vec`.
pub(crate) trait Buffer: Default + Index<Range<usize>> {
    fn end(&self) -> usize;
    fn append(&mut self, elements: &Self::Output);
    fn append_own(&mut self, range: Range<usize>);
}

impl Buffer for String {
    fn end(&self) -> usize {
        self.len()
    }

    fn append(&mut self, elements: &str) {
        self.push_str(elements);
    }

    fn append_own(&mut self, range: Range<usize>) {
        self.extend_from_within(range);
    }
}

impl Buffer for Vec<ValueId> {
    fn end(&self) -> usize {
        self.len()
    }

    #[inline]
    fn append(&mut self, elements: &[ValueId]) {
        self.extend_from_slice(elements);
    }

    fn append_own(&mut self, range: Range<usize>) {
        self.extend_from_within(range);
    }
}

/// Most runs share the first buffer. A long concatenation gets a buffer to itself, where it can
/// grow in place, so that a fold that appends to its accumulator takes linear time and memory.
#[derive(Clone)]
pub(crate) struct Pool<B> {
    buffers: Vec<B>,
    len: usize,
}

/// The length from which a concatenation gets its own buffer.
const LONG: u32 = 512;

impl<B: Buffer> Pool<B> {
    pub fn new(shared: B) -> Self {
        Self { buffers: vec![shared], len: 0 }
    }

    /// The number of elements in all buffers.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The buffer that most runs share.
    pub fn shared(&mut self) -> &mut B {
        &mut self.buffers[0]
    }

    #[inline]
    pub fn add(&mut self, elements: &B::Output) -> Slice {
        let shared = &mut self.buffers[0];
        let start = shared.end();
        shared.append(elements);
        let len = shared.end() - start;
        self.len += len;
        Slice { buffer: 0, start: start as u32, len: len as u32 }
    }

    pub fn concat(&mut self, left: Slice, right: Slice) -> Slice {
        let len = left.len + right.len;
        if left.len == 0 || right.len == 0 {
            return if left.len == 0 { right } else { left };
        }
        if left.range().end == self.buffers[left.buffer as usize].end() {
            self.copy(right, left.buffer as usize);
            return Slice { len, ..left };
        }
        let mut buffer = 0;
        if len >= LONG {
            buffer = self.buffers.len();
            self.buffers.push(B::default());
        }
        let start = self.buffers[buffer].end() as u32;
        self.copy(left, buffer);
        self.copy(right, buffer);
        Slice { buffer: buffer as u32, start, len }
    }

    fn copy(&mut self, slice: Slice, buffer: usize) {
        self.len += slice.len();
        match self.buffers.get_disjoint_mut([slice.buffer as usize, buffer]) {
            Ok([from, to]) => to.append(&from[slice.range()]),
            Err(_) => self.buffers[buffer].append_own(slice.range()),
        }
    }
}

impl<B: Buffer> Index<Slice> for Pool<B> {
    type Output = B::Output;

    #[inline(always)]
    fn index(&self, slice: Slice) -> &B::Output {
        &self.buffers[slice.buffer as usize][slice.range()]
    }
}
