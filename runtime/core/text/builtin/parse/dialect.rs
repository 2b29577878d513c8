//! What starts with `!` or `#`: an alias, or a dialect's type or attribute.

use std::ops::Range;

use crate::def::{DataDef, RegisteredDialect, TypeReader};
use crate::lexer::{self, Token, TokenKind};
use crate::text::Parser;
use crate::text::builtin::brackets;
use crate::{Attribute, Diagnostic, Dialect, Result, Type};

/// `!dialect.body` or `!dialect<body>`, or the same with `#`.
#[derive(Clone, Copy)]
struct Symbol<'a> {
    dialect: &'a str,
    body: &'a str,
    body_offset: usize,
    /// Where an error about the whole points.
    offset: usize,
}

impl Symbol<'_> {
    fn span(self) -> Range<usize> {
        self.body_offset..self.body_offset + self.body.len()
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Type,
    Attribute(Option<Type>),
}

impl Kind {
    fn qualify(self, dialect: &str, mnemonic: &str) -> String {
        let sigil = if matches!(self, Self::Type) { '!' } else { '#' };
        format!("{sigil}{dialect}.{mnemonic}")
    }
}

impl<'a> Parser<'a> {
    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        let token = self.bump();
        let Some(symbol) = self.symbol(token)? else { return self.aliased_type(token) };
        let text = &self.source[token.offset..symbol.span().end];
        if let Some(&(known, levels)) = self.builtin.dialect_types.get(text)
            && self.enclosing.is_empty()
            && self.has_room_for(levels)
        {
            self.builtin.deepest = self.builtin.deepest.max(self.builtin.depth + levels);
            return Ok(known);
        }
        let (deepest, expansion) = (self.builtin.deepest, self.builtin.expansion);
        self.builtin.deepest = self.builtin.depth;
        let ty = self.spelled_type(symbol);
        let levels = self.builtin.deepest - self.builtin.depth;
        self.builtin.deepest = self.builtin.deepest.max(deepest);
        // A file spells the same few types over and over. With no alias in it and no open type around it that it could
        // name, a text means the same wherever it stands.
        if let Ok(ty) = ty
            && self.enclosing.is_empty()
            && self.builtin.expansion == expansion
            && memchr::memchr2(b'!', b'#', symbol.body.as_bytes()).is_none()
        {
            self.builtin.dialect_types.insert(text, (ty, levels));
        }
        ty
    }

    fn spelled_type(&mut self, symbol: Symbol<'a>) -> Result<Type> {
        let def = match (self.definition(symbol, Kind::Type), self.other_types(symbol.dialect)) {
            (Err(_), Some(read)) => return self.in_body(symbol, read),
            (def, _) => def?,
        };
        let Some(ty) = self.in_symbol(symbol, def, |def, p| def.parse_type(p))? else {
            let body = self.carry(symbol.span())?;
            return self.opaque_type(symbol.dialect, body);
        };
        Ok(ty)
    }

    /// Reads a type of the dialect `D` that is written without its `!dialect.`, as a dialect may have them written
    /// inside its other types.
    pub fn unprefixed_type<D: Dialect>(&mut self) -> Result<Type> {
        let mnemonic = self.token;
        let Some(dialect) = self.cx().dialect(D::NAME) else {
            return Err(self.error(format_args!("the dialect '{}' is not registered", D::NAME)));
        };
        match (dialect.type_def(mnemonic.text), self.other_types(D::NAME)) {
            (Some(def), _) => {
                self.bump();
                self.composite(|p| def.parse_type(p))
            }
            (None, Some(read)) => self.composite(read),
            (None, None) => Err(self.unknown_mnemonic(D::NAME, dialect, mnemonic, Kind::Type)),
        }
    }

    fn other_types(&self, dialect: &str) -> Option<TypeReader> {
        self.cx().dialect(dialect)?.other_types
    }

    pub(super) fn dialect_attribute(&mut self, expected: Option<Type>) -> Result<Attribute> {
        let token = self.bump();
        let attribute = match self.symbol(token)? {
            None => self.aliased_attribute(token)?,
            Some(symbol) => {
                let ty = if self.eat(":") { Some(self.composite(Self::ty)?) } else { expected };
                let def = self.definition(symbol, Kind::Attribute(ty))?;
                match self.in_symbol(symbol, def, |def, p| def.parse_attribute(p, ty))? {
                    Some(attribute) => attribute,
                    None => {
                        let body = self.carry(symbol.span())?;
                        self.opaque_attribute(symbol.dialect, body, ty)?
                    }
                }
            }
        };
        let cx = self.cx();
        match expected.zip(attribute.own_type(cx)) {
            Some((expected, actual)) if expected != actual => Err(self.syntax_error(format_args!(
                "attribute type different than expected: expected '{}', but got '{}'",
                expected.display(cx),
                actual.display(cx)
            ))),
            _ => Ok(attribute),
        }
    }

    /// Consumes the rest of what `token` starts, or gives `None` if it is an alias.
    fn symbol(&mut self, token: Token<'a>) -> Result<Option<Symbol<'a>>> {
        let has_brackets = self.at("<") && self.offset() == token.end();
        let end = if has_brackets { self.skip_brackets()? } else { token.end() };
        let name = &token.text[1..];
        let (dialect, body, offset) = match name.split_once('.') {
            Some((dialect, rest)) => {
                (dialect, token.end() - rest.len()..end, token.end() - rest.len())
            }
            None if has_brackets => (name, token.end() + 1..end - 1, token.offset),
            None => return Ok(None),
        };
        Ok(Some(Symbol { dialect, body_offset: body.start, body: &self.source[body], offset }))
    }

    /// Consumes the current `<` and all up to its match, and gives the offset after that.
    pub(super) fn skip_brackets(&mut self) -> Result<usize> {
        let end = brackets::matching_end(self.source.as_bytes(), self.offset());
        let end = end.map_err(|(offset, message)| self.diagnostic_at(offset, message))?;
        self.reset_to(end);
        Ok(end)
    }

    /// The definition that reads `symbol`, or `None` if it is to be carried as text.
    fn definition(&self, symbol: Symbol<'a>, kind: Kind) -> Result<Option<&'static DataDef>> {
        let dialect = self.cx().dialect(symbol.dialect);
        if let Some(dialect) = dialect {
            let mnemonic = lexer::token_at(self.source, symbol.body_offset);
            let def = match kind {
                Kind::Type => dialect.type_def(mnemonic.text),
                Kind::Attribute(_) => dialect.attribute_def(mnemonic.text),
            };
            match def {
                Some(def) => return Ok(Some(def).filter(|def| !def.is_opaque())),
                None if dialect.has_open_data() => return Ok(None),
                None if dialect.is_partial() => {}
                None => return Err(self.unknown_mnemonic(symbol.dialect, dialect, mnemonic, kind)),
            }
        }
        let name = symbol.dialect;
        if !lexer::is_bare_identifier(name.as_bytes()) {
            return Err(self.syntax_error_at(
                symbol.offset,
                format_args!("invalid dialect namespace '\"{name}\"'"),
            ));
        }
        if !self.cx().allows_unregistered_dialects() {
            return Err(self.unregistered(symbol, kind));
        }
        Ok(None)
    }

    fn unknown_mnemonic(
        &self,
        name: &str,
        dialect: &RegisteredDialect,
        mnemonic: Token<'_>,
        kind: Kind,
    ) -> Diagnostic {
        let Token { text, offset, .. } = mnemonic;
        // The doubled space is MLIR's, and tests match on it.
        let message = match kind {
            Kind::Type if !dialect.has_types() => {
                format!("dialect '{name}' provides no type parsing hook")
            }
            Kind::Attribute(_) if !dialect.has_attributes() => {
                format!("dialect '{name}' provides no attribute parsing hook")
            }
            _ if mnemonic.kind != TokenKind::Identifier => "expected valid keyword".to_owned(),
            Kind::Type => format!("unknown  type `{text}` in dialect `{name}`"),
            Kind::Attribute(_) => format!("unknown attribute `{text}` in dialect `{name}`"),
        };
        self.diagnostic_at(offset, message).about_unknown(kind.qualify(name, text))
    }

    fn unregistered(
        &self,
        Symbol { dialect, body, offset, .. }: Symbol<'_>,
        kind: Kind,
    ) -> Diagnostic {
        let culprit = match kind {
            Kind::Type => format!("`!\"{dialect}\"<\"{body}\">` type"),
            Kind::Attribute(ty) => {
                format!(
                    "#\"{dialect}\"<\"{body}\"> : '{}' attribute",
                    ty.unwrap_or(Type::NONE).display(self.cx())
                )
            }
        };
        let message = format!(
            "{culprit} created with unregistered dialect. If this is intended, please call \
             allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect \
             with the MLIR opt tool used"
        );
        let mnemonic = body.split_once('<').map_or(body, |(mnemonic, _)| mnemonic);
        self.diagnostic_at(offset, message).about_unknown(kind.qualify(dialect, mnemonic))
    }

    /// Runs `parse` after the mnemonic of `symbol`. It gives `None` if the symbol is to be carried as text: there is
    /// no `def`, or it holds something whose end only C++ can find.
    fn in_symbol<T>(
        &mut self,
        symbol: Symbol<'a>,
        def: Option<&'static DataDef>,
        parse: impl FnOnce(&'static DataDef, &mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(def) = def else { return Ok(None) };
        let parsed = self.in_body(symbol, |p| {
            p.bump();
            parse(def, p)
        });
        let is_stuck = std::mem::take(&mut self.builtin.is_stuck_on_carried);
        if is_stuck && parsed.is_err() { Ok(None) } else { parsed.map(Some) }
    }

    /// Runs `parse` from the mnemonic of `symbol` on, and then continues where the parser was.
    fn in_body<T>(
        &mut self,
        symbol: Symbol<'a>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let after = (self.token, self.previous_end, self.custom_op.take());
        self.reset_to(symbol.body_offset);
        let parsed = self.composite(parse);
        (self.token, self.previous_end, self.custom_op) = after;
        parsed
    }

    /// Whether the current `,` is followed by `name =`.
    pub(crate) fn is_before_field(&self) -> bool {
        let name = lexer::token_at(self.source, self.token.end());
        name.kind == TokenKind::Identifier && lexer::token_at(self.source, name.end()).text == "="
    }
}
