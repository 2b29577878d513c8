//! One pass over one file, which copies its tokens to the stream and obeys its directives.

use std::sync::LazyLock;

use memchr::{memchr, memchr2, memchr3, memmem};

use super::{Place, Preprocessor, Result, is_word};
use crate::{Diagnostic, limits};

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Ifdef,
    Ifndef,
    Else,
    Endif,
    Define,
}

const DIRECTIVES: [(&str, Directive); 5] = [
    ("#ifdef", Directive::Ifdef),
    ("#ifndef", Directive::Ifndef),
    ("#else", Directive::Else),
    ("#endif", Directive::Endif),
    ("#define", Directive::Define),
];

/// The bytes that are copied without a second look.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b' ');
    while byte <= b'~' {
        let is_bracket = matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>');
        table[byte as usize] = !is_bracket && !matches!(byte, b'"' | b'/');
        byte += 1;
    }
    table
};

static INCLUDE: LazyLock<memmem::Finder<'_>> = LazyLock::new(|| memmem::Finder::new("include"));

/// An `#ifdef` or `#ifndef` that has not met its `#endif`.
struct Conditional<'t> {
    offset: usize,
    /// Whether the present branch is read, which needs the enclosing ones to be read too.
    active: bool,
    has_else: bool,
    /// The macro, if this is an `#ifndef` with nothing before it in the file.
    guard: Option<&'t str>,
}

struct Scanner<'o, 'a, 's, 't> {
    out: &'o mut Preprocessor<'a, 's>,
    file: usize,
    text: &'t str,
    bytes: &'t [u8],
    at: usize,
    /// Where the text starts that has been passed but not yet copied.
    uncopied: Option<usize>,
    conditionals: Vec<Conditional<'t>>,
    /// Where the letters of `include` next stand, if that has not been passed.
    next_include: usize,
}

pub(super) fn scan(out: &mut Preprocessor<'_, '_>, file: usize, text: &str) -> Result {
    let (bytes, conditionals) = (text.as_bytes(), Vec::new());
    Scanner { out, file, text, bytes, at: 0, uncopied: None, conditionals, next_include: 0 }.run()
}

impl<'t> Scanner<'_, '_, '_, 't> {
    fn run(&mut self) -> Result {
        while let Err(error) = self.lines() {
            self.out.go_on_after(error, Place { file: self.file, offset: self.at })?;
            self.skip_line();
        }
        Ok(())
    }

    /// Scans up to the end of the file or an error.
    fn lines(&mut self) -> Result {
        let is_at_start = self.at == 0;
        self.skip_blanks()?;
        let first = is_at_start.then_some(self.at);
        let mut starts_line = true;
        while self.at < self.bytes.len() {
            match self.directive_here().filter(|_| starts_line) {
                Some((word, directive)) => {
                    self.directive(word, directive, Some(self.at) == first)?
                }
                None if self.is_active() => self.tokens()?,
                None => self.skip_line(),
            }
            starts_line = self.skip_blanks()?;
        }
        let Some(open) = self.conditionals.pop() else { return Ok(()) };
        let error = self.error(self.at, "reached EOF without matching #endif");
        let open = self.out.span_at(Place { file: self.file, offset: open.offset });
        Err(error.with_note(open, "the latest preprocessor control is here"))
    }

    fn is_active(&self) -> bool {
        self.conditionals.last().is_none_or(|conditional| conditional.active)
    }

    /// The byte at an offset, or zero past the end.
    #[inline(always)]
    fn byte(&self, offset: usize) -> u8 {
        if offset < self.bytes.len() { self.bytes[offset] } else { 0 }
    }

    fn error(&mut self, offset: usize, message: impl Into<String>) -> Diagnostic {
        self.flush();
        self.out.error(Place { file: self.file, offset }, message)
    }

    /// Copies what has been passed.
    fn flush(&mut self) {
        if let Some(start) = self.uncopied.take()
            && start < self.at
        {
            self.out.append(self.file, start, &self.text[start..self.at]);
        }
    }

    /// Copies the tokens up to the end of the line or a comment.
    fn tokens(&mut self) -> Result {
        self.uncopied = Some(self.at);
        let bytes = self.bytes;
        loop {
            if self.next_include < self.at {
                let rest = &bytes[self.at..];
                self.next_include = self.at + INCLUDE.find(rest).unwrap_or(rest.len());
            }
            let (mut start, before_include) = (self.at, &bytes[..self.next_include]);
            while start < before_include.len() && IS_PLAIN[before_include[start] as usize] {
                start += 1;
            }
            self.at = start;
            if start == bytes.len() {
                break;
            }
            match bytes[start] {
                b'\n' | b'\r' => break,
                b'\t' => {
                    self.flush();
                    self.skip_spaces();
                    self.uncopied = Some(self.at);
                }
                b'/' if matches!(self.byte(start + 1), b'/' | b'*') => break,
                b'"' => self.at = self.string_end(start)?,
                b'[' if self.byte(start + 1) == b'{' => self.at = self.code_end(start)?,
                b'(' | b'[' | b'{' | b'<' => {
                    self.out.open_brackets += 1;
                    if self.out.open_brackets > limits::NESTING {
                        let message = limits::exceeded("the nesting of brackets", limits::NESTING);
                        self.flush();
                        let at = Place { file: self.file, offset: start };
                        return Err(self.out.over_limit(at, message));
                    }
                    self.at += 1;
                }
                b')' | b']' | b'}' | b'>' => {
                    self.out.open_brackets = self.out.open_brackets.saturating_sub(1);
                    self.at += 1;
                }
                b'i' if self.is_at_include() => return self.include(start + "include".len()),
                b'!'..=b'~' => self.at += 1,
                _ => {
                    let found = self.text[start..].chars().next().unwrap_or_default();
                    let code = u32::from(found);
                    let message = format!("unexpected character {found:?} (U+{code:04X})");
                    return Err(self.error(start, message));
                }
            }
        }
        self.flush();
        Ok(())
    }

    #[inline]
    fn is_at_include(&self) -> bool {
        let (before, rest) = self.bytes.split_at(self.at);
        rest.starts_with(b"include")
            && !is_word(self.byte(self.at + "include".len()))
            && before.last().is_none_or(|&byte| !is_word(byte) && !matches!(byte, b'$' | b'!'))
    }

    #[inline]
    fn word_end(&self, mut offset: usize) -> usize {
        while is_word(self.byte(offset)) {
            offset += 1;
        }
        offset
    }

    fn string_end(&mut self, start: usize) -> Result<usize> {
        let mut at = start + 1;
        loop {
            let Some(skipped) = memchr3(b'"', b'\\', b'\n', &self.bytes[at..]) else {
                return Err(self.error(start, "end of file in string literal"));
            };
            at += skipped;
            match (self.bytes[at], self.byte(at + 1)) {
                (b'"', _) => return Ok(at + 1),
                (b'\n', _) => return Err(self.error(start, "end of line in string literal")),
                (_, b'\\' | b'\'' | b'"' | b't' | b'n') => at += 2,
                _ => return Err(self.error(at, "invalid escape in string literal")),
            }
        }
    }

    fn code_end(&mut self, start: usize) -> Result<usize> {
        let mut at = start + 2;
        while let Some(skipped) = memchr(b'}', &self.bytes[at..]) {
            at += skipped + 1;
            if self.byte(at) == b']' {
                return Ok(at + 1);
            }
        }
        Err(self.error(start, "unterminated code block"))
    }

    fn include(&mut self, keyword_end: usize) -> Result {
        self.flush();
        self.at = keyword_end;
        self.skip_blanks()?;
        let start = self.at;
        if self.byte(start) != b'"' {
            return Err(self.error(start, "expected filename after include"));
        }
        self.at = self.string_end(start)?;
        let name = crate::escapes::unescape(&self.text[start + 1..self.at - 1]);
        self.out.include(&name, Place { file: self.file, offset: start }, self.at)
    }

    /// Passes white space and comments, and tells whether a line ended outside a block comment.
    fn skip_blanks(&mut self) -> Result<bool> {
        let mut starts_line = false;
        loop {
            self.skip_spaces();
            match self.byte(self.at) {
                b'\n' | b'\r' => (starts_line, self.at) = (true, self.at + 1),
                b'/' if self.byte(self.at + 1) == b'/' => self.skip_line(),
                b'/' if self.byte(self.at + 1) == b'*' => self.skip_block_comment()?,
                _ => return Ok(starts_line),
            }
        }
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        let (bytes, mut at) = (self.bytes, self.at);
        while at < bytes.len() && matches!(bytes[at], b' ' | b'\t') {
            at += 1;
        }
        self.at = at;
    }

    fn skip_line(&mut self) {
        let rest = &self.bytes[self.at..];
        self.at += memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }

    /// Block comments nest.
    fn skip_block_comment(&mut self) -> Result {
        let (mut at, mut depth) = (self.at + 2, 1);
        while depth > 0 {
            match (self.byte(at), self.byte(at + 1)) {
                (b'/', b'*') => (at, depth) = (at + 2, depth + 1),
                (b'*', b'/') => (at, depth) = (at + 2, depth - 1),
                _ if at < self.bytes.len() => at += 1,
                _ => return Err(self.error(self.at, "unterminated comment")),
            }
        }
        self.at = at;
        Ok(())
    }

    /// The directive that is spelt here. Any other `#` is the paste operator.
    fn directive_here(&self) -> Option<(&'static str, Directive)> {
        if self.bytes[self.at] != b'#' {
            return None;
        }
        let end = self.word_end(self.at + 1);
        let ends = matches!(self.byte(end), b' ' | b'\t' | b'\n' | b'\r' | b'/' | 0);
        DIRECTIVES.into_iter().find(|(word, _)| ends && *word == &self.text[self.at..end])
    }

    fn directive(&mut self, word: &str, directive: Directive, starts_file: bool) -> Result {
        let offset = self.at;
        self.at += word.len();
        let mut operand = " NAME";
        match directive {
            Directive::Define if !self.is_active() => {
                self.skip_line();
                return Ok(());
            }
            Directive::Define => {
                let name = self.macro_name(word)?;
                self.out.macros.insert(name.to_owned());
            }
            Directive::Ifdef | Directive::Ifndef => {
                let name = self.macro_name(word)?;
                let holds = self.out.macros.contains(name) == (directive == Directive::Ifdef);
                self.conditionals.push(Conditional {
                    offset,
                    active: holds && self.is_active(),
                    has_else: false,
                    guard: (starts_file && directive == Directive::Ifndef).then_some(name),
                });
            }
            Directive::Else => {
                operand = "";
                let Some(open) = self.conditionals.pop() else {
                    return Err(self.error(offset, "#else without #ifdef or #ifndef"));
                };
                if open.has_else {
                    let error = self.error(offset, "double #else");
                    let previous = self.out.span_at(Place { file: self.file, offset: open.offset });
                    return Err(error.with_note(previous, "previous #else is here"));
                }
                let active = !open.active && self.is_active();
                self.conditionals.push(Conditional { offset, active, has_else: true, guard: None });
            }
            Directive::Endif => {
                let Some(open) = self.conditionals.pop() else {
                    return Err(self.error(offset, "#endif without #ifdef"));
                };
                self.end_directive(word, "")?;
                if let Some(guard) = open.guard.filter(|_| self.only_blanks_follow()) {
                    self.out.guards.insert(self.file, guard.to_owned());
                }
                return Ok(());
            }
        }
        self.end_directive(word, operand)
    }

    fn macro_name(&mut self, directive: &str) -> Result<&'t str> {
        self.skip_spaces();
        let name = &self.text[self.at..self.word_end(self.at)];
        if !super::is_macro_name(name) {
            return Err(self.error(self.at, format!("expected macro name after {directive}")));
        }
        self.at += name.len();
        Ok(name)
    }

    /// Passes what may follow a directive on its line.
    fn end_directive(&mut self, word: &str, operand: &str) -> Result {
        while self.at < self.bytes.len() {
            match (self.byte(self.at), self.byte(self.at + 1)) {
                (b'\n' | b'\r', _) | (b'/', b'/') => break,
                (b' ' | b'\t', _) => self.at += 1,
                (b'/', b'*') => self.skip_block_comment()?,
                _ => {
                    let message = format!("only comments are supported after {word}{operand}");
                    return Err(self.error(self.at, message));
                }
            }
        }
        Ok(())
    }

    fn only_blanks_follow(&mut self) -> bool {
        let here = self.at;
        let at_end = self.skip_blanks().is_ok() && self.at == self.bytes.len();
        self.at = here;
        at_end
    }
}
