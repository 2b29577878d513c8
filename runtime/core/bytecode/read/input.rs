//! The numbers and sections that a file is made of.

use std::fmt::Display;

use crate::bytecode::format::{ALIGNED, PADDING, Section};
use crate::{Diagnostic, Result, Severity};

/// What is left of a part of the file.
#[derive(Clone, Copy, Default)]
pub(super) struct Input<'a> {
    rest: &'a [u8],
    /// The offset in the file at which the part ends.
    end: usize,
}

impl<'a> Input<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { rest: file, end: file.len() }
    }

    pub fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// The bytes from `start` to `end` of what is left, which must have them.
    pub fn part(&self, start: usize, end: usize) -> Self {
        Self { rest: &self.rest[start..end], end: self.offset() + end }
    }

    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        let message = format!("cannot read bytecode at offset {}: {message}", self.offset());
        Diagnostic::at(Severity::Error, None, message)
    }

    /// Fails unless all has been read.
    pub fn finish(&self, what: &str) -> Result {
        match self.rest.len() {
            0 => Ok(()),
            left => Err(self.error(format_args!("{left} bytes are left over after {what}"))),
        }
    }

    #[inline]
    pub fn take(&mut self, length: u64) -> Result<Self> {
        let parts = usize::try_from(length).ok().and_then(|it| self.rest.split_at_checked(it));
        let (taken, rest) = parts.ok_or_else(|| self.too_short(length))?;
        self.rest = rest;
        Ok(Self { rest: taken, end: self.offset() })
    }

    #[cold]
    fn too_short(&self, wanted: u64) -> Diagnostic {
        self.error(format_args!("expected {wanted} more bytes, but {} are left", self.rest.len()))
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        let (&byte, rest) = self.rest.split_first().ok_or_else(|| self.too_short(1))?;
        self.rest = rest;
        Ok(byte)
    }

    /// Reads a number whose first byte has one trailing zero for each byte that follows.
    #[inline]
    pub fn unsigned(&mut self) -> Result<u64> {
        match self.rest {
            [first, rest @ ..] if first & 1 == 1 => {
                self.rest = rest;
                Ok(u64::from(first >> 1))
            }
            _ => self.long_unsigned(),
        }
    }

    fn long_unsigned(&mut self) -> Result<u64> {
        if let Some(&word) = self.rest.first_chunk().filter(|word: &&[u8; 8]| word[0] != 0) {
            let length = word[0].trailing_zeros() + 1;
            self.rest = &self.rest[length as usize..];
            return Ok(u64::from_le_bytes(word) << (64 - 8 * length) >> (64 - 7 * length));
        }
        let first = self.byte()?;
        let more = first.trailing_zeros();
        let high =
            self.take(more.into())?.rest.iter().rfold(0, |high, &it| high << 8 | u64::from(it));
        Ok(if first == 0 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    pub fn signed(&mut self) -> Result<i64> {
        self.unsigned().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    /// Reads a number with a flag in its lowest bit.
    #[inline]
    pub fn flagged(&mut self) -> Result<(u64, bool)> {
        self.unsigned().map(|number| (number >> 1, number & 1 == 1))
    }

    /// Reads the length of a list.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.unsigned()?;
        self.as_count(count)
    }

    /// Each item of a list takes a byte at least, so damage cannot ask for more memory than the file warrants.
    #[inline]
    pub fn as_count(&self, count: u64) -> Result<usize> {
        let fitting = usize::try_from(count).ok().filter(|&count| count <= self.rest.len());
        fitting.ok_or_else(|| self.too_short(count))
    }

    /// Reads a position in `table`, and gives what is there.
    #[inline]
    pub fn pick<'t, T>(&mut self, table: &'t [T], what: &str) -> Result<&'t T> {
        let index = self.unsigned()?;
        self.picked(table, index, what)
    }

    #[inline]
    pub fn picked<'t, T>(&self, table: &'t [T], index: u64, what: &str) -> Result<&'t T> {
        let found = usize::try_from(index).ok().and_then(|index| table.get(index));
        found.ok_or_else(|| self.error(format_args!("there is no {what} number {index}")))
    }

    /// Reads a length, and then that many bytes.
    pub fn sized(&mut self) -> Result<Self> {
        let length = self.unsigned()?;
        self.take(length)
    }

    /// Skips the padding up to a multiple of `alignment`.
    pub fn align(&mut self, alignment: u64) -> Result {
        if !alignment.is_power_of_two() {
            return Err(self.error(format_args!("the alignment {alignment} is no power of two")));
        }
        let padding = self.take((self.offset() as u64).wrapping_neg() % alignment)?;
        match padding.rest.iter().all(|&byte| byte == PADDING) {
            true => Ok(()),
            false => Err(padding.error("expected padding")),
        }
    }

    pub fn section(&mut self) -> Result<(Section, Self)> {
        let (start, first) = (*self, self.byte()?);
        let section = Section::from_code((first & !ALIGNED).into());
        let section = section.ok_or_else(|| start.error("expected a section"))?;
        let length = self.unsigned()?;
        if first & ALIGNED != 0 {
            let alignment = self.unsigned()?;
            self.align(alignment)?;
        }
        Ok((section, self.take(length)?))
    }

    pub fn section_of(&mut self, wanted: Section) -> Result<Self> {
        match self.section()? {
            (section, data) if section == wanted => Ok(data),
            (_, data) => {
                Err(data.error(format_args!("expected a section of kind {}", wanted as u8)))
            }
        }
    }
}
