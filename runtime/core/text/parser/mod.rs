//! The parser's state, its errors, and single tokens.

mod ahead;
mod generic;
mod lists;
mod operations;
mod outline;
mod regions;
mod scopes;
mod values;

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;

use rustc_hash::FxHashSet;

pub use self::lists::Delimiter;
pub(crate) use self::operations::module_of;
pub use self::values::{Argument, ArgumentName, Operand};
use super::lines::Cursor;
use super::{MAX_NESTING, Source, builtin};
use crate::attributes::StringAttr;
use crate::lexer::{self, Token, TokenKind};
use crate::stack::with_stack;
use crate::{Context, Diagnostic, Identifier, Location, Operation, Position, Result, Severity};

/// Reads MLIR text token by token, for the syntax of operations, types and attributes.
///
/// A method named `optional_*` gives `None` and consumes nothing when its construct does not start at the current
/// token. After an error the parse is over: the parser's position is unspecified.
pub struct Parser<'a> {
    cx: Access<'a>,
    pub(crate) source: &'a str,
    file: Identifier,
    cursor: Cell<Cursor>,
    /// The next token to be consumed.
    pub(crate) token: Token<'a>,
    /// Where the last consumed token ended.
    pub(crate) previous_end: usize,
    depth: usize,
    max_depth: usize,
    /// The operation whose custom form is being read, which errors name.
    pub(crate) custom_op: Option<&'a str>,
    name_offset: usize,
    default_dialect: &'static str,
    lookout: ahead::Lookout,
    scopes: scopes::Scopes<'a>,
    /// What is located by an alias that is defined later, with the offset of that alias.
    deferred_locations: Vec<(operations::Located, usize)>,
    /// The operations that end a region and have a location in the text.
    located_last_ops: FxHashSet<Operation>,
    pub(crate) builtin: builtin::ParserState<'a>,
    /// The recursive types and attributes whose contents are open.
    pub(super) enclosing: Vec<crate::Attribute>,
}

/// Types and attributes intern through a shared context. Only operations need it exclusively.
enum Access<'a> {
    Shared(&'a Context),
    Exclusive(&'a mut Context),
}

impl<'a> Parser<'a> {
    /// A parser of operations.
    pub(crate) fn new(cx: &'a mut Context, source: Source<'a>) -> Self {
        Self::with_access(Identifier::new(cx, source.name), Access::Exclusive(cx), source)
    }

    /// A parser of types and attributes alone.
    pub(crate) fn shared(cx: &'a Context, source: Source<'a>) -> Self {
        Self::with_access(Identifier::new(cx, source.name), Access::Shared(cx), source)
    }

    fn with_access(file: Identifier, cx: Access<'a>, source: Source<'a>) -> Self {
        Self::at_cursor(file, cx, source.text, Cursor::start(source.text, source.first_line))
    }

    fn at_cursor(file: Identifier, cx: Access<'a>, source: &'a str, cursor: Cursor) -> Self {
        Self {
            cx,
            source,
            file,
            cursor: Cell::new(cursor),
            token: lexer::token_at(source, cursor.offset()),
            previous_end: 0,
            depth: 0,
            max_depth: MAX_NESTING,
            custom_op: None,
            name_offset: 0,
            default_dialect: "builtin",
            lookout: ahead::Lookout::over(source),
            scopes: Default::default(),
            deferred_locations: Vec::new(),
            located_last_ops: FxHashSet::default(),
            builtin: Default::default(),
            enclosing: Vec::new(),
        }
    }

    /// The context that receives what is parsed.
    #[inline]
    pub fn cx(&self) -> &Context {
        match &self.cx {
            Access::Shared(cx) => cx,
            Access::Exclusive(cx) => cx,
        }
    }

    /// The context, for an operation's parser that adds blocks or operations of its own.
    ///
    /// The context's setup is fixed while a file is read: registering a new dialect or attaching an interface panics. A
    /// dialect lists those that its hooks need in `dependentDialects`.
    ///
    /// # Panics
    ///
    /// Within [`Type::parse`](crate::Type::parse) and [`Attribute::parse`](crate::Attribute::parse), which cannot
    /// change operations.
    #[inline]
    pub fn cx_mut(&mut self) -> &mut Context {
        match &mut self.cx {
            Access::Shared(_) => {
                panic!("the syntax of a type or attribute cannot change operations")
            }
            Access::Exclusive(cx) => cx,
        }
    }

    /// The byte offset of the current token, for a later [`error_at`](Self::error_at).
    #[inline]
    pub fn offset(&self) -> usize {
        self.token.offset
    }

    /// The file, line and column of `offset`.
    #[inline(never)]
    pub fn location_at(&self, offset: usize) -> Location {
        let Cursor { line, column, .. } = self.seek(offset);
        Location::file_line_col(self.cx(), self.file, line, column)
    }

    #[inline(always)]
    fn seek(&self, offset: usize) -> Cursor {
        let cursor = self.cursor.get().moved_to(self.source, offset);
        self.cursor.set(cursor);
        cursor
    }

    /// An error at the current token.
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.token.offset, message)
    }

    /// An error at `offset`. In an operation's custom form it starts with `custom op 'dialect.name'`.
    pub fn error_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        match self.custom_op {
            Some(name) => {
                self.syntax_error_at(offset, format_args!("custom op '{name}' {message}"))
            }
            None => self.syntax_error_at(offset, message),
        }
    }

    /// An error in MLIR's own grammar at the current token. Unlike [`Self::error`] it never names an operation.
    pub(crate) fn syntax_error(&self, message: impl Display) -> Diagnostic {
        let at_end = self.token.kind == TokenKind::End;
        self.syntax_error_at(self.token.offset.saturating_sub(usize::from(at_end)), message)
    }

    /// Like [`Self::syntax_error`], at `offset`. If the current token is malformed, that is the error instead.
    pub(crate) fn syntax_error_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        match self.token.kind {
            TokenKind::Invalid(flaw) => {
                // A no-break space or a curly quote cannot be told by its look.
                let foreign =
                    self.source.get(self.token.offset..).and_then(|rest| rest.chars().next());
                let code =
                    foreign.filter(|c| !c.is_ascii()).map(|c| format!(" U+{:04X}", u32::from(c)));
                self.diagnostic_at(
                    self.token.offset,
                    format!("{}{}", flaw.message(), code.unwrap_or_default()),
                )
            }
            _ => self.diagnostic_at(offset, message.to_string()),
        }
    }

    /// An error about something missing, which points just after the previous token.
    pub(crate) fn wrong_token(&self, message: impl Display) -> Diagnostic {
        match self.previous_end {
            0 => self.syntax_error(message),
            end => self.syntax_error_at(end, message),
        }
    }

    /// An error at `offset` with exactly this message.
    #[cold]
    pub(crate) fn diagnostic_at(&self, offset: usize, message: String) -> Diagnostic {
        let Cursor { line, column, .. } = self.seek(offset);
        let file = self.file.as_str(self.cx()).to_owned();
        Diagnostic::at(Severity::Error, Some(Position { file, line, column }), message)
    }

    /// Runs `parse` one level deeper. Every recursion in the grammar passes through here, to bound the stack.
    pub(crate) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= self.max_depth {
            return Err(self.too_deep());
        }
        self.depth += 1;
        // Text in bytecode may be read at the end of a long chain. Shallow text fits in what that leaves.
        let result = if self.depth < 16 { parse(self) } else { with_stack(|| parse(self)) };
        self.depth -= 1;
        result
    }

    /// Whether something that nests so deep may stand here.
    pub(crate) fn has_room_for(&self, levels: usize) -> bool {
        self.depth + levels <= self.max_depth
    }

    #[cold]
    fn too_deep(&self) -> Diagnostic {
        self.syntax_error(format_args!(
            "regions, types and attributes nest deeper than the limit of {MAX_NESTING}"
        ))
    }

    /// Consumes the current token, and returns it.
    #[inline]
    pub(crate) fn bump(&mut self) -> Token<'a> {
        // Field by field, as they have just been written.
        let token = Token { kind: self.token.kind, text: self.token.text, offset: self.offset() };
        if !matches!(token.kind, TokenKind::Invalid(_)) {
            self.reset_to(token.end());
        }
        token
    }

    /// Continues at `offset`, which may be inside a token, as it is after the `x` of `4xf32`.
    #[inline]
    pub(crate) fn reset_to(&mut self, offset: usize) {
        self.previous_end = offset;
        lexer::read_token(self.source, offset, &mut self.token);
    }

    /// The token after the current one.
    pub(crate) fn peek(&self) -> Token<'a> {
        lexer::token_at(self.source, self.token.end())
    }

    /// Consumes the current token if it is of this kind.
    #[inline]
    pub(crate) fn take(&mut self, kind: TokenKind) -> Option<Token<'a>> {
        (self.token.kind == kind).then(|| self.bump())
    }

    /// Whether the current token is this punctuation or keyword.
    #[inline]
    pub fn at(&self, spelling: &str) -> bool {
        // Most spellings are one character, and most tests fail: neither is worth a call to `memcmp`.
        match (self.token.text.as_bytes(), spelling.as_bytes()) {
            ([first, rest @ ..], [wanted, tail @ ..]) => {
                first == wanted && rest.len() == tail.len() && (rest.is_empty() || rest == tail)
            }
            (text, wanted) => text.len() == wanted.len(),
        }
    }

    /// Consumes this punctuation or keyword if it is the current token.
    #[inline]
    pub fn eat(&mut self, spelling: &str) -> bool {
        let found = self.at(spelling);
        if found {
            self.bump();
        }
        found
    }

    /// Consumes this punctuation or keyword, or fails with `expected 'spelling'`.
    #[inline]
    pub fn expect(&mut self, spelling: &str) -> Result {
        if self.eat(spelling) { Ok(()) } else { Err(self.missing(spelling)) }
    }

    #[cold]
    fn missing(&self, spelling: &str) -> Diagnostic {
        let message = format_args!("expected '{spelling}'");
        if lexer::is_bare_identifier(spelling.as_bytes()) {
            self.error(message)
        } else {
            self.wrong_token(message)
        }
    }

    /// Consumes this punctuation or keyword, or fails with `message` just after the previous token.
    #[inline]
    pub(crate) fn expect_or(&mut self, spelling: &str, message: &str) -> Result {
        if self.eat(spelling) { Ok(()) } else { Err(self.wrong_token(message)) }
    }

    /// The current token if it is a bare identifier, without consuming it.
    pub fn peek_keyword(&self) -> Option<&'a str> {
        (self.token.kind == TokenKind::Identifier).then_some(self.token.text)
    }

    /// Reads a bare identifier.
    pub fn keyword(&mut self) -> Result<&'a str> {
        self.optional_keyword()?.ok_or_else(|| self.error("expected valid keyword"))
    }

    /// Reads a bare identifier, if there is one.
    pub fn optional_keyword(&mut self) -> Result<Option<&'a str>> {
        Ok(self.take(TokenKind::Identifier).map(|token| token.text))
    }

    /// Reads a quoted string.
    pub fn string(&mut self) -> Result<Cow<'a, str>> {
        self.optional_string()?.ok_or_else(|| self.error("expected string"))
    }

    /// Reads a quoted string, if there is one.
    pub fn optional_string(&mut self) -> Result<Option<Cow<'a, str>>> {
        let Some(token) = self.take(TokenKind::String) else { return Ok(None) };
        let refuse = || self.error_at(token.offset, "expected a string that is valid UTF-8");
        token.string().map(Some).ok_or_else(refuse)
    }

    /// Reads a bare identifier or a quoted string.
    pub fn keyword_or_string(&mut self) -> Result<Cow<'a, str>> {
        self.optional_keyword_or_string()?
            .ok_or_else(|| self.error("expected valid keyword or string"))
    }

    /// Reads a bare identifier or a quoted string, if there is one.
    pub fn optional_keyword_or_string(&mut self) -> Result<Option<Cow<'a, str>>> {
        match self.optional_keyword()? {
            Some(keyword) => Ok(Some(keyword.into())),
            None => self.optional_string(),
        }
    }

    /// Reads `@name`, and gives the name, which may hold any bytes.
    pub fn symbol_name(&mut self) -> Result<StringAttr> {
        self.optional_symbol_name()?
            .ok_or_else(|| self.error("expected valid '@'-identifier for symbol name"))
    }

    /// Reads `@name`, if there is one.
    pub fn optional_symbol_name(&mut self) -> Result<Option<StringAttr>> {
        let Some(token) = self.take(TokenKind::AtIdentifier) else { return Ok(None) };
        let name = Identifier::from_bytes(self.cx(), &token.bytes());
        Ok(Some(StringAttr::from_identifier(self.cx(), name)))
    }

    /// Reads an integer that fits `T`. `true` and `false` are 1 and 0.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.optional_integer()?.ok_or_else(|| self.error("expected integer value"))
    }

    /// Reads an integer that fits `T`, if there is an integer.
    pub fn optional_integer<T: TryFrom<i128>>(&mut self) -> Result<Option<T>> {
        let start = self.offset();
        let value = if self.at("true") || self.at("false") {
            Some(i128::from(self.bump().text == "true"))
        } else if self.at("-") || self.token.kind == TokenKind::Integer {
            let sign = if self.eat("-") { -1 } else { 1 };
            let digits = self
                .take(TokenKind::Integer)
                .ok_or_else(|| self.wrong_token("expected integer value"))?;
            digits
                .integer()
                .and_then(|magnitude| i128::try_from(magnitude).ok())
                .map(|magnitude| sign * magnitude)
        } else {
            return Ok(None);
        };
        let value = value.and_then(|value| T::try_from(value).ok());
        value.map(Some).ok_or_else(|| self.error_at(start, "integer value too large"))
    }
}

impl std::fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Parser").field("offset", &self.offset()).finish_non_exhaustive()
    }
}
