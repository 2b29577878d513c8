//! Finds what carried text refers to in the rest of its file.

use std::borrow::Cow;
use std::ops::Range;

use crate::attributes::{AttrData, TypeAttr};
use crate::carried::{Carried, Held, unit_length};
use crate::lexer::{self, TokenKind};
use crate::text::Parser;
use crate::text::builtin::print::is_invented_alias;
use crate::types::TypeData;
use crate::{Attribute, Identifier, Result, Type};

/// Text as it is carried, which does not depend on how the file ends its lines.
fn with_plain_newlines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() }
}

impl Parser<'_> {
    /// Reads the `<...>` of the type `!dialect.mnemonic<...>`, whose syntax is not known.
    pub(crate) fn carried_type(&mut self, dialect: &str, mnemonic: &str) -> Result<Type> {
        let body = self.carried_after(mnemonic)?;
        self.opaque_type(dialect, body)
    }

    /// Like [`Self::carried_type`], for an attribute.
    pub(crate) fn carried_attribute(&mut self, dialect: &str, mnemonic: &str) -> Result<Attribute> {
        let body = self.carried_after(mnemonic)?;
        self.opaque_attribute(dialect, body, None)
    }

    /// A context keeps the first spelling of a body, so one that is new to it must be read in its turn.
    pub(super) fn opaque_type(&self, dialect: &str, body: Carried) -> Result<Type> {
        let (cx, dialect) = (self.cx(), Identifier::new(self.cx(), dialect));
        let data = TypeData::Opaque { dialect, body };
        Type::existing(cx, &data)
            .map_or_else(|| self.in_turn().map(|()| Type::intern(cx, data)), Ok)
    }

    /// Like [`Self::opaque_type`], for an attribute.
    pub(super) fn opaque_attribute(
        &self,
        dialect: &str,
        body: Carried,
        ty: Option<Type>,
    ) -> Result<Attribute> {
        let (cx, dialect) = (self.cx(), Identifier::new(self.cx(), dialect));
        let data = AttrData::Opaque { dialect, body, ty: ty.unwrap_or(Type::NONE) };
        Attribute::existing(cx, &data)
            .map_or_else(|| self.in_turn().map(|()| Attribute::intern(cx, data)), Ok)
    }

    fn carried_after(&mut self, mnemonic: &str) -> Result<Carried> {
        if !self.at("<") {
            self.builtin.is_stuck_on_carried = true;
            return Err(self.wrong_token("expected '<'"));
        }
        let span = self.offset()..self.skip_brackets()?;
        self.cut_out(mnemonic.to_owned(), span)
    }

    /// The body that lies at `span`, which the parser has passed.
    pub(super) fn carry(&mut self, span: Range<usize>) -> Result<Carried> {
        let written = &self.source[span.clone()];
        if let Some(known) = self.builtin.plain_bodies.get(written) {
            return Ok(known.clone());
        }
        let body = self.cut_out(String::new(), span)?;
        if body.held().is_empty() {
            self.builtin.plain_bodies.insert(written, body.clone());
        }
        Ok(body)
    }

    /// The body that is `text` and then what lies at `span`.
    fn cut_out(&mut self, mut text: String, span: Range<usize>) -> Result<Carried> {
        let after = (self.token, self.previous_end, self.custom_op.take());
        let (mut held, mut copied, mut at) = (Vec::new(), span.start, span.start);
        while at < span.end {
            match self.held_at(at)? {
                Some(value) => {
                    text += &with_plain_newlines(&self.source[copied..at]);
                    held.push(Held { offset: text.len(), value });
                    at = self.previous_end.min(span.end);
                    copied = at;
                }
                None => at += unit_length(&self.source[at..span.end]),
            }
        }
        text += &with_plain_newlines(&self.source[copied..span.end]);
        (self.token, self.previous_end, self.custom_op) = after;
        Ok(Carried::new(self.cx(), &text, &held))
    }

    /// Reads the alias, distinct attribute or resource that starts at `offset`, if one does.
    fn held_at(&mut self, offset: usize) -> Result<Option<Attribute>> {
        if !matches!(self.source.as_bytes()[offset], b'#' | b'!' | b'd') {
            return Ok(None);
        }
        self.reset_to(offset);
        let (token, next) = (self.token, self.peek());
        let after_next = || lexer::token_at(self.source, next.end()).kind;
        let is_symbol =
            token.text.contains('.') || (next.text == "<" && next.offset == token.end());
        match (token.kind, token.text) {
            (TokenKind::HashIdentifier | TokenKind::ExclamationIdentifier, _) if !is_symbol => {
                self.composite(Self::held_alias)
            }
            (_, "distinct") if next.text == "[" && after_next() == TokenKind::Integer => {
                self.attribute().map(Some)
            }
            (_, "dense_resource") if next.text == "<" => self.attribute().map(Some),
            _ => Ok(None),
        }
    }

    /// What the current token stands for. A name that the file does not define may be the dialect's own syntax, and
    /// stays text, unless a printer might give that name to something else.
    fn held_alias(&mut self) -> Result<Option<Attribute>> {
        let token = self.bump();
        if !self.is_alias(token) && !is_invented_alias(token.text) {
            return Ok(None);
        }
        let value = match token.kind {
            TokenKind::HashIdentifier => self.held_attribute(token)?,
            _ => {
                let ty = self.aliased_type(token)?;
                TypeAttr::new(self.cx(), ty).into()
            }
        };
        Ok(Some(value))
    }
}
