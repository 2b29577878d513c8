//! `#name = attribute` and `!name = type`, and their uses.

use std::ops::Range;

use crate::attributes::{LocationAttr, OpaqueAttr};
use crate::lexer::{Token, TokenKind};
use crate::text::{MAX_NESTING, Parser};
use crate::{Attribute, Diagnostic, Location, Result, Type};

/// What an alias stands for, and how large that would be if it were written out.
#[derive(Clone, Copy)]
pub(super) struct Alias<T> {
    value: T,
    depth: usize,
    bytes: usize,
    /// The further bytes of the locations in it. Those keep their aliases, but a search for a position walks them whole.
    shared: usize,
}

impl Parser<'_> {
    /// Reads the definition that starts at the current `#name` or `!name`.
    pub(crate) fn alias_definition(&mut self) -> Result {
        let name = &self.token.text[1..];
        if self.token.kind == TokenKind::HashIdentifier {
            let is_taken = self.builtin.attribute_aliases.contains_key(name);
            let alias = self.define("attribute", is_taken, Self::attribute)?;
            self.builtin.attribute_aliases.insert(name, alias);
        } else {
            let is_taken = self.builtin.type_aliases.contains_key(name);
            let alias = self.define("type", is_taken, Self::ty)?;
            self.builtin.type_aliases.insert(name, alias);
        }
        Ok(())
    }

    fn define<T>(
        &mut self,
        noun: &str,
        is_taken: bool,
        parse: fn(&mut Self) -> Result<T>,
    ) -> Result<Alias<T>> {
        let name = &self.token.text[1..];
        if is_taken {
            return Err(self.syntax_error(format_args!("redefinition of {noun} alias id '{name}'")));
        }
        if name.contains('.') {
            let message =
                format_args!("{noun} names with a '.' are reserved for dialect-defined names");
            return Err(self.syntax_error(message));
        }
        self.bump();
        if !self.eat("=") {
            return Err(self.wrong_token(format_args!("expected '=' in {noun} alias definition")));
        }
        let (start, expansion) = (self.offset(), self.builtin.expansion);
        (self.builtin.deepest, self.builtin.shared) = (0, 0);
        let value = parse(self)?;
        let bytes = self.previous_end.saturating_sub(start) + (self.builtin.expansion - expansion);
        let shared = self.builtin.shared;
        self.within_expansion_limit(start, shared)?;
        Ok(Alias { value, depth: self.builtin.deepest, bytes, shared })
    }

    /// Whether the file has defined this `#name` or `!name`.
    pub(super) fn is_alias(&self, token: Token<'_>) -> bool {
        match token.kind {
            TokenKind::HashIdentifier => {
                self.builtin.attribute_aliases.contains_key(&token.text[1..])
            }
            _ => self.builtin.type_aliases.contains_key(&token.text[1..]),
        }
    }

    /// The type that `token`, just consumed, stands for.
    pub(super) fn aliased_type(&mut self, token: Token<'_>) -> Result<Type> {
        let alias = self.builtin.type_aliases.get(&token.text[1..]).copied();
        self.substitute(alias.ok_or_else(|| self.undefined(token))?, token.offset..token.end())
    }

    /// The attribute that `token`, just consumed, stands for.
    pub(super) fn aliased_attribute(&mut self, token: Token<'_>) -> Result<Attribute> {
        self.substitute_attribute(self.attribute_alias(token)?, token.offset..token.end())
    }

    /// Like [`Self::aliased_attribute`], in carried text. There, other carried text gets an alias again.
    pub(super) fn held_attribute(&mut self, token: Token<'_>) -> Result<Attribute> {
        let mut alias = self.attribute_alias(token)?;
        if alias.value.is::<OpaqueAttr>(self.cx()) {
            (alias.depth, alias.bytes) = (0, 0);
        }
        self.substitute_attribute(alias, token.offset..token.end())
    }

    fn attribute_alias(&self, token: Token<'_>) -> Result<Alias<Attribute>> {
        let alias = self.builtin.attribute_aliases.get(&token.text[1..]).copied();
        alias.ok_or_else(|| self.undefined(token))
    }

    fn substitute_attribute(
        &mut self,
        mut alias: Alias<Attribute>,
        name: Range<usize>,
    ) -> Result<Attribute> {
        let (cx, value) = (self.cx(), alias.value);
        // These are neither copied nor written out, but get an alias again.
        if value.is::<LocationAttr>(cx) {
            alias.shared = alias.shared.saturating_add(std::mem::take(&mut alias.bytes));
        } else if value.keeps_its_alias(cx) {
            (alias.depth, alias.bytes, alias.shared) = (0, 0, 0);
        }
        self.substitute(alias, name)
    }

    /// The location that `#name`, used at `offset`, stands for, or `None` if it is not yet defined.
    pub(crate) fn location_alias(&mut self, name: &str, offset: usize) -> Result<Option<Location>> {
        let Some(&alias) = self.builtin.attribute_aliases.get(name) else { return Ok(None) };
        let attribute = self.substitute_attribute(alias, offset..offset + name.len() + 1)?;
        let cx = self.cx();
        let location = attribute.cast::<LocationAttr>(cx).ok_or_else(|| {
            self.syntax_error_at(
                offset,
                format_args!("expected location, but found '{}'", attribute.display(cx)),
            )
        })?;
        Ok(Some(location.value(cx)))
    }

    fn substitute<T>(&mut self, alias: Alias<T>, name: Range<usize>) -> Result<T> {
        let depth = self.builtin.depth + alias.depth;
        if depth > MAX_NESTING {
            let message =
                format_args!("types and attributes nest deeper than the limit of {MAX_NESTING}");
            return Err(self.syntax_error_at(name.start, message));
        }
        self.builtin.deepest = self.builtin.deepest.max(depth);
        self.builtin.shared = self.builtin.shared.saturating_add(alias.shared);
        self.expand(name.start, alias.bytes.saturating_sub(name.len()))?;
        Ok(alias.value)
    }

    fn undefined(&self, token: Token<'_>) -> Diagnostic {
        self.wrong_token(format_args!("undefined symbol alias id '{}'", &token.text[1..]))
    }
}
