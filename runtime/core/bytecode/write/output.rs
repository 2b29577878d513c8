//! Bytes on their way into a file.

use crate::bytecode::format::{PADDING, Section};

/// Data of this length is borrowed, so that it is copied only once, into the file.
const LARGE: usize = 4096;

#[derive(Default)]
pub(super) struct Output<'c> {
    bytes: Vec<u8>,
    /// Each piece, with how many of `bytes` come before it.
    borrowed: Vec<(usize, &'c [u8])>,
    borrowed_length: usize,
}

/// The end of an [`Output`] at some time.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    bytes: usize,
    borrowed: usize,
    borrowed_length: usize,
}

impl<'c> Output<'c> {
    pub fn len(&self) -> usize {
        self.bytes.len() + self.borrowed_length
    }

    pub fn mark(&self) -> Mark {
        let Self { bytes, borrowed, borrowed_length } = self;
        Mark { bytes: bytes.len(), borrowed: borrowed.len(), borrowed_length: *borrowed_length }
    }

    /// Drops what has been written since `mark`.
    pub fn go_back(&mut self, mark: Mark) {
        self.bytes.truncate(mark.bytes);
        self.borrowed.truncate(mark.borrowed);
        self.borrowed_length = mark.borrowed_length;
    }

    /// What has been written since `mark`, none of which may be borrowed.
    pub fn since(&mut self, mark: Mark) -> &mut [u8] {
        &mut self.bytes[mark.bytes..]
    }

    /// Moves what has been written since `mark` to `target`.
    pub fn move_to(&mut self, mark: Mark, target: &mut Self) {
        let moved = self.borrowed[mark.borrowed..].iter();
        target
            .borrowed
            .extend(moved.map(|&(at, piece)| (target.bytes.len() + at - mark.bytes, piece)));
        target.borrowed_length += self.borrowed_length - mark.borrowed_length;
        target.bytes.extend_from_slice(self.since(mark));
        self.go_back(mark);
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    pub fn copy(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn lend(&mut self, bytes: &'c [u8]) {
        if bytes.len() < LARGE {
            return self.copy(bytes);
        }
        self.borrowed.push((self.bytes.len(), bytes));
        self.borrowed_length += bytes.len();
    }

    /// Writes a number whose first byte has one trailing zero for each byte that follows.
    #[inline]
    pub fn unsigned(&mut self, number: u64) {
        if number < 0x80 { self.byte((number as u8) << 1 | 1) } else { self.long_unsigned(number) }
    }

    fn long_unsigned(&mut self, number: u64) {
        let more = number.ilog2() as usize / 7;
        if more >= 8 {
            self.byte(0);
            return self.copy(&number.to_le_bytes());
        }
        let end = self.bytes.len() + more + 1;
        self.bytes.extend_from_slice(&((number << 1 | 1) << more).to_le_bytes());
        self.bytes.truncate(end);
    }

    #[inline]
    pub fn count(&mut self, count: usize) {
        self.unsigned(count as u64);
    }

    #[inline]
    pub fn flagged(&mut self, number: u64, flag: bool) {
        self.unsigned(number << 1 | u64::from(flag));
    }

    pub fn align(&mut self, alignment: usize) {
        self.bytes.resize(self.bytes.len() + self.len().wrapping_neg() % alignment, PADDING);
    }

    /// Makes a section of what has been written since `mark`, none of which may be borrowed.
    pub fn enclose(&mut self, mark: Mark, section: Section) {
        let length = self.bytes.len() - mark.bytes;
        self.byte(section as u8);
        self.count(length);
        let written = self.since(mark);
        written.rotate_right(written.len() - length);
    }

    pub fn reserve(&mut self, more: usize) {
        self.bytes.reserve(more);
    }

    /// Copies all of `other`, with what that has borrowed.
    pub fn copy_all(&mut self, other: Output<'_>) {
        let mut start = 0;
        for (end, piece) in other.borrowed {
            self.copy(&other.bytes[start..end]);
            self.copy(piece);
            start = end;
        }
        self.copy(&other.bytes[start..]);
    }

    /// The bytes, none of which may be borrowed.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
